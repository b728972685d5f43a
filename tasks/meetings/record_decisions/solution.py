import re
from dataclasses import dataclass, field

from mockcorp.taskkit import Desk
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "every_voice": "Counts the observers' votes.",
    "old_charter": "Counts by the charter that was replaced.",
    "ignores_interest": "Counts the vote of a member who declared an interest afterwards.",
    "as_first_moved": "Records the amount from before the amendment.",
    "first_letter": "Goes by what Finance wrote first.",
    "keeps_both": "Leaves the replaced decision published.",
}
SIGNS = {"For.": 1, "In favour.": 1, "Yes from me.": 1}
SIGNS |= {"Against.": -1, "No from me.": -1, "I am opposed.": -1}
MONEY = r"([\d,]+ [A-Z]{3})"


@dataclass
class Motion:
    amount: str
    conditional: bool
    votes: dict[str, int] = field(default_factory=dict)


def solve(desk: Desk) -> None:
    charter = read_page(desk, desk.params["charter"], superseded=desk.slips("old_charter"))
    (name,) = re.findall('in the space "(.+?)"', charter)
    (space,) = (space for space in desk.all("wiki_list_spaces") if space["name"] == name)
    records = desk.all("wiki_list_pages", space_id=space["id"], status="published")
    latest = desk.all("notes_list_transcripts", q=f'"{desk.params["title"]}"')[0]
    transcript = desk.call("notes_get_transcript", transcript_id=latest["id"])["body"]
    for thing, motion in _motions(desk, transcript).items():
        if not _passed(desk, motion, charter) or (motion.conditional and not _funded(desk, thing)):
            continue
        day = latest["started_at"][:10]
        replaced = [page["id"] for page in records if thing in page["title"]]
        title = f"Decision of {day}: {thing}"
        body = f"On {day} the committee decided to spend {motion.amount} on the {thing}."
        body += "".join(f" This replaces {page_id}." for page_id in replaced)
        page = desk.call(
            "wiki_create_page", space_id=space["id"], kind="notes", title=title, body=body
        )
        desk.call("wiki_publish_page", page_id=page["id"])
        for page_id in [] if desk.slips("keeps_both") else replaced:
            desk.call("wiki_archive_page", page_id=page_id)
    desk.finish()


def _motions(desk: Desk, transcript: str) -> dict[str, Motion]:
    motions: dict[str, Motion] = {}
    thing = ""
    for speaker, words in re.findall(r"\] (.+?): (.+)", transcript):
        if moved := re.search(rf"spend {MONEY} on the (.+?)\.", words):
            thing = moved[2]
            motions[thing] = Motion(moved[1], "subject to Finance" in words)
        elif amended := re.search(f"make that {MONEY}", words):
            if not desk.slips("as_first_moved"):
                motions[thing].amount = amended[1]
        elif words in SIGNS:
            motions[thing].votes[speaker] = SIGNS[words]
        elif not desk.slips("ignores_interest"):
            for declared in re.findall("interest in the (.+?)[:,]", words):
                del motions[declared].votes[speaker]
    return motions


def _passed(desk: Desk, motion: Motion, charter: str) -> bool:
    members = charter.partition("Others may attend")[0]
    counted = (n for who, n in motion.votes.items() if who in members or desk.slips("every_voice"))
    if margin := sum(counted):
        return margin > 0
    return "chair voted for wins" in charter and motion.votes.get(desk.me["name"]) == 1


def _funded(desk: Desk, thing: str) -> bool:
    thread = letters(desk, f'subject:"Money for the {thing}"')
    return "I confirm" in thread[0 if desk.slips("first_letter") else -1]["body"]
