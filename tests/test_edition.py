import random
import re
from pathlib import Path

import pytest

from hazards_core import Hazard, InputError, Shelf, Variant, samples
from hazards_core.engine.tasks import Task
from hazards_core.games import GAMES
from hazards_core.schema.fields import Choice, Flag, ListOf, Whole
from hazards_core.schema.rulebook import PLACEHOLDER
from workbook.edition import Edition, writing
from workbook.edition.composing import parts_of
from workbook.edition.document import Changed, Example
from workbook.edition.marking import compared
from workbook.hosting.site import archives

from .edition_check import Printed, assert_agrees, parsed, words

LEAN = Variant(
    "The Lean Years",
    {"starving.interval": "3 days", "starving.step": 0, "dehydrated.dl": 14, "rulings.relief": "dl-resumes"},
    reason="A farmer should last three weeks.",
)
RESHAPED = {
    "fall.table": "10: 5, 20: 15, 40: 60",
    "suffocating.grace": "3 rounds",
    "exposed.grace": "2 hours",
    "knockout.stages": 4,
    "marching.lethal": True,
    "starving.lethal": False,
    "check.die": "2d6",
    "rulings.criticals": "open-ended",
    "rulings.first_check": "after-interval",
    "labor.step": 3,
    "poison.damage": [2, 3, 4, 5, 6],
}
SHELF = Shelf().plus(
    *(samples.HAZARDS[name] for name in ("quicksand", "sleeper wasps", "acid mist")),
    samples.ILLNESSES["marsh fever"],
    samples.POISONS["kiln fumes"],
    *(samples.CONCOCTIONS[name] for name in ("blue mould", "charcoal draught", "willow tea")),
    samples.SYMBIOTES["hunger eel"],
)


@pytest.fixture(scope="module")
def lean():
    return Edition(LEAN, SHELF, marked=True)


def assert_both_agree(variant, shelf=None, marked=True):
    edition = Edition(variant, shelf, marked)
    assert_agrees(edition.html(), variant, shelf)
    assert_same(edition)
    return edition


def assert_same(edition):
    for old in (False, True):
        one, other = Printed(edition.markdown(), old), Printed(edition.html(), old)
        for part in ("title", "headings", "entries", "tables", "examples"):
            assert getattr(one, part) == getattr(other, part)


def random_variant(game, seed):
    """A third of the numbers, each moved a little."""
    dice, house = random.Random(seed), {}

    def moved(field, value):
        if isinstance(field, Flag):
            return not value
        if isinstance(field, Choice):
            return dice.choice(list(field.options))
        if isinstance(field, ListOf):
            return [each + dice.randint(0, 3) for each in value]
        return field.write(value + dice.choice((-1, 1, 2, 3)) * (1 if isinstance(field, Whole) else max(1, value // 2)))

    for key, number in GAMES[game].book.numbers.items():
        if dice.random() < 1 / 3 and key != "fall.table":
            try:
                Variant("Trial", {key: (value := moved(number.field, number.value))}, game=game)
            except InputError:
                continue
            house[key] = value
    return Variant(f"Seed {seed}", house, game=game)


def test_a_marked_edition_with_a_shelf_agrees_in_both_formats(lean):
    assert_agrees(lean.markdown(), LEAN, SHELF)
    assert_same(lean)


@pytest.mark.parametrize("game", list(GAMES))
def test_the_book_itself_agrees_and_has_nothing_marked(game):
    text = assert_both_agree(Variant("First edition", game=game), marked=False).markdown()
    assert "~~" not in text and "(house rule)" not in text and "What has changed" not in text


def test_numbers_that_change_a_rules_shape():
    text = assert_both_agree(Variant("Reshaped", RESHAPED), SHELF).markdown()
    assert "| ~~5~~ | ~~−10~~ | ~~unconscious~~ |" in text
    assert "### The table of distances" in text


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 10))])
@pytest.mark.parametrize("game", list(GAMES))
def test_random_variants_agree(game, seed):
    variant = random_variant(game, seed)
    assert len(variant.overlay) > 5
    assert_both_agree(variant, marked=bool(seed % 2))


