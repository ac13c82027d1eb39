"""Keeping a page's inputs for another day, and keeping them apart from what a link or file brings."""

import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from datetime import date
from typing import Any

from hazards_core.errors import InputError
from hazards_core.files import read
from hazards_core.games import games_named, missing_game, needs
from hazards_core.schema.documents import versioned
from hazards_core.schema.ids import new_id
from hazards_core.schema.names import same
from hazards_core.schema.records import keyed

from ..chapters import persistent
from .component import Component
from .effects import Ask, Effects, Focus, Fold, OfferUndo, Say
from .raw_inputs import GONE, RawInputs
from .works import Works, game_in, is_same, title_of


class Persistence(Component):
    """A page shows the work in hand, and follows another tab's changes to that, unless it shows one `beside` it."""

    stamp = 0  # of the work in hand, as it was last read or stored
    beside = ""  # the id under which changes to a link, a file or a notebook's calculator are kept
    in_notebook = False  # where its cell says what it opens on

    @property
    def applies(self) -> bool:
        return self.page.slug in persistent()

    @property
    def works(self) -> Works:
        return Works(self.stored, self.page.slug)

    @property
    def is_visiting(self) -> bool:
        """Whether the menu should lead away from this: it is a link's or a file's, or an evening that is only read."""
        return bool(self.beside or self.entered.get("viewing"))

    def as_work(self) -> dict[str, Any]:
        work = {"file": self.page.document()} | ({"typed": self.entered.raw} if self.page.error else {})
        if private := {path: value for path in self.page.private_paths if (value := self.entered.get(path))}:
            work["private"] = private
        return dict(json.loads(json.dumps(work)))

    def made(self) -> dict[str, Any]:
        """What is entered, less what follows the reader between chapters."""
        entered = RawInputs(self.page.shape, deepcopy(self.entered.raw))
        for path in self.page.shared().values():
            entered.put(path, None)
        return entered.raw

    def stand_aside(self) -> None:
        """What is shown may not be the work in hand."""
        if self.applies:
            self.beside = new_id()
            self.recognise()

    def recognise(self) -> None:
        """It is the work in hand after all, as a bookmark of it is."""
        if not self.in_notebook and (mine := self.works.get()) and is_same(mine, self.as_work()):
            self.beside, self.stamp = "", mine["stamp"]

    def save(self) -> None:
        """After the reader's own change."""
        if not self.works.get():
            self.beside = ""
        elif self.beside:
            self.recognise()
        work, was = self.as_work(), self.works.get(self.beside)
        if not is_same(work, was) or work.get("private") != was.get("private"):
            if game_in(was) != game_in(work) or missing_game(was.get("file")):  # no game's work replaces another's
                self.works.put_by(was)
            stamp = self.works.put(work, self.beside)
            self.stamp = self.stamp if self.beside else stamp

    @property
    def is_behind(self) -> bool:
        """Work of a game that is not here waits for that game."""
        work = self.works.get() if self.applies and not self.beside else {}
        return work.get("stamp", 0) > self.stamp and not missing_game(work["file"])

    def catch_up(self) -> None:
        self.show_work(work := self.works.get())
        self.stamp, self.page.feedback.undo = work["stamp"], None

    def show_work(self, work: dict[str, Any]) -> None:
        """With the character and house rules that the page has now."""
        if missing := missing_game(work["file"]):
            raise needs(missing)
        carried = {name: self.entered.get(path) for name, path in self.page.shared().items()}
        raw = versioned(work["file"])
        own = {key: value for key, value in keyed(raw.pop("page", {})).items() if key != "name"}
        entered = self.page.entered_from(read(work["file"]) if raw else None, own)
        if entered is None:
            raise InputError("This page cannot show that.")
        self.page.show(entered | (work.get("private") or {}))
        self.page.feedback.outbox.pop("focus", None)
        self.entered.raw = deepcopy(work.get("typed") or self.entered.raw)
        for name, path in self.page.shared().items():
            if name in carried:
                self.entered.put(path, carried[name])
        if self.entered.raw != self.page.inputs.write():
            self.page.recompute()

    def return_to(self, suits: Callable[[dict[str, Any]], bool]) -> bool:
        """Go on with the latest work whose `[page]` table suits, in hand or beside. Says whether there is one."""
        return self._return_to(lambda work: suits(keyed(work["file"].get("page", {}))))

    def return_to_game(self, game: str) -> bool:
        """The same, for a link that gives nothing but a game, as the menu's do."""
        return self.applies and self._return_to(lambda work: games_named(work["file"])[:1] == [game])

    def _return_to(self, suits: Callable[[dict[str, Any]], bool]) -> bool:
        works = {"": self.works.get()} | self.works.others()
        for id, work in sorted(works.items(), key=lambda each: -each[1].get("stamp", 0)):
            with suppress(InputError):
                if work and not work.get("named") and suits(work):
                    self.show_work(work)
                    self.beside, self.stamp = id, self.stamp if id else work["stamp"]
                    return True
        return False

    def other_works(self) -> list[tuple[str, str]]:
        """The id of each, and what to call it."""
        works = ({"": self.works.get()} if self.beside else {}) | self.works.others()
        return [
            (id, title_of(work) if work.get("named") else f"{title_of(work) or 'Untitled'}, as left on {_day(work)}")
            for id, work in works.items()
            if work and (not id or id != self.beside)
        ]

    def on_my_work(self, id: str = "") -> Effects:
        if not (work := self.works.get(id)):
            raise InputError(GONE)
        self.show_work(work)
        self.beside = ""
        self.stamp = self.works.take_up(work) if id else work["stamp"]
        if id and not work.get("named"):
            self.works.remove(id)
        yield Focus("answer")

    def on_make_mine(self) -> Effects:
        if self.beside:
            self.works.remove(self.beside)
            self.beside, self.stamp = "", self.works.take_up(self.as_work())
            yield Say("This chapter now opens on this. What you had is under “Your other work here”.")

    def on_keep_by_name(self, is_sure: bool = False) -> Effects:
        self.page.require_answer("Nothing was kept.")
        if not (title := title_of(work := self.as_work())):
            return Say("Give it a title first."), Focus(self.page.title_path)
        named = {id: each for id, each in self.works.others().items() if each.get("named")}
        id = next((id for id, each in named.items() if same(title_of(each), title)), "")
        if id and not is_same(work, named[id]) and not is_sure:
            text = f"You keep another called “{title}”. To have both, change this one's title."
            return [Ask(text, (("Replace it", "keep_by_name", True),))]
        self.works.put(work | {"named": True}, id or new_id())
        return Say(f"“{title}” is kept in this browser."), Fold("works")

    def on_forget_work(self, id: str, is_sure: bool = False) -> Effects:
        if not id or not (words := dict(self.other_works()).get(id)):
            raise InputError(GONE)
        if is_sure:
            self.works.remove(id)
        else:
            yield Ask(f"Forget “{words}” for good?", (("Forget it", "forget_work", id, True),))

    def on_afresh(self) -> Effects:
        yield OfferUndo("This is the chapter as it first opened.")
        self.show_work({"file": type(self.page)().document()})


def _day(work: dict[str, Any]) -> str:
    day = date.fromtimestamp(work["stamp"] / 1000)
    return f"{day.day} {day:%B %Y}"
