"""Reading users' YAML and JSON documents, with one-line errors."""

import json
from collections.abc import Hashable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from mockcorp.errors import MockcorpError

MAX_DEPTH, MAX_VALUES = 64, 5_000_000


class Document(BaseModel):
    """A part of a user's file. An unknown key is an error, because it is usually a typo."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


D = TypeVar("D", bound=BaseModel)


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, which plain YAML would silently drop."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key {key.value!r} appears twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except ValueError as error:
            # An impossible date would otherwise be reported with no line.
            problem = f"{node.value}: {error}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from error


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object hook that refuses a repeated key."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key!r} appears twice")
        found[key] = value
    return found


def check_extent(document: Any) -> None:
    """Refuse what would overflow the stack, or what YAML's aliases blow up beyond all measure."""
    level, seen = [document], 0
    for _ in range(MAX_DEPTH):
        nested = (item for item in level if isinstance(item, dict | list))
        groups = [item.values() if isinstance(item, dict) else item for item in nested]
        if (seen := seen + sum(map(len, groups))) > MAX_VALUES:
            raise ValueError(f"it holds more than {MAX_VALUES:,} values")
        if not (level := [item for group in groups for item in group]):
            return
    raise ValueError(f"it is nested more than {MAX_DEPTH} deep")


def check_format(what: str, found: object, newest: int) -> None:
    if not isinstance(found, int):
        raise MockcorpError(f"{what}: format must be a whole number such as 1, not {found!r}")
    if not 1 <= found <= newest:
        raise MockcorpError(
            f"{what}: it has format {found!r}, and this mockcorp reads formats up to {newest}"
        )


def read_text(path: Path) -> str:
    """A file in UTF-8 or UTF-16, with or without a byte-order mark."""
    try:
        content = path.read_bytes()
        return content.decode(json.detect_encoding(content))
    except OSError as error:
        raise MockcorpError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise MockcorpError(f"{path}, line {line}: not UTF-8 text; save it as UTF-8") from error
    except ValueError as error:
        raise MockcorpError(f"{path}: {error}") from error


def read_document(path: Path) -> Any:
    """Parse a YAML or JSON file."""
    text = read_text(path)
    try:
        if path.suffix.lower() == ".json":
            return json.loads(text, object_pairs_hook=unique_keys)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        where = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise MockcorpError(f"{path}{where}: {error.problem}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise MockcorpError(f"{path}: {' '.join(str(error).split())}") from error


def place(location: tuple[int | str, ...]) -> str:
    """Spell where in a document a value stands, as in `rules[0].rate`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return "".join(steps).removeprefix(".")


def parse(shape: type[D], data: Any, source: str, newest_format: int | None = None) -> D:
    """Validate a document, naming `source` and the offending key if it is wrong."""
    if not isinstance(data, dict):
        raise MockcorpError(f"{source}: expected a mapping with {', '.join(shape.model_fields)}")
    if newest_format is not None:
        check_format(source, data.get("format", 1), newest_format)
    try:
        check_extent(data)
        return shape.model_validate(data)
    except ValidationError as error:
        problems = []
        for problem in error.errors()[:5]:
            unknown = problem["type"] == "extra_forbidden"
            message = "unknown key" if unknown else problem["msg"].removeprefix("Value error, ")
            problems.append(f"{place(problem['loc'])}: {message}".removeprefix(": "))
        raise MockcorpError(f"{source}: {'; '.join(problems)}") from None
    except ValueError as error:
        raise MockcorpError(f"{source}: {error}") from None
