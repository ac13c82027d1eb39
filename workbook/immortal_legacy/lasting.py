"""An evening that outlasts the browser's tab, and keeps the reader's party up to date as it is played."""

from contextlib import suppress
from datetime import date
from secrets import token_hex
from typing import Annotated, Any, TypeVar

from hazards_core import InputError
from hazards_core.engine.values import replace
from hazards_core.files import read
from hazards_core.immortal_legacy.alike import alike
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.sitting import condition_of
from hazards_core.immortal_legacy.party import Member
from hazards_core.schema.fields import ListOf, Text, Whole
from hazards_core.schema.records import Part, keyed
from hazards_core.schema.scenario import Scenario

from ..ui.editor import Editor
from ..ui.entry import GONE
from ..ui.evenings import Evenings
from ..ui.playing import Undone
from ..ui.state import Edited
from .playing import PlaysOrdeal

STORED_ONLY = ("revision", "linked", "undone")  # the browser keeps these too, but no link or file does


class Lasting(Edited):
    scenario: Annotated[Ordeal, Part("", Ordeal)]
    evening: Annotated[str, Text("Evening", longest=30)] = ""
    revision: Annotated[int, Whole("Times stored", 0, 10**9)] = 0
    linked: Annotated[tuple[str, ...], ListOf("Who are of your party", Text("Name"), most=12)] = ()
    undone: Undone = ()


L = TypeVar("L", bound=Lasting)


def new_id() -> str:
    return f"{date.today()}-{token_hex(3)}"


def as_a_party(ordeal: Ordeal) -> Ordeal:
    """Everyone at a table has a name and a line of their own."""
    if ordeal.party or (not ordeal.events and not ordeal.is_rolled and not ordeal.character.write()):
        return ordeal
    member = replace(Member.read({"name": "You", **ordeal.character.write()}), dice=ordeal.dice)
    return replace(ordeal, party=(member,), character=type(ordeal.character)(), dice=())


