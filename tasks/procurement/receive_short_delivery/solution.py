import re
from datetime import datetime

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.expenses.reading import figure, read_picture
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "accepts_damaged": "Books all that was counted as good.",
    "trusts_colleague": "Leaves a delivery alone because it has a receipt.",
    "supplier_decides": "Cancels the rest wherever the supplier proposed it.",
    "first_answer": "Goes by the buyer's first answer, and not the last.",
}
OCCASIONAL = {"first_answer"}


def solve(desk: Desk) -> None:
    read_page(desk, "Purchasing and stock policy")
    (folder,) = desk.all("drive_list_folders", q="Goods in")
    for photo in desk.all("drive_list_files", folder_id=folder["id"]):
        sheet = read_picture(desk, photo["id"])
        order = desk.call("inventory_get_order", order_id=_entry(sheet, "Our order"))
        _book(desk, order, sheet)
        mail = letters(desk, f'subject:"{order["id"]}"')
        ours = [m["body"] for m in mail if m["sender"].endswith(desk.me["email"].split("@")[1])]
        if ours:
            word = ours[0 if desk.slips("first_answer") else -1]
            if "agreed" in word.lower() or desk.slips("supplier_decides"):
                desk.call("inventory_cancel_order", order_id=order["id"])
    desk.finish()


def _entry(sheet: str, label: str) -> str:
    return str(next(iter(re.findall(rf"^{label} (.+)$", sheet, re.MULTILINE)), ""))


def _book(desk: Desk, order: Row, sheet: str) -> None:
    products = {line["sku"]: line["product_id"] for line in order["lines"]}
    _, *pieces = re.split(f"({'|'.join(products)})\n", sheet)
    lines = []
    for sku, block in zip(pieces[::2], pieces[1::2], strict=True):
        damaged = 0 if desk.slips("accepts_damaged") else int(figure(block, "damaged"))
        counts = {"quantity": int(figure(block, "Counted")) - damaged, "rejected": damaged}
        lines.append({"product_id": products[sku], "lot": _entry(block, "Lot") or None} | counts)
    for receipt in order["receipts"]:
        if all(line in receipt["lines"] for line in lines) or desk.slips("trusts_colleague"):
            return
        desk.call("inventory_void_receipt", receipt_id=receipt["id"], reason="Not as counted.")
    day = datetime.strptime(f"{_entry(sheet, 'Arrived')} +0000", "%d %B %Y %z").date()
    desk.call(
        "inventory_receive_order",
        order_id=order["id"],
        lines=lines,
        delivery_note=_entry(sheet, "Delivery note"),
        received_on=str(day),
    )
