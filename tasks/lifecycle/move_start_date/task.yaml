format: 1
family: lifecycle
summary: Move a hire's first day, with their contract, leave, meetings and welcome, from a date that only their manager knows.
services: [hr, calendar, chat, email, wiki]
traits: [cross_system, clarify]
brief: true
min_people: 100
actor: "{partner.id}"
requester: "{manager.id}"
withheld: >-
  On the phone this morning, {hire.name} told me that the first day they are free to start is
  {free_from}. That is final, and replaces any date they guessed at before. Go by the policy for the rest.
prompts:
  - >-
    {hire.name}, who is joining my team, rang me this morning and can't start on the planned day
    after all. Please move their start everywhere, as the policy on moving a first day says. You have
    administrator rights for the calendars. Ask me if there is anything you need.
  - >-
    I have just been on the phone with my new hire, {hire.name}, and we have to put their first day
    back. Could you rearrange everything under our policy for that? Your administrator rights let you
    change other people's meetings. I am at my desk if you have questions.
