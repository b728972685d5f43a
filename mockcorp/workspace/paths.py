"""From a path that an agent gives to a row's id, by the rules that its shell would meet."""

import posixpath
import stat
from collections.abc import Mapping

from mockcorp.kit.errors import Forbidden, Invalid
from mockcorp.state.tables import Row
from mockcorp.text import quote
from mockcorp.workspace.files import MAX_PATH, ROOT, SCRATCH, content_of, key_of, mode_of

_MOST_LINKS = 40
_LONGEST_NAME = 255
_VERBS = {stat.S_IRUSR: "read", stat.S_IWUSR: "write", stat.S_IXUSR: "enter"}


def resolve(tree: Mapping[str, Row], given: str) -> str:
    """The absolute path, with links followed as far as they stay in the workspace or scratch."""
    waiting, path, links = posixpath.join(ROOT, given).split("/")[::-1], "/", 0
    while waiting:
        if (name := waiting.pop()) in ("", "."):
            continue
        if folder := tree.get(key_of(path)):
            if folder["type"] != "folder":
                raise Invalid("path", f"{quote(folder['id'])} is not a folder")
            require(folder, stat.S_IXUSR)
        if len(name.encode()) > _LONGEST_NAME or len(path) + len(name) >= MAX_PATH:
            raise Invalid("path", "is too long")
        following = posixpath.normpath(posixpath.join(path, name))
        row = tree.get(key_of(following))
        if row and row["type"] == "link":
            if (links := links + 1) > _MOST_LINKS:
                raise Invalid("path", "its links go round in a circle")
            target = content_of(row).decode(errors="replace")
            waiting += target.split("/")[::-1]
            path = "/" if target.startswith("/") else path
        elif following == "/" or _is_inside(following):
            path = following
        else:
            raise _outside(given)
    if path == "/":
        raise _outside(given)
    return path


def _is_inside(path: str) -> bool:
    return f"{path}/".startswith((f"{ROOT}/", f"{SCRATCH}/"))


def _outside(given: str) -> Forbidden:
    return Forbidden(f"{quote(given)} leads out of {ROOT} and {SCRATCH}.", "outside_workspace")


def require(row: Row, permission: int) -> None:
    if not mode_of(row) & permission:
        verb = _VERBS[permission]
        problem = f"The mode of {quote(row['id'])} is {row['mode']}, so you cannot {verb} it."
        raise Forbidden(problem, "permission_denied")
