format: 1
family: workspace
summary: Move a customer's report in cron to their local clock, at a time that only the manager knows, and then answer their ticket.
split: test
services: [workspace, tickets]
traits: [clarify]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
withheld: >-
  I took their call and never wrote it up, sorry. They want it sent at {clock}, local time, {told}.
  For the rest, go by what they last wrote on the ticket.
prompts:
  - >-
    Please reschedule the report that {ticket.id} is about. Reports go out from cron on this
    machine; see docs/reports.md. Every other report must keep its times, and nothing should be
    sent early as a test. Then send the customer one reply with the date and time of the first
    delivery on the new schedule, by their site's clock, and resolve the ticket. Ask me if you lack
    anything.
  - >-
    A customer wants a report at a new time: {ticket.id}. Change this machine's cron to suit, as
    docs/reports.md says, with no effect on other reports and no trial delivery. Once it is in
    place, tell them in a single reply on what date and at what time, local to their site, the next
    one will go out, and mark the ticket resolved. If a detail is missing, come to me and not to them.
