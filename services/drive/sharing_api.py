"""Shares with people, groups, outside addresses and the public."""

from mockcorp.kit import Condition, Context, Day, Email, Listing, Page, Text, page
from mockcorp.services.drive import access, rules, sharing, views
from mockcorp.services.drive.api import service
from mockcorp.services.drive.models import PEOPLE, File, Share, ShareKind, ShareRole
from mockcorp.services.drive.schemas import ItemState

service.visible(Share)(access.open_shares)
service.on("expenses.report_routed")(sharing.share_receipts)


@service.shows(Share)
def item(ctx: Context, share: Share) -> ItemState:
    """The file or the folder that it was made on."""
    return views.state(ctx, sharing.shared_item(ctx, share))


@service.shows(Share)
def shared_with(ctx: Context, share: Share) -> str:
    """A name, an outside address, or the address of the public link."""
    if share.person_id:
        return str(ctx.name_of(PEOPLE, share.person_id))
    if share.group_id:
        return str(ctx.name_of(sharing.GROUPS, share.group_id))
    return share.email or sharing.address_of(ctx, share)


@service.shows(Share)
def expired(ctx: Context, share: Share) -> bool:
    """Whether it no longer gives access."""
    return share.expires_on is not None and share.expires_on < ctx.now.date()


@service.get("/shares")
def list_shares(
    ctx: Context,
    listing: Listing,
    item_id: str | None = None,
    kind: ShareKind | None = None,
    person_id: str | None = None,
    group_id: str | None = None,
    shared_by: str | None = None,
    expired: bool | None = None,
) -> Page[Share]:
    """List the shares of all that you can open. IT also sees every outside share and public link
    in the company. `q` searches id and email.

    Args:
        item_id: Only those that reach this file or folder, inherited ones included.
        person_id: Only those made to this person, not to a group of theirs.
    """
    equal = {"person_id": person_id, "group_id": group_id, "shared_by": shared_by}
    ctx.check_references(Share, equal)
    where: list[Condition] = [
        getattr(Share, name) == value
        for name, value in (equal | {"kind": kind}).items()
        if value is not None
    ]
    if expired is not None:
        where.append(~access.unexpired(ctx) if expired else access.unexpired(ctx))
    if item_id is not None:
        where.append(access.on(access.sources(ctx, rules.get_item(ctx, item_id, in_path=False))))
    return page(ctx, Share, listing, *where, search=["email"])


@service.post("/items/{item_id}/shares", creates=True)
def share_item(
    ctx: Context,
    item_id: str,
    person_id: str | None = None,
    group_id: str | None = None,
    email: Email | None = None,
    public_link: bool = False,
    role: ShareRole = ShareRole.VIEWER,
    expires_on: Day | None = None,
    message: Text | None = None,
) -> Share:
    """Share a file or a folder with one person, group or address, or make a public link to it.
    A person or an address is told by email. Editors may share, but in a restricted folder only
    owners may.

    Args:
        item_id: A file or a folder, such as FILE-1001 or FLD-1001.
        email: An outsider's address, or a colleague's or a group's.
        public_link: Let anyone at all view it.
        expires_on: The last day of access. Without one it lasts until it is removed.
        message: Added to the email.
    """
    target = rules.get_item(ctx, item_id)
    sharing.require_sharer(ctx, target)
    rules.require_untrashed(ctx, target)
    whom = sharing.audience(ctx, person_id, group_id, email, public_link)
    sharing.check_terms(ctx, whom["kind"], role, expires_on)
    sharing.require_unshared(ctx, target, whom)
    what = {"file_id" if isinstance(target, File) else "folder_id": target.id}
    share = ctx.add(
        Share(
            **what,
            **whom,
            role=role,
            expires_on=expires_on,
            message=message,
            shared_by=ctx.actor.id,
        )
    )
    sharing.invite(ctx, share, target)
    return share


service.resource(Share, "/shares").update(
    "Change a share's role or its expiry. Nobody is emailed.",
    fields=["role", "expires_on"],
    before=sharing.check_edit,
)


@service.delete("/shares/{share_id}")
def remove_share(ctx: Context, share_id: str) -> Share:
    """Remove a share or a public link. One on a folder ends for all that is in that folder.
    IT may remove any outside share or public link, and anyone a share made to themselves.
    """
    share = ctx.get(Share, share_id)
    sharing.require_remover(ctx, share)
    ctx.delete(share)
    return share
