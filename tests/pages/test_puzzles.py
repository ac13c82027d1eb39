"""Puzzles: their figures, sentences and scenes against the positions that they link to; and the page."""

import re
import subprocess
import sys
from functools import cache
from html import unescape

import pytest

from hazards_core import InputError
from hazards_core.engine.values import replace
from hazards_core.games import GAMES
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.timeline.ordeal import BaseOrdeal
from workbook.games import GameUI
from workbook.immortal_legacy.puzzles import KINDS
from workbook.learning.puzzles import MARGIN, NONE_LEFT, Puzzle, deal
from workbook.ui.links import link

from .reader import Reader

dealt = cache(deal)
SOME = pytest.mark.parametrize("sets", [range(1, 5), pytest.param(range(5, 61), marks=pytest.mark.slow)])
EACH = pytest.mark.parametrize("topic", KINDS)


def lives(ordeal):
    odds = ordeal.best_odds()
    assert odds.exact
    return odds.dead.opposite


def lives_after(dilemma, move):
    if move.option != "before":
        return lives(dilemma.position(move))
    total = 0
    for face, chance in dilemma.request.dice.odds.items():
        sitting = dilemma.sitting()
        sitting.roll(face, tag="before")
        total += chance * lives(sitting.scenario)
    return total / sum(dilemma.request.dice.odds.values())


def check_figures(puzzle):
    dilemma = puzzle.dilemma
    assert 2 <= len(puzzle.moves) <= 4
    assert all(puzzle.best.lives - move.lives > MARGIN - 1e-9 for move in puzzle.moves if move != puzzle.best)
    assert lives(dilemma.position()) == pytest.approx((puzzle.moves[0] if dilemma.seen else puzzle.best).lives)
    for move in puzzle.moves:
        if dilemma.seen or move.option:  # rolling first leaves every other decision open
            found = lives_after(dilemma, move)
            assert move.lives == pytest.approx(found, abs=1e-9)
            assert move.option == "before" or (move.lives.possible, move.lives.certain) == (
                found.possible,
                found.certain,
            )


@EACH
@SOME
def test_each_figure_is_the_best_odds_of_the_position_after_that_move(topic, sets):
    for number in sets:
        check_figures(dealt(1, number, topic))


@pytest.mark.parametrize(
    "house_rules",
    [
        {"check.die": "2d6"},
        {"rulings.criticals": "open-ended", "rulings.poison_first_round": "automatic"},
        {"fate.after": 2, "knockout.fatal_marks": 4, "rulings.stage_five": "fails"},
    ],
)
@pytest.mark.slow
def test_the_figures_hold_under_house_rules(house_rules):
    for number in range(1, 13):
        puzzle = deal(number, house_rules=house_rules)
        assert len(puzzle.dilemma.position().house_rules) == len(house_rules)
        assert puzzle.story()
        assert puzzle.why()
        check_figures(puzzle)


@EACH
@SOME
def test_the_facts_the_story_and_the_scene_are_those_of_the_position(topic, sets):
    for number in sets:
        puzzle = dealt(1, number, topic)
        sitting, scene, story = puzzle.dilemma.sitting(), puzzle.scene(), puzzle.story()
        body, drawn = sitting.players[0].state, unescape(str(scene.html))
        assert scene.facts["it"].body == body == puzzle.dilemma.body
        assert sitting.now == puzzle.dilemma.time
        assert {f"{body.hp} HP", f"{body.fate or 'No'} Fate"} <= set(puzzle.facts())
        assert f">{body.hp} of 30 HP<" in drawn
        if seen := puzzle.dilemma.seen:
            assert (seen.modifier, seen.target) == puzzle.dilemma.request[1:3]
            played = puzzle.dilemma.position().sitting()
            assert played.can_spend(played.players[0])
        if scene.macro == "cliff":
            assert f">{re.findall(r'[0-9]+ ft', story)[topic == 'trade']} <" in drawn
        elif scene.macro == "poison":
            assert ("You are poisoned" in story) == bool(body.each(Poisoned)) == (" left<" in drawn)
            assert f" {len(scene.facts['cells']) - sitting.now} rounds" in story
        else:
            days = [cell.number for cell in scene.facts["cells"]]
            assert f"as day {days[-1]} ends" in story
            assert f" {days[-1] - sitting.now // DAY - (topic == 'hunger')} check" in story


