"""Columns that show as a table."""

import html
import math
from typing import Any

import numpy.typing as npt

# A longer table shows half as many of its first rows, and of its last.
MOST_ROWS_SHOWN = 40
DIGITS_SHOWN = 6


class Table(dict[str, npt.NDArray[Any]]):
    """A dict of NumPy columns of one length. It prints as a table, and shows as one in a notebook.

    `pandas.DataFrame` takes it as it is.
    """

    __slots__ = ()

    def _rows(self) -> list[list[str]]:
        """The header and then the rows that are shown, as text."""
        length = min(map(len, self.values()), default=0)
        half = MOST_ROWS_SHOWN // 2
        shown = range(length) if length <= MOST_ROWS_SHOWN else [*range(half), None, *range(-half, 0)]
        body = [
            ["…" if row is None else _text(column[row].item()) for column in self.values()] for row in shown
        ]
        return [list(self), *body]

    def __str__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)

    def _repr_html_(self) -> str:
        header, *body = self._rows()
        rows = "".join(_html_row("td", row) for row in body)
        table = f"<table><thead>{_html_row('th', header)}</thead><tbody>{rows}</tbody></table>"
        return f'<div style="overflow-x: auto; white-space: nowrap">{table}</div>'


def _text(value: object) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.{DIGITS_SHOWN}g}"
    return str(value)


def _html_row(tag: str, fields: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(field)}</{tag}>" for field in fields) + "</tr>"
