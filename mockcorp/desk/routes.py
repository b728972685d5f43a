"""The play page and its routes. They tell nothing that an agent with the same token is not told."""

import secrets
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from flask import Flask, Response

from mockcorp.desk.seats import Desk
from mockcorp.episodes.audit import AuditEntry
from mockcorp.episodes.episode import Episode
from mockcorp.formats import Document, parse
from mockcorp.kit.errors import ApiError
from mockcorp.server.host import Host, Hosted
from mockcorp.server.json_app import bearer_token, json_app, json_body, respond
from mockcorp.text import instant
from mockcorp.web.calling import as_told, make_call
from mockcorp.web.navigation import toolkit
from mockcorp.web.serving import add_page

PLAY = "play"
REMEMBERED_CALLS = 500


class Sitting(Document):
    name: str


def _first_part(episode: Episode) -> int:
    """The part with which this conversation began. What came before is to be forgotten."""
    parts = episode.brief.parts[: episode.part] if episode.brief else ()
    return max((n for n, part in enumerate(parts, 1) if part.conversation == "fresh"), default=1)


def _conversation(episode: Episode) -> list[AuditEntry]:
    first = _first_part(episode)
    return [entry for entry in episode.audit if entry.part >= first]


def _earlier_requests(episode: Episode) -> list[str]:
    parts = episode.brief.parts if episode.brief else ()
    return [part.request for part in parts[_first_part(episode) - 1 : episode.part - 1]]


def create_play_app(host: Host, desk: Desk) -> Flask:
    app = json_app("mockcorp.play")
    add_page(app, f"/{PLAY}", Path(__file__).parent / "static")
    marks: WeakKeyDictionary[Episode, str] = WeakKeyDictionary()

    def state(hosted: Hosted) -> dict[str, Any]:
        episode, seat, problem = hosted.episode, desk.seat_at(hosted), None
        try:
            desk.settle(hosted)
        except ApiError as error:
            problem = error.message
        mark, calls = marks.setdefault(episode, secrets.token_hex(4)), _conversation(episode)
        made = len(episode.audit)
        return {
            # It changes whenever what the page remembers no longer applies.
            "conversation": f"{mark}/{episode.rewinds}/{made - len(calls)}",
            "prompt": None if episode.awaits_conversation else hosted.line.prompt,
            "earlier_requests": _earlier_requests(episode),
            "part": episode.part,
            "actor": {name: getattr(episode.actor, name) for name in ("id", "name", "timezone")},
            "time": instant(episode.now),
            "calls": made,
            "outcome": episode.outcome,
            "player": seat and seat.player,
            "unrecorded": None if seat else desk.why_unrecorded(hosted),
            "saved": bool(seat and seat.saved),
            "problem": problem,
            "place": desk.place(),
        }

    @app.get(f"/{PLAY}/seat")
    def get_seat() -> Response:
        return respond(state(host.hosted_for(bearer_token())))

    @app.post(f"/{PLAY}/seat")
    def take_seat() -> Response:
        hosted = host.hosted_for(bearer_token())
        desk.sit(hosted, parse(Sitting, json_body(), "the body").name)
        return respond(state(hosted), 201)

    @app.get(f"/{PLAY}/tools")
    def tools() -> Response:
        return respond(toolkit(host.hosted_for(bearer_token()).episode))

    @app.get(f"/{PLAY}/calls")
    def calls() -> Response:
        recent = _conversation(host.hosted_for(bearer_token()).episode)[-REMEMBERED_CALLS:]
        return respond([as_told(entry) for entry in recent])

    @app.post(f"/{PLAY}/calls")
    def call() -> Response:
        hosted = host.hosted_for(bearer_token())
        return respond({"call": make_call(hosted.line), "seat": state(hosted)})

    @app.post(f"/{PLAY}/next")
    def next_task() -> Response:
        return respond(state(desk.advance(host.hosted_for(bearer_token()))))

    return app
