"""Where a recipe assembles one piece of the city's kit: the furniture's workshop, with the city's materials."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from engine.assets.meshes import transformed
from engine.assets.model import Mesh
from engine.assets.transforms import normalised
from engine.core.arrays import Array, Floats
from engine.scene.outdoors.chunk import NEAR
from game.city.view.townscape.kit import KIT_VERTEX, LEAN, LOOKS_LAYER, NOTHING, Dye, Laying, Shape
from game.city.view.townscape.layers import COLOURWAYS, REPEATS, Layer
from game.common import shapes
from game.forge.city import pictures, sprigs
from game.forge.furniture.atlas import Finish
from game.forge.furniture.occlusion import openness
from game.forge.furniture.workshop import ORIGIN, SLIVER, Triple, Workshop
from game.forge.surfaces.canvas import rgb

Choice = TypeVar("Choice")
SHORTEST_EDGE = 0.0005  # metres: shorter ones are at the poles of turned shapes
BAKED_SIZE = 2.2  # metres: larger pieces are shrunk to this for baking, so that their rays reach further


class Stuff(NamedTuple):
    """What the swatch of a `Finish` stands for here. The last four are as in a chunk's vertex."""

    layer: int
    dye: Dye = Dye.NONE
    laying: Laying = Laying.OWN
    picture: str = ""
    glow: int = 0
    shine: int = 0
    mirror: int = 0
    sway: int = 0


STUFFS = {name: Stuff(Layer.PICTURES, picture=name) for name in pictures.PICTURES} | {
    "wall": Stuff(LOOKS_LAYER, Dye.WALL, Laying.WORLD),
    "round_wall": Stuff(LOOKS_LAYER, Dye.WALL, Laying.SCALED),
    "wall_ring": Stuff(LOOKS_LAYER, Dye.WALL, Laying.RING),
    "ground": Stuff(LOOKS_LAYER, Dye.WALL, Laying.GROUND),
    "facade": Stuff(Layer.FACADE, Dye.WALL, Laying.FACADE),
    "trim": Stuff(Layer.DRESSED, Dye.TRIM),
    "long_trim": Stuff(Layer.DRESSED, Dye.TRIM, Laying.WORLD),
    "trim_ring": Stuff(Layer.DRESSED, Dye.TRIM, Laying.RING),
    "band": Stuff(Layer.DRESSED, Dye.BAND),
    "band_ring": Stuff(Layer.DRESSED, Dye.BAND, Laying.RING),
    "slab_ring": Stuff(Layer.RAMPART, Dye.TRIM, Laying.RING),
    "strewn": Stuff(Layer.PLAIN, laying=Laying.GROUND),
    "shelves": Stuff(Layer.PICTURES, picture="shelves", glow=40),
    "deck_ring": Stuff(Layer.PLASTER, Dye.TRIM, Laying.RING),
    "earth_ring": Stuff(Layer.GRASS, laying=Laying.RING),
    "wood_ring": Stuff(Layer.WOOD, laying=Laying.RING),
    "stone": Stuff(Layer.DRESSED),
    "rubble": Stuff(Layer.RUBBLE, laying=Laying.WORLD),
    "tiles": Stuff(Layer.TILES, laying=Laying.WORLD),
    "limewash": Stuff(Layer.PLASTER, Dye.TRIM, Laying.SCALED),
    "wood": Stuff(Layer.WOOD),
    "painted": Stuff(Layer.WOOD, Dye.PAINT),
    "plain": Stuff(Layer.PLAIN),
    "metal": Stuff(Layer.PLAIN, mirror=50),
    "glaze": Stuff(Layer.PLAIN, Dye.PAINT, mirror=40),
    "water": Stuff(Layer.PLAIN, mirror=255),
    "cloth": Stuff(Layer.PLAIN, sway=110),
    "dyed": Stuff(Layer.PLAIN, Dye.PAINT, sway=110),
    "awning": Stuff(Layer.STRIPES, laying=Laying.COLOURWAY),
    "valance": Stuff(Layer.STRIPES, laying=Laying.COLOURWAY, sway=50),
    "foliage": Stuff(Layer.FOLIAGE),
    **{name: Stuff(Layer.SPRIGS, picture=name, sway=70) for name in sprigs.PICTURES},
    "blossom": Stuff(Layer.SPRIGS, Dye.PAINT, picture="flowers", sway=70),
    "flame": Stuff(Layer.PLAIN, glow=255, mirror=24),
    "glazing": Stuff(Layer.PICTURES, picture="glazing", glow=64, mirror=60),
    "curtains": Stuff(Layer.PICTURES, picture="curtains", glow=48),
    "fretwork": Stuff(Layer.PICTURES, Dye.PAINT, picture="fretwork", glow=64),
    "dial": Stuff(Layer.PICTURES, picture="dial", glow=40),
    "rune": Stuff(Layer.PLAIN, Dye.PAINT, shine=150),
    **{name: Stuff(Layer.PICTURES, Dye.PAINT, picture=name) for name in ("louvres", "lattice", "panels")},
    **{name: Stuff(Layer.PICTURES, picture=name, shine=100) for name in ("house", "crawl", "doom", "well")},
}
WALL, TRIM, BAND, PAINTED = Finish("wall"), Finish("trim"), Finish("band"), Finish("painted")
TIMBER, PALE_TIMBER, ROPE = Finish("wood", "#a08464"), Finish("wood", "#d4b890"), Finish("plain", "#a08860")
IRON, BRASS, COPPER = Finish("plain", "#38342f"), Finish("metal", "#d8a848"), Finish("metal", "#c87444")
CLAY, SACKING, DARK = Finish("plain", "#c88c68"), Finish("plain", "#b49c74"), Finish("plain", "#241e1a")
GLASS, WICKER = Finish("glazing", "#585c60"), Finish("wicker")


