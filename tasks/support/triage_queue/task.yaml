format: 1
family: support
summary: Triage the Intake queue by the policy in force, each ticket's real impact and its account's tier.
split: dev
services: [tickets, crm, wiki]
traits: [cross_system, long]
fresh: [tickets.tickets]
actor: "{agent.id}"
requester: "{lead.id}"
answer:
  escalated: {type: list, description: The ids of the tickets that you escalated.}
prompts:
  - >-
    New tickets have piled up in Intake since yesterday, and their SLA clocks are running. Please
    triage them all by our triage policy, and tell me which ones you had to escalate.
  - >-
    Nobody has covered triage today. Could you clear the new tickets out of the Intake queue, the
    way the wiki says to? I'd like to know which of them got escalated.
  - >-
    Please take over triage for me: every new ticket in Intake, according to the policy. Afterwards
    give me the ones that you escalated, so that I can keep an eye on them.
