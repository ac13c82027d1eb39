"""Watches each turn of a designer's rule, so that a mistake in it is named, and is never a wrong answer.

Our own games have tests in its place, and run without one.
"""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from string import Formatter
from traceback import extract_tb
from typing import Any

from msgspec.structs import asdict

from hazards_core.engine.clock import FOREVER
from hazards_core.engine.table import rule_of_key
from hazards_core.engine.values import replace
from hazards_core.errors import GameError, InputError
from hazards_core.schema.dice_fields import read_dice
from hazards_core.schema.fields import Whole
from hazards_core.schema.game import forget_answers
from hazards_core.schema.records import slots_of
from hazards_core.schema.rulebook import Numbers

from .character import BaseCharacter
from .mechanics import Mechanics
from .purity import CHANGE, Surroundings
from .state import CONSCIOUS, DEAD, EVENT, UNCONSCIOUS, BaseBody, Process, Table, is_ours

MOST_AT_ONCE = 200  # rolls in one turn of a rule, and turns of processes that start each other in one instant
ASKING = {"roll", "apart", "decide"}  # besides those that `WatchedTable` has a method for
EMPTY_POOL = re.compile(r"(0|-\d+)d\d+ *[<>]= *\d+!?")  # as a score of 0 or less makes
_dice = cache(read_dice)
OUR_FILES = __file__.rpartition("timeline")[0]


class Mistake(Exception):
    """What a rule did wrong, as the rest of a sentence that begins with its name."""


