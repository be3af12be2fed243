"""`Genome`: a network from senses to actions, as plain numbers.

Nodes have neat-python's keys: the senses are -1, -2 and so on, the actions 0, 1 and so on, and hidden nodes follow.
"""

import graphlib
from typing import Annotated

import msgspec
from msgspec import Meta

WHISKERS = -90.0, -50.0, -20.0, 0.0, 20.0, 50.0, 90.0  # degrees to the left. They are the first senses
SENSES, ACTIONS = len(WHISKERS) + 9, 4
GOAL_LEFT, GOAL_AHEAD, GOAL_NEAR, GOAL_WALLED, CROWD_LEFT, CROWD_RIGHT, SPEED, RECALLED, WHIM = range(
    len(WHISKERS), SENSES
)
FORWARD, TURN, HASTE, MEMORY = range(ACTIONS)

MOST_NODES, MOST_LINKS, LARGEST_KEY, LARGEST_WEIGHT = 32, 192, 2**30, 8.0

_Node = Annotated[int, Meta(ge=0, lt=LARGEST_KEY)]
_Source = Annotated[int, Meta(ge=-SENSES, lt=LARGEST_KEY)]
_Weight = Annotated[float, Meta(ge=-LARGEST_WEIGHT, le=LARGEST_WEIGHT)]
_Links = Annotated[tuple[tuple[_Source, _Node, _Weight], ...], Meta(max_length=MOST_LINKS)]


class Genome(msgspec.Struct, frozen=True, order=True):
    """Making or decoding one that is no sound network raises `ValueError`."""

    nodes: Annotated[tuple[tuple[_Node, _Weight], ...], Meta(max_length=MOST_NODES)]  # key and bias
    links: _Links  # from, to and weight
    dormant: _Links = ()  # links that do nothing, but are inherited and may wake

    def __post_init__(self) -> None:
        keys, ends = {key for key, _ in self.nodes}, {link[:2] for link in self.links + self.dormant}
        if len(self.nodes) > MOST_NODES or len(ends) > MOST_LINKS:
            raise ValueError(f"A genome has over {MOST_NODES} nodes or {MOST_LINKS} links")
        if len(keys) < len(self.nodes) or len(ends) < len(self.links + self.dormant):
            raise ValueError("A genome has a node or a link twice")
        if not keys >= {*range(ACTIONS), *(key for pair in ends for key in pair if key >= 0)}:
            raise ValueError("A genome lacks the node of an action, or of a link")
        self.in_order()

    def in_order(self) -> list[int]:
        """The keys of its nodes, each after all that feed it."""
        feeders: dict[int, list[int]] = {key: [] for key, _ in self.nodes}
        for source, target, _ in self.links + self.dormant:
            if source >= 0:
                feeders[target].append(source)
        try:
            return list(graphlib.TopologicalSorter(feeders).static_order())
        except graphlib.CycleError:
            raise ValueError("A genome's links form a cycle") from None


def key_of(sense: int) -> int:
    """The key by which links name a sense."""
    return -1 - sense


def steered_by(sense: int, weight: float) -> Genome:
    """A bot to compare with: it runs flat out, and turns by one sense."""
    biases = {FORWARD: 1.0, TURN: 0.0, HASTE: 1.0, MEMORY: 0.0}
    return Genome(tuple(biases.items()), ((key_of(sense), TURN, weight),))
