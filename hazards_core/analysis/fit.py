"""The fewest and smallest changes to the rules that meet some goals."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from hazards_core.engine.tasks import Progress, Task, Work, between, finish
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.fields import Choice, ListOf, count
from hazards_core.schema.finding import LOOPHOLE, Finding
from hazards_core.schema.names import unknown
from hazards_core.schema.rulebook import HouseRules, Overlay, Rulebook
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.shown import Columns, Several, Shown, html_table, text_table

from .fitting.changes import Change, changes_to
from .fitting.search import WAYS, Candidate, Found, Search
from .fitting.trials import Trials
from .goal import Goal, Goals, Verdicts
from .impact import Measurements, measuring
from .outcomes import lowered
from .relevance import inputs_that_matter
from .shift import phrase
from .variant import changed_numbers

Among = Mapping[str, Sequence[Any] | None]  # each rule number that may change, and its values if not a book's
MOST_VALUES = 200  # for one rule number
MOST_WORSE = 2  # of the findings that a way spells out


def listing(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _telling(finding: Finding) -> tuple[bool, bool]:
    """The book's hazards come before our samples, and loopholes first, since they are the least expected."""
    return finding.sample, finding.topic != LOOPHOLE


def _subjects(scenario: Scenario) -> set[Any]:
    """What an ordeal is about, whoever it befalls and however much of it there is. Any other scenario is its own."""
    events = getattr(scenario, "events", ())
    return {event.heading() or event.do for event in events} or {replace(scenario, house_rules=(), title="")}


class Way(Shown, Mapping[str, Any]):
    """One set of changes, and each goal under it. It stands for its `house_rules`, which include those begun from."""

    def __init__(self, candidate: Candidate, trials: Trials) -> None:
        self.book, self.start, self.overlay = trials.book, trials.start, trials.overlay(candidate.changes)
        self.changes = changed_numbers(self.book, self.start, self.overlay)
        self.verdicts = list(candidate.verdicts)
        self.met = not candidate.distance
        self.house_rules = {key: self.book.numbers[key].field.write(value) for key, value in self.overlay}

    def __getitem__(self, key: str) -> Any:
        return self.house_rules[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.house_rules)

    def __len__(self) -> int:
        return len(self.house_rules)

    @cached_property
    def also(self) -> list[str]:
        """What else it moves."""
        return self.side_effects(finish(measuring(GAMES[self.book.game], self.start, self.overlay)))

    def side_effects(self, measurements: Measurements) -> list[str]:
        """The audit's findings that get worse, and the hazards that move though no goal is about them."""
        worse = sorted((it.latest for it in measurements.findings if it.verdict == "worse"), key=_telling)
        lines = [f"Worse: {finding.text}" for finding in worse[:MOST_WORSE]]
        lines += [f"In all, {len(worse)} of the audit's findings get worse."] if worse[MOST_WORSE:] else []
        aimed = {subject for each in self.verdicts for subject in _subjects(each.goal.scenario)}
        moved = [each for each in measurements.shifts if each.size and not _subjects(each.scenario) <= aimed]
        if not moved:
            return [*lines, "It moves no hazard but those of the goals."]
        most, hazards = max(moved, key=lambda shift: shift.rank), len({shift.hazard for shift in moved})
        whose, (before, after) = f" for the {most.who}" * bool(most.who), most.figures()
        case = f"{most.hazard}{whose}: {phrase(most.measure)} {most.dose}".strip()
        return [*lines, f"It moves {count(hazards, 'other hazard')}. {case} goes from {before} to {after}."]

    def words(self) -> str:
        steps = []
        for key, name, before, after in self.changes:
            is_ruling = isinstance(self.book.numbers[key].field, Choice)
            steps.append(f"“{name}” to “{after}”" if is_ruling else f"“{name}” from {before} to {after}")
        return "; ".join(steps)

    def sentence(self) -> str:
        return f"Change {self.words()}." if self.changes else "Change nothing."

    def rows(self) -> list[tuple[Any, ...]]:
        return Verdicts(self.verdicts).rows()

    def columns(self) -> Columns:
        return Verdicts(self.verdicts).columns()

    def caveats(self) -> list[str]:
        return self.also if self.changes else []


