"""The rules of reports, their items and card charges."""

from datetime import date
from decimal import Decimal

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, Invalid, Values
from mockcorp.services.expenses import access, pricing
from mockcorp.services.expenses.models import (
    EDITABLE,
    PEOPLE,
    CardCharge,
    Category,
    Item,
    Report,
    ReportStatus,
)

MOST_ITEMS = 100
MATCH_DAYS = 7
"""How far an item's date may be from that of its charge."""
_LARGEST = Decimal("999999999999.99")
_FROM_CHARGE = {
    "spent_on": "charged_on",
    "merchant": "merchant",
    "amount": "amount",
    "currency": "currency",
    "city": "city",
}
_PRICED_BY = {"report_id", "spent_on", "amount", "currency", "exchange_rate"}


def editable(ctx: Context, report_id: str) -> Report:
    """The report, if the actor may change it now."""
    report = ctx.get(Report, report_id)
    access.require_preparer(ctx, report.person_id)
    if report.status not in EDITABLE:
        pending = report.status in (ReportStatus.SUBMITTED, ReportStatus.APPROVED)
        way = "Recall it first." if pending else "Start another report."
        raise Conflict(f"{report.id} is {report.status}, so it cannot change. {way}", "locked")
    return report


def _require_live_account(ctx: Context, account_id: str | None) -> None:
    if account_id and (survivor := ctx.lookup("crm.accounts", account_id)["merged_into_id"]):
        raise Conflict(f"{account_id} was merged into {survivor}; use that.", "account_merged")


def prepare_report(ctx: Context, report: Report) -> None:
    report.person_id = report.person_id or ctx.actor.id
    access.require_preparer(ctx, report.person_id)
    _require_live_account(ctx, report.account_id)
    person = ctx.lookup(PEOPLE, report.person_id)
    report.department = person["department"]
    report.currency = pricing.payout_currency(ctx.company, person["office"])


def check_report_edit(ctx: Context, report: Report, new: Values) -> None:
    editable(ctx, report.id)
    _require_live_account(ctx, new.get("account_id"))


def items_of(ctx: Context, report: Report) -> list[Item]:
    return sorted(ctx.all(Item, report_id=report.id), key=lambda item: item.spent_on)


def add_up(ctx: Context, report_id: str) -> None:
    with ctx.derived():
        report = ctx.get(Report, report_id)
        pricing.add_up(report, items_of(ctx, report))


def _rates(ctx: Context, day: date) -> dict[str, Decimal]:
    """Those of the day's month in the books, or of the nearest month that they have."""
    month = f"{day:%Y-%m}"
    periods = ctx.find("finance.periods", month=month) or ctx.find("finance.periods")
    periods.sort(key=lambda period: period["month"])
    nearest = periods[0] if month < periods[0]["month"] else periods[-1]
    return {entry["currency"]: Decimal(entry["rate"]) for entry in nearest["rates"]}


def standing() -> Condition:
    """The items that count: a cancelled report gives up its card charges."""
    cancelled = select(Report.id).where(Report.status == ReportStatus.CANCELLED)
    return Item.report_id.not_in(cancelled)


def item_for(ctx: Context, charge: CardCharge) -> Item | None:
    return ctx.first(Item, Item.charge_id == charge.id, standing())


def require_free(ctx: Context, charge: CardCharge, person_id: str) -> None:
    if charge.person_id != person_id:
        holder = access.name_of(ctx, charge.person_id)
        raise Conflict(f"{charge.id} is on the card of {holder}.", "other_cardholder")
    if item := item_for(ctx, charge):
        problem = f"{charge.id} is matched to {item.id} on {item.report_id}; clear that first."
        raise Conflict(problem, "already_matched")


def _require_fit(item: Item, charge: CardCharge) -> None:
    if (item.amount, item.currency) != (charge.amount, charge.currency):
        raise Conflict(
            f"{charge.id} is for {charge.amount} {charge.currency}, but the item is for "
            f"{item.amount} {item.currency}. A matched item has the amount of its charge.",
            "amount_mismatch",
        )
    if abs((item.spent_on - charge.charged_on).days) > MATCH_DAYS:
        problem = f"{charge.id} is from {charge.charged_on}, and its item is dated {item.spent_on}"
        raise Conflict(f"{problem}; they may be {MATCH_DAYS} days apart.", "date_mismatch")


def reprice(ctx: Context, item: Item, report: Report) -> None:
    if item.spent_on > ctx.today:
        raise Invalid("spent_on", f"must not be after today, {ctx.today}")
    rates = _rates(ctx, item.spent_on)
    charge = ctx.get(CardCharge, item.charge_id) if item.charge_id else None
    if charge:
        _require_fit(item, charge)
    if item.currency in rates and item.exchange_rate:
        problem = f"{item.currency} is converted at the books' rate, {rates[item.currency]}"
        raise Invalid("exchange_rate", f"{problem}; leave this empty")
    if item.currency not in rates and not (item.exchange_rate or charge):
        problem = f"the books have rates only for {', '.join(rates)}; give the item the"
        raise Invalid("exchange_rate", f"{problem} {ctx.company['currency']} per {item.currency}")
    cost, payable = pricing.price(item, report.currency, rates, charge)
    if not cost or max(cost, payable) > _LARGEST:
        problem = f"must be worth from 0.01 to {_LARGEST} once converted, not {max(cost, payable)}"
        raise Invalid("amount", problem)
    item.cost, item.payable = cost, payable


def _require_room(ctx: Context, report: Report) -> None:
    if len(items_of(ctx, report)) >= MOST_ITEMS:
        raise Conflict(f"{report.id} has {MOST_ITEMS} items; start another report.", "report_full")


def _check_details(ctx: Context, item: Item, *, new_receipt: bool) -> None:
    if item.nights and item.category != Category.LODGING:
        raise Invalid("nights", f"is only for lodging, not for {item.category}")
    if new_receipt and item.receipt_id and ctx.lookup("drive.files", item.receipt_id)["trashed"]:
        raise Conflict(f"{item.receipt_id} is in the trash; restore it first.", "receipt_trashed")


def prepare_item(ctx: Context, item: Item) -> None:
    report = editable(ctx, item.report_id)
    _require_room(ctx, report)
    item.person_id = report.person_id
    if item.charge_id:
        charge = ctx.get(CardCharge, item.charge_id)
        require_free(ctx, charge, report.person_id)
        for name, source in _FROM_CHARGE.items():
            setattr(item, name, getattr(item, name) or getattr(charge, source))
    item.currency = item.currency or report.currency
    for name in ("spent_on", "merchant", "amount"):
        if getattr(item, name) is None:
            raise Invalid(name, "is required, unless charge_id is given")
    _check_details(ctx, item, new_receipt=True)
    reprice(ctx, item, report)


def check_item_edit(ctx: Context, item: Item, new: Values) -> None:
    editable(ctx, item.report_id)
    if "report_id" in new:
        target = editable(ctx, new["report_id"])
        if target.person_id != item.person_id:
            raise Conflict(f"{target.id} is someone else's report.", "other_claimant")
        _require_room(ctx, target)


def follow_item_edit(ctx: Context, item: Item, old: Values) -> None:
    _check_details(ctx, item, new_receipt="receipt_id" in old)
    if old.keys() & _PRICED_BY:
        reprice(ctx, item, ctx.get(Report, item.report_id))
    add_up(ctx, item.report_id)
    if "report_id" in old:
        add_up(ctx, old["report_id"])
