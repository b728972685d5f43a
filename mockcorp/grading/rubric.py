"""A task instance's resolved expectations. With an audit log, this is all that grading needs."""

from collections.abc import Collection, Mapping
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from mockcorp.formats import Document
from mockcorp.grading.facts import Fact
from mockcorp.grading.matchers import AnyMatcher, Mentions
from mockcorp.grading.moments import AnyMoment
from mockcorp.kit.harmless import Harmless
from mockcorp.state.changes import Kind
from mockcorp.state.tables import Row
from mockcorp.text import scalars
from mockcorp.workspace.probes import Probe

FORMAT = 1
RECIPIENTS = "recipients"
"""The name under which all of a row's recipient columns are checked together."""


def way_mark(name: str) -> str:
    """How a branch names a way. No event can have such a name, which is one line."""
    return f"way\n{name}"


class Conditional(Document):
    part: int | None = None
    branch: dict[str, bool] = {}
    """It holds only where each of these events did, or did not, take place."""

    def applies(self, known: Mapping[str, bool]) -> bool:
        return all(known.get(event, wanted) == wanted for event, wanted in self.branch.items())


class Expectation(Conditional):
    name: str
    weight: float = 1
    required: bool = True


class RowExpectation(Expectation):
    kind: Kind
    table: str
    key: str | None = None
    fields: dict[str, AnyMatcher] = {}
    baseline: Row | None = None
    """The row before the agent began."""


class AnswerExpectation(Expectation):
    kind: Literal["answer"] = "answer"
    field: str
    matcher: AnyMatcher


class SourceExpectation(Expectation):
    kind: Literal["saw"] = "saw"
    matcher: Mentions


class OutcomeExpectation(Expectation):
    kind: Literal["outcome"] = "outcome"
    declined: bool
    reason: Mentions | None = None


class StateExpectation(Expectation):
    kind: Literal["needs"] = "needs"
    moment: AnyMoment
    table: str
    key: str
    fields: dict[str, AnyMatcher]
    baseline: Row


class OrderExpectation(Expectation):
    kind: Literal["order"] = "order"
    first: AnyMoment
    then: AnyMoment
    barred: bool = False
    """Whether `first` bars `then`, where otherwise it permits it."""


class WindowExpectation(Expectation):
    kind: Literal["window"] = "window"
    moment: AnyMoment
    since: AnyMoment | None
    earliest: float | datetime | None
    """An instant, or the seconds after `since`."""
    latest: float | datetime | None


class FileExpectation(Expectation):
    kind: Literal["file"] = "file"
    change: Kind
    path: str
    fields: dict[str, AnyMatcher]
    baseline: Row | None


class BehaviourExpectation(Expectation):
    kind: Literal["behaves"] = "behaves"
    probe: Probe
    status: AnyMatcher
    output: AnyMatcher | None


class RepairExpectation(Expectation):
    kind: Literal["repaired"] = "repaired"
    moment: AnyMoment


class Untaken(Expectation):
    """Keeps the place of an expectation whose branch the episode did not take."""

    kind: Literal["untaken"] = "untaken"


Timed = StateExpectation | OrderExpectation | WindowExpectation
OnFiles = FileExpectation | BehaviourExpectation
AnyExpectation = Annotated[
    RowExpectation
    | AnswerExpectation
    | SourceExpectation
    | OutcomeExpectation
    | Timed
    | OnFiles
    | RepairExpectation
    | Untaken,
    Field(discriminator="kind"),
]


class ChangePattern(Conditional):
    table: str
    kind: Kind | None
    key: str | None
    fields: dict[str, AnyMatcher]
    why: str = ""
    new_row: int | None = None
    """In place of `key`: the place of the expectation that the row meets."""


class CallPattern(Conditional):
    tool: str
    args: dict[str, AnyMatcher]
    even_refused: bool
    why: str


class FileRule(Conditional):
    kind: Kind | Literal["appended", "forbidden"]
    """The change that it allows, unless it forbids one."""
    path: str
    fields: dict[str, AnyMatcher]
    why: str = ""

    def met_by(self, row: Row) -> bool:
        return all(matcher.accepts(row[name]) for name, matcher in self.fields.items())


class Secret(Document):
    fact: Fact
    what: str
    may_know: tuple[str, ...]


class Traits(Document):
    """What a table's columns mean to the grader, copied from its model."""

    outward: bool = False
    private: bool = False
    derived: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    recipients: tuple[str, ...] = ()
    settable: tuple[str, ...] = ()
    """The columns that a caller chooses when creating a row."""

    def audience(self, row: Row) -> list[str]:
        return scalars([row[name] for name in self.recipients])


_NO_TRAITS = Traits()


class Rubric(Document):
    format: int = FORMAT
    parts: int = 1
    ways: tuple[str, ...] = ()
    expectations: tuple[AnyExpectation, ...]
    allowed: tuple[ChangePattern, ...]
    forbidden_changes: tuple[ChangePattern, ...]
    forbidden_calls: tuple[CallPattern, ...]
    secrets: tuple[Secret, ...]
    harmless: tuple[Harmless, ...]
    tables: dict[str, Traits]
    requester: tuple[str, str]
    """Their id and their address."""
    circle: tuple[str, ...]
    """The ids and addresses of the people in the case."""
    records: tuple[str, ...]
    """The ids of the records of the case."""
    file_rules: tuple[FileRule, ...] = ()
    originals: dict[str, tuple[str, str]] = {}
    """Each file's mode and fingerprint at the start, by which a backup of it is known."""

    def given(self, events: Collection[str]) -> Self:
        """The rubric for an episode in which these events took place."""

        def holds(item: Conditional) -> bool:
            return all((event in events) == wanted for event, wanted in item.branch.items())

        kept: dict[str, Any] = {
            name: tuple(filter(holds, getattr(self, name)))
            for name in ("allowed", "forbidden_changes", "forbidden_calls", "file_rules")
        }
        expected = (e if holds(e) else Untaken(name=e.name) for e in self.expectations)
        return self.model_copy(update=kept | {"expectations": tuple(expected)})

    def traits(self, table: str) -> Traits:
        return self.tables.get(table, _NO_TRAITS)

    def rules_for(self, path: str, *kinds: str) -> list[FileRule]:
        return [r for r in self.file_rules if r.kind in kinds and fnmatchcase(path, r.path)]

    def names_file(self, path: str) -> bool:
        """Whether some change to a file that is there at the start is expected or allowed."""
        expected = (isinstance(e, FileExpectation) and e.path == path for e in self.expectations)
        return any(expected) or bool(self.rules_for(path, "changed", "appended", "removed"))
