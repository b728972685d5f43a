"""Text as the stems of its words, so that `invoices` and `invoicing` meet."""

import re
from functools import cache, lru_cache
from typing import Any

from mockcorp.extras import import_extra
from mockcorp.text import fold

# Chinese and Japanese have no spaces, so there each character is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_FILLERS = """
    a about after again all also am an and any are as ask asks at be been before but by can could
    do does each for from get has have hi how i if in into is it its just like me more my need
    needs no not of on one only or our out over please s should so some t than thanks that the
    their them then there these they this those to up us use used user users using via want wants
    was we were what when where which who why will with without would you your
"""
FILLERS = frozenset(_FILLERS.split())


@cache
def _stemmer() -> Any:
    return import_extra("snowballstemmer", "release").stemmer("english")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return str(_stemmer().stemWord(word)) if len(word) < 40 else word


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words_of(text)))


def telling(text: str) -> list[str]:
    """The words that say what a text is about."""
    return [word for word in words_of(text) if word not in FILLERS and not word.isdigit()]
