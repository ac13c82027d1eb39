"""The built site, by touch. What it does when things go wrong is in test_recovery.py."""

import json
import random
import re
import shutil
import string
from pathlib import Path

import pytest

import hazards_core
from hazards_core import files, load
from workbook.chapters import CHAPTERS
from workbook.hosting.site import build, downloads
from workbook.hosting.site.chapters import chapters
from workbook.hosting.site.writing import write
from workbook.ui.links import link
from workbook.ui.qr import TOO_LONG, qr_code

from ..browser.evenings import seats, three_evenings
from ..browser.phone import Phone
from ..browser.test_firefox import fox  # noqa: F401 (a fixture)
from ..browser.test_table import NAMES
from ..pages.reader import Reader
from ..serving import READY
from .host import OFFLINE, PATH, Host

STORED = Path(__file__).parents[1] / "stored"
LEGACY = "Immortal Legacy"
# Follows a link as a new reader would, but in the site that is already live.
FOLLOW_AFRESH = """(href) => {
    localStorage.clear();
    sessionStorage.clear();
    document.querySelector(".hz-page").removeAttribute("data-drawn");
    Object.assign(document.querySelector("main").appendChild(document.createElement("a")), { href }).click();
}"""
# What a reader sees in the page, and would see in some other HTML: its words, and what its controls hold.
SEEN = """(html) => {
    const other = document.createElement("template");
    other.innerHTML = html;
    const seen = (roots) => [
        roots.map((root) => root.textContent).join("").replace(/\\s+/g, " ").trim(),
        roots.flatMap((root) => [...root.querySelectorAll("[data-path]")]).map((each) => [each.value, each.checked]),
    ];
    const parts = ["banner", "body", "rules", "keep", "notice"];
    return [seen(parts.map((part) => document.querySelector(`[data-part=${part}]`))), seen([other.content])];
}"""


def stored_links():
    release = STORED / "0.1.0"
    return [
        *(line for path in sorted(STORED.glob("*.links")) for line in path.read_text().split()),
        *json.loads((release / "manual-links.json").read_text(encoding="utf-8")),
        *(each["link"] for each in json.loads((release / "played-links.json").read_text(encoding="utf-8"))),
    ]


def example_links():
    """They open by way of the front page, which sends each on to the chapter that can show it."""
    return [
        link("index", load(path)) for path in sorted(Path(hazards_core.__file__).parent.glob("*/examples/*/*.toml"))
    ]


def count_numpy_loads(phone):
    phone.page.add_init_script("""window.numpyLoads = 0;
        window.Worker = class extends Worker {
            constructor(...given) {
                super(...given);
                this.addEventListener("message", ({ data }) => (numpyLoads += Boolean(data.numpy)));
            }
        };""")


def test_every_chapter_example_and_stored_link_has_the_answer_that_a_kernel_gives(host, phone):
    addresses = [*(f"{slug}.ipynb" for slug in CHAPTERS), *example_links(), *stored_links()]
    assert len(addresses) > 130
    phone.visit(host.url)
    differing = {}
    for address in addresses:
        phone.page.evaluate(FOLLOW_AFRESH, host.page(address))
        native = Reader(address).wait()
        assert phone.settle().page.url.startswith(host.page(native.page.slug) + "#s=")
        if address == "practice.ipynb":  # it opens on a problem chosen at random
            native = Reader(f"{address}#{phone.link().partition('#')[2]}")
        here, there = phone.page.evaluate(SEEN, native.html)
        if here != there or not here[0]:
            differing[address] = here, there
        assert phone.page.locator("a[href*='.ipynb'], [data-link*='.ipynb']").count() == 0, address
    assert differing == {}
    assert len(phone.workers) == 1
    assert all(path.startswith(PATH) for path in host.asked)


def test_the_opening_answer_is_there_before_python_and_what_is_done_to_it_is_kept(host, phone):
    host.hold(".wasm")
    phone.page.goto(host.page("falling"))
    assert phone.headline == Reader("falling.ipynb").headline
    assert phone.page.locator(".hz-headline").is_visible()
    phone.half_type("Height", "75").box("Height").press("Enter")
    phone.page.get_by_text("Starting the calculators").wait_for()
    assert phone.page.locator(".hz-stale").count() == 1

    phone.page.reload()  # as people do on a slow line
    assert not phone.page.locator(".hz-headline").is_visible()
    host.release()
    assert phone.settle().headline == Reader("falling.ipynb").set("height", "75").headline


