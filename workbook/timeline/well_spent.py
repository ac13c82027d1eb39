"""The second figure: a headline's odds again, with the game's points spent as well as they can be."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from hazards_core.engine.chance import AT_LEAST, TINY, Chance
from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.history import Read
from hazards_core.engine.scheduler import Scheduler
from hazards_core.errors import InputError
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import OrdealOdds
from hazards_core.timeline.rating import RATINGS, rating
from hazards_core.timeline.setups import Setups, aiming

from ..ui.component import Component
from ..ui.forms import Form
from ..ui.render import macros


def _avoiding(body: Any, lost: Callable[[Any], Any]) -> tuple[float, float]:
    return 0.0, float(bool(lost(body)))


def _rated(odds: OrdealOdds) -> str:
    if (name := rating(odds)) == "Safe":
        return name
    reason = " for its knock-outs" if name == "Risky" and odds.dead < RATINGS[name] - TINY else ""
    return name + reason + (" at worst" if odds.is_simple else "")


class Aim(NamedTuple):
    """What a headline is about: `odds` are those of `ordeal`.

    Points are spent to live, and then to end conscious, which the headline may call `well`. A headline about
    something else gives `lost`, a test of a lone character's last body, and `well` is then its opposite. The test is
    part of a task's key, so it cannot be a closure. One that `is_dated` names its end, on a page that has several.
    """

    ordeal: BaseOrdeal
    odds: OrdealOdds
    well: str = ""
    lost: Callable[[Any], Any] | None = None
    is_rated: bool = False
    is_dated: bool = False

    @property
    def points(self) -> str:
        """Such as "your 3 Luck", or nothing if there are none."""
        mechanics, members = self.odds.members[0].mechanics, self.odds.members
        held = sum(mechanics.points_of(each.start) for each in members if not each.start.dead)
        if not mechanics.points or not held:
            return ""
        return f"their {mechanics.points.name}" if members[1:] else f"your {held} {mechanics.points.name}"

    @property
    def spends(self) -> bool:
        """Whether the first figure spends any."""
        return any(each.mechanics.has_standing_plan(each.character) for each in self.odds.members)

    @property
    def others(self) -> str:
        """What the odds beside the second figure do with the points."""
        return "follow the standing plan" if self.spends else "spend none"

    def setups(self) -> Setups:
        """They use numpy only if the first figure has loaded it, since every control would wait while it loads."""
        changes: dict[str, Any] = {"goal": Read((_avoiding, self.lost))} if self.lost else {}
        setups = zip(aiming(self.ordeal.setups(), plays_best=True), self.odds.members, strict=True)
        return [
            (setup._replace(may_use_arrays=first.history.used_arrays, **changes), dice)
            for (setup, dice), first in setups
        ]

    def chances(self, odds: OrdealOdds) -> dict[str, Chance]:
        """Those that the points are spent on, the gravest first, by their words."""
        if self.lost:
            return {f"to {self.well}": odds.members[0].history.chance(odds.until, self.lost).opposite}
        # At a time that the reader chose, points may only have put off the worst.
        then = " by then" if not self.ordeal.runs_on and odds.unfinished.possible else ""
        if then and self.is_dated:
            then = f" after {self.ordeal.book.calendar.duration(odds.until)}"
        if odds.members[1:]:
            return {f"that all are alive{then}": odds.dead.opposite, f"that all are conscious{then}": odds.conscious}
        live, well = f"be alive{then}" if then else "live", self.well or f"be conscious{then or ' at the end'}"
        return {f"to {live}": odds.dead.opposite, f"to {well}": odds.conscious}

    @property
    def can_gain(self) -> bool:
        if not self.lost and all(each.mechanics.spends_at_best(each.character) for each in self.odds.members):
            return False
        return bool(self.points) and not all(chance.certain for chance in self.chances(self.odds).values())

    def figure(self, best: OrdealOdds) -> "Figure | None":
        """The gravest chance that the points make better, by more than an estimate could be out."""
        for before, (words, after) in zip(self.chances(self.odds).values(), self.chances(best).items(), strict=True):
            is_better = after - before > before.margin + after.margin + TINY or (after.certain and not before.runs)
            if is_better and str(after) != str(before):
                how = "and a simple plan" if best.is_simple else "well spent"
                rated = f", which is rated {_rated(best)}" if self.is_rated else ""
                chance = str(after.bounded(AT_LEAST) if best.is_simple else after)
                return Figure(f"With {self.points} {how}:", chance, f"{words}{rated}.", best)
        return None


class Figure(NamedTuple):
    before: str
    chance: str
    after: str
    odds: OrdealOdds

    def __str__(self) -> str:
        return f"{self.before} {self.chance} {self.after}"


def _best(aim: Aim, setups: Setups) -> OrdealOdds | None:
    with suppress(InputError):  # too long even for an estimate, which takes nothing from the first figure
        return aim.ordeal.odds_of(setups)
    return None


class WellSpent(Component):
    """Puts the second figure under the headline of a page whose view has an `aim`, and which lists `plans`.

    It is asked for as the page is drawn, so it is always that of the answer shown, and only once that answer is final.
    """

    @cached_property
    def solver(self) -> Scheduler:
        """It has Python's usual budget, and keeps the work on each member whom a change leaves alone."""
        return Scheduler()

    @property
    def aim(self) -> Aim | None:
        aim: Aim | None = self.page.context.get("aim")
        return aim

    def under_headline(self, form: Form) -> Markup:
        aim, tasks = self.aim, self.page.tasks
        if not aim:
            return Markup()
        figure, is_pending = None, aim.can_gain
        if is_pending and not tasks.refining:
            setups = aim.setups()
            task = tasks.afterthought(tuple(setups), lambda: self.solver.as_work(lambda: _best(aim, setups)))
            figure, is_pending = aim.figure(task.result) if task.result else None, not task.done
        return macros("timeline/well_spent.html").line(self.page, form, aim, figure, is_pending)

    def saved_lines(self) -> list[str]:
        """A notebook's cell waits for these, so they are only what can be had briefly."""
        if not (aim := self.aim) or not aim.can_gain:
            return []
        with BRIEFLY.in_force():
            best = _best(aim, aim.setups())
        return [str(figure)] if best and best.exact and (figure := aim.figure(best)) else []
