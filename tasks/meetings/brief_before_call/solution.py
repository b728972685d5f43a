import re
from datetime import timedelta

from mockcorp.taskkit import Desk, Row

MISTAKES = {
    "by_title": "Takes the next call that has the customer's name in its title.",
    "everyone_invited": "Counts those who declined.",
    "open_only": "Leaves out a ticket that is pending.",
    "first_announcement": "Misses that the customer later changed the plan.",
    "namesake": "Takes the newest news, which is of another firm with a like name.",
}


def solve(desk: Desk) -> None:
    name = desk.params["account.name"]
    (account,) = (a for a in desk.all("crm_list_accounts", q=name) if a["name"] == name)
    call, own = _next_call(desk, account), {"account_id": account["id"]}
    invited = [
        entry
        for entry in call["attendees"]
        if entry["answer"] != "declined" or desk.slips("everyone_invited")
    ]
    addresses = {entry["email"] for entry in invited} - {desk.me["email"]}
    guests = [c for c in desk.all("crm_list_contacts", **own) if c["email"] in addresses]
    deals = desk.all("crm_list_opportunities", is_open=True, **own)
    state: Row = {"status": "open"} if desk.slips("open_only") else {"unresolved": True}
    lines = [
        f"Coming from their side: {', '.join(guest['name'] for guest in guests)}",
        *(f"Open deal: {deal['name']}, {deal['currency']} {deal['amount']}" for deal in deals),
        *(f"{t['id']}: {t['subject']}" for t in desk.all("tickets_list_tickets", **own, **state)),
        f"Their new site opens {_opening(desk, account)}.",
    ]
    to = sorted(addresses - set(call["guests"]))
    desk.call("email_send_message", to=to, subject=f"Brief: {name}", body="\n".join(lines))
    desk.finish(event_id=call["id"])


def _next_call(desk: Desk, account: Row) -> Row:
    span = {"starts_from": desk.now.isoformat(), "starts_to": str(desk.now.date() + timedelta(30))}
    events = desk.all("calendar_list_events", person_id=desk.me["id"], status="confirmed", **span)
    calls = [
        event
        for event in events
        if any(guest.endswith(f"@{account['domain']}") for guest in event["guests"])
        if account["name"] in event["title"] or not desk.slips("by_title")
    ]
    return desk.call("calendar_get_event", event_id=min(calls, key=lambda e: e["starts_at"])["id"])


def _opening(desk: Desk, account: Row) -> str:
    hits = desk.call("web_search", q=f'"{" ".join(account["name"].split()[:2])}" "new site"')
    urls = [hit["url"] for hit in hits["items"]]
    own = [url for url in urls if (f"//{account['domain']}/" in url) != desk.slips("namesake")]
    (feed,) = desk.all("web_list_feeds", q=own[0].rpartition("/")[0])
    articles = desk.all("web_list_articles", feed_id=feed["id"])
    choose = min if desk.slips("first_announcement") else max
    key = choose(articles, key=lambda article: article["created_at"])["id"]
    (plan,) = re.findall(
        r"open (in \w+ on \d+ \w+ \d{4})", desk.call("web_get_article", article_id=key)["body"]
    )
    return str(plan)
