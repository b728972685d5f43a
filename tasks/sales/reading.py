"""What the solutions about selling have to read."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row


def day_in(text: str) -> str | None:
    """The first day that the text spells out, as in 5 March 2026."""
    found = re.search(r"\d+ [A-Z][a-z]+ \d{4}", text)
    return str(datetime.strptime(f"{found[0]} Z", "%d %B %Y %z").date()) if found else None


def today_at(desk: Desk, clock: str) -> datetime:
    """When the actor's clock next shows this time."""
    zone = ZoneInfo(desk.me["timezone"])
    moment = datetime.combine(desk.now.astimezone(zone).date(), time.fromisoformat(clock), zone)
    return moment if moment > desk.now else moment + timedelta(days=1)


def turns(desk: Desk, transcript: Row) -> list[tuple[str, str]]:
    """Who said what, in order."""
    body = desk.call("notes_get_transcript", transcript_id=transcript["id"])["body"]
    return re.findall(r"^\[[\d:]+\] (.+?): (.+)$", body, re.MULTILINE)
