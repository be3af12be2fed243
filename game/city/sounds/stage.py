"""Where sounds are, how much the walls and portals between muffle them, and how one is cued."""

import math
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.kernels import kernel
from engine.core.row_buffer import RowBuffer
from engine.scene.sound import CUE, CueSheet, add_cue
from game.city.rules.land import NO_SLOT, Land, slot_at, tile_at
from game.city.sounds.bank import BANK

MOST_CUES = 128  # in a tick: half of the mixer's voices
MOST_PORTALS = 4  # any more muffle no further
THROUGH_PORTAL, PAST_WALL = 0.7, 0.55  # the share of a sound's clearness that is left
PORTAL_DEPTH = 16.0  # metres: what is nearer has been through only part of one, so a border is not heard
PROBES = 14  # along the line from a source to the ears
BENDS_OVER = 1.0  # metres: a wall that stands no higher above that line muffles nothing
EASING = 0.08  # the share of a change that a lasting sound makes in a tick
_FAMILIES = BANK.table  # a kernel can read a global array, but no attribute


class Stage(NamedTuple):
    """One tick's sound, while it is being made."""

    sheet: CueSheet
    places: Floats
    muffling: Floats
    ears: Floats  # x, y, z
    hops: Ints  # the portals between the listener and each slot of the land

    @staticmethod
    def with_room_for(sources: int, slots: int) -> "Stage":
        """Silent."""
        return Stage(
            RowBuffer.with_room_for(MOST_CUES, CUE),
            np.zeros((sources, 3), np.float32),
            np.zeros(sources, np.float32),
            np.zeros(3),
            np.zeros(slots, np.int64),
        )


@kernel(_nrt=False)
def distance_to(stage: Stage, source: int) -> float:
    """From the ears."""
    places, ears = stage.places, stage.ears
    east, up, south = places[source, 0] - ears[0], places[source, 1] - ears[1], places[source, 2] - ears[2]
    return math.sqrt(east * east + up * up + south * south)


@kernel(_nrt=False)
def put(stage: Stage, source: int, x: float, y: float, z: float) -> float:
    """Move a source, and return its distance."""
    stage.places[source, 0], stage.places[source, 1], stage.places[source, 2] = x, y, z
    return distance_to(stage, source)


@kernel(_nrt=False)
def muffle(stage: Stage, land: Land, source: int, easing: float) -> None:
    """Bring a source's muffling that share of the way to what its place calls for."""
    places, ears, clearness = stage.places, stage.ears, 1.0
    x, y, z = np.float64(places[source, 0]), np.float64(places[source, 1]), np.float64(places[source, 2])
    for probe in range(1, PROBES):
        share = probe / PROBES
        tile = tile_at(land, x + share * (ears[0] - x), z + share * (ears[2] - z))
        if tile[0] != NO_SLOT and land.tops[tile] > y + share * (ears[1] - y) + BENDS_OVER:
            clearness = PAST_WALL
            break
    slot = slot_at(land, x, z)
    portals = MOST_PORTALS if slot == NO_SLOT else stage.hops[slot]
    clearness *= THROUGH_PORTAL ** min(portals, distance_to(stage, source) / PORTAL_DEPTH)
    stage.muffling[source] += easing * (1 - clearness - stage.muffling[source])


@kernel(_nrt=False)
def play(stage: Stage, family: int, pick: float, source: int, gain: float, pitch: float) -> None:
    """Cue the variant of a family that lies `pick` (0 to under 1) of the way through them."""
    row = _FAMILIES[family]
    add_cue(stage.sheet, row.first + int(pick * row.variants), source, row.channel, row.gain * gain, pitch)
