from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazards_core import loads
from hazards_core.engine.rulebook import HouseRules
from hazards_core.files import dumps
from workbook.both_games import BOOKS
from workbook.chapters import INCARNA, LEGACY, in_section
from workbook.learning.adventure import SCENES, ordeal_of
from workbook.learning.lessons import LESSONS
from workbook.pages.practice import MAKERS

from .reader import Reader

TOPICS = [(game, topic) for game, makers in MAKERS.items() for topic in makers]


@st.composite
def house_rules(draw, game):
    """One number of the game at an end of its range, or one ruling switched."""
    book = BOOKS[game]
    number = draw(st.sampled_from([each for each in book.numbers.values() if not isinstance(each.value, tuple)]))
    field = number.field
    values = (
        [field.write(field.low), field.write(min(field.high, number.value * 2 + 1))]
        if hasattr(field, "low")
        else getattr(field, "options", [True, False])
    )
    return HouseRules(book).read({number.key: draw(st.sampled_from(list(values)))})


def test_there_are_problems_for_every_hazard():
    chapters = {chapter.slug for section in (LEGACY, INCARNA) for chapter in in_section(section)}
    assert {topic for _, topic in TOPICS} == chapters - {"ordeal"}


@pytest.mark.parametrize(("game", "topic"), TOPICS)
@settings(max_examples=40)
@given(seed=st.integers(0, 10**6), data=st.data())
def test_a_problem_accepts_the_cores_answer_and_names_each_slip_that_changes_it(game, topic, seed, data):
    house = data.draw(st.just(()) | house_rules(game))
    problem = MAKERS[game][topic](Random(seed), house)
    assert problem == MAKERS[game][topic](Random(seed), house)
    for step in problem.steps:
        assert step.judge(str(step.answer))[0]
        assert "{" not in step.hint + step.solution
        for slip, wrong in step.slips.items():
            right, reply = step.judge(str(wrong))
            assert not right
            assert slip.name in reply


def test_the_usual_slips_all_come_up():
    problems = (MAKERS[game][topic](Random(seed), ()) for game, topic in TOPICS for seed in range(12))
    names = {slip.name for problem in problems for step in problem.steps for slip in step.slips}
    assert names >= {
        "forgot the half cap",
        "forgot the stage penalty",
        "forgot that fire grows",
        "slept off a mark whose cause goes on",
        "took a load equal to the limit as over it",
    }


def test_slips_give_the_answers_that_a_person_would():
    fire = next(
        each
        for seed in range(99)
        if "3 full rounds" in (each := MAKERS["immortal-legacy"]["fire"](Random(seed), ())).story
    )
    assert [(step.answer, *step.slips.values()) for step in fire.steps] == [(18, 12, 8), (10, 4), (6, 3)]
    assert fire.steps[0].judge("18 damage")[0]


def test_a_hint_comes_before_the_solution_and_a_clean_link_gives_the_same_set():
    reader = Reader("practice").set("set", 77)
    story = reader.page.context["problem"].story
    assert reader.act("solution").page.inputs.solved == 0
    assert reader.act("hint").act("solution").page.inputs.solved == 1
    pupil = Reader(reader.page.context["clean"], {"immortal-legacy": {"fall": {"soft": 0}}}).page
    assert (pupil.context["problem"].story, pupil.inputs.solved, pupil.inputs.house_rules) == (story, 0, ())


def test_lessons_reach_the_answers_that_the_book_gives():
    values = {name: round(lesson.ask.reveal(lesson.scenario).value, 6) for name, lesson in LESSONS.items()}
    known = {
        "checks": 50,
        "track": 30,
        "marks": 2,
        "falling": 20,
        "fire": 18,
        "recovery": 1,
        "load": 30,
        "exhaustion": 9,
        "chi": 2,
    }
    assert known.items() <= values.items()


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lessons_slider_works_from_end_to_end_and_changes_the_answer(lesson):
    assert len({lesson.ask.reveal(lesson.posed(value, ())).value for value in lesson.slider}) > 1


def test_a_guess_that_could_not_be_is_refused():
    reader = Reader("course").act("lesson", "marks").set("guess", "50").act("reveal")
    assert "Guess from 0 to 5" in reader.text
    assert reader.page.inputs.progress.done == ()


def test_progress_is_kept_in_the_browser_and_out_of_links():
    reader = Reader("course").act("reveal")
    assert reader.visit("course").page.context["lesson"].name == "track"
    assert Reader(reader.link).page.inputs.progress.done == ()


def test_every_route_through_the_adventure_can_be_won_and_the_choices_matter():
    routes = [ordeal_of(choices, ()) for choices in product((1, 2), repeat=len(SCENES))]
    chances = [route.odds().conscious for route in routes]
    assert min(chances) > 0
    assert max(chances) - min(chances) > 0.3
    assert loads(dumps(routes[0])) == routes[0]
