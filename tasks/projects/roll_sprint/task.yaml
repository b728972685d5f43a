format: 1
family: projects
summary: Settle what was really finished or dropped, close an overdue sprint, and trim the next one to fit before starting it.
services: [projects, chat, wiki, directory]
traits: [long, cross_system]
split: dev
actor: "{lead.id}"
answer:
  committed_hours: {type: integer, description: The total of the estimates of the unfinished tasks in the new sprint as you leave it.}
withheld: I have not kept up. The tasks and the project's channel have everything, and the wiki has the rules.
prompts:
  - >-
    The {project.name} sprint ended on Friday and I never closed it. Please close it and get the
    next one started, following "Closing a sprint" in the wiki. The team has been better at talking
    than at updating the tracker. How many hours are we committed to once you are done?
  - >-
    Could you roll {project.name} over into this week's sprint for me? Last week's is still open,
    and I doubt that its statuses are all true. Do it by our policy on closing a sprint, leave the
    new sprint running, and tell me how many hours it holds.
