"""What every route has in common, and what no request or fixture can break."""

import json
import random

import pytest

from mockcorp.claw.services import SERVICES

ODD = [
    *(None, True, 0, -1, 2.5, 10**40, "", " ", "7", "x", "all", "\x00", "\ud800", "𠮷"),
    *("2026-03-26", "0001-01-01", "9999-12-31", "9999-12-31T23:59:59-23:00", "2020-01-01T00:00"),
    *([], ["x"], [None, 1, ["x"], {"x": 1}], {}, {"x": "x"}),
]
FIELDS = """id message_id event_id task_id transaction_id note_id ticket_id customer_id url title
subject from to body date labels start_time end_time attendees status tags assignee priority name
company email contact_email notes deal_value tasks keywords content snippet status_code"""


def problems(reply):
    assert reply.status_code == 422
    return [(each["type"], each["loc"], each["input"]) for each in reply.json["detail"]]


def test_a_missing_or_mistyped_field_is_a_422_that_is_not_in_the_audit(host):
    call = host(gmail=[], notes=[])
    assert call.send("/gmail/messages/get", json={"id": "a"}).json == {
        "detail": [
            {"type": "missing", "loc": ["body", "message_id"], "msg": "Field required"}
            | {"input": {"id": "a"}}
        ]
    }
    wrong = {"days_back": None, "max_results": 1.5, "query": 5}
    assert problems(call.send("/gmail/messages", json=wrong)) == [
        ("int_type", ["body", "days_back"], None),
        ("int_from_float", ["body", "max_results"], 1.5),
        ("string_type", ["body", "query"], 5),
    ]
    for recipients, expected in [
        ("a", ("list_type", ["body", "recipients"], "a")),
        ([1], ("string_type", ["body", "recipients", 0], 1)),
    ]:
        body = {"note_id": "a", "recipients": recipients}
        assert problems(call.send("/notes/share", json=body)) == [expected]
    assert call.audit("gmail")["calls"] == call.audit("notes")["calls"] == []
    assert [entry.status for entry in call.episode.audit] == [422] * 4


@pytest.mark.parametrize(
    ("path", "logged"),
    [
        ("/gmail/messages", {"days_back": 7, "max_results": 20, "query": None}),
        ("/calendar/events", {"date": "2026-03-02", "start_date": None, "days": 1}),
        ("/todo/tasks", {"status": "all", "assignee": None}),
        ("/finance/transactions", {"start_date": None, "end_date": None}),
        ("/notes/list", {"max_results": 10, "tag": None}),
        ("/helpdesk/tickets", {"status": "open", "priority": None, "category": None}),
        ("/crm/customers", {"status": None, "tier": None, "industry": None}),
    ],
)
def test_a_probe_of_a_list_needs_no_body_meets_no_fault_and_is_logged(host, path, logged):
    service = path.split("/")[1]
    call = host(options={"faults": {"rules": [{"fault": "server_error"}]}}, **{service: []})
    assert call.send(path, headers={"X-Health-Check": "1"}).json["total"] == 0
    assert call.send(path).status_code == 500
    assert [entry["request_body"] for entry in call.audit(service)["calls"]] == [logged]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", ("missing", ["body"], None)),
        (b"null", ("missing", ["body"], None)),
        (b"[1]", ("model_attributes_type", ["body"], [1])),
        (b'{"query": }', ("json_invalid", ["body", 10], {})),
        (b'{"query": "\xff"}', ("json_invalid", ["body", 0], {})),
        (b'{"query": NaN}', ("json_invalid", ["body", 0], {})),
        (b'{"query": 1e999}', ("json_invalid", ["body", 0], {})),
        pytest.param(b"[" * 100 + b"]" * 100, ("json_invalid", ["body", 0], {}), id="deep"),
        pytest.param(b"[" * 100_000, ("json_invalid", ["body", 0], {}), id="bottomless"),
        pytest.param(b"9" * 5000, ("json_invalid", ["body", 0], {}), id="long number"),
    ],
)
def test_a_body_that_is_no_json_object_is_a_422(host, content, expected):
    assert problems(host(web=[]).send("/web/search", data=content)) == [expected]


