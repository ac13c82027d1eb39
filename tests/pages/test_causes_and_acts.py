"""A curse's marks can be given an end, and the unconscious do not dig."""

import pytest

from hazards_core import Hazard, ordeal, samples
from hazards_core.immortal_legacy.character import SKILLS, Character
from workbook.ui.links import link

from .reader import Reader

FIRST, SECOND = "hazard.events.1", "hazard.events.2"
NEVER = "can never be slept off"
MARK, END = {"do": "mark", "what": "the curse"}, {"do": "stop", "what": "the curse"}
NIGHTLY = {"skill": "vitality", "dl": 12, "repeat": "1 day", "stop_on": "success", "on_failure": [MARK]}


def sleeping(who=samples.FARMER, time="60 days"):
    return ordeal(who, time).then("sleep", at="1 day", repeat="1 day")


def warnings(scenario):
    return [caveat for caveat in scenario.odds().caveats() if NEVER in caveat]


def marked(scenario):
    return scenario.odds().members[0].end.chance(lambda body: body.marks)


def curse():
    reader = Reader("workshop").act("blank").act("line", "hazard.events", "A check")
    for key, value in (("skill", "vitality"), ("repeat", "1 day"), ("stop_on", "success")):
        reader.set(f"{FIRST}.{key}", value)
    return reader.act("line", f"{FIRST}.on_failure", "A Death Mark").set(f"{FIRST}.on_failure.1.what", "the curse")


def test_the_answer_gives_the_chance_of_marks_that_nothing_will_end():
    cursed = sleeping().then("check", **NIGHTLY)
    (warning,) = warnings(cursed)
    # Vitality +6 fails DL 12 with chances of 0.5, 0.7 and 0.9, and never passes after that.
    assert marked(cursed) == pytest.approx(0.5 - 0.5 * 0.7 * 0.9)
    assert f"is {marked(cursed)} that the character is left with Death Marks from the curse" in warning
    lifted = sleeping().then("check", **NIGHTLY, on_success=[END])
    assert (warnings(lifted), marked(lifted).possible) == ([], False)


@pytest.mark.parametrize(
    ("scenario", "warns"),
    [
        (sleeping(time="5 days").then("start", what="starving"), False),
        (sleeping(time="5 days").then("start", what="starving").then("mark", what="hunger"), False),
        (sleeping(time="2 days").then("start", what="rot", dl=12, interval="1 day", lethal=True), False),
        (sleeping(time="1 day").then("check", **NIGHTLY, on_success=[END]), False),
        (sleeping().then("mark", what="the curse").then("stop", what="the curse", at="70 days"), False),
        (sleeping().then("check", dl=0, failure="mark"), False),
        (ordeal(Character.read({"marks": [{"cause": "the curse"}]}), "1 day").then("fall", height="5 ft"), False),
        (sleeping(Character.read({"marks": [{"cause": "the curse"}]})), True),
        (sleeping().then("check", dl=12, failure="mark"), True),
        (sleeping().then("mark", what="the curse", at="1 day").then("stop", what="the curse"), True),
        (
            sleeping([samples.FARMER, samples.VETERAN])
            .then("mark", what="the curse")
            .then("stop", what="the curse", at="70 days", who=["Farmer"]),
            True,
        ),
    ],
)
def test_it_speaks_only_where_nothing_is_left_to_end_them(scenario, warns):
    assert len(warnings(scenario)) == warns


def test_the_workshop_offers_the_end_of_a_curse_and_it_follows_a_new_name():
    reader = curse().wait()
    assert NEVER in reader.text
    assert reader.page.rule.menu()["Death Marks"] == {"cause: the curse": "Its cause ends: the curse"}
    reader.act("line", f"{FIRST}.on_success", "cause: the curse").wait()
    assert ("On a success, end the curse." in reader.text, NEVER in reader.text) == (True, False)
    reader.set(f"{FIRST}.on_failure.1.what", "").set(f"{FIRST}.on_failure.1.what", "the hex").wait()
    assert ("On a success, end the hex." in reader.text, reader.page.error) == (True, None)
    hazard = reader.page.inputs.hazard
    assert not marked(sleeping().knowing(hazard).then("hazard", name=hazard.name)).possible


