"""Immortal Legacy, as the shared layers see it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import ClassVar

from hazards_core.engine.values import replace
from hazards_core.schema.finding import Finding
from hazards_core.schema.game import Game
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.schema.shown import Shown

from .audit import LegacyAudit
from .book import BOOK
from .character import SMALLEST, Character
from .hazards.blows import Hurt
from .hazards.drain_records import DRAINS
from .hazards.drains import Start
from .matchups import SHORT_MEASURES, against_samples, matchups
from .ordeal import Ordeal
from .ordeal.evening import Evening
from .ordeal.one_roll import OneRoll
from .outbreak import Outbreak
from .party import LegacyParty, Member
from .quantities import LONGEST, Duration
from .samples import CHARACTERS, FARMER

CHECKS = 6  # about as many as it takes to fill the track


class ImmortalLegacy(Game):
    book = BOOK
    folder = Path(__file__).parent
    kinds: ClassVar = {Ordeal: "ordeal", Outbreak: "disease"}
    party = LegacyParty
    evening = Evening
    ui = "workbook.immortal_legacy.game:LegacyUI"
    target = "DL"
    first_inputs = ("height", "until", "people", "max_hp")
    time = Duration("Time")

    def cases(self, character: Character | None = None) -> Iterator[Scenario]:
        """The examples of one hazard, each drain alone, each Size and poison, our listed cases, and other examples."""
        own = character or FARMER
        examples = {path.stem: path.parent.name == "simple" for path in self.example_paths()}

        def for_them(name: str) -> Scenario:
            scenario = self.example(name)
            return replace(scenario, character=own) if scenario.has_one_character else scenario

        yield from (for_them(name) for name, simple in examples.items() if simple)
        for who, what in product((own, *CHARACTERS.values()), DRAINS):
            drain = Ordeal(title=BOOK.groups[what], until=LONGEST, character=who, events=(Start(what=what),))
            for check in drain.checks_ahead(CHECKS)[-1:]:
                yield replace(drain, until=check.time + getattr(BOOK.values, what).interval)
        for size, hp in enumerate(BOOK.values.body.hp_by_size, SMALLEST):
            blow = Hurt(damage=hp)
            yield Ordeal(title="A blow that takes every HP", until=0, character=Character(size=size), events=(blow,))
        for level in range(1, len(BOOK.values.poison.damage) + 1):
            yield for_them("a-snake-bite").change(level=level)
        yield from self.listed_cases()
        yield from (for_them(name) for name, simple in examples.items() if not simple)

    def cast(self, scenario: Scenario) -> dict[str, Scenario]:
        assert isinstance(scenario, Ordeal | Outbreak)
        if isinstance(scenario, Ordeal) and scenario.party:
            return {
                member.name or f"member {number}": replace(
                    scenario,
                    party=(member,),
                    **scenario.share_of(number - 1),
                    events=tuple(replace(scenario.events[place - 1], who=()) for place in _befalling(scenario, member)),
                )
                for number, member in enumerate(scenario.party, 1)
            }
        others = {sample.name: sample for sample in CHARACTERS.values() if sample != scenario.character}
        own = scenario.character.name
        everyone = {own if own and own not in others else "your character": scenario.character, **others}
        return {name: replace(scenario, character=who) for name, who in everyone.items()}

    def cast_paths(self, scenario: Scenario, path: str) -> list[str | None]:
        if not (isinstance(scenario, Ordeal) and scenario.party and path.startswith("events.")):
            return super().cast_paths(scenario, path)
        _, number, key = path.split(".", 2)
        events = (_befalling(scenario, member) for member in scenario.party)
        return [f"events.{own.index(int(number)) + 1}.{key}" if int(number) in own else None for own in events]

    def one_roll_tables(self, scenario: Scenario) -> Sequence[Shown]:
        return [OneRoll(member) for member in scenario.odds().members] if isinstance(scenario, Ordeal) else []

    def hazards(self, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        return matchups(rule_sets)

    def against_samples(self, name: str, scenario: Scenario) -> Iterator[Matchup]:
        if isinstance(scenario, Ordeal) and not scenario.party:
            return against_samples(name, scenario)
        return super().against_samples(name, scenario)

    def short_measures(self, scenario: Scenario) -> Mapping[str, Measure]:
        return SHORT_MEASURES if isinstance(scenario, Ordeal) else super().short_measures(scenario)

    def audit(self, house_rules: Overlay, character: Character | None = None) -> list[Finding]:
        return LegacyAudit(Character.read(character or FARMER), house_rules).findings()


def _befalling(ordeal: Ordeal, member: Member) -> list[int]:
    """The numbers of the events that happen to one of a party."""
    return [number for number, each in enumerate(ordeal.events, 1) if each.befalls(member, ordeal.party)]
