"""Hunger and thirst, a day at a time."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.table import Note
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drains import Relieve, Start, Stop, running
from hazards_core.immortal_legacy.hazards.sleep import Sleep, night_counts
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, LONGEST, Duration, duration, during
from hazards_core.immortal_legacy.track import status
from hazards_core.schema.fields import Choice, Flag
from hazards_core.schema.records import slots_of
from hazards_core.timeline.journal import JOURNAL, Journal, Planned, presses
from hazards_core.timeline.ordeal_sitting import OrdealSitting
from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.state import CONSCIOUS, UNCONSCIOUS

from ..immortal_legacy import scenes, views
from ..immortal_legacy.last_meal import last_meal
from ..immortal_legacy.playback import journal_playback, on_day
from ..immortal_legacy.situation import ALLY, Situation
from ..timeline import odds_charts
from ..timeline.calculator import Calculator
from ..timeline.ordeal_play import passing
from ..timeline.plan_panel import PlanPanel
from ..timeline.play import Play, Total, Undone
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.scene import Reel, Scene
from ..ui.widget import PageWidget

SUPPLIES = {"none": "None", "rationed": "Rationed", "plenty": "Plenty"}
INTERVALS = ("meal_every", "drink_every")
SUPPLY_KEYS = ("food", "water", *INTERVALS)
CHECKS_AHEAD = 100
WAITS = {"day": DAY, "half-day": DAY // 2}
NEEDS = {"eat": "starving", "drink": "dehydrated"}
TURN = Choice("Turn", [*WAITS, *NEEDS, "sleep"])


class Inputs(Situation):
    food: Annotated[str, Choice("Food", SUPPLIES)] = "none"
    water: Annotated[str, Choice("Water", SUPPLIES)] = "plenty"
    meal_every: Annotated[int, Duration("A meal every", low=1)] = 3 * DAY
    drink_every: Annotated[int, Duration("A drink every", low=1)] = 2 * DAY
    sleeps: Annotated[bool, Flag("Sleep well every night")] = False
    ally: Annotated[bool, ALLY] = False
    own_dice: Annotated[bool, Flag("I will roll my own dice")] = False
    ahead: Annotated[int, Duration("Look ahead", low=1)] = 30 * DAY
    rescue: Annotated[int, Duration("Help comes after", low=1)] = 12 * DAY
    journal: Annotated[Journal, JOURNAL] = ()
    undone: Undone = ()
    total: Total = None

    @property
    def supplies(self) -> dict[str, tuple[str, int]]:
        return {"starving": (self.food, self.meal_every), "dehydrated": (self.water, self.drink_every)}

    def events(self) -> list[Event]:
        events: list[Event] = []
        for what, (supply, every) in self.supplies.items():
            if supply != "plenty":
                events.append(Start(what=what))
            if supply == "rationed":
                events.append(Relieve(what=what, at=every, repeat=every, unaided=not self.ally))
        return [*events, Sleep(at=DAY, repeat=DAY)] if self.sleeps else events

    def plan(self) -> Ordeal:
        return self.ordeal(LONGEST, *self.events())

    def sitting(self) -> OrdealSitting:
        return replace(self.plan(), journal=self.journal).sitting()

    def action(self, do: str) -> Event:
        return Sleep() if do == "sleep" else Relieve(what=NEEDS[do], unaided=not self.ally)

    def take_turn(self, sitting: OrdealSitting, do: str) -> None:
        if do in WAITS:
            sitting.wait(min(LONGEST, sitting.limit[0] + WAITS[do]))
        else:
            sitting.act(self.action(do))

    def supply(self, sitting: OrdealSitting) -> None:
        """End or begin the drains that the supplies call for. Plenty waits for someone who is able to eat."""
        for what, (supply, _) in self.supplies.items() if self.journal else ():
            (player,) = sitting.players
            drain, can_eat = running(player.state, what), self.ally or status(player.state, player.rules) == CONSCIOUS
            if player.begun or player.state.dead or sitting.is_full:
                break
            if supply == "plenty" and drain and not drain.held and can_eat and what in self.once_short(sitting):
                sitting.unasked(Stop(what=what))
            elif supply != "plenty" and not drain:
                sitting.unasked(Start(what=what))

    @staticmethod
    def once_short(sitting: OrdealSitting) -> set[str]:
        """The drains that this page's supplies began, as against any that the character came with."""
        return {*NEEDS.values()} - {getattr(each, "what", "") for each in sitting.first_plan.character.running}

    def onward(self, sitting: OrdealSitting) -> Ordeal:
        """The ordeal from here. Its end moves on only when play has reached it, so that the chart holds still."""
        horizon = (sitting.limit[0] // self.ahead + 1) * self.ahead
        return replace(sitting.scenario, until=min(horizon, LONGEST))  # type: ignore[no-any-return]


CHALLENGES = (
    Challenge(
        "marks", "Wait until you have two Death Marks.", lambda inputs, view: len(view["player"].state.marks) >= 2
    ),
    Challenge(
        "mend",
        "Then eat and sleep until they are both gone.",
        lambda inputs, view: (
            not view["player"].state.marks
            and not view["player"].state.dead
            and any(len(body.marks) >= 2 for _, body in view["player"].past)
        ),
    ),
    Challenge(
        "ration",
        "Ration your food so that you are sure to live for 30 days.",
        lambda inputs, view: (
            inputs.food == "rationed" and view["odds"].until >= 30 * DAY and not view["odds"].dead.possible
        ),
    ),
)


class HungerPlay(Play):
    page: "HungerModel"
    journal_path = "journal"

    def sitting(self) -> OrdealSitting:
        inputs: Inputs = self.inputs
        sitting = inputs.sitting()
        inputs.supply(sitting)
        return sitting

    def after_set(self, path: str) -> None:
        self._record_supplies()

    def after_act(self, action: str) -> None:
        if action not in ("undo", "redo"):
            self._record_supplies()

    def _supplies_in(self, journal: Journal) -> dict[str, Any]:
        """The inputs for the supplies that a journal ends with."""
        guessed = {"water": "plenty"} | self.page.guess(OrdealSitting.replayed(Ordeal, journal).plan)
        return {key: guessed[key] for key in SUPPLY_KEYS if key in guessed}

    def _record_supplies(self) -> None:
        """In play, a change of supplies is a press of its own, and the notches of one drag are one change."""
        if not self.entered.get("journal") or (self.page.error and not self.page.waiting):
            return
        inputs = self.inputs
        journal, slots = inputs.journal, slots_of(Inputs)
        was = self.page.shape.read(self.entered.raw | self._supplies_in(journal))
        changed = [key for key in SUPPLY_KEYS if getattr(was, key) != getattr(inputs, key)]
        last, dragged = journal[-1], tuple(slots[key].field.label for key in changed if key in INTERVALS)
        if isinstance(last, Planned) and last.says.startswith(dragged) and presses(journal)[1:]:
            was = replace(
                self.page.shape.read(self.entered.raw | self._supplies_in(journal[:-1])), journal=journal[:-1]
            )
        sitting = was.sitting()
        entries = len(sitting.entries)
        if changed and not sitting.is_full:
            said = (
                f"{slots[key].field.label}: {slots[key].field.show(getattr(inputs, key)).lower()}" for key in changed
            )
            sitting.replan(inputs.plan(), f"{'. '.join(said)}, from here on.")
        inputs.supply(sitting)
        if changed or sitting.entries[entries:]:
            self.record(sitting)

    def rewind(self, journal: Journal, undone: Journal) -> None:
        super().rewind(journal, undone)
        if entries := journal or undone[:1]:
            for path, value in self._supplies_in(entries).items():
                self.entered.put(path, value)

    def on_turn(self, do: str) -> None:
        inputs = self.inputs
        with self.pressing() as sitting:
            inputs.take_turn(sitting, TURN.read(do))
            if not inputs.own_dice:
                sitting.roll_all(self.dice(sitting))


class HungerModel(Calculator[Inputs]):
    slug = "hunger"
    shape = Inputs
    challenges = CHALLENGES
    has_dice = False
    play = HungerPlay()
    plans = PlanPanel()
    supplies: ClassVar = (("food", "meal_every"), ("water", "drink_every"))

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.onward(inputs.sitting())

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        inputs: dict[str, Any] = {"food": "plenty", "ahead": duration(ordeal.until)}
        for event in ordeal.events:
            supply, every = self.supplies[getattr(event, "what", "") == "dehydrated"]
            if isinstance(event, Start):
                inputs[supply] = "none"
            elif isinstance(event, Relieve):
                inputs |= {supply: "rationed", every: duration(event.at)}
        return inputs | {"sleeps": any(isinstance(event, Sleep) for event in ordeal.events)}

    def scene(self) -> Scene:
        view, odds = self.context, self.context["odds"]
        playback = journal_playback(view["sitting"], self.stamp, self.step)
        days = min(odds.until, max(14, 7 * (view["now"] // DAY // 7 + 2)) * DAY)
        if not playback.is_resting:  # today's forecast has no place in the past
            return scenes.hunger(playback, days)
        scene = scenes.hunger(playback, days, lambda time: odds.statuses(min(time, odds.until))["dead"])
        lines = self.play.latest(view["sitting"]) if self.inputs.journal else []
        latest = [line for line in lines if line.rule]
        said = " ".join(line.text for line in (latest or lines)[-1:]) or "Wait a day, and see what it brings."
        rolls = [line.roll for line in latest if line.roll][-2:]
        return scene._replace(reel=Reel(playback.step, playback.step, "", said, rolls))

    def view(self, inputs: Inputs) -> dict[str, Any]:
        sitting = inputs.sitting()
        onward, (player,) = inputs.onward(sitting), sitting.players
        odds = onward.odds()
        member, now, body = odds.members[0], sitting.now, player.state
        coming: dict[str, str] = {}
        for check in replace(onward, until=min(LONGEST, now + inputs.ahead)).checks_ahead(CHECKS_AHEAD):
            when = f"DL {check.dl}, on day {check.time // DAY + 1} ({check.chance} to pass)"
            coming.setdefault(f"Next check: {check.name}", when)
        death, coma = member.time_of_death(), member.time_of_knockout()
        start = "From here on" if inputs.journal else "As things stand"
        if body.dead:
            headline = f"You died of {body.cause} {during(player.past[-1][0])}."
        elif death is None:
            headline = f"{start}, your chance of being alive after {duration(odds.until)} is {odds.dead.opposite}."
        else:
            first = f"to fall into a coma {during(coma)}, and " if coma is not None and now < coma < death else ""
            headline = f"{start}, you are more likely than not {first}to be dead {during(death)}."
        return {
            "headline": headline,
            "odds": odds,
            "aim": None if body.dead else self.aim(onward, odds, death),
            "now": now,
            "sitting": sitting,
            "player": player,
            "passes": passing(player) if player.asking else [],
            "log": [line for line in sitting.log if line.rule or line.entry],
            "card": views.card(body, inputs.character, inputs.rules, now),
            "coming": list(coming.items()),
            "night_counts": night_counts(body),
            "helpless": status(body, inputs.rules) == UNCONSCIOUS and not inputs.ally,
            "facts": [*views.turning_points(member), (f"Alive after {duration(odds.until)}", odds.dead.opposite)],
            "chart": odds_charts.status_chart(
                odds, "How it went" if body.dead else "The odds from here on", now, end=odds_charts.settled(odds, now)
            ),
        }

    def aim(self, onward: Ordeal, odds: OrdealOdds, death: int | None) -> Aim | None:
        """Where the headline names the day of death, Fate is spent on seeing that day out."""
        if death is None:
            return Aim(onward, odds, is_dated=True)
        size = DAY if death > DAY else self.book.calendar.unit_for(death)[0]
        sooner = replace(onward, until=min(onward.until, -(-death // size) * size))
        return self.tasks.optional(lambda: Aim(sooner, sooner.odds(), is_dated=True), at_once=True)

    def last_meal(self, sitting: OrdealSitting) -> dict[str, Any]:
        inputs = self.inputs
        return last_meal(self, replace(sitting.scenario, until=inputs.rescue), inputs.action("eat"), sitting.now)

    def stamp(self, note: Note) -> str:
        return on_day(note)


class HungerPage(PageWidget):
    model = HungerModel