class LastingEvening(PlaysOrdeal[L], Editor[L]):
    """Those who are `linked` came from the party. It gets their wounds, and they get any change that is made in it."""

    agreed: dict[str, Any] | None = None  # the evening as it was last stored or read
    forgotten: tuple[str, dict[str, Any]] | None = None

    @property
    def evenings(self) -> Evenings:
        return Evenings(self.stored)

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in super().own_inputs().items() if key in ("evening", "ahead")}

    def stored_form(self) -> dict[str, Any]:
        document, inputs = self.document(), self.inputs.write()
        return document | {"page": document["page"] | {key: inputs[key] for key in STORED_ONLY if key in inputs}}

    def opening_with(self, ordeal: Ordeal, id: str = "") -> dict[str, Any]:
        """The inputs for an evening that this browser does not have yet."""
        ordeal, party = as_a_party(ordeal), self.party()
        members = ordeal.sitting().members if ordeal.journal else ordeal.party
        linked = [member.name for member in members if party.member(member.name) == member]
        return {"scenario": ordeal.write(), "evening": id or new_id(), "linked": linked}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        """A link to an evening that has been played further here opens on the latest of it."""
        if scenario is None:
            return None if own is None else self.inputs.write()
        if not isinstance(scenario, Ordeal):
            return None
        id = str((own or {}).get("evening", ""))[:30]
        ahead = {key: value for key, value in (own or {}).items() if key == "ahead"}
        with suppress(InputError):
            kept = self.kept_inputs(id)
            journal = self.shape.read(kept).scenario.journal
            if journal and journal[: len(scenario.journal)] == scenario.journal:
                return kept
        return self.opening_with(scenario, "" if self.evenings.get(id) else id) | ahead

    def kept_inputs(self, id: str) -> dict[str, Any]:
        if not (document := self.evenings.get(id)):
            raise InputError(GONE)
        page = {key: value for key, value in keyed(document.get("page", {})).items() if key != "name"}
        return page | {"scenario": read(document).write(), "evening": id}

    def read_store(self, arriving: bool) -> None:
        inputs = self.inputs
        is_blank = not inputs.scenario.party and not inputs.scenario.events
        id = inputs.evening or self.evenings.latest()
        if self.evenings.get(id):
            try:
                kept = self.kept_inputs(id)
                if is_blank or self.shape.read(kept).revision > inputs.revision:
                    self.show(kept)
                    self.agreed = self.stored_form()
            except InputError as error:
                self.notice = f"Your last evening is safe, but cannot be read here. {error}"
                self.show(self.fresh_evening())
        elif is_blank and self.living():
            self.show(self.fresh_evening())
        if arriving:
            self.follow_party()

    def living(self) -> list[Member]:
        return [member for member in self.party().members if not member.died_of]

    def fresh_evening(self) -> dict[str, Any]:
        return self.opening_with(Ordeal(until=0, party=tuple(self.living()), house_rules=self.house_rules()))

    def write_store(self) -> None:
        ordeal = self.inputs.scenario
        if self.stored_form() == self.agreed or not self.inputs.evening:
            return
        if self.inputs.linked and (ordeal.journal or self.inputs.undone or self.inputs.revision):
            with suppress(InputError):
                members = [each for each in ordeal.sitting().members if each.name in self.inputs.linked]
                party = self.stored_party()
                self.store_party(party.updated(*(each for each in members if party.member(each.name))))
        if not (ordeal.journal or ordeal.events or self.inputs.revision or len(ordeal.party) > len(self.inputs.linked)):
            self.evenings.choose(self.inputs.evening)  # there is nothing in it yet that the party does not hold
            return
        self.inputs = replace(self.inputs, revision=self.inputs.revision + 1)
        self.entry.put("revision", self.inputs.revision)
        self.agreed = self.stored_form()
        self.evenings.put(self.inputs.evening, self.agreed)

    def follow_party(self) -> None:
        """Take in, from now, whatever has been changed in the party since this evening last wrote to it."""
        inputs, party = self.inputs, self.party()
        kept = (self.evenings.get(inputs.evening) or {}).get("page", {}).get("revision", 0)
        if self.error or not inputs.linked or kept != inputs.revision:  # the browser may have refused the latest
            return
        ordeal, before = inputs.scenario, self.entry.raw
        now = {each.name: each for each in ordeal.sitting().members}
        changed = {
            name: new
            for name in inputs.linked
            if (new := party.member(name)) and name in now and not alike(new, now[name])
        }
        if not changed:
            return
        members = [changed.get(each.name, each).write() for each in ordeal.party]
        if ordeal.journal:  # the scenario goes on saying how they began
            members = [party.scores(changed.get(each.name, each)) | condition_of(each) for each in ordeal.party]
        self.entry.raw = before | {"scenario": before["scenario"] | {"party": members}}
        try:
            if ordeal.journal:
                self.restate(list(changed.values()))
            self.show(self.entry.raw)
        except InputError as error:
            self.entry.raw = before | {"linked": [name for name in inputs.linked if name not in changed]}
            self.show(self.entry.raw)
            self.notice = f"A change in your party does not fit here, so they no longer follow it. {error.reason}"

    def restate(self, members: list[Member]) -> None:
        with self.pressing() as sitting:
            for member in members:
                if condition_of(member) != condition_of(sitting.member(sitting.seat(member.name))):
                    sitting.set_state(member)

    def act(self, action: str, *args: Any) -> None:
        if action != "continue":
            self.follow_party()
        super().act(action, *args)

    def set(self, path: str, typed: Any) -> None:
        self.follow_party()
        super().set(path, typed)

    def _switch_to(self, entered: dict[str, Any]) -> None:
        self.entry.raw, self.agreed = entered, None
        self.folds.clear()

    def on_resume(self, id: str) -> None:
        self._switch_to(self.kept_inputs(id))
        self.settle()
        self.follow_party()

    def on_forget(self, id: str) -> None:
        self.forgotten = (id, document) if (document := self.evenings.get(id)) else None
        self.evenings.remove(id)

    def on_remember(self) -> None:
        if self.forgotten:
            self.evenings.put(*self.forgotten)
            self.evenings.choose(self.inputs.evening)
        self.forgotten = None
