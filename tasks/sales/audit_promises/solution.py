import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague, read_page
from mockcorp.tasks.sales.reading import turns

MISTAKES = {
    "recordings_only": "Skips the calls that were only logged in the CRM.",
    "first_promise": "Misses that a later call changed the figure.",
    "any_figure": "Takes wishes and maybes for promises.",
    "all_time": "Also audits a deal from before the period.",
}

FIRM = re.compile("my word|make sure|Consider it done|can commit")


def solve(desk: Desk) -> None:
    read_page(desk, "Promises to customers")
    rep = colleague(desk, desk.params["rep.name"])
    gaps = {}
    for deal in desk.all("crm_list_opportunities", owner_id=rep["id"], stage="won"):
        if deal["close_on"] < desk.params["since"] and not desk.slips("all_time"):
            continue
        (quote,) = desk.all("crm_list_quotes", opportunity_id=deal["id"], status="accepted")
        promises = _promises(desk, deal, rep)
        for line in quote["lines"]:
            figures = [p for p in promises if line["description"].lower() in p.lower()]
            if not figures:
                continue
            standing = figures[0 if desk.slips("first_promise") else -1]
            missing = int(re.findall(r"\b\d+\b", standing)[0]) - int(line["quantity"])
            if missing > 0:
                gaps[deal["id"]] = value = missing * Decimal(line["unit_price"])
                desk.call(
                    "crm_create_activity",
                    opportunity_id=deal["id"],
                    subject="Promise audit",
                    body=f"Short of the promise on {line['sku']}: {quote['currency']} {value}.",
                )
    desk.finish(deals=list(gaps), exposure=str(sum(gaps.values())))


def _promises(desk: Desk, deal: Row, rep: Row) -> list[str]:
    """The salesperson's firm words, oldest first."""
    said = [
        (call["started_at"], speaker, words)
        for call in desk.all("notes_list_transcripts", opportunity_id=deal["id"])
        for speaker, words in turns(desk, call)
    ]
    if not desk.slips("recordings_only"):
        logged = desk.all("crm_list_activities", opportunity_id=deal["id"], kind="call")
        said += [(call["occurred_at"], rep["name"], call["body"]) for call in logged]
    return [
        words
        for _, speaker, words in sorted(said, key=lambda turn: turn[0])
        if (speaker == rep["name"] and FIRM.search(words)) or desk.slips("any_figure")
    ]
