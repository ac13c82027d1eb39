"""Can I survive this drop?"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Annotated, Any, NamedTuple

from hazards_core.engine.chance import Chance
from hazards_core.engine.table import RealTable
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import RACES
from hazards_core.immortal_legacy.hazards.falling import TRADES, Fall, Landing, total_field
from hazards_core.immortal_legacy.mechanics import body_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import status
from hazards_core.schema.fields import HIGHEST, Choice, Flag, Height
from hazards_core.schema.lengths import METRES_IN_A_FOOT, feet
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import playback_of
from ..immortal_legacy.situation import Situation
from ..timeline import odds_charts, verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.charts import Plot, Series
from ..ui.effects import Effects, OfferUndo
from ..ui.scene import Scene
from ..ui.widget import PageWidget

BOOK_EXAMPLE = {"height": "70 ft", "gymnastics_total": 22, "guard_total": 17, "soft": None, "guard": None}
NAMES = {CONSCIOUS: "Walk away", UNCONSCIOUS: "Knocked out", DEAD: "Dead"}
POINTS = 40


class Inputs(Situation):
    height: Annotated[int, Height("Height")] = 60
    soft: Annotated[bool, Flag("Land on something soft")] = False
    guard: Annotated[str, Choice("Trade stages with Guard for", TRADES)] = "least-damage"
    gymnastics_total: Annotated[int | None, total_field("Gymnastics")] = None
    guard_total: Annotated[int | None, total_field("Guard")] = None

    @property
    def fall(self) -> Fall:
        totals: dict[str, Any] = {"gymnastics_total": self.gymnastics_total, "guard_total": self.guard_total}
        return Fall(height=self.height, soft=self.soft, guard=self.guard, **totals)


class Heights(NamedTuple):
    """`safe` is the last height that is certainly walked away from, and `fatal` the first that surely kills."""

    heights: range
    chances: list[dict[str, Chance]]
    safe: int | None
    fatal: int | None


@lru_cache(maxsize=8)
def every_height(ordeal: Ordeal) -> Heights:
    @cache
    def chances(height: int) -> dict[str, Chance]:
        return ordeal.with_input("events.1.height", height).odds().statuses()

    top = 100
    while top < HIGHEST and not chances(top)[DEAD].certain:
        top = min(HIGHEST, top * 2)
    step = 5 * -(-top // (5 * POINTS))
    heights = range(0, top + 1, step)

    def first(test: Callable[[dict[str, Chance]], bool]) -> int | None:
        """To the foot, within the first charted step that passes."""
        found = next((height for height in heights if test(chances(height))), None)
        if not found:
            return found
        drops = range(found - step + 1, found + 1)
        return drops[bisect_left(drops, True, key=lambda height: test(chances(height)))]

    risky = first(lambda chance: not chance[CONSCIOUS].certain)
    safe = heights[-1] if risky is None else risky - 1 if risky else None
    return Heights(heights, [chances(height) for height in heights], safe, first(lambda chance: chance[DEAD].certain))


def landing(inputs: Inputs, faces: Any) -> Landing:
    table = RealTable(inputs.rules, inputs.character, BOOK.wording, faces)
    return inputs.fall.land(body_of(inputs.character, inputs.rules), table)[1]


CHALLENGES = (
    Challenge(
        "safe",
        "Find the highest fall that you are sure to walk away from.",
        lambda inputs, view: 0 <= view["safe"] - inputs.height < 5,
    ),
    Challenge(
        "soft",
        "Find a way to be sure of living through a fall of {70 ft}.",
        lambda inputs, view: inputs.height >= 70 and not view["chances"][DEAD].possible,
    ),
    Challenge(
        "fatal",
        "Become our veteran, and find a height that is still certain death.",
        lambda inputs, view: inputs.character.name == "Veteran" and view["chances"][DEAD].certain,
    ),
)


class FallingModel(Calculator[Inputs]):
    slug = "falling"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("gymnastics", "guard"))

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.ordeal(0, inputs.fall)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        return ordeal.events[0].write()

    def scene(self) -> Scene:
        return scenes.cliff(playback_of(self), self.inputs.fall, "height")

    def view(self, inputs: Inputs) -> dict[str, Any]:
        story = inputs.story(self.scenario(inputs))
        landed = landing(inputs, story.play.faces)
        unrolled = replace(inputs, gymnastics_total=None, guard_total=None)
        odds = self.scenario(unrolled).odds()
        member = odds.members[0]
        damage = member.end.map(lambda body: (member.start.hp - body.hp, status(body, member.rules)))
        heights = every_height(self.scenario(replace(unrolled, height=0)))
        bands = [Series(name, [each[key] for each in heights.chances], key) for key, name in NAMES.items()]
        typed = None not in (inputs.gymnastics_total, inputs.guard_total)
        headline = f"From {feet(inputs.height)}, {verdicts.verdict(odds, 'walk away')}."
        if typed:
            headline = (
                f"With totals of {inputs.gymnastics_total} and {inputs.guard_total}, a fall of {feet(inputs.height)} "
                f"deals {landed.damage} damage and leaves you {story.status}."
            )
        races = {
            race: landing(replace(inputs, character=replace(inputs.character, size=size)), story.play.faces).damage
            for race, size in RACES.items()
        }
        title, x = "Your chances at every height", heights.heights
        labels, here = [feet(height) for height in x], (inputs.height, feet(inputs.height))

        def curve(unit: str, scale: float) -> Plot:
            places, marker = [drop * scale for drop in x], (here[0] * scale, here[1])
            return Plot(
                "heights", title, f"Height in {unit}", "Chance", labels, bands, x=places, stacked=True, marker=marker
            )

        return {
            "headline": headline,
            "caveats": odds.caveats() if inputs.character.spend_fate != "never" else [],
            "aim": None if typed else Aim(self.scenario(unrolled), odds, "walk away"),
            "typed": typed,
            "safe": -1 if heights.safe is None else heights.safe,
            "chances": member.statuses(),
            "names": NAMES,
            "facts": [
                ("Sure to walk away", "from no height" if heights.safe is None else f"up to {feet(heights.safe, ',')}"),
                (
                    "Certain death",
                    f"not by {feet(HIGHEST, ',')}" if heights.fatal is None else f"from {feet(heights.fatal, ',')}",
                ),
                (
                    "Mean damage here",
                    f"{damage.mean(lambda outcome: outcome[0]).figure()} of your {member.start.hp} HP",
                ),
            ],
            "story": story,
            "card": views.story_card(story, inputs.character),
            "landing": landed,
            "races": races,
            "spread": odds_charts.spread_chart(
                "damage", f"The spread of damage from {feet(inputs.height)}", "Damage", damage, NAMES
            ),
            "curve": curve("feet", 1),
            "curve_in_metres": curve("metres", METRES_IN_A_FOOT),
        }

    def rules_shown(self) -> list[str]:
        return super().rules_shown() + (["fall.table"] if self.inputs.rules.fall.table else [])

    def on_book_example(self) -> Effects:
        yield OfferUndo("Loaded the book's example.")
        for path, value in BOOK_EXAMPLE.items():
            self.entered.put(path, value)

    def on_reroll(self) -> None:
        super().on_reroll()
        self.entered.put("gymnastics_total", None)
        self.entered.put("guard_total", None)


class FallingPage(PageWidget):
    model = FallingModel
