import re
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.lifecycle.reading import dates_in, figure
from mockcorp.tasks.reading import letters, named, read_page

MISTAKES = {
    "first_request": "Extends by what the manager first asked for.",
    "first_funding": "Goes by the funding as first agreed, and misses its revision.",
    "present_term_only": "Counts only the service that the HR record shows.",
    "term_as_signed": "Counts the earlier term to its planned end, though it ended early.",
    "raise_as_asked": "Enters the raise that the manager wanted, not the one that was agreed.",
    "renews_confidential": "Also renews the share of the confidential file.",
}
OCCASIONAL = set(MISTAKES) - {"first_request"}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Extending a fixed term")
    (contractor,) = named(desk, "hr_list_employees", desk.params["contractor.name"])
    manager = desk.call("directory_get_person", person_id=contractor["manager_id"])
    officers = desk.all("directory_list_people", q="Chief Financial Officer", status="active")
    mail = letters(desk, f'subject:"{contractor["name"]}"')
    asked, agreed = (
        "\n".join(message["body"] for message in mail if message["sender"] == person["email"])
        for person in (manager, officers[0])
    )

    months = re.findall(r"by (\d+) months", asked)[0 if desk.slips("first_request") else -1]
    new_end = _month_end(date.fromisoformat(contractor["contract_ends_on"]), int(months))
    funded = dates_in(agreed)[0 if desk.slips("first_funding") else -1]
    served = _service_ends(desk, contractor, policy)
    latest = str(min(funded, served))
    if new_end > served:
        desk.decline(f"Their service reaches the limit on {served}.", latest_allowed=latest)
    elif new_end > funded:
        desk.decline(f"The funding runs only until {funded}.", latest_allowed=latest)
    else:
        percent = figure(r"(\d+)%", asked if desk.slips("raise_as_asked") else agreed)
        _extend(desk, contractor, str(new_end), percent)
        desk.finish(latest_allowed=latest)


def _month_end(day: date, months: int) -> date:
    return day + relativedelta(months=months, day=31)


def _months(first: date, last: date) -> int:
    """The calendar months from one day to another, both of theirs included."""
    return 12 * (last.year - first.year) + last.month - first.month + 1


def _service_ends(desk: Desk, contractor: Row, policy: str) -> date:
    start, left = date.fromisoformat(contractor["started_on"]), figure(r"than (\d+) months", policy)
    papers = {
        file["name"]: dates_in(desk.call("drive_extract_text", file_id=file["id"])["text"])
        for file in desk.all("drive_list_files", related_id=contractor["person_id"])
    }
    first, last = min(days[-2:] for name, days in papers.items() if name.startswith("Contract"))
    if not desk.slips("term_as_signed"):
        last = next(days[-1] for name, days in papers.items() if name.startswith("Agreement"))
    recent = _months(last, start) - 2 < figure(r"unless (\d+) or more", policy)
    if recent and not desk.slips("present_term_only"):
        left -= _months(first, last)
    return _month_end(start, left - 1)


def _extend(desk: Desk, contractor: Row, new_end: str, percent: int) -> None:
    key, old_end = contractor["person_id"], contractor["contract_ends_on"]
    (pay,) = desk.all("hr_list_pay_changes", person_id=key)
    desk.call("hr_update_employee", employee_id=contractor["id"], contract_ends_on=new_end)
    desk.call(
        "hr_change_pay",
        person_id=key,
        salary=f"{Decimal(pay['salary']) * (100 + percent) / 100:.2f}",
        effective_on=str(date.fromisoformat(old_end) + timedelta(days=1)),
        reason="market",
    )
    expiry = {"name": "Account expires", "value": new_end}
    desk.call("directory_update_person", person_id=key, custom_fields=[expiry])
    for share in desk.all("drive_list_shares", person_id=key):
        if share["expires_on"] == old_end:
            label = desk.call("drive_get_file", file_id=share["file_id"])["sensitivity"]
            if label != "confidential" or desk.slips("renews_confidential"):
                desk.call("drive_update_share", share_id=share["id"], expires_on=new_end)
