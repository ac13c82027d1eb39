"""The kinds of single value. A field reads what people type, and tells forms and sweeps what it allows."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor
from typing import Any
from unicodedata import normalize

from hazards_core.errors import InputError, quoted

from .lengths import feet
from .names import plain, same, unknown
from .numerals import NUMBER, in_figures, read_number, value_of, words_in

# Invisible marks that set the direction of text. They come along when a name is pasted, and reverse what follows it.
DIRECTION_MARKS = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
MOST_IN_A_RANGE = 100_000  # more than any list allows
UNIT_WORDS = {"HP": "hit points damage", "metres": "m meters", "hours": "h hr", "days": "d"}
DICE_IN_TEXT = r"(?:(?<![a-z\d])|(?<=\dx))\d*d(?:%|\d+(?!\d|h(?![a-z])))"  # but `1d12h` is a day and a half


def count(number: float, noun: str, plural: str = "") -> str:
    """`1 round`, `3 rounds`."""
    return f"{number:,g} {noun if number == 1 else plural or noun + 's'}"


def singular(unit: str) -> str:
    """`stage` for `stages`, but `Stress` as it is."""
    return "person" if unit == "people" else re.sub("(?<!s)s$", "", unit)


def signed(number: int) -> str:
    """A modifier as the books print it."""
    return f"{number:+}".replace("-", "−")


def native(raw: Any) -> Any:
    """A number, array or column from numpy or pandas as Python's own, and a range as a list."""
    if isinstance(raw, range):
        return list(raw[:MOST_IN_A_RANGE])
    return raw.tolist() if hasattr(raw, "tolist") else raw


class Field:
    """One named input."""

    multiline = False  # whether a form gives it several lines
    hidden = False  # whether only files hold it, and no form, report or sweep shows it
    how_to_type = caveat = ""  # what a form says before its presets, and once it has been changed

    def __init__(self, label: str, *, hint: str = "") -> None:
        self.label = label
        self.hint = hint

    def in_record(self, record: Any, default: Any) -> tuple["Field", Any]:
        """The field and its default, as one class of record has them."""
        return self, default

    def presets(self) -> dict[str, Any]:
        """Values to start from, by name, as a file holds them."""
        return {}

    def read(self, raw: Any) -> Any:
        """The value that `raw` means, or an `InputError`."""
        raise NotImplementedError

    def read_at(self, path: str | int, raw: Any) -> Any:
        """The same, with an error that says where the value was."""
        try:
            return self.read(raw)
        except InputError as error:
            raise error.under(path) from None

    def write(self, value: Any) -> Any:
        """The value as a file holds it."""
        return value

    def show(self, value: Any) -> str:
        """The value as a sentence holds it."""
        return str(self.write(value))


def hidden(field: Field) -> Field:
    """For a key that play writes into files, and that no form shows."""
    field.hidden = True
    return field


