"""Keeping channels in step with who works here, and with the CRM."""

from mockcorp.kit import Context, Row
from mockcorp.services.chat import rules
from mockcorp.services.chat.api import service
from mockcorp.services.chat.models import EVERYONE, PEOPLE, Channel, ChannelKind, ChannelMember


@service.on("hr.transferred")
def join_usual_channels(ctx: Context, employee: Row) -> None:
    """HR announces this for a hire too, and unlike `hr.hired` only once they have an account."""
    person = ctx.lookup(PEOPLE, employee["person_id"])
    end = rules.end_of_employment(person)
    if end and end <= ctx.now:
        return
    groups = (EVERYONE, employee["department"], employee["office"])
    for channel in ctx.all(Channel, Channel.auto_join.in_(groups), ~Channel.archived):
        if not rules.membership(ctx, channel, person["id"]):
            rules.seat(ctx, channel, person_id=person["id"], expires_at=end)


@service.on("hr.terminated")
def leave_channels(ctx: Context, employee: Row) -> None:
    """At once or, for a last day still to come, at the end of it. Direct conversations stay."""
    person = employee["person_id"]
    end = rules.end_of_employment(ctx.lookup(PEOPLE, person) | {"left_on": employee["left_on"]})
    for member in ctx.all(ChannelMember, person_id=person):
        channel = ctx.get(Channel, member.channel_id)
        if channel.kind == ChannelKind.DIRECT:
            continue
        if end is None or end <= ctx.now or employee["left_on"] <= str(ctx.today):
            rules.unseat(ctx, channel, member)
        else:
            member.expires_at = min(end, member.expires_at or end)


@service.on("crm.accounts_merged")
def follow_account_merge(ctx: Context, merge: Row) -> None:
    for channel in ctx.all(Channel, account_id=merge["duplicate_id"]):
        channel.account_id = merge["survivor_id"]
