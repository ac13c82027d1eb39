"""At every step of every scene, the picture, its labels, its caption and its card are those of the line's state.

Figures are read from the drawing. A label in words is checked by what it stands for: each meaning has one label, and
no two share one. So a label can be reworded, and still cannot be wrong.
"""

import re
from collections import defaultdict
from random import Random
from xml.etree import ElementTree

import pytest

from hazards_core.immortal_legacy.hazards.drains import rule_of, running
from hazards_core.immortal_legacy.hazards.fire import engulfed
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.hazards.symbiotes import guests_of
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.immortal_legacy.track import sedated, stage, status
from hazards_core.incarna.rules.encumbrance import Burden

from .reader import Reader
from .test_agreement import numbers_in
from .test_every_page import wander
from .test_scenes import STAGED

POISONED = {"do": "poison", "name": "nightshade", "level": 2, "dl": 13, "duration": "4 rounds"}
CHARACTERS = (
    {},
    {"hp": 4},
    {"running": [POISONED]},
    {"stages": 3, "spend_fate": "after"},
    {"hp": 9, "running": [{"do": "bleeding", "rate": 2}], "spend_fate": "reroll"},
    {"hp": 20, "spend_fate": "best"},
)
# Each page is told with each of these, by each of the characters.
CASES = {
    "fire": [{}, {"how": "cloth", "round": 2}, {"how": "water"}, {"round": 5}],
    "falling": [{}, {"height": 90}, {"guard": "best"}],
    "bleeding": [{}, {"arrives": 9, "aid": "item"}],
    "poison": [{"poison.level": 5}, {"faces": "1", "poison.duration": "1d4 rounds"}, {"has_antidote": True}],
    "exertion": [{}, {"activity": "sprinting", "lasts": "17 rounds"}],
    "temperature": [{}, {"breaks": True, "clothed": True}],
}


class Drawing:
    """What a scene's SVG shows."""

    def __init__(self, scene):
        self.svg = ElementTree.fromstring(str(scene.html))
        self.labels = ["".join(text.itertext()) for text in self.svg.iter("text")]
        self.figures = [numbers_in(label) for label in self.labels]
        self.looks = [
            each.get("class").split()[1] for each in self.with_class("figure") if "ally" not in each.get("class")
        ]

    def with_class(self, name):
        return [each for each in self.svg.iter() if name in each.get("class", "").split()]

    def corner(self, token):
        """How many of a token are on the track at the top."""
        return sum(bool(re.search(r" 8\.5\)", each.get("transform"))) for each in self.with_class(f"hz-token-{token}"))

    def has(self, words):
        return words.lower() in map(str.lower, self.labels)


class Moment:
    """A step, worked out from the story alone. At rest, `step` is None."""

    def __init__(self, page, step):
        view, self.step = page.context, step
        self.story = view["sitting"].story(0) if page.slug == "hunger" else view["story"]
        self.lines, play = self.story.log[:step], self.story.play
        self.line = self.lines[-1] if step else None
        self.states = [play.states[0][1], *(line.state for line in self.lines), *[play.state] * (step is None)]
        self.body, self.rules = self.states[-1], self.story.rules
        self.living = [body for body in self.states if not body.dead][-1]
        self.time = self.line.time + self.line.late if step else 0 if step == 0 else play.time
        if self.body.dead:
            self.time = play.states[-1][0]


class Meanings:
    """The labels seen for each meaning, with their figures left out."""

    def __init__(self):
        self.labels = defaultdict(set)

    def note(self, meaning, label):
        self.labels[meaning].add(re.sub(r"\d+ (\w+?)s?\b", r"# \1", label))

    def check(self, *wanted):
        assert {*wanted} <= self.labels.keys()
        assert all(len(labels) == 1 for labels in self.labels.values()), self.labels
        assert len(set().union(*self.labels.values())) == len(self.labels), self.labels


