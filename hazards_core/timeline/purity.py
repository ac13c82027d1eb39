"""What a designer's rules can reach outside themselves: chance, the time of day, and anything that can change.

The odds run a rule once for many states and many turns, so one that depends on any of these gives wrong odds.
"""

import dis
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import product
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from hazards_core.errors import GameError

CHANCE = "Ask the table to roll, with `check` or `table.throw`."
CLOCK = "The game's own time is `table.now`."
CHANGE = "Keep whatever changes in the body or in a process, and return the new body."
IMPURE = {"random": CHANCE, "_random": CHANCE, "numpy.random": CHANCE, "secrets": CHANCE, "uuid": CHANCE, "time": CLOCK}
TODAY = {"now", "utcnow", "today"}  # how `datetime` reads the clock
WRAPPED = ("__wrapped__", "__func__", "fget", "func")  # where decorators keep a function


def _copied(value: Any) -> Any:
    """Containers are copied, and all else is kept as it is."""
    if isinstance(value, Mapping):
        return {key: _copied(each) for key, each in value.items()}
    kind = next((kind for kind in (list, tuple, set, deque) if isinstance(value, kind)), None)
    return kind(map(_copied, value)) if kind else value


def _is_same(now: Any, kept: Any) -> bool:
    try:
        return now is kept or bool(now == kept)
    except ValueError:  # two arrays
        return False


