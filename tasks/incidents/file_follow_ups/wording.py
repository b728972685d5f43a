"""The policy, the review, and the fixes that it may list."""

from typing import NamedTuple

POLICY = """
An incident's review lists its lasting fixes. The commander's comments on the review page change
that list. Other people's comments do not.

Each fix that stands is tracked by exactly one unfinished task that is linked to the incident.

## If a task for it exists

Where the project already has an unfinished task for the same work, however it is worded, link that
task to the incident and change nothing else about it. A finished or cancelled task does not count,
and stays as it is.

## Otherwise

File a task in the project's backlog, with the review's wording of the fix as its title. Assign it
to the fix's owner or, if they have left, to the project's lead.

| Component of the fix | Project |
|---|---|
{projects}

It is due this many calendar days after the day on which the incident was resolved, by the severity
that the incident ended with.

| Kind of fix | Priority | Days for a sev1 | Days for any other |
|---|---|---|---|
{deadlines}
"""
PROJECTS = {
    "api": "Reports and API",
    "reports": "Reports and API",
    "devices": "Devices",
    "alarms": "Alarms",
    "dashboard": "Dashboard",
    "ingestion": "Data platform",
    "data": "Data platform",
}
REVIEW = """
## What happened

A mobile network came back after an outage, and every gateway on it resent its stored readings at
the same moment. The load spread from ingestion to the rest of the product. {key} has the timeline.

## Lasting fixes

| Fix | Kind | Component | Owner |
|---|---|---|---|
{rows}
"""


class Fix(NamedTuple):
    title: str
    kind: str
    component: str
    reworded: str
    """As someone who thought of it earlier would have put it."""


FIXES = (
    Fix("Add jitter to reconnects", "prevent", "devices", "Gateways should reconnect with jitter"),
    Fix("Cap the resend rate", "prevent", "devices", "Put a cap on the rate of a gateway's resend"),
    Fix("Give backfill its own queue", "prevent", "ingestion", "A queue of its own for backfill"),
    Fix("Alert on broker memory", "detect", "ingestion", "The broker's memory needs an alert"),
    Fix("Alert on write stalls", "detect", "data", "Raise an alert when a write stalls"),
    Fix("Shed bulk calls under load", "prevent", "api", "Under heavy load, shed the bulk calls"),
    Fix("Flag reports built on gaps", "detect", "reports", "Reports built over gaps need a flag"),
    Fix("Suppress replayed alarms", "prevent", "alarms", "Alarms that are replayed: suppress them"),
    Fix("Show a stale data banner", "detect", "dashboard", "Banner to show when data is stale"),
)
