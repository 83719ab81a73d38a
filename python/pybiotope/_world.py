"""One run of a model."""

from __future__ import annotations

import base64
import html
import math
import os
import struct
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, overload

import numpy as np
import numpy.typing as npt

from . import _arguments, _arrays, _inputs, _native
from ._models import Model, open_model, wrap
from ._table import Table
from ._types import (
    Cells,
    Edge,
    Engine,
    Event,
    Every,
    FilePath,
    Maps,
    Measure,
    Neighbourhood,
    Network,
    Real,
    Size,
    Start,
    Whole,
)

# The longer side of a notebook's picture, and the least height, which keeps a ring visible.
PICTURE_PIXELS = 480
LEAST_PICTURE_HEIGHT = 24

# Where a PNG file has its width and its height.
PNG_SIZE_OFFSET = 16

if sys.platform != "win32":
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )


class World:
    """One run of a model, from turn 0. In a notebook it shows as a picture.

    >>> world = World("may-leonard", size=(40, 30), parameters={"M": 1e-4}, seed=1)
    >>> world.run(10).turn, world.cells.shape
    (10, (30, 40))

    A copy, a pickle or a checkpoint goes on exactly as the world itself does.

    Args:
        model: A `Model`, the name of a built-in one, or a model file.
        size: (width, height), (width, height, depth), or the side of a square. A height of 1 is a ring.
            Unless told, it is that of `start` or `maps`, or else the model's.
        parameters: Values in place of the model's own.
        seed: Without one a seed is drawn, which `World.seed` tells.
        start: "random", "stripes", "sectors", "dot=STATE", a file of the cells, or an array with a
            state for each cell, shaped as `World.cells` is. A masked or NaN entry is outside the map.
        neighbourhood: In place of the model's.
        radius: All cells within so many steps of that neighbourhood are neighbours.
        edge: In place of the model's.
        network: Takes the place of a lattice. It is a kind such as "random:1000:4", an edge list or GraphML
            file, a networkx or igraph graph, a SciPy sparse matrix, or an array of pairs of nodes.
        maps: For some parameters, an array or a raster's file with the value in each cell.
        no_data: One more value that means "outside", in `start` or `maps`.
        engine: "auto" follows the model exactly. "tiled" is a fast approximation, for looking at a large
            world. It has no spectrum and no wavelength.
        run: Replays the row of a sweep with this number. Give that row's `seed` and `engine` too.
    """

    __slots__ = ("_constants", "_model", "_native")

    def __init__(
        self,
        model: Model | FilePath,
        size: Size | None = None,
        *,
        parameters: Mapping[str, Real] | None = None,
        seed: Whole | None = None,
        start: Start | None = None,
        neighbourhood: Neighbourhood | None = None,
        radius: Whole | None = None,
        edge: Edge | None = None,
        network: Network | None = None,
        maps: Maps | None = None,
        no_data: Real | None = None,
        engine: Engine = "auto",
        run: Whole | None = None,
    ) -> None:
        native_model = open_model("model", model)
        texts, arrays = _inputs.inputs(
            native_model, start=start, network=network, maps=maps, radius=radius, no_data=no_data
        )
        texts += _arguments.word_fields(neighbourhood=neighbourhood, edge=edge, engine=engine)
        texts += _arguments.whole_fields(seed=seed, run=run)
        if size is not None:
            texts.append(("size", _arguments.size_text("size", size)))
            if arrays["start"] is not None:
                _check_shape("start", arrays["start"], _arguments.size("size", size))
        values = [] if parameters is None else _assignments(native_model, parameters)
        self._hold(_native.World(native_model, texts, values, arrays))
        if self._constants["dropped"] is not None:
            warnings.warn(self._constants["dropped"], stacklevel=2)

    def _hold(self, native: _native.World) -> None:
        self._native = native
        self._model = wrap(native.model())
        self._constants = native.constants()

    @staticmethod
    def open(path: FilePath) -> World:
        """The world in a checkpoint, which `World.save` or either program has written."""
        return _wrap(_native.World.open(_arguments.path("path", path)))

    def save(self, path: FilePath) -> None:
        """Writes a checkpoint, which `biotope resume` and the window open.

        It replaces an older file atomically, unless that is a Biotope file of another kind.
        """
        self._native.save(_arguments.path("path", path))

    @overload
    def run(
        self, turns: Whole | None = None, *, until: Event | None = None, threads: Whole | None = None
    ) -> World: ...

    @overload
    def run(
        self,
        turns: Whole | None = None,
        *,
        every: Every,
        measures: Iterable[Measure] | Measure | None = None,
        until: Event | None = None,
        threads: Whole | None = None,
    ) -> Table: ...

    @overload
    def run(
        self,
        turns: Whole | None = None,
        *,
        measures: Iterable[Measure] | Measure,
        until: Event | None = None,
        threads: Whole | None = None,
    ) -> Table: ...

    def run(
        self,
        turns: Whole | None = None,
        *,
        every: Every | None = None,
        measures: Iterable[Measure] | Measure | None = None,
        until: Event | None = None,
        threads: Whole | None = None,
    ) -> World | Table:
        """Runs so many more turns, and returns the world. With `every` or `measures` it returns the series.

        >>> World("contact", 16, seed=1).run(10, every=5, measures="interface")["turn"].tolist()
        [0, 5, 10]

        Other threads run meanwhile. After Ctrl-C the world can be read, saved and run on, with the same
        numbers as an unbroken run.

        Args:
            turns: A turn is one unit of the model's time. With `until`, this is the limit. With a list as
                `every` it may be left out, and the run then ends at the last of those.
            every: The turns of the series, which has the columns of `--csv`: "turn", the count of each state,
                and each measure. A number picks its multiples and "log:COUNT" so many on a logarithmic scale,
                each with the first and the last turn. A list picks just its turns, as `World.turn` counts them.
            measures: More columns in the series. Without `every`, that has each turn.
            until: Stops at the end of the turn of the first "extinction", or of "fixation", when at most
                one species is left.
            threads: For a large world. All cores unless told. The run does not depend on them.

        Raises:
            RuntimeError: If there is no limit, and no cell can change again before the event.
        """
        picked = (
            None
            if every is None and measures is None
            else _arguments.every_text(1 if every is None else every)
        )
        spelling = (picked or "").strip().lower()
        if turns is None and until is None and not spelling.startswith("at:"):
            raise TypeError("run needs turns, until, or both")
        if turns is None and spelling.startswith("log:"):
            raise TypeError("every='log:COUNT' spreads its turns up to the last, so it needs turns")
        series = self._native.run(
            None if turns is None else str(_arguments.whole("turns", turns)),
            None if until is None else _arguments.text("until", until),
            None if threads is None else str(_arguments.whole("threads", threads)),
            picked,
            _arguments.name_fields("measure", "measures", measures),
        )
        return self if series is None else Table(series)

    @property
    def model(self) -> Model:
        """Its model."""
        return self._model

    @property
    def size(self) -> tuple[int, ...]:
        """(width, height), or (width, height, depth) for a cube. A network has (nodes, 1)."""
        return tuple(self._constants["size"])

    @property
    def nodes(self) -> list[str] | None:
        """The name of each node, in the order of `World.cells`. A lattice has none."""
        return self._native.nodes()

    @property
    def links(self) -> npt.NDArray[np.uint32] | None:
        """A row for each link of a network, with the places of its two nodes. A lattice has none."""
        ends = self._native.links()
        return None if ends is None else ends.reshape(-1, 2)

    @property
    def seed(self) -> int:
        """The seed that was given or drawn."""
        return self._constants["seed"]

    @property
    def engine(self) -> Engine:
        """The engine that runs it, which is never "auto"."""
        return self._constants["engine"]

    @property
    def turn(self) -> int:
        """How many turns have run."""
        return self._native.turn()

    @property
    def counts(self) -> dict[str, int]:
        """The number of cells in each state."""
        return dict(zip(self._model.states, self._native.counts(), strict=True))

    @property
    def extinctions(self) -> dict[str, int]:
        """The turn at which each extinct species died out, earliest first."""
        return dict(self._native.extinctions())

    @property
    def fixation(self) -> int | None:
        """The turn from which at most one species is left, if that has come."""
        return self._native.turn_of("fixation")

    @property
    def cells(self) -> Cells:
        """The state of each cell, as a new, read-only array of (height, width).

        That of a cube is (depth, height, width), and that of a network (1, nodes). If any cells are
        outside the map, it is a masked array.
        To change cells, assign a whole array of whole numbers, such as an edited `world.cells.copy()`.
        """
        cells = self._native.cells()
        if self._constants["has_outside"]:
            cells = _arrays.masked(cells)
        # Otherwise `world.cells[0, 0] = 1` would change a copy, and seem to have worked.
        cells.flags.writeable = False
        return cells

    @cells.setter
    def cells(self, cells: npt.ArrayLike) -> None:
        given = _inputs.as_row(cells) if self.size[1:] == (1,) else cells
        checked = _arrays.lattice_cells("cells", given, len(self._model.states))
        _check_shape("cells", checked, self.size)
        self._native.set_cells(checked)

    @property
    def parameters(self) -> Parameters:
        """Its parameters' values. `world.parameters["M"] = 1e-4` holds from the next turn."""
        return Parameters(self._native)

    @parameters.setter
    def parameters(self, values: Mapping[str, Real]) -> None:
        self._native.set_parameters(_assignments(self._model._native, values))

    def measure(self, name: Measure) -> float:
        """One measure of the present cells: a built-in one, or one of `Model.measures`.

        It is NaN where a CSV file has a blank. A named reaction gives its events a turn since turn 0.
        """
        value = self._measured(_arguments.text("name", name))["value"]
        return math.nan if value is None else value

    def correlation(self) -> Table:
        """C(r) of the present cells, as the columns "distance" and "correlation"."""
        values = np.array(self._measured(correlation=True)["correlation"])
        return Table(distance=np.arange(len(values)), correlation=values)

    def spectrum(self) -> Table:
        """S(k) of the present cells, as the columns "wave_number" and "spectrum"."""
        values = np.array(self._measured(spectrum=True)["spectrum"])
        wave_numbers = math.tau * np.arange(1, len(values) + 1) / self._constants["longest_side"]
        return Table(wave_number=wave_numbers, spectrum=values)

    def patches(self) -> Table:
        """How many patches of each size each species has now, as the columns "state", "size" and "patches"."""
        species, sizes, counts = np.array(self._native.patches(), np.int64).reshape(-1, 3).T
        return Table(state=np.array(self._model.species)[species], size=sizes, patches=counts)

    def _measured(
        self, name: str | None = None, *, correlation: bool = False, spectrum: bool = False
    ) -> _native.Measured:
        return self._native.measure(name, correlation, spectrum)

    def copy(self) -> World:
        """Another world, which goes on exactly as this one will."""
        return _wrap(self._native.copy())

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> npt.NDArray[Any]:
        """Its cells, for `np.asarray(world)`. One outside the map is 255, or NaN in an array of floats."""
        if copy is False:
            raise ValueError("a world's cells cannot be had without a copy")
        cells = self._native.cells()
        array = np.asarray(cells, dtype)
        if self._constants["has_outside"] and array.dtype.kind == "f":
            array[cells == _arrays.OUTSIDE] = np.nan
        return array

    def __copy__(self) -> World:
        return self.copy()

    def __deepcopy__(self, memo: object) -> World:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[bytes], World], tuple[bytes]]:
        return _unpickle, (self._native.checkpoint(),)

    def _caption(self) -> str:
        name = self._model._native.built_in_name()
        return f"{name + ', ' if name else ''}{self._native.identity()}, turn {self.turn}"

    def __repr__(self) -> str:
        return f"<World: {self._caption()}>"

    def _repr_png_(self) -> bytes:
        return self._native.picture(PICTURE_PIXELS)

    def _repr_html_(self) -> str:
        png = self._repr_png_()
        picture = base64.b64encode(png).decode()
        caption = html.escape(self._caption())
        legend = " ".join(
            f'<span style="white-space: nowrap; margin-right: 1em"><span style="color: {colour}; '
            f'text-shadow: 0 0 1px grey">&#9632;</span> {html.escape(state)} {count:,}</span>'
            for colour, (state, count) in zip(self._model.colours, self.counts.items(), strict=True)
        )
        pixels = struct.unpack_from(">II", png, PNG_SIZE_OFFSET)
        width, height = (round(side * PICTURE_PIXELS / max(pixels)) for side in pixels)
        style = f"width: {max(width, 1)}px; height: {max(height, LEAST_PICTURE_HEIGHT)}px"
        return (
            f'<div><img src="data:image/png;base64,{picture}" alt="{caption}" '
            f'style="{style}; image-rendering: pixelated"><div>{legend}</div><div>{caption}</div></div>'
        )


