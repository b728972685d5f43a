"""Selection against trying every subset, with the rules as docs/releases.md words them."""

import csv
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

import pytest

from mockcorp.releases.documents import Rules
from mockcorp.releases.panel import Item, Order
from mockcorp.releases.selecting import select
from mockcorp.releases.shares import Infeasible, targets_of

PILOTS = "abcd"


def totals(items):
    return {pilot: sum(item.marks[pilot] for item in items) for pilot in PILOTS}


def targets_by_bisection(supply, weights, size):
    def at(scale):
        return {family: min(max(scale * weights[family], 1), supply[family]) for family in supply}

    low, high = 0, 1000
    for _ in range(80):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle).values()) < size else (low, middle)
    return at(high)


def allowed_subsets(items, rules, weights):
    """By each subset that the rules allow, its discrimination. Marks are whole numbers."""
    overall, supply = totals(items), Counter(item.family for item in items)
    targets = weights and targets_by_bisection(supply, weights, rules.size)
    pairs = list(combinations(sorted(PILOTS, key=overall.get, reverse=True), 2))
    levels = sorted(set(overall.values()), reverse=True)
    neighbours = [(a, b) for a, b in pairs if (overall[a], overall[b]) in pairwise(levels)]
    found = {}
    for subset in combinations(items, rules.size):
        counts, sums = Counter(item.family for item in subset), totals(subset)
        if counts.keys() != supply.keys():
            continue
        if targets and any(abs(counts[f] - targets[f]) > 1 + 1e-6 for f in supply):
            continue
        if any(sums[b] - sums[a] > rules.order_slack * rules.size for a, b in neighbours):
            continue
        leads = [
            sum(abs(item.marks[a] - item.marks[b]) for item in subset)
            if overall[a] == overall[b]
            else sums[a] - sums[b]
            for a, b in pairs
        ]
        found[frozenset(item.task for item in subset)] = fmean(leads) / rules.size
    return found


def small_case(seed):
    rng = Random(seed)
    families = [*"xyz", *rng.choices("xxyz", k=rng.randint(4, 7))]
    items = [
        Item(f"t{number}", None, family, {pilot: rng.randint(0, 6) for pilot in PILOTS})
        for number, family in enumerate(families)
    ]
    weights = rng.choice([None, {family: rng.randint(1, 9) for family in "xyz"}])
    return items, Rules(size=rng.randint(3, 6), order_slack=rng.choice([0, 0, 0.5])), weights


def test_selection_equals_brute_force():
    endings = Counter()
    for seed in range(150):
        items, rules, weights = small_case(seed)
        order = Order({pilot: total / len(items) for pilot, total in totals(items).items()})
        if allowed := allowed_subsets(items, rules, weights):
            selection, best = select(items, order, rules, weights), max(allowed.values())
            chosen = frozenset(item.task for item in selection.items)
            assert allowed.get(chosen) == pytest.approx(best), seed
            assert selection.outcome.discrimination == pytest.approx(best), seed
            endings["selected"] += 1
        else:
            with pytest.raises(Infeasible, match="the order constraint"):
                select(items, order, rules, weights)
            endings["infeasible"] += 1
    assert endings["selected"] > 100 and endings["infeasible"] > 0


def test_a_familys_places_are_spread_over_its_tasks():
    telling, dull = {"a": 1, "b": 0}, {"a": 0.6, "b": 0.5}
    items = [Item("telling", seed, "x", telling) for seed in range(4)]
    items += [Item("dull", seed, "x", dull) for seed in range(4)]
    selection = select(items, Order({"a": 1, "b": 0}), Rules(size=5, counts={"x": 5}))
    assert Counter(item.task for item in selection.items) == {"telling": 3, "dull": 2}


def test_targets_follow_the_weights_from_one_up_to_the_supply():
    supply = {"capped": 4, "large": 50, "small": 50, "unwanted": 50, "fixed": 50}
    weights = {"capped": 60, "large": 30, "small": 10, "fixed": 99}
    targets = targets_of(supply, weights, Rules(size=20, counts={"fixed": 3}))
    assert targets == {"capped": 4, "large": 9, "small": 3, "unwanted": 1, "fixed": 3}


