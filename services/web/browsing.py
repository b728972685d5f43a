"""Finding and opening what the corpus holds."""

from datetime import datetime
from typing import Any

from sqlalchemy import select

from mockcorp.kit import Condition, Conflict, Context, Forbidden, NotFound
from mockcorp.services.web import ranking
from mockcorp.services.web.addresses import canonical_url, host_of, links_in
from mockcorp.services.web.models import Article, Feed, Form, PageStatus, Site, WebPage
from mockcorp.services.web.schemas import Fetched, Hit, Link
from mockcorp.text import quote

_MOST_REDIRECTS, _FEED_LENGTH = 5, 20

Document = WebPage | Article | Feed


def at_address(ctx: Context, url: str) -> Document | None:
    return ctx.first(WebPage, url=url) or ctx.first(Article, url=url) or ctx.first(Feed, url=url)


def _find(ctx: Context, given: str) -> Document:
    url = canonical_url(given)
    if url and (found := at_address(ctx, url)):
        return found
    if url and (site := ctx.first(Site, host=host_of(url))):
        raise NotFound(f"{site.host} has no page at {quote(url)}; search for site:{site.host}.")
    raise NotFound(f"No site answers at {quote(given)}. Search to find an address.", "unknown_site")


def _follow(ctx: Context, document: Document) -> Document:
    for _ in range(_MOST_REDIRECTS + 1):
        if not isinstance(document, WebPage) or document.status == PageStatus.LIVE:
            return document
        if document.status == PageStatus.MEMBERS_ONLY:
            raise Forbidden(f"{document.url} needs a login that you lack.", "login_required")
        document = _find(ctx, document.moved_to or "")
    raise Conflict("That address redirects too many times.", "redirect_loop")


def fetch(ctx: Context, url: str) -> Fetched:
    first = _find(ctx, url)
    found = _follow(ctx, first)
    site = ctx.first(Site, host=host_of(found.url))
    changed = found.updated_at
    if isinstance(found, Feed):
        newest = select(Article).where(Article.feed_id == found.id)
        newest = newest.order_by(Article.created_at.desc(), Article.id).limit(_FEED_LENGTH)
        articles = ctx.session.scalars(newest)
        links = [(article.title, article.url) for article in articles]
        entries = [f"- {article.created_at.date()}: {article.title}" for article in articles]
        text = "\n".join([found.description, "", *entries]).strip()
        changed = max([changed, *(article.created_at for article in articles)])
    else:
        text, links = found.body, links_in(found.body)
    return Fetched(
        url=found.url,
        redirected_from=None if found is first else first.url,
        kind="feed" if isinstance(found, Feed) else _kind(found.id),
        site=site.name if site else host_of(found.url),
        title=found.title,
        updated_at=changed,
        text=text,
        links=[Link(text=label, url=address) for label, address in links],
        forms=ctx.all(Form, page_id=found.id),
    )


def _kind(key: str) -> Any:
    return "article" if key.startswith(f"{Article.prefix}-") else "page"


def findable() -> Condition:
    return WebPage.listed & (WebPage.status == PageStatus.LIVE)


def search(
    ctx: Context, query: ranking.Query, kind: str | None, since: datetime | None
) -> list[Any]:
    """Rows of `id`, `url`, `title`, `body`, `updated_at` and `site`, best and then newest first."""
    rows: list[Any] = []
    if kind != "article":
        pages = _columns(WebPage).join(Site, Site.id == WebPage.site_id).where(findable())
        rows += ctx.session.execute(pages)
    if kind != "page":
        articles = _columns(Article).join(Feed, Feed.id == Article.feed_id)
        rows += ctx.session.execute(articles.join(Site, Site.id == Feed.site_id))
    if query.sites:
        bases = [base for site in query.sites if (base := canonical_url(site))]
        rows = [row for row in rows if any(_is_under(row.url, base) for base in bases)]
    rows = [row for row in rows if since is None or row.updated_at >= since]
    texts = [ranking.index(f"{row.title} {row.site}", row.body) for row in rows]
    scored = zip(ranking.scores(query, texts), rows, strict=True)
    found = [(score, row.updated_at, row.id, row) for score, row in scored if score is not None]
    return [entry[-1] for entry in sorted(found, reverse=True)]


def _columns(model: type[WebPage | Article]) -> Any:
    named = (model.id, model.url, model.title, model.body, model.updated_at)
    return select(*named, Site.name.label("site")).select_from(model)


def _is_under(url: str, base: str) -> bool:
    """A bare host covers its subdomains too."""
    return f"{url}/".startswith(f"{base}/") or host_of(url).endswith(f".{base.partition('//')[2]}")


def hit(row: Any, query: ranking.Query) -> Hit:
    return Hit(
        url=row.url,
        title=row.title,
        site=row.site,
        kind=_kind(row.id),
        updated_at=row.updated_at,
        snippet=ranking.snippet(row.body, query.terms),
    )
