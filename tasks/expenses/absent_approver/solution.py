from datetime import timedelta
from decimal import Decimal
from functools import cache

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "leaves_early": "Forwards once, and misses that a new approver has gone away too.",
    "any_delegate": "Counts a delegate even for their own report, or one above their limit.",
    "lapsed_cover": "Counts a delegation that has ended or was revoked.",
    "ignores_delegates": "Forwards every report of an absent approver.",
}


def solve(desk: Desk) -> None:
    read_page(desk, "Expenses policy")
    moved = _reroute(desk)
    if not desk.slips("leaves_early"):
        desk.wait_until(desk.clock() + timedelta(minutes=30))
        moved += _reroute(desk)
    desk.finish(forwarded=sorted(set(moved)))


def _reroute(desk: Desk) -> list[str]:
    approvers = {row["person_id"]: row for row in desk.all("expenses_list_approvers")}
    now = desk.clock()

    def limit(key: str) -> Decimal:
        return Decimal(approvers[key]["amount"] if key in approvers else 0)

    @cache
    def away(key: str) -> bool:
        span = {"since": now.isoformat(), "until": (now + timedelta(minutes=1)).isoformat()}
        agenda = desk.all("calendar_list_occurrences", person_id=key, **span)
        return any(entry["kind"] == "out_of_office" for entry in agenda)

    @cache
    def manager(key: str) -> str:
        return str(desk.call("directory_get_person", person_id=key)["manager_id"])

    def covers(cover: Row, report: Row) -> bool:
        running = cover["starts_on"] <= str(now.date()) <= cover["ends_on"] and not cover["revoked"]
        key = cover["delegate_id"]
        able = key != report["person_id"] and limit(key) >= Decimal(report["total"])
        return (running or desk.slips("lapsed_cover")) and (able or desk.slips("any_delegate"))

    moved = []
    for report in desk.all("expenses_list_reports", status="submitted"):
        key = report["approver_id"]
        delegations = [] if desk.slips("ignores_delegates") else approvers[key]["delegations"]
        if not away(key) or any(covers(cover, report) for cover in delegations):
            continue
        while away(key) or limit(key) < Decimal(report["total"]):
            key = manager(key)
        desk.call("expenses_forward_report", report_id=report["id"], approver_id=key)
        moved.append(report["id"])
    return moved
