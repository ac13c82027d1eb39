"""The GM's reference sheet, made from the rule data."""

from typing import Any

from hazards_core.immortal_legacy.book import BOOK as LEGACY
from hazards_core.immortal_legacy.character import LARGEST, SMALLEST
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.hazards.drains import rule_of
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.schema.fields import signed
from hazards_core.schema.rulebook import HOUSE_RULE, Overlay

from ..chapters import CHAPTERS
from ..timeline.shelving import Shelving
from ..ui.any_game import GameInputs, for_each_game
from ..ui.page import Page
from ..ui.widget import PageWidget

# Rules about the workbook's own models, which nobody needs at the table.
OFF_THE_SHEET = ("fate.plan", "disease.outbreak", "journey.sample", "journey.guide")
SIGNS = {"ruling": "†", HOUSE_RULE: "★"}


def _starred(cell: object, changed: bool) -> str:
    return f"{cell} {SIGNS[HOUSE_RULE]}" if changed else str(cell)


def _drain_row(what: str, house: Overlay) -> tuple[str, ...]:
    numbers = getattr(LEGACY.under(house), what)
    grace = ["held breath"] if what == "suffocating" else []
    if numbers.grace:
        grace.append(duration(numbers.grace))
    cells = {
        "grace": " + ".join(grace) or "none",
        "dl": LEGACY.show(f"{what}.dl", house),
        "step": signed(numbers.step),
        "interval": duration(numbers.interval),
        "lethal": "mark" if numbers.lethal else "stage",
    }
    return LEGACY.groups[what], *(_starred(cell, f"{what}.{name}" in dict(house)) for name, cell in cells.items())


def _sizes(house: Overlay) -> list[tuple[str, str]]:
    rows = zip(
        range(SMALLEST, LARGEST + 1), LEGACY.under(house).body.hp_by_size, LEGACY.values.body.hp_by_size, strict=True
    )
    return [(signed(size) if size else "0", _starred(hp, hp != usual)) for size, hp, usual in rows]


class SheetModel(Page[GameInputs]):
    slug = "sheet"
    shape = for_each_game(GameInputs)
    shelf = Shelving()
    signs = SIGNS

    def view(self, inputs: GameInputs) -> dict[str, Any]:
        book, house = inputs.book, inputs.house_rules
        skipped = [*OFF_THE_SHEET, *map(rule_of, DRAINS), *([] if "fall.table" in dict(house) else ["fall.table"])]
        sections: dict[str, list[tuple[str, str, str]]] = {}
        for rule in book.rules.values():
            if rule.id not in skipped:
                sections.setdefault(rule.page, []).append(
                    (rule.name, book.fill(rule.text, house), book.label(rule.id, house))
                )
        return {
            "headline": f"The sheet for {book.title}.",
            "topics": {slug: sections[slug] for slug in CHAPTERS if slug in sections},
            "drains": [_drain_row(what, house) for what in DRAINS] if book is LEGACY else [],
            "sizes": _sizes(house) if book is LEGACY else [],
            # All are listed, since some numbers are in no rule's text.
            "changed": [(book.name(key), book.show(key, house), book.show(key)) for key, _ in house],
        }

    def own_lines(self, wait: bool) -> list[str] | None:
        rules = self.inputs.rules_of(LEGACY.game)
        return self.shelf.task(
            rules, lambda shelf, name: shelf.things[name].stat_line(LEGACY.under(rules)), wait
        ).result

    def summary(self) -> str:
        drain = "{}. Grace: {}. The first DL is {}, and changes by {} every {}. A failure is a {}."
        return "\n".join([super().summary(), *(drain.format(*row) for row in self.context["drains"])])


class SheetPage(PageWidget):
    model = SheetModel
