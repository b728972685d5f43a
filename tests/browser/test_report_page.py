import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from mockcorp.reports.build import build_report
from mockcorp.reports.page import write_page

HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;\u202e"
SHOWN = HOSTILE.replace("\u202e", "\\u202e")
AGENT = f"""
def solve(task):
    said = {HOSTILE!r}
    task.report(trace=said, cost_usd=0.25)
    task.call("directory_list_people", {{"q": said}})
    print(said)
    raise RuntimeError(said)
"""


def opened(page, path, *sources, fragment="", **options):
    write_page(build_report(sources, **options), path)
    page.goto(path.as_uri() + fragment)
    expect(page.get_by_role("searchbox", include_hidden=True)).to_be_attached()


@pytest.fixture
def scores(tmp_path):
    """Of 20 tasks, each tried twice, ada passes 15, bob 10 and cy 5. Only cy's cost is unknown."""

    def write(name, ada=15):
        agents = {"ada": (ada, 0.3), "bob": (10, 0.1), "cy": (5, None)}
        rows = (
            {"agent": agent, "task": f"{'pay' if task % 2 else 'hire'}/t{task}", "trial": trial}
            | {"score": int(task < wins), "passed": task < wins, "cost_usd": cost}
            | {"confidence": 0.8, "faults_met": {"timeout": trial}}
            for agent, (wins, cost) in agents.items()
            for task in range(20)
            for trial in range(2)
        )
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
        return tmp_path / name

    return write


def test_the_report_works_by_keyboard(page, scores, tmp_path, tab_to, assert_accessible):
    before = scores("before.jsonl", ada=16)
    opened(page, tmp_path / "page.html", scores("now.jsonl"), baseline=before, gate=True)
    assert_accessible()

    names = page.locator("#leaderboard tbody th")
    tab_to(page.get_by_role("button", name="Cost per solve"))
    page.keyboard.press("Enter")
    expect(names).to_have_text(["bob", "ada", "cy"])
    page.keyboard.press("Enter")
    expect(names).to_have_text(["ada", "bob", "cy"])

    count = page.locator("#trials").get_by_role("status")
    tab_to(page.locator("#families td a").first)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(count).to_have_text("1–15 of 20 trials")
    expect(page.get_by_role("combobox", name="Agent")).to_have_value("bob")
    expect(page.get_by_role("combobox", name="Family")).to_have_value("pay")

    tab_to(first := page.locator(".trials a").first)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="pay/t11 failed")).to_contain_text("without evidence")
    page.keyboard.press("Escape")
    expect(first).to_be_focused()
    page.get_by_role("button", name="Next page").click()
    first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(first).to_be_focused()
    expect(count).to_have_text("16–20 of 20 trials")

    page.locator("#baseline").get_by_role("link", name="pay/t15").click()
    expect(count).to_have_text("2 trials")
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_role("combobox", name="Verdict").select_option("Passed")
    page.get_by_role("searchbox").fill("CY hire")
    expect(count).to_have_text("6 trials")
    page.reload()
    expect(count).to_have_text("6 trials")

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_trial_opens_from_its_link_and_all_in_it_stays_text(
    page, club, company, tmp_path, assert_accessible
):
    (tmp_path / "rude.py").write_text(AGENT, encoding="utf-8")
    for name, agent in (("a", "rude:solve"), ("b", "reference")):
        program = "from mockcorp.cli import main; main()"
        words = ["run", club, "--agent", agent, "--out", name]
        subprocess.run([sys.executable, "-c", program, *words], cwd=tmp_path, check=True)
    result = json.loads((results := tmp_path / "a" / "results.jsonl").read_text())
    results.write_text(json.dumps(result | dict.fromkeys(("agent", "task", "family"), HOSTILE)))
    evidence = json.loads((file := tmp_path / "a" / result["evidence"]).read_text())
    evidence["end"]["audit"][0]["reply"] = {HOSTILE: "\ud800"}
    call = {"name": "directory_list_people", "arguments": HOSTILE}
    evidence["trace"].append({"type": "model", "text": f"I said {HOSTILE}", "calls": [call]})
    file.write_text(json.dumps(evidence))

    opened(page, tmp_path / "page.html", tmp_path / "a", tmp_path / "b", fragment="#trial-1")
    sheet, panel = page.get_by_role("dialog"), page.get_by_role("tabpanel")
    expect(sheet.get_by_role("alert")).to_contain_text(f"RuntimeError: {SHOWN}")
    expect(sheet).to_contain_text("in solve")
    expect(panel).to_contain_text("✗ Failed")
    sheet.get_by_role("tab", name="Prompt").click()
    expect(panel).to_contain_text("Change only what this request needs")
    page.keyboard.press("ArrowRight")
    expect(panel.locator("pre")).to_contain_text([SHOWN, SHOWN])
    page.keyboard.press("ArrowRight")
    expect(panel).to_contain_text(f"I said {SHOWN}")
    panel.get_by_text("directory_list_people").click()
    expect(panel.locator("pre")).to_contain_text(["</script><img", "\\ud800"])
    assert page.locator("img").count() == 1
    assert_accessible()

    sheet.get_by_role("button", name="Next trial").click()
    sheet.get_by_role("tab", name="Changes").click()
    expect(panel).to_contain_text("By the agent")
    assert page.url.endswith("#trial-2")
    sheet.get_by_role("button", name="Close").click()
    expect(page.locator('[href="#trial-2"]')).to_be_focused()

    page.locator("#families .shade-0 a").click()
    expect(page.locator("#trials").get_by_role("status")).to_have_text("1 trial")
