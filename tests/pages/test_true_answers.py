"""Pages say what was computed, take their rules from the core, and never pass over what was entered."""

import pytest

from hazards_core import Character, example, example_names, ordeal
from hazards_core.analysis.outcomes import gap
from hazards_core.engine.effort import Effort
from workbook.analysis_charts import chart
from workbook.ui.links import link

from .reader import Reader


def facts(reader):
    return {name: str(value) for name, value in reader.page.context["facts"]}


def test_the_comatose_do_not_walk_to_shelter():
    reader = Reader("temperature").set("breaks", True)
    assert "80% to end up unconscious" in reader.headline
    assert "80% to pass out and come round" in reader.set("ally", True).headline
    assert [dl for _, dl, _ in reader.page.context["checks"][:6]] == [15, 16, 17, 15, 16, 17]


def test_staying_conscious_means_throughout():
    reader = Reader("symbiotes")
    lowest = min(reader.page.context["chart"].series[0].values)
    assert f"{lowest} to stay conscious" in reader.headline
    assert lowest < 0.285


def test_bleeding_runs_to_its_end_and_the_unconscious_use_nothing():
    reader = Reader("bleeding").set("healer", "nobody").set("wounds", 1)
    reader.set("aid", "item").set("aid_round", 30)
    assert "certain to die" in reader.headline
    assert "certain to pass out and come round" in reader.set("ally", True).headline
    assert "certain to die" in reader.set("aid", "none").set("character.size", 6).headline
    assert facts(reader)["Untreated, dead"] == "in round 201"


def test_a_side_effect_is_followed_to_its_end():
    reader = Reader("poison").set("has_antidote", True).act("add", "antidote.effects", "damage")
    reader.set("antidote.effects.1.amount", 10).set("antidote.effects.1.every", "10 minutes")
    assert "certain to die" in reader.headline
    reader = Reader("concoctions").act(
        "concoction", next(n for n, c in Reader("concoctions").page.ours.items() if c.do == "paralytic")
    )
    reader.set("concoction.duration", "2 rounds").act("add", "concoction.effects", "poison")
    for key, value in {"level": 4, "dl": 20, "duration": "10 rounds"}.items():
        reader.set(f"concoction.effects.1.poison.{key}", value)
    assert reader.page.scenario(reader.page.inputs).odds().dead > 0.5
    assert "The chance of death, from" in reader.headline


def test_a_calculator_says_when_it_is_not_over():
    reader = Reader("poison").set("has_antidote", True).act("add", "antidote.effects", "illness")
    reader.set("antidote.effects.1.illness.dl", 99).wait()
    assert "It is not over by then." in reader.headline


def test_an_antidote_is_weighed_against_the_whole_poison():
    ours = Reader("concoctions").page.ours
    reader = Reader("concoctions").act("concoction", next(name for name in ours if ours[name].do == "antidote"))
    assert "from 27% to" in reader.set("concoction.duration", "1 round").headline
    assert "matches no poison here. Did you mean" in reader.set("concoction.name", "reed ader venom").text


def test_a_poison_can_last_a_rolled_time():
    reader = Reader("poison").set("poison.level", 1).set("poison.duration", "1d4 rounds")
    assert ("certain to stay conscious" in reader.headline, facts(reader)["Most damage"]) == (True, "4")


def test_an_ally_gets_the_credit():
    reader = Reader("fire").set("character.max_hp", 18).set("round", 4).set("ally", True)
    assert reader.headline.startswith("An ally puts it out in round 4")
    assert "An ally puts it out here" in reader.text
    assert "You put it out here" in reader.set("round", 3).text


def test_the_bench_takes_an_ordeals_own_odds_unless_asked():
    reader = Reader("ordeal").unfold("table").roll(10, 10, 10).act("send", "bench").act("tool", "table")
    assert (
        reader.page.context["result"][0].rows()
        == Reader(link("bench", example("lost-in-the-snow"), tool="table")).page.context["result"][0].rows()
    )
    assert "before any dice were rolled" in reader.text
    assert "from here, with the dice already rolled" in reader.set("from_here", True).text


@pytest.mark.parametrize("name", example_names())
def test_solve_accepts_its_own_target(name):
    for outcome in example(name).measures():
        assert Reader(link("bench", example(name), tool="solve", outcome=outcome)).page.error is None, outcome


def test_hungers_next_check_comes_from_the_engine():
    reader = Reader("hunger").set("house_rules.rulings.relief", "dl-resumes").set("character.stamina", 20)
    for turn in (*["day"] * 4, "eat"):
        reader.act("turn", turn)
    assert "DL 13, on day 6" in reader.text


def test_hunger_has_one_night_a_day():
    reader = Reader("hunger")
    for turn in ("half-day", "sleep") * 3:
        reader.act("turn", turn)
    assert [line.rule for line in reader.page.play.sitting().log].count("sleep.gap") == 1


def test_changing_supplies_loses_no_days_or_dice():
    reader = Reader("hunger").set("food", "rationed")
    for _ in range(6):
        reader.act("turn", "day")
    before = reader.page.document()
    reader.set("meal_every", "2.5 days").set("meal_every", "2 days")
    assert reader.page.context["now"] == 6 * 17280
    assert reader.set("meal_every", "3 days").page.document() == before


