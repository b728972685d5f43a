format: 1
family: close
summary: Accrue the goods that were accepted by month end and not yet billed, order by order.
services: [finance, inventory, email, wiki, directory]
traits: [cross_system]
split: dev
actor: "{accountant.id}"
requester: "{controller.id}"
answer:
  accrued:
    type: money
    description: The total that your own new entries credit to 2200, in the company's currency.
prompts:
  - >-
    Before I close {month.name}, please post the accruals for goods that we had received but not
    been billed for. Go by the accruals policy, and tell me what your entries come to.
  - >-
    Operations took deliveries in {month.name} that suppliers had not billed by the end of it. Can
    you book whatever our accruals policy still calls for in that month? I need the total you added.
