"""What does this bottle do?"""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.chance import TINY
from hazards_core.engine.history import Read
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.bleeding import Wound
from hazards_core.immortal_legacy.hazards.blows import Tire
from hazards_core.immortal_legacy.hazards.concoctions import (
    CONCOCTIONS,
    Antidote,
    Concoction,
    Medication,
    Remedy,
    Stimulant,
)
from hazards_core.immortal_legacy.hazards.effects import action_points
from hazards_core.immortal_legacy.hazards.illness import Illness
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import LONGEST, duration
from hazards_core.immortal_legacy.samples import CONCOCTIONS as OURS
from hazards_core.immortal_legacy.samples import POISONS
from hazards_core.immortal_legacy.track import penalty
from hazards_core.schema.fields import Choice, Whole, signed
from hazards_core.schema.names import capital
from hazards_core.schema.records import Tagged
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.outcome import CharacterOdds

from ..immortal_legacy import scenes, views
from ..immortal_legacy.playback import playback_of
from ..immortal_legacy.situation import ALLY, Situation
from ..timeline import odds_charts, verdicts
from ..timeline.calculator import Calculator
from ..timeline.character_panel import CharacterPanel
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.effects import Effects
from ..ui.scene import Scene
from ..ui.widget import PageWidget

KINDS = Tagged("Concoction", "do", {kind: kind.do.capitalize() for kind in CONCOCTIONS}, without=TIMING)


class Inputs(Situation):
    concoction: Annotated[Concoction, KINDS]
    burden: Annotated[int, Whole("Stages down already", 1, 5)] = 3
    poison: Annotated[str, Choice("Poisoned with our sample", list(POISONS))] = next(iter(POISONS))
    missed: Annotated[int, Whole("Miss dose number", 0, 100, hint="0: miss none")] = 0
    delay: Annotated[int, Whole("Taken after round", 0, 100)] = 2
    ally: Annotated[bool, ALLY] = False

    def complaint(self) -> list[Event]:
        """What is wrong with the patient before the dose."""
        dose = self.concoction
        if isinstance(dose, Remedy | Medication):
            wounds = [Wound(count=dose.wounds)] if isinstance(dose, Remedy) and dose.wounds else []
            return [Illness(name=dose.name or "fever", dl=0, severity=self.burden, caught=True), *wounds]
        if isinstance(dose, Antidote):
            return [POISONS[self.poison]]
        return [Tire(stages=self.burden)] if isinstance(dose, Stimulant) else []

    def doses(self) -> list[Concoction]:
        dose = replace(self.concoction, unaided=not self.ally) if self.complaint() else self.concoction
        if not isinstance(dose, Medication):
            return [replace(dose, at=self.delay if isinstance(dose, Antidote) else 0)]
        # After a missed dose, the patient goes on until a whole course is taken.
        turns = range(dose.doses + (self.missed if 0 < self.missed <= dose.doses else 0))
        return [
            replace(dose, at=min(LONGEST, turn * dose.every))
            for turn in turns
            if turn + 1 != self.missed or self.missed > dose.doses
        ]


CHALLENGES = (
    Challenge(
        "missed",
        "Choose Medication, and miss a dose.",
        lambda inputs, view: isinstance(inputs.concoction, Medication) and 0 < inputs.missed <= inputs.concoction.doses,
    ),
    Challenge(
        "dart",
        "Choose Paralytic, and shorten it until it cannot kill.",
        lambda inputs, view: inputs.concoction.do == "paralytic" and not view["dead"].possible,
    ),
)


def _suffers(body: Body, harms: tuple[Any, ...]) -> bool:
    return any(active.effect in harms for active in body.effects)


