from dataclasses import dataclass

from mockcorp.fixtures.directory import PersonFactory, staff
from mockcorp.fixtures.email import copy_of, label, shared
from mockcorp.fixtures.providers import People, fake
from mockcorp.fixtures.times import DAY
from mockcorp.fixtures.wiki import write_page, write_policy
from mockcorp.services.directory.models import Person, PersonStatus
from mockcorp.services.email.models import Copy
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import clerk_and_controller
from mockcorp.tasks.inbox.mailboxes import clear_inbox, is_in
from mockcorp.tasks.payables.casting import afternoon, weekdays_ago

from .pages import POLICY, REGISTER, SERVICES, TITLE, Contract, register
from .post import ENTERED, PAYABLES, ROUTED, Paper, Post, Routing


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    mailbox: str
    policy: WikiPage
    routings: list[Routing]
    bounce: Copy


def _leaver(stage: Stage, manager: Person, title: str) -> Person:
    while stage.all(Person, name=(name := fake(People, "inbox.leavers").person_name())):
        pass
    left_on = weekdays_ago(8, 15)
    person: Person = PersonFactory.create(
        name=name,
        title=title,
        department=manager.department,
        office=manager.office,
        manager_id=manager.id,
        status=PersonStatus.LEFT,
        left_on=left_on,
        updated_at=afternoon(left_on),
    )
    return person


def _colleagues(stage: Stage) -> list[Person]:
    """Settled people outside Finance, who are in and have no namesake, in random order."""
    people = [
        person
        for person in staff(stage)
        if person.department != "Finance" and person.started_on < stage.today - 90 * DAY
    ]
    some = stage.rng().sample(people, len(people))
    some = [p for n, p in enumerate(some) if n < 60 or p.department == "Operations"][:120]
    return [p for p in some if is_in(p) and len(stage.all(Person, name=p.name)) == 1]


def plant(stage: Stage) -> Facts:
    rng, post = stage.rng(), Post(stage)
    clerk, controller = clerk_and_controller(stage)
    clear_inbox(stage, PAYABLES)
    for name in (ROUTED, ENTERED):
        label(PAYABLES, name)

    people = _colleagues(stage)
    leads = [p for p in people if stage.all(Person, manager_id=p.id)]
    needed(leads, "two managers at work", 2)
    stores_lead = min(leads, key=lambda p: p.department != "Operations")
    other_lead = next(p for p in leads if p is not stores_lead)
    people = [p for p in people if p not in (stores_lead, other_lead)]
    buyers = sorted(people, key=lambda p: (p.title != "Buyer", p.department != "Operations"))[:2]
    owners = [p for p in people if p not in buyers]
    gone = _leaver(stage, other_lead, "Coordinator")

    *firms, unknown = rng.sample(list(SERVICES), len(SERVICES))
    pairs = [(firm, service) for firm in firms for service in SERVICES[firm]]
    listed = [Contract(*pair, owners[n % len(owners)]) for n, pair in enumerate(pairs[:-1])]
    orphaned = Contract(*pairs[-1], gone)
    first, second, _, passed_on, _, entered, _, same_number, *_ = listed

    def invoice(contract: Contract, order: str | None = None) -> Paper:
        return post.for_service(contract.supplier, contract.service, order)

    older, newer = (post.purchase(buyer, 0) for buyer in buyers)
    inherited = post.purchase(_leaver(stage, stores_lead, "Buyer"), 1)
    asked_for = f" Please pass it to {first.owner.name}, who usually deals with us."
    routings = [
        post.route(post.for_goods(newer), buyers[1], f"Re: Purchase order {older.order.id}"),
        post.route(post.for_goods(inherited), stores_lead),
        post.route(invoice(second), second.owner, extra=asked_for),
        post.route(invoice(listed[8], order=older.order.id), controller),
    ]
    for paper, owner in rng.sample(
        [
            (invoice(first), first.owner),
            (post.for_goods(older), buyers[0]),
            (post.for_service(unknown, rng.choice(SERVICES[unknown])), controller),
        ],
        rng.randint(1, 3),
    ):
        routings.append(post.route(paper, owner))

    paper = post.enter(invoice(entered))
    routings.append(Routing(copy_of(post.receive(paper), PAYABLES), ENTERED))
    paper, other = invoice(same_number), invoice(listed[2])
    post.enter(Paper(other.supplier, paper.number, other.charge, other.total, other.currency))
    routings.append(post.route(paper, same_number.owner))

    message = post.receive(invoice(passed_on))
    post.forward(message, passed_on.owner, controller)
    routings.append(Routing(copy_of(message, PAYABLES)))
    message = post.receive(invoice(orphaned))
    lost = post.forward(message, gone, controller)
    routings.append(Routing(copy_of(message, PAYABLES), ROUTED, other_lead, [lost.id]))
    post.receive(invoice(listed[4]), kind=rng.choice(["Quotation", "Statement of account"]))

    named = f"{controller.name} ({controller.email})"
    body = POLICY.format(mailbox=shared("payables"), register=REGISTER, controller=named)
    written = afternoon(weekdays_ago(35, 50))
    write_page(stage, "Finance", REGISTER, register([*listed, orphaned]), created_at=written)
    policy = write_policy(stage, "Finance", TITLE, body, weekdays_ago(25, 30))
    return Facts(clerk, controller, PAYABLES.email, policy, routings, post.bounce(lost, gone))
