"""Can I carry all this?"""

from typing import Annotated, Any

from hazards_core.incarna.rules.encumbrance import CONDITIONS, Bearer, Burden, Item
from hazards_core.incarna.rules.exhaustion import effects
from hazards_core.incarna.scenarios.load import Load, sum_in_words
from hazards_core.schema.fields import count
from hazards_core.schema.lengths import feet
from hazards_core.schema.records import Part, slots_of

from ..incarna import scenes
from ..ui.challenge import Challenge
from ..ui.charts import Bars, Series, number
from ..ui.editor import Editor
from ..ui.parties import HasParty
from ..ui.scene import Scene
from ..ui.state import Edited
from ..ui.widget import PageWidget


class Inputs(Edited):
    scenario: Annotated[Load, Part("", Load)]


def advice(burden: Burden) -> str:
    if not burden.band:
        spare = burden.limits[0] - burden.load
        return f"There is room for {spare} more ENC." if spare else "One more ENC would be too much."
    things = [
        item.heading() + (f" ({number} of {item.count})" if item.count > 1 else "") for item, number in burden.to_drop()
    ]
    return f"To be {'only ' if burden.band > 1 else ''}{CONDITIONS[burden.band - 1]}, drop: {', '.join(things)}."


def gauge(burden: Burden) -> dict[str, Any]:
    """The four bands and the load, as percentages of one bar."""
    end = max(burden.limits[-1] + burden.capacity, burden.load)
    edges = [0, *burden.limits, end]
    names = ("Free", "Encumbered", "Dire", "Disastrous")
    bands = [(name, 100 * (high - low) / end, high) for name, low, high in zip(names, edges, edges[1:], strict=False)]
    return {"bands": bands, "load": 100 * burden.load / end}


CHALLENGES = (
    Challenge(
        "free",
        "Get free of the load with at least 4 ENC still on you.",
        lambda inputs, view: not view["answer"].burden.band and view["answer"].burden.load >= 4,
    ),
    Challenge(
        "mule",
        "Add a pack animal, and put something on it.",
        lambda inputs, view: any(animal.load for animal in view["answer"].animals),
    ),
    Challenge(
        "worst",
        "Become disastrously encumbered.",
        lambda inputs, view: view["answer"].burden.condition == CONDITIONS[-1],
    ),
)


class EncumbranceModel(HasParty[Inputs], Editor[Inputs]):
    slug = "encumbrance"
    shape = Inputs
    challenges = CHALLENGES
    first_example = "a-fighters-pack"

    def scene(self) -> Scene:
        return scenes.pack(self.inputs.scenario, self.step)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        answer = inputs.scenario.odds()
        burden = answer.burden
        facts = [
            (
                "Can be Unfettered",
                "yes"
                if burden.can_be_unfettered
                else "no: " + ("senses are impeded" if burden.bearer.senses_impeded else "that needs no load at all"),
            )
        ]
        if answer.i20:
            facts[:0] = [
                ("Speed", f"{feet(burden.speed)} of {feet(burden.bearer.speed)}"),
                (
                    "Exhaustion",
                    ", ".join([count(burden.exhaustion, "measure"), *effects(burden.exhaustion, burden.rules)]),
                ),
                ("The load gives disadvantage on", ", ".join(burden.disadvantages) or "nothing"),
            ]
        weighed = sorted((each for each in burden.items if each.enc), key=lambda each: -each.enc)[:6]
        bars = [Series("ENC", [each.enc for each in weighed])]
        labels = [each.item.heading() for each in weighed]
        return {
            "headline": answer.sentence(),
            "answer": answer,
            "facts": facts,
            "sum_in_words": sum_in_words,
            "advice": advice,
            "gauge": gauge,
            "chart": weighed and Bars("items", "The heaviest things", "Item", "ENC", labels, bars, say=number),
        }

    def on_member(self, name: str) -> None:
        member = self.member(name).write()
        self.offer_undo(f"This is now {name}, with what they carry.")
        self.entry.put("scenario.character", {key: member[key] for key in slots_of(Bearer) if key in member})
        self.entry.put("scenario.items", member.get("items"))

    def on_variant(self, variant: str) -> None:
        if variant == "icore" and self.entry.get("scenario.animals"):
            self.offer_undo("iCore has no EC for animals, so they were left behind.")
            self.entry.put("scenario.animals", None)
        self.entry.put("scenario.variant", variant)
        self.entry.put(
            "scenario.capacity", min(1000, self.context["answer"].burden.capacity) if variant == "icore" else None
        )

    def on_hand_over(self, item: int, animal: int) -> None:
        self._move_item(f"scenario.items.{item}", self.inputs.scenario.character, f"scenario.animals.{animal}.items")

    def on_take_off(self, item: int, animal: int) -> None:
        holder = self.inputs.scenario.animals[animal - 1]
        self._move_item(f"scenario.animals.{animal}.items.{item}", holder, "scenario.items")

    def _move_item(self, path: str, holder: Bearer, to: str) -> None:
        item = Item.read(self.entry.get(path))
        self.offer_undo(f"{item.heading()} is moved, and packed.")
        self.append(to, item.handed_on(holder).write(), opened=False)
        self.entry.put(path, None)


class EncumbrancePage(PageWidget):
    model = EncumbranceModel
