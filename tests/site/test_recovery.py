"""The built site when a download, its cache, its host or its own Python fails."""

import json
import os
import re
import shutil
import zlib
from base64 import urlsafe_b64encode

import pytest

from hazards_core.schema.nesting import TOO_DEEP
from workbook.hosting.site import build
from workbook.hosting.site.chapters import chapters
from workbook.hosting.site.writing import write

from ..hosting.test_proxy import NGINX
from ..pages.reader import Reader
from ..serving import eventually, free_port, running
from .host import OFFLINE, PATH, Host

LEGACY = "Immortal Legacy"
FAILED, GONE = "could not be fetched", "no longer at this address"
CLEAR = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
RETURN_TO_TAB = "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))"
REGISTERED = "navigator.serviceWorker.getRegistrations().then((all) => all.length)"
ASIDE = "caches.match('gone-since').then(Boolean)"
AGE_A_DAY = """caches.keys().then(async ([name]) =>
    (await caches.open(name)).put("/games/hazards/gone-since", new Response(Date.now() - 25 * 60 * 60 * 1000)))"""
HEAR_VERDICTS = """window.verdicts = [];
    navigator.serviceWorker.addEventListener("message", ({ data }) => "gone" in data && verdicts.push(data.gone))"""
OTHER = b"<h1>Another program</h1>"
SUCCESSORS = {
    "not found": lambda request: request.reply(404, OTHER),
    "one page for every path": lambda request: request.reply(200, OTHER),
    "redirect": lambda request: (
        request.reply(200, OTHER) if request.path == "/hub/" else request.reply(302, Location="/hub/")
    ),
}


def saved(phone, address):
    phone.visit(address).page.wait_for_selector(OFFLINE)
    return phone


def go_offline(phone, host):
    phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    host.stop()


def opening(slug):
    return Reader(slug).wait().headline


def test_a_cleared_cache_is_not_promised_and_is_refilled(host, phone):
    saved(phone, host.page("falling"))
    host.stand_in = lambda request: request.reply(503)
    phone.page.evaluate(CLEAR)
    phone.page.evaluate(RETURN_TO_TAB)
    phone.page.wait_for_selector("[data-offline]", state="hidden")

    host.stand_in = lambda request: False
    saved(phone, host.page("fire"))
    go_offline(phone, host)
    assert phone.visit(host.page("disease")).headline == opening("disease")


