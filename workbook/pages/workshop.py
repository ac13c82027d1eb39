"""Build a hazard of your own, and see what it does."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Self

from hazards_core.engine.chance import NEGLIGIBLE
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import timeline_game
from hazards_core.schema.fields import Choice, Text
from hazards_core.schema.game_record import PerGame
from hazards_core.schema.records import Part, keyed
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.calibration import RISKS, dls_of, exposure, nearest, risk_of, trial
from hazards_core.timeline.hazard import HAZARDS, BaseHazard, used
from hazards_core.timeline.options import first_choices
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.shelf import BaseShelf

from ..games import ui_of
from ..timeline import odds_charts, verdicts
from ..timeline.calculator import BaseSituation, Calculator
from ..timeline.rule_form import RuleForm
from ..timeline.shelf_editor import ShelfEditor
from ..timeline.trial_view import assumed, everyone, followed, solving
from ..timeline.well_spent import Aim
from ..ui.challenge import Challenge
from ..ui.effects import Effects, Focus, OfferUndo, ResetFolds
from ..ui.stored_kinds import game_key
from ..ui.widget import PageWidget

BLANK = {"name": "my hazard"}


class Inputs(BaseSituation):
    """In whichever game its key `game` names."""

    hazard: Annotated[BaseHazard, PerGame(lambda book: Part("Hazard", BaseHazard.in_game(book)))]
    uses: Annotated[tuple[BaseHazard, ...], HAZARDS] = ()
    risk: Annotated[str, Choice("Weigh it by", {"death": "Death", "ever-knocked-out": "Knock-out"})] = "death"
    wanted: Annotated[str, Text("The risk that you want", longest=20, hint="Such as 25%")] = ""
    which: Annotated[str, PerGame(lambda book: Text(f"The {book.target} to set", longest=200))] = ""
    shelf: Annotated[BaseShelf | None, PerGame(lambda book: Part("A shelf from a file", BaseShelf.in_game(book)))] = (
        None
    )

    @classmethod
    def shape_for(cls, raw: Any) -> Any:
        return Inputs.in_game(timeline_game(keyed(raw).get("game")).book)

    @classmethod
    def read(cls, raw: Any, without: tuple[str, ...] = ()) -> Self:
        own: type[Self] = cls.shape_for(raw)
        return super().read(raw, without) if own is cls else own.read(raw, without)


def samples(game: str) -> Mapping[str, BaseHazard]:
    return ui_of(game).event_menu().samples


def first_hazard(game: str) -> dict[str, Any]:
    return next((each.write() for each in samples(game).values()), dict(BLANK))


class WorkshopModel(Calculator[Inputs]):
    slug = "workshop"
    shape = Inputs.shape_for({})
    risks = RISKS
    shelf = ShelfEditor("uses")
    rule = RuleForm()

    def __init__(self, **entered: Any) -> None:
        super().__init__(**{"hazard": first_hazard(Inputs.shape_for(entered).game), **entered})

    @property
    def ours(self) -> Mapping[str, BaseHazard]:
        return samples(self.book.game)

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        risk = f"Ask for a risk, such as 10%, and see the {self.target} that gives it."
        own = "Start from nothing, and build a rule with a name of your own."
        return (
            Challenge("risk", risk, lambda inputs, view: inputs.wanted),
            Challenge("own", own, lambda inputs, view: inputs.hazard.events and inputs.hazard.name not in self.ours),
        )

    def opening_in(self, game: str) -> dict[str, Any]:
        character = self.stored.get(game_key("character", game)) or timeline_game(game).ordinary.write()
        return {
            "game": game,
            "hazard": first_hazard(game),
            "character": character,
            "house_rules": self.stored.get(game),
        }

    def scenario(self, inputs: Inputs) -> Any:
        try:
            ordeal = trial(inputs.hazard, inputs.character, inputs.uses, inputs.house_rules)
        except InputError as error:
            path = re.sub(r"^hazards\.1\b|^events\b.*", "hazard", error.path)
            raise InputError(error.reason, "uses" if path.startswith("hazards") else path) from None
        return replace(ordeal, title=inputs.title or ordeal.title)

    def guess(self, ordeal: BaseOrdeal) -> dict[str, Any]:
        hazard, *uses = [each.write() for each in ordeal.hazards] or [BLANK]
        return {"hazard": hazard, "uses": uses}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None and own:
            game = timeline_game(keyed(own.get("shelf", own)).get("game")).book.game
            if game != self.book.game or own.keys() == {"game"}:
                return self.opening_in(game) | own
            if "shelf" in own:  # a shelf's file leaves the work in hand as it is
                return self.inputs.write() | own
        entered = super().entered_from(scenario, own)
        if entered and "title" in entered and entered["title"] == self.shape.read(entered).hazard.heading():
            del entered["title"]  # so that it follows the hazard's name
        return entered

    def after_open(self, what: str) -> Effects:
        return [Focus("offer")] if self.inputs.shelf is not None else []

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal, hazard, risk = self.scenario(inputs), inputs.hazard, inputs.risk
        odds, story = ordeal.odds(), inputs.story(ordeal)
        chance, lasts = risk_of(odds, risk), exposure(ordeal) or 0
        met = f"After {odds.calendar.duration(lasts)} of {hazard.name}," if lasts else f"{hazard.heading()}:"
        is_sample = inputs.character in inputs.book.mechanics.samples.values()
        who = f"the {inputs.character.name}" if is_sample else "your own character"
        headline = f"{met} as {who}, {verdicts.verdict(odds)}.{followed(odds, lasts)}"
        if not odds.dead.possible and (harm := verdicts.lasting_harm(odds)[0]):
            headline += f" You may be left with up to {harm}."
        is_slight = chance <= NEGLIGIBLE
        aside = partial(self.tasks.optional, at_once=odds.exact)
        return {
            "headline": headline if hazard.events else "Nothing happens yet. Add a first line to the rule.",
            "caveats": assumed(hazard, ordeal) + odds.caveats() if hazard.events else [],
            "aim": Aim(ordeal, odds) if hazard.events else None,
            **odds_charts.outlook(odds),
            "chance": chance,
            "choices": {"": first_choices(odds.members[0])},
            "is_slight": is_slight,
            "trial": replace(ordeal, until=odds_charts.settled(odds, ordeal.until), runs_on=False),
            "chart": aside(partial(everyone, ordeal, risk)),
            "neighbours": [] if is_slight or odds.is_cut_short else aside(partial(nearest, ordeal, risk)),
            "dls": {each.path: each.label.partition(": ")[2] for each in dls_of(ordeal)},
            "solved": aside(solving(inputs, ordeal)),
            "story": story,
            "card": ui_of(inputs.game).members().card(story.body, inputs.character, story.rules, story.play.time),
            "rules": ordeal.rules,
            "game_ui": ui_of(inputs.game),
        }

    def _load(self, hazard: dict[str, Any], uses: tuple[BaseHazard, ...] = ()) -> Effects:
        ours = [BLANK, *(each.write() for each in self.ours.values())]
        if self.entered.get("hazard") not in ours and not self.shelf.is_kept("hazard"):
            yield OfferUndo("The hazard that you were working on was not on your shelf, and has been replaced.")
        self.entered.put("hazard", hazard)
        self.shelf.define(uses)
        self.entered.put("faces", None)
        yield ResetFolds("hazard.")

    def on_ours(self, name: str) -> Effects:
        return self._load(self.ours[name].write())

    def on_blank(self) -> Effects:
        return self._load(dict(BLANK))

    def on_edit(self, name: str) -> Effects:
        hazard = self.shelf.thing(name)
        assert isinstance(hazard, BaseHazard)
        yield from self._load(hazard.write(), used(hazard.names(), self.shelf.whole().hazards))
        yield Focus("rule")

    def on_game(self, game: str) -> Effects:
        if game != self.book.game:
            self.show(self.opening_in(game))
            yield from (OfferUndo(f"This is now the workshop for {self.book.title}."), ResetFolds())


class WorkshopPage(PageWidget):
    model = WorkshopModel
