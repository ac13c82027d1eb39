"""How many does an outbreak take?"""

from random import randrange
from typing import Annotated, Any, ClassVar

from hazards_core import example
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.outbreak import Outbreak, ranges
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.immortal_legacy.samples import ILLNESSES
from hazards_core.schema.records import Part

from ..immortal_legacy.village import village
from ..timeline import odds_charts
from ..timeline.character_panel import CharacterPanel
from ..timeline.shelving import Shelving
from ..ui.challenge import Challenge
from ..ui.charts import Plot, Series, number
from ..ui.editor import SEEDS, Editor
from ..ui.effects import Effects, OfferUndo
from ..ui.raw_inputs import Edited
from ..ui.scene import Scene
from ..ui.widget import PageWidget

POINTS = 60


class Inputs(Edited):
    scenario: Annotated[Outbreak, Part("", Outbreak)]


CHALLENGES = (
    Challenge("party", "Cut the people to 5, for a party.", lambda inputs, view: inputs.scenario.people <= 5),
    Challenge(
        "contacts",
        "Raise the contacts until a typical outbreak reaches nine people in ten.",
        lambda inputs, view: (
            inputs.scenario.contacts > 2 and view["odds"].total_cases.median >= 0.9 * inputs.scenario.people
        ),
    ),
    Challenge(
        "food",
        "Let people share only food. Does it still spread?",
        lambda inputs, view: inputs.scenario.mixing == "food",
    ),
)


class DiseaseModel(Editor[Inputs]):
    slug = "disease"
    shape = Inputs
    shelf = Shelving()
    challenges = CHALLENGES
    first_example = "ash-pox-in-the-village"
    carried: ClassVar = {"character": "scenario.character"}
    character = CharacterPanel(("vitality",), "scenario.character")
    ours: ClassVar = {name: illness for name, illness in ILLNESSES.items() if illness.transmission}

    def scene(self) -> Scene:
        odds, people = self.context["odds"], self.inputs.scenario.people
        return village(odds, people, self.step)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        outbreak = inputs.scenario
        odds = outbreak.odds()
        few = 3 * outbreak.sick
        last = outbreak.until // DAY
        days = sorted({*range(0, last, -(-last // POINTS)), last})
        ill, dead = ranges(odds.ill[days]), ranges(odds.dead[days])
        lines = [
            Series("Ill (median)", [each.median for each in ill]),
            Series("Dead (median)", [each.median for each in dead], "second"),
            Series("Dead, in a bad run (1 in 10)", [each.high for each in dead], "fourth"),
        ]
        labels = [f"Day {day}" for day in days]
        toll = odds.death_toll().map(lambda deaths: (deaths, "dead"))
        story = outbreak.case((replace(outbreak.illness, caught=True), *outbreak.events)).play(outbreak.seed)
        ends = next((time for time, body in story.play.states[1:] if not body.bouts), story.play.time)
        return {
            "headline": odds.sentence(),
            "odds": odds,
            "rules": BOOK.under(outbreak.house_rules),
            "facts": [
                (f"Runs that stop within {few} cases", f"{(odds.cases[-1] <= few).sum()} of {odds.runs}"),
                *odds.rows(),
                ("Cases that end in death", odds.fatality),
            ],
            "chart": Plot("outbreak", "The outbreak, day by day", "Days", "People", labels, lines, x=days, say=number),
            "toll": odds_charts.spread_chart(
                "toll", f"The death toll, over {odds.runs} runs", "Deaths", toll, {"dead": "Share of runs"}
            ),
            "case": [note for note in story.log if note.time <= ends],
        }

    def before_answer(self) -> None:
        """Our title names our illness, so it goes when that does."""
        was, ours = self.inputs.scenario, example(self.first_example).title
        if self.entered.get("scenario.title") == ours and self.entered.get("scenario.illness.name") != was.illness.name:
            self.entered.put("scenario.title", None)

    def on_disease(self, name: str) -> Effects:
        yield OfferUndo(f"Loaded {name}.")
        self.entered.put("scenario.illness", ILLNESSES[name].write())
        self.entered.put("scenario.title", None)

    def on_reroll(self) -> None:
        self.entered.put("scenario.seed", randrange(SEEDS))


class DiseasePage(PageWidget):
    model = DiseaseModel
