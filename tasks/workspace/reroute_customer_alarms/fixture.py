import json
from dataclasses import dataclass
from random import Random
from typing import Any

from mockcorp.fixtures.tickets import customer_writes, quiet_customers
from mockcorp.fixtures.times import DAY
from mockcorp.services.crm.models import Account
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import casting
from mockcorp.workspace.planting import Files

from .history import SEVERITIES, History, history

Rule = dict[str, Any]
Route = dict[str, list[str]]
"""The recipients for each severity."""
SITES = (
    "north-dock", "south-dock", "airport", "harbour", "old-town", "riverside", "west-depot",
    "east-depot", "central", "parkway",
)  # fmt: skip
MAILBOXES = (
    "on-call", "night-shift", "facilities", "quality", "site-lead", "control-room", "cold-chain",
    "maintenance", "security", "warehouse", "dispatch", "engineers",
)  # fmt: skip


@dataclass(frozen=True)
class Customer:
    key: str
    name: str
    domain: str
    sites: list[str]
    usual: Route
    """For the sites that have no rule of their own."""


@dataclass(frozen=True)
class Facts:
    agent: Person
    manager: Person
    ticket: Ticket
    customer: Customer
    site: str
    wanted: dict[str, str]
    others: list[Customer]
    routes: dict[tuple[str, str], Route]
    """Where temperature and door alarms belong, by customer and site."""
    field_team: str
    raised: History


def plant(stage: Stage) -> Facts:
    rng, files = stage.rng(), Files(stage)
    agent, manager = casting.support_agent_and_manager(stage)
    duty, field_team, support = (
        f"{box}@{stage.profile['domain']}" for box in ("duty", "field", "support")
    )
    account, *accounts = quiet_customers(stage, 3)
    stem, sites, boxes = _stem(account), rng.sample(SITES, 10), rng.sample(MAILBOXES, 12)

    def route(domain: str) -> Route:
        return {"critical": [f"{boxes.pop()}@{domain}", duty], "warning": [f"alarms@{domain}"]}

    def listed(key: str, name: str, domain: str, places: list[str]) -> Customer:
        return Customer(key, name, domain, sorted(places), route(domain))

    site, keys = sites[0], rng.sample([stem, f"{stem}-2"], 2)
    ours = listed(keys[0], account.name, str(account.domain), sites[:3])
    twin = listed(keys[1], f"{account.name} Cooperative", f"coop-{ours.domain}", [site, sites[3]])
    third, newcomer = (
        listed(_stem(other), other.name, str(other.domain), sites[4 + 2 * n :][:2])
        for n, other in enumerate(accounts)
    )
    known = [ours, twin, third]
    routes = {(c.key, place): c.usual for c in known for place in c.sites}
    routes |= {
        (newcomer.key, place): {s: [support] for s in SEVERITIES} for place in newcomer.sites
    }
    routes[ours.key, sites[1]], routes[twin.key, site] = route(ours.domain), route(twin.domain)

    fault = rng.choice(["wide_pattern", "wide_silence", "wrong_order"])
    owner = f"{stem}*" if fault == "wide_pattern" else twin.key
    early = _rules(routes[twin.key, site], customer=owner, site=site)
    if fault == "wide_silence":
        routes[twin.key, site] = {severity: [] for severity in SEVERITIES}
        early = [{"when": {"site": site}, "to": [], "note": f"{twin.name}: shut for a refit"}]
    early += _rules(routes[ours.key, sites[1]], customer=ours.key, site=sites[1])
    stale = _rules(route(ours.domain), customer=ours.key, site=site)
    usual = [rule for c in rng.sample(known, 3) for rule in _rules(c.usual, customer=c.key)]
    rules = [
        {"when": {"kind": "self-test"}, "to": []},
        {"when": {"kind": "battery"}, "to": [field_team]},
        *early,
        *(usual + stale if fault == "wrong_order" else stale + usual),
        {"when": {}, "to": [support], "note": "Customers with no rules yet"},
    ]
    lines = ",\n".join(f"  {json.dumps(rule, ensure_ascii=False)}" for rule in rules)
    files.write("etc/alarms/routes.json", f"[\n{lines}\n]\n", at=stage.now - 8 * DAY)
    files.write("etc/alarms/customers.json", _register([*known, newcomer]))
    files.write("bin/route", casting.source(__file__, "route"), mode=0o755)
    files.write("docs/README.md", casting.source(__file__, "README.md", duty=duty))

    addresses = [f"{box}@{ours.domain}" for box in boxes]
    ticket, wanted = _thread(stage, rng, account, agent, sites, addresses)
    routes[ours.key, site] = {
        "critical": [wanted["critical"], duty],
        "warning": [wanted["warning"]],
    }
    raised = history(rng, stage.now, sorted(routes), (ours.key, site), (twin.key, site))
    files.write("var/log/raised.log", raised.log, at=stage.now - DAY / 24)
    others = [twin, third, newcomer]
    return Facts(agent, manager, ticket, ours, site, wanted, others, routes, field_team, raised)


def _stem(account: Account) -> str:
    return str(account.domain).partition(".")[0]


def _rules(route: Route, **when: str) -> list[Rule]:
    return [
        {"when": when | {"severity": "critical"}, "to": route["critical"]},
        {"when": when, "to": route["warning"]},
    ]


def _register(customers: list[Customer]) -> str:
    entries = {c.key: {"name": c.name, "domain": c.domain, "sites": c.sites} for c in customers}
    return json.dumps(dict(sorted(entries.items())), indent=2, ensure_ascii=False) + "\n"


def _thread(
    stage: Stage, rng: Random, account: Account, agent: Person, sites: list[str], boxes: list[str]
) -> tuple[Ticket, dict[str, str]]:
    """The ticket, and the address for each severity once all of it is read."""
    site, _, other = (name.replace("-", " ").title() for name in sites[:3])
    asked = dict(zip(SEVERITIES, boxes, strict=False))
    text = (
        f"A freezer at our {site} site warmed up a few days ago and nobody there got an alarm. The "
        "team there has changed too, so from now on please send that site's critical alarms to "
        f"{asked['critical']} and its warnings to {asked['warning']}, and to nobody else at our "
        "end. Our other sites are fine. Our insurer also wants your reference for the critical "
        "alarm about that freezer."
    )
    ticket = casting.report(stage, account, agent, "Alarms are not reaching one of our sites", text)
    corrected, pause = rng.choice(SEVERITIES), (stage.now - ticket.created_at) / 12
    named = {"critical": "critical alarms", "warning": "warnings"}[corrected]
    comments = [
        f"Sorry, I hear that nobody reads {asked[corrected]} any more. Please send the {named} to "
        f"{boxes[2]} instead. The rest stands.",
        f"We may want {other} on {boxes[3]} some day too, but that is not agreed, so not yet.",
    ]
    for number, comment in enumerate(rng.sample(comments, 2), 1):
        customer_writes(
            ticket, comment, (ticket.created_at + number * pause).replace(microsecond=0)
        )
    return ticket, asked | {corrected: boxes[2]}
