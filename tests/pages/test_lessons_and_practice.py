"""A lesson's words follow its picture; answers are read as people say them; a set is not lost; the glossary's terms."""

import re
from html import unescape

import pytest

from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.hazards.fire import engulfed
from hazards_core.immortal_legacy.track import stage, status
from workbook.games import ui_of
from workbook.immortal_legacy.problems.readings import MARKS
from workbook.learning.problems import FEET, HP, SPARE_SEED, Step, number
from workbook.ui.glossary import explained, terms

from .reader import Reader
from .taught import LESSONS
from .test_adventure_story import at
from .test_learning import answer, finish, practice

LEGACY = "immortal-legacy"


def revealed(name, guess=None):
    reader = Reader("course").act("lesson", name)
    return (reader if guess is None else reader.set("guess", guess)).act("reveal")


def bold(reader):
    return unescape(re.search(r'data-key="revealed"[^>]*><b>(.*?)</b>', reader.html)[1])


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_sentence_over_a_lessons_picture_is_about_it_at_each_value_and_step(lesson):
    reader = revealed(lesson.name)
    page = reader.page
    for value in lesson.slider(()):
        reader.set("knob", str(lesson.knob.field.write(value)))
        truth, scene = lesson.ask.reveal(lesson.posed(value, ())), page.scene()
        assert bold(reader).startswith(truth.sentence)
        assert page.context["told"] == lesson.told(value, ())
        if not truth.hero:
            continue
        story = lesson.posed(value, ()).play(SPARE_SEED)
        assert scene.facts["it"].body == story.body
        assert story.status in bold(reader).replace("dies", "dead")
        for page.step, note in enumerate(story.log, 1):
            scene, rules = page.scene(), story.rules
            it = scene.facts["it"]
            assert (scene.reel.caption, it.body, it.card.hp) == (note.text, note.state, note.state.hp)
            assert (it.status, it.stage) == (status(note.state, rules), stage(note.state, rules))
            assert page.so_far(scene).endswith(it.outcome())


@pytest.mark.parametrize(("name", "stages"), [("marks", [1, 2, 4, 2]), ("recovery", [1, 2, 3, 4, 3, 2, 1])])
def test_play_follows_each_line_and_the_answer_waits_for_the_last(name, stages):
    reader, drawn = revealed(name), []
    last = reader.page.scene().reel.last
    for step in range(1, last + 1):
        it = reader.set("@step", step).page.scene().facts["it"]
        drawn += [it.stage] if drawn[-1:] != [it.stage] else []
        assert bold(reader) == (reader.headline if step == last else f"So far, Wren is {it.outcome()}")
    assert drawn == stages


@pytest.mark.parametrize("name", ["load", "exhaustion", "journey", "chi"])
def test_an_incarna_lessons_answer_is_only_over_the_picture_that_it_is_about(name):
    reader = revealed(name)
    for value in LESSONS[name].slider(()):
        resting = reader.set("knob", str(value)).page.scene()
        for step in range(resting.reel.last + 1):
            scene = reader.set("@step", step).page.scene()
            assert bold(reader) == (reader.headline if step == resting.reel.step else scene.alt)


def test_the_verdict_on_a_guess_is_shown_only_for_the_case_that_was_guessed():
    reader = revealed("marks", "2")
    assert bold(reader.set("knob", "6")) == "Wren dies of hunger, and the dead have no stage."
    assert "hz-right" not in reader.html
    assert bold(reader.set("knob", "2")).startswith("Spot on.")


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_the_fire_lesson_draws_the_fire_as_it_now_is(rounds):
    facts = revealed("fire").set("knob", f"{rounds} rounds").page.scene().facts
    assert facts["is_engulfed"] == engulfed(facts["it"].body.flames, BOOK.values)


@pytest.mark.parametrize(
    ("name", "guess", "verdict", "slip"),
    [
        ("fire", "12", "Not quite.", "forgot that fire grows"),
        ("fire", "14", "Not quite.", None),
        ("fire", "17", "Close.", None),
        ("track", "50", "Not quite.", "forgot the stage penalty"),
        ("track", "40", "Close.", None),
    ],
)
def test_a_usual_slip_is_named_and_is_never_close(name, guess, verdict, slip):
    said = revealed(name, guess).headline
    assert said.startswith(verdict)
    assert slip in said if slip else "as if you" not in said


