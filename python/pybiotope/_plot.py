"""Draws with matplotlib a figure that the controller has laid out, in `figure/description.rs`.

Only `Result.plot` imports this module, so that nothing else needs matplotlib.
"""

import math
import textwrap
from typing import Any, TypeAlias

import matplotlib.pyplot as plt
import numpy as np
import numpy.typing as npt
from matplotlib.axes import Axes

from . import _arguments

# A part of the controller's JSON.
Part: TypeAlias = dict[str, Any]

# In inches: one chart, the height that each further one adds, and one heat map with its colour bar.
CHART_SIZE = (7.0, 4.6)
HEIGHT_OF_A_CHART = 2.2
HEAT_MAP_SIZE = (5.4, 4.4)
# A caption's lines have so many letters for each inch of their axes.
LETTERS_AN_INCH = 17
# The controller's lengths are pixels, and matplotlib's are points.
POINTS_A_PIXEL = 0.75
MARKERS_A_LINE = 8
TRIANGLE = np.array([[0.5, math.sqrt(3) / 2], [0.0, 0.0], [1.0, 0.0]])


def checked_axes(ax: object, figure_size: object) -> list[Axes] | None:
    if ax is None:
        return None
    if figure_size is not None:
        raise ValueError("figure_size is for a new figure, so it cannot be used with ax")
    listed = list(np.ravel(np.array(ax, dtype=object)))
    if not listed or not all(isinstance(axes, Axes) for axes in listed):
        raise _arguments.wrong_type("ax", "matplotlib's Axes, or a list of them", ax)
    return listed


def y_labels(figure: Part) -> list[str]:
    return [panel["y"]["label"] for panel in figure["panels"]]


def draw(figure: Part, given: list[Axes] | None, pixels: tuple[int, int] | None) -> Axes | npt.NDArray[Any]:
    """Draws each panel on one of the `given` axes, or else in a new figure."""
    panels = figure["panels"]
    if given is not None and len(given) != len(panels):
        raise ValueError(
            f"this figure has {len(panels)} panels, so ax must be as many axes, not {len(given)}"
        )
    all_axes = _new_axes(panels, pixels) if given is None else given
    for panel, axes in zip(panels, all_axes, strict=True):
        {"chart": _draw_chart, "heat map": _draw_heat_map, "ternary": _draw_ternary}[panel["kind"]](
            panel, axes
        )
        if given is None and panel["kind"] == "chart":
            axes.label_outer()
    _draw_heading(figure, all_axes, is_whole_figure=given is None)
    return all_axes[0] if len(all_axes) == 1 else np.array(all_axes)


def _new_axes(panels: list[Part], pixels: tuple[int, int] | None) -> list[Axes]:
    count = len(panels)
    if panels[0]["kind"] == "heat map":
        columns = count if count <= 3 else math.isqrt(count - 1) + 1
        rows = math.ceil(count / columns)
        inches = (HEAT_MAP_SIZE[0] * columns, HEAT_MAP_SIZE[1] * rows + 0.5)
    else:
        rows, columns = count, 1
        inches = (CHART_SIZE[0], CHART_SIZE[1] + HEIGHT_OF_A_CHART * (count - 1))
    dots = plt.rcParams["figure.dpi"]
    figure = plt.figure(
        figsize=inches if pixels is None else (pixels[0] / dots, pixels[1] / dots), layout="constrained"
    )
    grid = figure.add_gridspec(rows, columns)
    return [figure.add_subplot(grid[index]) for index in range(count)]


def _draw_heading(figure: Part, all_axes: list[Axes], *, is_whole_figure: bool) -> None:
    """A new figure has the title and the caption. Among a user's axes, the first has the title and any caution."""
    canvas = all_axes[0].figure
    if not is_whole_figure:
        lines = [figure["title"], all_axes[0].get_title(), figure["caution"]]
        all_axes[0].set_title("\n".join(filter(None, lines)))
        return
    if figure["title"]:
        canvas.suptitle(figure["title"])
    width = round(LETTERS_AN_INCH * canvas.bbox.width / canvas.dpi)
    lines = [*figure["caption"].splitlines(), figure["caution"]]
    caption = "\n".join(textwrap.fill(line, width) for line in lines if line)
    if caption:
        canvas.supxlabel(caption, fontsize="x-small", color="0.3", parse_math=False)


def _set_axes(panel: Part, axes: Axes) -> None:
    for name in "xy":
        scale = "log" if panel[name]["is_logarithmic"] else "linear"
        axes.set(**{f"{name}label": panel[name]["label"], f"{name}scale": scale})


