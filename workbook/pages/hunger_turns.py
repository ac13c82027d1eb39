"""The turns of the hunger stepper, and the journal for a link or file that lists them as `turns`."""

from typing import Annotated, Any

from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Relieve
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.ordeal.sitting import OrdealSitting
from hazards_core.immortal_legacy.quantities import DAY, LONGEST
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Choice, ListOf
from hazards_core.schema.journal import Journal
from hazards_core.schema.records import Many, Part, Record

WAITS = {"day": DAY, "half-day": DAY // 2}
NEEDS = {"eat": "starving", "drink": "dehydrated"}
TURN = Choice("Turn", [*WAITS, *NEEDS, "sleep"])


class Turn(Record):
    do: Annotated[str, TURN]
    dice: Annotated[tuple[Face, ...], ListOf("Dice", TypedFace(), most=2_000)] = ()


TURNS = Many("Turns", Part("Turn", Turn), most=900)


def _deed(do: str, ally: bool) -> Event:
    return Sleep() if do == "sleep" else Relieve(what=NEEDS[do], unaided=not ally)


def take(sitting: OrdealSitting, do: str, ally: bool) -> None:
    if do in WAITS:
        sitting.wait(min(LONGEST, sitting.limit[0] + WAITS[do]))
    else:
        sitting.act(_deed(do, ally))


def journal_of(listed: Any, inputs: Any, scenario: Any) -> Journal | None:
    """None if the file's `scenario` is not the one that these turns and inputs make."""
    turns, sitting = TURNS.read(listed), inputs.sitting()
    dice, events, time = tuple(face for turn in turns for face in turn.dice), inputs.events(), 0
    sitting.queued = {sitting.players[0].number: dice}
    for turn in turns:
        time += WAITS.get(turn.do, 0)
        if turn.do not in WAITS:
            if inputs.sleeps if turn.do == "sleep" else inputs.supplies[NEEDS[turn.do]][0] == "plenty":
                continue
            events.append(replace(_deed(turn.do, inputs.ally), at=time))
        if turn.do in WAITS or not (sitting.due or sitting.players[0].state.dead):
            take(sitting, turn.do, inputs.ally)
    if scenario and (scenario.events, scenario.dice) != (tuple(events), dice[: len(scenario.dice)]):
        return None
    return tuple(sitting.entries) if sitting.has_begun else ()
