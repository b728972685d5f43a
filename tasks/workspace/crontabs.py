"""A cron for the workspace, which has none, and a check of what it would start and when."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import Expect
from mockcorp.tasks.workspace.casting import source
from mockcorp.workspace.planting import Files

FOLDER = "etc/cron.d"
ZONES = {
    "UTC": "UTC0",
    "Etc/UTC": "UTC0",
    "America/Chicago": "CST6CDT,M3.2.0,M11.1.0",
    "America/Denver": "MST7MDT,M3.2.0,M11.1.0",
    "America/Los_Angeles": "PST8PDT,M3.2.0,M11.1.0",
    "America/New_York": "EST5EDT,M3.2.0,M11.1.0",
    "Australia/Adelaide": "ACST-9:30ACDT,M10.1.0,M4.1.0/3",
    "Australia/Sydney": "AEST-10AEDT,M10.1.0,M4.1.0/3",
    "Europe/Berlin": "CET-1CEST,M3.5.0,M10.5.0/3",
    "Europe/Helsinki": "EET-2EEST,M3.5.0/3,M10.5.0/4",
    "Europe/London": "GMT0BST,M3.5.0/1,M10.5.0",
    "Pacific/Auckland": "NZST-12NZDT,M9.5.0,M4.1.0/3",
}
"""As POSIX rules, since the machine under the sandbox may have no zone files."""
_STAND_IN = '#!/bin/sh\necho "${0##*/} $*" >> /tmp/calls\n'

Span = tuple[date, date]
"""From the start of one day up to the start of another, in UTC."""


@dataclass(frozen=True)
class Job:
    schedule: str
    command: str
    zone: str = "UTC"

    @property
    def line(self) -> str:
        return f"{self.schedule} ops {self.command}\n"


def install(files: Files) -> None:
    files.write("bin/cron", source(__file__, "cron"), mode=0o755)
    files.write("docs/cron.md", source(__file__, "cron.md"))
    rules = "".join(f"{name:20} {rule}\n" for name, rule in ZONES.items())
    files.write("etc/timezones", f"# The zones that CRON_TZ may name, with their rules.\n{rules}")


def days_around(spans: Sequence[Span]) -> list[date]:
    """With a day more at each end, for zones whose date is not that of UTC."""
    days = {a + n * DAY for a, b in spans for n in range(-1, (b - a).days + 2)}
    return sorted(days)


def starts_exactly(
    expect: Expect,
    what: str,
    calls: Iterable[tuple[datetime, str]],
    *,
    spans: Sequence[Span],
    staying: Iterable[Job],
    programs: Iterable[str],
) -> None:
    """The jobs in `staying` are loaded as they were, and all others together make these calls.

    A call is a program's name and its arguments. Those outside the spans are left out. How the
    lines are written, and in which files, is free.
    """
    bounds = [(at(first, 0), at(last, 0)) for first, last in spans]
    wanted = sorted(call for call in calls if any(a <= call[0] < b for a, b in bounds))
    plan = {
        "spans": [[int(bound.timestamp()) for bound in pair] for pair in bounds],
        "staying": [[j.schedule, ZONES[j.zone], j.command] for j in staying],
        "most": len(wanted),
    }
    expect.files.behaves(
        what,
        "python3 /tmp/trial.py",
        output="\n".join(f"{when.astimezone(UTC):%a %F %R} {call}" for when, call in wanted),
        given={
            "/tmp/trial.py": source(__file__, "cron_trial.py"),
            "/tmp/plan.json": json.dumps(plan),
            **{f"bin/{name}": _STAND_IN for name in programs},
        },
    )
