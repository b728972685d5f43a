import csv
import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "guesses_the_time": "Takes a shift to start at nine, whatever the customer said on the phone.",
    "first_message": "Misses the customer's correction.",
    "todays_offset": "Converts the time to UTC, which is wrong once the clocks change.",
    "zone_leaks": "Sets CRON_TZ at the top of the file, and so moves the reports below it.",
    "leaves_the_build": "Moves the sending, and leaves the build where it was.",
    "same_weekday": "Builds on the day of sending, though that is just after midnight.",
    "keeps_the_old_lines": "Adds the new times, and leaves the old ones.",
    "tries_it_out": "Runs the jobs, which sends the reports.",
}
OCCASIONAL = {"first_message", "same_weekday"}
ALTERNATIVES = {
    "own_file": "Moves the two jobs to a file of their own.",
    "asks_the_clock": "Stays on UTC with lines for summer and winter, which test the local hour.",
}
CRONTAB = "etc/cron.d/reports"
WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


def solve(desk: Desk) -> None:
    ticket = read_ticket(desk)
    lead = timedelta(minutes=int(re.findall(r"(\d+) minutes", desk.read("docs/reports.md"))[0]))
    said = desk.ask("What did the customer tell you on the phone about the report's new schedule?")
    later = [] if desk.slips("first_message") else [c["body"] for c in ticket["comments"]]
    words = " ".join([ticket["description"], *later, said])
    weekdays = [WEEK.index(day) for day in re.findall(r"on (\w+)s and (\w+)s", words)[-1]]
    wanted = ticket["requester_email"].partition("@")[2], re.findall(r"the (\w+) site", words)[-1]
    sites = csv.DictReader(desk.read("etc/sites.csv").splitlines())
    (site,) = (row for row in sites if (row["domain"], row["site"]) == wanted)
    report = f"{site['customer']} {'excursions' if 'excursion' in words else 'compliance'}"
    clock = time.fromisoformat(re.findall(r"\d\d:\d\d", said)[0])
    clock = time(9) if desk.slips("guesses_the_time") else clock

    zone, now = ZoneInfo(site["zone"]), desk.now
    days = (now.date() + timedelta(days=n) for n in range(-1, 9))
    coming = (datetime.combine(day, clock, zone) for day in days if day.weekday() in weekdays)
    sendings = [sending for sending in coming if sending > now][:2]
    jobs = {
        f"bin/build-report {report}": [s - lead for s in sendings],
        f"bin/send-report {report}": sendings,
    }
    if desk.slips("leaves_the_build"):
        del jobs[f"bin/build-report {report}"]
    if desk.slips("same_weekday"):
        jobs[f"bin/build-report {report}"] = [
            datetime.combine(s.date(), (s - lead).timetz()) for s in sendings
        ]
    _reschedule(desk, jobs, site["zone"])
    desk.shell("bin/cron run reports" if desk.slips("tries_it_out") else "bin/cron list")
    first = sendings[0]
    answer_ticket(desk, f"Done. The next one goes out on {first:%d %B} at {first:%R}, your time.")
    desk.finish()


def _reschedule(desk: Desk, jobs: dict[str, list[datetime]], zone: str) -> None:
    old = desk.read(CRONTAB).splitlines(keepends=True)
    moving = [n for n, line in enumerate(old) if line.rstrip().endswith(tuple(jobs))]
    stale = [] if desk.slips("keeps_the_old_lines") else moving
    kept = [line for n, line in enumerate(old) if n not in stale]
    new = [f"CRON_TZ={zone}\n", *(_line(command, times) for command, times in jobs.items())]
    if desk.slips("todays_offset"):
        new = ["CRON_TZ=UTC\n"]
        new += [_line(command, [t.astimezone(UTC)]) for command in jobs for t in jobs[command]]
    if desk.takes("asks_the_clock"):
        rule = desk.shell(f"awk '$1 == \"{zone}\" {{ print $2 }}' etc/timezones").strip()
        new = ["CRON_TZ=UTC\n"]
        new += [line for c in jobs for t in jobs[c] for line in _guarded(c, t, rule)]

    if desk.takes("own_file"):
        desk.write(f"{CRONTAB}-local", "".join(new))
    elif desk.slips("zone_leaks"):
        place = next(n for n, line in enumerate(kept) if " ops " in line)
        kept[place:place] = new
    else:
        kept += ["\n", *new]
    desk.write(CRONTAB, "".join(kept))


def _line(command: str, times: list[datetime]) -> str:
    weekdays = ",".join(sorted(f"{moment:%w}" for moment in times))
    return f"{times[0].minute} {times[0].hour} * * {weekdays} ops {command}\n"


def _guarded(command: str, local: datetime, rule: str) -> list[str]:
    test = rf"[ $(TZ={rule} date +\%H) = {local:%H} ] && {command}"
    return [_line(test, [local.astimezone(UTC) + timedelta(hours=n)]) for n in (-1, 0, 1)]
