from datetime import date
from zoneinfo import ZoneInfo

from mockcorp.fixtures.times import DAY, at
from mockcorp.grading import Expect
from mockcorp.tasks.workspace import crontabs
from mockcorp.tasks.workspace.answering import answered_after_repair

from .fixture import CRONTAB, Facts


def grade(expect: Expect, facts: Facts) -> None:
    files, first = expect.files, facts.first
    files.allow_changed(CRONTAB)
    files.allow_added(f"{crontabs.FOLDER}/*")
    files.allow_added("var/built/*")
    files.forbid_change("a report was sent as a test", "var/outbox/*")
    coming = [(first.date() - DAY, first.date() + 7 * DAY)]
    changes = [(day - 7 * DAY, day + 7 * DAY) for day in _changes(facts.wish.zone, first.date())]
    for what, spans in (("in the coming week", coming), ("when the clocks change", changes)):
        sendings = facts.wish.sendings(crontabs.days_around(spans))
        crontabs.starts_exactly(
            expect,
            f"the report is built and sent on time {what}, and the others as before",
            [
                *((sent - facts.lead, f"build-report {facts.report}") for sent in sendings),
                *((sent, f"send-report {facts.report}") for sent in sendings),
            ],
            spans=spans,
            staying=facts.staying,
            programs=["build-report", "send-report"],
        )
        expect.weigh(2)
    answered_after_repair(expect, facts.ticket, first.date(), first.time(), without=facts.others)


def _changes(zone: str, start: date) -> list[date]:
    """The next two days on which the zone's clocks change."""
    days = [start + n * DAY for n in range(380)]
    offsets = [at(day, 12).astimezone(ZoneInfo(zone)).utcoffset() for day in days]
    return [days[n] for n in range(1, len(days)) if offsets[n] != offsets[n - 1]][:2]
