format: 1
family: sales
summary: Check a salesperson's won deals for things promised on calls and missing from the quote.
services: [crm, notes, wiki, directory]
actor: "{manager.id}"
requester: "{head.id}"
traits: [cross_system, long]
brief: true
answer:
  deals: {type: list, description: The ids of the opportunities that have a shortfall.}
  exposure: {type: money, description: "All the shortfalls added up, valued as the policy says."}
prompts:
  - >-
    A customer has complained that {rep.name} promised them more than they got. Please run a promise
    audit, as the policy describes it, on every deal that {rep.name} has won since {since}. Which
    deals fall short, and what is our exposure? Keep it from the customers for now.
  - >-
    Before I talk to {rep.name}, I want to know whether what they tell customers ends up on the
    quote. Do the promise audit from our policy for their deals won on or after {since}, and give me
    the deals with a shortfall and the total. Do not contact any customer.
