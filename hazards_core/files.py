"""Scenario files: reading any kind, and writing it back."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from .engine.errors import InputError, quoted, unknown
from .engine.records import Tagged, keyed
from .engine.scenario import FORMAT, Scenario
from .immortal_legacy.ordeal import Ordeal
from .immortal_legacy.outbreak import Outbreak
from .incarna.chi import Chi
from .incarna.encumbrance import Load
from .incarna.exhaustion import Exhaustion
from .incarna.journey import Journey

KINDS = Tagged(
    "Kind",
    "kind",
    {Ordeal: "Ordeal", Outbreak: "Outbreak", Load: "Load", Exhaustion: "Exhaustion", Journey: "Journey", Chi: "Chi"},
)
LARGEST = 1_000_000
TOO_LARGE = "This is larger than 1 MB, the limit for a scenario. Cut events or comments."
# Likely causes of a syntax error, each with what it looks like on the line of the error.
TOML_SLIPS = {
    r"=\s*[“”‘’]|[“”‘’]\s*(?:[,}\]#]|$)": "Use straight quotes, not curly ones.",
    "=\xa0|\xa0=|^\xa0": "There is a non-breaking space on that line. Type it again.",
    "^```": "Remove the lines of backticks.",
    "\r(?!$)": "Save it with Unix or Windows line ends.",
    r"=\s*[−–—]\d": "Use a plain hyphen for the minus, or put the number in quotes.",
    r"=\s*(?!true\b|false\b)(?:[\d.]+[ /%½']*[^\W\d_]|[^\W\d_])": (
        'Text and quantities go in quotes, as in until = "3 days".'
    ),
}
EXAMPLES = Path(__file__).with_name("examples")


def parse_toml(data: bytes) -> dict[str, Any]:
    if len(data) > LARGEST:
        raise InputError(TOO_LARGE)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("This is not UTF-8 text. Save it as UTF-8 and try again.") from None
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1][:500]
        advice = [advice for slip, advice in TOML_SLIPS.items() if re.search(slip, line)][:1]
        raise InputError(" ".join([f"This is not valid TOML. {str(error)[:200]}.", *advice])) from None
    except (RecursionError, ValueError):
        raise InputError("This has a number too long, or keys or lists nested too deeply, to be a scenario.") from None


def versioned(document: Any) -> dict[str, Any]:
    """A file's table less its `format`, which must be one that this version reads."""
    table = keyed(document)
    version = table.pop("format", None)
    if version is None:
        raise InputError(f"This is missing. Begin the file with the line: format = {FORMAT}", "format")
    if quoted(version) not in (f'"{FORMAT}"', f'"{FORMAT}.0"'):
        reason = f"{quoted(version)} is not a format that this version reads. Give {FORMAT}, or update the workbook."
        raise InputError(reason, "format")
    return table


def read(document: Any) -> Scenario:
    """The scenario in a file's table. Its `[page]` table, which only the workbook reads, is passed over."""
    table = versioned(document)
    table.pop("page", None)
    try:
        scenario: Scenario = KINDS.read(table)
    except RecursionError:
        raise InputError("This is nested too deeply to be a scenario.") from None
    return scenario


def loads(text: str) -> Scenario:
    """The scenario in some TOML text."""
    return read(parse_toml(text.encode(errors="replace")))


def load(path: str | Path) -> Scenario:
    """The scenario in a file."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise InputError(f"This file cannot be read: {error.strerror}.") from None
    return read(parse_toml(data))


def to_toml(document: dict[str, Any]) -> str:
    return tomli_w.dumps(document)


def dumps(scenario: Scenario) -> str:
    """A scenario as the text of its file."""
    return to_toml(scenario.document())


def save(scenario: Scenario, path: str | Path) -> None:
    Path(path).write_text(dumps(scenario), encoding="utf-8")


def example_names(folder: str = "") -> list[str]:
    """The scenarios that ship with the workbook, all or those in one folder: a kind, or `simple`."""
    return [path.stem for path in sorted(EXAMPLES.glob(f"{folder or '*'}/*.toml"))]


@cache
def example(name: str) -> Scenario:
    """One of the scenarios that ship with the workbook. All are our own, except the route of `sample-route`."""
    for path in EXAMPLES.glob("*/*.toml"):
        if path.stem == name:
            return load(path)
    raise unknown("example", name, example_names())
