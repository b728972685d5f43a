format: 1
family: lifecycle
summary: Move an employee to another office, with their pay and a raise still to come, their manager, groups, benefits and meetings.
services: [hr, directory, calendar, email, wiki]
traits: [cross_system]
min_people: 100
actor: "{partner.id}"
requester: "{head.id}"
prompts:
  - >-
    {mover.name} moves from our {origin} office to {destination} today, and I have approved it.
    Please put the move through everywhere, as our policy on moving between offices says. You have
    administrator rights for IT's part and the calendars, and should have had mail about it.
  - >-
    Today is the first day in {destination} for {mover.name}, but every system still says {origin}.
    The move has my approval. Could you do all that the policy on office moves asks for, going by
    what you have been sent? Your administrator rights cover the groups and other people's meetings.
