import http.server
import threading

import pytest
from playwright.sync_api import expect

LEAVE = "leave/approve_backlog"
MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>"


@pytest.fixture
def console(page, server):
    """Signs in, and gives a function that goes to an episode's view."""
    page.goto(f"{server.control_url}/#token=admin-token")
    expect(page.get_by_role("link", name="New episode")).to_be_visible()
    return lambda agent, view: page.goto(f"{server.control_url}/#/{agent.id}/{view}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def tab(page, name):
    page.get_by_role("navigation", name="Views").get_by_role("link", name=name).click()


def test_an_episode_is_opened_by_keyboard_alone(page, server, control, tab_to, assert_accessible):
    page.goto(server.control_url)
    expect(page.get_by_label("Admin token")).to_be_focused()
    page.keyboard.type("wrong\n")
    expect(page.get_by_role("alert")).to_have_text("The server does not know that token.")
    assert_accessible()
    page.keyboard.type("admin-token\n")
    tab_to(page.get_by_role("link", name="New episode"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_placeholder("Find a task"))
    assert_accessible()
    page.keyboard.type("approve_backlog leave")
    tab_to(page.get_by_label("Seed", exact=True))
    page.keyboard.type("7")
    page.keyboard.press("Tab")
    page.keyboard.type("flaky")
    tab_to(page.get_by_role("button", name="Open episode"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(LEAVE)
    opened = control.get("/episodes").json()[-1]
    assert (opened["task"], opened["seed"], opened["faults"]["name"]) == (LEAVE, 7, "flaky")
    expect(page.locator(".prompt")).to_have_text(opened["prompt"])
    assert_accessible()
    assert "token" not in page.url and page.context.cookies() == []


def test_calls_arrive_with_faults_and_colleagues_marked(
    page, console, open_episode, control, assert_accessible
):
    plan = {"rules": [{"access": "write", "fault": "error_after_commit", "first": 1}]}
    agent = open_episode(faults=plan)
    console(agent, "timeline")
    expect(page.get_by_text("No calls yet.")).to_be_visible()
    agent.post("/directory/v1/groups", json={"name": "Chess club"})
    faulted = page.locator(".step.faulted")
    expect(faulted).to_contain_text("fault: error after commit")
    faulted.locator("summary").click()
    expect(faulted).to_contain_text("The write took effect")

    cue = {"actor": "admin", "tool": "directory_create_group", "args": {"name": "Go club"}}
    control.post(f"{agent.home}/events", json={"events": [cue]})
    expect(page.locator(".step.event")).to_contain_text(
        f"colleague {agent.get('/task/v1/').json()['actor']['name']}"
    )
    expect(page.locator(".step > summary .tool")).to_have_text(
        [cue["tool"], cue["tool"], "task_get"]
    )
    expect(faulted).to_contain_text("The write took effect")
    assert_accessible()
    press(page, "Faults")
    expect(page.locator(".step")).to_have_count(1)


def test_the_diff_and_the_grade_follow_the_work(
    page, console, open_episode, solution_of, assert_accessible
):
    agent = open_episode(task=LEAVE)
    console(agent, "grade")
    expect(page.locator(".verdict")).to_have_text("✗ Failed")
    expect(page.locator(".checks")).to_contain_text('status is "pending", expected "approved"')
    assert_accessible()
    (calls,) = solution_of(LEAVE).values()
    for tool, args in calls:
        agent.post("/task/v1/call", json={"tool": tool, "args": args})
    expect(page.locator(".verdict")).to_have_text("✓ Passed")

    tab(page, "Diff")
    rejected = next(args["request_id"] for tool, args in calls if tool == "hr_reject_leave")
    change = page.locator(".change", has=page.locator("summary", has_text=rejected))
    status = change.get_by_role("row").filter(has=page.get_by_role("rowheader", name="status"))
    expect(status.get_by_role("cell")).to_have_text(["pending", "rejected"])
    assert_accessible()


def test_steering_forking_resetting_and_closing(page, console, open_episode, control):
    agent = open_episode()
    agent.get("/hr/v1/holidays")
    console(agent, "overview")
    press(page, "slow")
    expect(page.get_by_text("faults: slow")).to_be_visible()
    press(page, "+ 1 day")
    expect(page.get_by_role("strong")).to_have_text("Wed 2026-03-18 14:00:01 UTC")
    page.get_by_text("To a set time").click()
    page.get_by_label("Time", exact=True).fill("2026-07-01T09:30")
    press(page, "Advance")
    expect(page.get_by_role("strong")).to_have_text("Wed 2026-07-01 13:30 UTC")

    press(page, "Fork")
    page.wait_for_url(lambda url: f"/{agent.id}/" not in url)
    twin = f"/episodes/{page.url.rpartition('/')[2]}"
    expect(page.get_by_role("strong")).to_have_text("Wed 2026-07-01 13:30 UTC")
    press(page, "Reset")
    page.get_by_role("dialog").get_by_role("button", name="Reset").click()
    expect(page.get_by_role("strong")).to_have_text("Tue 2026-03-17 14:00 UTC")
    assert (control.get(twin).json()["calls"], control.get(agent.home).json()["calls"]) == (0, 1)
    press(page, "Close")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    page.wait_for_url(f"**/{agent.id}")
    assert control.get(twin).status_code == 404


def test_data_is_searched_sorted_and_followed(
    page, console, open_episode, company, assert_accessible
):
    console(open_episode(), "data")
    expect(page.locator(".tiles > section")).to_have_count(18)
    account = company.row("crm.accounts")
    page.get_by_placeholder("Search every service").fill(account["name"].upper())
    page.keyboard.press("Enter")
    page.get_by_role("link", name=account["id"], exact=True).click()
    expect(page.get_by_role("heading", name=account["name"])).to_be_visible()
    assert_accessible()
    page.get_by_role("link", name="crm.contacts · account_id").click()
    names = [row["name"] for row in company.rows("crm.contacts", account_id=account["id"])]
    press(page, "name")
    expect(page.locator(".records td:nth-child(2)")).to_have_text(sorted(names, key=str.lower))
    assert_accessible()


def test_what_is_typed_into_a_form_stays_text_in_every_view(page, console, open_episode, control):
    agent = open_episode(task=LEAVE)
    console(agent, "try")
    page.get_by_placeholder("Find a tool").fill("email_send_message")
    page.locator("[data-key=email_send_message]").click()
    page.get_by_label("To 1", exact=True).fill("sam.harper@halden.example")
    page.get_by_label("Subject").fill(MARKUP)
    page.get_by_label("Body").fill(f"{MARKUP}\njavascript:alert(1)")
    press(page, "Send message")
    expect(page.get_by_role("heading", level=2)).to_contain_text(MARKUP)
    agent.post("/task/v1/call", json={"tool": MARKUP, "args": {MARKUP: MARKUP}})
    (sent,) = (
        c for c in control.get(f"{agent.home}/diff").json() if c["table"] == "email.messages"
    )
    for view in (
        "timeline",
        "diff",
        f"data/{sent['key']}",
        "data?q=onerror",
        "data/email.messages?q=onerror",
    ):
        page.goto("about:blank")
        console(agent, view)
        expect(page.locator("main")).to_contain_text("<img src=x onerror=alert(1)>")
        expect(page.locator("main :is(img, b, script)")).to_have_count(0)


def test_another_site_can_neither_call_nor_frame_the_console(browser, server, control):
    other = http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler)
    threading.Thread(target=other.serve_forever, daemon=True).start()
    before = len(control.get("/episodes").json())
    with other, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.control_url}/#token=admin-token")
        expect(page.get_by_role("link", name="New episode")).to_be_visible()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        outcomes = page.evaluate(
            """async (url) => {
                const frame = document.body.appendChild(document.createElement("iframe"));
                await new Promise((onload) => Object.assign(frame, { src: url, onload }));
                const tries = [
                    { mode: "no-cors", credentials: "include" },
                    { headers: { Authorization: "Bearer admin-token" } },
                ].map((how) => fetch(`${url}/episodes`, { method: "POST", body: "{}", ...how }));
                return (await Promise.allSettled(tries)).map((tried) => tried.value?.ok ?? false);
            }""",
            server.control_url,
        )
        other.shutdown()
        assert outcomes == [False, False]
        assert not page.frames[1].url.startswith(server.control_url)
    assert len(control.get("/episodes").json()) == before
