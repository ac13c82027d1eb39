"""The simplest rule in words that comes close to the best play. Each rule that is tried is worked out exactly."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import combinations
from operator import itemgetter
from typing import Any, NamedTuple

from hazards_core.engine.chance import NEGLIGIBLE, Chance, Spread
from hazards_core.engine.dice import Result
from hazards_core.engine.history import History
from hazards_core.engine.table import Decision
from hazards_core.engine.tasks import Work
from hazards_core.engine.trees import SAME
from hazards_core.schema.names import capital
from hazards_core.schema.shown import Shown

from .decisions import TIME, Decisions

CLOSE, GAIN = 0.03, 0.015  # as shares of what the best play gains: a loss to accept, and what more words must earn
MOST_PARTS, MOST_LIMITS = 6, 2  # of a rule, and of one clause
THRESHOLDS = 8  # tried for each track
BUDGET, PAUSE = 1_000_000, 500  # states followed through a turn: in all, and at once
FEWEST = 6  # rules to try, whatever that costs


class Limit(NamedTuple):
    """A track, the points left or the time, from a value up, or from it down."""

    name: str
    value: int
    is_least: bool


class Clause(NamedTuple):
    """An option to take. With a `roll`, a point is spent only on the rolls of that name."""

    topic: str
    option: str
    roll: str = ""
    limits: tuple[Limit, ...] = ()
    on_partial: bool = False  # whether it rerolls a partial success too


class Policy(NamedTuple):
    """The first clause that fits is followed. Failing that, points are kept, and each choice has its `usual` option."""

    clauses: tuple[Clause, ...]
    usual: tuple[tuple[str, str], ...]

    @property
    def size(self) -> int:
        return sum(1 + bool(each.roll) + len(each.limits) for each in self.clauses)


class RuleOfThumb(Shown):
    """`chance` is exactly that of one who follows its `words`, and `best` is the best play's.

    Both are `of` ending alive, or where only consciousness is at stake, of ending conscious.
    """

    def __init__(self, words: str, of: str, chance: Chance, best: Chance, notes: list[str]) -> None:
        self.words, self.of, self.chance, self.best, self.notes = words, of, chance, best, notes
        self.loss = float(best - chance) if best - chance > SAME else 0.0

    def sentence(self) -> str:
        return self.words

    def verdict(self, aim: str = "") -> str:
        """A plan with a goal of its own gives that as its `aim`."""
        start = (
            f"By this rule your chance to {aim or ('live' if self.of == 'alive' else 'end conscious')} is {self.chance}"
        )
        points = f"{self.loss * 100:.1f} points" if self.loss >= 0.001 else "under 0.1 points"
        has = ", which rounds to the same" if str(self.best) == str(self.chance) else f", which has {self.best}"
        loses = f". It loses {points} to the best play{has}."
        return " ".join([start + (loses if self.loss else ", and no play is safer."), *self.notes])

    def caveats(self) -> list[str]:
        return [self.verdict()]


class Search:
    """It begins with no clause, and keeps making the one change that gains most."""

    def __init__(self, decisions: Decisions, history: History[Any]) -> None:
        self.decisions, self.plan, self.cost = decisions, decisions.plan, 0
        self.history, self.best = history, self._perils(history.end)
        self.perils: dict[Policy, tuple[Chance, ...]] = {}
        self.kept: dict[Policy, float] = {}
        self.kinds: dict[str, list[Decision]] = {}
        for decision in decisions.possible:
            self.kinds.setdefault(decisions.asked(decision).topic, []).append(decision)
        # The options of some choices are so many of something, and not all of them are always on offer.
        self.graded = {
            topic: max((each.options for each in kind), key=len)
            for topic, kind in self.kinds.items()
            if topic and all(each.spends == tuple(range(len(each.spends))) for each in kind)
            if len({each.options for each in kind}) > 1
        }
        self.taken: dict[
            Clause, dict[str, dict[int, float]]
        ] = {}  # the values at which the best play takes each option
        for each in decisions.met:
            asked, option = decisions.asked(each.decision), each.decision.options[each.best]
            for roll in ("",) if asked.topic else ("", asked.name) if option else ():
                clause = Clause(asked.topic, option, roll, on_partial=self._rerolls_a_partial(each.decision, option))
                values = self.taken.setdefault(clause, {})
                for name in (*decisions.steady, TIME):
                    values.setdefault(name, defaultdict(float))[decisions.value(name, each.time, each.state)] += (
                        each.chance
                    )

    # Following a rule

    def _rerolls_a_partial(self, decision: Any, option: str) -> bool:
        points, seen = self.decisions.points, decision.seen
        return bool(points and option and seen and seen.meant is Result.PARTIAL and not points.uses[option].bonus)

    def _number(self, decision: Decision, topic: str, option: str) -> int | None:
        if topic in self.graded:
            return min(self.graded[topic].index(option), len(decision.options) - 1)
        return decision.options.index(option) if option in self.decisions.asked(decision).apt else None

    def _playing(self, policy: Policy) -> Any:
        value, usual = self.decisions.value, dict(policy.usual)

        def fitting(decision: Decision) -> Iterator[tuple[tuple[Limit, ...], int | None]]:
            name, topic, _ = self.decisions.asked(decision)
            for each in (*policy.clauses, *([Clause(topic, usual[topic])] if topic else ())):
                is_meant = each.topic == topic and each.roll in ("", name)
                if is_meant and (each.on_partial or not self._rerolls_a_partial(decision, each.option)):
                    yield each.limits, self._number(decision, topic, each.option)

        ways = {each: [way for way in fitting(each) if way[1] is not None] for each in self.decisions.possible}

        def choose(time: int, body: Any, decision: Decision) -> int | None:
            for limits, number in ways[decision]:
                if all((value(name, time, body) - at) * (1 if up else -1) >= 0 for name, at, up in limits):
                    return number
            return 0

        return choose

    def _follow(self, policy: Policy) -> Work[tuple[Chance, ...]]:
        if policy not in self.perils:
            weights, paused = {0: 1.0}, self.cost
            for weights in self.plan.following(self._playing(policy)):
                self.cost += len(weights)
                if self.cost > paused + PAUSE:
                    paused = self.cost
                    yield min(1, self.cost / BUDGET)
            end = Spread({self.plan.states[n]: each for n, each in weights.items()})
            self.perils[policy], self.kept[policy] = self._perils(end), self._kept(end)
            yield min(1, self.cost / BUDGET)
        return self.perils[policy]

    def _perils(self, end: Spread[Any]) -> tuple[Chance, ...]:
        """The chances of ending dead, and of ending unconscious or dead."""
        return tuple(end.map(self.plan.setup.goal).chance(itemgetter(part)) for part in (0, 1))

    def _kept(self, end: Spread[Any]) -> float:
        return end.map(self.decisions.mechanics.points_of).mean()

    # Finding one

    def _limits(self, clause: Clause) -> Iterator[Limit]:
        """At the values where the best play most often takes its option."""
        for name, values in self.taken[clause._replace(limits=())].items():
            for at in sorted(nlargest(THRESHOLDS, values, values.__getitem__)):
                yield from (Limit(name, at, True), Limit(name, at, False))

    def _changes(self, policy: Policy) -> Iterator[Policy]:
        """The rules that are a step away. Two new clauses are one step, since neither may save anyone alone."""
        usual = dict(policy.usual)
        new = [each for each in self.taken if each.option != usual.get(each.topic)]
        new = [each for each in new if all(each != other._replace(limits=()) for other in policy.clauses)]
        yield from (self._with(policy, each) for each in new)
        wide = [each for each in new if not each.roll]
        yield from (self._with(self._with(policy, one), other) for one, other in combinations(wide, 2))
        for old in policy.clauses:
            rest = policy._replace(clauses=tuple(each for each in policy.clauses if each != old))
            yield from (rest, *(self._with(rest, each._replace(limits=old.limits)) for each in new))
            for limit in self._limits(old):
                kept = [each for each in old.limits if (each.name, each.is_least) != (limit.name, limit.is_least)]
                if len(kept) < MOST_LIMITS:
                    yield self._with(rest, old._replace(limits=tuple(sorted([*kept, limit]))))
        for each in new:
            if not each.roll or len({each.roll for each in self.taken if each.roll}) > 1:
                yield from (self._with(policy, each._replace(limits=(limit,))) for limit in self._limits(each))

    def _with(self, policy: Policy, clause: Clause) -> Policy:
        order = self.decisions.in_turn([each.option for each in self.taken if not each.topic], "")
        clauses = sorted((*policy.clauses, clause), key=lambda each: -1 if each.topic else order.index(each.option))
        return policy._replace(clauses=tuple(clauses))

    def _start(self) -> Work[Policy]:
        """No clause, and for each choice the best of the options that spend least."""
        frugal = {}
        for topic, kind in self.kinds.items():
            spends = {option: n for each in kind for option, n in zip(each.options, each.spends, strict=True)}
            frugal[topic] = [option for option in spends if spends[option] == min(spends.values())]
        usual = {topic: options[0] for topic, options in frugal.items() if topic}
        for topic in usual:
            tried = {}
            for option in frugal[topic]:
                tried[option] = yield from self._follow(Policy((), tuple((usual | {topic: option}).items())))
            usual[topic] = min(tried, key=tried.__getitem__)
        return Policy((), tuple(usual.items()))

    def work(self) -> Work[RuleOfThumb]:
        policy, best = (yield from self._start()), self.best
        now = yield from self._follow(policy)
        part = int(now[0] - best[0] < SAME < now[1] - best[1] or not now[0].possible)  # 1 if life is not at stake
        stake, is_hasty = now[part] - best[part], False
        while now[part] - best[part] > max(SAME, CLOSE * stake) and not is_hasty:
            scores = {policy: round(now[part] + GAIN * stake * policy.size, 13)}
            for other in self._changes(policy):
                if is_hasty := self.cost > BUDGET and len(self.perils) > FEWEST:
                    break
                if other.size <= MOST_PARTS and (its := (yield from self._follow(other)))[0] <= now[0] + SAME:
                    scores[other] = round(its[part] + GAIN * stake * other.size, 13)
            if (better := min(scores, key=scores.__getitem__)) == policy:
                break
            policy, now = better, self.perils[better]
        notes = ["This plan is large, so we tried only a few rules."] * is_hasty
        is_as_safe, points = now[part] - best[part] <= SAME, self.decisions.points
        if points and is_as_safe and self.kept[policy] < self._kept(self.history.end) - NEGLIGIBLE:
            notes.insert(0, f"The best play is as safe, and spends less {points.name}.")
        if self.history.left_going > NEGLIGIBLE:
            notes.append(f"That is after {self.decisions.calendar.duration(self.history.until)}, when it is not over.")
        of = "conscious" if part else "alive"
        return RuleOfThumb(" ".join(self._words(policy)), of, now[part].opposite, best[part].opposite, notes)

    # Putting it into words

    def _words(self, policy: Policy) -> Iterator[str]:
        for topic, usual in policy.usual:
            own = [each for each in policy.clauses if each.topic == topic]
            if len(policy.usual) > 1:
                yield f"{topic}:"
            for number, each in enumerate(own):
                nearest = ", or as many as you can," if topic in self.graded else ""
                when = self._when(each) or ("" if nearest else " whenever you can")
                start = "Failing that, choose" if number else "Choose"
                yield f"{start} “{each.option}”{nearest}{when}".removesuffix(",") + "."
            if topic in self.graded and any(not each.limits for each in own):
                continue
            is_missed = any(usual not in each.options for each in self.kinds[topic])
            last = ", or else the first option that is left" if is_missed else ""
            yield f"{'Otherwise choose' if own else 'Choose'} “{usual}”{last}."
        if "" in self.kinds and (points := self.decisions.points):
            own = [each for each in policy.clauses if not each.topic]
            for number, each in enumerate(own):
                words = self._spending(each) + self._when(each)
                yield f"Failing that, {words}." if number else f"{capital(words)}."
            yield f"Otherwise keep your {points.name}." if own else f"Keep your {points.name}."

    def _spending(self, clause: Clause) -> str:
        assert self.decisions.points
        use, roll = self.decisions.points.uses[clause.option], f" of “{clause.roll}”" if clause.roll else ""
        adds = use.adds(self.decisions.rules)
        if use.is_before:
            return f"add {adds} before any roll{roll} that it could improve"
        asked = ((each.seen, self.decisions.asked(each)) for each in self.kinds[""])
        seen: list[Any] = [seen for seen, (name, _, apt) in asked if clause.option in apt and clause.roll in ("", name)]
        fails = all(each.has_target and each.meant <= 0 for each in seen)
        if clause.on_partial:
            return f"reroll any roll{roll} that is not a full success"
        if not use.bonus:
            fails = all(each.has_target for each in seen)
            return f"reroll any {'failed roll' if fails else 'fruitless roll'}{roll} that could have gone better"
        saves = fails and all(min(each.boosted) > 0 for each in seen)
        return f"add {adds} after any roll{roll} that it {'turns into a success' if saves else 'improves'}"

    def _when(self, clause: Clause) -> str:
        limits = " and ".join(map(self._limit, clause.limits))
        return f"{'' if clause.topic else ','} if {limits}" if limits else ""

    def _limit(self, limit: Limit) -> str:
        name, at, is_least = limit
        if name == TIME:
            return f"it has been {self.decisions.calendar.duration(at)} or {'more' if is_least else 'less'}"
        track = self.decisions.tracks[name]
        if track.names:
            return f"your {track.label} is {track.show(at)}" + (" or more" if is_least else " or less" * bool(at))
        if track.is_level:
            return f"you are at {track.label} {at} or {'above' if is_least else 'below'}"
        if not (at or is_least) and track.harm > 0:
            return f"you have no {track.label}"
        return f"you have {at} or {'more' if is_least else 'fewer'} {track.label}"