def _held(cell: CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # such as the game's own class, while `register` decorates it
        return None


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        yield from _instructions(inner) if isinstance(inner, CodeType) else ()


def _module_of(thing: Any) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    if callable(thing) and (owner := getattr(thing, "__self__", None)) is not None:
        return _module_of(owner)
    return str((thing if isinstance(thing, type | FunctionType) else type(thing)).__module__)


def _refuse_module(module: str, user: str) -> None:
    for name, remedy in IMPURE.items():
        if module == name or module.startswith(f"{name}."):
            raise GameError(f"{user} is not pure: it uses `{name.lstrip('_')}`. {remedy}")


def _refuse_near_misses(steps: list[dis.Instruction], space: dict[str, Any], user: str) -> None:
    """A rule that compares a choice with "Dig In", when it offers "Dig in", would quietly never take that branch."""
    compared: set[str] = set()
    offered: set[str] = set()
    for place, step in enumerate(steps):
        if step.opname in ("LOAD_CONST", "LOAD_GLOBAL"):
            value = step.argval if step.opname == "LOAD_CONST" else space.get(step.argval)
            words = value if isinstance(value, tuple | list | frozenset) else [value]
            after = [each.opname for each in steps[place + 1 : place + 3]]
            is_tested = after[:1] in (["COMPARE_OP"], ["CONTAINS_OP"]) or after == ["LOAD_FAST", "COMPARE_OP"]
            (compared if is_tested else offered).update(each for each in words if isinstance(each, str))
    for typed, option in product(sorted(compared - offered), sorted(offered)):
        if "".join(typed.lower().split()) == "".join(option.lower().split()):
            raise GameError(f'{user} compares a choice with "{typed}", but offers "{option}". Spell the two alike.')


class Surroundings:
    """Reads the code of some `roots`, and of all that they call. Methods that are named in `skipped` are no rules."""

    def __init__(self, roots: Iterable[Any], skipped: Iterable[str] = ()) -> None:
        self.roots, self.skipped = list(roots), set(skipped)
        self.packages = {_module_of(root).partition(".")[0] for root in self.roots} - {"hazards_core"}
        self.survey()

    def survey(self) -> None:
        self.seen: dict[int, Any] = {}
        self.places: dict[Any, tuple[str, Callable[[], Any]]] = {}  # each one's name, and how to read it
        self.kept: list[Any] = []  # none, if the survey fails, so that it is tried again
        for root in self.roots:
            name = (root if isinstance(root, type) else type(root)).__name__
            self._visit(root, name, name, set())
        self.kept = [_copied(read()) for _, read in self.places.values()]

    def changed(self) -> str:
        """The name of something that is not as it was at the survey."""
        now = [read() for _, read in self.places.values()]
        if _is_same(now, self.kept):
            return ""
        for (name, _), new, old in zip(self.places.values(), now, self.kept or [{}] * len(now), strict=True):
            if name.endswith("."):  # Python itself adds special names to a class
                keys = (key for key in {*new, *old} if key[:2] != "__" and not _is_same(new.get(key), old.get(key)))
                if key := min(keys, default=""):
                    return name + key
            elif not _is_same(new, old):
                return name
        return ""

    def _is_designers(self, module: str) -> bool:
        package = module.partition(".")[0]
        if package in self.packages:
            return True
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        return package not in ("hazards_core", *sys.stdlib_module_names) and "-packages" not in file

    def _visit(self, thing: Any, name: str, user: str, names: set[str]) -> None:
        """`user` is the function that reaches it, by `name`, and `names` are all those in that function."""
        module = _module_of(thing)
        _refuse_module(module, user)
        if module == "datetime" and isinstance(thing, type | ModuleType) and names & TODAY:
            raise GameError(f"{user} is not pure: it reads the date. {CLOCK}")
        if isinstance(thing, Iterator):
            raise GameError(f"{user} is not pure: it uses up the iterator `{name}`. {CHANGE}")
        if isinstance(thing, ModuleType):
            self._visit_module(thing, user, names)
        elif id(thing) not in self.seen:
            self.seen[id(thing)] = thing
            self._visit_parts(thing, name, user, names)

    def _visit_module(self, module: ModuleType, user: str, names: set[str]) -> None:
        for key in sorted(names):
            _refuse_module(f"{module.__name__}.{key}", user)
            if key in vars(module) and self._is_designers(module.__name__):
                self._watch(vars(module), key, user, names - {key})

    def _visit_parts(self, thing: Any, name: str, user: str, names: set[str]) -> None:
        if isinstance(thing, Mapping | list | tuple | set | deque):
            for each in thing.values() if isinstance(thing, Mapping) else thing:
                self._visit(each, name, user, names)
        elif not self._is_designers(_module_of(thing)):
            for key in () if isinstance(thing, type) else WRAPPED:
                self._visit(getattr(thing, key, None), name, user, names)
        elif isinstance(thing, FunctionType):
            self._visit_function(thing)
        else:
            name = thing.__name__ if isinstance(thing, type) else name
            for kind in thing.__bases__ if isinstance(thing, type) else [type(thing)]:
                self._visit(kind, name, user, names)
            if hasattr(thing, "__dict__"):
                self.places[id(thing)] = f"{name}.", partial(vars, thing)
            for key, each in list(getattr(thing, "__dict__", {}).items()):
                if key[:2] != "__" and key not in self.skipped:
                    self._visit(each, f"{name}.{key}", name, set())

    def _visit_function(self, function: FunctionType) -> None:
        user, steps = function.__qualname__.rpartition("<locals>.")[2], list(_instructions(function.__code__))
        names = {step.argval for step in steps if step.opname.startswith("LOAD_") and isinstance(step.argval, str)}
        if "choose" in names and not names & {"lower", "upper", "casefold"}:
            _refuse_near_misses(steps, function.__globals__, user)
        for step in steps:
            if step.opname == "STORE_GLOBAL":
                raise GameError(f"{user} is not pure: it changes the global `{step.argval}`. {CHANGE}")
            if step.opname == "IMPORT_NAME":
                _refuse_module(step.argval, user)
                self._visit(sys.modules.get(step.argval), step.argval, user, names)
            elif step.opname == "LOAD_GLOBAL":
                self._watch(function.__globals__, step.argval, user, names)
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            self.places[id(cell)] = name, partial(_held, cell)
            self._visit(_held(cell), name, user, names)
        if defaults := (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self.places[id(function)] = f"a default argument of {user}", lambda: defaults
            self._visit(defaults, "a default argument", user, names)

    def _watch(self, space: dict[str, Any], name: str, user: str, names: set[str]) -> None:
        self.places[id(space), name] = name, partial(space.get, name)
        self._visit(space.get(name), name, user, names)
