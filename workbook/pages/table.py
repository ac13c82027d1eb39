"""An evening of play, on one phone screen."""

from functools import partial
from typing import Annotated, Any

from hazards_core import InputError
from hazards_core.engine.values import replace
from hazards_core.files import example
from hazards_core.immortal_legacy.event import INNER, Event
from hazards_core.immortal_legacy.hazards.drains import DRAINS
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.sitting import OrdealSitting
from hazards_core.immortal_legacy.ordeal.stock import SHARES, STOCKS
from hazards_core.immortal_legacy.party import Member
from hazards_core.immortal_legacy.quantities import DAY, LONGEST, Duration, duration
from hazards_core.immortal_legacy.samples import CHARACTERS
from hazards_core.schema.fields import ListOf, Text, Whole
from hazards_core.schema.names import among

from ..immortal_legacy import deeds, event_menu
from ..immortal_legacy.lasting import Lasting, LastingEvening, new_id
from ..immortal_legacy.playing import Boosted
from ..immortal_legacy.shelving import HasShelf
from ..ui.downloads import File, file_stem
from ..ui.playing import Total
from ..ui.render import render, stylesheet
from ..ui.widget import PageWidget

SAMPLE_PARTY = ("veteran", "acrobat", "farmer", "scholar")
WAITS = ("1 round", "1 minute", "10 minutes", "1 hour", "6 hours", "1 day")


def left_now(stock: str) -> Whole:
    return Whole(f"{stock} left", SHARES.low, SHARES.high, hint="Blank: plenty")


class Inputs(Lasting):
    ahead: Annotated[int, Duration("Give the odds over the next", low=1)] = DAY
    whom: Annotated[tuple[str, ...], ListOf("To whom", Text("Name"), most=12)] = ()
    deed: Annotated[Event | None, INNER] = None
    hp: Annotated[str, Text("HP, as -5, -2d6 or +3", longest=40)] = ""
    rations: Annotated[int | None, left_now("Rations")] = None
    water: Annotated[int | None, left_now("Water")] = None
    boosted: Boosted = ()
    total: Total = None


