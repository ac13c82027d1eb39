"""The buttons of a page that plays its scenario. All that they do goes into its journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, getrandbits
from typing import Annotated, Any

from hazards_core.errors import InputError
from hazards_core.schema.dice_fields import DiceShown
from hazards_core.timeline.journal import JOURNAL, Journal, JournalField, press_of, redo, undo, written
from hazards_core.timeline.replay import Line

from ..ui.component import Component, once_per_screen
from ..ui.effects import Effects, OfferUndo
from ..ui.raw_inputs import GONE

# Inputs that every such page has.
Undone = Annotated[Journal, JournalField("What can be redone")]
Total = Annotated[tuple[int, ...] | None, DiceShown()]


class Play(Component):
    """Its page has the inputs `undone` and `total`."""

    journal_path = "scenario.journal"

    @property
    def inputs(self) -> Any:
        """Those that are entered now, which the page may have yet to answer."""
        return self.page.shape.read(self.entered.raw)

    def sitting(self) -> Any:
        return self.inputs.scenario.sitting()

    @property
    def names_lines(self) -> bool:
        """Whether the log must say whom each line is about."""
        return False

    def dice(self, sitting: Any) -> Random:
        return Random(getrandbits(64))

    def unsaved(self) -> tuple[str, ...]:
        return "undone", "total", "boosted"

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

    def tag_for(self, sitting: Any, who: str) -> str:
        """What was chosen before the roll that is due."""
        return ""

    def face_for(self, sitting: Any, who: str) -> int | None:
        """What "Roll for all" enters for them, where that is not left to the dice."""
        return None

    def on_die(self, who: str, rolls: int, face: int | tuple[int, ...] | None = None) -> None:
        """`rolls` is how many they had made, so that a second tap on one die cannot fall on their next roll."""
        with self.pressing() as sitting:
            if not sitting.due:  # the page showed the roll that is coming
                self.pass_time(sitting)
            if sitting.player(who).rolls != rolls:
                raise InputError(GONE)
            if isinstance(face, tuple):  # what the dice show, and not what they come to
                face = sitting.player(who).asking.request.dice.total_of(face)
            sitting.roll(face, who, self.tag_for(sitting, who), self.dice(sitting))

    def on_total(self, who: str, rolls: int) -> None:
        if (total := self.inputs.total) is None:
            raise InputError("Type what the dice show.", "total")
        try:
            self.on_die(who, rolls, total)
        except InputError as error:
            raise InputError(error.reason, "total") from None

    @once_per_screen
    def on_roll_all(self) -> None:
        with self.pressing() as sitting:
            if not sitting.due:
                self.pass_time(sitting)
            dice = self.dice(sitting)
            while sitting.due:
                who = sitting.due[0].name
                sitting.roll(self.face_for(sitting, who), who, self.tag_for(sitting, who), dice)

    @once_per_screen
    def on_go_on(self) -> None:
        with self.pressing() as sitting:
            self.pass_time(sitting)

    @once_per_screen
    def on_finish(self) -> None:
        with self.pressing() as sitting:
            sitting.finish(self.dice(sitting))

    def on_undo(self) -> None:
        self.rewind(*undo(self.journal(), JOURNAL.read(self.entered.get("undone", []))))

    def on_redo(self) -> None:
        self.rewind(*redo(self.journal(), JOURNAL.read(self.entered.get("undone", []))))

    def on_restart(self) -> Effects:
        self.rewind((), ())
        yield OfferUndo("Play starts again from the beginning.")

    def journal(self) -> Journal:
        return JOURNAL.read(self.entered.get(self.journal_path, []))

    def rewind(self, journal: Journal, undone: Journal) -> None:
        self.entered.put(self.journal_path, written(journal) or None)
        self.entered.put("undone", written(undone) or None)

    @staticmethod
    def latest(sitting: Any) -> list[Line]:
        """The lines of the last press that had any."""
        lines: list[Line] = sitting.lines_since(press_of(sitting.entries, sitting.log[-1].entry) if sitting.log else 0)
        return lines
