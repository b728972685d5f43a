format: 1
family: crm
summary: Share out a leaver's accounts and open deals by territory, as last announced.
services: [crm, wiki, email, directory]
actor: "{actor.id}"
requester: "{head.id}"
traits: [cross_system]
min_people: 100
answer:
  accounts: {type: integer, description: How many accounts you gave a new owner.}
prompts:
  - >-
    {leaver.name} in the {leaver.office} office leaves on {leaver.left_on}. Please share out their
    accounts and open deals in the CRM today, following our handover policy and the territories as
    they now stand. Let me know how many accounts moved.
  - >-
    As you know, {leaver.name} ({leaver.office}) has resigned, with {leaver.left_on} as the last
    day. Can you do the CRM handover now, so that their accounts and deals end up where the policy
    and the current territories put them? I only need the number of accounts you reassigned.
