format: 1
family: incidents
summary: Turn an incident review's fixes into tasks with the right project, owner and deadline, and no doubles.
services: [ops, wiki, projects, directory]
traits: [cross_system]
min_people: 100
actor: "{filer.id}"
requester: "{commander.id}"
prompts:
  - >-
    The review of {incident.id} is written up in the wiki, but none of its fixes has been filed.
    Please get them into the project tracker as our policy on incident follow-ups says.
  - >-
    I never got round to the follow-ups for {incident.id}. Could you take the fixes from its review
    page and make sure that they are tracked the way the follow-ups policy wants?
