"""What solutions have to read about projects, and about the days on which people work."""

import re
from datetime import date, timedelta

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import named
from mockcorp.tasks.scheduling.reading import DAY_NAMED

PRIORITIES = ("low", "normal", "high", "urgent")


def project_named(desk: Desk, name: str) -> Row:
    (project,) = named(desk, "projects_list_projects", name)
    return project


def channel_history(desk: Desk, project: Row) -> list[Row]:
    """All that was said in the project's channel, oldest first."""
    (channel,) = desk.all("chat_list_channels", name=project["name"].lower().replace(" ", "-"))
    return desk.all("chat_list_messages", channel_id=channel["id"], sort="created_at")


def figure(pattern: str, text: str) -> int:
    """The whole number that the pattern's group finds."""
    return int(re.findall(pattern, text)[0].replace(",", ""))


def days_named(desk: Desk, text: str) -> list[date]:
    """People leave out the year, so each is the nearest such day."""
    today = desk.now.date()
    days = (parse(day, default=desk.now).date() for day in re.findall(DAY_NAMED, text))
    return [
        min(
            (day.replace(year=day.year + shift) for shift in (-1, 0, 1)),
            key=lambda each: abs(each - today),
        )
        for day in days
    ]


def days_from(first: date | str, last: date | str) -> list[date]:
    start, end = (date.fromisoformat(str(day)) for day in (first, last))
    return [start + timedelta(days=n) for n in range((end - start).days + 1)]


def holidays(desk: Desk, office: str) -> set[date]:
    found = desk.all("hr_list_holidays", office=office, day_from=desk.now.date().replace(day=1))
    return {date.fromisoformat(holiday["day"]) for holiday in found}


def days_at_work(
    desk: Desk, employee: Row, first: date | str, last: date | str, away: tuple[str, ...]
) -> list[date]:
    """Their working days, less public holidays and leave that has one of the statuses `away`."""
    off = holidays(desk, employee["office"])
    span = {"person_id": employee["person_id"], "away_from": first, "away_to": last}
    for leave in desk.all("hr_list_leave_requests", **span):
        if leave["status"] in away:
            off.update(days_from(leave["start_date"], leave["end_date"]))
    days = days_from(first, last)
    return [d for d in days if f"{d:%a}".lower() in employee["work_days"] and d not in off]
