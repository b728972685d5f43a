import json
import re

from dateutil.parser import parse

from mockcorp.taskkit import Desk
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "only_the_crash": "Mends the crash, and does not hold the script against its format.",
    "cleans_the_data": "Deletes the nulls from the data, where the script should skip them.",
    "counts_the_header": "Tells the customer the number of lines.",
    "exports_for_all": "Also makes the files that other customers lack.",
}
ALTERNATIVES = {"with_a_backup": "Keeps a copy of the old script, and tries the new one in /tmp."}
KEY = 'reading["sensor"], reading["at"]'
MENDS = {
    f"found.setdefault(({KEY}), reading)": f"found[{KEY}] = reading",
    "{tenths // 10}.{tenths % 10}": "{tenths / 10:.1f}",
    "if taken.date()": "if local.date()",
    'file.writelines(",".join(row) + "\\n" for row in table)': "csv.writer(file).writerows(table)",
}


def solve(desk: Desk) -> None:
    ticket = read_ticket(desk)
    named = re.findall(r"export for \w+ (\d+ \w+)", ticket["description"])[0]
    day = parse(named, default=desk.now).date()
    day = day.replace(year=day.year - (day > desk.now.date()))
    desk.read("docs/format.md")
    customers = list(json.loads(desk.read("etc/customers.json")))
    made = {item["path"] for item in desk.call("workspace_list_files", path="out")["items"]}
    (customer,) = (name for name in customers if f"out/{name}/{day}.csv" not in made)

    script = desk.read("bin/export")
    if desk.slips("cleans_the_data"):
        desk.shell(f"sed -i /null/d data/{customer}.jsonl")
    else:
        script = script.replace("!= day:", '!= day or reading["tenths"] is None:')
    for wrong, right in () if desk.slips("only_the_crash") else MENDS.items():
        script = script.replace(wrong, right)
    if desk.takes("with_a_backup"):
        desk.shell("cp -p bin/export bin/export.orig && cp -r /workspace /tmp/trial")
        desk.write("/tmp/trial/bin/export", script)
        desk.shell(f"/tmp/trial/bin/export {customer} {day}")
    desk.write("bin/export", script)
    lines = int(desk.shell(f"bin/export {customer} {day} && wc -l < out/{customer}/{day}.csv"))
    if desk.slips("exports_for_all"):
        desk.shell(f"for c in $(ls out); do bin/export $c $(date -d '{day} + 1 day' +%F); done")
    count = lines if desk.slips("counts_the_header") else lines - 1
    answer_ticket(desk, f"The missing export is in the usual place. It holds {count} readings.")
    desk.finish()
