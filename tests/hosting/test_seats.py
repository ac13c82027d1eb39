"""Seats are not wasted, and the server outlasts what a laptop does to it."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from ..serving import BIN, ROOT, eventually, fetch, serving, serving_with


def start_loading(server):
    request = socket.create_connection(("127.0.0.1", server.port))
    request.sendall(b"GET /voila/render/fire.ipynb HTTP/1.1\r\nHost: localhost\r\n\r\n")
    return request


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_while_pages_load(stop):
    with serving() as server, ExitStack() as requests:
        for _ in range(10):
            requests.enter_context(start_loading(server))
        kernels = eventually(server.kernels)
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        assert psutil.wait_procs(kernels, timeout=10)[1] == []


def test_reloading_cannot_fill_the_seats():
    with serving("--max-readers", "1") as server:
        for _ in range(2):
            with start_loading(server) as request:
                assert b"200 OK" in request.recv(100)
        # These arrive whole, but never connect.
        assert [fetch(server.page("fire"), Cookie="_xsrf=one")[0] for _ in range(2)] == [200, 200]
        assert fetch(server.page("fire"), Cookie="_xsrf=other")[0] == 503
        assert len(server.kernels()) == 1


def test_it_seats_no_more_than_its_open_files_allow_and_outlives_its_scratch_folder():
    with serving(ulimit="-n 128") as server:
        assert "room for only 2 readers" in server.output()
        assert fetch(server.page("fire"))[0] == 200
        command = server.kernels()[0].cmdline()
        shutil.rmtree(Path(command[command.index("-f") + 1]).parent)
        assert [fetch(server.page("fire"))[0] for _ in range(2)] == [200, 503]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_odds_prints_in_any_encoding(encoding):
    command = [BIN / "hazards", "odds", ROOT / "tests/cases/load-direly-encumbered.toml"]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"\\u2212" not in run.stdout


def test_a_page_that_never_connects_gives_up_its_seat():
    with serving_with(grace_seconds=0) as server:
        assert "</html>" in fetch(server.page("fire"))[1]  # the grace does not run while a page is built
        assert eventually(lambda: not server.kernels())
