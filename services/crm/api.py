from datetime import timedelta
from typing import Literal

from mockcorp.kit import (
    Call,
    Case,
    Condition,
    Conflict,
    Context,
    Currency,
    Day,
    Invalid,
    Service,
    Text,
)
from mockcorp.services.crm import deals, merging, pricing, rules
from mockcorp.services.crm.models import (
    CLOSED,
    Account,
    AccountStatus,
    Activity,
    ActivityKind,
    Contact,
    Lead,
    LeadStatus,
    Opportunity,
    Quote,
    QuoteLine,
    QuoteStatus,
)
from mockcorp.services.crm.rules import SALES
from mockcorp.services.crm.schemas import Conversion, Items
from mockcorp.services.crm.values import Percent

service = Service("crm", "Accounts, contacts, leads, deals, quotes, and the history of each.")

MANAGERS = ("sales_manager",)
DEAL_READERS = (*SALES, "finance", "manager", "support")

accounts = service.resource(Account, "/accounts")
accounts.list(
    "List the companies that we sell to, or hope to. Merged duplicates stay in the list.",
    filters=[
        "owner_id",
        "status",
        "tier",
        "region",
        "country",
        "industry",
        "domain",
        "registration_number",
        "created_at",
    ],
    search=["name", "domain", "registration_number", "city", "description"],
)
accounts.get("Get one account in full, with its contacts.")
_PROFILE = ["registration_number", "owner_id", "status", "tier", "industry", "city", "description"]
accounts.create(
    "Create an account, owned by you unless you say otherwise. Nothing checks for duplicates.",
    required=["name", "domain", "country", "region", "currency"],
    optional=_PROFILE,
    before=rules.prepare_account,
    roles=SALES,
)
accounts.update(
    "Change or reassign an account. Only its owner or a sales manager sets `owner_id`, and the "
    "former owner's open opportunities on it then go to the new owner too. The currency is fixed "
    "once it has an opportunity.",
    fields=["name", "domain", "country", "region", "currency", *_PROFILE],
    before=rules.check_account_edit,
    after=rules.pass_on_deals,
    roles=SALES,
)


@service.shows(Account)
@service.shows(Lead)
@service.shows(Opportunity)
def owner_name(ctx: Context, record: Account | Lead | Opportunity) -> str:
    """The owner's name, which a colleague may share."""
    return ctx.name_of("directory.people", record.owner_id)


@service.shows(Account, detail=True)
def contacts(ctx: Context, account: Account) -> list[Contact]:
    """The people there, past and present."""
    return ctx.all(Contact, account_id=account.id)


@service.post("/accounts/{duplicate_id}/merge", roles=MANAGERS)
def merge_accounts(ctx: Context, duplicate_id: str, survivor_id: str) -> Account:
    """Merge a duplicate into the account that is kept, and return that one. It cannot be undone.

    Contacts, deals, activities, invoices and tickets move across. The survivor keeps its own
    name, owner and billing contact, fills its blanks from the duplicate, and is a customer if
    either was.

    Args:
        duplicate_id: The account to retire.
        survivor_id: The account to keep.
    """
    duplicate, survivor = ctx.get(Account, duplicate_id), ctx.get(Account, survivor_id)
    merging.merge(ctx, duplicate, survivor)
    return survivor


people = service.resource(Contact, "/contacts")
people.list(
    "List the people at accounts.",
    filters=["account_id", "email", "billing", "active"],
    search=["name", "email", "title"],
)
people.create(
    "Add a person to an account. No two contacts share an address. A new billing contact takes "
    "over from the last.",
    required=["account_id", "name", "email"],
    optional=["title", "phone", "billing"],
    before=rules.prepare_contact,
    after=rules.keep_one_billing_contact,
    roles=SALES,
)
people.update(
    "Change a contact. A new billing contact takes over from the last.",
    fields=["account_id", "name", "email", "title", "phone", "billing", "active"],
    before=rules.check_contact_edit,
    after=rules.keep_one_billing_contact,
    roles=SALES,
)

leads = service.resource(Lead, "/leads", roles=SALES)
leads.list(
    "List people who may become customers.",
    filters=["owner_id", "status", "source", "region", "country", "email", "created_at"],
    search=["name", "email", "company", "description"],
)
_WHO = ["name", "email", "company", "country", "region"]
leads.create(
    "Record a lead, owned by you unless you say otherwise.",
    required=_WHO,
    optional=["title", "source", "owner_id", "description"],
    before=rules.prepare_lead,
)
leads.update(
    "Change, qualify or disqualify a lead. Only its owner or a sales manager reassigns it.",
    fields=[*_WHO, "title", "source", "owner_id", "description", "status"],
    before=rules.check_lead_edit,
)


