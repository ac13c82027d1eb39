"""Each line of working carries the state after it."""

from typing import ClassVar

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.illness import Illness
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import hurt


class Scald(Event):
    do: ClassVar[str] = "scald"

    def happen(self, body, table):
        table.note("fire.spread", damage=2)
        body = hurt(body, table, 2, "steam")
        table.note("fire.spread", damage=3, state="a fact may have this name")
        table.note("fire.spread", damage=3)
        return replace(body, hp=body.hp - 3)


def test_a_line_with_no_state_has_the_latest_known_and_the_last_has_the_result():
    story = Ordeal(until=0, events=(Scald(),)).play()
    full = story.play.states[0][1].hp
    assert [full - note.state.hp for note in story.log] == [0, 2, 2, 5]


def test_marks_that_come_in_one_step_come_a_line_at_a_time():
    story = Ordeal(until=0, events=(Illness(name="ague", dl=10, severity=3, caught=True),)).play()
    assert [len(note.state.marks) for note in story.log] == [1, 2, 3]


def test_a_journal_has_the_states_of_a_play():
    ordeal = Ordeal(until=0, events=(Fall(height=40, gymnastics_total=6, guard_total=12),))
    states = [note.state for note in ordeal.play().log]
    assert len(set(states)) == 3
    assert [line.state for line in ordeal.sitting().log if line.rule] == states
