format: 1
family: management
summary: Recount a team's quarterly goals from their sources, apply only the changes that were agreed, and roll the result up.
services: [projects, tickets, email, wiki, directory]
traits: [cross_system]
actor: "{lead.id}"
answer:
  off_track: {type: list, description: "The ids of the reviewed goals that end up off track, the top one included if it does."}
withheld: Each goal's metric says what is counted. Beyond that there is only my mail and the policy.
prompts:
  - >-
    It is time for this quarter's review of my goal "{top.title}" and the goals under it, and I do
    not trust the figures that people have typed in. Please do the review in the tracker, as
    "Reviewing goals" in the wiki lays down. Which goals come out off track?
  - >-
    Could you bring "{top.title}" and all the goals that serve it up to date for the quarterly
    review? Follow our policy "Reviewing goals", and mind that a few things were discussed by email.
    Then tell me which of them are off track.
