"""The kinds of single value. A field reads what people type, and tells forms and sweeps what it allows."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor
from typing import Any
from unicodedata import normalize

from .errors import InputError, quoted, unknown

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{0,15})?|\.\d{1,15}"


def plain(name: str) -> str:
    """A name without its letter case or stray spaces."""
    return " ".join(normalize("NFC", name).split()).casefold()


def count(number: float, noun: str, plural: str = "") -> str:
    """`1 round`, `3 rounds`."""
    return f"{number:,g} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """A modifier as the books print it."""
    return f"{number:+}".replace("-", "−")


class Field:
    """One named input."""

    def __init__(self, label: str, *, hint: str = "") -> None:
        self.label = label
        self.hint = hint

    def read(self, raw: Any) -> Any:
        """The value that `raw` means, or an `InputError`."""
        raise NotImplementedError

    def write(self, value: Any) -> Any:
        """The value as a file holds it."""
        return value

    def show(self, value: Any) -> str:
        """The value as a sentence holds it."""
        return str(self.write(value))


class Whole(Field):
    """A whole number within a stated range."""

    def __init__(self, label: str, low: int, high: int, *, unit: str = "", step: int = 1, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.low, self.high, self.unit, self.step = low, high, unit, step

    def read(self, raw: Any) -> int:
        value = self.parse(raw)
        if value is None or not self.low <= value <= self.high:
            fault = "This is blank." if raw == "" else f"{quoted(raw)} is not allowed."
            raise InputError(f"{fault} Give {self.allowed()}.")
        return value

    def parse(self, raw: Any) -> int | None:
        if type(raw) is int:
            return raw
        if isinstance(raw, float):
            return int(raw) if raw.is_integer() else None
        if not isinstance(raw, str):
            return None
        typed = re.fullmatch(rf"([+−-]?) ?({NUMBER}) ?(\D*)", plain(raw[:80]).replace("%", " percent"))
        if not typed or typed[3].rstrip("s") not in ("", plain(self.unit).rstrip("s")):
            return None
        number = Fraction(typed[2].replace(",", "")) * (-1 if typed[1] in ("-", "−") else 1)
        return int(number) if number.denominator == 1 else None

    def grain(self, value: int) -> int:
        """The smallest change to this value that is worth trying."""
        return self.step

    def allowed(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def show(self, value: int) -> str:
        if self.unit == "percent":
            return f"{value}%"
        unit = self.unit.removesuffix("s") if value == 1 else self.unit
        return f"{value:,} {unit}".strip().replace("-", "−", value < 0)


class Quantity(Whole):
    """An amount with a unit, such as `1.5 Days` or `1 hour 30 min`, rounded to the nearest base unit."""

    units: Mapping[str, Fraction]  # each spelling, in base units; "" if a bare number will do
    example: str

    def parse(self, raw: Any) -> int | None:
        if isinstance(raw, bool) or not isinstance(raw, str | int | float):
            return None
        if isinstance(raw, int) and (abs(raw) > 10**15 or self.units.get("") == 1):
            return raw
        text = plain(str(raw)[:200])
        if re.fullmatch(r"\d+,\d{1,2} ?\D*", text):
            raise InputError(f"{quoted(raw)} has a decimal comma. Write decimals with a point, as in 1.5.")
        part = re.compile(rf"({NUMBER})[ -]?([a-z'’′]*)\.?(?:,? and |, | ?)")
        total, position = Fraction(0), 0
        while position < len(text):
            typed = part.match(text, position)
            if not typed or (not typed[2] and typed[0] != text):
                return None
            unit = typed[2] if typed[2] in self.units or len(typed[2]) < 3 else typed[2].removesuffix("s")
            if unit not in self.units:
                fault = "has a unit that is not known" if unit else "has no unit"
                raise InputError(f"{quoted(raw)} {fault}. Give {self.allowed()}.")
            total += Fraction(typed[1].replace(",", "")) * self.units[unit]
            position = typed.end()
        return floor(total + Fraction(1, 2)) if text else None

    def allowed(self) -> str:
        return f"{self.example}, from {self.show(self.low)} to {self.show(self.high)}"

    def show(self, value: int) -> str:
        return str(self.write(value))


class Flag(Field):
    """Yes or no. `yes` and `no` are how a sentence says each."""

    def __init__(self, label: str, *, yes: str = "yes", no: str = "no", hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.yes, self.no = yes, no

    def read(self, raw: Any) -> bool:
        word = plain(str(raw)) if isinstance(raw, bool | str) else ""
        if word not in ("true", "yes", "on", "false", "no", "off"):
            raise InputError(f"{quoted(raw)} is not allowed. Give true or false.")
        return word in ("true", "yes", "on")

    def show(self, value: bool) -> str:
        return self.yes if value else self.no


class Choice(Field):
    """One of a few names. `options` maps each stored name to the words that a reader sees."""

    def __init__(self, label: str, options: Mapping[str, str] | Iterable[str], *, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.options = (
            dict(options)
            if isinstance(options, Mapping)
            else {name: name.replace("-", " ").capitalize() for name in options}
        )
        self._names = {self._loose(name): name for name in self.options}

    @staticmethod
    def _loose(name: str) -> str:
        return re.sub(r"[ _-]+", "-", plain(name))

    def read(self, raw: Any) -> str:
        if isinstance(raw, str) and self._loose(raw) in self._names:
            return self._names[self._loose(raw)]
        raise unknown("choice", raw, self.options)

    def show(self, value: str) -> str:
        return self.options[value]


class Text(Field):
    """A line of the reader's own words."""

    def __init__(self, label: str, *, longest: int = 80, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.longest = longest

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str):
            raise InputError(f"{quoted(raw)} is not allowed. Give text in quotes.")
        text = " ".join(normalize("NFC", raw).split())
        if len(text) > self.longest:
            raise InputError(f"This is too long. Cut it to {self.longest} characters.")
        if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
            raise InputError("This holds a control character. Type it again as plain text.")
        return text


class Name(Text):
    """A name that other keys match, so its letter case is dropped. `usual` ones are offered in forms."""

    def __init__(self, label: str, *, usual: Iterable[str] = (), hint: str = "") -> None:
        super().__init__(label, longest=60, hint=hint)
        self.usual = tuple(usual)

    def read(self, raw: Any) -> str:
        name = super().read(raw.lower() if isinstance(raw, str) else raw)
        if not name:
            raise InputError("Give a name.")
        return name


class Series(Field):
    """A short list of single values, which a form takes as one line with commas."""

    def __init__(self, label: str, item: Field, *, fewest: int = 0, most: int = 100, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.item, self.fewest, self.most = item, fewest, most

    def read(self, raw: Any) -> tuple[Any, ...]:
        if isinstance(raw, str):
            raw = [part for part in re.split("[,;]", raw) if part.strip()]
        elif not isinstance(raw, list | tuple):
            raw = [raw]
        if not self.fewest <= len(raw) <= self.most:
            wanted = f"{self.most:,}" if self.fewest == self.most else f"{self.fewest} to {self.most:,}"
            raise InputError(f"This has {count(len(raw), 'entry', 'entries')}. Give {wanted}.")
        return tuple(self.item.read(each) for each in raw)

    def write(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.item.write(each) for each in value]

    def show(self, value: tuple[Any, ...]) -> str:
        return ", ".join(self.item.show(each) for each in value) or "none"
