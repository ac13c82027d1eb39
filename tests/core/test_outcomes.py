"""An answer is what its words claim."""

import pytest
from hypothesis import given

from hazards_core import example, ordeal, samples
from hazards_core.analysis import sweep, what_matters
from hazards_core.analysis.sensitivity import _neighbours
from hazards_core.analysis.suggest import case_showing
from hazards_core.engine.chance import Chance
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.track import status
from hazards_core.schema.fields import ListOf
from hazards_core.schema.records import Input
from tests.books import BOOKS, LEGACY

from .build import do, trial
from .test_engine import ordeals


def test_ever_knocked_out_is_not_unconscious_at_the_end():
    doze = trial("2 hours", do("sedative", stages=5, dl=14))
    assert doze.odds().endings() == pytest.approx({"steady": 0.3, "revived": 0.7, "unconscious": 0, "dead": 0})
    assert [doze.measure(name).read(doze.odds()) for name in ("knockout", "ever-knocked-out")] == pytest.approx(
        [0, 0.7]
    )
    swept = sweep(doze, {"vitality": range(4)}, "ever-knocked-out")
    assert swept.values == pytest.approx([0.9, 0.8, 0.7, 0.6])
    assert trial("0 rounds", do("sleep"), hp=0).odds().ever_knocked_out.certain


@given(ordeals())
def test_whoever_is_out_at_some_point_of_a_telling_counts_as_knocked_out(ordeal):
    story, member = ordeal.play(1), ordeal.odds().members[0]
    if any(status(body, story.rules) != "conscious" for _, body in story.play.states):
        assert member.ever_down(story.body)
    ever = member.history.curve(member.ever_down)
    assert all(down <= out + 1e-9 for down, out in zip(member.history.curve(member.down), ever, strict=True))
    assert ever == pytest.approx(sorted(ever))


def test_a_partys_ending_is_its_worst_members():
    party = ordeal([{"name": "A"}, {"name": "B", "endurance": 5}], "2 hours").then("sedative", stages=5, dl=9).odds()
    assert party.endings() == pytest.approx({"steady": 0.14, "revived": 0.86, "unconscious": 0, "dead": 0})
    assert [chance.possible for chance in party.endings().values()] == [True, True, False, False]


def test_a_spread_knows_that_it_is_only_the_living():
    hp = trial("9 days", do("start", what="starving")).odds().members[0].hp
    assert (f"{hp.chance(lambda left: left > 0)}", hp.chance(lambda left: left > 0)) == ("28%", pytest.approx(0.276))
    assert (hp.mean(), f"{hp.mean()}") == (pytest.approx(30), "30.00 among those who live")
    assert str(hp.chances()[30]) == "28%"


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (Chance(1e-9, runs=3000), "under 0.2%"),
        (Chance(1 / 3400, runs=3400), "under 0.2%"),
        (Chance(1 - 1 / 3400, runs=3400), "over 99.8%"),
        (Chance(0, False, runs=40), "under 9%"),
        (Chance(0.0123, runs=10_000), "about 1.2%"),
        (Chance(0.0823, runs=1000), "about 8%"),
        (Chance(0.425, runs=40), "about 40%"),
    ],
)
def test_an_estimate_shows_no_more_than_its_runs_give(chance, words):
    assert str(chance) == words


def test_an_ordeal_runs_on_to_its_end_or_says_that_it_has_not():
    odds = replace(trial("1 minute", do("wound"), size=6), runs_on=True).odds()
    assert (odds.until, odds.dead.certain, odds.unfinished.possible) == (201, True, False)
    endless = do("illness", name="x", dl=99, severity=5, caught=True, fightable="1 day")
    assert replace(trial("1 minute", endless), runs_on=True).odds().unfinished.certain


def test_rule_numbers_are_found_by_watching():
    eel = trial("8 days", do("symbiote", name="eel", dl=14, effects=[{"effect": "drain"}]))
    assert {"rulings.first_check", "starving.dl"} <= set(eel.rule_numbers())
    assert not [key for key in eel.rule_numbers() if key.startswith(("fall", "dehydrated", "kit"))]
    assert "house_rules.rulings.first_check" in [lever.input.path for lever in what_matters(eel).levers]
    at_limit, later = sweep(eel, {"rulings.first_check": None}, "death").values
    assert at_limit > 2 * later > 0


def nearby(number):
    """Values a step or two away, and the lowest."""
    if isinstance(number.field, ListOf):
        return [tuple(each + 1 for each in number.value)]
    if number.key == "fall.table":
        return [((10, 7),)]
    steps = _neighbours(Input(number.key, "", number.field, number.value))
    return [*steps, *([number.field.low] if hasattr(number.field, "low") else [])]


@pytest.mark.parametrize("name", ["the-burning-tower", "a-fighters-pack", "sample-route", "ash-pox-in-the-village"])
def test_a_number_that_was_not_read_changes_nothing(name):
    scenario = example(name)
    answer, read = scenario.odds(), scenario.rule_numbers()
    expected = [measure.read(answer) for measure in scenario.measures().values()]
    for key in scenario.book.numbers.keys() - set(read):
        changed = scenario.with_input(f"house_rules.{key}", nearby(scenario.book.numbers[key])[0]).odds()
        assert [measure.read(changed) for measure in scenario.measures().values()] == expected, key


# No outcome depends on these: pages only quote them.
QUOTED = {"check.benchmarks", "body.ap", "fire.partly_ap", "fire.engulfed_ap", "bleeding.staunch_ap", "labor.might_dl"}
QUOTED |= {"exhaustion.speed"}  # of fifth edition


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_the_bench_has_a_case_for_every_number_that_can_change_an_answer(book):
    who = samples.FARMER if book is LEGACY else None
    unshown = {
        key
        for key, number in book.numbers.items()
        if not any(case_showing(book.game, ((key, value),), who) for value in nearby(number))
    }
    assert unshown == QUOTED & book.numbers.keys()
