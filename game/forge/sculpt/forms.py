"""What a recipe hands to the toolkit: painted pieces, grouped into forms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Floats, Ints
from game.forge.sculpt.paint import Paint
from game.forge.sculpt.patterns import Pattern
from game.forge.sculpt.shapes import Shape, union


@dataclass(frozen=True, eq=False)
class Piece:
    """A shape with one paint, such as a sleeve or a buckle."""

    shape: Shape
    paint: Paint
    bones: Sequence[str] = ()  # the bones that may move it, if not those of its form

    def placed(self, matrix: Floats) -> "Piece":
        """This moved by a 4x4 matrix that keeps angles, paint and all."""
        paint = [replace(layer, mask=layer.mask.placed(matrix)) for layer in self.paint]
        return Piece(self.shape.placed(matrix), paint, self.bones)

    def on(self, *bones: str) -> "Piece":
        """This moved by other bones than its form's."""
        return replace(self, bones=bones)


@dataclass(frozen=True, eq=False)
class Form:
    """Pieces that are fused into one skin, such as a clothed body, a head or a lantern.

    Shapes, paints and `cell` are in the form's own space, which `placement` takes to the model's.
    """

    pieces: Sequence[Piece]
    bones: Sequence[str]  # the bones that may move it; just one makes it rigid
    cell: float  # the grid that it is meshed on; nothing should be thinner than two cells
    triangles: Sequence[int]  # at each level of detail; 0 leaves it out
    placement: Floats = field(default_factory=lambda: np.eye(4))
    sharpness: float = 1.0  # texels to the metre, relative to other forms
    cracks: Sequence[int] = (2, 4, 10)  # at each level, the widest that are filled in: even numbers of cells
    anchors: Sequence[ArrayLike] = ()  # points that even the coarsest mesh must reach
    drape: float = 0.0  # for skirts and aprons: the width over which one leg's pull fades into the other's
    pins: Mapping[str, Pattern] = field(
        default_factory=dict
    )  # masks that give skin to a middle bone, in turn
    shares: Mapping[int, Pattern] = field(default_factory=dict)  # masks that give it to joints, all at once

    @cached_property
    def shape(self) -> Shape:
        """All the pieces together."""
        return union(*(piece.shape for piece in self.pieces))

    def owners(self, points: Floats) -> Ints:
        """Which piece is outermost at each of some points on the surface."""
        return np.argmin([piece.shape.distance(points, self.cell) for piece in self.pieces], axis=0)
