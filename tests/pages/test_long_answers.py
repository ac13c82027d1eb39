"""A long answer starts as an estimate, is sharpened between messages, and is never worked out twice."""

import pytest

from hazards_core import example
from hazards_core.engine import scheduler
from hazards_core.engine.effort import Effort
from hazards_core.engine.values import replace
from workbook.pages.ordeal import OrdealPage
from workbook.ui.links import link

from ..core.build import heavy
from .reader import Reader

WYRM = heavy("poisoned-wyrm")
NORTH = heavy("thirty-day-journey")
SHORT = replace(NORTH, party=NORTH.party[3:5], legs=NORTH.legs[:3], rations=5)


@pytest.mark.parametrize(("chapter", "scenario"), [("ordeal", WYRM), ("journey", SHORT)])
def test_an_estimate_comes_first_and_is_marked_and_then_the_exact_answer(chapter, scenario):
    reader = Reader(link(chapter, scenario))
    assert reader.reply["again"]
    assert all(words in reader.text for words in ("A quick estimate.", "seeded runs"))
    assert "progress" in [tag for tag, _ in reader.tags()]
    reader.wait()
    assert reader.page.context["odds"].exact
    assert "A quick estimate." not in reader.text
    assert "progress" not in [tag for tag, _ in reader.tags()]
    assert reader.page.context["odds"].sentence() == scenario.odds().sentence()


def test_a_change_drops_the_work_on_the_old_question():
    reader = Reader(link("ordeal", WYRM))
    (old,) = reader.page.tasks.all()
    reader.set("scenario.until", "2 rounds").wait()
    assert old not in reader.page.tasks.all()
    assert not old.done


def test_an_edit_that_cannot_change_the_odds_works_out_nothing(runs):
    journey, ordeal = (
        Reader(link("journey", SHORT)).wait(),
        Reader(link("ordeal", example("across-the-salt-flats"))).wait(),
    )
    runs.clear()
    for path in ("title", "party.1.name", "legs.2.to", "legs.1.checks.1.name", "party.2.gear.1.name"):
        assert not journey.set(f"scenario.{path}", "Nell").reply["again"]
    for path in ("title", "about", "party.1.name"):
        assert not ordeal.set(f"scenario.{path}", "Nell").reply["again"]
    assert (runs, "Nell" in journey.text, journey.page.error, ordeal.page.error) == ([], True, None, None)


def test_a_change_to_one_member_works_out_that_member_alone(runs):
    reader = Reader(link("ordeal", example("across-the-salt-flats"))).wait()
    runs.clear()
    reader.set("scenario.party.2.stamina", 9).wait()
    assert {run.setup.character.stamina for run in runs} == {9}


def test_with_no_time_for_an_estimate_the_last_answer_stays_and_says_so(monkeypatch):
    reader = Reader("ordeal").wait()
    before = reader.headline
    monkeypatch.setattr(scheduler, "ALLOWANCE", 0)
    reader.set("scenario.until", "1 day")
    assert (reader.headline, reader.reply["stale"], reader.reply["again"]) == (before, True, True)
    assert "is being worked out" in reader.text
    assert reader.reload().wait().headline.startswith("After 1 day")
    assert not reader.reply["stale"]


def test_python_gets_the_usual_answer_and_a_saved_notebook_the_sharpened_one():
    page = OrdealPage(WYRM)
    assert page.odds.exact
    assert "estimate" not in page._repr_mimebundle_()[0]["text/plain"]


def test_the_bench_pauses_within_one_long_answer():
    reader = Reader(link("bench", NORTH, tool="compare", x={"input": "nothing"}))
    assert reader.reply["again"]
    assert reader.act("cancel").headline == "Cancelled."


def test_the_chance_that_all_arrive_is_exact_where_it_can_be_and_otherwise_close():
    check = {"dc": 11, "damage": 10}
    pair = example("sample-route").read({"party": [{}, {}], "legs": [{"checks": [check]}]})
    assert (pair.odds().all_arrive, pair.odds().all_arrive.runs) == (pytest.approx(0.25), 0)
    ambush = {"chance": 50, "dc": 50, "damage": 10}
    four = pair.read({"party": [{}] * 4, "legs": [{"encounters": [ambush]}]}).odds()
    own = four.arrivals[0].chances["standing"]  # they all meet it, or none does
    assert own - 2 * four.all_arrive.margin < four.all_arrive <= own
    assert four.all_arrive.runs


def test_exact_odds_take_the_time_that_they_need():
    with Effort(1000).in_force():
        assert (WYRM.odds().exact, WYRM.exact_odds().exact) == (False, True)