def _style(pen: Part) -> dict[str, Any]:
    # Matplotlib's dashes are in units of the line's width.
    dashes = [length / pen["thickness"] for length in pen["dash"]]
    return {
        "color": pen["colour"],
        "linewidth": POINTS_A_PIXEL * pen["thickness"],
        "linestyle": (0, dashes) if dashes else "solid",
        "marker": pen["marker"] or "none",
        "markersize": 4.5,
        "markerfacecolor": "white" if pen["is_open"] else pen["colour"],
    }


def _draw_chart(panel: Part, axes: Axes) -> None:
    is_empty = not axes.has_data()
    _set_axes(panel, axes)
    for line in panel["lines"]:
        x, y, low, high = (np.array(line[name]) for name in ("x", "y", "low", "high"))
        style = _style(line["pen"])
        if panel["has_bands"] and len(x) > 1:
            axes.fill_between(x, low, high, color=style["color"], alpha=0.2, linewidth=0)
            style["markevery"] = math.ceil(len(x) / MARKERS_A_LINE)
        elif len(x):
            reach = np.maximum([y - low, high - y], 0)
            axes.errorbar(x, y, yerr=reach, fmt="none", color=style["color"], linewidth=0.8, capsize=2)
        axes.plot(x, y, label=line["name"] or None, **style)
    for guide in panel["guides"]:
        _draw_guide(guide, axes, panel["y"]["limits"][0])
    # Curves that were on these axes before must stay in view.
    if is_empty:
        axes.set(xlim=panel["x"]["limits"], ylim=panel["y"]["limits"])
    else:
        axes.autoscale()
    if any(part["name"] for part in panel["lines"] + panel["guides"]):
        axes.legend(fontsize="small")


def _draw_guide(guide: Part, axes: Axes, bottom: float) -> None:
    style = _style(guide["pen"])
    axes.plot(*np.transpose(guide["points"]), **_style(guide["pen"] | {"marker": None}))
    if guide["crossing"] is not None:
        x, y = guide["crossing"]
        axes.plot([x, x], [bottom, y], color=style["color"], linewidth=style["linewidth"], linestyle="dotted")
        axes.plot([x], [y], label=guide["name"] or None, **style)


def _cell_edges(middles: list[float], *, is_logarithmic: bool) -> npt.NDArray[np.float64]:
    places = np.log(middles) if is_logarithmic else np.array(middles)
    inner = (places[1:] + places[:-1]) / 2
    edges = np.concatenate([[2 * places[0] - inner[0]], inner, [2 * places[-1] - inner[-1]]])
    return np.asarray(np.exp(edges) if is_logarithmic else edges)


def _draw_heat_map(panel: Part, axes: Axes) -> None:
    values = np.full((len(panel["up"]), len(panel["across"])), np.nan)
    for (column, row), value in panel["cells"]:
        values[row, column] = value
    across = _cell_edges(panel["across"], is_logarithmic=panel["x"]["is_logarithmic"])
    up = _cell_edges(panel["up"], is_logarithmic=panel["y"]["is_logarithmic"])
    lowest, highest = panel["key"]["limits"]
    mesh = axes.pcolormesh(across, up, values, vmin=lowest, vmax=highest, cmap="viridis")
    axes.figure.colorbar(mesh, ax=axes, label=panel["key"]["label"])
    _set_axes(panel, axes)
    axes.set_title(panel["name"])


def _draw_ternary(panel: Part, axes: Axes) -> None:
    axes.fill(*TRIANGLE.T, facecolor="none", edgecolor="black", linewidth=0.8)
    for name, corner, offset in zip(panel["corners"], TRIANGLE, [10, -12, -12], strict=True):
        axes.annotate(name, corner, (0, offset), textcoords="offset points", ha="center", va="center")
    for path in panel["paths"]:
        amounts = np.array([row for row in path["amounts"] if sum(row) > 0]).reshape(-1, 3)
        x, y = (amounts / amounts.sum(axis=1, keepdims=True) @ TRIANGLE).T
        style = _style(path["pen"] | {"marker": path["pen"]["marker"] or "o"})
        axes.plot(x, y, label=path["name"] or None, markevery=[-1] if len(x) else None, **style)
        if len(x) > 1:
            axes.plot(x[0], y[0], marker="o", color=style["color"], markerfacecolor="white")
    axes.set_aspect("equal")
    axes.margins(0.08)
    axes.set_axis_off()
    if any(path["name"] for path in panel["paths"]):
        axes.legend(fontsize="small")
