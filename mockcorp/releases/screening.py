"""Stage 4: candidate instances, kept if they tell the pilots apart and are sound."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mockcorp.counting import some
from mockcorp.episodes.opening import MAX_SEED
from mockcorp.errors import MockcorpError
from mockcorp.releases.documents import (
    Candidate,
    Candidates,
    Demand,
    Dropped,
    Hashes,
    LockedTask,
    LockedWorld,
    Weights,
)
from mockcorp.releases.examining import Examiner, Flaw
from mockcorp.releases.hashing import file_hashes, world_hashes
from mockcorp.releases.panel import Item, Order, Panel, means_of
from mockcorp.releases.suite import Case
from mockcorp.reports.results import grouped
from mockcorp.staging.cache import load_world
from mockcorp.state.world import World
from mockcorp.taskkit.task import load_task
from mockcorp.workspace.shell import unavailable_for


def piloted_world(panel: Panel, name: str | None, seed: int | None) -> tuple[str, int]:
    """The world that the pilots ran in, unless `name` says that it is somewhere else."""
    names = {result.world for result in panel.results if result.world}
    seeds = {result.world_seed for result in panel.results if result.world_seed is not None}
    if len(names) > 1 or len(seeds) > 1:
        raise MockcorpError("the pilots ran in several worlds; give the results of one")
    piloted = next(iter(seeds), seed or 0)
    if not isinstance(piloted, int) or seed not in (None, piloted):
        raise MockcorpError(f"the pilots ran with the world seed {piloted}, not {seed or 0}")
    return name or next(iter(names), "midsize"), piloted


class Screen:
    """Starts from what the pilots ran. Results that name no seed speak for each of `seeds`."""

    def __init__(
        self,
        weights: Weights,
        panel: Panel,
        sources: Mapping[str, str],
        world: tuple[str, int],
        examiner: Examiner,
        seeds: Sequence[int] = (0,),
    ) -> None:
        self.weights, self._sources, self._examiner = weights, sources, examiner
        company = load_world(*world)
        self._world = LockedWorld(name=world[0], seed=company.seed, hashes=world_hashes(company))
        self._sound: dict[Case, Hashes] = {}
        self.dropped: list[Dropped] = []
        piloted = list(self._expand(panel, company, seeds))
        if not piloted:
            first = min(self.dropped, key=lambda dropped: dropped.task)
            raise MockcorpError(f"the pilots' results give no candidate: {first.task}: {first.why}")
        known = {result.task for result in panel.results} & sources.keys()
        self.families = sorted({load_task(sources[name]).spec.family for name in known})
        self.order = Order(means_of([item.marks for item in piloted]))
        self.standing = [item for item in piloted if self._separates(item)]
        """The instances against which nothing has been found so far."""

    def _drop(self, task: str, seed: int | str | None, test: Any, why: str) -> None:
        self.dropped.append(Dropped(task=task, seed=seed, test=test, why=why))

    def _expand(self, panel: Panel, company: World, seeds: Sequence[int]) -> Iterator[Item]:
        trials = grouped(panel.results, lambda result: (result.task, result.seed))
        tasks = {n: load_task(self._sources[n]) for n in {n for n, _ in trials} & {*self._sources}}
        for (name, seed), results in trials.items():
            marks, task = panel.marks(results), tasks.get(name)
            if task is None:
                self._drop(name, seed, "known", "there is no task with this id")
            elif isinstance(seed, str) or not 0 <= (seed or 0) <= MAX_SEED:
                self._drop(name, seed, "known", "a seed is a whole number from 0 to 2**53")
            elif obstacle := task.misfit(company.profile) or unavailable_for(task.services):
                self._drop(name, seed, "runs", obstacle)
            elif all(result.error for result in results):
                self._drop(name, seed, "runs", f"every trial failed: {results[0].error}")
            elif absent := [pilot for pilot in panel.pilots if pilot not in marks]:
                self._drop(name, seed, "piloted", f"it was not run by {some(absent)}")
            else:
                drawn = [s for s in seeds if (name, s) not in trials] if seed is None else [seed]
                yield from (Item(name, each, task.spec.family, marks) for each in drawn)

    def _separates(self, item: Item) -> bool:
        low, high = min(item.marks.values()), max(item.marks.values())
        if low == high:
            self._drop(item.task, item.seed, "separates", f"every pilot gets {low:g}")
        return low < high

    def _case(self, item: Item) -> Case:
        return Case(self._sources[item.task], item.seed or 0, self._world.name, self._world.seed)

    def examine(self, items: Sequence[Item]) -> bool:
        """Whether all of these are sound. Those that are not stand no longer."""
        new = {case: item for item in items if (case := self._case(item)) not in self._sound}
        for case, found in self._examiner([*new]).items():
            if isinstance(found, Flaw):
                self._drop(new[case].task, case.seed, found.test, found.why)
                self.standing.remove(new[case])
            else:
                self._sound[case] = found
        return new.keys() <= self._sound.keys()

    def candidates(self) -> Candidates:
        """With the instances that have been examined, and found sound."""
        kept = [item for item in self.standing if self._case(item) in self._sound]
        kept.sort(key=lambda item: (item.task, item.seed))
        return Candidates(
            **{name: getattr(self.weights, name) for name in Demand.model_fields},
            world=self._world,
            pilots=dict(self.order.means),
            proof="quick" if self._examiner.quick else "whole",
            families=self.families,
            tasks={
                name: LockedTask(family=family, files=file_hashes(load_task(self._sources[name])))
                for name, family in {item.task: item.family for item in kept}.items()
            },
            kept=[
                Candidate(
                    task=item.task,
                    seed=item.seed or 0,
                    hashes=self._sound[self._case(item)],
                    pilots=dict(item.marks),
                )
                for item in kept
            ],
            dropped=sorted(self.dropped, key=lambda d: (d.task, str(d.seed).zfill(20))),
        )
