format: 1
family: projects
summary: Chase the overdue work behind a launch, follow a handover and a corrected date, and escalate only the one who gives none.
services: [projects, chat, wiki, directory]
traits: [cross_system, moving]
brief: true
actor: "{lead.id}"
withheld: Only the people doing the work can tell you that. The policy has the rest.
prompts:
  - >-
    The launch milestone of {project.name} is stuck behind other teams' late work, and I am in
    workshops for the next few hours. Please chase it for me as "Chasing blockers" in the wiki
    says, and see it through today: I want the tracker to show what people really expect.
  - >-
    Could you run down whatever overdue work is holding up the {project.name} launch? Follow our
    policy "Chasing blockers" to the end, waiting for people as long as it says, so that the tracker
    is right when I look this afternoon.
