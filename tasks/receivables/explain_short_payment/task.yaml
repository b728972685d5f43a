format: 1
family: receivables
summary: Learn from the account's owner why a customer paid short, and sort the deductions by the policy.
services: [finance, crm, email, wiki, directory]
traits: [clarify, moving, cross_system]
brief: true
min_people: 100
actor: "{clerk.id}"
requester: "{controller.id}"
answer:
  contested:
    type: money
    description: The part of the shortfall that the policy counts as contested, in the invoice's currency.
  to_collect:
    type: money
    description: The part of the shortfall that the policy says is still to be collected, in the invoice's currency.
withheld: >-
  I have no idea why, and the customer has sent us nothing. The policy says whom to ask.
prompts:
  - >-
    {account.name} paid less than they owed on one of their invoices, without a word of explanation.
    Please get to the bottom of it today, deal with it as the short payments policy says, and tell me
    how much is contested and how much we still have to collect.
  - >-
    A recent transfer from {account.name} left part of an invoice open, and I cannot see why. Could
    you find out and handle it under our policy on short payments? I need the contested amount and
    the amount to collect before you finish.
