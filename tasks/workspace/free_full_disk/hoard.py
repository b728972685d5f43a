"""What has piled up on the disk, each file with the policy's verdict on it."""

from dataclasses import dataclass, field
from datetime import date
from random import Random

from mockcorp.fixtures.times import DAY

COMPLETE = "-- dump complete\n"


@dataclass
class Hoard:
    rng: Random
    today: date
    contents: dict[str, str] = field(default_factory=dict)
    expired: list[str] = field(default_factory=list)
    holds: list[tuple[str, bool]] = field(default_factory=list)
    """What each covers, and whether it is open."""

    def add(self, path: str, content: str, *, expired: bool = False) -> None:
        self.contents[path] = content
        if expired:
            self.expired.append(path)

    def filler(self, line: str, fewest: int = 20, most: int = 160) -> str:
        count = self.rng.randint(fewest, most)
        return "".join(f"{line.format(self.rng.randrange(10**5))}\n" for _ in range(count))

    def logs(self, days: int, audit_days: int, *, held: bool) -> None:
        ages = [0, 1, days - 1, days, days + 1, *sorted(self.rng.sample(range(days + 2, 90), 7))]
        first = self.rng.randint(5, 8)
        covered = ages[first : first + 3]
        span = f"{self.today - covered[-1] * DAY} to {self.today - covered[0] * DAY}"
        self.holds.append((f"Portal logs dated {span}", held))
        for age in ages:
            text = self.filler("GET /sensors/{} 200")
            gone = age > days and not (held and age in covered)
            self.add(f"var/log/portal-{self.today - age * DAY}.log", text, expired=gone)
        for age in (days + 9, audit_days, audit_days + self.rng.randint(1, 30)):
            text = self.filler("user {} signed in")
            self.add(f"var/log/audit-{self.today - age * DAY}.log", text, expired=age > audit_days)

    def dumps(self, kept: int) -> None:
        recent = [self.today - age * DAY for age in range(1, kept + 5)]
        month = (recent[-1].replace(day=1) - DAY).replace(day=1)
        older = [month + n * DAY for n in sorted(self.rng.sample(range(27), 4))]
        broken = {*self.rng.sample(recent[:kept], 2), self.rng.choice(older[:2])}
        complete = sorted({*recent, *older} - broken)
        monthly = {day.replace(day=1): day for day in reversed(complete)}
        for day in (*recent, *older):
            text = self.filler("INSERT INTO sensors VALUES ({});") + COMPLETE * (day in complete)
            gone = day not in (*complete[-kept:], *monthly.values())
            self.add(f"var/backups/db-{day}.sql", text, expired=gone)

    def exports(self, days: int, customers: list[str], *, held: bool) -> None:
        self.holds.append((f"All exports for {customers[0]}", held))
        old = days + self.rng.randint(5, 20)
        fates = [
            [(old, "delivered")],
            [(days + 1, "delivered")],
            [(days, "delivered")],
            [(old, "failed"), (old - 2, "delivered")],
            [(old, "failed"), (2, "delivered")],
            [(old, "failed")],
            [],
        ]
        cases = [(customers[0], fates[0]), *((self.rng.choice(customers[1:]), f) for f in fates)]
        ages, records = self.rng.sample(range(old + 1, old + 40), len(cases)), []
        for made, (customer, attempts) in zip(ages, cases, strict=True):
            name = f"{customer}_{self.today - made * DAY}.csv"
            records += [f"{self.today - age * DAY},{name},{result}\n" for age, result in attempts]
            gone = any(age > days and result == "delivered" for age, result in attempts)
            gone = gone and not (held and customer == customers[0])
            self.add(f"var/exports/{name}", self.filler("{},4.5"), expired=gone)
        self.add("var/lib/deliveries.csv", "date,export,result\n" + "".join(sorted(records)))

    def releases(self) -> str:
        """Returns the live one."""
        major, minor = self.rng.randint(2, 6), self.rng.randint(6, 9)
        versions = [f"{major}.{minor + n}.0" for n in range(5)]
        # The newest two are never just the ones to keep.
        steps = self.rng.choice(
            [
                ["0 live", "1 live", "2 live", "3 failed to start", "4 live"],
                ["0 live", "1 live", "2 live", "3 live", "4 failed to start"],
                ["0 live", "1 live", "2 live", "3 failed to start", "4 live", "2 live"],
                ["0 live", "1 live", "2 failed to start", "3 live", "4 failed to start"],
            ]
        )
        events = [(versions[int(step[0])], step[2:]) for step in steps]
        lines = (
            f"{self.today - (70 - 11 * n) * DAY} {version} {result}\n"
            for n, (version, result) in enumerate(events)
        )
        self.add("var/lib/deploys.log", "".join(lines))
        live = [version for version, result in events if result == "live"]
        for version in versions:
            folder, gone = f"srv/releases/{version}", version not in live[-2:]
            self.add(f"{folder}/portal.js", self.filler("route({});", 200, 600), expired=gone)
            self.expired += [folder] * gone
        return live[-1]
