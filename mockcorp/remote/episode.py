"""An episode on a server, with the methods of a local one."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Self

from mockcorp.episodes.audit import AuditEntry, Event, Reply
from mockcorp.episodes.snapshot import Snapshot
from mockcorp.faults.plan import Faults, Plan, load_plan
from mockcorp.grading.grade import Grade
from mockcorp.remote.link import Link
from mockcorp.state.changes import Change
from mockcorp.state.tables import Row
from mockcorp.state.world import World
from mockcorp.timeline.cues import Cue, stored_cues
from mockcorp.toolsets.tool import Tool


def plan_for_server(faults: Faults) -> dict[str, Any] | None:
    """A plan's file is read here. Only the server knows which tools its rules may name."""
    plan = load_plan(faults, any_app=True)
    return plan.to_dict() if plan else None


class RemoteEpisode:
    """Open one with `Client.episode`. Give an agent only `url` and `token`."""

    def __init__(
        self,
        opened: dict[str, Any],
        control: Link,
        agent_link: Callable[[str], Link],
        worlds: dict[str, World],
    ) -> None:
        self.id: str = opened["id"]
        self.seed: int = opened["seed"]
        self.services: tuple[str, ...] = tuple(opened["services"])
        self.has_task = opened["task"] is not None
        self._control, self._agent_link, self._worlds = control, agent_link, worlds
        self._agent, self._home = agent_link(opened["token"]), f"/episodes/{self.id}"
        self.url, self.token = self._agent.url, self._agent.token
        self._closed = False

    def _get(self, path: str = "") -> Any:
        return self._control.get(self._home + path)

    def _post(self, path: str, body: Any = None) -> Any:
        return self._control.send("POST", self._home + path, body)

    @property
    def prompt(self) -> str:
        return str(self._get()["prompt"])

    @property
    def tools(self) -> list[Tool]:
        return self._agent.tools()

    def call(self, tool: str, args: Mapping[str, Any] | None = None) -> Reply:
        """As locally, a fault is in the reply and takes no real time. A real failure is raised."""
        return self._agent.call(tool, args)

    @property
    def now(self) -> datetime:
        return datetime.fromisoformat(self._get()["time"])

    @property
    def clock(self) -> str:
        return str(self._get()["clock"])

    @property
    def part(self) -> int:
        return int(self._get()["part"])

    @property
    def outcome(self) -> str | None:
        outcome: str | None = self._get()["outcome"]
        return outcome

    @property
    def awaits_conversation(self) -> bool:
        return bool(self._get()["awaits_conversation"])

    @property
    def faults(self) -> Plan | None:
        return load_plan(self._get()["faults"], any_app=True)

    @property
    def audit(self) -> list[AuditEntry]:
        return [AuditEntry.from_dict(entry) for entry in self._get("/audit")]

    @property
    def events(self) -> list[Event]:
        return [Event.from_dict(event) for event in self._get("/events")["past"]]

    @property
    def scheduled(self) -> list[Cue]:
        return _cues(self._get("/events")["scheduled"])

    def rows(self, table: str, /, **equal: Any) -> list[Row]:
        return self.snapshot().rows(table, **equal)

    def diff(self) -> list[Change]:
        return [Change.from_dict(change) for change in self._get("/diff")]

    def digest(self) -> str:
        return str(self._get("/snapshot")["digest"])

    def grade(self) -> Grade:
        return Grade.from_dict(self._get("/grade"))

    def snapshot(self) -> Snapshot:
        """The first snapshot of a world downloads that world."""
        state = self._get("/snapshot")
        if (digest := state["world"]["digest"]) not in self._worlds:
            archive = self._control.fetch("GET", f"{self._home}/world").content
            self._worlds[digest] = World.unzipped(archive)
        return Snapshot.from_dict(state, self._worlds[digest])

    def restore(self, snapshot: Snapshot) -> None:
        self._post("/restore", snapshot.to_dict())

    def reset(self) -> None:
        self._post("/reset")

    def fork(self) -> Self:
        return type(self)(self._post("/fork"), self._control, self._agent_link, self._worlds)

    def advance(self, seconds: float) -> None:
        self._post("/clock", {"seconds": seconds})

    def plant(self, rows: Mapping[str, list[dict[str, Any]]]) -> dict[str, list[Row]]:
        return dict(self._post("/rows", {"rows": dict(rows)})["rows"])

    def schedule(self, events: Sequence[Mapping[str, Any]]) -> list[Cue]:
        return _cues(self._post("/events", {"events": list(map(dict, events))})["events"])

    def set_faults(self, faults: Faults) -> None:
        self._control.send("PUT", f"{self._home}/faults", {"faults": plan_for_server(faults)})

    def close(self) -> None:
        """The server forgets the episode, so grade it first."""
        if not self._closed:
            self._control.fetch("DELETE", self._home)
            self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _cues(stored: list[Any]) -> list[Cue]:
    return list(stored_cues(stored))
