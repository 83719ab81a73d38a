"""Runs EoN's fast_SIR once to its end, for the benchmark, with the rates and the start of network-sir.

The arguments are the nodes, their mean degree and a seed. It prints the seconds of the epidemic alone,
without those for drawing the network, and the share that has recovered.
"""

import random
import sys
import time

import EoN
import networkx


def main() -> None:
    nodes, degree, seed = (int(argument) for argument in sys.argv[1:])
    network = networkx.gnm_random_graph(nodes, nodes * degree // 2, seed=seed)
    random.seed(seed)
    began = time.perf_counter()
    *_, recovered = EoN.fast_SIR(network, tau=0.3, gamma=1, rho=0.01)
    print(time.perf_counter() - began, recovered[-1] / nodes)


if __name__ == "__main__":
    main()
