"""A page as an ipywidget. `scripts/page.js` is its other half."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any, ClassVar, cast

import anywidget
import traitlets
from ipykernel.connect import get_connection_file

from hazards_core.errors import InputError, quoted
from hazards_core.schema.documents import LARGEST
from hazards_core.schema.names import unknown
from hazards_core.schema.scenario import Scenario

from ..chapters import CHAPTERS
from . import links
from .from_python import load_scenario, set_inputs
from .navigation import Navigation
from .page import Page
from .render import HERE, PUBLISHED, chapter_styles, stylesheet
from .saved import saved_output
from .session import Session
from .traits import InputTrait, OddsTrait, ScenarioTrait, input_traits

SCRIPTS = ("morph.js", "readout.js", "scenes.js", "memory.js", "taps.js", "qr.js", "sharing.js", "parts.js", "page.js")
PAGES_MADE = count()
# JupyterLab delivers the browser's messages on another thread, even while a cell is changing the page.
ONE_AT_A_TIME = RLock()
USAGE = """Give it a scenario to show, or any of the inputs below. Each input is a trait that can be set, observed and
linked. `scenario` and `odds` are read-only traits. `controls`, `answer` and `chart(name)` are live parts to lay out."""


def whereabouts() -> dict[str, Any]:
    """What `sharing.js` needs to know of this kernel's server. No token is among it."""
    env = os.environ
    found: dict[str, Any] = {"binder": "BINDER_REPO_URL" in env}
    if "JUPYTERHUB_USER" in env:
        found["hub"] = f"{env.get('JUPYTERHUB_HOST', '')}{env.get('JUPYTERHUB_BASE_URL', '/')}hub/"
        found["prefix"] = env.get("JUPYTERHUB_SERVICE_PREFIX")
    with suppress(RuntimeError, OSError):  # outside a kernel
        found["connection"] = Path(get_connection_file()).name  # it holds the kernel's id
    return found


def page_script() -> str:
    """The browser's half of a page, which the static site shares. It defines `render`, and needs `KERNEL`."""
    return "\n".join((HERE / "scripts" / name).read_text(encoding="utf-8") for name in SCRIPTS)


def script() -> str:
    return f"const KERNEL = {json.dumps(whereabouts())};\n{page_script()}\nexport default {{ render }};\n"


class PageView(anywidget.AnyWidget):
    """Shows a page, or one `part` of it, and passes on what the reader does there."""

    _esm = script()
    _slug = traitlets.Unicode().tag(sync=True)
    _part = traitlets.Unicode().tag(sync=True)
    _opening = traitlets.Unicode().tag(sync=True)
    _number = traitlets.Int().tag(sync=True)  # of its page, among those that this kernel has made
    _largest = traitlets.Int(LARGEST).tag(sync=True)

    def __init__(self, owner: "PageWidget", **traits: Any) -> None:
        # Our Voila template has the shared styles already; JupyterLab gets them from here.
        self._css = chapter_styles() if PUBLISHED else stylesheet()
        super().__init__(_slug=owner.page.slug, **owner._identity, **traits)
        self.on_msg(lambda view, batch, buffers: owner._receive(batch["messages"]))

    def __repr__(self) -> str:
        return f"The live {self._part.replace(':', ' ')} of the {self._slug} page. Run the notebook to see it."


