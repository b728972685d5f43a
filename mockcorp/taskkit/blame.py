"""Pointing at the file and the line of a mistake in a task."""

import re
import traceback
from contextlib import suppress
from pathlib import Path

import yaml

from mockcorp.errors import MockcorpError
from mockcorp.formats import read_text

_QUOTED = re.compile(r"\{[\w.]+\}|(?<=')[^'\s][^']*(?=')")


def blame(source: str, error: Exception, place: str = "") -> MockcorpError:
    """The error as one line: at the task's own code if it arose there, or else in its YAML.

    A message is followed into the YAML by the keys that it begins with, as in `expect[2]: id: …`,
    and then by what it quotes.
    """
    file = Path(source)
    message = " ".join(str(error).split()).removeprefix(f"{source}: ")
    if isinstance(error, SyntaxError) and error.filename:
        return MockcorpError(f"{error.filename}, line {error.lineno}: {error.msg}")
    if frame := own_frame(source, error):
        kind = "" if isinstance(error, MockcorpError) else f"{type(error).__name__}: "
        return MockcorpError(f"{frame.filename}, line {frame.lineno}: {kind}{message}")
    message = f"{place}: {message}" if place else message
    with suppress(MockcorpError, yaml.YAMLError):
        if root := yaml.compose(read_text(file), yaml.SafeLoader):
            return MockcorpError(f"{source}, line {_line(root, message) + 1}: {message}")
    return MockcorpError(f"{source}: {message}")


def own_frame(source: str, error: Exception) -> traceback.FrameSummary | None:
    """The innermost place in the task's own Python files that the error passed through."""
    file = Path(source)
    frames = traceback.extract_tb(error.__traceback__) if file.name == "task.yaml" else ()
    own = [f for f in frames if Path(f.filename).resolve().parent == file.resolve().parent]
    return own[-1] if own else None


def _line(node: yaml.Node, message: str) -> int:
    line, rest = node.start_mark.line, message
    while step := next(filter(None, (_step(node, problem) for problem in _problems(rest))), None):
        line, node, rest = step
    scalars = _scalars(node, set())
    for quoted in _QUOTED.findall(rest):
        exact = [scalar for scalar in scalars if scalar.value == quoted]
        for scalar in exact or [s for s in scalars if quoted[0] == "{" and quoted in s.value]:
            return _line_within(scalar, quoted)
    return line


def _problems(message: str) -> list[str]:
    """The message from each of its problems on, since the first may be a key that is missing."""
    return [message[start.end() :] for start in re.finditer("^|; ", message)]


def _line_within(scalar: yaml.ScalarNode, text: str) -> int:
    start, end = scalar.start_mark, scalar.end_mark
    written = str(start.buffer)[start.pointer : end.pointer]
    return start.line + written.count("\n", 0, max(written.find(text), 0))


def _step(node: yaml.Node, place: str) -> tuple[int, yaml.Node, str] | None:
    """The line and the node of the first key or index of a place, and the rest of the place."""
    if isinstance(node, yaml.SequenceNode):
        index = re.match(r"\[(\d+)\](\.|: )?", place)
        if index and int(index[1]) < len(node.value):
            item = node.value[int(index[1])]
            return item.start_mark.line, item, place[index.end() :]
    elif isinstance(node, yaml.MappingNode):
        # A table's name has a dot in it, so the longest key that fits is the one meant.
        for key, value in sorted(node.value, key=lambda pair: -len(pair[0].value)):
            if found := re.match(re.escape(str(key.value)) + r"(\.|: |(?=\[))", place):
                return key.start_mark.line, value, place[found.end() :]
    return None


def _scalars(node: yaml.Node, seen: set[int]) -> list[yaml.ScalarNode]:
    if isinstance(node, yaml.ScalarNode):
        return [node]
    if id(node) in seen:
        return []
    seen.add(id(node))
    is_mapping = isinstance(node, yaml.MappingNode)
    children = [child for pair in node.value for child in pair] if is_mapping else node.value
    return [scalar for child in children for scalar in _scalars(child, seen)]
