"""Who an ordeal is for: one character or several, and some perhaps of the reader's party."""

import re
from contextlib import suppress
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.ids import identified, new_id
from hazards_core.schema.party import LARGEST_PARTY, free_name
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.seating import as_a_party, making_room, with_party

from ..games import ui_of
from ..ui.effects import Effects, OfferUndo
from .character_panel import CharacterPanel
from .play import Play

MINE = "party: "


class OrdealParty(CharacterPanel):
    """Its page plays the ordeal, and has the input `trying`."""

    @property
    def play(self) -> Play:
        return next(each for each in self.page.components if isinstance(each, Play))

    def before_set(self, path: str, typed: Any) -> None:
        """One of the reader's party who is edited in the ordeal's is only being tried out."""
        super().before_set(path, typed)
        member = re.match(r"scenario\.party\.\d+(?=\.)", path)
        if member and (id := self.entered.get(f"{member[0]}.id")) and self.party().by_id(id):
            self.entered.put("trying", list(dict.fromkeys([*self.entered.get("trying", []), id]))[-LARGEST_PARTY:])

    def on_bring_back(self, is_sure: bool = False) -> Effects:
        if not self.page.inputs.scenario.party and not self.page.inputs.scenario.character.id:
            self.entered.put(f"{self.path}.id", new_id())
        return self.bring_back(self.play, is_sure)

    def on_my_party(self) -> Effects:
        yield OfferUndo("This is now for your party, as they are.")
        ordeal = self.play.inputs.scenario
        members = self.take_living()
        self.entered.raw |= {"scenario": with_party(ordeal, members).write(), "undone": [], "trying": []}

    def read_store(self) -> None:
        if not self.page.error and (scenario := self.up_to_date(self.page.inputs)) != self.page.inputs.scenario:
            self.entered.put("scenario", scenario.write())
            self.page.recompute()

    def up_to_date(self, inputs: Any) -> Any:
        """Until play begins, those of the reader's party are as they are now, unless they have been edited here."""
        if inputs.scenario.is_rolled or not any(member.id for member in inputs.scenario.party):
            return inputs.scenario
        party = self.party()
        followed = tuple(member for member in party.members if member.id not in inputs.trying)
        with suppress(InputError):
            return Evening(ordeal=inputs.scenario).for_party(replace(party, members=followed))
        return inputs.scenario

    def unlike_party(self) -> list[str]:
        """Those of the reader's party who are not here as they are there."""
        ordeal = self.page.inputs.scenario
        if not any(member.id for member in ordeal.members):
            return []
        forms = [Evening(ordeal=as_a_party(each)) for each in (ordeal.unrolled(), ordeal)]
        return [each.name for each in self.party().members if not any(form.fits(each) for form in forms)]

    def on_as_they_are(self) -> Effects:
        yield OfferUndo(
            "They are as your party has them now" + (", and play starts again." if self.play.journal() else ".")
        )
        self.play.rewind((), ())
        self.entered.put("trying", None)
        inputs = self.play.inputs
        self.entered.put("scenario", self.up_to_date(inputs).write())
        if own := self.party().by_id(inputs.scenario.character.id):
            self.entered.put(self.path, replace(own, died_of=None).write())

    def companions(self) -> dict[str, Any]:
        ours = {name: sample.name for name, sample in self.game.samples.items()}
        here = {member.id for member in self.page.inputs.scenario.members}
        mine = {MINE + member.name: member.name for member in self.living() if member.id not in here}
        return {"Your party": mine, f"{ui_of(self.game.book.game).our.capitalize()} samples": ours} if mine else ours

    def on_recruit(self, sample: str) -> Effects:
        ordeal: Any = self.play.inputs.scenario
        party = ordeal.party or (self.game.character.read({"name": "You", **ordeal.character.write()}),)
        ordeal = replace(ordeal, party=party, character=self.game.character())
        if sample.startswith(MINE):
            recruit = self.member(sample.removeprefix(MINE))
            ordeal = making_room(replace(ordeal, party=identified(party)), recruit)
        else:
            name = free_name(self.game.samples[sample].name, (member.name for member in party))
            recruit = self.game.character.read(self.game.samples[sample].write() | {"name": name})
        self.entered.put("scenario", ordeal.write())
        yield from self.page.edits.append("scenario.party", recruit.write(), opened=False)
        if ordeal.journal:  # now, while it is plain which of them was the lone character
            self.play.record(self.play.sitting())
