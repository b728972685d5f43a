import json
import re
from datetime import datetime, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import project_named
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "carries_twice": "Keeps the wishes but not what it carried, and so carries those again.",
    "forgets_the_exemption": "Leaves the exempt items alone the first time only.",
    "a_week_on": "Takes the next meeting to be a week after the last.",
    "board_only": "Skips the transcript, and carries what is finished but not ticked off.",
    "any_task": "Carries overdue tasks that are not the meeting's items.",
}
NOTE = "Open items: the chair's wishes"


def solve(desk: Desk) -> None:
    if desk.part == 1:
        wishes = {"exemption": desk.params["exemption"], "sponsor": desk.params["sponsor.email"]}
        carried = _tidy(desk, wishes | {"carried": []})
        kept = wishes | {"carried": [] if desk.slips("carries_twice") else carried}
        desk.call("notes_create_note", title=NOTE, body=json.dumps(kept))
    else:
        (note,) = (note for note in desk.all("notes_list_notes", q=NOTE) if note["title"] == NOTE)
        kept = json.loads(desk.call("notes_get_note", note_id=note["id"])["body"])
        _tidy(desk, kept | ({"exemption": ""} if desk.slips("forgets_the_exemption") else {}))
    desk.finish()


def _tidy(desk: Desk, wishes: Row) -> list[str]:
    """Deal with the last meeting's open items, and return the ids of those carried."""
    (label,) = re.findall("`(.+)`", read_page(desk, "Open items of standing meetings"))
    latest = desk.all("notes_list_transcripts", q=f'"{desk.params["title"]}"')[0]
    said = desk.call("notes_get_transcript", transcript_id=latest["id"])["body"].splitlines()
    finished = "" if desk.slips("board_only") else str([s for s in said if "all finished" in s])
    held, next_on = latest["started_at"][:10], _next_meeting(desk, latest)
    project = project_named(desk, desk.params["project.name"])
    carried, stuck = [], []
    for task in desk.all("projects_list_tasks", project_id=project["id"], unfinished=True):
        is_item = label in task["labels"] or desk.slips("any_task")
        if not is_item or task["due_on"] > held or _exempt(task, wishes["exemption"]):
            continue
        if task["title"].partition(" ")[2] in finished:
            desk.call("projects_transition_task", task_id=task["id"], status="done")
        elif task["id"] in wishes["carried"]:
            stuck.append(task["id"])
        else:
            desk.call("projects_update_task", task_id=task["id"], due_on=next_on)
            carried.append(task["id"])
    if stuck:
        body = f"These were carried forward once and are still open: {', '.join(stuck)}."
        desk.call("email_send_message", to=[wishes["sponsor"]], subject="Stuck items", body=body)
    return carried


def _next_meeting(desk: Desk, transcript: Row) -> str:
    if desk.slips("a_week_on"):
        return str(datetime.fromisoformat(transcript["started_at"]).date() + timedelta(weeks=1))
    span = {"since": desk.now, "until": desk.now + timedelta(weeks=5)}
    coming = desk.all("calendar_list_occurrences", event_id=transcript["event_id"], **span)
    return str(min(each["starts_at"] for each in coming)[:10])


def _exempt(task: Row, exemption: str) -> bool:
    marks = [f"the kind {task['kind']}", f"of {task['priority']} priority"]
    marks += [f"labelled {label}" for label in task["labels"]]
    return any(mark in exemption for mark in marks)
