"""The starter's game, as its notebook makes it, on every page that a game gets."""

import re
from functools import cache
from math import inf

import pytest

from hazards_core import Goal, InputError, Variant, audit, dumps, fit, impact, loads, scenario, sweep
from hazards_core.engine.run import Run
from hazards_core.errors import GameError
from workbook.chapters import SERVE_ANY_GAME
from workbook.pages.ordeal import OrdealPage
from workbook.ui.links import link

from ..serving import ROOT
from ..starter import CELLS, DEFINING, NAME, notebook, run
from ..test_edition import assert_both_agree
from .reader import Reader

CAMP = '        table.note("camp.rest")\n'
RARE = CAMP, f"{CAMP}        if body.wounds == 2:\n            return\n"


@pytest.fixture
def names():
    with notebook() as names:
        yield run(names, cells=CELLS[: len(DEFINING) + 1])


def once(do, who=None, until="0 rounds", **keys):
    return scenario("ordeal", game=NAME, character=who or {}, until=until).then(do, **keys)


def at_the_table():
    return Reader("table").act("game", NAME).act("sample_party").act("now", "Carter")


@cache
def lives(hours, water=3, stress=0, wounds=0):
    """The storm as its rule's text has it, for Grit +1: 2d6 fails on 5 or less, and succeeds in full from 9."""
    if wounds == 4 or not hours:
        return float(wounds < 4)
    hurt, same = lives(hours - 1, water, stress, wounds + 1), lives(hours - 1, water, stress, wounds)
    if stress == 5:
        return hurt
    shrinks = 2 / (2 + 2 * water)
    digging = shrinks * lives(hours - 1, water - 1, stress, wounds) + (1 - shrinks) * same if water else hurt
    return max(digging, (10 * hurt + 16 * lives(hours - 1, water, stress + 1, wounds) + 10 * same) / 36)


def test_its_odds_are_those_of_its_rules(names):
    odds = once("storm", {"grit": 1}, "1 day", lasts="16 hours").odds()
    assert odds.exact and odds.dead == pytest.approx(1 - lives(16))
    assert 0.1 < odds.dead < 0.9
    assert once("thin crust", {"stress": 4}).odds().ever_knocked_out == pytest.approx(15 / 36)


def test_a_sweep_agrees_with_each_of_its_cells(names):
    crust = once("thin crust", {"stress": 3}, "5 days", repeat="1 day", wounds=1)
    axes = {"wits": range(-1, 4), "check.partial": range(5)}
    cells = [crust.change({"wits": wits, "check.partial": full}) for wits in axes["wits"] for full in range(5)]
    found = sweep(crust, axes, "knockout").columns()["knockout"]
    assert found == pytest.approx([1 - each.odds().conscious for each in cells])


def test_any_cell_can_be_run_twice_and_a_change_shows(names):
    dead = names["crossing"].odds().dead
    for cell in CELLS:
        run(names, cells=[cell, cell])
    assert names["crossing"].odds().dead == dead
    wits = '    wits: Annotated[int, Whole("Wits", -1, 3)] = 0\n'
    run(names, wits, wits + wits.replace("wits", "luck"), "Storm, Camp)", "Storm)", cells=DEFINING[1:])
    assert once("check", {"luck": 3}, skill="luck", dl=5).odds().exact
    with pytest.raises(InputError, match="camp"):
        once("camp")


def test_no_report_remembers_a_rule_that_has_been_rewritten(names):
    def reports():
        page = Reader("audit").set("game", NAME).wait().text
        return repr(impact(Variant("Soft", {"storm.target": 6}, game=NAME))), page

    before = reports()
    change = ">= rules.harm.breaking else", ">= 1 else"
    run(names, *change, cells=DEFINING[-1:])
    after = reports()
    assert after == (run(names, *change) and reports())
    assert all(old != new for old, new in zip(before, after, strict=True))


