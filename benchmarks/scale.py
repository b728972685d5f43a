"""Lists and searches on `enterprise`, which has ten times the people, beside `midsize`."""

import sys
from collections.abc import Iterator
from statistics import median
from time import process_time
from typing import Any

from serving import show

import mockcorp
from mockcorp import registry
from mockcorp.kit.operation import Operation

Times = dict[tuple[str, str], float]

ROUNDS, TARGET = 9, 3
SCANS = ("sums", "words")
"""No index can serve these, so they have no target."""
KINDS = {
    "first": "First page of each list",
    "next": "Second page",
    "reference": "Filtered by a reference, such as an owner",
    "sums": "Lists that add up whole tables, such as the ledger",
    "words": "Searched for a word, which reads every row",
}


def cases(episode: mockcorp.Episode, operation: Operation) -> Iterator[tuple[str, dict[str, Any]]]:
    """Only those with a full page, or a smaller world would have less to return."""
    first = episode.call(operation.name)
    if not (first.ok and first.body.get("next_cursor")):
        return
    yield "first", {}
    if first.body["total"] >= 50:
        yield "next", {"cursor": first.body["next_cursor"]}
    arguments, item = operation.arguments.model_fields, first.body["items"][0]
    if name := next((n for n in arguments if n.endswith("_id") and item.get(n)), None):
        yield "reference", {name: item[name], "limit": 1}
    if "q" in arguments:
        yield "words", {"q": "renewal", "limit": 1}


def took(episode: mockcorp.Episode, tool: str, arguments: dict[str, Any]) -> float:
    began = process_time()
    assert episode.call(tool, arguments).ok
    return (process_time() - began) * 1000


def timings() -> tuple[Times, Times]:
    """The two worlds take turns, so that a busy moment on the machine falls on both."""
    small: Times = {}
    large: Times = {}
    episodes = mockcorp.episode(world="midsize"), mockcorp.episode(world="enterprise")
    for name, operation in registry.operations().items():
        if "cursor" not in operation.arguments.model_fields:
            continue
        calls = [(episode, dict(cases(episode, operation))) for episode in episodes]
        for kind in calls[0][1].keys() & calls[1][1].keys():
            rounds = [[took(e, name, given[kind]) for e, given in calls] for _ in range(ROUNDS)]
            at = ("sums", f"{name}, {kind}") if operation.slow else (kind, name)
            small[at], large[at] = map(median, zip(*rounds, strict=True))
    return small, large


def main() -> None:
    small, large = timings()
    for kind, label in KINDS.items():
        ratios = {at: large[at] / small[at] for at in small if at[0] == kind}
        worst = max(ratios.values())
        figure = f"{median(large[at] for at in ratios):.1f} ms"
        against = f"median {median(ratios.values()):.1f} ×, worst {worst:.1f} × midsize"
        show(
            f"{label} ({len(ratios)})",
            figure,
            against,
            None if kind in SCANS else worst <= TARGET,
        )
        for at, ratio in ratios.items():
            if (ratio > TARGET and kind not in SCANS) or "--all" in sys.argv:
                show(f"  {at[1]}", f"{large[at]:.1f} ms", f"{ratio:.1f} ×")


if __name__ == "__main__":
    main()
