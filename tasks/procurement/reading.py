"""What the family's solutions have to read."""

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import named


def site_named(desk: Desk, name: str) -> Row:
    (site,) = named(desk, "inventory_list_sites", name)
    return site


def whole_packs(units: int, pack: int) -> int:
    return -(-units // pack) * pack
