"""A designer's own table of height to falling damage."""

import re
from typing import Any

from hazards_core.errors import InputError, quoted
from hazards_core.schema.fields import Field, Height, Whole, native

Rows = tuple[tuple[int, int], ...]
MOST_ROWS = 100
MOST_DAMAGE = 1_000_000


class FallTable(Field):
    """Rows of height and damage: `[[10, 5], [20, 15]]` in a file, `10: 5, 20: 15` in a form."""

    multiline = True
    how_to_type = "Type rows as height: damage"
    caveat = "Past the last row, the damage for distance stops growing."

    def presets(self) -> dict[str, Any]:
        return {"triangular": self.write(triangular()), "doubling": self.write(doubling())}

    def read(self, raw: Any) -> Rows:
        raw = native(raw)
        if isinstance(raw, str):
            raw = [
                re.split("[:=]", row) for row in re.split(r"[;\n]|,(?!\d{3}\b(?!\s*\w*\s*[:=]))", raw) if row.strip()
            ]
        if not isinstance(raw, list | tuple) or not all(isinstance(row, list | tuple) and len(row) == 2 for row in raw):
            raise InputError('Give rows of height and damage, such as "10: 5, 20: 15, 30: 30".')
        if len(raw) > MOST_ROWS:
            raise InputError(f"Cut the table to {MOST_ROWS} rows.")
        rows: dict[int, int] = {}
        for height, damage in raw:
            feet = Height("Height").read(height)
            if feet in rows:
                raise InputError(f"The height {quoted(height)} has two rows. Keep one.")
            rows[feet] = Whole("Damage", 0, MOST_DAMAGE).read(damage)
        return tuple(sorted(rows.items()))

    def write(self, value: Rows) -> str:
        return ", ".join(f"{feet}: {damage}" for feet, damage in value)

    def show(self, value: Rows) -> str:
        return self.write(value) or "none"


def triangular(first: int = 5, every: int = 10, rows: int = 20) -> Rows:
    """Each stretch of the drop hurts `first` more than the one before: 5, 15, 30, 50."""
    return tuple((every * row, first * row * (row + 1) // 2) for row in range(1, rows + 1))


def doubling(first: int = 5, every: int = 10, rows: int = 12) -> Rows:
    """Each stretch of the drop doubles the damage: 5, 10, 20, 40."""
    return tuple((every * row, first * 2 ** (row - 1)) for row in range(1, rows + 1))
