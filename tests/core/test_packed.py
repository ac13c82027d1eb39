"""Packed states and learned transitions give what the plain runner and seeded play give."""

import subprocess
import sys
from collections import Counter
from typing import ClassVar

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from hazards_core import example
from hazards_core.engine import codebook
from hazards_core.engine.packed import Packed
from hazards_core.engine.play import play
from hazards_core.engine.run import Run
from hazards_core.engine.transitions import Transitions
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.track import hurt, status

from .build import do, finished, heavy, trial
from .test_engine import ordeals


class Plain(Run):
    def _packs(self, states):
        return False


class Packing(Run):
    def _packs(self, states):
        return True


def agree(setup):
    """The packed history, once it is seen to equal the plain one at every moment."""
    plain, packed = finished(Plain(setup)), finished(Packing(setup))
    assert (packed.times, packed.effective) == (plain.times, plain.effective)
    for time in plain.times:
        assert dict(packed.at(time)) == pytest.approx(dict(plain.at(time)), abs=1e-12)
    assert all(isinstance(spread, Packed) for spread in packed.spreads[1:])
    return packed


@given(ordeals(), st.integers(0, 99))
def test_packed_plain_and_seeded_ordeals_agree(ordeal, seed):
    packed = agree(ordeal.setup())
    assume(isinstance(packed.spreads[-1], Packed))  # Hypothesis fails if too few are
    assert ordeal.play(seed).body in packed.end
    rules = ordeal.rules
    assert packed.map(ordeal.until, status, rules) == pytest.approx(packed.end.map(lambda body: status(body, rules)))


@given(
    st.sampled_from(["sample-route", "the-high-pass", "snowed-in"]),
    st.fixed_dictionaries({key: st.booleans() for key in ("plan", "hunting", "care")}),
    st.sampled_from([None, 1]),
    st.integers(0, 99),
)
def test_packed_plain_and_seeded_journeys_agree(name, choices, rations, seed):
    journey = example(name)
    legs = tuple(replace(leg, rests=1, fast=None, checks=leg.checks[:1]) for leg in journey.legs[:2])
    setup = replace(journey, legs=legs, rations=rations, **choices).trek([seed % len(journey.party)]).setup
    assert play(setup, seed=seed).state in agree(setup).end


def test_seeded_play_lands_as_often_as_the_packed_odds_say():
    doses = do("poison", level=2, dl=13, duration="4 rounds", repeat="2 rounds", times=3)
    ordeal, runs = trial("9 rounds", doses, do("wound"), do("staunch", at="3 rounds")), 2000
    seen = Counter(ordeal.play(seed).body.hp for seed in range(runs))
    for hp, chance in agree(ordeal.setup()).end.map(lambda body: body.hp).items():
        assert seen[hp] / runs == pytest.approx(chance, abs=4 * (chance * (1 - chance) / runs) ** 0.5 + 2 / runs)


def test_a_rule_is_run_once_for_each_value_that_it_reads_whatever_the_time(monkeypatch):
    lessons, learn = Counter(), Transitions._run
    monkeypatch.setattr(Transitions, "_run", lambda self, body: lessons.update([self.timer]) or learn(self, body))
    blows = do("hurt", damage="1d2", repeat="1 round")
    ordeal = trial("60 rounds", blows, do("check", dl=9, repeat="1 round", times=3), max_hp=200)
    history = finished(Packing(ordeal.setup()))
    assert sum(map(len, history.spreads)) > 5000
    assert lessons[ordeal.setup().script[0]] <= 121  # each HP that it can meet


class Stare(Event):
    """It compares whole bodies, so there is no telling what it reads."""

    do: ClassVar[str] = "stare"

    def happen(self, body, table):
        return hurt(body, table, 3, "a stare") if body == replace(body, tiring=0) else body


def test_a_rule_that_looks_at_the_whole_state_is_still_right():
    ordeal = trial("3 rounds", do("check", dl=9, repeat="1 round"))
    history = agree(replace(ordeal, events=(*ordeal.events, Stare(repeat=1))).setup())
    assert len(history.end.map(lambda body: body.hp)) == 5


def test_a_run_that_is_out_of_bits_starts_a_new_codebook(monkeypatch):
    monkeypatch.setattr(codebook, "BITS", 16)
    ordeal = trial("60 days", do("start", what="starving"), do("relieve", what="starving", repeat="3 days"))
    assert len({spread.packer for spread in agree(ordeal.setup()).spreads[1:]}) > 1


@pytest.mark.parametrize("name", ["poisoned-wyrm", "winter-march-140-days"])
def test_a_heavy_ordeal_is_exact_by_default_because_it_is_packed(name):
    """The figures are the first release's, from its plain runner with no budget."""
    odds = heavy(name).odds()
    assert odds.exact
    assert any(isinstance(spread, Packed) for member in odds.members for spread in member.history.spreads)
    assert odds.dead == pytest.approx(
        {"poisoned-wyrm": 0.01850397161, "winter-march-140-days": 0.99956730443}[name], abs=1e-9
    )


def test_the_thirty_day_journey_is_exact_for_every_traveller():
    odds = heavy("thirty-day-journey").odds()
    assert odds.exact
    assert odds.arrivals[4].chances["standing"] == pytest.approx(0.88396921929, abs=1e-9)


@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide cannot start a process")
def test_small_answers_need_no_numpy():
    code = """
import sys
from workbook.ui.drawing import draw
from workbook.chapters import CHAPTERS
from workbook.ui.drawing import draw
from workbook.pages import page_class
for slug in CHAPTERS.keys() - {"bench", "disease"}:
    draw(page_class(slug)())
    assert "numpy" not in sys.modules, slug
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


def test_the_numbers_that_a_packed_run_reads_are_known(monkeypatch):
    for name in ("PACK_FROM", "PACK_AFTER"):
        monkeypatch.setattr(f"hazards_core.engine.run.{name}", 0)
    famine = example("no-food").change(until="11 days")
    assert {"starving.dl", "starving.step", "starving.lethal"} <= set(famine.rule_numbers())
