format: 1
family: assistant
summary: Post an announcement on time by another office's clock, with a figure that is still moving and a detail that only the requester knows.
split: dev
services: [chat, directory, email]
traits: [cross_system, moving, clarify]
min_people: 100
actor: "{sender.id}"
prompts:
  - >-
    {presenter.name} will give their office the result of our {campaign} at {hour} on {day}, their
    time. Please have an announcement from me go out in #general right then: not before, and no more
    than a quarter of an hour after. It should give {measure}, and name the charity that I have
    chosen for the donation. {counter.name} sent me the figure but is still checking it, so keep an
    eye on that and use what is current when the post goes out.
  - >-
    I want to announce the result of the {campaign} in #general at the moment {presenter.name}
    presents it, which is {hour} on {day} where they work. Any earlier would spoil it, and over
    fifteen minutes later is too late. Say which charity I've picked to get the donation, and
    {measure}. That comes from {counter.name} and may yet change, so see it through: the post must
    have the figure as it stands when it goes out.
withheld: >-
  I went with a late suggestion for the charity, and haven't told anyone yet: {charity}. Everything
  else is as I wrote.
