"""Finds the services, worlds and tasks, so that the rest of the engine names none of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from mockcorp.collector import uncollected
from mockcorp.errors import MockcorpError, suggest
from mockcorp.extensions import BUILT_IN, Package, packages

if TYPE_CHECKING:
    from mockcorp.kit.operation import Operation
    from mockcorp.kit.records import Record
    from mockcorp.kit.service import Service
    from mockcorp.staging.stage import Stage

T = TypeVar("T")
WORKSPACE = "workspace"
RESERVED = ("task", "mcp", "health", "play", WORKSPACE)
"""Names that the agent's port uses for itself."""


@dataclass(frozen=True)
class TaskFolder:
    path: Path
    package: str


def folder(part: str) -> Path:
    """Where one of mockcorp's own packages is, without importing it."""
    if found := BUILT_IN.folder(part):
        return found
    raise MockcorpError(f"this installation lacks mockcorp.{part}; install mockcorp again")


def _gather(kind: str, find: Callable[[Package], Iterator[tuple[str, T]]]) -> dict[str, T]:
    """What every package has of a kind. None may replace another's, which would change grades."""
    found: dict[str, T] = {}
    owners: dict[str, str] = {}
    for package in packages():
        for name, item in find(package):
            if name in found:
                raise MockcorpError(f"{owners[name]} and {package.name} both have {kind} {name}")
            found[name], owners[name] = item, package.name
    return found


@cache
def _service_owners() -> Mapping[str, Package]:
    return _gather("the service", lambda p: ((name, p) for name in p.modules("services")))


@cache
@uncollected()
def services() -> Mapping[str, "Service"]:
    from mockcorp.kit.service import Service

    found: dict[str, Service] = {}
    for name, package in _service_owners().items():
        where = f"{package.name}.services.{name}"
        if name in RESERVED or not (name.isascii() and name.isalnum() and name.islower()):
            raise MockcorpError(f"{where}: {naming_rule()}")
        exported: Any = getattr(package.load(f"services.{name}"), "service", None)
        if not isinstance(exported, Service) or exported.name != name:
            raise MockcorpError(f"{where} must export `service`, a Service named {name!r}")
        found[name] = exported
    _require_coherent(found)
    return found


def _require_coherent(found: Mapping[str, "Service"]) -> None:
    from mockcorp.kit.coherence import slips

    owners = _service_owners()
    homes = {f"{owners[name].name}.services.{name}": each for name, each in found.items()}
    for name, (text, problem) in slips(homes):
        raise MockcorpError(f"{owners[name].place_of(text, f'services/{name}')}: {problem}")


def naming_rule() -> str:
    return f"a service's name is lower-case letters and digits, and not {', '.join(RESERVED)}"


@cache
def offerings() -> Mapping[str, "Service"]:
    """What an episode can offer: the company's services, and the workspace, which no world has."""
    from mockcorp.workspace.tools import service

    return {**services(), WORKSPACE: service}


def service(name: str) -> "Service":
    if name not in offerings():
        raise MockcorpError(f"no service named {name!r}; {suggest(name, offerings())}")
    return offerings()[name]


@cache
def callable_operations() -> Mapping[str, "Operation"]:
    """Those of the services and of the workspace."""
    return {**operations(), **service(WORKSPACE).operations}


@cache
def operations() -> Mapping[str, "Operation"]:
    return {name: found for each in services().values() for name, found in each.operations.items()}


@cache
def models() -> Mapping[str, type["Record"]]:
    return {found.qualified_name: found for each in services().values() for found in each.models}


def model(table: str) -> type["Record"]:
    if table not in models():
        raise MockcorpError(f"no table named {table!r}; {suggest(table, models())}")
    return models()[table]


def factory_for(table: str) -> Any:
    """The factory of a table's rows: `<Model>Factory` in its service's fixtures."""
    made = model(table)
    package, makers = _service_owners()[made.service_name()], []
    for module in package.modules("fixtures"):
        if module.partition("_")[0] == made.service_name():
            makers += [
                found
                for found in vars(package.load(f"fixtures.{module}")).values()
                if getattr(getattr(found, "_meta", None), "model", None) is made
            ]
    if not makers:
        raise MockcorpError(f"{table} has no factory in {package.name}.fixtures")
    return min(makers, key=lambda maker: maker.__name__ != f"{made.__name__}Factory")


@cache
def world_profiles() -> Mapping[str, Path]:
    def find(package: Package) -> Iterator[tuple[str, Path]]:
        if root := package.folder("seeds/worlds"):
            yield from ((path.stem, path) for path in sorted(root.glob("*.yaml")))

    return _gather("the world", find)


def world_profile(name: str) -> Path:
    """A named world's profile, or a user's own file."""
    if name in world_profiles():
        return world_profiles()[name]
    if Path(name).is_file():
        return Path(name)
    raise MockcorpError(
        f"no world named {name!r}; {suggest(name, world_profiles())}, "
        "or give a profile's YAML file or an exported world's folder"
    )


def read_profile(path: Path) -> dict[str, Any]:
    profile: dict[str, Any] = BUILT_IN.load("seeds.profile").read_profile(path)
    return profile


def world_builders() -> list[tuple[str, Callable[["Stage"], None]]]:
    """Each seed module's `build`: in the `ORDER` of its package's `seeds.company`, else by name."""
    builders = []
    for package in packages():
        present = package.modules("seeds")
        company = package.load("seeds.company") if "company" in present else None
        order = getattr(company, "ORDER", present)
        modules = {name: package.load(f"seeds.{name}") for name in order if name in present}
        for name, module in modules.items():
            if build := getattr(module, "build", None):
                blamed = package.blamed(f"cannot build {module.__name__}")
                builders.append((name, build if package == BUILT_IN else blamed(build)))
    return builders


def check_modules() -> Mapping[str, ModuleType]:
    def find(package: Package) -> Iterator[tuple[str, ModuleType]]:
        for name in package.modules("seeds/checks"):
            yield name, package.load(f"seeds.checks.{name}")

    return _gather("checks named", find)


@cache
def task_folders() -> Mapping[str, TaskFolder]:
    def find(package: Package) -> Iterator[tuple[str, TaskFolder]]:
        root = package.folder("tasks")
        for file in root.glob("*/*/task.yaml") if root else ():
            family, name = file.parts[-3:-1]
            module = f"{package.name}.tasks.{family}.{name}"
            yield f"{family}/{name}", TaskFolder(file.parent, module)

    return dict(sorted(_gather("the task", find).items()))
