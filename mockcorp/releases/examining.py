"""Whether one instance runs, reproduces and passes `verify`. A pass is remembered on disk."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mockcorp.agents.scripted import reference
from mockcorp.collector import collect_seldom
from mockcorp.errors import MockcorpError
from mockcorp.releases.documents import Hashes
from mockcorp.releases.hashing import PARTS, file_hashes, instance_hashes
from mockcorp.releases.progress import Track, untracked
from mockcorp.releases.suite import Case
from mockcorp.runs.provenance import code_hash
from mockcorp.runs.workers import as_done
from mockcorp.staging.cache import cache_folder
from mockcorp.text import canonical
from mockcorp.verify.proof import prove


@dataclass(frozen=True)
class Flaw:
    test: Literal["runs", "reproduces", "verifies"]
    why: str


@dataclass(frozen=True)
class _Solved:
    case: Case
    hashes: Hashes
    end: str
    """The digest of the state that the solution leaves."""
    content: str


@dataclass(frozen=True)
class Examiner:
    quick: bool = False
    """As `verify --quick`."""
    workers: int = 2
    track: Track = untracked

    def __call__(self, cases: Sequence[Case]) -> dict[Case, Hashes | Flaw]:
        """Each case's hashes if it is sound, or else its first flaw."""
        return dict(self.track(_examine(cases, self.quick, self.workers), len(cases), "Screening"))


def _examine(
    cases: Sequence[Case], quick: bool, workers: int
) -> Iterator[tuple[Case, Hashes | Flaw]]:
    unproved = []
    for case in cases:
        solved = _solve(case)
        if isinstance(solved, Flaw):
            yield case, solved
        elif _pass_file(solved, quick).exists():
            yield case, solved.hashes
        else:
            unproved.append((solved, quick))
    # Never in this process: only another one, with its own hash seed, shows a reliance on that.
    with closing(as_done(_prove, unproved, max(workers, 2))) as ending:
        for (solved, _), flaws in ending:
            if flaws is None:
                flaws = [Flaw("runs", "every worker that tried it died")]
            if not flaws:
                with suppress(OSError):
                    _pass_file(solved, quick).parent.mkdir(parents=True, exist_ok=True)
                    _pass_file(solved, quick).touch()
            yield solved.case, flaws[0] if flaws else solved.hashes


def _pass_file(solved: _Solved, quick: bool) -> Path:
    key = canonical([code_hash(), solved.content, solved.hashes, solved.end, quick])
    return cache_folder().with_name("screened") / hashlib.sha256(key.encode()).hexdigest()[:32]


def _solve(case: Case) -> _Solved | Flaw:
    try:
        with case.open() as played:
            assert played.instance is not None
            task = played.instance.task
            hashes = instance_hashes(played.instance, played.baseline.overlay)
            reference(played)
            if not (grade := played.grade()).passed:
                return Flaw("runs", f"the solution fails: {grade.failures[0]}")
            content = canonical([task.id, case.seed, file_hashes(task)])
            return _Solved(case, hashes, played.digest(), content)
    except Exception as error:
        # A task's code may fail on one seed alone, which is what screening is there to find.
        return Flaw("runs", " ".join(f"{type(error).__name__}: {error}".split()))


def _prove(job: tuple[_Solved, bool]) -> list[Flaw]:
    collect_seldom()
    first, quick = job
    case, second = first.case, _solve(first.case)
    if isinstance(second, Flaw):
        return [Flaw("reproduces", f"in another process, {second.why}")]
    differing = [what for part, what in PARTS.items() if first.hashes[part] != second.hashes[part]]
    if differing or first.end != second.end:
        what = " and ".join(differing) or "the state that the solution leaves"
        return [Flaw("reproduces", f"another process differs in {what}")]
    try:
        problems = prove(case.source, case.seed, case.world, case.world_seed, quick).problems
    except MockcorpError as error:
        problems = [str(error)]
    return [Flaw("verifies", problem.removeprefix(f"seed {case.seed}: ")) for problem in problems]
