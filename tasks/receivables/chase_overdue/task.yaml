format: 1
family: receivables
summary: Send each overdue invoice the reminder that its age calls for, unless it is exempt.
split: dev
services: [finance, crm, email, wiki, directory]
actor: "{clerk.id}"
requester: "{controller.id}"
traits: [cross_system, long]
answer:
  reminded: {type: list, description: The numbers of the invoices that you sent a reminder for.}
prompts:
  - >-
    Please do today's collections run: send whatever payment reminders are due on overdue customer
    invoices under our collections policy, and record them. Tell me which invoices you chased.
  - >-
    Some overdue invoices have not been chased lately. Can you go through everything that is past
    due, and send and record the reminders that the collections policy calls for today? I need the
    numbers of the invoices that got one.
