"""Stage 5: exactly so many items that tell the pilots apart best, within every constraint."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from math import ceil, floor, fsum

from mockcorp.releases.documents import Outcome, Rules
from mockcorp.releases.panel import Item, Order, means_of
from mockcorp.releases.program import Constraint, maximise
from mockcorp.releases.shares import Infeasible, targets_of

TOLERANCE = 1
_HAIR = Fraction(1, 10**6)
"""A target this close to a whole number is that number."""

Span = tuple[int, int]


@dataclass(frozen=True)
class Selection:
    items: list[Item]
    outcome: Outcome


def select(
    items: Sequence[Item],
    order: Order,
    rules: Rules,
    weights: Mapping[str, float] | None = None,
    families: Collection[str] = (),
) -> Selection:
    """Raises `Infeasible`, which names the constraint at fault.

    Args:
        weights: Without them the families' shares are free, unless the rules have a tolerance:
            then they stay near those among the items.
        families: Any that must be covered, besides those of the items.
    """
    items = sorted(items, key=lambda item: (item.task, item.seed or 0))
    supply = dict.fromkeys(families, 0) | Counter(item.family for item in items)
    targets = targets_of(supply, supply if weights is None else weights, rules)
    free = weights is None and rules.tolerance is None
    tolerance = rules.size if free else TOLERANCE if rules.tolerance is None else rules.tolerance
    mix = [Constraint(dict.fromkeys(range(len(items)), 1), rules.size, rules.size)]
    for family, span in _spans(targets, supply, rules, tolerance).items():
        members = {at: item.task for at, item in enumerate(items) if item.family == family}
        mix += [Constraint(dict.fromkeys(members, 1), *span), *_variety(members, span)]

    # The solver's tolerances are absolute, and scores come on any scale.
    marks = [mark for item in items for mark in item.marks.values()]
    scale = (max(marks) - min(marks)) or 1
    leads = {
        (abler, weaker): {
            at: (i.marks[abler] - i.marks[weaker]) / scale for at, i in enumerate(items)
        }
        for upper, lower in pairwise(order.tiers)
        for abler, weaker in product(upper, lower)
    }
    least = -min(rules.order_slack / scale, 1) * rules.size
    gains = [order.discrimination(item.marks) for item in items]
    ordered = [Constraint(terms, least) for terms in leads.values()]
    solution = maximise([gain / scale for gain in gains], mix + ordered, len(items))
    if solution is None:
        raise _disorder(len(items), mix, leads, scale / rules.size)
    chosen = [at for at, taken in enumerate(solution.values) if taken > 0.5]
    outcome = Outcome(
        targets={} if free else {family: round(float(t), 3) for family, t in targets.items()},
        pilots=means_of([items[at].marks for at in chosen]),
        discrimination=float(f"{fsum(gains[at] for at in chosen) / rules.size:.12g}"),
        optimal=solution.optimal,
    )
    return Selection([items[at] for at in chosen], outcome)


def _spans(
    targets: Mapping[str, Fraction], supply: Mapping[str, int], rules: Rules, tolerance: float
) -> dict[str, Span]:
    """The fewest and the most of each family."""
    spans, room = {}, Fraction(tolerance) + _HAIR
    remedy = "a --tolerance of 1 always leaves room"
    for family, target in targets.items():
        low, high = max(ceil(target - room), 1), min(floor(target + room), supply[family])
        spans[family] = (rules.counts[family],) * 2 if family in rules.counts else (low, high)
        if spans[family][0] > spans[family][1]:
            reason = f"{family} is due {float(target):.2f}, and no count is within {tolerance:g}"
            raise Infeasible("shares", f"{reason} of that; {remedy}")
    low, high = map(sum, zip(*spans.values(), strict=True))
    if not low <= rules.size <= high:
        reason = f"counts within {tolerance:g} of the targets come to between {low} and {high}"
        raise Infeasible("shares", f"{reason}, not to {rules.size}; {remedy}")
    return spans


def _variety(members: Mapping[int, str], span: Span) -> Iterator[Constraint]:
    """A family's instances are spread over its tasks. Any count in the span stays possible."""
    seeds = Counter(members.values())
    depths = range(max(seeds.values(), default=0) + 1)
    held = [sum(min(depth, number) for number in seeds.values()) for depth in depths]
    fewest = max(depth for depth in depths if held[depth] <= span[0])
    most = min(depth for depth in depths if held[depth] >= span[1])
    for task, number in seeds.items():
        if fewest or number > most:
            own = {at: 1 for at, name in members.items() if name == task}
            yield Constraint(own, min(fewest, number), most)


def _disorder(
    count: int,
    mix: list[Constraint],
    leads: Mapping[tuple[str, str], dict[int, float]],
    unit: float,
) -> Infeasible:
    """The mix alone can always be met, so the order is at fault. Finds how nearly it can be."""
    eased = [Constraint(terms | {count: 1}, 0) for terms in leads.values()]
    nearest = maximise([0] * count + [-1], mix + eased, count)
    assert nearest is not None
    totals = {
        pair: fsum(lead * round(nearest.values[at]) for at, lead in terms.items())
        for pair, terms in leads.items()
    }
    abler, weaker = worst = min(totals, key=totals.__getitem__)
    slack = ceil(round(-totals[worst] * unit * 10_000, 6)) / 10_000
    return Infeasible(
        "order",
        f"every mix of this size puts a weaker pilot ahead, at best {weaker} ahead of {abler} by "
        f"{slack:g}; allow that with --order-slack {slack:g}, or change --size",
    )
