"""A choice among an ordeal's other parts: each option's odds, its words, the warnings and the advice."""

import pytest

from hazards_core import Hazard, Shelf, example, ordeal, scenario, trial
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.ordeal.causes import causes_of_marks
from hazards_core.immortal_legacy.samples import FARMER
from hazards_core.timeline import rating
from hazards_core.timeline.options import first_choices

MILL = example("jump-or-take-the-stairs")
EAT = {"name": "Eat", "most": 1, "events": [{"do": "relieve", "what": "starving"}]}
HUNGRY = ordeal(FARMER, "12 days").then("start", what="starving")
MEAL = HUNGRY.then("choose", at="1 day", repeat="1 day", options=[EAT, {"name": "Wait"}])


def choices(ordeal):
    return first_choices(ordeal.odds().members[0])


def either(*events):
    return [{"name": "Go", "events": list(events)}, {"name": "Stay"}]


def test_each_option_has_the_odds_of_an_ordeal_with_its_events_and_no_choice():
    beam, choice = MILL.events
    ((time, chance, options),) = choices(MILL)
    assert (time, chance.certain) == (0, True)
    for option, odds in zip(choice.options, options, strict=True):
        plain = replace(MILL, events=(beam, *option.events)).odds()
        assert (odds.lives, odds.conscious) == pytest.approx((1 - plain.dead, plain.conscious))


def test_an_option_is_best_as_often_as_the_rolls_before_it_make_it_so():
    beam, choice = MILL.events

    def dead(damage, option):
        return replace(MILL, events=(replace(beam, damage=damage), *option.events)).odds().dead

    jump, stairs = choice.options
    throws = sum(6 - abs(damage - 7) for damage in range(2, 13) if dead(damage, jump) < dead(damage, stairs))
    assert 0 < throws < 36
    assert [each.best for each in choices(MILL)[0].options] == pytest.approx([throws / 36, 1 - throws / 36])


def test_a_choice_that_repeats_is_weighed_at_its_first_turn():
    ((_, _, (eat, wait)),) = choices(MEAL)
    assert eat.lives == pytest.approx(1 - HUNGRY.then("relieve", what="starving", at="1 day").odds().dead)
    assert wait.lives == pytest.approx(1 - MEAL.odds().dead)
    assert (str(eat.best), str(wait.best)) == ("0%", "100%")


def test_a_choice_after_a_check_says_how_often_it_comes_up():
    choice = {"do": "choose", "options": either({"do": "hurt", "damage": 99})}
    ((_, chance, (go, stay)),) = choices(ordeal(FARMER, "0 rounds").then("check", dl=10, on_failure=[choice]))
    assert (str(chance), str(go.lives), str(stay.lives)) == ("30%", "0%", "100%")


def test_a_choice_reads_as_a_rule_and_a_stat_line():
    hazard = Hazard.read({"name": "gap", "events": [{"do": "choose", "options": [EAT, {"name": "wait"}]}]})
    assert hazard.rule() == "Choose one. Eat, once only: eat. Wait: nothing happens."
    assert hazard.stat_line(MILL.rules) == "Gap: Choice (Eat, once only: eat; wait)"


def test_a_meal_in_an_option_is_said_to_leave_the_rations_alone():
    assert MEAL.odds().caveats() == []
    assert replace(MEAL, rations=0).odds().caveats() == [
        "“Eat” is inside a choice, a check or a hazard, so it takes nothing from the rations."
    ]


def test_an_option_that_outlasts_the_ordeal_does_not_pass_for_safe():
    assert MILL.change(until="2 rounds").odds().caveats() == []
    assert MILL.change(until="1 round").odds().caveats() == [
        "Some of “Take the stairs” would come after the end, and is not counted. Look further ahead."
    ]


def test_a_story_that_runs_on_takes_the_option_that_its_odds_did():
    mill = trial(Hazard(name="mill", events=MILL.events[1:]))
    assert [each.name for each in choices(mill)[0].options if each.best] == ["Jump"]
    assert mill.ended().odds().dead == pytest.approx(mill.odds().dead)
    assert "The choice is: Jump." in [note.text for note in mill.play(1).log]


def test_advice_eases_one_option_and_leaves_the_other():
    eased = {each.words: each.ordeal.events[1].options for each in rating.changes(MILL)}
    jump, stairs = eased["Take 2 off the DL of “Guard check against DL 12”"]
    assert (jump, stairs.events[0].dl) == (MILL.events[1].options[0], 10)
    (more,) = (each.ordeal for each in rating.changes(MEAL) if each.words == "Allow “Eat” 2 times")
    assert more.odds().dead < MEAL.odds().dead


def test_a_hazard_in_an_option_follows_its_new_name_on_the_shelf():
    mine, theirs = (Hazard.read({"name": "pit", "events": [{"do": "fall", "height": feet}]}) for feet in (10, 50))
    gap = Hazard.read({"name": "gap", "events": [{"do": "choose", "options": either({"do": "hazard", "name": "pit"})}]})
    assert Shelf(hazards=(mine,)).adding(gap, [theirs])[1].names() == ["pit 2"]


def test_a_mark_in_an_option_has_a_cause_to_end():
    cursed = ordeal(FARMER, "1 day").then("choose", options=either({"do": "mark", "what": "a curse"}))
    assert causes_of_marks(cursed.linked_events()) == ["a curse"]


def test_another_game_has_the_odds_of_its_options(delve):
    events = [{"do": "choose", "options": either({"do": "wound", "wounds": 10})}]
    ((_, _, options),) = choices(scenario("ordeal", game="delve", until="1 minute", events=events))
    assert [(each.name, each.lives) for each in options] == [("Go", 0), ("Stay", 1)]
