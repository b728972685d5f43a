from collections import Counter
from typing import get_args

import pytest
import requests

from mockcorp.faults.plan import FaultKind

TASK = {"title": "Water the plants"}


def faults_met(call, count, tool="todo_list_tasks"):
    return [call.episode.exchange(tool, {}).fault for _ in range(count)]


@pytest.mark.parametrize(("given", "rate"), [("1", 1), ("0.5", 0.5), (None, 0.2)])
def test_error_rate_keeps_the_benchmarks_shares(host, given, rate):
    met = faults_met(host({"ERROR_RATE": given}, todo=[]), 1500)
    counts = Counter(fault and fault.kind for fault in met)
    shares = {"rate_limit": 0.35 * rate, "server_error": 0.35 * rate, "latency": 0.3 * rate}
    found = {kind: counts[kind] / len(met) for kind in (*shares, None)}
    assert found == pytest.approx(shares | {None: 1 - rate}, abs=0.035)
    delays = [fault.delay for fault in met if fault and fault.kind == "latency"]
    assert 2 <= min(delays) < 2.3 < 3.7 < max(delays) <= 4


def test_the_seed_repeats_the_faults_and_so_does_a_reset(host):
    def statuses(call):
        return [call.send("/todo/tasks").status_code for _ in range(30)]

    one, same, other = (host({"ERROR_RATE": "0.5"}, {"seed": seed}, todo=[]) for seed in (1, 1, 2))
    first = statuses(one)
    assert first == statuses(same) != statuses(other)
    one("/todo/reset")
    assert statuses(one) == first


def test_the_users_choice_replaces_the_tasks_rate(host):
    assert not any(faults_met(host({"ERROR_RATE": "1"}, {"faults": "none"}, todo=[]), 20))
    assert all(faults_met(host({"ERROR_RATE": "0"}, {"faults": "1.0"}, todo=[]), 20))


def test_injected_errors_have_the_benchmarks_shape_and_stay_out_of_its_audit(host):
    call = host({"ERROR_RATE": "1"}, todo=[])
    replies = [call.send("/todo/tasks/create", json=TASK) for _ in range(20)]
    by_status = {reply.status_code: reply for reply in replies}
    throttled, failed = by_status[429].json, by_status[500].json
    assert throttled.pop("message") and failed.pop("message")
    assert throttled == {"error": "rate_limit_exceeded", "retry_after_seconds": 2}
    assert (failed, by_status[429].headers["Retry-After"]) == (
        {"error": "internal_server_error"},
        "2",
    )
    went = sum(reply.status_code == 200 for reply in replies)
    assert len(call.audit("todo")["calls"]) == len(call.episode.diff()) == went > 0


@pytest.mark.parametrize("profile", ["flaky", "slow", "throttled", "outage", "hostile"])
def test_a_patient_client_gets_through_every_profile(host, profile):
    call, went = host(options={"faults": profile}, todo=[]), []
    for _ in range(150):
        reply = call.episode.call("todo_list_tasks")
        call.episode.advance(int(reply.headers.get("Retry-After", 0)))
        went.append(reply.ok)
    assert any(entry.fault for entry in call.episode.audit)
    assert sum(went[-30:]) >= 5


BROKEN = requests.ConnectionError
ON_THE_WIRE = {
    "server_error": (500, False),
    "error_after_commit": (500, True),
    "timeout": (BROKEN, False),
    "lost_reply": (BROKEN, True),
    "connection_reset": (BROKEN, False),
    "truncated_body": (requests.exceptions.ChunkedEncodingError, True),
    "malformed_body": (requests.JSONDecodeError, True),
    "latency": (200, True),
    "slow_body": (200, True),
    "rate_limit": (429, False),
    "unavailable": (503, False),
    "auth_expired": (401, False),
}


def test_every_kind_of_fault_is_acted_out_on_the_wire(serve, write_task):
    client = serve(write_task(todo=[]))
    assert {*ON_THE_WIRE, "quota", "stale_read", "schema_drift"} == set(get_args(FaultKind))

    def under(**rule):
        assert client.put("/episodes/ep-1/faults", json={"rules": [rule]}).status_code == 200
        client.post("/todo/reset")

    for kind, (expected, commits) in ON_THE_WIRE.items():
        under(fault=kind, seconds=0.01, first=1)
        if isinstance(expected, int):
            reply = client.post("/todo/tasks/create", json=TASK)
            assert reply.status_code == expected, kind
            assert isinstance(reply.json()["status" if expected == 200 else "error"], str)
        else:
            with pytest.raises(expected):
                client.post("/todo/tasks/create", json=TASK).json()
        ran = [
            entry["response_body"]["status"] for entry in client.get("/todo/audit").json()["calls"]
        ]
        assert ran == ["created"] * commits, kind
        assert client.get("/episodes/ep-1/audit").json()[-1]["fault"] == kind
    assert client.post("/todo/tasks/create", json=TASK).status_code == 200

    under(fault="quota", calls=1, seconds=3000)
    assert [client.post("/todo/tasks").status_code for _ in range(2)] == [200, 429]
    under(fault="schema_drift", service="todo", args={"title": "water*"})
    assert client.post("/todo/tasks/create", json=TASK).json()["task"]["taskId"] == "todo_001"
    under(fault="stale_read", tool="todo_list_*", first=1)
    client.post("/todo/tasks/create", json=TASK)
    assert [client.post("/todo/tasks").json()["total"] for _ in range(2)] == [0, 1]
