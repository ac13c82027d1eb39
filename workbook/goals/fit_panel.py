"""Fitting a variant's rules to its goals: the search, its ways, and taking one up."""

from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from hazards_core.analysis.fit import Fit, Way, fitting, movable
from hazards_core.analysis.goal import Goal
from hazards_core.analysis.impact import measuring
from hazards_core.analysis.variant import Variant
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Task
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.fields import count
from hazards_core.schema.rulebook import HouseRules, Overlay

from ..ui.component import Component
from ..ui.effects import Effects, Focus, OfferUndo
from ..ui.forms import Form
from ..ui.render import macros

STALE = "That way was for other goals, locks or rules. Fit the rules again."


class Asked(NamedTuple):
    """All that a fit depends on."""

    goals: tuple[Goal, ...]
    start: Overlay
    locked: frozenset[str]


class Search(NamedTuple):
    task: Task[Fit]
    effects: list[list[str] | None]  # what else each way moves, or None until that is known


class FitPanel(Component):
    """For a page whose inputs have a `variant`, and the rule numbers that are `locked`."""

    asked: Asked | None = None  # when the button was last pressed

    def question(self, variant: Variant, locked: tuple[str, ...]) -> Asked:
        return Asked(variant.goals, variant.overlay, frozenset(key for key in locked if key in variant.book.numbers))

    def search(self, variant: Variant, locked: tuple[str, ...]) -> Search | None:
        """None unless the last fit was for just this. Any other is stopped, and is kept only for an Undo."""
        if not (asked := self.asked):
            return None
        task = self._task(asked)
        if asked != self.question(variant, locked):
            task.cancelled = not task.done
            return None
        ways = task.result.ways if task.result else []
        return Search(
            task, [None if task.running or not way.changes else self._side_effects(variant, way) for way in ways]
        )

    def _task(self, asked: Asked) -> Task[Fit]:
        try:
            work = partial(fitting, asked.goals, start=asked.start, locked=asked.locked)
            return self.page.tasks.task(asked, work, at_once=False)
        except Exception:
            self.asked = None  # or the page could show nothing else
            raise

    def _side_effects(self, variant: Variant, way: Way) -> list[str] | None:
        asked = variant.overlay, way.overlay
        work = partial(measuring, GAMES[variant.game], *asked)
        task = self.page.tasks.afterthought((variant.game, *asked), work)
        return way.side_effects(task.result) if task.done and task.result else None

    def lockable(self) -> dict[str, str] | None:
        """The rule numbers that a fit could change, and any that are locked. None until they are known."""
        variant: Variant = self.page.context["variant"]
        asked = self.question(variant, self.page.inputs.locked)
        ask = partial(movable, asked.goals, asked.start)
        task = self.page.tasks.task(("movable", asked.goals, asked.start), lambda: Scheduler().as_work(ask))
        if task.result is None:
            return None
        book, keys = variant.book, {*task.result, *asked.locked}
        return {key: f"{book.name(key)} ({book.show(key, asked.start)})" for key in book.numbers if key in keys}

    def html(self, form: Form) -> Markup:
        return macros("goals/fit.html").fit(self, form, self.page.context)

    def on_fit(self) -> Effects:
        self.page.require_answer("Nothing was fitted.")
        asked = self.question(self.page.context["variant"], self.page.inputs.locked)
        if not asked.goals:
            raise InputError("Add a goal first.")
        self.asked = asked
        if search := self.page.context["search"]:
            search.task.cancelled = False
        yield Focus("fit")

    def on_stop_fit(self) -> None:
        if search := self.page.context["search"]:
            search.task.cancelled = not search.task.done

    def _way(self, house_rules: Any) -> Way:
        """A way is named by its rules, since a better one may take its place in the list before the tap arrives."""
        self.page.require_answer("Nothing was changed.")
        search: Search | None = self.page.context["search"]
        overlay = HouseRules(self.page.context["variant"].book).read(house_rules)
        for way in search.task.result.ways if search and search.task.result else ():
            if way.overlay == overlay:
                return way
        raise InputError(STALE)

    def on_use_way(self, house_rules: Any) -> Effects:
        way = self._way(house_rules)
        self.entered.put("variant.house_rules", HouseRules(way.book).write(way.overlay))
        return OfferUndo(f"Changed {count(len(way.changes), 'rule')}."), Focus("rules")

    def on_avoid_way(self, house_rules: Any) -> Effects:
        """Lock what a way changes, and fit again."""
        locked = (*self.page.inputs.locked, *(each.key for each in self._way(house_rules).changes))
        self.entered.put("locked", list(locked))
        self.asked = self.question(self.page.context["variant"], locked)
        yield Focus("fit")
