format: 1
family: analytics
summary: Set last month's usage against what was bought and billed, and draft an invoice for each true overage.
services: [warehouse, finance, crm, wiki, directory]
traits: [cross_system]
min_people: 100
actor: "{clerk.id}"
requester: "{controller.id}"
prompts:
  - >-
    Some customers are running more sites than they pay for. Please do the overage billing for
    {month} under our policy. Leave the invoices as drafts: I will check and post them myself.
  - >-
    The overage run for {month} never got finished. Could you compare usage with what customers
    have bought, and draft whatever invoices the overage policy still calls for? Don't post or send
    any, as I want to look first.
