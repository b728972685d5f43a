"""How many instances each family is due, and the requests that arithmetic alone rules out."""

from collections.abc import Mapping
from fractions import Fraction

from mockcorp.counting import some
from mockcorp.errors import MockcorpError, suggest
from mockcorp.releases.documents import Rules

_TRACE = Fraction(1, 10**15)
"""The weight of a family that nobody asks for. It gets more than one only if no other can."""


class Infeasible(MockcorpError):
    def __init__(self, constraint: str, reason: str) -> None:
        self.constraint, self.reason = constraint, reason
        super().__init__(f"no selection meets the {constraint} constraint: {reason}")


def require_room(supply: Mapping[str, int], rules: Rules) -> None:
    """`supply` is each family's number of candidates."""
    for family, count in rules.counts.items():
        if family not in supply:
            hint = suggest(family, supply)
            raise MockcorpError(f"--count: no family named {family!r} was piloted; {hint}")
        if count > supply[family]:
            reason = f"{family} is fixed at {count}, and has only {supply[family]} to choose from"
            raise Infeasible("count", reason)
    free = {family: number for family, number in supply.items() if family not in rules.counts}
    if empty := [family for family, number in free.items() if not number]:
        remedy = f"pilot more seeds, or leave it out with --count {empty[0]}=0"
        raise Infeasible("coverage", f"no candidate is left in {some(empty)}; {remedy}")
    size, fixed = rules.size, sum(rules.counts.values())
    if size > (total := sum(supply.values())):
        raise Infeasible("size", f"--size is {size}, and there are only {total} to choose from")
    if fixed > size:
        raise Infeasible("count", f"the fixed counts come to {fixed}, and --size is {size}")
    if size > (most := fixed + sum(free.values())):
        raise Infeasible("count", f"the fixed counts allow at most {most}, and --size is {size}")
    if size < fixed + len(free):
        whom = f"{len(free)} {'other ' * bool(rules.counts)}families need one each"
        raise Infeasible("coverage", f"{whom}, so --size must be {fixed + len(free)} or more")


def targets_of(
    supply: Mapping[str, int], weights: Mapping[str, float], rules: Rules
) -> dict[str, Fraction]:
    """In proportion to the weights, but at least one and at most what there is to choose from."""
    require_room(supply, rules)
    heaviest = Fraction(max(weights.values(), default=0)) or 1
    free = {
        family: max(Fraction(weights.get(family, 0)) / heaviest, _TRACE)
        for family in supply
        if family not in rules.counts
    }
    places = rules.size - sum(rules.counts.values())

    def at(scale: Fraction) -> dict[str, Fraction]:
        return {f: min(max(scale * w, Fraction(1)), Fraction(supply[f])) for f, w in free.items()}

    # The sum is linear in the scale, except where a family leaves its floor or meets its ceiling.
    low = Fraction(0)
    for high in sorted(bound / w for f, w in free.items() for bound in (1, supply[f])):
        under, over = sum(at(low).values()), sum(at(high).values())
        if over >= places:
            low += (high - low) * (places - under) / ((over - under) or 1)
            break
        low = high
    targets = at(low) | {family: Fraction(count) for family, count in rules.counts.items()}
    return dict(sorted(targets.items()))
