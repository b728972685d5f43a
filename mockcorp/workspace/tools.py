"""The `workspace_*` tools."""

import stat
from typing import Annotated

from pydantic import Field

from mockcorp.kit.context import Context
from mockcorp.kit.errors import ApiError, Conflict, Invalid, NotFound
from mockcorp.kit.output import Output
from mockcorp.kit.service import Service
from mockcorp.registry import WORKSPACE
from mockcorp.state.tables import FILES, Row
from mockcorp.text import quote
from mockcorp.workspace import files, shell
from mockcorp.workspace.files import ROOT, SCRATCH, FileType, Tree
from mockcorp.workspace.paths import require, resolve
from mockcorp.workspace.sandbox import NoSandbox

MAX_WRITTEN = 64 * 2**20
"""The log keeps every version of every file, so an episode may write only so many characters."""

service = Service(WORKSPACE, f"A shell and files in {ROOT}, with {SCRATCH} for scratch work.")
FilePath = Annotated[str, Field(min_length=1, max_length=files.MAX_PATH)]
Content = Annotated[str, Field(max_length=1_000_000)]


class CommandResult(Output):
    exit_code: int
    stdout: str
    stderr: str
    stopped_by: shell.Limit | None


class Entry(Output):
    path: str
    type: FileType
    mode: str
    size: int
    modified_at: str
    target: str | None


class Listing(Output):
    items: list[Entry]
    disk_bytes: int
    used_bytes: int


class Excerpt(Output):
    path: str
    content: str
    lines: int
    next_line: int | None


@service.post("/commands", slow=True)
def run_command(
    ctx: Context,
    command: Annotated[str, Field(min_length=1, max_length=30_000)],
    timeout: Annotated[float, Field(gt=0, le=shell.MAX_SECONDS)] = shell.SECONDS,
) -> CommandResult:
    """Run a bash command in /workspace, with no network and no input.

    Each call is a new shell: files in /workspace and /tmp last, while variables, the current
    folder and background processes do not. It has the usual Unix tools, python3 (standard library
    only), sqlite3, jq and openssl. Its clock shows the company's time in UTC, and stands still
    during a command.

    Args:
        command: One or more lines of bash.
        timeout: Seconds after which it is stopped.
    """
    tree = files.tree_of(ctx.store.overlay)
    try:
        ran = shell.run(tree, command, ctx.now, files.disk_of(ctx.store.overlay), timeout)
    except NoSandbox as error:
        raise ApiError(503, "sandbox_failed", f"Nothing was changed: {error}.") from None
    if ran.unkept:
        raise Conflict(f"Nothing was changed, since the command left {ran.unkept}.", "not_kept")
    _keep(ctx, tree, ran.tree)
    return CommandResult(**{name: getattr(ran, name) for name in CommandResult.model_fields})


@service.get("/files")
def list_files(ctx: Context, path: FilePath = ".") -> Listing:
    """List everything in and below a folder, with how full its disk is.

    Args:
        path: From /workspace, or absolute.
    """
    tree = files.tree_of(ctx.store.overlay)
    top = resolve(tree, path)
    if top not in (ROOT, SCRATCH) and (row := _existing(tree, path))["type"] == "folder":
        require(row, stat.S_IRUSR)
    readable = stat.S_IRUSR | stat.S_IXUSR
    items = [
        _entry(tree[key])
        for key in sorted(tree)
        if f"{files.path_of(key)}/".startswith(f"{top}/")
        if all(files.mode_of(tree[up]) & readable == readable for up in files.folders_above(key))
    ]
    scratch = files.is_scratch(f"{top}/")
    disk = files.DISK if scratch else files.disk_of(ctx.store.overlay)
    return Listing(items=items, disk_bytes=disk, used_bytes=files.used(tree, scratch=scratch))


