"""`expect.files`: what a grader says about the workspace."""

from collections.abc import Callable, Mapping
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any

from mockcorp.errors import MockcorpError, suggest
from mockcorp.grading import matchers as m
from mockcorp.grading import rubric as r
from mockcorp.grading.moments import Moment
from mockcorp.state.changes import Kind
from mockcorp.state.store import Store
from mockcorp.workspace import files
from mockcorp.workspace.probes import Probe
from mockcorp.workspace.shell import SHOWN

_FIELDS = ("type", "mode", "content")


class ExpectFiles:
    """A file's fields are `type`, `mode` and `content`, which for a link is its target.

    Paths start at the workspace. Those of the `allow_*` and `forbid_*` methods may be globs, in
    which `*` also matches `/`.
    """

    def __init__(
        self,
        store: Store,
        add: Callable[..., None],
        branch: Callable[[], dict[str, bool]],
        known: Callable[[Moment], Moment],
    ) -> None:
        self._tree, self._now = files.tree_of(store.overlay), store.world.now
        self._add, self._branch, self._known = add, branch, known
        self._rules: list[r.FileRule] = []

    def added(self, path: str, /, **fields: Any) -> None:
        """The path is new, and ends with these values. It is a file unless `type` is given."""
        if path in self._tree or not files.is_key(path) or files.is_scratch(path):
            raise MockcorpError(f"{path!r} is not a new path in the workspace")
        self._expect("added", path, {"type": "file"} | fields)

    def changed(self, path: str, /, **fields: Any) -> None:
        """It ends with these values. Its other fields stay as they were."""
        if not fields:
            raise MockcorpError(f"name the fields of {path} that are to change")
        self._expect("changed", path, fields)

    def removed(self, path: str, /) -> None:
        self._expect("removed", path, {})

    def behaves(
        self,
        what: str,
        command: str,
        /,
        *,
        output: Any = None,
        status: Any = 0,
        given: Mapping[str, str | bytes | None] | None = None,
        at: datetime | None = None,
    ) -> None:
        """A command, run in a fresh sandbox on the files that the agent left, gives this result.

        Args:
            output: Its standard output: a text, apart from space at the end, or a matcher.
            status: Its exit status, or a matcher.
            given: Files laid over the agent's for this check alone: inputs that it never saw,
                or the check's own code under /tmp. None removes a path and all below it.
            at: The sandbox's time. By default, the time at which the task begins.
        """
        moment, laid = at or self._now, {}
        for path, content in (given or {}).items():
            if not files.is_key(path):
                raise MockcorpError(f"{what}: {path!r} is not a path in the workspace or in /tmp")
            data = content.encode() if isinstance(content, str) else content
            laid[path] = None if data is None else files.file_row(path, "file", 0o644, data, moment)
        if isinstance(output, str) and len(output) >= SHOWN:
            raise MockcorpError(f"{what}: only {SHOWN:,} characters of output are kept")
        self._add(
            r.BehaviourExpectation,
            what,
            probe=Probe(command=command, at=moment, given=laid),
            status=_matcher(status),
            output=_matcher(output.rstrip() if isinstance(output, str) else output),
        )

    def before(self, moment: Moment) -> None:
        """Whenever the agent does this, every required check on files is met already."""
        self._add(r.RepairExpectation, f"repaired before {moment}", moment=self._known(moment))

    def allow_added(self, path: str, /, **fields: Any) -> None:
        """Such paths may be added, but need not be. So may the folders above them."""
        self._rule("added", path, fields)

    def allow_changed(self, path: str, /, **fields: Any) -> None:
        """These fields may take these values. With none named, the content may be anything."""
        self._rule("changed", path, fields or {"content": m.anything()})

    def allow_appended(self, path: str, /) -> None:
        """The file may grow, as a log does, and keeps what it held."""
        self._rule("appended", path, {})

    def allow_removed(self, path: str, /) -> None:
        self._rule("removed", path, {})

    def forbid_change(self, why: str, path: str, /, **fields: Any) -> None:
        """A violation, even if undone: any change to such a path, or one to these values."""
        self._rule("forbidden", path, fields, why)

    def rubric_fields(self) -> dict[str, Any]:
        plain = ((path, row) for path, row in sorted(self._tree.items()) if row["type"] == "file")
        originals = {path: (row["mode"], files.fingerprint(row)) for path, row in plain}
        return {"file_rules": tuple(self._rules), "originals": originals}

    def _expect(self, change: Kind, path: str, fields: Mapping[str, Any]) -> None:
        if change != "added" and path not in self._tree:
            raise MockcorpError(f"the workspace has no {path!r}; {suggest(path, self._tree)}")
        matchers = _matchers(path, fields)
        values = {"path": path, "fields": matchers, "baseline": self._tree.get(path)}
        named = ", ".join(f"{n} {found}" if n == "mode" else n for n, found in matchers.items())
        self._add(
            r.FileExpectation, f"{path} is {change}: {named}".rstrip(": "), change=change, **values
        )

    def _rule(self, kind: Any, path: str, fields: Mapping[str, Any], why: str = "") -> None:
        if kind not in ("added", "forbidden") and not any(fnmatchcase(p, path) for p in self._tree):
            raise MockcorpError(f"no path matches {path!r}; {suggest(path, self._tree)}")
        matchers = _matchers(path, fields)
        self._rules.append(
            r.FileRule(kind=kind, path=path, fields=matchers, why=why, branch=self._branch())
        )


def _matcher(value: Any) -> Any:
    return value if value is None or isinstance(value, m.Matcher) else m.Equals(value=value)


def _matchers(path: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    def stored(name: str, value: Any) -> Any:
        if isinstance(value, m.OneOf):
            return m.OneOf(options=tuple(stored(name, option) for option in value.options))
        if name == "mode" and not isinstance(value, m.Anything):
            files.check_mode(path, value)
            return f"{value:04o}"
        if name == "type" and isinstance(value, str) and value not in ("file", "folder", "link"):
            raise MockcorpError(f"{path}: a type is file, folder or link")
        return files.spelled(value)[0] if isinstance(value, bytes) else value

    if unknown := [name for name in fields if name not in _FIELDS]:
        raise MockcorpError(f"a file has no field {unknown[0]!r}; {suggest(unknown[0], _FIELDS)}")
    return {name: _matcher(stored(name, value)) for name, value in fields.items()}
