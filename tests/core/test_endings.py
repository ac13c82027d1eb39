"""The run says when a story is over, and one that was cut short reassures nobody."""

import pytest

from hazards_core import Hazard, InputError, Shelf, dl_for, nearest, ordeal, samples, trial
from hazards_core.engine import ending
from hazards_core.engine.effort import odds as odds_of
from hazards_core.engine.question import Question
from hazards_core.engine.run import Run
from hazards_core.engine.values import replace
from hazards_core.games import game_of
from hazards_core.immortal_legacy.audit import LegacyAudit
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.timeline import rating
from hazards_core.timeline.calibration import findings
from workbook.timeline import verdicts

from .build import do

AIR = {"what": "suffocating"}
DIG = do("check", skill="might", dl=18, repeat="1 round", stop_on="success", on_success=[do("stop", **AIR)])
CAVE_IN = do("check", skill="gymnastics", dl=12, on_failure=[do("start", **AIR), DIG])
MINE = Hazard.read({"name": "mine", "events": [CAVE_IN]})
# Its DL falls each round, so the run can never tell that it is harmless.
ENDLESS = do("check", dl=0, step=-1, repeat="1 round", on_failure=[do("hurt", damage=99)])


def to_the_end(*events, who=samples.FARMER, **keys):
    return ordeal(who, "0 rounds", runs_on=True, events=list(events), **keys)


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(ending, "MOST_TICKS", 50)


def test_the_mine_kills_half_wherever_it_is_weighed():
    mine = trial(MINE)
    odds = mine.odds()
    assert odds.dead == pytest.approx(replace(mine, until=600, runs_on=False).odds().dead)
    assert (str(odds.dead), odds.left_going.possible) == ("50%", False)
    assert dl_for(mine, "hazards.1.events.1.dl", 0.1)[0] == 8
    assert [dose.chance for dose in nearest(mine, most=1)] == [pytest.approx(0.5, abs=0.1)]
    assert any("chance of death of 50%" in each.text for each in findings(Shelf().plus(MINE)))
    (farmer,) = (each for each in game_of(mine).against_samples("Mine", mine) if each.who == samples.FARMER.name)
    assert (farmer.doses, farmer.scenario.odds().dead) == ((), odds.dead)


def test_a_late_line_does_not_cut_short_what_it_starts():
    late = Hazard.read({"name": "mine", "events": [CAVE_IN | {"at": "3 rounds"}]})
    assert trial(late).odds().dead == pytest.approx(trial(MINE).odds().dead)


def test_it_takes_one_run_and_no_more_work_than_a_set_time():
    bleeding = to_the_end(do("wound"), who=replace(samples.FARMER, max_hp=500))
    runs = [Run(each.setup()) for each in (bleeding, bleeding.ended())]
    assert all(run.advance(10**6) for run in runs)
    assert runs[0].history.until == 501
    assert runs[0].cost < 1.1 * runs[1].cost


@pytest.mark.parametrize(
    "event",
    [
        do("check", dl=0, repeat="1 round"),
        do("symbiote", name="leech", dl=99, effects=[{"effect": "damage", "of": "mp", "every": "1 round"}]),
        do("illness", name="x", dl=99, severity=1, limited="1 day", immune_for_life=True),
        do("illness", name="x", dl=99, severity=1, limited="1 day", immunity="2 years"),
        do("sleep"),
    ],
)
def test_what_can_change_nothing_more_keeps_no_story_going(event):
    odds = to_the_end(event).odds()
    assert odds.until <= DAY
    assert verdicts.verdict(odds) == "you are certain to stay conscious"


def test_a_negligible_remainder_is_never_certain():
    odds = to_the_end(do("check", dl=10, repeat="1 round", stop_on="success", on_failure=[])).odds()
    assert odds.left_going.possible
    assert not odds.is_cut_short
    assert verdicts.verdict(odds) == "your chances are over 99.9% to stay conscious"
    assert str(odds.dead) == str(odds.members[0].statuses()["dead"]) == "less than 1 in a million"