def dies(puzzle, gymnastics, guard):
    fall = replace(puzzle.event, gymnastics_total=gymnastics, guard_total=guard)
    return replace(puzzle.dilemma.ordeal, events=(fall,)).odds().dead.certain


@pytest.mark.parametrize("topic", ["landing", "stairs"])
@SOME
def test_the_guard_total_that_a_reason_names_is_the_least_that_lives(topic, sets):
    for puzzle in (dealt(1, number, topic) for number in sets):
        claims = re.findall(r"(\d+), (?:you need a Guard total of (\d+)|(no) Guard|you live whatever)", puzzle.why())
        assert len(claims) == (2 if topic == "landing" else 1)
        assert puzzle.dilemma.seen or not all(is_hopeless for *_, is_hopeless in claims)
        for gymnastics, needed, is_hopeless in claims:
            assert dies(puzzle, int(gymnastics), 100 if is_hopeless else int(needed or 0)) == bool(is_hopeless)
            assert not needed or dies(puzzle, int(gymnastics), int(needed) - 1)


@SOME
def test_what_a_trade_is_said_to_leave_is_what_it_leaves(sets):
    for puzzle in (dealt(1, number, "trade") for number in sets):
        body, stages = puzzle.dilemma.position(puzzle.best).sitting().players[0].state, puzzle.moves.index(puzzle.best)
        left = f"−{2 * stages} on every check" if stages else "no penalty"
        assert f"“{puzzle.best.words}” leaves you {body.hp} HP, and {left}" in puzzle.why()


@pytest.mark.parametrize("topic", ["poison", "hunger"])
@SOME
def test_what_a_point_is_said_to_buy_is_what_the_die_gives(topic, sets):
    for puzzle in (dealt(1, number, topic) for number in sets):
        check, seen = puzzle.dilemma.request, puzzle.dilemma.seen
        plain, first = (10 * sum(f + check.modifier + b >= check.target for f in range(1, 11)) for b in (0, 10))
        if not seen:
            assert f"is {plain}%, or {first}% with 10 added first" in puzzle.why()
        else:
            assert ("a sure pass" if seen.total + 5 >= check.target else f"to pass is {plain}%") in puzzle.why()


@SOME
def test_the_checks_that_a_meal_is_said_to_leave_are_those_that_come(sets):
    for puzzle in (dealt(1, number, "meal") for number in sets):
        days = (puzzle.dilemma.ordeal.until - puzzle.dilemma.time) // DAY - 1  # a day's grace
        told = {0: "no check", 1: "1 check, at DL 10"}.get(days, f"{days} checks, from DL 10 up to {9 + days}")
        assert f"it leaves {told}." in puzzle.why()


@EACH
@pytest.mark.slow
def test_the_obvious_move_is_often_wrong_but_not_always(topic):
    puzzles = [dealt(1, number, topic) for number in range(1, 61)]
    assert 0.45 <= sum(each.obvious != each.best for each in puzzles) / len(puzzles) <= 0.85


@pytest.mark.slow
def test_another_process_deals_the_same_puzzles_with_no_numpy():
    code = "import sys; from workbook.learning.puzzles import deal; "
    code += "print(ascii([deal(n).sentence() for n in range(1, 7)]), 'numpy' in sys.modules)"
    there = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert there.strip() == f"{[dealt(number).sentence() for number in range(1, 7)]!a} False"
    assert {type(dealt(number)) for number in range(1, 7)} == set(KINDS.values())


@pytest.mark.parametrize("keys", [{"number": 0}, {"set": "x"}, {"topic": "chess"}, {"game": "incarna"}])
def test_a_bad_deal_names_its_key(keys):
    with pytest.raises(InputError) as caught:
        deal(**keys)
    assert caught.value.path in keys


