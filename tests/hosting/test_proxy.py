"""The manual's nginx recipe, on loopback."""

import os
import shutil
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from workbook.cli import parser

from ..serving import ROOT, fetch, free_port, running, serving

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
UPGRADE = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "a2V5"}


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install nginx to run the proxy's tests.")
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    with serving("--base-url", "hazards", "--public-host", "workbook.test") as server:
        recipe = (ROOT / "docs/nginx.conf").read_text().replace("8866", str(server.port))
        scratch = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{port};\n{recipe} }} }}"
        )
        with running([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as nginx:
            yield nginx


def test_the_workbook_works_under_a_sub_path(proxy, new_tab):
    base = f"http://workbook.test:{proxy.port}/hazards/"
    tab = new_tab().visit(base + "voila/render/fire.ipynb").go("Immortal Legacy", "Falling").type("Height", "85")
    assert "From 85 ft" in tab.headline
    tab.press("Copy link")
    link = tab.page.inner_text("output[data-copied]")  # plain HTTP has no clipboard
    assert link.startswith(base)
    assert "From 85 ft" in new_tab().visit(link).headline
    tab.page.goto(base + "nothing")
    tab.page.get_by_role("link", name="Go to the front page").click()
    tab.page.wait_for_url(base + "voila/render/index.ipynb")
    assert tab.errors == []
    assert [url for url in tab.requests if not url.startswith((base, "blob:", "data:"))] == []
    assert {cookie["path"] for cookie in tab.page.context.cookies()} == {"/hazards/"}


def test_a_wrong_host_and_a_wrong_origin_are_refused(proxy):
    page = f"{proxy.url}/hazards/voila/render/fire.ipynb"
    assert fetch(page, Host="other.test")[0] == 403
    kernel = fetch(page, Host="workbook.test")[1].split('"kernelId": "')[1].split('"')[0]

    def upgrade(origin):
        connection = HTTPConnection(urlsplit(proxy.url).netloc, timeout=90)
        headers = UPGRADE | {"Host": "workbook.test", "Origin": origin}
        connection.request("GET", f"/hazards/api/kernels/{kernel}/channels", headers=headers)
        with closing(connection):
            return connection.getresponse().status

    assert (upgrade("http://other.test"), upgrade("http://workbook.test")) == (403, 101)


@pytest.mark.parametrize("option", ["--base-url=/a/../b", "--base-url=/(.*)", "--public-host=https://workbook.test/"])
def test_a_bad_path_or_name_gets_an_example(option, capsys):
    with pytest.raises(SystemExit):
        parser().parse_args(["serve", option])
    assert "such as" in capsys.readouterr().err