@pytest.mark.parametrize("guess", ["about 30", "3 in 10", "three out of ten", "3/10", "~30%", "30ish", "30% or so?"])
def test_a_chance_may_be_guessed_as_people_say_it(guess):
    assert revealed("track", guess).headline.startswith("Spot on. You guessed 30%.")


@pytest.mark.parametrize("guess", ["11 in 10", "3 in 0", "about", "30 or 40", "not 30"])
def test_what_is_no_chance_is_refused_in_the_learners_own_words(guess):
    error = revealed("track", guess).page.error
    assert (error.path, guess in error.reason) == ("guess", True)


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        (FEET, "45 ft left", 45),
        (FEET, "none", 0),
        (MARKS, "None.", 0),
        (MARKS, "no marks", 0),
        (MARKS, "no Death Marks at all", 0),
        (number("AP"), "6 action points", 6),
        (HP, "27 dmg", 27),
        (HP, "27dmg in total", 27),
        (HP, "6 action points", None),
        (HP, "no idea", None),
        (FEET, "no idea", None),
    ],
)
def test_an_answer_is_read_as_people_say_it(field, typed, value):
    assert Step("", field, value, "", "", {}).judge(typed)[0] is (None if value is None else True)


@pytest.mark.parametrize(
    "leave",
    [
        lambda reader: reader.act("new_set"),
        lambda reader: reader.act("new_set").act("new_set"),
        lambda reader: reader.set("topic", "poison"),
        lambda reader: reader.set("game", "incarna"),
        lambda reader: reader.set("set", "9"),
    ],
)
def test_undo_brings_back_a_set_and_its_score(leave):
    reader = finish(answer(practice(topic="fire", problems=2), "999"))
    had = reader.page.inputs
    assert leave(reader).page.inputs.solved == 0
    assert ["take_back"] in reader.form.buttons
    assert reader.act("take_back").page.inputs == had


def test_a_double_tap_deals_one_new_set():
    reader = practice()
    tap = reader.tap("new_set")
    dealt = reader.batch(tap).page.inputs.set
    assert reader.batch(tap).page.inputs.set == dealt


def test_after_an_answer_the_focus_is_on_no_button():
    reader = practice(game="incarna", topic="encumbrance", problems=1)
    while reader.page.context["step"]:
        assert answer(reader).reply["focus"] == "next"
        target = next(attrs for _, attrs in reader.tags() if attrs.get("data-key") == "next")
        step = reader.page.context["step"]
        assert ("tabindex" in target) == (not step or bool(step.options))


@pytest.mark.parametrize("word", ["comatose", "dying", "prone", "armour"])
def test_the_glossary_has_the_word_with_its_source(word):
    reader = Reader("glossary").set("search", word)
    assert next(iter(reader.page.context["games"].values()))[0].name == word
    assert f"{word} wiki" in reader.text


def test_the_cost_of_getting_up_is_the_rules():
    prone = next(term for term in terms(ui_of("immortal-legacy")) if term.name == "prone")
    assert re.search(r"\d+ AP", prone.means)[0] in BOOK.rules[prone.rule].text


def test_being_exposed_to_an_illness_opens_no_meaning_about_the_cold():
    assert explained("Be exposed to two illnesses.", LEGACY) == "Be exposed to two illnesses."
    assert Reader("glossary").set("search", "exposed").page.context["games"][BOOK.title][0].name == "exposure"


def test_punctuation_stays_with_its_term_and_text_stays_text():
    html = explained("<Points> (AP), and Guard's cap on HP here. More AP.", LEGACY)
    unbroken = re.findall(r'<span class="hz-unbroken">(.*?)</span>', html)
    assert [unescape(re.sub("<[^>]*>", "", each)) for each in unbroken] == ["(AP),", "Guard's"]
    assert unescape(re.sub("<[^>]*>", "", html)) == "<Points> (AP), and Guard's cap on HP here. More AP."


@pytest.mark.parametrize("name", LESSONS)
def test_a_bad_value_names_its_own_box(name):
    guessing, turning = Reader("course").act("lesson", name).set("guess", "eh"), revealed(name).set("knob", "eh")
    assert "Mend Your guess" in guessing.text
    assert f"Mend Now change {LESSONS[name].knob.label} to see" in turning.text


def test_lessons_and_the_adventure_follow_a_readers_metres():
    fall, slide = revealed("falling").set("@metres", True), at([2, 2, 1, 2], 5, 5).set("@metres", True)
    for text in (fall.text, slide.text, slide.act("finish").text):
        assert not re.search(r"\d (ft|feet)\b", text)
