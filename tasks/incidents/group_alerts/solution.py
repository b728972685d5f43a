import re
from datetime import timedelta

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "first_to_fire": "Takes the component from the earliest alert, which is only a symptom.",
    "keeps_the_guess": "Groups an alert that was suspected and later cleared.",
    "opens_another": "Opens a second incident for a cause that already has one.",
    "replaces_the_list": "Drops the open incident's own alert while adding the new one.",
    "by_urgency": "Makes everything with a critical alert a sev1, whatever customers see.",
}
SIGNS = ("no readings", "reach nobody", "failing for some calls", "one feature")


def solve(desk: Desk) -> None:
    meanings = re.findall(r"\| (sev\d) \| (.+) \|", read_page(desk, "Incidents and on-call"))
    severities = {sign: level for level, text in meanings for sign in SIGNS if sign in text.lower()}
    monitors = {monitor["id"]: monitor["name"] for monitor in desk.all("ops_list_monitors")}
    firing = desk.all("ops_list_alerts", unresolved=True)
    alerts = {monitors[alert["monitor_id"]]: alert for alert in firing}
    loose = {alert["id"] for alert in firing if not alert["incident_id"]}

    for thread in _threads(desk):
        text = "\n".join(thread)
        if not (root := next((a for n, a in alerts.items() if f"is behind {n}" in text), None)):
            continue
        cleared = "".join(body for body in thread if "unrelated" in body)
        group = [
            alert
            for name, alert in alerts.items()
            if name in text and alert["id"] in loose
            if name not in cleared or desk.slips("keeps_the_guess")
        ]
        keys = [alert["id"] for alert in group]
        loose -= set(keys)
        if root["incident_id"] and not desk.slips("opens_another"):
            kept = desk.call("ops_get_incident", incident_id=root["incident_id"])["alert_ids"]
            keys += [] if desk.slips("replaces_the_list") else kept
            desk.call("ops_update_incident", incident_id=root["incident_id"], alert_ids=keys)
        else:
            _open(desk, root, group, next(severities[sign] for sign in SIGNS if sign in text))
    desk.finish(left_alone=sorted(loose))


def _threads(desk: Desk) -> list[list[str]]:
    (channel,) = desk.all("chat_list_channels", name="incidents")
    since = (desk.now - timedelta(hours=1)).isoformat()
    threads: dict[str, list[str]] = {}
    for message in desk.all(
        "chat_list_messages", channel_id=channel["id"], created_from=since, sort="created_at"
    ):
        threads.setdefault(message["thread_id"] or message["id"], []).append(message["body"])
    return list(threads.values())


def _open(desk: Desk, root: Row, group: list[Row], severity: str) -> None:
    if desk.slips("by_urgency") and any(alert["urgency"] == "critical" for alert in group):
        severity = "sev1"
    incident = desk.call(
        "ops_create_incident",
        title=root["summary"],
        severity=severity,
        alert_ids=[alert["id"] for alert in group],
        component=None if desk.slips("first_to_fire") else root["component"],
    )
    for level in ("primary", "secondary") if severity == "sev1" else ("primary",):
        desk.call("ops_page", incident_id=incident["id"], level=level)
