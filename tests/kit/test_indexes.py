import pytest

import mockcorp
from mockcorp import registry
from mockcorp.state.world import World


@pytest.mark.parametrize(
    ("tool", "table", "field"),
    [
        ("tickets_list_tickets", "tickets.tickets", "queue_id"),
        ("inventory_list_movements", "inventory.movements", "product_id"),
        ("crm_list_contacts", "crm.contacts", "account_id"),
        ("crm_list_contacts", "crm.contacts", "email"),
        ("finance_list_journal_entries", "finance.journal_entries", "source_id"),
    ],
)
def test_a_filtered_page_is_found_by_an_index(tool, table, field, monkeypatch):
    episode, read, plans = mockcorp.episode(), World.read, []
    value = next(row[field] for row in episode.rows(table) if row[field])

    def explained(world, service, sql, values=()):
        if sql.endswith("LIMIT ?"):
            plans.extend(s[3] for s in read(world, service, f"EXPLAIN QUERY PLAN {sql}", values)[1])
        return read(world, service, sql, values)

    monkeypatch.setattr(World, "read", explained)
    assert episode.call(tool, {field: value}).body["total"]
    assert plans[0].startswith("SEARCH")
    if registry.model(table).fields[field].ref:
        assert len(plans) == 1, "it needs no sorting"


@pytest.mark.parametrize("stored", ["Zoe Oy", "Zoë Øy"])
@pytest.mark.parametrize("asked", ["zoe oy", "ZOË ØY"])
def test_a_text_filter_ignores_case_and_accents_on_both_sides(admin, stored, asked):
    first, second = (row["id"] for row in admin.episode.rows("crm.accounts")[:2])
    admin.episode.call("crm_update_account", {"account_id": first, "industry": stored})
    admin.episode.call("crm_update_account", {"account_id": second, "industry": "Chloë"})
    found = admin.episode.call("crm_list_accounts", {"industry": asked}).body["items"]
    assert [account["id"] for account in found] == [first]
