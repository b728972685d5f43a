"""Finding files by what they say."""

import re

from sqlalchemy import Integer, cast, select

from mockcorp.kit import Condition, Context, Invalid, contains
from mockcorp.services.drive.models import File
from mockcorp.text import fold

_MOST_PHRASES, _SNIPPET_LENGTH = 30, 200


def phrases(query: str) -> list[str]:
    found = [
        fold(quoted or word).strip() for quoted, word in re.findall(r'"(.*?)"|([^\s"]+)', query)
    ]
    found = list(dict.fromkeys(filter(None, found)))
    if not 1 <= len(found) <= _MOST_PHRASES:
        raise Invalid("q", f"give from 1 to {_MOST_PHRASES} words")
    return found


def matching(ctx: Context, wanted: list[str], where: list[Condition]) -> list[str]:
    """The ids of the files that have every phrase, best first."""
    texts = [File.id, File.name, File.description, File.text]
    first, *others = (cast(contains([File.name], phrase), Integer) for phrase in wanted)
    query = select(File.id).where(
        *where, *ctx.scope(File), *(contains(texts, phrase) for phrase in wanted)
    )
    in_name = sum(others, first + 0)
    return ctx.session.scalars(query.order_by(-in_name, File.revised_at.desc(), File.id))


def snippet(text: str, wanted: list[str]) -> str:
    """From just before the first phrase, in the line that has the most of them."""
    lines = text.splitlines()
    counts = [sum(phrase in line for phrase in wanted) for line in map(fold, lines)]
    best = counts.index(max(counts))
    places = (fold(lines[best]).find(phrase) for phrase in wanted)
    place = min((place for place in places if place >= 0), default=0)
    start = lines[best].rfind(" ", 0, max(place - _SNIPPET_LENGTH // 2, 0)) + 1
    rest = " ".join(" ".join(lines[best : best + 20])[start:].split())
    return ("… " if start else "") + rest[:_SNIPPET_LENGTH] + " …" * (len(rest) > _SNIPPET_LENGTH)
