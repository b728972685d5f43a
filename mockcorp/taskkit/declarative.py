"""A task that is `task.yaml` alone: its rows, expectations and solution are data."""

from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from pydantic import TypeAdapter

from mockcorp.episodes.audit import FINISH
from mockcorp.errors import MockcorpError
from mockcorp.grading import Expect, mentions
from mockcorp.grading.written import matcher_from, matchers_from, moment_from
from mockcorp.kit.values import Instant
from mockcorp.staging.given_rows import plant_row
from mockcorp.staging.planter import Planter
from mockcorp.taskkit.desk import Desk, Refused
from mockcorp.taskkit.placeholders import fill_all
from mockcorp.taskkit.spec import Spec, Statement
from mockcorp.text import plain

Facts = dict[str, dict[str, Any]]
"""The planted rows that were named with `as`."""


class _Trigger:
    """Leaves `{trigger.id}` as it is, for the event to fill in when its moment comes."""

    def __getattr__(self, name: str) -> str:
        return f"{{trigger.{name}}}"


def plant(spec: Spec, stage: Planter) -> Facts:
    facts: Facts = {}
    for table, rows in spec.rows.items():
        for position, row in enumerate(rows):
            where = f"rows.{table}[{position}]"
            values = fill_all({name: value for name, value in row.items() if name != "as"}, facts)
            record = plant_row(stage, table, values, where)
            if "as" in row:
                if str(row["as"]) in facts:
                    raise MockcorpError(f"{where}: another row is already called {row['as']}")
                facts[str(row["as"])] = {name: getattr(record, name) for name in record.fields}
    stage.scheduled += fill_all(list(spec.events), {"trigger": _Trigger()} | facts)
    return facts


def grade(spec: Spec, expect: Expect, facts: Facts) -> None:
    for position, written in enumerate(spec.expect):
        try:
            statement = Statement.model_construct(**fill_all(dict(written), facts))
            with ExitStack() as scopes:
                for scope in ("part", "way", "if_happened", "unless_happened"):
                    if (given := getattr(statement, scope)) is not None:
                        scopes.enter_context(getattr(expect, scope)(given))
                _state(expect, statement)
        except (ValueError, TypeError, OverflowError) as error:
            raise MockcorpError(f"expect[{position}]: {' '.join(str(error).split())}") from None


def _state(expect: Expect, statement: Statement) -> None:
    (verb,) = statement.verbs
    subject, fields = getattr(statement, verb), matchers_from(statement.fields)
    if verb == "saw":
        expect.saw("its source", *map(matcher_from, subject))
    elif verb == "declined":
        expect.declined(mentions(*map(matcher_from, subject)) if subject else None)
    elif verb == "answer":
        expect.answer(**matchers_from(subject))
    elif verb in ("order", "not_after"):
        getattr(expect, verb)(*map(moment_from, subject))
    elif verb == "needs":
        moment = moment_from(statement.when or {"writing": subject, "id": statement.id})
        expect.needs(moment, subject, statement.id or "", **fields)
    elif verb == "window":
        bounds = map(_bound, (statement.earliest, statement.latest))
        since = moment_from(statement.since) if statement.since else None
        expect.window(moment_from(subject), *bounds, since=since)
    else:
        row = [subject] if statement.id is None else [subject, statement.id]
        getattr(expect, verb)(*row, **fields)


def _bound(given: Any) -> Any:
    if isinstance(given, int | float):
        return timedelta(seconds=given)
    return given and TypeAdapter(Instant).validate_python(plain(given))


def solve(spec: Spec, desk: Desk, facts: Facts) -> None:
    """The steps of this part. Each `task_finish` among the steps ends one."""
    mistake = next(filter(desk.slips, spec.mistakes), None)
    steps = spec.mistakes[mistake] if mistake else spec.solution
    if not steps:
        raise MockcorpError("this task has no solution to run")
    part = 1
    for position, step in enumerate(steps):
        place = f"mistakes.{mistake}[{position}]" if mistake else f"solution[{position}]"
        try:
            if part == desk.part:
                desk.call(step.tool, **fill_all(step.args, facts))
        except Refused as refusal:
            refusal.place = place
            raise
        except MockcorpError as error:
            raise MockcorpError(f"{place}: {error}") from None
        part += step.tool == FINISH
    if part <= desk.part:
        desk.finish()
