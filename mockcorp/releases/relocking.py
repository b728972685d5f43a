"""A release's selection, locked again on the content that there is now."""

from collections.abc import Mapping
from contextlib import suppress

from mockcorp.counting import some
from mockcorp.errors import MockcorpError
from mockcorp.releases.documents import LockedInstance, LockedTask, LockedWorld, Release
from mockcorp.releases.drift import world_drift
from mockcorp.releases.examining import Examiner, Flaw
from mockcorp.releases.hashing import file_hashes, world_hashes
from mockcorp.releases.suite import Case
from mockcorp.staging.cache import load_world
from mockcorp.taskkit.task import load_task


def relock(
    old: Release, name: str, sources: Mapping[str, str], world: str | None, examiner: Examiner
) -> Release:
    """The same tasks and seeds. What has drifted must pass the screen's examination again."""
    if (name := name.strip()) in ("", old.name):
        raise MockcorpError(f"--name: other content needs another name, such as {old.name}.1")
    if missing := [task for task in old.tasks if task not in sources]:
        raise MockcorpError(f"there is no task {some(missing)} to lock; build a new release")
    company = load_world(world := world or old.world.name, old.world.seed)
    moved = world_drift(old.world, company)
    tasks = {
        task: LockedTask(family=locked.family, files=file_hashes(load_task(sources[task])))
        for task, locked in old.tasks.items()
    }
    cases = {Case(sources[i.task], i.seed, world, company.seed): i for i in old.instances}

    def is_intact(case: Case, instance: LockedInstance) -> bool:
        if not moved and tasks[instance.task] == old.tasks[instance.task]:
            with suppress(MockcorpError):
                return case.hashes() == instance.hashes
        return False

    examined = examiner([case for case, locked in cases.items() if not is_intact(case, locked)])
    if not examined:
        raise MockcorpError(f"the release {old.name} has not drifted, so it can be used as it is")
    instances = []
    for case, instance in cases.items():
        if isinstance(found := examined.get(case, instance.hashes), Flaw):
            raise MockcorpError(f"{instance.label} no longer {found.test}: {found.why}")
        instances.append(LockedInstance(task=instance.task, seed=instance.seed, hashes=found))
    return old.model_copy(
        update={
            "name": name,
            "relocked_from": old.stamp,
            "world": LockedWorld(name=world, seed=company.seed, hashes=world_hashes(company)),
            "proof": "quick" if examiner.quick else old.proof,
            "tasks": tasks,
            "instances": instances,
        }
    )
