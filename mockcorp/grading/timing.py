"""Checks on when the agent acted: in what order, at what time, and on what state."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from mockcorp.episodes.audit import Event, Happening
from mockcorp.grading import rubric as r
from mockcorp.state.tables import Row
from mockcorp.text import instant


def where(happening: Happening) -> str:
    if isinstance(happening, Event):
        return f"({happening.name})"
    return f"(call {happening.number}, {happening.tool})"


def order_failure(expectation: r.OrderExpectation, past: Sequence[Happening]) -> str | None:
    first, then, has_come = expectation.first, expectation.then, False
    for happening in past:
        if has_come == expectation.barred and then.found_in(happening) is not None:
            return f"{then} came {'after' if has_come else 'before'} {first} {where(happening)}"
        has_come = has_come or first.found_in(happening) is not None
    return None


def window_failure(expectation: r.WindowExpectation, past: Sequence[Happening]) -> str | None:
    since, origin = expectation.since, None
    for happening in past:
        if expectation.moment.found_in(happening) is not None:
            if since and origin is None:
                return f"{expectation.moment} came before {since} {where(happening)}"
            at = happening.at.replace(microsecond=0)
            earliest, latest = (
                _bound(b, origin) for b in (expectation.earliest, expectation.latest)
            )
            came = f"{expectation.moment} came at {instant(at)}"
            if earliest and at < earliest:
                return f"{came}, expected no earlier than {instant(earliest)} {where(happening)}"
            if latest and at > latest:
                return f"{came}, expected no later than {instant(latest)} {where(happening)}"
        if since and origin is None and since.found_in(happening) is not None:
            origin = happening.at.replace(microsecond=0)
    return None


def _bound(given: datetime | float | None, origin: datetime | None) -> datetime | None:
    if isinstance(given, int | float):
        return origin and origin + timedelta(seconds=given)
    return given


def state_failure(expectation: r.StateExpectation, past: Sequence[Happening]) -> str | None:
    address = (expectation.table, expectation.key)
    row: Row | None = expectation.baseline
    for happening in past:
        if expectation.moment.found_in(happening) is not None:
            wrong = [
                f"{name} {matcher.complaint(row[name])}" if row else "it is gone"
                for name, matcher in expectation.fields.items()
                if not (row and matcher.accepts_field(row, name))
            ]
            if wrong:
                found = "; ".join(dict.fromkeys(wrong))
                return f"{' '.join(address)} at {expectation.moment}: {found} {where(happening)}"
        for change in happening.changes:
            if (change.table, change.key) == address:
                row = change.after
    return None
