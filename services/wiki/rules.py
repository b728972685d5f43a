from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    Forbidden,
    Invalid,
    Values,
    merge_custom_fields,
)
from mockcorp.services.wiki.models import PageKind, PageStatus, Revision, Space, WikiPage
from mockcorp.services.wiki.schemas import PageEdit
from mockcorp.text import fold


def may_open(ctx: Context, space: Space) -> bool:
    allowed = space.restricted_to
    return not allowed or space.owner_id == ctx.actor.id or ctx.actor.has(*allowed)


def readable(ctx: Context) -> Condition:
    """Pages in the spaces open to the actor. A draft is for its owner and the space's alone."""
    spaces = [space for space in ctx.all(Space) if may_open(ctx, space)]
    owned = [s.id for s in spaces if s.owner_id == ctx.actor.id or ctx.actor.has("admin")]
    return WikiPage.space_id.in_([space.id for space in spaces]) & (
        (WikiPage.status != PageStatus.DRAFT)
        | (WikiPage.owner_id == ctx.actor.id)
        | WikiPage.space_id.in_(owned)
    )


def require_open(ctx: Context, space_id: str) -> None:
    space = ctx.get(Space, space_id)
    if not may_open(ctx, space):
        roles = " or ".join(space.restricted_to)
        raise Forbidden(f"{space.name} is restricted to the role {roles}.", "restricted_space")


def require_owner(ctx: Context, page: WikiPage) -> None:
    owners = (page.owner_id, ctx.get(Space, page.space_id).owner_id)
    if ctx.actor.id not in owners and not ctx.actor.has("admin"):
        raise Forbidden(f"Only the owner of {page.id} or of its space may do that.", "not_owner")


def require_status(page: WikiPage, status: PageStatus) -> None:
    if page.status != status:
        raise Conflict(f"{page.id} is {page.status}, not {status}.", "wrong_status")


def require_editable(ctx: Context, page: WikiPage) -> None:
    if page.kind == PageKind.POLICY:
        require_owner(ctx, page)
    if page.status == PageStatus.ARCHIVED:
        raise Conflict(f"{page.id} is archived; restore it first.", "archived")
    if page.superseded_on and page.superseded_on <= ctx.today:
        raise Conflict(f"{page.id} is superseded; edit {page.superseded_by_id}.", "superseded")


def require_latest(page: WikiPage, base_revision: int | None) -> None:
    if base_revision is None:
        raise Invalid("base_revision", "is required to change the title or the body")
    if base_revision != page.revision:
        raise Conflict(
            f"{page.id} is at revision {page.revision}, not {base_revision}; read it again.",
            "stale_revision",
        )


def require_free_title(ctx: Context, page: WikiPage) -> None:
    """Only the versions of one policy may share a title within a space."""
    if page.superseded_by_id:
        return
    current = (WikiPage.status == PageStatus.PUBLISHED, WikiPage.superseded_by_id.is_(None))
    for other in ctx.all(WikiPage, WikiPage.space_id == page.space_id, *current):
        if fold(other.title) == fold(page.title) and other.id not in (page.id, page.supersedes_id):
            raise Conflict(f"{other.id} in that space has the same title.", "duplicate_title")


def check_policy_fields(ctx: Context, page: WikiPage) -> None:
    for name in ("effective_on", "supersedes_id"):
        if getattr(page, name) and page.kind != PageKind.POLICY:
            raise Invalid(name, "is only for a page whose kind is policy")
    if page.supersedes_id:
        earlier = ctx.get(WikiPage, page.supersedes_id)
        if earlier.kind != PageKind.POLICY or earlier is page:
            raise Invalid("supersedes_id", "must be another policy")


def prepare_page(ctx: Context, page: WikiPage) -> None:
    require_open(ctx, page.space_id)
    check_policy_fields(ctx, page)
    page.owner_id = ctx.actor.id


def differences(page: WikiPage, edit: PageEdit) -> Values:
    new = {name: value for name, value in edit if value is not None and name != "clear"}
    if "custom_fields" in new:
        new["custom_fields"] = merge_custom_fields(page.custom_fields, edit.custom_fields)
    for name in edit.clear or ():
        if getattr(edit, name) is not None:
            raise Invalid("clear", f"{name} is both set and cleared; do one or the other")
        new[name] = None if name == "supersedes_id" else []
    if not new:
        fields = ", ".join(PageEdit.model_fields)
        raise Invalid("arguments", f"nothing to change; give any of {fields}")
    return {name: value for name, value in new.items() if value != getattr(page, name)}


def apply_edit(ctx: Context, page: WikiPage, new: Values) -> None:
    ctx.check_references(WikiPage, new)
    if new.keys() & {"space_id", "owner_id"}:
        require_owner(ctx, page)
    if new.keys() & {"effective_on", "supersedes_id"} and page.kind == PageKind.POLICY:
        require_status(page, PageStatus.DRAFT)
    if "space_id" in new:
        require_open(ctx, new["space_id"])
    if "owner_id" in new and ctx.lookup("directory.people", new["owner_id"])["status"] != "active":
        raise Conflict("A page's owner must be an active colleague.", "person_inactive")
    for name, value in new.items():
        setattr(page, name, value)
    if new.keys() & {"effective_on", "supersedes_id"}:
        check_policy_fields(ctx, page)
    if page.status == PageStatus.PUBLISHED and new.keys() & {"title", "space_id"}:
        require_free_title(ctx, page)


def record_revision(ctx: Context, page: WikiPage) -> None:
    with ctx.derived():
        ctx.add(
            Revision(
                page_id=page.id,
                number=page.revision,
                title=page.title,
                body=page.body,
                author_id=ctx.actor.id,
                change_note=page.change_note,
            )
        )


def put_in_force(ctx: Context, policy: WikiPage) -> None:
    if policy.effective_on is None:
        raise Conflict(f"Give {policy.id} its effective_on date first.", "no_effective_date")
    if policy.supersedes_id is None:
        return
    earlier = ctx.get(WikiPage, policy.supersedes_id)
    require_owner(ctx, earlier)
    require_status(earlier, PageStatus.PUBLISHED)
    if earlier.superseded_by_id:
        problem = f"{earlier.id} is already superseded by {earlier.superseded_by_id}."
        raise Conflict(problem, "superseded")
    if earlier.effective_on and policy.effective_on < earlier.effective_on:
        problem = f"It cannot apply before {earlier.id} did, on {earlier.effective_on}."
        raise Conflict(problem, "effective_too_early")
    with ctx.derived():
        earlier.superseded_by_id, earlier.superseded_on = policy.id, policy.effective_on


def reinstate_predecessor(ctx: Context, policy: WikiPage) -> None:
    with ctx.derived():
        for earlier in ctx.all(WikiPage, superseded_by_id=policy.id):
            earlier.superseded_by_id = earlier.superseded_on = None
