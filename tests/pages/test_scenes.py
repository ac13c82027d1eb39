"""Every mark in a scene stands for a number from the core, and every challenge can be met."""

import re
from html import unescape
from xml.etree import ElementTree

import pytest

from hazards_core.schema.fields import Height
from hazards_core.schema.lengths import feet, told_in_metres
from tests.books import INCARNA, LEGACY
from workbook.chapters import CHAPTERS
from workbook.pages import page_class

from ..seeded import then_slow
from .reader import Reader
from .taught import LESSONS
from .test_every_page import wander

STAGED = [slug for slug, chapter in CHAPTERS.items() if chapter.section in (LEGACY.title, INCARNA.title)]


def drawn(reader):
    """The words in the scene, which must be well-formed and have no missing number."""
    svg = re.search(r'<svg class="hz-scene.*?</svg>', reader.html, re.S)[0]
    assert not re.search(r'\b(None|nan|inf)\b|(width|height)="-', svg)
    return [unescape("".join(text.itertext())) for text in ElementTree.fromstring(svg).findall(".//text")]


def steps(reader, most=12):
    reel = reader.page.scene().reel
    last = reel.last if reel else 0
    for step in sorted({last * part // most for part in range(most + 1)}):
        yield reader.set("@step", step)


@pytest.mark.parametrize("slug", STAGED)
@then_slow("seeds", (0, 1), (2,))
def test_a_scene_can_be_drawn_at_every_step_of_whatever_a_reader_asks(slug, seeds):
    for seed in seeds:
        reader = wander(slug, seed=f"scene {slug} {seed}", steps=8 * seed)
        before = reader.page.document()
        assert all(drawn(each) and not each.page.error for each in steps(reader))
        assert reader.page.document() == before, "stepping changes nothing that is saved"


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_has_a_scene(name):
    reader = Reader("course").act("lesson", name).act("reveal")
    assert all(drawn(each) for each in steps(reader))


@pytest.mark.parametrize("height", [0, 35, 70, 500])
def test_the_cliff_parts_the_drop_as_the_rule_does(height):
    reader = Reader("falling").set("height", height).set("gymnastics_total", 22).set("guard_total", 17)
    landing, words = reader.page.context["landing"], drawn(reader)
    assert f"{height - landing.tumbled - landing.braced} ft left" in words
    assert (f"−{landing.tumbled} ft Gymnastics" in words) == bool(landing.tumbled)
    assert f"This time {landing.damage} damage" in words
    assert f"{height} ft to fall" in drawn(reader.set("@step", 0))


def test_each_line_of_the_working_lights_its_part_and_shows_its_die():
    reader = Reader("falling").set("faces", "3, 10")
    assert re.findall(r'hz-die"><b>(\d+)', reader.set("@step", 1).html) == ["3"]
    assert ('class="lit"' in reader.html, 'class="lit"' in reader.set("@step", 2).html) == (False, True)
    assert re.search('aria-current="step"><span>(.*?) takes', reader.html)[1] == "Gymnastics"


def test_the_flames_climb_from_partly_aflame_to_engulfed():
    reader = Reader("fire").set("how", "never")
    phases = [next(iter({"Partly aflame", "Engulfed"} & {*drawn(each)}), "") for each in steps(reader, 20)]
    assert list(dict.fromkeys(phases)) == ["", "Partly aflame", "Engulfed"]
    assert [f"−{each.rate}" for each in reader.page.context["rounds"]] == [
        text for text in drawn(reader) if text[:1] == "−"
    ]


def test_a_drains_stairs_are_its_checks():
    reader = Reader("exertion").set("lasts", "10 hours").set("faces", "10, 1")
    stairs = reader.page.scene().facts["stairs"]
    assert [(each.dl, each.roll and each.roll.passed) for each in stairs[:3]] == [(15, True), (16, False), (17, None)]
    assert "Breath left" in drawn(reader.visit("suffocation").set("lasts", "10 rounds"))
    assert "14 rounds" in drawn(reader)


def test_the_village_has_a_figure_for_everyone():
    for each in steps(Reader("disease")):
        groups = each.page.scene().facts["groups"]
        assert [len(places) for *_, places in groups] == [number for _, _, number, _ in groups]
        assert sum(number for _, _, number, _ in groups) == each.page.inputs.scenario.people


def sets(*pairs):
    return lambda reader: [reader.set(path, value).wait() for path, value in zip(pairs[::2], pairs[1::2], strict=True)]


def acts(*actions):
    return lambda reader: [reader.act(*action).wait() for action in actions]


def both(*ways):
    return lambda reader: [way(reader) for way in ways]


def starve(reader):
    reader.set("own_dice", True).act("turn", "day").act("turn", "day").roll(1).act("turn", "day").roll(1)


VETERAN = acts(("sample", "veteran"))
SOLUTIONS = {
    "basics.sure": sets("dl", 7),
    "basics.sleep": acts(("make", "tire"), ("make", "tire"), ("make", "sleep")),
    "basics.marks": acts(("make", "mark"), ("make", "relief")),
    "falling.safe": sets("height", 40),
    "falling.soft": sets("height", 70, "soft", True),
    "falling.fatal": both(VETERAN, sets("height", 120)),
    "fire.water": sets("how", "water", "round", 2),
    "fire.last": sets("round", 5),
    "fire.late": sets("how", "cloth", "round", 4),
    "hunger.marks": starve,
    "hunger.mend": both(starve, acts(("turn", "eat"), ("turn", "sleep"))),
    "hunger.ration": sets("food", "rationed", "meal_every", "2 days"),
    "bleeding.kit": sets("kit", True),
    "bleeding.self": sets("healer", "self"),
    "bleeding.late": sets("arrives", 12),
    "exertion.limit": sets("lasts", "12 hours"),
    "exertion.veteran": both(VETERAN, sets("lasts", "14 hours")),
    "exertion.sprint": both(acts(("activity", "sprinting")), sets("lasts", "20 minutes")),
    "temperature.limit": sets("lasts", "5 hours"),
    "temperature.dress": sets("clothed", True),
    "temperature.breaks": sets("breaks", True, "break_every", "1 hour", "lasts", "12 hours"),
    "suffocation.held": sets("lasts", "24 rounds"),
    "suffocation.calm": sets("strenuous", False, "lasts", "45 rounds"),
    "suffocation.dead": sets("lasts", "29 rounds"),
    "wakefulness.sure": sets("lasts", "3 days"),
    "wakefulness.week": both(VETERAN, sets("lasts", "6 days")),
    "illness.treat": sets("care", ["treat"]),
    "illness.two": acts(("catch", "knotted gut")),
    "disease.party": sets("scenario.people", 5),
    "disease.contacts": sets("scenario.contacts", 6),
    "disease.food": sets("scenario.mixing", "food"),
    "poison.second": sets("doses", 2),
    "poison.antidote": sets("has_antidote", True),
    "poison.deadly": sets("poison.dl", 20),
    "concoctions.missed": both(acts(("concoction", "blue mould")), sets("missed", 3)),
    "concoctions.dart": both(acts(("concoction", "stillwater dart")), sets("concoction.duration", "5 rounds")),
    "symbiotes.moss": acts(("remove", "symbiotes.2")),
    "symbiotes.leech": both(acts(("meet", "marrow leech")), sets("sleeps", False)),
    "ordeal.cold": both(
        acts(("event", "Hours of cold or heat")),
        sets("scenario.events.9.at", "2 days", "scenario.events.9.lasts", "8 hours"),
    ),
    "ordeal.party": acts(("recruit", "veteran")),
    "ordeal.fate": lambda reader: reader.unfold("table").roll(1).act("spend", "Farmer", 1, "after"),
    "encumbrance.free": sets("scenario.character.strength_modifier", 4),
    "encumbrance.mule": acts(("add", "scenario.animals"), ("hand_over", 5, 1)),
    "encumbrance.worst": sets("scenario.character.strength_modifier", -1),
    "exhaustion.extreme": sets("scenario.measures_now.simple", 0, "scenario.measures_now.extreme", 2),
    "exhaustion.cap": sets("scenario.measures_now.non_lethal", 6),
    "journey.furs": acts(("add", "scenario.party.2.gear")),
    "journey.roads": sets("scenario.way", "roads"),
    "journey.walk": acts(*[("roll_all",)] * 3),
    "chi.short": sets("scenario.character.aptitude", 3),
    "chi.corrupt": acts(("add", "scenario.steps", "corruption")),
    "workshop.risk": sets("wanted", "10%"),
    "workshop.own": both(acts(("blank",), ("line", "hazard.events", "Damage")), sets("hazard.name", "thorns")),
    "bench.map": sets("y.input", "character.stamina"),
    "bench.solve": acts(("tool", "solve")),
    "bench.book": both(sets("scenario.house_rules.starving.dl", 12), acts(("tool", "compare"))),
    "beside.hero": sets("fall", 120),
    "beside.breath": sets("hazard", "breath", "breath", 300),
    "beside.variant": both(
        acts(("variant", "immortal-legacy/Our sample: Slow hunger")), sets("hazard", "hunger", "hunger", 12)
    ),
}


def test_every_challenge_has_a_solution():
    assert set(SOLUTIONS) == {f"{slug}.{each.name}" for slug in CHAPTERS for each in page_class(slug)().challenges}
    assert all(2 <= len(page_class(slug)().challenges) <= 3 for slug in STAGED)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_challenge_is_ticked_once_it_is_met_and_stays_ticked(name):
    slug = name.split(".")[0]
    reader = Reader(slug).wait()
    assert not any(each.is_met(reader.page.inputs, reader.page.context) for each in reader.page.challenges)
    SOLUTIONS[name](reader)
    assert name in reader.store["challenges"]["met"]
    assert 'aria-label="Done"' in Reader(slug, reader.store).html


def test_lengths_show_in_metres_everywhere_and_are_saved_in_feet():
    reader = Reader("falling").set("@metres", True)
    assert ("From 18.3 m," in reader.text, 'value="18.3 m"' in reader.html) == (True, True)
    assert reader.set("height", "21 m").page.document()["events"][0]["height"] == "69 ft"
    for slug in (*STAGED, "adventure", "ordeal"):
        assert not re.search(r"\d (ft|feet)\b", reader.visit(slug).text), slug
    assert "60 ft" in reader.visit("falling").set("@metres", False).text


def test_a_length_in_metres_reads_back_as_the_same_foot():
    with told_in_metres():
        assert feet(60) == "18.3 m"
        assert all(Height("Height").read(feet(length)) == length for length in (*range(400), 99_999))


def test_a_chart_of_heights_follows_the_readers_unit():
    assert "Height in metres" in Reader("falling").set("@metres", True).text


def test_a_crowded_calendar_keeps_the_roll_that_failed():
    for slug in ("illness", "symbiotes"):
        reader = Reader(slug).set("lasts", "21 days")
        first = reader.set("@step", reader.page.scene().reel.last).page.scene().facts["cells"][0]
        assert (len(first.rolls) > 1, [roll.passed for roll in first.main_rolls(1)]) == (True, [False])


def test_a_scene_shows_harm_in_the_step_that_deals_it():
    for each in steps(Reader("fire").set("how", "never"), 30):
        playback = each.page.scene().facts["it"]
        dealt = sum(note.facts["before"] - note.facts["hp"] for note in playback.seen if note.rule == "hp.zero")
        assert playback.body.dead or playback.body.hp == 30 - dealt


def test_a_held_breaths_columns_are_the_rounds_of_its_working():
    reader = Reader("suffocation").set("lasts", "25 rounds")
    assert ("Round 25" in reader.text, "25" in drawn(reader), "24" in drawn(reader)) == (True, True, False)


def test_the_adventure_says_what_rest_gave_back():
    reader = Reader("adventure").act("choose", 2)
    while reader.page.context["question"]:
        reader.act("face", 1)
    assert "15 damage" in " ".join(drawn(reader))
    assert "You took 15 damage, and sleep healed 8 HP. In all, it has cost you 7 HP." in reader.headline
