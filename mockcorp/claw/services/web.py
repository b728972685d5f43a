"""A search engine and pages, all from fixtures. Nothing here opens a connection."""

import re
from datetime import datetime

from mockcorp import MockcorpError
from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import NOBODY, filled, listing, logged, picked
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import stamp
from mockcorp.hosting import Json, Visit

PAGES = Register("pages", "url", "Page")
SNIPPET = 280
_SEARCH, _FETCH, _EITHER = "WEB_SEARCH_FIXTURES", "WEB_FETCH_FIXTURES", "WEB_FIXTURES"
_EDGES = "()[]{}'\",.;:!?" + "（）【】《》，。；：！？"
_HAN = re.compile("[\u4e00-\u9fff]+")


def _as_result(record: Json) -> Json:
    text = str(record.get("content") or record.get("snippet") or "")
    given = record.get("keywords") or [record.get("title"), text, record.get("url")]
    keywords = [
        str(each) for each in (given if isinstance(given, list | dict) else [given]) if each
    ]
    defaults = {
        "snippet": text[:SNIPPET],
        "source": record.get("domain", ""),
        "published_at": record.get("date", ""),
    }
    return filled(record | {"keywords": keywords}, defaults | {"title": ""})


def _as_page(record: Json) -> Json:
    text = {"title": "", "content": record.get("snippet", "")}
    return filled(dict(record), {**text, "status_code": 200, "content_type": "text/html"})


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    """Where one of the two sets is empty or missing, it is made from the other."""
    chosen = [name if fixtures.env.get(name) else _EITHER for name in (_SEARCH, _FETCH)]
    named = [name for name in dict.fromkeys(chosen) if fixtures.env.get(name)]
    if not named:
        raise MockcorpError(f"env has none of {_SEARCH}, {_FETCH} and {_EITHER}")
    present = [name for name in named if not fixtures.is_missing(name)] or named
    read = {name: fixtures.records(name) for name in present}
    for name in named:
        if name not in read:
            fixtures.note(f"there is no file {fixtures.env[name]}, so the other stands in for it")
    results, pages = (read.get(name, []) for name in chosen)
    return {
        "results": [_as_result(record) for record in results or pages],
        "pages": [_as_page(record) for record in pages or results],
    }


service = Service(
    "web",
    "A search engine, and pages.",
    {"results": None, "pages": None, "notifications": None},
    load,
    has_health=True,
)


def _tokens(text: str) -> set[str]:
    """Words, and since Chinese has no spaces, its characters and their pairs."""
    words = {word.strip(_EDGES) for word in text.lower().split()} - {""}
    runs = _HAN.findall(text)
    return words | {run[at : at + n] for run in runs for at in range(len(run)) for n in (1, 2)}


@service.read("/search")
def search(visit: Visit, query: str, max_results: int = 10) -> Json:
    """Find pages, those that share the most words with the query first."""
    wanted = _tokens(query)
    scored = [
        (shared, result)
        for result in visit.records("results")
        if (shared := len(wanted & _tokens(" ".join(result["keywords"]))))
    ]
    best = sorted(scored, key=lambda pair: -pair[0])[:max_results]
    found = [picked(each, "url", "title", "snippet", "source", "published_at") for _, each in best]
    return listing("results", found) | {"query": query}


@service.read("/fetch", alias="/page")
def fetch(visit: Visit, url: str, timeout_seconds: int = 30) -> Json:
    """Get the page that has exactly this address."""
    unknown = {"status_code": 404, "error": "Page not found or unavailable"}
    page = PAGES.find(visit, url) or unknown
    code = page["status_code"]
    head = {"status_code": code, "url": url}
    if _is_failure(code):
        return head | {"error": page.get("error", f"HTTP {code}"), "content": None}
    return (
        head | picked(page, "title", "content", "content_type") | {"fetched_at": stamp(visit.now)}
    )


def _is_failure(code: object) -> bool:
    try:
        return float(str(code)) >= 400
    except ValueError:
        return False


@service.write("/notify", "notifications")
def notify(visit: Visit, channel: str, message: str, recipients: list[str] = NOBODY) -> Json:
    """Send a notification."""
    record = logged(visit, "notifications", channel=channel, message=message, recipients=recipients)
    return {"status": "sent", "record": record}
