import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "skips_the_check": "Sets up the starter whose right to work is not checked yet.",
    "obliges_anyone": "Grants an app that someone other than the starter's manager asked for.",
    "ignores_owner": "Grants the sensitive app as the manager asked, whatever its owner said.",
    "any_spare": "Issues a spare of the right model from the wrong end of the shelf.",
    "forgets_the_term": "Gives a fixed-term starter the department's sensitive apps.",
}
OCCASIONAL = {"forgets_the_term"}


def solve(desk: Desk) -> None:
    policy = read_page(desk, "Setting up new starters")
    equipment = read_page(desk, "Company equipment policy")
    apps = {app["name"]: app for app in desk.all("directory_list_apps")}
    groups = {group["name"]: group["id"] for group in desk.all("directory_list_groups")}
    day, held_back = desk.params["day"], []
    for starter in desk.all("hr_list_employees", started_from=day, started_to=day):
        key = starter["person_id"]
        (check,) = desk.all("hr_list_checklist_items", person_id=key, q="right to work")
        if not check["done"] and not desk.slips("skips_the_check"):
            held_back.append(key)
            continue
        for name in ("All staff", f"{starter['office']} office", f"{starter['department']} team"):
            desk.call("directory_add_member", group_id=groups[name], person_id=key)
        held = {grant["app_id"] for grant in desk.all("directory_list_grants", person_id=key)}
        levels = _standard(desk, starter, policy, apps) | _requested(desk, starter, apps)
        for app_id, level in levels.items():
            if app_id not in held:
                desk.call("directory_create_grant", person_id=key, app_id=app_id, level=level)
        spare = _spare(desk, starter, equipment, "purchased earliest" in policy)
        desk.call("inventory_assign_asset", asset_id=spare["id"], person_id=key)
    desk.finish(held_back=held_back)


def _standard(desk: Desk, starter: Row, policy: str, apps: dict[str, Row]) -> dict[str, str]:
    (everyones,) = re.findall("Everyone gets (.+?),", policy)
    (theirs,) = re.findall(rf"\| {starter['department']} \| (.+) \|", policy)
    limited = starter["contract"] == "fixed_term" and not desk.slips("forgets_the_term")
    listed = (app for name, app in apps.items() if name in f"{everyones}, {theirs}")
    return {app["id"]: "member" for app in listed if not (limited and app["sensitive"])}


def _requested(desk: Desk, starter: Row, apps: dict[str, Row]) -> dict[str, str]:
    def address(person_id: str) -> str:
        return str(desk.call("directory_get_person", person_id=person_id)["email"])

    mail, manager, levels = (
        letters(desk, f'"{starter["name"]}"'),
        address(starter["manager_id"]),
        {},
    )
    for message in (m for m in mail if m["sender"] == manager or desk.slips("obliges_anyone")):
        for app in (app for name, app in apps.items() if name in message["body"]):
            words = message["body"]
            if app["sensitive"] and not desk.slips("ignores_owner"):
                owner = address(app["owner_id"])
                words = " ".join(m["body"] for m in mail if m["sender"] == owner)
            for level in re.findall("viewer|member", words):
                levels[app["id"]] = level
    return levels


def _spare(desk: Desk, starter: Row, equipment: str, oldest_first: bool) -> Row:
    ((teams, theirs, usual),) = re.findall(
        r"\. ([\w ]+) get the (.+?), and everyone else the (.+?)\.", equipment
    )
    model = theirs if starter["department"] in teams else usual
    local = {s["id"] for s in desk.all("inventory_list_sites") if s["office"] == starter["office"]}
    spares = desk.all("inventory_list_assets", status="available", q=f'"{model}"')
    choose = min if oldest_first != desk.slips("any_spare") else max
    return choose(
        [s for s in spares if s["site_id"] in local] or spares, key=lambda s: s["purchased_on"]
    )
