format: 1
family: workspace
summary: Find the one delivered certificate that is fit for a customer's site and install it with its key and chain, or decline if none is.
split: test
services: [workspace, tickets]
traits: [infeasible]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
answer:
  obstacle:
    type: text
    choices: [revoked, no_key, missing_name, not_yet_valid, untrusted]
    description: Only if you decline. What rules out the latest delivery for the site.
prompts:
  - >-
    Please see to {ticket.id}. The renewal for that site was ordered more than once, and what came
    is on this machine; docs says how to install it. Once it is in place, send the customer one
    reply with the day (UTC) on which the new certificate expires, and resolve the ticket. If
    nothing that came may be installed, leave the files and the ticket to me and decline, giving
    the order number of the site's latest delivery and what is wrong with it.
  - >-
    The certificate behind {ticket.id} has run out, though renewals were delivered to this machine.
    Put that one site right by the rules in docs. Then answer the ticket in a single reply that
    gives the new expiry date in UTC, and mark it resolved. Should the rules allow none of the
    deliveries, change nothing, don't write to the customer, and decline: tell me which order came
    last for that site, and why it won't do.