def test_its_water_is_a_die_wherever_it_is_shown(names):
    crossing = names["crossing"]
    assert "Likeliest Water if alive" in repr(crossing.odds())
    assert "your Water is d" in crossing.odds().plan.rule.words
    assert "Water d8" in repr(crossing.odds().plan.at("3 hours", water="d8"))
    wet = crossing.change({"water": "d10"})
    assert 'water = "d10"' in dumps(wet) and loads(dumps(wet)) == wet
    with pytest.raises(InputError, match="one of dry, d4, d6, d8, d10"):
        crossing.change({"water": "d12"})


def test_low_water_is_no_hurt(names):
    party = Reader("party").set("game", NAME).act("enlist", "carter").set("salt_road_members.1.water", "d4")
    assert "none hurt" in party.text and "Water d4" in party.text
    assert names["Carter"](water=1, wounds=2).unhurt() == names["Carter"](water=1)
    assert "Thin crust: mean Stress" in repr(audit(game=NAME))


def test_its_calculator_opens_on_it_and_says_its_events_in_words(names):
    page = OrdealPage(names["crossing"])
    assert page.odds.dead == names["crossing"].odds().dead
    text = Reader(link("ordeal", page.scenario)).wait().text
    assert "Thin crust (target 7, wounds 1)" in text and "Storm (lasts 7 hours)" in text


def test_the_table_plays_a_partial_success_a_choice_and_the_water_die(names):
    table = at_the_table().act("quick", "Thin crust").act("do_it")
    assert "against target 7, in full from 10" in table.text
    assert [table.html.count(style) for style in ("hz-partly", "hz-passes")] == [3, 3]
    assert "Those with a dashed outline are a partial success." in table.text
    assert "= 7 against target 7: a partial success." in table.roll(7).text
    table.act("now", "Carter").act("quick", "Storm").act("do_it").act("now").act("wait", "1 hour").wait()
    assert "salt storm" in table.text and "Dig in" in table.text
    assert "Water die d8" in table.roll(2).text
    assert "d6 Water" in table.roll(1).reload().text


def test_the_workshop_has_a_partial_branch_and_ends_a_storm_with_its_hazard(names):
    shop = Reader(link("workshop", game=NAME)).act("line", "hazard.events", "A check")
    shop.act("line", "hazard.events.1.on_partial", "Thin crust").set("hazard.events.1.on_partial.1.wounds", "4").wait()
    assert "On a partial success, thin crust (target 7, wounds 4)." in shop.text
    assert shop.page.context["trial"].odds().dead == pytest.approx(16 / 36 * 15 / 36)
    assert "a partial success" in shop.set("faces", "7, 2").wait().text
    gale = {"name": "gale", "events": [{"do": "storm", "lasts": "1 day"}]}
    cut = scenario("ordeal", game=NAME, character={"grit": 1}, until="1 day", hazards=[gale])
    assert cut.then("hazard", name="gale", lasts="12 hours").odds().dead == pytest.approx(1 - lives(12))


def test_house_rules_reach_the_bench_the_audit_and_the_sheet(names):
    reader = Reader("house-rules").set("game", NAME).set("salt_road.harm.fatal", "2")
    assert "At 2 wounds you die." in Reader("sheet", reader.store).set("game", NAME).wait().text
    assert "Worth a look" in Reader("audit", reader.store).set("game", NAME).wait().text
    bench = reader.act("compare").wait().page
    assert (bench.slug, bench.book.game, bench.error) == ("bench", NAME, None)


def test_a_goal_is_fitted_and_its_edition_agrees_with_it(names):
    goal = Goal("Most get across", names["crossing"], "death", at_most="25%")
    found = fit([goal], among=["storm.target"])
    assert not goal.met() and found.house_rules == {"storm.target": 6}
    variant = Variant("Kinder", found.house_rules, goals=[goal], game=NAME)
    assert "Most get across" in Reader("variants").upload(dumps(variant)).wait().text
    assert "against ~~7~~ **6**" in assert_both_agree(variant).markdown()


def test_a_page_names_a_mistake_and_goes_on(names):
    run(names, *RARE)
    said = "The game has a mistake. Camp.happen returns nothing."
    reader = Reader(link("ordeal", once("camp"))).set("scenario.character.wounds", "2").wait()
    assert said in reader.text
    assert said not in reader.set("scenario.character.wounds", "0").wait().text
    table = at_the_table().act("quick", "Thin crust").act("do_it").roll(2)
    assert said in table.act("now", "Carter").act("quick", "Camp").wait().text
    assert "Water die d8" in table.act("now", "Scout").act("quick", "Camp").text
    later = scenario("ordeal", game=NAME, party=[{"name": "Ash", "wounds": 2}], until="1 day").then("camp", at="1 hour")
    assert said in Reader(link("table", later)).wait().text


