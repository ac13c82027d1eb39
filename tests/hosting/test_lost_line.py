"""A page whose network comes and goes."""

import asyncio
from types import SimpleNamespace

import pytest

from workbook.hosting import kernels
from workbook.pages import page_class
from workbook.ui.session import Session

from ..serving import eventually, fetch, serving_with
from .wire import converse

# While `lose` names a direction, the websocket looks open and drops what goes that way.
LOSSY = """
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    window.lose = null;
  }
  send(data) {
    if (lose !== "out") super.send(data);
  }
  set onmessage(hear) {
    super.onmessage = (event) => lose === "in" || hear(event);
  }
};
"""


@pytest.mark.parametrize("direction", ["out", "in"])
def test_a_page_comes_back_to_its_kernel_with_what_was_in_flight(direction, server, new_tab):
    tab = new_tab()
    tab.page.add_init_script(LOSSY)
    tab.visit(server.page("falling")).page.evaluate(f"lose = '{direction}'; window.samePage = true")
    tab.page.get_by_role("textbox", name="Height", exact=True).fill("85")
    tab.page.keyboard.press("Enter")
    tab.page.context.set_offline(True)
    tab.page.get_by_text("trying to reconnect").wait_for()
    tab.page.context.set_offline(False)
    assert "From 85 ft" in tab.settle().headline
    assert "From 15 ft" in tab.type("Height", "15").headline
    tab.page.locator(".hz-lost").wait_for(state="hidden")
    assert tab.page.evaluate("samePage")


def test_a_batch_that_comes_twice_is_done_once():
    session = Session(page_class("falling")())
    batch = [{"type": "batch", "view": "a", "number": 1}, {"type": "hello", "stored": {}}]
    assert session.answer(batch) == session.answer(batch)
    assert session.screen == 1


def test_the_grace_runs_from_the_disconnection(monkeypatch):
    clock = SimpleNamespace(now=1000)
    monkeypatch.setattr(kernels, "monotonic", lambda: clock.now)
    monkeypatch.setattr(kernels.AsyncMappingKernelManager, "cull_kernel_if_idle", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(kernels.AsyncMappingKernelManager, "shutdown_kernel", lambda *_, now: asyncio.sleep(0))
    manager, lease = kernels.LeasedKernels(grace=90), kernels.Lease("", kernel="k", loading=False)
    manager.leases.append(lease)
    manager.notify_disconnect("k")
    for clock.now, ended in ((1089, False), (1091, True)):
        converse(manager.cull_kernel_if_idle("k"))
        assert lease.leaving == ended


def test_a_stopped_load_leaves_the_page_working(visit):
    tab = visit("falling")
    tab.page.route("**/fire.ipynb", lambda route: route.fulfill(status=204))  # the browser sets out, and stays
    with tab.page.expect_response("**/fire.ipynb"):
        tab.page.evaluate("document.querySelector('nav a[href$=\"fire.ipynb\"]').click()")
    assert "From 85 ft" in tab.type("Height", "85").headline


def test_a_page_whose_websocket_never_opens_says_so(server, new_tab):
    tab = new_tab()
    tab.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url.replace('channels', 'nothing')); } };"
        "const every = setInterval; setInterval = (work, delay) => every(work, delay / 20);"
    )
    tab.page.goto(server.page("falling"))
    tab.page.get_by_text("cannot connect").wait_for()


def test_a_slow_start_a_full_house_and_a_kernel_that_has_gone(new_tab):
    with serving_with(most_readers=1, heartbeat_seconds=1) as server:
        tab = new_tab()
        tab.page.goto(server.page("fire"), wait_until="commit")
        kernel = eventually(server.kernels)[0]
        kernel.suspend()
        tab.page.wait_for_function("[...document.scripts].some((each) => each.text.includes('voila_heartbeat'))")
        kernel.resume()
        assert tab.settle().errors == []

        tab.go("Immortal Legacy", "Falling").type("Height", "85")  # in the only seat
        tab.link()
        url = f"{server.url}/api/kernels/{tab.page.evaluate('kernelId()')}"
        tab.page.context.set_offline(True)
        server.kernels()[0].kill()
        eventually(lambda: fetch(url)[0] == 404)
        with tab.page.expect_event("load"):
            tab.page.context.set_offline(False)
        assert "From 85 ft" in tab.settle().headline
