"""The graphs of other libraries, as the compiled part reads them. None of those libraries is imported."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _arguments, _native

ALLOWED = "a file, a kind, a networkx or igraph graph, a sparse matrix or an array of pairs"

# No network has so many nodes.
TOO_MANY_NODES = 2**31


def graph(value: Any) -> _native.Graph:
    """The argument `network`, unless it is a file or a kind."""
    if hasattr(value, "is_directed") and value.is_directed():
        raise ValueError("network is directed, and links have no direction here: make it undirected first")
    if hasattr(value, "adjacency") and hasattr(value, "nodes"):
        return _of_networkx(value)
    if hasattr(value, "get_edgelist"):
        return _of_igraph(value)
    if hasattr(value, "tocoo"):
        return _of_sparse_matrix(value)
    return _of_pairs(value)


def _graph(
    nodes: int,
    links: npt.ArrayLike,
    weights: npt.ArrayLike | None = None,
    names: Iterable[object] | None = None,
    positions: list[Any] | None = None,
) -> _native.Graph:
    pairs = np.asarray(links, dtype=np.uint32).reshape(-1, 2)
    return {
        "nodes": nodes,
        "names": None if names is None else [str(name) for name in names],
        "links": pairs,
        "weights": np.ones(len(pairs)) if weights is None else np.asarray(weights, dtype=np.float64),
        "positions": _positions(positions or []),
    }


def _positions(given: list[Any]) -> list[list[float]]:
    """There are none unless each node has two numbers."""
    try:
        return [[float(x), float(y)] for x, y in given]
    except (TypeError, ValueError):
        return []


def _weights(given: Iterable[Any]) -> list[float]:
    """One that is no number becomes NaN, which matters only to a model whose rates name the weight."""

    def number(weight: Any) -> float:
        try:
            return 1.0 if weight is None else float(weight)
        except (TypeError, ValueError):
            return np.nan

    return [number(weight) for weight in given]


def _of_networkx(value: Any) -> _native.Graph:
    numbers = {node: number for number, node in enumerate(value)}
    edges = list(value.edges(data="weight"))
    links = [(numbers[one], numbers[other]) for one, other, _ in edges]
    positions = [data.get("pos", (data.get("x"), data.get("y"))) for _, data in value.nodes(data=True)]
    return _graph(len(numbers), links, _weights(weight for _, _, weight in edges), numbers, positions)


def _of_igraph(value: Any) -> _native.Graph:
    of_nodes = value.vs.attributes()
    weights = _weights(value.es["weight"]) if "weight" in value.es.attributes() else None
    names = value.vs["name"] if "name" in of_nodes else None
    positions = list(zip(value.vs["x"], value.vs["y"], strict=True)) if {"x", "y"} <= set(of_nodes) else None
    return _graph(value.vcount(), value.get_edgelist(), weights, names, positions)


def _of_sparse_matrix(value: Any) -> _native.Graph:
    if len(value.shape) != 2 or value.shape[0] != value.shape[1]:
        raise ValueError(f"network must be a square matrix, not one of the shape {value.shape}")
    matrix = value.tocsr().astype(np.float64)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    entries = matrix.tocoo()
    is_above = entries.row <= entries.col
    if (entries.row < entries.col).any() and not is_above.all():
        if (matrix != matrix.T).nnz:
            raise ValueError(
                "network must be a symmetric or a triangular matrix, since links have no direction"
            )
        kept = is_above
    else:
        kept = np.full(entries.nnz, True)
    return _graph(value.shape[0], np.column_stack([entries.row, entries.col])[kept], entries.data[kept])


def _of_pairs(value: object) -> _native.Graph:
    try:
        pairs = np.asarray(value)
    except ValueError:
        raise ValueError("network must have two nodes in each row") from None
    if pairs.ndim == 0:
        raise _arguments.wrong_type("network", ALLOWED, value)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or not pairs.size:
        raise ValueError(
            f"network must have two nodes in each row, not the shape {pairs.shape}. "
            "Give an adjacency matrix as scipy.sparse.csr_array(matrix)"
        )
    if pairs.dtype.kind not in "iuf":
        numbers: dict[object, int] = {}
        links = [numbers.setdefault(name, len(numbers)) for name in pairs.ravel().tolist()]
        return _graph(len(numbers), links, names=numbers)
    is_sound = (pairs == np.floor(pairs)) & (pairs >= 0) & (pairs < TOO_MANY_NODES)
    if not is_sound.all():
        raise ValueError(
            f"each node of network must be a name or a whole number from 0, not {pairs[~is_sound][0]}"
        )
    return _graph(int(pairs.max()) + 1, pairs)
