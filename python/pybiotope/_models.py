"""Models: built in, from a file, from TOML text, or given in Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Literal

import numpy as np
import numpy.typing as npt

from . import _arguments, _arrays, _model_text, _native
from ._types import Edge, FilePath, Neighbourhood, Real, Size, Whole


def models() -> list[str]:
    """The names of the built-in models."""
    return _native.built_in_names()


class Model:
    """The states of a cell, and the reactions between neighbours. A model never changes.

    `Model("may-leonard")` is a built-in one, and `Model("meadow.toml")` that of a file. See also
    `Model.from_toml` and `Model.five_arguments`. Or give the keys of a model file as keywords:

    >>> Model(
    ...     states=["empty", "grass"],
    ...     reactions=["grass + empty -> grass + grass @ seeding", "grass -> empty @ 1"],
    ...     parameters={"seeding": 2},
    ... ).species
    ('grass',)

    Args:
        source: The name of a built-in model, or a file. A `pathlib.Path` is always a file.
        states: Their names. They are numbered from 0 in this order.
        reactions: Lines such as "A + B -> C + D @ rate", "A -> C @ rate" and "swap @ rate". A rate is an
            expression in the parameters, N (the number of cells), L (the width) and the cell's surroundings,
            such as n(STATE), the number of its neighbours in that state.
        parameters: Each one's value, unless a world or a sweep gives another.
        each: Names that stand, in a reaction, for each of a list of states.
        define: Names that stand for expressions.
        species: Species of several states, each with its list.
        measures: The model's own measures, each with its expression of the whole world.
        update: "continuous" unless told. If it is "synchronous", the rates are probabilities for each turn.
        start: Each state's weight in a random start. They are equal unless told. If they add up to less than 1,
            a state that is left out gets the rest.
        background: The states that are no species. That is "empty", in any letter case, unless told.
        colours: A "#rrggbb" for some states.
        codes: For some states, the class codes that stand for them in a raster.
        size: (width, height), (width, height, depth), or the side of a square. It is 200 unless told.
        neighbourhood: "von-neumann" unless told.
        radius: All cells within so many steps of that neighbourhood are neighbours.
        edge: "torus" unless told.
        network: A kind of network in place of a lattice, such as "small-world:1000:4:p".
        about: What the model shows.
    """

    __slots__ = ("_native",)
    _native: _native.Model

    def __init__(
        self,
        source: FilePath | None = None,
        *,
        states: Iterable[str] | None = None,
        reactions: Iterable[str] | None = None,
        parameters: Mapping[str, Real | Mapping[str, Real | str]] | None = None,
        each: Mapping[str, Iterable[str]] | None = None,
        define: Mapping[str, Real | str] | None = None,
        species: Mapping[str, Iterable[str]] | None = None,
        measures: Mapping[str, Real | str] | None = None,
        update: Literal["continuous", "synchronous"] | None = None,
        start: Mapping[str, Real | str] | None = None,
        background: Iterable[str] | None = None,
        colours: Mapping[str, str] | None = None,
        codes: Mapping[str, Real | Iterable[Real]] | None = None,
        size: Size | None = None,
        neighbourhood: Neighbourhood | None = None,
        radius: Whole | None = None,
        edge: Edge | None = None,
        network: str | None = None,
        about: str | None = None,
    ) -> None:
        keywords = {
            "states": states,
            "reactions": reactions,
            "parameters": parameters,
            "each": each,
            "define": define,
            "species": species,
            "measures": measures,
            "update": update,
            "start": start,
            "background": background,
            "colours": colours,
            "size": size,
            "neighbourhood": neighbourhood,
            "radius": radius,
            "edge": edge,
            "network": network,
            "codes": codes,
            "about": about,
        }
        given = {key: value for key, value in keywords.items() if value is not None}
        if source is not None and given:
            raise TypeError(f"a model from a name or a file takes no {next(iter(given))}")
        if source is None and (states is None or reactions is None):
            raise TypeError("a Model needs a built-in name, a file, or states and reactions")
        self._native = _model_text.parse(given) if source is None else open_model("source", source)

    @staticmethod
    def from_toml(text: str) -> Model:
        """The model in the text of a model file."""
        return wrap(_native.Model.parse(_arguments.text("text", text), None))

    @staticmethod
    def five_arguments(
        *, species: Whole | Iterable[str] | None = None, dominance: npt.ArrayLike | FilePath | None = None
    ) -> Model:
        """The model of `biotope XDIM YDIM SWAP REPR SELC`: rock, paper and scissors unless told.

        Its parameters are the exponents "swap", "repr" and "selc". "mobility" may stand for all three.

        Args:
            species: How many there are in a cycle, where each beats the one before it. With an array as
                `dominance`, their names.
            dominance: The probability that each row's species beats each column's, as a square array, a
                `pandas.DataFrame` with the names, or a CSV file. Its diagonal is 0, 0.5 or NaN.
        """
        if dominance is None:
            allowed = "a whole number, unless dominance is given"
            count = 3 if species is None else _arguments.whole("species", species, allowed)
            return wrap(_native.Model.of_cycle(str(count)))
        if isinstance(dominance, str | os.PathLike):
            if species is not None:
                raise TypeError("species cannot be given with a file as dominance, which has its own")
            return wrap(_native.Model.of_dominance_file(_arguments.path("dominance", dominance)))
        return wrap(_of_matrix(dominance, species))

    @property
    def states(self) -> tuple[str, ...]:
        """The names of the states. A cell holds an index into these."""
        return tuple(self._native.states())

    @property
    def species(self) -> tuple[str, ...]:
        """What can go extinct: states, or the names of its species of several states."""
        return tuple(self._native.species())

    @property
    def measures(self) -> tuple[str, ...]:
        """The names of its own measures, and of its named reactions."""
        return tuple(self._native.measures())

    @property
    def parameters(self) -> dict[str, float]:
        """Each parameter's value, unless a world or a sweep gives another."""
        return dict(self._native.parameters())

    @property
    def colours(self) -> tuple[str, ...]:
        """Each state's "#rrggbb", which `matplotlib.colors.ListedColormap` takes."""
        return tuple(self._native.colours())

    @property
    def about(self) -> str:
        """What it shows."""
        return self._native.about()

    @property
    def toml(self) -> str:
        """The text of its model file, which both programs open."""
        return self._native.text()

    @property
    def dominance(self) -> npt.NDArray[np.float64] | None:
        """The five arguments' matrix, with a row for each winner. Other models have none."""
        rows = self._native.dominance()
        return None if rows is None else np.array(rows)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Model) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.states, self.toml))

    def __reduce__(self) -> tuple[Callable[..., Model], tuple[object, ...]]:
        if self.dominance is not None:
            return _unpickle_five_arguments, (self.species, self._native.dominance())
        return _unpickle, (self.toml,)

    def __repr__(self) -> str:
        name = self._native.built_in_name()
        if name is not None:
            return f"Model({name!r})"
        kind = "Model" if self.dominance is None else "Model of the five arguments"
        return f"<{kind}: {', '.join(self.states)}>"


