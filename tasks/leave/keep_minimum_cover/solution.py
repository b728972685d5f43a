import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import dates_of, figure
from mockcorp.tasks.people.reading import employee_named, mail_about, reports_of
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "stale_days": "Books for the days that were short when it first looked.",
    "jumps_the_gun": "Invites ten minutes before leave can no longer change.",
    "counts_pending": "Treats a pending request as an absence.",
    "ignores_the_answers": "Books down the list, whatever people said.",
    "takes_their_word": "Books a willing stand-in on a day when they are on leave.",
}
SUBJECT = "Could you stand in?"


def solve(desk: Desk) -> None:
    rules = read_page(desk, desk.params["title"])
    manager = employee_named(desk, re.findall("report directly to (.+?) must", rules)[0])
    monday = parse(desk.params["monday"], default=desk.now).date()
    week = [monday + timedelta(days=count) for count in range(5)]
    addresses = re.findall(r"\((\S+@\S+)\)", rules)
    body = (
        f"Which days in the week of {desk.params['monday']} could you cover for {manager['name']}?"
    )
    desk.call("email_send_message", to=addresses, subject=SUBJECT, body=body)
    stale = _short_days(desk, manager, week, rules) if desk.slips("stale_days") else None
    zone, freeze = ZoneInfo(desk.me["timezone"]), time.fromisoformat(desk.params["freeze"])
    early = timedelta(minutes=10 if desk.slips("jumps_the_gun") else 0)
    desk.wait_until(datetime.combine(desk.now.astimezone(zone).date(), freeze, zone) - early)

    answers = {each["sender"]: each["body"] for each in mail_about(desk, f'subject:"{SUBJECT}"')}
    free = [desk.all("hr_list_employees", email=address)[0] for address in addresses]
    ((title, opens, closes),) = re.findall(r'called "(.+?)", from (\d+):00 to (\d+):00', rules)
    there = ZoneInfo(desk.call("calendar_get_calendar", person_id=manager["person_id"])["timezone"])
    for day in stale or _short_days(desk, manager, week, rules):
        free.remove(chosen := next(e for e in free if _can(desk, e, day, answers[e["email"]])))
        desk.call(
            "calendar_create_event",
            title=title,
            starts_at=datetime.combine(day, time(int(opens)), there),
            ends_at=datetime.combine(day, time(int(closes)), there),
            attendee_ids=[chosen["person_id"]],
        )
    desk.finish()


def _at_work(employee: Row, day: date, leave: list[Row]) -> bool:
    spans = (dates_of(each) for each in leave if each["person_id"] == employee["person_id"])
    usual = f"{day:%a}".lower() in employee["work_days"]
    return usual and not any(first <= day <= last for first, last in spans)


def _short_days(desk: Desk, manager: Row, week: list[date], rules: str) -> list[date]:
    """A day is listed once for each place that is short."""
    team, minimum = reports_of(desk, manager), figure("At least #", rules) or 0
    absent = ("approved", "pending") if desk.slips("counts_pending") else ("approved",)
    requests = desk.all(
        "hr_list_leave_requests",
        manager_id=manager["person_id"],
        away_from=week[0],
        away_to=week[-1],
    )
    leave = [request for request in requests if request["status"] in absent]
    present = {day: sum(_at_work(member, day, leave) for member in team) for day in week}
    return [day for day in week for _ in range(minimum - present[day])]


def _can(desk: Desk, employee: Row, day: date, answer: str) -> bool:
    if re.search(f"cannot|except {day:%A}", answer) and not desk.slips("ignores_the_answers"):
        return False
    dates = {"away_from": day, "away_to": day, "status": "approved"}
    leave = desk.all("hr_list_leave_requests", person_id=employee["person_id"], **dates)
    return desk.slips("takes_their_word") or _at_work(employee, day, leave)
