import pytest

HOME = "/episodes/ep-1"
PAGE = "/console/episodes/ep-1"


@pytest.fixture
def client(serve, write_task):
    tasks = [{"task_id": "t2", "title": "Zürich"}, {"task_id": "t1", "title": "Aarau"}]
    return serve(write_task(todo=tasks, calendar=[]))


def test_the_diff_is_by_field_and_a_reset_cannot_erase_the_log(client):
    client.post("/todo/tasks/update", json={"task_id": "t1", "status": "done"})
    client.post("/todo/tasks/delete", json={"task_id": "t2"})
    changed, removed = client.get(f"{HOME}/diff").json()
    assert (changed["table"], changed["key"], changed["by"]) == ("todo.tasks", "t1", "agent")
    assert changed["after"] == changed["before"] | {"status": "done"} != changed["before"]
    assert (removed["key"], removed["kind"]) == ("t2", "removed")
    saved = client.get(f"{HOME}/snapshot").json()
    client.post("/todo/reset")
    assert client.get(f"{HOME}/diff").json() == client.get("/todo/audit").json()["calls"] == []
    tools = [entry["tool"] for entry in client.get(f"{HOME}/audit").json()]
    assert tools == ["todo_update_task", "todo_delete_task", "todo_reset"]
    assert client.post(f"{HOME}/restore", json=saved).status_code == 200
    assert client.get(f"{HOME}/diff").json() == [changed, removed]
    assert len(client.get("/todo/audit").json()["deleted"]) == 1


def test_the_services_ports_show_nothing_of_the_control_port(client):
    assert client.get(f"{HOME}/audit", headers={}).status_code == 401
    todo, send = client.server.addresses["todo"], super(type(client), client).request
    assert todo.startswith("http://127.0.0.1:")
    admin = {"Authorization": f"Bearer {client.server.admin_note}"}
    for path in (f"{HOME}/audit", "/mcp", "/task/v1/", "/play", "/calendar/audit"):
        assert send("GET", todo + path, headers=admin).json() == {"detail": "Not Found"}
    assert client.post("/todo/tasks", data=b" " * (5 * 2**20)).status_code == 413


def test_what_makes_no_sense_here_is_refused_and_the_ports_go_on(client):
    refused = [
        client.post("/episodes", json={}),
        client.post(f"{HOME}/rows", json={"rows": {"todo.tasks": [{}]}}),
        client.post(f"{HOME}/events", json={"events": []}),
        client.put(f"{HOME}/faults", json={"rules": [{"service": "crm", "fault": "latency"}]}),
        client.get(f"{HOME}/grade"),
        client.delete(HOME),
    ]
    assert [reply.status_code for reply in refused] == [422, 422, 422, 422, 409, 409]
    fork = client.post(f"{HOME}/fork").json()["id"]
    call = {"tool": "todo_delete_task", "args": {"task_id": "t1"}}
    assert client.post(f"/console/episodes/{fork}/calls", json=call).json()["status"] == 200
    assert client.delete(f"/episodes/{fork}").status_code == 204
    assert client.post("/todo/tasks").json()["total"] == 2
    assert client.post(f"{HOME}/clock", json={"to": "2026-04-01T00:00:00Z"}).status_code == 200
    task = client.post("/todo/tasks/create", json={"title": ""}).json()["task"]
    assert task["created_at"] == "2026-04-01T00:00:00.000000+00:00"


def test_the_console_lists_sorts_and_searches_the_records(client):
    def keys(**query):
        return [
            r["id"] for r in client.get(f"{PAGE}/tables/todo.tasks", params=query).json()["items"]
        ]

    assert client.get(f"{PAGE}/tables").json() == {"calendar.events": 0, "todo.tasks": 2}
    assert (keys(sort="-title"), keys(q="zurich"), keys(q="title")) == (["t2", "t1"], ["t2"], [])
    assert keys(sort='it\'s "odd"') == ["t1", "t2"]
    assert client.get(f"{PAGE}/records/t1").json()["label"] == "Aarau"
    assert client.get(PAGE).json()["episode"]["prompt"] == "Tidy up."
