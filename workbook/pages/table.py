"""An evening of play, on one phone screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

from hazards_core import InputError
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.catalogue import INNER
from hazards_core.immortal_legacy.character import STOCKS
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.hazards.sleep import GetUp
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, LONGEST, Duration, duration, roughly
from hazards_core.schema.fields import ListOf, Text, Whole
from hazards_core.schema.names import among
from hazards_core.schema.party import Party
from hazards_core.timeline.ordeal_sitting import OrdealSitting
from hazards_core.timeline.seating import served_last, unsettled_shortage
from hazards_core.timeline.stock import SHARES

from ..games import ui_of
from ..immortal_legacy import deeds, event_menu
from ..immortal_legacy.evening_page import EveningInputs, EveningPage
from ..immortal_legacy.playing import Boosted
from ..timeline.conscious import ConsciousBoxes
from ..timeline.event_menu import Menu
from ..timeline.shelving import Shelving
from ..ui.downloads import file_stem, kept_file
from ..ui.effects import Download, Effects
from ..ui.playing import Total
from ..ui.raw_inputs import GONE
from ..ui.render import render, stylesheet
from ..ui.widget import PageWidget

WAITS = ("1 round", "1 minute", "10 minutes", "1 hour", "6 hours", "1 day")


def left_now(stock: str) -> Whole:
    return Whole(f"{stock} left", SHARES.low, SHARES.high, hint="Blank: plenty")


class Inputs(EveningInputs):
    ahead: Annotated[int, Duration("Give the odds over the next", low=1)] = DAY
    whom: Annotated[tuple[str, ...], ListOf("To whom", Text("Name"), most=12)] = ()
    deed: Annotated[Event | None, INNER] = None
    time: Annotated[int | None, Duration("Or any time", low=1)] = None
    hp: Annotated[str, Text("HP, as -5, -2d6 or +3", longest=40)] = ""
    rations: Annotated[int | None, left_now("Rations")] = None
    water: Annotated[int | None, left_now("Water")] = None
    boosted: Boosted = ()
    total: Total = None


class TableModel(EveningPage[Inputs]):
    slug = "table"
    shape = Inputs
    first_example = "shipwrecked"
    shelf = Shelving("scenario.hazards")
    boxes = ConsciousBoxes()
    is_for_players = True
    keeps = False  # its own menu has the links and files
    once_per_screen = EveningPage.once_per_screen | {"do_it", "hp", "sleep", "deed", "begin", "new_evening"}
    deeds, waits = deeds.DEEDS, WAITS

    def __init__(self, **entered: Any) -> None:
        super().__init__(**{"scenario": Ordeal(until=0).write(), **entered})

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal: Any = inputs.scenario
        if inputs.viewing and not ordeal.journal:
            ordeal = inputs.as_evening().for_party(self.party())
        if not ordeal.party:
            return {"headline": "Nobody is at the table yet.", "shown": None}
        sitting = ordeal.sitting()
        if inputs.viewing and ordeal.journal:
            headline = f"The record of an evening. {sitting.sentence()}"
            return {"headline": headline, "stage": "record", "shown": self.still(sitting), "caveats": sitting.caveats()}
        short = unsettled_shortage(ordeal)
        view = self.outlook(ordeal, sitting, inputs.ahead) | {"caveats": sitting.caveats(), "short": short}
        if not ordeal.journal and (inputs.viewing or ordeal.events):
            shown = self.still(replace(ordeal, events=()).sitting())
            is_asked = bool(short and not short.time and not inputs.viewing)
            return view | {"headline": "Ready to begin.", "stage": "ready", "shown": shown, "asks_who_eats": is_asked}
        latest, shown = self.latest(sitting), self.shown(sitting, inputs.boosted)
        if is_asked := bool(short and shown.ahead and shown.ahead.now >= short.time):
            shown = shown._replace(ahead=None, rows=[row._replace(asked=None) for row in shown.rows])
        coming = shown.ahead if shown.ahead and shown.asking else sitting
        return view | {
            "headline": " ".join([*(self.said(line) for line in latest[-3:]), coming.sentence()]),
            "stage": "play",
            "shown": shown,
            "latest": latest,
            "asks_who_eats": is_asked,
            "has_ended": bool(ordeal.events and not sitting.due and sitting.now >= ordeal.until),
        }

    def outlook(self, ordeal: Ordeal, sitting: OrdealSitting, ahead: int) -> dict[str, Any]:
        is_planned = bool(ordeal.events) and sitting.now < ordeal.until
        until = ordeal.until if is_planned else min(LONGEST, sitting.now + ahead)
        setups = [(setup._replace(past=()), dice) for setup, dice in sitting.setups(until)]
        odds = self.tasks.optional(partial(replace(ordeal, runs_on=False).odds_of, setups), at_once=True)
        members = zip(sitting.players, odds.members, strict=True) if odds else ()
        return {
            "outlooks": {player.name: each.statuses() for player, each in members},
            "is_estimate": bool(odds and not odds.exact),
            "horizon": ("at the ordeal's end, " if is_planned else "") + f"{roughly(until - sitting.now)} from now",
        }

    @staticmethod
    def said(line: Any) -> str:
        return f"{line.who}: {line.text}" if line.who else str(line.text)

    def stamp(self, note: Any) -> str:
        return f"After {duration(note.time)}" if note.time else "At the start"

    def rules_shown(self) -> list[str]:
        return []

    def has_more(self, sitting: OrdealSitting) -> bool:
        return not sitting.is_over or sitting.next_stop(LONGEST, True) is not None

    def pass_time(self, sitting: OrdealSitting) -> None:
        """To the end of a prepared ordeal, and after that to whatever is coming."""
        sitting.go_on(LONGEST if sitting.is_over else None)

    def set(self, path: str, typed: Any) -> None:
        """What is left of a stock goes into the journal, and its box then shows that."""
        super().set(path, typed)
        if path in STOCKS.values() and not self.error and self.context["shown"]:
            with self.pressing() as sitting:
                sitting.restock(**{path: getattr(self.inputs, path)})
            for member in self.entered.get("scenario.party"):  # the next shortage is a new choice
                member["served_last"] = [key for key in member.get("served_last", ()) if key != path]
            self.entered.put(path, None)
            self.recompute()

    @contextmanager
    def pressing(self) -> Iterator[Any]:
        """Time does not pass a meal that will not go round until the GM has said who goes without."""
        short = unsettled_shortage(self.shape.read(self.entered.raw).scenario)
        with super().pressing() as sitting:
            yield sitting
            if short and sitting.now >= short.time:
                self.folds["short"], self.focus = True, "short"
                raise InputError("Choose first who goes without.")

    def on_go_without(self, place: int) -> None:
        if not (short := self.context["short"]):
            raise InputError(GONE)
        evening = self.changed()
        says = f"{evening.members[place].name} is chosen to go without {short.key}."
        self.become(evening.replanned(served_last(evening.ordeal, place, short.key), says))

    def on_begin(self, is_sure: bool = False) -> None:
        super().on_begin(is_sure)
        ordeal = self.shape.read(self.entered.raw).scenario
        short = unsettled_shortage(ordeal)
        if ordeal.events and not (ordeal.journal or self.asked or (short and not short.time)):
            sitting = ordeal.sitting()
            sitting.wait(0)
            self.record(sitting)

    def on_get_up(self, who: str) -> None:
        with self.pressing() as sitting:
            sitting.act(GetUp(), who)

    def on_sleep_on(self) -> None:
        with self.pressing() as sitting:
            deeds.sleep(sitting, tuple(row.name for row in self.context["shown"].rows if row.is_in_bed))

    def on_wait(self, time: str | None = None) -> None:
        """With no `time`, the one that was typed."""
        if not (length := time or self.shape.read(self.entered.raw).time):
            raise InputError('Type a time, such as "3 hours".', "time")
        with self.pressing() as sitting:
            sitting.go_on(length)
        self._close_now()

    def on_now(self, who: str | None = None) -> None:
        """Open "Now…", for one member if their name was tapped, or close it."""
        if who is None and self.folds.get("now"):
            self._close_now()
            return
        self.folds["now"], self.focus = True, "now"
        names = [member.name for member in self.inputs.scenario.party]
        self.entered.put("whom", [who] if who else names if len(names) == 1 else None)

    def _close_now(self) -> None:
        self.folds["now"], self.focus = False, "clock"
        for key in ("whom", "deed", "hp", "time"):
            self.entered.put(key, None)

    def on_whom(self, who: str | None = None) -> None:
        """Choose one more or one fewer, or with no name everyone."""
        whom = self.entered.get("whom", [])
        living = [player.name for player in self.context["shown"].sitting.players if not player.state.dead]
        self.entered.put(
            "whom", living if who is None else [each for each in living if (each in whom) != (each == who)]
        )

    def chosen(self) -> tuple[str, ...]:
        seated = [member.name for member in self.inputs.scenario.party]  # another tab may have changed them
        if not (whom := tuple(name for name in self.entered.get("whom", ()) if name in seated)):
            raise InputError("First choose whom it befalls.")
        return whom

    def on_deed(self, name: str) -> None:
        deed = deeds.DEEDS[name]
        event = dict(deed.event)
        if event["do"] == "staunch" and (healer := deeds.best_healer(self.sitting(), self.chosen())) is not None:
            event["modifier"] = healer
        self.entered.put("deed", event)
        if not deed.asks:
            self.on_do_it()

    def menu(self) -> Menu:
        party = self.context["shown"].sitting.members
        return ui_of(self.book.game).event_menu().for_a_timeline(self.shelf.index.names, party=party)

    def on_event(self, choice: str) -> Effects:
        event, said = self.shelf.take_from_menu(choice)
        yield from said
        event = ui_of(self.book.game).event_menu().long_enough(event, self.inputs.scenario)
        is_loose = INNER.shape(event).starter() and not choice.startswith(event_menu.CAUSE)
        self.entered.put("deed", event | self.aim(INNER.read(event) if is_loose else None))

    def aim(self, event: Event | None) -> dict[str, str]:
        """A treatment starts out aimed at something that one of them has."""
        need = event.needs() if event else None
        begun = (thing for member in self.sitting().members for thing in sorted(member.begins()))
        return next(({need[2]: name} for sort, name in begun if need and sort == need[0]), {})

    def options(self, path: str) -> dict[str, str] | None:
        if path != "deed.what" or self.entered.get("deed.do") == "mark" or self.entered.get("deed.dl") is not None:
            return None
        begun = (thing for member in self.context["shown"].sitting.members for thing in sorted(member.begins()))
        return DRAINS | {name: name for sort, name in begun if sort == "cause" and not among(name, DRAINS.values())}

    def on_do_it(self) -> None:
        deed = self.shape.read(self.entered.raw).deed
        if deed:
            self._do(lambda sitting, whom: sitting.act(deed, whom))

    def on_hp(self) -> None:
        self.chosen()
        try:
            self._do(partial(deeds.change_hp, typed=str(self.entered.get("hp", ""))))
        except InputError as error:
            raise InputError(error.reason, "hp") from None

    def on_sleep(self) -> None:
        self._do(deeds.sleep)

    def _do(self, deed: Any) -> None:
        with self.pressing() as sitting:
            deed(sitting, self.chosen())
        self._close_now()

    def log_title(self) -> str:
        title, began = self.inputs.scenario.title or "An evening at the table", self.inputs.evening[:10]
        return f"{title}, {began}" if began else title

    def rescues(self) -> dict[str, str]:
        return {"Save the evening": "", "Save the party": Party.kind}

    def file(self, what: str, which: str) -> Download | None:
        if which == Party.kind:
            return kept_file(self.party().document())
        if what != "html" or not self.context["shown"]:
            return None
        title = self.log_title()
        text = render("pages/table_log.html", page=self, title=title, css=stylesheet(), **self.context)
        return Download(f"{file_stem(title)}.html", "text/html", str(text))


class TablePage(PageWidget):
    model = TableModel
