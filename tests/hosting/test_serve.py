"""`hazards serve`, on loopback: read-only, private, and tidy."""

import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ..serving import BIN, eventually, fetch, serving, serving_with
from .classroom import classroom
from .wire import Wire, converse


def test_it_listens_on_loopback_only_and_under_no_other_name(server):
    listening = [each.laddr.ip for each in server.family()[0].net_connections() if each.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert fetch(server.page("fire"), Host="rebound.example")[0] == 403


@pytest.mark.parametrize(
    "path",
    [
        "/voila/files/falling.ipynb",
        "/voila/files/../pyproject.toml",
        "/voila/render/designer.ipynb",
        "/voila/render/%2e%2e/pyproject.toml",
        "/voila/static/../../../../../../../pyvenv.cfg",
        "/voila/labextensions/../../../pyvenv.cfg",
        "/voila/api/themes/../../../../pyvenv.cfg",
        "/voila/templates/hazards/static/../index.html.j2",
        "/voila/api/contents/",
        "/voila/tree",
        "/api/contents",
        "/api/kernels",
        "/api/terminals",
    ],
)
def test_a_visitor_cannot_read_or_list_files(path, server):
    assert fetch(server.url + path)[0] in (403, 404)


def test_a_visitor_cannot_run_code(server, tmp_path):
    made, secret = tmp_path / "made", tmp_path / "secret.js"
    secret.write_text("hidden words")
    code = f"open({str(made)!r}, 'w')"

    async def attempt():
        wire = await Wire.open(server, "falling")
        await wire.send("execute_request", {"code": code, "silent": False})
        await wire.send("execute_request", {"code": code, "silent": False}, channel="control")
        await wire.send(
            "comm_msg", {"comm_id": wire.widget, "data": {"method": "update", "state": {"_css": str(secret)}}}
        )
        await wire.send("comm_msg", {"comm_id": wire.widget, "data": {"method": "request_state"}})
        reply = await wire.say(type="set", path="title", value="{{ 6 * 7 }}")
        wire.socket.close()
        return wire, reply

    wire, reply = converse(attempt())
    assert "{{ 6 * 7 }}" in reply["parts"]["keep"]
    assert not made.exists()
    assert "hidden words" not in "".join(wire.heard)
    assert fetch(f"{server.url}/api/kernels", "POST", b"{}")[0] in (403, 404)


def test_readers_never_see_each_others_state(visit):
    one, other = visit("falling"), visit("falling")
    one.type("Height", "15").unfold("Farmer").type("Name", "Secret name")
    assert "From 65 ft" in other.type("Height", "65").headline
    assert "Secret name" not in other.text + visit("falling").text
    assert "From 15 ft" in one.headline


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_taken_port_gets_a_clear_message(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = subprocess.run(
            [BIN / "hazards", command, "--no-browser", f"--port={port}"], capture_output=True, text=True, cwd=tmp_path
        )
    assert (run.returncode, run.stderr) == (
        2,
        f"Port {port} is taken. Stop whatever is using it, or choose another with --port.\n",
    )


def test_a_rush_past_the_limit_meets_a_polite_page_and_ctrl_c_leaves_no_kernel():
    with serving("--max-readers", "2") as server, ThreadPoolExecutor(5) as pool:
        replies = sorted(pool.map(fetch, [server.page("fire")] * 5))
        assert [status for status, _ in replies] == [200, 200, 503, 503, 503]
        assert "The workbook is full" in replies[-1][1]
        kernels = server.kernels()
        assert len(kernels) == 2
        assert server.interrupt() == 0
        assert psutil.wait_procs(kernels, timeout=5)[1] == []


def test_a_kernel_ends_with_its_tab(new_tab):
    with serving() as server:
        tab = new_tab().visit(server.page("fire")).go("Immortal Legacy", "Falling")
        assert eventually(lambda: len(server.kernels()) == 1)
        kernel = server.kernels()[0]
        with tab.page.expect_event("close"):
            tab.page.close(run_before_unload=True)
        assert psutil.wait_procs([kernel], timeout=60)[1] == []  # sooner than an abandoned one would be culled


def test_an_idle_kernel_is_culled_and_its_page_says_so(new_tab):
    with serving_with(idle_minutes=0.4) as server:
        tab = new_tab().visit(server.page("fire"))
        tab.page.get_by_text("lost its link").wait_for()
        assert eventually(lambda: not server.kernels())


def test_after_a_dead_kernel_or_a_restart_a_banner_shows_and_reloading_restores_the_work(new_tab):
    def restored():
        tab.page.get_by_text("lost its link").wait_for()
        with tab.page.expect_navigation():
            tab.page.get_by_role("button", name="Reload").click()
        return tab.settle().headline

    with serving() as server:
        tab = new_tab().visit(server.page("falling")).type("Height", "85").tick("Land on something soft")
        headline = tab.headline
        server.kernels()[0].kill()
        assert restored() == headline
    with serving(port=server.port):
        assert restored() == headline


def test_thirty_readers_at_once_meet_no_error_and_fit_in_3_gb():
    with serving(ulimit="-Sn 256") as server:  # as on macOS
        replies, memory = classroom(server)
        assert len(replies) == 300
        assert not [reply["say"] for reply in replies if reply["stale"]]
        assert memory < 3e9
        assert "Traceback" not in server.output()
