"""The bench answers the question that was asked, and says so when it cannot."""

import pytest

from hazards_core import example, ordeal
from workbook.ui.links import link

from ..core.build import PLAIN, do
from ..doc_tables import questions
from .reader import Reader


def compared(scenario, along=""):
    return Reader(link("bench", scenario, tool="compare", versus="characters", x={"input": along})).wait()


def test_a_partys_members_are_compared_along_a_score_of_each():
    page = compared(example("the-high-pass"), "party.2.max_hp").page
    chart = page.context["chart"]
    assert chart.x_title == "Maximum HP of each"
    assert chart.marker is None
    assert page.context["caveats"] == []
    assert not [label for label in page.context["variables"].values() if label.startswith("Ranger")]


def test_a_partys_members_are_compared_along_the_event_that_was_chosen():
    events = [do("fall", height=20, who=["first"]), do("fall", height=30, who=["second"]), do("fall", height=10)]
    party = ordeal([PLAIN | {"name": name} for name in ("First", "Second")], "0 rounds", events=events)
    for number, moves in ((1, [True, False]), (2, [False, True]), (3, [True, True])):
        scenario = party.with_input(f"events.{number}.height", 100)
        sweeps = compared(scenario, f"events.{number}.height").page.context["result"].sweeps
        assert [len(set(sweep.values)) > 1 for sweep in sweeps.values()] == moves


def test_an_input_or_outcome_that_the_scenario_lacks_is_named():
    slips = {"outcome": "deth", "x": {"input": "starving.dll"}, "y": {"input": "stamna"}}
    text = Reader(link("bench", example("no-food"), **slips)).wait().text
    assert "There is no outcome “deth” here, so this shows “Chance of death”." in text
    assert "“starving.dll” cannot be varied here, so this varies “Time”." in text
    assert "“stamna” cannot be varied here, so this is a curve." in text


@pytest.mark.parametrize(
    ("game", "path", "value"),
    [
        ("immortal-legacy", "immortal_legacy.fire.damage", 9),
        ("immortal-legacy", "immortal_legacy.dehydrated.dl", 5),
        ("immortal-legacy", "immortal_legacy.jogging.dl", 2),
        ("incarna", "incarna.check.die", 12),
    ],
)
def test_the_house_rules_page_leads_to_a_comparison_that_differs(game, path, value):
    page = Reader("house-rules").set("game", game).set(path, value).act("compare").wait().page
    book, housed = page.context["result"].values.values()
    assert (page.book.game, book != housed) == (game, True)


def test_house_rules_that_change_no_example_say_where_to_go():
    reader = Reader("house-rules").set("immortal_legacy.labor.might_dl", 12).act("compare")
    assert (reader.page.slug, "See it at work in Exertion" in reader.text) == ("house-rules", True)


@pytest.mark.parametrize("slug", ["falling", "fire", "illness", "basics"])
def test_a_chapter_opens_on_the_bench_with_an_outcome_that_moves(slug):
    assert len(set(Reader(slug).act("send", "bench").wait().page.context["result"].values)) > 1


def test_a_heat_map_outlines_the_scenario_as_it_stands():
    axes = {"x": {"input": "house_rules.starving.dl"}, "y": {"input": "character.stamina"}}
    famine = example("no-food")
    chart = Reader(link("bench", famine, **axes)).wait().page.context["chart"]
    column, row = chart.present
    assert (chart.labels[column], chart.series[row].name) == ("10", str(famine.character.stamina))


def test_a_one_roll_table_says_what_it_stands_for():
    march = example("a-long-march").change({"marching.dl": 12}, until="20 hours")
    text = Reader(link("bench", march, tool="table")).text.partition("Print")[2]
    for message in ("It lasts 20 hours.", "House rules. Marching: First DL: 12.", "Endurance: 4"):
        assert message in text


def test_the_manuals_questions_have_the_same_answers_under_a_readers_house_rules():
    for _, _, address in questions():
        mine = Reader("house-rules").set("immortal_legacy.check.die", 4).set("incarna.check.die", 4)
        assert mine.visit(address).wait().headline == Reader(address).wait().headline
