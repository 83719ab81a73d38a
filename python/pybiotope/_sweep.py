"""The controller's sweep, with Python's arguments."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from . import _arguments, _arrays, _executor, _inputs, _merge, _native, _progress
from ._models import Model, open_model
from ._result import Result
from ._types import (
    Cells,
    Edge,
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
    Texts,
    Whole,
)


def sweep(
    model: Model | FilePath | None = None,
    *,
    sizes: Iterable[Size] | None = None,
    parameters: Mapping[str, Real | Iterable[Real] | str] | None = None,
    turns: Whole | str | None = None,
    runs: Whole | None = None,
    seed: Whole | None = None,
    start: Start | None = None,
    until: Event | None = None,
    neighbourhood: Neighbourhood | None = None,
    radius: Whole | None = None,
    edge: Edge | None = None,
    network: Network | None = None,
    maps: Maps | None = None,
    no_data: Real | None = None,
    engine: Literal["auto", "exact", "events", "batched", "literal"] | None = None,
    measures: Iterable[Measure] | Measure | None = None,
    every: Every | None = None,
    burn_in: Whole | str | None = None,
    survivors: bool = False,
    series: bool = False,
    correlation: bool = False,
    spectrum: bool = False,
    patches: bool = False,
    shard: tuple[Whole, Whole] | None = None,
    threads: Whole | None = None,
    out: FilePath | None = None,
    resume: bool = False,
    save_every: Real | None = None,
    progress: bool | Callable[[float], object] | None = None,
    on_run: Callable[[dict[str, Any], Cells], object] | None = None,
    executor: _executor.Executor | None = None,
    shards: Whole | None = None,
) -> Result:
    """Runs every combination of sizes and parameters many times, on all cores, as `biotope sweep` does.

    >>> result = sweep("contact", sizes=[16], parameters={"lambda": [1, 3]}, turns=100, runs=8, seed=1)
    >>> result.summary["p_extinct"].tolist()
    [1.0, 0.0]

    Other threads run meanwhile, and Ctrl-C stops it. A sweep into a file can then be resumed.

    Args:
        model: A `Model`, the name of a built-in one, or a model file.
        sizes: A list, in which each is (width, height), (width, height, depth) or the side of a square.
            Unless told, it is that of `start` or `maps`, or else the model's.
        parameters: For each a number, a list, or a range as "FROM:TO:STEP" or "FROM:TO:log:COUNT".
        turns: The length of each run, or an expression in N, L and the parameters, such as "N". With
            `until`, or with a list as `every`, it may be left out.
        runs: The runs at each point.
        seed: Without one a seed is drawn, which `Result.seed` tells.
        start: As for a `World`.
        until: Each run stops at that event, and the rows get a column "stopped".
        neighbourhood: In place of the model's.
        radius: As for a `World`.
        edge: In place of the model's.
        network: As for a `World`, in place of `sizes`. Each batch of runs draws its own network of a kind.
        maps: As for a `World`.
        no_data: As for a `World`.
        engine: "auto" unless told. Runs follow the model exactly on all. "batched" does many at once.
        measures: More columns. The summary and the series have NAME_mean and NAME_se for each.
        every: The turns of `Result.series` and of the time averages: every so many, "log:COUNT" on a
            logarithmic scale, or a list of turns.
        burn_in: Each run averages each share and measure over its picked turns after this one, which are all
            unless `every` is given. It may be an expression, as `turns` may. The rows get NAME_avg, and the
            summary NAME_avg_mean, NAME_susceptibility and NAME_binder with their errors. A warning names the
            points that have not settled.
        survivors: Means of shares and measures count only the runs that have lost no species.
        series: Fills `Result.series` in any case. Otherwise that needs `every`, and beside `burn_in` is left
            out if it has over 1000 turns, so that the memory does not grow with those.
        correlation: Fills `Result.correlation`.
        spectrum: Fills `Result.spectrum`.
        patches: Fills `Result.patches`.
        shard: (I, N) runs only part I of N, from 1. It needs a `seed`. `merge` joins the parts.
        threads: All cores unless told. The results do not depend on them.
        out: Also writes the rows to this file as they come, with the settings in a .json file beside it.
        resume: Finishes or extends the sweep in `out`, or starts it if there is none. Give all its settings,
            or none, or `runs` alone.
        save_every: The seconds between saves of the batches under way, in case of a kill. It needs `out`.
        progress: Whether to show a bar, which unless told it does in a terminal or a notebook. Or a function,
            which is called with the share that is done.
        on_run: Is called with each new run's row, as a dict, and its last cells. The calls come on this
            thread, in the order of the rows. An exception stops the sweep.
        executor: A Dask client or any `concurrent.futures` executor, which runs the sweep in shards. The
            result is the same as without it. Each shard has one thread unless `threads` is given, and each
            worker needs this package but no file. `out` is then written at the end.
        shards: How many shards the `executor` gets: 64 unless told, or one for each batch if those are fewer.
    """
    texts = _arguments.word_fields(until=until, neighbourhood=neighbourhood, edge=edge, engine=engine)
    texts += _arguments.whole_fields(seed=seed)
    texts += (
        _size_fields(sizes) + _arguments.name_fields("measure", "measures", measures) + _shard_fields(shard)
    )
    texts += _turn_fields(turns, every, burn_in)
    texts += [("survivors", "")] if _arguments.flag("survivors", survivors) else []
    tables = {"correlation": correlation, "spectrum": spectrum, "patches": patches, "series": series}
    wanted = {name: _arguments.flag(name, value) for name, value in tables.items()}
    resume = _arguments.flag("resume", resume)
    native_model = None
    space = {"start": start, "network": network, "maps": maps, "radius": radius, "no_data": no_data}
    arrays: _native.Arrays = {"start": None, "network": None, "maps": []}
    if model is not None:
        native_model = open_model("model", model)
        space_texts, arrays = _inputs.inputs(native_model, **space)
        texts += space_texts + _parameter_fields(native_model, parameters)
        if runs is None:
            raise TypeError("a sweep needs runs, the number of runs at each point")
    elif not resume:
        raise TypeError("a sweep needs a model, or out and resume=True")
    elif texts or any(wanted.values()) or any(value is not None for value in [*space.values(), parameters]):
        raise TypeError("with resume=True, give the model and all its settings, or none, or runs alone")
    experiment: _native.Experiment = {
        "model": native_model,
        "texts": texts + _arguments.whole_fields(runs=runs),
        "correlation": wanted["correlation"],
        "spectrum": wanted["spectrum"],
        "patches": wanted["patches"],
        "series": wanted["series"],
    }
    shard_count = _checked_shards(
        executor, shards, shard=shard, resume=resume or None, save_every=save_every, on_run=on_run
    )
    with _progress.reporter(progress) as on_progress:
        execution: _native.Execution = {
            "threads": None if threads is None else str(_arguments.whole("threads", threads)),
            "out": None if out is None else _arguments.path("out", out),
            "resume": resume,
            "save_every": _save_interval(save_every, out),
            "on_progress": on_progress,
            "on_run": _receiver(on_run),
        }
        if executor is None:
            result, notes = _run_here(experiment, arrays, execution, is_shard=shard is not None)
        else:
            planned = _native.plan(experiment, arrays, execution["out"])
            merged = _executor.spread(executor, planned, shard_count, execution)
            result, notes = _merge.result_of(merged), [planned["dropped"], merged["drift"]]
            notes += [] if execution["out"] is None else [_write_new(result, execution["out"])]
    for note in filter(None, notes):
        warnings.warn(note, stacklevel=2)
    return result


def _run_here(
    experiment: _native.Experiment, arrays: _native.Arrays, execution: _native.Execution, *, is_shard: bool
) -> tuple[Result, list[str | None]]:
    """The result, and what to warn of. Whether a shard's points have settled is for `merge` to tell."""
    swept = _native.sweep(experiment, arrays, execution)
    notes = [swept["dropped"], None if is_shard else swept["drift"]]
    if swept["failed_save"] is not None:
        notes.append(f"a batch under way was not saved: {swept['failed_save']}")
    if execution["on_run"] is not None and swept["resumed_runs"]:
        notes.append(f"on_run did not get the {swept['resumed_runs']} runs that were in {execution['out']}")
    return Result(swept["tables"], {".json": swept["settings"], ".sums": swept["sums"]}), notes