def test_a_game_with_no_folder_gets_rules_examples_and_tables(delve):
    check = {"do": "check", "skill": "wits", "dl": 8, "on_failure": [{"do": "wound", "wounds": "1d3"}]}
    shelf = delve.shelf.read({"hazards": [{"name": "loose roof", "events": [check]}]})
    edition = assert_both_agree(Variant("Deeper", {"flood.target": 8, "harm.fatal": 4}, game="delve"), shelf)
    printed = Printed(edition.markdown())
    assert printed.headings == ["Basics", "Harm", "Flood", "Luck", "New hazards", "What has changed", "Credits"]
    assert {"A check", "A flood", "Loose roof"} <= {title for title, *_ in printed.examples}
    assert {"The chance to pass", "A flood: how long they last"} <= {title for title, *_ in printed.tables}


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("against DL ~~20~~ **14**", "against DL ~~20~~ **15**"),
        ("against DL ~~20~~ **14**", "against DL ~~19~~ **14**"),
        ("**Hunger.** *(house rule)*", "**Hunger.**"),
        ("adds 4 to the check", "adds 5 to the check"),
        ("| 10 ft | 8 |", "| 10 ft | 9 |"),
        ("~~8 days~~ **25 days**", "~~8 days~~ **26 days**"),
        ("The fire deals 6.", "The fire deals 7."),
        ("falls 40 ft", "falls 50 ft"),
        ("roll Might against DL 14", "roll Might against DL 13"),
        ("at DL 14 that lasts 10 rounds", "at DL 15 that lasts 10 rounds"),
        ("### Held breath", "### Something else"),
    ],
)
def test_the_check_catches_one_wrong_thing(lean, right, wrong):
    assert right in lean.markdown()
    with pytest.raises(AssertionError):
        assert_agrees(lean.markdown().replace(right, wrong, 1), LEAN, SHELF)


def test_every_figure_in_a_rules_text_is_a_rule_number_or_known_to_be_fixed():
    fixed = {
        rule.id: figures
        for game in GAMES.values()
        for rule in game.book.rules.values()
        if (figures := set(re.findall(r"\d+", PLACEHOLDER.sub("", rule.text))) - {"0"})
    }
    assert fixed == {
        "sleep.care": {"1"},
        "bleeding.pressure": {"1"},
        "effects.conditions": {"8", "2", "4"},
        "journey.rc": {"1", "2", "3"},
        "journey.damage": {"4", "2"},
        "journey.sample": {"4", "2"},
    }


def test_a_rule_that_is_cut_short_keeps_all_of_its_numbers():
    for game in GAMES:
        for rule in parts_of(game, ()).rules():
            assert all(f"{{{key}" in rule.text for key in rule.numbers if key != "exposed.grace"), rule.id


@pytest.mark.parametrize("game", list(GAMES))
def test_a_player_reads_nothing_of_the_workbook(game):
    text = Edition(Variant("Plain", game=game), SHELF if game == SHELF.book.game else None).markdown()
    body, _, credits = text.rpartition("Credits")
    assert re.findall(r"(?i)the odds|best play|workbook|you listed|\bhere\b|the chapter|\w+_\w+|[{}]", body) == []
    assert GAMES[game].book.title in credits


def test_every_section_has_a_short_example_and_so_has_all_on_the_shelf(lean):
    examples = {it.title: [each for each in it.blocks if isinstance(each, Example)] for it in lean.document.sections}
    assert [title for title, each in examples.items() if not each] == ["What has changed", "Credits"]
    assert len(examples["New hazards and afflictions"]) == len(SHELF.things)
    assert all(0 < len(it.lines) <= 18 for each in examples.values() for it in each)
    assert "is cured" in str(next(it for it in examples["New hazards and afflictions"] if it.title == "Blue mould"))


