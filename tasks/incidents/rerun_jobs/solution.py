from datetime import timedelta
from graphlib import TopologicalSorter

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "tries_it": "Reruns the first job at once, to see whether it works.",
    "rotates_itself": "Rotates the expired secret without waiting for its owner.",
    "gives_up": "Declines as soon as it sees that the secret has expired.",
    "stale_list": "Goes by the jobs as they stood before the wait.",
    "links_only": "Orders the jobs by their links, and misses what a description says.",
}
OCCASIONAL = {"stale_list", "links_only"}


def solve(desk: Desk) -> None:
    read_page(desk, "Rerunning jobs")
    jobs = desk.all("ops_list_jobs")
    (root,) = (job for job in jobs if job["name"] == desk.params["root.name"])
    (key,) = desk.all("ops_list_integrations", q=root["integration_id"])
    if desk.slips("gives_up"):
        desk.decline(f"The secret of {key['name']} has expired.", rerun=[])
        return
    if desk.slips("tries_it"):
        desk.call("ops_rerun_job", job_id=root["id"])
    if desk.slips("rotates_itself"):
        desk.call("ops_rotate_secret", integration_id=key["id"])
    elif "no new key" in (word := _await_word(desk, key)):
        desk.decline(f"It cannot be done today. The key's owner says: {word}", rerun=[])
        return

    if not desk.slips("stale_list"):
        jobs = desk.all("ops_list_jobs")
    rerun, held = [], set[str]()
    for job in _in_order(desk, root["id"], jobs):
        if job["status"] == "paused" or held.intersection(job["depends_on_ids"]):
            held.add(job["id"])
        elif job["last_status"] != "succeeded":
            desk.call("ops_rerun_job", job_id=job["id"])
            rerun.append(job["id"])
    desk.finish(rerun=rerun)


def _await_word(desk: Desk, key: Row) -> str:
    """What the key's owner says after their promise."""
    about = {"author_id": key["owner_id"], "q": key["name"], "created_from": str(desk.now.date())}
    while desk.clock() < desk.now + timedelta(hours=2):
        said = desk.all("chat_list_messages", **about)
        if replies := [message["body"] for message in said if message["thread_id"]]:
            return str(replies[0])
        desk.wait(900)
    return "Nothing, so there is no new key."


def _in_order(desk: Desk, root_id: str, jobs: list[Row]) -> list[Row]:
    by_id = {job["id"]: job for job in jobs}
    chain = {root_id}
    for key in TopologicalSorter({j["id"]: j["depends_on_ids"] for j in jobs}).static_order():
        if chain.intersection(by_id[key]["depends_on_ids"]):
            chain.add(key)
    needs = {key: list(by_id[key]["depends_on_ids"]) for key in sorted(chain)}
    for key in () if desk.slips("links_only") else needs:
        needs[key] += [o for o in needs if f'"{by_id[o]["name"]}"' in by_id[key]["description"]]
    return [by_id[key] for key in TopologicalSorter(needs).static_order()]
