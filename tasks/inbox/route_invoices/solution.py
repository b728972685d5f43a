import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "order_from_subject": "Takes the order's number from a reused subject line.",
    "any_order": "Does not check that the order was placed with that supplier.",
    "by_supplier_alone": "Takes the supplier's first contract, whatever the service.",
    "writes_to_leavers": "Does not check that the owner still works here.",
    "number_alone": "Takes another supplier's bill with the same number for this one.",
    "misses_bounce": "Counts a forward that bounced as delivered.",
    "forwards_again": "Does not look whether a colleague has already forwarded it.",
    "routes_everything": "Takes a statement or a quotation for an invoice.",
}


def solve(desk: Desk) -> None:
    mailbox = desk.params["mailbox"]
    policy = read_page(desk, "Routing supplier invoices")
    (fallback,) = re.findall(r"every other case: .*\((\S+@\S+)\)", policy)
    register = read_page(desk, "Service contracts and their owners")
    contracts = re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", register, re.MULTILINE)
    for item in desk.all("email_list_messages", mailbox=mailbox, folder="inbox"):
        paper = _attached(desk, item)
        if not paper or (paper["Document"] != "Invoice" and not desk.slips("routes_everything")):
            continue
        entered = _is_entered(desk, paper)
        if not entered:
            owner = _owner(desk, paper, contracts)
            address = _successor(desk, owner)["email"] if owner else fallback
            if not _has_reached(desk, item, address):
                note = f"Please confirm that we had what {paper['Number']} charges for."
                desk.call("email_forward_message", message_id=item["id"], to=[address], body=note)
        desk.call(
            "email_update_message",
            message_id=item["id"],
            mailbox=mailbox,
            add_labels=["Entered" if entered else "Routed"],
            folder="archive",
        )
    desk.finish()


def _attached(desk: Desk, item: Row) -> Row:
    paper: Row = {}
    for file in item["attachments"]:
        text = desk.call("email_get_attachment", attachment_id=file["id"])["content"]
        paper.update(re.findall(r"^(.+?): (.+)$", text, re.MULTILINE))
    if desk.slips("order_from_subject") and (named := re.search(r"PO-\d+", item["subject"])):
        paper["Your order"] = named[0]
    return paper


def _is_entered(desk: Desk, paper: Row) -> bool:
    return any(
        bill["supplier"] == paper["Supplier"] or desk.slips("number_alone")
        for bill in desk.all("finance_list_bills", q=paper["Number"])
        if bill["reference"] == paper["Number"]
    )


def _owner(desk: Desk, paper: Row, contracts: list[tuple[str, str, str]]) -> Row | None:
    if "Your order" in paper:
        order = desk.call("inventory_get_order", order_id=paper["Your order"])
        suppliers = desk.all("inventory_list_suppliers", q=paper["Supplier"])
        if order["supplier_id"] in [s["id"] for s in suppliers] or desk.slips("any_order"):
            return desk.call("directory_get_person", person_id=order["ordered_by"])
        return None
    for supplier, service, name in contracts:
        same_service = service == paper["For"] or desk.slips("by_supplier_alone")
        if supplier == paper["Supplier"] and same_service:
            return next(p for p in desk.all("directory_list_people", q=name) if p["name"] == name)
    return None


def _successor(desk: Desk, person: Row) -> Row:
    if person["status"] != "left" or desk.slips("writes_to_leavers"):
        return person
    return desk.call("directory_get_person", person_id=person["manager_id"])


def _has_reached(desk: Desk, item: Row, address: str) -> bool:
    thread = desk.all("email_get_thread", message_id=item["id"], mailbox=item["mailbox"])
    forwards = [message for message in thread if message["kind"] == "forward"]
    if desk.slips("misses_bounce"):
        return bool(forwards)
    return any(address in sent["to"] for sent in forwards) and not desk.slips("forwards_again")
