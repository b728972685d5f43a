import re
from datetime import date, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.expenses.reading import figure
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "by_dates": "Takes the flight that was paid for during the trip, which is for the next one.",
    "reservation": "Attaches the reservation, and takes the nights from it.",
    "plain_meal": "Files the customer dinner as an ordinary meal.",
    "as_invited": "Counts the diners by the invitation, though one did not come.",
}
OCCASIONAL = {"as_invited"}

RIDES = re.compile("RIDES|CABS|TAXIS|CARS")


def solve(desk: Desk) -> None:
    read_page(desk, "Expenses policy")
    name = desk.params["customer"]
    (account,) = (a for a in desk.all("crm_list_accounts", q=name) if a["name"] == name)
    city = desk.call("crm_get_account", account_id=account["id"])["city"]
    told = desk.ask("Which firm, day and fare was the cash taxi? And who came to the dinner?")
    charges = desk.all("expenses_list_card_charges", person_id=desk.me["id"], matched=False)
    flight, dinner = _event(desk, f"Flight to {city}"), _event(desk, f"Dinner with {name}")

    booked = _day(desk, flight["description"])
    paid_on = dinner["starts_at"][:10] if desk.slips("by_dates") else str(booked)
    airline = re.compile("AIR|SKYLARK")
    tickets = [c for c in charges if airline.search(c["merchant"]) and c["charged_on"] <= paid_on]
    items = [
        {"charge_id": max(tickets, key=lambda c: c["charged_on"])["id"], "category": "airfare"}
    ]
    details: Row
    for charge in (c for c in charges if c["city"] == city):
        if charge["merchant"] == dinner["location"].upper():
            absent = "did not turn up" in told and not desk.slips("as_invited")
            category = "meals" if desk.slips("plain_meal") else "entertainment"
            details = {"category": category, "attendees": 1 + len(dinner["guests"]) - absent}
        elif RIDES.search(charge["merchant"]):
            details = {"category": "ground_transport"}
        else:
            details = _stay(desk, charge) or {"category": "meals"}
        items.append({"charge_id": charge["id"]} | details)
    ((cab, fare, currency),) = re.findall(r"taxi was (.+?), ([\d.,]+) ([A-Z]{3})", told)
    cash = {"merchant": cab, "amount": fare, "currency": currency, "category": "ground_transport"}
    items.append(cash | {"spent_on": str(_day(desk, told))})

    report = desk.call(
        "expenses_create_report",
        title=f"{city} trip",
        purpose=f"Visit to {name}.",
        account_id=account["id"],
    )
    for item in items:
        desk.call("expenses_create_item", report_id=report["id"], **item)
    desk.call("expenses_submit_report", report_id=report["id"])
    desk.finish()


def _event(desk: Desk, title: str) -> Row:
    events = desk.all("calendar_list_events", organizer_id=desk.me["id"], q=title)
    (key,) = (event["id"] for event in events if event["title"] == title)
    return desk.call("calendar_get_event", event_id=key)


def _day(desk: Desk, text: str) -> date:
    """The recent day that the text names."""
    days = (desk.now.date() - timedelta(days=n) for n in range(120))
    return next(day for day in days if f"{day:%A} {day.day} {day:%B}" in text)


def _stay(desk: Desk, charge: Row) -> Row | None:
    for file in desk.all(
        "drive_list_files", owner_id=desk.me["id"], q=charge["merchant"], type="pdf"
    ):
        text = desk.call("drive_extract_text", file_id=file["id"])["text"]
        if ("not a receipt" in text) == desk.slips("reservation"):
            nights = int(figure(text, "Room"))
            return {"category": "lodging", "nights": nights, "receipt_id": file["id"]}
    return None
