"""The routes behind the console's page."""

import re

import pytest
import requests

from mockcorp import registry
from mockcorp.desk.seats import Desk
from mockcorp.server.control import create_control_app
from mockcorp.server.host import Host
from mockcorp.text import fold
from mockcorp.web.navigation import toolkit


@pytest.fixture
def agent(open_episode):
    return open_episode()


@pytest.fixture
def look(agent, control):
    def get(route="", status=200, **query):
        reply = control.get(f"/console{agent.home}{route}", params=query)
        assert reply.status_code == status, reply.text
        return reply.json()

    return get


def test_only_the_files_of_the_page_open_without_the_admin_token(server, agent):
    host, opened = Host("x"), set()
    for rule in create_control_app(host, Desk(host), 0).url_map.iter_rules():
        path = rule.rule.replace("<name>", agent.id).replace("<path:name>", "web/dom.js")
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            url = server.control_url + re.sub("<.+?>", "1", path)
            if requests.request(method, url, headers=agent.headers).status_code != 401:
                opened.add(path)
    assert opened == {"/", "/health", "/static/web/dom.js"}


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_is_refused_even_with_the_token(control, site):
    headers = {"Sec-Fetch-Site": site, "Origin": "http://other.example"}
    refused = control.post("/episodes", headers=headers)
    assert refused.status_code == 403 and "Access-Control-Allow-Origin" not in refused.headers
    page = control.get("/", headers=headers)
    assert page.ok and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_every_table_can_be_listed_and_searched_and_looking_makes_no_call(look, company):
    counts = look("/tables")
    assert counts.keys() == registry.models().keys()
    for table, count in counts.items():
        rows = company.rows(table)
        assert count == len(rows)
        if rows:
            found = look(f"/tables/{table}", q=rows[-1]["id"].lower(), sort="-id", limit=1)
            assert found["items"][0]["id"] == rows[-1]["id"]
    assert look()["episode"]["calls"] == 0


def test_search_ignores_case_and_accents_and_sees_the_episodes_changes(agent, look, company):
    people = [p for p in company.rows("directory.people") if "garcia" in fold(str(p))]
    assert any("García" in person["name"] for person in people)
    assert look("/tables/directory.people", q="GARCÍA")["total"] == len(people)

    made = agent.post("/directory/v1/groups", json={"name": "Çhess 100%_ 'club\""}).json()
    (hit,) = look("/search", q="'CLUB\" chess 100%_")
    assert (hit["table"], hit["total"]) == ("directory.groups", 1)
    assert [item["id"] for item in hit["items"]] == [made["id"]]


def test_money_is_found_and_sorted_as_it_is_shown(look, company):
    totals = sorted(company.rows("finance.invoices"), key=lambda row: -float(row["total"]))
    page = look("/tables/finance.invoices", sort="-total", offset=2, limit=3)
    assert [row["total"] for row in page["items"]] == [row["total"] for row in totals[2:5]]
    found = look("/tables/finance.invoices", q=totals[0]["total"])
    assert totals[0]["id"] in [row["id"] for row in found["items"]]


def test_a_record_names_what_it_points_to_and_counts_what_points_to_it(look, company):
    account = company.row("crm.accounts")
    record = look(f"/records/{account['id']}")
    owner = company.row("directory.people", id=account["owner_id"])
    assert record["row"] == account and record["labels"][owner["id"]] == owner["name"]
    contacts = len(company.rows("crm.contacts", account_id=account["id"]))
    referring = {"table": "crm.contacts", "field": "account_id", "total": contacts}
    assert referring in record["referred_to_by"]

    events = company.rows("calendar.events")
    attended = [event for event in events if owner["id"] in event["attendee_ids"]]
    found = look("/tables/calendar.events", field="attendee_ids", refers_to=owner["id"])
    assert found["total"] == len(attended) > 0


@pytest.mark.parametrize(
    ("route", "query", "status"),
    [
        ("/tables/crm.acounts", {}, 422),
        ("/tables/crm.accounts", {"sort": 'id" --'}, 422),
        ("/tables/crm.accounts", {"field": '" OR "', "refers_to": "1"}, 422),
        ("/tables/crm.accounts", {"field": "owner_id"}, 422),
        ("/tables/crm.accounts", {"limit": 0}, 422),
        ("/search", {"q": "a " * 13}, 422),
        ("/records/ACC-1", {}, 404),
        ("/calls/1", {}, 404),
        ("", {"calls": -1}, 422),
    ],
)
def test_a_bad_query_gets_a_message(look, route, query, status):
    assert look(route, status, **query)["error"]["message"]


def test_the_page_gets_each_call_and_event_once_and_all_anew_after_a_reset(agent, control, look):
    cue = {"actor": "P-1001", "notify": "Hello", "delay": 2}
    assert control.post(f"{agent.home}/events", json={"events": [cue]}).ok
    assert look()["news"] is None
    for _ in range(3):
        agent.get("/hr/v1/holidays")
    news = look(calls=1)["news"]
    assert [call["number"] for call in news["calls"]] == [2, 3]
    assert [event["actor_name"] for event in news["events"]] == [look("/records/P-1001")["label"]]
    assert look(calls=3, events=1)["news"] is None

    control.post(f"{agent.home}/reset")
    for _ in range(3):
        agent.get("/crm/v1/leads")
    again = look(calls=3, events=1)["news"]
    assert [call["tool"] for call in again["calls"]] == ["crm_list_leads"] * 3


def test_every_id_in_a_route_is_tied_to_its_table(company):
    tools = {tool["name"]: tool for tool in toolkit(company.episode)["tools"]}
    for tool in tools.values():
        assert {name for name in tool["subjects"] if name.endswith("_id")} <= tool["refers"].keys()
    assert tools["hr_approve_leave"]["refers"] == {"request_id": ["hr.leave_requests"]}
    assert tools["crm_merge_accounts"]["refers"]["duplicate_id"] == ["crm.accounts"]
    assert set(tools["drive_trash_item"]["refers"]["item_id"]) == {"drive.files", "drive.folders"}
    assert tools["email_list_messages"]["gives"] == "email.messages"
