"""Spreads a sweep's shards over Dask: python dask_sweep.py summary.csv [SCHEDULER]

Without a scheduler's address, it starts two workers on this machine. Each worker needs pybiotope.
"""

import sys
from typing import Any

import pandas as pd
import pybiotope as bt
from distributed import Client

SETTINGS: dict[str, Any] = {
    "sizes": [(32, 32)],
    "parameters": {"lambda": [1.5, 1.6, 1.7]},
    "turns": 200,
    "runs": 2048,
    "every": 50,
    "seed": 1,
}


def connect(scheduler: str | None) -> Client:
    if scheduler is not None:
        return Client(scheduler)
    return Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


if __name__ == "__main__":
    with connect(sys.argv[2] if len(sys.argv) > 2 else None) as client:
        result = bt.sweep("contact", executor=client, **SETTINGS)
    pd.DataFrame(result.summary).to_csv(sys.argv[1] if len(sys.argv) > 1 else "summary.csv", index=False)
