"""Figures, names and links as the page writes them."""

import re
from collections.abc import Callable
from math import floor, log10
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from mockcorp.reports.layout import printable

_TYPED = re.compile(
    r"`([^`]+)`|(?<!\S)(--trait \w+|--[a-z][a-z-]*(?: \d(?:[\d.-]*\d)?| none,\w+)?)"
)


def percent(share: float, places: int = 1) -> str:
    """Only all is 100%, and only none is 0%."""
    step = 10**-places
    shown = min(max(share * 100, step), 100 - step) if 0 < share < 1 else share * 100
    return f"{shown:z.{places}f}%"


def points(difference: float) -> str:
    return f"{difference * 100:+z.1f}".replace("-", "−")


def decimal(value: float, places: int = 2) -> str:
    return f"{value:z,.{places}f}"


def beside(value: float, limit: float, places: int = 2) -> str:
    """With enough places that a figure does not look equal to a limit that it missed."""
    while places < 12 and value != limit and round(value, places) == round(limit, places):
        places += 1
    return decimal(value, places)


def dollars(amount: float) -> str:
    """To the cent, and below a dollar to three digits."""
    places = min(2 - floor(log10(amount)), 8) if 0 < amount < 1 else 2
    return f"${amount:,.{places}f}"


def shortened(name: str, length: int) -> str:
    """Long names of models tend to differ at their ends, so the middle goes."""
    name, half = printable(name), length // 2
    return name if len(name) <= length else f"{name[: half - 1]}…{name[-half:]}"


def breakable(name: str) -> Markup:
    """A name has few spaces, so a narrow column may also break it after its punctuation."""
    return Markup("<wbr>").join(re.split(r"(?<=[:/_.])(?=[^\W\d])", printable(name)))


def with_code(text: str) -> Markup:
    """A sentence, with the options and names that a user would type set apart."""
    marked, end, text = Markup(), 0, printable(text)
    for found in _TYPED.finditer(text):
        marked += text[end : found.start()] + Markup("<code>%s</code>") % (found[1] or found[2])
        end = found.end()
    return marked + text[end:]


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def trials_link(**filters: str) -> str:
    return "#trials?" + urlencode({name: printable(value) for name, value in filters.items()})


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (
        percent,
        points,
        decimal,
        beside,
        dollars,
        shortened,
        breakable,
        with_code,
        sentence,
    )
}
