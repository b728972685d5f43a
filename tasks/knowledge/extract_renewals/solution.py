import re
from datetime import date
from decimal import Decimal

from dateutil.parser import parse
from dateutil.relativedelta import relativedelta

from mockcorp.taskkit import Desk
from mockcorp.tasks.projects.reading import project_named
from mockcorp.tasks.reading import letters, read_page

MISTAKES = {
    "no_amendments": "Reads the agreements as first signed.",
    "unsigned_counts": "Applies an amendment that only the supplier signed.",
    "first_term_only": "Passes over agreements whose first term has already ended.",
    "one_rise": "Raises the first fee once, though it has risen before.",
    "no_mail": "Raises a task where notice has been given.",
    "all_renew": "Takes an agreement that expires for one that renews.",
}
DAY = r"(\d+ [A-Z]\w+ \d{4})"


def solve(desk: Desk) -> None:
    read_page(desk, "Renewing supplier agreements")
    project = project_named(desk, desk.params["project.name"])
    (folder,) = desk.all("drive_list_folders", q=f'"{desk.params["folder.name"]}"')
    files = desk.all("drive_list_files", folder_id=folder["id"])
    texts = [
        " ".join(desk.call("drive_extract_text", file_id=file["id"])["text"].split())
        for file in files
    ]
    for file, text in zip(files, texts, strict=True):
        if "Amendment" in text or ("then expires" in text and not desk.slips("all_renew")):
            continue
        supplier, _, number = file["name"].removesuffix(".pdf").rpartition(" ")
        deadline, fee = _next_renewal(desk, text, _amendments(desk, number, texts))
        in_range = desk.now.date() <= deadline <= parse(desk.params["until"]).date()
        if in_range and not _notice_given(desk, number):
            desk.call(
                "projects_create_task",
                project_id=project["id"],
                title=f"Review the renewal with {supplier}",
                description=f"If it renews, the annual fee will be {fee:,.2f}.",
                assignee_id=file["owner_id"],
                due_on=deadline,
            )
    desk.finish()


def _amendments(desk: Desk, number: str, texts: list[str]) -> list[str]:
    """Those that count, oldest first."""
    found = [text for text in texts if f"Amendment to agreement {number}" in text]
    signed = [t for t in found if t.count("Signed on") == 2 or desk.slips("unsigned_counts")]
    signed.sort(key=lambda text: parse(re.findall(DAY, text)[0]))
    return [] if desk.slips("no_amendments") else signed


def _next_renewal(desk: Desk, text: str, amendments: list[str]) -> tuple[date, Decimal]:
    """Its last day for notice, and the annual fee after it."""
    ((start, first),) = re.findall(rf"begins on {DAY} and is (\d+) months", text)
    later = int((re.findall(r"terms of (\d+) months", text) or [first])[0])
    rise = 1 + Decimal((re.findall(r"rises by (\d+)%", text) or [0])[0]) / 100
    renews_on, fee = parse(start).date() + relativedelta(months=int(first)), _fees(text)[0] * rise
    while renews_on <= desk.now.date() and not desk.slips("first_term_only"):
        renews_on += relativedelta(months=later)
        fee *= 1 if desk.slips("one_rise") else rise
    count, unit = re.findall(r"at least (\w+) (days|months)", " ".join([text, *amendments]))[-1]
    length = {"two": 2, "three": 3}.get(count) or int(count)
    notice = relativedelta(days=length) if unit == "days" else relativedelta(months=length)
    return renews_on - notice, [fee, *_fees(" ".join(amendments))][-1]


def _fees(text: str) -> list[Decimal]:
    return [Decimal(found.replace(",", "")) for found in re.findall(r"\d[\d,]*\.\d\d", text)]


def _notice_given(desk: Desk, number: str) -> bool:
    sent = [] if desk.slips("no_mail") else letters(desk, number)
    return any(re.search("our (formal )?notice", letter["body"]) for letter in sent)
