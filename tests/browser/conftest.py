import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

QUIET = ["background-networking", "component-update", "sync", "quic"]
PATIENCE = 60_000
OWN = ("http://127.0.0.1:", "file:", "data:", "blob:")


# Playwright keeps an event loop running in this thread, which other modules' tests must not find.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        flags = [f"--disable-{feature}" for feature in QUIET]
        with playwright.chromium.launch(executable_path=program, args=flags) as launched:
            yield launched


@pytest.fixture
def page(browser):
    """Fails its test on a script's error, a breach of policy, a dialog, or an outside request."""
    troubles = []

    def logged(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            troubles.append(message.text)

    with browser.new_context(viewport={"width": 1360, "height": 860}) as context:
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: not url.startswith(OWN), lambda route: route.abort())
        context.on("request", lambda r: r.url.startswith(OWN) or troubles.append(r.url))
        opened = context.new_page()
        opened.on("pageerror", lambda error: troubles.append(error.stack or error.message))
        opened.on("console", logged)
        opened.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        yield opened
    assert troubles == []


@pytest.fixture
def assert_accessible(page):
    """Runs axe's rules, contrast among them, on the page as it stands, in light and in dark."""

    def check():
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            # Axe would otherwise fetch the style sheets, which the page's policy forbids.
            found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
            assert not found.violations_count, f"{scheme}: {found.generate_report()}"

    return check


@pytest.fixture
def tab_to(page):
    """Presses Tab until an element has the focus."""

    def press(target):
        expect(target).to_be_visible()
        for _ in range(300):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"the keyboard does not reach {target}")

    return press
