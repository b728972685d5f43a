"""The published figures of two benchmarks, from scores that are not the project's to ship."""

from pathlib import Path

import pytest

DATA = Path(__file__).parents[3] / "shared" / "data"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")


def test_claw_eval_lives_pass_counts(reported):
    agents = reported(DATA / "claw-live-scores.csv", "--threshold", 0.8)["agents"]
    assert [agent["trials"] for agent in agents.values()] == [105] * 13
    names = "Claude Opus 4.6", "GPT-5.4", "Doubao Seed 2.0 Pro"
    assert [agents[name]["passed"] for name in names] == [70, 67, 47]
    assert f"{agents[names[0]]['pass_rate']:.1%}" == "66.7%"
    hr = [agent["families"]["HR"] for agent in agents.values()]
    passed = sum(family["pass_rate"] * family["trials"] for family in hr)
    assert f"{passed / sum(family['trials'] for family in hr):.1%}" == "6.8%"


def test_agentbenchs_weights_and_overall_scores(reported):
    document = reported(DATA / "agentbench-scores.csv")
    means = {name: round(mean * 100, 1) for name, mean in document["cohort"]["means"].items()}
    environments = ["OS", "DB", "KG", "DCG", "LTP", "HH", "WS", "WB"]
    assert [means[name] for name in environments] == [10.8, 13, 13.9, 12, 3.5, 13, 30.7, 11.6]
    overall = [document["agents"][name]["relative_score"] for name in ("gpt-4", "claude-2")]
    assert [round(score, 2) for score in overall] == [4.01, 2.49]
