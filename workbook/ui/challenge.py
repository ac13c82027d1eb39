"""Things to try, which a page can see that the reader has done."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hazards_core.schema.documents import FORMAT

from .component import Component


class Challenge(NamedTuple):
    """Browsers keep its `name`. `is_met` is given the page's inputs and its view of them."""

    name: str
    words: str
    is_met: Callable[[Any, dict[str, Any]], Any]


class Checklist(Component):
    """Which of its page's `challenges` the reader has met."""

    def ticked(self) -> list[str]:
        """In any chapter."""
        return list((self.stored.get("challenges") or {}).get("met", []))

    def tick(self) -> None:
        """After the reader's own change."""
        page, ticked = self.page, self.ticked()
        if page.error or page.tasks.refining:
            return
        unmet = [each for each in page.challenges if f"{page.slug}.{each.name}" not in ticked]
        if met := [f"{page.slug}.{each.name}" for each in unmet if each.is_met(page.inputs, page.context)]:
            self.stored.keep("challenges", {"format": FORMAT, "met": [*ticked, *met]})

    def on_untick(self) -> None:
        others = [name for name in self.ticked() if not name.startswith(f"{self.page.slug}.")]
        self.stored.keep("challenges", {"format": FORMAT, "met": others})
