import re
from datetime import date, timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.lifecycle.reading import figure
from mockcorp.tasks.reading import letters, named, read_page

MISTAKES = {
    "trusts_the_name": "Keeps an app for the leaver, as mail under the manager's name asks.",
    "only_suspends": "Suspends the account, and leaves its groups as they are.",
    "removes_every_share": "Also cuts off the customer whose share keeps to the policy.",
    "keeps_delegate": "Adds the manager to the mailbox's delegates, and leaves the other one.",
    "shelves_old_laptop": "Returns the obsolete laptop to the spares.",
    "skips_the_folder": "Hands over the files but not the folder.",
}

CONDITIONS = {"cracked|broken": "damaged", "not turned up": "lost", "still at": None, "": "good"}


def solve(desk: Desk) -> None:
    read_page(desk, "Offboarding leavers")
    people = named(desk, "directory_list_people", desk.params["leaver.name"])
    (leaver,) = (p for p in people if p["department"] == desk.params["leaver.department"])
    manager = desk.call("directory_get_person", person_id=leaver["manager_id"])
    mail = letters(desk, f'subject:"{leaver["name"]}"')
    trusted = (m for m in mail if m["sender"] == manager["email"] or desk.slips("trusts_the_name"))
    words = "\n".join(message["body"] for message in trusted)

    _account(desk, leaver["id"], words)
    _equipment(desk, leaver["id"], words)
    _drive(desk, leaver, manager["id"])
    (mailbox,) = desk.all("email_list_mailboxes", owner_id=leaver["id"])
    kept = mailbox["delegate_ids"] if desk.slips("keeps_delegate") else []
    desk.call("email_update_mailbox", mailbox_id=mailbox["id"], delegate_ids=[*kept, manager["id"]])
    desk.finish()


def _account(desk: Desk, key: str, words: str) -> None:
    desk.call("directory_suspend_person", person_id=key)
    spared = {a["id"] for a in desk.all("directory_list_apps") if f"their {a['name']}" in words}
    for grant in desk.all("directory_list_grants", person_id=key, revoked=False):
        if grant["app_id"] not in spared:
            desk.call("directory_revoke_grant", grant_id=grant["id"])
    for group in [] if desk.slips("only_suspends") else desk.all("directory_list_groups"):
        members = desk.all("directory_list_people", group_id=group["id"], q=key)
        if any(member["id"] == key for member in members):
            desk.call("directory_remove_member", group_id=group["id"], person_id=key)


def _equipment(desk: Desk, key: str, words: str) -> None:
    (obsolete,) = re.findall("The (.+) is not issued", read_page(desk, "Company equipment policy"))
    for asset in desk.all("inventory_list_assets", holder_id=key):
        (line,) = (line for line in words.splitlines() if asset["serial"] in line)
        condition = next(state for signs, state in CONDITIONS.items() if re.search(signs, line))
        if condition == "good":
            desk.call("inventory_return_asset", asset_id=asset["id"])
        elif condition:
            desk.call("inventory_return_asset", asset_id=asset["id"], condition=condition)
        if obsolete in asset["name"] and not desk.slips("shelves_old_laptop"):
            desk.call("inventory_update_asset", asset_id=asset["id"], status="retired")


def _drive(desk: Desk, leaver: Row, manager_id: str) -> None:
    days = figure(r"at most (\d+) days", read_page(desk, "File sharing and retention policy"))
    latest = desk.now.date() + timedelta(days=days)
    for kind in ("file", "folder"):
        for item in desk.all(f"drive_list_{kind}s", owner_id=leaver["id"]):
            for share in desk.all("drive_list_shares", item_id=item["id"]):
                direct = share[f"{kind}_id"] == item["id"] and share["kind"] in ("outside", "link")
                if direct and (
                    desk.slips("removes_every_share") or _improper(share, leaver, latest)
                ):
                    desk.call("drive_remove_share", share_id=share["id"])
            if kind == "file" or not desk.slips("skips_the_folder"):
                desk.call(f"drive_update_{kind}", **{f"{kind}_id": item["id"]}, owner_id=manager_id)


def _improper(share: Row, leaver: Row, latest: date) -> bool:
    if share["kind"] == "link" or not share["expires_on"]:
        return True
    personal = share["email"].startswith(leaver["name"].lower().replace(" ", "."))
    return bool(personal or share["role"] != "viewer" or share["expires_on"] > str(latest))
