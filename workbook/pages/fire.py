"""How long have I got, on fire?"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.hazards.fire import SMALL_WAYS, WAYS, Extinguish, Ignite, ap_to_put_out, engulfed
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import status
from hazards_core.schema.fields import Choice, Whole, count
from hazards_core.timeline.outcome import Story
from hazards_core.timeline.state import CONSCIOUS, DEAD

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import playback_of
from ..immortal_legacy.situation import ALLY, Situation
from ..timeline import verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.charts import Plot, Series
from ..ui.scene import Scene
from ..ui.widget import PageWidget

MOST_ROUNDS = 120
ONE_TELLING = "The picture and everything below are one way that it can go, and count all of the HP that you lose."


class Inputs(Situation):
    round: Annotated[int, Whole("Put it out in round", 1, MOST_ROUNDS)] = 3
    how: Annotated[str, Choice("How", {**WAYS, "never": "Do nothing"})] = "roll"
    ally: Annotated[bool, ALLY] = False


class Round(NamedTuple):
    """One round of a fire that nobody puts out. `before` and `after` are statuses."""

    number: int
    rate: int
    total: int
    hp: int
    engulfed: bool
    ap: int
    before: str
    after: str


def rounds_of(story: Story) -> list[Round]:
    rules, start, rounds = story.rules, story.play.at(0), []
    for number in range(1, MOST_ROUNDS + 1):
        before, after = story.play.at(number - 1), story.play.at(number)
        if before.flames is None:
            break
        rate, states = before.flames, (status(before, rules), status(after, rules))
        rounds.append(
            Round(
                number, rate, start.hp - after.hp, after.hp, engulfed(rate, rules), ap_to_put_out(rate, rules), *states
            )
        )
    return rounds


def is_only_fire(story: Story) -> bool:
    """Whether nothing that the character came with, such as a poison, plays a part."""
    return all(note.rule.startswith(("fire.", "hp.")) and not note.roll for note in story.log)


CHALLENGES = (
    Challenge(
        "water",
        "Put it out with water, while water still works.",
        lambda inputs, view: inputs.how == "water" and view["out"],
    ),
    Challenge(
        "last",
        "Put it out in the very round that would have killed you.",
        lambda inputs, view: view["out"] == len(view["rounds"]) and view["rounds"][-1].after == DEAD,
    ),
    Challenge(
        "late",
        "Try a cloth when it is already too late for one.",
        lambda inputs, view: inputs.how == "cloth" and engulfed(view["tried"].flames or 0, inputs.rules),
    ),
)


class FireModel(Calculator[Inputs]):
    slug = "fire"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(())

    @property
    def has_dice(self) -> bool:  # type: ignore[override]
        return any(note.roll for note in self.context["story"].log)

    def scenario(self, inputs: Inputs) -> Ordeal:
        if inputs.how == "never":
            return inputs.ordeal(MOST_ROUNDS, Ignite())
        return inputs.ordeal(
            MOST_ROUNDS, Ignite(), Extinguish(at=inputs.round - 1, how=inputs.how, unaided=not inputs.ally)
        )

    def stamp(self, note: Note) -> str:
        return f"Round {number}" if (number := scenes.round_of_fire(note)) else "At the start"

    def scene(self) -> Scene:
        return scenes.flames(playback_of(self), [each.rate for each in self.context["rounds"]])

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = self.scenario(inputs)
        unchecked, story = inputs.story(inputs.ordeal(MOST_ROUNDS, Ignite())), inputs.story(ordeal)
        rounds, tried = rounds_of(unchecked), story.play.at(inputs.round - 1)
        out = not tried.dead and tried.flames is None
        if is_only_fire(story) and is_only_fire(unchecked):
            headline, caveats, aim = self.headline(inputs, story, rounds, out), [], None
        else:
            odds = ordeal.odds()
            plan = "Left to burn" if inputs.how == "never" else f"{WAYS[inputs.how]} in round {inputs.round}"
            headline = f"{plan}: with what ails you already, {verdicts.verdict(odds)}.{verdicts.not_over(odds)}"
            caveats, aim = [*odds.caveats(), ONE_TELLING], Aim(ordeal, odds)

        def last(test: Callable[[Round], bool]) -> str:
            found = [each.number for each in rounds if test(each)]
            return (
                "none"
                if not found
                else f"beyond round {MOST_ROUNDS}"
                if found[-1] == MOST_ROUNDS
                else f"round {found[-1]}"
            )

        times = list(range(len(rounds) + 1))
        lines = [Series("Left to burn", [max(0, unchecked.play.at(time).hp) for time in times], "second")]
        if out:
            left = [max(0, story.play.at(time).hp) for time in times]
            lines.insert(0, Series(f"Put out in round {inputs.round}", left))
        labels = [f"After round {time}" if time else "At the start" for time in times]
        return {
            "headline": headline,
            "caveats": caveats,
            "aim": aim,
            "tried": tried,
            "rounds": rounds,
            "out": inputs.round if out else None,
            "by_ally": out and rounds[inputs.round - 1].before != CONSCIOUS,
            "full_hp": inputs.character.full_hp(inputs.rules),
            "facts": [
                ("Last chance to save yourself", last(lambda each: each.before == CONSCIOUS)),
                ("Last chance for an ally", last(lambda each: each.before != DEAD)),
                ("Last chance for water or cloth", last(lambda each: not each.engulfed and each.before != DEAD)),
            ],
            "story": story,
            "card": views.story_card(story, inputs.character),
            "chart": Plot(
                "hp", "Your HP, round by round", "Rounds", "HP", labels, lines, x=times, say=lambda hp: f"{hp:g} HP"
            ),
        }

    @staticmethod
    def headline(inputs: Inputs, story: Story, rounds: list[Round], out: bool) -> str:
        if out:
            then = rounds[inputs.round - 1]
            ap, taken = ap_to_put_out(then.rate, inputs.rules, inputs.how), then.total - then.rate
            end = f"are left with {story.body.hp} HP" + (", unconscious" if story.status != CONSCIOUS else "")
            how = WAYS[inputs.how] if then.before == CONSCIOUS else "An ally puts it out"
            return f"{how} in round {inputs.round}, for {ap} AP: you take {taken} damage in all and {end}."
        end = (
            f"The fire kills you as round {len(rounds)} ends."
            if story.body.dead
            else f"You are still burning after {count(MOST_ROUNDS, 'round')}."
        )
        if inputs.how == "never":
            return end
        if inputs.round > len(rounds):
            return f"Round {inputs.round} is too late. {end}"
        if inputs.how in SMALL_WAYS and rounds[inputs.round - 1].engulfed:
            return f"By round {inputs.round} you are engulfed, and water or a cloth is not enough. {end}"
        return f"By round {inputs.round} you are unconscious, with nobody to help. {end}"


class FirePage(PageWidget):
    model = FireModel
