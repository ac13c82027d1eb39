"""A mistake in a designer's game is named: as it is registered where it can be, and otherwise when it is met."""

import pytest

from hazards_core import Goal, InputError, Variant, audit, impact, register, scenario, sweep
from hazards_core.errors import GameError
from hazards_core.timeline.mechanics import Track
from hazards_core.timeline.points import Use

from ..delve import Delve, Delver
from ..starter import NAME, notebook, run

CAMP = '        table.note("camp.rest")\n'
HOUR = '        table.note("storm.hour")\n'
FIRST = "def wound("
# Lines for a rule, any that go above it, and what the message must say.
FAULTS = {
    "nothing": ("return", "", "returns nothing"),
    "a number": ("return body.wounds", "", "returns an int"),
    "a check": ('return check(body, table, "grit", 7)', "", "gives a body and a result"),
    "a check tested": ('return body if check(body, table, "grit", 7) else body', "", r"body, result = check"),
    "in place": ("body.wounds += 1", "", r"changes the body in place.*replace\(body"),
    "its own field": ("self.first = self.at = 1", "", "not pure: it changes an attribute of"),
    "the table": ("table.turns = 1", "", "not pure: it changes an attribute of the table"),
    "a list": ("SEEN.append(1)", "SEEN = []", "not pure: it changes `SEEN`"),
    "a nested dict": ('SEEN["all"]["n"] += 1', 'SEEN = {"all": {"n": 0}}', "not pure: it changes `SEEN`"),
    "a class": ("Camp.nights = getattr(Camp, 'nights', 0) + 1", "", "not pure: it changes `Camp.nights`"),
    "an object": ("GM.mood += 1", "class Gm:\n    mood = 0\nGM = Gm()", "not pure: it changes `GM.mood`"),
    "a closure": (
        "tally()",
        "def made(n=0):\n    def tally():\n        nonlocal n\n        n += 1\n    return tally\ntally = made()",
        "not pure: it changes `n`",
    ),
    "a default": ("tally()", "def tally(all=[]):\n    all.append(1)", "changes `a default argument of tally`"),
    "a list in a body": ("return replace(body, stress=[1])", "", "`stress` of the body.*cannot be hashed.*tuple"),
    "a set in a process": (
        "return body.starting(Itch, table.now, 5, spots={1})",
        "class Itch(Process):\n    spots: set",
        "`spots` of Itch.*cannot be hashed",
    ),
    "an unknown rule": ('table.note("camp.rst")', "", "notes `camp.rst`.*Did you mean `camp.rest`"),
    "a missing fact": ('table.note("harm.stress")', "", "without the fact `stress`"),
    "a roll's rule": ('table.throw("d6", "no.rule")', "", "`no.rule`, which is not in the book"),
    "the check's rule": ('table.throw("d6", "check.roll")', "", "a rule of its own"),
    "no dice": ('table.throw("dry", "water.drink")', "", "throws what are not dice"),
    "an unknown number": ("table.rules.harm.fatl", "", "number `harm.fatl`.*Did you mean `harm.fatal`"),
    "an unknown group": ("table.rules.fire.heat", "", "number `fire`"),
    "a missing attribute": ("body.wonds", "", "`wonds`, which Body does not have. Did you mean `wounds`"),
    "a score": ("body.grit", "", "Read table.character.grit"),
    "an unknown skill": ('check(body, table, "gritt", 7)', "", "`gritt`, which Carter does not have"),
    "a missing name": ("hurt(body)", "", "NameError: name 'hurt' is not defined"),
    "too high": ("return replace(body, stress=10)", "", "takes `stress` to 10.*from 0 to 9"),
    "too low": ("return replace(body, water=-1)", "", "takes `water` to -1"),
    "a fraction": ("return replace(body, stress=1 / 2)", "", "takes `stress` to 0.5"),
    "no cause": ("return replace(body, dead=True)", "", r"body.killed\("),
    "no options": ('table.choose("Stay", "Go")', "", "no list of names"),
    "a loop": ('while table.throw("d1", "water.drink"): pass', "", "may never stop"),
    "recursion": ("again()", "def again():\n    again()", "never stops: it calls itself"),
    "no time": ("return body.starting(SaltStorm, table.now, every=0)", "", "SaltStorm"),
    "a time in words": (
        'return body.starting(SaltStorm, table.now, "10 minutes")',
        "",
        r"rounds.*BOOK.calendar.minute",
    ),
    "half a round": ("return body.starting(SaltStorm, table.now, every=1 / 2)", "", "whole numbers of rounds"),
}
IMPURE = {
    "random.random()": ("import random", "uses `random`"),
    "randint(1, 6)": ("from random import randint", "uses `random`"),
    "DICE.random()": ("import random\nDICE = random.Random()", "uses `random`"),
    "np.random.rand()": ("import numpy as np", "uses `numpy.random`"),
    "import random": ("", "uses `random`"),
    "time.time()": ("import time", "uses `time`"),
    "now()": ("from time import monotonic as now", "uses `time`"),
    "datetime.now()": ("from datetime import datetime", "reads the date"),
    "next(COUNT)": ("from itertools import count\nCOUNT = count()", "iterator `COUNT`"),
    "global N; N = 1": ("", "changes the global `N`"),
}
RULES = {"Camp.happen": CAMP, "SaltStorm.run": HOUR}


