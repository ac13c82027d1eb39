"""Named sets of house rules: what each is for, what it does to the whole game, and its edition."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, cast

from hazards_core.analysis.goal import Goal, Goals
from hazards_core.analysis.goal import promises as books_promises
from hazards_core.analysis.impact import Impact, Measurements, measuring, with_extra
from hazards_core.analysis.variant import NAME, REASON, Variant, changed_numbers
from hazards_core.engine.tasks import Task
from hazards_core.errors import InputError
from hazards_core.files import to_toml
from hazards_core.games import GAMES, game_named, is_ours, timeline_games
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import Flag, ListOf, Text
from hazards_core.schema.game import Game
from hazards_core.schema.names import capital, same
from hazards_core.schema.records import REQUIRED, Many, Part, Record, Slot, Tagged, keyed
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Scenario

from ..games import game_uis
from ..goals.edition_panel import EditionPanel
from ..goals.fit_panel import FitPanel
from ..goals.goal_list import GoalList
from ..goals.sentence import Blanks, Sentence
from ..playtest_notes import PlaytestNotes, method, moved_charts
from ..timeline.shelf_index import ShelfIndex, shelf_index
from ..ui.any_game import RulesByGame, extended, for_each_game, games_in
from ..ui.component import once_per_screen
from ..ui.downloads import file_stem
from ..ui.effects import Download, Effects, Focus, Fold, OfferUndo, ResetFolds, Say
from ..ui.kept_variants import KeptVariants
from ..ui.page import Page
from ..ui.raw_inputs import GONE
from ..ui.widget import PageWidget

UNNAMED = "Unnamed variant"
MOST_IN_A_FILE = 500
NO_SHELF_YET = "What is on your shelf is not in these figures yet."


class Draft(Record):
    """A variant as its form holds it. Each game has a subclass, for the fields that read its rules and goals."""

    game: ClassVar[str]

    name: Annotated[str, Text("Name", longest=NAME.longest)] = ""
    reason: Annotated[str, REASON] = ""
    house_rules: Overlay = ()
    goals: tuple[Goal, ...] = ()

    def variant(self) -> Variant:
        house_rules = HouseRules(GAMES[self.game].book).write(self.house_rules)
        return Variant(self.name or UNNAMED, house_rules, self.reason, self.game, self.goals)


class Inputs(RulesByGame):
    """The two variants are held whole, so that a link shows them to someone who keeps neither."""

    variant: Draft
    against: Draft | None = None
    locked: Annotated[tuple[str, ...], ListOf("Leave these as they are", Text("Rule number"), most=1000)] = ()
    # The rest is this reader's own, and stays out of links.
    search: Annotated[str, Text("Find a number or ruling", longest=60)] = ""
    goal: Annotated[Blanks, Part("Goal", Blanks)] = Blanks()
    marked: Annotated[bool, Flag("Mark the changes")] = False
    with_shelf: Annotated[bool, Flag("Include my shelf")] = True
    kept_as: Annotated[str, Text("Kept under the name", longest=NAME.longest)] = ""
    removed: Draft | None = None

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        drafts: dict[type[Record], str] = {
            extended(
                Draft, {"house_rules": Slot(HouseRules(book), ()), "goals": Slot(Goals(book.game), ())}, game=book.game
            ): book.title
            for book in (game.book for game in games)
        }
        return super().slots_for(games) | {
            "variant": Slot(Tagged("Variant", "game", drafts), REQUIRED),
            "against": Slot(Tagged("Compared with", "game", drafts), None),
            "removed": Slot(Tagged("Last removed", "game", drafts), None),
        }


def _sample(game: str, promises: bool = False, **keys: Any) -> Variant:
    return Variant(**keys, game=game, goals=books_promises(game) if promises else ())


def samples() -> dict[str, Variant]:
    """Each game's sample variants. The page opens on the first."""
    return {
        entry["name"]: _sample(ui.book.game, **entry)
        for ui in game_uis()
        for entry in ui.data("variants").get("variants", ())
    }


