"""The variants that a reader keeps in the browser's store."""

from contextlib import suppress
from itertools import count

from hazards_core.analysis.variant import NAME, Variant
from hazards_core.errors import InputError
from hazards_core.schema.names import plain

from .store import Store

PREFIX = "variant:"


class KeptVariants:
    """Each is stored as its file's table, format and all, under a key of its own.

    So a tab writes only the variant that it changed, and can never put back a list that lacks another tab's.
    """

    def __init__(self, store: Store) -> None:
        self.store = store

    def all(self) -> list[Variant]:
        """By name. One that does not read, such as a later release's, is passed over and left where it is."""
        keys = sorted(key for key in self.store.own if key.startswith(PREFIX))
        return [variant for key in keys if (variant := self.get(key.removeprefix(PREFIX)))]

    def get(self, name: str) -> Variant | None:
        with suppress(InputError):
            return self.store.read(PREFIX + plain(name), Variant.read)  # type: ignore[no-any-return]
        return None

    def is_taken(self, name: str) -> bool:
        return self.store.own.get(PREFIX + plain(name)) is not None

    def put(self, variant: Variant) -> None:
        self.store.keep(PREFIX + plain(variant.name), variant.document())

    def remove(self, name: str) -> None:
        self.store.keep(PREFIX + plain(name), None)

    def named_apart(self, variant: Variant) -> Variant:
        """With a number after its name, if a different variant has that name."""
        renamed, numbers = variant, count(2)
        while self.is_taken(renamed.name) and self.get(renamed.name) != renamed:
            ending = f" {next(numbers)}"
            renamed = variant.named(variant.name[: NAME.longest - len(ending)] + ending)
        return renamed

    def add(self, variant: Variant) -> Variant:
        """Keep it without overwriting anything. Gives it back under the name that it got."""
        variant = self.named_apart(variant)
        self.put(variant)
        return variant
