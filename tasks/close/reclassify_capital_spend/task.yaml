format: 1
family: close
summary: Move equipment out of office costs in a closed month, if it may be reopened for that.
services: [finance, drive, email, wiki, directory]
traits: [infeasible, visual, cross_system]
min_people: 100
actor: "{controller.id}"
requester: "{accountant.id}"
answer:
  moved:
    type: money
    description: The total that your own new entries debit to 1500, in the company's currency.
prompts:
  - >-
    The auditors think that some equipment went to office costs (6200) on bills dated in
    {month.name}. Please move whatever the capitalisation policy says. The entries have to be in
    {month.name} itself, so if they cannot properly go there, post nothing and decline with the
    reason. I gather that {chief.name} has written to you about reopening it. Leave the month
    closed afterwards. How much did you move?
  - >-
    Could you go through the bills of {month.name} that were charged to 6200, and capitalise what
    should have been, under our policy? I cannot post there now that it is closed, and it must be
    closed again when you are done; you were emailing {chief.name} about that. A correction in a
    later month is no use for the audit, so decline and say why if our rules do not let you. I need
    the total that goes to equipment.
