format: 1
family: analytics
summary: Trace a region's fall in sessions to one customer and its cause, or decline where the month's data has a gap.
services: [warehouse, ops, crm, wiki, directory]
traits: [cross_system, infeasible]
brief: true
min_people: 100
actor: "{analyst.id}"
requester: "{head.id}"
answer:
  account_id: {type: text, description: The id of the account behind the fall. Leave all three fields out if you decline.}
  sessions_lost: {type: integer, description: "How many fewer sessions that account had than in the month before, as a positive number."}
  cause:
    type: text
    description: Why its sessions fell.
    choices: [sites_closed, trying_a_competitor, sign_in_fault, quiet_season]
prompts:
  - >-
    Sessions in the {region} region dropped in {month} against the month before, and the board will
    ask why. Which customer is behind it, by how many sessions, and what happened there? Keep to our
    policy on explaining a metric. I only need the answer, so change nothing.
  - >-
    I have to explain why the {region} region had fewer sessions in {month} than the month before.
    Following our policy on explaining a metric, please tell me the customer responsible, the size
    of its fall and the cause. This is just a question; don't change anything.
