"""Every page works, and tells the truth, when checks roll other dice than one plain die."""

import re

import pytest

from hazards_core import example
from hazards_core.analysis import solve, sweep
from hazards_core.schema.rulebook import HouseRules
from tests.books import BOOKS, LEGACY
from workbook.analysis_charts import chart
from workbook.chapters import CHAPTERS

from .reader import Reader
from .taught import LESSONS, MAKERS

DICE = ["2d6", "2d10kh1"]
ONE_DIE = re.compile(r"\bd(\d+)?d\d|\ba 2d|[Rr]oll a d[12]0\b|face of the die|[Tt]he die comes|\{check\.")


def rolling(die, slug):
    return Reader(slug, {game: {"check": {"die": die}} for game in BOOKS}).wait()


def offered(reader):
    return [int(roll) for roll in re.findall(r'aria-label="I rolled (-?\d+)"', reader.html)]


@pytest.mark.parametrize("die", DICE)
@pytest.mark.parametrize("slug", CHAPTERS)
def test_every_chapter_answers_and_speaks_of_no_single_die(slug, die):
    reader = rolling(die, slug)
    assert reader.page.error is None
    assert not ONE_DIE.search(reader.text)


@pytest.mark.parametrize("die", DICE)
@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_lesson_can_be_taken(lesson, die):
    reader = rolling(die, "course").act("game", lesson.scenario.book.game).act("lesson", lesson.name).act("reveal")
    house = HouseRules(lesson.scenario.book).read({"check.die": die})
    assert lesson.ask.reveal(lesson.posed(None, house)).sentence in reader.text
    assert not ONE_DIE.search(reader.text)


@pytest.mark.parametrize("die", DICE)
@pytest.mark.parametrize(("game", "topic"), [(game, topic) for game in MAKERS for topic in MAKERS[game]])
def test_every_kind_of_problem_is_posed(game, topic, die):
    reader = rolling(die, "practice").set("game", game).set("topic", topic)
    assert reader.page.error is None
    assert not ONE_DIE.search(reader.text)


def test_basics_gives_each_roll_with_its_chance():
    reader = rolling("2d6", "basics")
    assert reader.headline == "With Stamina +6, your chance of reaching DL 12 is 72%."  # 26 in 36
    assert "2 = 8 fail comes up 2.8%" in reader.text
    assert "5 = 11 fail comes up 11% 6 = 12 pass comes up 14% 7 = 13 pass comes up 17%" in reader.text
    assert "comes up" not in rolling(10, "basics").text


@pytest.mark.parametrize(("die", "rolls"), [("2d6", range(2, 13)), ("d4x3", range(3, 13, 3))])
def test_every_picker_offers_the_real_totals(die, rolls):
    readers = (
        rolling(die, "ordeal").unfold("table"),
        rolling(die, "adventure").act("choose", 1),
        rolling(die, "hunger").set("own_dice", True).act("turn", "day").act("turn", "day"),
    )
    for reader in readers:
        shows = range(1, 5) if die == "d4x3" and reader.page.slug != "adventure" else rolls
        assert offered(reader) == list(shows)
        assert re.search(rf"{die} (and add |\+)\d+", reader.text)
        tap = ("face", rolls[-1]) if reader.page.slug == "adventure" else reader.die(rolls[-1])
        assert f", on {die}: rolled {rolls[-1]} +" in reader.act(*tap).unfold("rolls").text


def test_the_adventure_asks_again_for_a_roll_below_the_lowest():
    reader = Reader("adventure").act("choose", 1).act("face", 7).act("face", 1)
    reader.send(type="stored", stored={"own": {LEGACY.game: {"check": {"die": "2d6"}}}})
    assert "2d6 cannot roll 1." in reader.text
    assert reader.act("face", 12).page.inputs.write()["dice"] == [7, 12]


def test_a_lessons_rolls_are_as_lucky_on_other_dice():
    told = LESSONS["hunger"].told(None, HouseRules(LEGACY).read({"check.die": "2d6"}))
    assert told.endswith("In order, the rolls of 2d6 come up 9, 6, 10, 12, 5 and 12.")  # a d10's 8, 3, 9, 10, 2, 10


def test_the_house_rules_page_takes_dice_as_text_and_explains_a_refusal():
    reader, path = Reader("house-rules"), "immortal_legacy.check.die"
    assert "Dice to roll: 2d6 (book: d10)" in reader.set(path, "2d6").text
    assert "has 199 different totals" in reader.set(path, "2d100").text
    assert reader.set(path, "d10").page.inputs.house_rules == ()


def test_dice_can_be_charted_and_solved_among():
    fall = example("a-fall")
    assert chart(sweep(fall, {"check.die": [8, "2d6", 12]})).labels == ["d8", "2d6", "d12"]
    assert chart(sweep(fall.change({"check.die": "2d6"}), {"check.die": [8, 12]})).marker is None
    solution = solve(fall, "check.die", at_most="100%", among=[8, "2d6"])
    assert "can be d8, or 2d6." in str(solution)
    assert chart(solution).labels == ["d8", "2d6"]


@pytest.mark.parametrize("tool", ["sweep", "solve"])
def test_the_bench_refuses_a_range_that_begins_with_dice(tool):
    reader = Reader("bench").set("tool", tool).set("x.input", "house_rules.check.die").set("x.low", "2d6").wait()
    assert "A range cannot begin or end with dice" in reader.text
