"""Records, and how they are read from tables of typed values and written back."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy, deepcopy
from functools import reduce
from typing import Any, ClassVar, NamedTuple, Self, get_type_hints

import msgspec

from hazards_core.engine.values import Value, replace
from hazards_core.errors import InputError, quoted

from .fields import Choice, Field, Text
from .ids import IdField
from .names import plain, unknown
from .shown import html_table
from .wording import Wording

REQUIRED: Any = msgspec.NODEFAULT


class Record(Value):
    """A value that a reader can type: each of its `Annotated` fields is a key."""

    wording: ClassVar[Wording] = Wording()  # its game's, which has its templates and its form's layout
    last_keys: ClassVar[tuple[str, ...]] = ()  # those that come after any that a subclass adds
    known_by_name: ClassVar[bool] = False  # whether the rules take two with one name for the same thing

    def validate(self) -> None:
        """Raise `InputError` if fields that are each allowed make no sense together."""

    @classmethod
    def main(cls) -> list[str]:
        """The keys that a form shows first. None are listed where it shows them all."""
        return list(cls.wording.entry(cls, "main", ()))

    @classmethod
    def starter(cls) -> dict[str, Any]:
        """What a form fills in for a new one: a sample value for each key that has no default."""
        return deepcopy(cls.wording.entry(cls, "starter", {}))  # type: ignore[no-any-return]

    def settings(self) -> list[tuple[str, str]]:
        """Each key that is not at its default, by its label, with its value in words."""
        rows = []
        for key, (field, default) in slots_of(type(self)).items():
            if (value := getattr(self, key)) == default or field.hidden:
                continue
            if isinstance(field, Many):
                rows += [(f"{field.item.label} {number}", each.summary()) for number, each in enumerate(value, 1)]
            else:
                rows.append((field.label, value.summary() if isinstance(field, Part) else field.show(value)))
        return rows

    def summary(self) -> str:
        """The record on one line."""
        settings = ", ".join(f"{label}: {value}" for label, value in self.settings())
        heading = self.heading()
        if heading and settings and heading != getattr(self, "name", None):
            return f"{heading} ({settings})"
        return settings or heading or "the defaults"

    def __repr__(self) -> str:
        slots = slots_of(type(self))
        shown = (
            f"{key}={value!r}" for key, value in self.write().items() if key not in slots or not slots[key].field.hidden
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def _repr_html_(self) -> str:
        return html_table(self.words() or type(self).__name__, self.settings())

    def tell(self, template: str, **facts: Any) -> str:
        return self.wording.tell(self, template, **facts)

    def heading(self) -> str:
        """What to call this record in a list of its kind."""
        return self.tell("heading")

    def words(self) -> str:
        """The record in a few words."""
        return self.tell("words") or self.heading()

    def aside(self) -> str:
        """What a list says of it in smaller type."""
        return self.tell("aside")

    @classmethod
    def shape_for(cls, raw: Any) -> type[Self]:
        """The class that reads a table, where that depends on what is in it."""
        return cls

    @classmethod
    def read(cls, raw: Any, without: tuple[str, ...] = ()) -> Self:
        """The record that a table of typed values describes. The keys in `without` are refused."""
        values, slots = {}, slots_of(cls, without)
        for key, value in keyed(raw).items():
            if key not in slots:
                raise unknown("key", key, slots)
            values[key] = slots[key].field.read_at(key, value)
        for key, (field, default) in slots.items():
            if default is REQUIRED and key not in values:
                raise InputError(f'"{field.label}" is missing, and needs a value.', key)
        record = cls(**values)
        record.validate()
        return record

    def write(self) -> dict[str, Any]:
        """The table that `read` turns back into this record. Defaults are left out."""
        values = ((key, slot, getattr(self, key)) for key, slot in slots_of(type(self)).items())
        return {key: slot.field.write(value) for key, slot, value in values if value != slot.default}


class Slot(NamedTuple):
    field: Field
    default: Any


_SLOTS: dict[tuple[type, tuple[str, ...]], dict[str, Slot]] = {}


def slots_of(record: type[Any], without: tuple[str, ...] = ()) -> dict[str, Slot]:
    """Each key that a record reads, with its field and default."""
    if (record, without) in _SLOTS:
        return _SLOTS[record, without]
    hints = get_type_hints(record, include_extras=True)
    names, defaults = record.__struct_fields__, record.__struct_defaults__
    padded = (REQUIRED,) * (len(names) - len(defaults)) + defaults
    keys = [name for name in names if hasattr(hints[name], "__metadata__") and name not in without]
    slots = _SLOTS[record, without] = {
        key: Slot(*hints[key].__metadata__[-1].in_record(record, padded[names.index(key)]))
        for key in sorted(keys, key=record.last_keys.__contains__)
    }
    return slots


def forget_slots(book: Any) -> None:
    """For a game that is made again, whose records' fields may have changed with it."""
    for key in [key for key in _SLOTS if getattr(key[0], "book", None) is book]:
        del _SLOTS[key]


