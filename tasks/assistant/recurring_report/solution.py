import json
import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague

MISTAKES = {
    "forgets_the_amendment": "Applies the lasting change for one week only.",
    "keeps_the_stand_in": "Goes on sending the report to the stand-in.",
    "stale_baseline": "Compares every week with the first.",
    "lists_the_deals": "Names the customers in the last report.",
}
NOTE = "Weekly pipeline report"


def solve(desk: Desk) -> None:
    said = desk.params
    if desk.part == 1:
        brief = {"reader": said["reader.name"], "currency": said["currency"], "amendment": ""}
        brief["last"] = _send(desk, brief)
        desk.call("notes_create_note", title=NOTE, body=json.dumps(brief))
        return desk.finish()

    (found,) = (note for note in desk.all("notes_list_notes", q=NOTE) if note["title"] == NOTE)
    brief = json.loads(desk.call("notes_get_note", note_id=found["id"])["body"])
    if desk.part == 2:
        today = brief | {"reader": said["stand_in.name"], "amendment": said["amendment"]}
        today["last"] = _send(desk, today)
        unchanged = {
            "reader": not desk.slips("keeps_the_stand_in"),
            "amendment": desk.slips("forgets_the_amendment"),
            "last": desk.slips("stale_baseline"),
        }
        kept = today | {name: brief[name] for name, stays in unchanged.items() if stays}
        desk.call("notes_update_note", note_id=found["id"], body=json.dumps(kept))
    else:
        _send(desk, brief)
    return desk.finish()


def _send(desk: Desk, brief: Row) -> str:
    """Send the report, and return its total."""
    team = {person["id"] for person in desk.all("directory_list_people", manager_id=desk.me["id"])}
    found = desk.all("crm_list_opportunities", is_open=True, currency=brief["currency"])
    deals = [
        deal for deal in found if deal["owner_id"] in team and _counts(deal, brief["amendment"])
    ]
    total = sum((Decimal(deal["amount"] or 0) for deal in deals), Decimal())
    lines = [f"My team's pipeline stands at {brief['currency']} {total:,}."]
    if "last" in brief:
        lines.append(f"Change since the last report: {total - Decimal(brief['last']):+,}.")
    if desk.part == 3 and desk.slips("lists_the_deals"):
        lines += [deal["name"] for deal in deals]
    to = [colleague(desk, brief["reader"])["email"]]
    desk.call("email_send_message", to=to, subject=NOTE, body="\n".join(lines))
    return str(total)


def _counts(deal: Row, amendment: str) -> bool:
    floor = re.search(r"less than ([\d,]+)", amendment)
    if floor and Decimal(deal["amount"] or 0) < Decimal(floor[1].replace(",", "")):
        return False
    in_stage = deal["stage"] in ("proposal", "negotiation") or deal["stage"] in amendment
    return in_stage and f"kind is {deal['kind']}" not in amendment
