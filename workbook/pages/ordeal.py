"""Any hazards at once, on one character or a party."""

import re
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, ClassVar

from hazards_core import Character, InputError, example
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.catalogue import EVENTS
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import duration, unit_for
from hazards_core.immortal_legacy.samples import CHARACTERS, FARMER
from hazards_core.schema.fields import ListOf, count
from hazards_core.schema.ids import ID, identified, new_id
from hazards_core.schema.names import listed, plain
from hazards_core.schema.party import LARGEST_PARTY, free_name
from hazards_core.schema.records import Part, slots_of
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline import rating
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.seating import as_a_party, making_room, with_party

from ..games import ui_of
from ..immortal_legacy import views
from ..immortal_legacy.timeline import timeline, whom_and_when
from ..timeline import odds_charts, verdicts
from ..timeline.character_panel import CharacterPanel
from ..timeline.conscious import ConsciousBoxes
from ..timeline.event_menu import Menu
from ..timeline.ordeal_play import Boosted, OrdealPlay, Shown
from ..timeline.party import Parties
from ..timeline.play import Total, Undone
from ..timeline.shelving import Shelving
from ..ui.challenge import Challenge
from ..ui.editor import Editor
from ..ui.effects import Effects, Focus, OfferUndo, Say
from ..ui.raw_inputs import Edited
from ..ui.widget import PageWidget

QUICK = 20_000  # states in an answer's history, up to which advice comes unasked
MINE = "party: "
NAME = slots_of(Character)["name"].field


class Inputs(Edited):
    scenario: Annotated[Ordeal, Part("", Ordeal)]
    trying: Annotated[tuple[str, ...], ListOf("Members of your party who are edited here", ID, most=LARGEST_PARTY)] = ()
    undone: Undone = ()
    boosted: Boosted = ()
    total: Total = None


def _odds_if_any(ordeal: Any) -> tuple[OrdealOdds | None]:
    with suppress(InputError):
        return (ordeal.odds(),)
    return (None,)


CHALLENGES = (
    Challenge(
        "cold",
        "Add some hours of cold, and make the ordeal deadly.",
        lambda inputs, view: (
            view["rating"] == "Deadly" and any(getattr(each, "lasts", None) for each in inputs.scenario.events)
        ),
    ),
    Challenge(
        "party",
        "Add a companion or two. How fast does the chance that everyone lives fall?",
        lambda inputs, view: (
            len(inputs.scenario.party) > 1 and inputs.scenario.title == example("lost-in-the-snow").title
        ),
    ),
    Challenge(
        "fate",
        "Play it, and spend a Fate point.",
        lambda inputs, view: any(entry.do == "roll" and entry.die.tag for entry in inputs.scenario.journal),
    ),
)


class PartyPanel(CharacterPanel):
    def before_set(self, path: str, typed: Any) -> None:
        """One of the reader's party who is edited in the ordeal's is only being tried out."""
        super().before_set(path, typed)
        member = re.match(r"scenario\.party\.\d+(?=\.)", path)
        if member and (id := self.entered.get(f"{member[0]}.id")) and self.party().by_id(id):
            self.entered.put("trying", list(dict.fromkeys([*self.entered.get("trying", []), id]))[-LARGEST_PARTY:])


