"""Controls, made from the same fields that read files. Templates reach them as `form`."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from hazards_core.errors import InputError
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Field, Flag, Length, ListOf, Name, Quantity, Steps, Text, Whole
from hazards_core.schema.records import REQUIRED, Input, Many, Part, Slot, Tagged
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.times import Time

from .charts import Chart
from .page import Page
from .render import TEMPLATES, macros, spelled_out
from .scene import Scene

SHORT = 34  # options with no more letters than this in all sit side by side


class Control(NamedTuple):
    """`value` is what the field read, or None; `text` is what its box shows."""

    id: str
    path: str
    label: str
    field: Field
    value: Any
    text: str
    optional: bool
    error: str


class Form:
    """One drawing of a page. It notes what it draws, and leaves the page as it is.

    With `printed`, for a report, controls become plain text and every fold that holds anything is open.
    """

    def __init__(self, page: Page[Any], printed: bool) -> None:
        self.page, self.entered, self.metres, self.printed = page, page.entered, page.display.metres, printed
        self.error, self.error_shown = None if printed else page.error, False
        self.html = macros("forms.html")
        self.folds, self.shown = dict(page.feedback.folds), dict(page.entered.shown)
        self.labels: dict[str, str] = {}  # by path, those that are not the field's own
        self.drawn: dict[str, int] = {}
        self.buttons: list[list[Any]] = []  # the action and arguments of each that can be pressed
        self.charts: dict[str, Chart] = {}

    @cached_property
    def scene(self) -> Scene | None:
        return self.page.scene()

    @property
    def line(self) -> Any:
        """The line of working that the scene is on."""
        return self.scene.reel.line if self.scene and self.scene.reel else None

    def chart(self, chart: Chart) -> Markup:
        self.charts[chart.name] = chart
        return macros("frame.html").chart(self, chart)

    def explain(self, text: str) -> str:
        """Prose whose terms open their meanings."""
        if self.printed or not (book := self.page.book):
            return text
        return TEMPLATES.filters["explained"](text, book.game, self.page.house_rules())  # type: ignore[no-any-return]

    def error_at(self, path: str) -> str:
        if not self.error or self.error.path != path or self.error_shown:
            return ""
        self.error_shown = True
        return self.error.reason

    def control(self, path: str, label: str | None = None, slot: Slot | None = None) -> Control:
        field, default = slot or self.entered.slot(path)
        typed = self.entered.get(path)
        try:
            value = field.read(typed) if typed is not None else None if default is REQUIRED else default
            shown = "" if value is None else field.write(value)
        except InputError:
            value, shown = None, typed
        text = ", ".join(map(str, shown)) if isinstance(shown, list) else str(shown)
        if self.metres and value is not None and isinstance(field, Length):
            text = field.show(value)
        if not isinstance(field, Quantity):
            self.shown.pop(path, None)
        elif value is not None or not (self.error and self.error.path == path):
            self.shown[path] = field, text if value is not None else ""
        if label:
            self.labels.setdefault(path, label)
        times = self.drawn[path] = self.drawn.get(path, 0) + 1
        name = f"{self.page.slug}-{path}" + (f"-{times}" if times > 1 else "")
        return Control(name, path, label or field.label, field, value, text, default is None, self.error_at(path))

    def field(
        self, path: str, label: str | None = None, options: dict[str, str] | None = None, shown: str | None = None
    ) -> Markup:
        """The control that suits a field. `options` turns a name into a choice. `shown` stands in for a blank."""
        field = self.entered.slot(path).field
        if isinstance(field, Many):
            return self.many(path)
        if isinstance(field, Part):
            return self.html.part(self, path, field, self.entered.slot(path).default is None)
        control = self.control(path, label)
        blank = not control.value or (options and control.value not in options)
        if shown is not None and blank and not control.error:
            control = control._replace(value=shown, text=shown, optional=False)
        if self.printed:
            return Markup() if self.goes_unsaid(control) else self.html.printed(control, options)
        options = self.page.options(path) if options is None else options
        if isinstance(field, Steps):
            options = {name: name for name in field.names}
        if isinstance(field, ListOf) and options:
            return self.html.ticks(control, options)
        if field.multiline:
            return self.html.rows(control)
        if isinstance(field, Flag):
            return self.html.flag(control)
        if isinstance(field, Choice) or options is not None:
            options = field.options if options is None and isinstance(field, Choice) else options or {}
            side_by_side = not control.optional and 1 < len(options) <= 4 and sum(map(len, options.values())) <= SHORT
            return (self.html.radios if side_by_side else self.html.select)(control, options)
        if isinstance(field, ListOf) and isinstance(field.item, Choice):
            return self.html.ticks(control, field.item.options)
        if isinstance(field, Whole) and not isinstance(field, Quantity | Amount):
            return self.html.number(control)
        wide = not isinstance(field, Quantity | Amount | Name) and (not isinstance(field, Text) or field.longest > 60)
        return self.html.text(control, field.usual if isinstance(field, Name) else (), wide)

    def goes_unsaid(self, control: Control) -> bool:
        """Whether a report leaves out a field, as one that is at its default.

        A calculator's own numbers and ticked boxes stay, since their defaults are the question that it opens with.
        """
        if control.value != self.entered.slot(control.path).default:
            return False
        is_own = "." not in control.path and isinstance(control.field, Whole | Flag)
        return not (is_own and control.value)

    def search(self, path: str) -> Markup:
        """A box that answers as the reader types."""
        return self.html.search(self.control(path))

    def slider(
        self, path: str, low: int, high: int, step: int = 1, label: str | None = None, like: Input | None = None
    ) -> Markup:
        """A slider over the usual range, beside a box that takes anything the field allows.

        `like` is for text that stands in for a scenario's input, whose field is known only later.
        """
        control = self.control(path, label, like and Slot(like.field, like.value))
        if self.printed:
            return Markup() if not control.value and self.goes_unsaid(control) else self.html.printed(control, None)
        unit = f" {control.field.calendar.unit_for(0)[1]}s" if isinstance(control.field, Time) else ""
        unit = " ft" if isinstance(control.field, Length) else unit  # whatever unit the box is in
        return self.html.slider(control, low, high, step, unit, not isinstance(control.field, Quantity))

    def fields(self, path: str, keys: Iterable[str]) -> Markup:
        prefix = f"{path}." if path else ""
        return self.html.grid([self.field(prefix + key) for key in keys])

    def record(self, path: str, skip: Iterable[str] = (), first: Iterable[str] | None = None) -> Markup:
        """A record's main keys, and the rest in a fold."""
        slots = {
            key: slot for key, slot in self.entered.slots(path).items() if key not in skip and not slot.field.hidden
        }
        slots = {key: slot for key, slot in slots.items() if not isinstance(slot.field, HouseRules)}
        if first is None:
            field = self.entered.slot(path).field
            assert isinstance(field, Part)
            first = field.shape(self.entered.get(path, {})).main() or slots
        main = [key for key in dict.fromkeys([*first, *self.page.also_first(path)]) if key in slots]
        rest = [key for key in slots if key not in main]
        used = [slots[key].field.label for key in rest if self.entered.get(f"{path}.{key}") not in (None, [])]
        return self.html.record(self, path, main, rest, used)

    def many(
        self, path: str, title: str | None = None, adding: str | None = "", aside: Callable[[Any], str] | None = None
    ) -> Markup:
        """A list of records, each folded to one line. With `adding=None` the page has its own way to add one."""
        field = self.entered.slot(path).field
        assert isinstance(field, Many)
        lines = []
        for number, typed in enumerate(self.entered.get(path, []), 1):
            try:
                record = field.item.read(typed)
                small = spelled_out(record) if self.printed else aside(record) if aside else record.aside()
                lines.append((record.words() or f"{field.item.label} {number}", small))
            except InputError:
                lines.append((f"{field.item.label} {number}", "needs mending"))
        kinds = field.item.choice.options if isinstance(field.item, Tagged) else None
        return self.html.many(self, path, field, lines, kinds, adding, title or field.label)

    def is_open(self, name: str, default: bool = False, holds: Iterable[str] = ()) -> bool:
        """A fold opens by itself on a mistake at or under its name, or a path that it `holds`."""
        if self.error and not self.error_shown and any(f"{self.error.path}.".startswith(f"{path}.") for path in holds):
            self.folds[name] = True
        return self.folds.get(name, default)

    def fold(
        self,
        name: str,
        title: str,
        aside: str = "",
        holds: Iterable[str] = (),
        start_open: bool = False,
        *,
        caller: Callable[[], Markup],
    ) -> Markup:
        """What is inside a closed fold is not worked out or sent."""
        if self.printed and title == "More":  # such a fold only saves room on a screen
            return caller()
        is_open = self.is_open(name, start_open, holds) or self.printed
        inside = caller() if is_open else Markup()
        if self.printed and not inside.striptags():
            return self.html.heading(title, aside) if aside else Markup()
        return self.html.fold(name, title, aside, is_open, inside)

    def button(self, label: str, action: str, *args: Any, style: str = "", off: bool = False, says: str = "") -> Markup:
        """A button for a page's `on_<action>`. `says` is its name for a screen reader, if the label is not enough."""
        if not off:
            self.buttons.append([action, *args])
        return Markup() if self.printed else self.html.button(label, action, list(args), style, off, says)

    def picker(self, label: str, action: str, options: dict[str, Any], *args: Any, verb: str = "") -> Markup:
        """A list, whose options may be in groups. The choice goes to `on_<action>`, after `args`."""
        self.buttons.append([action, *args])
        verb = verb or ("Add" if label.startswith("Add") else "Load")
        return Markup() if self.printed else self.html.picker(label, action, list(args), options, verb)
