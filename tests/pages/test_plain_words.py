"""A newcomer can add up what a page says: its figures account for each other."""

import re

import pytest

from hazards_core.engine.values import replace
from hazards_core.incarna.rules.wear import DEAD
from workbook.ui.links import link

from .reader import Reader
from .taught import LESSONS
from .test_adventure_story import at


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def journey(name):
    return Reader("journey").act("example", name).wait()


def test_a_journeys_headline_gives_the_chance_of_dying():
    reader = Reader("journey").wait()
    dead = reader.page.context["odds"].weakest.chances[DEAD]
    assert (round(dead, 2), reader.headline.endswith(f"dies is {dead}.")) == (0.18, True)
    assert "dies" not in reader.set("scenario.way", "roads").wait().headline


def test_exhaustion_gives_the_level_that_rest_leaves_and_measures_that_add_up():
    reader = Reader("exhaustion")
    assert numbers(reader.headline) == [4, 1, 1]
    assert numbers(reader.set("scenario.measures_now.simple", 5).page.scene().reel.caption) == [6, 5, 1, 1, 1, 5]


def test_the_slide_gives_its_risk_before_it_is_chosen():
    faces = at([2, 2, 2], *[10] * 9).page.context["story"].play.faces
    reader = Reader(link("adventure", choices=[2, 2, 2], dice=[face.value for face in faces], scene=4))
    risk = reader.page.context["risk"](2)
    assert f"kills you is {risk}" in reader.text
    assert risk == reader.act("choose", 2).page.context["ordeal"].odds().statuses()["dead"] > 0.5


@pytest.mark.parametrize(
    ("choices", "faces", "earlier", "sums"), [([1], [3, 3], 3, [25, 8, 17]), ([2, 1], [5], 5, [10, 8, 2])]
)
def test_the_morning_after_is_drawn_and_told_with_what_sleep_healed(choices, faces, earlier, sums):
    reader = at(choices, *faces, earlier=earlier)
    scene = reader.page.scene()
    assert (scene.macro, [scene.facts["damage"], scene.facts["healed"]], scene.reel.rolls) == ("morning", sums[:2], [])
    assert numbers(reader.headline) == sums
    before = reader.set("@step", scene.reel.last - 1).page.scene()
    assert before.macro in ("cliff", "flames")
    assert before.facts["it"].body.hp == scene.facts["it"].body.hp - sums[1]


def test_whoever_collapses_on_the_path_is_found_where_they_are_drawn():
    reader = at([2, 2, 2, 1], *[2] * 9)
    assert (reader.page.scene().facts["way"], "where you fell" in reader.headline) == (0.6, True)


def test_a_party_that_stays_put_is_not_drawn_hiking():
    snowed, hiking = journey("snowed-in"), journey("the-high-pass")
    assert [each.page.scene().facts["mood"] for each in (snowed, hiking)] == ["snow", "day"]
    assert snowed.act("roll_all").page.scene().facts["mood"] == "snow"


def test_a_peak_is_before_healing_and_a_bar_after_it():
    scene = journey("the-high-pass").page.scene()
    lost = [each.full_hp - each.hp for each in scene.facts["party"]]
    assert sum(leg.hp for leg in scene.facts["legs"]) > sum(lost) / len(lost)
    assert ("before healing" in scene.html, "after healing" in scene.reel.caption) == (True, True)


def test_lessons_give_what_their_answers_need():
    assert numbers(LESSONS["together"].told(None, ()))[:3] == [6, 6, 6]
    assert numbers(LESSONS["fire"].taught(())[1]) == [6, 3, 6, 6]
    assert "Rolling on the ground" in LESSONS["fire"].taught(())[1]


def test_a_dire_or_disastrous_roll_deals_what_any_failure_does_as_the_lesson_says():
    road = LESSONS["journey"].scenario
    day = replace(road, legs=(replace(road.legs[0], rests=1),))
    assert {day.play(dice=(face, 3)).state.party[0].real for face in (1, 5, 14)} == {2}


def test_chis_figures_do_not_run_together():
    reel = Reader("chi").set("@step", 2).page.scene().reel
    assert (reel.when[-1].isdigit(), reel.caption[0].isdigit()) == (True, False)


def test_a_strong_bearers_pack_can_be_read():
    scene = Reader("encumbrance").set("scenario.character.strength_modifier", 5).page.scene()
    assert 2 * 150 / scene.facts["top"] >= 12, "a block of 2 ENC is taller than its label"
    assert "…" not in scene.html
    assert all(f"above {limit}<" in scene.html for limit in scene.facts["burden"].limits)


def test_a_route_names_the_place_that_it_has_come_to():
    reader = Reader("journey").act("example", "the-high-pass")
    assert reader.page.scene().reel.when == reader.page.inputs.scenario.legs[-1].to


def test_an_ordeal_that_is_not_over_says_so_in_its_headline():
    reader = Reader("temperature").set("lasts", "4 hours").act("send", "ordeal")
    assert (reader.page.context["odds"].unfinished.certain, "It is not over" in reader.headline) == (True, True)
