import re
from decimal import Decimal

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.analytics.reading import last_month, month_before, select
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "old_rate": "Charges the superseded policy's share.",
    "no_grace": "Bills a customer's first month over.",
    "home_currency": "Prices from the converted revenue, not from what the customer paid.",
    "ignores_expansions": "Bills sites that have been bought since.",
    "counts_open_deals": "Takes off sites that are only quoted.",
    "bills_twice": "Does not look for a draft, which the warehouse leaves out.",
    "void_counts": "Takes a void invoice for a billed month.",
}

OVER = """
SELECT u.account_id, u.sku, u.active_units - u.licensed_units AS excess,
       was.active_units > was.licensed_units AS again, s.amount, s.revenue, s.quantity,
       max(s.issued_on) AS priced_on
FROM usage u
JOIN usage was ON was.account_id = u.account_id AND was.month = :before
JOIN sales s ON s.account_id = u.account_id AND s.sku = u.sku
WHERE u.month = :month AND u.active_units > u.licensed_units
GROUP BY u.account_id
"""


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Overage billing", superseded=desk.slips("old_rate"))
    (percent,) = re.findall(r"is (\d+)% of that", policy)
    month, billed = last_month(desk), _billed(desk)
    for row in select(desk, OVER, month=month, before=month_before(month)):
        if row["account_id"] in billed or not (row["again"] or desk.slips("no_grace")):
            continue
        paid = Decimal(str(row["revenue" if desk.slips("home_currency") else "amount"]))
        charge = paid * int(percent) / 100 // row["quantity"]
        if (sites := row["excess"] - _bought_since(desk, row)) > 0:
            desk.call(
                "finance_create_invoice",
                account_id=row["account_id"],
                description=f"Overage, {desk.params['month']}",
                lines=[
                    {"description": "Sites over licence", "quantity": sites, "unit_price": charge}
                ],
            )
    desk.finish()


def _billed(desk: Desk) -> set[str]:
    invoices = desk.all("finance_list_invoices", q=f"overage {desk.params['month']}")
    standing = (i for i in invoices if i["status"] != "void" or desk.slips("void_counts"))
    return set() if desk.slips("bills_twice") else {i["account_id"] for i in standing}


def _bought_since(desk: Desk, row: Row) -> int:
    if desk.slips("ignores_expansions"):
        return 0
    only = {} if desk.slips("counts_open_deals") else {"stage": "won"}
    since = desk.now.date().replace(day=1)
    deals = desk.all(
        "crm_list_opportunities",
        account_id=row["account_id"],
        kind="expansion",
        close_from=since,
        **only,
    )
    return sum(
        line["quantity"]
        for deal in deals
        for quote in desk.all("crm_list_quotes", opportunity_id=deal["id"])
        for line in quote["lines"]
        if line["sku"] == row["sku"] and quote["status"] in ("accepted", "approved")
    )
