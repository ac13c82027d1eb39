"""What a packed run learns at one turn serves the next, unless the clock came into it."""

from typing import ClassVar

import pytest

from hazards_core.engine.transitions import Transitions
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Drain
from hazards_core.immortal_legacy.hazards.illness import Fight

from .build import do, trial
from .test_packed import agree


@pytest.fixture
def learned(monkeypatch):
    """The time and the timer of each run of a rule on the stand-in."""
    runs, run = [], Transitions._run
    monkeypatch.setattr(
        Transitions, "_run", lambda self, body: runs.append((self.table.time, self.timer)) or run(self, body)
    )
    return runs


def test_a_drain_s_checks_are_not_learned_again_for_each_spell(learned):
    spell = do("start", what="curse", dl=9, interval="1 round", lethal=True, lasts="2 rounds", repeat="3 rounds")
    agree(trial("60 rounds", spell, rules={"recovery.marks_on_relief": 5}).setup())
    assert {time for time, timer in learned if isinstance(timer, Drain)} == {0, 1}


def test_bouts_of_an_illness_share_one_step(learned):
    flu = do("illness", name="flu", dl=12, severity=1, fightable="2 rounds", repeat="3 rounds")
    agree(trial("12 rounds", flu).setup())
    assert len({timer for _, timer in learned if isinstance(timer, Fight)}) == 1


class Toll(Event):
    """Only the tired pay it, and it grows with the time."""

    do: ClassVar[str] = "toll"

    def happen(self, body, table):
        return replace(body, mp_lost=table.now) if body.tiring else body


def test_only_the_states_for_which_a_step_read_the_clock_are_learned_again(learned):
    ordeal = trial("5 rounds", do("check", dl=12))
    history = agree(replace(ordeal, events=(*ordeal.events, Toll(repeat=1))).setup())
    assert set(history.end.map(lambda body: (body.tiring, body.mp_lost))) == {(0, 0), (1, 5)}
    assert [time for time, timer in learned if isinstance(timer.event, Toll)] == [0, 0, 1, 2, 3, 4, 5]
