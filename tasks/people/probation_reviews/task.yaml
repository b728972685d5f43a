format: 1
family: people
summary: Confirm, extend or refer the probations that end this week, where one extension's length has to be asked for.
services: [hr, email, wiki]
traits: [cross_system, clarify]
split: dev
min_people: 100
actor: "{partner.id}"
requester: "{requester.id}"
answer:
  referred:
    type: list
    description: The person ids (P-...) of those whose case has to go to the Head of People.
  waiting:
    type: list
    description: The person ids (P-...) of those whose case is waiting for a probation review.
withheld: >-
  One thing that I never wrote down: on the phone, {caller.name} and I settled on {agreed} more weeks
  for {discussed.name}. For everyone else, go by the policy and what their managers wrote.
prompts:
  - >-
    Please close out every probation whose last day falls from today to {until}, as our procedure
    for ending probation says, letters included. What the managers have sent is in {mailbox}. Ask me
    if something is missing. Tell me which cases have to go to the Head of People and which are
    still waiting for a review; I will take those up myself.
  - >-
    We have a batch of probations that end between today and {until}, both days included. Could you
    deal with each by the procedure for ending probation, and write to the people concerned? Check
    {mailbox} first, and come back to me rather than guess. Any that need the Head of People, or
    that lack a review, just list for me.
