format: 1
family: close
summary: Revalue the foreign bank accounts at the corrected closing rates, redoing an entry made too soon.
services: [finance, drive, email, wiki, directory]
traits: [visual, cross_system]
actor: "{accountant.id}"
requester: "{controller.id}"
answer:
  gain:
    type: money
    description: >-
      The month's net revaluation of all the foreign bank accounts once you are done, counting every
      revaluation entry that stands, in the company's currency. Negative for a loss.
prompts:
  - >-
    From {month.name} on we revalue our foreign currency bank accounts at month end, under the new
    policy. I made a start and got called away. Please see that every account is done, and done
    right, and tell me the net gain or loss.
  - >-
    Could you take over the revaluation of the foreign bank balances for {month.name}? The policy is
    new, and I only got as far as one account, so check that too. What is the net gain or loss
    overall?
