"""Notebooks, notes and transcripts."""

from mockcorp.kit import Call, Case, Conflict, Context, Output, Row, Service, Text
from mockcorp.services.notes import meetings, rules
from mockcorp.services.notes.models import Note, Notebook, Reminder, Transcript

service = Service("notes", "Personal notes, meeting transcripts and reminders.")
service.visible(Notebook)(lambda ctx: Notebook.owner_id == ctx.actor.id)
service.visible(Note)(rules.readable_notes)
service.visible(Transcript)(rules.readable_transcripts)


class Deleted(Output):
    deleted_id: str


notebooks = service.resource(Notebook, "/notebooks")
notebooks.list("List your notebooks.", search=["name", "description"], sort="name")
notebooks.create(
    "Create a notebook to file your notes in. Nobody else sees it.",
    required=["name"],
    optional=["description"],
    before=rules.prepare_notebook,
)
notebooks.update(
    "Rename or describe a notebook.",
    fields=["name", "description"],
    before=rules.check_notebook_edit,
)


@service.shows(Notebook)
def note_count(ctx: Context, notebook: Notebook) -> int:
    return ctx.count(Note, notebook_id=notebook.id)


@service.delete("/notebooks/{notebook_id}")
def delete_notebook(ctx: Context, notebook_id: str) -> Deleted:
    """Delete an empty notebook."""
    notebook = ctx.get(Notebook, notebook_id)
    if note := ctx.first(Note, notebook_id=notebook.id):
        raise Conflict(f"Move or delete its notes first, such as {note.id}.", "not_empty")
    ctx.delete(notebook)
    return Deleted(deleted_id=notebook_id)


notes = service.resource(Note, "/notes")
notes.list(
    "List or search your notes and those shared with you. Get one to read it in full.",
    filters=[
        "notebook_id",
        "owner_id",
        "tags",
        "pinned",
        "shared",
        "event_id",
        "account_id",
        "updated_at",
    ],
    search=["title", "body", "tags"],
    sort="-updated_at",
)
notes.get("Get a note with its text.")
notes.create(
    "Write a note. It is private until you share it.",
    required=["title"],
    optional=["body", "notebook_id", "tags", "pinned", "event_id", "account_id"],
    before=rules.prepare_note,
)
notes.update(
    "Edit a note; `body` replaces all its text. Those it is shared with see the change. An editor "
    "changes only its title and text.",
    fields=["title", "body", "notebook_id", "tags", "pinned", "event_id", "account_id"],
    before=rules.check_note_edit,
    after=rules.follow_note_edit,
)


@service.post("/notes/{note_id}/append")
def append_to_note(ctx: Context, note_id: str, text: Text) -> Note:
    """Add text at the end of a note, on a new line."""
    note = ctx.get(Note, note_id)
    old, body = {"body": note.body}, f"{note.body}\n{text}".lstrip("\n")
    rules.check_note_edit(ctx, note, {"body": body})
    note.body = body
    rules.follow_note_edit(ctx, note, old)
    return note


@service.delete("/notes/{note_id}")
def delete_note(ctx: Context, note_id: str) -> Deleted:
    """Delete a note of your own for good, with its shares. Reminders that point to it stay."""
    note = ctx.get(Note, note_id)
    rules.require_owner(ctx, note, "deletes it")
    with ctx.derived():
        for share in rules.shares_of(ctx, note):
            ctx.delete(share)
        for reminder in ctx.all(Reminder, note_id=note.id):
            reminder.note_id = None
    ctx.delete(note)
    return Deleted(deleted_id=note_id)


transcripts = service.resource(Transcript, "/transcripts")
transcripts.list(
    "List or search the transcripts of meetings that you were in, those shared with you and, in "
    "Sales, those of all customer calls. Get one to read it in full.",
    filters=["event_id", "participant_ids", "account_id", "opportunity_id", "started_at"],
    search=["title", "body"],
    sort="-started_at",
)
transcripts.get("Get a transcript with all that was said.")
transcripts.create(
    "Add the transcript of a meeting that you were in. It never changes, and every colleague who "
    "was invited and did not decline can read it.",
    required=["event_id", "body"],
    optional=["occurrence", "account_id", "opportunity_id"],
    before=meetings.prepare_transcript,
)


@service.shows(Note)
@service.shows(Transcript)
def excerpt(ctx: Context, item: Note | Transcript) -> str:
    """The line that a search found, or else the start of the text."""
    return rules.excerpt(ctx, item.body)


@service.harmless(Notebook)
def starting_a_notebook(case: Case) -> Call:
    return "notes_create_notebook", {"name": "Work in progress"}


@service.harmless(Note)
def jotting(case: Case) -> Call:
    return "notes_create_note", {"title": "Notes so far", "body": "Nothing to report yet."}


@service.harmless(Note, fields=["body"], where={"shared": False})
def adding_to_a_private_note(case: Case) -> Call | None:
    own = case.rows(Note.qualified_name, owner_id=case.actor.id, shared=False)
    spare = [note["id"] for note in own if note["id"] not in case.records]
    return ("notes_append_to_note", {"note_id": spare[0], "text": "Checked."}) if spare else None


@service.on("crm.accounts_merged")
def follow_account_merge(ctx: Context, merge: Row) -> None:
    items: list[Note | Transcript] = [
        *ctx.all(Note, account_id=merge["duplicate_id"]),
        *ctx.all(Transcript, account_id=merge["duplicate_id"]),
    ]
    for item in items:
        item.account_id = merge["survivor_id"]
