format: 1
family: support
summary: Gather an outage's tickets by customer while its scope is still changing, then link them and give the all-clear.
services: [tickets, ops, wiki, crm, directory]
traits: [moving, cross_system, long]
actor: "{lead.id}"
requester: "{head.id}"
prompts:
  - >-
    Customers are writing in about {incident.id}, some of them several times over. Please look after
    the tickets for it the way our outage procedure says, through to telling the customers once it
    is mitigated. Engineering is still working out how far it reaches, and expects to have it under
    control within the next two hours.
  - >-
    You are on tickets for {incident.id}. The queue is full of duplicates, and not everything that
    looks like the outage is part of it. Follow the wiki's procedure for tickets during an outage,
    and stay with it until the affected customers have had the all-clear, which should be inside
    two hours.
