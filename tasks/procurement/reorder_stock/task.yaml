format: 1
family: procurement
summary: Book a stock count, then order what the main store needs, net of open orders and from the right suppliers.
services: [inventory, drive, chat, wiki, directory]
traits: [cross_system]
min_people: 100
actor: "{buyer.id}"
requester: "{manager.id}"
prompts:
  - >-
    Please do this week's stock review for the supplies at {store.name}; goods and other sites are
    not part of it. Some shelves were counted after closing on {count_day}, and the sheet is in the
    Operations drive but not booked yet. Correct the stock for the differences that the count found,
    bearing in mind that work has gone on since, and then place the orders that our policy calls
    for. Catch up on #operations first. None of it is urgent.
  - >-
    {store.name} needs its weekly reorder, for supplies only. The system's figures cannot be trusted
    until the shelf count from the close of {count_day} is booked (see the Operations folder in
    drive; parts have moved since then), so adjust for that first. Then order by the purchasing
    policy and whatever has been said in #operations since the count. Usual lead times are fine.
