"""Reading teams, tables and mail, for the solutions that work in the HR system."""

import csv
from datetime import date

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import threads
from mockcorp.tasks.reading import named

FULL_DATE = r"\d{1,2} [A-Z][a-z]+ \d{4}"


def employee_named(desk: Desk, name: str) -> Row:
    (found,) = named(desk, "hr_list_employees", name)
    return found


def holder_of(desk: Desk, title: str) -> Row:
    found = desk.all("hr_list_employees", q=title, has_left=False)
    return next(employee for employee in found if employee["title"] == title)


def reports_of(desk: Desk, manager: Row) -> list[Row]:
    return desk.all("hr_list_employees", manager_id=manager["person_id"], has_left=False)


def table_in(desk: Desk, name: str) -> list[Row]:
    """The rows of the CSV file with this name."""
    (file,) = named(desk, "drive_list_files", name)
    text = desk.call("drive_extract_text", file_id=file["id"])["text"]
    return list(csv.DictReader(text.splitlines()))


def mail_about(desk: Desk, query: str, **where: str) -> list[Row]:
    """Every message, in full and oldest first, of the conversations that match."""
    found = threads(desk, desk.all("email_list_messages", q=query, **where))
    return sorted((m for thread in found for m in thread), key=lambda m: m["created_at"])


def day_of(text: str) -> date:
    return parse(text).date()