@service.get("/files/content")
def read_file(ctx: Context, path: FilePath, from_line: Annotated[int, Field(ge=1)] = 1) -> Excerpt:
    """Read a text file. A long one comes in pieces: go on from `next_line`.

    Args:
        path: From /workspace, or absolute.
    """
    row = _existing(files.tree_of(ctx.store.overlay), path)
    *whole, rest = _text(row).split("\n")
    lines = [f"{line}\n" for line in whole] + [rest] * bool(rest)
    room, end = shell.SHOWN, from_line - 1
    while end < len(lines) and (room := room - len(lines[end])) >= 0:
        end += 1
    if end == from_line - 1 < len(lines):
        raise Conflict(f"Line {from_line} is too long to show; use the shell.", "line_too_long")
    return Excerpt(
        path=row["id"],
        content="".join(lines[from_line - 1 : end]),
        lines=len(lines),
        next_line=end + 1 if end < len(lines) else None,
    )


@service.post("/files/write")
def write_file(ctx: Context, path: FilePath, content: Content) -> Entry:
    """Make a text file, and any folders above it, or replace all that a file holds.

    Args:
        path: From /workspace, or absolute.
    """
    before = files.tree_of(ctx.store.overlay)
    target = resolve(before, path)
    key, tree = files.key_of(target), dict(before)
    if target in (ROOT, SCRATCH) or (key in tree and tree[key]["type"] == "folder"):
        raise Invalid("path", f"{quote(path)} is a folder")
    if nearest := [tree[name] for name in (*files.folders_above(key), key) if name in tree]:
        require(nearest[-1], stat.S_IWUSR)
    for name in files.folders_above(key):
        tree.setdefault(name, files.file_row(name, "folder", 0o755, b"", ctx.now))
    mode = files.mode_of(tree[key]) if key in tree else 0o644
    tree[key] = files.file_row(key, "file", mode, content.encode(), ctx.now)
    full = files.used(tree) > files.disk_of(ctx.store.overlay) or len(tree) > files.MAX_FILES
    if full or files.used(tree, scratch=True) > files.DISK:
        raise Conflict("No space left on device.", "disk_full")
    _keep(ctx, before, tree)
    return _entry(tree[key])


@service.post("/files/edit")
def edit_file(
    ctx: Context, path: FilePath, old: Annotated[Content, Field(min_length=1)], new: Content
) -> Entry:
    """Replace one passage of a text file.

    Args:
        path: From /workspace, or absolute.
        old: The exact text to replace. It must stand in the file just once.
        new: What takes its place. It may be empty.
    """
    text = _text(_existing(files.tree_of(ctx.store.overlay), path))
    if (count := text.count(old)) != 1:
        hint = "give more of the text around it" if count else "mind its spaces and line ends"
        raise Invalid("old", f"stands in the file {count} times, not once; {hint}")
    return write_file(ctx, path, text.replace(old, new))


def _existing(tree: Tree, path: str) -> Row:
    if (target := resolve(tree, path)) in (ROOT, SCRATCH):
        raise Invalid("path", f"{quote(path)} is a folder")
    if (row := tree.get(files.key_of(target))) is None:
        raise NotFound(f"There is no file {quote(path)}.")
    return row


def _text(row: Row) -> str:
    if row["type"] == "folder":
        raise Invalid("path", f"{quote(row['id'])} is a folder")
    require(row, stat.S_IRUSR)
    if row["encoding"] != "text":
        raise Conflict(f"{quote(row['id'])} is not UTF-8 text; use the shell.", "not_text")
    return str(row["content"])


def _entry(row: Row) -> Entry:
    return Entry(
        path=row["id"],
        type=row["type"],
        mode=row["mode"],
        size=len(files.content_of(row)),
        modified_at=row["updated_at"],
        target=row["content"] if row["type"] == "link" else None,
    )


def _keep(ctx: Context, before: Tree, after: Tree) -> None:
    changed = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    size = sum(len(after[key]["content"]) for key in changed if key in after)
    if size and ctx.store.tally(FILES, size) > MAX_WRITTEN:
        problem = f"Nothing was changed: this task's {MAX_WRITTEN >> 20} MiB of writes are used up."
        raise Conflict(problem, "write_limit")
    for key in changed:
        ctx.store.put((FILES, key), after.get(key))
