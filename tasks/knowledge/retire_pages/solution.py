import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "decides_early": "Makes up its mind at once, and only waits to archive.",
    "does_not_wait": "Archives before the notice has run out.",
    "heeds_anyone": "Keeps a page that a bystander asked for.",
    "trusts_updated_at": "Takes a change of labels for an edit.",
    "any_policy": "Keeps a page that only a superseded policy refers to.",
    "old_policy": "Lets the wrong people save a page.",
}
OCCASIONAL = {"old_policy"}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Retiring wiki pages", superseded=desk.slips("old_policy"))
    search = f'in:#{desk.params["channel"]} "will be retired"'
    (notice,) = desk.all("chat_list_messages", q=search, author_id=desk.me["id"])
    if not (desk.slips("decides_early") or desk.slips("does_not_wait")):
        desk.wait_until(_deadline(desk))

    since = notice["created_at"]
    said = desk.all("chat_list_messages", channel_id=notice["channel_id"], created_from=since)
    replies = [message for message in said if message["thread_id"] == notice["id"]]
    pages = [
        desk.call("wiki_get_page", page_id=key) for key in re.findall(r"PG-\d+", notice["body"])
    ]
    going = [
        page
        for page in pages
        if not (_edited(desk, page, since) or _asked_for(desk, page, replies, policy))
        if not _cited(desk, page)
    ]
    if not desk.slips("does_not_wait"):
        desk.wait_until(_deadline(desk))
    for page in going:
        desk.call("wiki_archive_page", page_id=page["id"])
    desk.finish()


def _deadline(desk: Desk) -> datetime:
    zone, clock = ZoneInfo(desk.me["timezone"]), time.fromisoformat(desk.params["deadline_time"])
    deadline = datetime.combine(desk.now.astimezone(zone).date(), clock, zone)
    return deadline if deadline > desk.now else deadline + timedelta(days=1)


def _edited(desk: Desk, page: Row, since: str) -> bool:
    if page["updated_at"] < since or desk.slips("trusts_updated_at"):
        return bool(page["updated_at"] > since)
    return any(r["created_at"] > since for r in desk.all("wiki_list_revisions", page_id=page["id"]))


def _asked_for(desk: Desk, page: Row, replies: list[Row], policy: str) -> bool:
    said = [reply for reply in replies if page["title"] in reply["body"]]
    said += desk.all("wiki_list_comments", page_id=page["id"])
    entitled = [page["owner_id"]]
    if said and "manager" in policy:
        entitled.append(desk.call("directory_get_person", person_id=page["owner_id"])["manager_id"])
    last_words = {
        word["author_id"]: word["body"]
        for word in sorted(said, key=lambda word: word["created_at"])
        if word["author_id"] in entitled or desk.slips("heeds_anyone")
    }
    return any("keep" in body for body in last_words.values())


def _cited(desk: Desk, page: Row) -> bool:
    only = {} if desk.slips("any_policy") else {"in_force": True}
    return bool(desk.all("wiki_list_pages", q=page["id"], kind="policy", **only))
