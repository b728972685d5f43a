import re
from calendar import month_name

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.analytics.reading import select
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "forgets": "Answers each request from its own words alone.",
    "old_definition": "Leaves out hosting, as the superseded definition did.",
    "stale_partners": "Remembers who the design partners were, and does not look again.",
    "forgets_the_amendment": "Applies the amendment once, and leaves its note as it was.",
}
OCCASIONAL = {"forgets_the_amendment"}
NOTE = "Standing adjustments to margins"

TOTALS = """
WITH parts AS (
  SELECT account_id, month, revenue, iif(category = 'services', revenue, 0) AS services,
         hardware_cost AS hardware, 0 AS hosting
  FROM sales
  UNION ALL
  SELECT account_id, month, 0, 0, 0, hosting_cost FROM usage
)
SELECT total(revenue) AS revenue, total(services) AS services, total(hardware) AS hardware,
       total(hosting) AS hosting
FROM parts JOIN customers USING (account_id)
WHERE {column} = :value AND month BETWEEN :since AND :until AND NOT instr(:partners, account_id)
"""


def solve(desk: Desk) -> None:
    note = _note(desk)
    wish, _, partners = note.get("body", "").partition("\n")
    if desk.part == 1 or (note and not desk.slips("stale_partners")):
        partners = " ".join(re.findall(r"ACC-\d+", read_page(desk, "Design partners")))
    if desk.part == 1:
        wish = desk.params["wish"]
        if not desk.slips("forgets"):
            body = f"{wish}\nLeave out the design partners, who today are {partners}."
            desk.call("notes_create_note", title=NOTE, body=body)
    elif desk.part == 2 and (amended := _amended(wish, desk.params["amendment"])) != wish:
        if not desk.slips("forgets_the_amendment"):
            body = note["body"].replace(wish, amended)
            desk.call("notes_update_note", note_id=note["id"], body=body)
        wish = amended

    totals = _totals(desk, partners)
    definition = read_page(desk, "Gross margin", superseded=desk.slips("old_definition"))
    cost = totals["hardware"] + totals["hosting"] * ("hosting cost" in definition)
    for percent, base in re.findall(r"(\d+)% (?:of|to) (\w+)", wish):
        cost += totals[base] * int(percent) / 100
    profit = totals["revenue"] - cost
    margin = round(100 * profit / totals["revenue"], 1)
    desk.finish(gross_profit=f"{profit:.2f}", margin_percent=margin)


def _amended(wish: str, amendment: str) -> str:
    figure = "0%" if "drop" in amendment else "".join(re.findall(r"\d+%", amendment))
    return re.sub(r"\d+%", figure, wish) if figure else wish


def _totals(desk: Desk, partners: str) -> Row:
    asked = ("first", "second", "third")[desk.part - 1]
    value, column = desk.params[f"{asked}.segment"].removeprefix("customers in the ").rsplit(" ", 1)
    spans = (desk.params[f"{asked}.{end}"].split() for end in ("since", "until"))
    since, until = (f"{year}-{list(month_name).index(name):02}" for name, year in spans)
    sql = TOTALS.format(column=column)
    return select(desk, sql, value=value, since=since, until=until, partners=partners)[0]


def _note(desk: Desk) -> Row:
    found = [note for note in desk.all("notes_list_notes", q=NOTE) if note["title"] == NOTE]
    return desk.call("notes_get_note", note_id=found[0]["id"]) if found else {}
