format: 1
family: knowledge
summary: Work out notice deadlines and renewal fees from supplier agreements and amendments in PDF, and raise a task for each that is near.
services: [drive, projects, email, wiki, directory]
traits: [cross_system, visual, long]
actor: "{keeper.id}"
withheld: All that I know is in the folder, the policy and my mail.
prompts:
  - >-
    Nobody has kept track of when our supplier contracts roll over. Please go through the drive
    folder "{folder.name}" and, as our policy "Renewing supplier agreements" asks, put a task in the
    {project.name} project for each one whose last day for notice falls between today and {until},
    both included. I have written to one or two of the suppliers lately, so check my mail as well.
  - >-
    I don't want another contract to renew by accident. The signed papers are in "{folder.name}" in
    the drive, and anything that I have told a supplier is in my email. For every agreement whose
    notice deadline is today or later, up to and including {until}, raise a task in {project.name}.
    Follow "Renewing supplier agreements" in the wiki.
