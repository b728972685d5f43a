import socket
import threading

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from mockcorp.hosting import Guest, GuestEpisode, GuestServer, Json, Visit

shop = Guest("shop", "Orders.", {"orders": "number"})


@shop.post("/orders/note")
def annotate(visit: Visit, note: str) -> Json:
    """Put a note on the first order."""
    visit.records("orders")[0]["note"] = note
    return {"noted": True}


@pytest.fixture
def inn(monkeypatch):
    monkeypatch.delenv("MOCKCORP_ADMIN_TOKEN", raising=False)
    episode = GuestEpisode("orders", {shop: lambda now: {"orders": [{"number": "订单_7"}]}})
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with GuestServer(episode, {"shop": (port, lambda request: Response())}) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        yield server
        server.stop()
        thread.join()


def test_a_guest_is_tried_and_its_change_is_found_in_the_diff_and_the_data(page, inn):
    def tab(name):
        page.get_by_role("navigation", name="Views").get_by_role("link", name=name).click()

    page.goto(inn.console_url)
    expect(page.get_by_text(inn.addresses["shop"])).to_be_visible()
    expect(page.get_by_role("link", name="New episode")).to_have_count(0)
    tab("Try")
    page.get_by_placeholder("Find a tool").fill("annotate")
    page.get_by_role("button", name="Annotate").click()
    page.get_by_label("Note").fill("Fragile")
    page.get_by_role("button", name="Annotate").last.click()
    expect(page.get_by_text("What was sent")).to_be_visible()
    tab("Diff")
    expect(page.locator(".change ins")).to_have_text("Fragile")
    page.goto(f"{inn.control_url}/#/{inn.episode_id}/data/shop.orders")
    page.get_by_role("link", name="订单_7").click()
    expect(page.get_by_role("heading", name="订单_7")).to_be_visible()
