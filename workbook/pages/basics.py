"""A check against a DL, the Knockout Track, and Death Marks."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.history import Read
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Body, Table
from hazards_core.immortal_legacy.character import SKILLS
from hazards_core.immortal_legacy.checks import chance_to_pass, fails_outright, modifier
from hazards_core.immortal_legacy.event import dl_field
from hazards_core.immortal_legacy.hazards.blows import Check, Hurt, TakeMark, Tire
from hazards_core.immortal_legacy.hazards.drains import Stop
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.track import penalty
from hazards_core.schema.fields import Choice, ListOf, signed
from hazards_core.timeline.check import bonus_field
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.state import UNCONSCIOUS

from ..immortal_legacy import scenes, views
from ..immortal_legacy.situation import Situation
from ..timeline.calculator import Calculator
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.charts import Plot, Series
from ..ui.scene import Scene
from ..ui.widget import PageWidget

BLOW = 10
MOVES: dict[str, tuple[str, BaseEvent]] = {
    "tire": ("Take a tiring stage", Tire()),
    "mark": ("Take a Death Mark", TakeMark(what="hunger")),
    "relief": ("End the marks' cause", Stop(what="starving")),
    "sleep": ("Sleep for a night", Sleep()),
    "hurt": (f"Take {BLOW} damage", Hurt(damage=BLOW)),
}
BENCHMARKS = ("anyone", "the average", "an athlete", "a record holder")


class Inputs(Situation):
    skill: Annotated[str, Choice("Skill", list(SKILLS))] = "stamina"
    dl: Annotated[int, dl_field("Difficulty (DL)")] = 12
    bonus: Annotated[int, bonus_field("Bonus")] = 0
    moves: Annotated[tuple[str, ...], ListOf("Moves", Choice("Move", list(MOVES)), most=200)] = ()

    def moved(self, *then: BaseEvent) -> Ordeal:
        """The moves take no time, so each sleep among them stands for a night of its own."""
        ordeal = self.ordeal(0, *(MOVES[move][1] for move in self.moves), *then)
        return ordeal.change({"recovery.night_gap": "0 rounds"}) if self.moves.count("sleep") > 1 else ordeal


def _is_hurt(body: Body, hp: int) -> bool:
    return body.hp < hp


def passing(inputs: Inputs, body: Body) -> Aim:
    """The best play sees only bodies, so here a failure leaves a scratch on one."""
    check = Check(skill=inputs.skill, dl=inputs.dl, bonus=inputs.bonus, on_failure=(Hurt(damage=1),))
    ordeal = replace(inputs.moved(check), character=replace(inputs.character, spend_fate="never"))
    return Aim(ordeal, ordeal.odds(), "pass", Read((_is_hurt, body.hp)))


CHALLENGES = (
    Challenge(
        "sure",
        "Find the highest DL that you cannot fail.",
        lambda inputs, view: (
            view["faces"]
            and chance_to_pass(inputs.rules, view["bonus"], inputs.dl).certain
            and not chance_to_pass(inputs.rules, view["bonus"], inputs.dl + 1).certain
        ),
    ),
    Challenge(
        "sleep",
        "Take two tiring stages, and then sleep them off.",
        lambda inputs, view: inputs.moves[-3:] == ("tire", "tire", "sleep"),
    ),
    Challenge(
        "marks",
        "Take a Death Mark, and get rid of it again.",
        lambda inputs, view: "mark" in inputs.moves and not view["story"].body.marks and not view["story"].body.dead,
    ),
)


class BasicsModel(Calculator[Inputs]):
    slug = "basics"
    shape = Inputs
    challenges = CHALLENGES
    moves: ClassVar = MOVES

    def scenario(self, inputs: Inputs) -> Ordeal:
        check = Check(skill=inputs.skill, dl=inputs.dl, bonus=inputs.bonus)
        return inputs.moved(check)

    def scene(self) -> Scene:
        view = self.context
        return scenes.check(view["faces"], view["card"], view["bonus"], self.inputs.dl, "dl")

    def view(self, inputs: Inputs) -> dict[str, Any]:
        rules, who, skill = inputs.rules, inputs.character, inputs.skill
        story = inputs.moved().play()
        bonus = modifier(story.body, Table(rules, who), skill) + inputs.bonus
        dls = range(max(0, min(5, inputs.dl - 5)), max(30, inputs.dl + 5) + 1)
        fresh = who.modifier(skill) + inputs.bonus
        lines = [Series("As you are now", [chance_to_pass(rules, bonus, dl) for dl in dls])]
        if bonus != fresh:
            lines.append(Series("With a clear track", [chance_to_pass(rules, fresh, dl) for dl in dls], "second"))
        if story.body.dead:
            headline = f"You are dead of {story.body.cause}, and past rolling. Undo, or start again."
        elif fails_outright(bonus):
            headline = "At the end of the track, every check fails outright."
        else:
            chance = chance_to_pass(rules, bonus, inputs.dl)
            headline = f"With {skill.capitalize()} {signed(bonus)}, your chance of reaching DL {inputs.dl} is {chance}."
        if story.status == UNCONSCIOUS:
            headline = f"You are unconscious, and roll only if the GM calls for it. {headline}"
        parts = [
            (SKILLS[skill].capitalize(), getattr(who, SKILLS[skill])),
            ("ranks", getattr(who, skill)),
            ("bonus", inputs.bonus),
            ("the track", -penalty(story.body, rules)),
        ]
        labels, marker = [f"DL {dl}" for dl in dls], (inputs.dl, f"DL {inputs.dl}")
        return {
            "headline": headline,
            "aim": None if story.body.dead else passing(inputs, story.body),
            "faces": None if story.body.dead or fails_outright(bonus) else views.faces(rules, bonus, inputs.dl),
            "bonus": bonus,
            "sum": ", ".join(f"{signed(amount)} for {name}" for name, amount in parts if amount) or "nothing",
            "benchmarks": dict(zip(BENCHMARKS, rules.check.benchmarks, strict=True)),
            "story": story,
            "card": views.story_card(story, who),
            "chart": Plot("dl", "The chance at every DL", "DL", "Chance to pass", labels, lines, x=dls, marker=marker),
        }

    def on_make(self, move: str) -> None:
        self.entered.put("moves", [*self.inputs.moves, move])

    def on_undo(self) -> None:
        self.entered.put("moves", list(self.inputs.moves[:-1]))


class BasicsPage(PageWidget):
    model = BasicsModel
