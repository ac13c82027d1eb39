"""Hunger and thirst, a day at a time."""

from random import randrange
from typing import Annotated, Any, ClassVar

from hazards_core import InputError
from hazards_core.engine.table import Face, Note
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Relieve, Start
from hazards_core.immortal_legacy.hazards.sleep import Sleep
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.outcome import Story
from hazards_core.immortal_legacy.quantities import DAY, LONGEST, Duration, duration, during
from hazards_core.immortal_legacy.track import UNCONSCIOUS
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.fields import Choice, Flag, ListOf
from hazards_core.schema.records import Many, Part, Record

from ..immortal_legacy import views
from ..immortal_legacy.calculator import ALLY, Calculator, Situation
from ..ui.editor import SEEDS
from ..ui.widget import PageWidget

SUPPLIES = {"none": "None", "rationed": "Rationed", "plenty": "Plenty"}
SETTING = ("food", "water", "meal_every", "drink_every", "sleeps", "ally")
CHECKS_AHEAD = 100
WAITS = {"day": DAY, "half-day": DAY // 2}
NEEDS = {"eat": "starving", "drink": "dehydrated"}


class Turn(Record):
    """One press of a button, with the dice that it brought."""

    do: Annotated[str, Choice("Turn", [*WAITS, *NEEDS, "sleep"])]
    dice: Annotated[tuple[Face, ...], ListOf("Dice", TypedFace(), most=2_000)] = ()


class Inputs(Situation):
    food: Annotated[str, Choice("Food", SUPPLIES)] = "none"
    water: Annotated[str, Choice("Water", SUPPLIES)] = "plenty"
    meal_every: Annotated[int, Duration("A meal every", low=1)] = 3 * DAY
    drink_every: Annotated[int, Duration("A drink every", low=1)] = 2 * DAY
    sleeps: Annotated[bool, Flag("Sleep well every night")] = False
    ally: Annotated[bool, ALLY] = False
    own_dice: Annotated[bool, Flag("I will roll my own dice")] = False
    ahead: Annotated[int, Duration("Look ahead", low=1)] = 30 * DAY
    turns: Annotated[tuple[Turn, ...], Many("Turns", Part("Turn", Turn), most=900)] = ()

    @property
    def now(self) -> int:
        return sum(WAITS.get(turn.do, 0) for turn in self.turns)

    @property
    def horizon(self) -> int:
        """It moves on only when play has reached it, so that the chart holds still."""
        return (self.now // self.ahead + 1) * self.ahead

    @property
    def can_sleep(self) -> bool:
        """There is one night in a day."""
        waited = 0
        for turn in reversed(self.turns):
            if turn.do == "sleep":
                return not self.sleeps and waited >= DAY
            waited += WAITS.get(turn.do, 0)
        return not self.sleeps and waited > 0

    def events(self) -> list[Event]:
        events: list[Event] = []
        for what, supply, every in (
            ("starving", self.food, self.meal_every),
            ("dehydrated", self.water, self.drink_every),
        ):
            if supply != "plenty":
                events.append(Start(what=what))
            if supply == "rationed":
                events.append(Relieve(what=what, at=every, repeat=every, unaided=not self.ally))
        if self.sleeps:
            events.append(Sleep(at=DAY, repeat=DAY))
        time = 0
        for turn in self.turns:
            time += WAITS.get(turn.do, 0)
            if turn.do == "sleep" and not self.sleeps:
                events.append(Sleep(at=time))
            elif turn.do in NEEDS and (self.food if turn.do == "eat" else self.water) != "plenty":
                events.append(Relieve(what=NEEDS[turn.do], at=time, unaided=not self.ally))
        return events

    def so_far(self, seed: int | None = None) -> Story:
        dice = tuple(face for turn in self.turns for face in turn.dice)
        try:
            return replace(self.ordeal(min(self.now, LONGEST), *self.events()), dice=dice).play(seed)
        except InputError as error:
            raise InputError(
                f"{error.reason} Press Restart to roll afresh." if error.path == "dice" else error.reason
            ) from None

    def onward(self, so_far: Story) -> Ordeal:
        """The whole ordeal, with the dice that have been rolled so far."""
        return replace(self.ordeal(min(self.horizon, LONGEST), *self.events()), dice=so_far.play.faces)


class HungerModel(Calculator[Inputs]):
    slug = "hunger"
    shape = Inputs
    supplies: ClassVar = (("food", "meal_every"), ("water", "drink_every"))

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.onward(inputs.so_far())

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        inputs: dict[str, Any] = {"food": "plenty", "ahead": duration(ordeal.until)}
        for event in ordeal.events:
            supply, every = self.supplies[getattr(event, "what", "") == "dehydrated"]
            if isinstance(event, Start):
                inputs[supply] = "none"
            elif isinstance(event, Relieve):
                inputs |= {supply: "rationed", every: duration(event.at)}
        return inputs | {"sleeps": any(isinstance(event, Sleep) for event in ordeal.events)}

    def view(self, inputs: Inputs) -> dict[str, Any]:
        story = inputs.so_far()
        onward = inputs.onward(story)
        odds = onward.odds()
        member, now, body = odds.members[0], story.play.time, story.body
        coming: dict[str, str] = {}
        for check in replace(onward, until=min(LONGEST, now + inputs.ahead)).checks_ahead(CHECKS_AHEAD):
            when = f"DL {check.dl}, on day {check.time // DAY + 1} ({check.chance} to pass)"
            coming.setdefault(f"Next check: {check.name}", when)
        death, coma = member.time_of_death(), member.time_of_knockout()
        start = "From here on" if inputs.turns else "As things stand"
        if body.dead:
            headline = f"You died of {body.cause} {during(story.play.states[-1][0])}."
        elif death is None:
            headline = f"{start}, your chance of being alive after {duration(odds.until)} is {odds.dead.opposite}."
        else:
            first = f"to fall into a coma {during(coma)}, and " if coma is not None and now < coma < death else ""
            headline = f"{start}, you are more likely than not {first}to be dead {during(death)}."
        return {
            "headline": headline,
            "odds": odds,
            "now": now,
            "story": story,
            "card": views.story_card(story, inputs.character),
            "coming": list(coming.items()),
            "helpless": story.status == UNCONSCIOUS and not inputs.ally,
            "facts": [*views.turning_points(member), (f"Alive after {duration(odds.until)}", odds.dead.opposite)],
            "chart": views.status_chart(
                odds, "How it went" if body.dead else "The odds from here on", now, end=views.settled(odds, now)
            ),
        }

    def stamp(self, note: Note) -> str:
        """A check belongs to the day that it begins, and a meal or a sleep to the day that it ends."""
        return f"Day {-(-(note.time + note.late) // DAY)}" if note.time or note.late else "At the start"

    def set(self, path: str, typed: Any) -> None:
        """Supplies hold from the first day, so changing them retells the days played."""
        super().set(path, typed)
        if path in SETTING and self.entry.get("turns") and not self.error:
            self.notice = "Supplies hold from the first day, so your days are told again with the same dice."

    def on_turn(self, do: str) -> None:
        if do == "sleep" and not self.inputs.can_sleep:
            return
        # Dice that an earlier change of character or rules left unused must not decide what comes next.
        self._keep_dice(len(self.inputs.so_far().play.faces))
        self.entry.put("turns", [*self.entry.get("turns", []), {"do": do}])
        if not self.inputs.own_dice:
            self.on_roll()

    def on_roll(self) -> None:
        inputs = self.shape.read(self.entry.raw)
        used = len(inputs.so_far().play.faces)
        rolled = inputs.so_far(randrange(SEEDS)).play.faces[used:]
        for face in rolled[:1] if inputs.own_dice else rolled:
            self.on_face(face.value)

    def on_face(self, face: int) -> None:
        self.entry.get("turns")[-1].setdefault("dice", []).append(face)

    def on_undo(self) -> None:
        turns = self.entry.get("turns", [])
        if turns and self.inputs.own_dice and turns[-1].get("dice"):
            turns[-1]["dice"].pop()
        elif turns:
            turns.pop()

    def _keep_dice(self, kept: int) -> None:
        for turn in self.entry.get("turns", []):
            turn["dice"] = turn.get("dice", [])[:kept]
            kept -= len(turn["dice"])


class HungerPage(PageWidget):
    model = HungerModel
