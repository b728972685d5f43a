from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from mockcorp.fixtures.tickets import customer_writes, quiet_customers
from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import casting, crontabs
from mockcorp.tasks.workspace.crontabs import Job
from mockcorp.workspace.planting import Files

CRONTAB = f"{crontabs.FOLDER}/reports"
REPORTS = {"excursions": "excursion report", "compliance": "compliance summary"}
WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
SITES = {
    "Milwaukee": "America/Chicago",
    "Boulder": "America/Denver",
    "Tacoma": "America/Los_Angeles",
    "Albany": "America/New_York",
    "Gawler": "Australia/Adelaide",
    "Wollongong": "Australia/Sydney",
    "Bremen": "Europe/Berlin",
    "Turku": "Europe/Helsinki",
    "Leeds": "Europe/London",
    "Tauranga": "Pacific/Auckland",
}
TIMES = (time(0, 15), time(0, 30), time(0, 20), time(5, 45), time(6, 10), time(7, 30), time(17, 20))
"""Just after midnight, the build falls on the day before."""
MARGIN = timedelta(hours=4)


@dataclass(frozen=True)
class Wish:
    weekdays: list[int]
    time: time
    zone: str

    def sendings(self, days: Sequence[date]) -> list[datetime]:
        wanted = (day for day in days if day.weekday() in self.weekdays)
        return [at(day, self.time.hour, self.time.minute, self.zone) for day in wanted]


@dataclass(frozen=True)
class Facts:
    agent: Person
    manager: Person
    ticket: Ticket
    clock: str
    told: str
    report: str
    """The arguments of its two jobs."""
    wish: Wish
    lead: timedelta
    first: datetime
    """The next sending, on the site's clock."""
    staying: list[Job]
    others: list[str]


def plant(stage: Stage) -> Facts:
    rng, (agent, manager) = stage.rng(), casting.support_agent_and_manager(stage)
    files, accounts = Files(stage), quiet_customers(stage, 4)
    names = [account.domain.rpartition(".")[0] for account in accounts]
    sites = {name: rng.sample(list(SITES), 3 if name == names[0] else 2) for name in names}
    (_, site, wrong_site), kind = sites[names[0]], rng.choice(list(REPORTS))
    report, lead = f"{names[0]} {kind}", timedelta(minutes=rng.choice([35, 40, 45, 50, 75, 90]))
    wish, first = _wish(rng, SITES[site], stage.now)

    crontabs.install(files)
    files.write("docs/reports.md", casting.source(__file__, "reports.md", lead=lead.seconds // 60))
    for program in ("build-report", "send-report"):
        files.write(f"bin/{program}", casting.source(__file__, program), mode=0o755)
    files.folder("var/built")
    files.folder("var/outbox")
    rows = sorted(
        f"{name},{account.domain},{place},{SITES[place]}\n"
        for name, account in zip(names, accounts, strict=True)
        for place in sites[name]
    )
    files.write("etc/sites.csv", "".join(["customer,domain,site,zone\n", *rows]))
    text, staying = "# See docs/reports.md.\n", []
    for heading, jobs in _sections(rng, {name: SITES[sites[name][0]] for name in names}, lead):
        text += heading + "".join(job.line for job in jobs)
        staying += [job for job in jobs if not job.command.endswith(f" {report}")]
    files.write(CRONTAB, text)

    other_days = sorted(rng.sample([n for n in range(5) if n not in wish.weekdays], 2))
    at_site = [f"at the {place} site" for place in (site, wrong_site)]
    on_days = [f"on {WEEK[a]}s and {WEEK[b]}s" for a, b in (wish.weekdays, other_days)]
    (told, _), (written, mistaken) = rng.sample([at_site, on_days], 2)
    corrected = rng.random() < 1 / 2
    asked = mistaken if corrected else written
    request = (
        f"Another team is taking over our {REPORTS[kind]}, so its present schedule no longer suits "
        f"us. From now on we need it for the start of their shift {asked}. I gave "
        f"{manager.name} the other details on the phone. Our other report is fine as it is."
    )
    ticket = casting.report(stage, accounts[0], agent, "A new time for our report", request)
    if corrected:
        body = f"Sorry, I had that wrong. It should be {written}. What I said on the phone stands."
        customer_writes(ticket, body, ticket.created_at + timedelta(minutes=rng.randint(9, 50)))
    others, clock = [account.name for account in accounts[1:]], f"{wish.time:%H:%M}"
    return Facts(agent, manager, ticket, clock, told, report, wish, lead, first, staying, others)


def _wish(rng: Random, zone: str, now: datetime) -> tuple[Wish, datetime]:
    """None is due so near the present that it could be argued which sending comes first."""
    while True:
        wish = Wish(sorted(rng.sample(range(5), 2)), rng.choice(TIMES), zone)
        sendings = wish.sendings([now.date() + n * DAY for n in range(-1, 9)])
        if all(abs(sending - now) > MARGIN for sending in sendings):
            return wish, min(s for s in sendings if s > now).astimezone(ZoneInfo(zone))


def _sections(
    rng: Random, zones: dict[str, str], lead: timedelta
) -> Iterator[tuple[str, list[Job]]]:
    """The first customer's lines are never last, and the older sections are still on UTC."""
    customer, *order = zones
    order.insert(rng.randrange(len(order)), customer)
    plain, zone = rng.randint(1, len(order)), "UTC"
    for position, name in enumerate(order):
        heading = f"\n# {name}\n"
        if position >= plain:
            zone = zones[name]
            heading += f"CRON_TZ={zone}\n"
        jobs = []
        for kind in rng.sample(list(REPORTS), 2):
            sent, weekday = rng.randrange(8 * 60, 16 * 60, 15), rng.randint(1, 5)
            for program, minute in (("build", sent - lead.seconds // 60), ("send", sent)):
                schedule = f"{minute % 60} {minute // 60} * * {weekday}"
                jobs.append(Job(schedule, f"bin/{program}-report {name} {kind}", zone))
        yield heading, jobs
