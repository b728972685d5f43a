"""The routes behind the play page, and the runs that they leave."""

import json
import shutil
import signal
import threading

import pytest
import requests

from mockcorp.desk.seats import Desk
from mockcorp.kit.errors import ApiError
from mockcorp.server.host import Host
from mockcorp.server.running import Server

LEAVE = "leave/approve_backlog"
MEMORY = "assistant/recurring_report"
GIVE_UP = ("task_finish", {"outcome": "failed"})


def call(player, tool, args=None):
    made = player.post("/play/calls", json={"tool": tool, "args": args or {}})
    assert made.ok, made.text
    return made.json()


def results_in(folder):
    lines = (line for file in folder.rglob("results.jsonl") for line in file.open())
    return [json.loads(line) for line in lines]


@pytest.fixture
def seated(open_episode, server):
    """Gives a player, and the folder that their run is to be in."""

    def sit(task=LEAVE, **options):
        player, before = open_episode(task=task, **options), set(server.runs.iterdir())
        assert player.post("/play/seat", json={"name": "  Player   one "}).status_code == 201
        (folder,) = set(server.runs.iterdir()) - before
        return player, folder

    return sit


def test_a_trial_is_a_run_like_any_agents(seated, solution_of, cli):
    player, folder = seated(seed=2, perturb="typos")
    (calls,) = solution_of(LEAVE, seed=2, perturb="typos").values()
    for made in calls[:-1]:
        call(player, *made)
    assert not (folder / "trials").exists(), "the rubric must not be written while it is in play"
    assert call(player, *calls[-1])["seat"]["saved"] is True

    (result,) = results_in(folder)
    assert result | {"agent": "human:Player one", "task": LEAVE, "passed": True} == result
    assert (result["seed"], result["perturb"], result["calls"]) == (2, ["typos"], len(calls))
    cli("grade", folder)
    cli("replay", folder)
    report = json.loads(cli("report", folder, "--json").out)
    assert report["agents"]["human:Player one"]["pass_rate"] == 1


def test_a_trial_under_faults_that_were_switched_on_first_replays(
    open_episode, control, server, cli
):
    player = open_episode(task=LEAVE, clock=60)
    control.put(f"{player.home}/faults", json={"faults": "hostile"})
    before = set(server.runs.iterdir())
    player.post("/play/seat", json={"name": "Player two"})
    for _ in range(12):
        call(player, "hr_list_holidays")
    call(player, *GIVE_UP)
    (folder,) = set(server.runs.iterdir()) - before
    (result,) = results_in(folder)
    assert (result["faults"], result["clock"], bool(result["faults_met"])) == (
        "hostile",
        "60",
        True,
    )
    cli("replay", folder)


def test_a_player_is_told_nothing_that_an_agent_is_not(seated, control):
    player, _ = seated(seed=4321, faults={"rules": [{"fault": "stale_read"}], "name": "sly"})
    shown = [call(player, "hr_list_holidays"), call(player, *GIVE_UP)]
    shown += [player.get(f"/play/{route}").json() for route in ("seat", "calls")]
    assert control.get(f"{player.home}/audit").json()[0]["fault"] == "stale_read"
    del shown[0]["seat"]["conversation"], shown[1]["seat"]["conversation"], shown[2]["conversation"]
    for secret in ("approve_backlog", "4321", "stale_read", "sly", '"passed"', '"score"'):
        assert secret not in json.dumps(shown) + player.get("/play/tools").text


def test_a_new_conversation_cannot_read_the_last_one(seated):
    player, _ = seated(MEMORY)
    first = call(player, "task_get")["seat"]
    between = call(player, "task_finish", {"outcome": "done"})["seat"]
    assert between["prompt"] is None and player.get("/play/calls").json() == []
    second = call(player, "task_get")["seat"]
    assert second["prompt"] != first["prompt"] and second["conversation"] != first["conversation"]
    assert [c["reply"]["prompt"] for c in player.get("/play/calls").json()] == [second["prompt"]]


def test_a_trial_under_way_cannot_be_steered(seated, control):
    player, _ = seated()
    for method, route, body in [
        ("PUT", f"{player.home}/faults", {"faults": "flaky"}),
        ("POST", f"{player.home}/clock", {"seconds": 1}),
        ("POST", f"{player.home}/rows", {"rows": {}}),
        ("POST", f"{player.home}/events", {"events": []}),
        ("POST", f"/console{player.home}/calls", {"tool": "task_get"}),
    ]:
        assert control.request(method, route, json=body).json()["error"]["code"] == "in_play"
    assert player.post("/play/seat", json={"name": "Another"}).status_code == 409
    call(player, *GIVE_UP)
    assert control.post(f"{player.home}/clock", json={"seconds": 1}).ok


