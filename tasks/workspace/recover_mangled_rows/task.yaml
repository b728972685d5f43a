format: 1
family: workspace
summary: Undo a lossy migration from backups and a write log, keep all that was written since, and then answer the customer's ticket.
split: test
services: [workspace, tickets]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
prompts:
  - >-
    Please take {ticket.id}. Engineering says that one migration in the last release should never
    have run, and that the others were right. Undo all that it did to the portal's data, for every
    customer, so that each value it touched is as its owner last entered it. Nothing that customers
    have done before or since may be lost; docs/portal.md has the details. After that, send one
    reply that says on how many of this customer's sensors you corrected a value, and resolve it.
  - >-
    {ticket.id} comes from a bad migration in the portal's last release; the rest of that release
    must stand. I want every value that this migration damaged put back to what the customer last
    entered, in all accounts, with every other edit of theirs kept. Read docs/portal.md first. Once
    the data is right, tell the customer in a single reply how many of their own sensors your
    repair changed, and mark the ticket resolved.