def vitals_agree(card, drawing, body, rules):
    assert (card.hp, card.status) == (body.hp, status(body, rules))
    assert ([body.hp, card.full_hp] in drawing.figures) != body.dead
    assert sum(bool(token) for token, *_ in card.boxes) == stage(body, rules)
    tokens = ["mark"] * len(body.marks) + ["tiring"] * body.tiring + ["sedative"] * sedated(body)
    for token in ("mark", "tiring", "sedative"):
        assert drawing.corner(token) == tokens[: rules.knockout.stages].count(token)


def line_agrees(now):
    """The state is the one that the line's own figures tell of."""
    line, before, body = now.line, now.states[-2], now.body
    if line.rule == "hp.zero":
        assert (before.hp, body.hp, body.dead) == (line.facts["before"], line.facts["hp"], line.facts["hp"] < 0)
    elif line.rule == "marks.hold":
        assert len(body.marks) == line.facts["number"] == len(before.marks) + 1
    elif line.rule == "fire.spread":
        assert body.flames == line.facts["damage"]
    elif line.rule.startswith("bleeding.") and "rate" in line.facts:
        assert body.wounds == line.facts["rate"]
    elif line.roll:
        assert (body.hp, body.marks, body.tiring) == (before.hp, before.marks, before.tiring)
    assert body.dead == (line.rule == "marks.fatal" or (line.rule == "hp.zero" and line.facts["hp"] < 0))


def cliff_agrees(page, facts, drawing, now, meanings):
    assert drawing.looks[-1] == status(now.states[0], now.rules)
    if facts["damage"] is not None:
        assert facts["damage"] == now.story.log[0].state.hp - now.story.body.hp
        assert [facts["damage"]] in drawing.figures
    else:
        assert now.body.hp == now.states[0].hp


def flames_agree(page, facts, drawing, now, meanings):
    rate = now.living.flames
    if rate is None:
        meaning = "out" if any(body.flames is not None for body in now.states) else "not yet"
    else:
        meaning = "corpse" if now.body.dead else "engulfed" if engulfed(rate, now.rules) else "partly"
    meanings.note(meaning, facts["phase"])
    assert drawing.has(facts["phase"])
    on_the_figure = len(drawing.with_class("flame")) - len(facts["rounds"])
    assert on_the_figure == (0 if rate is None else 2 + engulfed(rate, now.rules))
    dealt = [line.facts["damage"] for line in now.lines if line.rule == "fire.spread"]
    assert all(each.is_spared or each.damage == dealt[each.round - 1] for each in facts["rounds"])
    assert meaning == "out" or not any(each.is_spared for each in facts["rounds"])


def climb_agrees(page, facts, drawing, now, meanings):
    rule = rule_of(page.context["what"])
    rolled = {line.time: at for at, line in enumerate(now.lines, 1) if line.roll and line.rule == rule}
    made = [stair for stair in facts["stairs"] if stair.roll]
    assert [stair.time for stair in made] == list(rolled)[facts["skipped"] :][: len(made)]
    assert facts["skipped"] + facts["on"] == len(rolled)
    for stair in made:
        line = now.lines[rolled[stair.time] - 1]
        after = [each.state for each in now.lines if each.time == line.time and each.late][-1]
        fell = after.dead or after.marks != line.state.marks or after.tiring > line.state.tiring
        assert ([stair.dl] in drawing.figures, stair.dl, bool(stair.cost)) == (True, line.roll.target, fell)
        assert not (stair.roll.passed and fell)
        if facts["unit"] == 1:
            assert numbers_in(page.stamp(line)) == [line.time + 1]
            assert drawing.has(str(line.time + 1))


def cells_agree(facts, now):
    reached = [cell for cell in facts["cells"] if cell.body]
    assert all(
        (cell.status, cell.stage) == (status(cell.body, now.rules), stage(cell.body, now.rules)) for cell in reached
    )
    assert all(cell.body == now.body for cell in reached if cell.is_now)
    assert now.body.dead or not any(cell.body.dead for cell in reached)
    assert now.step != 0 or not reached


def hunger_agrees(page, facts, drawing, now, meanings):
    assert facts["lacks"] == {what: bool(running(now.living, what)) for what in ("starving", "dehydrated")}
    harms = [each for each in drawing.with_class("harm") if "title" not in each.get("class")]
    assert len(harms) == sum(facts["lacks"].values())


