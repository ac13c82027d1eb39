"""Any hazards at once, on one character or a party."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from hazards_core.errors import InputError
from hazards_core.files import example
from hazards_core.games import OfAnyGame, timeline_game
from hazards_core.schema.fields import ListOf, count
from hazards_core.schema.ids import ID
from hazards_core.schema.party import LARGEST_PARTY
from hazards_core.schema.records import Part
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline import rating
from hazards_core.timeline.options import first_choices
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import OrdealOdds

from ..games import ui_of
from ..timeline import odds_charts, verdicts
from ..timeline.coaching import PlayCoach
from ..timeline.conscious import ConsciousBoxes
from ..timeline.event_lines import event_lines
from ..timeline.event_list import EVENTS, EventList
from ..timeline.member_names import MemberNames
from ..timeline.ordeal_party import OrdealParty
from ..timeline.ordeal_play import Boosted, OrdealPlay, Shown
from ..timeline.plan_panel import PlanPanel
from ..timeline.play import Total, Undone
from ..timeline.raising import Asked, Raising
from ..timeline.well_spent import Aim, WellSpent
from ..ui.challenge import Challenge
from ..ui.editor import Editor
from ..ui.effects import Effects, OfferUndo, ResetFolds
from ..ui.raw_inputs import Edited
from ..ui.stored_kinds import game_key
from ..ui.widget import PageWidget

OVER_TIME = "Conscious, unconscious and dead, over time"
QUICK = 20_000  # states in an answer's history, up to which advice comes unasked


class Inputs(Edited):
    scenario: Annotated[BaseOrdeal, OfAnyGame("", BaseOrdeal)]
    trying: Annotated[tuple[str, ...], ListOf("Members of your party who are edited here", ID, most=LARGEST_PARTY)] = ()
    undone: Undone = ()
    boosted: Boosted = ()
    total: Total = None
    raising: Annotated[Asked, Part("Which score to raise", Asked)] = Asked()


def _odds_if_any(ordeal: Any) -> tuple[OrdealOdds | None]:
    with suppress(InputError):
        return (ordeal.odds(),)
    return (None,)


class OrdealModel(Editor[Inputs]):
    slug = "ordeal"
    shape = Inputs
    play = OrdealPlay()
    coach = PlayCoach()
    character = OrdealParty(at="scenario.character")
    shelf = EventList("scenario.hazards")
    names = MemberNames()
    raising = Raising()
    boxes = ConsciousBoxes()
    well_spent = WellSpent()
    plans = PlanPanel()
    kept_paths = ("scenario",)

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        return ui_of(self.book.game).ordeal_extras().challenges

    def first_scenario(self) -> Scenario:
        return ui_of(timeline_game().book.game).ordeal_extras().first_ordeal()

    def shared(self) -> dict[str, str]:
        return super().shared() | ({} if self.inputs.scenario.party else {self.character.key: self.character.path})

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = inputs.scenario
        odds, extras = ordeal.odds(), ui_of(ordeal.game).ordeal_extras()
        names = list(ordeal.by_name())
        rolled = ordeal.is_rolled
        when = ("With the dice so far, after " if rolled else "After ") + odds.calendar.duration(odds.until)
        when = when if odds.until else "At once"
        if len(names) > 1:
            headline = f"{when}, the chance that everyone is alive is {odds.at_worst(odds.dead).opposite}."
        else:
            headline = f"{when}, {verdicts.verdict_so_far(odds)}."
        size = odds.calendar.unit_for(ordeal.until)[0]
        return {
            "headline": headline,
            "odds": odds,
            "aim": Aim(ordeal, odds, is_rated=True),
            "caveats": odds.caveats() + verdicts.still_going(odds),
            **odds_charts.outlook(odds),
            "members": [
                (name, each.statuses(), each.causes, extras.recovery(each))
                for name, each in zip(names, odds.members, strict=True)
            ],
            "chart": odds_charts.status_chart(odds, OVER_TIME) if odds.until else None,
            "recovery_chart": None if names[1:] else extras.recovery_chart(odds.members[0]),
            "extras": extras,
            "choices": dict(zip(names, map(first_choices, odds.members), strict=True)),
            "lines": event_lines(ordeal),
            "rating": rating.rating(odds),
            "ratings": rating.RATINGS,
            "knock_out": rating.KNOCK_OUT,
            "is_quick": odds.exact and sum(each.history.kept for each in odds.members) < QUICK,
            "slider": (size * max(12, 2 * 2 ** (ordeal.until // size).bit_length()), size),
            "rolled": rolled,
        }

    def play_view(self) -> Shown:
        """It is worked out only while its fold is open."""
        return self.play.shown(self.inputs.scenario.sitting(), self.inputs.boosted)

    def advice(self) -> str:
        """The one change that would help most. It is worked out behind the answer, and only while its fold is open."""
        odds, changes = self.context["odds"], rating.changes(self.inputs.scenario)
        deed, chance_in = rating.danger(odds)
        if not chance_in(odds).possible:
            return "Nobody can be knocked out, so nothing needs easing."
        answers = [self.tasks.optional(partial(_odds_if_any, change.ordeal), at_once=False) for change in changes]
        if None in answers:
            return "This is being worked out."
        tried = [(change, answer) for change, (answer,) in zip(changes, filter(None, answers), strict=True) if answer]
        if not tried:
            return "We have no modest change to try here."
        if not (found := rating.best(tried, odds)):
            return f"None of the {count(len(tried), 'modest change')} that we tried would help."
        whom = "anyone" if self.play.names_lines else "the character"
        return f"{found[0].words}. That takes the chance that {whom} {deed} from {chance_in(odds)} to {found[1]}."

    def also_first(self, path: str) -> list[str]:
        return self.shelf.also_first(path)

    def menu_at(self, path: str) -> dict[str, Any] | None:
        return self.shelf.menu_at(path)

    def options(self, path: str) -> dict[str, str] | None:
        return self.shelf.options(path)

    def examples(self) -> dict[str, str]:
        return {name: title for name, title in super().examples().items() if example(name).book is self.book}

    def opening_in(self, game: str) -> dict[str, Any]:
        ordeal = ui_of(game).ordeal_extras().first_ordeal().write() | {"house_rules": self.stored.get(game) or {}}
        own = None if "party" in ordeal else self.stored.get(game_key("character", game))
        return {"scenario": ordeal | ({"character": own} if own else {})}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None and own and "game" in own:
            return self.opening_in(timeline_game(own["game"]).book.game)
        entered = super().entered_from(scenario, own)
        return entered and entered | {"scenario": self.character.up_to_date(self.shape.read(entered)).write()}

    def on_game(self, game: str) -> Effects:
        if game != self.book.game:
            self.show(self.opening_in(game))
            yield from (OfferUndo(f"This is now an ordeal for {self.book.title}."), ResetFolds())

    def on_example(self, name: str) -> Effects:
        character = self.entered.get(self.character.path)
        yield from super().on_example(name)
        party = self.entered.get("scenario.party")
        self.entered.put(self.character.path, None if party else character or self.character.own())

    def on_remove(self, path: str) -> Effects:
        yield from self.edits.on_remove(path)
        if path.startswith(f"{EVENTS}."):
            self.shelf.drop_unused(EVENTS)
        if self.entered.get("scenario.party") == []:
            self.entered.put("scenario.party", None)
            self.entered.put(self.character.path, self.character.own())

    def on_clear(self) -> Effects:
        self.play.rewind((), ())
        yield OfferUndo("The timeline is cleared.")
        for key in ("events", "hazards", "title", "about"):
            self.entered.put(f"scenario.{key}", None)


class OrdealPage(PageWidget):
    model = OrdealModel
