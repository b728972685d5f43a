format: 1
family: payables
summary: Approve the bills whose PDFs agree with their orders and deliveries, within the approver's authority.
services: [finance, inventory, drive, wiki]
traits: [visual, long, cross_system]
fresh: [finance.bills]
min_people: 100
actor: "{controller.id}"
requester: "{clerk.id}"
answer:
  mismatched:
    type: list
    description: The ids of the bills that fail the comparison and need a corrected bill.
  for_another_approver:
    type: list
    description: The ids of the bills that pass the comparison, but that you may not approve.
prompts:
  - >-
    Could you go through the pending bills that are for purchase orders, and approve the ones that
    the supplier bills policy lets you? In the rush they were keyed with totals only, so the detail
    is on the suppliers' PDFs in the drive. Leave the others pending and just tell me which they
    are: I will write to the suppliers and find the other approvers.
  - >-
    The bills for purchase orders have piled up unapproved, and none has its lines typed in; the
    originals are filed in the drive. Please check each as our policy on supplier bills requires and
    approve what you can. Do nothing with the rest except list them for me, as I will follow them up.
