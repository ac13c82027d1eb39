"""Hunger's past stays as it was played."""

import pytest

from .reader import Reader


def starved(days=4):
    """Every check fails."""
    reader = Reader("hunger").set("own_dice", True).set("character.hp", 5)
    for _ in range(days):
        reader.act("turn", "day")
        while reader.page.play.sitting().due:
            reader.roll(1)
    return reader


def pictures(reader, steps):
    scenes = []
    for step in range(steps + 1):
        reader.page.look("step", step)
        scene = reader.page.scene()
        scenes.append((scene.html, scene.reel.caption))
    reader.page.step = None
    return scenes


def days_lived(reader):
    cells = reader.page.scene().facts["cells"]
    return [(cell.status, cell.stage, cell.track, cell.rolls) for cell in cells if cell.body]


def hp(reader):
    return reader.page.context["player"].state.hp


EDITS = {
    "character.endurance": 9,
    "character.hp": 2,
    "house_rules.knockout.stages": 2,
    "house_rules.knockout.fatal_marks": 9,
    "food": "plenty",
    "water": "none",
}


@pytest.mark.parametrize("path", EDITS)
def test_no_edit_redraws_a_past_step(path):
    reader = starved()
    steps = reader.page.scene().reel.last
    before = pictures(reader, steps)
    assert len(set(before)) > 3
    assert pictures(reader.set(path, EDITS[path]), steps) == before
    assert not reader.page.error
    assert pictures(reader.act("turn", "half-day"), steps) == before


def test_the_calendars_days_keep_their_rules():
    reader = starved()
    before = days_lived(reader)
    assert [day[:3] for day in before] == [("conscious", stage, 5) for stage in range(4)]
    reader.set("house_rules.knockout.stages", 2).act("turn", "half-day").act("roll_all")
    assert days_lived(reader)[:4] == before
    assert days_lived(reader)[4][:3] == ("unconscious", 2, 2)


def test_a_change_of_supplies_is_one_named_press():
    reader = starved().set("character.endurance", 9)
    for path, value, said in [
        ("food", "rationed", "Food: rationed, from here on"),
        ("water", "none", "Water: none, from here on"),
        ("food", "plenty", "Food: plenty, from here on"),
    ]:
        before = reader.page.inputs.supplies, reader.page.play.sitting().members
        assert reader.set(path, value).page.play.sitting().last_press() == said
        assert (reader.act("undo").page.inputs.supplies, reader.page.play.sitting().members) == before
        assert getattr(reader.act("redo").page.inputs, path) == value
    assert reader.page.inputs.character.endurance == 9


def test_a_drag_of_the_ration_is_one_press():
    reader = starved(2).set("food", "rationed")
    before = reader.page.inputs.meal_every
    reader.set("meal_every", "4 days").set("meal_every", "5 days")
    assert reader.page.play.sitting().last_press() == "A meal every: 5 days, from here on"
    assert (reader.act("undo").page.inputs.meal_every, reader.page.inputs.food) == (before, "rationed")


def test_what_is_shown_is_all_in_the_journal():
    """Plenty has to wait for an ally, when the eater is in a coma."""
    reader = starved(6).set("food", "plenty")
    assert reader.page.context["player"].state.drains
    for change in (lambda: reader.set("ally", True), reader.reload, reader.sync, reader.wait):
        change()
        assert not reader.page.context["player"].state.drains
        assert tuple(reader.page.context["sitting"].entries) == reader.page.inputs.journal


def test_sleep_and_every_night_heal_once():
    def hurt():
        return Reader("hunger").set("food", "plenty").set("character.hp", 1).set("sleeps", True)

    once = hp(hurt().act("turn", "day"))
    assert 1 < once < hp(hurt().act("turn", "day").act("turn", "day"))
    reader = hurt().act("turn", "day")
    assert "Sleeping now would heal nothing: a night counts only 16 hours after" in reader.text
    assert hp(reader.act("turn", "sleep")) == once
    assert reader.page.scene().reel.caption.startswith("This night does not count")
    reader = hurt().act("turn", "half-day").act("turn", "sleep").act("turn", "half-day")
    assert hp(reader) == once
    assert "it ends only 12 hours after the last one that did" in reader.text
