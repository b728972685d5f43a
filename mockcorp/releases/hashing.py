"""The hashes that a release locks: of content alone, and so the same on every machine."""

import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from mockcorp.grading.rubric import Rubric
from mockcorp.releases.documents import Hashes
from mockcorp.state.store import Overlay
from mockcorp.state.tables import service_of
from mockcorp.taskkit.instance import Instance
from mockcorp.taskkit.task import Task
from mockcorp.text import canonical

PARTS = {
    "prompt": "the prompt",
    "rows": "the planted rows",
    "events": "the colleagues' events",
    "rubric": "the rubric",
}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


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
    services = instance.task.services
    parts = {
        "prompt": [instance.brief, instance.actor.id, services],
        "rows": [[*address, planted[address]] for address in sorted(planted)],
        "events": instance.cues,
        "rubric": _within(instance.rubric, services),
    }
    return {name: _hash(canonical(meaning_of(part)).encode()) for name, part in parts.items()}


def _within(rubric: Rubric, services: Collection[str]) -> Rubric:
    """A rubric describes every installed service, though an agent can reach only its task's."""
    tables = {name: t for name, t in rubric.tables.items() if service_of(name) in services}
    harmless = [rule for rule in rubric.harmless if service_of(rule.table) in services]
    return rubric.model_copy(update={"tables": tables, "harmless": harmless})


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
