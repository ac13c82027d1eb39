"""A plan as a grid: time against the track that best explains it."""

from collections.abc import Callable, Hashable, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeVar

from hazards_core.engine.plan import Situation
from hazards_core.engine.tasks import Work
from hazards_core.engine.trees import SAME, Worth
from hazards_core.schema.fields import signed
from hazards_core.schema.names import capital
from hazards_core.schema.shown import Shown

from .decisions import TIME, Decisions
from .points import UNSPENT

MOST_COLUMNS, MOST_ROWS = 14, 12
SEVERAL = "more than is drawn here"
ANY = " "  # in place of an option, where none changes the chances
K = TypeVar("K", bound=Hashable)


class Cell(NamedTuple):
    """The options that are taken here. Where they are not always, it `depends` on something that is not drawn."""

    options: tuple[str, ...]
    depends: str = ""


Axis = tuple[str, list[str]]  # its title, and its labels
Cells = dict[tuple[int, int], Cell]


class Key(NamedTuple):
    sign: str
    words: str


class Grid(Shown):
    """`cells` are by column and row. One that never comes up in the best play has none. `keys` are by option."""

    def __init__(self, title: str, across: Axis, up: Axis, cells: Cells, keys: dict[str, Key]) -> None:
        self.title, self.cells, self.keys = title, cells, keys
        (self.across, self.column_names), (self.up, self.row_names) = across, up

    def signs(self, cell: Cell) -> list[str]:
        return [self.keys[option].sign for option in cell.options]

    def words(self, cell: Cell | None) -> str:
        if not cell:
            return "does not come up"
        options = " / ".join(self.keys[option].words for option in cell.options)
        return f"{options} (it depends on {cell.depends})" if cell.depends else options

    @property
    def depends(self) -> str:
        things = dict.fromkeys(cell.depends for cell in self.cells.values() if cell.depends)
        return SEVERAL if SEVERAL in things else " or ".join(things)

    @property
    def has_fallbacks(self) -> bool:
        return any(cell.options[1:] and not cell.depends for cell in self.cells.values())

    def sentence(self) -> str:
        axes = (f"{way}: {name}." for way, name in (("Across", self.across), ("Up", self.up)) if name)
        return " ".join([f"{self.title}.", *axes])

    def rows(self) -> list[tuple[str, ...]]:
        text = {at: "/".join(self.signs(cell)) + "?" * bool(cell.depends) for at, cell in self.cells.items()}
        rows = [
            (name, *(text.get((column, row), "") for column in range(len(self.column_names))))
            for row, name in enumerate(self.row_names)
        ]
        return [("", *self.column_names), *reversed(rows)]

    def caveats(self) -> list[str]:
        keys = [f"{sign}  {words}." for sign, words in self.keys.values()]
        return [*keys, *[f"?  Only sometimes: it depends on {self.depends}."] * bool(self.depends)]


def _grouped(situations: Sequence[Situation], key: Callable[[Situation], K]) -> dict[K, list[Situation]]:
    groups: dict[K, list[Situation]] = {}
    for each in situations:
        groups.setdefault(key(each), []).append(each)
    return groups


