"""What solutions have to read about one person: their records, and the mail about them."""

import re
from datetime import date
from decimal import Decimal

from dateutil.parser import parse


def amounts_in(text: str) -> list[Decimal]:
    return [Decimal(found.replace(",", "")) for found in re.findall(r"\d{1,3}(?:,\d{3})+", text)]


def dates_in(text: str) -> list[date]:
    """Those written with their year, as in `3 April 2026`."""
    return [parse(found).date() for found in re.findall(r"\d\d? [A-Z][a-z]+ \d{4}", text)]


def figure(pattern: str, text: str) -> int:
    return int(re.findall(pattern, text)[-1])
