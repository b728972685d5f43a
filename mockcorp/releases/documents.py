"""The file that each stage writes. Each holds all that the next stage needs of the earlier ones."""

import datetime
import hashlib
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mockcorp.episodes.opening import MAX_SEED
from mockcorp.formats import Document
from mockcorp.text import canonical

FORMAT = 1
Count = Annotated[int, Field(ge=0, le=10**30)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Figure = Annotated[float, Field(allow_inf_nan=False)]
Weight = Annotated[Figure, Field(ge=0)]
Hashes = dict[str, str]


class StageFile(Document):
    format: int = FORMAT
    kind: str


class Counted(Document):
    name: str
    count: Count
    source: str = ""


class Signal(Counted):
    description: str = ""


class Signals(StageFile):
    kind: Literal["signals"] = "signals"
    date: datetime.date
    credit: str = ""
    signals: list[Signal]


class Member(Counted):
    because: list[str] = []
    """The words that decided its family."""


class Pattern(Document):
    name: str
    """That of its strongest signal."""
    keywords: list[str] = []
    family: str | None
    signals: list[Member]

    @property
    def count(self) -> int:
        return sum(signal.count for signal in self.signals)


class Patterns(StageFile):
    kind: Literal["patterns"] = "patterns"
    date: datetime.date
    credit: str = ""
    families: list[str]
    patterns: list[Pattern]


class Mapped(Counted):
    family: str | None


class Demand(Document):
    """It has no descriptions, which may be someone else's text."""

    date: datetime.date
    credit: str = ""
    exponent: Weight
    weights: dict[str, Weight]
    uncovered: Weight
    """The share of all counts that no family covers."""
    signals: list[Mapped]


class Weights(Demand, StageFile):
    kind: Literal["weights"] = "weights"


class LockedWorld(Document):
    name: str
    seed: Seed
    hashes: Hashes = Field(min_length=1)


class LockedTask(Document):
    family: str
    files: Hashes


class LockedInstance(Document):
    task: str
    seed: Seed
    hashes: Hashes

    @property
    def label(self) -> str:
        return f"{self.task} seed {self.seed}"


class Candidate(LockedInstance):
    pilots: dict[str, Figure]


class Dropped(Document):
    task: str
    seed: int | str | None
    test: Literal["known", "piloted", "separates", "runs", "reproduces", "verifies"]
    """The first that it did not meet."""
    why: str


class _Locked(Demand, StageFile):
    world: LockedWorld
    pilots: dict[str, Figure]
    """Each one's mean over all that was piloted, the ablest first."""
    proof: Literal["whole", "quick"]
    tasks: dict[str, LockedTask]

    def _require_whole(self, instances: list[LockedInstance]) -> None:
        for label, times in Counter(instance.label for instance in instances).items():
            if times > 1:
                raise ValueError(f"{label} is there {times} times")
        for instance in instances:
            if instance.task not in self.tasks:
                raise ValueError(f"{instance.task} is not among its tasks")


class Candidates(_Locked):
    kind: Literal["candidates"] = "candidates"
    families: list[str]
    """Those that were piloted, all of which a release must cover."""
    kept: list[Candidate]
    dropped: list[Dropped]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        self._require_whole([*self.kept])
        for candidate in self.kept:
            if candidate.pilots.keys() != self.pilots.keys():
                raise ValueError(f"{candidate.label} does not have the file's pilots")
        return self


class Rules(Document):
    """What a selection is asked for."""

    size: int = Field(ge=1)
    counts: dict[str, Count] = {}
    """The families whose number of instances is fixed."""
    tolerance: Weight | None = None
    """By how many instances a family may miss its target. Where there are weights, 1 by default."""
    order_slack: Weight = 0
    """How far a pilot's mean may fall below that of the next weaker one."""


class Outcome(Document):
    targets: dict[str, Figure]
    """Each family's number of instances by the weights, before it is made whole."""
    pilots: dict[str, Figure]
    """Each one's mean over what was selected."""
    discrimination: Figure
    optimal: bool


class Release(_Locked):
    kind: Literal["release"] = "release"
    name: str = Field(min_length=1)
    relocked_from: str | None = None
    """The stamp of the release whose selection, and whose pilots' figures, this one took over."""
    rules: Rules
    outcome: Outcome
    instances: list[LockedInstance] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        self._require_whole(self.instances)
        return self

    @property
    def stamp(self) -> str:
        """What results carry. Two releases of one name differ in it unless they test the same."""
        locked = sorted(
            (each.task, each.seed, canonical([each.hashes, self.tasks[each.task].files]))
            for each in self.instances
        )
        digest = hashlib.sha256(canonical([self.world.hashes, locked]).encode()).hexdigest()
        return f"{self.name}@{digest[:8]}"

    @property
    def seeds(self) -> dict[str, list[int]]:
        """By task."""
        found: dict[str, list[int]] = {}
        for instance in self.instances:
            found.setdefault(instance.task, []).append(instance.seed)
        return found

    @property
    def counts(self) -> Counter[str]:
        return Counter(self.tasks[instance.task].family for instance in self.instances)
