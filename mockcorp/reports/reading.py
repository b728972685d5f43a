"""Reading every source, and filling in what its lines leave out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mockcorp.counting import counted
from mockcorp.episodes.audit import AuditEntry
from mockcorp.errors import MockcorpError
from mockcorp.grading.rubric import Rubric
from mockcorp.reports.columns import read_results
from mockcorp.reports.results import Result
from mockcorp.reports.sources import Source, find_sources
from mockcorp.reports.tables import read_table
from mockcorp.runs.evidence import StoredTrial
from mockcorp.runs.trial import particulars


@dataclass
class Reading:
    sources: list[Source]
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def at_least(value: float, limit: float) -> bool:
    """0.1 + 0.7 is a hair below 0.8 in binary, and reaches it all the same."""
    return value >= limit - 1e-12 * abs(limit) - 1e-15


def read_all(
    paths: Sequence[Path],
    threshold: float | None,
    reported_by: str | None = None,
    release: str | None = None,
) -> Reading:
    reading, decided = Reading(find_sources(paths)), 0
    for position, source in enumerate(reading.sources):
        notes: list[str] = []
        results, made_on = _read(source, position, notes), source.release or release
        for result in results:
            result.reported_by = result.reported_by or reported_by
            result.release = result.release or made_on
            if result.passed is None and threshold is not None:
                result.passed = at_least(result.score, threshold)
            elif not result.error:
                decided += 1
        reading.results += results
        reading.notes += [f"{source.given}: {note}" for note in notes]
    if not reading.results:
        raise MockcorpError(f"{', '.join(map(str, paths))}: no trial has finished")
    reading.notes += _engine_notes(reading.sources)
    if threshold is not None and decided:
        reading.notes.append(
            f"--threshold was not used for {counted(decided, 'trial')} where `passed` is given."
        )
    return reading


def _engine_notes(sources: Sequence[Source]) -> Iterator[str]:
    """A release locks content, and not the services and the engine that serve and grade it."""
    codes: dict[str, set[str]] = {}
    for source in sources:
        if stamp := source.settings.get("release"):
            codes.setdefault(str(stamp), set()).add(str(source.settings.get("code_hash")))
    for stamp, used in sorted(codes.items()):
        if len(used) > 1:
            yield (
                f"The release {stamp} was run on {len(used)} versions of mockcorp's code, "
                "whose tools or grading may differ."
            )


def _read(source: Source, position: int, notes: list[str]) -> list[Result]:
    try:
        content = source.file.read_bytes()
    except OSError as error:
        raise MockcorpError(f"cannot read {source.file}: {error.strerror}") from None
    results = []
    if source.folder and (whole := _whole_lines(content)) != content:
        content = whole
        notes.append("Left out the last line, which was cut off.")
    if not source.folder or content.strip():
        table = read_table(source.file, content)
        results = read_results(table, source.folder, position)
        notes += table.notes
    if len(results) < source.planned:
        notes.append(
            f"The run is unfinished, with {len(results):,} of {source.planned:,} trials. "
            "The command that began it resumes it."
        )
    taken, locked = source.coverage
    if taken < locked:
        notes.append(f"The run covers only {taken:,} of the {locked:,} instances of its release.")
    if source.folder and (lost := sum(not _recover(r) for r in results if _is_older(r))):
        notes.append(
            f"The evidence of {counted(lost, 'trial')} cannot be read, so the calls by tool, "
            "the faults met and whether to decline are unknown there."
        )
    numbered = [(r.agent, r.instance, r.trial) for r in results if r.trial is not None]
    if repeats := len(numbered) - len(set(numbered)):
        notes.append(
            f"Counted {counted(repeats, 'row')} with the agent, instance and trial of an earlier "
            "one. Remove any that are copies."
        )
    return results


def _whole_lines(content: bytes) -> bytes:
    """A run that is under way, or was killed, may have written half of its last line."""
    end = max(content.rfind(b"\n"), content.rfind(b"\r")) + 1
    if end == len(content) or not content.startswith(b"{"):
        return content
    try:
        json.loads(content[end:])
    except (ValueError, RecursionError):
        return content[:end]
    return content


def _is_older(result: Result) -> bool:
    return result.tool_calls is None or result.infeasible is None


def _recover(result: Result) -> bool:
    """Older runs kept these only in the evidence."""
    assert result.folder
    try:
        evidence = StoredTrial(result.folder, {"evidence": result.evidence}).evidence()
        audit = [AuditEntry.from_dict(entry) for entry in evidence["end"]["audit"]]
        found = particulars(Rubric.model_validate(evidence["rubric"]), audit)
    except (KeyError, TypeError, ValueError, AttributeError):
        return False
    for name, value in found.items():
        setattr(result, name, value)
    return True
