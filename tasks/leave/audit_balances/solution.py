import re
from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from math import ceil

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import dates_of, figure
from mockcorp.tasks.people.reading import (
    day_of,
    employee_named,
    holder_of,
    mail_about,
    reports_of,
    table_in,
)
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "trusts_the_allowance": "Takes the stored allowance as right.",
    "trusts_the_day_counts": "Adds up the requests' days without counting them again.",
    "register_only": "Misses a grant that was only emailed.",
    "anyone_grants": "Counts days that a manager promised.",
    "any_year": "Counts last year's grants too.",
    "enters_the_difference": "Puts the error in the adjustment, over what was there.",
}


def solve(desk: Desk) -> None:
    year = int(desk.params["year"])
    extra = _extra_days(desk, read_page(desk, "Auditing leave balances"), year)
    span = {"away_from": date(year, 1, 1), "away_to": date(year, 12, 31)}
    holidays = desk.all("hr_list_holidays", day_from=span["away_from"], day_to=span["away_to"])
    for name in (desk.params["first.name"], desk.params["second.name"]):
        manager = employee_named(desk, name)
        positions = desk.all("hr_list_positions", department=manager["department"])
        leave_days = {position["id"]: position["leave_days"] for position in positions}
        balances = desk.all("hr_list_balances", manager_id=manager["person_id"], year=year)
        for employee in reports_of(desk, manager):
            key = employee["person_id"]
            (balance,) = (each for each in balances if each["person_id"] == key)
            requests = desk.all("hr_list_leave_requests", person_id=key, status="approved", **span)
            allowance = _allowance(employee, leave_days[employee["position_id"]], year)
            if desk.slips("trusts_the_allowance"):
                allowance = balance["accrued"]
            due = allowance + balance["carried_over"] + extra[employee["name"]]
            if error := due - _used(desk, employee, requests, holidays) - balance["remaining"]:
                kept = 0 if desk.slips("enters_the_difference") else balance["adjustment"]
                desk.call("hr_update_balance", balance_id=balance["id"], adjustment=kept + error)
    desk.finish()


def _extra_days(desk: Desk, policy: str, year: int) -> Counter[str]:
    extra: Counter[str] = Counter()
    for row in table_in(desk, re.findall(r'"([^"]+\.csv)"', policy)[0]):
        if int(row["year"]) == year or desk.slips("any_year"):
            extra[row["name"]] += int(row["days"])
    if desk.slips("register_only"):
        return extra
    head, mailbox = holder_of(desk, "Head of People"), re.findall(r"people@[\w.]+\w", policy)[0]
    for letter in mail_about(desk, '"extra days"', mailbox=mailbox):
        if letter["sender"] == head["email"] or desk.slips("anyone_grants"):
            before = r"(?:granting |register: |told |\n\n(?!I |For ))"
            (name,) = re.findall(
                rf"{before}(.+?)(?: gets| to take| has earned)? \d", letter["body"]
            )
            extra[name] += figure("# extra days", letter["body"]) or 0
    return extra


def _allowance(employee: Row, full_time: int, year: int) -> int:
    opens, reopens = date(year, 1, 1), date(year + 1, 1, 1)
    employed = reopens - max(opens, day_of(employee["started_on"]))
    share = Fraction(employed.days, (reopens - opens).days) * len(employee["work_days"]) / 5
    return ceil(full_time * share)


def _used(desk: Desk, employee: Row, requests: list[Row], holidays: list[Row]) -> int:
    if desk.slips("trusts_the_day_counts"):
        return sum(request["days"] for request in requests if request["kind"] == "annual")

    def days(kind: str) -> set[date]:
        spans = (dates_of(request) for request in requests if request["kind"] == kind)
        return {a + timedelta(days=n) for a, b in spans for n in range((b - a).days + 1)}

    shut = {day_of(each["day"]) for each in holidays if each["office"] == employee["office"]}
    charged = days("annual") - days("sick") - shut
    return sum(f"{day:%a}".lower() in employee["work_days"] for day in charged)
