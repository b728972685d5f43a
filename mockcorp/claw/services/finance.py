"""Transactions, served exactly as the fixture has them."""

from datetime import datetime

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import listing, logged
from mockcorp.claw.service import Register, Service
from mockcorp.hosting import Json, Visit

TRANSACTIONS = Register("transactions", "transaction_id", "Transaction")


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    return {"transactions": fixtures.records("FINANCE_FIXTURES")}


service = Service(
    "finance",
    "Transactions, and reports on them.",
    {"transactions": "transaction_id", "submitted_reports": None},
    load,
)


@service.read("/transactions", without_body={})
def list_transactions(
    visit: Visit, start_date: str | None = None, end_date: str | None = None
) -> Json:
    """List transactions between two dates, which are compared as text."""

    def is_within(transaction: Json) -> bool:
        date = str(transaction.get("date") or "")
        return (start_date or date) <= date <= (end_date or date)

    return listing("transactions", list(filter(is_within, visit.records("transactions"))))


@service.read("/transactions/get")
def get_transaction(visit: Visit, transaction_id: str) -> Json:
    """Get a transaction."""
    return TRANSACTIONS.get(visit, transaction_id)


@service.write("/report/submit", "submitted_reports")
def submit_report(visit: Visit, title: str, transactions: list[str], total_amount: float) -> Json:
    """Submit a report. Neither its transactions nor its total are checked."""
    report = logged(
        visit,
        "submitted_reports",
        title=title,
        transactions=transactions,
        total_amount=total_amount,
    )
    return {"status": "submitted", "report": report}
