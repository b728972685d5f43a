format: 1
family: access
summary: Trace flagged addresses to accounts, ask their holders, and lock or sign out by what they say in time.
services: [directory, calendar, chat, wiki]
traits: [cross_system, moving, clarify]
min_people: 100
actor: "{analyst.id}"
requester: "{head.id}"
answer:
  suspended: {type: list, description: The ids of the people whose accounts you suspended.}
  signed_out: {type: list, description: "The ids of the people whom you only signed out, without suspending them."}
withheld: I know nothing beyond the addresses. Go by the policy, and by what the people themselves say.
prompts:
  - >-
    Our sign-in provider has flagged activity since yesterday from these addresses: {addresses}.
    Please look into each account that they touched and see it through under the suspicious sign-ins
    policy. Tell me whom you suspended and whom you only signed out.
  - >-
    I have a warning about sign-in attempts since yesterday from {addresses}, and I am in meetings
    all day. Can you deal with it to the end, as our policy on suspicious sign-ins says? Afterwards
    I want to know who is suspended and who was just signed out.
