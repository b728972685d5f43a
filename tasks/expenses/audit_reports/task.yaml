format: 1
family: expenses
summary: Approve, reject or forward each report in a manager's queue, by the expenses policy in force.
services: [expenses, wiki, chat, directory, drive]
traits: [long, cross_system]
actor: "{manager.id}"
answer:
  approved_total:
    type: money
    description: The sum of the totals of the reports that you approved, in the company's currency.
prompts:
  - >-
    I have let my team's expense reports pile up. Please deal with every one that is waiting for me,
    strictly as our policy says. Some people have messaged me in chat about theirs. When you send one
    back for an item, put that item's id in the reason. Finance compares the receipt images with the
    claims later, so you need not. How much did you approve in all?
  - >-
    Clear my queue of expense approvals, going by the policy and making no exceptions. Look at my
    direct messages too, as a couple of claimants wrote to me there. A rejection should give the id
    of any item at fault. There is no need to open the receipts themselves; Finance does that. Tell
    me the total that you approved.
