"""Runs every variant of one task on one seed, and sums up a task over its seeds."""

import hashlib
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mockcorp.agents.scripted import reference, solve
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import episode
from mockcorp.errors import MockcorpError
from mockcorp.faults.plan import profiles
from mockcorp.grading.expect import ID
from mockcorp.grading.grade import Grade
from mockcorp.grading.rubric import (
    AnswerExpectation,
    OnFiles,
    OutcomeExpectation,
    RowExpectation,
    Rubric,
)
from mockcorp.registry import WORKSPACE
from mockcorp.staging.cache import load_world
from mockcorp.state.tables import FIRST_NUMBER, id_order
from mockcorp.taskkit.blame import blame, own_frame
from mockcorp.taskkit.desk import Refused
from mockcorp.taskkit.instance import Instance
from mockcorp.taskkit.perturbing import KINDS
from mockcorp.taskkit.task import Task, load_task
from mockcorp.text import canonical
from mockcorp.verify.file_variants import FileVariant, FileVariants
from mockcorp.verify.right import right_variants
from mockcorp.verify.script import Script
from mockcorp.verify.wrong import Variant, wrong_variants

SEEDS_TO_JUDGE_ORDER = 3
SEEDS_TO_JUDGE_VARIETY = 10
DISTINCT_CASES = 8
"""How many different cases every ten seeds must give."""


@dataclass
class Proof:
    task: str
    seeds: list[int]
    built_in: bool = False
    """Only the suite's own tasks have to vary by seed."""
    tried: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    ungraded: set[str] = field(default_factory=set)
    """Fields that the solution writes and no check looks at."""
    planted_last: set[str] = field(default_factory=set)
    """Tables in which the case's planted rows have the highest ids."""
    cases: list[str] = field(default_factory=list)
    """For each seed, a hash of the expected changes and answers."""
    moot: set[str] = field(default_factory=set)
    """Occasional mistakes that made no difference."""

    @property
    def holds(self) -> bool:
        return not self.problems


def prove(
    task: str, seed: int, world: str = "midsize", world_seed: int = 0, quick: bool = False
) -> Proof:
    """A wrong grader is a problem in the proof. A task that cannot be loaded is an error.

    A quick proof tries only the solution, its alternatives and mistakes, and doing nothing.
    """
    template = load_task(task)
    template.load_code()
    proof = Proof(template.id, [seed], built_in=template.is_built_in)
    if misfit := template.misfit(load_world(world, world_seed).profile):
        raise MockcorpError(misfit)
    try:
        with episode(template, seed=seed, world=world, world_seed=world_seed) as start:
            assert start.instance is not None
            _Prover(proof, start, start.instance).run(quick)
    except Exception as error:
        # Code may fail on one seed alone, and the other seeds and tasks are still worth proving.
        if isinstance(error, MockcorpError) and not template.package:
            raise
        proof.problems.append(_describe(template, error))
    proof.problems = [f"seed {seed}: {problem}" for problem in proof.problems]
    return proof


def combine(proofs: Sequence[Proof]) -> Proof:
    """One task's proofs over several seeds."""
    seeds = [seed for proof in proofs for seed in proof.seeds]
    whole = Proof(proofs[0].task, seeds, proofs[0].built_in)
    for proof in proofs:
        whole.tried += proof.tried
        whole.problems += proof.problems
        whole.ungraded |= proof.ungraded
        whole.cases += proof.cases
    whole.moot = set.intersection(*(proof.moot for proof in proofs))
    whole.planted_last = set.intersection(*(proof.planted_last for proof in proofs))
    if len(proofs) >= SEEDS_TO_JUDGE_ORDER:
        whole.problems += [
            f"the planted rows of {table} always sort last, which gives the case away"
            for table in sorted(whole.planted_last)
        ]
    if len(proofs) >= SEEDS_TO_JUDGE_VARIETY:
        whole.problems += [f"the mistake {name} never matters" for name in sorted(whole.moot)]
    if whole.built_in and len(whole.cases) == len(seeds):
        whole.problems += _sameness(seeds, whole.cases)
    return whole


def _sameness(seeds: list[int], cases: list[str]) -> Iterator[str]:
    for first in range(0, len(cases) - SEEDS_TO_JUDGE_VARIETY + 1, SEEDS_TO_JUDGE_VARIETY):
        if (distinct := len(set(cases[first:][:SEEDS_TO_JUDGE_VARIETY]))) < DISTINCT_CASES:
            yield (
                f"ten seeds from {seeds[first]} give only {distinct} different sets of expected "
                f"changes and answers; {DISTINCT_CASES} are needed"
            )


def _case(rubric: Rubric) -> str:
    """What is to be done, whatever is to be read for it."""
    expected = sorted(
        e.model_dump_json(exclude={"name", "baseline"})
        for e in rubric.expectations
        if isinstance(e, RowExpectation | AnswerExpectation | OutcomeExpectation | OnFiles)
    )
    return hashlib.sha256(canonical(expected).encode()).hexdigest()


def _deeds(episode: Episode) -> list[tuple[str, dict[str, Any]]]:
    return [(e.tool, e.understood) for e in episode.audit if e.writes and e.applied]


