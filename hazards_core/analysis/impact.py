"""What a variant does to the whole game: every hazard, every sample character, and the audit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from hazards_core.engine.tasks import Work, between, finish, part
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.fields import count
from hazards_core.schema.game import Game
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.names import unknown
from hazards_core.schema.rulebook import Overlay
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.shown import Columns, Shown

from .audit import FindingChange, auditing, finding_changes
from .outcomes import ESTIMATES, SIMPLE_PLANS, is_estimate
from .shift import Shift, phrase, shifting
from .variant import Variant, changed_numbers, changed_rules

MOST_ROWS = 15  # in a terminal or a notebook. `to_pandas` has them all.


class Measurements(NamedTuple):
    """The part of an impact report that takes time. It depends on two sets of rules, and not on their names."""

    shifts: list[Shift]
    findings: list[FindingChange]
    left_out: list[str]
    idle: dict[str, str]  # each changed number that moves nothing, and its name

    @property
    def caveats(self) -> list[str]:
        rough = any(is_estimate(each.before) or is_estimate(each.after) for each in self.shifts)
        return [
            *self.left_out,
            *(f"“{name}” changes no outcome in any case that we tried." for name in self.idle.values()),
            *([SIMPLE_PLANS] if any(each.is_simple for each in self.shifts) else []),
            *([ESTIMATES] if rough else []),
        ]


class Row(NamedTuple):
    """One hazard, with its shift for each character, by name."""

    hazard: str
    sample: bool
    shifts: dict[str, Shift]

    @property
    def largest(self) -> Shift:
        return max(self.shifts.values(), key=lambda shift: shift.rank)


class Impact(Shown):
    """`shifts` has each hazard against each character, the largest change first.

    `changed` and `untouched` are the same by hazard. `rules` and `numbers` have the old and new wording. The audit's
    changed findings are `worse`, `better` or `neither`, and are also sorted into `added`, `removed` and `reworded`.
    """

    def __init__(self, variant: Variant, against: Variant | None, measurements: Measurements) -> None:
        self.variant, self.against, self.measurements = variant, against, measurements
        self.baseline = against.name if against else "the book"
        before = against.overlay if against else ()
        self.numbers = changed_numbers(variant.book, before, variant.overlay)
        self.rules = changed_rules(variant.book, before, variant.overlay)
        self.shifts = sorted(measurements.shifts, key=lambda shift: shift.rank, reverse=True)
        self.characters = list(dict.fromkeys(shift.who for shift in measurements.shifts if shift.who))
        rows: dict[str, Row] = {}
        for shift in self.shifts:
            rows.setdefault(shift.hazard, Row(shift.hazard, shift.matchup.sample, {})).shifts[shift.who] = shift
        self.changed = [row for row in rows.values() if row.largest.size]
        self.untouched = [row for row in rows.values() if not row.largest.size]
        self.added, self.removed, self.reworded = (
            [each for each in measurements.findings if each.how == how] for how in ("added", "removed", "changed")
        )
        samples_last = sorted(measurements.findings, key=lambda change: change.latest.sample)
        self.worse, self.better, self.neither = (
            [each for each in samples_last if each.verdict == verdict] for verdict in ("worse", "better", "")
        )

    def shift(self, hazard: str, who: str = "") -> Shift:
        """One cell of the table."""
        rows = {row.hazard: row.shifts for row in self.changed + self.untouched}
        if hazard not in rows:
            raise unknown("hazard of this report", hazard, rows)
        if who not in rows[hazard]:
            raise unknown("character of this report", who, rows[hazard])
        return rows[hazard][who]

    def sentence(self) -> str:
        name, total = self.variant.name, count(len(self.changed) + len(self.untouched), "hazard")
        if not self.numbers:
            return f"{name} has the same rules as {self.baseline}."
        if not self.changed:
            return f"Against {self.baseline}, {name} changes none of {total}."
        most = self.shifts[0]
        before, after = most.figures()
        whose = f" for the {most.who}," if most.who else ""
        what = f"{phrase(most.measure)} {most.dose}".strip()
        typical = f" A typical case: {most.typical.clause()}." if most.typical else ""
        return (
            f"Against {self.baseline}, {name} changes {len(self.changed)} of {total}. {most.hazard} moves most:{whose}"
            f" {what} goes from {before} to {after}.{typical}"
        )

    def audit_sentence(self) -> str:
        if not self.measurements.findings:
            return "The audit's findings stay the same."
        others = f" {count(len(self.neither), 'other')} changed too." if self.neither else ""
        return f"Audit findings: {len(self.worse)} got worse and {len(self.better)} got better.{others}"

    def rows(self) -> list[tuple[Any, ...]]:
        moved = [shift for shift in self.shifts if shift.size][:MOST_ROWS]
        rows = [
            (each.hazard, each.who, each.what, *each.figures(), each.gap(), str(each.typical or "")) for each in moved
        ]
        return [("Hazard", "Character", "Measure", "Before", "After", "Change", "Typical"), *rows] if rows else []

    def caveats(self) -> list[str]:
        """The report's caveats, and what its short table leaves out."""
        more = sum(bool(shift.size) for shift in self.shifts) - MOST_ROWS
        return [
            *([f"And {count(more, 'smaller change')}."] if more > 0 else []),
            *([f"Untouched: {count(len(self.untouched), 'hazard')}."] if self.untouched else []),
            self.audit_sentence(),
            *(f"{each.label}: {each.latest.text}" for each in self.worse + self.better),
            *self.measurements.caveats,
        ]

    def columns(self) -> Columns:
        return {
            "hazard": [each.hazard for each in self.shifts],
            "character": [each.who for each in self.shifts],
            "measure": [each.measure.name for each in self.shifts],
            "dose": [each.dose for each in self.shifts],
            "before": [float(each.before) for each in self.shifts],
            "after": [float(each.after) for each in self.shifts],
            "change": [float(each.after - each.before) if each.size else 0.0 for each in self.shifts],
            "direction": [each.direction for each in self.shifts],
            "typical": [each.typical.what.rstrip(",") if each.typical else "" for each in self.shifts],
            "typical_before": [each.typical.before if each.typical else "" for each in self.shifts],
            "typical_after": [each.typical.after if each.typical else "" for each in self.shifts],
        }


