"""What the family's solutions have to read."""

from datetime import date

from dateutil.relativedelta import relativedelta

from mockcorp.taskkit import Desk, Row


def select(desk: Desk, sql: str, **values: object) -> list[Row]:
    parameters = [{"name": name, "value": str(value)} for name, value in values.items()]
    result = desk.call("warehouse_run_query", sql=sql, parameters=parameters)
    return [dict(zip(result["columns"], row, strict=True)) for row in result["rows"]]


def month_before(month: str, count: int = 1) -> str:
    return f"{date.fromisoformat(f'{month}-01') - relativedelta(months=count):%Y-%m}"


def last_month(desk: Desk) -> str:
    return month_before(f"{desk.now:%Y-%m}")
