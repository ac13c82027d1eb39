"""On every route and at every step, the adventure's words and its picture are of one state."""

from functools import cache, partial
from itertools import chain, pairwise, product, repeat
from random import Random

import pytest

from hazards_core.immortal_legacy.hazards.drains import running
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.track import stage, status
from hazards_core.timeline.state import CONSCIOUS
from workbook.immortal_legacy.adventure.narration import Line
from workbook.learning.adventure import SCENES, STORY, ordeal_of
from workbook.pages import adventure
from workbook.pages.adventure import AdventureModel
from workbook.ui.links import link

from .reader import Reader

ROUTES = list(product((1, 2), repeat=len(SCENES)))
HARSH = {"starving": {"dl": 18}, "knockout": {"stages": 3, "fatal_marks": 4}}
SEEDED = [((1, 1), {}), ((1, 10), {}), ((2, 7), {}), ((7, 10), {}), ((1, 3), HARSH)]  # the lowest and highest face
# What seldom happens: a route, its first dice, after which all are 10, and its house rules.
SOFT = {"fall": {"gymnastics_feet": 60}}
RARE = [
    ((1, 2, 1, 1), [10, 10, 10, 10, 1, 1], SOFT | {"poison": {"damage": [30] * 5}}),
    ((1, 2, 1, 2), [*[10] * 7, 1, 1], SOFT),
    ((1, 2, 1, 2), [2, 2, 10, 10, 1], {"fall": {"gymnastics_feet": 20}}),
    ((2, 2, 1, 2), [], SOFT),
]
CHOICES = [choice for scene in SCENES for choice in scene["choices"]]
LINES = [Line(**keys) for each in (STORY, *CHOICES) for keys in (*each["during"], *each.get("after", ()))]


def screens(route, faces, house_rules):
    """The page after each choice and each roll, and then at each step of the scene's working."""
    page = AdventureModel(house_rules=house_rules)
    for number in route:
        page.act("onward")
        start = page.context["story"].body
        page.act("choose", number)
        while page.context["question"]:
            yield page, start
            page.act("face", next(faces))
        for step in (*range(len(page.context["log"]) + 1), None):
            page.step = step
            yield page, start
        if page.context["story"].body.dead:
            return


def truths(page, start):
    """Each fact that a line may name, worked out afresh from the state that the picture draws."""
    it = page.scene().facts["it"]
    body, rules, seen = it.body, it.rules, page.context["log"][: it.step]
    bodies = [start, *(note.state for note in seen)]
    rolls = [note for note in seen if note.roll]
    choices = page.inputs.choices
    return {
        "starving": bool(running(body, "starving")),
        "burning": bool(body.flames),
        "poisoned": any(isinstance(dose, Poisoned) for dose in body.doses),
        **{f"dead of {cause}": body.cause == cause for cause in ("a fall", "fire", "black berries")},
        "has rolled": bool(rolls),
        "has cloak": choices[1:2] == (1,),
        "has berries": choices[2:3] == (1,),
        "has less HP": body.hp < start.hp,
        "just landed": any("damage" in note.facts for note in seen) and "Guard" in rolls[-1].roll.name,
        "fell tired": any("Gymnastics" in note.roll.name and stage(note.state, rules) > 0 for note in rolls),
        "was poisoned": any(note.rule == "poison.dose" and not note.roll.passed for note in rolls),
        "was out": any(status(each, rules) != CONSCIOUS for each in bodies),
        "was wounded": any(after.hp < before.hp for before, after in pairwise(bodies)),
        "was marked": any(note.rule.startswith("marks.") for note in seen),
    }


@pytest.fixture(autouse=True)
def no_hindsight(monkeypatch):
    """The odds of every other route are most of the work of an ending, and no part of its story."""
    monkeypatch.setattr(adventure, "hindsight", lambda *_: [])


@cache
def walk(route):
    """Check every screen of a route, and give the lines that were told."""
    told = set()
    seeded = [(iter(partial(Random(f"{route} {luck}").randint, *luck), None), rules) for luck, rules in SEEDED]
    rare = [(chain(faces, repeat(10)), rules) for taken, faces, rules in RARE if taken == route]
    for faces, house_rules in (*seeded, *rare):
        for page, start in screens(route, faces, house_rules):
            view, it, facts = page.context, page.scene().facts["it"], truths(page, start)
            now = view["narrate"](page.step)
            assert it.body == (view["log"][page.step - 1].state if page.step else it.body) == now.playback.body
            line, words = now.line(view["choice"]), now.told(view["choice"])
            if line is None:
                assert page.step is not None or house_rules, "by the book, each roll and each outcome has a line"
                assert words.startswith(f"You are {it.outcome()}")
            else:
                told.add(line.text)
                assert line.you == status(it.body, it.rules), line
                assert all(facts[name] for name in line.when), line
                assert not any(facts[name] for name in line.unless), line
            if "rest has helped" in words:
                assert any(note.rule.startswith("sleep.") for note in view["log"])
            if page.step is None:
                assert view["headline"].startswith(words)
    return told


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_each_line_is_true_of_the_state_that_is_drawn(route):
    assert len(walk(route)) > 5


