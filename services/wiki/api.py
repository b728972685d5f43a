from sqlalchemy import select

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    Count,
    Invalid,
    Line,
    Listing,
    Page,
    Paging,
    Service,
    Text,
    page_of,
)
from mockcorp.kit import page as paged
from mockcorp.services.wiki import rules, search
from mockcorp.services.wiki.models import (
    PageComment,
    PageKind,
    PageStatus,
    Revision,
    Space,
    Standing,
    WikiPage,
)
from mockcorp.services.wiki.schemas import Hit, PageEdit, Query

service = Service("wiki", "The company's policies, guides and team pages, with their history.")
service.visible(WikiPage)(rules.readable)

service.resource(Space, "/spaces").list(
    "List the wiki's spaces. The pages of a restricted one are shown only to its roles.",
    search=["name", "description"],
)


@service.get("/search")
def search_pages(
    ctx: Context,
    q: Query,
    paging: Paging,
    space_id: str | None = None,
    kind: PageKind | None = None,
    include_archived: bool = False,
) -> Page[Hit]:
    """Search published pages, best match first. A snippet is only an extract, so get the page.
    Old versions of a policy are found too: the one that applies has the `standing` `in_force`.

    Args:
        q: A few words. A page need not have them all.
    """
    wanted = search.terms(q)
    if not wanted:
        raise Invalid("q", "give at least one word")
    statuses = [PageStatus.PUBLISHED, *([PageStatus.ARCHIVED] if include_archived else [])]
    where = [rules.readable(ctx), WikiPage.status.in_(statuses)]
    if space_id is not None:
        rules.require_open(ctx, space_id)
        where.append(WikiPage.space_id == space_id)
    if kind:
        where.append(WikiPage.kind == kind)
    candidates = ctx.all(WikiPage, *where)
    scores = search.scores(candidates, wanted)
    ranked = sorted((p for p in candidates if p.id in scores), key=lambda p: -scores[p.id])
    shown = page_of(ctx, ranked, paging)
    names = {space.id: space.name for space in ctx.all(Space)}
    hits = [
        Hit(
            id=page.id,
            title=page.title,
            space=names[page.space_id],
            kind=page.kind,
            status=page.status,
            standing=page.standing_on(ctx.today),
            effective_on=page.effective_on,
            superseded_by_id=page.superseded_by_id,
            updated_at=page.updated_at,
            snippet=search.snippet(page.body, wanted),
        )
        for page in shown.items
    ]
    return Page.model_construct(items=hits, next_cursor=shown.next_cursor, total=shown.total)


@service.shows(WikiPage)
def standing(ctx: Context, page: WikiPage) -> Standing | None:
    """Whether a policy applies today. Empty for other pages."""
    return page.standing_on(ctx.today)


def space_id(ctx: Context, value: str) -> Condition:
    """Only the pages of this space."""
    rules.require_open(ctx, value)
    return WikiPage.space_id == value


def in_force(ctx: Context, value: bool) -> Condition:
    """Only the policies that apply today or, if false, only those that do not."""
    policies = ctx.all(WikiPage, kind=PageKind.POLICY)
    return WikiPage.id.in_(
        [p.id for p in policies if (p.standing_on(ctx.today) == Standing.IN_FORCE) == value]
    )


pages = service.resource(WikiPage, "/pages", noun="page")
pages.list(
    "List pages without their text, archived ones and your own drafts included.",
    filters=[space_id, "kind", "status", in_force, "owner_id", "labels", "updated_at"],
    search=["title", "body"],
)
pages.get("Get a page with its text. A policy's `standing` says whether it applies today.")
pages.create(
    "Start a page, as a draft that you own. Others see it once you publish it.",
    required=["space_id", "title", "body"],
    optional=["kind", "labels", "effective_on", "supersedes_id"],
    before=rules.prepare_page,
    after=rules.record_revision,
)


