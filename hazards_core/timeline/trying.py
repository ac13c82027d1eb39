"""Names what is amiss with a game as it is registered, before some page trips over it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import asdict

from hazards_core.engine.play import play_at
from hazards_core.engine.table import Decision, OutOfDice, RealTable, T
from hazards_core.errors import GameError
from hazards_core.schema.fields import Whole
from hazards_core.schema.records import slots_of
from hazards_core.schema.times import Time

from .book import DICE, TimelineBook
from .character import BaseCharacter
from .check import BaseCheck
from .event import BaseEvent
from .mechanics import Mechanics
from .referee import check_hashable
from .state import IN_ROUNDS

SEEDS, MOST_TIMES = 3, 12  # the stories that each event is tried in, and how many instants each is followed for
AGAIN = "In a notebook, run every cell again from the one that makes the book."


def check_book(kind: type) -> None:
    if not isinstance(getattr(kind, "book", None), TimelineBook):
        raise GameError(f"The game {kind.__name__} needs `book`.")


def check_classes(game: Any) -> None:
    """Before anything is made of them."""
    name, book = type(game).__name__, game.book
    if not BaseCharacter.is_in(book):
        raise GameError(f"The game {name} needs a character: a class whose `book` is the game's. {AGAIN}")
    who = BaseCharacter.in_game(book)
    for key in ("tracks", "supplies"):
        if isinstance(getattr(who, key), str):
            raise GameError(f'{who.__name__}.{key} must be a tuple. Write ("{getattr(who, key)}",), with the comma.')
    if not isinstance(game.events, Mapping | tuple | list):
        raise GameError(f"{name}.events must be a tuple of classes. One alone needs a comma after it.")
    for kind in game.events:
        if not (isinstance(kind, type) and issubclass(kind, BaseEvent)):
            raise GameError(f"{name}.events has {getattr(kind, '__name__', kind)}, which is not a subclass of Event.")
        if getattr(kind, "book", None) is not book:
            raise GameError(f"{kind.__name__} needs `book`, and it must be the same as {name}'s. {AGAIN}")
        if not isinstance(getattr(kind, "do", None), str):
            raise GameError(f'{kind.__name__} needs a name, as in do = "{kind.__name__.lower()}".')
        if (
            kind.do in ("check", "choose", "hazard")
            or [getattr(each, "do", "") for each in game.events].count(kind.do) > 1
        ):
            raise GameError(f'{kind.__name__}.do is "{kind.do}", which another event has. Choose another name.')
        if (kind.happen, kind.take_turn) == (BaseEvent.happen, BaseEvent.take_turn):
            raise GameError(f"{kind.__name__} needs the method `happen(self, body, table)`.")


@contextmanager
def explained(game: Any, rule: str) -> Iterator[None]:
    try:
        yield
    except GameError:
        raise
    except Exception as error:
        raise GameError(f"In {type(game).__name__}, {rule}. ({error})") from None


def check_parts(game: Any) -> None:
    """Once it has its defaults."""
    name = type(game).__name__
    for key in game.character.__struct_fields__ if game.referee else ():
        if key not in slots_of(game.character):
            raise GameError(
                f"{game.character.__name__}.{key} needs a field. "
                f'Write it as in {key}: Annotated[int, Whole("{key.capitalize()}", 0, 5)] = 0.'
            )
    for needed in ("samples", "skills", "usual_target"):
        if not getattr(game, needed, None):
            raise GameError(f"The game {name} needs `{needed}`.")
    if type(game).die is Mechanics.die and DICE not in game.book.numbers:
        raise GameError(f"The game {name} needs `dice` in its book, or the method `die`, for what a check rolls.")
    for kind in (game.character, *game.events):
        with explained(game, f"each key of {kind.__name__} needs a field, as in Annotated[int, Whole(...)]"):
            slots = slots_of(kind)
        for key, (field, default) in slots.items():
            if isinstance(field, Time) and isinstance(default, str):
                raise GameError(f"{kind.__name__}.{key} is {default!r} by default. {IN_ROUNDS}")
            if (
                isinstance(field, Whole)
                and isinstance(default, int | str)
                and default not in range(field.low, field.high + 1)
            ):
                raise GameError(
                    f"{kind.__name__}.{key} is {default!r} by default. Give a number from {field.low} to {field.high}."
                )
    who, rules = game.ordinary, game.book.values
    uses = game.points.uses.values() if game.points else ()
    tries: dict[str, Callable[[], Any]] = {
        "the character's `tracks` must name its keys": lambda: [slots_of(game.character)[key] for key in who.tracks],
        "the character's `tracks` must name the body's fields": lambda: game.fresh_body(who, rules),
        "`tracks` must name the body's fields": lambda: game.harm(game.fresh_body(who, rules), rules),
        "`points` must name a field of the body": lambda: game.points_of(game.fresh_body(who, rules)),
        "`points` must name a rule of the book": lambda: game.points and game.book.rules[game.points.rule],
        "a use's `bonus` must be a rule number's key": lambda: [game.book.numbers[it.bonus] for it in uses if it.bonus],
        "`skills` must name the character's scores": lambda: list(map(who.modifier, game.skills)),
        "`die` must give a `throw_of` some dice": lambda: game.die(rules).throw,
    }
    for rule, attempt in tries.items():
        with explained(game, rule):
            attempt()
    if game.referee and type(game).check is Mechanics.check:
        _check_target(game)


def _check_target(game: Any) -> None:
    dice, target = game.die(game.book.values).dice, game.usual_target
    scores = [who.modifier(skill) for who in game.samples.values() for skill in game.skills]
    low, high = dice.lowest + min(scores), dice.highest + max(scores)
    if not low < target <= high:
        verb = "reach" if target > high else "miss"
        raise GameError(
            f"{type(game).__name__}.usual_target is {target}, which no sample can {verb}: "
            f"{dice} plus a score comes to between {low} and {high}. Give a target from {low + 1} to {high}."
        )


class _Trying(RealTable[Any, Any]):
    """It chooses at random, and stops before long."""

    times: frozenset[int] = frozenset()

    def decide(self, decision: Decision) -> int:
        assert self.random
        return self.random.randrange(len(decision.options))

    def take(self, timer: Any, state: T) -> T:
        self.times |= {self.time}
        if len(self.times) > MOST_TIMES:
            raise OutOfDice
        return super().take(timer, state)


def try_events(game: Any) -> None:
    """Play a few stories of each event, twice over. Its referee names most faults, and a rule that is pure agrees."""
    rules, samples, calendar = game.book.values, list(game.samples.values()), game.book.calendar
    try:
        body = game.fresh_body(game.ordinary, rules)
        for key, value in asdict(body).items():
            check_hashable(value, key, "the body")
    except Exception as error:
        raise game.referee.named(game.body.__name__, error) from None
    try:
        game.summary(game.referee.settled(body, rules), rules)
    except GameError:
        raise
    except Exception as error:
        raise game.referee.named(f"{type(game).__name__}.status", error) from None
    for kind in (*game.events, BaseCheck.in_game(game.book)):
        with explained(game, f"each key of {kind.__name__} needs a default that is allowed"):
            event = game.book.events.read(kind.blank() | {"repeat": "1 day", "times": 3})
        with explained(game, f"the `words` for {kind.__name__} must name only its keys"):
            event.words(), event.tell("rule")
        for seed in range(0 if event.needs() else SEEDS):
            setup = game.ordeal(
                until=30 * calendar.day, character=samples[seed % len(samples)], events=(event,)
            ).setup()
            first, second = (play_at(setup, _Trying.at(setup, setup.narrator, (), seed)) for _ in range(2))
            if first.states != second.states:
                raise GameError(
                    f"{kind.__name__} is not pure: the same dice gave two results. "
                    "Its rules must depend only on the body, the table and their own keys."
                )
            with explained(game, "the `words` for a process must name only its fields"):
                [game.ongoing(body, time) for time, body in first.states]
