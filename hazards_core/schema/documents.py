"""The text of a scenario file, as far as its keys and its format."""

import re
from pathlib import Path
from typing import Any, ClassVar, Self

import tomli
import tomli_w

from hazards_core.errors import InputError, quoted

from .names import plain
from .nesting import TOO_DEEP, shallow
from .records import Record, keyed

FORMAT = 1
LARGEST = 1_000_000
TOO_LARGE = "This is larger than 1 MB, the limit for a scenario. Cut events or comments."
NOT_OURS = (
    "This is not a kind of file that opens here. Those are the .toml files that the workbook saves, such as a"
    " scenario, a party, a shelf or a variant, and not spreadsheets or documents."
)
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


def parse_toml(data: bytes) -> dict[str, Any]:
    if len(data) > LARGEST:
        raise InputError(TOO_LARGE)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):  # office files, new and old, and PDF
        raise InputError(NOT_OURS)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("This is not UTF-8 text. Save it as UTF-8 and try again.") from None
    try:
        document = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        if not re.search(r"(?m)^[^=,;\n]{1,80}=", text):
            raise InputError(NOT_OURS) from None
        line = text.split("\n")[error.lineno - 1][:500]
        advice = [advice for slip, advice in TOML_SLIPS.items() if re.search(slip, line)][:1]
        raise InputError(" ".join([f"This is not valid TOML. {str(error)[:200]}.", *advice])) from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError:
        raise InputError("This has a number too long to be in a scenario.") from None
    return shallow(document)


def read_file(path: str | Path) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file:
            return parse_toml(file.read(LARGEST + 1))
    except OSError as error:
        raise InputError(f"This file cannot be read: {error.strerror}.") from None


def versioned(document: Any) -> dict[str, Any]:
    """A file's document less its `format`, which must be one that this version reads."""
    keys = keyed(document)
    version = keys.pop("format", None)
    if version is None:
        raise InputError(f"This is missing. Begin the file with the line: format = {FORMAT}", "format")
    if quoted(version) not in (f'"{FORMAT}"', f'"{FORMAT}.0"'):
        reason = f"{quoted(version)} is not a format that this version reads. Give {FORMAT}, or update the workbook."
        raise InputError(reason, "format")
    if isinstance(keys.get("kind"), str):
        keys["kind"] = plain(keys["kind"])
    return keys


class Kept(Record):
    """Something other than a scenario that has a file of its own. A browser keeps its document, format and all."""

    kind: ClassVar[str]

    def document(self) -> dict[str, Any]:
        return {"format": FORMAT, "kind": self.kind, **self.write()}

    @classmethod
    def from_document(cls, document: Any) -> Self:
        keys = versioned(document)
        if keys.pop("kind", None) != cls.kind:
            raise InputError(f'This is not a {cls.kind}, whose file has the line: kind = "{cls.kind}"', "kind")
        return cls.read(keys)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls.from_document(read_file(path))

    def save(self, path: str | Path) -> None:
        """Write a file that `load`, and any chapter's "Open file", can read."""
        Path(path).write_text(tomli_w.dumps(self.document()), encoding="utf-8")