@service.patch("/pages/{page_id}")
def update_page(
    ctx: Context,
    page_id: str,
    edit: PageEdit,
    base_revision: Count | None = None,
    change_note: Line | None = None,
) -> WikiPage:
    """Edit a page. Any reader may edit a guide or notes; a policy, only its owner or its space's.

    Args:
        base_revision: The `revision` that you read. Required to change the title or the body.
        change_note: What changed in the title or the body, for the page's history.
    """
    page = ctx.get(WikiPage, page_id)
    rules.require_editable(ctx, page)
    new = rules.differences(page, edit)
    rewritten = bool(new.keys() & {"title", "body"})
    if rewritten or (new and base_revision is not None):
        rules.require_latest(page, base_revision)
    rules.apply_edit(ctx, page, new)
    if rewritten:
        page.revision, page.change_note = page.revision + 1, change_note
        rules.record_revision(ctx, page)
    return page


@service.post("/pages/{page_id}/publish")
def publish_page(ctx: Context, page_id: str) -> WikiPage:
    """Publish your draft. A policy replaces the one it supersedes from its `effective_on`."""
    page = ctx.get(WikiPage, page_id)
    rules.require_status(page, PageStatus.DRAFT)
    rules.require_free_title(ctx, page)
    if page.kind == PageKind.POLICY:
        rules.put_in_force(ctx, page)
    page.status = PageStatus.PUBLISHED
    return page


@service.post("/pages/{page_id}/unpublish")
def unpublish_page(ctx: Context, page_id: str) -> WikiPage:
    """Take your page back to a draft. Any policy that it replaced applies again."""
    page = ctx.get(WikiPage, page_id)
    rules.require_owner(ctx, page)
    rules.require_status(page, PageStatus.PUBLISHED)
    if page.superseded_by_id:
        raise Conflict(f"{page.id} is superseded by {page.superseded_by_id}.", "superseded")
    page.status = PageStatus.DRAFT
    rules.reinstate_predecessor(ctx, page)
    return page


@service.post("/pages/{page_id}/archive")
def archive_page(ctx: Context, page_id: str, reason: Line | None = None) -> WikiPage:
    """Retire a published page that you own, or one in your space. Search then leaves it out.
    Archiving a policy does not bring back the one that it replaced.
    """
    page = ctx.get(WikiPage, page_id)
    rules.require_owner(ctx, page)
    rules.require_status(page, PageStatus.PUBLISHED)
    page.status, page.archive_reason = PageStatus.ARCHIVED, reason
    return page


@service.post("/pages/{page_id}/restore")
def restore_page(ctx: Context, page_id: str) -> WikiPage:
    """Publish an archived page again. For its owner or its space's."""
    page = ctx.get(WikiPage, page_id)
    rules.require_owner(ctx, page)
    rules.require_status(page, PageStatus.ARCHIVED)
    rules.require_free_title(ctx, page)
    page.status, page.archive_reason = PageStatus.PUBLISHED, None
    return page


@service.get("/pages/{page_id}/revisions")
def list_revisions(ctx: Context, page_id: str, listing: Listing) -> Page[Revision]:
    """List a page's edits, newest first. `q` searches their titles, text and notes."""
    of_page = Revision.page_id == ctx.get(WikiPage, page_id).id
    texts = ["title", "body", "change_note"]
    return paged(ctx, Revision, listing, of_page, search=texts, sort="-number")


service.resource(Revision, "/revisions").get("Get a page's text as it stood after one edit.")


@service.visible(Revision)
def revisions_of_readable_pages(ctx: Context) -> Condition:
    return Revision.page_id.in_(select(WikiPage.id).where(rules.readable(ctx)))


@service.get("/pages/{page_id}/comments")
def list_comments(ctx: Context, page_id: str, listing: Listing) -> Page[PageComment]:
    """List the comments under a page, oldest first."""
    of_page = PageComment.page_id == ctx.get(WikiPage, page_id).id
    return paged(ctx, PageComment, listing, of_page, search=["body"])


@service.post("/pages/{page_id}/comments", creates=True)
def add_comment(ctx: Context, page_id: str, body: Text) -> PageComment:
    """Comment under a page. Everyone who can read the page sees it."""
    page = ctx.get(WikiPage, page_id)
    if page.status == PageStatus.ARCHIVED:
        raise Conflict(f"{page.id} is archived.", "archived")
    return ctx.add(PageComment(page_id=page.id, author_id=ctx.actor.id, body=body))
