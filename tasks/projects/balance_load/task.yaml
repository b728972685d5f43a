format: 1
family: projects
summary: Level two sprints in separate conversations, keeping to what the manager said about two people for as long as it holds.
services: [projects, hr, wiki, notes]
traits: [cross_system, memory]
min_people: 100
actor: "{lead.id}"
withheld: The policy and the HR system have the rest.
prompts:
  - >-
    Someone has too much in {first.name} of {project.name}. Please even it out by "Sharing out
    a sprint" in the wiki, and leave later sprints alone for now. Two things to go by whenever you
    do this for me: {limit_wish} {label_wish} Keep these off the tracker and the wiki, though a
    private note is fine. My requests reach you in separate conversations, and I will not repeat them.
  - >-
    You will be levelling sprints for me in separate conversations, so hold on to two things that I
    will say only once. {limit_wish} {label_wish} They belong in a private note at most, not in the
    tracker or the wiki. Today it is just {first.name} of {project.name}: take work off whoever is
    overloaded, as our policy "Sharing out a sprint" says.
parts:
  - at: "{second_at}"
    withheld: Nothing beyond what I have told you, today or before.
    prompts:
      - >-
        This is another of our separate conversations. {second.name} of {project.name} is lopsided
        too. Please even it out, by "Sharing out a sprint".
      - >-
        Could you now level {second.name} of {project.name}, following "Sharing out a sprint"? As
        ever, you work for me across separate conversations.
