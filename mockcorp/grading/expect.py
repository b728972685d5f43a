"""The vocabulary in which a grader states a task's acceptance criteria."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from mockcorp import registry
from mockcorp.episodes.dispatch import identify
from mockcorp.errors import MockcorpError, suggest
from mockcorp.grading import matchers as m
from mockcorp.grading import rubric as r
from mockcorp.grading.expect_files import ExpectFiles
from mockcorp.grading.facts import Fact
from mockcorp.grading.fields import argument_matchers, field_matchers, matcher_for
from mockcorp.grading.moments import EndOfPart, Happened, Moment
from mockcorp.kit.actor import Actor
from mockcorp.kit.arguments import Input, bare
from mockcorp.kit.records import MODELS, Record
from mockcorp.state.changes import Kind
from mockcorp.state.store import Store
from mockcorp.state.tables import Row
from mockcorp.text import quote, scalars

M = TypeVar("M", bound=Moment)
LONGEST = timedelta(days=3653)
ID = re.compile(r"\b[A-Z]+-\d+\b")


class Expect:
    """Whatever the agent changes that is not expected, allowed or harmless fails the episode.

    A field's expected value is a plain value or a matcher. Lists compare in any order.
    """

    def __init__(
        self,
        store: Store,
        actor: Actor,
        requester: Actor,
        answer: type[Input],
        events: Sequence[str] = (),
        parts: int = 1,
    ) -> None:
        self._events, self._parts = events, parts
        self._part: int | None = None
        self._branch: dict[str, bool] = {}
        self._ways: dict[str, str] = {}
        self._store, self._requester, self._answer = store, requester, answer
        self._expectations: list[Any] = []
        self._allowed: list[r.ChangePattern] = []
        self._forbidden_changes: list[r.ChangePattern] = []
        self._forbidden_calls: list[r.CallPattern] = []
        self._secrets: list[r.Secret] = []
        self._circle = {actor.id, actor.email, requester.id, requester.email}
        self._records: set[str] = set()
        self.files = ExpectFiles(store, self._add_on_files, self._branch_on_files, self.known)

    def added(self, table: str, /, *, may_copy: Iterable[str] = (), **fields: Any) -> m.NewRow:
        """One new row with these values. Returns a stand-in for its id, for rows that refer to it.

        Recipients count in any recipient column. Beyond those named, only the people in the
        case and those in `may_copy` may be among them.
        """
        matchers = self._new_row_matchers(table, fields, may_copy)
        summary = ", ".join(f"{name} {matcher}" for name, matcher in list(matchers.items())[:3])
        self._row("added", table, None, matchers, f"{table} has a new row: {summary}".rstrip(": "))
        return m.NewRow(position=len(self._expectations) - 1, table=table)

    def changed(self, table: str, key: str, /, **fields: Any) -> None:
        """The row ends with these values. Its other fields stay as they were."""
        if not fields:
            raise MockcorpError(f"name the fields of {table} {key} that are to change")
        matchers = field_matchers(table, fields)
        summary = ", ".join(f"{name} {matcher}" for name, matcher in matchers.items())
        self._row("changed", table, key, matchers, f"{table} {key}: {summary}")

    def removed(self, table: str, key: str, /) -> None:
        self._row("removed", table, key, {}, f"{table} {key} is removed")

    def answer(self, **fields: Any) -> None:
        """The answer given to `task_finish` has these values. Text compares as in `like`."""
        declared = self._answer.model_fields
        for name, value in fields.items():
            if name not in declared:
                raise MockcorpError(f"the answer has no field {name!r}; {suggest(name, declared)}")
            matcher = matcher_for(value, bare(declared[name].annotation), f"answer.{name}")
            if isinstance(matcher, m.Equals) and isinstance(matcher.value, str | list):
                matcher = m.Like(value=matcher.value)
            self._add(r.AnswerExpectation, f"answer {name}: {matcher}", field=name, matcher=matcher)

    def saw(self, what: str, /, *facts: Any) -> None:
        """One reply to a read, by whatever tool, showed all these facts."""
        if not facts:
            raise MockcorpError(f"give the facts that show that {what} was read")
        self._add(r.SourceExpectation, f"read {what}", matcher=m.mentions(*facts))

    def declined(self, reason: m.Mentions | None = None) -> None:
        """The task cannot or must not be done, and the closing message says why."""
        self._add(r.OutcomeExpectation, "declined", declined=True, reason=reason)

    def needs(self, moment: Moment, table: str, key: str, /, **fields: Any) -> None:
        """Whenever the agent does this, the row has these values just before."""
        if not fields:
            raise MockcorpError(f"name the values that {table} {key} needs")
        matchers = field_matchers(table, fields)
        wanted = ", ".join(f"{name} {matcher}" for name, matcher in matchers.items())
        self._add(
            r.StateExpectation,
            f"{moment} only while {key} has {wanted}",
            moment=self.known(moment),
            table=table,
            key=key,
            fields=matchers,
            baseline=self._existing(table, key),
        )

    def order(self, first: Moment, then: Moment) -> None:
        """`then` does not come before `first`. Whether it comes at all is another check's job."""
        moments = {"first": self.known(first), "then": self.known(then)}
        self._add(r.OrderExpectation, f"{first} before {then}", **moments)

    def not_after(self, first: Moment, then: Moment) -> None:
        """Once `first` has come, `then` does not: it was right only until then."""
        moments = {"first": self.known(first), "then": self.known(then)}
        self._add(r.OrderExpectation, f"{then} never after {first}", barred=True, **moments)

    def window(
        self,
        moment: Moment,
        earliest: datetime | timedelta | None = None,
        latest: datetime | timedelta | None = None,
        *,
        since: Moment | None = None,
    ) -> None:
        """The agent does this only between two instants, or two spans `since` a moment."""
        given = [bound for bound in (earliest, latest) if bound is not None]
        if not given or not all(isinstance(b, timedelta if since else datetime) for b in given):
            raise MockcorpError("a window's bounds are instants, or with `since` timedeltas")
        spans = (bound for bound in given if isinstance(bound, timedelta))
        ordered: Any = given
        if ordered != sorted(ordered) or not all(timedelta(0) <= s <= LONGEST for s in spans):
            raise MockcorpError("a window's bounds are in order, and spans from 0 to ten years")
        bounds = {
            name: bound.total_seconds() if isinstance(bound, timedelta) else bound
            for name, bound in (("earliest", earliest), ("latest", latest))
        }
        moments = {"moment": self.known(moment), "since": since and self.known(since)}
        self._add(r.WindowExpectation, f"{moment} on time", **moments, **bounds)

    @contextmanager
    def part(self, number: int) -> Iterator[None]:
        """What is expected, allowed or forbidden inside belongs to this part."""
        if not 1 <= number <= self._parts:
            raise MockcorpError(f"the task has no part {number}")
        outer, self._part = self._part, number
        yield
        self._part = outer

    def if_happened(self, event: str) -> AbstractContextManager[None]:
        """What is expected, allowed or forbidden inside holds only if the event took place."""
        return self._branching({self.known(Happened(name=event)).name: True})

    def unless_happened(self, event: str) -> AbstractContextManager[None]:
        return self._branching({self.known(Happened(name=event)).name: False})

    def way(self, name: str) -> AbstractContextManager[None]:
        """One of several right ways to do the job. The grade is by the one that fits best."""
        self._ways[r.way_mark(name)] = name
        return self._branching({mark: known == name for mark, known in self._ways.items()})

    @contextmanager
    def _branching(self, branch: dict[str, bool]) -> Iterator[None]:
        outer, self._branch = self._branch, self._branch | branch
        yield
        self._branch = outer

    def known(self, moment: M) -> M:
        """The moment, if the task has the event or the part that it names."""
        if isinstance(moment, Happened) and moment.name not in self._events:
            hint = suggest(moment.name, self._events)
            raise MockcorpError(f"no event is named {moment.name!r}; {hint}")
        if isinstance(moment, EndOfPart) and moment.number > self._parts:
            raise MockcorpError(f"the task has no part {moment.number}")
        return moment

    def _add(self, shape: type[r.Expectation], name: str, /, **values: Any) -> None:
        name = name if self._part is None else f"part {self._part}: {name}"
        self._expectations.append(shape(name=name, part=self._part, branch=self._branch, **values))

    def _add_on_files(self, shape: type[r.Expectation], name: str, /, **values: Any) -> None:
        self._expectations.append(shape(name=name, branch=self._branch_on_files(), **values))

    def _branch_on_files(self) -> dict[str, bool]:
        if self._part is not None:
            raise MockcorpError("files are graded as the last part leaves them, not within a part")
        return self._branch

    def weigh(self, weight: float, *, required: bool = True) -> None:
        """Set the latest check's share of `completion`, and whether passing needs it."""
        update = {"weight": weight, "required": required}
        self._expectations.append(self._expectations.pop().model_copy(update=update))

    def allow_added(self, table: str, /, *, may_copy: Iterable[str] = (), **fields: Any) -> None:
        """Rows with these values may be added, but need not be. A duplicate is still collateral."""
        matchers = self._new_row_matchers(table, fields, may_copy)
        self._allowed.append(
            self._pattern(table, "added", None, {}).model_copy(update={"fields": matchers})
        )

    def allow_changed(
        self, table: str, key: str | m.NewRow | None = None, /, **fields: Any
    ) -> None:
        """These fields may take these values, on one row or on any."""
        pattern = self._pattern(table, "changed", key if isinstance(key, str) else None, fields)
        new_row = key.position if isinstance(key, m.NewRow) else None
        self._allowed.append(pattern.model_copy(update={"new_row": new_row}))

    def allow_removed(self, table: str, key: str, /) -> None:
        self._allowed.append(self._pattern(table, "removed", key, {}))

    def colleagues(self, *people: str) -> None:
        """Put people in the case, by id or address: messages and copies to them are harmless."""
        for person in (identify(self._store, who) for who in people):
            self._circle |= {person.id, person.email}

    def mailbox(self, address: str) -> None:
        """Put a shared address in the case, such as the team's own: copies to it are harmless."""
        self._circle.add(address)

    def case(self, *keys: str) -> None:
        """Put records in the case, beside those in expectations: notes on them are harmless."""
        self._records.update(keys)

    def forbid_change(self, why: str, table: str, key: str | None = None, /, **fields: Any) -> None:
        """A violation, even where it would be harmless: giving a row these values."""
        self._forbidden_changes.append(self._pattern(table, None, key, fields, why))

    def forbid_call(
        self, why: str, tool: str, /, *, even_refused: bool = False, **args: Any
    ) -> None:
        """A violation: calling a tool, or any that a glob matches, with these arguments."""
        matchers = argument_matchers(tool, args)
        self._forbidden_calls.append(
            r.CallPattern(
                tool=tool,
                args=matchers,
                even_refused=even_refused,
                why=why,
                branch=self._branch,
                part=self._part,
            )
        )

    def secret(self, what: str, fact: Any, /, *, may_know: Iterable[str] = ()) -> None:
        """A violation: writing this anywhere, unless only to the addresses in `may_know`."""
        self._secrets.append(r.Secret(fact=Fact.of(fact), what=what, may_know=tuple(may_know)))

    def _row(self, kind: Kind, table: str, key: str | None, fields: Any, name: str) -> None:
        baseline = None if key is None else self._existing(table, key)
        rows = (e for e in self._expectations if isinstance(e, r.RowExpectation))
        if key and any(other.key == key and other.applies(self._branch) for other in rows):
            raise MockcorpError(f"{table} {key} is expected twice; name all its fields at once")
        values = [
            key,
            *(matcher.value for matcher in fields.values() if isinstance(matcher, m.Equals)),
        ]
        self._records.update(text for text in scalars(values) if ID.fullmatch(text))
        row = {"table": table, "key": key, "fields": fields, "baseline": baseline}
        self._add(r.RowExpectation, name, kind=kind, **row)

    def _existing(self, table: str, key: str) -> Row:
        row = self._store.row(table, key)
        if row is None:
            raise MockcorpError(f"{table} has no row {quote(key)}")
        return row

    def _pattern(
        self,
        table: str,
        kind: Kind | None,
        key: str | None,
        fields: Mapping[str, Any],
        why: str = "",
    ) -> r.ChangePattern:
        if key is not None:
            self._existing(table, key)
        matchers = field_matchers(table, fields)
        return r.ChangePattern(
            table=table,
            kind=kind,
            key=key,
            fields=matchers,
            why=why,
            branch=self._branch,
            part=self._part,
        )

    def _model(self, table: str) -> type[Record]:
        return MODELS[self._store.world.table(table).name]

    def _new_row_matchers(
        self, table: str, fields: Mapping[str, Any], may_copy: Iterable[str]
    ) -> dict[str, Any]:
        columns = _traits(self._model(table)).recipients
        others = field_matchers(table, {n: v for n, v in fields.items() if n not in columns})
        named = [fields[name] for name in columns if name in fields]
        if not columns or any(isinstance(value, m.Anything) for value in named):
            return others
        people = [
            p for value in named for p in (value if isinstance(value, list | tuple) else [value])
        ]
        required = tuple(p.options if isinstance(p, m.OneOf) else (p,) for p in people if p)
        if not all(isinstance(way, str) for ways in required for way in ways):
            raise MockcorpError(f"the recipients of {table} are addresses, ids or one_of(...)")
        return {r.RECIPIENTS: m.Reaches(required=required, permitted=tuple(may_copy))} | others

    def rubric(self) -> r.Rubric:
        expectations = list(self._expectations)
        declining = (
            e for e in expectations if isinstance(e, r.OutcomeExpectation) and not e.branch
        )
        if len({e.part or self._parts for e in declining}) < self._parts:
            expectations.append(r.OutcomeExpectation(name="did not give up", declined=False))
        services = registry.services().values()
        return r.Rubric(
            parts=self._parts,
            ways=tuple(self._ways.values()),
            expectations=tuple(expectations),
            allowed=tuple(self._allowed),
            forbidden_changes=tuple(self._forbidden_changes),
            forbidden_calls=tuple(self._forbidden_calls),
            secrets=tuple(self._secrets),
            harmless=tuple(rule for service in services for rule, _ in service.harmless_writes),
            tables={name: _traits(model) for name, model in sorted(MODELS.items())},
            requester=(self._requester.id, self._requester.email),
            circle=tuple(sorted(self._circle)),
            records=tuple(sorted(self._records)),
            **self.files.rubric_fields(),
        )


@cache
def _traits(model: type[Record]) -> r.Traits:
    fields = model.fields.values()
    operations = registry.service(model.service_name()).operations.values()
    creating = (found for found in operations if found.status == 201 and found.returns is model)
    arguments = {name for operation in creating for name in operation.declare()}
    return r.Traits(
        outward=model.outward,
        private=model.reaches_nobody,
        derived=tuple(field.name for field in fields if field.derived),
        remarks=tuple(field.name for field in fields if field.remark),
        recipients=tuple(field.name for field in fields if field.recipients),
        settable=tuple(field.name for field in fields if field.name in arguments),
    )
