format: 1
family: analytics
summary: Find the fading customers of one cohort by the playbook, and give each call to the right salesperson.
services: [warehouse, crm, projects, wiki, directory]
traits: [cross_system]
split: dev
min_people: 100
actor: "{manager.id}"
requester: "{head.id}"
prompts:
  - >-
    I am worried about the customers we first won in {cohort}. Please run that cohort through our
    playbook for fading customers, on the figures for {month}, and put the calls that it asks for
    into the "{project.name}" project, due {due_on}.
  - >-
    The usage for {month} is in. Could you set up this round of retention calls in the
    "{project.name}" project, following the playbook for fading customers? This time it is only
    for customers whose first deal was won in {cohort}. Make them due {due_on}.
