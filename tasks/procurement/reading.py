"""What the family's solutions have to read."""

from mockcorp.taskkit import Desk, Row


def site_named(desk: Desk, name: str) -> Row:
    (site,) = (site for site in desk.all("inventory_list_sites", q=name) if site["name"] == name)
    return site


def read_mail(desk: Desk, query: str) -> list[Row]:
    """The messages that a search finds, in full and oldest first."""
    found = desk.all("email_list_messages", q=query, sort="created_at")
    return [desk.call("email_get_message", message_id=brief["id"]) for brief in found]


def whole_packs(units: int, pack: int) -> int:
    return -(-units // pack) * pack
