"""The rules for accounts, contacts, leads and activities."""

from mockcorp.kit import Conflict, Context, Forbidden, Invalid, Values, active_person
from mockcorp.services.crm import pricing
from mockcorp.services.crm.models import (
    CLOSED,
    Account,
    AccountStatus,
    Activity,
    Contact,
    Lead,
    LeadStatus,
    Opportunity,
)

SALES = ("sales", "sales_manager")


def require_unmerged(account: Account) -> Account:
    if account.status == AccountStatus.MERGED:
        raise Conflict(
            f"{account.id} was merged into {account.merged_into_id}; use that one.",
            "account_merged",
        )
    return account


def require_salesperson(ctx: Context, person_id: str) -> None:
    person = active_person(ctx, person_id)
    roles = {
        ctx.lookup("directory.groups", member["group_id"])["role"]
        for member in ctx.find("directory.memberships", person_id=person_id)
    }
    if roles.isdisjoint((*SALES, "admin")):
        raise Invalid("owner_id", f"{person['name']} has no sales role; choose someone in Sales")


def require_owner(ctx: Context, record: Account | Lead | Opportunity, action: str) -> None:
    if record.owner_id != ctx.actor.id and not ctx.actor.has("sales_manager"):
        raise Forbidden(f"Only the owner of {record.id} or a sales manager may {action}.")


def _require_currency(ctx: Context, currency: str) -> None:
    if currency not in (offered := pricing.rates(ctx.company)):
        raise Invalid("currency", f"choose from {', '.join(offered)}")


def _refuse_merged_status(status: AccountStatus | None) -> None:
    if status == AccountStatus.MERGED:
        raise Invalid("status", "only crm_merge_accounts marks an account as merged")


def prepare_account(ctx: Context, account: Account) -> None:
    account.owner_id = account.owner_id or ctx.actor.id
    require_salesperson(ctx, account.owner_id)
    _require_currency(ctx, account.currency)
    _refuse_merged_status(account.status)


def check_account_edit(ctx: Context, account: Account, new: Values) -> None:
    require_unmerged(account)
    _refuse_merged_status(new.get("status"))
    if "owner_id" in new:
        require_owner(ctx, account, "reassign it")
        require_salesperson(ctx, new["owner_id"])
    if "currency" in new:
        _require_currency(ctx, new["currency"])
        if deal := ctx.first(Opportunity, account_id=account.id):
            raise Conflict(
                f"{deal.id} is priced in {deal.currency}, so the currency is fixed.",
                "currency_in_use",
            )


def pass_on_deals(ctx: Context, account: Account, old: Values) -> None:
    """The former owner's open deals follow the account."""
    if "owner_id" in old:
        theirs = (Opportunity.account_id == account.id, Opportunity.owner_id == old["owner_id"])
        with ctx.derived():
            for deal in ctx.all(Opportunity, *theirs, Opportunity.stage.not_in(CLOSED)):
                deal.owner_id = account.owner_id


def billing_contacts(ctx: Context, account_id: str) -> list[Contact]:
    return ctx.all(Contact, Contact.account_id == account_id, Contact.billing.is_(True))


def _require_free_address(ctx: Context, email: str) -> None:
    if holder := ctx.first(Contact, email=email):
        raise Conflict(
            f"{email} already belongs to {holder.id}, at {holder.account_id}.", "duplicate_email"
        )


def prepare_contact(ctx: Context, contact: Contact) -> None:
    require_unmerged(ctx.get(Account, contact.account_id))
    _require_free_address(ctx, contact.email)


def check_contact_edit(ctx: Context, contact: Contact, new: Values) -> None:
    if "email" in new:
        _require_free_address(ctx, new["email"])
    if "account_id" in new:
        require_unmerged(ctx.get(Account, new["account_id"]))
    if new.get("billing", contact.billing) and not new.get("active", contact.active):
        raise Conflict(
            "The billing contact must be active. Make someone else the billing contact first, "
            "or set billing to false.",
            "inactive_billing_contact",
        )


def keep_one_billing_contact(ctx: Context, contact: Contact, old: Values | None = None) -> None:
    if contact.billing:
        with ctx.derived():
            for other in billing_contacts(ctx, contact.account_id):
                other.billing = other is contact


def _require_new_lead(ctx: Context, email: str) -> None:
    closed = (LeadStatus.CONVERTED, LeadStatus.DISQUALIFIED)
    if twin := ctx.first(Lead, Lead.email == email, Lead.status.not_in(closed)):
        raise Conflict(f"{twin.id} is already open for {email}.", "duplicate_lead")


def require_unconverted(lead: Lead) -> None:
    if lead.status == LeadStatus.CONVERTED:
        raise Conflict(f"{lead.id} was converted; work on {lead.account_id}.", "lead_converted")


def prepare_lead(ctx: Context, lead: Lead) -> None:
    lead.owner_id = lead.owner_id or ctx.actor.id
    require_salesperson(ctx, lead.owner_id)
    _require_new_lead(ctx, lead.email)


def check_lead_edit(ctx: Context, lead: Lead, new: Values) -> None:
    require_unconverted(lead)
    if new.get("status") == LeadStatus.CONVERTED:
        raise Invalid("status", "only crm_convert_lead marks a lead as converted")
    if "owner_id" in new:
        require_owner(ctx, lead, "reassign it")
        require_salesperson(ctx, new["owner_id"])
    if "email" in new or (lead.status == LeadStatus.DISQUALIFIED and "status" in new):
        _require_new_lead(ctx, new.get("email", lead.email))


def account_from(ctx: Context, lead: Lead, currency: str | None, owner_id: str | None) -> Account:
    if currency is None:
        raise Invalid("currency", "is required for a new account; or give an account_id")
    account = Account(
        name=lead.company,
        domain=lead.email.partition("@")[2],
        country=lead.country,
        region=lead.region,
        currency=currency,
        owner_id=owner_id or lead.owner_id,
    )
    prepare_account(ctx, account)
    return ctx.add(account)


def contact_from(ctx: Context, lead: Lead, account: Account) -> Contact:
    """The lead as a contact of the account, where they may be known already."""
    known = ctx.first(Contact, email=lead.email, account_id=account.id)
    if known:
        return known
    _require_free_address(ctx, lead.email)
    details = {"name": lead.name, "email": lead.email, "title": lead.title}
    return ctx.add(Contact(account_id=account.id, **details))


def prepare_activity(ctx: Context, activity: Activity) -> None:
    """File it under the account that its contact, deal or lead belongs to."""
    kinds: dict[str, type[Contact | Opportunity | Lead]] = {
        "contact_id": Contact,
        "opportunity_id": Opportunity,
        "lead_id": Lead,
    }
    for name, model in kinds.items():
        key = getattr(activity, name)
        if home := key and ctx.get(model, key).account_id:
            if activity.account_id not in (None, home):
                raise Invalid(name, f"{key} belongs to {home}, not {activity.account_id}")
            activity.account_id = home
    if activity.account_id:
        require_unmerged(ctx.get(Account, activity.account_id))
    elif not activity.lead_id:
        raise Invalid("account_id", "give an account_id, contact_id, opportunity_id or lead_id")
    activity.author_id = ctx.actor.id
    activity.occurred_at = activity.occurred_at or ctx.now
    if activity.occurred_at > ctx.now:
        raise Invalid("occurred_at", "is in the future; log only what has happened")