def test_the_coach_knows_a_partial_success(delve):
    check = {"skill": "wits", "dl": 7, "on_partial": [{"do": "wound", "wounds": 3}]}
    ordeal = delve.ordeal.read({"until": "0 rounds", "character": {"luck": 1}}).then("check", **check)
    plan = ordeal.best_odds().plan
    assert ordeal.best_odds().dead == pytest.approx((15 / 36) ** 2)
    assert "Wits, after a partial success: Reroll." in repr(plan.at())
    assert plan.rule.words.startswith("Reroll any roll that is not a full success.")


def test_a_run_that_packs_its_states_gives_the_same_odds_and_names_a_mistake(names):
    def trek():
        ordeal = once("thin crust", {"wits": 3, "water": "d10"}, "3 days", repeat="1 hour", wounds=1, target=6)
        return ordeal.then("camp", repeat="9 hours").change({"harm.fatal": 6, "harm.breaking": 9, "water.low": 1})

    packed, setup = trek().odds(), trek().setup()._replace(may_use_arrays=False)
    plain = Run(setup)
    assert plain.advance(inf) and packed.members[0].history.used_arrays and not plain.history.used_arrays
    assert dict(packed.members[0].end) == pytest.approx(dict(plain.history.end))
    run(names, CAMP, f"{CAMP}        if table.now > 60 * HOUR:\n            return replace(body, stress=[])\n")
    with pytest.raises(GameError, match="cannot be hashed"):
        trek().odds()


@pytest.mark.parametrize("slug", SERVE_ANY_GAME)
def test_an_address_with_only_its_name_opens_on_it_as_the_menu_does(names, slug):
    for address in (f"{slug}.ipynb?game={NAME}", link(slug, game=NAME)):
        reader = Reader(address)
        assert reader.page.book.game == NAME and not reader.page.error and "not opened" not in reader.text


def test_variants_offers_none_of_our_samples_and_goes_back_to_the_readers_work_for_it(names):
    ours = Reader("variants").set("variant.name", "Of ours")
    assert "Our samples" in ours.text
    reader = Reader(f"variants.ipynb?game={NAME}", ours.store)
    assert "Our samples" not in reader.text and reader.page.inputs.variant.name == ""
    reader.set("variant.name", "Drier")
    assert Reader(f"variants.ipynb?game={NAME}", reader.store).page.inputs.variant.name == "Drier"
    assert Reader("variants", reader.store).page.inputs.variant.name == "Of ours"


def test_a_pool_may_be_as_large_as_a_score_even_of_nothing(names):
    line = re.search("hits = table.throw.*", (ROOT / "docs/your-own-game.md").read_text())[0]
    line = line.replace("grit.pool", "camp.rest")
    run(names, CAMP, f'        {line}\n        return body if hits else body.killed("cold")\n')
    chances = [1, 1, 2 / 3, 4 / 9, 8 / 27]
    assert [once("camp", {"grit": grit}).odds().dead for grit in range(-1, 4)] == pytest.approx(chances)
    assert list(sweep(once("camp"), {"grit": range(-1, 4)}, "death").columns()["death"]) == pytest.approx(chances)
    for grit, faces in ((0, ()), (1, (0,)), (1, (1,)), (2, (0,)), (2, (2,))):
        party = Reader("party").set("game", NAME).act("enlist", "carter").set("salt_road_members.1.grit", grit)
        table = Reader(f"table.ipynb?game={NAME}", party.store).act("now", "Carter").act("quick", "Camp").act("do_it")
        assert ("Dead of cold" in table.roll(*faces).text) == (not any(faces))


def test_the_table_has_a_list_of_games_once_there_are_three(names):
    assert "Game: The Salt Road" in Reader(f"table.ipynb?game={NAME}").text
