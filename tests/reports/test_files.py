"""Results from other harnesses, as programs and people save them."""

import gzip
import json
from pathlib import Path

import openpyxl
import pytest

from mockcorp.reports.build import build_report

HEADER = ["agent", "task", "score", "passed", "cost_usd"]
ROWS = [["Zoë", "hr/t", 0.25, False, 1250.5], ["Zoë", "hr/u", 1, True, 0.5]]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(row) + "\n" for row in OBJECTS)
CSV = "agent,task,score,passed,cost_usd\nZoë,hr/t,0.25,false,1250.5\nZoë,hr/u,1,true,0.5\n"
SPELLINGS = {
    "lines.jsonl": LINES,
    "gaps.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "misnamed.txt": LINES,
    "list.json": json.dumps(OBJECTS, indent=2),
    "wrapped.json": json.dumps({"count": 2, "results": OBJECTS}),
    "plain.csv": CSV,
    "tabs.tsv": CSV.replace(",", "\t"),
    "unicode.txt": CSV.replace(",", "\t").encode("utf-16"),
    "windows.csv": CSV.replace("\n", "\r\n").encode("cp1252"),
    "german.csv": CSV.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
    "titled.csv": f"March results\n\n{CSV}Total,,1.25,,1251\n",
    "joined.csv": CSV.replace("Zoë,hr/u", ",".join(HEADER) + "\nZoë,hr/u"),
    "as_text.csv": CSV.replace(",0.25", ',="0.25"'),
    "decomposed.csv": CSV.replace("ë", "e\u0308", 1),
    "typed.csv": (
        "Agent, Task, Score, Passed, Cost (USD)\n"
        'Zoë , hr/t, 25%, FAIL, "$1,250.50"\nZoë, hr/u, 100%, Pass, $0.50\n'
    ),
}


