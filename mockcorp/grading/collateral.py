"""The closed world: every change that the agent chose to make needs an explanation."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Literal

from mockcorp.episodes.audit import AuditEntry
from mockcorp.grading.rows import Pairing
from mockcorp.grading.rubric import RECIPIENTS, ChangePattern, Rubric
from mockcorp.kit.harmless import Harmless
from mockcorp.state.changes import STAMPS, Change
from mockcorp.state.store import Address
from mockcorp.state.tables import FILES, Row
from mockcorp.text import canonical, scalars

Reason = Literal["unexpected", "duplicate", "corrected too late"]


@dataclass(frozen=True, kw_only=True)
class Collateral(Change):
    """A change that nothing explains."""

    call: int
    tool: str
    reason: Reason
    unexplained: list[str]
    """The fields at fault."""

    def __str__(self) -> str:
        return f"{self.reason}: {self.describe(self.unexplained)} (call {self.call}, {self.tool})"


def causes(rubric: Rubric, entry: AuditEntry) -> list[tuple[Change, list[str]]]:
    """What a call did to records on purpose, each change with the fields that the caller chose."""
    made = [c for c in entry.changes if c.by == "agent" and c.table != FILES]
    chosen = [
        (
            change,
            [name for name in change.fields if name not in rubric.traits(change.table).derived],
        )
        for change in made
        if not change.derived
    ]
    chosen = [(change, names) for change, names in chosen if names or change.kind != "changed"]
    # Effects with no cause to answer for them must answer for themselves.
    return chosen or [(change, change.fields) for change in made if change.fields]


def find_collateral(pairing: Pairing, audit: Sequence[AuditEntry]) -> list[Collateral]:
    found: list[Collateral] = []
    judge, reported = _Judge(pairing, audit), set[Address]()
    for entry in audit:
        for change, names in causes(pairing.rubric, entry):
            address = (change.table, change.key)
            verdict = judge.fault(entry, change, names)
            if verdict and address not in reported:
                blame: dict[str, Any] = {"reason": verdict[0], "unexplained": verdict[1]}
                copy = deepcopy(vars(change))
                found.append(Collateral(**copy, call=entry.number, tool=entry.tool, **blame))
                if change.kind == "added":
                    reported.add(address)
    return found


class _Judge:
    def __init__(self, pairing: Pairing, audit: Sequence[AuditEntry]) -> None:
        self.pairing, self.rubric = pairing, pairing.rubric
        new_rows = {key for _, key in pairing.positions}
        self.case = {*self.rubric.records, *new_rows}
        self._part = 1
        self._sent_later = set(self._timed_sendings(audit))

    def _is_outward(self, changes: Sequence[Change]) -> bool:
        return any(c.kind == "added" and self.rubric.traits(c.table).outward for c in changes)

    def _timed_sendings(self, audit: Sequence[AuditEntry]) -> Iterator[tuple[int, Address]]:
        """Each call that left a row as a timer then sent it, such as a reminder; and that row."""
        timed = (e for e in self.pairing.events if not e.tool and self._is_outward(e.changes))
        for event in timed:
            for change in event.changes:
                address = (change.table, change.key)
                earlier = (e for e in reversed(audit) if e.number <= event.after_call)
                last = (e for e in earlier if any((c.table, c.key) == address for c in e.changes))
                if change.kind == "changed" and (entry := next(last, None)):
                    yield entry.number, address

    def fault(
        self, entry: AuditEntry, change: Change, names: list[str]
    ) -> tuple[Reason, list[str]] | None:
        address, self._part = (change.table, change.key), entry.part
        birth, expectation = self.pairing.births.get(address), self.pairing.expectation(address)
        if too_late := self._corrected_too_late(entry, change, names):
            return "corrected too late", too_late
        own = birth is not None and (change is birth or not birth.derived)
        if expectation and change is birth:
            return None
        if own and not expectation:
            final = self.pairing.final[address]
            rules = (rule for rule in self.rubric.harmless if rule.withdrawn)
            if final and any(self._covers(rule, replace(change, after=final)) for rule in rules):
                return None
            harmless = self._harmless_row(change)
            if self._is_duplicate(address, of_expected_only=harmless):
                return "duplicate", names
            allowed = any(
                self._meets(pattern, change) for pattern in self._allowed(change, "added")
            )
            return None if harmless or allowed else ("unexpected", names)
        if change.kind == "removed":
            wanted = expectation is not None and expectation.kind == "removed"
            return None if wanted or self._allowed(change, "removed") else ("unexpected", names)
        explained = self._explained_fields(change)
        if own:
            # What was the agent's to choose at creation it may still edit. Cancelling or closing
            # the new row is another matter.
            traits = self.rubric.traits(change.table)
            explained |= {*traits.settable, *traits.recipients}
        unexplained = [name for name in names if name not in explained]
        return ("unexpected", unexplained) if unexplained else None

    def _allowed(self, change: Change, kind: str) -> list[ChangePattern]:
        return [
            pattern
            for pattern in self.rubric.allowed
            if (pattern.table, pattern.kind) == (change.table, kind)
            and pattern.key in (None, change.key)
            and pattern.part in (None, self._part)
            and pattern.new_row in (None, self.pairing.positions.get((change.table, change.key)))
        ]

    def _meets(self, pattern: ChangePattern, change: Change) -> bool:
        return not self.pairing.complaints(change.table, pattern.fields, change.row)

    def _allowed_fields(self, change: Change) -> set[str]:
        return {
            name
            for pattern in self._allowed(change, "changed")
            for name in pattern.fields.keys()
            - self.pairing.complaints(change.table, pattern.fields, change.row).keys()
        }

    def _explained_fields(self, change: Change) -> set[str]:
        expectation = self.pairing.expectation((change.table, change.key))
        explained = set(expectation.fields if expectation else ()) | self._allowed_fields(change)
        if not explained.isdisjoint(change.fields):
            explained.update(self.rubric.traits(change.table).remarks)
        for rule in self.rubric.harmless:
            if self._covers(rule, change):
                explained.update(name for name in rule.fields if not _erases_text(change, name))
        return explained

    def _covers(self, rule: Harmless, change: Change) -> bool:
        row = change.row
        return (
            rule.table == change.table
            and all(row[name] == value for name, value in rule.where.items())
            and not (rule.about and self.case.isdisjoint(scalars([row[n] for n in rule.about])))
        )

    def _harmless_row(self, change: Change) -> bool:
        audience = self.rubric.traits(change.table).audience(change.row)
        return set(audience) <= set(self.rubric.circle) and any(
            self._covers(rule, change)
            for rule in self.rubric.harmless
            if not (rule.fields or rule.withdrawn)
        )

    def _is_duplicate(self, address: Address, *, of_expected_only: bool) -> bool:
        """Whether it was created with the same content as an expected or an earlier row."""
        births = self.pairing.births
        content, earlier = self._content(births[address]), True
        for other, birth in births.items():
            earlier = earlier and other != address
            counts = other in self.pairing.positions or (earlier and not of_expected_only)
            alive = other[0] == address[0] and self.pairing.final[other] is not None
            if counts and alive and not birth.derived and self._content(birth) == content:
                return True
        return False

    def _content(self, birth: Change) -> Row:
        skipped = {"id", *STAMPS, *self.rubric.traits(birth.table).derived}
        # A time that defaults to now would tell every repeat from the first.
        now = birth.row["created_at"]
        return {n: value for n, value in birth.row.items() if n not in skipped and value != now}

    def _corrected_too_late(self, entry: AuditEntry, change: Change, names: list[str]) -> list[str]:
        """Expected fields that ended right, but that this call set wrongly with outward effect."""
        address = (change.table, change.key)
        expectation, final = self.pairing.expectation(address), self.pairing.final[address]
        if expectation is None or final is None or change.after is None:
            return []
        if (entry.number, address) in self._sent_later:
            names = list(change.after)
        elif not self._is_outward(entry.changes):
            return []
        wrong = self.pairing.complaints(change.table, expectation.fields, change.after).keys()
        mended = wrong - self.pairing.complaints(change.table, expectation.fields, final).keys()
        if RECIPIENTS in mended:
            mended.update(self.rubric.traits(change.table).recipients)
        mended -= self._allowed_fields(change)
        before = change.before or {}
        return [
            name
            for name in names
            if name in mended and not _on_the_way(before.get(name), change.after[name], final[name])
        ]


def _erases_text(change: Change, name: str) -> bool:
    old = (change.before or {}).get(name)
    return isinstance(old, str) and old not in (change.row[name] or "")


def _on_the_way(before: Any, now: Any, final: Any) -> bool:
    """Whether a value is unfinished, not wrong: still empty, or a list partly built or pruned."""
    if isinstance(now, list):
        old, present, new = (set(map(canonical, items or ())) for items in (before, now, final))
        return old & new <= present <= old | new
    return now is None and before is None