@pytest.fixture
def names():
    with notebook() as names:
        yield names


def define(names, place, line, above, when="True"):
    return run(names, place, f"{place}        if {when}:\n            {line}\n", FIRST, f"{above}\n{FIRST}")


def trip(**who):
    return scenario("ordeal", game=NAME, character=who, until="2 hours").then("storm", lasts="2 hours").then("camp")


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_mistake_is_named_as_the_game_is_registered(names, fault, rule):
    line, above, said = FAULTS[fault]
    with pytest.raises(GameError, match=f"^{rule} .*{said}"):
        define(names, RULES[rule], line, above)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("fault", FAULTS)
def test_one_in_a_rare_branch_is_named_when_a_run_meets_it(names, fault, rule):
    line, above, said = FAULTS[fault]
    define(names, RULES[rule], line, above, "table.character.wits == -1")
    assert trip().odds().exact
    for ask in (trip(wits=-1).odds, lambda: trip(wits=-1).play(1)):
        with pytest.raises(GameError, match=f"^{rule} .*{said}"):
            ask()


@pytest.mark.parametrize("line", IMPURE)
def test_chance_and_the_clock_are_found_even_in_a_branch_that_is_never_taken(names, line):
    above, said = IMPURE[line]
    with pytest.raises(GameError, match=f"^SaltStorm.run is not pure: it .*{said}"):
        define(names, HOUR, line, above, "body.wounds == 99")


def test_chance_that_its_code_does_not_show_is_found_by_trying_twice(names):
    with pytest.raises(GameError, match=r"^Camp is not pure: the same dice gave two results"):
        define(names, CAMP, "return replace(body, stress=os.urandom(1)[0] % 10)", "import os")


def test_a_function_that_is_spoilt_after_the_game_is_registered_is_refused_until_it_is_mended(names):
    run(names)
    odds, drink = trip().odds().dead, names["drink"]
    run(names, cells=["import random\ndef drink(body, table):\n    return random.choice([body])"])
    for _ in range(2):
        with pytest.raises(GameError, match=r"^drink is not pure"):
            trip().odds()
    names["drink"] = drink
    assert trip().odds().dead == odds


def test_a_process_that_starts_another_at_once_for_ever_is_stopped(names):
    again = "return body.running(SaltStorm(first=table.now, order=(*self.order, 0)))"
    define(names, HOUR, again, "", "table.character.wits == -1")
    for ask in (trip(wits=-1).odds, lambda: trip(wits=-1).play(1)):
        with pytest.raises(GameError, match=r"^SaltStorm.run never stops: it starts SaltStorm again and again"):
            ask()


def test_tables_caches_and_printing_are_no_mistakes(names):
    above = "from functools import cache\nimport math\nCOST = {0: [1]}\n@cache\ndef cost(n):\n    return COST[n][0]"
    define(names, CAMP, 'print(end=""); return replace(body, stress=math.ceil(cost(0)))', above)
    assert set(trip().change({"until": "0 rounds"}).odds().members[0].track("stress")) == {1}


def test_no_tool_passes_over_a_mistake(names):
    define(names, CAMP, "return", "", "table.character.wits == -1 or table.rules.water.low == 5")
    variant = Variant("Thirsty", {"water.low": 5}, game=NAME)
    for ask in (
        lambda: sweep(trip(), {"wits": range(-1, 4), "grit": range(-1, 4)}),
        lambda: Goal("Lives", trip(wits=-1), "death", at_most="5%").met(),
        lambda: impact(variant),
        lambda: audit({"water.low": 5}, game=NAME),
    ):
        with pytest.raises(GameError, match=r"Camp.happen returns nothing"):
            ask()


