"""Where each agent's results came from, and what makes agents unfit to compare."""

from collections.abc import Iterator, Mapping, Sequence

from mockcorp.counting import some
from mockcorp.reports.figures import Figures
from mockcorp.reports.results import Result
from mockcorp.reports.sources import Source
from mockcorp.text import canonical, fold, quote

NOT_STATED = "not stated"
_SETTINGS = ("agent_hash", "model_args", "base_url", "tool_mode", "max_turns", "max_cost")


def add_provenance(figures: Figures, sources: Sequence[Source]) -> None:
    results = figures.results
    own = [sources[position] for position in sorted({result.source for result in results})]
    figures.values |= {
        "reported_by": sorted({result.reported_by for result in results if result.reported_by}),
        "releases": sorted({result.release for result in results if result.release}),
        "sources": [source.to_dict() for source in own],
    }
    if len(releases := _releases(results)) > 1:
        figures.notes.append(f"The trials mix releases: {some(releases)}.")
    runs = [source.settings for source in own if source.folder]
    if differing := [n for n in _SETTINGS if len({canonical(run.get(n)) for run in runs}) > 1]:
        figures.notes.append(f"Runs that differ in {some(differing)} are pooled under one name.")
    listed = (run["skipped"] for run in runs if isinstance(run.get("skipped"), dict))
    if skipped := sorted({task for tasks in listed for task in tasks} - set(figures.tasks)):
        figures.notes.append(f"Skipped tasks, in no figure here: {len(skipped)} ({some(skipped)}).")


def _releases(results: Sequence[Result]) -> list[str]:
    return sorted({result.release or NOT_STATED for result in results})


def caveats(agents: Mapping[str, Figures], threshold: float | None) -> Iterator[str]:
    results = [result for figures in agents.values() for result in figures.results]
    if len(agents) > 1 and len(releases := _releases(results)) > 1:
        yield f"The leaderboard mixes releases, whose tasks may differ: {some(releases)}."
    tasks = [set(figures.tasks) for figures in agents.values()]
    shared, every = set.intersection(*tasks), set.union(*tasks)
    if shared != every:
        yield (
            "The agents were run on different task sets, so their ranks may mislead: "
            f"{len(shared):,} of {len(every):,} tasks were run by all."
        )
    elif len({frozenset(figures.instances) for figures in agents.values()}) > 1:
        yield "The agents were run on the same tasks, but not with the same seeds, faults or world."
    families = {name for figures in agents.values() for name in figures.values["families"]}
    for what, names in (("agents", set(agents)), ("tasks", every), ("families", families)):
        if twins := _twins(names):
            yield f"Counted as two {what}, though they are spelled nearly alike: {some(twins)}."
    scores = [result.score for result in results]
    low, high = min(scores), max(scores)
    if low < 0 or high > 1:
        yield f"Scores run from {low:g} to {high:g}, not within 0 to 1, and are taken as they are."
    elif threshold is not None and threshold > 1:
        yield f"No score is above 1, so none reaches --threshold {threshold:g}."


def _twins(names: set[str]) -> list[str]:
    firsts: dict[str, str] = {}
    return [
        f"{quote(first, 40)} and {quote(name, 40)}"
        for name in sorted(names)
        if (first := firsts.setdefault(" ".join(fold(name).rstrip(".").split()), name)) != name
    ]