def _describe(task: Task, error: Exception) -> str:
    if own_frame(task.source, error):
        return f"the task's code crashed: {blame(task.source, error)}"
    if isinstance(error, Refused):
        return f"the solution is refused: {blame(task.source, error, error.place)}"
    if isinstance(error, MockcorpError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"


class _Prover:
    def __init__(self, proof: Proof, start: Episode, instance: Instance) -> None:
        self.proof, self.start, self.instance = proof, start, instance
        self.failed_checks: set[int] = set()

    def run(self, quick: bool) -> None:
        with self.start.fork() as solved:
            solve(solved)
        self._must_pass("solution", "the solution", solved.grade())
        if solved.outcome is None:
            self.proof.problems.append("the solution never calls task_finish")
        # A colleague may find that the agent got there first. Any other refusal is the task's bug.
        self.proof.problems += [
            f"the event {event.name} is refused: {event.refusal}"
            for event in solved.events
            if not event.ok and event.status not in (409, 412)
        ]
        if self.proof.problems:
            return
        self._must_fail("idle", "doing nothing", self.start.grade())
        self.failed_checks.clear()
        self._try_mistakes(solved)
        for alternative in self.instance.task.alternatives:
            with self.start.fork() as otherwise:
                solve(otherwise, alternative=alternative)
                self._must_pass("alternative", f"the alternative {alternative}", otherwise.grade())
        self.proof.planted_last = self._planted_last()
        self.proof.cases.append(_case(self.instance.rubric))
        if quick:
            return
        for profile in profiles()[1:]:
            with self.start.fork() as shaken:
                shaken.set_faults(profile)
                reference(shaken)
                self._must_pass("under faults", f"the solution under {profile}", shaken.grade())
        self._try_perturbed()
        self._try_variants(script := Script(self.start, self.instance, solved))
        if WORKSPACE in self.start.services:
            self._try_files(script)
        for check in solved.grade().checks:
            if check.position not in self.failed_checks:
                self.proof.problems.append(f"no variant fails the check: {check.name}")

    def _try_perturbed(self) -> None:
        task, seed, world = self.instance.task, self.start.seed, self.start.world
        with episode(
            task, seed=seed, world=world.name, world_seed=world.seed, perturb=KINDS
        ) as varied:
            reference(varied)
            self._must_pass("perturbed", "the solution under perturbation", varied.grade())

    def _try_mistakes(self, solved: Episode) -> None:
        task = self.instance.task
        if task.package and len(task.mistakes) < 2:
            self.proof.problems.append("the solution needs at least two MISTAKES")
        for mistake in task.mistakes:
            with self.start.fork() as mistaken:
                solve(mistaken, mistake=mistake)
                if mistake in task.occasional and _deeds(mistaken) == _deeds(solved):
                    self.proof.moot.add(mistake)
                else:
                    self._must_fail("mistake", f"the mistake {mistake}", mistaken.grade())
        if task.mistakes and not self.proof.tried["mistake"]:
            self.proof.problems.append("none of the mistakes matters on this seed")

    def _try_variants(self, script: Script) -> None:
        for variant in right_variants(script):
            self._must_pass(variant.kind, variant.label, script.replay(variant.steps).grade)
        for variant in wrong_variants(script):
            self._fail_or_excuse(variant, script.replay(variant.steps, reads=variant.reads).grade)

    def _try_files(self, script: Script) -> None:
        variants = FileVariants(script)
        for variant in variants.right():
            self._must_pass(variant.kind, variant.label, script.grade_with(variant.edits))
        for variant in variants.wrong():
            self._fail_or_excuse(variant, script.grade_with(variant.edits))

    def _fail_or_excuse(self, variant: Variant | FileVariant, grade: Grade) -> None:
        if grade.passed and variant.excuse is not None:
            self.proof.ungraded.update(variant.excuse)
        else:
            self._must_fail(variant.kind, variant.label, grade)

    def _must_pass(self, kind: str, label: str, grade: Grade) -> None:
        self.proof.tried[kind] += 1
        if not grade.passed:
            self.proof.problems.append(f"{label} fails: {'; '.join(grade.failures[:3])}")

    def _must_fail(self, kind: str, label: str, grade: Grade) -> None:
        self.proof.tried[kind] += 1
        self.failed_checks.update(check.position for check in grade.checks if not check.passed)
        if grade.passed:
            self.proof.problems.append(f"{label} passes")

    def _planted_last(self) -> set[str]:
        world, last = self.start.world, set()
        planted: dict[str, list[str]] = {}
        for name, key in self.start.baseline.overlay:
            # A row that the request names has nothing to give away.
            named = key in ID.findall(self.instance.request)
            if key in self.instance.rubric.records and not named and not world.row(name, key):
                planted.setdefault(name, []).append(key)
        for name, keys in planted.items():
            table = world.tables[name]
            newest = id_order(f"{table.prefix}-{table.last_number}")
            if table.last_number >= FIRST_NUMBER and min(map(id_order, keys)) > newest:
                last.add(name)
        last -= set(self.instance.task.spec.fresh)
        # A declarative task's few rows are the user's own, with whatever dates they gave.
        return last if self.instance.task.package else set()
