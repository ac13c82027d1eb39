"""Reading the links, files, drafts and parties that earlier releases wrote. No page knows these forms.

Older journals are the core's to read, and `memory.js` finds the browser's older keys.
"""

from contextlib import suppress
from typing import Annotated, Any

from hazards_core.engine.table import Face
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Choice, ListOf, Whole
from hazards_core.schema.ids import new_id
from hazards_core.schema.party import Party
from hazards_core.schema.records import Many, Part, Record
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.journal import JOURNAL, Journal
from hazards_core.timeline.migrations import upgraded_party

Entered = dict[str, Any] | None
WAITS = {"day": DAY, "half-day": DAY // 2}


class Turn(Record):
    do: Annotated[str, Choice("Turn", [*WAITS, "eat", "drink", "sleep"])]
    dice: Annotated[tuple[Face, ...], ListOf("Dice", TypedFace(), most=2_000)] = ()


TURNS = Many("Turns", Part("Turn", Turn), most=900)
PLAYED = Whole("Legs played", 0, 51)


def entered_from(page: Any, scenario: Scenario | None, own: dict[str, Any] | None) -> Entered:
    """As the page's `entered_from`, for a `[page]` table that may be of an older form."""
    if own and page.slug == "hunger" and "turns" in own:
        return _hunger(page, scenario, _without(own, "turns"), own["turns"])
    if own and page.slug == "journey" and "played" in own:
        return _journey(page, scenario, {"seed": 1} | _without(own, "played"), own["played"])
    if own and page.slug == "ordeal":
        own = _without(own, "boost")  # a box that was ticked before a roll, and had spent nothing
    entered: Entered = page.entered_from(scenario, own)
    return entered


def _without(table: dict[str, Any], old: str) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key != old}


def _hunger(page: Any, scenario: Scenario | None, settings: dict[str, Any], turns: Any) -> Entered:
    """Hunger listed its turns, and had no journal."""
    for own in (settings, settings | {"ally": True}):
        entered: Entered = page.entered_from(None, own) if scenario is None else own | page.mirrored(scenario)
        with suppress(InputError):
            journal = _journal_of(TURNS.read(turns), page.shape.read(entered), scenario)
            if entered is not None and journal is not None:
                return entered | {"journal": JOURNAL.write(journal)}
    return entered_from(page, scenario, None)


def _journal_of(turns: tuple[Turn, ...], inputs: Any, scenario: Any) -> Journal | None:
    """The journal of hunger's turns. None if the file's `scenario` is not the one that they and the inputs make."""
    sitting = inputs.sitting()
    dice, events, time = tuple(face for turn in turns for face in turn.dice), inputs.events(), 0
    sitting.queued = {sitting.players[0].number: dice}
    for turn in turns:
        time += WAITS.get(turn.do, 0)
        if turn.do not in WAITS:
            action = inputs.action(turn.do)
            if inputs.sleeps if turn.do == "sleep" else inputs.supplies[action.what][0] == "plenty":
                continue
            events.append(replace(action, at=time))
        if turn.do in WAITS or not (sitting.due or sitting.players[0].state.dead):
            inputs.take_turn(sitting, turn.do)
    if scenario and (scenario.events, scenario.dice) != (tuple(events), dice[: len(scenario.dice)]):
        return None
    return tuple(sitting.entries) if sitting.has_begun else ()


def _journey(page: Any, scenario: Scenario | None, own: dict[str, Any], legs: Any) -> Entered:
    """A journey said how many legs were played with its seed, and had no journal."""
    from hazards_core.incarna.scenarios.sitting import PLANNING  # here, since no other chapter needs it

    if (entered := entered_from(page, scenario, own)) is None:
        return None
    inputs = page.shape.read(entered)
    sitting = inputs.scenario.sitting()
    for _ in range(PLAYED.read(legs)):
        if sitting.now < len(inputs.scenario.legs) + PLANNING:
            with sitting.together():
                sitting.wait(sitting.next_tick)  # as those legs were walked: the dead were not left behind
                sitting.roll_all(inputs.seeded_dice(sitting))
    return entered | {"scenario": sitting.scenario.write()}


def upgraded_draft(draft: dict[str, Any], has_work: bool) -> dict[str, Any]:
    """Release 0.2.0 kept no work in hand, so its tabs stand beside any that has been made since."""
    return {"work": (0, new_id() if has_work else "")} | draft


def identified_party(roster: Any, party: Party) -> Party:
    """A browser's party, whose members had no ids. It and its open evening are stored with the next change."""
    if len({member.id for member in party.members} - {""}) == len(party.members):
        return party
    evening, evenings = roster.evening(), roster.evenings
    party, edited = upgraded_party(party, evening, evenings.get(evening.id) if evening else {})
    roster.store.amend(roster.key, party.document())
    if edited is not evening:
        roster.store.amend(evenings.key(edited.id), edited.document())
    return party