class ConcoctionsModel(Calculator[Inputs]):
    slug = "concoctions"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("vitality",))
    opening: ClassVar = {"concoction": KINDS.write(OURS["poppy milk"])}
    ours, kinds = OURS, KINDS.choice.options

    def scenario(self, inputs: Inputs) -> Ordeal:
        return inputs.to_the_end(*inputs.complaint(), *inputs.doses())

    def scene(self) -> Scene:
        return scenes.concoction(playback_of(self), self.inputs.concoction, self.context["story"].play.time)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        odds = self.scenario(inputs).odds()
        ordeal = self.scenario(inputs).ended(odds)
        dose, doses, rules, story = inputs.concoction, inputs.doses(), inputs.rules, inputs.story(ordeal)
        member, times, harms = (
            odds.members[0],
            odds_charts.moments(odds, odds_charts.a_little_past(odds)),
            [*dose.harms(), *dose.effects],
        )
        before = (
            replace(ordeal, events=tuple(inputs.complaint()), until=doses[0].at, dice=story.play.faces)
            .play(inputs.seed)
            .body
        )
        moments = {
            "Before": (before, 0),
            "With the dose": (story.play.at(doses[0].at), doses[0].at),
            "Afterwards": (story.body, ordeal.until),
        }
        cards = [views.card(body, inputs.character, rules, time, name) for name, (body, time) in moments.items()]

        ap = action_points(moments["With the dose"][0], rules)

        harmed = Read((_suffers, tuple(harms)))
        lines = [odds_charts.down_series(member, times)]
        if harms:
            lines.insert(0, odds_charts.chance_series(member, times, "Under its harm", harmed, "first"))
        if dose.benefits():
            helped = odds_charts.chance_series(
                member,
                times,
                "Under its help",
                lambda body: any(active.effect in dose.benefits() for active in body.effects),
                "third",
            )
            lines.insert(0, helped)
        if isinstance(dose, Medication):
            lines.insert(0, odds_charts.chance_series(member, times, "Ill", lambda body: body.bouts, "fourth"))
        sentences, aim = [self.good(inputs, member, before)], Aim(self.scenario(inputs), odds)
        if harms:
            at_once = member.history.at(doses[0].at).chance(harmed)
            which = "the first dose's" if doses[1:] else "its"
            sentences.append(f"Your chance of suffering {which} ill effects is {at_once}.")
            if not odds.dead.possible:
                dosed = replace(ordeal, until=doses[0].at)
                aim = Aim(dosed, dosed.odds(), f"be spared {which} ill effects", harmed)
        if odds.dead.possible and not isinstance(dose, Antidote):
            cause = f", from {' or '.join(member.causes)}," if member.causes else ""
            sentences.append(f"The chance of death{cause} is {odds.at_worst(odds.dead)}.")
        facts = [("Afterwards, recovery takes", views.recovery(member))]
        if ap != rules.body.ap:
            facts.insert(0, ("AP in a round, with the dose", f"{ap}, in place of {rules.body.ap}"))
        return {
            "headline": " ".join(sentences) + verdicts.not_over(odds),
            "caveats": odds.caveats(),
            "aim": aim,
            "cards": cards,
            "dead": odds.dead,
            "facts": facts,
            "chart": odds_charts.over_time(odds.calendar, "over-time", "What it does over time", times, lines),
            "story": story,
        }

    def good(self, inputs: Inputs, member: CharacterOdds, before: Body) -> str:
        """What the dose does for the patient, as a sentence."""
        dose, name = inputs.concoction, inputs.concoction.label or inputs.concoction.do
        if inputs.doses()[0].unaided and member.down(before) and not isinstance(dose, Antidote):
            return f"You are unconscious, and cannot take {name} without an ally."
        if isinstance(dose, Medication):
            cured = member.history.time_to(lambda body: not body.bouts and not body.dead)
            if cured is None:
                return f"{capital(name)} is not likely to end {dose.name}."
            return f"{capital(name)} ends {dose.name} {f'after {duration(cured)}' if cured else 'at once'}."
        if isinstance(dose, Antidote):
            without = inputs.to_the_end(*inputs.complaint()).odds().dead
            dead = member.statuses()["dead"]
            if abs(dead - without) < TINY:
                return f"Against {inputs.poison}, {name} leaves the chance of death at {dead}."
            return f"Against {inputs.poison}, {name} takes the chance of death from {without} to {dead}."
        if dose.benefits():
            eased = member.history.at(0).map(lambda body: penalty(body, member.rules))
            change = f"from {signed(-penalty(before, member.rules))} to {signed(-eased.quantile())}"
            takes = "usually takes" if len(eased) > 1 else "takes"
            return f"For {duration(dose.duration)}, {name} {takes} your penalty {change}."
        return f"{capital(name)} lasts {duration(dose.duration)}."

    def on_concoction(self, name: str) -> Effects:
        return self.edits.replace_own(
            "concoction", KINDS.write(OURS[name]), [KINDS.write(each) for each in OURS.values()]
        )


class ConcoctionsPage(PageWidget):
    model = ConcoctionsModel
