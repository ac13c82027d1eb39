"""Build a hazard of your own, and see what it does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, ClassVar

from hazards_core import InputError, samples
from hazards_core.analysis.solve import read_target
from hazards_core.engine.chance import NEGLIGIBLE
from hazards_core.engine.values import replace
from hazards_core.files import to_toml
from hazards_core.immortal_legacy.catalogue import HAZARDS, INNER
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.causes import causes_of_marks, ending_of
from hazards_core.immortal_legacy.quantities import HOUR, MINUTE, duration
from hazards_core.immortal_legacy.samples import CHARACTERS
from hazards_core.immortal_legacy.samples import HAZARDS as OURS
from hazards_core.immortal_legacy.shelf import Hazard, Shelf
from hazards_core.schema.fields import Choice, Text, count
from hazards_core.schema.names import among, same
from hazards_core.schema.records import Part
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.calibration import DLS, RISKS, dl_for, dls_of, exposure, nearest, open_ended, risk_of, trial
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.hazard import BaseHazard, Meet, used
from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.shelf import name_of

from ..games import ui_of
from ..immortal_legacy import views
from ..immortal_legacy.calculator import Calculator, Situation
from ..immortal_legacy.character_panel import CharacterPanel
from ..timeline import odds_charts
from ..timeline.shelving import FEW, Shelving
from ..ui.challenge import Challenge
from ..ui.charts import LINE_TONES, Bars, Chart, Series
from ..ui.effects import Effects
from ..ui.widget import PageWidget

BLANK = {"name": "my hazard"}
RIDERS = {"lasts": "for {}", "step": "with the DL rising by {}", "stop_on": "until the first {}"}
LISTS = ("on_failure", "on_success")


class Inputs(Situation):
    hazard: Annotated[Hazard, Part("Hazard", Hazard)]
    uses: Annotated[tuple[BaseHazard, ...], HAZARDS] = ()
    risk: Annotated[str, Choice("Weigh it by", {"death": "Death", "ever-knocked-out": "Knock-out"})] = "death"
    wanted: Annotated[str, Text("The risk that you want", longest=20, hint="Such as 25%")] = ""
    which: Annotated[str, Text("The DL to set", longest=200)] = ""
    shelf: Annotated[Shelf | None, Part("A shelf from a file", Shelf)] = None


CHALLENGES = (
    Challenge("risk", "Ask for a risk, such as 10%, and see the DL that gives it.", lambda inputs, view: inputs.wanted),
    Challenge(
        "own",
        "Start from nothing, and build a rule with a name of your own.",
        lambda inputs, view: inputs.hazard.events and inputs.hazard.name not in samples.HAZARDS,
    ),
)


class WorkshopModel(Calculator[Inputs]):
    slug = "workshop"
    shape = Inputs
    challenges = CHALLENGES
    character = CharacterPanel(("guard", "gymnastics", "vitality"))
    opening: ClassVar = {"hazard": OURS["acid mist"].write()}
    ours, risks = OURS, RISKS
    shelf = Shelving("uses")
    once_per_screen = Calculator.once_per_screen | {"unshelve"}
    taken_off: Shelf | None = None  # what the latest removal or replacement took, with the hazards that it uses

    def scenario(self, inputs: Inputs) -> Any:
        try:
            ordeal = trial(inputs.hazard, inputs.character, inputs.uses, inputs.house_rules)
        except InputError as error:
            path = re.sub(r"^hazards\.1\b|^events\b.*", "hazard", error.path)
            raise InputError(error.reason, "uses" if path.startswith("hazards") else path) from None
        return replace(ordeal, title=inputs.title or ordeal.title)

    def guess(self, ordeal: Ordeal) -> dict[str, Any]:
        hazard, *uses = HAZARDS.write(ordeal.hazards) or [BLANK]
        return {"hazard": hazard, "uses": uses}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        if scenario is None and own and Shelf.kind in own:  # a shelf's file leaves the work in hand as it is
            self.focus = "offer"
            return self.inputs.write() | own
        entered = super().entered_from(scenario, own)
        if entered and entered.get("title") == Hazard.read(entered.get("hazard", BLANK)).heading():
            del entered["title"]  # so that it follows the hazard's name
        return entered

    def view(self, inputs: Inputs) -> dict[str, Any]:
        ordeal, hazard, risk = self.scenario(inputs), inputs.hazard, inputs.risk
        odds, story = ordeal.odds(), inputs.story(ordeal)
        chance, lasts = risk_of(odds, risk), exposure(ordeal) or 0
        met = f"After {duration(lasts)} of {hazard.name}," if lasts else f"{hazard.heading()}:"
        who = f"the {inputs.character.name}" if inputs.character in CHARACTERS.values() else "your own character"
        headline = f"{met} as {who}, {views.verdict(odds)}.{self.followed(odds, lasts)}"
        if not odds.dead.possible and (marks := max(odds.members[0].marks, default=0)):
            headline += f" You may be left with up to {count(marks, 'Death Mark')}."
        is_slight = chance <= NEGLIGIBLE
        aside = partial(self.tasks.optional, at_once=odds.exact)
        return {
            "headline": headline if hazard.events else "Nothing happens yet. Add a first line to the rule.",
            "caveats": self.assumed(hazard, ordeal) + odds.caveats() if hazard.events else [],
            **odds_charts.outlook(odds),
            "chance": chance,
            "is_slight": is_slight,
            "trial": replace(ordeal, until=odds_charts.settled(odds, ordeal.until), runs_on=False),
            "chart": aside(partial(self.everyone, ordeal, risk)),
            "neighbours": [] if is_slight or odds.is_cut_short else aside(partial(nearest, ordeal, risk)),
            "dls": {each.path: each.label.partition(": ")[2] for each in dls_of(ordeal)},
            "solved": aside(self.solving(inputs, ordeal)),
            "story": story,
            "card": views.story_card(story, inputs.character),
        }

    @staticmethod
    def followed(odds: OrdealOdds, lasts: int) -> str:
        """What the headline adds when the odds go on past the hazard's time."""
        time = odds.until - lasts
        if odds.unfinished > NEGLIGIBLE and not odds.is_cut_short:
            after = f" after {duration(odds.until)}" if odds.until else ""
            can = "can" if odds.exact and not odds.left_going.possible else "is likely to"
            goes = "goes" if odds.unfinished.certain else "may go"
            return f" Some of it {goes} on, but nothing more {can} change{after}."
        if not time or odds.is_cut_short:
            return ""
        if odds.left_going.possible or not odds.exact:
            return " That is by the time that it is all over."
        odd_rounds = time % MINUTE if time > HOUR else 0
        words = ("about " if odd_rounds else "") + duration(time - odd_rounds)
        return f" That includes its after-effects, for {words}." if lasts else f" It is all over within {words}."

    @staticmethod
    def assumed(hazard: Hazard, ordeal: Ordeal) -> list[str]:
        """A caveat if some of the hazard has no end that its designer chose."""
        if hazard.usually or not open_ended(Meet.in_game(hazard.book)(name=hazard.name).linked((), ordeal.hazards)):
            return []
        return ["“It usually lasts” is blank, so it goes on for as long as it can. Fill that in to stop it sooner."]

    @staticmethod
    def everyone(ordeal: Ordeal, risk: str) -> Chart:
        """The risk for the reader's character and for each of our samples."""
        cast = {each.name: each for each in CHARACTERS.values()}
        cast = cast if ordeal.character in cast.values() else {"Your character": ordeal.character, **cast}
        answers = {name: replace(ordeal, character=who).odds() for name, who in cast.items()}
        title = f"Chance of {RISKS[risk]} for each of our samples"
        if not any(odds.until for odds in answers.values()):
            bars = Series("Chance", [risk_of(odds, risk) for odds in answers.values()], "first")
            return Bars("everyone", title, "Character", "Chance", list(answers), [bars])
        end = max(odds_charts.settled(odds, ordeal.until) for odds in answers.values())
        end = min([end, *(odds.until for odds in answers.values() if odds.is_cut_short)])
        times = sorted({time for odds in answers.values() for time in odds_charts.moments(odds, end)})
        lines = [
            Series(name, [risk_of(odds, risk, time) for time in times], LINE_TONES[place % len(LINE_TONES)])
            for place, (name, odds) in enumerate(answers.items())
        ]
        return odds_charts.over_time(ordeal.book.calendar, "everyone", title, times, lines)

    @staticmethod
    def solving(inputs: Inputs, ordeal: Ordeal) -> Any:
        """What gives the DL for the wanted risk: its path on this page, its value, its risk, and any shortfall."""
        paths = [each.path for each in dls_of(ordeal)]
        if not inputs.wanted or not paths:
            return lambda: None
        try:
            wanted = read_target(inputs.wanted, ordeal.measure(inputs.risk))
        except InputError as error:
            raise error.under("wanted") from None
        path = inputs.which if inputs.which in paths else paths[0]
        _, number, rest = path.split(".", 2)
        name = ordeal.hazards[int(number) - 1].name
        place = next((f"uses.{at}" for at, each in enumerate(inputs.uses, 1) if same(each.name, name)), "hazard")

        def solve() -> tuple[str, int, Any, bool]:
            dl, chance = dl_for(ordeal, path, wanted, inputs.risk)
            ends = [risk_of(ordeal.with_input(path, end).odds(), inputs.risk) for end in (DLS[0], DLS[-1])]
            return f"{'hazard' if number == '1' else place}.{rest}", dl, chance, min(ends) <= wanted <= max(ends)

        return solve

    def blanks(self, path: str) -> Iterator[tuple[str, str]]:
        """The event at a path as a sentence to fill in: each stretch of words, and the key that comes after it."""
        raw = self.entered.get(path)
        kind = INNER.shape(raw)
        is_own_drain = raw.get("do") == "start" and raw.get("what") not in DRAINS
        template = kind.wording.entry(kind, "own_blanks" if is_own_drain else "blanks")
        if not template:
            template = INNER.choice.options[raw["do"]].lower()
            with suppress(InputError):
                template = INNER.read(raw).tell("does")
            yield template, ""
            return
        for words, key in re.findall(r"([^\[]*)(?:\[(\w+)\])?", template):
            if words.strip() or key:
                yield words.strip(), key
        if raw["do"] == "start":
            yield "for" if raw.get("lasts") else "with no end of its own, or for", "lasts"

    def riders(self, path: str) -> list[str]:
        """What is set under “More” and changes the sentence's sense. Its boxes stay there, so as not to jump about."""
        raw, blanks = self.entered.get(path), {key for _, key in self.blanks(path)}
        given = (key for key in RIDERS if key not in blanks and str(raw.get(key) or 0) != "0")
        conscious = ["if conscious"] if raw.get("unaided") and raw["do"] != "check" else []  # a check shows its box
        return [RIDERS[key].format(raw[key]) for key in given] + conscious

    def menu(self) -> dict[str, dict[str, str]]:
        others = [name for name in self.shelf.index.names if not same(name, self.inputs.hazard.name)]
        return ui_of(self.book.game).event_menu().for_a_rule(others, self.context["trial"].linked_events())

    def on_line(self, path: str, choice: str) -> None:
        """Add a line to the rule, or to what follows one of its checks."""
        self.entered.slot(path)
        menu = ui_of(self.book.game).event_menu()
        event, hazards = menu.chosen(choice, self.shelf.readable(), (self.inputs.hazard, *self.shelf.defined()))
        event = menu.in_a_rule(choice, event, self.context["trial"], is_inner=path != "hazard.events")
        self.entered.put("uses", HAZARDS.write(hazards[1:]) or None)
        check, _, key = path.rpartition(".")
        if key == "on_success" and not self.entered.get(check).keys() & {*LISTS, "failure"}:
            self.entered.put(f"{check}.failure", "stage")  # which was its cost while nothing followed it
        self.entered.put(path, [*self.entered.get(path, []), event])
        self.focus = f"{path}.{len(self.entered.get(path))}"

    def lines(self, path: str = "hazard.events") -> Iterator[dict[str, Any]]:
        """Every line of the rule as it is entered, at any depth."""
        for number, line in enumerate(self.entered.get(path, []), 1):
            yield line
            for key in LISTS:
                yield from self.lines(f"{path}.{number}.{key}")

    def set(self, path: str, typed: Any) -> None:
        """The lines that end a cause of Death Marks follow it through a change of name."""
        if path.endswith(".what"):
            self.entered.type_in(path, typed)
            with suppress(InputError):
                old, new = (causes_of_marks(each.events) for each in (self.inputs.hazard, self.entered_hazard()))
                gone, come = [each for each in old if not among(each, new)], [each for each in new if each not in old]
                for line in self.lines() if len(gone) == len(come) == 1 else ():
                    if line["do"] == "stop" and same(line.get("what", ""), ending_of(gone[0]).what):
                        line["what"] = ending_of(come[0]).what
        super().set(path, typed)

    def entered_hazard(self) -> Hazard:
        return Hazard.read(self.entered.get("hazard"))

    def on_remove(self, path: str) -> Effects:
        yield from self.edits.on_remove(path)
        if self.entered.get(above := path.rpartition(".")[0]) == []:
            self.entered.put(above, None)
        with suppress(InputError):
            names = self.entered_hazard().names()
            self.entered.put("uses", HAZARDS.write(used(names, self.shelf.defined())) or None)

    def _load(self, hazard: dict[str, Any], uses: tuple[BaseHazard, ...] = ()) -> None:
        if self.entered.get("hazard") not in (BLANK, *HAZARDS.write(tuple(OURS.values()))) and not self.shelf.is_kept(
            "hazard"
        ):
            self.offer_undo("The hazard that you were working on was not on your shelf, and has been replaced.")
        self.entered.put("hazard", hazard)
        self.entered.put("uses", HAZARDS.write(uses) or None)
        self.entered.put("faces", None)
        self.folds = {name: is_open for name, is_open in self.folds.items() if not name.startswith("hazard.")}

    def on_ours(self, name: str) -> None:
        self._load(OURS[name].write())

    def on_blank(self) -> None:
        self._load(dict(BLANK))

    def on_edit(self, name: str) -> None:
        hazard = self.shelf.thing(name)
        assert not isinstance(hazard, BaseEvent)
        self._load(hazard.write(), used(hazard.names(), self.shelf.readable().hazards))
        self.focus = "rule"

    def on_shelve(self, path: str) -> Effects:
        """The hazard in hand takes the name that it is kept under, so that "Replace" goes on meaning this one."""
        yield from self.shelf.on_shelve(path)
        hazard, shelf = self.entered_hazard(), self.shelf.readable()
        kept = shelf.naming((hazard, *used(hazard.names(), self.shelf.defined())))[hazard.name]
        if kept != hazard:
            self.entered.put("hazard", kept.write())
            self.entered.put("uses", HAZARDS.write(used(kept.names(), shelf.hazards)) or None)

    def namesake(self) -> BaseHazard | None:
        with suppress(InputError):
            return next(iter(self.shelf.index.part(self.inputs.hazard.name).hazards), None)
        return None

    def _note_taken_off(self, name: str) -> None:
        self.taken_off = Shelf().adding(self.shelf.thing(name), self.shelf.readable().hazards)[0]

    def on_replace(self) -> None:
        old = self.namesake()
        if old and self.is_answered("Nothing was kept."):
            shelf = self.shelf.whole().replacing(self.inputs.hazard, self.inputs.uses)
            self._note_taken_off(old.name)
            self.shelf.store(shelf)
            self.notice = f"“{self.inputs.hazard.name}” on your shelf is now this one."

    def on_unshelve(self, name: str) -> None:
        shelf = self.shelf.whole().without(name)
        self._note_taken_off(name)
        self.shelf.store(shelf)

    def on_put_back(self) -> None:
        self.shelf.store(self.shelf.whole().plus(self.taken_off or Shelf()))
        self.taken_off = None

    def taken_name(self) -> str:
        return name_of(list(self.taken_off.things.values())[-1]) if self.taken_off else ""

    def on_take_in(self) -> None:
        before, brought = self.shelf.whole(), self.inputs.shelf or Shelf()
        after = before.plus(brought)
        self.shelf.store(after)
        self.entered.put("shelf", None)
        added = [name for name in after.things if name not in before.things]
        which = ", ".join(added) if len(added) <= FEW else f"{len(added)} things"
        self.notice = f"Added to your shelf: {which}." if added else "Your shelf has all of those already."
        if any(name not in brought.things for name in added):
            self.notice += " Where you had something else of the same name, the new one has a number."

    def on_save_shelf(self) -> None:
        text = to_toml(self.stored.get(Shelf.kind) or Shelf().document())
        self.handing = {"name": "shelf.toml", "type": "application/toml", "text": text}


class WorkshopPage(PageWidget):
    model = WorkshopModel
