format: 1
family: support
summary: Give owners notice of their stale tickets, then resolve those that are still stale when it runs out.
services: [tickets, email, wiki, directory]
traits: [moving, cross_system, long]
min_people: 100
actor: "{lead.id}"
requester: "{head.id}"
answer:
  resolved: {type: list, description: The ids of the tickets that you resolved.}
prompts:
  - >-
    Our pending list is full of tickets where the customer went quiet long ago. Please clear out the
    stale ones now, across all queues, the way our policy says, and tell me which you resolved.
  - >-
    I want the stale tickets off the board before I pull today's backlog figures. Could you see that
    through by the policy in the wiki, notice to the owners and all? Send me the ones you resolved.
  - >-
    Some tickets have been waiting on the customer for longer than our policy on stale tickets
    allows. Please deal with all of them as it says, from start to finish, and give me the list of
    those that you ended up resolving.
