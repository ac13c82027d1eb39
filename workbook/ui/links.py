"""Share links. A link's fragment is a scenario file's document, so the server never sees or logs it.

Only a link for a JupyterHub has the document in its query, which is all that a login keeps. See `scripts/sharing.js`.
"""

import re
import zlib
from base64 import b64decode, urlsafe_b64encode
from typing import Any
from urllib.parse import quote, unquote

import msgspec

from hazards_core.errors import InputError
from hazards_core.games import GAMES, games_named, is_ours
from hazards_core.schema.documents import FORMAT, LARGEST, TOO_LARGE
from hazards_core.schema.nesting import parse_json
from hazards_core.schema.scenario import Scenario

from ..chapters import SERVE_ANY_GAME, Chapter

PREFIX = "s="
DAMAGED = "This link is damaged or was cut short. Ask for it again."
# What is left of a hub's address whose scenario was in its fragment, after a login.
FOLLOWS = "follows"
DROPPED = "Logging in dropped what it held. Open it again, now that you are logged in."


def encode(document: dict[str, Any]) -> str:
    packed = zlib.compress(msgspec.json.encode(document))
    # Markdown and chat programs drop a last "_" or "-". A zero byte after the data is never read, and ends in "A".
    if urlsafe_b64encode(packed).endswith((b"_", b"-")):
        packed += b"\0"
    return PREFIX + urlsafe_b64encode(packed).decode().rstrip("=")


def decode(fragment: str) -> Any:
    if len(fragment) > 2 * LARGEST:
        raise InputError(TOO_LARGE)
    # Chat programs like to keep the full stop, quote or bracket that followed a link.
    text = re.split(r"[^A-Za-z0-9_-]", unquote(fragment).strip().removeprefix(PREFIX), maxsplit=1)[0]
    if text == FOLLOWS:
        raise InputError(DROPPED)
    # An older link may have lost its last character. The data's checksum says which ending is right.
    for ending in ("", "_", "-"):
        if isinstance(document := _unpack(text + ending), dict):
            return document
    raise InputError(DAMAGED)


def _unpack(text: str) -> Any:
    """What a link's text holds, or None if it is damaged."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(text + "=" * (-len(text) % 4), b"-_"), LARGEST + 1)
        if len(data) > LARGEST:
            raise InputError(TOO_LARGE)
        return parse_json(data.decode("utf-8-sig")) if unpacker.eof else None
    except InputError:
        raise
    except (ValueError, zlib.error):
        return None


def other_game(document: dict[str, Any]) -> str:
    """The game that a document is for, unless that is one of ours."""
    return next((game for game in games_named(document) if not is_ours(game)), "")


def address(slug: str, document: dict[str, Any]) -> str:
    """A game that is not ours is in the query too, so that the server can head the page with its name."""
    query = f"?game={quote(game)}" if (game := other_game(document)) else ""
    return f"{slug}.ipynb{query}#{encode(document)}"


def link(slug: str, scenario: Scenario | None = None, /, **inputs: Any) -> str:
    """A relative link that opens a page with a scenario, or with some of its own inputs set."""
    document: dict[str, Any] = scenario.document() if scenario else {"format": FORMAT}
    if inputs:
        document["page"] = {"name": slug, **inputs}
    return address(slug, document) if scenario or inputs else f"{slug}.ipynb"


def game_link(slug: str, game: str) -> str:
    """To a page that serves several games, and opens in the first unless it is told another."""
    return link(slug) if game == next(iter(GAMES)) else link(slug, game=game)


def chapter_link(chapter: Chapter) -> str:
    """To an entry of the menu."""
    is_shared = chapter.game and chapter.slug in SERVE_ANY_GAME
    return game_link(chapter.slug, chapter.game) if is_shared else f"{quote(chapter.slug)}.ipynb"
