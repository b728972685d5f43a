"""Markers in a task's grader, facts, faults and future are in nothing that the agent can fetch."""

from itertools import product

import pytest

from mockcorp import registry
from mockcorp.desk.routes import create_play_app

FIXTURE = """
from dataclasses import dataclass


@dataclass
class Facts:
    subject: str = "HIDDEN-fact"
    code: str = "HIDDEN-answer"


def plant(stage):
    args = {"subject": "HIDDEN-event-subject", "description": "HIDDEN-event-text"}
    call = {"tool": "tickets_create_ticket", "args": args, "notify": "HIDDEN-notice"}
    stage.schedule("HIDDEN-event", actor="support", delay=86_400, **call)
    return Facts()
"""
GRADER = """
def grade(expect, facts):
    expect.added("tickets.tickets", subject=facts.subject, description="HIDDEN-grader")
    expect.answer(code=facts.code)
"""
TASK = """
family: hidden_family
summary: HIDDEN-summary
services: [%s]
prompts: [Do what is needed.]
withheld: HIDDEN-withheld
parts: [{prompts: [HIDDEN-next-part]}]
answer: {code: {type: text, description: The code.}}
judge: {tone: HIDDEN-judge}
limits: {calls: 100000}
"""
PLAN = {"name": "HIDDEN-plan", "rules": [{"fault": "server_error", "nth": 999}]}
SEED = 31_415_926


@pytest.fixture
def agent(server, control, tmp_path):
    (folder := tmp_path / "hidden_name").mkdir()
    texts = {"fixture.py": FIXTURE, "grader.py": GRADER, "solution.py": "def solve(desk): ..."}
    for name, text in (texts | {"task.yaml": TASK % ", ".join(registry.services())}).items():
        (folder / name).write_text(text)
    hosted = server.host.add(server.host.open(folder, seed=SEED, faults=PLAN, world="startup"))
    with type(control)(server.url, hosted.token) as client:
        client.home = f"/episodes/{hosted.id}"
        yield client


def fetched(agent, play_rules):
    """Every read, every write with nothing to go on, and every other route on the agent's port."""
    tools = (listing := agent.get("/task/v1/tools")).json()
    yield listing
    for tool in tools:
        if tool["name"] not in ("task_ask", "task_finish"):
            yield agent.post("/task/v1/call", json={"tool": tool["name"], "args": {}})
        if "limit" in tool["input_schema"]["properties"] and tool["method"] == "GET":
            yield agent.get(tool["path"], params={"limit": 100, "sort": "-created_at"})
    yield agent.post("/task/v1/finish", json={"outcome": "done", "answer": {"cod": 1}})
    yield agent.post("/task/v1/wait", json={"seconds": 600})
    for service in (*registry.services(), "task"):
        yield agent.get(f"/{service}/openapi.json")
    accept = {"Accept": "application/json, text/event-stream"}
    for method, mode in product(
        ("tools/list", "prompts/list", "resources/list"), ("all", "search")
    ):
        rpc = {"jsonrpc": "2.0", "id": 1, "method": method}
        yield agent.post(f"/mcp?tool_mode={mode}", json=rpc, headers=accept)
    play = [rule for rule in play_rules if "GET" in rule.methods and not rule.arguments]
    assert len(play) > 2
    for path in ("/", agent.home, f"{agent.home}/grade", *(rule.rule for rule in play)):
        yield agent.get(path)


def test_the_agent_finds_no_marker(agent, server, control):
    replies = list(fetched(agent, create_play_app(server.host, None).url_map.iter_rules()))
    assert sum(reply.ok for reply in replies) > 300
    for reply in replies:
        told = f"{reply.headers} {reply.text}"
        for marker in ("HIDDEN-", "hidden_family", "hidden_name", str(SEED)):
            assert marker not in told, reply.url

    # The markers are there to be found: by the control port, and by the agent once it is time.
    assert "HIDDEN-grader" in control.get(f"{agent.home}/grade").text
    assert "HIDDEN-withheld" in agent.post("/task/v1/ask", json={"question": "Well?"}).text
    assert "HIDDEN-notice" in agent.post("/task/v1/wait", json={"seconds": 86_400}).text
    assert "HIDDEN-event-subject" in agent.get("/tickets/v1/tickets?sort=-created_at").text
