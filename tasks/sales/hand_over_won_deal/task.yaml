format: 1
family: sales
summary: Close a deal and hand it to billing and delivery, unless no order form for it is valid.
services: [crm, email, wiki, projects, directory]
actor: "{rep.id}"
traits: [cross_system, infeasible]
brief: true
prompts:
  - >-
    {account.name} have sent their paperwork to my inbox at last. Please close the deal and hand it
    over to billing and delivery, as our handover policy for won deals describes.
  - >-
    Good news: it looks as if {account.name} is in. Their emails are in my mailbox. Can you book
    the win and do everything that the policy wants done when we hand over a won deal?