def poison_agrees(page, facts, drawing, now, meanings):
    def ends(body):
        return [dose.last for dose in body.doses if isinstance(dose, Poisoned) and dose.name == facts["name"]]

    assert drawing.has(facts["state"])
    if ends(now.living):
        left = max(ends(now.living)) - now.time
        assert (numbers_in(facts["state"]), facts["share"] > 0) == ([left] if left else [], left > 0)
        meaning = "working" if left else "last round"
    elif any(map(ends, now.states)):
        meaning = "over"
    elif now.step == 0:
        meaning = "not yet"
    else:
        meaning = "will hold" if any(ends(line.state) for line in now.story.log) else ""
    if meaning:
        meanings.note(meaning, facts["state"])


def bleeding_agrees(page, facts, drawing, now, meanings):
    assert (facts["rate"], facts["lost"]) == (now.living.wounds, max(0, now.states[0].hp - now.body.hp))
    assert numbers_in("".join(drawing.with_class("title")[0].itertext())) == [facts["rate"]] * bool(facts["rate"])


def illness_agrees(page, facts, drawing, now, meanings):
    assert facts["bouts"] == [(bout.name, now.living.marks.count(bout.mark)) for bout in now.living.bouts]


def symbiotes_agree(page, facts, drawing, now, meanings):
    inside = {guest.symbiote.heading() for guest in guests_of(now.living)}
    assert {name for name, _, is_in in facts["guests"] if is_in} == inside


def concoction_agrees(page, facts, drawing, now, meanings):
    kind = page.inputs.concoction.do
    ends = [timer.first for timer in now.living.expiries for each in timer.ending if each.source.kind == kind]
    assert drawing.has(facts["state"])
    if (left := max(ends, default=0) - now.time) > 0:
        assert (numbers_in(facts["state"]), facts["share"] > 0) == (numbers_in(duration(left)), True)
    elif kind == "medication" and (taken := [bout.doses for bout in now.body.bouts if bout.doses]):
        assert numbers_in(facts["state"])[0] - taken[0] in (0, now.line and now.line.rule.startswith("concoction."))
    elif kind != "medication":
        assert not numbers_in(facts["state"])


TOLD = {
    "cliff": cliff_agrees,
    "flames": flames_agree,
    "climb": climb_agrees,
    "hunger": hunger_agrees,
    "poison": poison_agrees,
    "bleeding": bleeding_agrees,
    "illness": illness_agrees,
    "symbiotes": symbiotes_agree,
    "concoction": concoction_agrees,
}
MEANINGS = {
    "fire": ("not yet", "partly", "engulfed", "out", "corpse"),
    "poison": ("not yet", "will hold", "working", "last round", "over"),
}


def telling_agrees(page, scene, step, meanings):
    now, drawing, facts, reel = Moment(page, step), Drawing(scene), scene.facts, scene.reel
    assert (facts["it"].body, reel.last) == (now.body, len(now.story.log))
    vitals_agree(facts["it"].card, drawing, now.body, now.rules)
    if scene.macro != "cliff" or facts["damage"] is not None:
        assert drawing.looks[0] == status(now.body, now.rules)
    if not now.body.dead:
        assert numbers_in(drawing.svg.get("aria-label"))[-2:] == [now.body.hp, stage(now.body, now.rules)]
    if step:
        line_agrees(now)
        assert (reel.caption, list(reel.rolls)) == (now.line.text, [now.line.roll] * bool(now.line.roll))
    elif step is None and page.slug != "hunger":
        assert numbers_in(reel.caption) == ([] if now.body.dead else [now.body.hp, stage(now.body, now.rules)])
    if "cells" in facts:
        cells_agree(facts, now)
    TOLD[scene.macro](page, facts, drawing, now, meanings)


def check_agrees(page, scene, step, meanings):
    story, drawing = page.context["story"], Drawing(scene)
    vitals_agree(scene.facts["card"], drawing, story.body, story.rules)
    assert drawing.looks == [story.status]


