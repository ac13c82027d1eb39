"""How a result shows itself: in a terminal, in a notebook, and to numpy and pandas."""

from collections.abc import Iterable
from html import escape
from importlib import import_module
from typing import Any

from hazards_core.engine.chance import Chance

from .fields import Field
from .times import Time

Columns = dict[str, list[Any]]


def text_table(rows: Iterable[Iterable[Any]]) -> list[str]:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def html_table(title: str, rows: Iterable[Iterable[Any]], notes: Iterable[str] = ()) -> str:
    """Each chance gets a bar."""

    def cell(value: Any) -> str:
        meter = f'<meter value="{float(value):.3f}"></meter> ' if isinstance(value, Chance) else ""
        return f'<td style="text-align:left;padding:0.2em 0.6em">{meter}{escape(str(value))}</td>'

    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    after = "".join(f"<p><em>{escape(note)}</em></p>" for note in notes)
    return f"<p><strong>{escape(title)}</strong></p><table>{body}</table>{after}"


def column(name: str, values: Iterable[Any], field: Field | None = None) -> Columns:
    """Plain values under a name. A time is in ticks of its clock, and has a second column in days."""
    plain = [float(value) if isinstance(value, float) else value for value in values]
    if not isinstance(field, Time):
        return {name: plain}
    return {name: plain, f"{name}_days": [None if value is None else value / field.day for value in plain]}


def as_array(values: Any, dtype: Any = None) -> Any:
    """Nested lists of numbers as an array, with NaN for None."""
    return import_module("numpy").array(values, dtype=dtype or float)  # here, so that pages start without numpy


class Shown:
    """A result that reads as a sentence and a small table, in a terminal or in JupyterLab."""

    def sentence(self) -> str:
        raise NotImplementedError

    def rows(self) -> list[tuple[Any, ...]]:
        return []

    def caveats(self) -> list[str]:
        """What a reader must know before trusting it."""
        return []

    def columns(self) -> Columns:
        """Its numbers, as named columns of equal length."""
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """Its numbers as a DataFrame. A time is in rounds, with a second column in days."""
        try:
            pandas = import_module("pandas")
        except ModuleNotFoundError:
            raise ModuleNotFoundError('This needs pandas. Install the "lab" extra: pip install ".[lab]"') from None
        return pandas.DataFrame(self.columns())

    def __repr__(self) -> str:
        return "\n".join([self.sentence(), *text_table(self.rows()), *self.caveats()])

    def _repr_html_(self) -> str:
        return html_table(self.sentence(), self.rows(), self.caveats())


class Several(list[Any]):
    """A list of results, which shows each in turn."""

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return "".join(each._repr_html_() for each in self)
