format: 1
family: projects
summary: Bring a product's tickets and bugs into line, filing, linking, reopening and resolving by what has really been released.
services: [projects, tickets, chat, wiki, directory]
traits: [cross_system, long]
brief: true
actor: "{agent.id}"
withheld: The tickets, the tracker and the project's channel know more than I do.
prompts:
  - >-
    My unresolved tickets tagged {tag} and the bugs in the {project.name} project have drifted
    apart. Please bring the two into line as "Tickets and bugs" in the wiki says, and give the good
    news to the customers who are due it.
  - >-
    Could you do the weekly check of tickets against bugs for {project.name}? It covers every
    unresolved ticket with the tag {tag}, all of which are mine. Our policy "Tickets and bugs" says
    what to file, link, reopen and answer.