class Yard(Workshop):
    """Makes one shape of one piece. A `lean` one has all the parts of the `fine` one, but no bevels or trifles."""

    def __init__(self, name: str, level: int) -> None:
        self.level, self.lean = (NEAR, True) if level == LEAN else (level, False)
        super().__init__(name, detailed=self.level == NEAR)
        self.fine = self.detailed and not self.lean
        self._parts: list[tuple[Mesh, Stuff]] = []

    def by_level(self, *choices: Choice) -> Choice:
        """The choice for this level. The last serves for those beyond."""
        return choices[min(self.level, len(choices) - 1)]

    def add(self, finish: Finish, mesh: Mesh, at: ArrayLike = ORIGIN) -> None:
        """Any shape. A picture is stretched over it, and other maps lie at life size. Its colours darken it."""
        stuff, uvs = STUFFS[finish.swatch], mesh.uvs - mesh.uvs.min(0)
        if stuff.picture:
            uvs = uvs / np.maximum(uvs.max(0), 1e-6)
        elif stuff.laying == Laying.COLOURWAY:
            uvs = uvs / (REPEATS[Layer.STRIPES], uvs[:, 1].max() * COLOURWAYS * 2) + (0, 0.25 / COLOURWAYS)
        elif stuff.laying == Laying.OWN:
            if stuff.layer == Layer.WOOD and np.ptp(uvs[:, 1]) > np.ptp(uvs[:, 0]):
                uvs = uvs[:, ::-1]
            uvs = uvs / REPEATS[Layer(stuff.layer)] + self._offcuts.integers(0, 8, 2) / 8
        self._place(finish, replace(mesh, uvs=uvs), at)

    def box(self, finish: Finish, size: Triple, at: Triple = ORIGIN, bevel: float = 0.009) -> None:
        """A block, whose edges are bevelled only if the shape is fine."""
        super().box(finish, size, at, bevel * self.fine)

    def face(self, finish: Finish, corners: ArrayLike, shades: ArrayLike = 1.0) -> None:
        """A flat convex polygon, seen from where its corners run anticlockwise, with a brightness at each."""
        points = np.asarray(corners, float)
        normal = normalised(np.cross(points, np.roll(points, -1, 0)).sum(0))
        along = normalised(points[1] - points[0])
        uvs = points @ np.stack((along, np.cross(normal, along)), 1)
        fan = np.array([(0, corner, corner + 1) for corner in range(1, len(points) - 1)])
        self.add(finish, shaded(Mesh(points, np.tile(normal, (len(points), 1)), uvs, fan), shades))

    def upright(self, finish: Finish, across: Sequence[float], up: Sequence[float], z: float = 0.0) -> None:
        """A rectangle that faces +z, with vertices where these lines cross."""
        self.sheet(finish, np.array([[(x, y, z) for x in across] for y in up], float))

    def lathe(self, finish: Finish, profile: ArrayLike, sides: int, at: ArrayLike = ORIGIN) -> None:
        """As `turned`, with the number of sides given."""
        self.add(finish, shapes.lathe(profile, min(sides, 2 + sides // 2) if self.lean else sides), at)

    def rod(self, finish: Finish, path: ArrayLike, radius: ArrayLike, sides: int = 4) -> None:
        """As `tube`, straight from point to point."""
        self.add(finish, shapes.tube(np.asarray(path, float), radius, 3 if self.lean else sides))

    def cloth(self, finish: Finish, points: Floats) -> None:
        """A sheet that shows from both sides."""
        self.sheet(finish, points)
        # Daylight comes through an awning, so its underside is brighter than its shade would make it.
        self.add(
            finish,
            shaded(shapes.reversed_mesh(shapes.surface(points)), 1.7 if finish.swatch == "awning" else 1),
        )

    def shape(self, on_wall: bool, baked: bool) -> Shape:
        """The piece, without the faces that a wall hides, and with its own shadows if it is `baked`."""
        if not self._parts:
            return NOTHING
        vertices = np.concatenate([_vertices(*part) for part in self._parts], dtype=KIT_VERTEX)
        firsts = np.cumsum([0, *(len(mesh.positions) for mesh, _ in self._parts)])
        triangles = np.vstack(
            [mesh.triangles + first for (mesh, _), first in zip(self._parts, firsts, strict=False)]
        )
        whole = Mesh(vertices["position"], vertices["normal"] / 127, vertices["uv"], triangles)
        if baked:
            shrink = min(BAKED_SIZE / np.ptp(whole.positions, axis=0).max(), 1)
            seen = np.round(openness(replace(whole, positions=whole.positions * shrink), False) * 8) / 8
            seen[(vertices["dye"] == Dye.WALL) & (vertices["normal"][:, 2] > 120)] = (
                1  # as the wall beside it
            )
            vertices["openness"] = 255 * (0.3 + 0.7 * seen)
        if on_wall:
            facing = normalised(shapes.face_areas(whole))
            triangles = triangles[(facing[:, 2] > -0.9) | (whole.positions[triangles, 2].min(1) > 0.06)]
        used, renumbered = np.unique(triangles, return_inverse=True)
        return Shape(vertices[used], renumbered.reshape(-1, 3))

    def _place(self, finish: Finish, mesh: Mesh, at: ArrayLike) -> None:
        stuff = STUFFS[finish.swatch]
        shades = np.ones_like(mesh.positions) if mesh.colours is None else mesh.colours
        atlas = sprigs if stuff.layer == Layer.SPRIGS else pictures
        uvs = atlas.locate(stuff.picture, mesh.uvs) if stuff.picture else mesh.uvs
        tints = shades * rgb(finish.tint) ** 2.2
        if (
            finish.swatch == "metal"
        ):  # the sky on its shoulders and the ground beneath, which its map cannot show
            tints *= 0.85 + 0.75 * mesh.normals[:, 1:2]
        moved = Mesh(mesh.positions + np.asarray(at), mesh.normals, uvs, mesh.triangles, tints)
        placed = transformed(moved, self._transform)
        corners = placed.positions[placed.triangles]
        kept = np.linalg.norm(corners - np.roll(corners, 1, 1), axis=2).min(1) > SHORTEST_EDGE
        kept &= np.linalg.norm(shapes.face_areas(placed), axis=1) > SLIVER
        if kept.any():
            self._parts.append((shapes.with_triangles(placed, kept), stuff))


def shaded(mesh: Mesh, shades: ArrayLike) -> Mesh:
    """The mesh with one brightness, or one at each vertex."""
    return replace(mesh, colours=np.ones_like(mesh.positions) * np.reshape(shades, (-1, 1)))


def _vertices(mesh: Mesh, stuff: Stuff) -> Array:
    vertices = np.zeros(len(mesh.positions), KIT_VERTEX)
    vertices["position"], vertices["normal"] = mesh.positions, np.rint(mesh.normals * 127)
    vertices["uv"] = mesh.uvs * (stuff.laying < Laying.WORLD)
    vertices["tint"], vertices["openness"] = np.rint(np.asarray(mesh.colours) * 128).clip(1, 255), 255
    for name in ("layer", "dye", "laying", "glow", "shine", "mirror", "sway"):
        vertices[name] = getattr(stuff, name)
    if stuff.sway and stuff.layer != Layer.SPRIGS:
        heights = mesh.positions[:, 1]  # cloth is held at its top
        vertices["sway"] = stuff.sway * (heights.max() - heights) / max(np.ptp(heights), 0.01)
    return vertices


Recipe = Callable[[Yard], None]


def named(*recipes: Recipe) -> dict[str, Recipe]:
    """Recipes for pieces that are named after them."""
    return {recipe.__name__: recipe for recipe in recipes}
