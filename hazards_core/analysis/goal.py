"""What a designer wants of the rules: a scenario, an outcome and a range."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from hazards_core.engine.tasks import Work, finish, part
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import GAMES, KINDS, game_named
from hazards_core.schema.fields import Field, Text, count
from hazards_core.schema.names import capital, unknown
from hazards_core.schema.records import keyed
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.schema.scenario import Scenario
from hazards_core.schema.shown import Columns, Several, Shown

from .outcomes import MeasureReader, in_words, lowered
from .target import Target

NAME = Text("Name", longest=120)
KEYS = ("name", "outcome", "at_least", "at_most", "scenario")
MOST_GOALS = 30


class Goal(Shown):
    """An outcome of a scenario, and the range that it should be in. The scenario's house rules and dice are dropped.

    >>> from hazards_core import example
    >>> goal = Goal("A long drop is a gamble", example("a-fall"), "death", at_least="20%", at_most="30%")
    >>> goal.met(), goal.met({"fall.damage_per_step": 4})
    (False, True)
    """

    def __init__(
        self, name: str, scenario: Scenario, outcome: str | None = None, at_least: Any = None, at_most: Any = None
    ) -> None:
        self.name: str = NAME.read_at("name", name)
        if not isinstance(scenario, Scenario):
            raise InputError('Give a scenario, such as example("a-fall").', "scenario")
        self.scenario = replace(scenario.unrolled(), house_rules=())
        try:
            self.measure = self.scenario.measure(outcome)
        except InputError as error:
            raise error.under("outcome") from None
        self.target = Target.read(self.measure, at_least, at_most)

    @property
    def game(self) -> str:
        return self.scenario.book.game

    @property
    def title(self) -> str:
        return self.name or f"{self.scenario.title or capital(self.scenario.kind)}: {lowered(self.words())}"

    def words(self) -> str:
        """What it asks, as in `Median time to death of 19 days to 23 days`."""
        return f"{self.measure.label} of {self.target.words()}"

    def under(self, house_rules: Overlay) -> Scenario:
        scenario = replace(self.scenario, house_rules=house_rules)
        scenario.validate()
        return scenario

    def checking(self, house_rules: Overlay) -> Work["Verdict"]:
        reader = MeasureReader(self.measure)
        try:
            value = yield from reader.read(self.under(house_rules))
        except InputError as error:
            return Verdict(self, None, (f"“{self.title}” has no answer under these rules. {error.reason}",))
        return Verdict(self, value, tuple(reader.caveats()))

    def check(self, house_rules: Mapping[str, Any] | None = None) -> "Verdict":
        """Its outcome under these house rules, or else by the book."""
        return finish(self.checking(HouseRules(self.scenario.book).read(house_rules or {})))

    def met(self, house_rules: Mapping[str, Any] | None = None) -> bool:
        return self.check(house_rules).met

    def write(self) -> dict[str, Any]:
        named = {"name": self.name} if self.name else {}
        return {**named, "outcome": self.measure.name, **self.target.write(), "scenario": KINDS.write(self.scenario)}

    @classmethod
    def read(cls, raw: Any) -> Self:
        if isinstance(raw, cls):
            return raw
        keys = keyed(raw)
        for key in keys:
            if key not in KEYS:
                raise unknown("key", key, KEYS)
        if "scenario" not in keys:
            raise InputError("This is missing. Give the keys of a scenario, under [goals.scenario].", "scenario")
        return cls(**{"name": "", **keys, "scenario": KINDS.read_at("scenario", keys["scenario"])})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Goal) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        return self.name, self.scenario, self.measure.name, self.target.at_least, self.target.at_most

    def sentence(self) -> str:
        return f"{self.name}: {lowered(self.words())}." if self.name else f"{self.title}."


class Verdict(NamedTuple):
    """A goal under one set of rules. `value` is None if those rules do not allow its scenario."""

    goal: Goal
    value: float | None
    caveats: tuple[str, ...] = ()

    @property
    def met(self) -> bool:
        return self.goal.target.holds(self.value)

    @property
    def miss(self) -> float:
        return self.goal.target.miss(self.value)

    def figure(self) -> str:
        """The outcome in words. A chance that misses has enough digits not to look like the end of the range."""
        target, words = self.goal.target, in_words(self.value, self.goal.measure)
        ends = [target.show(end) for end in (target.at_least, target.at_most) if end is not None]
        if self.met or words not in ends:
            return words
        is_under = target.at_least is not None and (self.value or 0) < target.at_least
        return f"just {'under' if is_under else 'over'} {words}"

    def sentence(self) -> str:
        goal = self.goal
        outcome = f"The {lowered(goal.measure.label)} is {self.figure()}, and the goal is {goal.target.words()}."
        return f"{'Met' if self.met else 'Missed'}: {goal.title}. {outcome}"

    def __repr__(self) -> str:
        return self.sentence()


class Verdicts(Shown):
    """Several goals under one set of rules."""

    def __init__(self, verdicts: Iterable[Verdict]) -> None:
        self.verdicts = list(verdicts)
        self.missed = [each.goal for each in self.verdicts if not each.met]
        self.met = not self.missed

    def sentence(self) -> str:
        if not self.verdicts:
            return "There are no goals."
        return f"{len(self.verdicts) - len(self.missed)} of {count(len(self.verdicts), 'goal')} met."

    def rows(self) -> list[tuple[Any, ...]]:
        return [
            ("met" if each.met else "MISSED", each.goal.title, each.figure(), f"goal: {each.goal.target.words()}")
            for each in self.verdicts
        ]

    def columns(self) -> Columns:
        goals = [each.goal for each in self.verdicts]
        return {
            "goal": [goal.title for goal in goals],
            "outcome": [goal.measure.name for goal in goals],
            "at_least": [goal.target.at_least for goal in goals],
            "at_most": [goal.target.at_most for goal in goals],
            "value": [None if each.value is None else float(each.value) for each in self.verdicts],
            "met": [each.met for each in self.verdicts],
        }

    def caveats(self) -> list[str]:
        return list(dict.fromkeys(caveat for each in self.verdicts for caveat in each.caveats))


def checking_all(goals: tuple[Goal, ...], house_rules: Overlay) -> Work[Verdicts]:
    verdicts = []
    for index, goal in enumerate(goals):
        verdicts.append((yield from part(goal.checking(house_rules), index, len(goals))))
    return Verdicts(verdicts)


class Goals(Field):
    """A list of goals, all of one game."""

    def __init__(self, game: str | None = None) -> None:
        super().__init__("Goals")
        self.game = game

    def read(self, raw: Any) -> tuple[Goal, ...]:
        if not isinstance(raw, list | tuple):
            raise InputError("This should be a list of goals. In a file, each is under the heading [[goals]].")
        if len(raw) > MOST_GOALS:
            raise InputError(f"There are {len(raw):,} of these. Cut them to {MOST_GOALS}.")
        goals: list[Goal] = []
        for number, each in enumerate(raw, 1):
            try:
                goals.append(Goal.read(each))
            except InputError as error:
                raise error.under(number) from None
            book, own = game_named(self.game or goals[0].game).book, goals[-1].scenario.book
            if own is not book:
                raise InputError(f"This is a goal for {own.title}, among the rules of {book.title}.", str(number))
        return tuple(goals)

    def write(self, value: tuple[Goal, ...]) -> list[dict[str, Any]]:
        return [goal.write() for goal in value]

    def show(self, value: tuple[Goal, ...]) -> str:
        return "; ".join(goal.title for goal in value)


def promises(game: str | None = None, character: Any = None) -> list[Goal]:
    """What a game's book says in prose, as we read it, for one character or else for the samples that suit each.

    >>> [goal.met() for goal in promises()]
    [False, True, True]
    """
    return Several(Goal(*promise) for promise in game_named(game or next(iter(GAMES))).promises(character))
