"""A page: what the reader entered, the last answer that it gave, and how both become HTML.

It knows nothing of widgets or browsers, so tests drive it directly. `widget.py` carries its messages.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from inspect import signature
from itertools import count
from typing import Any, ClassVar, Generic, TypeVar

from markupsafe import Markup

from hazards_core import InputError
from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.fall_table import PRESETS, FallTable
from hazards_core.immortal_legacy.hazards.illness import Illness
from hazards_core.immortal_legacy.hazards.symbiotes import Symbiote
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.names import plain
from hazards_core.schema.records import Many, Part, Record, Tagged
from hazards_core.schema.rulebook import Overlay, Rulebook
from hazards_core.schema.scenario import Scenario

from .changes import Undo
from .chapters import CHAPTERS
from .charts import Chart
from .entry import GONE, Entry
from .forms import Form, spelled_out
from .glossary import explained
from .links import link
from .render import TEMPLATES, macros, render
from .store import Store

I = TypeVar("I", bound=Record)  # noqa: E741
LOG = logging.getLogger(__name__)
FAULT = "Something went wrong on our side, so the answer has not changed. What you entered is still here."
KNOWN_BY_NAME = (Illness, Symbiote)  # the rules take two of these with one name for the same thing

TEMPLATES.filters.update(explained=explained, spelled_out=spelled_out)


class Navigation:
    def __init__(self, slug: str) -> None:
        self.slug = slug

    def _repr_html_(self) -> str:
        return str(render("navigation.html", here=CHAPTERS[self.slug]))

    def __repr__(self) -> str:
        return f"Navigation({self.slug!r})"


class Page(Generic[I]):
    """A subclass gives the `shape` of its inputs and a `view` of them. A method `on_x` is the action `x`."""

    slug: ClassVar[str]
    shape: type[I]
    opening: ClassVar[dict[str, Any]] = {}
    keeps = False  # whether it offers links and files
    title_path = ""  # where its scenario's title is, if it has one and so can make a report
    # What follows the reader between chapters: each name in the browser's store, with its path in the inputs.
    carried: ClassVar[dict[str, str]] = {}
    # Actions on "the one shown", such as the roll being asked for or an item by its place in a list. Once another
    # action has changed the page, the same button means something else, so a tap from before then is dropped.
    once_per_screen: ClassVar[frozenset[str]] = frozenset(
        {"face", "roll", "amend", "answer", "next", "remove", "move", "hand_over", "take_off", "take_back"}
    )

    def __init__(self, **entered: Any) -> None:
        self.entry = Entry(self.shape, deepcopy({**self.opening, **entered}))
        self.error: InputError | None = None
        self.folds: dict[str, bool] = {}
        self.notice = ""
        self.undone: dict[str, Any] | None = None  # set during a change, to offer the table from before it
        self.undo: Undo | None = None  # the offer, once that change is complete
        self.refusal = ""  # what was not done because of `error`
        self.buttons: list[list[Any]] = []
        self.stored = Store()
        self.charts: dict[str, Chart] = {}
        self.going: str | None = None  # a link that the browser should follow
        self.focus: str | None = None  # the key of an element that should take the keyboard's focus
        self.inputs: I = self.shape.read(self.entry.table)
        self.context = self.view(self.inputs)

    @property
    def book(self) -> Rulebook[Any] | None:
        """The game that the page is showing."""
        return None

    def view(self, inputs: I) -> dict[str, Any]:
        """What the template needs. `headline` is the answer as a sentence."""
        return {"headline": ""}

    def scenario(self, inputs: I) -> Scenario | None:
        return None

    def shared(self) -> dict[str, str]:
        return self.carried

    def house_rules(self) -> Overlay:
        return getattr(self.inputs, "house_rules", ())

    def busy(self) -> bool:
        """Whether `on_continue` has more to do."""
        return False

    def settle(self) -> None:
        """Answer what has been entered. If it cannot be answered, the last answer stays beside a message."""
        self.error = None
        with self.guard():
            inputs = self.shape.read(self.entry.table)
            self.context, self.inputs = self.view(inputs), inputs

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.error = error
        except Exception:
            LOG.exception("The %s page failed", self.slug)
            self.error = InputError(FAULT)

    def set(self, path: str, typed: Any) -> None:
        """As if the reader had used the control at `path`. An offer to undo outlasts this."""
        self.finish_change()
        self.notice = ""
        self.entry.type_in(path, typed)
        self.settle()

    def act(self, action: str, *args: Any) -> None:
        """As if the reader had pressed a button. One that fails changes nothing."""
        method = getattr(self, f"on_{action}", None)
        try:
            signature(method).bind(*args)  # type: ignore[arg-type]
        except TypeError:
            raise InputError(GONE) from None
        self.finish_change()
        if action != "continue":
            self.notice = ""
        before = deepcopy(self.entry.table)
        try:
            method(*args)  # type: ignore[misc]
        except Exception:
            self.entry.table, self.undone = before, None
            raise
        if self.entry.table == before:
            self.undone = None
        elif action != "put":  # which is only a control in the shape of a button
            self.undo = None
        self.settle()
        if self.going and not self.is_answered("Nothing was taken there."):
            self.going = None

    def is_answered(self, refusal: str) -> bool:
        """Whether the answer is for what is entered, and so fit to hand over. If not, the reader is told `refusal`."""
        if self.error:
            self.settle()  # the error may only be that of a button that was refused
        if self.error:
            self.refusal = refusal
        return not self.error

    def finish_change(self, path: str = "") -> None:
        """Record what the latest change did, if it offered an undo. `path` is the control that made it."""
        if self.undone is None:
            return
        before, self.undone = self.undone, None
        if path and self.undo and self.undo.path == path:  # the notches of one drag are one change
            before = self.undo.applied_to(self.shape, before)
        self.undo = Undo(self.notice, before, deepcopy(self.entry.table), path)

    def show(self, entered: dict[str, Any]) -> None:
        """Replace all of the inputs, or raise `InputError` and change nothing."""
        inputs = self.shape.read(entered)
        self.context = self.view(inputs)
        self.entry.table, self.inputs, self.error = inputs.write(), inputs, None

    def draft(self) -> dict[str, Any]:
        """The page as the reader has it, mistakes and all, for `resume`."""
        unanswered = self.entry.table if self.error else None
        return {"answered": self.inputs.write(), "unanswered": unanswered, "folds": self.folds, "undo": self.undo}

    def resume(self, draft: dict[str, Any]) -> None:
        self.show(draft["answered"])
        if draft["unanswered"] is not None:
            self.entry.table = draft["unanswered"]
            self.settle()
        self.folds, self.undo = draft["folds"], Undo(*draft["undo"]) if draft["undo"] else None

    def offer_undo(self, notice: str) -> None:
        """Call this before a change that throws away something the reader made."""
        self.notice, self.undone = notice, deepcopy(self.entry.table)

    def replace_own(self, path: str, sample: Any, samples: list[Any]) -> None:
        """Load a sample, with an undo if what it replaces is the reader's own work."""
        if self.entry.get(path) not in samples:
            self.offer_undo("What you had was replaced by our sample.")
        self.entry.put(path, sample)

    def on_take_back(self) -> None:
        if self.undo:
            self.entry.table, self.undo = self.undo.applied_to(self.shape, self.entry.table), None

    def borrowed(self) -> list[str]:
        return [name for name in self.shared() if self.stored.covers(name)]

    def on_mine(self, only: str = "") -> None:
        for name in self.borrowed():
            if only in ("", name):
                self.entry.put(self.shared()[name], deepcopy(self.stored.own[name]))

    def on_adopt(self) -> None:
        for name in self.borrowed():
            self.stored.keep(name, self.stored.lent[name])

    def on_dismiss(self) -> None:
        self.undo = None

    def on_fall_table(self, path: str, preset: str) -> None:
        samples = {name: FallTable("").write(rows()) for name, rows in PRESETS.items()}
        self.replace_own(path, samples[preset], [None, *samples.values()])

    def on_send(self, chapter: str) -> None:
        self.going = CHAPTERS[chapter].page().address(self.scenario(self.inputs))

    @classmethod
    def address(cls, scenario: Scenario | None) -> str:
        """The link that brings a scenario here from another page."""
        return link(cls.slug, scenario)

    def on_show(self, fold: str) -> None:
        self.folds[fold], self.focus = True, fold

    def on_put(self, path: str, typed: Any) -> None:
        self.entry.type_in(path, typed)

    def on_reset(self, path: str) -> None:
        self.entry.slot(path)
        if isinstance(self.entry.get(path), dict | list):
            self.offer_undo("Cleared.")
        self.entry.put(path, None)

    def on_add(self, path: str, kind: str | None = None) -> None:
        field = self.entry.slot(path).field
        if isinstance(field, Part):
            self.entry.put(path, field.record.starter())
        elif isinstance(field, Many):
            tag = {field.item.tag: kind} if isinstance(field.item, Tagged) else {}
            self.append(path, tag | field.item.shape(tag).starter())

    def append(self, path: str, record: dict[str, Any], opened: bool = True) -> None:
        records = [*self.entry.get(path, []), self._named_apart(path, record)]
        self.entry.put(path, records)
        self._close(path)
        self.folds[f"{path}.{len(records)}"] = opened

    def _named_apart(self, path: str, record: dict[str, Any]) -> dict[str, Any]:
        """A record for the list at `path`, with a number after its name if another of its kind there has that name."""
        field = self.entry.slot(path).field
        assert isinstance(field, Many)
        shape = field.item.shape(record)
        if not issubclass(shape, KNOWN_BY_NAME):
            return record
        others = [each for each in self.entry.get(path, []) if field.item.shape(each) is shape]
        taken = {plain(str(each.get("name", ""))) for each in others}
        name, numbers = record["name"], count(2)
        while plain(name) in taken:
            name = f"{record['name']} {next(numbers)}"
        return record | {"name": name}

    def on_remove(self, path: str) -> None:
        self.offer_undo(f"{self.entry.slot(path).field.label} removed.")
        self.entry.put(path, None)
        self._close(path.rpartition(".")[0])

    def on_move(self, path: str, by: int) -> None:
        self.entry.slot(path)
        above, _, number = path.rpartition(".")
        records, to = self.entry.get(above), int(number) + by
        if 1 <= to <= len(records):
            records.insert(to - 1, records.pop(int(number) - 1))
            self._close(above)
            self.folds[f"{above}.{to}"], self.focus = True, f"{above}.{to}"

    def _close(self, path: str) -> None:
        self.folds = {name: is_open for name, is_open in self.folds.items() if not name.startswith(f"{path}.")}

    def document(self) -> dict[str, Any]:
        """The table that a saved file or a link holds: the scenario, and the page's own inputs."""
        scenario = self.scenario(self.inputs)
        document = scenario.document() if scenario else {"format": FORMAT}
        return document | {"page": {"name": self.slug, **self.own_inputs()}}

    def own_inputs(self) -> dict[str, Any]:
        """The inputs that the scenario does not already hold."""
        # That there are no house rules is worth saying, or whoever opens the link would see their own.
        return {path: {} for path in self.carried.values()} | self.inputs.write()

    def entered_from(self, scenario: Scenario | None, own: dict[str, Any] | None) -> dict[str, Any] | None:
        """The inputs that show a file's scenario and its `[page]` table here, or None if this page cannot."""
        if scenario is not None or own is None:
            return None
        return {path: self.entry.get(path, {}) for path in self.carried.values()} | own

    def parts(self, printed: bool = False) -> dict[str, Markup]:
        """The page's HTML, in pieces that can be sent apart."""
        form = Form(self, printed)
        self.charts = {}
        name = self.slug.replace("-", "_")
        body = render(f"pages/{name}.html", page=self, form=form, inputs=self.inputs, **self.context)
        frame = macros("frame.html")
        rules = frame.rules(self, form)
        keep = frame.keep(self, form)
        parts = {
            "banner": frame.banner(self, form),
            "body": body,
            "rules": rules,
            "keep": keep,
            "notice": frame.notice(self, form),
        }
        if not printed:
            self.buttons = form.buttons
        return parts

    def chart(self, form: Form, chart: Chart) -> Markup:
        self.charts[chart.name] = chart
        return macros("frame.html").chart(form, chart)

    def fill(self, text: str) -> str:
        """Prose with this page's game's numbers in it."""
        return self.book.fill(text, self.house_rules()) if self.book else text

    def label(self, rule: str) -> str:
        return self.book.label(rule, self.house_rules()) if self.book else ""

    def stamp(self, note: Note) -> str:
        """When a line of working happens."""
        return f"{'Just after' if note.late else 'After'} {duration(note.time)}" if note.time else "At the start"

    def options(self, path: str) -> dict[str, str] | None:
        """The choices to offer for a name or a list of names, where the page knows them."""
        return None

    def rules_shown(self) -> list[str]:
        """The ids of the rules that the page states."""
        return [rule.id for rule in self.book.rules.values() if rule.page == self.slug] if self.book else []

    def numbers_shown(self) -> list[str]:
        if not self.book:
            return []
        stated = (key for rule in self.rules_shown() for key in self.book.rules[rule].numbers)
        return list(
            dict.fromkeys([*stated, *(key for key, each in self.book.numbers.items() if each.page == self.slug)])
        )

    def summary(self) -> str:
        """The page as plain text, which nbval compares with the notebook's saved output."""
        scenario = self.scenario(self.inputs)
        charts = [
            f"{chart.title}: {chart.rows[len(chart.rows) // 2]}"
            for chart in self.context.values()
            if isinstance(chart, Chart)
        ]
        rules = [self.fill(self.book.rules[rule].text) for rule in self.rules_shown()] if self.book else []
        return "\n".join(
            filter(None, [self.context["headline"], repr(scenario.odds()) if scenario else "", *charts, *rules])
        )

    @classmethod
    def navigation(cls) -> Navigation:
        return Navigation(cls.slug)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from .widget import PageWidget  # here, so that a page can be used with no kernel

        data, metadata = PageWidget(self)._repr_mimebundle_(**options)  # type: ignore[misc]
        return data | {"text/plain": self.summary()}, metadata
