import json
from collections.abc import Iterator
from dataclasses import asdict

from mockcorp.grading import Expect
from mockcorp.tasks.workspace.casting import source

from .cases import Trial
from .fixture import Facts


def _outcome(trial: Trial) -> Iterator[str]:
    case = trial.case
    made = {f"{site}/{case.month}.tar.gz": names for site, names in trial.packed.items()}
    left = [f"archive/{path} holds {', '.join(n)}" for path, n in (case.archive | made).items()]
    for site, names in case.spool.items():
        left += [f"spool/{site}/{name}" for name in names if name not in trial.packed.get(site, ())]
    for line in [*sorted(left), "fails" if trial.fails else "succeeds"]:
        yield f"{case.title}: {line}"


def grade(expect: Expect, facts: Facts) -> None:
    expect.files.allow_changed("bin/archive")
    for what, trials in {
        "the script packs the month's readings, and nothing else": [facts.good_day],
        "a site that fails loses nothing, and holds up no other": facts.bad_days,
    }.items():
        expect.files.behaves(
            what,
            "python3 -I /tmp/trial.py",
            output="\n".join(line for trial in trials for line in _outcome(trial)),
            given={
                "/tmp/trial.py": source(__file__, "trial.py"),
                "/tmp/cases.json": json.dumps([asdict(trial.case) for trial in trials]),
            },
        )