def _write_new(result: Result, out: str) -> str | None:
    """Writes `result` where no file was when its sweep began. A warning takes the place of an error, which would lose it."""
    try:
        Path(out).touch(exist_ok=False)
        result._write(out)
    except OSError as error:
        return f"the result was not written to {out}: {error.strerror}"
    return None


def _checked_shards(executor: object, shards: object, **only_here: object) -> int | None:
    """The number of `shards`. The keywords in `only_here` are for a sweep in this process."""
    if executor is None:
        if shards is not None:
            raise TypeError("shards needs an executor. To run one part of a sweep here, give shard=(I, N)")
        return None
    if not callable(getattr(executor, "submit", None)):
        raise _arguments.wrong_type("executor", "a Dask client or a concurrent.futures executor", executor)
    for name in (name for name, value in only_here.items() if value is not None):
        raise TypeError(f"{name} is for a sweep in this process, so it cannot be used with executor")
    count = None if shards is None else _arguments.whole("shards", shards)
    if count is not None and not 1 <= count <= _arguments.LONGEST_LIST:
        raise ValueError(f"shards must be from 1 to {_arguments.LONGEST_LIST}, not {count}")
    return count


def _size_fields(sizes: object) -> Texts:
    if sizes is None:
        return []
    listed = _arguments.items("sizes", sizes, "a list, such as [(64, 64)]")
    texts = [("size", _arguments.size_text("each of sizes", size)) for size in listed]
    if not listed:
        raise ValueError("sizes must have at least one size")
    if isinstance(sizes, tuple) and len(listed) == 2 and not any(map(_arguments.is_list, listed)):
        raise ValueError(
            f"sizes={sizes} is unclear: write [{sizes}] for one size, or {listed} for two squares"
        )
    return texts


