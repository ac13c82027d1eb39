"""The inputs that are said to matter: none that can change an outcome is left out, and the plainly idle ones are."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazards_core import InputError, example, example_names, ordeal, scenario, sweep, what_matters
from hazards_core.analysis import inputs_that_matter
from hazards_core.analysis.outcomes import MeasureReader
from hazards_core.analysis.relevance import every_input
from hazards_core.analysis.sensitivity import _neighbours
from hazards_core.analysis.sweep import can_vary
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.character import Character
from hazards_core.schema.fields import ListOf, Whole

from ..seeded import then_slow
from .build import PLAIN, do, heavy, trial
from .test_engine import ordeals

FAMINE = example("no-food")


def offered(case, outcome=None):
    return {each.path.removeprefix("house_rules.") for each in inputs_that_matter(case, outcome)}


def others(input, rng):
    """A step each way, the lowest value, and one from anywhere near."""
    field = input.field
    if isinstance(field, ListOf) and isinstance(field.item, Whole) and field.fewest:
        return [(end,) * len(input.value) for end in (field.item.low, field.item.high)]
    if not can_vary(input):
        return []
    far = [field.low, rng.randint(field.low, min(field.high, input.value + 50))] if isinstance(field, Whole) else []
    return [*_neighbours(input), *far]


def moves(case, outcome, input, rng):
    reader = MeasureReader(case.measure(outcome))
    now = reader.read_at_once(case)
    for value in others(input, rng):
        with suppress(InputError):
            if reader.read_at_once(case.with_input(input.path, value)) != pytest.approx(now, abs=1e-12):
                return True
    return False


def check_the_hidden(case, outcome, rng, most_numbers=8):
    """Every input of its own that is left out, every number that is read, and a sample of the other numbers."""
    kept = {each.path for each in inputs_that_matter(case, outcome)}
    read = {each.path for each in case.inputs()}
    hidden = [each for each in every_input(case) if each.path not in kept]
    unread = [each for each in hidden if each.path not in read]
    for input in [each for each in hidden if each.path in read] + rng.sample(unread, min(most_numbers, len(unread))):
        assert not moves(case, outcome, input, rng), (input, outcome)


@settings(max_examples=25)
@given(
    ordeals(most=3, sides=4, rounds=5), st.sampled_from(["death", "knockout", "damage", "stage"]), st.integers(0, 99)
)
def test_an_input_that_is_left_out_changes_nothing(case, outcome, seed):
    check_the_hidden(case, outcome, random.Random(seed))


@then_slow("names", [*example_names("simple"), "a-fighters-pack", "a-night-watch"], example_names())
def test_nor_does_it_in_any_kind_of_scenario(names):
    rng = random.Random(0)
    for case in map(example, names):
        for outcome in rng.sample(list(case.measures()), 2):
            check_the_hidden(case, outcome, rng, most_numbers=2)


@pytest.mark.parametrize("seed", range(12))
def test_a_score_is_offered_just_when_it_moves_the_outcome(seed):
    rng = random.Random(seed)
    checks = [
        do("check", skill=skill, dl=12, on_failure=[do("hurt", damage=2)]) for skill in ("lore", "might", "craft")
    ]
    events = rng.sample([*checks, do("fall", height=30), do("start", what="starving", at="60 days")], 2)
    case = trial("1 round", *events, size=2)
    scores = [case.input(f"character.{key}") for key in case.book.mechanics.controlled]
    moving = {each.path for each in scores if moves(case, "damage", each, rng)}
    assert moving == offered(case, "damage") & {each.path for each in scores}
    assert moving


def test_a_famine_offers_no_lore_muscle_fate_or_hp():
    idle = {"character.lore", "character.muscle", "character.size", "fate.start", "fate.most", "body.hp_by_size"}
    for outcome in FAMINE.measures():
        assert not idle & offered(FAMINE, outcome)
    assert {"character.stamina", "character.spend_fate", "starving.dl", "until"} <= offered(FAMINE)
    assert {"fate.start", "body.hp_by_size"} <= set(FAMINE.rule_numbers())
    assert len(set(sweep(FAMINE, {"lore": [0, 9]}).values)) == 1


def test_an_input_is_offered_once_another_makes_it_matter():
    assert {"fate.start", "fate.most"} <= offered(FAMINE.change(spend_fate="reroll"))
    assert {"character.size", "body.hp_by_size"} <= offered(FAMINE.then("fall", height=40))
    assert "character.hp" in offered(trial("1 round", hp=3), "knockout")  # at 0, they are out


def test_a_score_on_a_rare_branch_is_offered():
    rare = [do("check", skill="lore", dl=9, on_failure=[do("hurt", damage=99)])]
    for _ in range(3):
        rare = [do("check", skill="might", dl=2, on_failure=rare)]
    case = trial("0 rounds", *rare)
    assert (case.odds().dead < 0.001, "character.lore" in offered(case)) == (True, True)


def test_a_median_time_counts_what_is_read_past_the_end():
    short, late = FAMINE.change(until="1 hour"), {"character.stamina", "knockout.fatal_marks"}
    assert (late & offered(short, "death"), late & offered(short, "time-to-death")) == (set(), late)
    assert "house_rules.knockout.fatal_marks" in [
        each.input.path for each in what_matters(short, "time-to-death").levers
    ]


def test_a_party_offers_a_score_of_the_member_who_uses_it():
    party = [PLAIN | {"name": "Up"}, PLAIN | {"name": "Down", "gymnastics": 5}]
    found = offered(ordeal(party, "0 rounds", events=[do("fall", height=60, who=["up"])]))
    assert ("party.1.gymnastics" in found, "party.2.gymnastics" in found) == (True, False)


def test_another_game_is_watched_too(delve):
    flood = scenario("ordeal", game="delve", until="5 minutes", events=[do("flood")])
    found = offered(flood, "death")
    assert {"character.grit", "character.wounds", "flood.target"} <= found
    assert not {"character.wits", "character.luck"} & found
    for outcome in flood.measures():
        check_the_hidden(flood, outcome, random.Random(0))


def test_nothing_is_left_out_where_some_branches_were_not_seen():
    large = heavy("poisoned-wyrm")
    assert inputs_that_matter(large) == every_input(large)


def test_a_watch_leaves_the_records_as_they_were():
    before = dict(vars(Character))
    inputs_that_matter(replace(FAMINE, until=12345))
    assert dict(vars(Character)) == before
