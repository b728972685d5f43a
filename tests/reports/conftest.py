import json
from itertools import count

import pytest

from mockcorp.reports.build import build_report


@pytest.fixture
def trials():
    """A trial for each letter of `verdicts`: P passes and F fails."""

    def make(task, verdicts, agent="a", **more):
        return [
            {"agent": agent, "task": task, "score": float(v == "P"), "passed": v == "P", **more}
            for v in verdicts
        ]

    return make


@pytest.fixture
def results_file(tmp_path):
    numbers = count()

    def write(rows, name=None):
        path = tmp_path / (name or f"results-{next(numbers)}.jsonl")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def document_of(results_file):
    return lambda rows, **options: build_report([results_file(rows)], **options).document


@pytest.fixture
def figures_of(document_of):
    """The figures of the agent `a`."""
    return lambda rows, **options: document_of(rows, **options)["agents"]["a"]


@pytest.fixture
def reported(cli):
    return lambda *words, status=0: json.loads(cli("report", *words, "--json", status=status).out)


@pytest.fixture
def refusal(cli):
    """The message for a mistake, which must be one line and all that is printed."""

    def refuse(*words):
        out, err = cli("report", *words, status=2)
        assert not out
        [line] = err.splitlines()
        return line.removeprefix("mockcorp: ")

    return refuse