def _shard_fields(shard: object) -> Texts:
    if shard is None:
        return []
    number, count = _arguments.pair("shard", shard, "(I, N)")
    return [("shard", f"{number}/{count}")]


def _turn_fields(turns: object, every: object, burn_in: object) -> Texts:
    texts = [] if burn_in is None else [("burn-in", _arguments.turns_text("burn_in", burn_in))]
    if _arguments.is_list(every):
        every = [_arguments.whole("each turn in every", turn) for turn in _arguments.items("every", every)]
        turns = max(every, default=None) if turns is None else turns
    texts += [] if every is None else [("every", _arguments.every_text(every))]
    return texts + ([] if turns is None else [("turns", _arguments.turns_text("turns", turns))])


def _parameter_fields(model: _native.Model, parameters: object) -> Texts:
    texts = []
    # Each of the five arguments' parameters is a field of its own.
    has_own_fields = model.dominance() is not None
    for name, values in _arguments.named("parameters", {} if parameters is None else parameters).items():
        model.check_parameter(name)
        for value in _axis(f"parameters[{name!r}]", values):
            texts.append((name, value) if has_own_fields else ("set", f"{name}={value}"))
    return texts


def _axis(name: str, values: object) -> list[str]:
    allowed = "a number, a list of numbers, 'FROM:TO:STEP' or 'FROM:TO:log:COUNT'"
    if isinstance(values, str):
        if ":" not in values or "," in values:
            raise _arguments.wrong_type(name, allowed, values)
        return [values]
    if not _arguments.is_list(values):
        return [repr(_arguments.real(name, values, allowed))]
    listed = _arguments.items(name, values, allowed)
    if not listed:
        raise ValueError(f"{name} must have at least one value")
    return [repr(_arguments.real(f"each of {name}", value)) for value in listed]


def _save_interval(save_every: object, out: object) -> float | None:
    if save_every is None:
        return None
    seconds = _arguments.real("save_every", save_every, "a number of seconds")
    if out is None:
        raise ValueError("save_every needs out, the file beside which to save")
    return seconds


def _receiver(on_run: object) -> Callable[[bytes, Cells], object] | None:
    if on_run is None:
        return None
    if not callable(on_run):
        raise _arguments.wrong_type("on_run", "a function of a row and its cells", on_run)

    def receive(table: bytes, cells: Cells) -> object:
        return on_run(
            {name: column.item() for name, column in _native.columns(table).items()}, _arrays.masked(cells)
        )

    return receive
