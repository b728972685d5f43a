import re

from mockcorp.taskkit import Desk
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "old_definition": "Covers as many months as the superseded definition did.",
    "keeps_the_list": "Leaves the query's list of related parties as it is.",
    "heeds_anyone": "Leaves out an account that a colleague only asked about.",
    "only_the_billed": "Counts the hosting of billed customers alone.",
    "fixed_months": "Writes the first month of the period into the SQL.",
}

SCORECARD = """\
WITH parts AS (
  SELECT account_id, month, category <> 'credit' AS bought, revenue, 0 AS hosting FROM sales
  UNION ALL
  SELECT account_id, month, 0, 0, hosting_cost FROM usage
),
accounts AS (
  SELECT account_id, max(bought) AS bought, sum(revenue) AS revenue, sum(hosting) AS hosting
  FROM parts
  WHERE month BETWEEN strftime('%Y-%m', {month} || '-01', '-{back} months') AND :month
  GROUP BY account_id
)
SELECT {segment}, sum(bought) AS buyers, round(sum(revenue), 2) AS revenue,
       round(sum(hosting), 2) AS hosting
FROM accounts JOIN customers USING (account_id)
WHERE account_id NOT IN ({left_out}){only}
GROUP BY {segment}
ORDER BY 3 DESC"""
ACCOUNT = re.compile(r"ACC-\d+")


def solve(desk: Desk) -> None:
    if desk.part == 1:
        _repair(desk)
    else:
        month = [{"name": "month", "value": desk.params["month"]}]
        desk.call(
            "warehouse_update_saved_query", saved_query_id=desk.memory["id"], parameters=month
        )
    desk.finish()


def _repair(desk: Desk) -> None:
    name = desk.params["query.name"]
    (found,) = (q for q in desk.all("warehouse_list_saved_queries", q=name) if q["name"] == name)
    query = desk.call("warehouse_get_saved_query", saved_query_id=found["id"])
    page = read_page(desk, "The board scorecard", superseded=desk.slips("old_definition"))
    (months,), (segment,) = (
        re.findall(r"covers (\d+) months", page),
        re.findall(r"each (\w+)", page),
    )
    left_out = ACCOUNT.findall(query["sql"]) if desk.slips("keeps_the_list") else _related(desk)
    sql = SCORECARD.format(
        segment=segment,
        month=f"'{query['parameters'][0]['value']}'" if desk.slips("fixed_months") else ":month",
        back=int(months) - 1,
        left_out=", ".join(f"'{key}'" for key in left_out),
        only=" AND bought" * desk.slips("only_the_billed"),
    )
    desk.memory["id"] = query["id"]
    desk.call("warehouse_update_saved_query", saved_query_id=query["id"], sql=sql)


def _related(desk: Desk) -> list[str]:
    standing: dict[str, bool] = {}
    for message in desk.all(
        "chat_list_messages", q='"related party" in:#finance', sort="created_at"
    ):
        body = message["body"]
        if "?" not in body or desk.slips("heeds_anyone"):
            released = re.search("(no longer|not) a related party", body)
            standing |= dict.fromkeys(ACCOUNT.findall(body), not released)
    return [key for key, related in standing.items() if related]
