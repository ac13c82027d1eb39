"""Incarna, as the shared layers see it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hazards_core.engine.values import replace
from hazards_core.schema.finding import Finding
from hazards_core.schema.game import Game
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Measure, Scenario

from .audit import incarna_findings
from .book import BOOK
from .matchups import SHORT_LABELS, against_samples, matchups
from .party import IncarnaParty
from .scenarios.chi import Chi
from .scenarios.exhaustion import Exhaustion
from .scenarios.journey import Journey
from .scenarios.load import Load

# Our own sample characters for Incarna, as changes to the scenario's.
BEARERS = {
    "a small, weak bearer": {"size_factor": 2, "strength_modifier": -1},
    "an average human": {"size_factor": 3, "strength_modifier": 0},
    "a strong human": {"size_factor": 3, "strength_modifier": 4},
}
ADEPTS = {"a novice": {"proficiency": 2, "aptitude": 1}, "a master": {"proficiency": 5, "aptitude": 5}}


class Incarna(Game):
    book = BOOK
    folder = Path(__file__).parent
    kinds = {  # noqa: RUF012  (never changed)
        Load: "encumbrance",
        Exhaustion: "exhaustion",
        Journey: "journey",
        Chi: "chi",
    }
    party = IncarnaParty
    ui = "workbook.incarna.game:IncarnaUI"
    target = "DC"
    first_inputs = ("strength_modifier", "simple", "aptitude", "max_hp")

    def cast(self, scenario: Scenario) -> dict[str, Scenario]:
        if isinstance(scenario, Journey):
            names = [who.name for who in scenario.walkers()]
            told_apart = (f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1))
            return {
                f"{name} alone": replace(scenario, party=(traveller,))
                for name, traveller in zip(told_apart, scenario.party, strict=True)
            }
        if not isinstance(scenario, Load | Chi):
            return super().cast(scenario)
        samples = BEARERS if isinstance(scenario, Load) else ADEPTS
        changed = {
            name: replace(scenario, character=replace(scenario.character, **scores)) for name, scores in samples.items()
        }
        return {"your character": scenario, **changed}

    def hazards(self, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        return matchups(self.example)

    def against_samples(self, name: str, scenario: Scenario) -> Iterator[Matchup]:
        return against_samples(name, scenario)

    def short_measures(self, scenario: Scenario) -> Mapping[str, Measure]:
        measures = sorted(scenario.measures().items(), key=lambda pair: pair[1].unit != "chance")
        return {name: each._replace(label=SHORT_LABELS.get(name, each.label)) for name, each in measures}

    def audit(self, house_rules: Overlay, character: None = None) -> list[Finding]:
        route = self.example("sample-route")
        assert isinstance(route, Journey)
        return list(incarna_findings(house_rules, route))
