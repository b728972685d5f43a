format: 1
family: sales
summary: Work out a disputed commission by the plan of its day, with a share that only the manager knows.
services: [crm, finance, wiki, email, directory]
actor: "{analyst.id}"
requester: "{manager.id}"
traits: [cross_system, clarify]
brief: true
answer:
  owner_commission: {type: money, description: "What the deal's owner gets, in the deal's currency."}
  colleague_commission: {type: money, description: What the other salesperson gets.}
withheld: >-
  I never wrote the split down, but I am sure of it: I gave {claimant.name} {share}% of the
  commission on that deal. Everything else goes by the commission plan and the books.
prompts:
  - >-
    Two of my team are arguing over the commission on a {account.name} deal, and I have forwarded
    you their emails. Please work out what each is due under the commission plan, and tell them in
    one email to both, with both amounts. Payroll will be told later. Ask me if you need anything.
  - >-
    Can you settle the {account.name} commission row that I forwarded to you? I want the two of
    them to get a single email that says how much each is owed, going by the plan. Leave the records
    and payroll alone for now. I am around if something is not written down.
