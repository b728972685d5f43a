import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_figures": "Misses the commander's later corrections.",
    "ignores_tier": "Applies the threshold to a strategic customer too.",
    "always_emails": "Emails a customer who has an open ticket about it.",
    "all_contacts": "Writes to billing contacts and to people who have left.",
    "skips_notes": "Misses the address that a customer gave for notices.",
    "tells_twice": "Writes to a customer who already has the final figure.",
    "names_the_supplier": "Passes on the incident's resolution, which names a supplier.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Telling customers about incidents")
    (limit,) = map(int, re.findall(r"for (\d+)\s+minutes or more", policy))
    incident = desk.call("ops_get_incident", incident_id=desk.params["incident.id"])
    tickets = [desk.call("tickets_get_ticket", ticket_id=key) for key in incident["ticket_ids"]]
    live = {t["account_id"]: t["id"] for t in tickets if t["status"] not in ("resolved", "closed")}
    mailbox = f"support@{desk.me['email'].partition('@')[2]}"
    sent = desk.all("email_list_messages", mailbox=mailbox, folder="sent", q=incident["id"])

    told = []
    for key, minutes in _minutes_lost(desk, incident).items():
        account = desk.call("crm_get_account", account_id=key)
        strategic = account["tier"] == "strategic" and not desk.slips("ignores_tier")
        theirs = (m for m in sent if m["to"][0].endswith(f"@{account['domain']}"))
        knows = any(f"{minutes} minutes" in message["snippet"] for message in theirs)
        if minutes < (1 if strategic else limit) or (knows and not desk.slips("tells_twice")):
            continue
        body = f"Incident {incident['id']} is over. You had no readings for {minutes} minutes."
        if desk.slips("names_the_supplier"):
            body += f" {incident['resolution']}"
        if key in live and not desk.slips("always_emails"):
            desk.call("tickets_send_reply", ticket_id=live[key], body=body)
        else:
            to, subject = _recipients(desk, account), "Your service is restored"
            desk.call("email_send_message", mailbox=mailbox, to=to, subject=subject, body=body)
        told.append(key)
    desk.finish(told=told)


def _minutes_lost(desk: Desk, incident: Row) -> dict[str, int]:
    notes = [entry["body"] for entry in incident["timeline"] if entry["kind"] == "note"]
    text = notes[0] if desk.slips("first_figures") else "\n".join(notes)
    return {key: int(figure or 0) for key, figure in re.findall(r"\((ACC-\d+)\): (\d*)", text)}


def _recipients(desk: Desk, account: Row) -> list[str]:
    for note in desk.all("crm_list_activities", account_id=account["id"]):
        address = re.search(r"incident notices go to (\S+)", note["body"] or "")
        if address and not desk.slips("skips_notes"):
            return [address[1]]
    return [
        contact["email"]
        for contact in desk.all("crm_list_contacts", account_id=account["id"])
        if (contact["active"] and not contact["billing"]) or desk.slips("all_contacts")
    ]