class Parameters(Mapping[str, float]):
    """The parameters of a `World`, as a dict whose values can be set. A change holds from the next turn."""

    __slots__ = ("_world",)

    def __init__(self, world: _native.World) -> None:
        self._world = world

    def _values(self) -> dict[str, float]:
        names = (name for name, _ in self._world.model().parameters())
        return dict(zip(names, self._world.values(), strict=True))

    def update(self, values: Mapping[str, Real] | None = None, /, **keywords: Real) -> None:
        """Changes all of these parameters, or none if one is refused."""
        given = {} if values is None else _arguments.named("parameters", values)
        self._world.set_parameters(_assignments(self._world.model(), given | keywords))

    def __setitem__(self, name: str, value: Real) -> None:
        self.update({name: value})

    def __getitem__(self, name: str) -> float:
        return self._values()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values())

    def __len__(self) -> int:
        return len(self._values())

    def __reduce__(self) -> tuple[type[dict[str, float]], tuple[dict[str, float]]]:
        # A copy or a pickle keeps the present values, and no tie to the world.
        return dict, (self._values(),)

    def __repr__(self) -> str:
        return repr(self._values())


def _assignments(model: _native.Model, parameters: object) -> list[tuple[str, float]]:
    assignments = []
    for name, value in _arguments.named("parameters", parameters).items():
        model.check_parameter(name)
        assignments.append((name, _arguments.real(f"parameters[{name!r}]", value)))
    return assignments


def _check_shape(name: str, cells: Cells, size: tuple[int, ...]) -> None:
    if cells.shape != size[::-1]:
        form = "(height, width)" if len(size) == 2 else "(depth, height, width)"
        raise ValueError(f"{name} must have the shape {form} = {size[::-1]}, not {cells.shape}")


def _wrap(native: _native.World) -> World:
    world = World.__new__(World)
    world._hold(native)
    return world


def _unpickle(checkpoint: bytes) -> World:
    return _wrap(_native.World.of_checkpoint(checkpoint))
