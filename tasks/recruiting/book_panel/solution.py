import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import letters, read_page
from mockcorp.tasks.recruiting.reading import active_applications, find_job
from mockcorp.tasks.scheduling.reading import DAY_NAMED, days_in, free_starts

MISTAKES = {
    "seats_referrer": "Puts the colleague who referred the candidate on the panel.",
    "first_mail_only": "Books a day that the candidate has since taken back.",
    "does_not_wait": "Reports the first booking without waiting for the interviewer.",
    "leaves_unconfirmed": "Rearranges it, and reports before anyone has confirmed.",
}

HOUR = timedelta(hours=1)


def solve(desk: Desk) -> None:
    job, name = find_job(desk), desk.params["applicant.name"]
    (application,) = active_applications(desk, job, candidate=name)
    barred = "whom they referred" in read_page(desk, "Hiring") and not desk.slips("seats_referrer")
    panel = [key for key in job["panel_ids"] if not (barred and key == application["referrer_id"])]
    manager = desk.call("directory_get_person", person_id=job["hiring_manager_id"])
    zone = ZoneInfo(manager["timezone"])
    windows = _windows(desk, application["candidate"], zone)
    monday = date.fromisoformat(desk.params["monday"])

    def earliest(excused: str = "", days: list[date] | None = None) -> Row:
        start, key = min(
            (start, key)
            for key in panel
            for start in free_starts(desk, [manager["id"], key], monday, HOUR)
            if any(opens <= start <= closes - HOUR for opens, closes in windows)
            and not (key == excused and (not days or start.astimezone(zone).date() in days))
        )
        return {
            "starts_at": start,
            "ends_at": start + HOUR,
            "interviewer_ids": [manager["id"], key],
        }

    plan = earliest()
    booked = desk.call(
        "recruiting_schedule_interview",
        application_id=application["id"],
        kind="panel",
        location="Video call",
        **plan,
    )
    if not desk.slips("does_not_wait") and (refusal := _answer(desk, name, 1)):
        plan = earliest(plan["interviewer_ids"][1], days_in(desk, refusal))
        desk.call("recruiting_update_interview", interview_id=booked["id"], **plan)
        if not desk.slips("leaves_unconfirmed"):
            _answer(desk, name, 2)
    desk.finish(starts_at=plan["starts_at"])


def _windows(desk: Desk, candidate: Row, zone: ZoneInfo) -> list[tuple[datetime, datetime]]:
    offer, *later = (message["body"] for message in letters(desk, f"from:{candidate['email']}"))
    dropped = [] if desk.slips("first_mail_only") else days_in(desk, " ".join(later))
    windows = []
    for spoken, *hours in re.findall(rf"({DAY_NAMED}), (\S+) to (\S+)", offer):
        (day,) = days_in(desk, spoken)
        opens, closes = (datetime.combine(day, time.fromisoformat(h), zone) for h in hours)
        if day not in dropped:
            windows.append((opens, closes))
    return windows


def _answer(desk: Desk, name: str, number: int) -> str | None:
    deadline = desk.clock() + 3 * HOUR
    while desk.clock() < deadline:
        desk.wait(3600)
        if replies := letters(desk, f'subject:"Panel with {name}"')[number - 1 :]:
            return str(replies[0]["body"])
    return None
