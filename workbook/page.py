"""A page: what the reader entered, the last answer that it gave, and how both become HTML.

It knows nothing of widgets or browsers, so tests drive it directly. `widget.py` carries its messages.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from inspect import signature
from typing import Any, ClassVar, Generic, TypeVar

from markupsafe import Markup

from hazards_core import InputError
from hazards_core.engine.records import Many, Part, Record, Tagged
from hazards_core.engine.rulebook import Overlay, Rulebook
from hazards_core.engine.scenario import FORMAT, Scenario
from hazards_core.engine.table import Note
from hazards_core.immortal_legacy.fall_table import PRESETS, FallTable
from hazards_core.immortal_legacy.quantities import duration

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

    def __init__(self, **entered: Any) -> None:
        self.entry = Entry(self.shape, deepcopy({**self.opening, **entered}))
        self.error: InputError | None = None
        self.folds: dict[str, bool] = {}
        self.notice = ""
        self.undone: dict[str, Any] | None = None  # what the notice's Undo would bring back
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
        """As if the reader had used the control at `path`."""
        self.notice, self.undone = "", None
        self.entry.type_in(path, typed)
        self.settle()

    def act(self, action: str, *args: Any) -> None:
        """As if the reader had pressed a button."""
        method = getattr(self, f"on_{action}", None)
        try:
            signature(method).bind(*args)  # type: ignore[arg-type]
        except TypeError:
            raise InputError(GONE) from None
        if action not in ("take_back", "continue"):
            self.notice, self.undone = "", None
        method(*args)  # type: ignore[misc]
        self.settle()

    def offer_undo(self, notice: str) -> None:
        """Call this before a change that throws away something the reader made."""
        self.notice, self.undone = notice, deepcopy(self.entry.table)

    def replace_own(self, path: str, sample: Any, samples: list[Any]) -> None:
        """Load a sample, with an undo if what it replaces is the reader's own work."""
        if self.entry.get(path) not in samples:
            self.offer_undo("What you had was replaced by our sample.")
        self.entry.put(path, sample)

    def on_take_back(self) -> None:
        if self.undone is not None:
            self.entry.table, self.undone, self.notice = self.undone, None, ""

    def borrowed(self) -> list[str]:
        return [name for name in self.shared() if self.stored.covers(name)]

    def on_mine(self) -> None:
        for name in self.borrowed():
            self.entry.put(self.shared()[name], deepcopy(self.stored.own[name]))

    def on_adopt(self) -> None:
        for name in self.borrowed():
            self.stored.keep(name, self.stored.lent[name])

    def on_dismiss(self) -> None:
        """Any action clears the notice; this one does nothing else."""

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
        records = [*self.entry.get(path, []), record]
        self.entry.put(path, records)
        self._close(path)
        self.folds[f"{path}.{len(records)}"] = opened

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
        return {
            "banner": frame.banner(self, form),
            "body": body,
            "rules": rules,
            "keep": keep,
            "notice": frame.notice(self, form),
        }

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
