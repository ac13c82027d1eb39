"""The buttons of a page that plays its scenario. All that they do goes into its journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, getrandbits
from typing import Annotated, Any, ClassVar

from hazards_core.errors import InputError
from hazards_core.schema.dice_fields import DiceShown
from hazards_core.timeline.journal import JOURNAL, Journal, JournalField, press_of, redo, undo, written
from hazards_core.timeline.replay import Line

from .page import I, Page
from .raw_inputs import GONE

# Inputs that every such page has.
Undone = Annotated[Journal, JournalField("What can be redone")]
Total = Annotated[tuple[int, ...] | None, DiceShown()]
FLEETING = ("undone", "total", "boosted")  # inputs that no link or file holds


class Playing(Page[I]):
    journal_path: ClassVar[str] = "scenario.journal"
    once_per_screen = Page.once_per_screen | {"go_on", "roll_all", "finish"}

    def played(self, inputs: I) -> Any:
        """The scenario that is being played, with its journal."""
        return self.scenario(inputs)

    def sitting(self) -> Any:
        return self.played(self.shape.read(self.entered.raw)).sitting()

    @property
    def names_lines(self) -> bool:
        """Whether the log must say whom each line is about."""
        return False

    def dice(self, sitting: Any) -> Random:
        return Random(getrandbits(64))

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in super().own_inputs().items() if key not in FLEETING}

    @contextmanager
    def pressing(self) -> Iterator[Any]:
        """Gives the sitting, and then records whatever was added to it, as one press."""
        sitting = self.sitting()
        with sitting.together():
            yield sitting
        self.record(sitting)

    def record(self, sitting: Any) -> None:
        self.entered.put(self.journal_path, written(sitting.scenario.journal) or None)
        for member, typed in zip(sitting.given.party, self.entered.get("scenario.party", ()), strict=True):
            typed["id"] = member.id  # the journal knows them by it
        self.entered.put("undone", None)
        self.entered.put("total", None)

    def pass_time(self, sitting: Any) -> None:
        sitting.go_on()

    def tag_for(self, who: str) -> str:
        """What was chosen before the roll that is due."""
        return ""

    def on_die(self, who: str, rolls: int, face: int | tuple[int, ...] | None = None) -> None:
        """`rolls` is how many they had made, so that a second tap on one die cannot fall on their next roll."""
        with self.pressing() as sitting:
            if not sitting.due:  # the page showed the roll that is coming
                self.pass_time(sitting)
            if sitting.player(who).rolls != rolls:
                raise InputError(GONE)
            if isinstance(face, tuple):  # what the dice show, and not what they come to
                face = sitting.player(who).asking.request.dice.total_of(face)
            sitting.roll(face, who, self.tag_for(who), self.dice(sitting))

    def on_total(self, who: str, rolls: int) -> None:
        if (total := self.shape.read(self.entered.raw).total) is None:  # type: ignore[attr-defined]
            raise InputError("Type what the dice show.", "total")
        try:
            self.on_die(who, rolls, total)
        except InputError as error:
            raise InputError(error.reason, "total") from None

    def on_roll_all(self) -> None:
        with self.pressing() as sitting:
            if not sitting.due:
                self.pass_time(sitting)
            dice = self.dice(sitting)
            while sitting.due:
                who = sitting.due[0].name
                sitting.roll(None, who, self.tag_for(who), dice)

    def on_go_on(self) -> None:
        with self.pressing() as sitting:
            self.pass_time(sitting)

    def on_finish(self) -> None:
        with self.pressing() as sitting:
            sitting.finish(self.dice(sitting))

    def on_undo(self) -> None:
        self._rewind(*undo(self.journal(), JOURNAL.read(self.entered.get("undone", []))))

    def on_redo(self) -> None:
        self._rewind(*redo(self.journal(), JOURNAL.read(self.entered.get("undone", []))))

    def on_restart(self) -> None:
        self.offer_undo("Play starts again from the beginning.")
        self._rewind((), ())

    def journal(self) -> Journal:
        return JOURNAL.read(self.entered.get(self.journal_path, []))

    def _rewind(self, journal: Journal, undone: Journal) -> None:
        self.entered.put(self.journal_path, written(journal) or None)
        self.entered.put("undone", written(undone) or None)

    @staticmethod
    def latest(sitting: Any) -> list[Line]:
        """The lines of the last press that had any."""
        lines: list[Line] = sitting.lines_since(press_of(sitting.entries, sitting.log[-1].entry) if sitting.log else 0)
        return lines
