"""Spreads a sweep's shards over an executor, and merges them."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Protocol

from . import _native
from ._merge import merged_parts
from ._result import Result

# A sweep is cut into so many shards unless told, or into its batches if those are fewer.
USUAL_SHARDS = 64


class Executor(Protocol):
    """A `concurrent.futures.Executor`, or a Dask client."""

    def submit(self, function: Callable[[], Any], /) -> Any:
        """Gives a future, with the methods `result` and `cancel`."""


def run_shard(settings: bytes, shard: str, threads: str) -> Result:
    """What a worker runs. The `settings` hold the model and all inputs, so it needs no file."""
    execution: _native.Execution = {
        "threads": threads,
        "out": None,
        "resume": False,
        "save_every": None,
        "on_progress": None,
        "on_run": None,
    }
    swept = _native.sweep_shard(settings, shard, execution)
    return Result(swept["tables"], {".json": swept["settings"], ".sums": swept["sums"]})


def spread(
    executor: Executor, planned: _native.Planned, shards: int | None, execution: _native.Execution
) -> _native.Merged:
    """Runs the `planned` sweep, with one thread for each shard unless the `execution` names more."""
    count = min(planned["batches"], USUAL_SHARDS if shards is None else shards)
    threads, on_progress = execution["threads"] or "1", execution["on_progress"]
    futures = []
    parts: list[object] = []
    try:
        for number in range(1, count + 1):
            futures.append(
                executor.submit(
                    functools.partial(run_shard, planned["settings"], f"{number}/{count}", threads)
                )
            )
        for future in futures:
            parts.append(future.result())
            if on_progress is not None:
                on_progress(len(parts) / count, f"{len(parts)} of {count} shards")
    finally:
        # After an error or Ctrl-C, the shards that have not begun would only keep the workers busy.
        for future in futures[len(parts) :]:
            future.cancel()
    return merged_parts(parts, as_one_sweep=True)
