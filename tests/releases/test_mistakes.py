"""A user's mistake gets one line that names the cause, and status 2."""

import json
from pathlib import Path

import pytest

BUILD = "release build --signals=signals.csv --pilot=pilots.jsonl --tasks-dir=tasks --size=3"
RUN = "run --agent=reference --tasks-dir=tasks"
MAPPED = "release cluster signals.csv --mapping=x.yaml"


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("release collect absent.csv", "", "cannot read absent.csv"),
        ("release collect x.csv", "", "x.csv"),
        ("release collect x.csv", "colour,size\nred,2\n", "no column is called name"),
        ("release collect x.csv", "name,count\npay,many\n", '"many"'),
        ("release collect x.csv", "name,count\npay,-3\n", "is not a count"),
        ("release collect x.csv", "name,count\npay,2\nleave,\n", "the count is missing"),
        ("release collect x.csv", "name,count\npay,0\n", "no signal with a count above 0"),
        ("release collect x.json", '[{"name": "pay"', "x.json"),
        ("release collect signals.csv --date=4/5/2026", "", "write a date as"),
        ("release collect signals.csv --column=count=Hits", "", 'no column is called "Hits"'),
        ("release collect signals.csv --out=signals.csv", "", "is not a signals file"),
        (MAPPED, "signals: {weather: acess}", "no family named 'acess'"),
        (MAPPED, "signal: {weather: access}", "signal: unknown key"),
        (MAPPED, "signals: [", "x.yaml, line 1"),
        ("release weight r.json", "", "is a release file, not a patterns file"),
        ("release select x.csv --size=1", "agent,task,score\na,t,1\n", "two or more"),
        ("release select x.csv --size=1", "agent,task,score\na,t,1\nb,u,1\n", "no task was run"),
        ("release select pilots.jsonl --size=0", "", "--size"),
        ("release select pilots.jsonl --size=1 --threshold=nan", "", "--threshold nan"),
        ("release select pilots.jsonl --size=1 --tolerance=-1", "", "tolerance"),
        ("release select pilots.jsonl --size=1 --count=access", "", "write it as"),
        ("release pilot --tasks-dir=tasks --out=pilots.jsonl", "", "is not a pilots' file"),
        (f"{BUILD} --out=pilots.jsonl", "", "is not a release file"),
        (f"{BUILD} --out=n.json --exponent=2", "", "--exponent 2"),
        (f"{BUILD} --out=n.json --count=acess=1", "", "no family named 'acess'"),
        ("release diff r.json absent", "", "neither a file nor a release that ships"),
        ("release show x.json", '{"format": 1, "kind": "release"', "x.json"),
        (f"{RUN} --release=signals.csv", "", "is not a release file"),
        (f"{RUN} --release=r.json --seeds=0", "", "leave out --seeds"),
        (f"{RUN} --release=r.json --world-seed=1", "", "leave out --world-seed"),
        (f"{RUN} --release=r.json --service=crm", "", "has none of these tasks"),
    ],
)
def test_bad_input_is_refused_and_changes_no_file(refusal, release, command, content, cause):
    for name in ("x.csv", "x.json", "x.yaml"):
        Path(name).write_text(content)

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    assert cause in refusal(*command.split())
    assert files() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda r: {"format": 2}, "reads formats up to 1"),
        (lambda r: {"instances": []}, "instances"),
        (lambda r: {"instances": r["instances"] * 2}, "access/choir seed 0 is there 2 times"),
        (lambda r: {"tasks": {}}, "access/choir is not among its tasks"),
        (lambda r: {"world": r["world"] | {"hashes": {}}}, "world.hashes"),
    ],
)
def test_a_damaged_release_is_refused(refusal, release, spoil, cause):
    Path("r.json").write_text(json.dumps(release | spoil(release)))
    assert cause in refusal(*RUN.split(), "--release=r.json")
