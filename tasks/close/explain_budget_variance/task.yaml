format: 1
family: close
summary: Split a quarter's overspend into miscoding, timing and the real excess, and tell the budget's owner.
services: [finance, chat, wiki, directory]
traits: [cross_system]
brief: true
min_people: 100
actor: "{accountant.id}"
requester: "{controller.id}"
answer:
  miscoded:
    type: list
    description: The ids of the bills that count as miscoded under the policy.
  timing:
    type: money
    description: How much of the spending is timing, in the company's currency.
  underlying:
    type: money
    description: The underlying variance in the company's currency. Negative if under budget.
prompts:
  - >-
    {budget.department} shows well over budget on professional fees ({budget.ledger_code}) for the
    quarter that began on {budget.starts_on}, and they say that it cannot be right. Please work out
    what is behind it as our variance policy describes, let the budget's owner know, and give me the
    breakdown.
  - >-
    For the quarterly review I need the variance on account {budget.ledger_code} explained for
    {budget.department}, for the quarter from {budget.starts_on}. How much of it is real? Follow the
    budget variance policy, including telling whoever answers for that budget.
