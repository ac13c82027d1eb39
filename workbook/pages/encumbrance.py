"""Can I carry all this?"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from hazards_core.errors import InputError
from hazards_core.incarna.rules.encumbrance import CONDITIONS, Bearer, Burden, Item
from hazards_core.incarna.rules.exhaustion import effects
from hazards_core.incarna.scenarios.load import Load, sum_in_words
from hazards_core.schema.fields import count
from hazards_core.schema.lengths import feet
from hazards_core.schema.records import Part, Record, slots_of

from ..incarna import scenes
from ..timeline.party import Parties
from ..ui.challenge import Challenge
from ..ui.charts import Bars, Series, number
from ..ui.component import once_per_screen
from ..ui.editor import Editor
from ..ui.effects import Effects, OfferUndo
from ..ui.raw_inputs import Edited
from ..ui.scene import Scene
from ..ui.widget import PageWidget


class Inputs(Edited):
    scenario: Annotated[Load, Part("", Load)]


def advice(burden: Burden) -> list[str]:
    """What to drop for each lighter band, or how much room there is."""
    if not burden.band:
        spare = burden.limits[0] - burden.load
        return [f"There is room for {spare} more ENC." if spare else "One more ENC would be too much."]
    lines: dict[int, str] = {}  # by the band that each reaches, since one heavy thing may clear several
    for band in reversed(range(burden.band)):
        dropped = burden.to_drop(band)
        things = (
            item.heading() + (f" ({number} of {item.count})" if item.count > 1 else "") for item, number in dropped
        )
        reached = burden.without(dropped).band
        lines.setdefault(
            reached, f"To be {'only ' if reached else ''}{CONDITIONS[reached]}, drop: {', '.join(things)}."
        )
    return [lines[band] for band in sorted(lines, reverse=True)]


def place_of(shown: Sequence[Record], number: int, typed: list[Any]) -> int | None:
    """Where in the form, from 1, is the record that the answer has at `number`. They differ while a box is bad."""
    wanted, no_pack = shown[number - 1], {"items": None}  # an animal is the same, whatever it carries
    for place in sorted(range(1, len(typed) + 1), key=lambda place: abs(place - number)):
        with suppress(InputError):
            if wanted.read(typed[place - 1] | no_pack) == wanted.read(wanted.write() | no_pack):
                return place
    return None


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


class EncumbranceModel(Editor[Inputs]):
    slug = "encumbrance"
    shape = Inputs
    parties = Parties()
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

    def on_member(self, name: str) -> Effects:
        member = self.parties.member(name).write()
        yield OfferUndo(f"This is now {name}, with what they carry.")
        self.entered.put("scenario.character", {key: member[key] for key in slots_of(Bearer) if key in member})
        self.entered.put("scenario.items", member.get("items"))

    def on_variant(self, variant: str) -> Effects:
        if variant == "icore" and self.entered.get("scenario.animals"):
            yield OfferUndo("iCore has no EC for animals, so they were left behind.")
            self.entered.put("scenario.animals", None)
        self.entered.put("scenario.variant", variant)
        self.entered.put(
            "scenario.capacity", min(1000, self.context["answer"].burden.capacity) if variant == "icore" else None
        )

    @once_per_screen
    def on_hand_over(self, item: int, animal: int) -> Effects:
        load = self.inputs.scenario
        return self._move_item(load.items, item, load.character, "scenario.items", self._pack_of(animal))

    @once_per_screen
    def on_take_off(self, item: int, animal: int) -> Effects:
        holder = self.inputs.scenario.animals[animal - 1]
        return self._move_item(holder.items, item, holder, self._pack_of(animal), "scenario.items")

    def _pack_of(self, animal: int) -> str | None:
        place = place_of(self.inputs.scenario.animals, animal, self.entered.get("scenario.animals", []))
        return f"scenario.animals.{place}.items" if place else None

    def _move_item(
        self, items: Sequence[Item], number: int, holder: Bearer, pack: str | None, to: str | None
    ) -> Effects:
        place = place_of(items, number, self.entered.get(pack, [])) if pack else None
        if not place or not to:
            self.require_answer("Nothing was moved.")
            return
        yield OfferUndo(f"{items[number - 1].heading()} is moved, and packed.")
        yield from self.edits.append(to, items[number - 1].handed_on(holder).write(), opened=False)
        self.entered.put(f"{pack}.{place}", None)


class EncumbrancePage(PageWidget):
    model = EncumbranceModel
