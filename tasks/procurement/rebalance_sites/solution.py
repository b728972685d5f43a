from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "when_booked": "Transfers as soon as the delivery is booked, before it has been checked.",
    "stale_needs": "Uses the other stores' figures from before the wait.",
    "on_hand_only": "Ignores what the other stores have on order.",
    "gives_all": "Shares out the head office's own reserve too.",
}


def solve(desk: Desk) -> None:
    read_page(desk, "Purchasing and stock policy")
    lowest_first = "position is lowest" in read_page(desk, "Restocking stores")
    order = desk.call("inventory_get_order", order_id=desk.params["order.id"])
    main, parts = order["site_id"], [line["product_id"] for line in order["lines"]]

    def look() -> dict[str, list[Row]]:
        return {key: desk.all("inventory_list_stock", product_id=key) for key in parts}

    def position(stock: Row) -> int:
        return int(stock["on_hand"] + (0 if desk.slips("on_hand_only") else stock["on_order"]))

    def rank(stock: Row) -> int:
        return position(stock) - (0 if lowest_first else int(stock["target_level"]))

    before = look()
    word = "booked" if desk.slips("when_booked") else "Finished"
    while not desk.all("chat_list_messages", q=f"is:dm {order['id']} {word}"):
        desk.wait(1_800)
    for key, stocks in look().items():
        (own,) = (stock for stock in stocks if stock["site_id"] == main)
        spare = own["on_hand"] - (0 if desk.slips("gives_all") else own["reorder_point"])
        for stock in sorted(before[key] if desk.slips("stale_needs") else stocks, key=rank):
            if stock["site_id"] != main and position(stock) <= stock["reorder_point"] and spare > 0:
                units = min(spare, stock["target_level"] - position(stock))
                route = {"from_site_id": main, "to_site_id": stock["site_id"]}
                desk.call("inventory_transfer_stock", product_id=key, quantity=units, **route)
                spare -= units
    desk.finish()
