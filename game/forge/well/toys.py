"""Toys: small painted models, put together from plain shapes, whose limbs swing on hinges."""

import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.colours import from_display
from engine.assets.meshes import parts_of, transformed
from engine.assets.model import ROTATION, TRANSLATION, UNMOVED, Clip, Material, Mesh, Model, Skeleton
from engine.assets.transforms import normalised, rotation_matrices, turn_about
from engine.core.arrays import Floats
from game.common import shapes
from game.forge.collada_writer import write_collada
from game.forge.surfaces.canvas import rgb

PAINTED, SHINING = Material("painted", gloss=0.55), Material("shining", gloss=0.2, glow=2.2)
X, Y, Z = np.eye(3)
SIDES = (-1, 1)
INK, WHITE = "#15121c", "#ffffff"
Paint = str | tuple[str, str]  # one colour, or from the bottom of a shape to its top
_KEYS = np.linspace(0, 1, 9)


class _Hinge(NamedTuple):
    pivot: ArrayLike
    axis: ArrayLike
    degrees: Floats  # at each of the keys


class Toy:
    """It faces +z, with y up. Its one clip lasts a second. A colour that ends in `!` gives off light."""

    def __init__(self) -> None:
        self._pieces: list[tuple[Material, Mesh]] = []
        self._hinges = [_Hinge((0, 0, 0), Y, 0 * _KEYS)]
        self._hinge = 0

    @contextmanager
    def swinging(self, pivot: ArrayLike, axis: ArrayLike, degrees: float, phase: float = 0) -> Iterator[None]:
        """What is added within this swings to either side. By 360 `degrees`, it goes round and round."""
        angles = degrees * (_KEYS if abs(degrees) == 360 else np.sin(2 * np.pi * (_KEYS + phase)))
        self._hinge = len(self._hinges)
        self._hinges.append(_Hinge(pivot, axis, angles))
        yield
        self._hinge = 0

    def add(self, mesh: Mesh, at: ArrayLike, paint: Paint, turn: ArrayLike = (0, 0, 0)) -> None:
        """Any mesh. `turn` is an axis, as long as the degrees to turn about it."""
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = rotation_matrices(turn_about(turn, np.linalg.norm(turn))), at
        mesh = transformed(mesh, matrix)
        mesh = shapes.with_triangles(mesh, np.linalg.norm(shapes.face_areas(mesh), axis=1) > 1e-5)
        low, high = (paint, paint) if isinstance(paint, str) else paint
        heights = mesh.positions[:, 1:2] - mesh.positions[:, 1].min()
        first, last = (rgb(colour.rstrip("!")) for colour in (low, high))
        colours = from_display(first + (last - first) * heights / max(heights.max(), 1e-6))
        joints = np.tile((self._hinge, 0, 0, 0), (len(heights), 1))
        weights = np.tile((1.0, 0, 0, 0), (len(heights), 1))
        mesh = replace(mesh, colours=colours, joints=joints, weights=weights)
        self._pieces.append((SHINING if low.endswith("!") else PAINTED, mesh))

    def ball(
        self, at: ArrayLike, radii: ArrayLike, paint: Paint, sides: int = 8, turn: ArrayLike = (0, 0, 0)
    ) -> None:
        """An ellipsoid."""
        self.add(shapes.superellipsoid(np.broadcast_to(radii, 3), 1, sides), at, paint, turn)

    def box(
        self, at: ArrayLike, size: ArrayLike, paint: Paint, bevel: float = 0.03, turn: ArrayLike = (0, 0, 0)
    ) -> None:
        """A box with bevelled edges."""
        self.add(shapes.bevelled_box(np.broadcast_to(size, 3) / 2, bevel), at, paint, turn)

    def limb(self, path: Iterable[Any], radii: ArrayLike, paint: Paint, sides: int = 5) -> None:
        """A pipe through some points. A radius of 0 closes an end."""
        self.add(shapes.tube(np.array([*path], float), np.maximum(radii, 1e-4), sides), (0, 0, 0), paint)

    def spike(self, base: ArrayLike, tip: ArrayLike, radius: float, paint: Paint, sides: int = 5) -> None:
        """A cone with an open base."""
        self.limb([base, tip], (radius, 0), paint, sides)

    def turned(
        self,
        at: ArrayLike,
        profile: Sequence[shapes.Pair],
        paint: Paint,
        sides: int = 10,
        turn: ArrayLike = (0, 0, 0),
    ) -> None:
        """A profile of (radius, height) from the bottom up, as on a lathe."""
        self.add(shapes.lathe(profile, sides), at, paint, turn)

    def plate(self, at: ArrayLike, outline: ArrayLike, paint: Paint, side: int = 1) -> None:
        """A flat anticlockwise outline that faces +z, mirrored if `side` is -1."""
        self.add(shapes.polygon((np.array(outline) * (side, 1))[::side], 0), at, paint)

    def eye(self, at: ArrayLike, radius: float, white: str = WHITE, gaze: ArrayLike = (0, 0.2, 1)) -> None:
        """A round eye with a large pupil."""
        self.ball(at, radius, white)
        self.ball(np.add(at, normalised(np.array(gaze, float)) * radius * 0.55), radius * 0.6, INK, 6)

    def save(self, path: Path) -> None:
        """Write it as zipped COLLADA."""
        with tempfile.TemporaryDirectory() as folder:
            write_collada(self._model(), draft := Path(folder, "toy.dae"))
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr(
                    zipfile.ZipInfo(f"{path.stem}.dae"), draft.read_bytes(), zipfile.ZIP_DEFLATED, 9
                )

    def _model(self) -> Model:
        rigid = len(self._hinges) == 1
        parts = parts_of(((material, _compact(mesh, rigid)) for material, mesh in self._pieces), 3)
        if rigid:
            return Model(parts)
        count = len(self._hinges)
        rest, binds = np.tile(UNMOVED, (count, 1)), np.tile(np.eye(3, 4), (count, 1, 1))
        rest[:, TRANSLATION] = [hinge.pivot for hinge in self._hinges]
        binds[:, :, 3] = -rest[:, TRANSLATION]
        poses = np.tile(rest, (len(_KEYS), 1, 1))
        for number, hinge in enumerate(self._hinges):
            poses[:, number, ROTATION] = turn_about(hinge.axis, hinge.degrees)
        names, parents = (
            tuple(f"hinge{number}" for number in range(count)),
            np.array([-1] + [0] * (count - 1)),
        )
        skeleton = Skeleton(names, parents, rest, np.arange(count), binds, count)
        return Model(parts, skeleton=skeleton, clips=(Clip("move", _KEYS, poses),))


def _compact(mesh: Mesh, rigid: bool) -> Mesh:
    """With few digits, so that it zips well. Faces that look down are darkened, for the shade beneath a thing."""
    assert mesh.colours is not None
    shade = np.minimum(1 + 0.3 * mesh.normals[:, 1:2], 1)
    mesh = replace(
        mesh,
        positions=mesh.positions.round(3),
        normals=mesh.normals.round(1),
        uvs=0 * mesh.uvs,
        colours=np.sqrt(mesh.colours * shade).round(2) ** 2,
    )
    return replace(mesh, joints=None, weights=None) if rigid else mesh


def rays(count: int, radius: float, start: float = 0.0) -> Floats:
    """Points `[count, 3]` round a circle that faces +z, from `start` turns anticlockwise of its top."""
    angles = 2 * np.pi * (np.arange(count) / count + start)
    return radius * np.stack((-np.sin(angles), np.cos(angles), 0 * angles), 1)


def cog_outline(teeth: int, radius: float) -> Floats:
    """An anticlockwise outline."""
    return rays(4 * teeth, radius)[:, :2] * np.tile((1, 1, 0.76, 0.76), teeth)[:, None]