def test_play_loses_nothing_to_a_mistake(names):
    define(names, CAMP, "return replace(body, stress=-2)", "", "table.character.wits == -1")
    sitting = scenario("ordeal", game=NAME, character={"wits": -1, "stress": 3}, until="1 day").sitting()
    with pytest.raises(GameError, match="`stress` to -2"):
        sitting.act("camp")
    assert (sitting.members[0].stress, sitting.scenario.journal) == (3, ())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("    book = BOOK\n", "", "needs a character"),
        ('book, do = BOOK, "camp"', 'do = "camp"', "Camp needs `book`"),
        ('book, do = BOOK, "camp"', "book = BOOK", 'Camp needs a name, as in do = "camp"'),
        ('BOOK, "camp"', 'BOOK, "storm"', "another event has"),
        ("def happen(self, body, table):\n" + CAMP, "def hapen(self, body, table):\n", "Camp needs the method `happen"),
        ("def run(", "def go(", "SaltStorm.run is missing"),
        ("(Crust, Storm, Camp)", "(Crust, SaltStorm)", "SaltStorm, which is not a subclass of Event"),
        ("usual_target = BOOK, 7", "usual_target = BOOK, 20", "usual_target is 20, which no sample can reach: 2d6"),
        ("usual_target = BOOK, 7", "usual_target = BOOK, 1", "usual_target is 1, which no sample can miss"),
        ('== "Dig in"', '== "Dig In"', 'SaltStorm.run compares a choice with "Dig In", but offers "Dig in"'),
        ('== "Dig in"', 'in ("Digin", "Hide")', 'compares a choice with "Digin"'),
        (
            "    supplies = (",
            "    nerve: int = 0\n    supplies = (",
            r"Carter.nerve needs a field.*Annotated\[int, Whole",
        ),
        (
            "2, 14)] = 7",
            '2, 14)] = 7\n    wait: Annotated[int, Time("Wait")] = "1 hour"',
            "'1 hour' by default.*rounds",
        ),
        ('dice="2d6"', 'dice="4d6>5"', "^The book's `dice` cannot be used.*Say which faces count"),
        ("book, usual_target = BOOK, 7", "book = BOOK", "needs `usual_target`"),
        ("book, usual_target = BOOK, 7", "usual_target = 7", "needs `book`"),
        ('supplies = ("water",)', 'supplies = "water"', "Carter.supplies must be a tuple"),
        ('"stress", "wounds")', '"stres", "wounds")', "`tracks` must name its keys.*stres"),
        ("2, 14)] = 7", "2, 14)] = 70", "Crust.target is 70 by default"),
        ('WATER.read("d8")', '"d8"', "Carter.water is 'd8' by default"),
        ('name="Scout", wits=2', 'name="Scout", wits=9', "`samples`.*wits"),
        ("else CONSCIOUS", 'else "fine"', "SaltRoad.status returns 'fine'"),
        ("body.stress >= rules.harm.breaking else", "body.strain else", "SaltRoad.status reads `strain`"),
        ("At {harm.fatal}", "At {harm.deadly}", r"`harm.wounds` names \{harm.deadly\}"),
        ('"storm.target":', '"target":', "number `target` needs a key of two words"),
        ('number(7, "Target to press on", 2, 14)', "7", r"Give `storm.target` as number\("),
        ('number(4, "Wounds', 'number(40, "Wounds', "`harm.fatal`.*from 1 to 6"),
        ("    partial=3,", '    partial=3, words={"Camp": {"does": "{nights}"}},', "`words` for Camp.*nights"),
    ],
)
def test_a_class_or_a_book_that_is_amiss_is_told_how(names, old, new, said):
    with pytest.raises(GameError, match=said):
        run(names, old, new)


def test_a_body_of_ones_own_must_be_hashable(names):
    body = "class Carried(Body):\n    water: int\n    stress: int\n    wounds: int\n    scars: list = []\n"
    with pytest.raises(GameError, match=r"^Carried .*`scars`.*cannot be hashed"):
        run(names, FIRST, body + FIRST, "    events =", "    body = Carried\n    events =")


@pytest.mark.parametrize(
    ("owner", "name", "value", "named"),
    [
        (Delve, "samples", {}, "`samples`"),
        (Delve, "tracks", {"Wounds": Track("Wounds")}, "Wounds"),
        (Delve, "skills", ("grid",), "`skills`.*grid"),
        (Delver, "tracks", ("wounds", "stress"), "`points`"),
        (Delve, "points", Delve.points._replace(rule="luck.lost"), "`points`.*luck.lost"),
        (Delve, "points", Delve.points._replace(uses={"push": Use(bonus="push")}), "`bonus`"),
        (Delve, "die", lambda game, rules: 6, "throw_of"),
        (Delve, "check", lambda game, body, *asked: body, "Delve.check"),
    ],
)
def test_the_parts_of_a_game_must_agree(monkeypatch, owner, name, value, named):
    monkeypatch.setattr(owner, name, value, raising=False)
    with pytest.raises(GameError, match=named):
        register(Delve)


def test_a_notebook_shows_the_message_and_none_of_the_engine():
    assert GameError("Camp.happen returns nothing.")._render_traceback_() == [
        "The game has a mistake. Camp.happen returns nothing."
    ]


def test_a_choice_may_be_compared_in_lower_case(names):
    odds = run(names) and trip().odds().dead
    assert run(names, ') == "Dig in"', ').lower() == "dig in"') and trip().odds().dead == odds


def test_an_unknown_key_of_a_character_is_told_the_keys(names):
    with pytest.raises(TypeError, match=r'^Carter: "grip" is not a known key. Did you mean "grit".*wits'):
        run(names)["Carter"](grip=1)


def test_an_event_of_another_game_names_that_game(names):
    run(names)
    said = 'The Salt Road has that event.*game="salt-road"'
    with pytest.raises(InputError, match=said):
        scenario("ordeal", until="1 hour").then("thin crust")
    with pytest.raises(InputError, match=said):
        scenario("ordeal", until="1 hour", events=[{"do": "camp"}])
