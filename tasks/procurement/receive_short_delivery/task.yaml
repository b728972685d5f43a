format: 1
family: procurement
summary: Book deliveries from photographed dock sheets, redo one that was booked wrongly, and close only what will not come.
services: [inventory, drive, email, wiki, directory]
traits: [visual, cross_system]
min_people: 100
fresh: [inventory.receipts]
actor: "{keeper.id}"
requester: "{manager.id}"
prompts:
  - >-
    The dock at {store.name} photographed its check sheets for the last few deliveries, and they
    are in drive under Operations, Goods in. Please make the system agree with them, by our
    purchasing policy and with each delivery dated the day it came. Someone may have made a start.
    Then deal with whatever is left on those orders; you were copied on the buyer's mail with the
    suppliers. There is no need to write to anyone.
  - >-
    Several deliveries to {store.name} came up short. Go through the photos in the Goods in folder
    of the Operations drive and see that each is booked in correctly, under its day of arrival, even
    if a colleague has entered it already. Our policy says how, and what becomes of the rest of an
    order. Your mail has what was said to the suppliers, so write nothing more to them yourself.
