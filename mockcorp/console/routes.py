"""What the console's page asks for, beyond the control port's public routes."""

from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from pydantic import Field

from mockcorp import registry
from mockcorp.console.browsing import Browser, Query
from mockcorp.desk.seats import Desk
from mockcorp.episodes.audit import AuditEntry, Event
from mockcorp.episodes.episode import Episode
from mockcorp.faults.plan import profiles
from mockcorp.formats import Document, parse
from mockcorp.kit.errors import NotFound
from mockcorp.server.host import Host, Hosted
from mockcorp.server.json_app import respond
from mockcorp.text import instant
from mockcorp.web.calling import make_call
from mockcorp.web.navigation import guests_toolkit, toolkit
from mockcorp.web.serving import add_page

LISTED_EPISODES = 200
CALLS_AT_ONCE = 1000
_BRIEF = ("number", "tool", "writes", "status", "fault", "part", "replayed")
_HOME = "/console/episodes/<name>"


class Seen(Document):
    """How much of an episode's history the page has."""

    calls: int = Field(default=0, ge=0)
    events: int = Field(default=0, ge=0)
    rewinds: int = 0


def _in_brief(entry: AuditEntry) -> dict[str, Any]:
    args = {
        name: value[:200] if isinstance(value, str) else value for name, value in entry.args.items()
    }
    rest = {"at": instant(entry.at), "args": args, "changes": len(entry.changes)}
    return {name: getattr(entry, name) for name in _BRIEF} | rest


def _with_name(event: Event, episode: Episode) -> dict[str, Any]:
    tables = episode.world.tables.values()
    table = next((t.name for t in tables if event.actor.startswith(f"{t.prefix}-")), None)
    people = episode.rows(table, id=event.actor) if table else []
    return event.to_dict() | {"actor_name": people[0].get("name") if people else None}


def _news(episode: Episode, seen: Seen) -> dict[str, Any]:
    with episode.fork() as now:
        if seen.rewinds != now.rewinds:
            seen = Seen()
        calls = now.audit[seen.calls : seen.calls + CALLS_AT_ONCE]
        reached = seen.calls + len(calls)
        events = [event for event in now.events[seen.events :] if event.after_call <= reached]
        return {
            "rewinds": now.rewinds,
            "calls": [_in_brief(entry) for entry in calls],
            "events": [_with_name(event, now) for event in events],
        }


def add_console(app: Flask, host: Host, desk: Desk, agent_port: int) -> None:
    add_page(app, "/", Path(__file__).parent / "static")

    def summary(hosted: Hosted) -> dict[str, Any]:
        episode, seat = hosted.episode, desk.seat_at(hosted)
        return {
            "id": hosted.id,
            "task": episode.baseline.task,
            "seed": episode.seed,
            "calls": episode.progress.calls,
            "outcome": episode.outcome,
            "player": seat.player if seat and not seat.saved else None,
        }

    def browser(name: str) -> Browser:
        return Browser(host.find(name).episode)

    def query() -> Query:
        return parse(Query, request.args.to_dict(), "the query")

    @cache
    def tasks() -> list[dict[str, Any]]:
        from mockcorp.taskkit.task import load_task

        every = (load_task(name).summary() for name in registry.task_folders())
        return [task for task in every if set(task["services"]) <= set(host.services)]

    @app.get("/console/catalogue")
    def catalogue() -> Response:
        if host.addresses:
            return respond({"faults": profiles(), "prefixes": [], "addresses": host.addresses})
        choices = {"tasks": tasks(), "faults": profiles(), "worlds": list(map(str, host.worlds))}
        prefixes = [model.prefix for model in registry.models().values()]
        return respond(choices | {"prefixes": prefixes, "agent_port": agent_port})

    @app.get("/console/episodes")
    def newest_episodes() -> Response:
        every = host.all()
        newest = [summary(hosted) for hosted in reversed(every[-LISTED_EPISODES:])]
        return respond({"items": newest, "total": len(every)})

    @app.get(_HOME)
    def watch(name: str) -> Response:
        hosted, seen = host.find(name), parse(Seen, request.args.to_dict(), "the query")
        episode, actor = hosted.episode, hosted.episode.actor
        now = Seen(
            calls=episode.progress.calls, events=len(episode.events), rewinds=episode.rewinds
        )
        details = {
            "token": hosted.token,
            "prompt": episode.prompt,
            "part": episode.part,
            "parts": len(episode.brief.parts) if episode.brief else 1,
            "world": episode.world.name,
            "world_seed": episode.world.seed,
            "services": episode.services,
            "actor": {key: getattr(actor, key) for key in ("id", "name", "title", "timezone")},
            "time": instant(episode.now),
            "clock": episode.clock,
            "faults": episode.faults and episode.faults.to_dict(),
            "scheduled": [cue.model_dump(mode="json") for cue in episode.scheduled],
        }
        news = None if now == seen else _news(episode, seen)
        return respond({"episode": summary(hosted) | details, "news": news})

    @app.get(f"{_HOME}/calls/<int:number>")
    def one_call(name: str, number: int) -> Response:
        audit = host.find(name).episode.audit
        if not 1 <= number <= len(audit):
            raise NotFound(f"There is no call {number} in this episode.")
        return respond(audit[number - 1].to_dict())

    @app.post(f"{_HOME}/calls")
    def try_call(name: str) -> Response:
        desk.steerable(hosted := host.find(name))
        return respond(make_call(hosted.line))

    @app.get(f"{_HOME}/tools")
    def tools(name: str) -> Response:
        episode = host.find(name).episode
        return respond(guests_toolkit(episode) if host.addresses else toolkit(episode))

    @app.get(f"{_HOME}/tables")
    def tables(name: str) -> Response:
        with browser(name) as data:
            return respond(data.tables())

    @app.get(f"{_HOME}/tables/<table>")
    def rows(name: str, table: str) -> Response:
        with browser(name) as data:
            return respond(data.rows(table, query()))

    @app.get(f"{_HOME}/search")
    def search(name: str) -> Response:
        with browser(name) as data:
            return respond(data.search(query().q))

    @app.get(f"{_HOME}/records/<key>")
    def record(name: str, key: str) -> Response:
        with browser(name) as data:
            return respond(data.record(key))
