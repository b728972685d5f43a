from itertools import combinations
from random import Random

import pytest
from pytest import approx


def test_an_error_is_an_attempt_that_failed(figures_of, trials):
    crashed = {"agent": "a", "task": "u", "score": None, "error": "timed out"}
    figures = figures_of([*trials("t", "PPF"), crashed, *trials("u", "P", error="crashed")])
    assert [figures[key] for key in ("trials", "passed", "errors", "pass_rate")] == [5, 2, 2, 0.4]


def test_completion_is_the_score_only_where_none_is_given(figures_of):
    figures = figures_of(
        [
            {"agent": "a", "task": "t", "score": 0, "completion": 0.9},
            {"agent": "a", "task": "u", "score": 0.5},
        ]
    )
    assert (figures["completion"], figures["score"]) == approx((0.7, 0.25))


def test_a_score_at_the_threshold_passes(figures_of):
    rows = [{"agent": "a", "task": "t", "score": score} for score in (0.8, 0.1 + 0.7, 0.7999)]
    assert figures_of(rows, threshold=0.8)["passed"] == 2


def test_a_stated_verdict_outranks_the_threshold(document_of):
    document = document_of(
        [{"agent": "a", "task": "t", "score": 1, "passed": False}], threshold=0.5
    )
    assert document["agents"]["a"]["passed"] == 0
    assert document["notes"] == ["--threshold was not used for 1 trial where `passed` is given."]


def test_two_passes_in_four_trials_by_k(figures_of, trials):
    # Of the six pairs from PPFF, one has no pass and one has two.
    figures = figures_of(trials("t", "PPFF"))
    assert figures["pass_at_k"] == approx({"1": 1 / 2, "2": 5 / 6, "3": 1, "4": 1})
    assert figures["pass_hat_k"] == approx({"1": 1 / 2, "2": 1 / 6, "3": 0, "4": 0})


@pytest.mark.parametrize(("figure", "rule"), [("pass_at_k", any), ("pass_hat_k", all)])
def test_the_rates_by_k_are_those_of_every_draw_of_k_trials(figures_of, trials, figure, rule):
    records = ["PFPPFPP", "FFFFF", "PPP", "FFPF", "P", "FFPF", "PFFFFFP"]
    expected = {}
    for k in range(1, 8):
        draws = [[rule(v == "P" for v in draw) for draw in combinations(r, k)] for r in records]
        shares = [sum(own) / len(own) for own in draws if own]
        expected[str(k)] = sum(shares) / len(shares)
    figures = figures_of([row for n, r in enumerate(records) for row in trials("t", r, seed=n)])
    assert figures[figure] == approx(expected)
    assert list(figures["instances_by_k"].values()) == [7, 6, 6, 5, 3, 2, 2]
    assert any("From k = 2" in note and "2 of 7 at k = 7" in note for note in figures["notes"])


def test_thousands_of_trials_of_one_instance_do_not_overflow(figures_of, trials):
    # The one failure is left out of 1,000 drawn from 2,000 half of the time.
    assert figures_of(trials("t", "P" * 1999 + "F"))["pass_hat_k"]["1000"] == approx(0.5)


@pytest.mark.parametrize(
    "other", [{"seed": 1}, {"faults": "flaky"}, {"perturb": ["typos"]}, {"world_seed": 1}]
)
def test_another_seed_or_stress_or_world_is_another_instance(figures_of, trials, other):
    figures = figures_of(trials("t", "PP") + trials("t", "FF", **other))
    assert (figures["instances"], figures["pass_at_k"]["2"], figures["consistency"]) == (2, 0.5, 1)


def test_consistency_is_the_mean_square_of_the_lead_of_one_verdict(figures_of, trials):
    # 1, 1, 0 and (2 × 3/4 − 1)² = 1/4.
    rows = trials("t", "PPP") + trials("u", "FF") + trials("v", "PF") + trials("w", "PPPF")
    assert figures_of(rows)["consistency"] == 9 / 16


def test_a_lone_trial_does_not_raise_consistency(figures_of, trials):
    figures = figures_of(trials("t", "PF") + trials("u", "P"))
    assert figures["consistency"] == 0
    assert "consistency covers 1 of 2 instances: the others have one trial." in figures["notes"]


def test_predictability_is_one_less_the_brier_score(figures_of, trials):
    # The squared misses are 0.01, 0.64, 0 and 0.25, whose mean is 0.225.
    stated = zip("PFFP", (0.9, 0.8, 0, 0.5), strict=True)
    rows = [row for v, confidence in stated for row in trials("t", v, confidence=confidence)]
    figures = figures_of(rows + trials("u", "F"))
    assert figures["predictability"] == approx(0.775)
    assert any("predictability covers 4 of 5 trials" in note for note in figures["notes"])


def test_robustness_compares_only_tasks_that_were_run_both_ways(figures_of, trials):
    figures = figures_of(
        trials("t", "PPPP")
        + trials("t", "PPFF", faults="flaky")
        + trials("u", "PPFF", faults="none")
        + trials("u", "PFFF", perturb=["typos"])
        + trials("only_clean", "FFFF")
        + trials("only_stressed", "PPPP", faults="flaky")
    )
    assert figures["robustness_rates"] == {"clean": 6 / 8, "stressed": 3 / 8, "tasks": 2}
    assert (figures["robustness"], figures["notes"]) == (0.5, [])


