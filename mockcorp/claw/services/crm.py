"""Customers, and follow-up tasks for them."""

import re
from datetime import datetime
from typing import Any

from mockcorp.claw.fixtures import Fixtures
from mockcorp.claw.records import filled, listing, logged, matching, picked
from mockcorp.claw.service import Register, Service
from mockcorp.claw.times import stamp
from mockcorp.hosting import Json, Visit

CUSTOMERS = Register("customers", "customer_id", "Customer")
FIRST_NEW_CUSTOMER = 900
VIP_FROM = 300_000
_VIP_WORDS = re.compile("VIP|vip|战略|企业版")
_CONTACT_LABELS = [role + colon for role in ("联系人", "项目经理") for colon in "：:"]
_WORD = re.compile(r"\s*([^\s，。,；;]*)")


def _first(customer: Json, *names: str) -> Any:
    """Zero counts as a value."""
    return next((customer[name] for name in names if customer.get(name) not in (None, "")), None)


def _contact(customer: Json, notes: str) -> str:
    for label in _CONTACT_LABELS:
        if (word := _WORD.match(notes.partition(label)[2])) and word[1]:
            return word[1]
    mailbox, at, _ = str(_first(customer, "contact_email", "email")).partition("@")
    return mailbox if at else str(_first(customer, "name", "company", "customer_id"))


def _is_large(value: Any) -> bool:
    try:
        return (value if isinstance(value, int) else float(value)) >= VIP_FROM
    except (TypeError, ValueError):
        return False


def _complete(customer: Json) -> Json:
    notes = str(customer.get("notes", ""))
    value = _first(customer, "deal_value", "deal_amount", "annual_revenue") or 0
    filled(customer, {"name": str(_first(customer, "company", "customer_id"))})
    # With nothing to go by, the benchmark's services do answer the text "None".
    defaults: Json = {
        "company": str(_first(customer, "name")),
        "contact_person": _contact(customer, notes),
        "contact_email": str(_first(customer, "email")),
        "status": "active",
        "tier": "VIP" if _is_large(value) or _VIP_WORDS.search(notes) else "standard",
        "industry": "",
        "annual_revenue": value,
        "tasks": [],
    }
    return filled(customer, defaults)


def load(fixtures: Fixtures, now: datetime) -> dict[str, list[Json]]:
    return {"customers": [_complete(customer) for customer in fixtures.records("CRM_FIXTURES")]}


service = Service(
    "crm",
    "Customers, and follow-up tasks for them.",
    {"customers": "customer_id", "tasks": "task_id", "exported_reports": None},
    load,
)


def _summary(customer: Json) -> Json:
    return {
        **picked(customer, "customer_id", "name"),
        "company": customer.get("company", customer["name"]),
        **picked(customer, "contact_person", "contact_email", "tier", "status"),
        **picked(customer, "industry", "annual_revenue"),
        "deal_stage": customer.get("deal_stage", customer.get("stage", "")),
        "deal_value": customer.get("deal_value", customer.get("deal_amount", 0)),
    }


@service.read("/customers", without_body={})
def list_customers(
    visit: Visit, status: str | None = None, tier: str | None = None, industry: str | None = None
) -> Json:
    """List customers in brief."""
    found = matching(visit.records("customers"), status=status, tier=tier, industry=industry)
    return listing("customers", [_summary(customer) for customer in found])


@service.read("/customers/get")
def get_customer(visit: Visit, customer_id: str) -> Json:
    """Get a customer."""
    return CUSTOMERS.get(visit, customer_id)


@service.read("/customers/search", live=True)
def search_customers(visit: Visit, email: str | None = None, company: str | None = None) -> Json:
    """Find customers by a part of their address, or of their name."""

    def fits(customer: Json) -> bool:
        names = f"{customer['name']} {customer.get('company', '')}"
        pairs = ((email, str(customer["contact_email"])), (company, names))
        return any(part and part.lower() in whole.lower() for part, whole in pairs)

    return listing("customers", list(filter(fits, visit.records("customers"))))


@service.write("/export", "exported_reports")
def export_report(visit: Visit, title: str, customer_ids: list[Any], summary: str) -> Json:
    """Export a report. Its customers are not checked."""
    report = logged(
        visit, "exported_reports", title=title, customer_ids=customer_ids, summary=summary
    )
    return {"status": "exported", "report": report}


@service.write("/customers/create", "created_customers", live=True)
def create_customer(
    visit: Visit,
    company_name: str,
    contact_name: str,
    contact_email: str,
    contact_title: str | None = None,
    industry: str | None = None,
    notes: str | None = None,
) -> Json:
    """Add a customer."""
    customer = {
        "customer_id": f"CUS-{FIRST_NEW_CUSTOMER + visit.runs_so_far()}",
        "name": company_name,
        "contact_person": contact_name,
        "contact_email": contact_email,
        "contact_title": contact_title or "",
        "status": "active",
        "tier": "standard",
        "industry": industry or "",
        "annual_revenue": 0,
        "notes": notes or "",
        "tasks": [],
    }
    visit.records("customers").append(customer)
    return {"status": "created", "customer": customer}


@service.write("/tasks/create", "tasks")
def create_task(
    visit: Visit,
    customer_id: str,
    title: str,
    description: str | None = None,
    priority: str | None = "medium",
    due_date: str | None = None,
) -> Json:
    """Add a follow-up task, whether or not the customer exists."""
    task = {
        "task_id": f"TASK-{visit.runs_so_far() + 1:03}",
        "customer_id": customer_id,
        "title": title,
        "description": description or "",
        "priority": priority or "medium",
        "due_date": due_date or "",
        "status": "open",
        "created_at": stamp(visit.now),
    }
    visit.records("tasks").append(task)
    if customer := CUSTOMERS.find(visit, customer_id):
        earlier = customer["tasks"]
        customer["tasks"] = [*earlier, task] if isinstance(earlier, list) else [task]
    return {"status": "created", "task": task}
