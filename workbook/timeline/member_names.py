"""Events that name a member follow them through a change of name, however many tries it takes."""

import re
from typing import Any

from hazards_core.errors import InputError
from hazards_core.schema.names import plain
from hazards_core.schema.records import slots_of
from hazards_core.timeline.seating import calling

from ..ui.component import Component


class MemberNames(Component):
    """It works on what is entered, which may not read as an ordeal while it is being typed."""

    answering_to: tuple[str, ...] = ()  # what the events call each member

    def before_set(self, path: str, typed: Any) -> None:
        if re.fullmatch(r"scenario\.(party\.\d+|character)\.name", path):
            self._note_names()
            self.entered.type_in(path, typed)
            if len(names := self._entered_names()) == len(self.answering_to):
                self._rename({old: new or old for old, new in zip(self.answering_to, names, strict=True)})

    def before_act(self, action: str, args: tuple[Any, ...]) -> None:
        if action == "remove" and (member := re.fullmatch(r"scenario\.party\.(\d+)", args[0])):
            self._note_names()
            gone = self.answering_to[int(member[1]) - 1 :][:1]
            self._rename({name: None if name in gone else name for name in self.answering_to})

    def after_answer(self) -> None:
        self._note_names()

    def _note_names(self) -> None:
        """While a name is refused or blank, the events keep to the last one."""
        names = self._entered_names()
        if len(names) == len(self.answering_to):
            self.answering_to = tuple(new or old for new, old in zip(names, self.answering_to, strict=True))
        elif names:
            self.answering_to = tuple(names)

    def _entered_names(self) -> list[str]:
        """None while one of them cannot stand."""
        members = self.entered.get("scenario.party") or [self.entered.get("scenario.character", {})]
        field = slots_of(type(self.page.inputs.scenario.character))["name"].field
        try:
            names = [field.read(member.get("name", "")) for member in members]
        except InputError:
            return []
        given = [plain(name) for name in names if name]
        return names if len(set(given)) == len(given) else []

    def _rename(self, names: dict[str, str | None]) -> None:
        """A member whose new name is None has left, and so have events for them alone."""
        kept = []
        for event in self.entered.get("scenario.events", []):
            typed = event.get("who") or []
            event["who"] = list(calling([typed] if isinstance(typed, str) else typed, names))
            if event["who"] or not typed:
                kept.append(event)
        self.entered.put("scenario.events", kept)
