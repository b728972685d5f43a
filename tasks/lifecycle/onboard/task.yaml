format: 1
family: lifecycle
summary: Give a day's starters their groups, apps and laptops, with each exception that the policy makes.
services: [hr, directory, inventory, email, wiki]
traits: [cross_system, long]
fresh: [directory.people, inventory.assets]
min_people: 100
actor: "{admin.id}"
requester: "{partner.id}"
answer:
  held_back: {type: list, description: The person ids (P-...) of those who start on that day and whom you could not set up.}
prompts:
  - >-
    Could you do IT's setup today for everyone whose first day is {day}? The wiki has the policy on
    new starters, and I think that some of their managers have written to you. Leave the HR
    checklists to me, and tell me if there is anyone you had to hold back.
  - >-
    We have several people starting on {day}. Please get them ready now as IT's policy for new
    starters says, taking account of any requests in your mail. Don't touch their HR records or
    checklists. Who, if anyone, can't be set up yet?
