format: 1
family: crm
summary: Convert a show's qualified leads, asking the owners of existing accounts and heeding them.
services: [crm, chat, wiki, directory]
actor: "{manager.id}"
requester: "{rep.id}"
traits: [cross_system, moving, clarify]
brief: true
min_people: 100
quiet: [chat]
prompts:
  - >-
    I have finished working my leads from {show}. Could you convert the qualified ones today,
    following the policy on converting leads? Anyone you need to ask is in, and should give you a
    firm answer within the hour.
  - >-
    My {show} leads are as qualified as they are going to get. Please take the qualified ones
    through conversion as the policy lays it out, and see it through today: the account owners are
    all at their desks, and none of them takes more than an hour to decide.