def _runs(values: set[int], most: int) -> list[list[int]]:
    """In order, and in no more than so many runs."""
    ordered, size = sorted(values), -(-len(values) // most)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def _is_as_good(one: Worth, best: Worth) -> bool:
    return one.dead <= best.dead * (1 + SAME) and one.down <= best.down * (1 + SAME)


def _matters(each: Situation) -> bool:
    return not all(_is_as_good(option, each.options[each.best]) for option in each.options)


def _signs(options: list[str]) -> list[str]:
    """The number in each, or else its initial, so long as those tell them apart. Failing that, letters in turn."""
    signs = [next(filter(str.isdigit, each.split()), each[0].upper()) for each in options]
    return signs if len(set(signs)) == len(signs) else list(ascii_uppercase[: len(options)])


class GridMaker:
    """For one topic: a choice, or what to do with points."""

    def __init__(self, decisions: Decisions, topic: str, met: list[Situation]) -> None:
        self.decisions, self.topic, self.met = decisions, topic, met
        self.order = decisions.in_turn({each.decision.options[each.best] for each in met}, topic)

    def _taken(self, met: Sequence[Situation]) -> tuple[str, ...]:
        taken = {each.decision.options[each.best] for each in met if _matters(each)}
        return tuple(option for option in self.order if option in taken) or (UNSPENT if taken else ANY,)

    def _is_sure(self, met: Sequence[Situation]) -> bool:
        """Whether one who takes the first of the cell's options that suits, or else none, always plays best."""
        taken = self._taken(met)
        if self.topic:
            return len(taken) == 1
        for each in met:
            option = next((option for option in taken if option in self.decisions.asked(each.decision).apt), UNSPENT)
            if not _is_as_good(each.options[each.decision.options.index(option)], each.options[each.best]):
                return False
        return True

    def _reading(self, name: str) -> Callable[[Situation], int]:
        return lambda each: self.decisions.value(name, each.time, each.state) if name else 0

    def _name(self, each: Situation) -> str:
        return self.decisions.asked(each.decision).name

    def _depends(self, met: list[Situation]) -> str:
        if self._is_sure(met):
            return ""
        tracks = self.decisions.tracks
        ways: dict[str, Callable[[Situation], Hashable]] = {
            f"your {tracks[name].label}": self._reading(name) for name in reversed(self.decisions.steady)
        }
        ways |= {"the exact time": self._reading(TIME), "which roll it is": self._name}
        ways["how the dice fell"] = lambda each: each.decision
        sure = (words for words, way in ways.items() if all(map(self._is_sure, _grouped(met, way).values())))
        has_one_start = len({(each.timer, each.state) for each in met}) == 1
        return next(sure, "how the dice fell" if has_one_start else SEVERAL)

    @property
    def _is_lone(self) -> bool:
        return self.met[0].time == self.met[-1].time

    def _columns(self) -> tuple[str, list[str], Callable[[Situation], int]]:
        if self._is_lone:
            names = list(dict.fromkeys(map(self._name, self.met)))
            return (
                "" if self.topic else "The roll",
                [""] if self.topic else names,
                lambda each: names.index(self._name(each)),
            )
        runs = _runs({each.time for each in self.met}, MOST_COLUMNS)
        size, unit = self.decisions.calendar.unit_for(runs[-1][-1])
        column = {time: number for number, run in enumerate(runs) for time in run}
        labels = [f"{round(run[0] / size, 2):g}" for run in runs]
        title = f"{capital(unit)}s gone"
        if not all(map(str.isdigit, labels)):
            title, labels = "Time gone", [self.decisions.calendar.duration(run[0]) for run in runs]
        return title + (", from" if len(runs[0]) > 1 else ""), labels, lambda each: column[each.time]

    def _key(self, option: str) -> Key:
        if option == ANY:
            return Key("=", "It makes no difference" + (" to living" if self.topic else ""))
        words, points = self.decisions.label(option, self.topic), self.decisions.points
        if self.topic:
            return Key(_signs(self.order)[self.order.index(option)], words)
        assert points
        if not option:
            return Key("·", words)
        use = points.uses[option]
        if not use.bonus:
            return Key("R", "Reroll, if it went badly")
        return Key(
            signed(use.adds(self.decisions.rules)),
            f"{words} the roll, if that {'could help' if use.is_before else 'helps'}",
        )

    def work(self) -> Work[Grid]:
        across, columns, column_of = self._columns()
        tried: list[tuple[Any, ...]] = []
        for name in self.decisions.steady or [""]:
            read = self._reading(name)
            runs = _runs(set(map(read, self.met)), MOST_ROWS)
            row = {value: number for number, run in enumerate(runs) for value in run}
            groups = _grouped(self.met, lambda each: (column_of(each), row[read(each)]))  # noqa: B023
            unsure = sum(each.chance for met in groups.values() if not self._is_sure(met) for each in met)
            tried.append((round(unsure, 6), len(runs) == 1, len(tried), name, runs, groups))
            yield 0
        _, _, _, name, runs, groups = min(tried)
        name, cells = name if len(runs) > 1 else "", {}
        for at, met in sorted(groups.items()):
            cells[at] = Cell(self._taken(met), self._depends(met))
            yield 0
        show = self.decisions.tracks[name].show if name else str
        rows = ["–".join(map(show, dict.fromkeys((run[0], run[-1])))) for run in runs] if name else [""]
        up = capital(self.decisions.tracks[name].label) if name else ""
        used = {option for cell in cells.values() for option in cell.options}
        keys = {option: self._key(option) for option in (*self.order, UNSPENT, ANY) if option in used}
        title = self.topic or f"When to spend {self.decisions.points and self.decisions.points.name}"
        return Grid(title, (across, columns), (up, rows), cells, keys)


def grids(decisions: Decisions) -> Work[list[Grid]]:
    """One for each choice, and then one for points."""
    topics, made = _grouped(decisions.met, lambda each: decisions.asked(each.decision).topic), []
    for topic in sorted(topics, key=lambda topic: not topic):
        made.append((yield from GridMaker(decisions, topic, topics[topic]).work()))
    return made
