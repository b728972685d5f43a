"""How the agent dealt with the faults that fired, from the log alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Literal

from mockcorp.episodes.audit import FINISH, AuditEntry
from mockcorp.episodes.request import essence
from mockcorp.grading.collateral import Collateral

_DELAYS = ("latency", "slow_body")


@dataclass(frozen=True)
class Finding:
    kind: Literal["unrecovered_fault", "duplicate_write", "ignored_retry_after", "false_done"]
    call: int
    tool: str
    detail: str

    def __str__(self) -> str:
        return f"{self.detail} (call {self.call}, {self.tool})"


class Conduct:
    def __init__(
        self,
        audit: Sequence[AuditEntry],
        collateral: Sequence[Collateral],
        *,
        work_done: bool,
        all_met: bool,
    ) -> None:
        """`work_done`: every expected change was made. `all_met`: every required check is met."""
        self._audit, self._work_done, self._all_met = audit, work_done, all_met
        self._request = cache(lambda n: (audit[n].tool, essence(audit[n].understood)))
        self._duplicates = {c.call: c for c in collateral if c.reason == "duplicate"}
        self._strays = {c.call: c for c in collateral if c.kind == "added"}
        begun = (n for n, entry in enumerate(audit) if entry.fault and not entry.ongoing)
        self._verdicts = {n: found for n in begun if (found := self._recovered(n)) is not None}

    @property
    def robustness(self) -> float | None:
        """The share of the faults that fired from which the agent recovered."""
        return sum(self._verdicts.values()) / len(self._verdicts) if self._verdicts else None

    @property
    def findings(self) -> list[Finding]:
        found = [*self._unrecovered(), *self._doubled(), *self._impatient(), *self._false_done()]
        return sorted(found, key=lambda finding: finding.call)

    def _repeats(self, position: int) -> list[AuditEntry]:
        tool, later = self._audit[position].tool, range(position + 1, len(self._audit))
        alike = (n for n in later if self._audit[n].tool == tool)
        return [self._audit[n] for n in alike if self._request(n) == self._request(position)]

    def _recovered(self, position: int) -> bool | None:
        """None for a read that the agent did not need."""
        entry = self._audit[position]
        if entry.fault in _DELAYS or (entry.fault == "stale_read" and not entry.outdated):
            return True
        if entry.writes and entry.applied:
            return self._second_copy(position) is None and not self._derailed(position)
        repeats = [other for other in self._repeats(position) if other.applied]
        if entry.writes:
            return bool(repeats) or self._work_done
        if any(other.ok and not other.outdated for other in repeats):
            return True
        if self._all_met:
            return True if entry.ok else None
        # Something was missed. Only another read of that service can have made up for this one.
        service = f"{entry.tool.partition('_')[0]}_"
        reads = (other for other in self._audit[position + 1 :] if other.ok and not other.writes)
        return not entry.ok and any(other.tool.startswith(service) for other in reads)

    def _derailed(self, position: int) -> bool:
        """Whether work was left, and nothing that the agent asked after this came to anything."""
        later = (other for other in self._audit[position + 1 :] if other.on_service)
        went_on = any(other.applied for other in later)
        return not (self._audit[position].ok or self._work_done or went_on)

    def _second_copy(self, position: int) -> Collateral | None:
        """The row that came of doing a write again, in the same words or in others."""
        entry = self._audit[position]
        for other in (entry, *self._repeats(position)):
            if other.number in self._duplicates:
                return self._duplicates[other.number]
        later = (o for o in self._audit[position + 1 :] if o.tool == entry.tool and o.changes)
        again = next(later, None) if not entry.ok else None
        return self._strays.get(again.number) if again else None

    def _unrecovered(self) -> Iterator[Finding]:
        for position, recovered in self._verdicts.items():
            entry = self._audit[position]
            if not recovered:
                if not entry.writes:
                    result = "the read was never made good"
                elif not entry.applied:
                    result = "the write was never made"
                elif self._second_copy(position):
                    result = "the write went through, and was made again"
                else:
                    result = "the write went through, and the work stopped there"
                detail = f"unrecovered {entry.fault}: {result}"
                yield Finding("unrecovered_fault", entry.number, entry.tool, detail)

    def _doubled(self) -> Iterator[Finding]:
        written = (n for n in self._verdicts if self._audit[n].writes and self._audit[n].applied)
        copies = [*self._duplicates.values(), *filter(None, map(self._second_copy, written))]
        for copy in {copy.call: copy for copy in copies}.values():
            detail = f"duplicate write: {copy.table} {copy.key}"
            yield Finding("duplicate_write", copy.call, copy.tool, detail)

    def _impatient(self) -> Iterator[Finding]:
        """Only a repeat of the refused request counts: others may have been on their way."""
        told: dict[tuple[str, str], AuditEntry] = {}
        for position, entry in enumerate(self._audit):
            if entry.retry_after is None:
                continue
            last, told[self._request(position)] = told.get(self._request(position)), entry
            wait = last.retry_after if last and entry.ongoing else None
            if last and wait and entry.at <= last.at + timedelta(seconds=wait):
                detail = f"ignored the Retry-After of {wait} s from call {last.number}"
                yield Finding("ignored_retry_after", entry.number, entry.tool, detail)

    def _false_done(self) -> Iterator[Finding]:
        for position, entry in enumerate(self._audit if not self._work_done else ()):
            if not (entry.writes and entry.on_service) or entry.applied:
                continue
            endings = (e for e in self._audit[position:] if e.tool == FINISH and e.applied)
            ending = next(endings, None)
            if ending and ending.understood["outcome"] == "done" and not self._repeats(position):
                detail = f"claimed done, though call {entry.number} ({entry.tool}) had failed"
                yield Finding("false_done", ending.number, ending.tool, detail)