def keyed(raw: Any) -> dict[str, Any]:
    """A table whose keys have lost their letter case, spaces and hyphens."""
    if isinstance(raw, Record):
        return raw.write()
    if not isinstance(raw, Mapping):
        raise InputError(f"This should be a table of keys, not {quoted(raw)}.")
    keys = {}
    for typed, value in raw.items():
        key = plain(str(typed)).replace(" ", "_").replace("-", "_")
        if key in keys:
            raise InputError(f"The key {quoted(key)} is given twice. Keep one.")
        if value is not None:
            keys[key] = value
    return keys


class Part(Field):
    """A record inside another, less any keys that mean nothing there."""

    def __init__(self, label: str, record: type[Record], *, without: tuple[str, ...] = (), hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.record, self.without = record, without

    def shape(self, raw: Any) -> type[Record]:
        """The class of record that `raw` describes."""
        return self.record.shape_for(raw)

    def read(self, raw: Any) -> Any:
        return self.record.read(raw, self.without)

    def write(self, value: Record) -> dict[str, Any]:
        return value.write()


class Tagged(Part):
    """One of several records, told apart by the key `tag`. Each names itself in a class variable of that name."""

    def __init__(
        self, label: str, tag: str, records: Mapping[type[Record], str], *, without: tuple[str, ...] = ()
    ) -> None:
        super().__init__(label, next(iter(records), Record), without=without)
        self.tag = tag
        self.elsewhere: Callable[[Any], str] = lambda name: ""  # what more to say of a kind that it does not have
        self.records = {getattr(record, tag): record for record in records}
        self.choice = Choice(label, {getattr(record, tag): words for record, words in records.items()})

    def add(self, record: type[Record], words: str) -> None:
        self.records[getattr(record, self.tag)] = record
        self.choice.add(getattr(record, self.tag), words)

    def less(self, *keys: str) -> "Tagged":
        """The same kinds, and any that are added later, without some keys."""
        view = copy(self)
        view.without = keys
        return view

    def shape(self, raw: Any) -> type[Record]:
        if isinstance(raw, Record):
            return type(raw)
        keys = keyed(raw)
        if self.tag not in keys:
            raise InputError(f"This is missing. Give one of: {', '.join(self.records)}.", self.tag)
        try:
            return self.records[self.choice.read(keys[self.tag])]
        except InputError as error:
            raise InputError(error.reason + self.elsewhere(keys[self.tag]), self.tag) from None

    def read(self, raw: Any) -> Any:
        return self.shape(raw).read({key: value for key, value in keyed(raw).items() if key != self.tag}, self.without)

    def write(self, value: Record) -> dict[str, Any]:
        return {self.tag: getattr(value, self.tag), **value.write()}


class Many(Field):
    """A list of records."""

    def __init__(self, label: str, item: Part, *, most: int, hint: str = "") -> None:
        super().__init__(label, hint=hint)
        self.item, self.most = item, most

    def read(self, raw: Any) -> tuple[Any, ...]:
        if not isinstance(raw, list | tuple):
            raise InputError("This should be a list of tables, each under a heading in [[double brackets]].")
        if len(raw) > self.most:
            raise InputError(f"There are {len(raw):,} of these. Cut them to {self.most:,}.")
        return tuple(self.item.read_at(number, each) for number, each in enumerate(raw, 1))

    def write(self, value: tuple[Record, ...]) -> list[dict[str, Any]]:
        return [self.item.write(each) for each in value]


class Input(NamedTuple):
    """One value somewhere inside a record. Lists count from 1, as in `events.1.height`."""

    path: str
    label: str
    field: Field
    value: Any

    def __repr__(self) -> str:
        return f"{self.path} = {self.field.show(self.value)}"


def inputs_of(
    record: Record, path: str = "", owner: str = "", without: tuple[str, ...] = (), inner: list[str] | None = None
) -> Iterator[Input]:
    """Every single value that is set in a record, however deep.

    A label names the outermost and the innermost of the lists' items that hold it. `inner` has the first, and then
    each name that has been used within it.
    """
    for key, (field, _) in slots_of(type(record), without).items():
        value = getattr(record, key)
        if value is None or field.hidden:
            continue
        if isinstance(field, Part):
            yield from inputs_of(value, f"{path}{key}.", owner, field.without, inner)
        elif isinstance(field, Many) and inner is not None:
            for number, each in enumerate(value, 1):
                inner.append(heading := each.tell("within") or each.heading() or field.item.label)
                name = heading if inner.count(heading) == 1 else f"{heading} ({inner.count(heading)})"
                yield from inputs_of(each, f"{path}{key}.{number}.", f"{inner[0]}{name}: ", inner=inner)
        elif isinstance(field, Many):
            headings = [each.heading() or field.item.label for each in value]
            for number, (each, heading) in enumerate(zip(value, headings, strict=True), 1):
                name = heading if headings.count(heading) == 1 else f"{heading} ({number})"
                yield from inputs_of(each, f"{path}{key}.{number}.", f"{name}: ", inner=[f"{name}: "])
        else:
            yield Input(path + key, owner + field.label, field, value)


def unlabelled(record: Any) -> Any:
    """A copy without its titles and the names that no rule reads, so that changing them changes no question."""
    changes, values = {}, msgspec.structs.asdict(record)  # which no watch takes for a reading
    for key, (field, default) in slots_of(type(record)).items():
        if (value := values[key]) == default:
            continue
        if type(field) is Text or isinstance(field, IdField):
            changes[key] = default
        elif isinstance(field, Many):
            changes[key] = tuple(map(unlabelled, value))
    return replace(record, **changes)


def has_path(holder: Any, path: str) -> bool:
    """Whether a record has a place for a value at `path`, even one that is left blank."""
    for key in path.split("."):
        if isinstance(holder, tuple) and int(key) <= len(holder):
            holder = holder[int(key) - 1]
        elif isinstance(holder, Record) and key in slots_of(type(holder)):
            holder = getattr(holder, key)
        else:
            return False
    return True


def _inside(holder: Any, key: str) -> Any:
    return holder[int(key) - 1] if isinstance(holder, tuple) else getattr(holder, key)


def holder_of(record: Record, path: str) -> tuple[Record, str]:
    """The record that holds the value at `path`, and its key there."""
    *way, key = path.split(".")
    return reduce(_inside, way, record), key


def with_value(holder: Any, path: str, value: Any) -> Any:
    """A copy of a record with the value at `path` replaced. Every record on the way is checked again."""
    key, _, rest = path.partition(".")
    value = with_value(_inside(holder, key), rest, value) if rest else value
    if isinstance(holder, tuple):
        return (*holder[: int(key) - 1], value, *holder[int(key) :])
    changed = replace(holder, **{key: value})
    changed.validate()
    return changed
