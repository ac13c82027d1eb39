"""The rulebook of a game that has a timeline."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hazards_core.schema.records import Record, Tagged, forget_slots, keyed
from hazards_core.schema.rulebook import FieldMaker, R, Rulebook, Source
from hazards_core.schema.times import Calendar

DICE, PARTIAL = "check.dice", "check.partial"  # the numbers that the usual check reads, if a book has them
TIMING = ("at", "repeat", "times", "who", "unaided", "tie_break", "turns_taken")  # the keys of every event


class RunningKinds(Tagged):
    """Some of its `records` are only written by play, and so are not a `choice` that a form offers."""

    def shape(self, raw: Any) -> type[Record]:
        return self.records.get(str(keyed(raw).get(self.tag))) or super().shape(raw)


class TimelineBook(Rulebook[R]):
    """It also lists the kinds of event that the game has, and of things that can be running on someone.

    The timeline's own rules and wording stand wherever the game's `source` has none of that name. `target` is
    what it calls the number that a check must reach, and `spells` the events that go on for a time. `exposure` names
    the keys that describe one exposure to an affliction, and not the affliction itself. `ongoing` is a form's word for
    one thing that is running on someone.
    """

    mechanics: Any  # its game, once that has been made

    def __init__(
        self,
        game: str,
        title: str,
        shape: type[R] | None,
        source: Source | str,
        calendar: Calendar,
        target: str,
        *,
        makers: Mapping[str, FieldMaker] | None = None,
        exposure: tuple[str, ...] = (),
        spells: str = "lasting effects",
        ongoing: str = "Affliction",
    ) -> None:
        times: dict[str, FieldMaker] = {
            "time": lambda entry: calendar.field(entry["name"]),
            "interval": lambda entry: calendar.field(entry["name"], low=1),
        }
        super().__init__(
            game,
            title,
            shape,
            Path(source) if isinstance(source, str) else source,
            Path(__file__).with_name("data"),
            makers=times | dict(makers or {}),
            forms={"time": calendar.duration, "roughly": calendar.roughly, "each": calendar.each},
            constants={
                "round.seconds": f"{calendar.round_seconds} seconds",
                "game.target": target,
                "game.spells": spells,
            },
        )
        self.calendar, self.target, self.exposure = calendar, target, (*TIMING, *exposure)
        self.ongoing = ongoing
        self.start_afresh()

    def start_afresh(self) -> None:
        """With no kinds. A notebook can make a game again from the same book."""
        forget_slots(self)
        self.events = Tagged("Event", "do", {})
        self.inner_events = self.events.less("who")  # those that follow a check, or make up a hazard
        self.running = RunningKinds(self.ongoing, "do", {}, without=self.exposure)

    def add(self, events: Mapping[Any, str], running: Mapping[Any, str]) -> None:
        """Each kind comes with its words in a menu."""
        for field, kinds in ((self.events, events), (self.running, running)):
            for kind, words in kinds.items():
                field.add(kind, words)
