import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.projects.reading import channel_history, days_named, figure
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "reads_early": "Gathers everything at once, and only waits in order to send it.",
    "sends_late": "Sends the report an hour after the cut-off.",
    "latest_voice": "Takes the last date that anybody gave, a lead's included.",
    "no_mail": "Reads the tracker and chat, and not the mail.",
    "assignee_over_supplier": "Prefers the assignee's hopes to what the supplier wrote.",
}


def solve(desk: Desk) -> None:
    margin = figure(r"Up to (\d+) calendar", read_page(desk, "Reporting project status"))
    projects = desk.all("projects_list_projects", q=f"{desk.params['programme']} programme")
    early = [_forecast(desk, project) for project in projects if desk.slips("reads_early")]
    desk.wait_until(_cut_off(desk) + timedelta(hours=desk.slips("sends_late")))
    lines = []
    for project, day in zip(projects, early or [_forecast(desk, p) for p in projects], strict=True):
        late = (day - date.fromisoformat(project["due_on"])).days
        health = "on_track" if late <= 0 else "at_risk" if late <= margin else "off_track"
        report = {"health": health, "status_note": f"Forecast: {day}."}
        desk.call("projects_update_project", project_id=project["id"], **report)
        lines.append(f"{project['name']}: {health.replace('_', ' ')}, forecast {day}")
    desk.call(
        "email_send_message",
        to=[_head(desk)["email"]],
        subject=f"Status of {desk.params['programme']}",
        body="\n".join(lines),
    )
    desk.finish()


def _cut_off(desk: Desk) -> datetime:
    zone = ZoneInfo(desk.me["timezone"])
    clock = time.fromisoformat(desk.params["cut_off"])
    moment = datetime.combine(desk.now.astimezone(zone).date(), clock, zone)
    return moment if moment > desk.now else moment + timedelta(days=1)


def _forecast(desk: Desk, project: Row) -> date:
    talk = channel_history(desk, project)
    if not desk.slips("no_mail"):
        mail = letters(desk, f'subject:"{project["name"]}"')
        talk += [letter | {"author_id": letter["sent_by"]} for letter in mail]
    tasks = desk.all("projects_list_tasks", project_id=project["id"], unfinished=True)
    return max(_expected(desk, task["id"], talk) for task in tasks)


def _expected(desk: Desk, key: str, talk: list[Row]) -> date:
    task = desk.call("projects_get_task", task_id=key)
    work = task["title"].removeprefix("Finish ")
    said = [remark for remark in talk + task["comments"] if work in remark["body"]]
    said.sort(key=lambda remark: remark["created_at"])
    supplier = re.search(r"supplier, (.+)\.", task["description"] or "")
    if supplier and not desk.slips("assignee_over_supplier"):
        said = [remark for remark in said if supplier[1] in remark["body"]]
    elif not desk.slips("latest_voice"):
        said = [remark for remark in said if remark["author_id"] == task["assignee_id"]]
    return days_named(desk, said[-1]["body"])[0] if said else date.fromisoformat(task["due_on"])


def _head(desk: Desk) -> Row:
    """They may have a namesake, but are the actor's own manager."""
    me = desk.call("directory_get_person", person_id=desk.me["id"])
    return desk.call("directory_get_person", person_id=me["manager_id"])
