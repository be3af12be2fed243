"""Where a recipe assembles one prop. The same recipe gives the detailed model and the plain one.

Props face +z, and sizes are (width, height, depth). Unless a method says otherwise, `at` is the middle of the
piece's underside.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import make_interp_spline
from scipy.spatial.transform import Rotation

from engine.assets.meshes import joined, transformed
from engine.assets.model import Mesh, Model, Part
from engine.assets.transforms import normalised
from engine.core.arrays import Floats
from game.common import shapes
from game.forge.furniture import atlas
from game.forge.furniture.atlas import Finish
from game.forge.furniture.occlusion import openness
from game.forge.surfaces.canvas import Pair, rgb

Triple = tuple[float, float, float]
Profile = Sequence[Pair]
ORIGIN = (0.0, 0.0, 0.0)

DEEPEST_SHADE = 0.38
SLIVER = 5e-7  # square metres: a triangle at a pole or in a crease
BELOW_EYES = 0.95  # undersides lower than this are never seen
GRAINED = ("wood", "planks", "gilt")  # swatches whose width is laid along a piece's length

# What a plain model gives up.
PLAIN_LEAST_BEND = 0.0016  # square metres that a point must add to a moulding
PLAIN_LEAST_SHARE = 0.004  # of the whole surface: smaller pieces are left out, unless they shine
PLAIN_LONG_PIECE = 0.5  # metres: or are this long
PLAIN_LEAST_BREADTH = 0.03  # metres: thinner sides of boxes are left out


class Piece(NamedTuple):
    """One shape of a prop, in place."""

    mesh: Mesh
    area: float
    shining: bool


class Workshop:
    """Collects pieces under a stack of transforms, and finishes them as a model of one part."""

    def __init__(self, name: str, detailed: bool) -> None:
        self.detailed = detailed
        self.random = np.random.default_rng(zlib.crc32(name.encode()))
        self._offcuts = np.random.default_rng(0)  # its own, so that adding a piece moves no other
        self._transform = np.eye(4)
        self._pieces: list[Piece] = []

    @contextmanager
    def moved(
        self,
        at: Triple = ORIGIN,
        yaw: float = 0,
        pitch: float = 0,
        roll: float = 0,
        scale: float | Triple = 1,
    ) -> Iterator[None]:
        """Scale, turn (in degrees about z, x, then y) and move everything added within."""
        outer, inner = self._transform, np.eye(4)
        inner[:3, :3] = Rotation.from_euler("zxy", (roll, pitch, yaw), degrees=True).as_matrix() * scale
        inner[:3, 3] = at
        self._transform = outer @ inner
        yield
        self._transform = outer

    def laid_flat(self, at: Triple) -> AbstractContextManager[None]:
        """Lay what is added within on its back, so that it faces up and its top points to -z."""
        return self.moved(at, pitch=-90)

    @contextmanager
    def lined(self) -> Iterator[None]:
        """Give everything added within a reverse side."""
        first = len(self._pieces)
        yield
        self._pieces += [
            piece._replace(mesh=shapes.reversed_mesh(piece.mesh)) for piece in self._pieces[first:]
        ]

    def both_sides(self) -> Iterator[int]:
        """Run a loop's body as it is, then mirrored in x."""
        for side in (1, -1):
            with self.moved(scale=(side, 1, 1)):
                yield side

    def around(self, count: int, start: float = 0) -> Iterator[int]:
        """Run a loop's body `count` times, evenly turned about y."""
        for turn in range(count):
            with self.moved(yaw=start + 360 * turn / count):
                yield turn

    def box(self, finish: Finish, size: Triple, at: Triple = ORIGIN, bevel: float = 0.009) -> None:
        """A block with bevelled edges."""
        half = np.array(size) / 2
        mesh = shapes.bevelled_box(half, min(bevel, half.min() * 0.9) * self.detailed)
        if not self.detailed:
            visible_sides = np.array(
                [np.delete(size, axis).min() >= PLAIN_LEAST_BREADTH for axis in range(3)]
            )
            mesh = shapes.with_triangles(mesh, abs(shapes.face_areas(mesh)) @ visible_sides > 0)
        if len(mesh.triangles):
            self.add(finish, mesh, np.add(at, (0, half[1], 0)))

    def cushion(self, finish: Finish, size: Triple, at: Triple = ORIGIN, roundness: float = 0.4) -> None:
        """Something stuffed or rounded: an ellipsoid at `roundness` 1."""
        if not self.detailed and roundness < 0.6:
            self.box(finish, size, at)
            return
        sides = (16 if max(size) > 0.3 else 8) if self.detailed else 6
        self.add(
            finish,
            shapes.superellipsoid(np.array(size) / 2, roundness, sides),
            np.add(at, (0, size[1] / 2, 0)),
        )

    def turned(
        self,
        finish: Finish,
        profile: Profile,
        at: Triple = ORIGIN,
        flutes: int = 0,
        flute_depth: float = 0.04,
    ) -> None:
        """A profile of (radius, height), rising on the outside, turned about y. It has more sides if it is wide."""
        radius = max(point[0] for point in profile)
        if self.detailed:
            mesh = shapes.lathe(
                profile, flutes * 4 or int(6.5 + 30 * radius**0.75), flutes, flute_depth * (flutes > 0)
            )
        else:
            mesh = shapes.lathe(
                self._simplified(profile, radius * np.ptp(profile, axis=0)[1] / 30), int(4.6 + 10 * radius)
            )
        self.add(finish, mesh, at)

    def moulded(
        self, finish: Finish, size: Pair, profile: Profile, at: Triple = ORIGIN, lid: bool = False
    ) -> None:
        """A profile of (outset, height) run around a (width, depth): a plinth, a cornice, or with a `lid` a top."""
        self.add(finish, shapes.mitred(size[0] / 2, size[1] / 2, self._simplified(profile)), at)
        outset, top = profile[-1]
        if lid:
            with self.laid_flat((at[0], at[1] + top, at[2] + size[1] / 2 + outset)):
                self.add(finish, _rectangle((size[0] + 2 * outset, size[1] + 2 * outset)))

    def frame(
        self, finish: Finish, size: Pair, profile: Profile, at: Triple = ORIGIN, sill: bool = True
    ) -> None:
        """A profile of (outset, z), from the outer edge inward, run around an upright opening."""
        with self.moved((at[0], at[1] + size[1] / 2, at[2]), pitch=90):
            self.add(
                finish,
                shapes.mitred(size[0] / 2, size[1] / 2, self._simplified(profile), open_front=not sill),
            )

    def tube(self, finish: Finish, path: ArrayLike, radius: float | Sequence[float]) -> None:
        """A rod that curves smoothly through `path` `[n, 3]`, with one radius or a radius at each point."""
        path = np.asarray(path)
        knots = np.column_stack((path, np.broadcast_to(radius, len(path))))
        if self.detailed and len(path) > 2:
            curve = make_interp_spline(np.linspace(0, 1, len(path)), knots, k=2)
            knots = curve(np.linspace(0, 1, 2 * len(path) + 1))
        sides = int(4 + 70 * min(np.max(radius), 0.1)) if self.detailed else 3 + 2 * (np.max(radius) > 0.05)
        self.add(finish, shapes.tube(knots[:, :3], knots[:, 3], sides))

    def plate(self, finish: Finish, outline: ArrayLike, thickness: float = 0, at: Triple = ORIGIN) -> None:
        """An upright, anticlockwise outline, cut from a board of any thickness or none, in front of `at`."""
        points = self._simplified(outline, np.ptp(outline, axis=0).prod() / 150)
        self.add(finish, shapes.prism(points, thickness) if thickness else shapes.polygon(points, 0), at)

    def sheet(self, finish: Finish, points: Floats) -> None:
        """Cloth through `[rows, columns, 3]` points, seen from where columns run right and rows up."""
        self.add(finish, shapes.surface(points))

    def picture(
        self,
        finish: Finish,
        size: Pair,
        at: Triple = ORIGIN,
        span: Pair = (0, 1),
        cells: tuple[int, int] = (1, 1),
    ) -> None:
        """An upright rectangle that shows all of a swatch's height, and `span` of its width."""
        mesh = _rectangle(size, cells)
        uvs = mesh.uvs / size * (span[1] - span[0], 1) + (span[0], 0)
        self._place(finish, replace(mesh, uvs=uvs), at)

    def flame(self, outline: Floats) -> None:
        """A tongue of fire, from the outline of a leaf: it is hottest at the root."""
        right, left = np.split(outline, 2)
        rows = slice(None, None, 2 if self.detailed else 6)
        mesh = shapes.surface(np.insert(np.stack((left[::-1], right), 1)[rows], 2, 0, axis=2))
        self._place(Finish("fire"), replace(mesh, uvs=mesh.uvs / mesh.uvs.max(0)), ORIGIN)

    def add(self, finish: Finish, mesh: Mesh, at: ArrayLike = ORIGIN) -> None:
        """Any shape, cut from a random part of its swatch, at life size where that fits."""
        uvs = mesh.uvs - mesh.uvs.min(0)
        if finish.swatch in GRAINED and np.ptp(uvs[:, 1]) > np.ptp(uvs[:, 0]):
            uvs = uvs[:, ::-1]
        uvs = uvs / np.maximum(atlas.SWATCHES[finish.swatch].metres, uvs.max(0))
        self._place(finish, replace(mesh, uvs=uvs + self._offcuts.random(2) * (1 - uvs.max(0))), at)

    def finished(self, standing: bool, on_wall: bool) -> Model:
        """The prop, with occlusion baked in. Faces turned to the floor or to a wall close by are dropped."""
        least = 0 if self.detailed else PLAIN_LEAST_SHARE * sum(piece.area for piece in self._pieces)
        pieces = [
            piece
            for piece in self._pieces
            if piece.shining
            or piece.area >= least
            or np.ptp(piece.mesh.positions, axis=0).max() > PLAIN_LONG_PIECE
        ]
        mesh = joined([piece.mesh for piece in pieces])
        shining = np.concatenate([np.full(len(piece.mesh.positions), piece.shining) for piece in pieces])
        shade = DEEPEST_SHADE + (1 - DEEPEST_SHADE) * openness(mesh, standing)
        mesh = replace(mesh, colours=np.asarray(mesh.colours) * np.where(shining, 1, shade)[:, None])
        facing, middles = normalised(shapes.face_areas(mesh)), mesh.positions[mesh.triangles].mean(1)
        hidden = standing & (facing[:, 1] < -0.9) & (middles[:, 1] < BELOW_EYES)
        hidden |= on_wall & (facing[:, 2] < -0.9) & (middles[:, 2] > -0.05)
        return Model(
            (Part(shapes.with_triangles(mesh, ~hidden), atlas.material(bool(shining.any()), self.detailed)),)
        )

    def _simplified(self, profile: ArrayLike, least_bend: float = PLAIN_LEAST_BEND) -> Floats:
        return shapes.simplified(profile, 0 if self.detailed else least_bend)

    def _place(self, finish: Finish, mesh: Mesh, at: ArrayLike) -> None:
        tints = np.tile(rgb(finish.tint) ** 2.2, (len(mesh.positions), 1))
        uvs = atlas.locate(finish.swatch, mesh.uvs)
        placed = transformed(
            Mesh(mesh.positions + np.asarray(at), mesh.normals, uvs, mesh.triangles, tints), self._transform
        )
        areas = np.linalg.norm(shapes.face_areas(placed), axis=1)
        placed = shapes.with_triangles(placed, areas > SLIVER)
        self._pieces.append(Piece(placed, areas.sum(), finish.swatch in atlas.SHINING))


def _rectangle(size: Pair, cells: tuple[int, int] = (1, 1)) -> Mesh:
    x, y = np.meshgrid(
        np.linspace(-size[0] / 2, size[0] / 2, cells[0] + 1), np.linspace(0, size[1], cells[1] + 1)
    )
    return shapes.surface(np.stack((x, y, np.zeros_like(x)), -1))


Recipe = Callable[[Workshop], None]


def by_name(*recipes: Recipe) -> dict[str, Recipe]:
    """Recipes for props that are named after them."""
    return {recipe.__name__: recipe for recipe in recipes}
