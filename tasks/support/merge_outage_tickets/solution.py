import re
from collections import defaultdict

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "does_not_wait": "Gives the all-clear while the outage is still going on.",
    "first_scope": "Keeps to the relay that was confirmed at the start.",
    "all_suspects": "Counts the suspected relay that was later cleared.",
    "skips_comments": "Reads descriptions, but not what was added to the tickets.",
    "whole_account": "Merges all of a customer's new tickets, whatever they are about.",
    "replies_first": "Replies before merging, so that some requesters hear nothing.",
}

RELAY = re.compile(r"\bR\d\d\b")
SYMPTOM = re.compile(rf"readings|{RELAY.pattern}")


def solve(desk: Desk) -> None:
    keep_oldest = "the oldest" in read_page(desk, "Tickets during an outage")
    key = desk.params["incident.id"]
    while (incident := desk.call("ops_get_incident", incident_id=key))["status"] != "mitigated":
        if desk.slips("does_not_wait"):
            break
        desk.wait(1_800)
    timeline = " ".join(entry["body"] for entry in incident["timeline"])
    relays = re.findall(r"(R\d\d) is confirmed", timeline)[: 1 if desk.slips("first_scope") else 9]
    if desk.slips("all_suspects"):
        relays = RELAY.findall(timeline)
    (hours,) = re.findall(r"within (\d+) hours", timeline) or ["a few"]
    body = f"{key} is over, and we are sorry. Missing readings will be back within {hours} hours."

    kept = []
    for tickets in _by_customer(desk, incident, relays):
        survivor, *duplicates = tickets if keep_oldest else tickets[::-1]
        if desk.slips("replies_first"):
            desk.call("tickets_send_reply", ticket_id=survivor["id"], body=body)
        for ticket in duplicates:
            desk.call("tickets_merge_ticket", ticket_id=ticket["id"], into_id=survivor["id"])
        kept.append(survivor)
    desk.call(
        "ops_update_incident",
        incident_id=key,
        ticket_ids=[ticket["id"] for ticket in kept],
        account_ids=[ticket["account_id"] for ticket in kept],
    )
    for ticket in [] if desk.slips("replies_first") else kept:
        desk.call("tickets_send_reply", ticket_id=ticket["id"], body=body)
    desk.finish()


def _by_customer(desk: Desk, incident: Row, relays: list[str]) -> list[list[Row]]:
    """The tickets that belong, oldest first."""
    found: defaultdict[str, list[Row]] = defaultdict(list)
    said: defaultdict[str, str] = defaultdict(str)
    recent = {"unresolved": True, "created_from": incident["created_at"], "sort": "created_at"}
    for brief in desk.all("tickets_list_tickets", **recent):
        ticket = desk.call("tickets_get_ticket", ticket_id=brief["id"])
        comments = [] if desk.slips("skips_comments") else ticket["comments"]
        said[ticket["account_id"]] += " ".join(
            [ticket["description"], *(c["body"] for c in comments)]
        )
        if SYMPTOM.search(ticket["description"]) or desk.slips("whole_account"):
            found[ticket["account_id"]].append(ticket)
    return [
        tickets
        for account, tickets in found.items()
        if set(RELAY.findall(said[account])) & set(relays) and "our relays" not in said[account]
    ]
