"""A first question for the bench: one whose answer is not a flat line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import isclose
from pathlib import Path

from ..engine.errors import InputError
from ..engine.records import Input, replace
from ..engine.rulebook import Overlay
from ..engine.scenario import Scenario
from ..files import KINDS, example, example_names, parse_toml
from ..immortal_legacy.blows import Hurt
from ..immortal_legacy.book import BOOK
from ..immortal_legacy.character import SMALLEST, Character
from ..immortal_legacy.drains import DRAINS, Start
from ..immortal_legacy.ordeal import Ordeal
from ..immortal_legacy.quantities import LONGEST
from ..immortal_legacy.samples import CHARACTERS
from .cast import has_one_character
from .sweep import span
from .work import TINY, Reader

CASES = Path(__file__).with_name("cases.toml")
CHECKS = 6  # about as many as it takes to fill the track


def _differing_outcome(versions: Sequence[Scenario]) -> str | None:
    """The first outcome that is not the same for all the versions. Median times, which run on, are not tried."""
    answers = [version.odds() for version in versions]
    for name, measure in versions[0].measures().items():
        first, *others = (0 if measure.run_on else measure.read(answer) for answer in answers)
        if not all(isclose(first, other, abs_tol=TINY) for other in others):
            return name
    return None


def _differing_time(versions: Sequence[Scenario]) -> str | None:
    times = {name: Reader(measure) for name, measure in versions[0].measures().items() if measure.run_on}
    return next((name for name, reader in times.items() if len(set(map(reader.read, versions))) > 1), None)


def moving_outcome(scenario: Scenario, input: Input) -> str | None:
    """The first outcome that changes between an input's present value and the ends of its usual range."""
    versions = [scenario]
    for value in span(input, most=2).values:
        with suppress(InputError):
            versions.append(scenario.with_input(input.path, value))
    with suppress(InputError):
        return _differing_outcome(versions)
    return None


def _candidates(character: Character) -> Iterator[Scenario]:
    """The simplest first: the examples of one hazard, each drain alone, our cases for the rest, and other examples."""

    def for_them(name: str) -> Scenario:
        scenario = example(name)
        return replace(scenario, character=character) if has_one_character(scenario) else scenario

    simple = example_names("simple")
    yield from map(for_them, simple)
    for who, what in product((character, *CHARACTERS.values()), DRAINS):
        numbers = getattr(BOOK.values, what)
        start = Ordeal(title=BOOK.groups[what], until=LONGEST, character=who, events=(Start(what=what),))
        yield from (replace(start, until=check.time + numbers.interval) for check in start.checks_ahead(CHECKS)[-1:])
    for size, hp in enumerate(BOOK.values.body.hp_by_size, SMALLEST):
        yield Ordeal(
            title="A blow that takes every HP", until=0, character=Character(size=size), events=(Hurt(damage=hp),)
        )
    for level in range(1, len(BOOK.values.poison.damage) + 1):
        yield for_them("a-snake-bite").change(level=level)
    yield from map(KINDS.read, parse_toml(CASES.read_bytes())["cases"])
    yield from (for_them(name) for name in example_names() if name not in simple)


def showing(game: str, house_rules: Overlay, character: Character) -> tuple[Scenario, str] | None:
    """A scenario under these house rules, and an outcome of it that they change. None if we know of none."""
    changed = dict(house_rules).keys()
    for scenario in _candidates(character):
        if scenario.book.game == game and changed & scenario.rule_numbers():
            housed = replace(scenario, house_rules=house_rules)
            with suppress(InputError):
                scenario.vet()
                housed.vet()
                if outcome := _differing_outcome([housed, scenario]) or _differing_time([housed, scenario]):
                    return housed, outcome
    return None
