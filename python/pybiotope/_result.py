"""What a sweep has found."""

from __future__ import annotations

import html
import json
import os
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _arguments, _native
from ._table import Table
from ._types import Names, Texts, Whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A warning has no more of a table's notes than this.
MOST_NOTES_TOLD = 8


class Result:
    """What `sweep` or `merge` has found. It prints and shows as its summary, and can be pickled.

    Each `Table` is a dict of NumPy columns, named as in the command line's CSV files, and
    `pandas.DataFrame` takes it as it is. A blank in those files is NaN here, so a time that may never
    come is a float. A table that was not asked for has its columns, and no rows.

    Attributes:
        rows: A row for each run.
        summary: A row for each point, with means, probabilities and their errors. Its "error_method" is
            "independent" or "batches". It is blank, as the errors are, where a point has fewer than 8
            batches: then merge all the shards, or extend the sweep.
        series: A row for each point and each turn that `every` picks.
        correlation: A row for each point and distance, with the mean of C(r).
        spectrum: A row for each point and wave number, with the mean of S(k).
        patches: A row for each point, species and size, with the mean number of such patches in a run.
    """

    __slots__ = (
        "_beside",
        "_findings",
        "_tables",
        "correlation",
        "patches",
        "rows",
        "series",
        "spectrum",
        "summary",
    )

    def __init__(self, tables: _native.Tables, beside: dict[str, bytes] | None) -> None:
        self._tables = tables
        # The files of the settings and the sums, by their endings, as far as they are known.
        self._beside = beside or {}
        self._findings: _native.Findings | None = None
        self.rows = _table(tables["rows"])
        self.summary = _table(tables["summary"])
        self.series = _table(tables["series"])
        self.correlation = _table(tables["correlation"])
        self.spectrum = _table(tables["spectrum"])
        # A pickle of version 1 has no table of patches.
        self.patches = _table(tables.get("patches", b"state,size,patches\n"))

    @property
    def seed(self) -> int | None:
        """The seed that was given or drawn. A shard with no runs has none."""
        return int(self.rows["seed"][0]) if len(self.rows["seed"]) else None

    def crossings(self, y: Names | None = None, *, x: str | None = None) -> Table:
        """Where the curves of each two successive sizes cross, with 95% intervals, as `--crossings` gives.

        Curves that do not cross have a row of NaN, and those that cross more than once have a row for each
        place. A warning tells of both. A crossing holds for these sizes and turns, and is not yet the limit
        of a large world.

        Args:
            y: A column of the summary, such as "m_binder", or several. Unless told, it is that of `plot`.
            x: The parameter along which the curves lie. Unless told, it is that with the most values.
        """
        return _with_notes(*self._found().crossings(_asked(y, _arguments.word_fields(x=x))))

    def slopes(self, y: Names | None = None, *, slope: tuple[Whole, Whole]) -> Table:
        """Each point's exponent against the turn, with its standard error, as `--slopes` gives.

        >>> result = sweep("voter", sizes=[(999, 1)], turns=99, runs=64, seed=1, measures="interface", every=9)
        >>> result.slopes("interface", slope=(9, 99))["slope"].round(1).tolist()
        [-0.5]

        Args:
            y: A state, a measure or "surviving", or several. Unless told, it is the first measure, or else
                the first species.
            slope: (FROM, TO), the turns of the series between which to fit.
        """
        return _with_notes(*self._found().slopes(_asked(y, [], slope=slope)))

    def plot(
        self,
        y: Names | None = None,
        *,
        x: str | None = None,
        kind: Literal["curve", "series", "ternary", "times", "patches"] | None = None,
        crossings: bool = False,
        slope: tuple[Whole, Whole] | None = None,
        log_axes: Literal["x", "y", "xy", "none"] | None = None,
        title: str | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
        figure_size: tuple[Whole, Whole] | None = None,
        ax: Axes | Sequence[Axes] | None = None,
    ) -> Any:
        """Draws the figure of `--plot` with matplotlib, and returns its axes: one, or an array of several.

        Args:
            y: What to plot, such as "m_binder" or ["CO_avg", "O_avg"]. Those of different kinds get axes of
                their own, unless `y_label` or a single `ax` is given.
            x: What a curve is drawn against: a parameter, "mobility", "size" or "cells".
            kind: "curve" unless told, or with `slope` a "series". Two parameters that vary give heat maps.
            crossings: Marks where the curves of successive sizes cross. Binder cumulants always have that.
            slope: (FROM, TO) fits and draws a power law between those turns.
            log_axes: Unless told, those that suit the data.
            title: In place of ours. An empty one leaves out the caption too.
            x_label: In place of ours.
            y_label: In place of ours.
            figure_size: (width, height) of a new figure, in pixels.
            ax: The axes to draw on, one for each panel. Without them it makes a new figure.

        Raises:
            ImportError: If matplotlib is not installed.
        """
        try:
            from . import _plot
        except ModuleNotFoundError as error:
            raise ImportError("Result.plot needs matplotlib: pip install matplotlib") from error
        given = _plot.checked_axes(ax, figure_size)
        words = {
            "x": x,
            "kind": kind,
            "log_axes": log_axes,
            "title": title,
            "x_label": x_label,
            "y_label": y_label,
        }
        texts = [(name.replace("_", "-"), value) for name, value in _arguments.word_fields(**words)]
        size = None if figure_size is None else _arguments.pair("figure_size", figure_size, "(width, height)")
        texts += [] if size is None else [("figure-size", f"{size[0]}x{size[1]}")]
        asked = _asked(y, texts, crossings=_arguments.flag("crossings", crossings), slope=slope)
        figure = json.loads(self._found().figure(asked))
        if given is not None and len(given) == 1 < len(figure["panels"]) and y_label is None:
            # With one label, all curves share one vertical axis.
            asked["texts"].append(("y-label", ", ".join(dict.fromkeys(_plot.y_labels(figure)))))
            figure = json.loads(self._found().figure(asked))
        return _plot.draw(figure, given, size)

    def _write(self, rows: str) -> str:
        """Writes the file of its `rows` and those beside it, and returns that name."""
        for ending, contents in {**self._beside, "": self._tables["rows"]}.items():
            Path(rows + ending).write_bytes(contents)
        return rows

    def _found(self) -> _native.Findings:
        if self._findings is None:
            with tempfile.TemporaryDirectory() as folder:
                self._findings = _native.Findings(self._write(os.path.join(folder, "rows.csv")))
        return self._findings

    def __reduce__(self) -> tuple[type[Result], tuple[_native.Tables, dict[str, bytes]]]:
        return Result, (self._tables, self._beside)

    def _caption(self) -> str:
        runs, points = len(self.rows["run"]), len(self.summary["runs"])
        lacks_errors = "" in self.summary["error_method"].tolist()
        caveat = "; some errors are blank, since they need 8 batches" if lacks_errors else ""
        return f"{_counted(runs, 'run')} at {_counted(points, 'point')}, seed {self.seed}{caveat}"

    def __repr__(self) -> str:
        return f"<Result: {self._caption()}>"

    def __str__(self) -> str:
        return f"{self.summary}\n{self._caption()}"

    def _repr_html_(self) -> str:
        return f"{self.summary._repr_html_()}<div>{html.escape(self._caption())}</div>"


def _table(csv: bytes) -> Table:
    return Table(_native.columns(csv))


def _with_notes(csv: bytes, notes: list[str]) -> Table:
    if notes:
        rest = (
            [f"the like holds for {len(notes) - MOST_NOTES_TOLD} more"]
            if len(notes) > MOST_NOTES_TOLD
            else []
        )
        warnings.warn("\n".join([*notes[:MOST_NOTES_TOLD], *rest]), stacklevel=3)
    return _table(csv)


def _asked(
    y: object, texts: Texts, *, crossings: bool = False, slope: Iterable[Whole] | None = None
) -> _native.AnalysisArgs:
    turns = None if slope is None else _arguments.pair("slope", slope, "(FROM, TO)")
    return {
        "texts": texts + _arguments.name_fields("y", "y", y),
        "crossings": crossings,
        "slope": None if turns is None else f"{turns[0]}:{turns[1]}",
    }


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
