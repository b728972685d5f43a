format: 1
family: meetings
summary: Turn a recorded meeting's action items into tasks, as they stood after second thoughts, later mail and what is already tracked.
services: [notes, projects, email, directory, wiki]
traits: [cross_system]
brief: true
split: dev
actor: "{chair.id}"
withheld: I do not remember more than the recording and my mail do.
prompts:
  - >-
    I never wrote up the last "{title}". Please get its action items into the {project.name}
    project, the way "Action items" in the wiki asks, and as they stand today. The meeting was
    recorded.
  - >-
    Could you make sure that the {project.name} project has everything that people took on at our
    most recent "{title}"? Work from the transcript and from anything that has changed since, and
    follow our policy "Action items". No recap is needed.
