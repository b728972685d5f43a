format: 1
family: people
summary: Remind those who are late with a course, and at the deadline escalate only those who still have not shown that they did it.
services: [hr, email, wiki]
traits: [cross_system, moving]
min_people: 100
actor: "{partner.id}"
requester: "{requester.id}"
answer:
  escalated: {type: list, description: The person ids (P-...) of those whose managers you told.}
withheld: Nobody has been excused. The policy covers everything, and the times are as I gave them.
prompts:
  - >-
    The auditors want to see where we stand on the course "{course}". Please chase everyone who is
    overdue on it right now, as our policy on mandatory training says, and give them until
    {deadline} your time today. Within the hour after that, escalate whoever is still outstanding,
    and make sure that the records are right. Whom did you escalate?
  - >-
    Some people are past their due date for "{course}". Could you see that through today under the
    mandatory training policy? Reminders go out straight away, with {deadline} your time as the
    cut-off. Once that has passed, and no more than an hour later, do the escalations and bring the
    records up to date. Then tell me whose managers had to hear about it.
