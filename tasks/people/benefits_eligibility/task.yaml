format: 1
family: people
summary: Settle a mailbox of benefit requests by contract, probation and the dates on the certificates, each from the right day.
services: [hr, email, wiki]
traits: [cross_system]
min_people: 100
actor: "{partner.id}"
requester: "{requester.id}"
answer:
  refused:
    type: list
    description: >-
      The person ids (P-...) of those who were refused all or part of what they still ask for. A
      change that is entered, but from a later day than they hoped, is not refused.
withheld: Nobody has been promised anything. Go by the policy in force and by what people have sent.
prompts:
  - >-
    Nobody has touched the benefit requests that came to {mailbox} over the past month. Please enter
    the changes that our policy allows, each from the right date, and tell me who had to be refused
    anything. I will write to them all myself.
  - >-
    The broker collects our changes tomorrow. Could you go through what colleagues have asked
    {mailbox} for in the last month about their benefit plans, and put whatever they are entitled
    to in the HR system, dated as the policy says? Leave the replies to me. I
    just need to know whom we are turning down, even in part.
