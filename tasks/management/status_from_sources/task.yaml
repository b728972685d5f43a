format: 1
family: management
summary: Rate a programme's projects at a cut-off time from sources that disagree and are still changing, and report upwards.
services: [projects, chat, email, wiki, directory]
traits: [cross_system, moving]
brief: true
min_people: 100
actor: "{manager.id}"
withheld: I would only be repeating what the leads tell me. Go by the policy.
prompts:
  - >-
    My manager, {head.name}, wants the status report on the {programme} programme as things stand at {cut_off} my
    time today, sent within half an hour after that and not before. The tracker, the project
    channels and my mail do not agree, and people are still at work on it. Please do the report by
    "Reporting project status" in the wiki.
  - >-
    Please do today's status report on the {programme} programme for my manager, {head.name}, following our
    policy "Reporting project status". The cut-off is {cut_off} my time: everything said until then
    counts, and the email must go in the 30 minutes that follow. Do not take the leads' word for it.
