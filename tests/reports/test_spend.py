from pathlib import Path

import pytest
from pytest import approx


@pytest.fixture
def price_list(tmp_path):
    def write(text):
        (path := tmp_path / "prices.yaml").write_text(text)
        return path

    return write


def test_failed_trials_are_part_of_the_cost_of_a_solve(figures_of, trials):
    figures = figures_of(trials("t", "PP", cost_usd=0.5) + trials("u", "F", cost_usd=2))
    assert figures["cost_per_solve"] == 1.5
    assert figures["spend"] == {"model": 3, "tools": None, "total": 3, "per_trial": 1}


def test_an_unknown_cost_is_not_taken_for_nothing(figures_of, trials):
    figures = figures_of(trials("t", "P", cost_usd=0.5) + trials("u", "F"))
    assert figures["cost_per_solve"] is None
    assert "the cost of 1 trial is unknown" in figures["missing"]["cost_per_solve"]


def test_a_provider_that_never_answered_cost_nothing(figures_of, trials):
    unanswered = trials("u", "F", error="overloaded", error_kind="provider")
    assert figures_of(trials("t", "P", cost_usd=0.5) + unanswered)["cost_per_solve"] == 0.5


def test_a_call_takes_the_price_that_names_it_most_closely(figures_of, trials, price_list):
    prices = price_list("tools: {'*_get_*': 1000, crm_*: 1, crm_get_*: 10, crm_get_deal: 100}")
    calls = {"crm_list_deals": 2, "crm_get_account": 3, "crm_get_deal": 4, "hr_get_pay": 5, "x": 6}
    rows = trials("t", "PF", tool_calls=calls, cost_usd=0.25)
    figures = figures_of(rows, tool_prices=prices, call_price=0.1)
    assert figures["spend"]["tools"] == approx(2 * 5432.6)
    assert figures["cost_per_solve"] == approx(2 * 5432.85)


def test_calls_without_a_price_and_prices_without_a_call_are_named(document_of, trials, price_list):
    rows = trials("t", "P", tool_calls={"crm_search": 2, "hr_search": 3}, cost_usd=1)
    document = document_of(rows, tool_prices=price_list("tools: {crm_*: 1e-2, emial_*: 1}"))
    assert document["agents"]["a"]["cost_per_solve"] == approx(1.02)
    assert "leaves out 3 calls with no price" in document["agents"]["a"]["notes"][0]
    assert document["notes"][0].endswith("No tool that was called matches emial_*.")


@pytest.mark.parametrize("column", ["calls", "tool_calls"])
def test_a_bare_number_of_calls_takes_only_a_flat_price(figures_of, trials, price_list, column):
    rows = trials("t", "PF", **{column: 10})
    assert figures_of(rows, call_price=0.5)["cost_per_solve"] == 10
    by_tool = figures_of(rows, tool_prices=price_list("tools: {crm_*: 1}"), call_price=0.5)
    assert by_tool["cost_per_solve"] is None
    assert "`tool_calls` by tool" in by_tool["missing"]["cost_per_solve"]


def test_the_tools_cost_does_not_stand_in_for_an_unpriced_model(figures_of, trials):
    figures = figures_of(trials("t", "P", calls=4, input_tokens=900), call_price=0.5)
    assert (figures["spend"]["tools"], figures["cost_per_solve"]) == (2, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("tools: {crm_*: -1}", "tools.crm_*"),
        ("tools: {crm_*: yes}", "expected a number"),
        ("tools: {crm_*: .inf}", "tools.crm_*"),
        ("tools: {}", "there are none"),
        ("crm_*: 1", "tools"),
        ("format: 2\ntools: {crm_*: 1}", "it has format 2"),
        ("tools:\n  *_get_*: 1", "line 2"),
    ],
)
def test_bad_prices_are_refused(refusal, results_file, trials, content, cause):
    Path("p.yaml").write_text(content)
    message = refusal(results_file(trials("t", "P")), "--tool-prices", "p.yaml")
    assert message.startswith("p.yaml") and cause in message


@pytest.mark.parametrize("price", ["-1", "nan", "inf"])
def test_a_flat_price_must_be_an_amount(refusal, results_file, trials, price):
    assert "0 or more" in refusal(results_file(trials("t", "P")), "--call-price", price)
