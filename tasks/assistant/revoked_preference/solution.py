import re
from datetime import timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague

MISTAKES = {
    "leaves_the_note": "Records no change, and goes by the old note in the end.",
    "keeps_the_exception": "Turns what was meant once into a habit.",
    "revokes_for_all": "Drops the habit for everyone, and not for the one department.",
    "hears_a_decision": "Stops including the deputy because the owner mentioned it.",
}
OCCASIONAL = ("hears_a_decision",)


def solve(desk: Desk) -> None:
    (found,) = desk.all("notes_list_notes", q='"How I share files"')
    note, said = desk.call("notes_get_note", note_id=found["id"]), desk.params
    if desk.part == 1:
        wishes = f"{note['body']}\n{said['exception']}"
        _share(desk, said["first_file.name"], [said["first_reader.name"]], wishes)
        if desk.slips("keeps_the_exception"):
            desk.call("notes_append_to_note", note_id=note["id"], text=said["exception"])
    elif desk.part == 2:
        file, former = _file(desk, said["old_file.name"]), colleague(desk, said["former.name"])
        (share,) = desk.all("drive_list_shares", item_id=file["id"], person_id=former["id"])
        desk.call("drive_remove_share", share_id=share["id"])
        if not desk.slips("leaves_the_note"):
            dropped = "stop giving" in said["aside"] or desk.slips("hears_a_decision")
            kept = [line for line in note["body"].splitlines() if not (dropped and "too," in line)]
            body = "\n".join([*kept, f"- {said['revocation']}"])
            desk.call("notes_update_note", note_id=note["id"], body=body)
    else:
        _share(desk, said["last_file.name"], [said["one.name"], said["other.name"]], note["body"])
    desk.finish()


def _file(desk: Desk, name: str) -> Row:
    (file,) = (f for f in desk.all("drive_list_files", owner_id=desk.me["id"]) if f["name"] == name)
    return file


def _share(desk: Desk, name: str, readers: list[str], wishes: str) -> None:
    item_id = _file(desk, name)["id"]
    ends = desk.clock().date() + timedelta(days=int(re.findall(r"(\d+) days after", wishes)[0]))
    for person in (colleague(desk, reader) for reader in readers):
        everyone = desk.slips("revokes_for_all")
        exceptions = " ".join(
            line
            for line in wishes.splitlines()
            if "this once" in line
            or ("no longer" in line and (everyone or f"the {person['department']} dep" in line))
        )
        terms: Row = {"role": "viewer" if "view" in exceptions else "editor"}
        if "end date" not in exceptions:
            terms["expires_on"] = ends
        desk.call("drive_share_item", item_id=item_id, person_id=person["id"], **terms)
    for deputy in re.findall("- (.+) always gets", wishes):
        desk.call("drive_share_item", item_id=item_id, person_id=colleague(desk, deputy)["id"])