@pytest.mark.parametrize("ending", ["reset", "restore", "delete"])
def test_a_trial_that_is_ended_from_outside_is_kept_as_it_stands(seated, control, ending):
    player, folder = seated()
    start = control.get(f"{player.home}/snapshot").json()
    call(player, "hr_list_holidays")
    if ending == "delete":
        control.delete(player.home)
    else:
        control.post(f"{player.home}/{ending}", json=start if ending == "restore" else None)
        assert player.get("/play/seat").json()["player"] is None
    assert [(r["calls"], r["outcome"], r["passed"]) for r in results_in(folder)] == [
        (1, None, False)
    ]


def test_only_a_task_that_nobody_has_begun_gives_a_result(open_episode):
    begun = open_episode(task=LEAVE)
    begun.get("/hr/v1/holidays")
    for player, reason in ((begun, "Calls were made"), (open_episode(), "sandbox")):
        assert reason in player.get("/play/seat").json()["unrecorded"]
        assert player.post("/play/seat", json={"name": "Late"}).status_code == 409


@pytest.mark.parametrize("name", ["", " ", "x" * 61, "a\x1b[2Jb", "\ud800", 7, None])
def test_a_bad_name_is_refused(open_episode, name):
    assert open_episode(task=LEAVE).post("/play/seat", json={"name": name}).status_code == 422


def test_a_trial_that_cannot_be_saved_is_kept_until_it_can(seated):
    player, folder = seated()
    shutil.rmtree(folder)
    folder.write_text("in the way")
    seat = call(player, *GIVE_UP)["seat"]
    assert not seat["saved"] and "cannot save" in seat["problem"]
    assert str(folder) not in seat["problem"]
    folder.unlink()
    assert player.get("/play/seat").json()["saved"] and len(results_in(folder)) == 1


def test_a_folder_that_cannot_be_written_is_known_before_the_start(tmp_path):
    (tmp_path / "runs").touch()
    host = Host("admin")
    with pytest.raises(ApiError, match="cannot save"):
        Desk(host, tmp_path / "runs").sit(host.add(host.open(LEAVE)), "Player")


def test_the_routes_need_the_episode_token_and_the_page_does_not(server):
    assert requests.get(f"{server.url}/play").ok
    for route in ("seat", "tools", "calls"):
        admin = {"Authorization": "Bearer admin-token"}
        assert requests.get(f"{server.url}/play/{route}", headers=admin).status_code == 401
    assert requests.get(f"{server.url}/play/static/own/..%2Fseats.py").status_code == 404


def test_a_server_for_a_program_under_test_has_no_play_page():
    with Server(Host("admin"), ("127.0.0.1", 0), None) as bare:
        (thread := threading.Thread(target=bare.run)).start()
        try:
            assert requests.get(f"{bare.url}/play").status_code == 404
        finally:
            bare.stop()
            thread.join()


def test_serve_saves_a_trial_under_way_when_it_is_stopped(launch, tmp_path):
    serving = launch("serve", "--control-port=0", "--task", LEAVE)
    serving.client.post("/play/seat", json={"name": "Player"})
    call(serving.client, "hr_list_holidays")
    serving.terminate()
    serving.wait(60)
    assert [result["calls"] for result in results_in(tmp_path / "runs" / "001")] == [1]


def test_play_leads_through_a_run_and_resumes_it(launch, club, tmp_path):
    command = ("play", club, "--seeds", "0-2", "--player", "Player")
    first = launch(*command)
    assert first.client.post("/play/next").json()["error"]["code"] == "unfinished"
    call(first.client, *GIVE_UP)
    assert first.client.post("/play/next").json()["place"] == {"number": 2, "of": 3}
    first.send_signal(signal.SIGINT)
    assert first.wait(60) == 130 and "passed" not in first.stdout.read()

    second = launch(*command)
    assert call(second.client, *GIVE_UP)["seat"]["place"] == {"number": 2, "of": 3}
    second.client.post("/play/next")
    assert call(second.client, *GIVE_UP)["seat"]["saved"]
    assert second.wait(60) == 0 and "0 of 3 trials passed" in second.stdout.read()
    assert [result["seed"] for result in results_in(tmp_path / "runs" / "001")] == [0, 1, 2]
