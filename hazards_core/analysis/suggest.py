"""A first question for the bench: one whose answer is not a flat line."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isclose

from ..engine.errors import InputError
from ..engine.records import Input, replace
from ..engine.rulebook import Overlay
from ..engine.scenario import Scenario
from ..files import example, example_names
from ..immortal_legacy.book import BOOK
from ..immortal_legacy.character import Character
from ..immortal_legacy.drains import DRAINS, Start
from ..immortal_legacy.ordeal import Ordeal
from .cast import has_one_character
from .sweep import span
from .work import TINY

CHECKS = 6  # about as many as it takes to fill the track


def _differing_outcome(versions: Sequence[Scenario]) -> str | None:
    """The first outcome that is not the same for all the versions. Median times, which run on, are not tried."""
    answers = [version.odds() for version in versions]
    for name, measure in versions[0].measures().items():
        first, *others = (0 if measure.run_on else measure.read(answer) for answer in answers)
        if not all(isclose(first, other, abs_tol=TINY) for other in others):
            return name
    return None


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
    """The simplest first: the examples of one hazard, each drain alone, and then the other examples."""

    def for_them(name: str) -> Scenario:
        scenario = example(name)
        return replace(scenario, character=character) if has_one_character(scenario) else scenario

    simple = example_names("simple")
    yield from map(for_them, simple)
    for what in DRAINS:
        numbers, start = getattr(BOOK.values, what), Start(what=what)
        until = numbers.grace + CHECKS * numbers.interval
        yield Ordeal(title=BOOK.groups[what], until=until, character=character, events=(start,))
    yield from (for_them(name) for name in example_names() if name not in simple)


def showing(game: str, house_rules: Overlay, character: Character) -> tuple[Scenario, str] | None:
    """A scenario under these house rules, and an outcome of it that they change. None if we know of none."""
    changed = dict(house_rules).keys()
    for scenario in _candidates(character):
        if scenario.book.game == game and changed & scenario.rule_numbers():
            by_the_book, housed = replace(scenario, house_rules=()), replace(scenario, house_rules=house_rules)
            with suppress(InputError):
                by_the_book.vet()
                housed.vet()
                if outcome := _differing_outcome([housed, by_the_book]):
                    return housed, outcome
    return None
