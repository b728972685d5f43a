"""The hashes that a release locks: of content alone, and so the same on every machine."""

import hashlib
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from mockcorp import registry
from mockcorp.grading.rubric import Rubric
from mockcorp.kit.columns import REQUIRED
from mockcorp.releases.documents import Hashes
from mockcorp.state.store import Overlay, Store
from mockcorp.state.tables import Row, service_of
from mockcorp.state.world import World
from mockcorp.taskkit.instance import Instance
from mockcorp.taskkit.task import Task
from mockcorp.text import canonical, instant, plain

PARTS = {
    "prompt": "the prompt",
    "rows": "the planted rows",
    "events": "the colleagues' events",
    "rubric": "the rubric",
}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _hashes(parts: dict[str, Any]) -> Hashes:
    return {name: _hash(canonical(part).encode()) for name, part in parts.items()}


@lru_cache(maxsize=4)
def world_hashes(world: World) -> Hashes:
    """Of each service's rows, and of each entry of the profile.

    The world's own digest would move with every new column and every installed extension.
    """
    profile: dict[str, Any] = world.profile | {"now": instant(world.now)}
    parts = {f"profile.{key}": value for key, value in profile.items() if key != "format"}
    store = Store(world)
    for name in world.tables:
        if rows := store.rows(name):
            parts.setdefault(service_of(name), {})[name] = _filled_in(name, rows)
    return _hashes(dict(sorted(parts.items())))


def _filled_in(table: str, rows: Sequence[Row]) -> list[Row]:
    """The rows, less the columns that all of them leave at the default."""
    model = registry.models().get(table)
    fields = model.fields if model else {}
    defaults = {name: plain(f.default) for name, f in fields.items() if f.default is not REQUIRED}
    unused = {name for name, usual in defaults.items() if all(r[name] == usual for r in rows)}
    return [{name: row[name] for name in row if name not in unused} for row in rows]


def file_hashes(task: Task) -> Hashes:
    """Of each file in the task's folder, whichever line endings a checkout gave it."""
    source = Path(task.source)
    files = {"task.yaml": source}
    for path in source.parent.rglob("*") if task.package else ():
        parts = path.relative_to(source.parent).parts
        is_litter = any(p.startswith(".") or p.endswith("~") or p == "__pycache__" for p in parts)
        if path.is_file() and not is_litter:
            files["/".join(parts)] = path
    return {name: _hash(files[name].read_bytes().replace(b"\r\n", b"\n")) for name in sorted(files)}


def instance_hashes(instance: Instance, planted: Overlay) -> Hashes:
    """Of what the task's code resolved to, which shared code and factories have a hand in."""
    services, limits = instance.task.services, instance.brief.limits
    rows = {
        f"{table} {key}": row and _filled_in(table, [row]) for (table, key), row in planted.items()
    }
    parts = {
        "prompt": [instance.brief, instance.actor.id, services, limits.calls, limits.questions],
        "rows": rows,
        "events": instance.cues,
        "rubric": _demands(instance.rubric, services),
    }
    return _hashes(meaning_of(parts))


def _demands(rubric: Rubric, services: Collection[str]) -> Rubric:
    """Less its copies of rows and of tables' columns, and the rules of services out of reach."""
    expectations = [
        each.model_copy(update={"baseline": None}) if hasattr(each, "baseline") else each
        for each in rubric.expectations
    ]
    harmless = [rule for rule in rubric.harmless if service_of(rule.table) in services]
    return rubric.model_copy(
        update={"expectations": expectations, "tables": {}, "harmless": harmless}
    )


def meaning_of(value: Any) -> Any:
    """As JSON, less the fields at their defaults: a later mockcorp may add those to no effect.

    Pydantic's `exclude_defaults` would also lose the tags that tell one matcher from another.
    """
    if isinstance(value, BaseModel):
        return {
            name: meaning_of(getattr(value, name))
            for name, field in type(value).model_fields.items()
            if _is_tag(field.annotation)
            or getattr(value, name) != field.get_default(call_default_factory=True)
        }
    if isinstance(value, dict):
        return {str(key): meaning_of(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [meaning_of(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(meaning_of, value), key=canonical)
    return to_jsonable_python(value, bytes_mode="hex")


def _is_tag(annotation: Any) -> bool:
    return get_origin(annotation) is Literal and len(get_args(annotation)) == 1
