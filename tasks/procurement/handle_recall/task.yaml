format: 1
family: procurement
summary: Quarantine what a supplier's latest recall notice covers, register the units on its website, and trace the customers.
services: [inventory, web, email, wiki, directory]
traits: [cross_system]
min_people: 100
actor: "{keeper.id}"
requester: "{manager.id}"
answer:
  customers:
    type: list
    description: The account ids of the customers who still have recalled units, such as ACC-1001.
prompts:
  - >-
    I forwarded you a recall from {supplier.name}. Please do to our stock and our product records
    what our policy requires, and register our units with them in the way that they ask. Do not
    contact customers or ship anything yet, but tell me which customers still have recalled units.
  - >-
    {supplier.name} is recalling a part that we carry; their email is in your inbox. Deal with it
    today by the purchasing and stock policy, and file the registration that they want from us.
    Sales will handle customers and replacements, so all I need for that is the list of accounts
    that still hold affected units.
