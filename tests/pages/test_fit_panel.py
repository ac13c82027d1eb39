"""Fitting a variant's rules to its goals on the page."""

import pytest

from hazards_core import Variant, example
from hazards_core.analysis.fit import fit, movable
from hazards_core.analysis.goal import Goal, promises
from workbook.goals.fit_panel import STALE

from .reader import Reader
from .test_goals import DROP, blank, goals, state
from .test_variants import opened

HUNGER = Variant("Second edition", {"fall.soft": 25}, goals=promises())
PROMISED = Variant("Second edition", goals=promises())


def ways(reader):
    return [button for button in reader.form.buttons if button[0] == "use_way"]


def fitted(reader):
    """It does not wait for what else each way moves, or for the impact report."""
    reader.act("fit")
    while not reader.page.context["search"].task.done:
        reader.act("continue")
    return reader


def checked(reader):
    while not reader.page.goals.verdicts():
        reader.act("continue")
    return reader.text


def test_it_shows_the_ways_of_the_core_and_one_is_used_with_an_undo():
    found, reader = fit(HUNGER.goals, start=HUNGER.house_rules), fitted(opened(HUNGER))
    assert "What else it moves Working it out…" in reader.text
    while reader.page.context["search"].effects[0] is None:
        reader.act("continue")
    assert [button[1] for button in ways(reader)] == [way.house_rules for way in found.ways]
    for words in (found.sentence(), *found.caveats(), *found.ways[0].also, found.ways[0].verdicts[0].figure()):
        assert words in reader.text
    offered = ways(reader)
    reader.act(*offered[0])
    assert reader.page.context["variant"].overlay == found.ways[0].overlay
    assert ("3 of 3 goals met." in checked(reader), ways(reader)) == (True, [])
    reader.set("variant.house_rules.fall.soft", 20)  # the form has one box for each rule, whoever set it
    assert dict(reader.page.context["variant"].overlay) == dict(found.ways[0].overlay) | {"fall.soft": 20}
    reader.set("variant.house_rules.fall.soft", 25).act("take_back")
    assert (reader.page.context["variant"], ways(reader)) == (HUNGER, offered)


def test_a_locked_rule_is_left_alone_and_the_lock_lasts():
    reader = fitted(opened(PROMISED))
    (key,) = ways(reader)[0][1]
    reader.act("avoid_way", ways(reader)[0][1]).unfold("locks")
    assert reader.page.context["search"].task.running
    reader.act("stop_fit")
    while "Leave these as they are" not in reader.text:
        reader.act("continue")
    boxes = {attrs["value"]: "checked" in attrs for _, attrs in reader.tags() if attrs.get("data-path") == "locked"}
    assert boxes == {each: each == key for each in movable(PROMISED.goals)}
    reader = fitted(Reader("variants", reader.store))
    assert ways(reader) and not any(key in rules for _, rules in ways(reader))


@pytest.mark.parametrize(
    "change",
    [
        lambda reader: reader.set("variant.house_rules.starving.dl", 9),
        lambda reader: reader.set("locked", ["starving.dl"]),
        lambda reader: reader.act("remove_goal", 2),
        lambda reader: state(reader.act("edit_goal", 1), at_least="20 days"),
        lambda reader: reader.act("sample", "A d12"),
    ],
)
def test_a_stale_way_is_neither_shown_nor_used(change):
    reader = fitted(opened(PROMISED))
    late = reader.tap(*ways(reader)[0])
    variant = change(reader).page.context["variant"]
    assert (ways(reader), "Way 1" in reader.text) == ([], False)
    assert reader.send(**late).page.context["variant"] == variant
    assert STALE in reader.act(late["action"], *late["args"]).text
    assert reader.page.context["variant"] == variant


def test_stop_keeps_the_best_so_far_and_the_search_can_carry_on():
    reader = opened(PROMISED).wait().act("fit")
    task = reader.page.context["search"].task
    while not (task.result and task.result.ways[0].changes):
        task.step()
    best = task.result.ways[0].house_rules
    reader.act("stop_fit").act("continue")
    assert ("Stopped. This is the best so far." in reader.text, task.done, ways(reader)[0][1]) == (True, False, best)
    assert "was exhaustive" not in reader.text
    assert fit(promises()).sentence() in fitted(reader).text


def test_a_search_that_has_gone_stale_does_no_more_work():
    reader = opened(PROMISED).wait().act("fit")
    task = reader.page.context["search"].task
    assert not reader.set("locked", ["starving.dl"]).wait().reply["again"]
    assert (task.done, task.progress) == (False, 0)


def test_goals_that_conflict_are_named_beside_the_nearest_compromise():
    rival = Goal("A long drop is deadly", example("a-fall"), "death", at_least="90%")
    reader = fitted(opened(Variant("Falls", goals=[DROP, promises()[1], rival])))
    assert f"“{DROP.name}” and “{rival.name}” together" in reader.text
    assert ("Compromise 1" in reader.text, "Way 1" in reader.text) == (True, False)
    shown = reader.page.context["search"].task.result.ways[0].verdicts
    assert f"{sum(each.met for each in shown)} of 3 goals met." in checked(reader.act(*ways(reader)[0]))


@pytest.mark.parametrize(
    ("game", "blanks"),
    [
        ("incarna", {"at_least": "25"}),
        ("delve", {"hazard": "A flood", "outcome": "time-to-death", "at_least": "20 minutes"}),
    ],
)
def test_another_games_goal_is_fitted(game, blanks, delve):
    reader = state(blank(game), **blanks).wait()
    assert "0 of 1 goal met." in reader.text
    fitted(reader)
    assert goals(reader)[0].met(reader.act(*ways(reader)[0]).page.context["variant"].house_rules)