def test_an_end_that_is_a_line_of_its_own_comes_after_the_marks():
    reader = curse().act("line", "hazard.events", "cause: the curse")
    first, end = reader.page.inputs.hazard.events
    assert (end.do, end.what) == ("stop", "the curse")
    assert end.at > first.at + first.repeat


def test_a_rule_with_no_marks_offers_no_end():
    assert "Death Marks" not in Reader("workshop").page.rule.menu()


@pytest.mark.parametrize("cause", ["the curse", "hunger", "lack of sleep"])
def test_the_timeline_offers_the_end_of_a_cause_inside_a_hazard(cause):
    hazard = Hazard.read(
        {"name": "hex", "events": [{"do": "check", **NIGHTLY, "on_failure": [MARK | {"what": cause}]}]}
    )
    reader = Reader(link("ordeal", sleeping().knowing(hazard).then("hazard", name="hex"))).wait()
    assert (NEVER in reader.text, f"Its cause ends: {cause}" in reader.text) == (True, True)
    reader.act("event", f"cause: {cause}").wait()
    assert (NEVER in reader.text, marked(reader.page.inputs.scenario).possible) == (False, False)


def test_the_table_ends_the_cause_that_was_chosen():
    reader = Reader("table").act("sample_party")
    for cause in ("a hex", "the curse"):
        reader.act("now", "Farmer").act("event", "A Death Mark").set("deed.what", cause).act("do_it")
    reader.act("now", "Farmer").act("event", "cause: the curse").act("do_it")
    assert list(reader.page.controls.menu()["Death Marks"]) == ["cause: a hex"]


def buried():
    reader = Reader("workshop").act("blank").act("line", "hazard.events", "Damage").set(f"{FIRST}.damage", "30")
    reader.act("line", "hazard.events", "A check").set(f"{SECOND}.skill", "might").set(f"{SECOND}.dl", 0)
    return reader.act("line", f"{SECOND}.on_success", "An item restores HP")


def test_the_buried_do_not_dig_while_unconscious():
    reader = buried().wait()
    assert "If conscious, roll Might against DL 0." in reader.text
    assert "Might Check (DL 0; only if conscious;" in reader.text
    assert any(tag.get("data-path") == f"{SECOND}.unaided" and "checked" in tag for _, tag in reader.tags())
    assert reader.page.context["trial"].odds().unconscious.certain
    assert reader.set(f"{SECOND}.unaided", False).page.context["trial"].odds().conscious.certain


def test_the_box_follows_the_skill_until_the_reader_sets_it():
    def ticked(reader, line):
        return {skill for skill in SKILLS if reader.set(f"{line}.skill", skill).page.entered.get(f"{line}.unaided")}

    reader = buried()
    assert ticked(reader, SECOND) == {"gymnastics", "healing", "craft", "lore", "might"}
    assert ticked(reader.set(f"{SECOND}.unaided", False).act("move", SECOND, -1), FIRST) == set()
    assert ticked(reader.set(f"{FIRST}.unaided", True), FIRST) == set(SKILLS)


def test_it_follows_on_the_timeline_and_at_the_table_and_a_file_keeps_its_default():
    reader = Reader("ordeal").act("clear").act("event", "Any check").set("scenario.events.1.skill", "might")
    assert reader.page.inputs.scenario.events[0].unaided
    reader = Reader("table").act("sample_party").act("now", "Farmer").act("quick", "A check").set("deed.skill", "lore")
    assert reader.page.inputs.deed.unaided
    reader = Reader("workshop").act("ours", "quicksand").set("hazard.events.1.dl", 13)
    assert reader.page.inputs.hazard.events[0].unaided == samples.HAZARDS["quicksand"].events[0].unaided
    assert not Hazard.read({"name": "pit", "events": [{"do": "check", "skill": "might", "dl": 9}]}).events[0].unaided


def test_marks_that_are_all_but_impossible_draw_no_caveat():
    def is_warned(depth):
        event = {"do": "mark", "what": "a curse"}
        for _ in range(depth):
            event = {"do": "check", "dl": 2, "on_failure": [event]}
        caveats = ordeal({}, "1 day", events=[event], house_rules={"check.die": "d100"}).odds().caveats()
        return any("nothing to end their cause" in caveat for caveat in caveats)

    assert (is_warned(2), is_warned(4)) == (True, False)