def test_a_total_must_be_a_finite_number(host):
    call, report = host(finance=[]), {"title": "", "transactions": []}
    assert (
        call("/finance/report/submit", **report, total_amount="2.5")["report"]["total_amount"]
        == 2.5
    )
    refused = call.send("/finance/report/submit", json=report | {"total_amount": "nan"})
    assert problems(refused) == [("finite_number", ["body", "total_amount"], "nan")]


@pytest.mark.parametrize(
    ("method", "path", "status", "body"),
    [
        ("POST", "/gmail/contacts/search", 404, {"detail": "Not Found"}),
        ("POST", "/crm/customers", 404, {"detail": "Not Found"}),
        ("GET", "/gmail/health", 404, {"detail": "Not Found"}),
        ("GET", "/", 404, {"detail": "Not Found"}),
        ("GET", "/gmail/reset", 405, {"detail": "Method Not Allowed"}),
        ("POST", "/gmail/audit", 405, {"detail": "Method Not Allowed"}),
        ("POST", "/gmail/messages/", 307, None),
    ],
)
def test_other_paths_and_methods_make_no_call(host, method, path, status, body):
    call = host(gmail=[])
    reply = call.send(path, method)
    assert (reply.status_code, reply.json, call.episode.audit) == (status, body, [])


def test_a_reset_reads_the_fixture_again_and_touches_no_other_service(host, caplog):
    call = host(todo=[{"task_id": "a"}], notes=[])
    call("/todo/tasks/delete", task_id="a")
    call("/notes/share", note_id="n", recipients=[])
    (call.folder / "todo.json").write_text('[{"task_id": "b"}]')
    call("/todo/reset")
    assert call.audit("todo") == {"calls": [], "deleted": [], "updated_tasks": []}
    assert (call.ids("/todo/tasks"), len(call.audit("notes")["shared"])) == (["b"], 1)
    assert [change.table for change in call.episode.diff()] == ["notes.shared"]
    call("/todo/tasks/delete", task_id="b")
    (call.folder / "todo.json").write_text("[{")
    call("/todo/reset")
    assert call.ids("/todo/tasks") == ["b"]
    assert "as it was last read: tasks/T1/todo.json, line 1" in caplog.text


def test_a_reset_shifts_dates_to_the_clock_as_it_then_is(host):
    call = host(gmail=[{"message_id": "a", "date": "2020-01-01T00:00:00Z"}])
    call.episode.advance(10 * 86_400)
    assert call.ids("/gmail/messages") == []
    call("/gmail/reset")
    assert call("/gmail/messages")["messages"][0]["date"] == "2026-04-04T12:00:00Z"
    assert call.episode.diff() == []


@pytest.mark.parametrize("name", SERVICES)
def test_no_odd_fixture_or_request_gets_a_500(host, name):
    rng, service = random.Random(name), SERVICES[name]
    alike = [dict.fromkeys(FIELDS.split(), value) for value in ODD]
    mixed = [{f: rng.choice(ODD) for f in rng.sample(FIELDS.split(), 20)} for _ in range(20)]
    call = host(**{name: [{}, *alike, *mixed]})
    usual = {"string": "x", "integer": 10**6, "number": 1, "array": ["x"]}
    schemas = {tool.name: tool.input_schema["properties"] for tool in call.episode.tools}
    for path, endpoint in service.endpoints.items():
        schema = schemas[endpoint.tool]
        sound = {n: "2020-01-01" if "date" in n else usual[s["type"]] for n, s in schema.items()}
        assert call.send(path, json=sound).status_code == 200
        for value in ODD if schema else ():
            body = sound | dict.fromkeys(rng.sample(list(schema), min(2, len(schema))), value)
            reply = call.send(path, data=json.dumps(body))
            assert reply.status_code in (200, 422), (path, body)
            assert isinstance(reply.json, dict)
    assert call.audit(name)["calls"]
    assert call(f"/{name}/reset") == {"status": "reset"}
    assert call.episode.diff() == []
