"""Headlines and pictures are about the time, the round and the roll that they name."""

import pytest

from hazards_core.immortal_legacy.hazards.drains import Start
from hazards_core.immortal_legacy.quantities import DAY
from workbook.immortal_legacy.playback import Playback
from workbook.immortal_legacy.situation import Situation
from workbook.immortal_legacy.staging import scene_of

from .reader import Reader
from .test_agreement import numbers_in
from .test_scene_agreement import Drawing


def steps(reader):
    for step in range(1, reader.page.scene().reel.last + 1):
        reader.page.step = step
        yield reader.page.scene()


def dosed(kind):
    reader = Reader("concoctions")
    return reader.act("concoction", next(name for name, dose in reader.page.ours.items() if dose.do == kind))


def pips(scene):
    return ["".join(pip.itertext()) for pip in Drawing(scene).with_class("pip")]


@pytest.mark.parametrize(
    ("slug", "lasts", "marks"),
    [("temperature", "4 hours", 4), ("symbiotes", "3 days", 2), ("suffocation", "27 rounds", 3)],
)
def test_a_headline_for_a_chosen_time_says_that_it_goes_on_and_the_harm(slug, lasts, marks):
    so_far, rest = Reader(slug).set("lasts", lasts).headline.split("still be conscious.")
    assert ("stay" in so_far, "over" in rest, numbers_in(rest)) == (False, True, [marks])


def test_a_paralytic_names_what_kills_and_the_marks_that_it_leaves():
    reader = dosed("paralytic")
    assert "lack of air" in reader.headline
    assert [numbers_in(words) for words in reader.page.scene().facts["effects"]] == [[4]]


def test_a_failed_roll_against_a_dose_is_not_called_harmless():
    first, *_, last = steps(dosed("sedative"))
    assert (first.reel.rolls[0].passed, first.facts["state"], first.facts["effects"]) == (False, "not resisted", [])
    assert last.reel.caption.endswith("No longer in force: −2 AP.")


def test_a_dies_name_is_whole():
    reader = dosed("antidote")
    (roll,) = reader.page.scene().reel.rolls
    assert f"<small>{roll.name}</small>" in reader.html


@pytest.mark.parametrize(
    ("slug", "lasts", "left"),
    [("suffocation", "6 rounds", "18 rounds"), ("exertion", "3 hours", "5 hours"), ("wakefulness", "1 day", "due now")],
)
def test_a_drain_counts_down_to_its_first_check_at_rest_and_after_play(slug, lasts, left):
    reader = Reader(slug).set("lasts", lasts)
    assert Drawing(reader.page.scene()).has(left)
    assert Drawing(list(steps(reader))[-1]).has(left)


@pytest.mark.parametrize("number", [1, 2, 4])
def test_a_fire_is_put_out_in_the_round_that_was_asked_for(number):
    *_, last = steps(Reader("fire").set("round", number))
    assert numbers_in(last.reel.when) == [each.round for each in last.facts["rounds"] if each.is_now] == [number]


@pytest.mark.parametrize("slug", ["illness", "symbiotes"])
def test_a_calendars_caption_names_the_day_that_is_lit(slug):
    reader = Reader(slug)
    page = reader.page
    later = [scene for scene in steps(reader) if scene.reel.line.time >= DAY]
    assert later
    for scene in later:
        (lit,) = (cell.number for cell in scene.facts["cells"] if cell.is_now)
        assert scene.reel.when == page.stamp(scene.reel.line) == f"Day {lit}"


def test_a_lessons_calendar_names_the_day_that_is_lit():
    story = (ordeal := Situation().ordeal(5 * DAY, Start(what="starving"))).play(1)
    step = next(at for at, line in enumerate(story.log, 1) if line.time == 3 * DAY)
    scene = scene_of(ordeal.events[0], Playback(story, ordeal.character, lambda note: "", step), ordeal.until)
    assert numbers_in(scene.reel.when) == [cell.number for cell in scene.facts["cells"] if cell.is_now] == [4]


def test_the_roll_to_resist_a_poison_is_not_in_round_one():
    scene = Reader("poison").page.scene()
    assert [roll.total for roll in scene.facts["resists"]] == [9]
    assert [roll.total for roll in scene.facts["cells"][0].rolls] == [16]


@pytest.mark.parametrize("slug", ["illness", "symbiotes"])
def test_a_longer_calendar_keeps_its_rolls_and_draws_the_track_once(slug):
    short, long = (Reader(slug).set("lasts", lasts).page.scene() for lasts in ("3 days", "19 days"))
    assert pips(long)[:4] == pips(short)
    assert len(Drawing(short).with_class("hz-token-mark")) == len(short.facts["it"].body.marks)


def test_the_drops_of_blood_keep_clear_of_the_healer():
    drawing = Drawing(Reader("bleeding").set("wounds", 7).set("arrives", 0).set("@step", 1).page.scene())
    places = [numbers_in(each.get("transform"))[0] for each in drawing.with_class("blood") if each.get("transform")]
    assert len(places) == 7
    assert max(places) < 140


def test_collapse_is_said_to_stop_the_checks():
    story = Reader("wakefulness").set("lasts", "10 days").page.context["story"]
    assert story.log[-1].text == "Unconscious, so the checks against lack of sleep stop."


def test_only_an_unknown_immunity_is_warned_of():
    reader = Reader("symbiotes")
    assert not any("marsh" in each for each in reader.page.context["caveats"])
    moss = reader.page.ours["hearth moss"].write() | {"effects": [{"effect": "immunity", "to": "marsh feverr"}]}
    reader.page = type(reader.page)(symbiotes=[moss])
    assert any("marsh feverr" in each for each in reader.page.context["caveats"])
