"""Who the party are, and how they are."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.files import read
from hazards_core.games import GAMES, timeline_game
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import count
from hazards_core.schema.game import Game
from hazards_core.schema.ids import new_id
from hazards_core.schema.names import same
from hazards_core.schema.party import Party, free_name
from hazards_core.schema.records import Slot, keyed, slots_of
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.state import CONSCIOUS

from ..games import ui_of
from ..timeline.party import Parties
from ..ui.any_game import GameInputs, for_each_game, games_in
from ..ui.backup import differences
from ..ui.changes import merge
from ..ui.downloads import kept_file
from ..ui.effects import Ask, Download, Effects, Go, OfferUndo
from ..ui.links import link
from ..ui.page import Page
from ..ui.roster import Roster
from ..ui.widget import PageWidget
from ..ui.works import Works

BLANK = "blank"
JOINED = "Its members have joined your party. Anyone whose name was taken has a number after it."


def path_of(game: str) -> str:
    return ui_of(game).members().path


class Inputs(GameInputs):
    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        return super().slots_for(games) | {path_of(game.book.game): slots_of(game.party)["members"] for game in games}

    def party_of(self, game: str) -> Party:
        return replace(GAMES[game].party.read({}), members=getattr(self, path_of(game)))

    def validate(self) -> None:
        for game in games_in(type(self)):
            try:
                self.party_of(game).validate()
            except InputError as error:
                raise InputError(error.reason, path_of(game) + error.path.removeprefix("members")) from None


class PartyModel(Page[Inputs]):
    slug = "party"
    shape = for_each_game(Inputs)
    parties = Parties()
    unreadable = ""
    has_game = False  # whether one has been chosen, or guessed
    brought: tuple[Any, ...] = ()  # the members of a file that the reader is being asked about
    seen: dict[str, list[dict[str, Any]]] = {}  # noqa: RUF012  (replaced, never changed) each party as it was last read

    @property
    def kept_paths(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(map(path_of, games_in(self.shape)))

    def view(self, inputs: Inputs) -> dict[str, Any]:
        members, ui = inputs.party_of(inputs.game).members, ui_of(inputs.game).members()
        rules = [self.rules_for(member, inputs.game, inputs) for member in members]
        for number, member in enumerate(members, 1):
            try:
                self.validate_edit(member, inputs.game, inputs)
            except InputError as error:
                raise error.under(f"{ui.path}.{number}") from None
        cards = list(map(ui.party_card, members, range(1, len(members) + 1), rules))
        hurt = sum(
            card.status != CONSCIOUS or card.hp < card.full_hp or ui.is_hurt(member)
            for card, member in zip(cards, members, strict=True)
        )
        headline = (
            f"{count(len(members), 'member')}, {hurt or 'none'} hurt." if members else "Nobody is in this party yet."
        )
        blanks = list(map(ui.blanks, members, rules))
        return {"headline": headline, "cards": cards, "own": ui, "members": members, "blanks": blanks}

    def rules_for(self, member: Any, game: str, inputs: Inputs) -> Any:
        """Those of the evening that they sit at, or else the reader's."""
        evening = Roster(self.stored, game).evening()
        if evening and evening.member(member.id):
            return evening.ordeal.rules
        return GAMES[game].book.under(inputs.rules_of(game))

    def validate_edit(self, member: Any, game: str, inputs: Inputs) -> None:
        """What the party holds already stands, though the rules may have changed since."""
        if member.write() not in self.seen.get(path_of(game), ()):
            ui_of(game).members().validate(member, self.rules_for(member, game, inputs))

    def on_enlist(self, name: str) -> Effects:
        path = path_of(self.inputs.game)
        keys = self.context["own"].samples()[name].write() if name != BLANK else {}
        taken = [str(each.get("name", "")) for each in self.entered.get(path, [])]
        called = free_name(keys.get("name", ""), taken)
        yield from self.edits.append(path, keys | {"id": new_id(), "name": called}, opened=name == BLANK)

    def on_make_whole(self, number: int) -> Effects:
        for key in self.context["own"].hurts():
            self.entered.put(f"{path_of(self.inputs.game)}.{number}.{key}", None)
        yield OfferUndo("Nothing is wrong with them now.")

    def read_store(self) -> None:
        """Whatever is typed here and has not been taken, such as a mistake, stays in its box."""
        self.unreadable = ""
        if not self.has_game:
            self.has_game = True
            self.entered.put("game", self.likeliest_game())
        for game, path in zip(games_in(self.shape), self.kept_paths, strict=True):
            try:
                members = Roster(self.stored, game).party().write().get("members", [])
            except InputError as error:
                self.unreadable = error.reason
                continue
            typed = self.entered.get(path, [])
            self.entered.put(path, merge(self.entered.slot(path), self.seen.get(path, []), typed, members) or None)
            self.seen = self.seen | {path: deepcopy(members)}
        self.recompute()

    def likeliest_game(self) -> str:
        """Of those that have a party, the one last played. With none it is the first."""
        rosters = {game: Roster(self.stored, game) for game in games_in(self.shape)}
        played = {game: it.evenings.open_id for game, it in rosters.items() if it.party_or_nobody().members}
        return max(played, key=played.__getitem__, default=next(iter(rosters)))

    def write_store(self) -> None:
        """Each good edit goes to its owner, whatever mistake stands beside it."""
        for game, path in zip(games_in(self.shape), self.kept_paths, strict=True):
            if path not in self.seen or self.entered.get(path, []) == self.seen[path]:
                continue
            party = Roster(self.stored, game).party()
            members = (self.accepted(typed, party) for typed in self.entered.get(path, []))
            wanted = replace(party, members=tuple(filter(None, members)))
            if wanted != party:
                Roster(self.stored, game).put(wanted)
                self.seen = self.seen | {path: wanted.write().get("members", [])}
                self.read_store()  # play may have made more of it, as when 0 HP ends a march

    def accepted(self, typed: dict[str, Any], party: Party) -> Any:
        """A member with as much of what is typed for them as is good. None for a new one who is not."""
        was = party.by_id(typed.get("id", ""))
        keys = was.write() if was else {}
        edits = [{key: typed.get(key)} for key in {*keys, *typed} if typed.get(key) != keys.get(key)]
        for edit in [dict.fromkeys(keys) | typed, *(edits if was else ())]:
            with suppress(InputError):
                alone = party.read({"members": [keys | edit]}).members[0]
                self.validate_edit(alone, party.game, self.inputs)
                if not any(same(other.name, alone.name) and other.id != alone.id for other in party.members):
                    was, keys = alone, alone.write()
        return was

    def draft(self) -> dict[str, Any]:
        return super().draft() | {"seen": self.seen}

    def resume(self, draft: dict[str, Any]) -> None:
        self.seen, self.has_game = draft["seen"], True
        super().resume(draft)

    def own_inputs(self) -> dict[str, Any]:
        """The address holds no members, or an old bookmark would bring back their old selves."""
        return {"game": self.inputs.game}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is not None or own is None:
            return None
        self.has_game = True
        entered = self.inputs.write() | {key: value for key, value in own.items() if key == "game"}
        if Party.kind not in own:
            return entered
        brought = keyed(own[Party.kind])
        game = self.entered.slot("game").field.read(brought.get("game", next(iter(GAMES))))
        party, members = self.inputs.party_of(game), GAMES[game].party.read(brought).members
        if names := [member.name for member in party.differing(members)]:
            self.brought, listed = members, tuple(differences(party, members, "file"))
            text = f"This has another version of {', '.join(names)}. Replace yours, or keep both?"
            self.feedback.apply([Ask(text, (("Replace", "bring_in", True), ("Keep both", "bring_in", False)), listed)])
            return entered | {"game": game}
        return entered | {"game": game, path_of(game): party.plus(*members).write().get("members", [])}

    def on_bring_in(self, replacing: bool) -> Effects:
        party = self.inputs.party_of(self.inputs.game)
        party = (party.replacing if replacing else party.plus)(*self.brought)
        yield OfferUndo("They are as the file has them." if replacing else JOINED)
        self.entered.put(path_of(self.inputs.game), party.write().get("members"))

    def on_prepare(self) -> Effects:
        """An ordeal that is already for any of them is carried on with. Any other is kept beside the new one."""
        game, members = timeline_game(self.inputs.game), tuple(self.parties.take_living())
        works = Works(self.stored, "ordeal")
        yield Go(link("ordeal"))
        with suppress(InputError):
            ordeal = read(works.get().get("file"))
            if isinstance(ordeal, BaseOrdeal) and any(self.parties.party().by_id(each.id) for each in ordeal.party):
                return
        works.take_up({"file": game.ordeal(until=game.book.calendar.day, party=members).document()})

    def opened(self, what: str) -> str:
        path, undo = path_of(self.inputs.game), self.feedback.undo
        if self.feedback.asked:
            return ""
        if not undo or len(undo.before.get(path, [])) in (0, len(undo.after.get(path, []))):
            return super().opened(what)
        return JOINED

    def file(self, what: str, which: str) -> Download | None:
        self.stored.flush()  # the file has their ids, so those must last
        stored = self.stored.get(self.parties.roster.key) if self.unreadable else None
        return kept_file(
            {"format": FORMAT, "kind": Party.kind} | (stored or self.inputs.party_of(self.inputs.game).document())
        )

    def rescues(self) -> dict[str, str]:
        return {"Save the party as a file": ""}


class PartyPage(PageWidget):
    model = PartyModel
