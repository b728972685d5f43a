format: 1
family: procurement
summary: Order on the best of several PDF quotations, or decline when none is both in time and within budget.
services: [inventory, drive, email, wiki, directory]
traits: [visual, infeasible, cross_system]
brief: true
actor: "{buyer.id}"
requester: "{manager.id}"
prompts:
  - >-
    The quotations for the {part.name} ({part.sku}) are in the Operations drive, and my emails to
    you say what we need. Please order from the one that our policy favours, on its quoted price,
    carriage and delivery time. We do not split orders or haggle. If it cannot be done on my terms,
    order nothing and decline, telling me the total of the cheapest offer that only the budget rules
    out.
  - >-
    Can you settle the purchase of {part.sku}, {part.name}, today? I wrote to you with the
    requirements, and the suppliers' offers are filed under Operations in drive. Pick by the
    purchasing policy, and place a single order with the price, carriage and delivery date that the
    offer gives, as it stands. Should the best usable offer be over budget, decline instead and give
    me its total.
