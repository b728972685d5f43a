import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.leave.reading import figure
from mockcorp.tasks.people.reading import (
    employee_named,
    holder_of,
    mail_about,
    reports_of,
    table_in,
)
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "as_filed": "Carries out the file as it is, with no checks and no amendments.",
    "skips_the_checks": "Makes the moves without checking that they may go ahead.",
    "anyone_amends": "Lets the old manager amend the plan.",
    "leaves_the_steps": "Leaves open checklist steps with the old manager.",
    "misses_the_retraction": "Refuses over a notice that was withdrawn.",
}
OCCASIONAL = ("skips_the_checks", "anyone_amends", "leaves_the_steps", "misses_the_retraction")


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Changing reporting lines")
    manager = employee_named(desk, desk.params["manager.name"])
    team = {member["name"]: member for member in reports_of(desk, manager)}
    letters = mail_about(desk, "reorganisation")
    plan = _plan(desk, manager, letters)
    receivers = {name: employee_named(desk, name) for name in sorted(set(plan.values()))}
    if not (desk.slips("as_filed") or desk.slips("skips_the_checks")):
        gains = [(each, list(plan.values()).count(name)) for name, each in receivers.items()]
        if reason := _obstacle(desk, policy, letters, gains):
            return desk.decline(f"I have changed nothing. {reason}")

    steps = desk.all("hr_list_checklist_items", assignee_id=manager["person_id"], done=False)
    for name, receiver in plan.items():
        mover, boss = team[name], receivers[receiver]["person_id"]
        desk.call("hr_transfer_employee", employee_id=mover["id"], manager_id=boss)
        for step in steps:
            if step["person_id"] == mover["person_id"] and not desk.slips("leaves_the_steps"):
                desk.call(
                    "hr_update_checklist_item", checklist_item_id=step["id"], assignee_id=boss
                )
    return desk.finish()


def _plan(desk: Desk, manager: Row, letters: list[Row]) -> dict[str, str]:
    """The name of each mover's new manager."""
    (file,) = re.findall(r'"([^"]+\.csv)"', letters[0]["body"])
    plan = {row["name"]: row["new_manager"] for row in table_in(desk, file)}
    receivers = set(plan.values())
    for letter in letters:
        counts = letter["sent_by"] == manager["manager_id"] or desk.slips("anyone_amends")
        for name in list(plan) if counts and not desk.slips("as_filed") else ():
            if f"{name} stays" in letter["body"]:
                del plan[name]
            for boss in receivers:
                if f"{name} goes to {boss}" in letter["body"]:
                    plan[name] = boss
    return plan


def _obstacle(desk: Desk, policy: str, letters: list[Row], gains: list[tuple[Row, int]]) -> str:
    head = holder_of(desk, "Head of People")
    if "take back" in [each for each in letters if each["sender"] == head["email"]][-1]["body"]:
        return f"{head['name']} has taken back consent."
    limit, mailbox = (
        figure("more than # direct", policy) or 0,
        re.findall(r"people@[\w.]+\w", policy)[0],
    )
    for receiver, gained in gains:
        if len(reports_of(desk, receiver)) + gained > limit:
            return f"{receiver['name']} would have more than {limit} direct reports."
        written = mail_about(desk, f'from:{receiver["email"]} "my notice"', mailbox=mailbox)
        if written and (
            "withdraw" not in written[-1]["body"] or desk.slips("misses_the_retraction")
        ):
            return f"{receiver['name']} has given notice."
    return ""
