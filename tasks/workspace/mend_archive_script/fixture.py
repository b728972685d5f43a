from dataclasses import dataclass, replace
from random import Random

from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.workspace.planting import Files

from .cases import SITES, Terms, Trial, bad_days, good_day

LOSSY = (
    'tar -C "$spool/$site" -cf - -- "${names[@]}" | gzip > "$target"',
    'tar -C "$spool/$site" --ignore-failed-read -czf "$target" -- "${names[@]}"',
)
"""Ways to pack that take an unreadable file for a success. Every seed has one."""


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    good_day: Trial
    bad_days: list[Trial]


def _passages(suffix: str) -> dict[str, tuple[str, ...]]:
    """Other parts of the script: first the right text, then wrong ones."""
    return {
        "audit": ("[ -e", "[ -s"),
        "readings": (f"*.{suffix}", f"*.{suffix}*"),
        "nothing": ('[ "${#names[@]}" -eq 0 ]', '[ -z "${#names[@]}" ]'),
        "existing": ('[ -e "$target" ]', "[ -e $target ]", '[ -d "$target" ]'),
        "tidying": ('rm -f -- "$target"', "rm -f -- '$target'"),
        "removing": ('rm -f -- "${names[@]}"', "rm -f -- ${names[@]}", 'rm -f -- "$month"-*'),
        "sites": ('"$spool"/*/', '$(ls -d "$spool"/*/)'),
        "status": ('pack "$site" || failed=1', 'pack "$site"; failed=$?', 'pack "$site" || exit 1'),
    }


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager), files = stage.rng(), engineer_and_manager(stage), Files(stage)
    ended = stage.today.replace(day=1) - DAY
    terms = Terms(
        month=f"{ended:%Y-%m}",
        earlier=f"{ended.replace(day=1) - DAY:%Y-%m}",
        suffix=rng.choice(["csv", "dat", "log"]),
        marker=rng.choice(["HOLD", "AUDIT", "KEEP"]),
    )
    passages = _passages(terms.suffix)
    wrong = rng.sample(sorted(passages), rng.randint(3, 4))
    chosen = {n: rng.choice(ways[1:]) if n in wrong else ways[0] for n, ways in passages.items()}
    script = source(__file__, "archive", packing=rng.choice(LOSSY), **vars(terms), **chosen)
    files.write("bin/archive", script, mode=0o755, at=at(ended - 40 * DAY, 11))
    files.write("docs/archive.md", source(__file__, "archive.md", **vars(terms)))

    for site in ("Harbour", *rng.sample(SITES, 2)):
        for name in terms.readings(rng):
            day = ended.replace(day=int(name[8:10]))
            files.write(f"var/spool/{site}/{name}", _readings(rng), at=at(day, 23, 59))
    files.folder("var/archive")
    lost = terms.readings(rng, terms.earlier)[0]
    log = f"archiving {terms.earlier}\ntar: {lost}: Cannot open: Permission denied\n"
    files.write("var/log/archive.log", log, at=at(ended.replace(day=2), 3))
    # Another month, so that a script which knows only the document's example fails.
    overdue = replace(terms, month=terms.earlier)
    return Facts(engineer, manager, good_day(rng, terms), bad_days(rng, overdue))


def _readings(rng: Random) -> str:
    return "".join(f"{hour:02}:00,{rng.randint(-220, -160) / 10}\n" for hour in range(0, 24, 4))