def test_suffocation_counts_in_rounds():
    reader = Reader("suffocation").set("character.endurance", 30)
    assert "180 rounds (15 minutes)" in reader.headline
    assert reader.page.context["checks"][0][0] == "Round 181"
    assert facts(reader)["Likely dead"].startswith("in round 2")
    assert reader.page.context["chart"].x_title == "Rounds"


def test_a_partys_log_is_in_order():
    reader = Reader("ordeal").act("example", "across-the-salt-flats").unfold("table").act("finish")
    moments = [(note.time, note.late) for note in reader.page.play_view().sitting.log]
    assert moments == sorted(moments)


def test_events_stay_with_their_member():
    party = [{"name": "Bo"}, {"name": "Cy"}]
    events = [{"do": "hurt", "damage": 1, "who": "bo"}, {"do": "hurt", "damage": 2, "who": "Cy"}]
    address = link("ordeal", example("a-fall").read({"until": "0 rounds", "party": party, "events": events}))

    def who(reader):
        return [event.who for event in reader.page.inputs.scenario.events]

    refused = Reader(address).set("scenario.party.2.name", "Bo")
    assert who(refused.set("scenario.party.2.name", "").set("scenario.party.2.name", "Bob")) == [("Bo",), ("Bob",)]
    swapped = Reader(address).set("scenario.party.2.name", "Bo").set("scenario.party.1.name", "Al")
    assert who(swapped) == [("Al",), ("Bo",)]
    assert who(Reader(address).act("remove", "scenario.party.1")) == [("Cy",)]


def test_a_new_item_has_no_enc_filled_in():
    reader = Reader("encumbrance").act("add", "scenario.items")
    item = f"scenario.items.{len(reader.page.inputs.scenario.items)}"
    assert reader.set(f"{item}.hands", 2).page.context["answer"].burden.items[-1].enc == 2
    assert reader.set(f"{item}.armor", "heavy").page.context["answer"].burden.items[-1].enc == 9


def test_plate_on_the_mule_stays_its_size_and_comes_back():
    load = example("a-fighters-pack").read({"items": [{"armor": "heavy", "use": "worn"}]})
    reader = Reader(link("encumbrance", load)).act("add", "scenario.animals").act("hand_over", 1, 1)
    assert reader.page.context["answer"].animals[0].load == 9
    assert reader.act("take_off", 1, 1).page.context["answer"].burden.load == 9


def test_encumbrance_lists_every_effect():
    reader = Reader("encumbrance").set("scenario.character.exhaustion", 3)
    assert all(
        effect in facts(reader)["Exhaustion"] for effect in ("ability checks", "half speed", "attacks", "maximum HP")
    )


def test_exhaustion_opens_on_the_quickest_rest():
    assert facts(Reader("exhaustion"))["Rest needed, in all"].startswith("56 hours")


def test_running_short_of_chi_is_an_answer():
    for path, value in (("scenario.dice", "3"), ("scenario.character.aptitude", 1)):
        reader = Reader("chi").set(path, value)
        assert (reader.page.error, reader.headline.startswith("You run short")) == (None, True)


def test_each_reader_walks_a_journey_with_fresh_dice():
    def journals(address):
        return {Reader(address).act("roll_all").act("roll_all").page.inputs.scenario.journal[1:] for _ in range(3)}

    assert len(journals("journey")) == 3
    assert len(journals(link("journey", example("sample-route"), seed=7))) == 1


def test_a_journey_says_when_its_checks_fall():
    legs = [{"rests": 3, "checks": [{"dc": 9, "damage": 1, "rests": [1, 3]}, {"dc": 9, "damage": 1}]}]
    text = Reader(link("journey", example("sample-route").read({"party": [{}], "legs": legs}))).text
    assert ("Cold check, on days 1, 3:" in text, "Cold check, every day:" in text) == (True, True)


def test_a_journey_gives_its_estimate_notice_once():
    with Effort(1000).in_force():
        odds = example("the-high-pass").odds()
    assert sum(bool(each.history.runs) for each in odds.arrivals) > 1
    assert sum("estimate" in caveat for caveat in odds.caveats()) == 1


def test_a_page_that_stops_early_says_what_is_still_going_on():
    burning = Reader("ordeal").act("clear").act("event", "Catch fire").set("scenario.until", "4 rounds")
    assert "still going on (on fire) is 100%" in burning.text
    assert "still going on" not in burning.set("scenario.until", "5 rounds").text
    assert "host to hunger eel" in Reader("symbiotes").set("lasts", "5 days").page.context["caveats"][0]


def test_a_large_roll_is_typed_as_its_total():
    reader = Reader(
        link("ordeal", example("a-fall").read({"until": "0 rounds", "events": [{"do": "hurt", "damage": "20d6"}]}))
    )
    assert "cannot come to 3" in reader.unfold("table").set("total", 3).act("total", "", 0).text
    assert "HP falls from 30 to 5" in reader.set("total", 25).act("total", "", 0).text


def test_the_bench_rounds_estimated_gaps():
    assert gap(118.86, example("ash-pox-in-the-village").measure(), exact=False) == "about 120 people"


def test_a_step_at_the_very_end_of_a_chart_can_be_seen():
    def blow(at):
        return chart(ordeal(Character(), "2 days").then("hurt", at=at, damage=999).odds())

    assert blow("2 days").places() == pytest.approx([0, 100 / 1.04])
    assert "576.9,0.0 600.0,0.0" in blow("2 days").paths()[-1]
    assert blow("1 day").places() == [0, 50, 100]
