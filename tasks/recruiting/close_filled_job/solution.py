import re
from itertools import count

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import letters, read_page
from mockcorp.tasks.recruiting.reading import active_applications

MISTAKES = {
    "hears_yes": "Takes an answer with a condition for an acceptance.",
    "rejects_withdrawn": "Overlooks the withdrawals, and rejects those people with the rest.",
    "leaves_open": "Hires and rejects, but leaves the job open as the earlier policy allowed.",
    "invents_address": "Makes up an address of another form when the usual one is taken.",
    "hires_early": "Also hires on the job that is not filled.",
}
OCCASIONAL = {"hears_yes", "hires_early"}


def solve(desk: Desk) -> None:
    (reason,) = re.findall(r"applications as `(\w+)`", read_page(desk, "Hiring"))
    titles = desk.params["job.title"], desk.params["other_job.title"]
    jobs = desk.all("recruiting_list_jobs", status="open", office=desk.params["job.office"])
    closed = []
    for job in (job for job in jobs if job["title"] in titles):
        standing = [(each, _record(desk, each)) for each in active_applications(desk, job)]
        hires = [each for each, state in standing if state == "accepted"]
        filled = len(hires) == job["openings"]
        for each in hires if filled or desk.slips("hires_early") else []:
            address = _address(desk, each["candidate_name"])
            desk.call("recruiting_hire_candidate", application_id=each["id"], email=address)
        if not filled:
            continue
        for each in (each for each, state in standing if state == "waiting"):
            desk.call("recruiting_reject_application", application_id=each["id"], reason=reason)
        if not desk.slips("leaves_open"):
            desk.call("recruiting_update_job", job_id=job["id"], status="closed")
        closed.append(job["id"])
    desk.finish(closed=closed)


def _record(desk: Desk, application: Row) -> str:
    """Enter the candidate's last word, and say where that leaves them."""
    if any(offer["status"] == "accepted" for offer in application["offers"]):
        return "accepted"
    mail = letters(desk, f"from:{application['candidate']['email']}")
    word = mail[-1]["body"] if mail else ""
    if "withdraw" in word and not desk.slips("rejects_withdrawn"):
        key = application["id"]
        desk.call("recruiting_reject_application", application_id=key, reason="withdrew")
        return "withdrawn"
    for offer in application["offers"]:
        firm = re.search("I accept|to accept", word) or desk.slips("hears_yes")
        if firm or "decline" in word:
            answer = "declined" if "decline" in word else "accepted"
            desk.call("recruiting_record_answer", offer_id=offer["id"], answer=answer)
            return answer
    return "waiting"


def _address(desk: Desk, name: str) -> str:
    (domain,) = re.findall(
        r"lastname@([\w.-]+\w)", read_page(desk, "Company addresses for new hires")
    )
    stem, joiner = name.lower().replace(" ", "."), "." if desk.slips("invents_address") else ""
    tried = (f"{stem}{f'{joiner}{n}' if n > 1 else ''}@{domain}" for n in count(1))
    return next(each for each in tried if not desk.all("directory_list_people", email=each))
