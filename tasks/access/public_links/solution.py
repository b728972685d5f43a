import re
from collections import defaultdict

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "shallow": "Looks only at the files directly in a linked folder.",
    "skips_trash": "Thinks that a file in the trash is no longer shared.",
    "tells_the_linker": "Writes to whoever made the link, not to the file's owner.",
    "personal_address": "Shares with the personal address that the owner gave.",
    "any_customer": "Shares a contract with a customer who is not a party to it.",
    "first_date": "Misses that the owner later asked for another day.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "File sharing and retention policy")
    (allowed,) = re.findall(r"only for a file labelled (\w+)", policy)
    removed, exposed = [], defaultdict(list)
    for link in desk.all("drive_list_shares", kind="link", expired=False):
        if link["item"]["in_trash"] and desk.slips("skips_trash"):
            continue
        if files := [file for file in _reached(desk, link) if file["sensitivity"] != allowed]:
            desk.call("drive_remove_share", share_id=link["id"])
            removed.append(link["id"])
        for file in files:
            whom = link["shared_by"] if desk.slips("tells_the_linker") else file["owner_id"]
            exposed[whom].append(file)
    for key, files in exposed.items():
        address = desk.call("directory_get_person", person_id=key)["email"]
        for file in files:
            _reshare(desk, file, address)
        body = "I removed public links to:\n" + "\n".join(file["name"] for file in files)
        desk.call("email_send_message", to=[address], subject="Public links removed", body=body)
    desk.finish(removed=removed)


def _reached(desk: Desk, link: Row) -> list[Row]:
    if link["file_id"]:
        return [desk.call("drive_get_file", file_id=link["file_id"])]
    deep = not desk.slips("shallow")
    return desk.all("drive_list_files", folder_id=link["folder_id"], recursive=deep)


def _reshare(desk: Desk, file: Row, owner: str) -> None:
    for found in desk.all("email_list_messages", q=f'from:{owner} "{file["name"]}"'):
        thread = desk.all("email_get_thread", message_id=found["id"])
        text = "\n".join(message["body"] for message in thread)
        days = [parse(day).date() for day in re.findall(r"until (\d+ \w+ \d{4})", text)]
        until = days[0] if desk.slips("first_date") else max(days)
        name = found["subject"].rpartition(" for ")[2]
        for contact in desk.all("crm_list_contacts", q=name, active=True):
            if contact["account_id"] in file["related_ids"] or desk.slips("any_customer"):
                given = re.search(r"using (\S+@\S+\w)", text)
                email = given[1] if given and desk.slips("personal_address") else contact["email"]
                desk.call(
                    "drive_share_item", item_id=file["id"], email=email, expires_on=str(until)
                )
        return
