"""Hands, in `hand_space`: +y runs to the knuckles, the palm faces +x and the thumb is toward +z."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.core.arrays import Floats
from game.common.rig import Proportions
from game.forge.characters.anatomy import hand_space
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, distance_to
from game.forge.sculpt.shapes import Shape, union, unit, vector
from game.forge.sculpt.solids import box, curve, ellipsoid, loft, tube

HANDLE_RADIUS = 0.014  # of the bar that a fist closes round
WRIST_END = -0.11  # well up inside the forearm, so that no gap opens between coarse meshes

# From the index to the little finger: the knuckle's y and z, and the finger's size.
KNUCKLES = ((0.091, 0.030, 1.0), (0.094, 0.010, 1.04), (0.091, -0.010, 0.98), (0.085, -0.029, 0.86))
PHALANGES = (0.042, 0.029, 0.023)


@dataclass(frozen=True, eq=False)
class Hand:
    """The joints `[4, 3]` of four fingers and then the thumb, and how thick they are."""

    digits: Sequence[Floats]
    thickness: float

    def flesh(self) -> Shape:
        """The hand and its wrist, with knuckles and tendons."""
        size = self.thickness
        ovals = ((WRIST_END, 0.014, 0.016), (-0.05, 0.019, 0.025), (-0.01, 0.021, 0.028), (0.03, 0.013, 0.03))
        wrist = loft([(y, depth * size, -width * size, width * size) for y, depth, width in ovals])
        palm = union(
            wrist,
            box((0, 0.054, 0), (0.012 * size, 0.04, 0.037), 0.011 * size),
            ellipsoid((0.012, 0.032, 0.02), (0.016 * size, 0.028, 0.018)),
            ellipsoid((0.009, 0.04, -0.024), (0.013 * size, 0.033, 0.013)),
            blend=0.012,
        )
        tendons = [
            tube([(-0.011 * size, 0.015, digit[0, 2] / 3), digit[0] - (0.008 * size, 0, 0)], 0.0032)
            for digit in self.digits[:4]
        ]
        fingers = [self._finger(digit, 0.0098 * size) for digit in self.digits[:4]]
        thumb = self._finger(self.digits[4], 0.0122 * size)
        return union(palm, union(*tendons), union(*fingers), thumb, blend=0.006)

    def talons(self, length: float) -> Shape:
        """Hooked nails that grow on from the fingertips."""
        nails = []
        for *_, joint, tip in self.digits:
            onward = unit(tip - joint) * length
            path = [tip - onward * 0.2, tip + onward * 0.5, tip + onward + vector((length / 4, 0, 0))]
            nails.append(curve(path, vector((0.0075, 0.0055, 0.002)) * self.thickness))
        return union(*nails)

    def knuckles(self) -> Shape:
        """Balls round the joints, for paint."""
        return union(*(ellipsoid(joint, 0.011) for digit in self.digits for joint in digit[:3]))

    def partings(self) -> Layer:
        """Shadow between the fingers, where they are too close for the bake to find any."""
        gaps = union(*(tube((first + second)[1:] / 2, 0.001) for first, second in pairwise(self.digits[:4])))
        return Layer("#3a2018", distance_to(gaps, 0.007).ramp(0.0055, 0.003) * 0.7)

    @staticmethod
    def _finger(joints: Floats, radius: float) -> Shape:
        knobs = [
            ellipsoid(joint, radius * swell) for joint, swell in zip(joints, (1.25, 1.07, 0.96), strict=False)
        ]
        return union(tube(joints, vector((1.0, 0.93, 0.86, 0.8)) * radius), *knobs, blend=0.002)


def fist(thickness: float = 1.0) -> Hand:
    """A hand closed round the rig's grip, with the thumb locked over the first two fingers."""
    fingers = [
        vector(
            [
                (-0.002, y, z),
                (0.033, 0.077 + 0.03 * size, z),
                (0.027 + 0.027 * size, 0.084, z * 0.95),
                (0.043, 0.06, z * 0.9),
            ]
        )
        for y, z, size in KNUCKLES
    ]
    thumb = vector(
        [(0.008, 0.02, 0.022), (0.026, 0.046, 0.047), (0.055, 0.062, 0.043), (0.068, 0.079, 0.021)]
    )
    return Hand([*fingers, thumb], thickness)


def claw(thickness: float, length: float = 1.0, curl: float = 1.0) -> Hand:
    """A hand with its fingers spread and hooked. `length` scales the fingers, and `curl` their bends."""
    fingers = []
    for index, (y, z, size) in enumerate(KNUCKLES):
        bends = np.radians(np.cumsum((2 + 7 * index, 38, 28)) * curl)
        steps = unit(np.column_stack((np.sin(bends), np.cos(bends), z * 11 * np.cos(bends))))
        steps *= vector(PHALANGES)[:, None] * size * length
        fingers.append(np.cumsum([(-0.002, y, z), *steps], axis=0))
    thumb = vector(
        [(0.006, 0.02, 0.022), (0.016, 0.046, 0.056), (0.028, 0.074, 0.074), (0.048, 0.094, 0.074)]
    )
    return Hand([*fingers, thumb], thickness)


def hand_form(body: Proportions, side: str, pieces: Sequence[Piece], triangles: Sequence[int]) -> Form:
    """Pieces made in `hand_space`, on the end of an arm."""
    return Form(
        pieces,
        ("forearm", "hand"),
        cell=0.002,
        triangles=triangles,
        placement=hand_space(body, side),
        sharpness=1.25,
        cracks=(2, 4, 4),  # any wider, and webs between the fingers would leave tunnels
        anchors=[(0, WRIST_END, 0)],
    )
