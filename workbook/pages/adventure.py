"""A first adventure: choose, roll, and see afterwards how the odds moved."""

from itertools import takewhile
from random import Random, randrange
from typing import Annotated, Any, ClassVar

from hazards_core.engine.notation import as_dice
from hazards_core.engine.table import Face
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import ListOf, Whole
from hazards_core.schema.records import Record
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook

from ..immortal_legacy import views
from ..immortal_legacy.adventure.narration import Narration
from ..immortal_legacy.adventure.pictures import PLACES, UNROLLED, adventure_scene
from ..immortal_legacy.playback import Playback
from ..learning.adventure import (
    HERO,
    SCENES,
    STORY,
    best_chance,
    chance_of_dying,
    hindsight,
    luck_and_choice,
    ordeal_of,
    story_of,
)
from ..ui.component import once_per_screen
from ..ui.editor import SEEDS
from ..ui.effects import Effects, Focus
from ..ui.page import Page
from ..ui.scene import Reel, Scene
from ..ui.widget import PageWidget


class Inputs(Record):
    house_rules: Annotated[Overlay, HouseRules(BOOK)] = ()
    choices: Annotated[tuple[int, ...], ListOf("Choices", Whole("Choice", 1, 2), most=len(SCENES))] = ()
    dice: Annotated[tuple[Face, ...], ListOf("Dice", TypedFace(), most=2_000)] = ()
    scene: Annotated[int, Whole("Scene", 1, len(SCENES))] = 1


class AdventureModel(Page[Inputs]):
    slug = "adventure"
    shape = Inputs
    is_for_players = True
    carried: ClassVar = {BOOK.game: "house_rules"}

    @property
    def book(self) -> Rulebook[Any]:
        return BOOK

    def view(self, inputs: Inputs) -> dict[str, Any]:
        choices, house = inputs.choices, inputs.house_rules
        number = max(len(choices), min(inputs.scene, len(choices) + 1))
        scene, chosen = SCENES[number - 1], len(choices) == number
        rolled = as_dice(BOOK.under(house).check.die)
        dice = tuple(takewhile(lambda face: face.value in rolled.odds, inputs.dice))  # the dice may have changed since
        ordeal, story = story_of(choices, house, dice)
        before = ordeal_of(choices[: number - 1], house, dice).play()
        question, log = story.play.waiting, story.log[len(before.log) :]
        choice = scene["choices"][choices[-1] - 1] if chosen else None
        over = chosen and not question and (story.body.dead or number == len(SCENES))
        things = [each["choices"][taken - 1].get("gives") for each, taken in zip(SCENES, choices, strict=False)]

        def narrate(step: int | None) -> Narration:
            playback = Playback(story, HERO, self.stamp, step, len(before.log))
            return Narration(playback, before.body, list(filter(None, things)))

        at_rest = narrate(None)
        told, ending = at_rest.told(choice) if choice else "", at_rest.ending() if over else ""
        headline = (
            " ".join(filter(None, [told, ending, f"Next: {question.name}." if question else ""])) or scene["text"]
        )
        return {
            "headline": headline,
            "tale": STORY,
            "hero": HERO,
            "number": number,
            "scenes": len(SCENES),
            "scene": scene,
            "choice": choice,
            "told": told,
            "narrate": narrate,
            "risk": lambda taken: chance_of_dying([*choices, taken], house, before.play.faces),
            "question": question,
            "unfit": f"{rolled.spoken} cannot roll {inputs.dice[len(dice)].value}" if dice != inputs.dice else "",
            "log": log,
            "story": story,
            "ordeal": ordeal,
            "card": views.story_card(story, HERO),
            "luck_and_choice": luck_and_choice,
            "forks": hindsight(choices, house, story.play.faces) if over else None,
        }

    def scene(self) -> Scene:
        view = self.context
        now = view["narrate"](self.step)
        playback = now.playback
        if not view["choice"]:
            alt = f"{view['scene']['title']}. You are {playback.outcome()}"
            return Scene(PLACES, view["scene"]["place"], alt, {"it": playback})
        scene = adventure_scene(view["choice"], now)
        if self.step is not None:
            return scene
        rolls = [note.roll for note in playback.notes if note.roll and scene.macro not in UNROLLED][-2:]
        said = f"{playback.card.state} {playback.card.detail}".strip() + "."
        return scene._replace(reel=Reel(playback.step, len(playback.notes), "", said, rolls))

    def on_choose(self, number: int) -> Effects:
        if not self.context["choice"]:
            self.entered.put("choices", [*self.inputs.choices, number])
            yield Focus("now")

    @once_per_screen
    def on_face(self, face: int) -> None:
        if self.context["question"]:
            self.entered.put("dice", [*(each.value for each in self.context["story"].play.faces), face])

    @once_per_screen
    def on_roll(self) -> None:
        if question := self.context["question"]:
            self.on_face(question.dice.roll(Random(randrange(SEEDS))))

    def on_finish(self) -> None:
        self.entered.put("dice", [face.value for face in self.context["ordeal"].play(randrange(SEEDS)).play.faces])

    def on_onward(self) -> Effects:
        self.entered.put("scene", len(self.inputs.choices) + 1)
        yield Focus("scene")

    def on_restart(self) -> Effects:
        for path in ("choices", "dice", "scene"):
            self.entered.put(path, None)
        yield Focus("scene")

    def summary(self) -> str:
        return f"By the best route, the chance of arriving is {best_chance((), (), ()):.1%}."


class AdventurePage(PageWidget):
    model = AdventureModel
