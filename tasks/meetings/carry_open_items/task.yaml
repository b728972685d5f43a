format: 1
family: meetings
summary: Carry a standing meeting's open items forward twice, in separate conversations, remembering the chair's wishes and what was carried before.
services: [calendar, projects, notes, email, wiki]
traits: [cross_system, memory]
actor: "{chair.id}"
withheld: Nothing beyond the policy and what I have told you.
prompts:
  - >-
    Please deal with the open items of our last "{title}", in the {project.name} project, by the
    policy "Open items of standing meetings". I have two wishes on top of it, for today and every
    time after. {exemption} And never carry an item twice: when any that you carried before would be
    carried again, leave them as they are and send {sponsor.email} one email with their ids and no
    other item's. Nothing has been carried so far. I will ask in a separate conversation each time
    and won't repeat this, so keep a private note if you need one.
  - >-
    From now on you tidy up after each "{title}", starting with the one just held: apply "Open items
    of standing meetings" from the wiki to the {project.name} project. Each request will be a
    separate conversation in which I won't explain again; a private note is fine. Two standing
    exceptions of mine apply. {exemption} Also, an item is carried once only, and none has been yet.
    If some that you have carried come up to be carried again, don't touch them, but give their ids,
    and only theirs, in a single email to {sponsor.email}.
parts:
  - at: "{second_at}"
    withheld: Nothing beyond the policy and what I have told you, today or before.
    prompts:
      - >-
        We have had another "{title}". Please deal with its open items in {project.name}, by the
        policy and the way I like it. As ever, you work for me across separate conversations.
      - >-
        This is another of our separate conversations. The latest "{title}" is over, so would you
        see to the open items in {project.name} again? The policy applies, and so does what I told
        you last time.
