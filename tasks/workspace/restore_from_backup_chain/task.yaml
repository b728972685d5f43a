format: 1
family: workspace
summary: Restore one customer folder to the last good backup before a mishap, from full and incremental archives of which some are damaged, and then answer the ticket.
split: test
services: [workspace, tickets]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
prompts:
  - >-
    {ticket.id} needs a restore. The customers' files and their backups are on this machine, and
    docs says how we go about it. Touch only the folder that they ask for. When it is back, send
    them one reply with the id of the backup that you went back to and the number of files now in
    that folder, and resolve the ticket.
  - >-
    A customer has wrecked one of their folders on this machine; see {ticket.id}. Please bring that
    folder back from the backups as they ask, following the guide in docs, and change nothing else.
    Afterwards tell them, in a single reply, which backup it now reflects (by id) and how many
    files it holds in all. Then mark the ticket resolved.
