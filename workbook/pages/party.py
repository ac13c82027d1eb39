"""Who the party are, and how they are."""

from contextlib import suppress
from copy import deepcopy
from typing import Annotated, Any, ClassVar

from hazards_core import InputError
from hazards_core.engine.values import replace
from hazards_core.files import example, read
from hazards_core.games import GAMES
from hazards_core.immortal_legacy.book import BOOK as LEGACY
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.mechanics import body_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.party import LegacyParty
from hazards_core.immortal_legacy.quantities import DAY
from hazards_core.immortal_legacy.samples import CHARACTERS
from hazards_core.incarna import party as incarna
from hazards_core.incarna.book import BOOK as INCARNA
from hazards_core.incarna.rules.route import HURTS, Traveller
from hazards_core.incarna.rules.wear import walker, wear_of
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import count
from hazards_core.schema.ids import new_id
from hazards_core.schema.names import same
from hazards_core.schema.party import Party, free_name
from hazards_core.schema.records import keyed, slots_of
from hazards_core.schema.scenario import Scenario

from ..immortal_legacy import views
from ..incarna import travellers
from ..ui.any_game import GameInputs, for_each_game
from ..ui.backup import differences
from ..ui.card import Card
from ..ui.changes import merge
from ..ui.downloads import kept_file
from ..ui.effects import Download, Effects
from ..ui.links import link
from ..ui.parties import HasParty
from ..ui.widget import PageWidget
from ..ui.works import Works

PATHS = {LEGACY.game: "members", INCARNA.game: "travellers"}
BLANK = "blank"
JOINED = "Its members have joined your party. Anyone whose name was taken has a number after it."


class Inputs(GameInputs):
    members: Annotated[tuple[Character, ...], slots_of(LegacyParty)["members"].field] = ()
    travellers: Annotated[tuple[Traveller, ...], incarna.MEMBERS] = ()

    def party_of(self, game: str) -> Party:
        return replace(GAMES[game].party.read({}), members=getattr(self, PATHS[game]))

    def validate(self) -> None:
        for game, path in PATHS.items():
            try:
                self.party_of(game).validate()
            except InputError as error:
                raise InputError(error.reason, path + error.path.removeprefix("members")) from None


