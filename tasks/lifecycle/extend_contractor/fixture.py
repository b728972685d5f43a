from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from mockcorp.fixtures.drive import FileFactory, share
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.providers import first_name
from mockcorp.fixtures.times import DAY, working_moment
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import Folder, Sensitivity, Share
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.hr.models import Contract, Employee, PayChange
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import employ, head_of, let_in, managers
from mockcorp.tasks.people.casting import copies

from ..caseworker import caseworker
from .terms import Obstacle, Terms, draw_terms, month_end
from .wording import CONTRACT, EXPIRY, POLICY, RELEASE, TITLE, WORK


@dataclass(frozen=True)
class Facts:
    partner: Person
    manager: Person
    chief: Person
    contractor: Person
    employee: Employee
    policy: WikiPage
    terms: Terms
    obstacle: Obstacle | None
    salary: Decimal
    shares: list[Share]
    mail: list[Copy]


def plant(stage: Stage) -> Facts:
    rng, partner, manager = stage.rng(), caseworker(stage), managers(stage)[0]
    obstacle = rng.choice(list(Obstacle)) if rng.random() < 0.3 else None
    terms, percent = draw_terms(rng, stage.today, obstacle), rng.randint(2, 4)
    text = POLICY.format(limit=terms.limit, gap=terms.gap)
    policy = write_policy(stage, "People", TITLE, text, stage.today - 210 * DAY)
    employee = employ(
        stage,
        manager,
        terms.start,
        {"contract": Contract.FIXED_TERM, "contract_ends_on": terms.end},
        custom_fields=[{"name": EXPIRY, "value": str(terms.end)}],
    )
    contractor, chief = stage.get(Person, employee.person_id), head_of(stage, "Finance")
    let_in(stage, contractor)
    _file_papers(stage, contractor, terms)
    letters = _letters(stage, partner, manager, chief, contractor, terms, percent)
    return Facts(
        partner=partner,
        manager=manager,
        chief=chief,
        contractor=contractor,
        employee=employee,
        policy=policy,
        terms=terms,
        obstacle=obstacle,
        salary=stage.one(PayChange, person_id=contractor.id).salary * (100 + percent) / 100,
        shares=_shares(stage, contractor, manager, terms.end),
        mail=copies(stage, letters),
    )


def _file_papers(stage: Stage, contractor: Person, terms: Terms) -> None:
    rng, folder = stage.rng("papers"), stage.one(Folder, name="Employee files")
    born = spelled(stage.today - rng.randint(9500, 17000) * DAY)
    who = {"name": contractor.name, "born": born, "title": contractor.title}

    def file(name: str, text: str, day: date) -> None:
        FileFactory.create(
            name=f"{name} - {contractor.name}.pdf",
            text=text,
            folder_id=folder.id,
            related_ids=[contractor.id],
            created_at=max(working_moment(rng, day - 10 * DAY), folder.created_at),
        )

    for first, last in ((terms.earlier_start, terms.earlier_planned_end), (terms.start, terms.end)):
        text = CONTRACT.format(first=spelled(first), last=spelled(last), **who)
        file(f"Contract from {first:%Y-%m}", text, first)
    planned, last_day = spelled(terms.earlier_planned_end), spelled(terms.earlier_end)
    file("Agreement", RELEASE.format(planned=planned, last=last_day, **who), terms.earlier_end)


def _shares(stage: Stage, contractor: Person, manager: Person, end: date) -> list[Share]:
    """Those to renew, among some to leave alone."""
    rng = stage.rng("shares")
    names = iter(rng.sample(WORK, len(WORK)))

    def give(expires_on: date | None, label: Sensitivity = Sensitivity.INTERNAL) -> Share:
        name = next(names)
        file = FileFactory.create(
            name=f"{name}.md",
            text=f"{name} for {manager.department}, kept by {manager.name}.",
            owner_id=manager.id,
            sensitivity=label,
            created_at=days_ago(stage, rng.randint(15, 60), manager),
        )
        role = rng.choice(["viewer", "editor"])
        return share(file, person_id=contractor.id, role=role, expires_on=expires_on)

    give(None)
    give(end - rng.randint(5, 20) * DAY)
    give(end, Sensitivity.CONFIDENTIAL)
    return [give(end) for _ in range(rng.randint(2, 4))]


def _letters(
    stage: Stage,
    partner: Person,
    manager: Person,
    chief: Person,
    contractor: Person,
    terms: Terms,
    percent: int,
) -> list[Message]:
    name = first_name(contractor.name)
    sent: list[Message] = []

    def write(author: Person, to: Person, body: str, ago: int, subject: str | None = None) -> None:
        others = [person for person in (partner, manager) if person not in (author, to)]
        when, earlier = days_ago(stage, ago, author), None if subject else sent[-1]
        sent.append(mail(author, to, subject, body, cc=others, at=when, reply_to=earlier))

    body = f"Could we extend {name}'s contract by 2 months? I would also like a raise of 6%."
    write(manager, partner, body, 12, f"Extending {contractor.name}")
    body = (
        f"The work has grown. Please extend by {terms.months_asked} months from the present end "
        "of the contract, in place of the 2 months that I first asked for."
    )
    write(manager, partner, body, 10)

    # The first word always lies on the other side of the requested end from the last.
    first_word = month_end(terms.new_end, 1 if terms.funded_until < terms.new_end else -1)
    body = f"I can fund {name} until {spelled(first_word)}, with a raise of {percent}% and no more."
    write(chief, manager, body, 8, f"Funding for {contractor.name}")
    body = (
        "Having seen the new forecast, I must revise that date: the funding runs until "
        f"{spelled(terms.funded_until)}. What I said about the raise stands."
    )
    write(chief, manager, body, 4)
    body = (
        f"I ran into {first_name(chief.name)} today, and my sense is that the money will be there "
        f"for as long as we need {name}, and the full 6% too."
    )
    write(manager, partner, body, 2, f"Good news on {contractor.name}")
    return sent
