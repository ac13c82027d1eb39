"""Stating a variant's goals, bringing one from a chapter, and keeping them."""

import pytest

from hazards_core import Variant, example
from hazards_core.analysis.goal import MOST_GOALS, Goal, promises
from hazards_core.games import GAMES
from workbook.chapters import CHAPTERS
from workbook.pages import page_class
from workbook.ui.links import link

from .reader import Reader
from .test_lasting import backup, shelved
from .test_variants import MULES, kept, opened

DROP = Goal("A long drop is a gamble", example("a-fall"), "death", at_least="20%", at_most="30%")


def blank(game="immortal-legacy", store=None):
    return Reader("variants", store).act("new", game)


def state(reader, **blanks):
    for key, typed in blanks.items():
        reader.set(f"goal.{key}", typed)
    return reader.act("keep_goal")


def goals(reader):
    return list(reader.page.context["variant"].goals)


def test_a_farmer_lasts_three_weeks_and_a_hero_twice_that():
    reader = blank().set("goal.hazard", "Hunger").set("goal.outcome", "time-to-death")
    now = example("no-food").measure("time-to-death")
    assert "How much of it" not in reader.html
    state(state(reader, at_least="three weeks"), who="Veteran", at_least="6 weeks").wait()
    farmer, hero = goals(reader)
    assert farmer.title == "Farmer against hunger: median time to death of 21 days or more"
    assert (hero.scenario.character.name, hero.target.words()) == ("Veteran", "42 days or more")
    assert "0 of 2 goals met." in reader.text
    assert f"Missed {now.label}: {farmer.check().figure()} ." in reader.text
    assert f"Under these rules it is {hero.check().figure()} ." in reader.text


def test_goals_are_checked_again_under_every_edit():
    reader = opened(Variant("Falls", goals=[DROP])).wait()
    assert "0 of 1 goal met." in reader.text
    reader.unfold("edit").set("variant.house_rules.fall.damage_per_step", 4).wait()
    assert reader.text.count("1 of 1 goal met.") == 2  # above the goals, and under the rules
    assert f"Met Chance of death: {DROP.check({'fall.damage_per_step': 4}).figure()} ." in reader.text


def test_a_goal_opens_on_the_bench_under_the_variants_rules():
    variant = Variant("Falls", {"fall.damage_per_step": 4}, goals=[DROP])
    bench = Reader(opened(variant).page.goals.bench_link(DROP)).wait()
    assert f"{DROP.check(variant.house_rules).figure()} for your house rules" in bench.headline


def test_a_dose_is_read_by_its_hazard_and_a_bare_number_takes_its_unit():
    reader = state(blank(), dose="10 m", at_most="5%")
    state(reader, hazard="Thirst", dose="3", at_most="5%")
    assert [each.scenario.title for each in goals(reader)] == [
        "Farmer against a fall from 33 ft",
        "Farmer against thirst after 3 days",
    ]
    assert goals(reader)[0].scenario.events[0].height == 33


@pytest.mark.parametrize(
    ("blanks", "path", "words"),
    [
        ({}, "goal.at_least", "Give the least that you want"),
        ({"at_least": "often"}, "goal.at_least", "Give a chance"),
        ({"at_least": "60%", "at_most": "50%"}, "goal.at_most", "Swap them"),
        ({"dose": "high", "at_most": "5%"}, "goal.dose", "is not allowed"),
    ],
)
def test_a_mistake_is_shown_at_its_blank_and_adds_nothing(blanks, path, words):
    reader = state(blank(), **blanks)
    assert (goals(reader), reader.page.error.path, words in reader.text) == ([], path, True)
    assert [attrs["data-path"] for _, attrs in reader.tags() if "aria-invalid" in attrs] == [path]


@pytest.mark.parametrize("game", ["immortal-legacy", "incarna", "delve"])
def test_every_hazard_of_every_game_makes_a_goal(game, delve):
    reader = blank(game)
    for hazard in dict.fromkeys(each.hazard for each in GAMES[game].hazards([()])):
        (goal,) = goals(state(reader, hazard=hazard, at_least="0").wait())
        assert (hazard.lower() in goal.title.lower(), "1 of 1 goal met." in reader.text) == (True, True)
        reader.act("remove_goal", 1)


def test_the_readers_own_characters_and_hazards_are_on_offer():
    reader = shelved(12).visit("party").act("enlist", "scholar").visit("falling").set("character.max_hp", 77)
    reader = blank(store=reader.store)
    *_, member, own = reader.page.context["sentence"].cast
    assert member == "Scholar (your party)"
    (goal,) = goals(state(reader, who=own, hazard="Acid (yours)", at_most="5%"))
    assert (goal.scenario.character.max_hp, "acid" in goal.title) == (77, True)