@pytest.mark.parametrize("how", ["the line drops", "the host has half"])
def test_a_cut_wasm_is_said_and_never_kept(built, host, phone, how):
    whole = next(built.glob("python/*/*.wasm")).read_bytes()
    half = whole[: len(whole) // 2]
    headers = {"Content_Type": "application/wasm", "Cache_Control": "max-age=31536000"}
    headers["Content_Length"] = len(whole if how == "the line drops" else half)
    host.stand_in = lambda request: request.path.endswith(".wasm") and request.reply(200, half, **headers)
    phone.page.goto(host.page("falling"))
    phone.page.get_by_text(FAILED).wait_for()
    eventually(lambda: sum(path.endswith(".wasm") for path in host.asked) > 1 and not phone.page.evaluate(REGISTERED))

    host.stand_in = lambda request: False
    with phone.page.expect_navigation():
        phone.tap("Reload")
    phone.page.wait_for_selector(OFFLINE, state="attached")
    go_offline(phone, host)
    assert phone.visit(host.page("fire")).headline == opening("fire")


def test_it_works_under_nginx_with_its_stock_types(built, phone, tmp_path):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install nginx to test the site under it.")
    port = free_port()
    scratch = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch} include /etc/nginx/mime.types; default_type application/octet-stream;"
        f"server {{ listen 127.0.0.1:{port}; root {built}; }} }}"
    )
    with running([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port) as nginx:
        assert saved(phone, f"{nginx.url}/disease.html").headline == opening("disease")


@pytest.mark.parametrize("successor", SUCCESSORS.values(), ids=SUCCESSORS)
def test_the_worker_gives_way_to_whatever_has_its_address_now(host, phone, successor):
    work = saved(phone, host.page("party")).press("Add Farmer").page.evaluate("({ ...localStorage })")
    host.stand_in = successor
    phone.visit(host.url).page.get_by_text(GONE).wait_for()
    phone.tap("Go on").page.get_by_text("Another program").wait_for()
    assert phone.page.evaluate(REGISTERED) == 1

    def has_let_go():
        phone.page.evaluate(AGE_A_DAY)
        phone.page.goto(host.url)
        phone.page.wait_for_timeout(500)
        return not phone.page.evaluate(REGISTERED)

    eventually(has_let_go)
    eventually(lambda: phone.page.evaluate("caches.keys()") == [])
    assert phone.page.evaluate("({ ...localStorage })") == work != {}


def test_a_passing_error_or_no_line_costs_the_reader_nothing(host, phone):
    saved(phone, host.page("falling"))
    phone.page.evaluate(HEAR_VERDICTS)
    for status in (403, 429, 500, 503):
        host.stand_in = lambda request, status=status: request.reply(status, OTHER)
        host.asked.clear()
        phone.page.evaluate(RETURN_TO_TAB)
        eventually(lambda: host.asked.count(f"{PATH}offline.js") > 1)  # the worker's look, and the browser's
    host.stand_in = lambda request: request.path.endswith("offline.js") and request.reply(404)  # half uploaded
    phone.page.evaluate(RETURN_TO_TAB)
    assert not any(eventually(lambda: phone.page.evaluate("verdicts")))

    host.stand_in = SUCCESSORS["not found"]  # emptied, for an upload
    phone.page.evaluate(RETURN_TO_TAB)
    phone.page.get_by_text(GONE).wait_for()
    host.stand_in = lambda request: request.reply(503)
    assert saved(phone, host.page("fire")).headline == opening("fire")
    host.stand_in = lambda request: False
    phone.visit(host.page("falling"))
    eventually(lambda: not phone.page.evaluate(ASIDE))
    go_offline(phone, host)
    assert saved(phone, host.page("disease")).headline == opening("disease")
    assert not phone.page.get_by_text(GONE).is_visible()


def test_a_build_whose_python_fails_is_replaced_by_a_mended_one(built, phone, tmp_path):
    places = json.loads(re.match("const SITE = (.*);", next(built.glob("build-*/worker.js")).read_text())[1])
    python = {path.relative_to(built).as_posix(): path for path in built.glob("python/**/*") if path.is_file()}
    python, shown = {name: path.read_bytes() for name, path in python.items()}, chapters()
    mended = build.site_files(places, python, shown)
    broken = build.site_files(places | {"workbook": "python/bad.bin"}, python | {"python/bad.bin": b"bad"}, shown)
    write(tmp_path, mended)
    with Host(tmp_path) as host:
        answer = saved(phone, host.page("falling")).type("Height", "85").headline
        for files in (broken, mended):
            write(tmp_path, files)
            phone.page.reload()
            phone.page.get_by_text("A new version is ready").wait_for()
            with phone.page.expect_navigation(url=lambda _: True, wait_until="load"), phone.page.expect_event("worker"):
                phone.tap("Update")
            if files is broken:
                phone.page.get_by_text(FAILED).wait_for()
                assert not phone.page.locator("[data-offline]").is_visible()
        assert phone.settle().headline == answer


def test_a_copy_within_a_copy_has_its_own_worker_and_cache(built, phone, tmp_path):
    outer = shutil.copytree(built, tmp_path / "site")
    shutil.copytree(built, outer / "b")
    with Host(outer) as host:
        saved(phone, host.page("falling"))
        host.hold("b/offline.js")
        phone.visit(host.page("b/falling")).page.evaluate("window.sameDocument = true")
        assert not phone.page.locator("[data-offline]").is_visible()
        host.release()
        phone.page.wait_for_selector(OFFLINE)
        assert phone.page.evaluate("window.sameDocument")
        assert (phone.page.evaluate(REGISTERED), len(phone.page.evaluate("caches.keys()"))) == (2, 2)
        go_offline(phone, host)
    assert {phone.visit(host.page(slug)).headline for slug in ("fire", "b/fire")} == {opening("fire")}


def test_a_link_or_file_nested_3000_deep_is_refused_and_python_carries_on(host, phone):
    nest = b"[" * 3_000 + b"]" * 3_000
    fragment = urlsafe_b64encode(zlib.compress(b'{"format":1,"events":%b}' % nest)).decode()
    assert TOO_DEEP in phone.visit(host.page(f"ordeal#s={fragment}")).text
    phone.press("Close").go(LEGACY, "Falling")
    file = {"name": "deep.toml", "mimeType": "text/plain", "buffer": b"format = 1\nevents = " + nest}
    phone.page.set_input_files("input[type=file]", file)
    assert phone.until(TOO_DEEP).type("Height", "85").headline == Reader("falling").set("height", "85").headline
