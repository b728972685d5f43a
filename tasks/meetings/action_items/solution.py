import re
from datetime import date, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import days_named, project_named
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_word": "Takes each item as first agreed, missing the handover and what was struck out.",
    "no_mail": "Works from the transcript alone.",
    "every_plea": "Moves a date because its owner asked, though the chair said no.",
    "duplicates": "Adds a task for an item that the project already has.",
    "counts_from_now": "Counts a relative date from today, not from the meeting.",
}
JOB = r"(\w+ the \w+)"


def solve(desk: Desk) -> None:
    read_page(desk, "Action items")
    project = project_named(desk, desk.params["project.name"])
    tasks = desk.all("projects_list_tasks", project_id=project["id"], unfinished=True)
    latest = desk.all("notes_list_transcripts", q=desk.params["title"])[0]
    transcript = desk.call("notes_get_transcript", transcript_id=latest["id"])
    team = [desk.call("directory_get_person", person_id=key) for key in project["member_ids"]]
    for job, (name, due_on) in _items(desk, transcript, tasks).items():
        (owner,) = (p for p in team if name in (p["name"], p["name"].split()[0]))
        agreed = {"assignee_id": owner["id"], "due_on": _extension(desk, job, owner) or due_on}
        known = [task for task in tasks if task["title"].lower() == job]
        if known and not desk.slips("duplicates"):
            desk.call("projects_update_task", task_id=known[0]["id"], **agreed)
        else:
            title = job.capitalize()
            desk.call("projects_create_task", project_id=project["id"], title=title, **agreed)
    desk.finish()


def _items(desk: Desk, transcript: Row, tasks: list[Row]) -> dict[str, tuple[str, date]]:
    """Who does each job, and by when."""
    items: dict[str, tuple[str, date]] = {}
    for speaker, words in re.findall(r"\] (.+?): (.+)", transcript["body"]):
        if struck := re.search(f"no need to {JOB}", words):
            if not desk.slips("first_word"):
                del items[struck[1]]
        elif taken := re.search(f"will {JOB}", words):
            absent = re.match("(.+) could not come", words)
            if taken[1] not in items:
                due_on = _day(desk, words, transcript, tasks)
                items[taken[1]] = absent[1] if absent else speaker, due_on
            elif not desk.slips("first_word"):
                items[taken[1]] = speaker, items[taken[1]][1]
    return items


def _day(desk: Desk, words: str, transcript: Row, tasks: list[Row]) -> date:
    if "from today" in words:
        held = date.fromisoformat(transcript["started_at"][:10])
        since = desk.now.date() if desk.slips("counts_from_now") else held
        return since + timedelta(weeks=2 if "two weeks" in words else 1)
    if "the day before the launch" in words:
        (launch,) = (task for task in tasks if task["kind"] == "milestone")
        return date.fromisoformat(launch["due_on"]) - timedelta(days=1)
    return days_named(desk, words)[0]


def _extension(desk: Desk, job: str, owner: Row) -> date | None:
    found = desk.all("email_list_messages", q=f'from:{owner["email"]} "{job}"')
    if not found or desk.slips("no_mail"):
        return None
    plea, answer = desk.all("email_get_thread", message_id=found[0]["id"])
    granted = answer["body"].startswith(("Yes", "Agreed")) or desk.slips("every_plea")
    return days_named(desk, plea["body"])[0] if granted else None
