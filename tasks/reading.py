"""What the solutions of every family have to read."""

from mockcorp.taskkit import Desk, Row


def read_page(desk: Desk, title: str, *, superseded: bool = False) -> str:
    """The text of a wiki page. For a policy, of the version in force or the one it replaced."""
    versions = [page for page in desk.all("wiki_list_pages", q=title) if page["title"] == title]
    (page,) = (page for page in versions if page["standing"] in ("in_force", None))
    page_id = page["supersedes_id"] if superseded else page["id"]
    return str(desk.call("wiki_get_page", page_id=page_id)["body"])


def named(desk: Desk, tool: str, name: str) -> list[Row]:
    """The items of a list that have exactly this name."""
    return [row for row in desk.all(tool, q=name) if row["name"] == name]


def colleague(desk: Desk, name: str) -> Row:
    (person,) = named(desk, "directory_list_people", name)
    return person


def letters(desk: Desk, query: str, **filters: str) -> list[Row]:
    """The messages that a search finds, in full and oldest first."""
    found = desk.all("email_list_messages", q=query, sort="created_at", **filters)
    return [desk.call("email_get_message", message_id=message["id"]) for message in found]