class VariantsModel(Page[Inputs]):
    slug = "variants"
    shape = for_each_game(Inputs)
    opening: ClassVar = {"variant": next(iter(samples().values())).write()}
    keeps = True
    private_paths = ("kept_as",)
    samples = staticmethod(samples)
    goals = GoalList()
    fit = FitPanel()
    edition = EditionPanel()

    @property
    def book(self) -> Rulebook[Any]:
        return GAMES[self.inputs.variant.game].book

    @property
    def books(self) -> dict[str, Rulebook[Any]]:
        return {game: GAMES[game].book for game in games_in(self.shape)}

    @property
    def kept(self) -> KeptVariants:
        return KeptVariants(self.stored)

    def offered(self) -> dict[str, Variant]:
        """The samples to choose from. A game that is not ours has only its own."""
        game = self.book.game
        return {name: each for name, each in samples().items() if is_ours(game) or each.game == game}

    def in_force(self, game: str) -> Overlay:
        return self.inputs.rules_of(game)

    def house_rules(self) -> Overlay:
        return self.in_force(self.book.game)

    def unsaved_in_force(self, game: str) -> bool:
        """Whether there are house rules in force that are neither kept nor in the form."""
        known = [each.overlay for each in (self.context["variant"], *self.kept.all()) if each.game == game]
        return self.in_force(game) not in [(), *known]

    def shelf(self, game: str) -> ShelfIndex | None:
        return shelf_index(self.stored, timeline_games()[game]) if game in timeline_games() else None

    def measure(self, game: str, before: Overlay, after: Overlay) -> tuple[Task[Measurements], Measurements | None]:
        """Our hazards first, and then the shelf's, so that the report need not wait for a long shelf."""
        asked, shelf = (GAMES[game], before, after), self.shelf(game)
        ours = self.tasks.task((game, before, after), partial(measuring, *asked))
        if not ours.result or not shelf:
            return ours, ours.result
        own = {f"{capital(name)} (yours)": partial(shelf.trial, name) for name in shelf.names}
        task = self.tasks.task((game, before, after, shelf.key), partial(with_extra, ours.result, *asked, own))
        return task, task.result or ours.result._replace(left_out=[NO_SHELF_YET, *ours.result.left_out])

    def view(self, inputs: Inputs) -> dict[str, Any]:
        variant, against = inputs.variant.variant(), inputs.against.variant() if inputs.against else None
        if against and against.game != variant.game:
            raise InputError(f"This is for {against.book.title}. Give a variant of {variant.book.title}.", "against")
        game, before, after = variant.game, against.overlay if against else (), variant.overlay
        # In the order in which the work is to be done.
        edition = self.edition.task(variant, inputs.marked, inputs.with_shelf)
        checks, search = self.goals.checks(variant), self.fit.search(variant, inputs.locked)
        task = report = None
        if before == after:
            headline = f"{variant.name} has the same rules as {against.name if against else 'the book'}."
        else:
            task, measurements = self.measure(game, before, after)
            # Each figure's link to the bench holds the rival, and has no use for its goals.
            rival = against and Variant(against.name, against.house_rules, against.reason, game)
            report = Impact(variant, rival, measurements) if measurements else None
            headline = report.sentence() if report else "Working it out…" if task.running else "Cancelled."
        return {
            "headline": headline,
            "variant": variant,
            "against": against,
            "numbers": changed_numbers(variant.book, (), after),
            "checks": checks,
            "sentence": Sentence(inputs.goal, GAMES[game], self.stored),
            "search": search,
            "edition": edition,
            "task": task,
            "report": report,
            "moved": moved_charts(report) if report else [],
            "method": method(game),
            "groups": variant.book.numbers_matching(inputs.search),
        }

    def read_store(self) -> None:
        """Another tab can change the shelf or the party while the inputs stay as they are."""
        if not self.error:
            self.recompute()

    def summary(self) -> str:
        self.finish_work()
        report = repr(self.context["report"]) if self.context["report"] else super().summary()
        return f"{self.goals.verdicts()!r}\n\n{report}" if self.context["checks"] else report

    def original(self) -> Variant | None:
        """The kept variant that the form is an edit of, if it is still there."""
        variant: Variant = self.context["variant"]
        namesake = self.kept.named(variant.name)
        return self.kept.named(self.inputs.kept_as) or (namesake if namesake == variant else None)

    def before_act(self, *_: Any) -> Effects:
        """The folds that start open, for a changed rule or a missing name, stay open once that has been changed."""
        if original := self.original():
            self.entered.put("kept_as", original.name)
        groups = [f"{self.book.game}.{key.split('.')[0]}" for key, _ in self.inputs.variant.house_rules]
        opened = groups if self.inputs.variant.name else [*groups, "about"]
        return [Fold(name) for name in opened if name not in self.feedback.folds]

    def before_set(self, path: str, typed: Any) -> Effects:
        yield from self.before_act()
        if path == "variant":  # Python has given another
            self.entered.put("kept_as", None)
            self.entered.put("goal", None)

    def rivals(self) -> list[Variant]:
        """What the variant can be compared with, besides the book: the reader's own, and then our samples."""
        variant, against, kept = self.context["variant"], self.context["against"], self.kept.all()
        known = [*kept, *(each for each in samples().values() if each not in kept)]
        others = [each for each in known if each.game == variant.game and each != variant]
        return others if not against or against in others else [against, *others]

    def find(self, name: str) -> Variant:
        if variant := self.kept.named(name):
            return variant
        raise InputError("That variant is no longer kept. It may have been removed in another tab.")

    def take_up(self, variant: dict[str, Any], kept_as: str | None = None) -> Effects:
        """Put a variant in the form, with an undo if that throws away unsaved work."""
        shown: Variant = self.context["variant"]
        if shown not in (self.original(), *samples().values()) and (shown.overlay or shown.reason or shown.goals):
            yield OfferUndo(f"“{shown.name}” was put aside, unsaved.")
        against = self.inputs.against
        if against and (against.game != variant["game"] or against.variant().write() == variant):
            self.entered.put("against", None)
        self.entered.put("variant", variant)
        self.entered.put("locked", None)
        if (
            self.inputs.goal.replaces or variant["game"] != shown.game
        ):  # one that a chapter has sent can go to any variant
            self.entered.put("goal", None)
        self.attach(kept_as)
        yield from (ResetFolds("goal"), *(ResetFolds(f"{game}.") for game in self.books))

    def attach(self, name: str | None) -> None:
        """Make the form an edit of the kept variant with this name."""
        self.entered.put("kept_as", name)
        self.entered.put("removed", None)  # or removing the same one again would be no change, and have no undo

    def on_open(self, name: str) -> Effects:
        variant = self.find(name)
        yield from self.take_up(variant.write(), variant.name)

    def on_sample(self, name: str) -> Effects:
        yield from self.take_up(samples()[name].write())

    def on_new(self, game: str) -> Effects:
        yield from self.take_up({"game": game})
        yield from (Fold("new", False), Fold("about"), Focus(f"{self.slug}-variant.name"))

    def on_capture(self, game: str) -> Effects:
        yield from self.on_new(game)
        self.entered.put("variant.house_rules", HouseRules(GAMES[game].book).write(self.in_force(game)))

    def on_against(self, name: str) -> None:
        """A blank name is the book."""
        self.entered.put("against", self.find(name).write() if name else None)

    def on_against_sample(self, name: str) -> None:
        self.entered.put("against", samples()[name].write())

    def on_save(self) -> Effects:
        """Over the variant that this is an edit of, and never over another."""
        variant, original = self._named_variant(), self.original()
        if original is None:
            yield from self.on_save_copy()
            return
        if not same(variant.name, original.name) and self.kept.is_taken(variant.name):
            raise InputError("Another of your variants has this name. Choose a different one.", "variant.name")
        self.kept.remove(original.name)
        self.kept.put(variant)
        self.attach(variant.name)
        yield Say(f"Saved “{variant.name}”.")

    def on_save_copy(self) -> Effects:
        asked = self._named_variant()
        saved = self.kept.add(asked)
        self.entered.put("variant.name", saved.name)
        self.attach(saved.name)
        clash = f" You already have a different “{asked.name}”." if saved.name != asked.name else ""
        yield Say(f"Saved “{saved.name}”.{clash}")

    def _named_variant(self) -> Variant:
        self.require_answer("Nothing was saved.")
        if not self.inputs.variant.name:
            raise InputError("Give it a name to save it under.", "variant.name")
        return self.inputs.variant.variant()

    def on_enforce(self) -> Effects:
        self.require_answer("Nothing was put in force.")
        variant = self.context["variant"]
        self.entered.put(self.carried_paths[variant.game], variant.house_rules)
        yield OfferUndo(f"“{variant.name}” is now in force in every chapter.")

    def on_discard(self, name: str) -> Effects:
        variant = self.find(name)
        yield OfferUndo(f"Removed “{variant.name}”.")
        self.entered.put("removed", variant.write())
        self.entered.put("kept_as", None)
        self.kept.remove(name)

    @once_per_screen
    def on_take_back(self) -> Effects:
        undo, removed = self.feedback.undo, self.inputs.removed
        if undo and removed and undo.before.get("removed") != undo.after.get("removed"):
            self.kept.add(removed.variant())
        yield from self.edits.on_take_back()

    def own_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.inputs.write().items() if key in ("variant", "against", "locked")}

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        """A link or file brings a variant to look at, `variants` to keep beside the reader's, or a goal's scenario."""
        if scenario is not None and own and "goal" in own:
            return super().entered_from(None, self.goals.brought(scenario, own["goal"]))
        if scenario is not None or own is None:
            return None
        brought: dict[str, Any] = {
            key: {"game": next(iter(GAMES))} | keyed(own[key]) for key in ("variant", "against") if key in own
        }
        if "game" in own:
            brought.setdefault("variant", {"game": game_named(own["game"]).book.game})
        brought.setdefault("variant", self.own_inputs()["variant"])
        brought |= {key: own[key] for key in ("locked",) if key in own}
        self.shape.read(brought)  # it may refuse, before anything is kept
        collection = Many("Variants", cast(Tagged, self.entered.slot("variant").field), most=MOST_IN_A_FILE)
        added = [self.kept.add(draft.variant()) for draft in collection.read(own.get("variants", []))]
        if added:
            brought = {"variant": added[0].write(), "kept_as": added[0].name}
        return super().entered_from(None, brought)

    def file(self, what: str, which: str) -> Download | None:
        variant, report = self.context["variant"], self.context["report"]
        stem = file_stem(variant.name) or self.slug
        if (what, which) == ("toml", "all"):
            page = {"name": self.slug, "variants": [each.write() for each in self.kept.all()]}
            return Download("My variants.toml", "application/toml", to_toml({"format": FORMAT, "page": page}))
        if what == "toml":
            return Download(f"{stem}.toml", "application/toml", variant.dumps())
        if what not in ("html", "md"):
            return None
        if report is None:
            raise InputError(GONE)
        notes = PlaytestNotes(report)
        kind, text = ("text/html", notes.html()) if what == "html" else ("text/markdown", notes.markdown())
        return Download(f"{stem} - playtest notes.{what}", kind, text)


class VariantsPage(PageWidget):
    model = VariantsModel

    def __init__(self, scenario: Scenario | None = None, **inputs: Any) -> None:
        super().__init__(scenario, **{name: _as_input(value) for name, value in inputs.items()})

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _as_input(value))


def _as_input(value: Any) -> Any:
    """Python may give a `Variant` where the form holds a `Draft`."""
    return value.write() if isinstance(value, Variant) else value
