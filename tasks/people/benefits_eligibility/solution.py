import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import figure, threads
from mockcorp.tasks.people.reading import FULL_DATE, day_of
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "superseded_policy": "Allows the earlier policy's sixty days.",
    "counts_from_today": "Judges and dates each request as of today.",
    "one_start_for_all": "Starts a newborn's cover on the first of the next month.",
    "ignores_probation": "Starts a pension during probation.",
    "ignores_the_contract": "Enrols fixed-term staff in the pension.",
    "first_message_only": "Acts on a request that was taken back.",
    "joins_on_an_event": "Lets a birth open a plan that the parent was not in.",
}
OCCASIONAL = ("joins_on_an_event",)
NEXT_FIRST = relativedelta(months=1, day=1)


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Benefits policy", superseded=desk.slips("superseded_policy"))
    window = figure("# calendar days", policy) or 0
    query = f"health OR dental OR pension OR commuter after:{desk.now.date() - timedelta(days=31)}"
    refused = set()
    for thread in threads(
        desk, desk.all("email_list_messages", mailbox=desk.params["mailbox"], q=query)
    ):
        if "as they are" in thread[-1]["body"] and not desk.slips("first_message_only"):
            continue
        request = thread[0]
        (employee,) = desk.all("hr_list_employees", email=request["sender"])
        for plan in re.findall("health|dental|pension|commuter", request["body"]):
            if terms := _terms(desk, request, employee, plan, window):
                cover, start = terms
                choice = {"plan": plan, "cover": cover, "effective_on": start}
                desk.call("hr_choose_benefit", person_id=employee["person_id"], **choice)
            else:
                refused.add(employee["person_id"])
    desk.finish(refused=sorted(refused))


def _terms(
    desk: Desk, request: Row, employee: Row, plan: str, window: int
) -> tuple[str, date] | None:
    """The cover and its first day, unless they are not entitled to it."""
    wrote = desk.now.date() if desk.slips("counts_from_today") else day_of(request["created_at"])
    if plan == "commuter":
        return "none", wrote + NEXT_FIRST
    if plan == "pension":
        if employee["contract"] != "permanent" and not desk.slips("ignores_the_contract"):
            return None
        settled = (
            wrote if desk.slips("ignores_probation") else day_of(employee["probation_ends_on"])
        )
        return "self", max(wrote, settled) + NEXT_FIRST

    held = desk.all("hr_list_benefits", person_id=employee["person_id"], plan=plan)
    if not request["attachments"] or not (held or desk.slips("joins_on_an_event")):
        return None
    paper = desk.call("email_get_attachment", attachment_id=request["attachments"][0]["id"])
    ((event, day),) = re.findall(rf"Date of (\w+): ({FULL_DATE})", paper["content"])
    if (wrote - day_of(day)).days > window:
        return None
    backdated = event == "birth" and not desk.slips("one_start_for_all")
    (cover,) = re.findall("(family|partner) cover", request["body"])
    return cover, day_of(day) if backdated else wrote + NEXT_FIRST