def wrap(native: _native.Model) -> Model:
    model = Model.__new__(Model)
    model._native = native
    return model


def open_model(name: str, source: object) -> _native.Model:
    """The argument `name`, which may be a model, the name of a built-in one, or a file."""
    if isinstance(source, Model):
        return source._native
    if not isinstance(source, str | os.PathLike):
        raise _arguments.wrong_type(name, "a Model, the name of a built-in one, or a path", source)
    if isinstance(source, str) and "\n" in source:
        raise ValueError(f"{name} must be a name or a path: for the text of a file, use Model.from_toml")
    file = _arguments.path(name, source)
    is_bare_word = not os.path.dirname(file) and not os.path.splitext(file)[1]
    if is_bare_word and not isinstance(source, str):
        file = os.path.join(os.curdir, file)
    return _native.Model.open(file)


def _of_matrix(dominance: object, species: object) -> _native.Model:
    matrix = _arrays.matrix("dominance", dominance, "biuf", "numbers")
    rows, columns = matrix.shape
    if rows != columns:
        raise ValueError(f"dominance must be square, not of the shape {matrix.shape}")
    labels = _labels(dominance)
    names = labels if species is None else _arguments.strings("species", species)
    if labels is not None and names != labels:
        raise ValueError(f"species must be left out, or be the columns of dominance: {', '.join(labels)}")
    probabilities = matrix.astype(np.float64)
    # As in a file, a blank or an even contest of a species with itself means 0.
    diagonal = probabilities.diagonal()
    np.fill_diagonal(probabilities, np.where(np.isnan(diagonal) | (diagonal == 0.5), 0, diagonal))
    return _native.Model.of_dominance(names, probabilities)


def _labels(table: object) -> list[str] | None:
    """The names of a `pandas.DataFrame`, on whichever of its axes has some."""
    axes = [list(axis) for axis in getattr(table, "axes", [])]
    labelled = [axis for axis in axes if all(isinstance(label, str) for label in axis)]
    if any(axis != labelled[0] for axis in labelled):
        raise ValueError("the index and the columns of dominance must have the same names, in the same order")
    return labelled[0] if labelled else None


def _unpickle(text: str) -> Model:
    return Model.from_toml(text)


def _unpickle_five_arguments(species: list[str], dominance: list[list[float]]) -> Model:
    return Model.five_arguments(species=species, dominance=dominance)
