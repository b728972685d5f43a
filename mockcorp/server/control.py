"""The control port's routes. All but the console's files need the admin token."""

from datetime import datetime
from typing import Annotated, Any, Self

from flask import Flask, Response, request
from pydantic import Field, StrictInt, model_validator

from mockcorp.console.routes import add_console
from mockcorp.desk.seats import Desk
from mockcorp.faults.plan import load_plan
from mockcorp.formats import Document, parse
from mockcorp.kit.errors import Conflict
from mockcorp.kit.values import Instant, Line
from mockcorp.server.host import Host, Hosted, unauthorized
from mockcorp.server.json_app import bearer_token, json_app, json_body, respond
from mockcorp.server.restoring import restorable
from mockcorp.text import instant
from mockcorp.web.serving import PAGE_ENDPOINTS

MAX_SNAPSHOT = 64 * 1024 * 1024


class Opening(Document):
    task: Any = None
    seed: StrictInt | None = None
    world: str | None = None
    world_seed: StrictInt | None = None
    faults: Any = None
    actor: Line | None = None
    services: list[str] | None = None
    clock: str | float | None = None
    perturb: str | list[str] | None = None


class ClockMove(Document):
    seconds: Annotated[float, Field(ge=0, strict=True)] | None = None
    to: Instant | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.seconds is None) == (self.to is None):
            raise ValueError("give either seconds or to")
        return self

    def seconds_from(self, now: datetime) -> float:
        return (self.to - now).total_seconds() if self.to else self.seconds or 0


class Planting(Document):
    rows: dict[str, list[dict[str, Any]]]


class Scheduling(Document):
    events: list[Any]


class Switch(Document):
    faults: Any


def _describe(hosted: Hosted) -> dict[str, Any]:
    episode = hosted.episode
    return {
        "id": hosted.id,
        "token": hosted.token,
        "prompt": episode.prompt,
        "task": episode.baseline.task,
        "seed": episode.seed,
        "services": episode.services,
        "actor": episode.actor.id,
        "faults": episode.faults and episode.faults.to_dict(),
        "time": instant(episode.now),
        "clock": episode.clock,
        "calls": episode.progress.calls,
        "part": episode.part,
        "awaits_conversation": episode.awaits_conversation,
        "outcome": episode.outcome,
    }


def create_control_app(host: Host, desk: Desk, agent_port: int) -> Flask:
    app = json_app("mockcorp.control")
    app.config["WHERE_TO_LOOK"] = " This is the control port, whose routes are under /episodes."

    @app.before_request
    def require_admin() -> None:
        is_open = request.path == "/health" or request.endpoint in PAGE_ENDPOINTS
        if not is_open and not host.is_admin(bearer_token()):
            raise unauthorized("admin")

    add_console(app, host, desk, agent_port)

    @app.post("/episodes")
    def open_episode() -> Response:
        from mockcorp.taskkit.task import load_task

        given = parse(Opening, json_body(), "the body")
        options = {name: value for name, value in given if value is not None}
        # A request names built-ins or carries data. It never gets to read a file or run code.
        options["faults"] = load_plan(given.faults, files=False)
        options["task"] = None if given.task is None else load_task(given.task, files=False)
        return respond(_describe(host.add(host.open(**options))), 201)

    @app.get("/episodes")
    def list_episodes() -> Response:
        return respond([_describe(hosted) for hosted in host.all()])

    @app.get("/episodes/<name>")
    def get_episode(name: str) -> Response:
        return respond(_describe(host.find(name)))

    @app.delete("/episodes/<name>")
    def close_episode(name: str) -> Response:
        desk.leave(host.find(name))
        host.remove(name)
        return Response(status=204)

    @app.get("/episodes/<name>/diff")
    def diff(name: str) -> Response:
        return respond([change.to_dict() for change in host.find(name).episode.diff()])

    @app.get("/episodes/<name>/audit")
    def audit(name: str) -> Response:
        return respond([entry.to_dict() for entry in host.find(name).episode.audit])

    @app.get("/episodes/<name>/grade")
    def grade(name: str) -> Response:
        episode = host.find(name).episode
        if episode.instance is None:
            raise Conflict("A sandbox has no task to grade; see its diff instead.", "no_task")
        return respond(episode.grade().to_dict())

    @app.get("/episodes/<name>/snapshot")
    def snapshot(name: str) -> Response:
        return respond(host.find(name).episode.snapshot().to_dict())

    @app.get("/episodes/<name>/world")
    def world(name: str) -> Response:
        return Response(host.find(name).episode.world.zipped(), mimetype="application/zip")

    @app.post("/episodes/<name>/restore")
    def restore(name: str) -> Response:
        hosted, request.max_content_length = host.find(name), MAX_SNAPSHOT
        earlier = restorable(json_body(), hosted.episode)
        desk.leave(hosted)
        hosted.episode.restore(earlier)
        return get_episode(name)

    @app.post("/episodes/<name>/reset")
    def reset(name: str) -> Response:
        desk.leave(hosted := host.find(name))
        hosted.episode.reset()
        return get_episode(name)

    @app.post("/episodes/<name>/fork")
    def fork(name: str) -> Response:
        host.require_room()
        return respond(_describe(host.add(host.find(name).episode.fork())), 201)

    @app.post("/episodes/<name>/clock")
    def move_clock(name: str) -> Response:
        episode = desk.steerable(host.find(name))
        episode.advance(parse(ClockMove, json_body(), "the body").seconds_from(episode.now))
        return get_episode(name)

    @app.post("/episodes/<name>/rows")
    def plant(name: str) -> Response:
        episode = desk.steerable(host.find(name))
        return respond({"rows": episode.plant(parse(Planting, json_body(), "the body").rows)}, 201)

    @app.get("/episodes/<name>/events")
    def events(name: str) -> Response:
        episode = host.find(name).episode
        scheduled = [cue.model_dump(mode="json") for cue in episode.scheduled]
        return respond({"past": [e.to_dict() for e in episode.events], "scheduled": scheduled})

    @app.post("/episodes/<name>/events")
    def schedule(name: str) -> Response:
        episode = desk.steerable(host.find(name))
        cues = episode.schedule(parse(Scheduling, json_body(), "the body").events)
        return respond({"events": [cue.model_dump(mode="json") for cue in cues]}, 201)

    @app.put("/episodes/<name>/faults")
    def set_faults(name: str) -> Response:
        episode, body = desk.steerable(host.find(name)), json_body()
        faults = parse(Switch, body, "the body").faults if "faults" in body else body
        episode.set_faults(episode.read_plan(faults, files=False))
        return get_episode(name)

    return app
