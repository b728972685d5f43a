from dataclasses import dataclass
from random import Random

from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace.archives import checksum, increment
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

from .history import FULL, NIGHTS, live_through
from .store import Backup, spoil, swap


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    backups: list[Backup]


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager), files = stage.rng(), engineer_and_manager(stage), Files(stage)
    worst, number = rng.randrange(1, FULL[1]), rng.randint(1000, 8000)
    *states, today = live_through(rng, worst)
    last = at(stage.now.date(), 1)
    last -= DAY * (last > stage.now)
    backups: list[Backup] = []
    for night, state in enumerate(states):
        base = "" if night in FULL else backups[-1].id
        members = increment(states[night - 1], state) if base else state
        taken = last - (NIGHTS - 1 - night) * DAY
        backups.append(Backup(f"BK-{number + night}", taken, base, state, members))
    _break(rng, backups, worst)

    files.write("bin/backups", source(__file__, "backups"), mode=0o755)
    files.write("docs/backups.md", source(__file__, "backups.md", count=NIGHTS))
    for path, text in today.items():
        files.write(f"data/{path}", text, at=last)
    catalog = "id,taken,kind,base,sha256\n"
    for b in backups:
        catalog += f"{b.id},{instant(b.taken)},{b.kind},{b.listed_base},{b.listed_checksum}\n"
        listed = (f"{checksum(text.encode())}  {path}\n" for path, text in sorted(b.state.items()))
        files.write(f"manifests/{b.id}.sha256", "".join(listed), at=b.taken)
        for place, archive in (("backups", b.stored), ("mirror", b.mirrored)):
            if archive:
                files.write(f"{place}/{b.id}.tar", archive, at=b.taken)
    files.write("backups/catalog.csv", catalog, at=last)
    return Facts(engineer, manager, backups)


def _break(rng: Random, backups: list[Backup], worst: int) -> None:
    """One archive has no sound copy, another fault fails the check, and one or two pass it."""
    spoil(rng, backups[worst], rng.choice(["lost", "both_rotten"]))
    spoil(rng, backups[FULL[0]], "rotten_mirror")
    nights = [night for night in range(NIGHTS) if night not in (*FULL, worst)]
    rng.shuffle(nights)
    for fault in rng.sample(["wrong_base", "rot_signed_off", "no_deletions"], rng.randint(1, 2)):
        if fault == "wrong_base":
            nights.remove(night := next(n for n in nights if n > 1))
            backups[night].listed_base = backups[night - 2].id
        else:
            spoil(rng, backups[nights.pop()], fault)
    if (fault := rng.choice(["rotten", "cut_short", "swapped"])) == "swapped":
        swap(backups[nights.pop()], backups[nights.pop()])
    else:
        spoil(rng, backups[rng.choice([*nights, FULL[1]])], fault)