def test_the_walks_come_to_every_line():
    assert {line.text for line in LINES} - set().union(*map(walk, ROUTES)) == set()


def test_a_line_names_only_facts_that_there_are():
    page, start = next(screens(ROUTES[0], repeat(1), {}))
    assert {name for line in LINES for name in (*line.when, *line.unless)} <= truths(page, start).keys()


def at(choices, *faces, earlier=10):
    """A link into the last of these choices, with its own dice after those of the scenes before."""
    before = ordeal_of(choices[:-1], ()).rolled(*[earlier] * 40).play().play.faces
    return Reader(link("adventure", choices=choices, dice=[*(face.value for face in before), *faces]))


def line_of(reader):
    view = reader.page.context
    return view["narrate"](reader.page.step).line(view["choice"])


@pytest.mark.parametrize(("choices", "fact"), [([2, 1], "burning"), ([2, 2, 1], "has berries")])
def test_hunger_is_told_otherwise_to_someone_on_fire_or_with_full_pockets(choices, fact):
    reader = at(choices)
    assert "hunger" in reader.page.context["question"].name
    assert fact in line_of(reader).when


def test_poison_that_was_slept_off_is_not_told_as_harmless():
    reader = at([2, 2, 1], 10, *[1] * 9)
    assert reader.page.context["story"].body.hp == 30
    assert "was wounded" in line_of(reader).when
    assert "You took 16 damage, and sleep healed 16 HP." in reader.headline


def test_a_bad_landing_is_blamed_on_tiredness_only_with_a_stage():
    assert "fell tired" in line_of(at([2], 1, 1, 1, 1)).when
    assert line_of(at([2], 10, 10, 1, 1)).when == ["has less HP"]


def test_shelter_is_not_called_rest():
    reader = at([2, 1, 1, 1], 1, 10, 10, 10, 10)
    assert "At the worst you had 1 Death Mark." in reader.headline


def test_the_berries_are_a_bush_and_are_not_resisted_before_the_roll():
    waiting, resisted = (at([2, 2, 1], *faces).page.scene() for faces in ([10], [10, 10]))
    assert (waiting.macro, 'class="berry"' in waiting.html, 'class="glass"' in waiting.html) == ("eating", True, False)
    assert (waiting.facts["state"], resisted.facts["state"]) == ("not yet known", "resisted")


def test_the_slide_lands_in_snow_and_the_landing_is_seen_before_the_cold_is_rolled():
    falling, landed = at([2, 2, 1, 2], 5), at([2, 2, 1, 2], 5, 5)
    scene = landed.page.scene()
    assert (falling.page.scene().facts["damage"], scene.facts["way"], scene.facts["checks"]) == (None, 0, [])
    assert scene.facts["damage"] == 30 - scene.facts["it"].body.hp > 0
    assert ("hz-snow" in scene.html, 'class="straw"' in scene.html) == (True, False)
    assert "just landed" in line_of(landed).when


def test_whoever_collapses_in_the_snow_gets_no_further_and_watches_no_lamp():
    reader = at([2, 2, 2, 2], 10, 10, 1, earlier=1)
    scene = reader.page.scene()
    assert reader.page.context["question"]
    assert (scene.facts["it"].status, line_of(reader).you, scene.facts["way"]) == ("unconscious", "unconscious", 0)


def test_stepping_back_from_a_death_takes_back_its_words(monkeypatch):
    monkeypatch.undo()
    reader = at([1], 1, 1)
    assert "You die of a fall" in reader.text
    assert "You die" not in reader.set("@step", 1).text


def test_a_released_link_tells_the_same_story():
    reader = Reader(
        "adventure.ipynb#s=eJwdikEKwjAURO8y61nYGrH2KiIS0q8VbCJJ46bk7k5lGOb_x9vwSHnxK8aO-PinYdwQ_aKFn74W15oNxJxqsXuubysyGh"
        "Hm9Ar7c-35z42YRAQuPLI70HEQH3jW1QvtcepJZgkWpbrWfjb3JWk"
    )
    dice, body = [9, 3, 10, 4, 8, 2, 8, 7, 4, 2, 3, 3, 3, 4, 3, 5], reader.page.context["story"].body
    assert reader.page.inputs.write() == {"choices": [2, 2, 2, 2], "dice": dice, "scene": 4}
    assert (body.dead, body.hp, line_of(reader).you) == (True, 10, "dead")