def test_early_taps_count_once_each(host, phone):
    host.hold(".wasm")
    phone.page.goto(host.page("party"))
    phone.tap("Add Farmer").tap("Add Scholar")
    host.release()
    party = phone.settle().page.evaluate("stored().own['party:immortal-legacy']")
    assert [member["name"] for member in party["members"]] == ["Farmer", "Scholar"]


@pytest.mark.parametrize("own", ["link", "store"])
def test_the_opening_answer_never_passes_for_the_readers_own(host, phone, own):
    reader = Reader("falling.ipynb").set("character.gymnastics", "9")
    if own == "store":
        character = json.dumps(json.dumps(reader.store["character"]))
        phone.page.add_init_script(f"localStorage['hazards-workbook:character'] = {character}")
    host.hold(".wasm")
    phone.page.goto(host.page(reader.link if own == "link" else "falling"))
    assert phone.page.locator("h1").is_visible()
    assert not phone.page.locator(".hz-headline").is_visible()
    host.release()
    assert phone.settle().headline == reader.headline != Reader("falling.ipynb").headline


def test_an_evening_at_the_table_costs_other_chapters_no_wait(host, phone):
    store = Reader("table").act("sample_party").store
    for name, value in (store | Reader("falling").set("height", 40).store).items():
        phone.page.add_init_script(f"localStorage['hazards-workbook:{name}'] = {json.dumps(json.dumps(value))}")
    host.hold(".wasm")
    phone.page.goto(host.page("fire"))
    assert phone.page.locator(".hz-headline").is_visible()
    phone.page.goto(host.page("table"))
    assert not phone.page.get_by_text("Who is playing?").is_visible()
    host.release()
    assert "Veteran" in phone.settle().text


def test_back_and_forward_return_to_the_same_work_in_the_same_python(host, phone):
    def travel(by, slug):
        phone.page.evaluate("(by) => history.go(by)", by)
        phone.page.wait_for_selector(f"body:has(nav [aria-current][href='{slug}.html']) {READY}")
        return phone.headline

    falling = phone.visit(host.page("falling")).type("Height", "85").headline
    fire = phone.go(LEGACY, "Fire").headline
    assert (phone.page.title(), fire) == ("Fire · Hazards Workbook", Reader("fire.ipynb").headline)
    phone.follow(phone.button("Add more hazards").tap)
    assert phone.page.url.startswith(host.page("ordeal") + "#s=")
    assert [travel(-1, "fire"), travel(-1, "falling"), travel(1, "fire")] == [fire, falling, fire]
    assert phone.go(LEGACY, "Falling").headline == falling
    assert len(phone.workers) == 1
    assert phone.reload().headline == falling


def test_numpy_is_loaded_in_the_middle_of_the_action_that_needs_it(host, phone):
    count_numpy_loads(phone)
    host.hold("numpy")
    phone.visit(host.page("suffocation"))
    wyrm = STORED.parent / "heavy" / "poisoned-wyrm.toml"
    phone.go("Play", "Ordeals")
    assert phone.page.evaluate("numpyLoads") == 0
    phone.page.set_input_files("input[type=file]", wyrm)
    phone.page.get_by_text("Loading the tools for larger sums").wait_for()
    host.release()
    assert phone.until("Wyrm").headline == Reader("ordeal.ipynb").upload(wyrm.read_text()).wait().headline
    assert phone.page.evaluate("numpyLoads") == 1


