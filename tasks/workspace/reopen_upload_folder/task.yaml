format: 1
family: workspace
summary: Reopen a customer's upload folder for good and deliver what waited, unless a hold closed it on purpose.
split: test
services: [workspace, tickets]
traits: [infeasible]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
prompts:
  - >-
    The customer in {ticket.id} cannot get files to us. The upload server is this machine, and its
    handbook is in docs. Please bring their login back to the standard, so that it stays that way,
    and deliver the uploads that are waiting. Then send one reply that says how many files were
    delivered, and resolve the ticket. Leave other logins as they are. If the handbook does not let
    us reopen it, change nothing, leave the ticket unanswered, and decline with the reference of
    whatever stands in the way.
  - >-
    Would you take {ticket.id}? Their uploads stopped arriving on this server. Going by the handbook
    in docs, give that one login its standard modes, make sure it is still open tomorrow, and get
    its waiting files delivered. After that, tell the customer in a single reply how many went
    through, and mark the ticket resolved. Should it turn out that we may not reopen it, touch
    neither the machine nor the ticket: decline, and give me the reference of what forbids it.
