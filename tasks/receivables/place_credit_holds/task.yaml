format: 1
family: receivables
summary: Put late payers on credit hold once the day's cash is posted, which changes who they are.
services: [finance, crm, chat, wiki, directory]
traits: [moving, cross_system]
brief: true
min_people: 100
actor: "{manager.id}"
requester: "{controller.id}"
answer:
  held: {type: list, description: The CRM ids of the accounts that you put on hold.}
prompts:
  - >-
    Finance cannot edit the CRM, so could you place this week's credit holds, across all customers,
    as the credit holds policy says? {clerk.name} is still posting today's bank items and will message
    you in chat; place none until that is finished, and go by the books as they are then.
    Which accounts did you hold?
  - >-
    Please do the credit hold review for the whole company today, following the policy. One thing:
    the ledger is not up to date until {clerk.name} tells you in chat that all of today's cash is
    in, which should be within a couple of hours, so hold nobody before then. Afterwards let me
    know who went on hold.
