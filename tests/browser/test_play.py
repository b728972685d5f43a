import json

import pytest
from playwright.sync_api import expect

import mockcorp


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


@pytest.fixture
def sit(page, server, open_episode):
    def at(**options):
        agent = open_episode(**options)
        page.goto(f"{server.url}/play#token={agent.token}")
        if "task" in options:
            page.get_by_label("Your name").fill("Player")
        button(page, "Start" if "task" in options else "Carry on").click()
        expect(page.get_by_role("heading", name="Your systems")).to_be_visible()
        return agent

    return at


@pytest.fixture
def use(page):
    def choose(tool):
        page.get_by_placeholder("Find a tool").fill(tool)
        page.locator(f"[data-key={tool}]").click()
        expect(page.locator(f"[data-tool={tool}]")).to_be_visible()

    return choose


def test_a_task_is_played_to_a_pass_by_keyboard_alone(
    page, launch, club, tmp_path, tab_to, assert_accessible
):
    def enter(target):
        tab_to(target)
        page.keyboard.press("Enter")

    playing = launch("play", club, "--player", "Player", "--out", "baseline")
    page.goto(playing.link)
    expect(page.locator(".prompt")).to_contain_text("add Maja Lind from the Berlin office")
    assert_accessible()
    enter(button(page, "People"))
    tab_to(page.get_by_label("Search for"))
    page.keyboard.type("maja lind\n")
    expect(page.get_by_text("2 of 2 results")).to_be_visible()
    assert_accessible()
    person = (
        page.get_by_role("row").filter(has_text="Berlin").get_by_role("button").nth(1).inner_text()
    )

    enter(button(page, "List groups"))
    expect(page.get_by_role("heading", name="List groups")).to_be_focused()
    tab_to(page.get_by_label("Search for"))
    page.keyboard.type("cycling\n")
    expect(page.get_by_text("1 of 1 result")).to_be_visible()
    enter(page.get_by_role("row").nth(1).get_by_role("button").nth(1))
    expect(page.get_by_role("heading", name="Cycling club")).to_be_visible()
    assert_accessible()
    enter(page.get_by_role("main").get_by_role("button", name="Add member", exact=True))
    tab_to(page.get_by_label("Person ID"))
    page.keyboard.type(person)
    assert_accessible()
    enter(button(page, "Add member"))
    expect(page.get_by_text("Done.")).to_be_visible()

    enter(button(page, "Finish…"))
    tab_to(page.get_by_label("Outcome"))
    page.keyboard.type("done")
    enter(button(page, "Finish"))
    expect(page.get_by_role("heading", name="All tasks finished")).to_be_focused()
    expect(page.locator("body")).not_to_contain_text("pass", ignore_case=True)
    assert playing.wait(60) == 0
    result = json.loads((tmp_path / "baseline" / "results.jsonl").read_text())
    assert (result["agent"], result["passed"], result["calls"]) == ("human:Player", True, 7)


def test_an_edit_sends_only_what_was_changed(page, sit, use, control, company):
    agent = sit()
    event = next(
        e
        for e in company.rows("calendar.events")
        if e["location"]
        and not e["recurrence"]
        and e["starts_at"] > "2026-03-18"
        and e["status"] == "confirmed"
        and not e["private"]
    )
    use("calendar_get_event")
    page.get_by_label("Event ID").fill(event["id"])
    button(page, "Get event").click()
    page.get_by_role("main").get_by_role("button", name="Update event", exact=True).click()
    expect(page.get_by_label("Title")).to_have_value(event["title"])
    page.get_by_label("Title").fill("Renamed")
    page.get_by_label("Location").fill("")
    page.keyboard.press("Enter")
    page.get_by_label("Ends at").fill("2026-03-08T02:30")
    button(page, "Update event").click()
    expect(page.get_by_role("alert")).to_have_text(
        "The clocks of America/New_York skip 2026-03-08 02:30."
    )
    page.get_by_label("Ends at").fill("2026-11-01T01:30")
    button(page, "Update event").click()
    expect(page.locator(".reply")).to_be_visible()
    _, update = control.get(f"{agent.home}/audit").json()
    changed = {"title": "Renamed", "ends_at": "2026-11-01T05:30:00Z", "clear": ["location"]}
    assert update["args"] == {"event_id": event["id"]} | changed


def test_a_failure_or_a_detour_loses_nothing_that_was_typed(page, sit, use, control):
    agent = sit(faults={"rules": [{"access": "write", "fault": "timeout", "first": 1}]})
    use("directory_create_group")
    page.get_by_label("Name", exact=True).fill("Chess club")
    button(page, "Create group").click()
    expect(page.get_by_role("alert")).to_contain_text("It may have taken effect all the same")
    use("directory_list_groups")
    page.go_back()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Chess club")
    button(page, "Create group").click()
    expect(page.get_by_text("Done.")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("This was sent, and accepted.")).to_be_visible()
    expect(page.get_by_role("main").locator("form")).to_have_count(0)

    page.reload()
    button(page, "Carry on").click()
    page.get_by_text("Earlier calls").click()
    page.locator(".recent button").first.click()
    expect(page.get_by_role("heading", name="Chess club")).to_be_visible()
    assert [entry["status"] for entry in control.get(f"{agent.home}/audit").json()] == [0, 200, 201]