class Whole(Field):
    """A whole number within a stated range."""

    def __init__(self, label: str, low: int, high: int, *, unit: str = "", step: int = 1, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.low, self.high, self.unit, self.step = low, high, unit, step

    def read(self, raw: Any) -> int:
        raw = native(raw)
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
        text = plain(raw[:200])
        refuse_dice(text, self)
        number = read_number(text, words_in(plain(self.words())))
        return int(number) if number is not None and number.denominator == 1 else None

    def words(self) -> str:
        """What may be typed beside the number: the box's label and unit."""
        return f"{self.label} {self.unit} {UNIT_WORDS.get(self.unit, '')}"

    def grain(self, value: int) -> int:
        """The smallest change to this value that is worth trying."""
        return self.step

    def allowed(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def show(self, value: int) -> str:
        if self.unit == "percent":
            return f"{value}%"
        unit = singular(self.unit) if value == 1 else self.unit
        return f"{value:,} {unit}".strip().replace("-", "−", value < 0)


class Steps(Whole):
    """A place on a ladder of names, such as the sizes of a die. It is held as a number, from 0."""

    def __init__(self, label: str, *names: str, hint: str = "") -> None:
        super().__init__(label, 0, len(names) - 1, hint=hint)
        self.names = names

    def parse(self, raw: Any) -> int | None:
        if type(raw) is int:
            return raw
        return next((step for step, name in enumerate(self.names) if same(name, str(raw))), None)

    def allowed(self) -> str:
        return f"one of {', '.join(self.names)}"

    def write(self, value: Any) -> Any:
        """A record that was made in Python may hold a name, or anything else, which `read` will then judge."""
        return self.names[value] if value in range(len(self.names)) else value

    def show(self, value: int) -> str:
        return str(self.write(value))


def refuse_dice(text: str, field: Whole) -> None:
    if re.search(DICE_IN_TEXT, text):
        raise InputError(f"{quoted(text)} is dice, which cannot be rolled here. Give {field.allowed()}.")


def spellings(sizes: Mapping[str, int | Fraction]) -> dict[str, Fraction]:
    """A quantity's units, from groups of spellings such as `"h|hr|hour"`."""
    return {spelling: Fraction(size) for names, size in sizes.items() for spelling in names.split("|")}


class Quantity(Whole):
    """An amount with a unit, such as `1½ Days` or `1 hour 30 min`, rounded to the nearest base unit."""

    units: Mapping[str, Fraction]  # each spelling, in base units; "" if a bare number will do
    followers: Mapping[Fraction, str]  # the unit of a bare number after this one, as in `1h30`
    example: str

    def parse(self, raw: Any) -> int | None:
        if isinstance(raw, bool) or not isinstance(raw, str | int | float):
            return None
        if isinstance(raw, int) and (abs(raw) > 10**15 or self.units.get("") == 1):
            return raw
        text = self.figures(raw)
        refuse_dice(text, self)
        if re.fullmatch(r"\d+,\d{1,2} ?\D*", text):
            raise InputError(f"{quoted(raw)} has a decimal comma. Write decimals with a point, as in 1.5.")
        part = re.compile(rf"({NUMBER})[ -]?([a-z]*|['\"”″])\.?(?:,? and |, | |(?=\d)|$)")
        total, size, position = Fraction(0), Fraction(0), 0
        while position < len(text):
            typed = part.match(text, position)
            if not typed:
                return None
            unit = typed[2]
            if not unit and typed[0] != text:
                if typed.end() < len(text) or size not in self.followers:
                    return None
                unit = self.followers[size]
            size = self.size_of(unit, raw)
            total += value_of(typed[1]) * size
            position = typed.end()
        return floor(total + Fraction(1, 2)) if text else None

    def figures(self, raw: Any) -> str:
        """What was typed, in figures, and without the box's own label in front."""
        text, label = plain(str(raw)[:200]), words_in(plain(self.label))
        named = re.match(r"([a-z]+) ?[:= ] ?", text)
        if named and words_in(named[1]) <= label - {"a", "an"}:
            text = text[named.end() :]
        return in_figures(text)

    def as_meant(self, typed: str, shown: str) -> str:
        """What was typed in a box that had `shown`: a bare number takes the first unit there."""
        unit = re.search(r"[\d%)] ([a-z]+)", shown)
        is_bare = re.fullmatch(NUMBER, in_figures(plain(typed[:200])))
        return f"{typed.strip()} {unit[1]}" if unit and is_bare else typed

    def size_of(self, unit: str, raw: Any) -> Fraction:
        unit = unit if unit in self.units or len(unit) < 3 else unit.removesuffix("s")
        if unit not in self.units:
            fault = "has a unit that is not known" if unit else "has no unit"
            raise InputError(f"{quoted(raw)} {fault}. Give {self.allowed()}.")
        return self.units[unit]

    def allowed(self) -> str:
        return f"{self.example}, from {self.show(self.low)} to {self.show(self.high)}"

    def show(self, value: int) -> str:
        return str(self.write(value))


class Length(Quantity):
    """A number of feet. Other units go to the nearest foot."""

    example = 'a length, such as "30 ft" or "9 m"'
    units = spellings(
        {
            "|ft|foot|feet|'": 1,
            'in|inch|inches|"|”|″': Fraction(1, 12),
            "yd|yard": 3,
            "m|metre|meter": Fraction(10_000, 3_048),
        }
    )
    followers = {Fraction(1): "in"}  # noqa: RUF012  (never changed)

    def __init__(self, label: str, low: int, high: int, *, step: int = 5, hint: str = "") -> None:
        super().__init__(label, low, high, unit="ft", step=step, hint=hint)

    def show(self, value: int) -> str:
        return feet(value)


HIGHEST = 100_000


class Height(Length):
    example = 'a height, such as "70 ft" or "20 m"'

    def __init__(self, label: str, low: int = 0, high: int = HIGHEST, *, hint: str = "") -> None:
        super().__init__(label, low, high, hint=hint)

    def write(self, value: int) -> str:
        return f"{value} ft"


class Flag(Field):
    """Yes or no. `yes` and `no` are how a sentence says each."""

    def __init__(self, label: str, *, yes: str = "yes", no: str = "no", hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.yes, self.no = yes, no

    def read(self, raw: Any) -> bool:
        raw = native(raw)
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

    def add(self, name: str, words: str) -> None:
        self.options[name], self._names[self._loose(name)] = words, name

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
        text = " ".join(re.sub(DIRECTION_MARKS, "", normalize("NFC", raw)).split())
        if len(text) > self.longest:
            raise InputError(f"This is too long. Cut it to {self.longest} characters.")
        if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
            raise InputError("This holds a control character. Type it again as plain text.")
        return text


class Name(Text):
    """A name that other keys match, kept as typed. A `usual` one is offered in forms, and takes our spelling."""

    def __init__(self, label: str, *, usual: Iterable[str] = (), hint: str = "") -> None:
        super().__init__(label, longest=60, hint=hint)
        self.usual = tuple(usual)

    def read(self, raw: Any) -> str:
        name = super().read(raw)
        if not name:
            raise InputError("Give a name.")
        return next((usual for usual in self.usual if same(name, usual)), name)


class ListOf(Field):
    """A short list of single values, which a form takes as one line with commas."""

    def __init__(self, label: str, item: Field, *, fewest: int = 0, most: int = 100, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.item, self.fewest, self.most = item, fewest, most

    def read(self, raw: Any) -> tuple[Any, ...]:
        raw = native(raw)
        if isinstance(raw, str):
            raw = self.parts(raw)
        elif not isinstance(raw, list | tuple):
            raw = [raw]
        if not self.fewest <= len(raw) <= self.most:
            wanted = f"{self.most:,}" if self.fewest == self.most else f"{self.fewest} to {self.most:,}"
            raise InputError(f"This has {count(len(raw), 'entry', 'entries')}. Give {wanted}.")
        return tuple(self.item.read(each) for each in raw)

    def parts(self, text: str) -> list[str]:
        return [part for part in re.split(r"[,;]|(?<=\d) +(?=\d)", text) if part.strip()]

    def write(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.item.write(each) for each in value]

    def show(self, value: tuple[Any, ...]) -> str:
        return ", ".join(self.item.show(each) for each in value) or "none"


class Names(ListOf):
    """A list of names. A line is kept whole, since only `names.listed` can tell which commas are part of a name."""

    def __init__(self, label: str, *, most: int, hint: str = "") -> None:
        name = Name("Name")
        name.longest *= most
        super().__init__(label, name, most=most, hint=hint)

    def parts(self, text: str) -> list[str]:
        return [text] if text.strip(" ,;") else []
