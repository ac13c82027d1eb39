"""How deep a file or link may go. Python's own guard comes too late in a browser, where the stack overflows first."""

import json
import re
from itertools import accumulate
from typing import Any

from hazards_core.errors import InputError

DEEPEST = 100
TOO_DEEP = f"This has keys or lists nested too deeply. The limit for a file or link is {DEEPEST} deep."
JSON_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'


def shallow(document: dict[str, Any]) -> dict[str, Any]:
    """The document, once it is seen to be within the limit. Its own table is the first level."""
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        inside = (each for part in level for each in (part.values() if isinstance(part, dict) else part))
        level = [each for each in inside if isinstance(each, dict | list)]
    if level:
        raise InputError(TOO_DEEP)
    return document


def parse_json(text: str, **options: Any) -> Any:
    """The brackets are counted first, since the parser itself would overflow."""
    brackets = re.findall(r"[][{}]", re.sub(JSON_STRING, "", text, flags=re.DOTALL))
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > DEEPEST:
        raise InputError(TOO_DEEP)
    return json.loads(text, **options)
