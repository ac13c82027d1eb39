"""A best plan as a person reads it: its advice, its grids and its rule of thumb."""

import re
from collections import defaultdict

import pytest

from hazards_core import InputError, ordeal, scenario
from hazards_core.engine.effort import Effort
from hazards_core.engine.run import Run
from hazards_core.engine.table import BranchingTable
from hazards_core.engine.values import replace
from hazards_core.timeline import rule_of_thumb
from hazards_core.timeline.choose import Choose
from hazards_core.timeline.points import Points
from tests.core.test_best_play import BEST, FARMER, JUMP, any_ordeal, famine, last_meal

HURT_FIRST = [{"do": "hurt", "damage": "3d8"}, {"do": "choose", "options": JUMP}]
RATIONS = [
    {"name": "Nibble", "most": 2, "events": [{"do": "heal", "hp": 4}]},
    {"name": "Feast", "most": 1, "events": [{"do": "heal", "hp": 12}]},
    {"name": "Gnaw", "most": 3, "events": [{"do": "heal", "hp": 1}]},
]
CASES = {
    "famine": famine(BEST),
    "meal": last_meal(),
    "meal and Fate": last_meal(replace(BEST, fate=1), 13),
    "fall": ordeal(BEST, "0 rounds").then("fall", height="75 ft"),
    "trade": ordeal(BEST, "0 rounds").then("fall", height="85 ft", guard="best"),
    "poison": ordeal(BEST, "10 rounds").then("poison", level=4, dl=20, duration="8 rounds"),
    "march": ordeal(BEST, "14 hours").then("start", what="marching"),
    "hurt, and then a choice": ordeal(replace(FARMER, max_hp=60), "0 rounds")
    .then("hurt", damage="5d12")
    .then("choose", options=JUMP),
    "both in one step": ordeal(replace(FARMER, max_hp=48), "0 rounds").then("check", dl=99, on_failure=HURT_FIRST),
    "options that run out": ordeal(FARMER, "7 rounds")
    .then("hurt", damage="1d10", repeat="1 round")
    .then("choose", options=RATIONS, repeat="1 round"),
    **{f"seed {seed}": any_ordeal(seed).change(spend_fate="best") for seed in range(9)},
}


class Literalist:
    """A player who has only the words, and looks at their body as it is when they are asked."""

    def __init__(self, words, odds):
        self.sentences, self.odds = re.findall(r"\S.*?\.(?= |$)", words), odds

    def holds(self, sentence, body, time):
        game, rules = self.odds.mechanics, self.odds.rules
        values = {track.label: game.track(body, rules, name) for name, track in game.tracks.items()}
        values[game.points.name] = game.points_of(body)
        for limit in sentence[:-1].partition(" if ")[2].split(" and ") if " if " in sentence else ():
            if found := re.fullmatch("it has been (.+) or (more|less)", limit):
                have, (at, way) = time, found.groups()
                at = game.book.calendar.field("Time").read(at)
            elif found := re.fullmatch(r"you are at (.+) (\d+) or (above|below)", limit):
                have, at, way = values[found[1]], int(found[2]), found[3]
            else:
                limit = limit.replace("have no", "have 0 or fewer")
                at, way, label = re.fullmatch(r"you have (-?\d+) or (more|fewer) (.+)", limit).groups()
                have, at = values[label], int(at)
            if have < at if way in ("more", "above") else have > at:
                return False
        return True

    def decide(self, decision, body, time):
        points, narrator = self.odds.mechanics.points, self.odds.setup.narrator
        if decision.rule != points.rule:
            name = decision.subject or narrator.asks(decision.rule, {"subject": ""})
            heads = [at for at, each in enumerate(self.sentences) if each.startswith(f"{name}: ")]
            return self.choose(self.sentences[heads[0] if heads else 0 :], decision.options, body, time)
        name, seen = narrator.asks(decision.subject[0], dict(decision.subject[1])), decision.seen
        for each in self.sentences:
            found = re.search(
                r"(?i:add (\d+) (before|after) any|reroll any (failed|fruitless)) roll(?: of “(.+)”)?", each
            )
            if not found or found[4] not in (None, name) or not self.holds(each, body, time):
                continue
            wanted = int(found[1] or 0), found[2] == "before"
            for number, tag in list(enumerate(decision.options))[1:]:
                if (points.uses[tag].adds(self.odds.rules), points.uses[tag].is_before) != wanted:
                    continue
                if found[3] and (seen.meant > 0 or (found[3] == "failed" and not seen.has_target)):
                    continue
                if "into a success" not in each or (seen.has_target and seen.meant <= 0 < seen.boosted[0]):
                    return number
        assert self.sentences[-1].lower().endswith(f"keep your {points.name.lower()}.")
        return 0

    def choose(self, sentences, options, body, time):
        for each in sentences:
            option = re.search("hoose “(.+)”", each)[1]
            if option in options and self.holds(each, body, time):
                return options.index(option)
            if "as many as you can" in each and self.holds(each, body, time):
                return len(options) - 1
            if "the first option that is left" in each:
                return 0
        raise AssertionError("The words do not say.")


def by_the_words(words, odds, monkeypatch):
    """The exact end of a run that has no plan."""
    player, bodies = Literalist(words, odds), []

    def watched(method):
        return lambda self, body, *rest: bodies.append(body) or method(self, body, *rest)

    monkeypatch.setattr(Points, "roll", watched(Points.roll))
    monkeypatch.setattr(Choose, "happen", watched(Choose.happen))
    monkeypatch.setattr(
        BranchingTable, "_decided", lambda table, each: player.decide(each, (bodies or [odds.start])[-1], table.now)
    )
    run = Run(odds.setup)
    run.packs = False
    run.advance(float("inf"))
    return run.history.end