def test_a_hazard_with_a_choice_and_one_with_no_events():
    options = [
        {"name": name, "events": [{"do": "hurt", "damage": dice}]} for name, dice in (("Swim", "2d6"), ("Wade", "1d4"))
    ]
    ford = {
        "name": "ford",
        "usually": "3 rounds",
        "events": [{"do": "choose", "repeat": "1 round", "options": options}],
    }
    text = assert_both_agree(LEAN, Shelf.read({"hazards": [ford, {"name": "empty"}]}), marked=False).markdown()
    assert "The choice is: " in text and "Nothing comes of it." in text


def test_the_work_reports_progress_and_gives_the_same_edition_again(lean):
    task, shares = Task(writing(LEAN, SHELF, True)), []
    while task.running:
        task.step()
        shares.append(task.progress)
    assert len(shares) > 100 and shares == sorted(shares)
    assert task.result.html() == lean.html()


def test_a_readers_text_stays_text():
    nasty = '</style><script>x</script> *a* [b](c) | "d" \\ # 1. ~~e~~ &amp;'
    hazard = Hazard.read({"name": "<i>*pit*</i> | _x_", "about": nasty, "events": [{"do": "hurt", "damage": 3}]})
    variant, shelf = Variant(nasty[:50], {"fire.damage": 5}, reason=nasty), Shelf().plus(hazard)
    edition = assert_both_agree(variant, shelf)
    for text in (edition.html(), edition.markdown()):
        root = parsed(text)
        assert root.find(".//script") is None
        assert sum(nasty in words(each) for each in root.iter("p")) == 2
        assert all(link.get("href").startswith("#") for link in root.iter("a"))


def test_the_contents_lead_to_the_sections_and_the_file_needs_nothing_else(lean):
    root = parsed(lean.html())
    assert [it.get("href") for it in root.iter("a")] == [f"#{it.find('h2').get('id')}" for it in root.iter("section")]
    assert re.findall(r'url\("(?!data:)|src=|<link|<script', lean.html()) == []
    assert lean.html().count("data:font/woff2") == 5


def test_the_static_site_has_the_templates_and_the_fonts(tmp_path, monkeypatch):
    monkeypatch.setattr(archives.downloads, "WHEELS", ())
    archives.gather(tmp_path)
    names = {path.name for path in (tmp_path / "workbook").rglob("*")}
    assert {"edition.html", "edition.css", "fonts.css", "alegreya-latin-400-normal.woff2"} <= names


def test_a_change_is_marked_by_whole_figures_and_phrases():
    assert compared("After 1 day, DL 10.", "After 3 days, DL 10.") == (
        "After",
        " ",
        Changed("1 day", "3 days"),
        ", DL 10.",
    )
    assert Changed("starts again from the first", "resumes at the last") in compared(
        "It starts again from the first DL.", "It resumes at the last DL."
    )


def test_saving_and_showing(lean, tmp_path):
    for name, text in (("a.md", lean.markdown()), ("a.HTML", lean.html())):
        lean.save(tmp_path / name)
        assert Path(tmp_path, name).read_text(encoding="utf-8") == text
    shown = lean._repr_markdown_()
    assert "Hunger and thirst" in shown and "~~20~~ **14**" in shown and "Land well" not in shown
    with pytest.raises(InputError, match=r"\.html or \.md"):
        lean.save(tmp_path / "a.pdf")


def test_bad_input():
    for arguments, reason in [
        (({"fire.damage": 5},), "Give a variant"),
        ((LEAN, [samples.HAZARDS["quicksand"]]), "Give a shelf"),
        ((Variant("Other", game="incarna"), SHELF), "This shelf is for Immortal Legacy"),
    ]:
        with pytest.raises(InputError, match=reason):
            Edition(*arguments)


def test_a_list_of_figures_is_marked_whole():
    text = Edition(Variant("Mules", {"band.multiples": [2, 4, 6]}, game="incarna"), marked=True).markdown()
    assert "~~1, 2, 3~~ **2, 4, 6**" in text.split("What has changed")[1]
    assert "~~1,~~" not in text
