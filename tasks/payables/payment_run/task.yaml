format: 1
family: payables
summary: Make Thursday's payment run in order of priority, within a cash limit that changes beforehand.
services: [finance, chat, wiki, directory]
traits: [moving, cross_system]
min_people: 100
actor: "{clerk.id}"
requester: "{controller.id}"
answer:
  deferred:
    type: list
    description: The ids of the approved bills that belonged in this run and were left unpaid.
prompts:
  - >-
    Please take the payment run on Thursday {run_on}, and record its payments that day between
    {opens} and {closes} your time. Cash is tight, so {chief.name} is setting a limit in #finance
    and the cash shortage policy applies. Go by how things stand when the run opens. Afterwards tell
    me which bills had to wait; I will speak to their suppliers.
  - >-
    The run on Thursday {run_on} is yours, and we cannot afford all of it: see the limit from
    {chief.name} in #finance, and our policy for a cash shortage. Wait for the bank's slot, {opens}
    to {closes} your time that day, and pay what is right by then. I only need to hear which bills
    were deferred.
