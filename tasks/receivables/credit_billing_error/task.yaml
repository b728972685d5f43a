format: 1
family: receivables
summary: Credit what an invoice charged beyond the signed terms, which is not what the customer claims.
services: [finance, drive, email, wiki, directory]
traits: [infeasible, visual, cross_system]
actor: "{clerk.id}"
requester: "{controller.id}"
prompts:
  - >-
    {contact.name} at {account.name} has written to billing that we overcharged them. I have checked
    that the address is their billing contact's. Please put it right under the credit notes policy
    and answer them. If it turns out that no credit is due, leave the customer to me: change
    nothing, and decline with the reason.
  - >-
    Can you handle the complaint from {account.name} about an invoice? It is in the billing mailbox,
    from {contact.name}, who is their billing contact in the CRM. Credit what our policy says we owe
    them and reply. Should that be nothing, do not write or change anything; just decline and tell
    me why.
