"""Runs graph-tool's Ising model with Glauber's dynamics, for the benchmark.

The arguments are the side of a torus and the turns. It prints the seconds of those turns alone.
"""

import sys
import time

from graph_tool import dynamics, generation  # type: ignore[import-not-found]

CRITICAL_TEMPERATURE = 2.269185


def main() -> None:
    side, turns = int(sys.argv[1]), int(sys.argv[2])
    torus = generation.lattice([side, side], periodic=True)
    spins = dynamics.IsingGlauberState(torus, beta=1 / CRITICAL_TEMPERATURE)
    began = time.perf_counter()
    spins.iterate_async(niter=side * side * turns)
    print(time.perf_counter() - began)


if __name__ == "__main__":
    main()
