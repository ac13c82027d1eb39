from itertools import product
from random import Random

import pytest

from hazards_core import loads
from hazards_core.engine.table import Face
from hazards_core.files import dumps
from tests.books import INCARNA, LEGACY
from workbook.chapters import CHAPTERS, in_section
from workbook.learning.adventure import SCENES, ordeal_of, story_of
from workbook.pages.practice import PracticeModel, problem_set
from workbook.ui.glossary import explained
from workbook.ui.links import link

from ..seeded import then_slow
from .reader import Reader
from .taught import LESSONS, MAKERS

TOPICS = [(game, topic) for game, makers in MAKERS.items() for topic in makers]


def house(**groups):
    """A browser's store that holds these house rules for Immortal Legacy."""
    return {"immortal-legacy": groups}


def practice(**inputs):
    return Reader(link("practice", **{"set": 1, **inputs}))


def answer(reader, typed=None):
    """Type an answer, by default the right one, and check it."""
    return reader.set("answer", str(reader.page.context["step"].answer) if typed is None else typed).act("answer")


def finish(reader):
    while not reader.page.context["finished"]:
        answer(reader) if reader.page.context["step"] else reader.act("next")
    return reader


def test_there_are_problems_for_every_hazard():
    chapters = {chapter.slug for section in (LEGACY.title, INCARNA.title) for chapter in in_section(section)}
    assert {topic for _, topic in TOPICS} == chapters - {"ordeal"}


