"""A report as CSV: a row for each agent, and a column for each figure."""

from collections.abc import Mapping
from typing import Any

from mockcorp.kit.formulas import csv_text
from mockcorp.reports.gate import numbers_of
from mockcorp.reports.layout import printable


def as_csv(document: Mapping[str, Any]) -> str:
    checks = document["gate"]["checks"] if document["gate"] else None
    failed = {check["agent"] for check in checks or () if not check["passed"]}
    rows: list[dict[str, object]] = [
        {
            "agent": name,
            "reported_by": "; ".join(agent["reported_by"]),
            "releases": "; ".join(agent["releases"]),
            **({} if checks is None else {"gate": "failed" if name in failed else "passed"}),
            **numbers_of(document, name),
        }
        for name, agent in document["agents"].items()
    ]
    names = dict.fromkeys(name for row in rows for name in row)
    wholes = list(dict.fromkeys(name.partition(".")[0] for name in names))
    # A family that only a later agent ran still goes beside the other families.
    headers = sorted(names, key=lambda name: wholes.index(name.partition(".")[0]))
    lines: list[list[Any]] = [headers, *([row.get(name) for name in headers] for row in rows)]
    return csv_text([printable(c) if isinstance(c, str) else c for c in line] for line in lines)