class PageWidget(PageView):
    """A chapter's calculator. A subclass names its plain `model`, and gets a trait for each of that page's inputs."""

    model: ClassVar[type[Page[Any]]]
    _shape: ClassVar[type]  # of the inputs that it has traits for
    _paths: ClassVar[dict[str, str]]  # of each input's trait, in the page's inputs
    _held: dict[str, Any] | None = None  # the inputs that have been set while notifications are held
    scenario = ScenarioTrait(help="The scenario that the page shows, or None. Read-only.")
    odds = OddsTrait(help="That scenario's odds, or None. Read-only.")

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "model" not in vars(cls):  # anywidget makes a subclass of its own for each widget
            return
        cls._add_inputs()

    @classmethod
    def _add_inputs(cls) -> None:
        # Practice has an input called `answer`, which only `set_input` reaches.
        traits = {name: trait for name, trait in input_traits(cls.model.shape).items() if not hasattr(PageWidget, name)}
        for name in vars(cls).get("_paths", {}).keys() - traits:  # those of a game that has gone
            delattr(cls, name)
        for name, trait in traits.items():
            setattr(cls, name, trait)
            trait.class_init(cls, name)
        cls._shape = cls.model.shape
        cls._paths = {name: trait.path for name, trait in traits.items()}
        inputs = "\n".join(f"  {name}: {trait.help}" for name, trait in traits.items())
        cls.__doc__ = f"{CHAPTERS[cls.model.slug].title}, as a widget.\n\n{USAGE}\n\n{inputs}"

    def __init__(self, scenario: Scenario | None = None, **inputs: Any) -> None:
        if self.model.shape is not self._shape:  # a game has been registered since
            self._add_inputs()
        self._parts: dict[str, PageView] = {}
        self.page = self.model()
        self.session = Session(self.page)
        paths = self._paths
        options = {name: inputs.pop(name) for name in ("layout", "tooltip") if name in inputs}
        for name in inputs:
            if name not in paths:
                raise unknown("input", name, paths)
        if scenario is not None:
            load_scenario(self.session, scenario)
        if inputs:
            self._set_together(inputs)
        self._announced = {name: getattr(self, name) for name in (*paths, "scenario")}
        # The browser keeps a reader's work apart for each opening, so that old work does not replace the arguments.
        opening = links.encode(self.page.document())[-8:] if inputs or scenario else ""
        self._identity = {"_opening": opening, "_number": next(PAGES_MADE)}
        super().__init__(self, **options)

    def __setattr__(self, name: str, value: Any) -> None:
        """A misspelt input must not pass for a new attribute."""
        if not name.startswith("_") and name not in ("page", "session") and not hasattr(type(self), name):
            raise unknown("input", name, self._paths)
        super().__setattr__(name, value)

    def set_input(self, path: str, value: Any) -> None:
        """Set an input at any depth, such as `"character.size"`. A bad value raises `InputError`."""
        name, dot, rest = path.partition(".")
        if path in self._paths:
            setattr(self, path, value)
            return
        with ONE_AT_A_TIME:
            set_inputs(self.session, {self._paths.get(name, name) + dot + rest: value})
            self._publish(self.session.take([]))

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Inputs set meanwhile are validated and answered together at the end. If that fails, none is set."""
        with ONE_AT_A_TIME:
            if self._held is not None:
                yield
                return
            held = self._held = {}
            try:
                with super().hold_trait_notifications():
                    yield
                    if held:
                        self._set_together(held)
            finally:
                self._held = None
            self._publish(*[self.session.take([])] if held else [])

    def _set_together(self, values: dict[str, Any]) -> None:
        """In the form's order, since one choice may reset a later one."""
        traits = (self._input(name) for name in self._paths if name in values)
        set_inputs(self.session, {each.path: each.validated(self, values[str(each.name)]) for each in traits})

    def _input(self, name: str) -> InputTrait:
        return cast(InputTrait, getattr(type(self), name))

    def close(self) -> None:
        """Close the page and each of its parts."""
        for part in self._parts.values():
            part.close()
        super().close()

    def load(self, scenario: Scenario) -> None:
        """Show a whole scenario, with its own character and house rules."""
        with ONE_AT_A_TIME:
            load_scenario(self.session, scenario)
            self._publish(self.session.take([]))

    @property
    def controls(self) -> PageView:
        """The page's controls alone, as a live widget."""
        return self._view_of("controls")

    @property
    def answer(self) -> PageView:
        """The page's headline and answer, less its charts, as a live widget."""
        return self._view_of("answer")

    def chart(self, name: str) -> PageView:
        """One of the page's charts, as a live widget. A wrong name raises an error that lists the right ones."""
        with ONE_AT_A_TIME:
            names = list(self.session.drawing().form.charts)
        if name not in names:
            raise InputError(f"This page has no chart {quoted(name)}. It has: {', '.join(names) or 'none'}.")
        return self._view_of(f"chart:{name}")

    @classmethod
    def navigation(cls) -> Navigation:
        """The menu of chapters."""
        return Navigation(cls.model.slug)

    def _view_of(self, part: str) -> PageView:
        if part not in self._parts or (self._parts[part].comm is None and self.comm is not None):
            self._parts[part] = PageView(self, _part=part)
        return self._parts[part]

    def _receive(self, messages: list[dict[str, Any]]) -> None:
        with ONE_AT_A_TIME:
            reply = self.session.answer(messages)
            self._publish(reply, *self._overrule())

    def _overrule(self) -> Iterator[dict[str, Any]]:
        """Put what the reader changed to any `@validate` methods. Gives a further reply if one alters or refuses it."""
        for name in self._paths:
            if name in self._trait_validators and (new := getattr(self, name)) != (old := self._announced[name]):
                try:
                    allowed = self._input(name).validated(self, new)
                except traitlets.TraitError:
                    allowed = old
                if allowed != new:
                    set_inputs(self.session, {self._paths[name]: allowed})
                    yield self.session.take([])

    def _publish(self, *replies: dict[str, Any]) -> None:
        """Redraw every view, and then tell observers, who so find the whole page up to date."""
        for reply in replies:
            for view in [self, *self._parts.values()]:
                view.send(reply)
        if self._held is not None:
            return
        for name in list(self._announced):
            # Read afresh each time, because an observer may itself change the page.
            old, new = self._announced[name], getattr(self, name)
            if old != new:
                self._announced[name] = new
                self._notify_trait(name, old, new)
                # Odds can be slow, so they are worked out only for someone who listens.
                if name == "scenario" and {"odds", traitlets.All} & self._trait_notifiers.keys():
                    self._notify_trait("odds", old and old.odds(), self.odds)

    def __repr__(self) -> str:
        return str(self.page.context["headline"])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        with ONE_AT_A_TIME:
            return data | ({} if PUBLISHED else saved_output(self.page)), metadata
