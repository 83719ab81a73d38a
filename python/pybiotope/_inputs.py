"""The start and the space of a world or a sweep. Words and files become fields, and all else stays an array."""

from __future__ import annotations

import io
import os

import numpy as np

from . import _arguments, _arrays, _graphs, _native
from ._types import Cells, Texts


def inputs(
    model: _native.Model, *, start: object, network: object, maps: object, radius: object, no_data: object
) -> tuple[Texts, _native.Arrays]:
    """The arguments of those names."""
    texts = _arguments.whole_fields(radius=radius)
    arrays: _native.Arrays = {"start": None, "network": None, "maps": []}
    outside = None if no_data is None else _arguments.real("no_data", no_data)
    if outside is not None:
        texts.append(("no-data", repr(outside)))

    if isinstance(network, str | os.PathLike):
        texts.append(("network", _arguments.path("network", network)))
    elif network is not None:
        arrays["network"] = _graphs.graph(network)

    for name, values in _arguments.named("maps", {} if maps is None else maps).items():
        if isinstance(values, str | os.PathLike):
            texts.append(("map", f"{name}={_arguments.path(f'maps[{name!r}]', values)}"))
        else:
            arrays["maps"].append((name, _arrays.raster(f"maps[{name!r}]", values, outside)))

    if isinstance(start, str | os.PathLike):
        texts.append(("start", _arguments.path("start", start)))
    elif start is not None:
        arrays["start"] = _start(model, as_row(start) if network is not None else start, outside)
    return texts, arrays


def as_row(states: object) -> object:
    """The states of a network's nodes may be a plain list."""
    try:
        array = np.asanyarray(states)
    except ValueError:
        return states
    return array[np.newaxis] if array.ndim == 1 else states


def _start(model: _native.Model, value: object, no_data: float | None) -> Cells:
    if not model.has_codes():
        return _arrays.lattice_cells("start", value, len(model.states()), no_data)
    file = io.BytesIO()
    np.save(file, _arrays.raster("start", value, no_data))
    return model.states_of(file.getvalue())
