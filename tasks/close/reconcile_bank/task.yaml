format: 1
family: close
summary: Match a month's open bank lines, booking the charges and the receipt that the ledger lacks.
services: [finance, email, wiki, crm, directory]
traits: [long, cross_system]
actor: "{accountant.id}"
requester: "{controller.id}"
answer:
  charges:
    type: money
    description: The total that your own new entries debit to 7800, in the company's currency.
prompts:
  - >-
    I cannot close {month.name} until its bank statements are reconciled. Please get every line of
    that month matched, in all our accounts, booking whatever is missing as the bank reconciliation
    policy says. Later lines can wait. How much did you add to bank charges?
  - >-
    Could you finish the bank reconciliation for {month.name}, and only that month? Follow our
    policy on it, so that no line in any currency is left unmatched. I will close the period myself.
    Tell me the total that you had to put to bank charges.
