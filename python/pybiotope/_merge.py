"""The merging of a sweep's shards."""

from __future__ import annotations

import os
import tempfile
import warnings
from collections.abc import Iterable

from . import _arguments, _native
from ._result import Result
from ._types import FilePath

# An error names no more of the faults than this.
MOST_FAULTS_TOLD = 10


def merge(parts: Iterable[Result | FilePath] | FilePath, *, partial: bool = False) -> Result:
    """Merges the shards of a sweep, or reads one file of rows, as `biotope summarize` does.

    The summary and the series have the same digits as those of the whole sweep in one process. The rows
    come in the order of `parts`.

    Args:
        parts: Results of `sweep`, or files of rows with their .json and .sums files beside them.
        partial: Makes runs that are missing or doubled a warning. Each run that is found counts once.

    Raises:
        ValueError: If runs are missing or doubled, or if the parts are of different sweeps.
    """
    partial = _arguments.flag("partial", partial)
    is_one = isinstance(parts, str | os.PathLike | Result)
    listed = [parts] if is_one else _arguments.items("parts", parts, "a list of results or paths")
    if not listed:
        raise ValueError("parts must have at least one result or file")
    merged = merged_parts(listed, as_one_sweep=False)
    if merged["settings"] is None:
        warnings.warn(
            "with no .json file beside these rows, a missing point or missing last runs are not noticed",
            stacklevel=2,
        )
    for note in merged["cut_files"]:
        warnings.warn(note, stacklevel=2)
    if merged["faults"]:
        report = _report(merged["faults"])
        if not partial:
            raise ValueError(f"{report}\nWith partial=True, each run that is found counts once")
        warnings.warn(report, stacklevel=2)
    if merged["drift"] is not None:
        warnings.warn(merged["drift"], stacklevel=2)
    return result_of(merged)


def merged_parts(parts: Iterable[object], *, as_one_sweep: bool) -> _native.Merged:
    """Results are written to a folder first, since the controller merges files. No message names that."""
    with tempfile.TemporaryDirectory() as folder:
        files = [_file_of(part, f"parts[{index}]", folder) for index, part in enumerate(parts)]
        try:
            merged = _native.merge(files, as_one_sweep)
        except ValueError as error:
            raise ValueError(str(error).replace(folder + os.sep, "")) from None
    merged["faults"] = [fault.replace(folder + os.sep, "") for fault in merged["faults"]]
    return merged


def result_of(merged: _native.Merged) -> Result:
    settings = merged["settings"]
    return Result(merged["tables"], {} if settings is None else {".json": settings, ".sums": merged["sums"]})


def _file_of(part: object, name: str, folder: str) -> str:
    if isinstance(part, Result):
        return part._write(os.path.join(folder, name))
    if not isinstance(part, str | os.PathLike):
        raise _arguments.wrong_type(name, "a Result or a path", part)
    return _arguments.path(name, part)


def _report(faults: list[str]) -> str:
    if len(faults) > MOST_FAULTS_TOLD:
        # The last one tells which shards are absent.
        left_out = len(faults) - MOST_FAULTS_TOLD
        faults = [*faults[: MOST_FAULTS_TOLD - 1], f"and {left_out} more", faults[-1]]
    return "\n".join(["runs are missing or doubled:", *faults])
