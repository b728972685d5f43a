import base64
import gzip
import json
import re
import shutil
from html.parser import HTMLParser
from itertools import combinations

import pytest

from mockcorp.errors import MockcorpError
from mockcorp.reports.build import build_report
from mockcorp.reports.page import render_page, trials, write_page
from mockcorp.reports.page.costs import cost_chart, frontier_of
from mockcorp.reports.page.excerpts import excerpt_of
from mockcorp.reports.page.spelling import beside, percent


class Page(HTMLParser):
    """What a reader without scripts gets, and the data that the scripts would get."""

    def __init__(self, *paths, **options):
        super().__init__()
        self.tags, self.texts, self.place = [], {}, None
        self.source = render_page(build_report(paths, **options)).decode()
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if tag in ("section", "script", "style", "footer"):
            self.place = dict(attributes).get("id")

    def handle_data(self, text):
        self.texts.setdefault(self.place, []).append(text)

    def text(self, section):
        return " ".join(" ".join(self.texts[section]).split())

    def data(self, name):
        return json.loads(gzip.decompress(base64.b64decode(self.text(name))))

    def column(self, name):
        column = self.data("trial-index")[name]
        return [column["values"][at] for at in column["at"]]


@pytest.fixture
def scores(tmp_path):
    def write(rows, name="scores.jsonl"):
        (path := tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


def attempts(agent, passes, **more):
    return [
        {"agent": agent, "task": f"pay/t{n}", "score": int(won), "passed": won == "1", **more}
        for n, won in enumerate(passes)
    ]


@pytest.fixture
def run(cli, club, tmp_path):
    """Four trials, of which the last is recorded as failed."""
    cli("run", club, "--agent", "reference", "--seeds", "0-3", "--out", folder := tmp_path / "run")
    amend(folder, 3, passed=False)
    return folder


def lines(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def amend(folder, position, **changes):
    results = lines(folder)
    results[position] |= changes
    (folder / "results.jsonl").write_text("".join(json.dumps(line) + "\n" for line in results))


def test_the_figures_are_there_without_scripts(scores):
    rows = attempts("ada", "1110", cost_usd=0.3, reported_by="Lab") + attempts("bob", "1000")
    board = Page(scores(rows)).text("leaderboard")
    assert re.search(r"1 ada 75\.0% .* \$0\.400 1\.50× 3 of 4 Lab not stated 2 bob 25\.0%", board)
    assert board.endswith("25.0% — 0.50× 1 of 4 not stated not stated")


def test_agents_that_are_level_share_a_rank(scores):
    rows = attempts("ada", "10") + attempts("bob", "01") + attempts("cy", "00")
    ranks = re.findall(r"(\d) (ada|bob|cy) ", Page(scores(rows)).text("leaderboard"))
    assert ranks == [("1", "ada"), ("1", "bob"), ("3", "cy")]


def test_a_missing_figure_is_never_zero_and_its_remedy_is_given_once(scores):
    page = Page(scores({"agent": a, "task": "pay/t", "score": 0.5} for a in ("ada", "bob")))
    assert not re.search(r"\b0\.0%|\$", page.text("leaderboard"))
    assert {"cost", "reliability", "faults"}.isdisjoint(page.texts)
    assert page.text("missing").count("--trait red_team") == 1
    assert "Pass rate Give --threshold" in page.text("missing")


def test_the_gate_and_the_baseline_name_what_fell_short(scores):
    before = scores(attempts("ada", "1100"), "before.jsonl")
    page = Page(scores(attempts("ada", "0111")), baseline=before, floors={"pass_rate": 0.8})
    assert "Pass rate at least 0.8 ada 0.75" in page.text("gate")
    assert "+25.0 50.0% → 75.0%" in page.text("baseline")
    assert "Worse on 1 task pay/ t0 100% → 0% Better on 2 tasks" in page.text("baseline")


def test_scores_outside_zero_to_one_are_not_shown_as_percentages(scores):
    page = Page(scores([{"agent": "ada", "task": "pay/t", "score": 42}]))
    assert "42.00" in page.text("leaderboard")
    assert "%" not in page.text("leaderboard") + page.text("families")


def test_rounding_hides_neither_a_failure_nor_a_missed_floor():
    assert [percent(0.9999), percent(0.0001, 0), percent(1)] == ["99.9%", "1%", "100.0%"]
    assert [beside(0.8496, 0.85), beside(0.85, 0.85)] == ["0.8496", "0.85"]


def test_the_frontier_has_the_agents_that_none_beats():
    places = {"cheap": (1, 0.5), "twin": (1, 0.5), "worse": (1, 0.4), "dearer": (2, 0.5)}
    assert frontier_of(places | {"best": (9, 0.9), "lavish": (10, 0.8)}) == {
        "cheap",
        "twin",
        "best",
    }


@pytest.mark.parametrize("costs", [[0.5] * 8, [0] * 3, [0, 1e-4, 50], [3**n for n in range(-9, 9)]])
def test_every_point_is_in_the_chart_with_a_label_that_covers_no_other(scores, costs):
    rows = [r for n, c in enumerate(costs) for r in attempts(f"agent {n}", "110", cost_usd=c)]
    chart = cost_chart(build_report([scores(rows)]).document["agents"])
    assert all(chart.plot.left <= point.x <= chart.plot.right for point in chart.points)
    assert len(chart.labels) == len(costs)
    for a, b in combinations((label.box for label in chart.labels), 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


def test_names_stay_text(scores):
    name = "</script></title><blink a='\"'>{{ 7 * 7 }}\u202e\ud800"
    rows = attempts(name, "10", family=name, cost_usd=1, reported_by=name, faults_met={name: 1})
    rows = [row | {"task": name + row["task"]} for row in rows * 2]
    flipped = scores([row | {"passed": not row["passed"]} for row in rows], "<blink>.jsonl")
    page = Page(scores(rows), baseline=flipped, gate=True)
    assert "blink" not in page.tags
    assert page.tags.count("script") == 2
    assert "\u202e" not in page.source
    assert page.column("agent")[0] == "</script></title><blink a='\"'>{{ 7 * 7 }}\\u202e\ufffd"


def test_the_same_results_give_the_same_bytes(cli, run, tmp_path):
    for name in ("a.html", "b.html"):
        cli("report", run, "--html", name)
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert base64.b64decode(Page(run).text("evidence-1"))[4:8] == bytes(4), "gzip's time stamp"


def test_a_page_that_cannot_be_written_names_the_cause(scores):
    path = scores(attempts("ada", "1"))
    with pytest.raises(MockcorpError, match=r"cannot write .*page\.html"):
        write_page(build_report([path]), path / "page.html")


def test_failed_trials_get_the_room_first(run, monkeypatch):
    room = len(Page(run).text("evidence-4")) + 10
    monkeypatch.setattr(trials, "BUDGET", room)
    monkeypatch.setattr(trials, "_LARGEST_SHARE", 1)
    page = Page(run)
    assert page.column("evidence") == ["left_out", "left_out", "left_out", "here"]
    assert "the evidence of 1 of 4 trials" in page.text("trials")


def test_evidence_that_is_missing_or_damaged_is_said_to_be(run):
    gone, cut, hollow, _ = (run / line["evidence"] for line in lines(run))
    gone.unlink()
    cut.write_text(cut.read_text()[:500])
    hollow.write_text(json.dumps(json.loads(hollow.read_text()) | {"end": 7}))
    assert Page(run).column("evidence") == ["missing", "damaged", "damaged", "here"]


def test_evidence_is_not_read_from_outside_the_run(run, tmp_path):
    linked = run / lines(run)[2]["evidence"]
    outside = shutil.move(linked, tmp_path / "outside.json")
    linked.symlink_to(outside)
    amend(run, 0, evidence="../outside.json")
    amend(run, 1, evidence=str(outside))
    page = Page(run)
    assert page.column("evidence") == ["outside", "outside", "outside", "here"]
    assert re.findall(r'id="evidence-(\d)"', page.source) == ["4"]


def test_what_is_cut_from_evidence_says_so(run):
    evidence = json.loads((run / lines(run)[0]["evidence"]).read_text())
    call = evidence["end"]["audit"][0]
    call["args"] = {"nan": float("nan"), "big": 2**60}
    call["reply"] = {"file": "aB" * 500, "text": "word " * 9000, "items": list(range(50))}
    same = "word " * 1000
    evidence["diff"][0] |= {
        "before": {"id": 1, "a": f"{same}x"},
        "after": {"id": 1, "a": f"{same}y"},
    }
    shown = excerpt_of(evidence)
    assert shown["calls"][0]["args"] == {"nan": "nan", "big": "1152921504606846976"}
    file, text, items = shown["calls"][0]["reply"].values()
    assert file == "[1,000 characters of encoded content left out]"
    kept, left_out = re.fullmatch(r"(.*)… \[([\d,]+) more characters left out]", text).groups()
    assert len(kept) + int(left_out.replace(",", "")) == 45_000
    assert items == [0, "[49 more left out]"]
    assert shown["diff"][0]["before"]["a"] != shown["diff"][0]["after"]["a"]
    assert "start" not in shown and "rubric" not in shown