@pytest.fixture
def results(cli):
    """`a` leads overall, but `b` does on the one task of the family `y`."""
    scores = {"x1": (0.9, 0.5), "x2": (0.8, 0.5), "x3": (0.7, 0.5), "y1": (0.3, 0.9)}
    rows = [
        f"{agent},{task},{task[0]},{score}\n"
        for task, both in scores.items()
        for agent, score in zip("ab", both, strict=True)
    ]
    Path("results.csv").write_text("agent,task,family,score\n" + "".join(rows))
    return "results.csv"


@pytest.mark.parametrize(
    ("words", "constraint", "detail"),
    [
        ("--size=5", "size", "only 4"),
        ("--size=1", "coverage", "--size must be 2"),
        ("--size=3 --count=y=2", "count", "y is fixed at 2"),
        ("--size=2 --count=x=3", "count", "come to 3"),
        ("--size=4 --count=x=1", "count", "at most 2"),
        ("--size=2", "order", "b ahead of a by 0.1;"),
    ],
)
def test_an_infeasible_request_names_its_constraint(refusal, results, words, constraint, detail):
    line = refusal("release", "select", results, *words.split())
    assert line.startswith(f"no selection meets the {constraint} constraint") and detail in line


def test_shares_that_no_whole_numbers_meet_are_named():
    items = [Item(f"{f}{n}", None, f, {"a": 1, "b": 0}) for f in "xy" for n in range(3)]
    with pytest.raises(Infeasible, match=r"the shares constraint: x is due 1\.50"):
        select(items, Order({"a": 1, "b": 0}), Rules(size=3, tolerance=0.2), {"x": 1, "y": 1})


def test_the_slack_that_a_refusal_offers_is_enough(stage, results):
    assert stage("select", results, "--size=2", "--order-slack=0.1") == {"tasks": ["x1", "y1"]}


def test_a_threshold_selects_by_passes_and_not_by_scores(cli, stage):
    Path("r.csv").write_text("agent,task,score\na,wide,0.7\nb,wide,0.1\na,near,0.8\nb,near,0.79\n")
    assert stage("select", "r.csv", "--size=1") == {"tasks": ["wide"]}
    assert stage("select", "r.csv", "--size=1", "--threshold=0.8") == {"tasks": ["near"]}


def test_a_users_own_weights_set_the_shares(stage):
    rows = [f"a,{f}{n},{f},{high}\nb,{f}{n},{f},0\n" for f, high in ("x9", "y1") for n in range(6)]
    Path("r.csv").write_text("agent,task,family,score\n" + "".join(rows))
    Path("w.yaml").write_text("x: 1\ny: 2\n")
    for words, wanted in (([], 5), (["--weights=w.yaml", "--tolerance=0"], 2)):
        tasks = stage("select", "r.csv", "--size=6", *words)["tasks"]
        assert sum(task.startswith("x") for task in tasks) == wanted


def test_a_task_that_some_agent_did_not_run_is_left_out_with_a_note(cli, results):
    with open(results, "a") as file:
        file.write("a,x4,x,1\n")
    out, err = cli("release", "select", results, "--size=4", "--json")
    assert "x4" not in out and "Left out 1 task that not all ran: x4" in err


@pytest.mark.parametrize("threshold", [None, 0.8])
def test_fifty_of_claw_lives_tasks_separate_its_models_better_than_chance(
    stage, shared_data, threshold
):
    path, marks, families = shared_data / "claw-live-scores.csv", defaultdict(dict), {}
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        score = float(row["score"])
        marks[row["agent"]][row["task"]] = score if threshold is None else score >= threshold
        families[row["task"]] = row["family"]

    def means(tasks):
        return [fmean(own[task] for task in tasks) for own in marks.values()]

    words = [f"--threshold={threshold}"] if threshold else []
    chosen = stage("select", path, "--size=50", *words)["tasks"]
    assert len(set(chosen)) == len(chosen) == 50
    assert len({families[task] for task in chosen}) == len(set(families.values())) == 22
    # The spread of the models' means, which is not the figure that the selection maximises.
    rng, spread = Random(0), pstdev(means(chosen))
    drawn = [pstdev(means(rng.sample(sorted(families), 50))) for _ in range(1000)]
    assert sum(spread > other for other in drawn) > 950
    for (whole, part), (other_whole, other_part) in combinations(
        sorted(zip(means(families), means(chosen), strict=True)), 2
    ):
        assert whole == other_whole or part <= other_part + 1e-9
