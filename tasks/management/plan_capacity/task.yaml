format: 1
family: management
summary: Work out a team's real hours for a planning period, by trade, and commit to the ranked projects that fit in them.
services: [projects, hr, email, wiki]
traits: [cross_system]
min_people: 100
actor: "{lead.id}"
answer:
  build_hours: {type: integer, description: "The builders' capacity for the period, before any work is taken out of it."}
  test_hours: {type: integer, description: "The testers' capacity for the period, before any work is taken out of it."}
withheld: The squad's page, the HR system and my mail have all that I know.
prompts:
  - >-
    I owe a capacity plan for the {squad} squad for {first_day} to {last_day}. Please work out what
    we really have, by "Planning capacity" in the wiki, and decide in the tracker each of the
    candidate projects on the squad's page. How many hours do we have for building, and for testing?
  - >-
    Which of its candidate projects can the {squad} squad take on from {first_day} to {last_day}?
    The squad has a wiki page, and the method is in "Planning capacity". Set the projects' statuses
    accordingly, and give me our build and test capacity in hours.
