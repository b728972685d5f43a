import csv
import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.procurement.reading import site_named, whole_packs
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "count_as_level": "Sets stock to the counted figure, though some was used after the count.",
    "skips_chat": "Misses the corrected count, and the part that is being phased out.",
    "on_hand_only": "Ignores what is already on order.",
    "strictly_below": "Leaves a part that is exactly at its reorder point.",
    "unit_price": "Replaces the supplier on hold by unit price, without shipping.",
}
OCCASIONAL = {"unit_price"}


def solve(desk: Desk) -> None:
    read_page(desk, "Purchasing and stock policy")
    store = site_named(desk, desk.params["store.name"])
    parts = {part["id"]: part for part in desk.all("inventory_list_products", kind="supplies")}
    (sheet,) = desk.all("drive_list_files", q=f"Shelf count {store['name']}")
    since = sheet["revised_at"]
    talk = desk.all("chat_list_messages", q="in:#operations", created_from=since)
    said = [] if desk.slips("skips_chat") else [message["body"] for message in talk]
    _book_count(desk, store["id"], sheet, parts, said)

    suppliers = desk.all("inventory_list_suppliers", status="approved")
    orders: dict[str, list[Row]] = {}
    for stock in desk.all("inventory_list_stock", site_id=store["id"]):
        part = parts.get(stock["product_id"])
        if not part or part["status"] != "active" or stock["reorder_point"] is None:
            continue
        if any(
            part["sku"] in text and re.search("not reorder|No more orders", text) for text in said
        ):
            continue
        position = stock["on_hand"] + (0 if desk.slips("on_hand_only") else stock["on_order"])
        if position + desk.slips("strictly_below") <= stock["reorder_point"]:
            key, units = _source(desk, suppliers, part, stock["target_level"] - position)
            orders.setdefault(key, []).append({"product_id": part["id"], "quantity": units})
    for key, lines in orders.items():
        desk.call("inventory_create_order", supplier_id=key, site_id=store["id"], lines=lines)
    desk.finish()


def _book_count(desk: Desk, store: str, sheet: Row, parts: dict[str, Row], said: list[str]) -> None:
    text = desk.call("drive_extract_text", file_id=sheet["id"])["text"]
    counts = {row["sku"]: int(row["counted"]) for row in csv.DictReader(text.splitlines())}
    for message in said:
        if found := re.search(r"([A-Z]{3}-\d+).*should read (\d+)", message):
            counts[found[1]] = int(found[2])
    books = {s["product_id"]: s["on_hand"] for s in desk.all("inventory_list_stock", site_id=store)}
    later = desk.all("inventory_list_movements", site_id=store, created_from=sheet["revised_at"])
    for move in [] if desk.slips("count_as_level") else later:
        books[move["product_id"]] += move["quantity"] * (1 if move["from_site_id"] == store else -1)
    for key, part in parts.items():
        if part["sku"] in counts and (change := counts[part["sku"]] - books[key]):
            where = {"product_id": key, "site_id": store}
            desk.call("inventory_adjust_stock", **where, change=change, reason="count")


def _source(desk: Desk, suppliers: list[Row], part: Row, need: int) -> tuple[str, int]:
    offers = []
    for supplier in suppliers:
        for price in (p for p in supplier["prices"] if p["product_id"] == part["id"]):
            units = whole_packs(max(need, price["min_quantity"]), price["pack_size"])
            shipping = Decimal(0 if desk.slips("unit_price") else supplier["shipping"])
            total = units * Decimal(price["unit_price"]) + shipping
            offers.append((supplier["id"] != part["supplier_id"], total, supplier["id"], units))
    return min(offers)[2:]
