"""Who may read and change a note, and what its readers are shown."""

from typing import Any

from sqlalchemy import or_, select

from mockcorp.kit import Condition, Conflict, Context, Forbidden, Invalid, Row, Values, holds
from mockcorp.services.notes.models import (
    ACCOUNTS,
    PEOPLE,
    Access,
    Note,
    Notebook,
    NoteShare,
    Transcript,
)
from mockcorp.text import fold, quote

MAX_BODY = 200_000
EXCERPT = 160


def readable_notes(ctx: Context) -> Condition:
    """No role opens someone else's note."""
    shared = select(NoteShare.note_id).where(NoteShare.to == ctx.actor.email)
    return or_(Note.owner_id == ctx.actor.id, Note.id.in_(shared))


def readable_transcripts(ctx: Context) -> Condition:
    shared = select(NoteShare.transcript_id).where(NoteShare.to == ctx.actor.email)
    ways = [holds(Transcript.participant_ids, ctx.actor.id), Transcript.id.in_(shared)]
    if ctx.actor.has("sales"):
        ways.append(Transcript.account_id.is_not(None))
    return or_(*ways)


def recipient(ctx: Context, who: str, field: str) -> Row | None:
    """The colleague with this id or address, or None for an address outside the company."""
    if "@" not in who:
        person = ctx.lookup(PEOPLE, who)
    elif found := ctx.find(PEOPLE, email=who.lower()):
        person = found[0]
    elif who.lower().endswith(f"@{ctx.company['domain']}"):
        raise Invalid(field, f"no person has the address {quote(who)}; name people one by one")
    else:
        return None
    if not is_active(ctx, person):
        raise Conflict(f"{person['name']} ({person['id']}) is not active.", "person_inactive")
    return person


def is_active(ctx: Context, person: Row) -> bool:
    today = str(ctx.today)
    return bool(person["status"] == "active" and (person["left_on"] or today) >= today)


def require_free_name(ctx: Context, name: str, own_id: str | None = None) -> None:
    for other in ctx.all(Notebook, owner_id=ctx.actor.id):
        if fold(other.name) == fold(name) and other.id != own_id:
            raise Conflict(f"Your notebook {other.id} is already called that.", "name_taken")


def prepare_notebook(ctx: Context, notebook: Notebook) -> None:
    require_free_name(ctx, notebook.name)
    notebook.owner_id = ctx.actor.id


def check_notebook_edit(ctx: Context, notebook: Notebook, new: Values) -> None:
    if "name" in new:
        require_free_name(ctx, new["name"], notebook.id)


def require_customer(ctx: Context, account_id: str | None) -> None:
    if account_id and (survivor := ctx.lookup(ACCOUNTS, account_id)["merged_into_id"]):
        raise Conflict(f"{account_id} was merged into {survivor}; use that.", "account_merged")


def prepare_note(ctx: Context, note: Note) -> None:
    if note.notebook_id:
        ctx.get(Notebook, note.notebook_id)
    require_customer(ctx, note.account_id)
    note.owner_id = ctx.actor.id


def require_owner(ctx: Context, note: Note, action: str) -> None:
    if note.owner_id != ctx.actor.id:
        raise Forbidden(f"Only the owner of {note.id} ({note.owner_id}) {action}.")


def check_note_edit(ctx: Context, note: Note, new: Values) -> None:
    if new.keys() - {"title", "body"}:
        require_owner(ctx, note, "changes more than its title and text")
    editors = [share.to for share in shares_of(ctx, note) if share.access == Access.EDIT]
    if note.owner_id != ctx.actor.id and ctx.actor.email not in editors:
        raise Forbidden(f"{note.id} is shared with you to view; its owner can let you edit it.")
    if new.get("notebook_id"):
        ctx.get(Notebook, new["notebook_id"])
    require_customer(ctx, new.get("account_id"))
    if len(new.get("body", "")) > MAX_BODY:
        raise Invalid("text", f"a note holds {MAX_BODY} characters; start another")


def follow_note_edit(ctx: Context, note: Note, old: Values) -> None:
    """Whoever it is shared with now reads what was added."""
    if "title" in old or "body" in old:
        note.edited_by = ctx.actor.id
    known = set(lines(note, **old))
    if added := [line for line in lines(note) if line not in known]:
        for share in shares_of(ctx, note):
            share.disclosed = added


def shares_of(ctx: Context, item: Note | Transcript) -> list[NoteShare]:
    column = NoteShare.note_id if isinstance(item, Note) else NoteShare.transcript_id
    return ctx.all(NoteShare, column == item.id)


def lines(item: Note | Transcript, **earlier: Any) -> list[str]:
    """All the text that a reader sees, or saw while it had the `earlier` values."""
    row = item.as_row() | earlier
    custom = (f"{field['name']}: {field['value']}" for field in row["custom_fields"])
    found = (row["title"], *row["body"].splitlines(), *row.get("tags", ()), *custom)
    return [line for line in found if line.strip()]


def excerpt(ctx: Context, body: str) -> str:
    """The first line that has a word of the search, or else the start of the text."""
    words = fold(str(ctx.arguments.get("q") or "")).replace('"', " ").split()
    for line in body.splitlines() if words else ():
        places = [place for word in words if (place := fold(line).find(word)) >= 0]
        if places:
            start = max(0, min(places) - EXCERPT // 2) if min(places) > EXCERPT - 40 else 0
            return ("…" if start else "") + _clipped(line[start:])
    return _clipped(body)


def _clipped(text: str) -> str:
    flat = " ".join(text.split())
    return flat if len(flat) <= EXCERPT else flat[:EXCERPT].rstrip() + "…"