class TableModel(LastingEvening[Inputs], HasShelf[Inputs]):
    slug = "table"
    shape = Inputs
    first_example = "shipwrecked"
    hazards_path = "scenario.hazards"
    is_for_players = True
    keeps = False  # its own menu has the links and files
    once_per_screen = LastingEvening.once_per_screen | {"do_it", "hp", "sleep", "deed"}
    deeds, waits = deeds.DEEDS, WAITS

    def __init__(self, **entered: Any) -> None:
        super().__init__(**{"scenario": Ordeal(until=0).write(), **entered})

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = inputs.scenario
        if not ordeal.party:
            return {"headline": "Nobody is at the table yet.", "shown": None}
        sitting = ordeal.sitting()
        is_planned = bool(ordeal.events) and sitting.now < ordeal.until
        until = ordeal.until if is_planned else min(LONGEST, sitting.now + inputs.ahead)
        setups = [(setup._replace(past=()), dice) for setup, dice in sitting.setups(until)]
        odds = self.backlog.aside(partial(ordeal.odds_of, setups), at_once=True)
        latest, shown = self.latest(sitting), self.shown(sitting, inputs.boosted)
        coming = shown.ahead if shown.ahead and shown.asking else sitting
        return {
            "headline": " ".join([*(self.said(line) for line in latest[-3:]), coming.sentence()]),
            "shown": shown,
            "latest": latest,
            "outlooks": {seat.name: each.statuses() for seat, each in zip(sitting.seats, odds.members, strict=True)}
            if odds
            else {},
            "is_estimate": bool(odds and not odds.exact),
            "horizon": f"the ordeal's end, {duration(until - sitting.now)} from now"
            if is_planned
            else f"{duration(until - sitting.now)} from now",
            "caveats": sitting.caveats(),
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
            self.entry.put(path, None)
            self.settle()

    def on_wait(self, time: str) -> None:
        with self.pressing() as sitting:
            sitting.go_on(time)
        self._close_now()

    def on_now(self, who: str | None = None) -> None:
        """Open "Now…", for one member if their name was tapped, or close it."""
        if who is None and self.folds.get("now"):
            self._close_now()
            return
        self.folds["now"], self.focus = True, "now"
        names = [member.name for member in self.inputs.scenario.party]
        self.entry.put("whom", [who] if who else names if len(names) == 1 else None)

    def _close_now(self) -> None:
        self.folds["now"], self.focus = False, "clock"
        for key in ("whom", "deed", "hp"):
            self.entry.put(key, None)

    def on_whom(self, who: str | None = None) -> None:
        """Choose one more or one fewer, or with no name everyone."""
        whom = self.entry.get("whom", [])
        living = [seat.name for seat in self.context["shown"].sitting.seats if not seat.state.dead]
        self.entry.put("whom", living if who is None else [each for each in living if (each in whom) != (each == who)])

    def chosen(self) -> tuple[str, ...]:
        if not (whom := tuple(self.entry.get("whom", ()))):
            raise InputError("First choose whom it befalls.")
        return whom

    def on_deed(self, name: str) -> None:
        deed = deeds.DEEDS[name]
        event = dict(deed.event)
        if event["do"] == "staunch" and (healer := deeds.best_healer(self.sitting(), self.chosen())) is not None:
            event["modifier"] = healer
        self.entry.put("deed", event)
        if not deed.asks:
            self.on_do_it()

    def menu(self) -> event_menu.Menu:
        return event_menu.for_a_timeline(self.shelf().things, party=self.context["shown"].sitting.members)

    def on_event(self, choice: str) -> None:
        event = self.take_from_menu(choice)
        is_loose = INNER.shape(event).starter() and not choice.startswith(event_menu.CAUSE)
        self.entry.put("deed", event | self.aim(INNER.read(event) if is_loose else None))

    def aim(self, event: Event | None) -> dict[str, str]:
        """A treatment starts out aimed at something that one of them has."""
        need = event.needs() if event else None
        begun = (thing for member in self.sitting().members for thing in sorted(member.begins()))
        return next(({need[2]: name} for sort, name in begun if need and sort == need[0]), {})

    def options(self, path: str) -> dict[str, str] | None:
        if path != "deed.what" or self.entry.get("deed.do") == "mark" or self.entry.get("deed.dl") is not None:
            return None
        begun = (thing for member in self.context["shown"].sitting.members for thing in sorted(member.begins()))
        return DRAINS | {name: name for sort, name in begun if sort == "cause" and not among(name, DRAINS.values())}

    def on_do_it(self) -> None:
        deed = self.shape.read(self.entry.raw).deed
        if deed:
            self._do(lambda sitting, whom: sitting.act(deed, whom))

    def on_hp(self) -> None:
        self.chosen()
        try:
            self._do(partial(deeds.change_hp, typed=str(self.entry.get("hp", ""))))
        except InputError as error:
            raise InputError(error.reason, "hp") from None

    def on_sleep(self) -> None:
        self._do(deeds.sleep)

    def _do(self, deed: Any) -> None:
        with self.pressing() as sitting:
            deed(sitting, self.chosen())
        self._close_now()

    def on_seat(self, name: str) -> None:
        self._seat(self.member(name))
        self.entry.put("linked", [*self.entry.get("linked", []), name])

    def on_sample_party(self) -> None:
        for name in SAMPLE_PARTY:
            self._seat(Member.read(CHARACTERS[name].write()))

    def _seat(self, member: Member) -> None:
        self.entry.put("evening", self.inputs.evening or new_id())
        self.entry.put("scenario.party", [*self.entry.get("scenario.party", []), member.write()])

    def unseated(self) -> list[Member]:
        names = [member.name for member in self.inputs.scenario.party]
        return [member for member in self.living() if not among(member.name, names)]

    def on_unseat(self, name: str) -> None:
        ordeal = self.inputs.scenario
        self.offer_undo(f"{name} has left the table.")
        self.entry.put("scenario", ordeal.without(name).write())
        self.entry.put("linked", [each for each in self.inputs.linked if each != name])

    def on_bring_back(self) -> None:
        sitting = self.sitting()
        self.bring_back(sitting, sitting.first_plan.members)
        party = self.party()
        self.entry.put("linked", [each.name for each in sitting.members if party.member(each.name) == each])

    def stock_left(self) -> dict[str, Any]:
        return dict(self.sitting().stock) if self.inputs.scenario.party else {}

    def survivors(self) -> tuple[Member, ...]:
        return tuple(each for each in self.sitting().members if not each.died_of) if self.inputs.scenario.party else ()

    def on_example(self, name: str) -> None:
        """Those who are at the table go into it as they are, unless it is written for a party of its own."""
        ordeal = example(name)
        assert isinstance(ordeal, Ordeal)
        seated = self.survivors()
        if seated and not ordeal.party:
            ordeal = replace(ordeal, party=seated, character=type(ordeal.character)())
        self._switch_to(self.opening_with(replace(ordeal, house_rules=self.house_rules(), **self.stock_left())))

    def on_new_evening(self) -> None:
        """Whoever is at the table stays, as they are now."""
        seated = self.survivors()
        self._switch_to(
            self.opening_with(Ordeal(until=0, party=seated, house_rules=self.house_rules(), **self.stock_left()))
        )
        self.notice = "A new evening has begun. The last is among the earlier ones."

    def file(self, what: str, which: str) -> File | None:
        if what != "html" or not self.context["shown"]:
            return None
        title = self.inputs.scenario.title or "An evening at the table"
        text = render("pages/table_log.html", page=self, title=title, css=stylesheet(), **self.context)
        return File(f"{file_stem(title)}.html", "text/html", str(text))


class TablePage(PageWidget):
    model = TableModel
