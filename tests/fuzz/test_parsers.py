"""Whatever the parsers written here are given, they accept it or refuse it, and never crash."""

import base64
import io
import json
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest
import yaml
from openpyxl import Workbook

import mockcorp
from mockcorp import MockcorpError, registry
from mockcorp.desk.seats import Desk
from mockcorp.faults.plan import FaultKind
from mockcorp.server.control import create_control_app
from mockcorp.server.host import Host
from mockcorp.worlds.importing import import_rows

TERMS = [
    "from:", "to:", "cc:", "subject:", "label:", "in:", "is:", "has:", "after:", "before:", "with:",
    "on:", "OR", "OR OR", "-", "--", '"', '"two words"', "me", "unread", "anywhere", "attachment",
    "#", "@", "#general", "2026-03-01", "invoice", "after:9999-12-31", "before:0001-01-01",
]  # fmt: skip
SAMPLES = Path(__file__).parents[1] / "promises" / "format-1"
TICKET = {"subject": "Printer", "description": "It smokes."}


def taking(argument):
    return [
        name for name, o in registry.operations().items() if argument in o.arguments.model_fields
    ]


def test_search_syntax(fuzzer):
    statuses = Counter()
    with mockcorp.episode(world="startup") as episode:
        for tool in taking("q"):
            own_syntax = tool.startswith(("email_list_mes", "chat_search")) or "search" in tool
            for _ in fuzzer.rounds(25 if own_syntax else 1):
                statuses[episode.call(tool, {"q": fuzzer.text(TERMS)}).status] += 1
        for tool in taking("q"):
            for term in ("a ", "a OR ", "-a ", "from:a ", "in:inbox "):
                statuses[episode.call(tool, {"q": term * (499 // len(term))}).status] += 1
    assert {200, 422} <= statuses.keys() <= {200, 403, 404, 422}


def test_cursors(fuzzer):
    statuses = Counter()
    with mockcorp.episode(world="startup") as episode:
        for tool in taking("cursor"):
            if cursor := episode.call(tool, {"limit": 1}).body.get("next_cursor"):
                inside = json.loads(base64.urlsafe_b64decode(cursor + "==="))
                for _ in fuzzer.rounds(2):
                    forged = base64.urlsafe_b64encode(json.dumps(fuzzer.document(inside)).encode())
                    for bad in (forged, fuzzer.content(cursor.encode())):
                        asked = {"limit": 1, "cursor": bad.decode(errors="replace")}
                        statuses[episode.call(tool, asked).status] += 1
    assert statuses.keys() == {200, 422}


@pytest.fixture
def controlled():
    """Sends a body to a new episode's route, then uses that episode. Gives the statuses seen."""
    host, statuses = Host("admin", world="startup"), Counter()
    client = create_control_app(host, Desk(host), 0).test_client()

    def ask(method, path, body=None):
        options = {"data": json.dumps(body or {}), "headers": {"Authorization": "Bearer admin"}}
        reply = client.open(path, method=method, **options)
        assert reply.status_code < 500, (path, body)
        return reply

    def send(method, route, body):
        home = f"/episodes/{host.add(host.open()).id}" if route else "/episodes"
        statuses[ask(method, home + route, body).status_code] += 1
        for hosted in host.all():
            for _ in range(2):
                hosted.line.call("tickets_create_ticket", TICKET)
                hosted.line.call("crm_list_leads", {"limit": 1})
                hosted.line.call("task_wait", {"seconds": 60})
            for view in ("", "/grade", "/snapshot", "/events", "/diff"):
                ask("GET", f"/episodes/{hosted.id}{view}")
            host.remove(hosted.id)
        return statuses.keys()

    return send


def test_fault_plans(fuzzer, controlled):
    extras = [
        {"rate": 0.9, "seconds": 5, "up_to": 9}, {"first": 2, "after": 1, "until": 90},
        {"nth": 1, "args": {"limit": 1}}, {"calls": 2, "seconds": 30}, {"status": 503},
        {"rename": {"items": "rows"}, "add": {"new": 1}}, {"until": "2026-04-01T00:00:00Z"}, {},
    ]  # fmt: skip
    for _ in fuzzer.rounds(25):
        rule = {"fault": fuzzer.choice(get_args(FaultKind)), "tool": "*_*"} | fuzzer.choice(extras)
        seen = controlled("PUT", "/faults", fuzzer.document({"name": "x", "rules": [rule]}))
    assert seen == {200, 422}


EVENT = {
    "name": "reply", "actor": "support", "tool": "tickets_update_ticket", "notify": "{trigger.id}",
    "args": {"ticket_id": "{trigger.id}", "priority": "high"}, "delay": 5,
    "after": {"writing": "tickets.tickets", "fields": {"subject": "Printer"}},
}  # fmt: skip
ROWS = {
    "directory.groups": [{"id": "GRP-9001", "name": "Choir"}],
    "directory.memberships": [{"group_id": "GRP-9001", "person_id": "P-1001"}],
    "finance.budgets": [{
        "department": "Sales", "ledger_code": "6100", "starts_on": "2026-01-01", "amount": "12.50",
        "ends_on": "2026-03-31", "owner_id": "P-1001", "created_at": "2026-01-05T10:00:00Z",
    }],
}  # fmt: skip


@pytest.mark.parametrize(
    ("route", "body"),
    [
        (
            "/events",
            {"events": [EVENT, {"actor": "hr", "notify": "Hi", "at": "2026-12-01T00:00:00Z"}]},
        ),
        ("/rows", {"rows": ROWS}),
        ("/clock", {"seconds": 60}),
        ("/clock", {"to": "2026-06-01T00:00:00Z"}),
        ("", {"seed": 1, "actor": "sales", "services": ["crm"], "clock": 2, "faults": "flaky"}),
        (
            "",
            {
                "task": yaml.load((SAMPLES / "tasks/join_club.yaml").read_text(), yaml.BaseLoader)
                | {"format": 1, "events": []},
                "perturb": ["typos"],
            },
        ),
    ],
    ids=["events", "rows", "seconds", "to", "sandbox", "task"],
)
def test_control_bodies(fuzzer, controlled, route, body):
    assert max(controlled("POST", route, body)) < 300
    for _ in fuzzer.rounds(4 if route == "/clock" else 15):
        seen = controlled("POST", route, fuzzer.document(body))
    assert 422 in seen


def test_snapshots(fuzzer, controlled):
    with mockcorp.episode(world="startup", faults="throttled") as episode:
        episode.schedule([EVENT, EVENT | {"name": "later", "delay": 50}])
        episode.call("tickets_create_ticket", TICKET | {"idempotency_key": "k"})
        episode.advance(10)
        snapshot = episode.snapshot().to_dict()
    assert controlled("POST", "/restore", snapshot) == {200}
    for _ in fuzzer.rounds(25):
        part = fuzzer.choice(list(snapshot))
        changed = fuzzer.document({part: snapshot[part]})
        seen = controlled("POST", "/restore", snapshot | changed)
    assert seen == {200, 422}


TABLE = [
    ["supplier", "reference", "issued_on", "total", "currency"],
    ["Müller & Söhne", "00123", "2026-01-31", "1234.50", "EUR"],
    ["Acme, Inc", "B-7", "2026-02-03", "€80", ""],
]


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def lines(rows):
    return "".join(json.dumps(dict(zip(TABLE[0], row, strict=True))) + "\n" for row in rows[1:])


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("in.csv", lambda f: f.content("\r\n".join(map(";".join, TABLE)).encode())),
        ("in.jsonl", lambda f: f.content(lines(TABLE).encode())),
        (
            "in.json",
            lambda f: json.dumps(
                f.document({"bills": [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]})
            ).encode(),
        ),
        ("in.xlsx", lambda f: f.content(workbook(TABLE))),
    ],
)
def test_imports(fuzzer, tmp_path, monkeypatch, name, made):
    monkeypatch.setattr("mockcorp.worlds.importing.adding.invariants", dict)
    refusals = 0
    for _ in (rounds := fuzzer.rounds(12)):
        (tmp_path / name).write_bytes(made(fuzzer))
        try:
            import_rows(tmp_path / name, "finance.bills", world="startup")
        except MockcorpError:
            refusals += 1
    assert 0 < refusals < len(rounds)


@pytest.mark.parametrize(
    "bomb",
    [
        "rules: &a [*a]",
        "a: &a [1, 1]\n"
        + "".join(
            f"{chr(98 + n)}: &{chr(98 + n)} [{f'*{chr(97 + n)}, ' * 9}]\n" for n in range(20)
        ),
    ],
    ids=["loop", "blown up"],
)
def test_yaml_aliases(tmp_path, bomb):
    (tmp_path / "plan.yaml").write_text(bomb)
    with pytest.raises(MockcorpError, match="more than"):
        mockcorp.episode(faults=tmp_path / "plan.yaml")
