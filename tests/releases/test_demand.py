"""Collecting, clustering and weighting, each by its own command."""

import json
from pathlib import Path

import pytest

TABLE = """name,description,count
reset password,Reset a forgotten password,50
password help,Help to reset a password,14
book a room,Find a meeting room for a call,16
weather,Forecast for tomorrow,15
zorblax,Frobnicate the zorblax,5
"""
PAY = {"name": "Zoë's pay", "description": "Salary", "count": 1200, "source": "hr"}


@pytest.fixture
def table(cli):
    Path("asked.csv").write_text(TABLE)
    return "asked.csv"


def families(clustered):
    return {s["name"]: p["family"] for p in clustered["patterns"] for s in p["signals"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "name,description,count,source\nZoë's pay,Salary,1200,hr\n".encode()),
        (
            "a.csv",
            "Title;Summary;Downloads;Source\r\nZoë's pay;Salary;1.200;hr\r\n".encode("utf-16"),
        ),
        ("a.csv", "Demand\n\ncount,name,description,source\n1.2k,Zoë's pay,Salary,hr\n".encode()),
        (
            "a.json",
            json.dumps([PAY]).encode(),
        ),
    ],
    ids=["plain", "spreadsheet", "titled", "json"],
)
def test_a_snapshot_has_its_date_credit_and_signals(stage, name, content):
    Path(name).write_bytes(content)
    snapshot = stage("collect", name, "--date=2026-05-04", "--credit=HR")
    assert (snapshot["date"], snapshot["credit"]) == ("2026-05-04", "HR")
    assert snapshot["signals"] == [PAY]


def test_json_output_is_whole_in_any_locale(cli):
    Path("a.json").write_text(json.dumps([PAY]))
    assert cli("release", "collect", "a.json", "--json").out.isascii()


def test_a_request_log_counts_each_line_once(stage):
    Path("desk.log").write_text(
        "2026-05-01 09:12 Reset my password\n\n2026-05-02T10:00Z reset my password\nBook a room\n"
    )
    signals = stage("collect", "desk.log")["signals"]
    assert [(s["name"], s["count"], s["source"]) for s in signals] == [
        ("Reset my password", 2, "desk"),
        ("Book a room", 1, "desk"),
    ]


def test_a_column_with_an_unusual_header_is_named_and_can_be_chosen(cli, stage):
    Path("a.csv").write_text("name,Anzahl\npayroll,7\n")
    assert "each row counts once" in cli("release", "collect", "a.csv").err
    assert stage("collect", "a.csv", "--column=count=Anzahl")["signals"][0]["count"] == 7


def test_alike_signals_form_one_pattern_in_their_family(stage, table):
    patterns = stage("cluster", table)["patterns"]
    assert [(p["family"], [s["name"] for s in p["signals"]]) for p in patterns] == [
        ("access", ["reset password", "password help"]),
        ("scheduling", ["book a room"]),
        (None, ["weather"]),
        (None, ["zorblax"]),
    ]


def test_uncovered_demand_is_reported_and_gives_no_family_weight(cli, stage, table):
    shown = cli("release", "cluster", table, "--out=patterns.json").out
    assert "zorblax" in shown.partition("No family covers")[2]
    assert "No family covers 2 of them, with 20% of the demand" in shown
    weighted = stage("weight", "patterns.json")
    assert weighted["uncovered"] == 0.2
    assert {f: w for f, w in weighted["weights"].items() if w} == {"access": 0.8, "scheduling": 0.2}


def test_an_exponent_evens_the_weights(stage, table):
    stage("cluster", table, "--out=patterns.json")
    weights = stage("weight", "patterns.json", "--exponent=0.5")["weights"]
    assert (weights["access"], weights["scheduling"]) == pytest.approx((8 / 12, 4 / 12))


@pytest.mark.parametrize(
    ("mapping", "moved"),
    [
        ("signals: {Weather: knowledge}", {"weather": "knowledge"}),
        ("signals: {password help: none}", {"password help": None}),
        ("words: {support: [frobnicating]}", {"zorblax": "support"}),
        (
            "patterns: {reset password: support}",
            {"reset password": "support", "password help": "support"},
        ),
        (
            "patterns: {reset password: support}\nsignals: {password help: access}",
            {"reset password": "support"},
        ),
    ],
)
def test_a_correction_moves_what_it_names_and_nothing_else(stage, table, mapping, moved):
    Path("mapping.yaml").write_text(mapping)
    before = families(stage("cluster", table))
    after = families(stage("cluster", table, "--mapping=mapping.yaml"))
    assert {name: family for name, family in after.items() if family != before[name]} == moved


def test_a_correction_of_a_signal_that_is_gone_gets_a_note(cli, table):
    Path("mapping.yaml").write_text("signals: {wether: knowledge}")
    assert '"wether"' in cli("release", "cluster", table, "--mapping=mapping.yaml").err


def test_each_stages_file_keeps_the_date_and_can_be_shown(cli, table):
    steps = [
        ("collect", table, "--date=2026-05-04", "--out=1.json"),
        ("cluster", "1.json", "--out=2.json"),
        ("weight", "2.json", "--out=3.json"),
    ]
    for number, step in enumerate(steps, 1):
        shown = cli("release", *step).out
        assert shown == cli("release", "show", f"{number}.json").out + f"Wrote {number}.json\n"
        assert json.loads(Path(f"{number}.json").read_text())["date"] == "2026-05-04"
