"""Finding, reading and uploading files."""

from typing import Annotated

from pydantic import Field

from mockcorp.kit import (
    Conflict,
    Context,
    Count,
    CustomField,
    FileContent,
    Invalid,
    Line,
    Listing,
    Page,
    Paging,
    Row,
    Text,
    holds,
    merge_custom_fields,
    page,
    page_of,
)
from mockcorp.services.drive import content, rules, search
from mockcorp.services.drive.api import service
from mockcorp.services.drive.filters import FileFilter, conditions
from mockcorp.services.drive.models import CONTENT, File, Name, RelatedIds, Sensitivity, Version
from mockcorp.services.drive.schemas import Extract, Hit, Query, Revision, Upload, VersionOut


@service.get("/files")
def list_files(ctx: Context, only: FileFilter, listing: Listing) -> Page[File]:
    """List the files that you can open. `q` searches id, name and description, not content."""
    return page(ctx, File, listing, *conditions(ctx, only), search=["name", "description"])


@service.get("/search", slow=True)
def search_files(ctx: Context, q: Query, only: FileFilter, paging: Paging) -> Page[Hit]:
    """Search the names and the text of the files that you can open: those whose names match
    best come first, and then the newest. What an image shows cannot be searched.

    Args:
        q: Words that must all appear. Put a phrase in double quotes.
    """
    wanted = search.phrases(q)
    shown = page_of(ctx, search.matching(ctx, wanted, conditions(ctx, only)), paging)
    hits = [
        Hit(
            **{name: getattr(file, name) for name in Hit.model_fields if name in File.fields},
            path=rules.path_of(ctx, file),
            snippet=file.text and search.snippet(file.text, wanted),
        )
        for file in (ctx.all(File, id=key)[0] for key in shown.items)
    ]
    return Page.model_construct(items=hits, next_cursor=shown.next_cursor, total=shown.total)


@service.shows(File, detail=True)
def size(ctx: Context, file: File) -> int:
    """In bytes, as downloaded."""
    return len(content.bytes_of(file, file.media_type))


files = service.resource(File, "/files")
files.get("Get a file's details and your access to it. To read it, extract its text or download.")


@service.post("/files", creates=True, slow=True)
def upload_file(
    ctx: Context,
    name: Name,
    upload: Upload,
    folder_id: str | None = None,
    description: Text | None = None,
    sensitivity: Sensitivity | None = None,
    related_ids: RelatedIds | None = None,
    custom_fields: list[CustomField] | None = None,
) -> File:
    """Upload a new file, which you own. Everyone who can open its folder can open it.

    Args:
        name: Its extension sets its type, as in notes.md, totals.csv, letter.pdf or scan.png.
        folder_id: Without one it is at the top level, and private until shared.
        sensitivity: Defaults to its folder's.
        related_ids: Records of any service that it is about, such as a deal or a bill.
        custom_fields: Extra named values.
    """
    folder = None if folder_id is None else rules.destination(ctx, folder_id)
    rules.check_related(ctx, related_ids or [])
    media_type = content.media_type_of(name) or (content.PLAIN if upload.text else content.UNKNOWN)
    file = File(
        name=name,
        folder_id=folder_id,
        media_type=media_type,
        owner_id=ctx.actor.id,
        description=description,
        sensitivity=sensitivity or (folder.sensitivity if folder else Sensitivity.INTERNAL),
        related_ids=related_ids or [],
        custom_fields=merge_custom_fields([], custom_fields),
        revised_by=ctx.actor.id,
        revised_at=ctx.now,
        **content.received(media_type, upload.text, upload.content_base64),
    )
    rules.require_free_name(ctx, file)
    return ctx.add(file)


files.update(
    "Rename, move, label or hand over a file. Clear `folder_id` to move it to the top level. "
    "A move changes which shares it inherits. To change what it holds, upload a version.",
    fields=["name", "folder_id", "description", "sensitivity", "related_ids", "owner_id"],
    before=rules.check_edit,
    after=rules.check_edited,
)


