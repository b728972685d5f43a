"""The people and customers that the family's fixtures draw on."""

from mockcorp.fixtures.crm import AccountFactory, ContactFactory
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.finance import CONTROLLER, RECEIVABLES_CLERK
from mockcorp.fixtures.times import DAY
from mockcorp.services.crm.models import Account, AccountStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import Invoice, InvoiceStatus, Payment, PaymentKind
from mockcorp.staging import Stage


def clerk_and_controller(stage: Stage) -> tuple[Person, Person]:
    clerk = stage.rng().choice(staff(stage, title=RECEIVABLES_CLERK))
    return clerk, stage.rng().choice(staff(stage, title=CONTROLLER))


def settled_customers(stage: Stage) -> list[Account]:
    """Established customers with nothing open, shuffled. A planted case is all there is to them."""
    busy = {invoice.account_id for invoice in stage.all(Invoice, status=InvoiceStatus.OPEN)}
    for kind in (PaymentKind.RECEIPT, PaymentKind.CREDIT_NOTE):
        busy |= {paid.account_id or "" for paid in stage.all(Payment, kind=kind) if paid.unapplied}
    customers = [
        account
        for account in stage.all(Account, status=AccountStatus.CUSTOMER)
        if account.id not in busy and account.created_at < stage.now - 200 * DAY
    ]
    stage.rng().shuffle(customers)
    return customers


def topped_up(stage: Stage, customers: list[Account], count: int) -> list[Account]:
    """That many of them. A company with too few gets more, who are as established."""
    found = customers[:count]
    while len(found) < count:
        since = stage.now - stage.rng("customers").randint(300, 500) * DAY
        found.append(AccountFactory.create(status=AccountStatus.CUSTOMER, created_at=since))
        ContactFactory.create(account_id=found[-1].id, job="billing")
    return found