def test_a_new_conversation_begins_with_nothing_of_the_last(page, sit, use):
    sit(task="assistant/recurring_report")
    first = page.locator(".prompt").inner_text()
    use("crm_list_opportunities")
    button(page, "Finish…").click()
    page.get_by_label("Outcome").select_option("done")
    button(page, "Finish").click()
    button(page, "Begin the next").click()
    expect(page.get_by_role("heading", name="Your task, part 2")).to_be_visible()
    expect(page.locator(".prompt")).not_to_have_text(first)
    for _ in range(2):
        page.go_back()
        expect(page.get_by_role("heading", name="Your systems")).to_be_visible()


def test_waiting_for_a_time_and_for_a_throttle(page, sit, use, control):
    agent = sit(faults={"rules": [{"fault": "rate_limit", "first": 1, "seconds": 600}]})
    use("hr_list_holidays")
    button(page, "Let 600 seconds pass").click()
    expect(page.get_by_text("That time has passed.")).to_be_visible()
    button(page, "Search").click()
    expect(page.locator(".records")).to_be_visible()
    button(page, "Wait…").click()
    page.get_by_label("Until").fill("2026-03-17T16:15")
    button(page, "Wait").click()
    expect(page.get_by_text("It is Tue 2026-03-17 16:15.")).to_be_visible()
    assert control.get(agent.home).json()["time"] == "2026-03-17T20:15:00Z"


def test_a_follow_up_is_announced_and_the_first_request_stays_in_reach(page, sit):
    sit(task="scheduling/rebook_after_decline")
    request = page.locator(".prompt").inner_text().split("\n\n")[2]
    button(page, "Finish…").click()
    page.get_by_label("Outcome").select_option("done")
    button(page, "Finish").click()
    expect(page.get_by_text("there is a follow-up request")).to_be_visible()
    page.reload()
    page.get_by_text("Earlier requests").click()
    expect(page.locator(".passage")).to_contain_text(request)


def test_a_link_fetches_a_record_afresh_and_hidden_columns_are_named(page, sit, use, control):
    agent = sit()
    use("finance_list_bills")
    expect(page.locator(".beyond")).to_contain_text("Balance")
    link = page.get_by_role("row").nth(1).get_by_role("button").nth(1)
    key = link.inner_text()
    link.click()
    expect(page.get_by_role("heading", level=2, name=key)).to_be_visible()
    assert [entry["args"] for entry in control.get(f"{agent.home}/audit").json()] == [
        {},
        {"q": key},
    ]


def test_a_picture_is_shown_and_a_file_goes_up_whole(page, sit, use, downloads, control, tmp_path):
    agent = sit()
    use("drive_download_file")
    page.get_by_label("File ID").fill(downloads["image/png"]["file_id"])
    button(page, "Download file").click()
    expect(page.locator(".picture")).not_to_have_js_property("naturalWidth", 0)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save").click()
    saved.value.save_as(tmp_path / "copy.png")
    use("drive_upload_file")
    page.get_by_label("Content base64").set_input_files(tmp_path / "copy.png")
    page.get_by_label("Name", exact=True).fill("copy.png")
    button(page, "Upload file").click()
    expect(page.get_by_text("Done.")).to_be_visible()
    down, up = control.get(f"{agent.home}/audit").json()
    assert up["args"]["content_base64"] == down["reply"]["content_base64"]


THROUGH_FORMS = """async (calls) => {
    const { Workbench } = await import("/play/static/web/workbench.js");
    const client = new (await import("/play/static/web/client.js")).Client("episode");
    const call = (tool, args) =>
        client.send("POST", "/play/calls", { tool, args }).then((made) => made.call);
    const zone = "Australia/Adelaide";
    const bench = new Workbench(await client.get("/play/tools"), { call, zone });
    document.querySelector("#app").replaceChildren(bench.stage);
    for (const tool of bench.kit.tools) bench.toolView(tool, {}, {});
    for (const [name, args] of calls) {
        const view = bench.toolView(bench.kit.named(name), args, {});
        bench.display(view);
        if (args.cursor) view.querySelector("[name=cursor]").value = args.cursor;
        const submit = view.querySelector("form > button");
        submit.click();
        if (!submit.ariaBusy) throw new Error(`the form of ${name} was not sent`);
        while (submit.ariaBusy) await new Promise((done) => setTimeout(done));
        const problem = view.querySelector(".problems")?.textContent;
        if (problem) throw new Error(`${name}: ${problem}`);
    }
}"""


@pytest.mark.parametrize(
    "task",
    ["scheduling/rebook_after_decline", "analytics/margin_by_segment", "payables/payment_run"],
)
def test_a_solution_still_passes_when_its_calls_go_through_the_forms(
    page, server, open_episode, control, task
):
    with mockcorp.episode(task) as solved:
        mockcorp.play(solved, "reference")
    agent = open_episode(task=task)
    page.goto(f"{server.url}/play#token={agent.token}")
    expect(page.get_by_label("Your name")).to_be_visible()
    page.evaluate(THROUGH_FORMS, [(entry.tool, entry.understood) for entry in solved.audit])
    assert control.get(f"{agent.home}/grade").json()["failures"] == []


def test_a_command_is_run_from_the_page(page, sit, use, assert_accessible):
    sit(task="workspace/finish_config_change")
    use("workspace_run_command")
    page.get_by_label("Command", exact=True).fill("ls -l docs\necho '<b>' | tee /tmp/x")
    button(page, "Run command").click()
    expect(page.get_by_text("README.md")).to_contain_text("<b>")
    assert_accessible()
