"""What sets one release apart from another."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from mockcorp.releases.documents import Release
from mockcorp.releases.drift import changed_parts, differing


def compare(old: Release, new: Release) -> dict[str, Any]:
    """Each change is a pair of before and after, with None for what one side lacks."""
    before, after = ({(i.task, i.seed): i.hashes for i in side.instances} for side in (old, new))
    world = differing(old.world.hashes, new.world.hashes)
    changed = {
        key: differing(old.tasks[key[0]].files, new.tasks[key[0]].files)
        + changed_parts(before[key], after[key])
        + ["the world"] * bool(world)
        for key in sorted(before.keys() & after.keys())
    }
    return {
        "releases": [old.stamp, new.stamp],
        "same_content": before.keys() == after.keys() and not any(changed.values()),
        "settings": _changes(_settings(old), _settings(new)),
        "world": world,
        "added": [{"task": task, "seed": seed} for task, seed in sorted(after.keys() - before)],
        "removed": [{"task": task, "seed": seed} for task, seed in sorted(before.keys() - after)],
        "changed": [{"task": t, "seed": s, "in": what} for (t, s), what in changed.items() if what],
        "unchanged": sum(not what for what in changed.values()),
        "counts": _changes(old.counts, new.counts),
        "weights": _changes(old.weights, new.weights),
        "signals": _changes(_signals(old), _signals(new)),
        "mapping": {
            name: pair
            for name, pair in _changes(_mapping(old), _mapping(new)).items()
            if None not in pair
        },
    }


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, list[Any]]:
    names = sorted({*old, *new})
    return {
        name: [old.get(name), new.get(name)] for name in names if old.get(name) != new.get(name)
    }


def _settings(release: Release) -> dict[str, Any]:
    world = release.world
    return {
        "date": release.date.isoformat(),
        "world": f"{world.name}, seed {world.seed}",
        "pilots": ", ".join(release.pilots),
        "exponent": release.exponent,
        "proof": release.proof,
        **release.rules.model_dump(mode="json"),
    }


def _signals(release: Release) -> Counter[str]:
    counts = Counter[str]()
    for signal in release.signals:
        counts[signal.name] += signal.count
    return counts


def _mapping(release: Release) -> dict[str, str]:
    return {signal.name: signal.family or "none" for signal in release.signals}
