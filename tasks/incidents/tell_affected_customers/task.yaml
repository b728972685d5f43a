format: 1
family: incidents
summary: After an outage, tell each customer that is due a notice its own minutes, by ticket or by email.
services: [ops, crm, tickets, email, wiki]
traits: [cross_system, long]
min_people: 100
actor: "{agent.id}"
requester: "{commander.id}"
answer:
  told: {type: list, description: "The ids of the accounts (ACC-...) that you wrote to, by ticket or email."}
prompts:
  - >-
    {incident.id} is resolved, and I have put what we know about the impact on its timeline. Please
    send the customers the notices that our policy on telling customers about incidents calls for.
    Which accounts did you write to?
  - >-
    Could you take care of the customer notices for {incident.id}? The figures are on the incident,
    and the wiki has the policy on who is told and how. Afterwards give me the accounts that you
    told.
