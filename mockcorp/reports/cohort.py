"""Scores relative to a cohort of agents, and that cohort's weights as a file."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mockcorp.counting import counted, some
from mockcorp.errors import MockcorpError
from mockcorp.formats import Document, parse, read_document
from mockcorp.reports.figures import Figures
from mockcorp.reports.prices import Number
from mockcorp.reports.rates import NO_FAMILIES
from mockcorp.reports.results import mean

FORMAT = 1
_NEGLIGIBLE = 1e-100
"""To divide by a mean below this could overflow."""


class _Weights(Document):
    format: int = FORMAT
    agents: list[str] = []
    means: dict[str, Number]


@dataclass(frozen=True)
class Cohort:
    agents: list[str]
    means: dict[str, float]
    """By family: the mean over the agents of their mean score there."""
    file: Path | None = None

    @property
    def can_compare(self) -> bool:
        return bool(self.means) and (self.file is not None or len(self.agents) > 1)

    @property
    def note(self) -> str:
        where = f"saved in {self.file}" if self.file else "in this report"
        whom = f"the {counted(len(self.agents), 'agent')}" if self.agents else "the agents"
        return (
            f"relative_score is relative to the cohort, {whom} {where}: 1 is their mean. "
            "It cannot be compared with a figure from another cohort."
        )

    def to_dict(self) -> dict[str, Any]:
        return {"agents": self.agents, "means": self.means, "from": self.file and str(self.file)}

    def as_weights(self) -> bytes:
        if not self.means:
            raise MockcorpError(f"--save-weights: there are no families to weigh; {NO_FAMILIES}")
        weights = {"format": FORMAT, "agents": self.agents, "means": self.means}
        return json.dumps(weights, indent=2, ensure_ascii=False).encode() + b"\n"


def read_weights(path: Path) -> Cohort:
    weights = parse(_Weights, read_document(path), str(path), FORMAT)
    if not weights.means:
        raise MockcorpError(f"{path}: means: there are none")
    return Cohort(weights.agents, dict(sorted(weights.means.items())), path)


def cohort_of(agents: Mapping[str, Figures]) -> Cohort:
    scores = defaultdict(list)
    for figures in agents.values():
        for name, family in figures.values["families"].items():
            scores[name].append(family["score"])
    members = sorted(name for name, figures in agents.items() if figures.values["families"])
    return Cohort(members, {name: mean(scores[name]) for name in sorted(scores)})


def add_relative_score(figures: Figures, cohort: Cohort) -> None:
    families, means = figures.values["families"], cohort.means
    if not families:
        return figures.lack(NO_FAMILIES, "relative_score")
    if not cohort.can_compare:
        remedy = "report two agents or more together, or give a cohort's --weights"
        return figures.lack(remedy, "relative_score")
    used = {name for name in families if means.get(name, 0) > _NEGLIGIBLE}
    left_out = {
        "the cohort's mean is not above 0": [n for n in families if n in means and n not in used],
        "the saved weights have no mean": [name for name in families if name not in means],
        "the agent has no trial": [name for name in means if name not in families],
    }
    for reason, names in left_out.items():
        if names:
            figures.notes.append(f"relative_score leaves out {some(names)}, where {reason}.")
    if not used:
        return figures.lack("run a family in which the cohort's mean is above 0", "relative_score")
    figures.values["relative_score"] = mean([families[n]["score"] / means[n] for n in used])
