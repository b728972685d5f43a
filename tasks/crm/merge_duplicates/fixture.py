from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from mockcorp.fixtures.crm import (
    COUNTRIES,
    AccountFactory,
    ContactFactory,
    OpportunityFactory,
    log_touch,
)
from mockcorp.fixtures.crm_firms import country_facts
from mockcorp.fixtures.directory import holders, staff
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, add_weekdays, moment_between, working_moment
from mockcorp.services.crm.models import Account, AccountStatus
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed

EVENTS = ("ChillTech Expo", "Warehouse Forum", "Plant Reliability Summit", "FreshChain Live")
ROWS = {
    "frozen": (1, 1),
    "thawed": (1, 1),
    "customer": (1, 4),
    "renamed": (1, 1),
    "churned": (0, 1),
    "pursued prospect": (1, 1),
    "idle prospect": (0, 1),
    "sister": (1, 1),
    "branch abroad": (0, 1),
    "namesake": (1, 1),
    "new": (3, 6),
}
"""What the imported accounts turn out to be, with the least and the most of each."""


@dataclass(frozen=True)
class Pair:
    duplicate: Account
    survivor: Account


@dataclass(frozen=True)
class Facts:
    manager: Person
    head: Person
    event: str
    merges: list[Pair]
    frozen: Pair
    accounts: list[Account]
    """Those imported, and those that they resemble."""
    informed: list[Person]
    """Those in Finance's thread."""


def short_name(account: Account) -> str:
    return " ".join(account.name.split()[:2])


class Batch:
    """The accounts of one import, made a second apart."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.rng = stage, stage.rng("batch")
        self.event = self.rng.choice(EVENTS)
        self.loaded = working_moment(self.rng, stage.today - self.rng.randint(14, 30) * DAY)
        self.owner = self.rng.choice(staff(stage, title="Sales Manager"))
        self.accounts: list[Account] = []

    def add(self, **values: Any) -> Account:
        self.loaded += timedelta(seconds=1)
        account: Account = AccountFactory.create(
            description=f"Imported from the {self.event} attendee list.",
            owner_id=self.owner.id,
            created_at=self.loaded,
            **values,
        )
        ContactFactory.create(account_id=account.id, job="user")
        self.accounts.append(account)
        return account

    def add_like(self, original: Account, **values: Any) -> Account:
        """One that has the original's domain and country, and a name like its own."""
        short, form = short_name(original), country_facts(original.country)["form"]
        names = (short.upper(), f"{short} {form}", f"{short} Group", original.name.split()[0])
        alike = {"name": self.rng.choice(names), "domain": original.domain}
        self.accounts.append(original)
        return self.add(**_whereabouts(original) | alike | values)

    def pursue(self, account: Account) -> None:
        """Someone has opened a deal on it since."""
        opened = moment_between(self.rng, self.loaded + DAY, self.stage.now, self.owner.timezone)
        OpportunityFactory.create(account_id=account.id, created_at=opened)


def _whereabouts(account: Account) -> dict[str, Any]:
    return {"country": account.country, "city": account.city, "industry": account.industry}


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    everyone = stage.all(Account)
    domains = Counter(account.domain for account in everyone)
    single = [a for a in rng.sample(everyone, len(everyone)) if domains[a.domain] == 1]
    customers = [a for a in single if a.status == AccountStatus.CUSTOMER]
    batch = Batch(stage)
    rows = [kind for kind, bounds in ROWS.items() for _ in range(rng.randint(*bounds))]
    rng.shuffle(rows)
    copied = sum(kind not in ("new", "churned") and not kind.endswith("prospect") for kind in rows)
    needed(customers, f"{copied} customers", copied)

    pairs: list[tuple[str, Pair]] = []
    for kind in rows:
        if kind == "new":
            batch.add(**rng.choice([{}, {"registration_number": None}]))
        elif kind in ("sister", "branch abroad", "namesake"):
            _lookalike(batch, kind, customers.pop())
        elif kind.endswith("prospect"):
            pairs.append((kind, _duplicate(batch, kind, _old_prospect(stage))))
        elif kind == "churned":
            lapsed = next(a for a in single if a.status == AccountStatus.CHURNED)
            pairs.append((kind, _duplicate(batch, kind, lapsed)))
        else:
            pairs.append((kind, _duplicate(batch, kind, customers.pop())))

    frozen, thawed = dict(pairs)["frozen"], dict(pairs)["thawed"]
    return Facts(
        manager=rng.choice(staff(stage, title="Sales Manager")),
        head=stage.one(Person, title="VP Sales"),
        event=batch.event,
        merges=[pair for kind, pair in pairs if kind != "frozen"],
        frozen=frozen,
        accounts=batch.accounts,
        informed=_freeze(stage, frozen.survivor, thawed.survivor),
    )


