"""On a user's own company, a task works or is left out with its reason."""

import json
from pathlib import Path

import pytest

import mockcorp
from mockcorp.errors import MockcorpError
from mockcorp.staging.needs import Lacking
from mockcorp.taskkit.instance import Unhosted
from mockcorp.tasks.support.triage_queue import fixture as triage

FOREIGN = "close/revalue_foreign_balances"


@pytest.fixture(scope="module")
def bakery(tmp_path_factory):
    path = tmp_path_factory.mktemp("profiles") / "a.yaml"
    path.write_text("{name: A, people: 14, products: [{name: Bread, price: 2}], offices: [Tokyo]}")
    return str(path)


@pytest.mark.parametrize(
    "task",
    [
        "inbox/route_invoices",
        "close/accrue_unbilled_receipts",
        "expenses/file_trip",
        "receivables/apply_payments",
        "receivables/chase_overdue",
    ],
)
def test_a_fixture_plants_what_a_small_company_lacks(bakery, task):
    for agent, passes in (("reference", True), ("null", False)):
        with mockcorp.episode(task, world=bakery) as episode:
            assert mockcorp.play(episode, agent).passed is passes


def test_the_reason_names_the_task_the_world_and_the_lack(bakery):
    reason = rf"^{FOREIGN} needs an office in another currency, which A \(.*a.yaml\) lacks"
    with pytest.raises(Unhosted, match=reason):
        mockcorp.episode(FOREIGN, world=bakery)


def test_run_and_verify_go_on_without_the_task(cli, bakery):
    chosen = FOREIGN, "inbox/route_invoices", f"--world={bakery}", "--seeds=0"
    assert "1 of 2 tasks" in cli("run", *chosen, "--agent=reference", "--out=out").out
    assert list(json.loads(Path("out/run.json").read_text())["skipped"]) == [FOREIGN]
    assert "1 of 1 grader holds" in cli("verify", *chosen, "--quick", "--workers=1").out


def test_an_environment_goes_on_without_the_task(bakery):
    env = mockcorp.Env([FOREIGN, "inbox/route_invoices"], world=bakery)
    assert env.tasks == ["inbox/route_invoices"]


@pytest.fixture(scope="module")
def in_july(tmp_path_factory):
    path = tmp_path_factory.mktemp("profiles") / "b.yaml"
    path.write_text("{name: B, people: 100, today: 2026-07-01}")
    return str(path)


@pytest.mark.parametrize(
    ("task", "lack"),
    [
        ("people/merit_raises", "a date in February or March"),
        ("close/reconcile_bank", "a date late enough in the month"),
    ],
)
def test_a_case_that_would_be_graded_wrongly_is_not_opened(in_july, task, lack):
    with pytest.raises(Unhosted, match=lack):
        mockcorp.episode(task, world=in_july)


def test_a_waiting_ticket_that_the_triage_policy_does_not_cover_is_not_graded():
    problem = next(each for each in triage.PROBLEMS.values() if each.get("any_trade"))
    with pytest.raises(Lacking, match="triage policy"):
        triage._diagnosis(triage.Ticket(description=problem["texts"][0]))


@pytest.mark.parametrize("error", [Lacking("luck"), MockcorpError("a fault")])
def test_a_failure_on_a_built_in_world_is_never_a_reason_to_skip(monkeypatch, error):
    def fail(stage):
        raise error

    monkeypatch.setattr("mockcorp.tasks.inbox.route_invoices.post.catalogues", fail)
    with pytest.raises(MockcorpError) as raised:
        mockcorp.episode("inbox/route_invoices")
    assert not isinstance(raised.value, Unhosted)
