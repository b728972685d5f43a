"""The scorecard's SQL as its author left it, with some of the faults that it could have."""

from collections.abc import Collection, Sequence

TEMPLATE = """\
WITH period AS (
  SELECT strftime('%Y-%m', :month || '-01', '-{back} months') AS since, :month AS until
),
billed AS (
  SELECT account_id, sum({money}) AS revenue, sum(category <> 'credit') AS items
  FROM sales, period
  WHERE month BETWEEN since AND until{credits}
  GROUP BY account_id
),
hosted AS (
  SELECT account_id, {hosting} AS hosting
  FROM usage, period
  WHERE month BETWEEN since AND until{per_account}
)
SELECT c.{segment},
       {buyers} AS buyers,
       round(total(b.revenue), 2) AS revenue,
       round(total(h.hosting), 2) AS hosting
FROM customers c
{join} billed b USING (account_id)
LEFT JOIN hosted h USING (account_id)
WHERE coalesce(b.account_id, h.account_id) IS NOT NULL
  AND c.account_id NOT IN ({left_out}){status}
GROUP BY c.{segment}
ORDER BY revenue DESC"""


def scorecard_sql(
    segment: str, months: int, left_out: Sequence[str], faults: Collection[str]
) -> str:
    def pick(fault: str, wrong: str, right: str = "") -> str:
        return wrong if fault in faults else right

    return TEMPLATE.format(
        segment=segment,
        left_out=", ".join(f"'{key}'" for key in left_out),
        back=months if "window" in faults else months - 1,
        money=pick("currency", "amount", "revenue"),
        credits=pick("credits", " AND quantity > 0"),
        hosting=pick("fan_out", "hosting_cost", "sum(hosting_cost)"),
        per_account=pick("fan_out", "", "\n  GROUP BY account_id"),
        buyers=pick("buyers", "count(*)", "count(DISTINCT iif(b.items, c.account_id, NULL))"),
        join=pick("inner_join", "JOIN", "LEFT JOIN"),
        status=pick("leavers", "\n  AND c.status = 'customer'"),
    )
