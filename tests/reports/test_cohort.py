import json
from pathlib import Path

import pytest
from pytest import approx


def scored(agent, **by_family):
    return [{"agent": agent, "task": f"{name}/t", "score": s} for name, s in by_family.items()]


COHORT = scored("a", easy=0.9, hard=0.1) + scored("b", easy=0.7, hard=0.3) * 5
"""The means are 0.8 and 0.2, because an agent counts once however many trials it has."""


def test_a_score_is_divided_by_the_cohorts_mean_in_each_family(document_of):
    document = document_of(COHORT)
    assert document["cohort"]["means"] == approx({"easy": 0.8, "hard": 0.2})
    # (9/8 + 1/2) / 2, and (7/8 + 3/2) / 2.
    relative = {name: agent["relative_score"] for name, agent in document["agents"].items()}
    assert relative == approx({"a": 13 / 16, "b": 19 / 16})
    assert "relative to the cohort, the 2 agents in this report" in document["notes"][-1]


def test_an_agent_alone_is_no_cohort(figures_of):
    figures = figures_of(scored("a", easy=0.9))
    assert figures["relative_score"] is None
    assert "--weights" in figures["missing"]["relative_score"]


def test_saved_weights_hold_still_when_an_agent_joins(reported, results_file):
    reported(results_file(COHORT), "--save-weights", "weights.json")
    assert json.loads(Path("weights.json").read_text()) == {
        "format": 1,
        "agents": ["a", "b"],
        "means": approx({"easy": 0.8, "hard": 0.2}),
    }
    newcomer = results_file(scored("c", easy=0.8, hard=0.8))
    alone = reported(newcomer, "--weights", "weights.json")
    assert alone["agents"]["c"]["relative_score"] == approx(2.5)
    assert "the 2 agents saved in weights.json" in alone["notes"][-1]
    together = reported(newcomer, results_file(COHORT), "--weights", "weights.json")
    assert together["agents"]["a"]["relative_score"] == approx(13 / 16)


def test_families_that_cannot_be_weighed_are_left_out_and_named(figures_of, tmp_path):
    (weights := tmp_path / "weights.yaml").write_text("means: {easy: 0.5, zero: 0, unrun: 0.1}")
    figures = figures_of(scored("a", easy=1, zero=1, new=1), weights=weights)
    assert figures["relative_score"] == 2
    assert figures["notes"] == [
        "relative_score leaves out zero, where the cohort's mean is not above 0.",
        "relative_score leaves out new, where the saved weights have no mean.",
        "relative_score leaves out unrun, where the agent has no trial.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 2, "means": {"easy": 1}}', "it has format 2"),
        ('{"format": "1", "means": {"easy": 1}}', "format must be a whole number"),
        ('{"means": {}}', "means: there are none"),
        ('{"means": {"easy": "high"}}', "means.easy"),
        ('{"means": {"easy": NaN}}', "means.easy"),
        ('{"means": {"easy": 1, "easy": 2}}', "appears twice"),
        ("[0.5]", "expected a mapping"),
        ('{"means": ', "line 1"),
    ],
)
def test_bad_weights_are_refused(refusal, results_file, content, cause):
    Path("w.json").write_text(content)
    message = refusal(results_file(COHORT), "--weights", "w.json")
    assert message.startswith("w.json") and cause in message


def test_there_are_no_weights_to_save_without_families(refusal, results_file, trials):
    assert "no families" in refusal(results_file(trials("t", "P")), "--save-weights", "w.json")
    assert not Path("w.json").exists()
