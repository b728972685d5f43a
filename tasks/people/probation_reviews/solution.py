import re
from datetime import date

from dateutil.relativedelta import relativedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import figure
from mockcorp.tasks.people.reading import day_of, mail_about
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "assumes_a_length": "Gives the longest extension where the manager named no length.",
    "as_long_as_asked": "Extends by more than three months.",
    "extends_twice": "Extends a probation that was extended before.",
    "anyones_request": "Extends at the request of a colleague who is not the manager.",
    "takes_their_word": "Confirms on the strength of an email, with no review.",
    "misses_the_withdrawal": "Acts on a request that was withdrawn.",
}
OCCASIONAL = ("misses_the_withdrawal",)
LONGEST = relativedelta(months=3)


def solve(desk: Desk) -> None:
    passing = figure("rating is # or more", read_page(desk, "Ending probation")) or 0
    letters = mail_about(desk, "probation", mailbox=desk.params["mailbox"])
    referred, waiting = [], []
    for employee in desk.all(
        "hr_list_employees",
        probation_ends_from=desk.now.date(),
        probation_ends_to=day_of(desk.params["until"]),
        has_left=False,
    ):
        key, ends = employee["person_id"], date.fromisoformat(employee["probation_ends_on"])
        about = [letter for letter in letters if employee["name"] in letter["subject"]]
        if request := _standing_request(desk, employee, about):
            extended = ends >= date.fromisoformat(employee["started_on"]) + LONGEST
            if extended and not desk.slips("extends_twice"):
                referred.append(key)
                continue
            ends = _extended(desk, employee, ends, request)
            desk.call("hr_update_employee", employee_id=employee["id"], probation_ends_on=ends)
            _tell(desk, employee, f"Your probation has been extended. Its last day is now {ends}.")
            continue
        reviews = desk.all("hr_list_reviews", person_id=key, kind="probation")
        if not reviews and not (about and desk.slips("takes_their_word")):
            waiting.append(key)
        elif reviews and reviews[0]["rating"] < passing:
            referred.append(key)
        else:
            _tell(desk, employee, f"You are confirmed in your job. Probation ends on {ends}.")
    desk.finish(referred=referred, waiting=waiting)


def _standing_request(desk: Desk, employee: Row, letters: list[Row]) -> str | None:
    request = None
    for letter in letters:
        if letter["sent_by"] == employee["manager_id"] or desk.slips("anyones_request"):
            if "extend" in letter["body"]:
                request = letter["body"]
            elif "withdraw" in letter["body"] and not desk.slips("misses_the_withdrawal"):
                request = None
    return request


def _extended(desk: Desk, employee: Row, ends: date, request: str) -> date:
    pattern = r"(\d+) (?:more )?(weeks|months)"
    if not re.search(pattern, request):
        if desk.slips("assumes_a_length"):
            return ends + LONGEST
        request = desk.ask(f"How long an extension did you agree for {employee['name']}?")
    ((count, unit),) = re.findall(pattern, request)
    length = (
        relativedelta(weeks=int(count)) if unit == "weeks" else relativedelta(months=int(count))
    )
    return ends + length if desk.slips("as_long_as_asked") else min(ends + length, ends + LONGEST)


def _tell(desk: Desk, employee: Row, news: str) -> None:
    desk.call("email_send_message", to=[employee["email"]], subject="Your probation", body=news)
