"""The versions and hashes that a trial runs on. They tell one run from another."""

import hashlib
import platform
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

import mockcorp
from mockcorp.agents.calling import search_here_too
from mockcorp.agents.playing import kind_of
from mockcorp.extensions import packages
from mockcorp.taskkit.task import Task

_LIBRARIES = ("SQLAlchemy", "pydantic", "mcp", "openai", "anthropic", "genai-prices")
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".go", ".jar")
_INTERPRETERS = re.compile(r"python[\d.]*|node|deno|bun|(ba)?sh|ruby|java|go|uv|env")
_TEXTS = (".py", ".yaml", ".md")
_CONTENT = ("services", "fixtures", "seeds", "tasks")


def _hash(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(c).digest() for c in contents)).hexdigest()[:16]


def _files(root: Path, suffixes: tuple[str, ...]) -> list[bytes]:
    return [path.read_bytes() for path in sorted(root.rglob("*")) if path.suffix in suffixes]


@cache
def code_hash() -> str:
    """Of mockcorp and its extensions, the same whether they are installed or in a clone."""
    engine = Path(mockcorp.__file__).parent
    roots = [p for p in sorted(engine.iterdir()) if p.is_dir() and p.name not in _CONTENT]
    roots += filter(None, (package.folder(part) for package in packages() for part in _CONTENT))
    loose = (path.read_bytes() for path in sorted(engine.glob("*.py")))
    return _hash([*loose, *(file for root in roots for file in _files(root, _TEXTS))])


def task_hash(task: Task) -> str:
    source = Path(task.source)
    beside = sorted(source.parent.iterdir()) if task.package else []
    code = [path.read_bytes() for path in beside if path.suffix in _TEXTS and path != source]
    return _hash([task.spec.model_dump_json().encode(), *code])


def _module_files(name: str) -> list[Path]:
    """Found without importing it, or the packages that it is in."""
    search_here_too()
    top, *inner = name.split(".")
    spec = find_spec(top) if top.isidentifier() and top != "__main__" else None
    for part in inner:
        places = spec and spec.submodule_search_locations
        spec = PathFinder.find_spec(part, list(places)) if places else None
    if spec is None:
        return []
    mains = [Path(place, "__main__.py") for place in spec.submodule_search_locations or ()]
    return [Path(spec.origin or ""), *mains]


def agent_hash(agent: str) -> str | None:
    """Of a function's module, or of a command's program and scripts. Not of their imports."""
    files: list[Path] = []
    if kind_of(agent) == "function":
        files = _module_files(agent.partition(":")[0])
    elif kind_of(agent) == "command":
        program, *words = shlex.split(agent.removeprefix("cmd:"))
        # An interpreter is not the agent, and may differ from one machine to the next.
        is_own = "/" in program and not _INTERPRETERS.fullmatch(Path(program).name)
        files = [Path(program)] * is_own + [Path(w) for w in words if w.endswith(_SCRIPTS)]
        if "-m" in words[:-1]:
            files += _module_files(words[words.index("-m") + 1])
    contents = []
    for file in files:
        with suppress(OSError):
            contents.append(file.read_bytes())
    return _hash(contents) if contents else None


@cache
def versions() -> dict[str, str]:
    found = {"mockcorp": mockcorp.__version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            found[library] = version(library)
    return found
