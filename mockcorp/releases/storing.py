"""Reading and writing the stages' files, and finding the releases that ship."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from mockcorp.errors import MockcorpError
from mockcorp.formats import parse, read_document, read_text, unique_keys
from mockcorp.releases.documents import (
    FORMAT,
    Candidates,
    Patterns,
    Release,
    Signals,
    StageFile,
    Weights,
)
from mockcorp.runs.durable import write_whole

S = TypeVar("S", bound=StageFile)

SHIPPED = Path(__file__).with_name("shipped")
_WRITERS = {
    "signals": "collect",
    "patterns": "cluster",
    "weights": "weight",
    "candidates": "screen",
    "release": "build",
}
_SHAPES: dict[str, type[StageFile]] = {
    shape.model_fields["kind"].default: shape for shape in (Signals, Patterns, Weights, Candidates)
}
_KIND = re.compile(rf'"kind"\s*:\s*"({"|".join(_WRITERS)})"')


def _document(path: Path) -> Any:
    """The stages write JSON whatever the file is called."""
    with suppress(json.JSONDecodeError, RecursionError):
        try:
            return json.loads(read_text(path), object_pairs_hook=unique_keys)
        except (json.JSONDecodeError, MockcorpError):
            raise
        except ValueError as error:
            raise MockcorpError(f"{path}: {error}") from None
    return read_document(path)


def kind_of(path: Path) -> str | None:
    """Which stage's file this is, if it is one."""
    with suppress(MockcorpError):
        # Results can be large, and are not worth parsing only to learn that they are results.
        if path.is_file() and _KIND.search(read_text(path)):
            document = _document(path)
            if isinstance(document, dict) and "format" in document:
                return str(document.get("kind"))
    return None


def read_stage(shape: type[S], path: Path) -> S:
    wanted, document = shape.model_fields["kind"].default, _document(path)
    found = document.get("kind") if isinstance(document, dict) else None
    if found != wanted:
        what = f"a {found} file, not" if found in [*_WRITERS] else "not"
        raise MockcorpError(
            f"{path} is {what} a {wanted} file; `mockcorp release {_WRITERS[wanted]}` writes one"
        )
    return parse(shape, document, str(path), FORMAT)


def read_any(given: str) -> StageFile:
    """The file of whichever stage, or a shipped release."""
    shape = _SHAPES.get(kind_of(Path(given)) or "")
    return read_stage(shape, Path(given)) if shape else load_release(given)


def require_replaceable(path: Path, kind: str) -> None:
    """Only an earlier file of the same stage is written over, so a slip cannot cost an input."""
    if not path.exists():
        return
    if not path.is_file():
        raise MockcorpError(f"{path} is not a file; name a file to write")
    if path.stat().st_size and kind_of(path) != kind:
        raise MockcorpError(f"{path} exists and is not a {kind} file; name another file to write")


def as_text(stage: StageFile) -> str:
    """JSON with a line for each entry, so that two versions of a file diff well."""
    parts = []
    for key, value in stage.model_dump(mode="json").items():
        if value and isinstance(value, list):
            text = "[\n" + ",\n".join(f"  {_json(item)}" for item in value) + "\n ]"
        elif value and isinstance(value, dict):
            text = (
                "{\n" + ",\n".join(f"  {_json(k)}: {_json(v)}" for k, v in value.items()) + "\n }"
            )
        else:
            text = _json(value)
        parts.append(f" {_json(key)}: {text}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def write_stage(stage: StageFile, path: Path) -> None:
    require_replaceable(path, stage.kind)
    write_whole(path, as_text(stage).encode(errors="replace"))


def shipped() -> dict[str, Path]:
    """By name, the newest last."""
    return dict(sorted((path.stem, path) for path in SHIPPED.glob("*.json")))


def load_release(given: str | Path) -> Release:
    """A release's file, or a shipped one's name."""
    if Path(given).is_file():
        return read_stage(Release, Path(given))
    if str(given) not in shipped():
        raise MockcorpError(
            f"{given} is neither a file nor a release that ships; "
            "`mockcorp release list` names those"
        )
    return read_stage(Release, shipped()[str(given)])
