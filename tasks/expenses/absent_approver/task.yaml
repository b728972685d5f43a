format: 1
family: expenses
summary: Reroute the reports that are stuck with absent approvers, and again when one of the new approvers leaves too.
services: [expenses, calendar, directory, wiki, email]
traits: [moving, cross_system]
min_people: 100
actor: "{clerk.id}"
requester: "{controller.id}"
answer:
  forwarded: {type: list, description: "The ids of the reports that you forwarded, each once."}
prompts:
  - >-
    People are complaining that their expense reports sit with managers who are away. Go through all
    the reports that await approval and reroute those that the policy tells Finance to. Calendars
    show who is out of office today. Plans are changing a lot this week, so stay on for half an hour
    after you have forwarded them, and apply the same rule again if anyone's situation has changed.
    Leave delegations and limits as they are. Which reports did you move?
  - >-
    Please unstick the submitted expense reports whose approver is out of office today, going by
    the calendars and by our policy, and without touching anybody's delegations or limits. Last time
    one bounced straight back, so watch for 30 minutes after forwarding, and make sure that each
    ends up where the policy then wants it. Tell me which ones you forwarded.
