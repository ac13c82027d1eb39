"""Will we get there?"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Annotated, Any

from hazards_core import InputError, example
from hazards_core.engine.table import Note
from hazards_core.engine.values import replace
from hazards_core.incarna.rules.route import Traveller
from hazards_core.incarna.rules.wear import STANDING
from hazards_core.incarna.scenarios.arrival import JourneyOdds
from hazards_core.incarna.scenarios.journey import Journey
from hazards_core.incarna.scenarios.packs import is_handover
from hazards_core.incarna.scenarios.sitting import PLANNING, JourneySitting
from hazards_core.schema.fields import Whole, count
from hazards_core.schema.records import Part
from hazards_core.timeline.journal import Journal

from ..incarna import scenes
from ..incarna.travellers import card
from ..timeline.party import Parties
from ..timeline.play import Play, Total, Undone
from ..ui.challenge import Challenge
from ..ui.charts import LINE_TONES, Plot, Series, number
from ..ui.component import once_per_screen
from ..ui.editor import SEED, Editor
from ..ui.effects import Effects, OfferUndo, Say
from ..ui.raw_inputs import Edited
from ..ui.scene import Scene
from ..ui.widget import PageWidget

SLIGHT = 0.005
DROP = "drop"


class Inputs(Edited):
    scenario: Annotated[Journey, Part("", Journey)]
    seed: Annotated[int | None, SEED] = None
    undone: Undone = ()
    total: Total = None

    def seeded_dice(self, sitting: JourneySitting) -> Random:
        """The seed's dice, from where play has come to in them."""
        random = Random(self.seed or 0)
        for dice in sitting.thrown:
            dice.roll(random)
        return random


def hp_figure(mean: float, exact: bool) -> str:
    return f"{mean:.2f} HP" if exact else f"about {float(f'{mean:.2g}'):g} HP"


def on_days(days: list[int], length: int) -> str:
    if len(days) == length > 1:
        return "every day"
    return f"on day{'s' if days[1:] else ''} {', '.join(map(str, days))}"


def planning_verdict(planned: JourneyOdds, unplanned: JourneyOdds) -> str:
    gain = planned.weakest.chances[STANDING] - unplanned.weakest.chances[STANDING]
    spared = sum(unplanned.dealt().values()) - sum(planned.dealt().values())
    days = count(round(planned.days.mean() - unplanned.days.mean(), 1), "more day")
    before, after = (str(odds.weakest.chances[STANDING]) for odds in (unplanned, planned))
    verdict = "pays" if gain > SLIGHT else "does not pay" if gain < -SLIGHT or spared <= 0 else "helps a little"
    each = hp_figure(abs(spared), planned.exact and unplanned.exact)
    damage = f"{'saves' if spared >= 0 else 'costs'} each traveller {each} on average"
    chances = f", and takes the lowest chance of ending standing from {before} to {after}" if before != after else ""
    return f"Planning {verdict}. It takes {days}, {damage}{chances}."


CHALLENGES = (
    Challenge(
        "furs",
        "Give someone furs, under Gear.",
        lambda inputs, view: (
            any(each.gear for each in inputs.scenario.party) and inputs.scenario.title == example("sample-route").title
        ),
    ),
    Challenge(
        "roads",
        "Take the known roads. What do they cost, and what do they save?",
        lambda inputs, view: inputs.scenario.on_roads,
    ),
    Challenge(
        "walk",
        "Play it to the end, leg by leg.",
        lambda inputs, view: inputs.scenario.journal and inputs.scenario.sitting().is_over,
    ),
)


