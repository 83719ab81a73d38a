"""Draws an epidemic's final size on a random network, beside the exact curve: python final_size.py FIGURE [NODES]"""

import sys

import numpy as np
import numpy.typing as npt
import pybiotope as bt

DEGREE = 10
# The share that is not infected at the start, as in the model.
SUSCEPTIBLE = 0.99


def final_size(tau: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    """Solves R = 1 - S exp(-k R tau / (1 + tau)), which bond percolation gives for a large network."""
    recovered = np.ones_like(tau)
    for _ in range(1000):
        recovered = 1 - SUSCEPTIBLE * np.exp(-DEGREE * recovered * tau / (1 + tau))
    return recovered


nodes = sys.argv[2] if len(sys.argv) > 2 else "20000"
result = bt.sweep(
    "network-sir",
    network=f"random:{nodes}:{DEGREE}",
    parameters={"tau": "0:0.4:0.02"},
    until="extinction",
    runs=64,
    seed=1,
)

axes = result.plot("recovered", title="The final size of an epidemic", y_label="share that has recovered")
axes.lines[-1].set_label("simulated")
smooth = np.linspace(0, 0.4, 200)
axes.plot(smooth, final_size(smooth), "k--", linewidth=1, label="exact")
axes.legend()
axes.figure.savefig(sys.argv[1])

columns = [result.summary[name].astype(np.float64) for name in ["tau", "recovered_mean", "recovered_se"]]
print("tau ours error exact")
np.savetxt(sys.stdout, np.column_stack([*columns, final_size(columns[0])]), fmt="%.4f")
