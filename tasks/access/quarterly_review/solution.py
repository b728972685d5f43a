import csv
import re
from datetime import date

from dateutil.parser import parse

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "old_policy": "Allows the idle time of the superseded policy.",
    "export_only": "Misses a sign-in since the export.",
    "never_is_idle": "Revokes a new grant that has not been used yet.",
    "anyones_word": "Takes an exception from someone who does not own the app.",
    "first_word": "Misses that an exception was later extended or ended.",
    "keeps_admins": "Leaves a second administrator in place.",
}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Access reviews", superseded=desk.slips("old_policy"))
    (limit,) = map(int, re.findall(r"more than (\d+) days", policy))
    apps = desk.all("directory_list_apps", sensitive=True)
    named = [app for app in apps if app["name"] in desk.params["app_names"]]
    desk.finish(lost_access=[key for app in named for key in _review(desk, app, limit)])


def _review(desk: Desk, app: Row, limit: int) -> list[str]:
    owner = desk.call("directory_get_person", person_id=app["owner_id"])
    used, lost, lines = _last_use(desk, app), [], ["This quarter's changes:"]
    for grant in desk.all("directory_list_grants", app_id=app["id"], revoked=False):
        person = desk.call("directory_get_person", person_id=grant["person_id"])
        unused = str(date.min) if desk.slips("never_is_idle") else grant["created_at"][:10]
        last = used.get(person["id"]) or used.get(person["email"]) or unused
        belongs = f"the {person['department']} department" in app["description"]
        stays = (
            person["status"] != "left"
            and (desk.now.date() - date.fromisoformat(last)).days <= limit
            and (belongs or _excepted(desk, app, owner, person))
        )
        too_high = grant["level"] == "admin" and person["id"] != owner["id"]
        if not stays:
            desk.call("directory_revoke_grant", grant_id=grant["id"])
            lost.append(person["id"])
            lines.append(f"{person['name']}: removed")
        elif too_high and not desk.slips("keeps_admins"):
            desk.call("directory_revoke_grant", grant_id=grant["id"])
            desk.call("directory_create_grant", person_id=person["id"], app_id=app["id"])
            lines.append(f"{person['name']}: lowered to member")
    subject = f"Access review: {app['name']}"
    desk.call("email_send_message", to=[owner["email"]], subject=subject, body="\n".join(lines))
    return lost


def _last_use(desk: Desk, app: Row) -> dict[str, str]:
    """Days by address from the export, and by person id from the sign-ins since."""
    exports = desk.all("drive_list_files", q=f"{app['name']} usage", type="csv")
    latest = max(exports, key=lambda file: file["revised_at"])
    rows = csv.DictReader(desk.call("drive_extract_text", file_id=latest["id"])["text"].split("\n"))
    used = {row["user"]: row["last_used"] for row in rows if row["last_used"] != "never"}
    if not desk.slips("export_only"):
        for entry in desk.all("directory_list_sign_ins", app_id=app["id"], result="success"):
            used.setdefault(entry["person_id"], entry["created_at"][:10])
    return used


def _excepted(desk: Desk, app: Row, owner: Row, person: Row) -> bool:
    found = desk.all("email_list_messages", q=f'"{person["name"]}" "{app["name"]}"')
    letters = [m for m in found if m["sender"] == owner["email"] or desk.slips("anyones_word")]
    if not letters:
        return False
    choose = min if desk.slips("first_word") else max
    letter = choose(letters, key=lambda message: message["created_at"])
    body = desk.call("email_get_message", message_id=letter["id"])["body"]
    day = re.match(r"[^\n]* until (\d+ \w+ \d{4})", body)
    return day is not None and parse(day[1]).date() >= desk.now.date()
