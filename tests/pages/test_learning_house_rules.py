"""Lessons, problems and the GM's sheet hold with each rule number moved and each ruling switched."""

import re
from random import Random

import pytest

from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.incarna.scenarios.journey import Journey
from hazards_core.schema.fields import Choice, Flag, ListOf, Whole
from hazards_core.schema.rulebook import HouseRules
from tests.books import BOOKS, LEGACY
from workbook.games import SIGNS
from workbook.immortal_legacy.problems import FIRST_SET

from ..seeded import then_slow
from .reader import Reader
from .taught import LESSONS, MAKERS

UNFILLED = re.compile(r"[{}<>]|None|\d{6}|\d,\d{3},")  # a placeholder, or a stand-in for "hopeless" or "sturdy"


def moved(number):
    """Other values for a number, as a file has them: the least, and about twice the book's."""
    field = number.field
    if isinstance(field, Whole):
        return [field.write(field.low), field.write(min(field.high, number.value * 2 + 1))]
    if isinstance(field, Choice | Flag):
        return list(field.options) if isinstance(field, Choice) else [True, False]
    if isinstance(field, ListOf):
        return [[field.item.low] * len(number.value), [min(field.item.high, each * 2) for each in number.value]]
    return ["10: 3, 30: 70"]


def variants(book):
    tables = [{key: value} for key, number in book.numbers.items() for value in moved(number)]
    tables += [{"check.die": die} for die in (8, 100, "2d6", "2d10kh1", "d8+d4", "4d3-8", "d6x10")]
    if book is LEGACY:
        tables += [{"check.die": die, "rulings.criticals": "open-ended"} for die in (2, 8, 20, "2d6", "4d3-8")]
        tables += [{"knockout.stages": stages, "rulings.stage_five": "fails"} for stages in (1, 2)]
    return list(dict.fromkeys(map(HouseRules(book).read, tables)))


VARIANTS = {game: variants(book) for game, book in BOOKS.items()}


def dice_named(text):
    found = re.search(r"(?:dice|die|rolls? of \S+) comes? up ([^.]*)\.", text)
    return tuple(map(int, re.findall(r"-?\d+", found[1].replace("−", "-")))) if found else ()


def assert_uses_just(dice, scenario):
    play = scenario.play(dice=dice) if isinstance(scenario, Journey) else scenario.rolled(*dice).play().play
    assert (play.waiting, play.unused) == (None, ())


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_holds_under_every_house_rule(lesson):
    for house in VARIANTS[lesson.scenario.book.game]:
        posed, slider = lesson.posed(None, house), lesson.slider(house)
        truth = lesson.ask.reveal(posed)
        assert truth.value is None or 0 <= truth.value <= lesson.ask.field(posed).high, house
        assert not UNFILLED.search(" ".join(lesson.taught(house))), house
        assert lesson.knob.value in slider
        for value in (slider[0], None, slider[-1]):
            scenario, told = lesson.posed(value, house), lesson.told(value, house)
            assert not UNFILLED.search(told + lesson.ask.reveal(scenario).sentence), house
            if "<dice>" in lesson.situation:
                assert_uses_just(dice_named(told), scenario)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_house_rule_that_changes_a_lessons_answer_changes_its_words(lesson):
    def answers(house):
        values = (lesson.ask.reveal(lesson.posed(value, house)).value for value in lesson.slider(())[::2])
        return [value and round(value, 6) for value in values]

    def words(house):
        return lesson.taught(house), lesson.told(None, house)

    usual = answers(())
    changing = [house for house in VARIANTS[lesson.scenario.book.game] if answers(house) != usual]
    assert changing
    assert [house for house in changing if words(house) == words(())] == []


@pytest.mark.parametrize(
    ("game", "make"),
    [
        *(pytest.param(game, make, id=topic) for game, makers in MAKERS.items() for topic, make in makers.items()),
        pytest.param(LEGACY.game, FIRST_SET[2], id="a week of hunger"),
    ],
)
@then_slow("deal", 0, 1)
def test_a_problem_holds_under_every_house_rule(game, make, deal):
    for seed, house in enumerate(VARIANTS[game], deal * len(VARIANTS[game])):
        problem = make(Random(seed), house)
        assert problem.steps
        assert not UNFILLED.search(problem.story), house
        if isinstance(problem.scenario, Ordeal | Journey):
            assert_uses_just(dice_named(problem.story), problem.scenario)
        if isinstance(problem.scenario, Ordeal) and (hp := problem.scenario.character.max_hp):
            assert f"{hp} HP" in problem.story
            assert problem.scenario.play().body.hp > 0, house
        for step in problem.steps:
            assert step.judge(str(step.answer))[0], house
            assert not UNFILLED.search(step.prompt + step.hint + step.solution), house
            for slip, wrong in step.slips.items():
                right, reply = step.judge(str(wrong))
                assert right is False
                assert slip.name in reply


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_the_sheet_marks_every_house_rule(book):
    reader, star, marked = Reader("sheet").set("game", book.game), SIGNS["house rule"], set()
    for house in filter(None, VARIANTS[book.game]):
        reader.send(type="stored", stored={"own": {book.game: HouseRules(book).write(house)}})
        for key, _ in house:
            assert f"{book.name(key)}. {star} {book.show(key, house)}, in place of" in reader.text
            marked.add(key)
    assert marked == set(book.numbers)


def test_the_sheets_tables_mark_just_the_cells_that_changed():
    sizes = [*LEGACY.values.body.hp_by_size]
    sizes[6] = 33
    rules = {"body": {"hp_by_size": sizes}, "suffocating": {"grace": "2 rounds"}}
    text = Reader("sheet", {LEGACY.game: rules}).text
    assert "−1: 25 0: 33 ★ +1: 35" in text
    assert "Suffocation held breath + 2 rounds ★ 15 +1" in text
