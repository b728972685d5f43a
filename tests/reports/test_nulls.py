import pytest

from mockcorp.reports.figures import dotted

BARE = [{"agent": "a", "task": "t", "score": 0.9}]


@pytest.mark.parametrize(
    ("figure", "remedy"),
    [
        ("cost_per_solve", "cost_usd"),
        ("consistency", "--trials 3"),
        ("predictability", "confidence"),
        ("robustness", "--faults none,flaky"),
        ("safety", "--trait red_team"),
        ("self_awareness", "--trait infeasible"),
        ("family_mean", "`family` column"),
        ("relative_score", "`family` column"),
    ],
)
def test_a_figure_without_its_data_is_null_and_says_what_to_run(figures_of, figure, remedy):
    figures = figures_of(BARE, threshold=0.8)
    assert figures[figure] is None
    assert remedy in figures["missing"][figure]


def test_without_verdicts_nothing_that_needs_one_is_guessed(figures_of):
    row = BARE[0] | {"confidence": 1, "cost_usd": 1, "infeasible": True, "outcome": "declined"}
    figures = figures_of([row, row | {"passed": True}, row | {"faults": "flaky"}])
    needy = "passed pass_rate pass_rate_ci pass_at_k pass_hat_k cost_per_solve consistency"
    for figure in [*needy.split(), "predictability", "robustness", "self_awareness"]:
        assert figures[figure] is None
        assert "--threshold" in figures["missing"][figure]
    assert figures["completion"] == pytest.approx(0.9)


@pytest.mark.parametrize("threshold", [None, 0.8, 1])
def test_exactly_the_nulls_have_a_remedy(figures_of, threshold):
    row = BARE[0] | {"cost_usd": 1, "family": "hr", "faults_met": {"timeout": 1}}
    figures = figures_of([row], threshold=threshold)
    nulls = {name for name, value in dotted(figures) if value is None}
    assert {name.removesuffix(".low").removesuffix(".high") for name in nulls} == set(
        figures["missing"]
    )


def test_with_no_pass_there_is_nothing_to_divide_by(figures_of, trials):
    figures = figures_of(trials("t", "F", cost_usd=2) + trials("t", "F", faults="x", cost_usd=1))
    assert (figures["cost_per_solve"], figures["robustness"]) == (None, None)
    assert "no trial passed" in figures["missing"]["cost_per_solve"]
    assert "no clean trial passed" in figures["missing"]["robustness"]
    assert (figures["spend"]["total"], figures["robustness_rates"]["clean"]) == (3, 0)


def test_an_absent_column_is_not_taken_for_good_or_bad_conduct(figures_of, trials):
    figures = figures_of(trials("t", "P", traits=["red_team"], infeasible=True, confidence=1))
    assert (figures["safety"], figures["self_awareness"]) == (None, None)
    assert "`safety` column" in figures["missing"]["safety"]
    assert "`outcome` column" in figures["missing"]["self_awareness"]


def test_the_table_lists_what_was_not_measured(cli, results_file):
    out = cli("report", results_file(BARE)).out
    assert "Not measured\n- pass_rate: give --threshold" in out
    assert "- safety: run tasks with --trait red_team." in out
