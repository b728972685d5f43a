import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

import mockcorp
from mockcorp.desk.seats import Desk
from mockcorp.episodes import dispatch, progress, warmth
from mockcorp.kit.errors import ApiError
from mockcorp.server.host import Host

TICKET = {"subject": "Printer", "description": "It smokes."}


@pytest.mark.parametrize("path", ["/tickets/v1/tickets", "/mcp"])
def test_a_huge_body_is_refused_before_any_of_it_is_sent(open_episode, path):
    agent = open_episode()
    head = f"Authorization: Bearer {agent.token}\r\nContent-Length: {10**12}\r\n\r\n"
    url = urlsplit(agent.url)
    with socket.create_connection((url.hostname, url.port), timeout=60) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\n{head}".encode())
        assert connection.makefile().readline().split()[1] == "413"


@pytest.mark.parametrize(("limit", "value"), [("MAX_CALLS", 3), ("MAX_BYTES", 3000)])
def test_a_full_log_refuses_all_but_the_end_of_the_task(club, monkeypatch, limit, value):
    monkeypatch.setattr(progress, limit, value)
    with mockcorp.episode(club) as episode:
        replies = [episode.call("directory_list_people", {"limit": 2}) for _ in range(9)]
        taken = len(episode.audit)
        assert 0 < taken <= 3
        assert [r.body["error"]["code"] for r in replies[taken:]] == ["episode_full"] * (9 - taken)
        ends = ({"outcome": "bored"}, {"outcome": "failed"}, {"outcome": "done"})
        assert [episode.call("task_finish", end).status for end in ends] == [409, 200, 409]
        assert (len(episode.audit), episode.outcome) == (taken + 1, "failed")
        episode.reset()
        assert episode.call("task_get").ok


def test_a_full_server_takes_another_episode_once_one_is_gone():
    host = Host("admin", max_episodes=2)
    first, _ = host.add(host.open()), host.add(host.open())
    with pytest.raises(ApiError, match="most, 2 episodes") as refusal:
        host.open()
    assert refusal.value.status == 429
    host.remove(first.id)
    assert host.add(host.open()).id == "ep-3"


def test_only_idle_episodes_expire():
    host = Host("admin", expire_after=3600)
    first, idle, called, watched = every = [host.add(host.open()) for _ in range(4)]
    first.expires = False
    for hosted in every:
        hosted.used -= 3601
    host.line_for(called.token), host.find(watched.id)
    Desk(host).expire()
    assert host.all() == [first, called, watched]
    assert host.holder_of(idle.token) is None


def test_the_server_sweeps_by_itself(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("MOCKCORP_ADMIN_TOKEN", "admin")
    server = launch("serve", "--control-port=0", "--expire-after=0.01", "--state=state")
    listening = psutil.Process(server.pid).net_connections()
    (port,) = {c.laddr.port for c in listening} - {urlsplit(server.client.url).port}
    control = type(server.client)(f"http://127.0.0.1:{port}", "admin")
    assert control.post("/episodes", json={}).json()["id"] == "ep-2"
    for _ in range(600):
        if len(listed := control.get("/episodes").json()) == 1:
            break
        threading.Event().wait(0.1)
    assert [episode["id"] for episode in listed] == ["ep-1"]
    assert [file.name for file in tmp_path.glob("state/episodes/*")] == ["ep-1.jsonl"]


def test_idle_episodes_give_up_their_copies_and_lose_nothing(monkeypatch):
    monkeypatch.setattr(warmth.warmth, "budget", 0)
    episodes = [mockcorp.episode(world="startup") for _ in range(warmth.ALWAYS_WARM + 3)]
    made = [e.call("tickets_create_ticket", TICKET).body["id"] for e in episodes]
    assert [bool(e._store.copied_bytes) for e in episodes] == [False] * 3 + [True] * 4
    for episode, key in zip(episodes, made, strict=True):
        listed = episode.call("tickets_list_tickets", {"q": "smokes"}).body["items"]
        assert [ticket["id"] for ticket in listed] == [key]


@pytest.mark.parametrize(
    "heavy",
    [
        {"method": "GET", "path": "/tickets/v1/tickets?q=printer"},
        {"method": "GET", "path": "/tickets/v1/tickets?%73ort=subject"},
        {"method": "GET", "path": "/tickets/v1/tickets", "json": {"q": "printer"}},
        {
            "method": "POST",
            "path": "/tickets/v1/tickets",
            "json": TICKET | {"description": "x" * 10**5},
        },
    ],
)
def test_a_heavy_call_and_a_crowd_behind_it_hold_up_no_other_episode(
    open_episode, monkeypatch, heavy
):
    running, release, perform = threading.Event(), threading.Event(), dispatch.perform

    def stalling(store, actor, now, operation, request):
        if operation.service == "tickets":
            running.set()
            assert release.wait(120)
        return perform(store, actor, now, operation, request)

    monkeypatch.setattr(dispatch, "perform", stalling)
    busy, other = open_episode(world="startup"), open_episode(world="startup")
    with ThreadPoolExecutor(80) as pool:
        first = pool.submit(busy.request, **heavy)
        assert running.wait(120)
        crowd = [pool.submit(busy.get, "/crm/v1/leads?q=a") for _ in range(79)]
        try:
            assert all(other.get("/crm/v1/leads?q=a").ok for _ in range(10))
            assert not any(waiting.done() for waiting in (first, *crowd))
        finally:
            release.set()
        assert all(waiting.result().ok for waiting in crowd)


CAPPED = """
import resource, sys, mockcorp
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
episode = mockcorp.episode(world="startup")
for number in range(1000):
    reply = episode.call("crm_list_accounts", {"q": str(number) * 10**6})
    if reply.status != 422:
        sys.exit(reply.body["error"]["code"])
"""


@pytest.mark.slow
def test_a_flood_of_large_calls_is_refused_within_a_gibibyte():
    flood = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    assert flood.stderr.split()[-1] == "episode_full"


@pytest.mark.parametrize("depth", [7, 900, 200_000])
def test_deep_nesting_is_refused_on_every_way_in(open_episode, control, depth):
    agent, deep = open_episode(), "[" * depth + "]" * depth
    call = '{"name": "crm_list_leads", "arguments": {"q": %s}}'
    accept = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    rpc = f'{{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {call % deep}}}'
    told = agent.post("/mcp", data=rpc, headers=accept)
    assert told.status_code == 400 or told.json()["result"]["isError"]
    sealed = agent.post(
        "/task/v1/call", data=f'{{"tool": "crm_list_leads", "args": {{"q": {deep}}}}}'
    )
    assert sealed.status_code == 400 or sealed.json()["status"] == 422
    refusals = [
        agent.post("/crm/v1/leads", data=f'{{"name": {deep}}}'),
        agent.post("/crm/v1/leads", data=json.dumps({"custom_fields": deep})),
        control.post(
            "/episodes", data=f'{{"task": {{"rows": {{"crm.leads": [{{"name": {deep}}}]}}}}}}'
        ),
        control.post(
            f"{agent.home}/rows", data=f'{{"rows": {{"crm.leads": [{{"name": {deep}}}]}}}}'
        ),
        control.post(f"{agent.home}/events", data=f'{{"events": [{{"args": {{"a": {deep}}}}}]}}'),
        control.put(f"{agent.home}/faults", data=f'{{"rules": [{{"args": {{"a": {deep}}}}}]}}'),
    ]
    assert {reply.status_code for reply in refusals} <= {400, 422}