def _named_apart(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    while name in names:
        name += " (yours)"
    return name


def _shifts(
    matchups: Sequence[Matchup], before: Overlay, after: Overlay, left_out: list[str], small: bool = False
) -> Work[list[Shift]]:
    shifts = []
    for index, matchup in enumerate(matchups):
        try:
            shifts.append((yield from part(shifting(matchup, before, after, small), index, len(matchups))))
        except InputError as error:
            whose = matchup.who and f" for the {matchup.who}"
            left_out.append(f"This leaves out {matchup.hazard}{whose}. {error.reason}")
    return shifts


def _case_for(key: str, game: Game, before: Overlay, after: Overlay) -> Work[Shift | None]:
    """The first of the game's small cases that reads a rule number and is changed."""
    for case in game.cases():
        if key in case.rule_numbers():
            with suppress(InputError):
                shift = yield from between(shifting(Matchup(case.title, "", case, sample=True), before, after), 0, 0)
                if shift.size:
                    return shift
        yield 0
    return None


def _moved_by(shifts: Sequence[Shift], keys: set[str]) -> Work[set[str]]:
    """The rule numbers among `keys` that the changed hazards read."""
    read: set[str] = set()
    for shift in shifts:
        if shift.size and not keys <= read:
            read.update(replace(shift.scenario, house_rules=()).rule_numbers())
            yield 0
    return keys & read


def measuring(game: Game, before: Overlay, after: Overlay) -> Work[Measurements]:
    left_out: list[str] = []
    matchups = list(game.hazards((before, after)))
    shifts = yield from between(_shifts(matchups, before, after, left_out, small=True), 0, 0.9)

    # A number such as a surgeon's DL bears on no plain hazard, and must not pass for one that does nothing.
    keys, idle = [each.key for each in changed_numbers(game.book, before, after)], {}
    shown = yield from between(_moved_by(shifts, set(keys)), 0.9, 0)
    for key in keys:
        if key not in shown:
            case = yield from between(_case_for(key, game, before, after), 0.92, 0)
            if case is None:
                idle[key] = game.book.name(key)
            elif case.hazard not in (each.hazard for each in shifts):
                shifts.append(case)

    findings = []
    try:
        old = yield from between(auditing(game, before), 0.92, 0.04)
        new = yield from between(auditing(game, after), 0.96, 0.04)
        findings = finding_changes(old, new)
    except InputError as error:
        left_out.append(f"This leaves out the audit. {error.reason}")
    return Measurements(shifts, findings, left_out, idle)


def with_extra(
    measurements: Measurements, game: Game, before: Overlay, after: Overlay, extra: Mapping[str, Callable[[], Scenario]]
) -> Work[Measurements]:
    """Add further scenarios to the table. Each is made only when its turn comes."""
    shifts, left_out = [*measurements.shifts], [*measurements.left_out]
    for index, (name, make) in enumerate(extra.items()):
        try:
            if (scenario := make()).book is game.book:
                matchups = list(game.against_samples(_named_apart(name, (each.hazard for each in shifts)), scenario))
                shifts += yield from part(_shifts(matchups, before, after, left_out), index, len(extra))
        except InputError as error:
            left_out.append(f"This leaves out {name}. {error.reason}")
        yield (index + 1) / len(extra)
    moved = yield from between(_moved_by(shifts[len(measurements.shifts) :], set(measurements.idle)), 1, 0)
    idle = {key: name for key, name in measurements.idle.items() if key not in moved}
    return Measurements(shifts, measurements.findings, left_out, idle)


def impact(variant: Variant, against: Variant | None = None, extra: Mapping[str, Scenario] | None = None) -> Impact:
    """What a variant changes, against the book or another variant.

    Every hazard is run against every sample character over a range of doses, and reported where the two sets of rules
    differ most. `extra` names further scenarios to include. Those of another game are passed over.

    >>> impact(Variant("Soft hay", {"fall.soft": 25})).shift("A fall onto soft ground", "Farmer").direction
    'gentler'
    """
    for key, given in (("variant", variant), ("against", against or variant)):
        if not isinstance(given, Variant):
            raise InputError('Give a Variant, such as Variant("A d12", {"check.die": 12}).', key)
    if against and against.game != variant.game:
        raise InputError(f"This is for {against.book.title}. Give a variant of {variant.book.title}.", "against")
    before = against.overlay if against else ()
    asked = GAMES[variant.game], before, variant.overlay
    makers = {name: scenario.unrolled for name, scenario in (extra or {}).items()}
    return Impact(variant, against, finish(with_extra(finish(measuring(*asked)), *asked, makers)))
