"""What a game tells the shared layers about itself."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from hazards_core.errors import InputError

from .documents import parse_toml, versioned
from .finding import Finding
from .matchup import Matchup
from .party import Party
from .promise import Promise
from .records import Tagged
from .rulebook import Overlay, Rulebook
from .scenario import Measure, Scenario
from .shown import Shown
from .times import Time

C = TypeVar("C")
_CACHES: list[Any] = []


def of_the_rules(cached: C) -> C:
    """Marks a cached function whose answers depend on a game's code, which a notebook can change."""
    _CACHES.append(cached)
    return cached


def forget_answers() -> None:
    for cached in _CACHES:
        cached.cache_clear()


class Game:
    """A game's package holds one subclass of this, and `games.py` finds them."""

    book: Rulebook[Any]
    folder: Path | None = None  # its package, which holds `examples/` and `cases.toml`
    kinds: Mapping[type[Scenario], str]  # each kind of scenario, with the chapter that can show any of them
    party: type[Party]
    ui = ""  # its `workbook.games.GameUI` as "module:Class", if it has one
    target: str  # what it calls the number that a check must reach
    first_inputs: tuple[str, ...] = ()  # the keys that the bench tries varying first
    time: Time | None = None  # its clock, if its working is stamped with times

    def read(self, keys: Any) -> Scenario:
        scenario: Scenario = Tagged("Kind", "kind", {kind: kind.kind for kind in self.kinds}).read(keys)
        return scenario

    def example_paths(self) -> list[Path]:
        """Each is in a folder named for its kind, or in `simple`."""
        return sorted(self.folder.glob("examples/*/*.toml")) if self.folder else []

    def example(self, name: str) -> Scenario:
        (path,) = (path for path in self.example_paths() if path.stem == name)
        return self.read(versioned(parse_toml(path.read_bytes())))

    def listed_cases(self) -> Iterator[Scenario]:
        for path in self.folder.glob("cases.toml") if self.folder else ():
            yield from map(self.read, parse_toml(path.read_bytes())["cases"])

    def cases(self, character: Any = None) -> Iterator[Scenario]:
        """Scenarios on which to show a house rule, the simplest first. Between them they read every rule number."""
        yield from self.listed_cases()
        yield from (self.example(path.stem) for path in self.example_paths())

    def cast(self, scenario: Scenario) -> dict[str, Scenario]:
        """Each member of its party alone, or else its own character and then our samples."""
        raise InputError(
            "This scenario has no character to swap. Compare it with the book, or sweep one of its inputs."
        )

    def cast_paths(self, scenario: Scenario, path: str) -> list[str | None]:
        """Where one of a scenario's inputs is in each of its `cast`. None for one who lacks it."""
        return [alone(path)] * len(self.cast(scenario))

    def one_roll_tables(self, scenario: Scenario) -> Sequence[Shown]:
        """A table for each character, which stands in for all of their rolls. Empty if this kind has none."""
        return []

    def hazards(self, rule_sets: Sequence[Overlay]) -> Iterator[Matchup]:
        """Each of its hazards against each sample character, at doses that suit all of these sets of house rules."""
        raise NotImplementedError

    def against_samples(self, name: str, scenario: Scenario) -> Iterator[Matchup]:
        """The same for one more scenario. One that has no place for a sample is run as it stands."""
        yield Matchup(name, "", scenario)

    def short_measures(self, scenario: Scenario) -> Mapping[str, Measure]:
        """What an impact report may say of a scenario, the gravest first, with labels that fit a table's cell."""
        return {name: measure for name, measure in scenario.measures().items() if not measure.run_on}

    @staticmethod
    def promises(character: Any = None) -> list[Promise]:
        """What its book says in prose, for this character or else for its samples."""
        return []

    def audit(self, house_rules: Overlay, character: Any = None) -> list[Finding]:
        raise NotImplementedError


def alone(path: str) -> str:
    """Where a party member's input is, once they are the only one."""
    return re.sub(r"^party\.\d+", "party.1", path)