def test_a_goal_is_edited_in_its_place_and_removed_with_an_undo():
    reader = opened(Variant("Falls", goals=[DROP])).act("promises")
    assert (goals(reader), "Add the book's promises" in reader.text) == ([DROP, *promises()], False)
    state(reader.act("edit_goal", 1), name="<b>Kinder</b>", at_least="")
    edited = [Goal("<b>Kinder</b>", DROP.scenario, "death", at_most="30%"), *promises()]
    assert (goals(reader), "<b>Kinder" in reader.html) == (edited, False)
    twice = reader.tap("remove_goal", 1)
    assert goals(reader.batch(twice, twice)) == promises()
    assert goals(reader.reload().act("take_back")) == edited


def test_a_goal_past_the_limit_or_twice_over_is_refused():
    full = [Goal(str(number), DROP.scenario, at_most="5%") for number in range(MOST_GOALS)]
    reader = state(opened(Variant("Full", goals=full)), at_most="5%")
    assert (goals(reader), f"up to {MOST_GOALS} goals" in reader.text) == (full, True)
    reader = state(state(blank(), at_most="5%"), at_most="5%")
    assert (len(goals(reader)), "You have this goal already" in reader.text) == (1, True)


def test_goals_travel_with_their_variant():
    variant = Variant("Falls", {"fall.soft": 25}, goals=[DROP, *promises()])
    reader = opened(variant).act("save")
    assert kept(reader) == [variant] == [Variant.loads(reader.download("toml"))]
    for other in (reader.reload(), Reader(reader.link), Reader("fire").upload(variant.dumps())):
        assert other.page.context["variant"] == variant
    for text in (reader.download("toml", "all"), backup(reader)):
        assert kept(Reader("variants").upload(text)) == [variant]


def test_goals_alone_are_work_that_is_not_thrown_away():
    assert goals(blank().act("promises").act("sample", "A d12").act("take_back")) == promises()


@pytest.mark.parametrize("slug", [slug for slug in CHAPTERS if page_class(slug).title_path and page_class(slug).keeps])
def test_any_chapters_scenario_becomes_a_goal(slug):
    reader = Reader(slug)
    scenario = reader.page.shown_scenario().unrolled()
    assert ["make_goal"] in reader.form.buttons
    (goal,) = goals(state(reader.act("make_goal"), at_least="0"))
    assert goal.scenario.write() | {"title": ""} == scenario.write() | {"title": ""}
    assert "From a link" not in reader.html


def test_a_brought_goal_joins_unsaved_work_which_is_still_an_edit_of_its_variant():
    reader = blank().set("variant.name", "Mine").act("save").act("promises").set("variant.house_rules.fall.soft", 25)
    reader.visit("bench").set("outcome", "time-to-death").act("make_goal")
    assert "it joins “Mine”" in reader.text
    state(reader.reload(), at_least="3 weeks").act("save")
    famine = example("no-food").change(title="Going without food (Farmer: start of hunger, over 9 days)")
    new = Goal("", famine, "time-to-death", "3 weeks")
    assert kept(reader) == [Variant("Mine", {"fall.soft": 25}, goals=[*promises(), new])]
    assert [key for key in reader.store if key.startswith("work:variants")] == ["work:variants"]


def test_a_brought_goal_joins_the_variant_last_changed_and_leaves_other_work_alone():
    mine = blank().set("variant.name", "Mine")
    opened(Variant("Theirs"), mine.store).act("promises")
    reader = state(Reader("falling", mine.store).act("make_goal"), at_most="5%")
    assert (reader.page.context["variant"].name, len(goals(reader))) == ("Theirs", 4)
    assert Reader("variants", mine.store).page.context["variant"] == Variant("Mine")


def test_a_goal_of_another_game_starts_a_variant_beside_the_one_in_hand():
    store = opened(MULES).set("variant.reason", "Unsaved.").store
    reader = Reader("falling", store).set("house_rules.fall.soft", 25)
    for most in ("5%", "6%"):
        state(reader.visit("falling").act("make_goal"), at_most=most)
    assert (len(goals(reader)), reader.page.context["variant"].house_rules) == (2, {"fall": {"soft": 25}})
    assert Reader("variants", store).page.context["variant"].reason == "Unsaved."


def test_a_brought_goal_waits_behind_a_box_that_is_yet_to_be_mended():
    store = blank().set("variant.house_rules.fall.soft", "deep").set("variant.name", "Mine").store
    reader = Reader(link("falling", height=85), store).act("make_goal").set("variant.house_rules.fall.soft", 25)
    (goal,) = goals(state(reader, at_most="5%"))
    assert (reader.page.context["variant"].name, goal.scenario.events[0].height) == ("Mine", 85)
