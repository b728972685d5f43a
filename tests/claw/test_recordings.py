"""The replies of the benchmark's own services, where somebody has recorded them."""

import json
from pathlib import Path

import pytest

TASKS = Path(__file__).parents[3] / "shared" / "data" / "claw-live" / "tasks"
RECORDINGS = sorted(TASKS.glob("*/recorded.jsonl"))
CLOCK = "2026-03-26T12:00:00.000000+00:00"


def in_order(value):
    """A model reads a reply as text, so the order of its keys counts, and true is not 1."""
    if isinstance(value, dict):
        return [(name, in_order(item)) for name, item in value.items()]
    if isinstance(value, list):
        return tuple(map(in_order, value))
    return value, isinstance(value, bool)


@pytest.mark.skipif(not RECORDINGS, reason="../shared/data/claw-live is absent")
@pytest.mark.parametrize("recording", RECORDINGS or [None], ids=lambda r: r and r.parent.name)
def test_a_task_gives_the_recorded_replies(serve, recording):
    client = serve(recording.parent)
    declared = {each.service.name: each.port for each in client.task.services}
    lines = recording.read_text(encoding="utf-8").replace("<now>", CLOCK).splitlines()
    assert lines
    for number, line in enumerate(map(json.loads, lines), 1):
        assert declared[line["path"].split("/")[1]] == line["port"]
        reply = client.request(line["method"], line["path"], json=line["request"])
        assert (reply.status_code, reply.json()) == (line["status"], line["reply"]), number
        assert in_order(reply.json()) == in_order(line["reply"]), number
