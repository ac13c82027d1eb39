"""The coach's figures as a page shows them, and the two switches that hide them."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from hazards_core.engine.chance import Chance
from hazards_core.engine.tasks import Progress, Task, Work, finish, part
from hazards_core.timeline.coach import KEEP, Advice, Coach, Coaching
from hazards_core.timeline.ordeal_sitting import OrdealSitting, Player
from hazards_core.timeline.review import Review, reviews

from ..ui.component import Component
from ..ui.render import macros

MOST_KNOWN = 400
SIGNS = {"at least ": "≥", "about ": "~", "over ": ">", "under ": "<"}


def briefly(chance: Chance) -> str:
    """For where there is room for only a few characters."""
    words = str(chance)
    if "1 in " in words:
        return "≥0%" if chance.bound else "<0.1%"
    for word, sign in SIGNS.items():
        words = words.replace(word, sign)
    return words


class Hints(NamedTuple):
    """The figures of one decision's buttons. Its `advice` is None until it is known.

    It `waits`, with no star, while the best thing to do is to spend on the roll before.
    """

    advice: Advice | None
    waits: bool = False

    def figure(self, option: str) -> Markup:
        found = self.advice and self.advice.get(option)
        text = briefly(found.lives) if found else "…" if self.advice is None else ""
        return Markup(macros("timeline/coaching.html").figure(text, self.is_best(option)))

    def is_best(self, option: str) -> bool:
        return bool(self.advice and not self.waits and option in self.advice.best)

    def said(self, option: str) -> str:
        """What a screen reader hears after the name of its button."""
        if not (self.advice and option in self.advice):
            return ""
        return f", lives {self.advice[option].lives}" + (", the best" if self.is_best(option) else "")

    def verdict(self, labels: Mapping[str, str]) -> str:
        if not self.advice:
            return ""
        if self.waits:
            return "These figures are for keeping the last roll."
        if not (best := self.advice.best):
            return "Too large to find the best."
        if len(best) == len(self.advice):
            return "It makes no difference to living."
        return f"★ {' or '.join(labels[each] for each in best)}: {self.advice.why or 'the best chance to live'}."


class PlayCoach(Component):
    """Its page has an `OrdealPlay`. Its figures are all worked out at idle moments, after the page's own."""

    page: Any

    def __init__(self, can_hide_odds: bool = False) -> None:
        self.can_hide_odds = can_hide_odds
        self.known: dict[Any, Any] = {}  # so that a press costs only what it has changed

    @property
    def shows_odds(self) -> bool:
        return not (self.can_hide_odds and self.page.display.is_on("no_odds"))

    @property
    def is_on(self) -> bool:
        return self.shows_odds and not self.page.display.is_on("no_coach")

    def figures(self, sitting: OrdealSitting, ahead: OrdealSitting | None = None) -> dict[str, Coaching | None]:
        """By name, for those whose figures are known so far. `ahead` has the rolls that are on the screen."""
        ahead, until = ahead if self.is_on else None, self.page.play.horizon(sitting)
        key = "coach", self._key(sitting), until, ahead is None
        return self.page.tasks.afterthought(key, partial(self._coaching, sitting, ahead, until)).result or {}

    def _key(self, sitting: OrdealSitting) -> Any:
        """Not its entries, in which a member who has no id yet gets a new one at each drawing."""
        return self.page.inputs.scenario, tuple((each.name, each.character, each.state) for each in sitting.players)

    def _coaching(self, sitting: OrdealSitting, ahead: Any, until: int) -> Work[dict[str, Coaching | None]]:
        self.known = dict(list(self.known.items())[-MOST_KNOWN:])
        coach, size, found = Coach(until, self.known), len(sitting.players), dict[str, Coaching | None]()
        for place, player in enumerate(sitting.players):
            asking = ahead and ahead.players[place].asking
            if sitting.points_left(player) or sitting.can_spend(player) or (asking and asking.request.options):
                coaching = yield from part(coach.coaching(sitting, place, ahead), place, size)
                is_past_help = player.state.dead and coaching and coaching.best.exact and not coaching.best.lives
                found = found | {player.name: None if is_past_help else coaching}
                yield Progress((place + 1) / size, found)
        return found

    def hints(
        self, figures: Mapping[str, Coaching | None], name: str, which: str, offers_last: bool = False
    ) -> Hints | None:
        """For a member's `last` roll, or their `next`. None if the coach is off."""
        if not self.is_on:
            return None
        if name not in figures:
            return Hints(None)
        if not (found := figures[name]):
            return Hints(Advice())
        return Hints(getattr(found, which), offers_last and bool(found.last.best) and KEEP not in found.last.best)

    def starred(self, sitting: OrdealSitting, player: Player) -> list[str]:
        """The best options of the choice that they are asked for. There are none if the coach is off."""
        coach = Coach(self.page.play.horizon(sitting), self.known)
        return finish(coach.advice(coach.before(sitting, player))).best if self.is_on else []

    brief = staticmethod(briefly)

    def reviewing(self, sitting: OrdealSitting, until: int, final: bool) -> Task[dict[str, Review | None]]:
        key = "review", self._key(sitting), until, final
        return self.page.tasks.afterthought(key, partial(reviews, sitting, until, final))  # type: ignore[no-any-return]
