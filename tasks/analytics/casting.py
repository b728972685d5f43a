"""The months and customers that the family's fixtures draw on."""

from datetime import date

from dateutil.relativedelta import relativedelta

from mockcorp.services.warehouse.models import Customer, Usage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed


def month_start(stage: Stage, ago: int) -> date:
    """The first day of a month. One month ago is the last whole one."""
    return stage.today.replace(day=1) - relativedelta(months=ago)


def month_key(stage: Stage, ago: int) -> str:
    return f"{month_start(stage, ago):%Y-%m}"


def month_name(stage: Stage, ago: int) -> str:
    return f"{month_start(stage, ago):%B %Y}"


def histories(stage: Stage, months: int) -> list[tuple[Customer, list[Usage]]]:
    """The customers with usage in each of the last whole months, shuffled. Newest usage first."""
    loaded = [
        {usage.account_id: usage for usage in stage.all(Usage, month=month_key(stage, ago))}
        for ago in range(1, months + 1)
    ]
    found = [
        (customer, [month[customer.account_id] for month in loaded])
        for customer in stage.all(Customer)
        if all(customer.account_id in month for month in loaded)
    ]
    stage.rng("histories").shuffle(found)
    return needed(found, "customers with a record of using a subscription")
