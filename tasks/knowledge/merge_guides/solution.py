import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "does_not_ask": "Keeps the surviving guide's cost code.",
    "old_policy": "Takes the length of a loan from the superseded policy.",
    "skips_the_thread": "Goes by the announcement of a courier, not by the reply under it.",
    "skips_the_reply": "Goes by a plan to move the kits that was called off.",
    "drops_details": "Corrects the older guide, and carries nothing over.",
    "leaves_links": "Does not look for pages that link to the archived guide.",
}
DISPUTED = re.compile("days|courier|cost code|cupboard")


def solve(desk: Desk) -> None:
    guides = [_guide(desk, desk.params[f"{which}.title"]) for which in ("one", "other")]
    kept, dropped = sorted(guides, key=lambda page: page["created_at"])
    texts = [kept["body"]] if desk.slips("drops_details") else [kept["body"], dropped["body"]]
    lines = [line for line in "\n".join(texts).splitlines() if not DISPUTED.search(line)]

    policy = read_page(desk, "Demo equipment", superseded=desk.slips("old_policy"))
    (days,) = re.findall(r"at most (\d+) days", policy)
    question = "The guides give different cost codes for shipping. Which is right?"
    (code,) = re.findall(
        r"S\d{3}\b", kept["body"] if desk.slips("does_not_ask") else desk.ask(question)
    )
    lines += [
        f"- A loan lasts at most {days} days.",
        f"- Send the kit with {_courier(desk)}, on cost code {code}.",
        f"- Return it to the {_cupboard(desk)} cupboard.",
    ]
    _rewrite(desk, kept, "\n".join(dict.fromkeys(lines)))
    for found in [] if desk.slips("leaves_links") else desk.all("wiki_list_pages", q=dropped["id"]):
        if found["id"] != dropped["id"]:
            page = desk.call("wiki_get_page", page_id=found["id"])
            _rewrite(desk, page, page["body"].replace(dropped["id"], kept["id"]))
    desk.call("wiki_archive_page", page_id=dropped["id"])
    desk.finish()


def _guide(desk: Desk, title: str) -> Row:
    (found,) = (page for page in desk.all("wiki_list_pages", q=title) if page["title"] == title)
    return desk.call("wiki_get_page", page_id=found["id"])


def _rewrite(desk: Desk, page: Row, body: str) -> None:
    desk.call("wiki_update_page", page_id=page["id"], body=body, base_revision=page["revision"])


def _courier(desk: Desk) -> str:
    (news,) = desk.all("chat_list_messages", q='"courier for demo kits"')
    replies = desk.call("chat_get_thread", message_id=news["id"])["replies"]
    thread = [news] if desk.slips("skips_the_thread") else [news, *replies]
    return str(re.findall(r"(?:kits is|Use) (\w+)", " ".join(m["body"] for m in thread))[-1])


def _cupboard(desk: Desk) -> str:
    found = desk.all("email_list_messages", q='subject:"demo kits"')
    text = " ".join(desk.call("email_get_message", message_id=m["id"])["body"] for m in found)
    stays = "move is off" in text and not desk.slips("skips_the_reply")
    return str(re.findall(rf"{'been in' if stays else 'them to'} the (\w+) cupboard", text)[0])
