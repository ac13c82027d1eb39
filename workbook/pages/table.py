"""An evening of play, on one phone screen."""

from functools import cache, partial
from typing import Annotated, Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.files import example
from hazards_core.games import OfAnyGame, timeline_game, timeline_games
from hazards_core.schema.fields import Flag, ListOf, Text
from hazards_core.schema.party import Party
from hazards_core.schema.records import Slot, keyed
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.ordeal_sitting import OrdealSitting
from hazards_core.timeline.seating import as_a_party, unsettled_shortage
from hazards_core.timeline.stock import stock_field

from ..games import ui_of
from ..timeline.coaching import PlayCoach
from ..timeline.conscious import ConsciousBoxes
from ..timeline.evening import TableEvenings, inputs_for
from ..timeline.evening_play import EveningPlay
from ..timeline.ordeal_play import Boosted
from ..timeline.play import Total, Undone
from ..timeline.shelving import Shelving
from ..timeline.table_controls import TableControls
from ..ui.any_game import extended
from ..ui.component import Component
from ..ui.downloads import file_stem, kept_file
from ..ui.editor import Editor
from ..ui.effects import Download, Effects
from ..ui.raw_inputs import GONE, Edited
from ..ui.render import document
from ..ui.roster import Roster
from ..ui.widget import PageWidget

LINKED = ("evening", "ahead")  # the inputs that a link or file holds, besides the scenario


class Inputs(Edited):
    """What every game's table has. `inputs_in` adds the rest."""

    scenario: Annotated[BaseOrdeal, OfAnyGame("", BaseOrdeal)]
    evening: Annotated[str, Text("Evening", longest=30)] = ""
    viewing: Annotated[bool, Flag("It is not the open evening, and is only read")] = False
    undone: Undone = ()
    whom: Annotated[tuple[str, ...], ListOf("To whom", Text("Name"), most=12)] = ()
    boosted: Boosted = ()
    total: Total = None

    @classmethod
    def read(cls, raw: Any, without: tuple[str, ...] = ()) -> Any:
        """As the inputs of its scenario's game."""
        return super().read(raw, without) if cls is (own := shape_of(raw)) else own.read(raw, without)

    def as_evening(self) -> Evening:
        return Evening(id=self.evening, ordeal=self.scenario, undone=self.undone)

    def without_evening(self) -> "Inputs":
        return replace(self, scenario=type(self.scenario)(until=0), undone=())


@cache
def inputs_in(game: TimelineGame) -> type[Inputs]:
    calendar = game.book.calendar
    slots = {
        "ahead": Slot(calendar.field("Give the odds over the next", low=1), calendar.day),
        "deed": Slot(game.book.inner_events, None),  # the event that is about to happen
        "time": Slot(calendar.field("Or any time", low=1), None),
        **{key: Slot(stock_field(f"{key.capitalize()} left"), None) for key in game.ordeal.stocks},
    }
    return extended(Inputs, {**slots, **ui_of(game.book.game).table_controls().inputs})


def shape_of(raw: Any) -> type[Inputs]:
    return inputs_in(timeline_game(keyed(keyed(raw).get("scenario", {})).get("game")))