def check_the_words(odds, monkeypatch):
    rule = odds.plan.rule
    end = by_the_words(rule.words, odds, monkeypatch)
    fails = odds.down if rule.of == "conscious" else lambda body: body.dead
    assert rule.chance == pytest.approx(end.chance(fails).opposite)
    assert str(rule.chance) == str(end.chance(fails).opposite)
    assert rule.loss == pytest.approx(end.chance(fails) - odds.end.chance(fails), abs=1e-8)
    assert rule.of == "alive" or end.chance(lambda body: body.dead) == pytest.approx(odds.statuses()["dead"])


@pytest.mark.parametrize("case", CASES)
def test_whoever_follows_the_words_has_the_rules_chance(case, monkeypatch):
    odds = CASES[case].odds().members[0]
    if odds.plan:
        check_the_words(odds, monkeypatch)
    else:
        assert case.startswith("seed")


@pytest.mark.parametrize("case", ["famine", "meal", "fall", "trade", "poison", "march"])
def test_a_rule_is_short_and_comes_close(case):
    rule = CASES[case].odds().plan.rule
    assert rule.loss < 0.03
    assert rule.words.count(".") <= 4


def test_the_last_meal_waits_for_a_mark():
    words = last_meal().odds().plan.rule.words
    assert words == "Choose “Eat” if you have 1 or more Death Marks. Otherwise choose “Wait”."


def test_any_game_has_plans(delve, monkeypatch):
    flood = scenario("ordeal", game="delve", until="3 minutes", character={"grit": 1, "luck": 1}).then("flood")
    odds = flood.best_odds().members[0]
    assert "reroll any failed roll" in odds.plan.rule.words.lower()
    assert odds.plan.grids[0].title == "When to spend Luck"
    check_the_words(odds, monkeypatch)


def test_a_search_that_is_cut_short_says_so_and_is_still_exact(monkeypatch):
    monkeypatch.setattr(rule_of_thumb, "BUDGET", 1)
    odds = famine(BEST).odds().members[0]
    assert "only a few rules" in repr(odds.plan.rule)
    check_the_words(odds, monkeypatch)


def test_a_rule_for_a_story_that_is_not_over_says_so():
    risk = {"dl": 8, "skill": "guard", "repeat": "100 days", "on_failure": [{"do": "hurt", "damage": 99}]}
    odds = replace(ordeal(replace(BEST, fate=1), "0 rounds").then("check", **risk), runs_on=True).odds()
    assert odds.is_cut_short
    assert "when it is not over" in repr(odds.plan.rule)


@pytest.mark.parametrize("case", ["famine", "meal"])
def test_a_cell_shows_what_is_done_there_and_says_when_that_varies(case):
    plan = CASES[case].odds().plan
    (grid,), table = plan.grids, plan.to_pandas()
    track = {"Fate": "fate", "Death Marks": "marks", "Stage": "stage"}[grid.up]
    taken, shown = defaultdict(set), {}
    for _, options in table.groupby("decision"):
        best = options[options.is_best].iloc[0]
        here = taken[f"{best.time_days:g}", str(best[track])]
        if max(best.alive - options.alive.min(), best.conscious - options.conscious.min()) > 1e-9:
            here |= {best.option} - {"Keep your Fate"}
    for (column, row), cell in grid.cells.items():
        names = {plan.decisions.label(each, grid.title * (case == "meal")) for each in cell.options if each.strip()}
        shown[grid.column_names[column], grid.row_names[row]] = names
    assert shown == taken


def test_a_cell_names_what_else_it_depends_on():
    trade, fate = CASES["trade"].odds().plan.grids
    assert trade.depends == "how the dice fell"
    assert fate.column_names == ["Gymnastics check", "Guard check"]
    assert not fate.depends


def test_advice_is_the_odds_of_starting_there():
    (advice,) = ordeal(FARMER, "0 rounds").then("choose", options=JUMP).odds().plan.at()
    alone = {each["name"]: 1 - ordeal(FARMER, "0 rounds", events=each["events"]).odds().dead for each in JUMP}
    assert advice.options == pytest.approx(alone)
    assert advice.best == max(alone, key=alone.get)


def test_advice_is_asked_for_by_time_and_tracks():
    plan = last_meal().odds().plan
    assert [{each.best for each in plan.at("4 days", marks=marks)} for marks in (0, 1)] == [{"Wait"}, {"Eat"}]
    for asked, reason in (({"marks": 9}, "Nothing is to be decided"), ({"luck": 1}, "marks"), ({"hp": "x"}, "number")):
        with pytest.raises(InputError, match=reason):
            plan.at("4 days", **asked)


def test_a_plan_plays_the_ordeals_own_story():
    trial = famine(BEST)
    assert repr(trial.odds().plan.play(3)) == repr(trial.play(3))
    assert any("Fate point" in line.text for line in famine().best_odds().plan.play(3).log)


def test_each_member_has_their_own_plan_or_none():
    odds = famine([BEST, replace(FARMER, name="Twin")]).odds()
    assert odds.plans == [odds.members[0].plan]
    with pytest.raises(InputError, match="decide apart"):
        odds.plan  # noqa: B018
    with Effort(400).in_force():
        assert famine(BEST).odds().plan is None


def test_names_stay_text_in_a_notebook():
    options = [JUMP[0], JUMP[1] | {"name": "<i>Stairs"}]
    shown = ordeal(FARMER, "0 rounds").then("choose", options=options).odds().plan._repr_html_()
    assert "&lt;i&gt;Stairs" in shown
    assert "<i>" not in shown
