"""Running every seed builder on a profile."""

from collections.abc import Callable
from datetime import datetime

from mockcorp import registry
from mockcorp.collector import uncollected
from mockcorp.staging.draft import Draft
from mockcorp.state.world import World


def build(name: str, seed: int, watch: Callable[[str, int, int], None]) -> World:
    profile = registry.read_profile(registry.world_profile(name))
    draft = Draft(profile, datetime.fromisoformat(profile["now"]), f"{profile['name']}/{seed}")
    builders = registry.world_builders()
    steps = len(builders) + 1
    with uncollected():
        with draft.active():
            for number, (label, builder) in enumerate(builders, 1):
                watch(label, number, steps)
                builder(draft)
        watch("databases", steps, steps)
        return draft.finish(name, seed)
