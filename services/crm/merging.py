"""Folding a duplicate account into the one that is kept."""

from mockcorp.kit import Conflict, Context, Invalid
from mockcorp.services.crm import rules
from mockcorp.services.crm.models import (
    Account,
    AccountStatus,
    Activity,
    Contact,
    Lead,
    Opportunity,
)

_STANDING = (AccountStatus.PROSPECT, AccountStatus.CHURNED, AccountStatus.CUSTOMER)
"""From weakest to strongest. A survivor takes the stronger status of the two."""


def merge(ctx: Context, duplicate: Account, survivor: Account) -> None:
    _check(ctx, duplicate, survivor)
    standing = max(duplicate.status, survivor.status, key=_STANDING.index)
    duplicate.status, duplicate.merged_into_id = AccountStatus.MERGED, survivor.id
    with ctx.derived():
        survivor.status = standing
        for name in ("registration_number", "industry", "city"):
            setattr(survivor, name, getattr(survivor, name) or getattr(duplicate, name))
        if rules.billing_contacts(ctx, survivor.id):
            for contact in rules.billing_contacts(ctx, duplicate.id):
                contact.billing = False
        children: list[Contact | Opportunity | Activity | Lead] = [
            *ctx.all(Contact, account_id=duplicate.id),
            *ctx.all(Opportunity, account_id=duplicate.id),
            *ctx.all(Activity, account_id=duplicate.id),
            *ctx.all(Lead, account_id=duplicate.id),
        ]
        for child in children:
            child.account_id = survivor.id
        for earlier in ctx.all(Account, merged_into_id=duplicate.id):
            earlier.merged_into_id = survivor.id
    ctx.announce("crm.accounts_merged", duplicate_id=duplicate.id, survivor_id=survivor.id)


def _check(ctx: Context, duplicate: Account, survivor: Account) -> None:
    if duplicate is survivor:
        raise Invalid("survivor_id", "must be another account than the duplicate")
    rules.require_unmerged(duplicate)
    rules.require_unmerged(survivor)
    deal = ctx.first(Opportunity, account_id=duplicate.id)
    if deal and deal.currency != survivor.currency:
        raise Conflict(
            f"{deal.id} is priced in {deal.currency}, and {survivor.id} in {survivor.currency}.",
            "currency_mismatch",
        )