class PartyModel(HasParty[Inputs]):
    slug = "party"
    shape = for_each_game(Inputs)
    kept_paths = tuple(PATHS.values())
    conditions: ClassVar = {LEGACY.game: Character.condition_keys(), INCARNA.game: (*HURTS, "exhaustion")}
    unreadable = ""
    brought: tuple[Any, ...] = ()  # the members of a file that the reader is being asked about
    seen: dict[str, list[dict[str, Any]]] = {}  # noqa: RUF012  (replaced, never changed) each party as it was last read

    def view(self, inputs: Inputs) -> dict[str, Any]:
        members = inputs.party_of(inputs.game).members
        rules = [self.rules_for(member, inputs) for member in members]
        for number, member in enumerate(members, 1):
            try:
                self.validate_edit(member, inputs)
            except InputError as error:
                raise error.under(f"{PATHS[inputs.game]}.{number}") from None
        cards = list(map(self.card, members, range(1, len(members) + 1), rules))
        hurt = sum(
            card.status != "conscious" or card.hp < card.full_hp or self.is_hurt(member)
            for card, member in zip(cards, members, strict=True)
        )
        headline = (
            f"{count(len(members), 'member')}, {hurt or 'none'} hurt." if members else "Nobody is in this party yet."
        )
        blanks = list(map(self.blanks, members, rules))
        return {"headline": headline, "cards": cards, "path": PATHS[inputs.game], "members": members, "blanks": blanks}

    def seated(self) -> Any:
        return self.roster(LEGACY.game).evening()

    def rules_for(self, member: Any, inputs: Inputs) -> Any:
        """Those of the evening that they sit at, or else the reader's."""
        if isinstance(member, Traveller):
            return INCARNA.under(inputs.rules_of(INCARNA.game))
        evening = self.seated()
        if evening and evening.member(member.id):
            return evening.ordeal.rules
        return LEGACY.under(inputs.rules_of(LEGACY.game))

    def validate_edit(self, member: Any, inputs: Inputs) -> None:
        """What the party holds already stands, though the rules may have changed since."""
        if isinstance(member, Character) and member.write() not in self.seen.get(PATHS[LEGACY.game], ()):
            member.validate_under(self.rules_for(member, inputs))

    @staticmethod
    def blanks(member: Any, rules: Any) -> dict[str, str]:
        """What a blank box stands for, so that its − and + start from there."""
        if isinstance(member, Traveller):
            return {}
        whole = body_of(replace(member.unhurt(), died_of=None), rules)
        return {"hp": str(whole.hp), "fate": str(whole.fate)}

    @staticmethod
    def is_hurt(member: Any) -> bool:
        return member != member.unhurt() if isinstance(member, Character) else bool(member.exhaustion)

    @staticmethod
    def card(member: Any, number: int, rules: Any) -> Card:
        if isinstance(member, Traveller):
            who = walker(member, number, rules)
            return travellers.card(who, wear_of(who))
        body = body_of(member.fitted(rules), rules)
        card = views.card(body, member, rules, 0, member.name)
        marks = [each.words() for each in member.marks]
        return card if body.dead else card._replace(ongoing=[*marks, *card.ongoing, f"{body.fate} Fate"])

    def samples(self) -> dict[str, Any]:
        if self.inputs.game == LEGACY.game:
            return dict(CHARACTERS)
        return {each.name: replace(each, guide=False) for each in example("the-high-pass").party}  # type: ignore[attr-defined]

    def on_enlist(self, name: str) -> Effects:
        path = PATHS[self.inputs.game]
        keys = self.samples()[name].write() if name != BLANK else {}
        taken = [str(each.get("name", "")) for each in self.entered.get(path, [])]
        called = free_name(keys.get("name", ""), taken)
        yield from self.edits.append(path, keys | {"id": new_id(), "name": called}, opened=name == BLANK)

    def on_make_whole(self, number: int) -> None:
        path = f"{PATHS[self.inputs.game]}.{number}"
        self.offer_undo("Nothing is wrong with them now.")
        for key in self.conditions[self.inputs.game]:
            if key != "fate":
                self.entered.put(f"{path}.{key}", None)

    def read_store(self) -> None:
        """Whatever is typed here and has not been taken, such as a mistake, stays in its box."""
        self.unreadable = ""
        for game, path in PATHS.items():
            try:
                members = self.roster(game).party().write().get("members", [])
            except InputError as error:
                self.unreadable = error.reason
                continue
            typed = self.entered.get(path, [])
            self.entered.put(path, merge(self.entered.slot(path), self.seen.get(path, []), typed, members) or None)
            self.seen = self.seen | {path: deepcopy(members)}
        self.recompute()

    def write_store(self) -> None:
        """Each good edit goes to its owner, whatever mistake stands beside it."""
        for game, path in PATHS.items():
            if path not in self.seen or self.entered.get(path, []) == self.seen[path]:
                continue
            party = self.roster(game).party()
            members = (self.accepted(typed, party) for typed in self.entered.get(path, []))
            wanted = replace(party, members=tuple(filter(None, members)))
            if wanted != party:
                self.roster(game).put(wanted)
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
                self.validate_edit(alone, self.inputs)
                if not any(same(other.name, alone.name) and other.id != alone.id for other in party.members):
                    was, keys = alone, alone.write()
        return was

    def draft(self) -> dict[str, Any]:
        return super().draft() | {"seen": self.seen}

    def resume(self, draft: dict[str, Any]) -> None:
        self.seen = draft["seen"]
        super().resume(draft)

    def own_inputs(self) -> dict[str, Any]:
        """The address holds no members, or an old bookmark would bring back their old selves."""
        return {"game": self.inputs.game}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is not None or own is None:
            return None
        entered = self.inputs.write() | {key: value for key, value in own.items() if key == "game"}
        if Party.kind not in own:
            return entered
        brought = keyed(own[Party.kind])
        game = self.entered.slot("game").field.read(brought.get("game", LEGACY.game))
        party, members = self.inputs.party_of(game), GAMES[game].party.read(brought).members
        if names := [member.name for member in party.differing(members)]:
            self.brought, listed = members, tuple(differences(party, members, "file"))
            text = f"This has another version of {', '.join(names)}. Replace yours, or keep both?"
            self.ask(text, ("Replace", "bring_in", True), ("Keep both", "bring_in", False), listed=listed)
            return entered | {"game": game}
        return entered | {"game": game, PATHS[game]: party.plus(*members).write().get("members", [])}

    def on_bring_in(self, replacing: bool) -> None:
        party = self.inputs.party_of(self.inputs.game)
        party = (party.replacing if replacing else party.plus)(*self.brought)
        self.offer_undo("They are as the file has them." if replacing else JOINED)
        self.entered.put(PATHS[self.inputs.game], party.write().get("members"))

    def on_prepare(self) -> None:
        """An ordeal that is already for any of them is carried on with. Any other is kept beside the new one."""
        members = tuple(self.member(each.name) for each in self.party().members if not each.died_of)
        works, self.going = Works(self.stored, "ordeal"), link("ordeal")
        with suppress(InputError):
            ordeal = read(works.get().get("file"))
            if isinstance(ordeal, Ordeal) and any(self.party().by_id(each.id) for each in ordeal.party):
                return
        works.take_up({"file": Ordeal(until=DAY, party=members).document()})

    def opened(self, what: str) -> str:
        path, undo = PATHS[self.inputs.game], self.undo
        if self.asked:
            return ""
        if not undo or len(undo.before.get(path, [])) in (0, len(undo.after.get(path, []))):
            return super().opened(what)
        return JOINED

    def file(self, what: str, which: str) -> Download | None:
        self.stored.flush()  # the file has their ids, so those must last
        stored = self.stored.get(self.roster(self.inputs.game).key) if self.unreadable else None
        return kept_file(
            {"format": FORMAT, "kind": Party.kind} | (stored or self.inputs.party_of(self.inputs.game).document())
        )

    def rescues(self) -> dict[str, str]:
        return {"Save the party as a file": ""}


class PartyPage(PageWidget):
    model = PartyModel
