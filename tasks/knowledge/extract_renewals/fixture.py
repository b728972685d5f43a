"""Each agreement is built backwards from the deadline that it should turn out to have."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from mockcorp.fixtures.drive import FolderFactory, add_file, share
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.times import DAY
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import Folder
from mockcorp.services.projects.models import Project
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.projects import casting as cast

from . import papers
from .papers import NOTICES, Terms


@dataclass(frozen=True)
class Contract:
    terms: Terms
    short_name: str
    owner: Person
    deadline: date
    next_fee: Decimal


@dataclass(frozen=True)
class Facts:
    keeper: Person
    folder: Folder
    project: Project
    until: str
    due: list[Contract]
    contracts: list[Contract]


class Cabinet:
    """Files agreements and their amendments in one folder."""

    def __init__(self, stage: Stage, team: cast.Team) -> None:
        self.stage, self.team, self.rng = stage, team, stage.rng()
        self.company, self.currency = stage.profile["name"], stage.profile["currency"]
        self.suppliers = self.rng.sample(papers.SUPPLIERS, len(papers.SUPPLIERS))
        self.numbers = self.rng.sample(range(100_000, 999_999), len(self.suppliers))
        self.contracts: list[Contract] = []
        self.folder: Folder = FolderFactory.create(
            name="Supplier agreements",
            owner_id=team.lead.id,
            created_at=days_ago(stage, 85, team.lead),
        )
        for person in team.members:
            share(self.folder, person_id=person.id, role="editor")

    def agree(
        self, deadline: date, *, rolled: bool = False, renews: bool = True, amended: bool = False
    ) -> Contract:
        """If `rolled`, it has renewed once. If `amended`, its notice period has changed."""
        rng, (head, trade, service) = self.rng, self.suppliers.pop()
        # Month ends are avoided, since people count months from them in different ways.
        plain = [n for n, span in NOTICES.items() if (deadline + span).day <= 28]
        notice = rng.choice([n for n in plain if "days" in n or deadline.day <= 28])
        first, later = rng.choice([12, 24, 36]), rng.choice([12, 12, 24])
        terms = Terms(
            supplier=f"{head} {trade}",
            service=service,
            number=f"SA{self.numbers.pop()}",
            starts_on=deadline + NOTICES[notice] - relativedelta(months=first + later * rolled),
            first_months=first,
            later_months=later if renews else None,
            notice=self.other_than(notice) if amended else notice,
            fee=Decimal(400 * rng.randint(12, 120)),
            percent=rng.choice([5, 10] if rolled else [0, 3, 4, 6]),
        )
        owner, text = rng.choice(self.team.members), self._text(terms)
        self._file(f"{terms.supplier} {terms.number}", text, owner, rng.randint(60, 80))
        fee = terms.fee * (1 + Decimal(terms.percent) / 100) ** (1 + rolled)
        contract = Contract(terms, head, owner, deadline, round(fee, 2))
        self.contracts.append(contract)
        if amended:
            self.amend(contract, papers.NEW_NOTICE.format(notice=notice))
        return contract

    def other_than(self, notice: str) -> str:
        """A period that differs by a fortnight or so at least."""
        today = self.stage.today
        ends = {name: today + span for name, span in NOTICES.items()}
        return self.rng.choice([n for n in ends if abs(ends[n] - ends[notice]) > 10 * DAY])

    def amend(self, contract: Contract, change: str, *, both: bool = True, age: int = 25) -> None:
        age += self.rng.randint(0, 10)
        day = days_ago(self.stage, age + 2, self.team.lead).date()
        text = papers.amendment(contract.terms, self.company, change, day, both=both)
        self._file(f"Amendment {contract.terms.number}", text, self.team.lead, age)

    def reprice(self, contract: Contract, percent: int, *, age: int) -> Contract:
        fee = contract.terms.fee * percent / 100
        self.amend(contract, papers.NEW_FEE.format(fee=f"{self.currency} {fee:,.2f}"), age=age)
        return replace(contract, next_fee=fee)

    def write_to(self, contract: Contract, letters: tuple[str, ...]) -> None:
        terms, address = contract.terms, f"accounts@{contract.short_name.lower()}.example"
        body = self.rng.choice(letters).format(number=terms.number)
        when = days_ago(self.stage, self.rng.randint(2, 8), self.team.lead)
        mail(self.team.lead, address, f"{terms.supplier}: {terms.service}", body, at=when)

    def _text(self, terms: Terms) -> str:
        return papers.agreement(self.rng, terms, self.company, self.currency)

    def _file(self, name: str, text: str, owner: Person, age: int) -> None:
        filed = days_ago(self.stage, age, owner)
        pdf = f"{name}.pdf"
        add_file(pdf, self.folder.id, text=text, owner_id=owner.id, created_at=filed)


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 4, "Operations")
    cabinet, until = Cabinet(stage, team), stage.today + rng.randint(50, 75) * DAY

    def soon() -> date:
        return stage.today + rng.randint(3, 48) * DAY

    repriced = cabinet.agree(soon())
    cabinet.reprice(repriced, rng.randint(112, 118), age=42)
    repriced = cabinet.reprice(repriced, rng.randint(88, 97), age=12)
    unamended, grumbled_at = cabinet.agree(soon()), cabinet.agree(soon())
    proposal = papers.NEW_NOTICE.format(notice=cabinet.other_than(unamended.terms.notice))
    cabinet.amend(unamended, proposal, both=False)
    cabinet.write_to(grumbled_at, papers.GRUMBLES)
    due = [repriced, unamended, grumbled_at, cabinet.agree(until)]
    due += [cabinet.agree(soon(), amended=True)]
    due += [cabinet.agree(soon(), rolled=True) for _ in range(rng.randint(1, 3))]

    cabinet.write_to(cabinet.agree(soon()), papers.GIVES_NOTICE)
    cabinet.agree(soon(), renews=False)
    cabinet.agree(stage.today - rng.randint(3, 12) * DAY)
    cabinet.agree(until + rng.randint(1, 4) * DAY)
    cabinet.agree(until + rng.randint(5, 12) * DAY, amended=True)
    cabinet.agree(until + rng.randint(40, 120) * DAY, rolled=True)

    cast.publish(stage, "Renewing supplier agreements", papers.POLICY)
    project = cast.start_project(stage, team, "Supplier reviews")
    return Facts(team.lead, cabinet.folder, project, spelled(until), due, cabinet.contracts)
