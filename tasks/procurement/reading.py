"""What the family's solutions have to read."""

from mockcorp.taskkit import Desk, Row


def site_named(desk: Desk, name: str) -> Row:
    (site,) = (site for site in desk.all("inventory_list_sites", q=name) if site["name"] == name)
    return site


def whole_packs(units: int, pack: int) -> int:
    return -(-units // pack) * pack
