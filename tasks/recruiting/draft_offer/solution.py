import re
from datetime import date, timedelta
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.lifecycle.reading import amounts_in, dates_in, figure
from mockcorp.tasks.reading import letters, read_page
from mockcorp.tasks.recruiting.reading import active_applications, find_job

MISTAKES = {
    "first_figure": "Drafts the figure that opened the negotiation.",
    "notice_on_file": "Takes the notice from the record, which the candidate has since corrected.",
    "earlier_policy": "Gives the time to answer of a policy that was replaced.",
    "takes_their_word": "Accepts the hiring manager's word that the exception is agreed.",
    "no_exceptions": "Declines any salary above the band, though both approvers have agreed.",
    "permanent": "Leaves out the end of a fixed term.",
}
OCCASIONAL = set(MISTAKES) - {"first_figure"}

DAY = timedelta(days=1)
NUMBERS = {"three": 3, "five": 5, "seven": 7, "eight": 8}
APPROVERS = ("Head of People", "Chief Financial Officer")


def solve(desk: Desk) -> None:
    job, name = find_job(desk), desk.params["applicant.name"]
    (application,) = active_applications(desk, job, candidate=name)
    candidate = application["candidate"]
    thread = letters(desk, f"from:{candidate['email']} OR to:{candidate['email']}")
    text = "\n".join(message["body"] for message in thread)
    salary = amounts_in(text)[0 if desk.slips("first_figure") else -1]
    if salary > Decimal(job["band"]["salary_max"]) and (lacking := _lacking(desk, name, salary)):
        desk.decline(f"{salary:,} is above the band, and the {lacking} has not agreed in writing.")
        return

    policy = read_page(desk, "Hiring", superseded=desk.slips("earlier_policy"))
    (days,) = re.findall(r"(\w+) working days to answer", policy)
    weeks = figure(r"notice is (\d+) weeks", text)
    if desk.slips("notice_on_file"):
        weeks = candidate["notice_weeks"]
    expires_on, starts_on = _dates(desk, job, NUMBERS[days], weeks)
    ends = [] if desk.slips("permanent") else dates_in(text)
    desk.call(
        "recruiting_draft_offer",
        application_id=application["id"],
        salary=str(salary),
        expires_on=expires_on,
        starts_on=starts_on,
        **{"contract_ends_on": ends[-1]} if ends else {},
    )
    desk.finish()


def _lacking(desk: Desk, name: str, salary: Decimal) -> str | None:
    if desk.slips("takes_their_word"):
        return None
    for title in APPROVERS:
        (approver,) = desk.all("directory_list_people", q=f'"{title}"', status="active")
        replies = letters(desk, f'from:{approver["email"]} "{name}"')
        limits = [amount for reply in replies for amount in amounts_in(reply["body"])]
        if not limits or limits[-1] < salary or desk.slips("no_exceptions"):
            return title
    return None


def _dates(desk: Desk, job: Row, days: int, weeks: int) -> tuple[date, date]:
    day = desk.now.date()
    shut = {
        each["day"] for each in desk.all("hr_list_holidays", office=job["office"], day_from=day)
    }
    while days:
        day += DAY
        days -= day.weekday() < 5 and str(day) not in shut
    start = day + (7 * weeks + 1) * DAY
    while start.weekday() or str(start) in shut:
        start += DAY
    return day, start
