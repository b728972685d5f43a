format: 1
family: payables
summary: Void the unpaid bills that are second copies, however disguised, and spare their lookalikes.
services: [finance, drive, email, wiki, directory]
traits: [visual, cross_system]
brief: true
actor: "{clerk.id}"
requester: "{controller.id}"
answer:
  voided: {type: list, description: The ids of the bills that you voided.}
prompts:
  - >-
    We nearly paid a supplier twice last week. Before the next run, please check every unpaid bill,
    approved or not, and deal with any second copies as the supplier bills policy says. Do not trust
    what was keyed: the suppliers' own PDFs and their mail to payables count for more. There is no
    need to write to anyone. Which did you void?
  - >-
    I suspect that some of our unpaid bills, pending or approved, are charges that we had already
    entered. The typing has been careless, so go by what the suppliers really sent, in the drive and
    the payables mailbox. Void the copies the way our policy on supplier bills asks, change nothing
    else, and give me their ids.