def _hint(name: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean `{near}`?" for near in get_close_matches(name, list(known), 1))


@cache
def _facts_in(sentence: str) -> list[str]:
    return [field.partition(".")[0] for _, field, _, _ in Formatter().parse(sentence) if field]


class WatchedTable:
    """The table that a designer's rule is given. It checks what only a table that keeps the working would read."""

    __slots__ = ("_asked", "_book", "_table", "character", "rules")

    def __init__(self, table: Any, book: Any) -> None:
        self._table, self._book, self._asked = table, book, 0
        self.rules, self.character = table.rules, table.character

    def __getattr__(self, name: str) -> Any:
        return getattr(self._asking() if name in ASKING else self._table, "now" if name == "time" else name)

    def _asking(self) -> Any:
        self._asked += 1
        if self._asked > MOST_AT_ONCE:
            raise Mistake(
                f"may never stop: it rolls or chooses over {MOST_AT_ONCE} times in one instant. Give its loop a limit."
            )
        return self._table

    def _cite(self, key: str, known: Any) -> None:
        if key not in known:
            raise Mistake(f"notes `{key}`, which is not in the book. Add it to the `rules` there.{_hint(key, known)}")

    def note(self, key: str, state: Any = None, /, **facts: Any) -> None:
        self._cite(key, sentences := self._book.wording.sentences)
        if not (state is None or isinstance(state, BaseBody)):
            raise Mistake(f'gives `{key}` a fact with no name. Write table.note("{key}", body, name=value).')
        for name in _facts_in(sentences[key]):
            if name not in facts:
                raise Mistake(f"notes `{key}` without the fact `{name}`, which that rule says. Add {name}=... to it.")
        self._table.note(key, state, **facts)

    def throw(self, dice: Any, rule: str) -> Any:
        self._cite(rule, self._book.rules)
        if rule == "check.roll":
            raise Mistake("throws under `check.roll`, which only `check` can word. Give the throw a rule of its own.")
        if isinstance(dice, str) and EMPTY_POOL.fullmatch(dice):
            return 0
        try:
            dice = _dice(dice) if isinstance(dice, str) else dice
        except InputError as error:
            raise Mistake(f"throws what are not dice. {error}") from None
        return self._asking().throw(dice, rule)

    def amount(self, amount: Any, key: str, /, **about: Any) -> Any:
        self._cite(rule_of_key(key), self._book.rules)
        return self._asking().amount(amount, key, **about)

    def choose(self, options: Any, *more: Any, **keys: Any) -> Any:
        if isinstance(options, str | set) or not options or not all(isinstance(each, str) for each in options):
            raise Mistake('gives `table.choose` no list of names. Write table.choose(["Stay", "Go"]).')
        return self._asking().choose(options, *more, **keys)


class Referee:
    def __init__(self, game: Any, surroundings: Surroundings) -> None:
        self.game, self.surroundings = game, surroundings
        is_plain = type(game).tracks_of is Mechanics.tracks_of
        self.tracks = BaseCharacter.in_game(game.book).tracks if is_plain else ()  # the body's that are keys too
        self.instant: tuple[Any, ...] = ()  # the run and the time of the latest process that started another at once
        self.chain: set[tuple[int, ...]] = set()  # the orders of those that were started so

    def turn(self, owner: Any, rule: Callable[[Any, Any], Any], body: Any, table: Table) -> Any:
        """The body after a rule of an event, a process or the game. The knocked out and the dead are marked so."""
        if self.surroundings.changed():  # by the designer, as when a cell is run again
            forget_answers()
            self.surroundings.survey()
        try:
            after = rule(body, table if isinstance(table, WatchedTable) else WatchedTable(table, self.game.book))
            if name := self.surroundings.changed():
                raise Mistake(f"is not pure: it changes `{name}`. {CHANGE}")
            if after is body:
                return body
            self._check_body(after, body, owner, table)
            return self.settled(after, table.rules)
        except Exception as error:
            if is_ours(type(error)) and not isinstance(error, Mistake):
                raise  # it is named already, or is about a typed die, or is how a runner stops a rule
            raise self.named(f"{type(owner).__name__}.{rule.__name__}", error) from None

    def check(self, body: Any, table: Table, *asked: Any) -> tuple[Any, int]:
        """The game's `check`, which is watched if it has written its own."""
        if type(self.game).check is Mechanics.check:
            return self.game.check(body, table, *asked)  # type: ignore[no-any-return]
        results = []

        def check(body: Any, table: Table) -> Any:
            body, result = self.game.check(body, table, *asked)
            results.append(result)
            return body

        return self.turn(self.game, check, body, table), results[-1]

    def settled(self, body: Any, rules: Any) -> Any:
        status = self.game.status(body, rules)
        if status not in (CONSCIOUS, UNCONSCIOUS, DEAD):
            name = type(self.game).__name__
            raise GameError(f"{name}.status returns {status!r}. Return CONSCIOUS, UNCONSCIOUS or DEAD.")
        if body.dead and status != DEAD:
            raise GameError(f"{type(self.game).__name__}.status must return DEAD for a body that is `dead`.")
        if (status == DEAD) != bool(body.dead and body.cause):
            raise Mistake('kills without saying of what. Return body.killed("a fall"), with your own cause.')
        if body.dead:
            return replace(body, processes=()) if body.processes else body
        return body if status == CONSCIOUS or body.fainted else replace(body, fainted=True)

    def _check_body(self, after: Any, before: Any, owner: Any, table: Table) -> None:
        """It reads only the fields that have changed, since states that agree in all that is read share a run."""
        if getattr(after, "__struct_fields__", None) != before.__struct_fields__:
            kind = type(after).__name__
            what = "nothing" if after is None else f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
            pair = " `check` gives a body and a result." if isinstance(after, tuple) else ""
            raise Mistake(f"returns {what}. Every way through a rule must end by returning the body.{pair}")
        was = asdict(before)
        for key in [key for key, value in asdict(after).items() if value is not was[key]]:
            value = getattr(after, key)
            if key == "processes":
                for process in (each for each in value if each not in before.processes):
                    self._check_process(process, owner, table)
            check_hashable(value, key, "the body")
            if key in self.tracks and not after.dead:
                self._check_track(key, value)

    def _check_track(self, key: str, value: Any) -> None:
        field = slots_of(self.game.character)[key].field
        if not isinstance(field, Whole) or value is None or is_ours(type(value)):  # such as a sweep's many values
            return
        if type(value) is not int or not field.low <= value <= field.high:
            raise Mistake(
                f"takes `{key}` to {value!r}. It must be a whole number from {field.low} to {field.high}. "
                f"Keep it so with min and max, or widen its range in {self.game.character.__name__}."
            )

    def _check_process(self, process: Any, owner: Any, table: Table) -> None:
        if not issubclass(type(process), Process):
            raise Mistake(f"starts {process!r}, which is not a process. Use body.starting(Kind, table.now, every=...).")
        name = type(process).__name__
        for key, value in asdict(process).items():
            check_hashable(value, key, name)
            if key in ("first", "every", "last") and not is_ours(type(value)) and type(value) is not int:
                raise Mistake(f"starts {name} at times that are not whole numbers of rounds. Divide with //.")
        if is_ours(type(process)) or process.first >= FOREVER:
            return
        if process.every < 0 or not process.order:
            raise Mistake(f"starts {name} with no turn to come. Use body.starting({name}, table.now, every=...).")
        time = table._table.time if isinstance(table, WatchedTable) else table.time  # which no rule has thereby read
        if process.first > time:
            return
        is_behind = process.order > (owner.order if isinstance(owner, Process) else (EVENT,))
        if is_behind and isinstance(owner, Process):
            self._count(process, (id(table), time))
        if not process.every and not (is_behind and process.first == time) and not _is_kept(process, owner):
            raise Mistake(
                f"starts {name} for a turn that has gone by, so it would never run. "
                "Give it an `every` of 1 round or more, counted from `table.now`."
            )

    def _count(self, process: Process, instant: tuple[Any, ...]) -> None:
        if instant != self.instant:
            self.instant, self.chain = instant, set()
        self.chain.add(process.order)
        if len(self.chain) > MOST_AT_ONCE:
            self.instant = ()
            name = type(process).__name__
            raise Mistake(f"never stops: it starts {name} again and again in one instant. Let a round pass first.")

    def named(self, where: str, error: Exception) -> GameError:
        """With the designer's own line, where it has one."""
        lines = [each for each in extract_tb(error.__traceback__) if not each.filename.startswith(OUR_FILES)]
        at = "".join(f" See `{each.line}`, in {each.name}." for each in lines[-1:] if each.line)
        return GameError(f"{where} {self._fault(error)}{at}")

    def _fault(self, error: Exception) -> str:
        if isinstance(error, Mistake):
            return str(error)
        if isinstance(error, NotImplementedError):
            return "is missing. Write it, to take `(self, body, table)` and return the body."
        if isinstance(error, RecursionError):
            return "never stops: it calls itself without end. Give it a way out."
        if isinstance(error, AttributeError):
            if str(error).startswith("immutable type"):
                kind = str(error).partition(": ")[2].strip("'")
                if kind == self.game.body.__name__:
                    return "changes the body in place. Make the next one, with body = replace(body, key=value)."
                return f"is not pure: it changes an attribute of {kind}. {CHANGE}"
            if WatchedTable.__name__ in str(error):
                return f"is not pure: it changes an attribute of the table. {CHANGE}"
            if error.name and (error.obj is not None):
                return self._missing(error.obj, error.name)
        return f"fails with {type(error).__name__}: {str(error).rstrip('.')}."

    def _missing(self, holder: Any, name: str) -> str:
        book, kind = self.game.book, type(holder).__name__
        if isinstance(holder, Numbers):
            key = name if kind not in book.groups else f"{kind}.{name}"
            hint = _hint(key, [*book.numbers, *book.groups])
            return f"reads the number `{key}`, which is not in the book. Add it to the `numbers` there.{hint}"
        said = f"reads `{name}`, which {kind} does not have."
        if isinstance(holder, BaseBody) and name in slots_of(self.game.character):
            return f"{said} Read table.character.{name}, or list it among the character's `tracks`."
        keys = getattr(holder, "__struct_fields__", None) or dir(holder)
        return said + (_hint(name, keys) or " Add it there, or mend the name.")


def _is_kept(process: Process, owner: Any) -> bool:
    """Whether it is one that has just had its only turn, and has changed its own fields."""
    return type(process) is type(owner) and (process.first, process.order) == (owner.first, owner.order)


def check_hashable(value: Any, key: str, holder: str) -> None:
    try:
        hash(value)
    except TypeError:
        raise Mistake(
            f"has put a list, a dict or a set in `{key}` of {holder}, so that state cannot be hashed. "
            "Use a tuple or a frozenset."
        ) from None
