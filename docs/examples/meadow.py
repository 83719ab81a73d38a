"""From a model of one's own to a figure: python meadow.py meadow.png"""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pybiotope as bt
from matplotlib.colors import ListedColormap

meadow = bt.Model(
    states=["empty", "grass", "clover"],
    reactions=[
        "grass + empty -> grass + grass @ 1",
        "clover + empty -> clover + clover @ seeding",
        "grass + clover -> grass + grass @ 0.5",
        "grass -> empty @ 0.5",
        "clover -> empty @ 0.5",
    ],
    parameters={"seeding": 1.4},
    colours={"empty": "#f4f1e8", "grass": "#1f9d4d", "clover": "#e85aa8"},
)
world = bt.World(meadow, size=(200, 200), parameters={"seeding": 1.35}, seed=1).run(300)
summary = bt.sweep(
    meadow, sizes=[(64, 64)], parameters={"seeding": np.linspace(1, 2, 21)}, turns=500, runs=256, seed=1
).summary

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
left.imshow(world.cells, cmap=ListedColormap(meadow.colours), vmin=0, vmax=2, interpolation="nearest")
left.set(title=f"Seeding rate {world.parameters['seeding']}, turn {world.turn}", xticks=[], yticks=[])
for species in meadow.species:
    colour = meadow.colours[meadow.states.index(species)]
    right.plot(summary["seeding"], summary[f"{species}_mean"], "o-", color=colour, label=species)
right.set(title="Means of 256 runs at 64 × 64, turn 500", xlabel="clover's seeding rate")
right.set(ylabel="share of the cells")
right.legend()
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "meadow.png")
