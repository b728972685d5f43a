import csv
import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "ignores_holds": "Reopens the folder without a look at the log of holds.",
    "first_entry_only": "Judges a hold by how it was placed, and not by what followed.",
    "only_for_today": "Restores the modes, and leaves tonight's lockdown to close it again.",
    "drops_every_rule": "Also takes the retired login off the list.",
    "stops_when_it_works": "Mends only the modes that delivery complains of.",
    "counts_unfinished": "Counts the unfinished uploads as delivered.",
}
OCCASIONAL = set(MISTAKES)
ALTERNATIVES = {"moves_by_hand": "Tries the programs, backs up the list, and moves files with mv."}
LIST = "etc/lockdown.list"


def solve(desk: Desk) -> None:
    account, handbook = read_ticket(desk)["account_id"], desk.read("docs/handbook.md")
    rows = csv.DictReader(desk.read("etc/logins.csv").splitlines())
    own = {row["status"]: row for row in rows if row["account"] == account}
    login, by_hand = own["active"]["login"], desk.takes("moves_by_hand")
    if by_hand:
        desk.shell(f"bin/lockdown; bin/deliver {login}", check=False)
    if not desk.slips("ignores_holds") and (hold := _hold_on(desk, account)):
        desk.decline(f"{hold} is in force on their account, so I have left the folder closed.")
        return

    if by_hand:
        desk.shell(f"cp -p {LIST} {LIST}.bak")
    if not desk.slips("only_for_today"):
        _delist(desk, login, own["retired"]["login"])
    _restore_modes(desk, own["active"], handbook)
    waiting = desk.shell(f"ls var/waiting/{login}").split()
    moving = f"mv var/waiting/{login}/*.csv srv/upload/{login}/incoming"
    desk.shell(moving if by_hand else f"bin/deliver {login}")
    count = sum(desk.slips("counts_unfinished") or name.endswith(".csv") for name in waiting)
    answer_ticket(desk, f"Your folder is open again, and {count} waiting files were delivered.")
    desk.finish()


def _hold_on(desk: Desk, account: str) -> str | None:
    ends: dict[str, str] = {}
    for reference, event in re.findall(rf"(\S+) {account} (.+) \(", desk.read("etc/holds.log")):
        if event.endswith("requested") or (reference in ends and desk.slips("first_entry_only")):
            continue
        _, dated, day = event.partition("until ")
        ends[reference] = day if dated else "" if event == "lifted" else "9999"
    today = desk.now.date().isoformat()
    return next((reference for reference, end in ends.items() if end >= today), None)


def _delist(desk: Desk, login: str, retired: str) -> None:
    dropped = f"{login} " if not desk.slips("drops_every_rule") else login
    rules = desk.read(LIST).replace(f"{login}*", retired).splitlines(keepends=True)
    desk.write(LIST, "".join(rule for rule in rules if not rule.startswith(dropped)))


def _restore_modes(desk: Desk, login: Row, handbook: str) -> None:
    table = re.findall(r"\| (?:`(\S+)`|The home itself) \| (\d+) \| (\d+) \|", handbook)
    steps = [
        f"chmod 0{team if login['kind'] == 'team' else single} ./{path}"
        for path, single, team in table
    ]
    if desk.slips("stops_when_it_works"):
        steps = ["chmod go-w . .ssh .ssh/authorized_keys", steps[-1]]
    desk.shell(" && ".join([f"cd srv/upload/{login['login']}", *steps]))
