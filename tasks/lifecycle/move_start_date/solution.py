from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import count, islice
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.lifecycle.reading import dates_in
from mockcorp.tasks.reading import letters, named, read_page

MISTAKES = {
    "does_not_ask": "Goes by the date that the hire guessed at in their mail.",
    "manager_away": "Starts them on the day they are free, when their manager is on leave.",
    "keeps_contract_end": "Leaves the end of a fixed term where it was.",
    "calendar_days": "Moves the meetings by calendar days, onto weekends and holidays.",
    "keeps_utc_time": "Keeps the meetings' time in UTC, across a change of the clocks.",
    "old_address": "Writes to the personal address that the hire can no longer open.",
    "forgets_welcome": "Leaves the welcome in chat to go out on the old day.",
}
OCCASIONAL = {"keeps_contract_end", "calendar_days", "keeps_utc_time"}


def solve(desk: Desk) -> None:
    read_page(desk, "Moving a first day")
    (hire,) = named(desk, "hr_list_employees", desk.params["hire.name"])
    mail = letters(desk, f'from:"{hire["name"]}"')
    question = f"From which day is {hire['name']} free to start?"
    (free,) = dates_in(mail[-1]["body"] if desk.slips("does_not_ask") else desk.ask(question))
    holidays = {each["day"] for each in desk.all("hr_list_holidays", office=hire["office"])}
    away = desk.all("hr_list_leave_requests", person_id=hire["manager_id"], status="approved")
    day = next(
        day
        for day in _working_days(free, holidays)
        if desk.slips("manager_away")
        or not any(leave["start_date"] <= str(day) <= leave["end_date"] for leave in away)
    )

    zone = ZoneInfo(desk.call("calendar_get_calendar", person_id=hire["person_id"])["timezone"])
    _record(desk, hire, day)
    _meetings(desk, hire, day, holidays, zone)
    (welcome,) = desk.all("chat_list_scheduled_messages", q=f'"{hire["name"]}"', status="pending")
    if not desk.slips("forgets_welcome"):
        send_at = _same_time(welcome["send_at"], day, zone)
        desk.call(
            "chat_update_scheduled_message", scheduled_message_id=welcome["id"], send_at=send_at
        )
    desk.call(
        "email_send_message",
        to=[mail[0 if desk.slips("old_address") else -1]["sender"]],
        subject="Your new first day",
        body=f"Your first day is now {day:%A} {day.day} {day:%B %Y}. We look forward to it.",
    )
    desk.finish()


def _working_days(first: date, holidays: set[str]) -> Iterator[date]:
    days = (first + timedelta(days=later) for later in count())
    return (day for day in days if day.weekday() < 5 and str(day) not in holidays)


def _same_time(moment: str, day: date, zone: ZoneInfo) -> str:
    clock = datetime.fromisoformat(moment).astimezone(zone).time()
    return datetime.combine(day, clock, zone).isoformat()


def _record(desk: Desk, hire: Row, day: date) -> None:
    for leave in desk.all("hr_list_leave_requests", person_id=hire["person_id"]):
        if leave["status"] in ("pending", "approved") and leave["start_date"] < str(day):
            desk.call("hr_cancel_leave", request_id=leave["id"])
    # HR refuses a first day that comes after live leave, so look before moving it.
    desk.all("hr_list_leave_requests", person_id=hire["person_id"], status="approved")
    terms = {"started_on": str(day)}
    if hire["contract_ends_on"] and not desk.slips("keeps_contract_end"):
        delay = day - date.fromisoformat(hire["started_on"])
        terms["contract_ends_on"] = str(date.fromisoformat(hire["contract_ends_on"]) + delay)
    desk.call("hr_update_employee", employee_id=hire["id"], **terms)


def _meetings(desk: Desk, hire: Row, day: date, holidays: set[str], zone: ZoneInfo) -> None:
    key, planned = hire["person_id"], date.fromisoformat(hire["started_on"])
    old, new = (islice(_working_days(first, holidays), 10) for first in (planned, day))
    places = dict(zip(old, new, strict=True))
    for event in desk.all("calendar_list_events", person_id=key, kind="meeting"):
        if event["title"].startswith("Induction"):
            desk.call("calendar_remove_attendees", event_id=event["id"], attendee_ids=[key])
            continue
        was = datetime.fromisoformat(event["starts_at"]).astimezone(zone).date()
        target = was + (day - planned) if desk.slips("calendar_days") else places[was]
        clock = ZoneInfo("UTC") if desk.slips("keeps_utc_time") else zone
        starts_at = _same_time(event["starts_at"], target, clock)
        desk.call("calendar_update_event", event_id=event["id"], starts_at=starts_at)
    held = {"q": f"Induction {hire['office']}", "status": "confirmed", "starts_from": str(day)}
    induction = desk.all("calendar_list_events", **held)[0]
    desk.call("calendar_add_attendees", event_id=induction["id"], attendee_ids=[key])
