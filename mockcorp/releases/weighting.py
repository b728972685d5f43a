"""Stage 3: each family's share of the demand that the families cover."""

from collections import Counter
from collections.abc import Collection
from math import fsum
from pathlib import Path

from pydantic import ConfigDict

from mockcorp.counting import some
from mockcorp.errors import MockcorpError
from mockcorp.formats import Document, parse, read_document
from mockcorp.releases.documents import Mapped, Patterns, Weight, Weights
from mockcorp.releases.storing import kind_of, read_stage


def weigh(clustered: Patterns, exponent: float = 1) -> Weights:
    """An exponent below 1 evens the weights out, for counts that a few favourites dominate."""
    if not 0 < exponent <= 1:
        raise MockcorpError(f"--exponent {exponent:g}: give a number above 0, and at most 1")
    counts = Counter[str | None]()
    for pattern in clustered.patterns:
        if pattern.family not in (None, *clustered.families):
            raise MockcorpError(f"the pattern {pattern.name!r} has no known family")
        counts[pattern.family] += pattern.count
    strengths = {family: counts[family] ** exponent for family in clustered.families}
    if not (total := fsum(strengths.values())):
        raise MockcorpError(
            "no family covers any of the signals; `mockcorp release cluster` shows the patterns, "
            "and --mapping gives them families"
        )
    signals = [
        Mapped(name=signal.name, count=signal.count, source=signal.source, family=pattern.family)
        for pattern in clustered.patterns
        for signal in pattern.signals
    ]
    return Weights(
        date=clustered.date,
        credit=clustered.credit,
        exponent=exponent,
        weights={family: round(strength / total, 9) for family, strength in strengths.items()},
        uncovered=round(counts[None] / counts.total(), 9),
        signals=sorted(signals, key=lambda s: (-s.count, s.name, s.source)),
    )


class _Given(Document):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    weights: dict[str, Weight]


def read_shares(path: Path, families: Collection[str], notes: list[str]) -> dict[str, float]:
    """From this stage's file, or from a user's own that gives each family a number."""
    if kind_of(path):
        weights = read_stage(Weights, path).weights
    else:
        weights = parse(_Given, {"weights": read_document(path)}, str(path)).weights
    if not any(weights.get(family) for family in families):
        raise MockcorpError(f"{path} gives no weight to any of {some(sorted(families))}")
    if unknown := [family for family in weights if family not in families]:
        notes.append(f"{path}: The results have no task of {some(unknown)}.")
    return {family: weights.get(family, 0) for family in families}
