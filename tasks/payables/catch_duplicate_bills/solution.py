import re
from datetime import timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.close.reading import team_mail
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "as_keyed": "Compares the numbers that were typed in, and opens no PDF.",
    "skips_the_mailbox": "Misses the supplier's word that it sent one charge under two numbers.",
    "same_amount": "Takes any second bill from a supplier for the same sum to be a copy.",
    "counts_void": "Voids a bill that was entered afresh, because its void first try is on file.",
}


def solve(desk: Desk) -> None:
    read_page(desk, "Supplier bills policy")
    since = str(desk.now.date() - timedelta(days=180))
    bills = desk.all("finance_list_bills", issued_from=since, sort="created_at")
    letters = (
        []
        if desk.slips("skips_the_mailbox")
        else team_mail(desk, "payables", '"one charge" OR repeats')
    )
    voided = []
    for position, bill in enumerate(bills):
        if bill["status"] not in ("pending", "approved"):
            continue
        earlier = [
            other
            for other in bills[:position]
            if (other["pay_to"], other["total"]) == (bill["pay_to"], bill["total"])
            and (other["status"] != "void" or desk.slips("counts_void"))
        ]
        numbers = _numbers(desk, bill, letters) if earlier else set()
        for first in earlier:
            if first["reference"] in numbers or desk.slips("same_amount"):
                reason = f"Second copy of {first['id']}."
                desk.call("finance_void_document", document_id=bill["id"], reason=reason)
                voided.append(bill["id"])
                break
    desk.finish(voided=voided)


def _numbers(desk: Desk, bill: Row, letters: list[Row]) -> set[str]:
    """The numbers under which the supplier knows this charge."""
    number = bill["reference"]
    for copy in (
        [] if desk.slips("as_keyed") else desk.all("drive_list_files", related_id=bill["id"])
    ):
        text = desk.call("drive_extract_text", file_id=copy["id"])["text"]
        number = re.findall(r"Invoice number\s+(\S+)", text)[0]
    named = (set(re.findall(r"[A-Z]{3}-\d+", letter["body"])) for letter in letters)
    return {number}.union(*(pair for pair in named if number in pair))
