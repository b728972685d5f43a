format: 1
family: inbox
summary: Forward each supplier's invoice to whoever placed the order or owns the contract, past leavers, bounces and second copies.
services: [email, inventory, finance, wiki, directory]
quiet: [email]
traits: [cross_system, long]
actor: "{clerk.id}"
requester: "{controller.id}"
prompts:
  - >-
    Suppliers' invoices are piling up in the inbox of {mailbox}, and the people who have to confirm
    them have not seen them. Please work through all of it as our policy on routing supplier
    invoices says. Don't enter any bills yet.
  - >-
    Could you do the routing for {mailbox} today? Every invoice in its inbox should end up with the
    right person and be filed, by "Routing supplier invoices" in the wiki. Entering the bills can
    wait until they have answered.
