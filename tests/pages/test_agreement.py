"""Whatever is entered, a calculator's headline, facts, charts, tables and working tell the same story.

A headline is checked by the figures in it, and never by its words. What each page must offer is listed, so no check
can lapse because a page has changed.
"""

import re

import pytest

from hazards_core.engine.chance import Chance
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.quantities import DAY, during
from hazards_core.immortal_legacy.track import status
from hazards_core.schema.lengths import feet, told_in_metres
from hazards_core.timeline.outcome import ending
from workbook.immortal_legacy import scenes, views
from workbook.timeline import verdicts
from workbook.ui.charts import Chart

from ..seeded import then_slow
from .reader import Reader
from .test_every_page import wander
from .test_scenes import STAGED

CHANCE = r"(?:about |under |over |less than )?(?:1 in (?:a million|[\d,]+\d)|[\d.]+%)"


def chances_in(text):
    return re.findall(CHANCE, text)


def numbers_in(text):
    return [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", text)]


def at(chart, time, scale):
    """A stepped chart's values at a time."""
    place = max(place for place, x in enumerate(chart.x) if x * scale <= time + 1e-6)
    return {series.tone: series.values[place] for series in chart.series}


def verdict_agrees(page, view, facts, odds):
    """The headline has the chance of each ending that can happen, in order. One that is certain has no figure."""
    possible = [str(chance) for chance in odds.endings().values() if chance.possible]
    assert all(part in view["headline"] for part in verdicts.verdict(odds, "|").split("|"))
    assert chances_in(verdicts.verdict(odds)) == (possible if possible[1:] or not odds.exact else [])


def outlook_agrees(page, view, facts, odds):
    endings = odds.endings()
    assert view["chances"] in (endings, odds.statuses())
    assert "revived" in view["chances"] or not endings["revived"].possible


def chart_agrees(page, view, facts, odds):
    chart, endings = view["chart"], odds.endings()
    if not odds.until or not odds.exact:
        return
    scale = {"Rounds": 1, "Minutes": 12, "Hours": 720, "Days": DAY}[chart.x_title]
    assert chart.stacked
    for name, chance in at(chart, odds.until, scale).items():
        assert chance == pytest.approx((odds.statuses() | endings)[name], abs=0.003), name
    for x in chart.x:
        if x * scale <= odds.until:
            assert at(chart, x * scale, scale)["unconscious"] <= endings["steady"].opposite + 1e-9


def death_agrees(page, view, facts, odds):
    """The likely time of death among the facts is the one at which the odds cross a half."""
    further = view["further"]
    times = (time for time in further.history.times if further.statuses(time)["dead"] >= 0.5 - 1e-9)
    assert views.likely(next(times, None), further.history.until, view["in_rounds"]) == view["facts"][1][1]


def stages_agree(page, view, facts, odds):
    assert view["stages"].series
    for series in view["stages"].series:
        assert sum(series.values) == pytest.approx(odds.statuses()[series.tone])


def story_agrees(page, view, facts, odds):
    story = view["story"]
    if odds.exact:
        assert story.body in odds.members[0].end
        assert odds.endings()[ending(story.body, story.rules, story.mechanics)].possible


def card_agrees(page, view, facts, odds):
    body = view["story"].body
    assert (view["card"].status, view["card"].hp) == (status(body, view["story"].rules), body.hp)


def checks_agree(page, view, facts, odds):
    """The table of checks has the working's times and DLs, for as long as the working passes them."""
    listed = iter(view["checks"])
    for note in view["story"].log:
        if note.roll and note.roll.name == scenes.check_of(view["drain"]) and (row := next(listed, None)):
            assert row[:2] == (page.stamp(note), note.roll.target)
            if not note.roll.passed:
                break


def falling_agrees(page, view, facts, odds):
    for series in view["spread"].series:
        assert sum(series.values) == pytest.approx(view["chances"][series.tone])
    assert odds.members[0].start.hp - view["story"].body.hp == view["landing"].damage
    if view["typed"]:
        assert numbers_in(view["headline"])[-1] == view["landing"].damage
    else:
        unrolled = page.scenario(replace(page.inputs, gymnastics_total=None, guard_total=None))
        verdict_agrees(page, view, facts, unrolled.odds())


def fire_agrees(page, view, facts, odds):
    story, start = view["story"], odds.members[0].start
    assert [max(0, each.hp) for each in view["rounds"]] == view["chart"].series[-1].values[1:]
    if view["caveats"]:
        verdict_agrees(page, view, facts, odds)
        return
    assert list(odds.members[0].end) == [story.body]
    if view["out"]:
        assert numbers_in(view["headline"])[-2:] == [start.hp - story.body.hp, story.body.hp]
    else:
        assert numbers_in(view["headline"])[-1] == (story.play.states[-1][0] if story.body.dead else odds.until)


def breath_agrees(page, view, facts, odds):
    assert numbers_in(view["headline"])[0] == view["held"]
    if page.inputs.lasts > view["held"]:
        verdict_agrees(page, view, facts, odds)
    else:
        assert not any(line.roll and line.roll.name == scenes.check_of(view["drain"]) for line in view["story"].log)


def standing_agrees(page, view, facts, odds):
    assert chances_in(view["headline"]) == [str(odds.conscious)] or not (view["drain"] or odds.conscious.possible)
    assert not odds.endings()["revived"].possible


def illness_agrees(page, view, facts, odds):
    (ill, down), ever = view["chart"].series, odds.ever_knocked_out
    assert max(down.values) <= ever + 1e-9
    assert chances_in(view["headline"]) == [str(ill.values[-1])] + [str(ever)] * (ever.possible or not odds.exact)


def concoction_agrees(page, view, facts, odds):
    assert view["headline"].endswith(verdicts.not_over(odds))
    assert not odds.dead.possible or str(odds.dead) in chances_in(view["headline"])


def hunger_agrees(page, view, facts, odds):
    player, death = view["player"], odds.members[0].time_of_death()
    if player.state.dead:
        assert numbers_in(view["headline"])[-1:] == numbers_in(during(player.past[-1][0]))
    elif death is None:
        assert chances_in(view["headline"]) == [str(odds.dead.opposite)]
    else:
        assert numbers_in(view["headline"])[-1:] == numbers_in(during(death)) == numbers_in(view["facts"][1][1])


def basics_agrees(page, view, facts, odds):
    if view["faces"]:
        chance = view["chart"].series[0].values[list(view["chart"].x).index(page.inputs.dl)]
        assert chances_in(view["headline"]) == [str(chance)]
        assert sum(share * passing for _, share, _, passing in view["faces"].rows) == pytest.approx(chance)
    else:
        assert not chances_in(view["headline"])


def party_agrees(page, view, facts, odds):
    if odds.members[1:]:
        assert str(odds.dead.opposite) in chances_in(view["headline"])
    else:
        verdict_agrees(page, view, facts, odds)


TOLD = (story_agrees, card_agrees)
TIMED = (outlook_agrees, chart_agrees, *TOLD)
DRAINED = (*TIMED, stages_agree, checks_agree)
ORDEALS = {
    "index": (verdict_agrees, outlook_agrees, story_agrees),
    "basics": (basics_agrees, card_agrees),
    "falling": (falling_agrees, *TOLD),
    "fire": (fire_agrees, *TOLD),
    "bleeding": (verdict_agrees, *TIMED),
    "poison": (verdict_agrees, *TIMED),
    "symbiotes": (verdict_agrees, *TIMED),
    "temperature": (verdict_agrees, death_agrees, *DRAINED),
    "suffocation": (breath_agrees, death_agrees, *DRAINED),
    "exertion": (standing_agrees, *DRAINED),
    "wakefulness": (standing_agrees, *DRAINED),
    "illness": (illness_agrees, outlook_agrees, stages_agree, *TOLD),
    "concoctions": (concoction_agrees, story_agrees),
    "hunger": (hunger_agrees, chart_agrees),
    "ordeal": (party_agrees, outlook_agrees, chart_agrees),
}


def ordeal_agrees(page, view, facts):
    odds = page.scenario(page.inputs).odds()
    for check in ORDEALS[page.slug]:
        check(page, view, facts, odds)


def disease_agrees(page, view, facts):
    median = view["chart"].series[1].values[-1]
    assert median in numbers_in(view["headline"])
    assert numbers_in(facts["Deaths"])[0] == median


def encumbrance_agrees(page, view, facts):
    burden = view["answer"].burden
    assert numbers_in(view["headline"])[:2] == [sum(each.enc for each in burden.items), burden.capacity]
    if page.inputs.scenario.variant == "i20":
        with told_in_metres(" ft" not in facts["Speed"]):  # the wanderer may have ticked "Lengths in metres"
            speed = feet(burden.speed)
        assert facts["Speed"].startswith(speed)
        assert speed in view["headline"]


def exhaustion_agrees(page, view, facts):
    answer = view["answer"]
    assert answer.dead == (not facts)
    if not answer.dead and (rests := answer.short_rests):
        assert numbers_in(facts["Rest needed, in all"]) == [rests * answer.rules.rest.hours, rests]
        assert [series.values[-1] for series in view["chart"].series[:3]] == [0, 0, 0]
        said = [0, *numbers_in(view["headline"])]
        assert any(short + long * answer.rules.rest.long == rests for short in said for long in said)


def journey_agrees(page, view, facts):
    odds = view["odds"]
    lowest = min(each.chances["standing"] for each in odds.arrivals)
    assert str(lowest) in chances_in(view["headline"]) or (lowest.certain and not chances_in(view["headline"]))
    assert [series.values[-1] for series in view["chart"].series] == pytest.approx(
        [each.hp.mean() for each in odds.arrivals]
    )
    for each, wear in zip(odds.arrivals, page.inputs.scenario.unrolled().play(1).state.party, strict=True):
        assert each.history.runs or wear in each.end


def chi_agrees(page, view, facts):
    usable = view["odds"].usable
    assert sum(series.values[-1] for series in view["chart"].series) == pytest.approx(usable.mean())
    assert view["steps"][-1][1].usable in usable
    short = view["odds"].runs_short
    assert chances_in(view["headline"]) == [str(short)] * (short.possible and not short.certain)


AGREES = {
    **dict.fromkeys(ORDEALS, ordeal_agrees),
    "disease": disease_agrees,
    "encumbrance": encumbrance_agrees,
    "exhaustion": exhaustion_agrees,
    "journey": journey_agrees,
    "chi": chi_agrees,
}


def check_agreement(reader):
    page = reader.wait().page
    view = page.context
    AGREES[page.slug](page, view, {name: str(value) for name, value in view.get("facts", ())})
    for chart in (each for each in view.values() if isinstance(each, Chart)):
        for place, row in enumerate(chart.rows):
            values = [series.values[place] for series in chart.series]
            assert row[1:] == [chart.words(value) for value in values]
            if getattr(chart, "stacked", False):
                assert sum(values) == pytest.approx(1)
                assert all(isinstance(value, Chance) for value in values)


@pytest.mark.parametrize("slug", dict.fromkeys([*STAGED, *AGREES]))
@then_slow("seeds", (0, 1, 3), (2, 4, 5))
def test_every_part_of_an_answer_agrees(slug, seeds):
    for seed in seeds:
        check_agreement(wander(slug, seed=f"{slug} {seed}", steps=5 * seed))


def test_the_ends_that_no_wanderer_comes_to_agree_too():
    starved, fed = Reader("hunger"), Reader("hunger").set("food", "plenty")
    while not starved.page.context["player"].state.dead:
        starved.act("turn", "day")
    marked = Reader("basics").set("moves", ["mark"] * 6)
    assert marked.page.context["faces"] is None
    for reader in (starved, fed, marked):
        check_agreement(reader)
