"""Keeping variants, their notes, and the one-scenario report."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import mistune
import pytest

from hazards_core import InputError, Variant, example, impact
from tests.books import BOOKS
from workbook.pages.variants import VariantsPage, samples
from workbook.playtest_notes import PlaytestNotes
from workbook.ui.links import link

from .reader import Reader, Tags

MULES = Variant("Mules", {"band.multiples": [1, 3, 4]}, "Carry more.", "incarna")
D12 = Variant("A d12", {"check.die": 12}, game="incarna")


def opened(variant, store=None):
    return Reader(link("variants", variant=variant.write()), store)


def kept(reader):
    return [Variant.read(value) for key, value in sorted(reader.store.items()) if key.startswith("variant:") and value]


def test_the_house_rules_in_force_become_a_variant_that_can_be_put_back_in_force():
    reader = Reader("house-rules").set("immortal_legacy.fire.damage", 9)
    reader.visit(reader.page.variant_link()).act("save")
    assert "Give it a name" in reader.text
    reader.set("variant.name", "Hot fire").set("variant.reason", "Scarier.").act("save")
    assert reader.store["variant:hot fire"] == {
        "format": 1,
        "kind": "variant",
        "name": "Hot fire",
        "reason": "Scarier.",
        "game": "immortal-legacy",
        "house_rules": {"fire": {"damage": 9}},
    }
    assert "House rules in force" not in reader.act("reset", "immortal_legacy").visit("fire").text
    reader.visit("variants").act("open", "Hot fire").act("enforce")
    assert "9 (book: 4)" in reader.visit("fire").text


def test_the_page_offers_to_save_house_rules_that_are_not_kept():
    reader = Reader("fire").set("house_rules.fire.damage", 9).visit("variants")
    assert "Save the house rules in force as a variant" in reader.text
    reader.act("capture", "immortal-legacy").set("variant.name", "Hot").act("save")
    assert kept(reader) == [Variant("Hot", {"fire.damage": 9})]
    assert "Save the house rules in force" not in reader.text


def test_an_edit_changes_neither_the_kept_variant_nor_the_rules_in_force_until_asked():
    reader = opened(MULES).act("save").set("variant.house_rules.check.die", 12).set("variant.name", "Oxen")
    assert (kept(reader), reader.store.get("incarna")) == ([MULES], None)
    reader.reload().act("save")
    assert [(each.name, len(each.overlay)) for each in kept(reader)] == [("Oxen", 2)]


def test_renaming_never_overwrites_another():
    reader = opened(D12, opened(MULES).act("save").store).act("save").set("variant.name", "MULES").act("save")
    assert "Another of your variants has this name" in reader.text
    assert kept(reader) == [D12, MULES]


def test_a_link_or_file_never_overwrites_a_variant_of_the_same_name():
    theirs = D12.named("Mules")
    mine = opened(MULES).act("save")
    mine.visit(opened(theirs).act("save").link)
    assert kept(mine) == [MULES]
    assert kept(mine.act("save")) == [MULES, theirs.named("Mules 2")]
    other = Variant("Mules", {"rest.long": 5}, game="incarna")
    mine.visit("falling").upload(other.dumps()).act("save")
    assert kept(mine) == [MULES, theirs.named("Mules 2"), other.named("Mules 3")]


def test_files_hold_one_variant_or_all():
    reader = opened(D12, opened(MULES).act("save").store).act("save")
    assert Variant.loads(reader.download("toml")) == D12
    everything = reader.download("toml", "all")
    other = opened(D12.named("Mules")).act("save").upload(everything).upload(everything)
    assert kept(other) == [D12, D12.named("Mules"), MULES.named("Mules 2")]


def test_two_tabs_that_have_not_heard_of_each_other_keep_both():
    store = {}
    first, second = opened(MULES, store), opened(D12, store)
    first.act("save")
    assert kept(second.act("save")) == [D12, MULES]
    assert "A d12" in first.sync().text


def test_a_variant_from_a_later_release_is_left_alone():
    later = {"format": 2, "kind": "variant", "name": "Mules"}
    reader = opened(MULES, {"variant:mules": later}).act("save")
    assert (reader.store["variant:mules"], reader.store["variant:mules 2"]["name"]) == (later, "Mules 2")


def test_removing_can_be_undone_even_after_a_reload():
    reader = opened(MULES)
    for _ in range(2):
        assert kept(reader.act("save").act("discard", "Mules")) == []
    assert kept(reader.reload().act("take_back")) == [MULES]


def test_unsaved_work_that_is_put_aside_can_be_taken_back():
    reader = opened(MULES).act("new", "immortal-legacy").act("take_back")
    assert reader.page.context["variant"] == MULES


def test_two_variants_compare_and_the_link_shows_both_to_a_stranger():
    reader = opened(D12, opened(MULES).act("save").store).act("enforce").act("against", "Mules").wait()
    assert reader.headline == impact(D12, against=MULES).sentence()
    stranger = Reader(reader.link).wait()
    assert (stranger.headline, stranger.store, stranger.borrowed) == (reader.headline, {}, {})
    assert reader.act("against", "").wait().headline.startswith("Against the book, A d12 changes 4 of 8 hazards.")


def test_the_report_comes_in_slices_and_a_new_name_does_not_start_it_again(runs):
    reader = Reader("variants")
    assert (reader.headline, reader.reply["again"]) == ("Working it out…", True)
    assert "60% → becomes 22% Death after 17 days" in reader.wait().text
    assert "Fire" not in reader.text
    assert "Fire No change: 100%" in reader.unfold("untouched").text
    runs.clear()
    assert reader.set("variant.name", "Flat").headline.startswith("Against the book, Flat changes 18 of 38")
    assert runs == []


def test_a_figure_opens_on_the_bench_with_the_same_numbers():
    links = [attrs["href"] for tag, attrs in opened(D12).wait().tags() if attrs.get("href", "").startswith("bench")]
    assert "75% for your house rules and 45% for the book" in Reader(links[1]).wait().headline


def test_the_widget_takes_variants():
    page = VariantsPage(variant=MULES)
    page.against = D12
    assert page.page.summary() == repr(impact(MULES, against=D12))
    with pytest.raises(InputError, match="Give a variant of Incarna"):
        page.against = Variant("Other game")


def test_notes_have_the_reason_the_wording_the_table_and_the_charts(tmp_path):
    reader, notes = opened(MULES), PlaytestNotes(impact(MULES))
    markdown, html = reader.download("md"), reader.download("html")
    notes.save(tmp_path / "notes.md")
    assert ((tmp_path / "notes.md").read_text(encoding="utf-8"), notes.html()) == (markdown, html)
    for words in (
        "> Carry more.",
        "| 1, 2, 3 | 1, 3, 4 |",
        "- Was: ",
        "5 ft → **15 ft** speed with 10 ENC",
        "## The audit",
    ):
        assert words in markdown
    assert "| 10 | 5 ft | 15 ft |" in markdown
    picture = re.search(r"^\[moved-1\]: data:image/svg\+xml;base64,(.*)", markdown, re.M)[1]
    assert ElementTree.fromstring(b64decode(picture))[0].text == "A growing load, Pedlar: speed"
    for words in ("Carry more.", "<del>1, 2, 3</del>", "<b>15 ft</b>", "<figcaption>A growing load, Pedlar: speed"):
        assert words in html
    assert not {"script", "link", "input", "button", "img"} & {tag for tag, _ in Tags(html).found}


@pytest.mark.parametrize(
    "words", ["<img src=x> *a* _b_ `c` | [d](e) ![f](g) &amp; ~~h~~", "# 1", "1. a", "- b", "---", "http://a.test \\"]
)
def test_a_readers_words_stay_words_in_the_notes(words):
    variant = Variant(words, MULES.house_rules, words, "incarna")
    notes = PlaytestNotes(impact(variant, against=D12.named(words), extra={words: example("a-fighters-pack")}))
    tame = PlaytestNotes(impact(MULES, against=D12, extra={"Mine": example("a-fighters-pack")}))
    render = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url"])
    for to_html in (PlaytestNotes.html, lambda each: render(each.markdown())):
        assert [tag for tag, _ in Tags(to_html(notes)).found] == [tag for tag, _ in Tags(to_html(tame)).found]


def test_a_scenarios_report_leads_with_its_answer_and_leaves_out_defaults():
    reader = Reader("falling").set("soft", True).set("character.stages", 1)
    body = reader.download("html").partition("</h1>")[2]
    text = " ".join(re.sub("<[^>]*>", " ", body).split())
    assert text.startswith(reader.headline)
    asked = text.partition("What was asked")[2].partition("The rules")[0]
    assert all(words in asked for words in ("Height: 60 ft", "something soft: yes", "Tiring stages now: 1"))
    assert not re.search(r": (no|0)\b|Spend Fate|Trade stages|More", asked)


def test_a_lone_variant_can_be_compared_with_a_sample_even_of_its_own_name():
    reader = opened(Variant("Pack mules", {"check.die": 12}, game="incarna")).act("save")
    assert "Compare it with The book Pack mules (our sample) Any other variant of Incarna" in reader.text
    assert reader.act("against_sample", "Pack mules").page.context["against"] == samples()["Pack mules"]


@pytest.mark.parametrize("game", BOOKS)
@pytest.mark.parametrize("search", ["2d6", "D12", "2d10kh1", "1d8+2", "dice", "die", "roll 3d6"])
def test_a_search_for_dice_finds_the_check_die(game, search):
    assert "check.die" in BOOKS[game].numbers_matching(search)["check"]


def test_a_changed_rule_has_one_box_which_is_in_sight_and_stays():
    def boxes():
        return sum(each.get("data-path") == path for tag, each in reader.tags() if tag == "input")

    reader, path = opened(D12).unfold("edit"), "variant.house_rules.check.die"
    assert boxes() == 1
    reader.act("reset", path)
    assert boxes() == 1
    reader.set("search", "2d6").set(path, "2d6")
    assert boxes() == 1


def test_only_chances_have_bars_and_both_kinds_of_notes_say_the_same():
    report = impact(samples()["No death spiral"])
    html, markdown = PlaytestNotes(report).html(), PlaytestNotes(report).markdown()
    moved = [each.measure.unit == "chance" for each in report.shifts if each.size]
    assert html.count('class="hz-points"') == sum(moved) < len(moved)
    assert html.count("a full one is 100 points") == 1
    for words in ("No change: 0%", "Better, as this has gone."):
        assert (words in html, words in markdown) == (True, True)
