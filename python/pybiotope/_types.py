"""The types of arguments and results that several modules share."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
import numpy.typing as npt

Whole: TypeAlias = int | np.integer[Any]
Real: TypeAlias = float | np.integer[Any] | np.floating[Any]
FilePath: TypeAlias = str | os.PathLike[str]
# (width, height), (width, height, depth), or the side of a square.
Size: TypeAlias = Whole | Sequence[Whole]
Start: TypeAlias = FilePath | npt.ArrayLike

# A file, a kind such as "random:1000:4", a networkx or igraph graph, a SciPy sparse matrix, or an array of pairs.
Network: TypeAlias = object
Maps: TypeAlias = Mapping[str, FilePath | npt.ArrayLike]
Neighbourhood: TypeAlias = Literal["von-neumann", "moore", "hexagonal", "all"]
Edge: TypeAlias = Literal["torus", "wall"]
Engine: TypeAlias = Literal["auto", "exact", "events", "tiled", "batched", "literal"]
Event: TypeAlias = Literal["extinction", "fixation"]
# "interface", "correlation_length", "wavelength", "clusters", "largest_cluster", or one of a model's own.
Measure: TypeAlias = str
# Every so many turns, "log:COUNT", or a list of turns.
Every: TypeAlias = Whole | str | Iterable[Whole]
# The name of a column, or several.
Names: TypeAlias = str | Iterable[str]

# The state of each cell, in an array of (height, width), or of (depth, height, width).
Cells: TypeAlias = npt.NDArray[np.uint8]
Columns: TypeAlias = dict[str, npt.NDArray[Any]]
# Values for the controller's fields: each field's name, with the text of one value.
Texts: TypeAlias = list[tuple[str, str]]
