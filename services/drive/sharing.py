"""Giving access, and taking it away."""

import hashlib
from datetime import date

from mockcorp.kit import Condition, Conflict, Context, Invalid, Row, Values, active_person
from mockcorp.services.drive import access, rules
from mockcorp.services.drive.access import Access
from mockcorp.services.drive.models import PEOPLE, File, Folder, Item, Share, ShareKind, ShareRole

GROUPS = "directory.groups"


def shared_item(ctx: Context, share: Share) -> Item:
    """Whoever may see it, since a share's reply names it."""
    if share.file_id:
        return ctx.all(File, id=share.file_id)[0]
    return ctx.all(Folder, id=share.folder_id)[0]


def require_sharer(ctx: Context, item: Item) -> None:
    if fence := access.restriction(ctx, item):
        access.require_whole(ctx, item, f"change sharing within restricted {fence.id}")
    access.require(ctx, item, Access.EDITOR, "change its sharing")


def audience(
    ctx: Context, person_id: str | None, group_id: str | None, email: str | None, link: bool
) -> Values:
    """The columns that say whom a share is for. A company address names its person or group."""
    if sum(given is not None for given in (person_id, group_id, email)) + link != 1:
        raise Invalid("arguments", "give exactly one of person_id, group_id, email and public_link")
    if email and email.endswith(f"@{ctx.company['domain']}"):
        person_id = next((row["id"] for row in ctx.find(PEOPLE, email=email)), None)
        group_id = next((row["id"] for row in ctx.find(GROUPS, email=email)), None)
        if not (person_id or group_id):
            raise Invalid("email", f"no colleague or group has the address {email}")
    if person_id is not None:
        active_person(ctx, person_id)
        return {"kind": ShareKind.PERSON, "person_id": person_id}
    if group_id is not None:
        return {"kind": ShareKind.GROUP, "group_id": ctx.lookup(GROUPS, group_id)["id"]}
    return {"kind": ShareKind.OUTSIDE, "email": email} if email else {"kind": ShareKind.LINK}


def check_terms(
    ctx: Context, kind: ShareKind, role: ShareRole | None, expires_on: date | None
) -> None:
    if kind == ShareKind.LINK and role == ShareRole.EDITOR:
        raise Invalid("role", "a public link can only be for a viewer")
    if expires_on and expires_on < ctx.now.date():
        raise Invalid("expires_on", f"must be {ctx.now.date()} or later")


def require_unshared(ctx: Context, item: Item, whom: Values) -> None:
    if whom.get("person_id") == item.owner_id:
        raise Conflict(f"They own {item.id}, and need no share.", "already_owner")
    if twin := ctx.first(Share, access.on([item]), *_reaching(whom)):
        problem = f"{twin.id} already covers that; update it to change its role or its expiry."
        raise Conflict(problem, "duplicate_share")


def check_edit(ctx: Context, share: Share, new: Values) -> None:
    item = shared_item(ctx, share)
    require_sharer(ctx, item)
    rules.require_untrashed(ctx, item)
    check_terms(ctx, share.kind, new.get("role"), new.get("expires_on"))


def require_remover(ctx: Context, share: Share) -> None:
    audits = share.kind in access.OUTWARD and ctx.actor.has(access.AUDITOR)
    if not audits and share.person_id != ctx.actor.id:
        require_sharer(ctx, shared_item(ctx, share))


def address_of(ctx: Context, share: Share) -> str:
    token = hashlib.sha256(f"{ctx.company['domain']}/{share.id}".encode()).hexdigest()[:16]
    return f"https://drive.{ctx.company['domain']}/s/{token}"


def invite(ctx: Context, share: Share, item: Item) -> None:
    """One person is told by email. A group is not, and a link is for nobody in particular."""
    to = ctx.lookup(PEOPLE, share.person_id)["email"] if share.person_id else share.email
    if to is None:
        if share.message:
            raise Invalid("message", "is only sent to one person; write to the others by email")
        return
    until = f" until {share.expires_on}" if share.expires_on else ""
    where = address_of(ctx, share) if share.email else f"It is {item.id} in the drive."
    parts = [f"{ctx.actor.name} has given you {share.role} access to {item.name}{until}."]
    parts += [share.message, where] if share.message else [where]
    ctx.notify([to], f"Shared with you: {item.name}", "\n\n".join(parts))


def share_receipts(ctx: Context, report: Row) -> None:
    """Let the approver and Finance see a report's receipts, if they are the claimant's to show."""
    people = [report["approver_id"], report.get("delegate_id")]
    others = [key for key in people if key and key != report["person_id"]]
    readers: list[Values] = [{"kind": ShareKind.PERSON, "person_id": key} for key in others]
    for group in ctx.find(GROUPS, role="finance"):
        readers.append({"kind": ShareKind.GROUP, "group_id": group["id"]})
    owned = File.id.in_(report["receipt_ids"]), File.owner_id == report["person_id"]
    for file in ctx.all(File, *owned):
        reach = access.on(access.sources(ctx, file))
        for whom in readers:
            if not ctx.first(Share, reach, *_reaching(whom)):
                ctx.add(Share(file_id=file.id, shared_by=file.owner_id, **whom))


def _reaching(whom: Values) -> list[Condition]:
    return [getattr(Share, name) == value for name, value in whom.items()]
