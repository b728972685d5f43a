"""Adds what is new in the public interface to tests/promises/interface.txt. It removes nothing.

A line names a thing and its parts. A part that a caller must give ends in `!`.
"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import typer

from mockcorp import registry
from mockcorp.cli import app
from mockcorp.desk.seats import Desk
from mockcorp.episodes.task_tools import NoAnswer, offered_operations
from mockcorp.extensions import BUILT_IN
from mockcorp.faults.plan import profiles
from mockcorp.server.control import create_control_app
from mockcorp.server.host import Host
from mockcorp.server.service_app import create_task_app

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "promises" / "interface.txt"
EXPORTING = ("", ".kit", ".grading", ".staging", ".taskkit", ".hosting")
"""Packages whose `__all__` is public. So is whatever the docs and the examples import."""
_IMPORT = re.compile(r"^from (mockcorp[\w.]*) import ([\w, ]+)$", re.MULTILINE)

Interface = dict[str, set[str]]
Entries = Iterator[tuple[str, set[str]]]


def _parameters(function: Any) -> set[str]:
    parts = set()
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        mark = "!" if each.default is each.empty else ""
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            parts.add("*" if each.kind is each.VAR_POSITIONAL else "**")
        elif each.name != "self":
            position = "" if each.kind is each.KEYWORD_ONLY else f"{place}:"
            parts.add(f"{position}{each.name}{mark}")
    return parts


def _is_ours(thing: Any) -> bool:
    return str(getattr(thing, "__module__", "")).startswith("mockcorp")


def _name(label: str, thing: Any) -> Entries:
    if inspect.isfunction(thing) and _is_ours(thing):
        yield f"function {label}", _parameters(thing)
    elif inspect.isclass(thing) and _is_ours(thing):
        members = {
            name: member
            for kind in reversed(thing.__mro__)
            for name, member in (vars(kind).items() if _is_ours(kind) else ())
            if not name.startswith(("_", "model_"))
        }
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        declared = {field.name for field in fields} | set(getattr(thing, "model_fields", ()))
        yield f"class {label}", members.keys() | declared
        for name, member in members.items():
            if inspect.isfunction(member):
                yield f"function {label}.{name}", _parameters(member)
    else:
        yield f"name {label}", set()


def _python() -> Entries:
    modules = [f"mockcorp{part}" for part in EXPORTING]
    named = {(module, name) for module in modules for name in import_module(module).__all__}
    for page in [*ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")]:
        for module, names in _IMPORT.findall(page.read_text(encoding="utf-8")):
            if not module.startswith("mockcorp_"):
                named |= {(module, name.strip()) for name in names.split(",")}
    for module, name in named:
        yield from _name(f"{module}.{name}", getattr(import_module(module), name))
    for part in BUILT_IN.modules("fixtures"):
        held = vars(BUILT_IN.load(f"fixtures.{part}"))
        own = (n for n in held if getattr(held[n], "__module__", "").endswith(f"fixtures.{part}"))
        yield f"factories {part}", {name for name in own if name.endswith("Factory")}


def _commands(command: Any, label: str) -> Entries:
    flags = set()
    for place, each in enumerate(command.params):
        names = [*each.opts, *each.secondary_opts]
        names = names if each.param_type_name == "option" else [f"argument-{place}"]
        flags |= {name + "!" * each.required for name in names}
    yield f"command {label}", flags
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{label} {name}")


def _arguments(schema: dict[str, Any], within: str = "") -> Iterator[str]:
    for name, shape in schema.get("properties", {}).items():
        yield within + name + "!" * (name in schema.get("required", ()) and not within)
        item = shape.get("items", shape)
        yield from (f"{within}{name}={str(c).replace(' ', '_')}" for c in item.get("enum", ()))
        yield from _arguments(item, f"{within}{name}.")


def _served() -> Entries:
    for operation in offered_operations(registry.offerings(), NoAnswer):
        route = f"{operation.method}:{operation.path}"
        yield f"tool {operation.name}", {route, *_arguments(operation.tool.input_schema)}
    host = Host("")
    apps = {"control": create_control_app(host, Desk(host), 0), "task": create_task_app(host)}
    for port, served in apps.items():
        rules = (r for r in served.url_map.iter_rules() if not r.rule.startswith("/console/"))
        ways = {(method, rule.rule) for rule in rules for method in rule.methods or ()}
        yield f"routes {port}", {f"{m}:{path}" for m, path in ways if m not in ("HEAD", "OPTIONS")}


def current() -> Interface:
    content = {
        "tasks": set(registry.task_folders()),
        "worlds": set(registry.world_profiles()),
        "fault profiles": set(profiles()),
    }
    tables = {f"table {name}": set(model.fields) for name, model in registry.models().items()}
    commands = _commands(typer.main.get_command(app), "mockcorp")
    return dict([*_python(), *commands, *_served()]) | tables | content


def pinned() -> Interface:
    lines = (line.partition(" =") for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {name: set(parts.split()) for name, _, parts in lines}


def breaks(old: Interface, new: Interface) -> list[str]:
    """What would stop a program that was written against `old`."""
    found = [f"{name} is gone" for name in old.keys() - new.keys()]
    for name in old.keys() & new.keys():
        accepted = {part.removesuffix("!") for part in new[name]}
        found += [f"{name} lost {p}" for p in old[name] if p.removesuffix("!") not in accepted]
        found += [f"{name} now needs {p}" for p in new[name] - old[name] if p.endswith("!")]
    return sorted(found)


if __name__ == "__main__":
    now = current()
    if problems := breaks(pinned(), now):
        raise SystemExit("\n".join(problems))
    lines = (" ".join([name, "=", *sorted(now[name])]) + "\n" for name in sorted(now))
    PINNED.write_text("".join(lines), encoding="utf-8")
