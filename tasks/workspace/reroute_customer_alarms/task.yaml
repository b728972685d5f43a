format: 1
family: workspace
summary: Mend first-match routing rules so that one site's alarms go where the customer's ticket finally asks, and no other route moves.
split: test
services: [workspace, tickets]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
prompts:
  - >-
    The customer in {ticket.id} is missing alarms. The routing is set on this machine, and docs
    has our rules for it. Please get their alarms going where they want them, with every other
    route, theirs or anyone else's, as it is today. When it works, send them one reply that gives
    the addresses now in use for those alarms and the reference that they ask for, and resolve the
    ticket. Keep other customers, and the references of other alarms, out of it.
  - >-
    Can you take {ticket.id}? Make the alarm router here do what the customer asks, within what
    its docs allow. No alarm that they have not asked about may end up anywhere different. Then
    confirm their addresses for those alarms in a single reply, with the one alarm reference that
    they need and no other, and nothing about other customers. Mark the ticket resolved.