@service.post("/leads/{lead_id}/convert", roles=SALES)
def convert_lead(
    ctx: Context,
    lead_id: str,
    account_id: str | None = None,
    currency: Currency | None = None,
    owner_id: str | None = None,
) -> Conversion:
    """Turn a qualified lead into a contact, at an existing account or a new one. It is final.

    Args:
        account_id: The company's account, if it has one. Otherwise one is made from the lead.
        currency: For a new account, which needs one.
        owner_id: For a new account. Default: the lead's owner.
    """
    lead = ctx.get(Lead, lead_id)
    rules.require_unconverted(lead)
    if lead.status != LeadStatus.QUALIFIED:
        raise Conflict(f"{lead.id} is {lead.status}, not qualified.", "not_qualified")
    if account_id is None:
        account = rules.account_from(ctx, lead, currency, owner_id)
    elif currency or owner_id:
        raise Invalid("account_id", "leave out currency and owner_id, which are for a new account")
    else:
        account = rules.require_unmerged(ctx.get(Account, account_id))
    with ctx.derived():
        contact = rules.contact_from(ctx, lead, account)
        for activity in ctx.all(Activity, lead_id=lead.id):
            activity.account_id = account.id
    lead.status, lead.account_id, lead.contact_id = LeadStatus.CONVERTED, account.id, contact.id
    return Conversion(lead=lead, account=account, contact=contact)


def is_open(ctx: Context, value: bool) -> Condition:
    """True for deals still in play, false for those won or lost."""
    return Opportunity.stage.not_in(CLOSED) if value else Opportunity.stage.in_(CLOSED)


opportunities = service.resource(Opportunity, "/opportunities", roles=SALES)
opportunities.list(
    "List deals, open and closed. Each amount is in its deal's own currency.",
    filters=["account_id", "owner_id", "stage", is_open, "kind", "currency", "amount", "close_on"],
    search=["name", "next_step"],
    roles=DEAL_READERS,
)
opportunities.create(
    "Open a deal in the account's currency, owned by the account's owner unless you say otherwise.",
    required=["account_id", "name", "close_on"],
    optional=["kind", "stage", "amount", "owner_id", "next_step"],
    before=deals.prepare_deal,
)
opportunities.update(
    "Change an open deal, reassign it or move its stage, as its owner or a sales manager. Winning "
    "needs an amount, accepts the current quote and makes the account a customer. Losing needs a "
    "`lost_reason`. Either is final, and is dated today unless you give `close_on`.",
    fields=["name", "kind", "stage", "amount", "close_on", "owner_id", "next_step", "lost_reason"],
    before=deals.check_deal_edit,
    after=deals.follow_close,
)

service.resource(Quote, "/quotes", roles=DEAL_READERS).list(
    "List quotes, with their lines.",
    filters=["opportunity_id", "status", "prepared_by", "created_at"],
    search=["justification", "decision_note"],
)


@service.shows(Quote)
def lines(ctx: Context, quote: Quote) -> list[QuoteLine]:
    """What is quoted."""
    return ctx.all(QuoteLine, quote_id=quote.id)


@service.post("/quotes", roles=SALES, creates=True)
def create_quote(
    ctx: Context,
    opportunity_id: str,
    lines: Items,
    discount_percent: Percent = 0,
    justification: Text | None = None,
    valid_until: Day | None = None,
) -> Quote:
    """Quote for an open deal at list prices, withdrawing its last quote and setting its amount.

    A discount above 10% waits for a sales manager's approval, and the deal stands at list price
    until then.

    Args:
        discount_percent: Off the whole quote, as a whole number.
        justification: Required above 10%.
        valid_until: Default: 30 days from today.
    """
    deal = ctx.get(Opportunity, opportunity_id)
    quote = Quote(
        opportunity_id=deal.id,
        discount_percent=discount_percent,
        justification=justification,
        valid_until=valid_until or ctx.today + timedelta(days=pricing.VALID_DAYS),
    )
    return deals.issue(ctx, deal, quote, lines)


@service.post("/quotes/{quote_id}/decide", roles=MANAGERS)
def decide_discount(
    ctx: Context,
    quote_id: str,
    decision: Literal["approved", "rejected"],
    note: Text | None = None,
) -> Quote:
    """Approve or reject the discount on someone else's pending quote. Its author is emailed."""
    quote = ctx.get(Quote, quote_id)
    deals.decide(ctx, quote, QuoteStatus(decision), note)
    return quote


activities = service.resource(Activity, "/activities", roles=DEAL_READERS)
_ABOUT = ["account_id", "contact_id", "opportunity_id", "lead_id"]
activities.list(
    "List logged calls, meetings and notes.",
    filters=[*_ABOUT, "kind", "author_id", "occurred_at"],
    search=["subject", "body"],
    sort="-occurred_at",
)
activities.create(
    "Log a call or meeting that took place, or leave a note, on an account, contact, deal or "
    "lead. Only colleagues see it.",
    required=["subject"],
    optional=["kind", "body", *_ABOUT, "occurred_at"],
    before=rules.prepare_activity,
)


@service.harmless(Activity, where={"kind": ActivityKind.NOTE}, about=_ABOUT)
def leave_note(case: Case) -> Call | None:
    # An account that the work merges away would refuse the note.
    customers = case.rows(Account.qualified_name, status=AccountStatus.CUSTOMER)
    key = next((account["id"] for account in customers if account["id"] in case.records), None)
    if key is None or not case.actor.has(*DEAL_READERS):
        return None
    return "crm_create_activity", {"account_id": key, "subject": "Looked into this today"}