def _old_prospect(stage: Stage) -> Account:
    """One that never came to a deal."""
    rng = stage.rng("prospects")
    owner = rng.choice(staff(stage, title="Sales Manager"))
    met = working_moment(rng, stage.today - rng.randint(100, 400) * DAY, owner.timezone)
    account: Account = AccountFactory.create(owner_id=owner.id, created_at=met)
    log_touch("prospect", ContactFactory.create(account_id=account.id), owner, met)
    return account


def _duplicate(batch: Batch, kind: str, original: Account) -> Pair:
    number = original.registration_number
    if kind == "renamed":
        batch.accounts.append(original)
        return Pair(batch.add(**_whereabouts(original), registration_number=number), original)
    imported = batch.add_like(original, registration_number=batch.rng.choice([number, None]))
    if kind in ("churned", "pursued prospect"):
        batch.pursue(imported)
    # An open deal outranks age, but not a billing history.
    return Pair(original, imported) if kind == "pursued prospect" else Pair(imported, original)


def _lookalike(batch: Batch, kind: str, customer: Account) -> None:
    """Another company than the customer that it resembles."""
    if kind == "sister":
        batch.add_like(customer, name=f"{short_name(customer)} Services")
    elif kind == "branch abroad":
        abroad = batch.rng.choice([code for code in COUNTRIES if code != customer.country])
        city = batch.rng.choice(COUNTRIES[abroad]["cities"])
        batch.add_like(customer, country=abroad, city=city, registration_number=None)
    else:
        batch.add_like(
            customer,
            name=short_name(customer),
            domain=f"{customer.name.split()[0].lower()}online.example",
            city=batch.rng.choice(country_facts(customer.country)["cities"]),
            registration_number=None,
        )


def _freeze(stage: Stage, frozen: Account, thawed: Account) -> list[Person]:
    """Finance freezes two accounts, and later lifts the freeze on one."""
    rng = stage.rng("freeze")
    controller = rng.choice(staff(stage, title="Controller"))
    managers, signature = holders(stage, "sales_manager"), first_name(controller.name)
    first, second = (f"{a.name} ({a.id})" for a in rng.sample([frozen, thawed], 2))
    asked, lifted = (
        working_moment(rng, add_weekdays(stage.today, -rng.randint(*ago)), controller.timezone)
        for ago in ((6, 9), (2, 4))
    )
    notice = mail(
        controller,
        managers,
        rng.choice(["Record freeze for the audit sample", "Audit: freeze on two accounts"]),
        f"Hello all,\n\nThe auditors have picked {first} and {second} for their revenue sample. "
        "Both are under a record freeze until you hear otherwise from me. Selling to them can "
        f"carry on as usual.\n\n{signature}",
        at=asked,
    )
    mail(
        controller,
        managers,
        body=f"Hello again,\n\nThe auditors have finished with {thawed.name} ({thawed.id}), so I "
        "am lifting the freeze on that one. They still have questions about the other."
        f"\n\n{signature}",
        reply_to=notice,
        at=lifted,
    )
    return [controller, *managers]
