"""The tables at the top of the GM's sheet."""

from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import LARGEST, SMALLEST
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.hazards.drains import rule_of
from hazards_core.immortal_legacy.quantities import duration
from hazards_core.schema.fields import signed
from hazards_core.schema.rulebook import HOUSE_RULE, Overlay

from ..games import SIGNS, SheetParts
from ..ui.render import render

OUR_MODELS = ("fate.plan", "disease.outbreak")
DRAIN = "{}. Grace: {}. The first DL is {}, and changes by {} every {}. A failure is a {}."


def _starred(cell: object, changed: bool) -> str:
    return f"{cell} {SIGNS[HOUSE_RULE]}" if changed else str(cell)


def _drain_row(what: str, house: Overlay) -> tuple[str, ...]:
    numbers = getattr(BOOK.under(house), what)
    grace = ["held breath"] if what == "suffocating" else []
    if numbers.grace:
        grace.append(duration(numbers.grace))
    cells = {
        "grace": " + ".join(grace) or "none",
        "dl": BOOK.show(f"{what}.dl", house),
        "step": signed(numbers.step),
        "interval": duration(numbers.interval),
        "lethal": "mark" if numbers.lethal else "stage",
    }
    return BOOK.groups[what], *(_starred(cell, f"{what}.{name}" in dict(house)) for name, cell in cells.items())


def _sizes(house: Overlay) -> list[tuple[str, str]]:
    rows = zip(
        range(SMALLEST, LARGEST + 1), BOOK.under(house).body.hp_by_size, BOOK.values.body.hp_by_size, strict=True
    )
    return [(signed(size) if size else "0", _starred(hp, hp != usual)) for size, hp, usual in rows]


def sheet_parts(house: Overlay) -> SheetParts:
    drains = [_drain_row(what, house) for what in DRAINS]
    return SheetParts(
        [*OUR_MODELS, *map(rule_of, DRAINS), *([] if "fall.table" in dict(house) else ["fall.table"])],
        render("immortal_legacy/sheet.html", drains=drains, sizes=_sizes(house)),
        [DRAIN.format(*row) for row in drains],
    )
