import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.analytics.reading import last_month, month_before, select
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "trusts_the_data": "Never checks whether the month is complete.",
    "misses_the_backfill": "Declines over a gap that has been filled.",
    "any_backfill": "Takes any backfill for the end of the gap.",
    "by_percentage": "Blames the customer with the steepest fall.",
    "misses_the_move": "Blames a customer whose sites only moved to another account.",
    "takes_the_guess": "Reports the latest note, which is a colleague's guess.",
}
OCCASIONAL = set(MISTAKES) - {"trusts_the_data"}

FALLS = """
SELECT account_id, total(iif(month = :before, sessions, 0)) AS was,
       total(iif(month = :before, sessions, -sessions)) AS lost
FROM usage JOIN customers USING (account_id)
WHERE region = :region AND month IN (:before, :month)
GROUP BY account_id
ORDER BY lost DESC
"""
SIGNS = {
    "sites_closed": "have shut|gave up",
    "trying_a_competitor": "rival|another supplier",
    "sign_in_fault": "locked out|login",
    "quiet_season": "slow time|off-season",
}


def solve(desk: Desk) -> None:
    (job_name,) = re.findall(r'job "(.+)"', read_page(desk, "Explaining a metric"))
    month, region = last_month(desk), desk.params["region"]
    if not desk.slips("trusts_the_data") and (run := _gap(desk, job_name, month, region)):
        desk.decline(f"Days are missing from {month} for {region}, as {run['id']} shows.")
        return
    rows = select(desk, FALLS, region=region, month=month, before=month_before(month))
    lost = {row["account_id"]: int(row["lost"]) for row in rows}
    for row in rows[: 0 if desk.slips("misses_the_move") else 3]:
        for note in desk.all("crm_list_activities", account_id=row["account_id"], q="sites moved"):
            for taker in re.findall(r"ACC-\d+", note["body"]):
                lost[row["account_id"]] += lost.pop(taker)
    key = max(lost, key=lost.__getitem__)
    if desk.slips("by_percentage"):
        key = max(rows, key=lambda row: row["lost"] / (row["was"] or 1))["account_id"]
    desk.finish(account_id=key, sessions_lost=lost[key], cause=_cause(desk, key))


def _gap(desk: Desk, job_name: str, month: str, region: str) -> Row | None:
    (job,) = (job for job in desk.all("ops_list_jobs", q=job_name) if job["name"] == job_name)
    runs = [run for run in desk.all("ops_list_runs", job_id=job["id"]) if month in run["output"]]
    if desk.slips("any_backfill") and len(runs) > 1:
        return None
    latest, *_ = local = [run for run in runs if region in run["output"]]
    if not latest["output"].endswith("missing: 0."):
        return latest
    return local[-1] if desk.slips("misses_the_backfill") else None


def _cause(desk: Desk, account_id: str) -> str:
    for note in desk.all("crm_list_activities", account_id=account_id, q="usage"):
        if "hunch" not in note["body"] or desk.slips("takes_the_guess"):
            for cause, signs in SIGNS.items():
                if re.search(signs, note["body"]):
                    return cause
    return "quiet_season"
