"""A genome as a kernel runs it: one record, with its nodes in the order in which they fire."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.kernels import kernel
from game.city.breeding.genome import MOST_LINKS, MOST_NODES, SENSES, Genome, key_of

CELLS = SENSES + MOST_NODES  # the values of the senses, then of the actions, then of hidden nodes
STEEPNESS = 2.5  # of neat-python's tanh

BRAIN = np.dtype(
    [
        ("biases", np.float64, MOST_NODES),
        ("weights", np.float64, MOST_LINKS),
        ("cells", np.uint8, MOST_NODES),  # where each node's value goes
        ("ends", np.uint8, MOST_NODES),  # of each node's run of links
        ("sources", np.uint8, MOST_LINKS),  # the cell that each link reads
        ("node_count", np.uint8),
    ],
    align=True,
)


def brains_of(genomes: Sequence[Genome]) -> Array:
    """A `BRAIN` for each. Its indices are counted out here, so none comes from a file."""
    brains = np.zeros(len(genomes), BRAIN)
    for brain, genome in zip(brains, genomes, strict=True):
        biases, order = dict(genome.nodes), genome.in_order()
        cell_of = {key: cell for cell, key in enumerate([*map(key_of, range(SENSES)), *sorted(biases)])}
        feeds = [[link for link in genome.links if link[1] == key] for key in order]
        links = [link for feed in feeds for link in feed]
        brain["node_count"] = len(order)
        brain["biases"][: len(order)] = [biases[key] for key in order]
        brain["cells"][: len(order)] = [cell_of[key] for key in order]
        brain["ends"][: len(order)] = np.cumsum([len(feed) for feed in feeds])
        brain["sources"][: len(links)] = [cell_of[source] for source, _, _ in links]
        brain["weights"][: len(links)] = [weight for _, _, weight in links]
    return brains


@kernel(_nrt=False)
def fire(brain: Any, cells: Floats) -> None:
    """From the senses in the first of `CELLS` float64 `cells`, work out the rest. Each is from -1 to 1."""
    link = 0
    for node in range(brain.node_count):
        total = brain.biases[node]
        while link < brain.ends[node]:
            total += brain.weights[link] * cells[brain.sources[link]]
            link += 1
        cells[brain.cells[node]] = math.tanh(STEEPNESS * total)
