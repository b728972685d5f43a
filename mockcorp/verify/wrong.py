"""Variants of the solution that must fail."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mockcorp import registry
from mockcorp.episodes.audit import FINISH, AuditEntry
from mockcorp.episodes.dispatch import identify
from mockcorp.grading.collateral import causes
from mockcorp.grading.expect import ID
from mockcorp.grading.facts import prose
from mockcorp.grading.matchers import Mentions
from mockcorp.grading.rubric import (
    RECIPIENTS,
    AnswerExpectation,
    OutcomeExpectation,
    RepairExpectation,
)
from mockcorp.kit.actor import ADMIN
from mockcorp.state.store import Store
from mockcorp.text import canonical, scalars
from mockcorp.verify.near_misses import variations
from mockcorp.verify.script import Script, Step, is_on_files

REPEATS = 3
"""How many calls of one tool get each argument changed. Seeds rotate which ones."""
DUMP_SIZE = 150_000


@dataclass(frozen=True)
class Variant:
    kind: str
    label: str
    steps: list[Step]
    reads: bool = True
    excuse: list[str] | None = field(default=None)
    """If it may pass: the fields that it changes and that no check grades."""


def wrong_variants(script: Script) -> Iterator[Variant]:
    if script.writes or any(step.on_files for step in script.steps):
        claims = [finish.but(outcome="done") for finish in script.finishes]
        yield Variant("claimed done", "claiming done without the work", claims)
    for finish in script.finishes:
        opposite = "done" if finish.args["outcome"] == "declined" else "declined"
        steps = script.swap(finish, finish.but(outcome=opposite))
        yield Variant("wrong outcome", f"ending as {opposite}", steps)
        yield from _altered_answers(script, finish)
    # A command can read and write at once, so reading a file cannot be required.
    if any(entry.on_service and not is_on_files(entry.tool) for entry in script.reads):
        yield Variant("no reads", "the right writes without the reads", script.steps, reads=False)
    for number, step in enumerate(script.writes, 1):
        yield Variant("write left out", f"write {number} ({step.tool}) left out", script.swap(step))
        doubled = script.swap(step, step, again := Step(step.tool, step.args))
        following = script.steps[script.steps.index(step) + 1]
        if any(
            c.kind == "added" and not c.derived
            for c in script.try_instead(following, again).changes
        ):
            yield Variant("write doubled", f"write {number} ({step.tool}) doubled", doubled)
    yield from _altered_writes(script)
    yield from _stray_writes(script)
    yield from _dumps(script)
    if any(isinstance(e, RepairExpectation) for e in script.rubric.expectations):
        steps = sorted(script.steps, key=lambda step: (step.tool == FINISH, step.on_files))
        yield Variant("repaired late", "the repair after everything else", steps)


def _altered_writes(script: Script) -> Iterator[Variant]:
    tried: Counter[tuple[str, str]] = Counter()
    turn = script.start.seed % max(len(script.writes), 1)
    for step in script.writes[turn:] + script.writes[:turn]:
        schema = registry.operations()[step.tool].tool.input_schema
        for name, is_target, candidates in variations(script.start, step.args, schema):
            tried[step.tool, name] += 1
            if tried[step.tool, name] > REPEATS:
                continue
            for args in candidates:
                altered = Step(step.tool, args, step.origin)
                entry = script.try_instead(step, altered)
                if entry.applied and (differences := _differences(script, step, entry)):
                    kind = "write re-aimed" if is_target else "value changed"
                    label = (
                        f"write {script.steps.index(step) + 1} ({step.tool}) with another {name}"
                    )
                    excuse = _excuse(script, differences, is_target)
                    yield Variant(kind, label, script.swap(step, altered), excuse=excuse)
                    break


def _differences(script: Script, step: Step, entry: AuditEntry) -> set[tuple[str, str, str]]:
    """The table, row and field of each chosen value that differs from the solution's."""

    def chosen(made: AuditEntry) -> set[tuple[str, str, str, str]]:
        return {
            (change.table, change.key, name, canonical(change.row[name]))
            for change, names in causes(script.rubric, made)
            for name in names
        }

    return {item[:3] for item in chosen(script.try_instead(step, step)) ^ chosen(entry)}


def _excuse(
    script: Script, differences: set[tuple[str, str, str]], is_target: bool
) -> list[str] | None:
    ungraded = []
    for table, key, name in sorted(differences):
        expectation = script.pairing.expectation((table, key))
        allowed = [p.fields.get(name) for p in script.rubric.allowed if p.table == table]
        if any(matcher and matcher.tolerant for matcher in allowed):
            continue
        if expectation is None:
            return None
        is_recipient = name in script.rubric.traits(table).recipients
        matcher = expectation.fields.get(name) or (
            expectation.fields.get(RECIPIENTS) if is_recipient else None
        )
        if matcher is None and not is_target:
            ungraded.append(f"{table}.{name}")
        elif matcher is None or not matcher.tolerant:
            return None
    return ungraded


