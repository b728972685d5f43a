"""From candidates to a release."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mockcorp.counting import counted, some
from mockcorp.releases.documents import Candidates, Demand, LockedInstance, Release, Rules
from mockcorp.releases.panel import Item, Order
from mockcorp.releases.screening import Screen
from mockcorp.releases.selecting import Selection, select
from mockcorp.releases.shares import Infeasible, targets_of


def freeze(screened: Candidates, rules: Rules, name: str | None, notes: list[str]) -> Release:
    """Its name is the date of its signals, unless it is given one."""
    items = [Item(c.task, c.seed, screened.tasks[c.task].family, c.pilots) for c in screened.kept]
    selection = select(items, Order(screened.pilots), rules, screened.weights, screened.families)
    notes += _shortfalls(screened, items, rules)
    return _release(screened, selection, rules, name, notes)


def build(screen: Screen, rules: Rules, name: str | None, notes: list[str]) -> Release:
    """Proofs are slow, so only what is selected is examined, and a flaw means selecting again."""
    while True:
        items, weights = screen.standing, screen.weights.weights
        try:
            selection = select(items, screen.order, rules, weights, screen.families)
        except Infeasible as refusal:
            raise Infeasible(refusal.constraint, refusal.reason + _loss(screen, rules)) from None
        if screen.examine(selection.items):
            notes += _shortfalls(screened := screen.candidates(), items, rules)
            return _release(screened, selection, rules, name, notes)


def _loss(screen: Screen, rules: Rules) -> str:
    """Why a family that is needed has no instance left, if one has none."""
    needed = {family for family in screen.families if rules.counts.get(family) != 0}
    empty = needed - {item.family for item in screen.standing}
    lost = (each for each in reversed(screen.dropped) if each.task.partition("/")[0] in empty)
    return next((f" ({each.task} was dropped: {each.why})" for each in lost), "")


def _release(
    screened: Candidates, selection: Selection, rules: Rules, name: str | None, notes: list[str]
) -> Release:
    chosen = {(item.task, item.seed) for item in selection.items}
    instances = [
        LockedInstance(task=kept.task, seed=kept.seed, hashes=kept.hashes)
        for kept in screened.kept
        if (kept.task, kept.seed) in chosen
    ]
    notes += _twins(instances)
    return Release(
        **{field: getattr(screened, field) for field in Demand.model_fields},
        name=(name or "").strip() or screened.date.isoformat(),
        world=screened.world,
        pilots=screened.pilots,
        proof=screened.proof,
        rules=rules,
        outcome=selection.outcome,
        tasks={item.task: screened.tasks[item.task] for item in selection.items},
        instances=instances,
    )


def _twins(instances: Sequence[LockedInstance]) -> Iterator[str]:
    cases = Counter((each.task, *each.hashes.values()) for each in instances)
    if tasks := sorted({case[0] for case, times in cases.items() if times > 1}):
        yield f"Several seeds give the very same case, which then counts as often: {some(tasks)}."


def _shortfalls(screened: Candidates, items: Sequence[Item], rules: Rules) -> Iterator[str]:
    """Where the candidates cannot follow demand."""
    weights, supply = screened.weights, Counter(item.family for item in items)
    if absent := [family for family in weights if family not in screened.families]:
        share = sum(weights[family] for family in absent)
        yield f"The pilots ran no task of {some(absent)}: {share:.0%} of the weight is left out."
    free = {f: weights.get(f, 0) for f in screened.families if f not in rules.counts}
    ample = dict.fromkeys(screened.families, rules.size)
    for family, due in targets_of(ample, free, rules).items():
        if family in free and due >= supply[family] + 1:
            yield (
                f"By its weight {family} would have {float(due):.0f} instances, and it has only "
                f"{counted(supply[family], 'candidate')}; pilot more seeds of it."
            )
