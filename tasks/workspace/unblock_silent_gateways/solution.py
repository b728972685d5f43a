import csv
import re
from ipaddress import ip_network

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "reads_only_today": "Overlooks the gateway that stopped calling before the last rotations.",
    "trusts_a_forged_call": "Takes a call with a wrong signature for the gateway's own.",
    "admits_every_caller": "Lets in gateways that the asset records do not bear out.",
    "revives_the_revoked_key": "Activates every key that an entitled gateway signs with.",
    "opens_a_range": "Adds the provider's range, as the customer suggests.",
    "stops_at_the_logged_code": "Mends what the log shows, and does not try the calls again.",
}
OCCASIONAL = {"opens_a_range"}
ALTERNATIVES = {"with_sed": "Edits in place with sed, keeps backups, and adds rows at the end."}
KEYS, GATEWAYS = "etc/ingest/keys.csv", "etc/ingest/gateways.csv"


def solve(desk: Desk) -> None:
    domain = read_ticket(desk)["requester_email"].partition("@")[2]
    desk.read("docs/runbook.md")
    customers = _rows(desk, "data/customers.csv")
    (customer,) = (row["customer"] for row in customers if row["domain"] == domain)
    assets = {row["serial"]: row for row in _rows(desk, "data/assets.csv")}
    calls = _deserving(desk, customer, assets)
    logged = {call["result"] for call in calls}
    hasty = desk.slips("stops_at_the_logged_code")

    addresses = sorted({call["address"] for call in calls if call["result"] in ("R10", "R20")})
    if desk.slips("opens_a_range"):
        addresses = [str(ip_network(f"{address}/29", strict=False)) for address in addresses]
    if addresses:
        desk.shell(f"printf '%s\\n' {' '.join(addresses)} >> etc/ingest/networks/{customer}.txt")
    if not hasty or "R30" in logged:
        for key in sorted({call["key"] for call in calls}):
            _activate(desk, KEYS, key, key, customer)
    serials = sorted({call["serial"] for call in calls})
    registered = {row["serial"] for row in _rows(desk, GATEWAYS)}
    for serial in () if hasty else serials:
        mistyped = (
            next(iter(sorted(registered - assets.keys())), None) if serial in assets else None
        )
        _activate(desk, GATEWAYS, serial if serial in registered else mistyped, serial, customer)
    answer_ticket(
        desk, f"That is mended on our side. These can report again: {', '.join(serials)}."
    )
    desk.finish()


def _rows(desk: Desk, path: str) -> list[Row]:
    return list(csv.DictReader(desk.read(path).splitlines()))


def _deserving(desk: Desk, customer: str, assets: dict[str, Row]) -> list[Row]:
    """The customer's refused calls that the runbook lets Support do something about."""
    logs = "var/log/ingest.log" + ("" if desk.slips("reads_only_today") else "*")
    found = desk.shell(f"gzip -dcf {logs} | cut -d' ' -f2- | grep result=R | sort -u")
    calls = [dict(re.findall(r"(\w+)=(\S+)", line)) for line in found.splitlines()]
    revoked = {row["key"] for row in _rows(desk, KEYS) if row["state"] == "revoked"}
    entitled = {
        serial
        for serial, latest in assets.items()
        if latest["customer"] == customer and latest["event"] in ("shipped", "recovered")
    }
    return [
        call
        for call in calls
        if call["customer"] == customer
        if call["result"] != "R10" or desk.slips("trusts_a_forged_call")
        if call["serial"] in entitled or desk.slips("admits_every_caller")
        if call["key"] not in revoked or desk.slips("revives_the_revoked_key")
    ]


def _activate(desk: Desk, path: str, old: str | None, name: str, customer: str) -> None:
    """Puts an active row in place of the one named `old`, if there is one."""
    text, row = desk.read(path), f"{name},{customer},active"
    if row in text.splitlines():
        return
    if old is None:
        desk.write(path, f"{text}{row}\n")
    elif desk.takes("with_sed"):
        desk.shell(f"sed -i.bak -e '$a {row}' -e '/^{old},/d' {path}")
    else:
        desk.write(path, re.sub(f"(?m)^{old},.*", row, text))