class Fit(Shown):
    """`ways` are a few that meet every goal, the best first. If none does, they are the nearest compromises, and
    `conflict` has the fewest goals for which no way was found. It is `exhaustive` if no better way can be printed."""

    def __init__(
        self,
        found: Found,
        trials: Trials,
        conflict: Sequence[Goal] = (),
        stopped: bool = False,
        is_limited: bool = False,
    ) -> None:
        self.met, self.exhaustive, self.stopped, self.runs = found.met, found.exhaustive, stopped, trials.runs
        self.is_limited = is_limited  # whether some rule numbers were not allowed to change
        self.ways: list[Way] = Several(Way(each, trials) for each in found.candidates[:WAYS])
        self.others: list[Way] = Several(self.ways[1:])
        self.house_rules = self.ways[0].house_rules
        self.conflict: list[Goal] = Several(conflict)

    def sentence(self) -> str:
        best = self.ways[0]
        goals = "the goal" if len(best.verdicts) == 1 else "both goals" if len(best.verdicts) == 2 else "every goal"
        if self.met and not best.changes:
            return f"The rules already meet {goals}."
        if self.met:
            return f"{count(len(best.changes), 'change')} will meet {goals}: {best.words()}."
        names = listing([f"“{goal.title}”" for goal in self.conflict])
        limits = ", among the rules that may change" if self.is_limited else ""
        verdict = (
            f"No way was found to meet {names}{' together' if self.conflict[1:] else ''}{limits}."
            if self.conflict
            else f"No way to meet {goals} has been found so far."
        )
        if not best.changes:
            return f"{verdict} No change comes much nearer than the rules as they are."
        return f"{verdict} The nearest compromise changes {best.words()}."

    def rows(self) -> list[tuple[Any, ...]]:
        return self.ways[0].rows()

    def columns(self) -> Columns:
        rows = [(number, way, each) for number, way in enumerate(self.ways, 1) for each in way.changes]
        return {
            "way": [number for number, _, _ in rows],
            "met": [way.met for _, way, _ in rows],
            **{name: [getattr(each, name) for _, _, each in rows] for name in ("key", "before", "after")},
        }

    def method(self) -> str:
        """How far the search went."""
        if self.stopped:
            return "The search is not finished, so there may be a better way."
        if self.exhaustive:
            return "The search was exhaustive: no fewer or smaller rule changes that a book would print will do."
        tried = "It ruled out every way of one or two changes, and beyond that tried only the most promising."
        return f"The search was not exhaustive. {tried}"

    def caveats(self) -> list[str]:
        searched = [self.method()] if self.ways[0].changes or not self.met else []
        if searched and any(getattr(each.goal.scenario, "hazards", ()) for each in self.ways[0].verdicts):
            searched.append("It leaves the numbers of your own hazards alone. The workshop and the bench tune those.")
        frees = "let more rules change, " if self.is_limited else ""
        searched += [f"To get a way, {frees}widen a range, or drop a goal."] if self.conflict else []
        return [*searched, *Verdicts(self.ways[0].verdicts).caveats()]

    def _notes(self) -> list[str]:
        kind = "way" if self.met else "compromise"
        others = (
            line for way in self.others for line in (f"Another {kind}: {lowered(way.sentence())}", *way.caveats())
        )
        return [*self.ways[0].caveats(), *others, *self.caveats()]

    def __repr__(self) -> str:
        return "\n".join([self.sentence(), *text_table(self.rows()), *self._notes()])

    def _repr_html_(self) -> str:
        return html_table(self.sentence(), self.rows(), self._notes())


