"""What a packed run learns at one turn serves the next, unless the clock came into it."""

from typing import ClassVar

import pytest

from hazards_core.engine.transitions import Transitions
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Mark
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Drain
from hazards_core.immortal_legacy.hazards.illness import Fight
from hazards_core.immortal_legacy.hazards.sleep import Sleep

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


def test_a_night_is_not_learned_again_for_each_meal(learned):
    meals = do("relieve", what="starving", repeat="1 day")
    agree(trial("9 days", meals, do("sleep", at="23 hours", repeat="1 day")).setup())
    assert sum(isinstance(getattr(timer, "event", None), Sleep) for _, timer in learned) == 1


class Reckoning(Event):
    """It asks for the count of marks both before it adds one and after."""

    do: ClassVar[str] = "reckoning"

    def happen(self, body, table):
        marked = replace(body, marks=(Mark("debt"),) * (body.mark_count + 1))
        return replace(marked, mp_lost=10 * body.mark_count + marked.mark_count)


def test_bodies_that_agree_in_a_summary_share_a_step_which_sees_its_own_changes(learned):
    drains = (do("start", what=what, dl=12, interval="1 day", lethal=True) for what in ("curse", "blight"))
    ordeal = trial("2 rounds", *drains)
    history = agree(replace(ordeal, events=(*ordeal.events, Reckoning(at=2))).setup())
    assert len(history.at(1).map(lambda body: body.marks)) == 4
    assert set(history.end.map(lambda body: body.mp_lost)) == {1, 12, 23}
    assert sum(isinstance(getattr(timer, "event", None), Reckoning) for _, timer in learned) == 3
