"""The table's "Now…": whom something befalls, its quick actions, and letting time pass."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from hazards_core.errors import InputError
from hazards_core.schema.records import Slot, slots_of
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.check import BaseCheck
from hazards_core.timeline.game import TimelineGame

from ..games import ui_of
from ..ui.component import Component, once_per_screen
from ..ui.effects import Effects, Focus, Fold
from ..ui.raw_inputs import GONE
from ..ui.render import optional_macro
from .event_menu import Keys, Menu

SAMPLE_SEATS = 4


class QuickAction(NamedTuple):
    """With `asks`, the GM sees its event's keys before it happens."""

    event: Keys
    asks: bool = False


class TableControls(Component):
    """These defaults serve any game with a timeline. A game's subclass can add `inputs`, actions and a `template`.

    The template may have these macros, each of which takes `(page, form, shown)`:

        controls       under the quick actions
        about_time     a sentence under the buttons that let time pass
        under_party    under the members' lines
        onward         a main button, in place of the usual one
    """

    page: Any
    template = ""
    inputs: ClassVar[Mapping[str, Slot]] = {}  # more keys of the page's, which are emptied when "Now…" closes
    waits = ("1 round", "1 minute", "10 minutes", "1 hour", "6 hours", "1 day")
    such_as = ""  # an example of what can be running on someone, as a clause
    stock_hint = ""  # what takes a share of a stock

    def __init__(self, game: TimelineGame) -> None:
        self.game = game

    def html(self, macro: str, form: Any) -> Markup:
        return optional_macro(self.template, macro, self.page, form, self.page.context["shown"])

    def sample_party(self) -> Sequence[Any]:
        return list(self.game.samples.values())[:SAMPLE_SEATS]

    def quick_actions(self) -> Mapping[str, QuickAction]:
        kinds = {**self.game.events, BaseCheck.in_game(self.game.book): "A check"}
        return {words: QuickAction(kind.blank(), bool(slots_of(kind, TIMING))) for kind, words in kinds.items()}

    def quick_event(self, name: str) -> Keys:
        return dict(self.quick_actions()[name].event)

    def options(self, path: str) -> dict[str, str] | None:
        """The choices to offer for a name in the event's form."""
        above, _, key = path.rpartition(".")
        if above != "deed":
            return None
        as_now = self.game.ordeal(until=0, party=tuple(self.page.context["shown"].sitting.members))
        return ui_of(self.game.book.game).event_forms().options(self.entered.get(above), key, as_now)

    def menu(self) -> Menu:
        party = self.page.context["shown"].sitting.members
        return ui_of(self.game.book.game).event_menu().for_a_timeline(self.page.shelf.index.names, party=party)

    def on_now(self, who: str | None = None) -> Effects:
        """Open "Now…", for one member if their name was tapped, or close it."""
        if who is None and self.page.feedback.folds.get("now"):
            return self.close()
        names = [member.name for member in self.page.inputs.scenario.party]
        self.entered.put("whom", [who] if who else names if len(names) == 1 else None)
        return Fold("now"), Focus("now")

    def close(self) -> Effects:
        for key in ("whom", "deed", "time", *self.inputs):
            self.entered.put(key, None)
        return Fold("now", False), Focus("clock")

    def on_whom(self, who: str | None = None) -> None:
        """Choose one more or one fewer, or with no name everyone."""
        whom = self.entered.get("whom", [])
        living = [player.name for player in self.page.context["shown"].sitting.players if not player.state.dead]
        self.entered.put(
            "whom", living if who is None else [each for each in living if (each in whom) != (each == who)]
        )

    def chosen(self) -> tuple[str, ...]:
        seated = [member.name for member in self.page.inputs.scenario.party]  # another tab may have changed them
        if not (whom := tuple(name for name in self.entered.get("whom", ()) if name in seated)):
            raise InputError("First choose whom it befalls.")
        return whom

    def do(self, act: Callable[[Any, tuple[str, ...]], None]) -> Effects:
        """As one press. `act` is given the sitting, and the names of those who are chosen."""
        with self.page.play.pressing() as sitting:
            act(sitting, self.chosen())
        return self.close()

    @once_per_screen
    def on_quick(self, name: str) -> Effects:
        if name not in self.quick_actions():
            raise InputError(GONE)
        self.entered.put("deed", self.quick_event(name))
        return () if self.quick_actions()[name].asks else self.on_do_it()

    def on_event(self, choice: str) -> Effects:
        event, said = self.page.shelf.take_from_menu(choice)
        event = ui_of(self.game.book.game).event_menu().long_enough(event, self.page.inputs.scenario)
        self.entered.put("deed", self.aimed(choice, event))
        return list(said)

    def aimed(self, choice: str, event: Keys) -> Keys:
        """A treatment starts out aimed at something that one of them has."""
        events = self.game.book.inner_events
        need = events.read(event).needs() if events.shape(event).starter() else None
        begun = (thing for member in self.page.play.sitting().members for thing in sorted(member.begins()))
        return event | next(({need[2]: name} for sort, name in begun if need and sort == need[0]), {})

    @once_per_screen
    def on_do_it(self) -> Effects:
        event = self.page.play.inputs.deed
        return self.do(partial(self.carry_out, event)) if event else ()

    def carry_out(self, event: Any, sitting: Any, whom: tuple[str, ...]) -> None:
        sitting.act(event, whom)

    def on_wait(self, time: str | None = None) -> Effects:
        """With no `time`, the one that was typed."""
        if not (length := time or self.page.play.inputs.time):
            raise InputError('Type a time, such as "3 hours".', "time")
        with self.page.play.pressing() as sitting:
            sitting.go_on(length)
        return self.close()
