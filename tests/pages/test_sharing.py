"""Links, files, downloads, and what follows the reader."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hazards_core import example, files, load, loads
from workbook.chapters import CHAPTERS
from workbook.pages import page_class
from workbook.ui.links import decode, encode, link
from workbook.ui.page import FAULT

from ..core.build import ANSWERED
from .reader import Reader, Tags

TESTS = Path(__file__).parents[1]
ANSWERING = [slug for slug in CHAPTERS if page_class(slug).keeps and page_class(slug).title_path]
MARKUP = '=1+1<img src=x onerror="a">'


@pytest.mark.parametrize("slug", ANSWERING)
def test_each_calculator_saves_a_file_that_the_command_reads_and_the_page_reopens(slug):
    reader = Reader(slug).wait()
    game = reader.page.book.game
    reader.set(reader.page.shared()[game] + ".check.die", 12).wait()
    saved = reader.download("toml")
    assert saved.startswith("format = 1\n")
    assert loads(saved) == reader.page.shown_scenario()
    assert loads(saved).house_rules == (("check.die", 12),)
    assert Reader(slug).upload(saved).wait().headline == reader.headline
    for name, chart in list(reader.form.charts.items()):
        assert ElementTree.fromstring(reader.download("svg", name))[0].text == chart.title
        assert len(list(csv.reader(io.StringIO(reader.download("csv", name))))) == len(chart.labels) + 1
    report = Tags(reader.download("html")).found
    assert not [
        tag for tag, attrs in report if tag in ("script", "link", "input", "button", "select") or "src" in attrs
    ]


@pytest.mark.parametrize("case", ANSWERED, ids=lambda case: case.stem)
def test_any_file_opens_whole_from_any_calculator(case):
    page = Reader("falling").upload(case.read_text()).page
    shown, given = page.scenario(page.inputs), load(case)
    assert shown == (given.sitting().scenario if getattr(given, "dice", ()) else given)


def test_a_file_opens_in_the_calculator_that_fits_it():
    assert Reader("falling").upload((TESTS / "cases/fall-60-feet.toml").read_text()).page.slug == "falling"
    assert Reader("falling").upload(Reader("fire").download("toml")).page.slug == "fire"


def test_a_saved_file_that_was_edited_by_hand_means_what_its_scenario_says():
    edited = Reader("fire").download("toml").replace('do = "ignite"', 'do = "wound"')
    page = Reader("fire").upload(edited).page
    assert (page.slug, page.scenario(page.inputs)) == ("ordeal", loads(edited))


@pytest.mark.parametrize("stored", sorted((TESTS / "stored").glob("*.links")), ids=lambda path: path.stem)
def test_links_from_every_release_still_open_whole(stored):
    """These files are never regenerated. A new format adds its own, and a migration for the old."""
    addresses = stored.read_text(encoding="utf-8").split()
    assert {address.split(".")[0] for address in addresses} == set(CHAPTERS)
    for address in addresses:
        stored, opened = decode(address.partition("#")[2]), Reader(address).page.document()
        if stored["page"].keys() & {"turns", "played"}:  # these become a journal, which `test_released` checks
            assert opened["journal"]
            continue
        assert opened["page"].items() >= stored["page"].items()
        if "kind" in stored and files.read(opened) != files.read(stored):
            assert files.read(opened).odds().as_json() == files.read(stored).odds().as_json()


@pytest.mark.parametrize(
    "damage",
    [
        lambda reader: reader.send(type="link", link=reader.reply["link"][:-9]),
        lambda reader: reader.send(type="link", link=encode({"format": 2, "kind": "ordeal"})),
        lambda reader: reader.send(
            type="link", link=encode({"format": 1, "page": {"name": "falling", "height": "up"}})
        ),
        lambda reader: reader.upload('format = 1\nkind = "ordeal"\nuntil = 3'),
        lambda reader: reader.upload("#" * 1_000_001),
        lambda reader: reader.upload('format = 1\nkind = "chi"\ndice = [21]\nsteps = [{ do = "meditate" }]'),
    ],
)
def test_a_damaged_link_or_file_leaves_the_page_as_it_was(damage):
    reader = Reader("falling").set("height", "85 ft")
    before = reader.link, reader.headline
    damage(reader)
    assert (reader.link, reader.headline) == before
    assert "was not opened, and nothing has changed" in reader.text


def test_the_character_and_house_rules_follow_the_reader():
    reader = Reader("falling").act("sample", "veteran").set("house_rules.starving.dl", "4")
    for slug in ("hunger", "ordeal", "bench", "audit"):
        assert "Veteran" in reader.visit(slug).text
        assert "Hunger: First DL: 4 (book: 10)" in reader.text
    assert "House rules in force" not in reader.visit("journey").text
    assert "against DL 4" in reader.visit("hunger").text.replace(" ,", ",")


def test_someone_elses_link_does_not_overwrite_what_the_reader_keeps():
    mine = Reader("falling").act("sample", "scholar").set("house_rules.fire.damage", 9)
    kept = dict(mine.store)
    mine.visit(Reader("falling").act("sample", "porter").link)
    assert "Kulgeri porter" in mine.visit("fire").text
    assert "House rules in force" not in mine.text
    assert mine.set("house_rules.fire.growth", 5).store.items() >= kept.items()
    assert "Scholar" in mine.act("mine").text
    assert (mine.store.items() >= kept.items(), mine.borrowed) == (True, {})


def test_borrowed_settings_can_be_kept_and_another_tabs_change_arrives():
    mine = Reader("falling").act("sample", "scholar")
    mine.visit(Reader("falling").act("sample", "porter").link).act("adopt")
    assert (mine.store["character"]["name"], mine.borrowed) == ("Kulgeri porter", {})
    assert "Other tab" in mine.send(type="stored", stored={"own": {"character": {"name": "Other tab"}}}).text


def test_loading_a_party_example_keeps_the_readers_character():
    reader = (
        Reader("ordeal").act("sample", "scholar").act("example", "across-the-salt-flats").act("example", "shipwrecked")
    )
    assert reader.page.inputs.scenario.character.name == reader.store["character"]["name"] == "Scholar"


def test_a_bad_value_stays_in_its_box_beside_the_last_answer():
    reader = Reader("falling").set("height", "70").set("height", "very high").set("soft", True)
    assert 'value="very high"' in reader.html
    assert "From 70 ft" in reader.text
    assert 'Give a height, such as "70 ft"' in reader.text
    assert reader.set("height", "70").page.inputs.soft


def test_a_failing_callback_gives_a_plain_message(monkeypatch):
    reader = Reader("falling")
    monkeypatch.setattr(reader.page, "view", lambda inputs: 1 / 0)
    reply = reader.session.answer([{"type": "set", "path": "height", "value": "75"}])
    assert FAULT in reply["parts"]["notice"]
    assert 'value="75 ft"' in reply["parts"]["body"]
    assert "ZeroDivision" not in str(reply)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "act", "action": "nothing", "args": []},
        {"type": "set", "path": "__class__", "value": 1},
        {"type": "download", "what": "py"},
    ],
)
def test_a_message_for_no_control_changes_nothing(message):
    reader = Reader("falling")
    before = reader.link
    assert "no longer on the page" in reader.send(**message).text
    assert reader.link == before


def test_markup_and_formulas_in_names_stay_text():
    route = (
        example("sample-route")
        .with_input("party.1.name", MARKUP)
        .with_input("legs.1.to", MARKUP)
        .with_input("title", MARKUP)
    )
    reader = Reader(link("journey", route))
    for html in (reader.html, reader.download("html"), reader.download("svg", "hp")):
        assert "&lt;img" in html
        assert "img" not in [tag for tag, _ in Tags(html).found]
    assert next(csv.reader(io.StringIO(reader.download("csv", "hp"))))[1] == "'" + MARKUP
    assert "<img" not in route.odds()._repr_html_()
