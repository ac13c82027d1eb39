"""Share links. A link's fragment is a scenario file's table, so the server never sees or logs it."""

import json
import zlib
from base64 import b64decode, urlsafe_b64encode
from typing import Any
from urllib.parse import unquote

from hazards_core import InputError
from hazards_core.engine.scenario import FORMAT, Scenario
from hazards_core.files import LARGEST, TOO_LARGE

PREFIX = "s="
DAMAGED = "This link is damaged or was cut short. Ask for it again."


def encode(document: dict[str, Any]) -> str:
    packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode())
    return PREFIX + urlsafe_b64encode(packed).decode().rstrip("=")


def decode(fragment: str) -> Any:
    if len(fragment) > 2 * LARGEST:
        raise InputError(TOO_LARGE)
    # Chat programs like to keep the full stop or bracket that followed a link.
    text = unquote(fragment).strip().removeprefix(PREFIX).rstrip(".,;:!?)]>=")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True), LARGEST + 1)
        document = json.loads(data) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError):
        raise InputError(DAMAGED) from None
    if len(data) > LARGEST:
        raise InputError(TOO_LARGE)
    if not isinstance(document, dict):
        raise InputError(DAMAGED)
    return document


def link(slug: str, scenario: Scenario | None = None, /, **inputs: Any) -> str:
    """A relative link that opens a page with a scenario, or with some of its own inputs set."""
    document: dict[str, Any] = scenario.document() if scenario else {"format": FORMAT}
    if inputs:
        document["page"] = {"name": slug, **inputs}
    return f"{slug}.ipynb#{encode(document)}" if scenario or inputs else f"{slug}.ipynb"