class JourneyPlay(Play):
    def dice(self, sitting: JourneySitting) -> Random:
        """With a seed, everyone who plays from the same link has the same dice."""
        inputs: Inputs = self.page.inputs
        return super().dice(sitting) if inputs.seed is None else inputs.seeded_dice(sitting)

    def on_restart(self) -> Effects:
        yield from super().on_restart()
        self.entered.put("seed", None)

    @once_per_screen
    def on_pack(self, giver: int, taker: str) -> Effects:
        """In play it is a press in the journal, and before that an edit."""
        sitting = self.sitting()
        place, was_begun = Whole("Traveller", 0, len(sitting.plan.party) - 1), sitting.has_begun
        sitting.hand_over(place.read(giver), None if taker == DROP else place.read(taker))
        if was_begun:
            self.record(sitting)
        self._put_packs(sitting.plan.party)
        yield (Say if was_begun else OfferUndo)(sitting.log[-1].text)

    def _put_packs(self, party: Sequence[Traveller]) -> None:
        for place, traveller in enumerate(party, 1):
            self.entered.put(f"scenario.party.{place}.items", traveller.write().get("items"))

    def rewind(self, journal: Journal, undone: Journal) -> None:
        shorter, longer = sorted((self.journal(), journal), key=len)
        if any(map(is_handover, longer[len(shorter) :])):
            self._put_packs(self.inputs.scenario.packs_at(journal))
        super().rewind(journal, undone)


