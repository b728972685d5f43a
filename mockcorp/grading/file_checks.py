"""Checks on the workspace: what its files hold, how they behave, and since when."""

from collections.abc import Sequence
from itertools import zip_longest

from mockcorp.episodes.audit import AuditEntry, Happening
from mockcorp.grading import rubric as r
from mockcorp.grading.matchers import Equals, Matcher
from mockcorp.grading.timing import where
from mockcorp.state.changes import Change
from mockcorp.state.tables import FILES, Row
from mockcorp.text import quote
from mockcorp.workspace.files import is_scratch
from mockcorp.workspace.probes import NOT_RUN, Edits, Observe


def file_changes(happening: Happening) -> list[Change]:
    return [c for c in happening.changes if c.table == FILES and not is_scratch(c.key)]


def edits_in(past: Sequence[Happening]) -> dict[str, Row | None]:
    return {change.key: change.after for happening in past for change in file_changes(happening)}


def failure(expectation: r.OnFiles, edits: Edits, observe: Observe) -> str | None:
    if isinstance(expectation, r.BehaviourExpectation):
        return _misbehaviour(expectation, edits, observe)
    path = expectation.path
    row = edits.get(path, expectation.baseline)
    if expectation.change == "removed":
        return None if row is None else f"{path}: still exists, expected it removed"
    if row is None:
        return f"{path}: does not exist"
    unmet = (
        (n, matcher) for n, matcher in expectation.fields.items() if not matcher.accepts(row[n])
    )
    wrong = "; ".join(f"{name} {_complaint(matcher, row[name])}" for name, matcher in unmet)
    return f"{path}: {wrong}" if wrong else None


def repair_failure(
    expectation: r.RepairExpectation, rubric: r.Rubric, past: Sequence[Happening], observe: Observe
) -> str | None:
    checks = [e for e in rubric.expectations if isinstance(e, r.OnFiles) and e.required]
    for position, happening in enumerate(past):
        if expectation.moment.found_in(happening) is not None:
            edits = edits_in(past[:position])
            if unmet := next((e for e in checks if failure(e, edits, observe)), None):
                return (
                    f"{expectation.moment} came before the repair: {unmet.name} {where(happening)}"
                )
    return None


def forbidden(rubric: r.Rubric, entry: AuditEntry) -> list[str]:
    return [
        f"{rule.why}: {change.key}"
        for change in file_changes(entry)
        for rule in rubric.rules_for(change.key, "forbidden")
        if any(name in change.fields for name in rule.fields or change.fields)
        if not rule.fields or (change.after and rule.met_by(change.after))
    ]


def _misbehaviour(
    expectation: r.BehaviourExpectation, edits: Edits, observe: Observe
) -> str | None:
    seen, output = observe(expectation.probe, edits), expectation.output
    if seen.exit_code == NOT_RUN:
        return f"{expectation.name}: {seen.remark}"
    if not expectation.status.accepts(seen.exit_code):
        problem = f"exit status {expectation.status.complaint(seen.exit_code)}"
    elif output and not output.accepts(seen.stdout.rstrip()):
        problem = f"output {_complaint(output, seen.stdout.rstrip())}"
    else:
        return None
    said = f" ({seen.remark.splitlines()[-1]})" if seen.remark else ""
    return f"{expectation.name}: {problem}{said}"


def _complaint(matcher: Matcher, text: str) -> str:
    if isinstance(matcher, Equals) and "\n" in f"{text}{matcher.value}":
        pairs = zip_longest(text.split("\n"), str(matcher.value).split("\n"))
        for number, (found, wanted) in enumerate(pairs, 1):
            if found != wanted:
                shown = (
                    "missing" if line is None else quote(line, 120) for line in (found, wanted)
                )
                return "line {} is {}, expected {}".format(number, *shown)
    return matcher.complaint(text)