def pack_agrees(page, scene, step, meanings):
    load, shown = page.inputs.scenario, scene.facts["burden"]
    burden = Burden(load.character, load.items[:step], shown.rules, load.capacity)
    assert (shown.load, shown.band, shown.speed) == (burden.load, burden.band, burden.speed)
    assert [burden.load] in Drawing(scene).figures
    assert step is None or numbers_in(scene.reel.caption)[-1] == burden.load


def stairs_agree(page, scene, step, meanings):
    answer = page.context["answer"]
    measures = answer.moments[scene.reel.step].measures
    assert scene.facts["level"] == measures.total(answer.rules)
    assert scene.facts["level"] in numbers_in(scene.reel.caption)
    assert (Drawing(scene).looks == ["dead"]) == measures.dead(answer.rules)


def route_agrees(page, scene, step, meanings):
    journey, party = page.inputs.scenario, scene.facts["party"]
    if journey.journal:
        (player,) = journey.sitting().players
        wanted = [wear.hp(who.max_hp) for who, wear in zip(player.character.followed, player.state.party, strict=True)]
    else:
        wanted = [each.mean_hp(each.trek.ends[scene.reel.step]) for each in page.context["odds"].arrivals]
        dead = [each.states(each.trek.ends[scene.reel.step])["dead"].certain for each in page.context["odds"].arrivals]
        assert [each.look == "dead" for each in party] == dead
    assert [each.hp for each in party] == wanted
    assert all(Drawing(scene).has(each.words) for each in party[:6])


def well_agrees(page, scene, step, meanings):
    play, adept = page.context["play"], page.inputs.scenario.character
    lines = [line for line in play.log if line.time == scene.reel.step]
    state = lines[-1].state if lines else play.at(scene.reel.step)
    assert [held for _, _, held, _ in scene.facts["vessels"]] == [state.well, state.pool]
    assert not adept.well or [state.well, adept.well] in Drawing(scene).figures
    assert numbers_in(scene.reel.caption)[-1] == state.usable


def village_agrees(page, scene, step, meanings):
    numbers = [number for _, _, number, _ in scene.facts["groups"]]
    assert sum(numbers) == page.inputs.scenario.people
    assert all([number] in Drawing(scene).figures for number in numbers)


AGREES = dict.fromkeys(TOLD, telling_agrees) | {
    "check": check_agrees,
    "pack": pack_agrees,
    "stairs": stairs_agree,
    "route": route_agrees,
    "well": well_agrees,
    "village": village_agrees,
}


def pages_of(slug):
    for seed in range(3):
        yield wander(slug, seed=f"scene {slug} {seed}", steps=6 * seed).page
    random, reader = Random(slug), Reader(slug)
    if "character" not in reader.page.entered.raw:
        return
    farmer = reader.page.entered.get("character")
    ours = [{"concoction": name} for name in reader.page.ours] if slug == "concoctions" else [{}]
    for case in CASES.get(slug, ours):
        for character in random.sample(CHARACTERS, 2) if slug == "concoctions" else CHARACTERS:
            page = type(reader.page)(character=farmer | character, seed=random.randrange(1000))
            for path, value in case.items():
                page.act(path, value) if path == "concoction" else page.set(path, value)
            for _ in range(10 if slug == "hunger" else 0):
                if not page.play.sitting().players[0].state.dead:
                    page.act("turn", "day")
            page.recompute()
            assert not page.error
            yield page


@pytest.mark.parametrize("slug", [*STAGED, "index"])
def test_every_step_of_a_scene_agrees_with_its_state(slug):
    meanings, checked = Meanings(), 0
    for page in pages_of(slug):
        page.step = None
        reel = page.scene().reel
        for step in (None, *range(reel.last + 1 if reel and reel.can_step else 0)):
            page.step = step
            scene = page.scene()
            AGREES[scene.macro](page, scene, step, meanings)
            checked += bool(step)
    assert checked or slug == "basics"
    meanings.check(*MEANINGS.get(slug, ()))
