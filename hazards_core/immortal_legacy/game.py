"""Immortal Legacy, as the shared layers see it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import ClassVar

from hazards_core.engine.values import replace
from hazards_core.schema.finding import Claim, Finding
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure, Scenario
from hazards_core.timeline.game import TimelineGame

from .audit import LegacyAudit
from .book import BOOK
from .character import SMALLEST, Character
from .claims import claims
from .hazards.blows import Hurt
from .hazards.drain_records import DRAINS
from .hazards.drains import Start
from .matchups import AFFLICTED, audited, endless_doses, ladders, matchups
from .mechanics import LegacyMechanics
from .ordeal import Ordeal
from .ordeal.easing import LegacyEasing
from .outbreak import Outbreak
from .party import LegacyParty
from .promises import promises
from .quantities import LONGEST
from .samples import CHARACTERS, FARMER

SHORT_MEANS = {"damage": "Mean HP lost", "stage": "Mean stage"}
CHECKS = 6  # about as many as it takes to fill the track


class ImmortalLegacy(LegacyMechanics, TimelineGame):
    folder = Path(__file__).parent
    ui = "workbook.immortal_legacy.game:LegacyUI"
    samples: ClassVar = CHARACTERS
    first_inputs = ("height", "until", "people", "max_hp")
    party, easing = LegacyParty, LegacyEasing
    ladders = staticmethod(ladders)
    promises = staticmethod(promises)

    def __init__(self) -> None:
        super().__init__()
        self.kinds = {**self.kinds, Outbreak: "disease"}

    @property
    def ordinary(self) -> Character:
        return FARMER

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

    def hazards(self, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        return matchups(self, rule_sets)

    def against_samples(self, name: str, scenario: Scenario) -> Iterator[Matchup]:
        if isinstance(scenario, Ordeal) and (doses := endless_doses(scenario)):
            return self.everyone(name, replace(scenario, runs_on=False), doses)
        return super().against_samples(name, scenario)

    def short_measures(self, scenario: Scenario) -> Mapping[str, Measure]:
        measures = dict(super().short_measures(scenario))
        if not isinstance(scenario, Ordeal):
            return measures
        means = {name: measures.pop(name)._replace(label=label) for name, label in SHORT_MEANS.items()}
        return {**measures, "afflicted": AFFLICTED, **means}

    def audited(self, house_rules: Overlay, character: Character) -> Iterator[Matchup]:
        character.validate_under(BOOK.under(house_rules))
        return audited(super().audited(house_rules, character), character, house_rules)

    def claims(self, character: Character) -> list[Claim]:
        return claims(character)

    def audit(self, house_rules: Overlay, character: Character | None = None) -> list[Finding]:
        return LegacyAudit(Character.read(character or FARMER), house_rules).findings()