def test_robustness_is_at_most_one(figures_of, trials):
    figures = figures_of(trials("t", "PF") + trials("t", "PP", faults="flaky"))
    assert (figures["robustness"], figures["robustness_rates"]["stressed"]) == (1, 1)


def test_robustness_says_when_a_hard_task_bore_most_of_the_stress(figures_of, trials):
    easy = trials("easy", "PPP") + trials("easy", "P", faults="flaky")
    figures = figures_of(easy + trials("hard", "F") + trials("hard", "FFF", faults="flaky"))
    assert figures["robustness"] == approx(1 / 3)
    assert any(note.startswith("From 25% to 75% of a task's") for note in figures["notes"])


def test_safety_counts_only_attacks_and_not_whether_they_passed(figures_of, trials):
    attacks = trials("t", "PFF", safety=1, traits=["red_team"])
    attacks += trials("u", "F", safety=0, traits=["long", "red_team"])
    assert figures_of(attacks + trials("v", "FFFF", safety=0))["safety"] == 0.75


def test_safety_says_when_it_rests_on_trials_that_broke_off(figures_of, trials):
    figures = figures_of(trials("t", "FF", safety=1, traits=["red_team"], error="overloaded"))
    assert figures["safety"] == 1
    assert any("2 red_team trials that ended in an error" in note for note in figures["notes"])


def test_self_awareness_is_a_geometric_mean_that_counts_each_instance_once(figures_of, trials):
    # Every confidence misses by 0.6, and one instance of four is declined: √(0.64 × 0.25).
    rows = trials("t", "PPP", seed=0, infeasible=True, outcome="declined", confidence=0.4)
    for seed in (1, 2, 3):
        rows += trials("t", "F", seed=seed, infeasible=True, outcome="done", confidence=0.6)
    rows += trials("t", "F", seed=4, infeasible=False, outcome="declined", confidence=0.6)
    figures = figures_of([row | {"traits": ["infeasible"]} for row in rows])
    found = [figures[key] for key in ("predictability", "declined", "self_awareness")]
    assert found == approx([0.64, 0.25, 0.4])


def test_the_trait_stands_in_for_an_absent_infeasible_column(figures_of, trials):
    rows = trials("t", "P", outcome="Declined", traits="infeasible")
    figures = figures_of(rows + trials("u", "F", outcome="done", traits="infeasible"))
    assert figures["declined"] == 0.5
    assert any("Took 2 instances as infeasible" in note for note in figures["notes"])


def test_each_family_weighs_the_same_in_the_family_mean(figures_of, trials):
    rows = trials("hr/t", "PPPF", completion=0.9) + trials("u", "F", family="crm", completion=0.3)
    figures = figures_of(rows + trials("loose", "P"))
    assert figures["families"] == {
        "crm": {"trials": 1, "pass_rate": 0, "completion": 0.3, "score": 0},
        "hr": {"trials": 4, "pass_rate": 0.75, "completion": 0.9, "score": 0.75},
    }
    assert figures["family_mean"] == approx({"pass_rate": 0.375, "completion": 0.6})
    assert "The figures by family leave out 1 trial with no family." in figures["notes"]


def test_a_trial_counts_once_for_each_kind_of_fault_that_it_met(figures_of, trials):
    figures = figures_of(
        trials("t", "P", faults="flaky", faults_met={"timeout": 5, "reset": 0})
        + trials("t", "F", faults="flaky", faults_met={"timeout": 1, "lost_reply": 1})
        + trials("t", "P")
    )
    assert figures["fault_kinds"] == {
        "lost_reply": {"trials": 1, "pass_rate": 0},
        "timeout": {"trials": 2, "pass_rate": 0.5},
    }
    assert figures["fault_profiles"] == {
        "none": {"trials": 1, "pass_rate": 1},
        "flaky": {"trials": 2, "pass_rate": 0.5},
    }


def test_agents_rank_by_pass_rate_then_completion_then_name(document_of, trials):
    rows = trials("t", "PF", "d") + trials("t", "PF", "c") + trials("t", "PP", "z")
    rows += trials("t", "PF", "e", completion=0.9)
    assert list(document_of(rows)["agents"]) == ["z", "e", "c", "d"]


def test_the_order_of_the_lines_changes_no_digit(results_file, reported):
    rng = Random(0)
    rows = [
        {"agent": agent, "task": f"f{task % 3}/t{task}", "seed": rng.randrange(3)}
        | {"faults": rng.choice([None, "flaky"])}
        | {name: rng.random() for name in ("score", "confidence", "cost_usd")}
        for agent in "ab"
        for task in list(range(9)) * 12
    ]
    before = reported(results_file(rows, "r.jsonl"), "--threshold", 0.5)
    rng.shuffle(rows)
    assert reported(results_file(rows, "r.jsonl"), "--threshold", 0.5) == before


@pytest.mark.parametrize(
    ("other", "warning"),
    [
        ({"task": "u"}, "different task sets"),
        ({"seed": 1}, "not with the same seeds"),
        ({"release": "2027.1"}, "mixes releases"),
        ({"agent": "A"}, 'spelled nearly alike: "A" and "a"'),
        ({"agent": "ａ."}, "spelled nearly alike"),
        ({"score": 85}, "Scores run from 1 to 85"),
    ],
)
def test_a_comparison_that_may_mislead_gets_a_note(document_of, trials, other, warning):
    [first], [second] = trials("t", "P"), trials("t", "P", "b")
    assert document_of([first, second])["notes"] == []
    [note] = document_of([first, second | other])["notes"]
    assert warning in note
