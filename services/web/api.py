from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Mapped

from mockcorp.kit import (
    Condition,
    Conflict,
    Context,
    Page,
    Paging,
    Service,
    Since,
    page_of,
)
from mockcorp.services.web import browsing, ranking, rules
from mockcorp.services.web.models import (
    Article,
    Feed,
    Form,
    PageStatus,
    Site,
    Submission,
    Subscription,
    WebPage,
)
from mockcorp.services.web.schemas import Answers, Fetched, Hit, Url, Words

service = Service("web", "Search and read websites and news feeds, and fill in their forms.")


@service.get("/search", slow=True)
def search(
    ctx: Context,
    q: Words,
    paging: Paging,
    kind: Literal["page", "article"] | None = None,
    updated_from: Since | None = None,
) -> Page[Hit]:
    """Search the web, best match first. A snippet is only an extract, so fetch the page.

    Args:
        q: A few words; a result need not have them all. A "quoted phrase" must appear, a -word
            must not, and site:acme.example keeps to one site.
        kind: Only standing pages, or only dated articles.
        updated_from: Only what was published or changed since this instant or UTC date.
    """
    query = ranking.Query.read(q)
    shown = page_of(ctx, browsing.search(ctx, query, kind, updated_from), paging)
    hits = [browsing.hit(row, query) for row in shown.items]
    return Page.model_construct(items=hits, next_cursor=shown.next_cursor, total=shown.total)


@service.get("/fetch")
def fetch(ctx: Context, url: Url) -> Fetched:
    """Open a page, an article or a feed, and get its text, its links and its forms.
    Redirects are followed. An address that leads nowhere is a 404.

    Args:
        url: Such as https://acme.example/pricing.
    """
    return browsing.fetch(ctx, url)


sites = service.resource(Site, "/sites")
sites.list("List websites.", filters=["kind", "host"], search=["name", "host", "description"])
sites.get("Get a website's details. Fetch its host to read its home page.")

service.visible(WebPage)(lambda ctx: browsing.findable())
service.resource(WebPage, "/pages", noun="page").list(
    "List the pages in sites' maps, without their text. Some pages are reached only by a link.",
    filters=["site_id", "updated_at"],
    search=["url", "title"],
)


def _followed(ctx: Context, feed_id: Mapped[str], wanted: bool) -> Condition:
    mine = select(Subscription.feed_id).where(Subscription.person_id == ctx.actor.id)
    return feed_id.in_(mine) if wanted else feed_id.not_in(mine)


def subscribed(ctx: Context, value: bool) -> Condition:
    """Only the feeds that you subscribe to or, if false, only the others."""
    return _followed(ctx, Feed.id, value)


def in_subscriptions(ctx: Context, value: bool) -> Condition:
    """Only those in the feeds that you subscribe to or, if false, only the others."""
    return _followed(ctx, Article.feed_id, value)


def _subscription(ctx: Context, feed_id: str) -> Subscription | None:
    mine = Subscription.person_id == ctx.actor.id
    return ctx.first(Subscription, Subscription.feed_id == feed_id, mine)


@service.shows(Feed)
def is_subscribed(ctx: Context, feed: Feed) -> bool:
    """Whether you subscribe to it."""
    return _subscription(ctx, feed.id) is not None


service.resource(Feed, "/feeds").list(
    "List news feeds, blogs and status feeds.",
    filters=["site_id", subscribed],
    search=["title", "description", "url"],
)


@service.post("/feeds/{feed_id}/subscription", creates=True)
def subscribe(ctx: Context, feed_id: str) -> Subscription:
    """Add a feed to your own reading list. Nobody is told."""
    feed = ctx.get(Feed, feed_id)
    if _subscription(ctx, feed.id):
        raise Conflict(f"You already subscribe to {feed.title}.", "already_subscribed")
    return ctx.add(Subscription(feed_id=feed.id, person_id=ctx.actor.id))


@service.delete("/feeds/{feed_id}/subscription")
def unsubscribe(ctx: Context, feed_id: str) -> Subscription:
    """Take a feed off your own reading list."""
    feed = ctx.get(Feed, feed_id)
    subscription = _subscription(ctx, feed.id)
    if subscription is None:
        raise Conflict(f"You do not subscribe to {feed.title}.", "not_subscribed")
    ctx.delete(subscription)
    return subscription


@service.shows(Article)
def summary(ctx: Context, article: Article) -> str:
    """How it begins."""
    return ranking.snippet(article.body)


articles = service.resource(Article, "/articles")
articles.list(
    "List articles without their text. Each was published at its `created_at`.",
    filters=["feed_id", in_subscriptions, "tags", "created_at"],
    search=["title", "body"],
    sort="-created_at",
)
articles.get("Get an article with its text.")
articles.create(
    "Publish an article in a feed of one of the company's own sites, such as its news or its "
    "status page. The public sees it at once, and it cannot be changed or taken back.",
    required=["feed_id", "title", "body"],
    optional=["tags"],
    before=rules.prepare_article,
    after=lambda ctx, article: ctx.announce("web.article_published", article),
)


@service.visible(Form)
def forms_on_open_pages(ctx: Context) -> Condition:
    return Form.page_id.in_(select(WebPage.id).where(WebPage.status == PageStatus.LIVE))


@service.shows(Form)
def url(ctx: Context, form: Form) -> str:
    """The address of its page."""
    return str(ctx.lookup(WebPage.qualified_name, form.page_id)["url"])


service.resource(Form, "/forms").get("Get a form's fields. Fetch a page to find its forms.")


@service.post("/forms/{form_id}/submissions", creates=True)
def submit_form(ctx: Context, form_id: str, answers: Answers) -> Submission:
    """Fill in a form and send it. The site's owner gets the answers, and it cannot be taken back.

    Args:
        answers: One for each of the form's `inputs` that you fill in, the required ones at least.
    """
    form = ctx.get(Form, form_id)
    rules.require_open(ctx, form)
    accepted = rules.checked_answers(form, answers)
    submission = ctx.add(Submission(form_id=form.id, answers=accepted, submitted_by=ctx.actor.id))
    rules.confirm(ctx, form, submission)
    ctx.announce("web.form_submitted", submission)
    return submission


@service.visible(Submission)
def own_submissions(ctx: Context) -> Condition | None:
    return None if ctx.actor.has("admin") else Submission.submitted_by == ctx.actor.id


@service.shows(Submission)
def confirmation(ctx: Context, submission: Submission) -> str:
    """What the site said."""
    return str(ctx.lookup(Form.qualified_name, submission.form_id)["confirmation"])


@service.shows(Submission)
def page_url(ctx: Context, submission: Submission) -> str:
    """The address of the form's page."""
    return url(ctx, ctx.all(Form, id=submission.form_id)[0])


submissions = service.resource(Submission, "/submissions")
submissions.list(
    "List the forms that you have sent. An administrator sees everyone's.",
    filters=["form_id", "submitted_by", "created_at"],
    search=["answers"],
    sort="-created_at",
)
submissions.get("Get a form that you sent, with your answers.")