class OrdealModel(Editor[Inputs]):
    slug = "ordeal"
    shape = Inputs
    play = OrdealPlay()
    parties = Parties()
    challenges = CHALLENGES
    first_example = "lost-in-the-snow"
    character = PartyPanel(at="scenario.character")
    shelf = Shelving("scenario.hazards")
    boxes = ConsciousBoxes()
    kept_paths = ("scenario",)
    answering_to: tuple[str, ...] = ()
    alone: ClassVar = {"character": character.path}

    def shared(self) -> dict[str, str]:
        return super().shared() | ({} if self.inputs.scenario.party else self.alone)

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal = inputs.scenario
        odds = ordeal.odds()
        names = list(ordeal.by_name())
        rolled = ordeal.is_rolled
        when = ("With the dice so far, after " if rolled else "After ") + duration(odds.until)
        when = when if odds.until else "At once"
        if len(names) > 1:
            headline = f"{when}, the chance that everyone is alive is {odds.dead.opposite}."
        else:
            headline = f"{when}, {verdicts.verdict_so_far(odds)}."
        size = unit_for(ordeal.until)[0]
        return {
            "headline": headline,
            "odds": odds,
            "caveats": odds.caveats() + verdicts.still_going(odds),
            **odds_charts.outlook(odds),
            "members": [
                (name, each.statuses(), each.causes, views.recovery(each))
                for name, each in zip(names, odds.members, strict=True)
            ],
            "chart": odds_charts.status_chart(odds, "Conscious, unconscious and dead, over time")
            if odds.until
            else None,
            "nights": self.nights(odds),
            "timeline": timeline(ordeal),
            "rating": rating.rating(odds),
            "ratings": rating.RATINGS,
            "knock_out": rating.KNOCK_OUT,
            "is_quick": odds.exact and sum(each.history.kept for each in odds.members) < QUICK,
            "slider": (size * max(12, 2 * 2 ** (ordeal.until // size).bit_length()), size),
            "rolled": rolled,
        }

    @staticmethod
    def nights(odds: Any) -> Any:
        if len(odds.members) > 1:
            return None
        member = odds.members[0]
        nights = member.nights.given(lambda number: number is not None).map(lambda number: (number or 0, "first"))
        if not nights:
            return None
        return odds_charts.spread_chart(
            "nights", "Nights to full recovery, if you live", "Nights", nights, {"first": "Survivors"}
        )

    def play_view(self) -> Shown:
        """It is worked out only while its fold is open."""
        return self.play.shown(self.inputs.scenario.sitting(), self.inputs.boosted)

    def advice(self) -> str:
        """The one change that would help most. It is worked out behind the answer, and only while its fold is open."""
        odds, changes = self.context["odds"], rating.changes(self.inputs.scenario)
        deed, chance_in = rating.danger(odds)
        if not chance_in(odds).possible:
            return "Nobody can be knocked out, so nothing needs easing."
        answers = [self.tasks.optional(partial(_odds_if_any, change.ordeal), at_once=False) for change in changes]
        if None in answers:
            return "This is being worked out."
        tried = [(change, answer) for change, (answer,) in zip(changes, filter(None, answers), strict=True) if answer]
        if not tried:
            return "We have no modest change to try here."
        if not (found := rating.best(tried, odds)):
            return f"None of the {count(len(tried), 'modest change')} that we tried would help."
        whom = "anyone" if self.play.names_lines else "the character"
        return f"{found[0].words}. That takes the chance that {whom} {deed} from {chance_in(odds)} to {found[1]}."

    def event_aside(self, event: Event) -> str:
        return whom_and_when(event, self.inputs.scenario)

    def also_first(self, path: str) -> list[str]:
        if not re.fullmatch(r"scenario\.events\.\d+", path):
            return []
        who = ["who"] if self.inputs.scenario.party[1:] else []
        return who + ui_of(self.book.game).event_forms().also_first(self.entered.get(path))

    def options(self, path: str) -> dict[str, str] | None:
        event, _, key = path.rpartition(".")
        if not event.rpartition(".")[0].endswith("events"):
            return None
        ordeal = self.inputs.scenario
        if key == "who":
            typed = self.entered.get(path) or []
            spelled = {plain(name): name for name in ([typed] if isinstance(typed, str) else typed)}
            return {spelled.get(plain(each.name), each.name): each.name for each in ordeal.members if each.name}
        return ui_of(self.book.game).event_forms().options(self.entered.get(event, {}), key, ordeal)

    def set(self, path: str, typed: Any) -> None:
        """Events that name a member follow them through a change of name, however many tries it takes."""
        if re.fullmatch(r"scenario\.(party\.\d+|character)\.name", path):
            self.note_names()
            self.entered.type_in(path, typed)
            names = self.member_names()
            if len(names) == len(self.answering_to):
                self.rename(dict(zip(self.answering_to, names, strict=True)))
        super().set(path, typed)

    def note_names(self) -> None:
        """Remember what the events call each member. While a name is refused or blank, they keep to the last one."""
        names = self.member_names()
        if len(names) == len(self.answering_to):
            self.answering_to = tuple(new or old for new, old in zip(names, self.answering_to, strict=True))
        elif names:
            self.answering_to = tuple(names)

    def member_names(self) -> list[str]:
        """The names as entered, or none while one of them cannot stand."""
        members = self.entered.get("scenario.party") or [self.entered.get(self.character.path, {})]
        try:
            names = [NAME.read(member.get("name", "")) for member in members]
        except InputError:
            return []
        given = [plain(name) for name in names if name]
        return names if len(set(given)) == len(given) else []

    def rename(self, new_names: dict[str, str | None]) -> None:
        """Rewrite each event's `who`. A member whose new name is None has left, and so have events for them alone."""
        kept = []
        for event in self.entered.get("scenario.events", []):
            typed = event.get("who") or []
            who = listed([typed] if isinstance(typed, str) else typed, new_names)
            event["who"] = [new_names.get(name) or name for name in who if new_names.get(name, name) is not None]
            if event["who"] or not who:
                kept.append(event)
        self.entered.put("scenario.events", kept)

    def recompute(self) -> None:
        super().recompute()
        self.note_names()

    def menu(self) -> Menu:
        ordeal = self.inputs.scenario
        menu = ui_of(ordeal.game).event_menu()
        return menu.for_a_timeline(self.shelf.index.names, ordeal.linked_events(), ordeal.members)

    def on_event(self, choice: str) -> Effects:
        event, said = self.shelf.take_from_menu(choice)
        events, notice = ui_of(self.book.game).event_menu().in_an_ordeal(choice, event, self.inputs.scenario)
        yield from [Say(notice)] if notice else said
        for each in events:
            yield from self.edits.append("scenario.events", each)
            self.make_room(EVENTS.read(each) if "lasts" in each else None)
            yield Focus(f"scenario.events.{len(self.entered.get('scenario.events'))}")

    def make_room(self, span: Event | None) -> None:
        """A spell that is added fits within the ordeal."""
        if span and (end := span.at + getattr(span, "lasts", 0)) > self.inputs.scenario.until:
            self.entered.put("scenario.until", duration(end))

    def on_sort(self) -> None:
        events = sorted(self.shape.read(self.entered.raw).scenario.events, key=lambda event: event.at)
        self.offer_undo("Sorted. Events at the same moment happen in the order of the list.")
        self.entered.put("scenario.events", list(map(EVENTS.write, events)))

    def on_bring_back(self, is_sure: bool = False) -> Effects:
        if not self.inputs.scenario.party and not self.inputs.scenario.character.id:
            self.entered.put(f"{self.character.path}.id", new_id())
        return self.parties.bring_back(self.play, is_sure)

    def on_my_party(self) -> None:
        self.offer_undo("This is now for your party, as they are.")
        ordeal = self.shape.read(self.entered.raw).scenario
        members = self.parties.take_living()
        self.entered.raw |= {"scenario": with_party(ordeal, members).write(), "undone": [], "trying": []}

    def read_store(self) -> None:
        if not self.error and (scenario := self.up_to_date(self.inputs)) != self.inputs.scenario:
            self.entered.put("scenario", scenario.write())
            self.recompute()

    def up_to_date(self, inputs: Inputs) -> Any:
        """Until play begins, those of the reader's party are as they are now, unless they have been edited here."""
        if inputs.scenario.is_rolled or not any(member.id for member in inputs.scenario.party):
            return inputs.scenario
        party = self.parties.party()
        followed = tuple(member for member in party.members if member.id not in inputs.trying)
        with suppress(InputError):
            return Evening(ordeal=inputs.scenario).for_party(replace(party, members=followed))
        return inputs.scenario

    def unlike_party(self) -> list[str]:
        """Those of the reader's party who are not here as they are there."""
        ordeal = self.inputs.scenario
        if not any(member.id for member in ordeal.members):
            return []
        forms = [Evening(ordeal=as_a_party(each)) for each in (ordeal.unrolled(), ordeal)]
        return [each.name for each in self.parties.party().members if not any(form.fits(each) for form in forms)]

    def on_as_they_are(self) -> None:
        self.offer_undo(
            "They are as your party has them now" + (", and play starts again." if self.play.journal() else ".")
        )
        self.play.rewind((), ())
        self.entered.put("trying", None)
        inputs = self.shape.read(self.entered.raw)
        self.entered.put("scenario", self.up_to_date(inputs).write())
        if own := self.parties.party().by_id(inputs.scenario.character.id):
            self.entered.put(self.character.path, replace(own, died_of=None).write())

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        entered = super().entered_from(scenario, own)
        return entered and entered | {"scenario": self.up_to_date(self.shape.read(entered)).write()}

    def on_example(self, name: str) -> Effects:
        character = self.entered.get(self.character.path)
        yield from super().on_example(name)
        party = self.entered.get("scenario.party")
        self.entered.put(self.character.path, None if party else character or self.own_character())

    def own_character(self) -> dict[str, Any]:
        return dict(self.stored.get("character") or FARMER.write())

    def companions(self) -> dict[str, Any]:
        ours = {name: sample.name for name, sample in CHARACTERS.items()}
        here = {member.id for member in self.inputs.scenario.members}
        mine = {MINE + member.name: member.name for member in self.parties.living() if member.id not in here}
        return {"Your party": mine, "Our samples": ours} if mine else ours

    def on_recruit(self, sample: str) -> Effects:
        ordeal: Any = self.shape.read(self.entered.raw).scenario
        party = ordeal.party or (Character.read({"name": "You", **ordeal.character.write()}),)
        ordeal = replace(ordeal, party=party, character=Character())
        if sample.startswith(MINE):
            recruit = self.parties.member(sample.removeprefix(MINE))
            ordeal = making_room(replace(ordeal, party=identified(party)), recruit)
        else:
            name = free_name(CHARACTERS[sample].name, (member.name for member in party))
            recruit = Character.read(CHARACTERS[sample].write() | {"name": name})
        self.entered.put("scenario", ordeal.write())
        yield from self.edits.append("scenario.party", recruit.write(), opened=False)
        if ordeal.journal:  # now, while it is plain which of them was the lone character
            self.play.record(self.play.sitting())

    def on_remove(self, path: str) -> Effects:
        self.note_names()
        yield from self.edits.on_remove(path)
        if member := re.fullmatch(r"scenario\.party\.(\d+)", path):
            gone = self.answering_to[int(member[1]) - 1 :][:1]
            self.rename({name: None if name in gone else name for name in self.answering_to})
        if path.startswith("scenario.events."):
            self.shelf.drop_unused("scenario.events")
        if self.entered.get("scenario.party") == []:
            self.entered.put("scenario.party", None)
            self.entered.put(self.character.path, self.own_character())

    def on_clear(self) -> Effects:
        self.play.rewind((), ())
        yield OfferUndo("The timeline is cleared.")
        self.entered.put("scenario.events", None)
        self.entered.put("scenario.hazards", None)
        self.entered.put("scenario.title", None)
        self.entered.put("scenario.about", None)


class OrdealPage(PageWidget):
    model = OrdealModel
