format: 1
family: workspace
summary: Mend a failing export script to its written format, make the customer's missing file, and then answer their ticket.
services: [workspace, tickets]
brief: true
actor: "{agent.id}"
requester: "{manager.id}"
prompts:
  - >-
    Please see to {ticket.id}. The daily export runs on this machine, and I doubt that the crash
    is all that last week's rewrite broke, so make the script keep to its documented format in
    full. Make the file that the customer lacks, and leave the other delivered files alone. Once
    that is done, send them one reply that says how many readings it holds, and resolve the ticket.
  - >-
    The export script here was rewritten last week and no longer does all that its format
    document says; {ticket.id} is one result. Bring it back in line with the document, then
    produce the one file that the ticket asks for. After that, answer the ticket in a single
    reply with the number of readings in that file, and mark it resolved.