def test_a_run_that_meets_its_limit_gives_ranges(short_limit):
    scenario = to_the_end(do("check", skill="gymnastics", dl=12, on_failure=[do("hurt", damage=99)]), ENDLESS)
    odds = scenario.odds()
    assert (odds.is_cut_short, odds.until) == (True, 50)
    assert str(odds.dead) == str(scenario.measure("death").read(odds)) == "between 50% and 100%"
    assert str(odds.dead.opposite) == str(odds.endings()["steady"]) == "between 0% and 50%"
    assert verdicts.verdict(odds).startswith("it may not be over after 50 rounds")
    assert odds.sentence().startswith("Not over")
    assert "We stopped looking" in odds.caveats()[0]
    assert nearest(scenario) == []


def test_a_party_that_is_cut_short_gives_ranges(short_limit):
    party = ordeal([{"name": "Ana"}, {"name": "Bo"}], "0 rounds", runs_on=True, events=[ENDLESS | {"who": "Bo"}])
    assert "everyone alive between 0% and 100%" in party.odds().sentence()


def test_harm_that_is_due_after_the_longest_time_is_not_passed_over():
    slow = do("check", dl=99, at="1 year", on_failure=[do("hurt", damage=99, at="2 years")])
    assert str(to_the_end(slow).odds().dead) == "between 0% and 100%"


def test_an_estimate_runs_to_its_end_too():
    history = odds_of(Question(trial(MINE).setup(), exact=0))
    assert history.runs and not history.left_going.possible
    assert history.end.chance(lambda body: body.dead) == pytest.approx(0.5, abs=history.margin)


def test_a_stock_runs_out_after_the_least_time():
    meals = do("relieve", what="starving", repeat="1 day")
    assert to_the_end(meals, rations=3).odds().dead.certain


def test_a_median_time_is_not_cut_short_by_what_repeats_each_round():
    famine = ordeal(samples.FARMER, "1 day").then("start", what="starving")
    measure = famine.measure("time-to-death")
    alone, tended = (
        measure.read(measure.run_on(each).odds()) for each in (famine, famine.then("staunch", repeat="1 round"))
    )
    assert DAY < alone == tended < 30 * DAY


@pytest.mark.parametrize("name", ["time-to-death", "damage"])
def test_a_measure_with_no_range_refuses_a_run_that_was_cut_short(short_limit, name):
    endless = to_the_end(ENDLESS)
    with pytest.raises(InputError, match="as far as it can be followed"):
        endless.measure(name).read(endless.odds())


def test_the_audit_follows_a_long_breath_to_its_end():
    assert LegacyAudit(samples.CHARACTERS["veteran"], ()).drain("suffocating").odds().dead.certain


def test_it_is_kept_in_a_file():
    assert Ordeal.read(trial(MINE).write()) == trial(MINE)


def test_the_advice_tries_a_hazards_own_numbers():
    crush = do("check", dl=14, on_failure=[do("hurt", damage="8d10")])
    trap = ordeal(samples.FARMER, "1 minute").knowing({"name": "trap", "events": [crush]}).then("hazard", name="trap")
    tried = [(change, change.ordeal.odds()) for change in rating.changes(trap)]
    assert len(tried) == 2
    change, left = rating.best(tried, trap.odds())
    assert change.words.startswith("Halve") and change.words.endswith("in “trap”")
    assert left < trap.odds().dead / 2
    assert len(rating.changes(ordeal(samples.FARMER, "1 minute", events=[crush]))) == 2


@pytest.mark.parametrize("plan", ["reroll", "before", "after", "never"])
def test_a_fate_plan_says_that_it_passed_over_a_fall(plan):
    who, fall = replace(samples.FARMER, spend_fate=plan), do("fall", height=65)
    for event in (fall, do("check", dl=99, on_failure=[fall])):
        caveats = " ".join(ordeal(who, "0 rounds", events=[event]).odds().caveats())
        assert ("passed over the fall" in caveats) == (plan != "never")
    spent = ordeal(replace(who, fate=0), "0 rounds", events=[fall])
    assert ("no Fate to spend" in " ".join(spent.odds().caveats())) == (plan != "never")


def test_healing_that_is_no_item_closes_no_wound():
    rates = [
        ordeal(samples.FARMER, "0 rounds").then("wound").then("heal", hp=1, item=item).play().body.wounds
        for item in (True, False)
    ]
    assert rates == [0, 1]
