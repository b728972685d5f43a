format: 1
family: scheduling
summary: Move or cancel the one occurrence that a colleague cannot make, and find it a room.
split: dev
services: [calendar, directory, email, wiki]
actor: "{organizer.id}"
traits: [cross_system]
prompts:
  - >-
    {absentee.name} emailed me about missing one of my "{series.title}" meetings, and we can't hold
    it without them. Please sort that one out the way our policy on recurring meetings says.
  - >-
    There's a mail from {absentee.name} about a clash with an upcoming "{series.title}". It can't
    go ahead without them, so could you deal with it? Stick to the recurring meetings policy.