class JourneyModel(Editor[Inputs]):
    slug = "journey"
    shape = Inputs
    challenges = CHALLENGES
    first_example = "sample-route"
    play = JourneyPlay()
    parties = Parties()

    def scene(self) -> Scene:
        journey = self.inputs.scenario
        if journey.journal:
            return scenes.route_in_play(journey.sitting())
        return scenes.route(self.context["odds"], self.step, self.inputs.scenario.legs)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        journey = inputs.scenario.unrolled()
        odds, other, together = journey.odds(), None, None
        with suppress(InputError):  # these may be too much to work out, where each traveller's odds are not
            together = self.tasks.optional(lambda: odds.all_arrive, at_once=False)
        if not journey.on_roads:
            with suppress(InputError):
                other = self.tasks.optional(replace(journey, plan=not journey.plan).odds, at_once=odds.exact)
        trek, dealt = journey.trek(), odds.dealt()
        route = [
            {
                "leg": stretch.leg,
                "number": stretch.number,
                "days": (
                    " to ".join(map(str, dict.fromkeys((stretch.days[0], stretch.days[-1]))))
                    + (" day" if stretch.days[-1] == 1 else " days")
                ),
                "checks": [(trial, on_days(stretch.days_of(trial), stretch.days[-1])) for trial in stretch.leg.checks],
                "km": round(journey.kilometres(stretch.leg)),
                "dealt": dealt[stretch.number],
                "toll": hp_figure(dealt[stretch.number], odds.exact),
                "share": dealt[stretch.number] / (max(dealt.values()) or 1),
            }
            for stretch in trek.stretches
        ]
        lines = [
            Series(each.who.name, [each.mean_hp(tick) for tick in each.trek.ends], LINE_TONES[place % len(LINE_TONES)])
            for place, each in enumerate(odds.arrivals)
        ]
        labels = [
            "The start",
            *(
                "After planning" if not each.number else each.leg.to or f"Waypoint {each.number}"
                for each in trek.stretches
            ),
        ]
        x_title = "Legs done, planning included" if journey.plan else "Legs done"
        return {
            "headline": self.from_here(inputs.scenario) if inputs.scenario.journal else odds.sentence(),
            "odds": odds,
            "together": together,
            "replay": cache(inputs.scenario.sitting),
            "route": route,
            "worst": odds.worst_leg(),
            "planning": other and planning_verdict(*((odds, other) if journey.plan else (other, odds))),
            "chart": Plot(
                "hp", "Mean HP at each waypoint", x_title, "HP", labels, lines, x=range(len(labels)), say=number
            ),
        }

    def from_here(self, journey: Journey) -> str:
        sitting = journey.sitting()
        trip = sitting.players[0].state
        if sitting.is_over:
            standing = sum(
                wear.state(who.max_hp) == STANDING for who, wear in zip(journey.walkers(), trip.party, strict=True)
            )
            return f"It is over after {count(trip.days, 'day')}, with {standing} of {len(trip.party)} on their feet."
        if sitting.players[0].begun:
            return sitting.sentence()
        odds = self.tasks.optional(journey.odds, at_once=True)
        return f"From here: {odds.sentence()}" if odds else "The odds from here are being worked out."

    def play_view(self) -> dict[str, Any]:
        """The journey as played so far, which is worked out only while its fold is open."""
        journey, sitting = self.inputs.scenario, self.context["replay"]()
        (player,) = sitting.players
        ahead = None if sitting.is_over or player.begun else self.tasks.optional(journey.odds, at_once=True)
        cards = []
        for who, wear in zip(journey.walkers(), sitting.trip.party, strict=True):
            chance = ahead.arrivals[who.place].chances[STANDING] if ahead and not wear.dead else None
            cards.append(card(who, wear, "" if chance is None else f"with a chance of {chance} to end on their feet"))
        trip = sitting.trip
        leg = sitting.walked.get(sitting.now - PLANNING)
        if player.asking or not leg:
            is_walking = trip.walking and sitting.now - PLANNING in sitting.costs
            place, days = sitting.name_of(sitting.now), f"day {trip.day} of {trip.length}" if is_walking else ""
        else:
            number = sitting.now - PLANNING
            place = leg[0].to or (f"Waypoint {number}" if number else "After planning")
            days = f"{count(trip.days, 'day')} from the start" if trip.days else ""
        return {"sitting": sitting, "player": player, "days": days, "cards": cards, "place": place}

    def stamp(self, note: Note) -> str:
        sitting: JourneySitting = self.context["replay"]()
        return sitting.name_of(note.time)

    def before_set(self, path: str, typed: Any) -> None:
        """A new guide takes over from the old."""
        if path.endswith(".guide") and typed:
            for traveller in self.entered.get("scenario.party"):
                traveller.pop("guide", None)

    def on_remove(self, path: str) -> Effects:
        self._refuse_if_walked(path)
        yield from self.edits.on_remove(path)

    def on_move(self, path: str, by: int) -> Effects:
        self._refuse_if_walked(path, min(by, 0))
        yield from self.edits.on_move(path, by)

    def _refuse_if_walked(self, path: str, by: int = 0) -> None:
        """Play knows a leg by its number, so those that are behind it must keep theirs."""
        above, _, number = path.rpartition(".")
        if above == "scenario.legs" and int(number) + by <= self.inputs.scenario.sitting().now - PLANNING:
            raise InputError("That would change the legs that have been walked. Undo them first.")

    def takers(self, giver: int) -> dict[str, str]:
        journey = self.inputs.scenario
        wears = journey.wears(journey.sitting().progress() if journey.journal else None)
        others = (who for who in journey.walkers() if who.place != giver and not wears[who.place].dead)
        return {DROP: "Drop it", **{str(who.place): f"Hand it to {who.name}" for who in others}}

    def on_member(self, name: str) -> Effects:
        member = self.parties.member(name)
        member = replace(member, guide=False) if self.has_a_guide() else member
        yield from self.edits.append("scenario.party", member.write(), opened=False)
        self._drop_our_story()

    def _drop_our_story(self) -> None:
        """An example's story is about its own travellers. The reader's own story stays."""
        if any(self.entered.get("scenario.about") == example(name).about for name in self.examples()):
            self.entered.put("scenario.about", None)

    def has_a_guide(self) -> bool:
        return any(traveller.guide for traveller in self.inputs.scenario.party)

    def on_my_party(self) -> Effects:
        yield OfferUndo("This is now for your party, as they are.")
        self.play.rewind((), ())
        members = [self.parties.member(each.name) for each in self.parties.party().members]
        guide = next((member for member in members if member.guide), None)
        party = (replace(member, guide=member is guide) for member in members)
        self.entered.put("scenario.party", [member.write() for member in party])
        self._drop_our_story()

    def on_bring_back(self, is_sure: bool = False) -> Effects:
        return self.parties.bring_back(self.play, is_sure)


class JourneyPage(PageWidget):
    model = JourneyModel
