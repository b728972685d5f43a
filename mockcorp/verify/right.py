"""Variants of the solution that must pass."""

from collections.abc import Iterator

from mockcorp import registry
from mockcorp.episodes.audit import FINISH
from mockcorp.grading.expect import ID
from mockcorp.kit.harmless import Case
from mockcorp.text import canonical
from mockcorp.verify.script import Script, Step
from mockcorp.verify.wrong import Variant


def right_variants(script: Script) -> Iterator[Variant]:
    yield Variant("replayed", "the solution's writes replayed", script.steps)
    steps = [step for run in _runs(script) for step in _reordered(run)]
    if steps != script.steps and _is_independent(script, steps):
        yield Variant("reordered", "independent writes in reverse order", steps)
    reads = [
        Step(operation.name, {})
        for operation in script.start.operations
        if operation.method == "GET" and not operation.tool.input_schema.get("required")
    ]
    turn = script.start.seed % 4
    yield Variant("extra reads", "with extra reads", [*reads[turn::4], *script.steps])
    for step in _harmless_writes(script):
        if script.try_instead(script.steps[0], step).changes:
            yield Variant("harmless write", f"with a harmless {step.tool}", [step, *script.steps])


def _runs(script: Script) -> Iterator[list[Step]]:
    """The groups of steps that may change places: where time matters, with no read between."""
    run: list[Step] = []
    for step in script.steps:
        apart = script.timed and run and step.number > run[-1].number + 1
        if run and (apart or FINISH in (step.tool, run[-1].tool)):
            yield run
            run = []
        run.append(step)
    yield run


def _is_independent(script: Script, steps: list[Step]) -> bool:
    """A refusal shows a dependency that the rows did not, such as a room that one move frees."""
    replay = script.replay(steps)
    ordered = (check for check in replay.grade.checks if check.kind in ("order", "needs"))
    return (
        all(entry.applied for entry in replay.entries.values())
        and all(check.passed for check in ordered)
        and replay.happened == script.replay(script.steps).happened
    )


def _reordered(run: list[Step]) -> list[Step]:
    """The writes as far from their order as their dependencies allow."""

    def touched(step: Step) -> set[str]:
        return {change.key for change in step.origin.changes} if step.origin else set()

    def depends(later: Step, earlier: Step) -> bool:
        # What a command reads is not known, and what is said of files follows from them.
        return (
            later.on_files
            or earlier.on_files
            or any(
                touched(one) & (touched(other) | set(ID.findall(canonical(other.args))))
                for one, other in ((later, earlier), (earlier, later))
            )
        )

    waiting, order = list(run), []
    while waiting:
        ready = [s for n, s in enumerate(waiting) if not any(depends(s, e) for e in waiting[:n])]
        order.append(ready[-1])
        waiting.remove(ready[-1])
    return order


def _harmless_writes(script: Script) -> Iterator[Step]:
    instance, start = script.instance, script.start
    case = Case(instance.actor, instance.requester, frozenset(script.rubric.records), start.rows)
    forbidden = {pattern.table for pattern in script.rubric.forbidden_changes}
    for name in start.services:
        for rule, example in registry.service(name).harmless_writes:
            if rule.table not in forbidden and (call := example(case)):
                yield Step(*call)