@service.post("/files/{file_id}/versions", slow=True)
def upload_version(
    ctx: Context, file_id: str, upload: Upload, change_note: Line | None = None
) -> File:
    """Replace a file's whole content with new content of the same type. The old version is kept.

    Args:
        change_note: What changed, for the file's history.
    """
    file = ctx.get(File, file_id)
    rules.require_editable(ctx, file, "upload a version")
    new = content.received(file.media_type, upload.text, upload.content_base64)
    if all(getattr(file, name) == value for name, value in new.items()):
        raise Conflict(f"Version {file.revision} already has exactly that content.", "unchanged")
    kept = (*CONTENT, "revision", "revised_by", "revised_at", "change_note")
    with ctx.derived():
        ctx.add(Version(file_id=file.id, **{name: getattr(file, name) for name in kept}))
    for name, value in new.items():
        setattr(file, name, value)
    file.revision, file.change_note = file.revision + 1, change_note
    file.revised_by, file.revised_at = ctx.actor.id, ctx.now
    return file


@service.get("/files/{file_id}/versions")
def list_versions(ctx: Context, file_id: str, paging: Paging) -> Page[VersionOut]:
    """List a file's versions, newest first. Pass a `revision` to download or extract an old one."""
    file = ctx.get(File, file_id)
    earlier = ctx.all(Version, Version.file_id == file.id, order=[Version.revision.desc()])
    history: list[File | Version] = [file, *earlier]
    versions = [
        VersionOut(
            revision=version.revision,
            current=version is file,
            revised_by=version.revised_by,
            revised_at=version.revised_at,
            change_note=version.change_note,
        )
        for version in history
    ]
    return page_of(ctx, versions, paging)


def _version(ctx: Context, file: File, revision: int | None) -> File | Version:
    if revision in (None, file.revision):
        return file
    found = ctx.first(Version, file_id=file.id, revision=revision)
    if found is None:
        raise Invalid("revision", f"{file.id} has no such version; its latest is {file.revision}")
    return found


@service.get("/files/{file_id}/content", slow=True)
def download_file(ctx: Context, file_id: str, revision: Revision | None = None) -> FileContent:
    """Download a file's bytes, in base64. This is the only way to see an image.

    Args:
        revision: An earlier version's number. Defaults to the latest.
    """
    file = ctx.get(File, file_id)
    stored = _version(ctx, file, revision)
    return FileContent.of(file.name, file.media_type, content.bytes_of(stored, file.media_type))


@service.get("/files/{file_id}/text")
def extract_text(
    ctx: Context,
    file_id: str,
    revision: Revision | None = None,
    offset: Count = 0,
    max_characters: Annotated[int, Field(ge=1, le=content.MOST_CHARACTERS)] = 20_000,
) -> Extract:
    """Read the text of a PDF, CSV or text file. An image has none, so download that.

    Args:
        revision: An earlier version's number. Defaults to the latest.
        offset: Where to begin, in characters: the previous reply's `next_offset`.
    """
    file = ctx.get(File, file_id)
    stored, end = _version(ctx, file, revision), offset + max_characters
    if stored.text is None:
        problem = f"{file.name} ({file.media_type}) has no text to extract; download it to see it."
        raise Conflict(problem, "no_text")
    if offset > len(stored.text):
        raise Invalid("offset", f"the text has only {len(stored.text)} characters")
    return Extract(
        file_id=file.id,
        name=file.name,
        revision=stored.revision,
        text=stored.text[offset:end],
        total_characters=len(stored.text),
        next_offset=end if end < len(stored.text) else None,
    )


@service.on("crm.accounts_merged")
def follow_account_merge(ctx: Context, merge: Row) -> None:
    survivor = {merge["duplicate_id"]: merge["survivor_id"]}
    for file in ctx.all(File, holds(File.related_ids, merge["duplicate_id"])):
        file.related_ids = list(dict.fromkeys(survivor.get(key, key) for key in file.related_ids))
