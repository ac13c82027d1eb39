"""The base of every chapter's page: a plain object that takes changes and gives HTML."""

from typing import Any, ClassVar

from markupsafe import Markup

from hazards_core.engine.table import Note
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.documents import FORMAT
from hazards_core.schema.fields import Flag, Whole

from .actions import Borrowed, Edits
from .challenge import Challenge
from .charts import Chart
from .forms import Form
from .lasting import Lasting
from .raw_inputs import GONE
from .render import TEMPLATES, macros, render
from .safekeeping import Backups
from .scene import Scene
from .state import I
from .store import is_a_file
from .units import Measured

STEP = Whole("Step", 0, 10**9)


class Page(Measured[I], Lasting[I]):
    """A subclass gives the `shape` of its inputs and a `view` of them. A method `on_x` is the action `x`."""

    edits, borrowed = Edits(), Borrowed()
    backups = Backups()
    printed = False  # whether it was last drawn for a report
    challenges: ClassVar[tuple[Challenge, ...]] = ()
    is_for_players = False  # whether it offers metres, and fewer source labels
    step: int | None = None  # of its scene, if the reader has chosen one
    line_shown: Any = None
    has_dice = True  # whether "Roll again" could change its scene

    def scene(self) -> Scene | None:
        """The picture for the answer that is shown, at `step`."""
        return None

    @property
    def target(self) -> str:
        """What its game calls the number that a check must reach."""
        return GAMES[self.book.game].target if self.book else ""

    def staged(self) -> Scene | None:
        """The scene, having noted which line of the working it is on."""
        scene = self.scene()
        self.line_shown = scene.reel.line if scene and scene.reel else None
        return scene

    def look(self, name: str, value: Any) -> None:
        """A control that changes how the page is shown, and not what it asks."""
        if name == "step":
            self.step = STEP.read(value)
            return
        chosen = {"metres": self.prefers("metres"), "sources": self.prefers("sources")}
        if name not in chosen:
            raise InputError(GONE)
        self.stored.keep("display", {"format": FORMAT, **chosen, name: Flag(name).read(value)})
        self.recompute()

    def prefers(self, name: str) -> bool:
        return self.is_for_players and (self.stored.get("display") or {}).get(name) is True

    def ticked(self) -> list[str]:
        """The challenges that the reader has met, in any chapter."""
        return list((self.stored.get("challenges") or {}).get("met", []))

    def tick(self) -> None:
        """After the reader's own change."""
        if self.error or self.tasks.refining:
            return
        ticked = self.ticked()
        unmet = [each for each in self.challenges if f"{self.slug}.{each.name}" not in ticked]
        if met := [f"{self.slug}.{each.name}" for each in unmet if each.is_met(self.inputs, self.context)]:
            self.stored.keep("challenges", {"format": FORMAT, "met": [*ticked, *met]})

    def on_untick(self) -> None:
        others = [name for name in self.ticked() if not name.startswith(f"{self.slug}.")]
        self.stored.keep("challenges", {"format": FORMAT, "met": others})

    def explain(self, text: str) -> str:
        """Prose whose terms open their meanings."""
        if self.printed or not self.book:
            return text
        return TEMPLATES.filters["explained"](text, self.book.game, self.house_rules())  # type: ignore[no-any-return]

    def parts(self, printed: bool = False) -> dict[str, Markup]:
        """The page's HTML, in pieces that can be sent apart."""
        with self.drawn_in(self.prefers("metres")):
            return self._parts(printed)

    def _parts(self, printed: bool) -> dict[str, Markup]:
        form = Form(self.slug, self.entered, self.folds, self.error, self.options, printed)
        form.metres, form.also_first = self.metres, self.also_first
        self.charts, self.printed = {}, printed
        name = self.slug.replace("-", "_")
        with self.asking("template"):
            body = render(f"pages/{name}.html", page=self, form=form, inputs=self.inputs, **self.context)
        frame = macros("frame.html")
        rules, keep = frame.rules(self, form), frame.keep(self, form)
        banner, notice = (
            frame.banner(self, form),
            frame.notice(self, form),
        )  # last, to know if a control shows the error
        if not printed:
            self.buttons = form.buttons
        return {"banner": banner, "body": body, "rules": rules, "keep": keep, "notice": notice}

    def summary(self) -> str:
        """The page's answer as plain text, for a notebook to save."""
        self.finish_work()
        return str(self.context["headline"])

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
        time = GAMES[self.book.game].time if self.book else None
        return (
            f"{'Just after' if note.late else 'After'} {time.show(note.time)}" if time and note.time else "At the start"
        )

    def rescues(self) -> dict[str, str]:
        """The files to offer when the browser will not store: each button's words, and which download it is."""
        kept = [name for name in self.stored.changed if is_a_file(self.stored.own.get(name))]
        return {"Save this page as a file": ""} | {
            f"Save the {name.partition(':')[0]}": f"kept:{name}" for name in kept
        }

    def options(self, path: str) -> dict[str, str] | None:
        """The choices to offer for a name or a list of names, where the page knows them."""
        return None

    def also_first(self, path: str) -> list[str]:
        """The keys of a record that its form shows outside "More", beyond the usual ones."""
        return []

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