class TableModel(Editor[Inputs]):
    slug = "table"
    shape = inputs_in(timeline_game())
    keeps = False  # its own menu has the links and files
    kept_paths = ("scenario",)
    ready_files = ("toml", "html")
    evenings = TableEvenings()
    play = EveningPlay()
    coach = PlayCoach(can_hide_odds=True)
    shelf = Shelving("scenario.hazards")
    boxes = ConsciousBoxes()

    def first_scenario(self) -> Scenario:
        return timeline_game().ordeal(until=0)

    @property
    def controls(self) -> TableControls:
        """The game's own."""
        controls = ui_of(self.book.game).table_controls()
        controls.page = self
        return controls

    @property
    def components(self) -> list[Component]:
        return [*super().components, self.controls]

    def after_answer(self) -> None:
        self.shape = self.entered.shape = type(self.inputs)
        super().after_answer()

    def first_view(self, inputs: Inputs) -> dict[str, Any]:
        view = super().first_view(inputs)
        self.shape = self.entered.shape = type(inputs)
        return view

    def games(self) -> dict[str, str]:
        return {name: game.book.title for name, game in timeline_games().items()}

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal, play = inputs.scenario, self.play
        if inputs.viewing and not ordeal.journal:
            ordeal = inputs.as_evening().for_party(Roster(self.stored, ordeal.book.game).party_or_nobody())
        if not ordeal.party:
            return {"headline": "Nobody is at the table yet.", "shown": None}
        sitting = ordeal.sitting()
        if inputs.viewing and ordeal.journal:
            headline = f"The record of an evening. {sitting.sentence()}"
            return {
                "headline": headline,
                "stage": "record",
                "outlooks": None,
                "shown": play.still(sitting),
                "caveats": sitting.caveats(),
            }
        short = unsettled_shortage(ordeal)
        view = self.outlook(ordeal, sitting, inputs) | {"caveats": sitting.caveats(), "short": short}
        if not ordeal.journal and (inputs.viewing or ordeal.events):
            shown = play.still(replace(ordeal, events=()).sitting())
            is_asked = bool(short and not short.time and not inputs.viewing)
            return view | {"headline": "Ready to begin.", "stage": "ready", "shown": shown, "asks_who_eats": is_asked}
        latest, shown = play.latest(sitting), play.shown(sitting, inputs.boosted)
        if is_asked := bool(short and shown.ahead and shown.ahead.now >= short.time):
            shown = shown._replace(ahead=None, rows=[row._replace(asked=None) for row in shown.rows])
        coming = shown.ahead if shown.ahead and shown.asking else sitting
        said = (f"{line.who}: {line.text}" if line.who else line.text for line in latest[-3:])
        return view | {
            "headline": " ".join([*said, coming.sentence()]),
            "stage": "play",
            "shown": shown,
            "latest": latest,
            "asks_who_eats": is_asked,
            "has_ended": bool(ordeal.events and not sitting.due and sitting.now >= ordeal.until),
        }

    def outlook(self, ordeal: BaseOrdeal, sitting: OrdealSitting, inputs: Any) -> dict[str, Any]:
        if not self.coach.shows_odds:
            return {"outlooks": None}
        until = sitting.horizon(inputs.ahead)
        setups = [(setup._replace(past=()), dice) for setup, dice in sitting.setups(until)]
        odds = self.tasks.optional(partial(replace(ordeal, runs_on=False).odds_of, setups), at_once=True)
        members = zip(sitting.players, odds.members, strict=True) if odds else ()
        return {
            "outlooks": {player.name: each for player, each in members},
            "is_estimate": bool(odds and odds.is_estimate),
            "played": sitting,
        }

    def when(self, sitting: OrdealSitting, until: int) -> str:
        """The time that chances are given for."""
        left = f"{sitting.book.calendar.roughly(until - sitting.now)} from now"
        if not (sitting.plan.events and until == sitting.plan.until):
            return left
        return "at the ordeal's end" + (f", {left}" if until > sitting.now else "")

    def reviewed_until(self, sitting: OrdealSitting) -> int:
        """A prepared ordeal that has just ended is judged by its end, though the lines already look beyond that."""
        return (
            sitting.horizon()
            if sitting.plan.events and sitting.now == sitting.plan.until
            else self.play.horizon(sitting)
        )

    def stamp(self, note: Any) -> str:
        return f"After {self.inputs.scenario.book.calendar.duration(note.time)}" if note.time else "At the start"

    def rules_shown(self) -> list[str]:
        return []

    def options(self, path: str) -> dict[str, str] | None:
        return self.controls.options(path)

    def examples(self) -> dict[str, str]:
        return {name: title for name, title in super().examples().items() if example(name).book is self.book}

    def on_example(self, name: str) -> Effects:
        if name not in self.examples():
            raise InputError(GONE)
        ordeal = example(name)
        assert isinstance(ordeal, BaseOrdeal)
        return self.evenings.prepare(ordeal)

    # Links, files and drafts

    def shared(self) -> dict[str, str]:
        """An evening has its own rules, so that no other tab or link changes them."""
        return {}

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.inputs.without_evening().write().items() if key in LINKED}

    def document(self) -> dict[str, Any]:
        return self.evenings.shown.document() | {"page": {"name": self.slug, **self.own_inputs()}}

    def draft(self) -> dict[str, Any]:
        """It leaves out the open evening, which the browser has already."""
        if self.error or self.cannot_store or self.inputs.viewing or self.evenings.shown != self.evenings.last_seen:
            return super().draft()
        return self.draft_of(self.inputs.without_evening()) | {"is_open": True}

    def resume(self, draft: dict[str, Any]) -> None:
        game = draft["answered"]["scenario"].get("game", timeline_game().book.game)
        self.evenings.has_game = True
        seen = self.evenings.seen.get(game) if draft.get("is_open") else None
        super().resume(draft | {"answered": draft["answered"] | (inputs_for(seen) if seen else {})})

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None and own is not None:
            return (
                self.evenings.arriving(timeline_game(own["game"]).book.game) if "game" in own else self.inputs.write()
            )
        if not isinstance(scenario, BaseOrdeal):
            return None
        evening = Evening(id=str((own or {}).get("evening", ""))[:30], ordeal=as_a_party(scenario))
        ahead = {key: value for key, value in (own or {}).items() if key == "ahead"}
        return self.evenings.arriving(scenario.book.game, evening) | ahead

    def opened(self, what: str) -> str:
        return "" if self.inputs.viewing else super().opened(what)

    def log_title(self) -> str:
        title, began = self.inputs.scenario.title or "An evening at the table", self.inputs.evening[:10]
        return f"{title}, {began}" if began else title

    def rescues(self) -> dict[str, str]:
        return {"Save the evening": "", "Save the party": Party.kind}

    def file(self, what: str, which: str) -> Download | None:
        if which == Party.kind:
            return kept_file(self.evenings.party().document())
        if what != "html" or not self.context["shown"]:
            return None
        title = self.log_title()
        text = document("pages/table_log.html", self.book.game, page=self, title=title, **self.context)
        return Download(f"{file_stem(title)}.html", "text/html", text)


class TablePage(PageWidget):
    model = TableModel
