import pytest
from pytest import approx


@pytest.fixture
def against(reported, results_file):
    def compare(then, now, *words, status=0):
        return reported(results_file(now), "--baseline", results_file(then), *words, status=status)

    return compare


def test_only_instances_on_both_sides_are_compared(against, trials):
    then = trials("t", "FFFF", seed=0) + trials("u", "P", seed=0) + trials("u", "F", seed=1)
    now = trials("t", "PF", seed=0) + trials("u", "PPP", seed=0) + trials("new", "F", seed=0)
    compared = against(then, now)["baseline"]["agents"]["a"]
    assert (compared["pairs"], compared["tasks"], compared["unpaired"]) == (2, 2, 2)
    # The instances go from 0 and 1 to 1/2 and 1.
    assert compared["pass_rate"] == {
        "baseline": 0.5,
        "now": 0.75,
        "difference": 0.25,
        "ci": [-1, 1],
    }


def test_pairing_shows_a_gain_that_two_separate_intervals_hide(against, trials):
    def side(passed):
        return [row for n in range(101) for row in trials(f"t{n}", "P" if n < passed else "F")]

    document = against(side(45), side(57))
    assert document["agents"]["a"]["pass_rate_ci"][0] < 0.5
    # 12 of 101 gain: 0.1188 ± 1.984 × √(12 × 89 / 101 / 100 / 101) = 0.1188 ± 0.0642.
    assert document["baseline"]["agents"]["a"]["pass_rate"]["ci"] == approx(
        [0.0546, 0.1830], abs=1e-4
    )


def test_flipped_tasks_are_listed_with_the_largest_move_first(cli, results_file, against, trials):
    records = {
        "better": ("FF", "PF"),
        "cured": ("FF", "PP"),
        "lost": ("PP", "FF"),
        "same": ("PF", "FPFP"),
    }
    then, now = (
        [row for task, sides in records.items() for row in trials(task, sides[at])] for at in (0, 1)
    )
    compared = against(then, now)["baseline"]["agents"]["a"]
    assert compared["fixed"] == [
        {"task": "cured", "baseline": 0, "now": 1},
        {"task": "better", "baseline": 0, "now": 0.5},
    ]
    assert compared["broken"] == [{"task": "lost", "baseline": 1, "now": 0}]
    out = cli("report", results_file(now), "--baseline", results_file(then)).out
    assert "pass_rate 37.5% → 50.0%: +12.5%" in out
    assert "broken lost 100% → 0%" in out


def test_a_task_whose_seeds_trade_places_has_not_flipped(against, trials):
    then = trials("t", "P", seed=0) + trials("t", "F", seed=1)
    now = trials("t", "F", seed=0) + trials("t", "P", seed=1)
    compared = against(then, now)["baseline"]["agents"]["a"]
    assert (compared["pairs"], compared["fixed"], compared["broken"]) == (2, [], [])


def test_a_lone_baseline_agent_is_set_against_every_agent(against, trials):
    compared = against(trials("t", "P", "old"), trials("t", "P") + trials("t", "F", "b"))
    assert {
        name: (one["against"], one["pass_rate"]["difference"])
        for name, one in compared["baseline"]["agents"].items()
    } == {"a": ("old", 0), "b": ("old", -1)}


def test_several_baseline_agents_are_matched_by_name(against, trials):
    document = against(
        trials("t", "P", "b") + trials("t", "F"), trials("t", "P") + trials("t", "P", "c")
    )
    assert list(document["baseline"]["agents"]) == ["a"]
    assert document["baseline"]["agents"]["a"]["pass_rate"]["difference"] == 1
    assert document["agents"]["c"]["notes"] == [
        "The baseline has no agent of this name, only a, b."
    ]


def test_runs_that_share_no_instance_are_told_what_differs(against, trials):
    document = against(trials("t", "P", seed=0), trials("t", "P", seed=7))
    assert document["baseline"]["agents"]["a"]["pass_rate"] is None
    assert "the seed differs (0 there, 7 here)" in document["agents"]["a"]["notes"][0]


def test_scores_are_compared_even_without_verdicts(against):
    then, now = ([{"agent": "a", "task": "t", "score": score}] for score in (0.5, 0.75))
    compared = against(then, now)["baseline"]["agents"]["a"]
    assert (compared["pass_rate"], compared["completion"]["difference"]) == (None, 0.25)
    assert against(then, now, "--threshold", 0.6)["baseline"]["agents"]["a"]["fixed"]


@pytest.mark.parametrize(("now", "seed", "status"), [("P", 0, 0), ("F", 0, 1), ("P", 7, 1)])
def test_the_gate_can_stop_a_regression_or_an_empty_comparison(against, trials, now, seed, status):
    lifted = ("consistency", "predictability", "safety", "self_awareness")
    words = [f"--floor={name}=none" for name in lifted] + [
        "--floor=baseline.pass_rate.difference=0"
    ]
    document = against(trials("t", "P", seed=0), trials("t", now, seed=seed), *words, status=status)
    assert [check["passed"] for check in document["gate"]["checks"]] == [not status]


def test_a_baseline_that_is_also_reported_is_pointed_out(reported, results_file, trials):
    path = results_file(trials("t", "P"))
    [note] = reported(path, "--baseline", path)["notes"]
    assert "on both sides for a" in note
