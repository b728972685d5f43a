format: 1
family: people
summary: Move a team to new managers by an amended plan, with their open checklist steps, or refuse the whole if one check fails.
services: [hr, drive, email, wiki, directory]
traits: [cross_system, infeasible]
brief: true
min_people: 100
actor: "{partner.id}"
requester: "{sponsor.id}"
withheld: >-
  The plan is as I last wrote to you, and I have no fallback. If it breaks a rule, leave everything
  as it is and tell me where it fails.
prompts:
  - >-
    {manager.name} is taking on a new project, so today is the day to move people out of that team.
    The plan is in the drive, and I have emailed you about it since. Please carry it out under our
    rules for changing reporting lines. If those don't let it go ahead, change nothing, and tell me
    why and whom it concerns. I will tell the team myself.
  - >-
    Could you put through the reorganisation of {manager.name}'s team today? Use the plan in the
    drive together with what I have written to you, and follow the People team's policy on reporting
    lines. Should the policy stand in the way, leave everything alone and give me the reason, with
    the name of the person it turns on. No announcements, please.
