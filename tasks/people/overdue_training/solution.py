import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import dates_of, figure
from mockcorp.tasks.people.reading import mail_about
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "stale_list": "Reads the replies, but does not look at the records again.",
    "any_code": "Accepts the code of another course.",
    "escalates_early": "Escalates once the replies are in, without waiting for the cut-off.",
    "chases_the_absent": "Chases someone who is on leave.",
    "skips_the_mailbox": "Chases someone who had sent proof already.",
    "due_today": "Counts a course that is due today as overdue.",
}


def solve(desk: Desk) -> None:
    policy, course = read_page(desk, "Mandatory training"), desk.params["course"]
    prefix = r"[A-Z]+-" if desk.slips("any_code") else re.findall(r"begin with (\w+-)", policy)[0]
    grace, today = timedelta(days=figure("# calendar days", policy) or 0), desk.now.date()
    filed = mail_about(desk, "training code", mailbox=re.findall(r"people@[\w.]+\w", policy)[0])
    chased = []
    for step in _overdue(desk):
        person = {"person_id": step["person_id"]}
        (employee,) = desk.all("hr_list_employees", **person)
        leave = desk.all(
            "hr_list_leave_requests", **person, status="approved", away_from=today, away_to=today
        )
        if _proved(employee, filed, prefix) and not desk.slips("skips_the_mailbox"):
            _update(desk, step, done=True)
        elif leave and not desk.slips("chases_the_absent"):
            _update(desk, step, due_on=dates_of(leave[0])[1] + grace)
        else:
            cut_off = f"{desk.params['deadline']} ({desk.me['timezone']})"
            _send(desk, employee, f"You are overdue on {course}. Please finish it by {cut_off}.")
            chased.append((step, employee))

    zone, hour = ZoneInfo(desk.me["timezone"]), time.fromisoformat(desk.params["deadline"])
    deadline = datetime.combine(desk.now.astimezone(zone).date(), hour, zone)
    desk.wait_until(deadline - timedelta(minutes=30 * desk.slips("escalates_early")))
    replies = mail_about(desk, f'in:inbox subject:"{course}"')
    still_open = {step["id"] for step in _overdue(desk)}
    escalated = []
    for step, employee in chased:
        if _proved(employee, replies, prefix):
            _update(desk, step, done=True)
        elif step["id"] in still_open or desk.slips("stale_list"):
            (manager,) = desk.all("hr_list_employees", person_id=employee["manager_id"])
            _send(desk, manager, f"{employee['name']} is still overdue on {course}.")
            escalated.append(employee["person_id"])
    desk.finish(escalated=escalated)


def _overdue(desk: Desk) -> list[Row]:
    last = desk.now.date() - timedelta(days=0 if desk.slips("due_today") else 1)
    return desk.all("hr_list_checklist_items", q=desk.params["course"], done=False, due_to=last)


def _proved(employee: Row, letters: list[Row], prefix: str) -> bool:
    own = (letter["body"] for letter in letters if letter["sender"] == employee["email"])
    return any(re.search(rf"\b{prefix}\d+", body) for body in own)


def _update(desk: Desk, step: Row, **values: object) -> None:
    desk.call("hr_update_checklist_item", checklist_item_id=step["id"], **values)


def _send(desk: Desk, to: Row, body: str) -> None:
    subject = f"Overdue training: {desk.params['course']}"
    desk.call("email_send_message", to=[to["email"]], subject=subject, body=body)