def test_the_usual_slips_all_come_up():
    problems = (MAKERS[game][topic](Random(seed), ()) for game, topic in TOPICS for seed in range(12))
    names = {slip.name for problem in problems for step in problem.steps for slip in step.slips}
    assert names >= {
        "forgot Guard's cap",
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
    values = {name: round(lesson.ask.reveal(lesson.posed(None, ())).value, 6) for name, lesson in LESSONS.items()}
    known = {
        "checks": 50,
        "track": 30,
        "marks": 2,
        "falling": 20,
        "fire": 18,
        "recovery": 1,
        "load": 30,
        "exhaustion": 7,
        "chi": 2,
    }
    assert known.items() <= values.items()


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lessons_slider_works_from_end_to_end_and_changes_the_answer(lesson):
    assert len({lesson.ask.reveal(lesson.posed(value, ())).value for value in lesson.slider(())}) > 1


@pytest.mark.parametrize("typed", ["50", "500", "-1", "lots"])
def test_a_guess_that_could_not_be_is_refused_with_its_own_range(typed):
    reader = Reader("course").act("lesson", "marks").set("guess", typed).act("reveal")
    assert "from 0 to 5." in reader.text
    assert reader.page.inputs.progress.done == ()


@pytest.mark.parametrize(
    ("lesson", "typed"),
    [
        ("checks", "50%"),
        ("marks", "stage 2"),
        ("marks", "two"),
        ("fire", "18 damage"),
        ("load", "30'"),
        ("chi", "2 Chi"),
    ],
)
def test_a_guess_may_carry_its_unit(lesson, typed):
    assert Reader("course").act("lesson", lesson).set("guess", typed).act("reveal").headline.startswith("Spot on.")


def test_a_released_link_with_a_guess_opens_whole():
    reader = Reader(link("course", lesson="checks", guess=50, revealed=True))
    assert reader.headline.startswith("Spot on. You guessed 50%.")
    assert reader.page.document()["page"]["guess"] == 50


def test_a_guesss_range_follows_the_rules_and_a_guess_outlives_them():
    fire = Reader("course", house(fire={"damage": 30}, body={"hp_by_size": [200] * 17})).act("lesson", "fire")
    assert fire.set("guess", "96").act("reveal").headline.startswith("Spot on.")
    marks = Reader("course", house(knockout={"stages": 8})).act("lesson", "marks").set("guess", "8").act("reveal")
    assert "You guessed 8." in marks.headline
    assert marks.act("reset", "immortal_legacy").page.error is None


def test_lessons_give_the_dead_no_stage_and_a_rest_no_rounds():
    dead = Reader("course").act("lesson", "marks").act("reveal").set("knob", "6")
    assert dead.headline == "Wren dies of hunger, and the dead have no stage."
    assert "stage 6" not in dead.text
    rested = Reader("course").act("lesson", "recovery").act("reveal").set("knob", "0 rounds")
    assert "rests for no time at all" in rested.text
    assert "0 rounds" not in rested.html


def test_a_lesson_states_a_house_rule_that_changes_its_answer():
    assert "add one more roll" in " ".join(LESSONS["checks"].taught((("rulings.criticals", "open-ended"),)))
    assert LESSONS["checks"].taught((("poison.damage", (9,) * 5),)) == LESSONS["checks"].taught(())


def test_clothing_in_the_course_the_adventure_and_practice_is_the_rule_in_force():
    warm = (("clothing.bonus", 8),)
    problems = (MAKERS["immortal-legacy"]["temperature"](Random(seed), warm) for seed in range(20))
    ordeals = [
        LESSONS["together"].posed(None, warm).change(height=0),
        ordeal_of((1, 1, 1, 1), warm).rolled(*[10] * 40),
        next(each.scenario for each in problems if "dressed" in each.story),
    ]
    for ordeal in ordeals:
        first = next(note.text for note in ordeal.play(0).log if note.rule == "drain.exposed")
        assert f" + {ordeal.character.modifier('stamina') + 8} = " in first


@pytest.mark.parametrize("guess", [None, "40"])
def test_the_course_in_two_tabs_keeps_each_ones_place(guess):
    one, other = Reader("course"), Reader("course")
    if guess:
        other.set("guess", guess)
    one.act("reveal")
    other.send(type="stored", stored={"own": one.store})
    assert "1 of 10 done" in other.text
    assert "lesson 1 of 10" in other.text
    assert "lesson 1 of 10" in other.visit(other.link, own_link=True).text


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


def test_the_adventures_dice_are_shown_under_the_choice_taken():
    reader = Reader("adventure").act("choose", 1)
    while reader.page.context["question"]:
        reader.act("face", 1)
    assert "You die of a fall." in reader.headline
    text = reader.text
    assert text.index("You chose: Drop") < text.index("Then your dice made it 0%") < text.index("over: March")


def play_the_adventure(choices, face):
    reader = Reader("adventure")
    for choice in choices:
        reader.act("onward").act("choose", choice)
        while reader.page.context["question"]:
            assert reader.page.context["told"], "every roll has its narration"
            reader.act("face", face())
    return reader


def test_with_the_worst_dice_a_careful_hero_pays_for_them_and_the_tale_goes_on():
    reader = play_the_adventure((2, 2, 2, 1), lambda: 1)
    assert ("will carry you" in reader.headline, reader.page.context["story"].body.dead) == (True, False)


@pytest.mark.parametrize("choices", list(product((1, 2), repeat=len(SCENES))))
@then_slow("seeds", range(5), range(5, 25))
def test_only_a_reckless_choice_kills(choices, seeds):
    for seed in seeds:
        faces = ()
        for done, scene in enumerate(SCENES, 1):
            unlucky = Random(seed)
            while (story := story_of(choices[:done], (), faces)[1]).play.waiting:
                faces = (*faces, Face(unlucky.randint(1, 5)))
            if story.body.dead:
                assert "reckless" in scene["choices"][choices[done - 1] - 1]
                break
    assert faces


def test_the_adventure_asks_again_for_a_roll_that_a_new_die_cannot_show():
    reader = Reader("adventure").act("choose", 1).act("face", 7).act("face", 10)
    reader.send(type="stored", stored={"own": house(check={"die": 8})})
    assert "a d8 cannot roll 10" in reader.text
    assert reader.act("face", 8).page.inputs.write()["dice"] == [7, 8]


def test_the_score_is_true_after_problems_are_cut_from_the_set():
    reader = finish(answer(practice(topic="fire", problems=2), "999"))
    assert "5 of 6 steps right first time." in reader.headline
    assert "5 of 6 steps right first time, counting the problems" in reader.set("problems", "1").headline
    assert "8 of 9 steps right first time." in finish(reader.set("problems", "3")).headline


@pytest.mark.parametrize(("typed", "right"), [(["999", ""], 2), (["999", "eh?"], 2), (["", "eh?", "1d4"], 3)])
def test_what_cannot_be_read_is_no_miss_and_wipes_out_none(typed, right):
    reader = practice(topic="fire", problems=1)
    for each in typed:
        answer(reader, each)
    assert "Type a whole number" in reader.text
    assert f"{right} of 3 steps right" in finish(reader).headline


def test_a_set_starts_again_only_if_a_house_rule_changes_what_was_reached():
    reader = answer(practice(topic="fire", problems=1))
    reader.send(type="stored", stored={"own": house(starving={"dl": 3})})
    assert reader.page.context["done"] == 1
    reader.send(type="stored", stored={"own": house(fire={"damage": 5})})
    assert reader.page.context["done"] == 0
    assert "the set starts again" in reader.text
    assert "2 of 3 steps right" in finish(answer(reader, "999")).headline


@pytest.mark.parametrize(
    ("game", "topic", "step", "spelling"),
    [
        ("immortal-legacy", "fire", 1, "{}/round"),
        ("immortal-legacy", "fire", 2, "{} AP"),
        ("immortal-legacy", "bleeding", 1, "{} HP a round"),
        ("immortal-legacy", "falling", 0, "{}'"),
        ("immortal-legacy", "falling", 1, "{} feet"),
        ("immortal-legacy", "hunger", 0, "DL: {}"),
        ("immortal-legacy", "hunger", 1, "Stage {}"),
        ("immortal-legacy", "illness", 0, "{} marks"),
        ("immortal-legacy", "basics", 0, "{:+}"),
        ("incarna", "encumbrance", 1, "{} ENC"),
        ("incarna", "encumbrance", 3, "{} ft"),
        ("incarna", "exhaustion", 0, "level {}"),
    ],
)
def test_an_answer_may_carry_its_unit_or_label(game, topic, step, spelling):
    asked = problem_set(game, topic, 1, 1, ())[0].steps[step]
    assert asked.judge(spelling.format(asked.answer))[0]
    assert asked.judge(spelling.format(asked.answer + 1))[0] is False


def test_an_answer_may_be_a_word():
    assert problem_set("immortal-legacy", "first", 1, 4, ())[2].steps[1].judge("three")[0]


def test_practice_gives_the_dead_no_stage():
    problems = (MAKERS["immortal-legacy"]["hunger"](Random(seed), (("knockout.fatal_marks", 1),)) for seed in range(9))
    last = next(each for each in problems if each.scenario.play().body.dead).steps[-1]
    assert (last.prompt, last.answer) == ("What state are you in by then?", "dead")


def test_each_reader_is_dealt_a_set_of_their_own_but_a_link_means_what_it_did():
    assert Reader("practice").page.inputs.set != Reader("practice").page.inputs.set
    assert Reader("course").page.context["practice"] != Reader("course").page.context["practice"]
    assert Reader(link("practice", topic="fire")).page.inputs.set == 1
    assert PracticeModel().summary() == PracticeModel(set=1).summary() != PracticeModel(set=2).summary()


def test_a_printed_set_gives_its_topic_its_choices_and_the_hp_at_stake():
    sheet = practice(game="incarna", topic="encumbrance", show="worksheet").text
    assert "Topic: Encumbrance." in sheet
    assert "Tick one: unencumbered encumbered direly encumbered disastrously encumbered" in sheet
    assert "You have 30 HP. Your clothes catch fire" in practice(show="worksheet").text


@pytest.mark.parametrize(
    ("search", "first"),
    [
        *((word, word) for word in ("hunger", "thirst", "encumbered", "Constitution", "proficiency", "Aptitude")),
        ("fall", "falling"),
        ("poisoned", "poison"),
        ("drown", "suffocation"),
    ],
)
def test_the_glossary_finds_a_term_first(search, first):
    assert next(iter(Reader("glossary").set("search", search).page.context["games"].values()))[0].name == first


def test_the_glossary_finds_every_hazard_by_its_chapters_title_and_links_no_everyday_word():
    reader = Reader("glossary")
    for _, slug in TOPICS:
        games = reader.set("search", CHAPTERS[slug].title).page.context["games"]
        assert slug in {term.page for terms in games.values() for term in terms}
    assert explained("a fall, fire and a check", "immortal-legacy") == "a fall, fire and a check"
