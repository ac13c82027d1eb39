"""The games: ours, those of installed packages, and any that are registered."""

import logging
import re
import sys
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from .errors import GameError, InputError
from .immortal_legacy.game import ImmortalLegacy
from .incarna.game import Incarna
from .schema.fields import Choice
from .schema.game import Game
from .schema.names import among, same
from .schema.records import Part, Record, Tagged, keyed
from .srd.game import FifthEdition
from .timeline.event import BaseEvent
from .timeline.game import TimelineGame
from .timeline.trying import check_book

T = TypeVar("T", bound=type)

ENTRY_POINT = "hazards.games"
LOG = logging.getLogger(__name__)


class Games(MutableMapping[str, Game]):
    """Each game by its name, ours first.

    Packages are loaded only once something asks past the games that are here already. So importing the library runs
    none of them, and one may import it in turn.
    """

    def __init__(self) -> None:
        self.loaded: dict[str, Game] = {}
        self.packages: dict[str, str] = {}  # the package that each game came from, if any
        self.waiting: list[Any] | None = None  # the entry points that are yet to be loaded, once they have been listed
        self.is_loading = False

    def __getitem__(self, name: str) -> Game:
        if name not in self.loaded:
            self.load_packages()
        return self.loaded[name]

    def __iter__(self) -> Iterator[str]:
        yield from (first := list(self.loaded))
        self.load_packages()
        yield from [name for name in self.loaded if name not in first]

    def __len__(self) -> int:
        self.load_packages()
        return len(self.loaded)

    def __setitem__(self, name: str, game: Game) -> None:
        self.loaded[name] = game
        self.packages.pop(name, None)

    def __delitem__(self, name: str) -> None:
        del self.loaded[name]
        self.packages.pop(name, None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """If the block fails, none of the games that it registered stays."""
        before = dict(self.loaded), dict(self.packages)
        try:
            yield
        except BaseException:
            self.loaded, self.packages = before
            raise

    def load_packages(self) -> None:
        if self.waiting is None:
            self.waiting = _entry_points()
        if self.is_loading:
            return
        self.is_loading = True
        try:
            self.waiting = [entry for entry in self.waiting if not self._settle(entry)]
        finally:
            self.is_loading = False

    def _settle(self, entry: Any) -> bool:
        """Add an entry point's game, or say why not. False if its package is half imported, and so has to wait."""
        package, before = f"{entry.dist.name} ({entry.name} = {entry.value})", dict(self.loaded)
        try:
            with self.transaction():
                kind = entry.load()
                if not (isinstance(kind, type) and issubclass(kind, TimelineGame)):
                    raise InputError("Its entry point must name a game's class, as in my_game:MyGame.")
                name = kind.book.game
                if type(self.loaded.get(name)) is not kind:  # it may have registered itself
                    register(kind)
                for taken in (each for each, game in before.items() if self.loaded[each] is not game):
                    raise InputError(f'There is a game called "{taken}" already.')
                self.packages[name] = package
        except (Exception, SystemExit) as error:
            if _is_being_imported(entry.module.partition(".")[0]):
                return False
            _say_left_out(package, error)
        return True

    def without_packages(self) -> list[str]:
        """Go on as if none were installed. Gives the titles of the games that this leaves out."""
        self.load_packages()
        return [self.pop(name).book.title for name in list(self.packages)]

    def refuse(self, name: str, error: Exception) -> None:
        """A game cannot be used after all. A package's is left out, since it must not stop the others."""
        if name not in self.packages:
            raise error
        _say_left_out(self.packages[name], error)
        del self[name]


def _entry_points() -> list[Any]:
    if sys.platform == "emscripten":  # the static site has no packages
        return []
    from importlib.metadata import entry_points  # here, since it takes 20 ms to import

    try:
        return sorted(entry_points(group=ENTRY_POINT), key=lambda entry: (entry.name, entry.value))
    except Exception as error:  # any package's damaged metadata
        LOG.warning("The games of installed packages could not be listed. %s", reason_for(error))
        return []


def _is_being_imported(package: str) -> bool:
    own = (module for name, module in list(sys.modules.items()) if name.partition(".")[0] == package)
    return any(getattr(getattr(module, "__spec__", None), "_initializing", False) for module in own)


def reason_for(error: BaseException) -> str:
    return str(error) if isinstance(error, InputError | GameError) else f"{type(error).__name__}: {error}"


def _say_left_out(package: str, error: BaseException) -> None:
    LOG.warning("The game in the package %s is left out. %s", package, reason_for(error))


GAMES = Games()
EDITORS: dict[str, str] = {}  # the chapter that can show any scenario of a kind


def _known(name: Any) -> Game | None:
    """Names are read as a choice's are, so a game's title will do."""
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    with suppress(InputError):
        return GAMES[Choice("Game", {key: game.book.title for key, game in GAMES.items()}).read(name)]
    return None


def game_named(name: Any) -> Game:
    if game := _known(name):
        return game
    raise needs(name)


def needs(name: Any) -> InputError:
    return InputError(
        f"This needs the game “{str(name)[:60]}”, which is not here. These are: {', '.join(GAMES)}.", "game"
    )


def games_named(document: Any) -> list[str]:
    """The games that a file, a link or something stored says that it is for, in its `[page]` table too."""
    page = document.get("page") if isinstance(document, dict) else None
    inner = (each if isinstance(each, list) else [each] for each in (page.values() if isinstance(page, dict) else ()))
    tables = (document, page, *(each for listed in inner for each in listed))
    return [each["game"] for each in tables if isinstance(each, dict) and isinstance(each.get("game"), str)]


def missing_game(document: Any) -> str:
    """The first of those that is not here, if any."""
    return next((name for name in games_named(document) if not _known(name)), "")


def is_ours(game: str) -> bool:
    return any(game == each.book.game for each in OURS)


def game_of(record: Any) -> Game:
    return GAMES[record.book.game]


def timeline_games() -> dict[str, TimelineGame]:
    """Those that have ordeals. Whatever names no game is of the first."""
    return {name: game for name, game in GAMES.items() if isinstance(game, TimelineGame)}


def timeline_game(name: Any = None) -> TimelineGame:
    game = OURS[0] if name is None else game_named(name)
    if not isinstance(game, TimelineGame):
        raise InputError(f"{game.book.title} has no ordeals.", "game")
    return game


class OfAnyGame(Part):
    """One of the timeline's records, such as `BaseOrdeal`, in the game that its key `game` names."""

    def __init__(self, label: str, base: Any) -> None:
        super().__init__(label, base.in_game(timeline_game().book))
        self.base = base

    def shape(self, raw: Any) -> Any:
        return type(raw) if isinstance(raw, Record) else self.base.in_game(timeline_game(keyed(raw).get("game")).book)

    def read(self, raw: Any) -> Any:
        return self.shape(raw).read(raw)


class Kinds(Tagged):
    """Any scenario. Its `records` are those of the first game that has each kind."""

    def shape(self, raw: Any) -> type[Record]:
        kind: Any = super().shape(raw)
        if isinstance(raw, Record) or "game" not in keyed(raw):
            return kind  # type: ignore[no-any-return]
        return next((own for own in game_named(keyed(raw)["game"]).kinds if own.kind == kind.kind), kind)


KINDS = Kinds("Kind", "kind", {})


def _game_with_event(do: Any) -> str:
    """For one who has left out `game`. The latest is the likeliest."""
    for name, game in reversed(timeline_games().items()):
        if isinstance(do, str) and among(do, game.book.events.records):
            return f' {game.book.title} has that event. For that game, give the scenario game="{name}".'
    return ""


def _add(game: Game) -> None:
    GAMES[game.book.game] = game
    if isinstance(game, TimelineGame):
        game.book.events.elsewhere = _game_with_event
    for kind, chapter in game.kinds.items():
        if kind.kind not in EDITORS:
            KINDS.add(kind, kind.kind.capitalize())
            EDITORS[kind.kind] = chapter


OURS = (ImmortalLegacy(), Incarna(), FifthEdition())
for _game in OURS:
    _add(_game)


def register(kind: T) -> T:
    """Add your own `Event` class to its game's, or a whole `TimelineGame` to ours, for as long as this Python runs.

    It can be a decorator. Registering the same name again replaces the class, as when a cell is run twice.
    """
    if isinstance(kind, type) and issubclass(kind, TimelineGame):
        check_book(kind)
        if any(same(kind.book.game, game.book.game) for game in OURS):
            raise InputError(f'"{kind.book.game}" is one of the workbook\'s own games. Choose another name.')
        if not re.fullmatch("[a-z][a-z0-9-]*", kind.book.game):
            raise InputError(f'A game cannot be called "{kind.book.game}". Give a name such as "my-game".')
        _add(kind())
    elif isinstance(kind, type) and issubclass(kind, BaseEvent) and isinstance(getattr(kind, "do", None), str):
        if any(same(kind.do, taken.do) for taken in kind.book.mechanics.own_events):
            raise InputError(f'"{kind.do}" is one of the workbook\'s own events. Choose another name.', "do")
        kind.book.events.add(kind, kind.do.capitalize())
    else:
        raise InputError(
            'Give a game class, or a subclass of Event that names itself, as in do: ClassVar[str] = "rockfall".'
        )
    return kind