def movable(goals: Sequence[Goal], start: Overlay = ()) -> list[str]:
    """The rule numbers that can change the outcome of some goal, in the book's order."""
    read: set[str] = set()
    for goal in goals:
        with suppress(InputError):
            read.update(each.path for each in inputs_that_matter(goal.under(start), goal.measure))
    return [key for key in goals[0].scenario.book.numbers if f"house_rules.{key}" in read] if goals else []


def fitting(
    goals: Sequence[Goal], start: Overlay = (), among: Among | None = None, locked: Collection[str] = ()
) -> Work[Fit]:
    """Its provisional result is the best so far."""
    if not goals:
        raise InputError("Give at least one goal.", "goals")
    trials = Trials(goals, start)
    book, now, is_limited = trials.book, dict(start), bool(locked) or among is not None

    @cache
    def options(key: str) -> list[Change]:
        return changes_to(book, key, now.get(key, book.numbers[key].value), among and among[key])

    def may(key: str) -> bool:
        return key not in locked and (among is None or key in among)

    def work() -> Work[Fit]:
        found = yield from between(search.solve(search.goals, may), 0, 0.8)
        conflict = [] if found.met else (yield from between(search.conflict(may), 0.8, 0.2))
        found = found._replace(candidates=search.best)
        return Fit(found, trials, [] if found.met else [goals[each] for each in conflict], is_limited=is_limited)

    search = Search(trials, options)
    task, shown, so_far, share = Task(work()), None, None, 0.0
    while task.running:
        task.step()
        if search.best and search.best is not shown:
            shown, so_far = search.best, Fit(Found(search.best), trials, stopped=True)
        yield Progress(share := max(share, task.progress), so_far)
    task.run()  # to raise any failure
    assert task.result
    return task.result


def _keys(names: Iterable[str] | str, book: Rulebook[Any], path: str) -> list[str]:
    """The rule numbers that some names stand for. A group's name stands for all of its numbers."""
    keys = []
    for name in [names] if isinstance(names, str) else names:
        if name not in book.numbers and name not in book.groups:
            raise unknown(f"rule number of {book.title}", name, book.numbers).under(path)
        keys += [key for key in book.numbers if name in (key, key.split(".")[0])]
    return keys


def _among(among: Iterable[str] | Among, book: Rulebook[Any]) -> Among:
    read: dict[str, Sequence[Any] | None] = {}
    for name, values in (among if isinstance(among, Mapping) else dict.fromkeys(_keys(among, book, "among"))).items():
        for key in _keys(name, book, "among"):
            field = ListOf("Values", book.numbers[key].field, fewest=1, most=MOST_VALUES)
            read[key] = None if values is None else field.read_at(f"among.{key}", values)
    return read


def fit(
    goals: Sequence[Goal],
    among: Iterable[str] | Among | None = None,
    *,
    locked: Iterable[str] = (),
    start: Mapping[str, Any] | None = None,
) -> Fit:
    """The fewest changes that meet every goal, and of those the smallest, in values that a book would print.

    `among` limits the rule numbers that may change, and as a dict it gives the values to try for each. `locked` names
    any that may not. Both take a group's name, such as "starving". `start` is house rules to begin from.
    Interrupting it gives the best so far.

    >>> from hazards_core import promises
    >>> fit(promises()).house_rules
    {'starving.interval': '2 days'}
    """
    goals = Goals().read_at("goals", [goals] if isinstance(goals, Goal) else list(goals))
    if not goals:
        raise InputError("Give at least one goal.", "goals")
    book = goals[0].scenario.book
    begun = HouseRules(book).read_at("start", start or {})
    task = Task(fitting(goals, begun, None if among is None else _among(among, book), _keys(locked, book, "locked")))
    try:
        task.run()
    except KeyboardInterrupt:
        if task.result is None:
            raise
    assert task.result
    return task.result