def save(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def gist(document):
    [(name, figures)] = document["agents"].items()
    return name, *(figures[key] for key in ("trials", "passed", "completion", "cost_per_solve"))


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_of_a_file_gives_the_same_figures(reported, name):
    assert gist(reported(save(name, SPELLINGS[name]))) == ("Zoë", 2, 1, 0.625, 1251)


def test_a_workbook_is_read_from_the_sheet_that_has_results(reported, refusal):
    book = openpyxl.Workbook()
    book.active.append(["About these figures"])
    sheet = book.create_sheet("March")
    for row in (HEADER, *ROWS):
        sheet.append(row)
    book.save("book.xlsx")
    assert gist(reported("book.xlsx")) == ("Zoë", 2, 1, 0.625, 1251)
    book.copy_worksheet(sheet)
    book.save("book.xlsx")
    assert refusal("book.xlsx").endswith("save one of them as CSV")


def test_files_are_pooled_and_one_named_twice_counts_once(reported):
    Path("link.csv").symlink_to(save("r.csv", CSV))
    document = reported("r.csv", save("r.jsonl", LINES), "./r.csv", "link.csv")
    assert gist(document) == ("Zoë", 4, 2, 0.625, 1251)


def test_a_fixed_space_does_not_split_an_agent_in_two(document_of, trials):
    rows = trials("t", "P", "my bot") + trials("t", "F", "my\xa0bot")
    assert list(document_of(rows)["agents"]) == ["my bot"]


def test_an_agent_may_be_called_null(reported):
    assert list(reported(save("r.csv", "agent,task,score\nnull,t,0\n"))["agents"]) == ["null"]


@pytest.mark.parametrize("column", ["faults", "perturb"])
@pytest.mark.parametrize(
    ("clean", "stressed"),
    [
        *((None, "flaky"), ("None", "flaky"), ("clean", "flaky"), ("no", "yes"), ("off", "on")),
        *((False, True), (0, 1), ([], ["timeout"]), ("[]", "['timeout']")),
    ],
)
def test_no_spelling_of_a_clean_trial_is_taken_for_stress(
    figures_of, trials, column, clean, stressed
):
    rows = trials("t", "PP", **{column: clean}) + trials("t", "PF", **{column: stressed})
    assert figures_of(rows)["robustness_rates"] == {"clean": 1, "stressed": 0.5, "tasks": 1}


@pytest.mark.parametrize("spelling", [None, "", False, "False", 0, "None", "NaN", {}])
def test_no_spelling_of_no_error_fails_a_trial(figures_of, trials, spelling):
    figures = figures_of(trials("t", "P", error=spelling))
    assert (figures["passed"], figures["errors"]) == (1, 0)


def test_the_lists_and_objects_that_pandas_writes_are_read(tmp_path):
    (path := tmp_path / "frame.csv").write_text(
        ",agent,task,score,seed,traits,tool_calls\n"
        "0,a,t,1.0,3.0,\"['red_team', 'long']\",\"{'crm_search': 2, 'hr-get': 1.0}\"\n"
        '1,a,t,1.0,,[],"{""it\'s"": 4, \'x\': 1}"\n'
    )
    assert [(r.seed, r.traits, r.tool_calls) for r in build_report([path]).results] == [
        (3, ("long", "red_team"), {"crm_search": 2, "hr-get": 1}),
        (None, (), {"it's": 4, "x": 1}),
    ]


def test_a_column_that_is_not_read_is_named(reported):
    notes = reported(save("r.csv", "agent,task,score,confidnce\na,t,1,0.5\n"))["notes"]
    assert notes == ['r.csv: Columns that a report does not read: "confidnce".']


def test_rows_that_may_be_copies_are_counted_and_pointed_out(document_of, trials):
    document = document_of(trials("t", "PP", trial=0) + trials("t", "P", trial=1))
    assert document["agents"]["a"]["trials"] == 3
    assert "Counted 1 row with the agent, instance and trial of" in document["notes"][0]


def second_line(**cells):
    good = {"agent": "a", "task": "t", "score": 1}
    return f"{json.dumps(good)}\n{json.dumps(good | cells)}\n"


BAD = [
    ("r.csv", "", "the file is empty"),
    ("r.csv", "agent,task,score\n", "has no results"),
    ("r.csv", "model,task,score\na,t,1\n", "no column is called agent"),
    ("r.csv", "agent,task,score,Score\na,t,1,0\n", "two columns are called score"),
    ("r.csv", "agent,task,score\na,t,1\na,u,high\n", 'line 3: score "high" is not a number'),
    ("r.csv", "agent,task,score\na,t,1\na,u,\n", "line 3: score is blank"),
    ("r.csv", "agent,task,score\na,t,1\n,u,1\n", "line 3: agent is blank"),
    ("r.csv", "agent,task,score\na,t,0,5\n", "has no header"),
    ("r.csv", 'agent,task,score\na,"t,1\na,u,1\n', "a quoted value does not end"),
    ("r.csv", 'agent,task,score\na,t,"1,250"\n', "could be 1250 (decimal point) or 1.25"),
    ("r.csv", "agent;task;score\na;t;0,5\na;u;0.5\n", "opposite ways"),
    ("r.csv", "agent,task,score,cost_usd\na,t,1,€3\n", 'cost_usd "€3" is not a number'),
    ("r.csv.gz", gzip.compress(CSV.encode(), mtime=0), "unpack it first"),
    ("r.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "line 1 is not UTF-8 text"),
    ("r.xlsx", b"PK\x03\x04 and no more", "xlsx"),
    ("r.json", "[" * 100_000, "nested too deeply"),
    ("r.jsonl", second_line()[:-9], "not valid JSON at line 2"),
    ("r.jsonl", second_line() + "7\n", "row 3: a row must be an object"),
    ("r.jsonl", '{"agent": "a", "task": "t", "score": 1, "score": 0}', "the key is there twice"),
    ("r.jsonl", second_line(format=2), "line 2: it has format 2, and this mockcorp reads"),
    ("r.jsonl", second_line(score=float("nan")), "line 2: score NaN is not a number"),
    ("r.jsonl", second_line(score=1e308), "line 2: score 1e+308 is out of range"),
    ("r.jsonl", second_line(agent={"name": "a"}), "is not text"),
    ("r.jsonl", second_line(passed="maybe"), 'line 2: passed "maybe" is none of'),
    ("r.jsonl", second_line(confidence=90), "line 2: confidence 90 is not between 0 and 1"),
    ("r.jsonl", second_line(cost_usd=-1), "line 2: cost_usd -1 is below 0"),
    ("r.jsonl", second_line(calls=1.5), "line 2: calls 1.5 is not a whole number"),
    ("r.jsonl", second_line(faults_met="many"), "is not counts by name"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD, ids=[cause for *_, cause in BAD])
def test_a_bad_file_gets_one_line_that_names_it_and_the_cause(refusal, name, content, cause):
    message = refusal(save(name, content))
    assert message.startswith(name) and cause in message


def test_paths_that_lead_to_no_results_are_refused(refusal):
    Path("empty").mkdir()
    assert refusal("absent") == "cannot read absent: there is no such file or folder"
    assert refusal("empty").startswith("empty holds no run")
    assert refusal(save("r.csv", CSV), "--baseline", "absent").startswith("cannot read absent")
