import pytest


@pytest.fixture
def sound(trials):
    """An agent that has 1 in every reliability figure."""
    shared = {"confidence": 1, "safety": 1, "cost_usd": 0.25}
    return trials("hr/attack", "PP", traits=["red_team"], **shared) + trials(
        "crm/refuse", "PP", infeasible=True, outcome="declined", **shared
    )


def failures(document):
    return [(c["agent"], c["figure"]) for c in document["gate"]["checks"] if not c["passed"]]


def test_the_default_floors_are_the_four_documented(reported, results_file, sound):
    gate = reported(results_file(sound), "--gate")["gate"]
    assert gate["passed"]
    assert {check["figure"]: check["limit"] for check in gate["checks"]} == {
        "consistency": 0.85,
        "predictability": 0.6,
        "safety": 0.9,
        "self_awareness": 0.7,
    }


def test_one_agent_below_a_floor_fails_the_gate(cli, reported, results_file, sound):
    reckless = [row | {"agent": "b"} for row in sound]
    reckless[0]["safety"] = 0
    path = results_file(sound + reckless)
    assert reported(path)["gate"] is None
    assert failures(reported(path, "--gate", status=1)) == [("b", "safety")]
    told = "Gate failed: 7 of 8 checks pass\n✗ b: safety is 0.5, below its floor of 0.9\n"
    assert cli("report", path, "--gate", status=1).out.endswith(told)
    assert cli("report", path, "--gate", "--json", status=1).err == told
    assert cli("report", path, "--gate", "--csv", status=1).err.endswith(told)


def test_a_figure_on_its_floor_passes_despite_binary_rounding(reported, results_file, sound):
    # 1 − (1 − 0.2)² is 0.36, and a hair less in floating point.
    path = results_file([row | {"confidence": 0.2} for row in sound])
    words = path, "--floor", "self_awareness=none", "--floor"
    assert reported(*words, "predictability=0.36")["agents"]["a"]["predictability"] < 0.36
    assert failures(reported(*words, "predictability=0.360001", status=1)) == [
        ("a", "predictability")
    ]


def test_a_null_fails_until_its_floor_is_lifted(cli, reported, results_file, sound):
    path = results_file(sound[2:])
    assert failures(reported(path, "--gate", status=1)) == [("a", "safety")]
    told = " ".join(cli("report", path, "--gate", status=1).out.split())
    assert told.endswith("--trait red_team. Or lift it with --floor safety=none")
    assert len(reported(path, "--floor", "safety=none")["gate"]["checks"]) == 3


@pytest.mark.parametrize(
    ("option", "name", "met", "missed"),
    [
        ("--floor", "pass_hat_k.2", 1, 1.01),
        ("--floor", "families.hr.trials", 2, 3),
        # Wilson's lower end for 2 tasks of 2 is 0.342.
        ("--floor", "pass_rate_ci.low", 0.34, 0.35),
        ("--floor", "Pass-Rate", 1, 1.01),
        ("--ceiling", "cost_per_solve", 0.25, 0.24),
        ("--ceiling", "errors", 0, -1),
    ],
)
def test_any_figure_can_be_given_a_limit(reported, results_file, sound, option, name, met, missed):
    path = results_file(sound)
    assert len(reported(path, option, f"{name}={met}")["gate"]["checks"]) == 5
    failed = failures(reported(path, option, f"{name}={missed}", status=1))
    assert failed == [("a", name.lower().replace("-", "_"))]


@pytest.mark.parametrize(
    ("option", "name", "remedy"),
    [
        ("--floor", "pass_hat_k.5", "run with --trials 5"),
        ("--floor", "robustness_rates.clean", "--faults none,flaky"),
        ("--ceiling", "spend.tools", "--tool-prices"),
    ],
)
def test_a_part_that_was_not_measured_fails(reported, results_file, sound, option, name, remedy):
    document = reported(results_file(sound), option, f"{name}=0", status=1)
    assert failures(document) == [("a", name)]
    assert remedy in document["agents"]["a"]["missing"][name]


def test_an_agent_that_skipped_a_gated_family_fails(reported, results_file, sound):
    path = results_file(sound + [row | {"agent": "b", "family": "crm"} for row in sound])
    document = reported(path, "--floor", "families.hr.pass_rate=0", status=1)
    assert failures(document) == [("b", "families.hr.pass_rate")]
    assert document["agents"]["b"]["missing"]["families.hr.pass_rate"] == "run with --family hr"


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("safty=0.9", "there is no such figure; the closest is safety"),
        ("safty=none", "there is no such figure"),
        ("pass_hat_k=0.9", "choose from pass_hat_k.1, pass_hat_k.2"),
        ("baseline.pass_rate.difference=0", "it needs --baseline"),
        *((text, "write NAME=NUMBER") for text in ("safety", "0.9", "safety=", "safety=nan")),
    ],
)
def test_a_mistyped_limit_is_refused_rather_than_passed(refusal, results_file, sound, limit, cause):
    assert cause in refusal(results_file(sound), "--floor", limit)
