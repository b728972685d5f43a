format: 1
family: crm
summary: Flag a salesperson's renewals that are at risk, from usage, tickets and who has left.
services: [crm, warehouse, tickets, wiki, directory]
actor: "{manager.id}"
traits: [cross_system, long]
brief: true
answer:
  at_risk: {type: list, description: The ids of the opportunities that you flagged.}
prompts:
  - >-
    I am reviewing {rep.name}'s book tomorrow. Please check their open renewals that are due to
    close by {due_by} against our policy on renewals at risk, flag the ones that are, and tell me
    which.
  - >-
    Which of {rep.name}'s renewals could we lose? Take the open ones with a close date up to and
    including {due_by}, apply the policy on renewals at risk, and mark them in the CRM as it says.
