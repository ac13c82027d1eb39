"""The GM's reference sheet, made from the rule data."""

from typing import Any

from hazards_core.engine.fields import signed
from hazards_core.immortal_legacy.character import LARGEST, SMALLEST
from hazards_core.immortal_legacy.drains import DRAINS, rule_of
from hazards_core.immortal_legacy.quantities import duration

from ..both_games import LEGACY, BothGames, Games
from ..chapters import CHAPTERS

# Rules about the workbook's own models, which nobody needs at the table.
OFF_THE_SHEET = ("fate.plan", "disease.outbreak", "journey.sample", "journey.guide")
SIGNS = {"ruling": "†", "house rule": "★"}


class SheetPage(BothGames[Games]):
    slug = "sheet"
    shape = Games
    signs = SIGNS

    def view(self, inputs: Games) -> dict[str, Any]:
        book, house = inputs.book, inputs.house_rules
        skipped = [*OFF_THE_SHEET, *map(rule_of, DRAINS), *([] if "fall.table" in dict(house) else ["fall.table"])]
        sections: dict[str, list[tuple[str, str, str]]] = {}
        for rule in book.rules.values():
            if rule.id not in skipped:
                sections.setdefault(rule.page, []).append(
                    (rule.name, book.fill(rule.text, house), book.label(rule.id, house))
                )
        view: dict[str, Any] = {
            "headline": f"The sheet for {book.title}.",
            "topics": {slug: sections[slug] for slug in CHAPTERS if slug in sections},
            "drains": [],
            "sizes": [],
        }
        if book is LEGACY:
            rules = LEGACY.under(house)
            view["sizes"] = list(
                zip(
                    (signed(size) if size else 0 for size in range(SMALLEST, LARGEST + 1)),
                    rules.body.hp_by_size,
                    strict=True,
                )
            )
            for what in DRAINS:
                numbers = getattr(rules, what)
                grace = (
                    "held breath"
                    if what == "suffocating" and not numbers.grace
                    else duration(numbers.grace)
                    if numbers.grace
                    else "none"
                )
                name = (
                    book.groups[what] + " " + SIGNS["house rule"] * any(key.startswith(f"{what}.") for key, _ in house)
                )
                view["drains"].append(
                    (
                        name,
                        grace,
                        numbers.dl,
                        f"+{numbers.step}",
                        duration(numbers.interval),
                        "mark" if numbers.lethal else "stage",
                    )
                )
        return view

    def summary(self) -> str:
        return "\n".join([self.context["headline"], *(", ".join(map(str, row)) for row in self.context["drains"])])
