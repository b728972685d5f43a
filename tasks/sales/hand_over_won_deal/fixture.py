from dataclasses import dataclass
from datetime import date, datetime

from mockcorp.fixtures.crm import ContactFactory, quote_deal
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.email import shared
from mockcorp.fixtures.email_stories import letter, priced, spelled
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.services.crm.models import Account, Contact, DealStage, Quote, QuoteStatus, Region
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Message
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import Pursuit, ago, ahead, pursue, sales_manager, team_of

POLICY = """
## Before anything else

A deal is won only on an order form that the customer has signed, and that names the deal's current
quote and its total. A covering email is no substitute. Without such a form, change nothing and
write to nobody in billing or delivery: the salesperson takes it up with the customer.

## Handing over

1. Mark the deal as won, closed on the day that the form was signed.
2. Make the person whom the form names for invoices the account's billing contact.
3. Create the deal's delivery project, as planned. It is due on the go-live day that the customer
   last asked for, and its lead is below. The lead picks the team and the start.
4. Send {billing} one email with the deal's id, the total and the customer's purchase order
   number. Give only the number that is to go on the invoice: billing's system rejects an email
   with two.

| Region of the site to be installed | Delivery lead |
|---|---|
{leads}
"""
FORM = """ORDER FORM

Customer: {customer}
Quote: {quote}
Total before tax: {total}
Purchase order: {order}
Invoices to: {payer.name}, {payer.email}
Site: {site}
Go-live: {go_live}

Signed for the customer: {signature}
Date signed: {signed_on}
"""
COVERS = (
    "Here is the order form, all signed off at our end.",
    "The order form is attached. We are looking forward to getting started.",
)
RESENDS = (
    "Our office tells me that the last form was not right. Please use this one instead.",
    "Sorry, a mix-up here with the form. This one replaces it.",
)
SITES = {
    Region.AMERICAS: "Toronto, Canada",
    Region.UK_IRELAND: "Leeds, United Kingdom",
    Region.EUROPE: "Lyon, France",
    Region.ASIA_PACIFIC: "Osaka, Japan",
}
BLANK = "____________"


@dataclass(frozen=True)
class Facts:
    rep: Person
    account: Account
    pursuit: Pursuit
    policy: WikiPage
    quote: Quote
    earlier_quote: Quote
    flaw: str | None
    """What is wrong with the latest form: `unsigned` or `stale`."""
    signed_on: date
    order: str
    earlier_order: str
    payer: Contact
    former_payer: Contact
    go_live: date
    lead: Person
    billing: str


def plant(stage: Stage) -> Facts:
    rng = stage.rng()
    (rep,) = team_of(stage, sales_manager(stage), 1)
    pursuit = pursue(stage, rep, DealStage.NEGOTIATION, ago(stage, 30, 50, rep))
    account = pursuit.account
    former_payer = ContactFactory.create(account_id=account.id, job="billing")
    payer = ContactFactory.create(account_id=account.id, job="billing", billing=False)
    earlier, quote = _quote_twice(stage, pursuit)
    leads, policy = _publish(stage)

    region = rng.choice(list(SITES))
    asked_for = ahead(stage, 25, 45)
    orders = [f"PO-{number}" for number in rng.sample(range(100_000, 999_999), 2)]
    first_flaw, other_flaw = rng.sample(["unsigned", "stale"], 2)
    flaw = other_flaw if rng.random() < 0.33 else None

    def send(wrong: str | None, order: str, when: datetime, last: Message | None) -> Message:
        named = earlier if wrong == "stale" else quote
        signed_on = add_weekdays(when.date(), -1)
        form = FORM.format(
            customer=account.name,
            quote=named.id,
            total=priced(named.total, named.currency),
            order=order,
            payer=payer,
            site=SITES[region],
            go_live=spelled(asked_for),
            signature=BLANK if wrong == "unsigned" else f"/s/ {pursuit.buyer.name}",
            signed_on=BLANK if wrong == "unsigned" else spelled(signed_on),
        )
        subject = None if last else f"Order form: {account.name}"
        text, files = rng.choice(RESENDS if last else COVERS), {"order-form.txt": form}
        return letter(pursuit.buyer, rep, subject, text, at=when, reply_to=last, attachments=files)

    first = send(first_flaw, orders[0], ago(stage, 5, 6, rep), None)
    latest = send(flaw, orders[1], ago(stage, 2, 3, rep), first)
    go_live = asked_for + 7 * rng.choice([-1, 1, 2, 3]) * DAY
    letter(
        pursuit.buyer,
        rep,
        rng.choice(["Site works", "Timing"]),
        f"The builders have changed their dates, so please plan to go live on {spelled(go_live)} "
        "instead. Nothing else changes.",
        at=ago(stage, 1, 1, rep),
    )
    return Facts(
        rep=rep,
        account=account,
        pursuit=pursuit,
        policy=policy,
        quote=quote,
        earlier_quote=earlier,
        flaw=flaw,
        signed_on=add_weekdays(latest.created_at.date(), -1),
        order=orders[1],
        earlier_order=orders[0],
        payer=payer,
        former_payer=former_payer,
        go_live=go_live,
        lead=leads[region],
        billing=shared("billing"),
    )


def _quote_twice(stage: Stage, pursuit: Pursuit) -> tuple[Quote, Quote]:
    rng, products, rep = stage.rng("quotes"), stage.profile["products"], pursuit.owner
    needed(products, "two products", 2)
    plan, extra = rng.choice(products[:2])["sku"], products[-2]["sku"]
    order, percent = {extra: rng.randint(2, 4), plan: rng.randint(1, 2)}, rng.choice([0, 5, 8])
    earlier = quote_deal(
        pursuit.deal,
        order,
        percent,
        status=QuoteStatus.WITHDRAWN,
        created_at=ago(stage, 13, 17, rep),
    )
    order[extra] += rng.randint(1, 2)
    return earlier, quote_deal(pursuit.deal, order, percent, created_at=ago(stage, 8, 10, rep))


def _publish(stage: Stage) -> tuple[dict[Region, Person], WikiPage]:
    titles = ("Operations Manager", "Field Technician")
    able = [p for p in staff(stage, department="Operations") if p.title in titles and not p.left_on]
    able = able or staff(stage, department="Operations")
    stage.rng("leads").shuffle(able)
    leads = {region: able[number % len(able)] for number, region in enumerate(SITES)}
    rows = "\n".join(f"| {region} | {p.name} ({p.email}) |" for region, p in leads.items())
    body = POLICY.format(billing=shared("billing"), leads=rows)
    return leads, publish(stage, "Sales", "Handing over a won deal", body)
