"""Immortal Legacy's mechanics: how a character becomes a body and back, and how a body is said to be."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from hazards_core.engine.clock import Agenda
from hazards_core.engine.dice import Die
from hazards_core.engine.values import replace
from hazards_core.schema.fields import count
from hazards_core.schema.names import plain
from hazards_core.timeline.mechanics import Mechanics, Score, Track

from .body import Body, Effect, Mark, Table
from .book import BOOK, Rules
from .character import SKILLS, Character, MarksHeld
from .checks import check, die_of
from .fate import FATE
from .hazards.concoctions import Soothing, Vigour
from .hazards.drain_records import DRAINS
from .hazards.drains import Drain
from .hazards.effects import CARRIED_EFFECTS, ApChange, Continual, Dosed, Expiry, HeldStages, Sapping, SkillChange
from .hazards.illness import Course
from .hazards.poison import Spent
from .hazards.symbiotes import Guest, guests_of
from .track import collapse, stage, status

HUMAN_BEST = 10  # of an attribute, and of ranks in a skill, by the wiki's "Skill check"
PARTS = (Course, Expiry, Guest, Sapping, Spent)  # what they belong to sets them going again
ADDS_UP = {HeldStages: "stages", Vigour: "stages", Soothing: "marks", ApChange: "change", SkillChange: "change"}


class LegacyMechanics(Mechanics):
    book, body, skills, points = BOOK, Body, SKILLS, FATE
    tracks: ClassVar = {
        "hp": Track("HP", harm=-1),
        "stage": Track("stage", is_level=True),
        "marks": Track("Death Marks"),
    }
    usual_target, rules_roll_amounts = 12, False
    status, settled = staticmethod(status), staticmethod(collapse)
    raising_note = (
        f"None goes past {HUMAN_BEST}, which the wiki gives as a human's best. Our sources put no price on a score, so "
        "we take a point to raise an attribute or a skill by 1. If their prices differ, try each sort by itself."
    )

    @property
    def controlled(self) -> Mapping[str, Score]:
        attributes = dict.fromkeys(SKILLS.values(), Score(HUMAN_BEST, "Attributes"))
        return attributes | dict.fromkeys(SKILLS, Score(HUMAN_BEST, "Skill ranks"))

    def die(self, rules: Rules) -> Die:
        return die_of(rules)

    def check(self, body: Body, table: Table, skill: str, target: int, bonus: int = 0) -> tuple[Body, bool]:
        return check(body, table, skill, target, "", "check.roll", bonus)

    def track(self, body: Body, rules: Rules, name: str) -> int:
        return body.hp if name == "hp" else stage(body, rules) if name == "stage" else len(body.marks)

    def hurts(self, body: Body, rules: Rules) -> list[str]:
        held = {"Death Mark": len(body.marks), "tiring stage": body.tiring}
        return [f"{body.hp} HP", *(count(number, noun) for noun, number in held.items() if number)]

    def summary(self, body: Body, rules: Rules) -> str:
        marks = count(len(body.marks), "Death Mark")
        return f"{status(body, rules).capitalize()} at stage {stage(body, rules)}, with {body.hp} HP and {marks}."

    def ongoing(self, body: Body, time: int, late: bool = True) -> list[str]:
        ills, lost = [f"ill with {bout.name}" for bout in body.bouts], [f"{body.mp_lost} MP lost"] * bool(body.mp_lost)
        return list(dict.fromkeys(filter(None, [*super().ongoing(body, time, late), *ills, *_in_force(body), *lost])))

    def validate_body(self, body: Body, character: Character, rules: Rules) -> None:
        """`tracks_of` keeps each within its range."""

    def has_standing_plan(self, character: Character) -> bool:
        return character.spend_fate != "never"

    def spends_at_best(self, character: Character) -> bool:
        return character.spend_fate == "best"

    def body_tracks(self) -> Sequence[str]:
        return "hp", "tiring", "marks", "fate", "mp_lost"

    def fresh_body(self, character: Character, rules: Rules) -> Body:
        if character.died_of:
            return Body(hp=character.hp or 0)
        return Body(
            hp=character.full_hp(rules) if character.hp is None else character.hp,
            tiring=character.stages,
            marks=tuple(sorted(_mark(held) for held in character.marks for _ in range(held.count))),
            mp_lost=character.mp_lost,
            fate=min(rules.fate.start, rules.fate.most) if character.fate is None else character.fate,
        )

    def started(self, things: Sequence[Any], body: Any, table: Table) -> Any:
        if not things:
            return body
        # Drains come first, so that an effect which holds one finds it as it was.
        body = super().started(sorted(things, key=lambda thing: not isinstance(thing, Drain)), body, table)
        drains = tuple(replace(drain, was_carried=True) for drain in body.drains)
        # An illness's marks took over their tiring stages when they came, and do not do so again.
        room = table.rules.knockout.stages - len(body.marks)
        tiring = 0 if body.dead else max(body.tiring, min(table.character.stages, room))
        return replace(body, drains=drains, tiring=tiring)

    def tracks_of(self, body: Body, character: Character, rules: Rules) -> dict[str, Any]:
        own = {bout.mark for bout in body.bouts}
        marks = Counter(mark for mark in body.marks if mark not in own)
        has_spent = body.fate != self.fresh_body(character, rules).fate
        return {
            "hp": body.hp if body.hp < character.full_hp(rules) else None,
            "stages": min(body.tiring, rules.knockout.stages),
            "fate": min(body.fate, rules.fate.most) if has_spent else character.fate,
            "mp_lost": body.mp_lost,
            "marks": tuple(
                MarksHeld(cause=mark.cause or None, count=number, illness=mark.illness, lingering=mark.lingering)
                for mark, number in marks.items()
            ),
        }

    def running_on(self, body: Body, clock: Agenda) -> Iterator[Any]:
        """Those of one kind are in the order of their turns."""
        hosts = [*body.bouts, *(guest.symbiote for guest in guests_of(body))]
        sources = dict.fromkeys(
            each.source for each in body.effects if type(each.effect) in CARRIED_EFFECTS.records.values()
        )
        hosts += [Dosed(name=each.name, source=each) for each in sources if all(each != host.source for host in hosts)]
        began = [process.source for process in body.processes] + [host.source for host in hosts]
        drains = sorted(body.drains, key=lambda drain: drain.order)
        for timer in (*drains, *body.doses, *body.processes, *body.expiries, *body.nights):
            if not isinstance(timer, PARTS) and clock.turn_of(timer) is not None:
                yield timer
        yield from sorted(hosts, key=lambda host: began.index(host.source))
        yield from body.paused


MECHANICS = LegacyMechanics()
body_of, carrying, ongoing = MECHANICS.body_of, MECHANICS.carrying, MECHANICS.ongoing


def _mark(held: MarksHeld) -> Mark:
    cause = held.cause or ""
    return Mark(DRAINS.get(plain(cause), cause), held.illness, held.lingering)


def _in_force(body: Body) -> Iterator[str]:
    """A body's effects in words. Those that add up are given as their sum."""
    alike: dict[Effect, list[Effect]] = {}
    for effect in (active.effect for active in body.effects):
        key = ADDS_UP.get(type(effect))
        alike.setdefault(replace(effect, lasts=None, **({key: 1} if key else {})), []).append(effect)
    for effect, copies in alike.items():
        if key := ADDS_UP.get(type(effect)):
            effect = replace(effect, **{key: sum(getattr(each, key) for each in copies)})
        yield effect.words() + (f" ×{len(copies)}" if copies[1:] and isinstance(effect, Continual) else "")
