import json
import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "backup_alone": "Takes the columns from the backup, over all that was written since.",
    "latest_backup": "Starts from last night's backup, which has the damage in it.",
    "spares_edited_rows": "Leaves a row alone if any of its fields was written since the release.",
    "replays_refusals": "Replays writes that the portal refused.",
    "only_what_was_reported": "Mends one of the two columns that the migration damaged.",
    "only_this_customer": "Leaves the other customers' sensors damaged.",
    "undoes_the_release": "Also puts the delays back, which a good migration converted.",
    "forgets_the_migration": "Deletes the bad migration's row, so that it would run again.",
    "counts_all_customers": "Tells the customer how many sensors were corrected in all.",
}
ALTERNATIVES = {"from_a_dump": "Keeps a dump, and builds a new file from it with the repair."}
DATABASE = "var/portal.db"


def solve(desk: Desk) -> None:
    domain = read_ticket(desk)["requester_email"].partition("@")[2]
    desk.read("docs/portal.md")
    (customer,) = _ask(desk, f"SELECT id FROM customers WHERE domain = '{domain}'")
    (last,) = _ask(desk, "SELECT max(applied_at) AS at FROM schema_migrations")
    columns = re.findall(r"SET (\w+)", desk.shell("cat migrations/*tidy*"))
    columns = columns[:1] if desk.slips("only_what_was_reported") else columns
    columns += ["delay"] * desk.slips("undoes_the_release")

    entered, repair, own = _as_entered(desk, last["at"]), [], 0
    for row in _ask(desk, "SELECT * FROM sensors"):
        theirs = row["customer_id"] == customer["id"]
        if desk.slips("only_this_customer") and not theirs:
            continue
        if desk.slips("spares_edited_rows") and row["updated_at"] > last["at"]:
            continue
        right = entered.get(row["id"], row)
        if wrong := [f"{c} = {_literal(right[c])}" for c in columns if right[c] != row[c]]:
            repair.append(f"UPDATE sensors SET {', '.join(wrong)} WHERE id = {row['id']};")
            own += theirs
    count = len(repair) if desk.slips("counts_all_customers") else own
    if desk.slips("forgets_the_migration"):
        version = int(desk.shell("cd migrations; ls *tidy*")[:4])
        repair.append(f"DELETE FROM schema_migrations WHERE version = {version};")

    script = "\n".join(["<<'SQL'", "BEGIN;", *repair, "COMMIT;", "SQL"])
    if desk.takes("from_a_dump"):
        desk.shell(f"sqlite3 {DATABASE} .dump | tee backups/before.sql | sqlite3 /tmp/new.db")
        desk.shell(f"sqlite3 -bail /tmp/new.db {script}\nmv /tmp/new.db {DATABASE}")
    else:
        desk.shell(f"sqlite3 -bail {DATABASE} {script}")
    answer_ticket(desk, f"We corrected {count} of your sensors. Your own changes are all kept.")
    desk.finish()


def _as_entered(desk: Desk, released: str) -> dict[int, Row]:
    """The last whole backup from before the release, with every later write laid over it."""
    whole = sorted(desk.shell("grep -l '^COMMIT;' backups/*").split())
    if not desk.slips("latest_backup"):
        whole = [path for path in whole if path <= f"backups/portal-{released[:10]}.sql"]
    query = f"sqlite3 -json :memory: '.read {whole[-1]}' 'SELECT * FROM sensors'"
    rows = {row["id"]: row for row in json.loads(desk.shell(query))}
    taken = re.findall(r"\d[\d-]+", whole[-1])[0] + "T02"
    log = "" if desk.slips("backup_alone") else desk.shell("cat var/log/writes-*.jsonl")
    for write in map(json.loads, log.splitlines()):
        if write["at"] > taken and (write["status"] < 300 or desk.slips("replays_refusals")):
            rows.setdefault(write["sensor"], {}).update(write["sent"])
    return rows


def _ask(desk: Desk, query: str) -> list[Row]:
    return list(json.loads(desk.shell(f'sqlite3 -json {DATABASE} "{query}"')))


def _literal(value: str | int) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)
