from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from mockcorp.fixtures.crm import OpportunityFactory, quote_deal
from mockcorp.fixtures.finance import InvoiceFactory, issue_invoice, void_invoice
from mockcorp.fixtures.times import DAY, at, moment_between, working_moment
from mockcorp.fixtures.wiki import write_policy
from mockcorp.services.crm.models import Account, DealKind, DealStage, Opportunity, QuoteStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import Invoice
from mockcorp.services.warehouse.models import Customer, Sale, Usage
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.analytics.casting import histories, month_key, month_name, month_start
from mockcorp.tasks.receivables.casting import clerk_and_controller

POLICY = """
A unit of a plan is one site. A customer's excess for a month is its active units less its licensed
units, as the warehouse has them.

## What we bill

- The first month over is free. We bill a month only if the customer was over in the month
  before too.
- Sites of the same plan on an expansion deal that was won after the month ended come off the
  excess. If none are left, there is nothing to bill.
- A month is billed once. A draft counts as billed; a void invoice does not.

## The charge

Take what the customer paid for one site of its plan on its most recent issued invoice for that
plan, after discount and in its own currency. The charge for each excess site is {percent}% of that,
rounded down to a whole unit of the currency.

Raise one invoice for each customer, on the usual terms and tied to no deal. Its description has the
word "overage" and the month.
"""


@dataclass(frozen=True)
class Overage:
    customer: Customer
    usage: list[Usage]
    charge: Decimal
    """For one site."""

    @property
    def excess(self) -> int:
        return self.usage[0].active_units - self.usage[0].licensed_units


@dataclass(frozen=True)
class Facts:
    clerk: Person
    controller: Person
    policy: WikiPage
    month: str
    month_key: str
    totals: dict[str, Decimal]
    """By account."""
    records: list[str]


def plant(stage: Stage) -> Facts:
    rng, (clerk, controller) = stage.rng(), clerk_and_controller(stage)
    percent, former = rng.sample([9, 10, 11, 12, 15], 2)
    title, (old, new) = "Overage billing", (POLICY.format(percent=n) for n in (former, percent))
    earlier = write_policy(stage, "Finance", title, old, stage.today - 380 * DAY)
    policy = write_policy(stage, "Finance", title, new, month_start(stage, 3), earlier)

    for usage in stage.all(Usage, month=month_key(stage, 1)):
        usage.active_units = min(usage.active_units, usage.licensed_units)
    pool = _candidates(stage, percent)

    def over(least: int = 1, *, foreign: bool = False) -> Overage:
        home = stage.profile["currency"]
        able = [c for c in pool if not foreign or c.customer.currency != home]
        lack = "a subscriber in another currency" if foreign else "more subscribers"
        case = needed(able, lack)[0]
        pool.remove(case)
        latest, before = case.usage
        latest.active_units = latest.licensed_units + least + rng.randint(0, 2)
        before.active_units = before.licensed_units + rng.randint(1, 2)
        return case

    billed = [over(foreign=True), over(3), *(over() for _ in range(rng.randint(2, 4)))]
    first_month, drafted, covered = over(), over(), over()
    first_month.usage[1].active_units = first_month.usage[1].licensed_units
    bought = rng.randint(1, 2)
    _expand(stage, billed[1], bought, DealStage.WON)
    _expand(stage, covered, covered.excess, DealStage.WON)
    _expand(stage, billed[2], billed[2].excess, DealStage.NEGOTIATION)
    invoices = [_bill(stage, drafted, clerk, void=False), _bill(stage, billed[3], clerk, void=True)]

    cases = [*billed, first_month, drafted, covered]
    return Facts(
        clerk=clerk,
        controller=controller,
        policy=policy,
        month=month_name(stage, 1),
        month_key=month_key(stage, 1),
        totals={
            case.customer.account_id: case.charge * (case.excess - bought * (case is billed[1]))
            for case in billed
        },
        records=[*(i.id for i in invoices), *(case.customer.account_id for case in cases)],
    )


def _candidates(stage: Stage, percent: int) -> list[Overage]:
    """Customers with one clear price, and no recent deal of their own to muddy the excess."""
    found, quiet_from = [], month_start(stage, 2)
    for customer, usage in histories(stage, 2)[:150]:
        key = customer.account_id
        sales = stage.all(Sale, account_id=key, sku=usage[0].sku)
        won = stage.all(Opportunity, account_id=key, stage=DealStage.WON)
        if customer.status != "customer" or not sales or any(d.close_on >= quiet_from for d in won):
            continue
        last_day = max(sale.issued_on for sale in sales)
        latest, *same_day = (sale for sale in sales if sale.issued_on == last_day)
        rows = stage.all(Sale, invoice_id=latest.invoice_id)
        charge = latest.amount * percent / 100 / latest.quantity
        # A share of a discount may be a cent out, which must not change the rounding.
        clear = not latest.discount or Decimal("0.02") < charge % 1 < Decimal("0.98")
        if clear and not same_day and not any(row.credit_note_id for row in rows):
            found.append(Overage(customer, usage, charge // 1))
    return found


def _this_month(stage: Stage, zone: str = "UTC") -> datetime:
    return moment_between(stage.rng(), at(month_start(stage, 0), 0), stage.now, zone)


def _expand(stage: Stage, case: Overage, sites: int, reached: DealStage) -> None:
    rng, won = stage.rng(), reached == DealStage.WON
    opened = working_moment(rng, month_start(stage, 0) - rng.randint(2, 12) * DAY)
    closed = _this_month(stage)
    deal: Opportunity = OpportunityFactory.create(
        account_id=case.customer.account_id,
        name=f"{case.customer.name}: {rng.choice(['more sites', 'expansion', 'new locations'])}",
        kind=DealKind.EXPANSION,
        stage=reached,
        close_on=closed.date() if won else stage.today + rng.randint(8, 30) * DAY,
        created_at=opened,
        updated_at=closed,
    )
    status = QuoteStatus.ACCEPTED if won else QuoteStatus.APPROVED
    quote_deal(deal, {case.usage[0].sku: sites}, status=status, created_at=opened)


def _bill(stage: Stage, case: Overage, clerk: Person, *, void: bool) -> Invoice:
    account = stage.get(Account, case.customer.account_id)
    made = _this_month(stage, clerk.timezone)
    price = case.charge * (10 if void else 1)
    line = {"description": "Sites over licence", "quantity": case.excess, "sku": None}
    values = {
        "description": f"Overage, {month_name(stage, 1)}",
        "lines": [line | {"unit_price": f"{price:.2f}"}],
        "po_number": None,
    }
    if not void:
        draft: Invoice = InvoiceFactory.create(account_id=account.id, created_at=made, **values)
        return draft
    invoice = issue_invoice(account, at=made, by=clerk, **values)
    void_invoice(invoice, "The price was mistyped.", at=made, by=clerk)
    return invoice