def puzzles(**inputs):
    return Reader(link("puzzles", **inputs)).wait()


def play(reader, is_right):
    puzzle = reader.page.context["puzzle"]
    move = next(move for move in puzzle.moves if (move == puzzle.best) == is_right)
    return reader.act("move", puzzle.moves.index(move) + 1)


@EACH
def test_the_answer_is_hidden_until_a_move_and_then_links_to_the_same_figure(topic):
    reader, puzzle = puzzles(topic=topic), dealt(1, 1, topic)
    assert reader.headline == puzzle.sentence()
    assert "%" not in reader.parts["body"]
    assert "ordeal.ipynb" not in reader.html
    play(reader, False)
    assert f"from {puzzle.best.lives} to " in reader.text
    assert all(str(move.lives) in reader.text for move in puzzle.moves)
    there = Reader(re.search(r'href="(ordeal.ipynb[^"]*)"', reader.html)[1]).wait()
    shown = puzzle.moves[0] if puzzle.dilemma.seen else puzzle.best
    assert there.page.shown_scenario().odds().dead == pytest.approx(1 - shown.lives)


def test_a_move_is_final_the_score_lasts_and_the_next_puzzle_is_ready():
    reader = play(play(Reader("puzzles").set("topic", "stairs").wait(), False), True)
    assert "0 of 1 right" in reader.text
    assert reader.act("next").headline == dealt(2, 1, "stairs").sentence()
    play(reader.wait(), True)
    assert "1 of 2 right" in Reader("puzzles", reader.store).wait().text
    assert "1 of 2 right" not in reader.act("new_set").wait().text
    assert "1 of 2 right" in reader.act("take_back").wait().text


def test_a_sets_link_carries_its_house_rules_and_starts_at_the_first_puzzle():
    rules = {"fall.guard_feet": 15}
    teacher = play(puzzles(topic="trade", set=9, immortal_legacy=rules), True).act("next").wait()
    pupil = Reader(teacher.page.context["clean"], {"immortal-legacy": {"fate.most": 0}}).wait()
    assert pupil.headline == deal(1, 9, "trade", house_rules=rules).sentence()
    assert "takes off 15 ft" in pupil.text
    assert "the set starts again" in teacher.act("reset", "immortal_legacy").wait().text
    assert teacher.headline == dealt(1, 9, "trade").sentence()


def test_house_rules_that_leave_no_dilemma_say_so_and_a_mixed_set_passes_over_it():
    rules = {"fate.start": 0, "fate.most": 0}
    reader = puzzles(topic="landing", immortal_legacy=rules)
    assert NONE_LEFT in reader.text
    assert not reader.page.error
    assert not any(deal(number, house_rules=rules).dilemma.is_about_points for number in range(1, 4))


class Doors(Puzzle):
    title, habit, skills = "Two doors", "take the first", ()

    @classmethod
    def draw(cls, random, house_rules):
        game = GAMES["delve"]
        ordeal = BaseOrdeal.in_game(game.book)(character=game.ordinary, until=0, house_rules=house_rules)
        skill, deadly = next(iter(game.skills)), [{"do": "wound", "wounds": 10}]
        checks = ({"do": "check", "skill": skill, "dl": random.randint(4, 12), "on_failure": deadly} for _ in "ab")
        return ordeal.then("choose", options=[{"name": n, "events": [c]} for n, c in zip("AB", checks, strict=True)])

    def fits(self):
        return not self.dilemma.is_about_points

    def story(self):
        return "Two doors."

    def why(self):
        return "One is easier."


class DoorsUI(GameUI):
    def puzzles(self):
        return {"doors": Doors}


def test_another_game_gets_puzzles_by_listing_a_kind(delve):
    delve.ui = f"{__name__}:DoorsUI"
    check_figures(deal(game="delve"))
    assert "One is easier" in play(Reader("puzzles").set("game", "delve").wait(), True).text
