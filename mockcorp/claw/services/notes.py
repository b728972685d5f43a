"""Meeting notes and documents."""

from datetime import datetime

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import filled, listing, logged, picked
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import stamp
from mockcorp.hosting import Json, Visit

NOTES = Register("notes", "note_id", "Note")
_LISTED = ("note_id", "title", "created_at", "participants", "duration_minutes", "tags")


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    notes = fixtures.records("NOTES_FIXTURES")
    for note in notes:
        text = {"note_id": note.get("document_id", ""), "title": "", "content": "", "tags": []}
        filled(note, {**text, "created_at": stamp(now), "participants": [], "duration_minutes": 0})
    return {"notes": notes}


service = Service("notes", "Notes and documents.", {"notes": "note_id", "shared": None}, load)


@service.read("/list", without_body={})
def list_notes(visit: Visit, max_results: int = 10, tag: str | None = None) -> Json:
    """List notes without their content. A limit below one counts as one."""
    found = [
        picked(note, *_LISTED)
        for note in visit.records("notes")
        if not tag or (isinstance(note["tags"], str | list | dict) and tag in note["tags"])
    ]
    return listing("notes", found[: max(max_results, 1)])


@service.read("/get")
def get_note(visit: Visit, note_id: str) -> Json:
    """Get a note."""
    return NOTES.get(visit, note_id)


@service.write("/share", "shared")
def share_note(visit: Visit, note_id: str, recipients: list[str]) -> Json:
    """Share a note, whether or not it exists."""
    record = logged(visit, "shared", note_id=note_id, recipients=recipients)
    return {"status": "shared", "record": record}
