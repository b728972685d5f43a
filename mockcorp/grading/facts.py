"""Finding a fact in prose, in any of its usual spellings."""

import re
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from mockcorp.errors import MockcorpError
from mockcorp.formats import Document
from mockcorp.text import fold, plain

_MONTHS = [
    "jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?",
    "aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?",
]  # fmt: skip
_NUMBER_WORDS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
]  # fmt: skip

_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)?"
_DAYS = rf"(?P<days>{_ORDINAL}(?: ?(?:-|to|and|&|through|until) ?{_ORDINAL})?)"
_YEAR = r"(?:,? (?P<year>(?:19|20|21)\d\d)(?![.,]?\d))?"
_NAMED_DATES = (
    re.compile(rf"(?<![\w.:-]){_DAYS}(?:\.? | of |-){_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH} {_DAYS}(?!\w|[.,:]\d\d(?!\d\d)){_YEAR}"),
)
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d.])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_TIME = re.compile(r"(?<![\d:])(\d\d?)(?::(\d\d)(?::\d\d)?(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b)")
_ID_OR_ADDRESS = re.compile(r"\b[a-z]+-\d+\b|(?<!\S)[^\s@]+@\S+")
_NUMBER = re.compile(r"\d+(?:[.,']\d+)*")
_SPACED_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?:[.,]\d\d?)?(?!\d)")
_READINGS = (
    (re.compile(r"(\d+|\d{1,3}([,' ]\d{3})+)(\.\d+)?"), str.maketrans("", "", ",' ")),
    (re.compile(r"(\d+|[1-9]\d{0,2}([. ]\d{3})+)(,\d\d?)?"), str.maketrans(",", ".", ". ")),
)
_DECORATION = str.maketrans("–—‒−", "----", "*`")


def _normal(text: str) -> str:
    return " ".join(fold(text).translate(_DECORATION).split())


_normal_phrase = lru_cache(maxsize=4096)(_normal)


class Prose:
    def __init__(self, text: str) -> None:
        self.text = _normal(text)

    def has(self, phrase: str) -> bool:
        """Whether the phrase stands as whole words: `INV-104` is not in `INV-1042`."""
        phrase = _normal_phrase(phrase)
        if phrase not in self.text:
            return False
        # Scripts written without spaces have no word boundaries to look for.
        start = r"(?<![a-z0-9])" if re.match("[a-z0-9]", phrase) else ""
        end = r"(?![a-z0-9])" if re.match("[a-z0-9]", phrase[-1:]) else ""
        return re.search(start + re.escape(phrase) + end, self.text) is not None

    @cached_property
    def days(self) -> set[tuple[int | None, int, int]]:
        """Year (if given), month and day. `3/5/2026` counts both ways."""
        found: set[tuple[int | None, int, int]] = set()
        for pattern in _NAMED_DATES:
            for match in pattern.finditer(self.text):
                month = [name[:3] for name in _MONTHS].index(match["month"][:3]) + 1
                year = int(match["year"]) if match["year"] else None
                found.update((year, month, int(day)) for day in re.findall(r"\d+", match["days"]))
        found.update((int(y), int(m), int(d)) for y, m, d in _YEAR_FIRST.findall(self.text))
        for first, mark, second, digits in _YEAR_LAST.findall(self.text):
            year = int(digits) if len(digits) == 4 else 2000 + int(digits)
            found.add((year, int(second), int(first)))
            if mark != ".":
                found.add((year, int(first), int(second)))
        return found

    @cached_property
    def times(self) -> set[tuple[int, int]]:
        found = set()
        for hour, minute, half, bare_half in _TIME.findall(self.text):
            half = half or bare_half
            found.add(
                (int(hour) % 12 + 12 * (half == "p") if half else int(hour), int(minute or 0))
            )
        return found

    @cached_property
    def numbers(self) -> set[Decimal]:
        """The quantities, leaving out digits that are part of a date, a time or an id."""
        text = self.text
        for pattern in (_YEAR_FIRST, _YEAR_LAST, _TIME, _ID_OR_ADDRESS, *_NAMED_DATES):
            text = pattern.sub(" | ", text)
        words = set(re.findall(r"[a-z]+(?:-(?!days?\b)[a-z]+)*", text))
        found = {Decimal(value) for value, word in enumerate(_NUMBER_WORDS) if word in words}
        for token in _NUMBER.findall(text) + _SPACED_NUMBER.findall(text):
            found.update(
                Decimal(token.translate(table))
                for form, table in _READINGS
                if form.fullmatch(token)
            )
        return found


@lru_cache(maxsize=256)
def prose(text: str) -> Prose:
    return Prose(text)


class Fact(Document):
    kind: Literal["text", "number", "day", "time"]
    value: str

    @classmethod
    def of(cls, value: Any) -> Self:
        if isinstance(value, str) and _normal(value):
            return cls(kind="text", value=plain(value))
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            return cls(kind="number", value=str(value))
        if isinstance(value, date) and not isinstance(value, datetime):
            return cls(kind="day", value=value.isoformat())
        if isinstance(value, time):
            return cls(kind="time", value=f"{value:%H:%M}")
        raise MockcorpError(
            f"a fact is some text, a number, a date or a time of day, not {value!r}"
        )

    def stands_in(self, text: Prose) -> bool:
        if self.kind == "text":
            return text.has(self.value)
        if self.kind == "number":
            return abs(Decimal(self.value)) in text.numbers
        if self.kind == "time":
            moment = time.fromisoformat(self.value)
            return (moment.hour, moment.minute) in text.times
        day = date.fromisoformat(self.value)
        return any((year, day.month, day.day) in text.days for year in (day.year, None))

    def __str__(self) -> str:
        return f'"{self.value}"' if self.kind == "text" else self.value
