"""The variants that a reader keeps in the browser's store."""

from contextlib import suppress
from itertools import count

from hazards_core.analysis.variant import KIND, NAME, Variant
from hazards_core.errors import InputError
from hazards_core.schema.names import plain

from .store import Collection, Store


class KeptVariants(Collection):
    """Each is stored as its file's document, and its name is its id."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, KIND, Variant.read)

    def key(self, id: str = "") -> str:
        return super().key(plain(id))

    def all(self) -> list[Variant]:
        return [variant for name in sorted(self.by_id()) if (variant := self.named(name))]

    def named(self, name: str) -> Variant | None:
        """One that does not read, such as a later release's, is passed over and left where it is."""
        with suppress(InputError):
            return self.read(name)  # type: ignore[no-any-return]
        return None

    def is_taken(self, name: str) -> bool:
        return self.store.own.get(self.key(name)) is not None

    def put(self, variant: Variant) -> None:
        self.store.keep(self.key(variant.name), variant.document())

    def add(self, variant: Variant) -> Variant:
        """Keep it, with a number after its name if a different variant has that name. Gives it back as it was kept."""
        renamed, numbers = variant, count(2)
        while self.is_taken(renamed.name) and self.named(renamed.name) != renamed:
            ending = f" {next(numbers)}"
            renamed = variant.named(variant.name[: NAME.longest - len(ending)] + ending)
        self.put(renamed)
        return renamed
