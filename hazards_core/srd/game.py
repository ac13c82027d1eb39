"""Fifth edition, as the shared layers see it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from hazards_core.engine.dice import Die, throw_of
from hazards_core.engine.values import replace
from hazards_core.schema.fields import count
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.calibration import Neighbour, risk_of
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.mechanics import Score, Track
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS

from .body import Body, Event
from .book import BOOK, CALENDAR, Rules
from .character import ABILITIES, TESTS, Character
from .checks import INSPIRATION, check
from .easing import SrdEasing
from .hardships import KINDS, Hardship, Start, Stop, first_turn, numbers_of
from .harm import Dying, Exhaust, Heal, Hurt, Rest, Rested, Resting, Sleep, Stabilise, Stable, settled
from .injuries import POISONS, Burning, Extinguish, Fall, Ignite, Poison
from .samples import CHARACTERS

HEIGHTS = range(10, 201, 10)
ROUNDS = range(1, 13)
TURNS = 16  # of a hardship: enough to wear down most of the samples
AFTERMATH = CALENDAR.minute  # long enough for the death saves
HIGHEST_SCORE = 20  # that a player can raise an ability to


class FifthEdition(TimelineGame):
    book, body, skills, points, usual_target = BOOK, Body, TESTS, INSPIRATION, 12
    folder = Path(__file__).parent
    ui = "workbook.srd.game:FifthEditionUI"
    samples: ClassVar = CHARACTERS
    first_inputs = ("height", "until", "max_hp")
    tracks: ClassVar = {"hp": Track("HP", harm=-1), "exhaustion": Track("Exhaustion", is_level=True)}
    events: ClassVar = {
        Fall: "A fall",
        Hurt: "Damage",
        Ignite: "Catch fire",
        Extinguish: "Put out the fire",
        Poison: "A poison",
        Start: "A hardship starts",
        Stop: "A hardship ends",
        Exhaust: "Exhaustion",
        Stabilise: "An ally's first aid",
        Heal: "Healing",
        Rest: "A Long Rest",
        Sleep: "A Long Rest ends",
    }
    running: ClassVar = {
        Hardship: "A hardship",
        Burning: "Burning",
        Dying: "Dying",
        Stable: "Stable",
        Resting: "Taking a Long Rest",
        Rested: "A recent Long Rest",
    }
    settled, easing = staticmethod(settled), SrdEasing
    raising_note = f"We take a point to raise any one ability score by 1, up to {HIGHEST_SCORE}."

    @property
    def controlled(self) -> Mapping[str, Score]:
        return dict.fromkeys(ABILITIES, Score(HIGHEST_SCORE))

    def die(self, rules: Rules) -> Die:
        return throw_of(rules.check.die)

    def check(self, body: Body, table: Any, skill: str, target: int, bonus: int = 0) -> tuple[Body, bool]:
        return check(body, table, skill, target, bonus=bonus)

    def spends_at_best(self, character: Character) -> bool:
        return character.spend_inspiration == "best"

    def status(self, body: Body, rules: Rules) -> str:
        return DEAD if body.dead else CONSCIOUS if body.hp else UNCONSCIOUS

    def hurts(self, body: Body, rules: Rules) -> list[str]:
        held = {("level of exhaustion", "levels of exhaustion"): body.exhaustion}
        held |= {("death save passed", "death saves passed"): body.successes}
        held |= {("death save failed", "death saves failed"): body.failures}
        return [f"{body.hp} HP", *(count(number, *nouns) for nouns, number in held.items() if number)]

    def fresh_body(self, character: Character, rules: Rules) -> Body:
        hp = character.max_hp if character.hp is None else character.hp
        return Body(
            hp=0 if character.died_of else hp, exhaustion=character.exhaustion, inspiration=character.inspiration
        )

    def tracks_of(self, body: Body, character: Character, rules: Rules) -> dict[str, Any]:
        return super().tracks_of(body, character, rules) | {"hp": body.hp if body.hp < character.max_hp else None}

    def cases(self, character: Character | None = None) -> Iterator[Scenario]:
        """Each hazard at a middling dose, for one character and then for the hero, and then the listed cases."""
        for who in (character or self.ordinary, CHARACTERS["hero"]):
            for each in self._matchups(who, [()]):
                yield each.at(each.doses[len(each.doses) // 3] if each.doses else None)
        yield from super().cases(character)

    def hazards(self, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        for same_hazard in zip(*(self._matchups(who, rule_sets) for who in CHARACTERS.values()), strict=True):
            yield from same_hazard

    def audited(self, house_rules: Overlay, character: Character) -> Iterator[Matchup]:
        character.validate_under(BOOK.under(house_rules))
        return (each._replace(who="") for each in self._matchups(character, [house_rules]))

    def ladders(self, blank: Any, risk: str) -> Iterator[list[Neighbour]]:
        for each in self._matchups(blank.character, [blank.house_rules]):
            ladder = []
            for dose in each.doses or [None]:
                ordeal: Any = replace(each.at(dose), house_rules=blank.house_rules)
                dosed = "" if dose is None else " " + each.dosed.format(ordeal.input(each.path).field.show(dose))
                ladder.append(Neighbour(each.hazard + dosed, risk_of(ordeal.odds(), risk), ordeal))
            yield ladder

    def _matchups(self, who: Character, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        """The doses are ours. A hardship is read at each of its turns."""

        def met(name: str, until: int, *events: Event) -> Matchup:
            return Matchup(name, who.name, self.ordeal(title=name, until=until, character=who, events=events))

        for name, water in (("A fall", False), ("A fall into water", True)):
            fall = met(name, AFTERMATH, Fall(height=HEIGHTS[-1], water=water))
            yield fall._replace(path="events.1.height", doses=HEIGHTS, dosed="from {}")
        yield met("Burning", ROUNDS[-1], Ignite())._replace(path="until", doses=ROUNDS)
        for what in POISONS:
            yield met(what.capitalize(), AFTERMATH, Poison(what=what))
        down = Hurt(damage=who.max_hp)
        yield met("Dropping to 0 HP", AFTERMATH, down)
        yield met("Dropping to 0 HP, with first aid", AFTERMATH, down, Stabilise(at=1, repeat=1))
        for what, kind in KINDS.items():
            every = [BOOK.under(rules) for rules in rule_sets]
            turns = (
                first_turn(what, who, it) + n * numbers_of(what, it).interval for it in every for n in range(TURNS)
            )
            times = sorted({min(time, CALENDAR.longest) for time in turns})
            yield met(kind.cause.capitalize(), times[-1], Start(what=what))._replace(path="until", doses=times)