def test_after_one_visit_the_table_is_played_with_the_server_stopped(host, phone):
    phone.visit(host.url).page.wait_for_selector(OFFLINE)
    devtools = phone.page.context.new_cdp_session(phone.page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    devtools.send("Network.clearBrowserCache")
    host.stop()

    assert phone.go(LEGACY, "Disease").headline == Reader("disease.ipynb").wait().headline  # which needs numpy
    phone.go("Play", "Your party")
    for name in NAMES:
        phone.press(f"Add {name}")
    phone.follow(phone.page.get_by_role("link", name="Go to the table").tap)
    fresh = seats(phone)
    phone.press("Now…").press("Everyone").press("A fall…").type("Height", "45 ft").press("Do it now")
    for name in NAMES:
        phone.press(f"{name} rolled 2")
    played = seats(phone.press("Roll for all"))
    assert played != fresh

    later = Phone(phone.page.context).visit(host.page("table"))
    assert seats(later) == played
    assert later.unfold("The log of the evening").text.count("Gymnastics check: rolled 2") == 4


def test_firefox_works_offline_too(host, fox):  # noqa: F811
    assert fox.visit(host.page("falling")).headline == Reader("falling.ipynb").headline
    fox.find(OFFLINE)
    host.stop()
    assert fox.visit(host.page("disease")).headline == Reader("disease.ipynb").wait().headline


def test_a_new_build_takes_over_whole_and_keeps_what_the_reader_stored(built, phone, tmp_path):
    folder = shutil.copytree(built, tmp_path / "site")
    settings = re.match("const SITE = (.*);", next(built.glob("build-*/worker.js")).read_text())
    python = {
        path.relative_to(built).as_posix(): path.read_bytes() for path in built.glob("python/**/*.*") if path.is_file()
    }
    retitled = [each._replace(title=f"New {each.title}") for each in chapters()]
    new = build.site_files(json.loads(settings[1]), python, retitled)
    check = """navigator.serviceWorker.ready.then(async (registration) => {
        const found = new Promise((done) => registration.addEventListener("updatefound", done));
        await Promise.all([registration.update(), found]);
        const worker = registration.installing;
        while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 20));
        return Boolean(registration.waiting);
    })"""

    with Host(folder) as host:
        phone.visit(host.page("party")).press("Add Farmer").go(LEGACY, "Falling").type("Height", "85")
        phone.page.wait_for_selector(OFFLINE)
        answer, kept = phone.headline, phone.page.evaluate("({ ...localStorage })")

        write(folder, new | {"fire.html": (built / "fire.html").read_bytes()})  # an upload that is half done
        assert not phone.page.evaluate(check)
        write(folder, new)
        host.asked.clear()
        assert phone.page.evaluate(check)
        assert [path for path in host.asked if "/python/" in path] == [], "what has not changed is not fetched again"
        assert phone.go(LEGACY, "Fire").go(LEGACY, "Falling").page.title().startswith("Falling")

    with phone.page.expect_navigation(url=lambda _: True, wait_until="load"), phone.page.expect_event("worker"):
        phone.tap("Update")
    assert (phone.settle().headline, phone.page.title()[:11]) == (answer, "New Falling")
    assert phone.go(LEGACY, "Fire").page.title().startswith("New Fire")
    assert phone.page.evaluate("({ ...localStorage })") == kept != {}
    assert len(phone.page.evaluate("caches.keys()")) == 1


def test_links_files_and_qr_codes_pass_between_the_site_and_voila(host, phone, server):
    def code():
        return phone.press("Show a QR code").page.get_by_alt_text("The link, as a QR code").get_attribute("src")

    def pass_on(to):
        """The page's link and its file both open there on the same answer."""
        answer, copied = phone.headline, phone.press("Copy link").copied()
        assert code() == qr_code(copied)["picture"]
        phone.page.get_by_role("dialog").get_by_role("button", name="Close").tap()
        with phone.page.expect_download() as download:
            phone.press("Save file")
        assert phone.visit(f"{to}#{copied.partition('#')[2]}").headline == answer
        assert phone.type("Height", "10").headline != answer
        phone.page.set_input_files("input[type=file]", download.value.path())
        assert phone.until("File opened").headline == answer
        return copied

    phone.visit(host.page("falling")).type("Height", "75")
    assert pass_on(server.page("falling")).startswith(host.page("falling") + "#s=")
    phone.type("Height", "45")
    assert pass_on(host.page("falling")).startswith(server.page("falling") + "#s=")

    letters = random.Random(0)
    items = [{"name": "".join(letters.choices(string.ascii_letters, k=60)), "enc": 1} for _ in range(50)]
    pack = files.read({"format": 1, "kind": "load", "items": items})
    phone.page.evaluate(FOLLOW_AFRESH, host.page(link("encumbrance", pack)))
    phone.settle().press("Copy link").press("Show a QR code")
    assert TOO_LONG in phone.page.inner_text("dialog")


def test_a_site_whose_python_cannot_be_fetched_says_so(built, phone, tmp_path):
    with Host(shutil.copytree(built, tmp_path / "site", ignore=shutil.ignore_patterns("workbook-*"))) as host:
        phone.page.goto(host.page("falling"))
        phone.page.get_by_text("could not be fetched").wait_for()
        assert phone.headline == Reader("falling.ipynb").headline


def test_the_site_has_the_licence_of_all_that_it_ships(built):
    texts = dict(
        re.findall("<summary>(.*?)</summary><pre>(.*?)</pre>", (built / "licences.html").read_text("utf-8"), re.S)
    )
    shipped = {
        "Pyodide",
        "Python",
        "alegreya-OFL",
        *(f"{name} {version}" for name, version in downloads.WHEELS.items()),
    }
    assert shipped <= texts.keys()
    assert [name for name, text in texts.items() if len(text) < 500] == []


def test_three_evenings_end_with_every_wound_where_it_belongs(host, phone):
    three_evenings(phone.visit(host.page("party")))