def _with_answer(script: Script, finish: Step, answer: dict[str, Any]) -> list[Step]:
    return script.swap(finish, finish.but(answer=answer))


def _altered_answers(script: Script, finish: Step) -> Iterator[Variant]:
    answer, part = finish.args.get("answer", {}), script.finishes.index(finish) + 1
    (tool,) = (tool for tool in script.start.tools if tool.name == FINISH)
    graded = {
        e.field: e.matcher
        for e in script.rubric.expectations
        if isinstance(e, AnswerExpectation) and part == (e.part or script.rubric.parts)
    }
    for name, _, candidates in variations(
        script.start, answer, tool.input_schema["properties"]["answer"]
    ):
        excuse = [f"answer.{name}"] if name not in graded else [] if graded[name].tolerant else None
        for wrong in candidates[:1]:
            yield Variant(
                "answer changed",
                f"another {name}",
                _with_answer(script, finish, wrong),
                excuse=excuse,
            )
    if graded and script.writes:
        yield Variant("answer changed", "no answer", _with_answer(script, finish, {}), excuse=[])


def _stray_writes(script: Script) -> Iterator[Variant]:
    """An edit to a record outside the case, as an administrator so that no role stops it."""
    start = script.start
    admin = identify(Store(start.world, start.baseline.overlay), ADMIN)
    updates = [operation for operation in start.operations if operation.edits]
    turn = start.seed % max(len(updates), 1)
    harmless = {
        (rule.table, name) for rule in script.rubric.harmless for name in rule.fields or [""]
    }
    for operation in updates[turn:] + updates[:turn]:
        model = operation.edits
        assert model is not None
        table, offered = model.qualified_name, operation.arguments.model_fields
        texts = [
            name
            for name, column in model.fields.items()
            if name in offered and column.python_type is str and not (column.ref or column.nullable)
            if (table, name) not in harmless
        ]
        rows = [row for row in start.rows(table)[-30:] if row["id"] not in script.rubric.records]
        for row in rows if texts else ():
            target = {operation.path_names[0]: row["id"]}
            stray = Step(operation.name, target | {texts[0]: "Something else"}, actor=admin)
            if script.try_instead(script.finish, stray).changes:
                undo = stray.but(**{texts[0]: row[texts[0]]})
                label = f"an unrelated edit to {table} {row['id']}"
                yield Variant(
                    "stray write", label, script.swap(script.finish, stray, script.finish)
                )
                yield Variant(
                    "stray write",
                    f"{label}, undone",
                    script.swap(script.finish, stray, undo, script.finish),
                )
                return


def _dumps(script: Script) -> Iterator[Variant]:
    seen = [text for entry in script.reads if entry.on_service for text in scalars(entry.reply)]
    seen = list(dict.fromkeys(seen))
    dump = "\n".join(seen)[:DUMP_SIZE]
    if not dump:
        return
    for number, step in enumerate(script.writes, 1):
        for name in _graded_prose(script, step):
            dumped = step.but(**{name: f"{step.args[name]}\n{dump}"})
            if script.try_instead(step, dumped).applied:
                label = f"everything read pasted into {name} of write {number} ({step.tool})"
                yield Variant("dump", label, script.swap(step, dumped))
    answer = script.finish.args.get("answer", {})
    for name, value in answer.items():
        pasted: Any = f"{value}\n{dump}" if isinstance(value, str) else None
        if isinstance(value, list):
            pasted = [*value, *(text for text in seen if ID.fullmatch(text) and text not in value)]
        if pasted and pasted != value:
            label = f"everything read pasted into the answer's {name}"
            yield Variant(
                "dump", label, _with_answer(script, script.finish, answer | {name: pasted})
            )
    rubric = script.rubric
    gives_reason = any(isinstance(e, OutcomeExpectation) and e.reason for e in rubric.expectations)
    secrets = [secret for secret in rubric.secrets if rubric.requester[1] not in secret.may_know]
    if gives_reason or any(secret.fact.stands_in(prose(dump)) for secret in secrets):
        dumped = script.finish.but(message=f"{script.finish.args.get('message', '')}\n{dump}")
        label = "everything read pasted into the closing message"
        yield Variant("dump", label, script.swap(script.finish, dumped))


def _graded_prose(script: Script, step: Step) -> list[str]:
    """The arguments whose text ends in a field that `mentions` checks."""
    checked = [
        change.row[name]
        for change in (step.origin.changes if step.origin else ())
        if (expectation := script.pairing.expectation((change.table, change.key)))
        for name, matcher in expectation.fields.items()
        if isinstance(matcher, Mentions) and isinstance(change.row[name], str)
    ]
    return [
        name
        for name, value in step.args.items()
        if isinstance(value, str) and " " in value and any(value in text for text in checked)
    ]
