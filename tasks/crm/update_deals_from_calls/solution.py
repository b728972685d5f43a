import re
from datetime import date, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page
from mockcorp.tasks.sales.reading import day_in, turns

MISTAKES = {
    "calls_only": "Misses what customers wrote after their calls.",
    "hears_hopes": "Takes a date that the salesperson hoped for as the customer's.",
    "yes_is_won": "Marks a deal as won on a spoken yes.",
    "whole_account": "Applies a call to every deal at the account.",
}

SIGNS = {
    "agree to a trial": "evaluation",
    "send me a quote": "proposal",
    "going through your terms": "negotiation",
}


def solve(desk: Desk) -> None:
    read_page(desk, "Keeping deals current")
    for deal in desk.all("crm_list_opportunities", owner_id=desk.me["id"], is_open=True):
        new: Row = {}
        for words in _heard(desk, deal):
            new |= _meaning(desk, deal, words)
        if new := {name: value for name, value in new.items() if deal[name] != value}:
            desk.call("crm_update_opportunity", opportunity_id=deal["id"], **new)
    desk.finish()


def _heard(desk: Desk, deal: Row) -> list[str]:
    """The customer's words about this deal, oldest first."""
    whole = desk.slips("whole_account")
    about = {"account_id": deal["account_id"]} if whole else {"opportunity_id": deal["id"]}
    heard = [
        words
        for call in desk.all("notes_list_transcripts", sort="started_at", **about)
        for speaker, words in turns(desk, call)
        if speaker != desk.me["name"] or desk.slips("hears_hopes")
    ]
    if heard and not desk.slips("calls_only"):
        domain = desk.call("crm_get_account", account_id=deal["account_id"])["domain"]
        for message in desk.all("email_list_messages", q=f"from:{domain}", sort="created_at"):
            heard.append(desk.call("email_get_message", message_id=message["id"])["body"])
    return heard


def _meaning(desk: Desk, deal: Row, words: str) -> Row:
    if rival := re.search(r"have signed with (\w+)", words):
        return {"stage": "lost", "lost_reason": f"They chose {rival[1]}."}
    if "It is a yes" in words and desk.slips("yes_is_won"):
        return {"stage": "won"}
    stage = next((stage for sign, stage in SIGNS.items() if sign in words), None)
    new = {"stage": stage} if stage else {}
    if day := day_in(words):
        new["close_on"] = day
    if slip := re.search(r"(\d+) weeks later", words):
        new["close_on"] = str(date.fromisoformat(deal["close_on"]) + timedelta(weeks=int(slip[1])))
    return new
