"""Turns a definition's looks into a table of pieces, and the models that those pieces are copies of."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.anim.animator import Animator
from engine.assets import load_model
from engine.assets.colours import from_display
from engine.assets.meshes import transformed
from engine.assets.model import Material, Mesh, Model, Part
from engine.core.arrays import Array, Floats, Ints
from engine.rules.elements import Element
from engine.rules.vocabulary import looks
from game.arcade.assets import found
from game.arcade.view.forms import LIE_DOWN, THICKNESS, form, sprite_frame

NEVER, FACE, FLIP = range(3)
FIXED, STRETCHED, EVEN = range(3)  # how a piece follows its entity's size
HALOS, LIGHTS, SHADOWS = range(3)  # the racks that every wardrobe has
_QUIRKS = ("pulse", "blink", "spin", "roll", "bob", "waddle", "vary")
_SMALL = 0.35  # tiles, below which a round shape needs few sides

PIECE = np.dtype(
    [
        ("rack", np.int64),  # the first, if it has frames
        ("frames", np.int64),
        ("rate", np.float64),
        ("only_moving", np.bool_),
        ("joins", np.bool_),
        ("pops", np.bool_),
        ("stands", np.bool_),  # on a table its base is at the entity's z, and not its centre
        ("fit", np.int64),
        ("turn", np.int64),
        ("size", np.float64, 3),  # along its model's axes: in tiles, or as shares of the entity's size
        ("extent", np.float64, 3),  # of its model
        ("centre", np.float64, 3),
        ("offset", np.float64, 3),
        ("tint", np.float64, 3),
        *((name, np.float64) for name in _QUIRKS),
    ],
    align=True,
)
_PLAIN_SIZES = {looks.Light: 5.0, looks.Trail: 0.2, looks.Text: 0.7}


class Rack(NamedTuple):
    """Where the copies of one thing are gathered on each frame: a model, for one draw, or a text or a trail."""

    model: Model | None = None
    animator: Animator | None = None
    clip: int = 0
    layer: looks.Placed | None = None


class Wardrobe:
    """The pieces of look `n` are `pieces[starts[n]:starts[n + 1]]`."""

    def __init__(self, outfits: Sequence[Element], upright: bool, detailed: bool) -> None:
        """`outfits` hold layers. An `upright` board is a wall, and any other a table."""
        self._upright, self._detailed = upright, detailed
        self.racks = [Rack(), Rack(), Rack()]
        self._numbers: dict[Hashable, int] = {}
        layers = [outfit.each(looks.Placed) for outfit in outfits]
        pieces = [[piece for layer in each for piece in self._pieces_of(layer)] for each in layers]
        self.pieces: Array = np.array([piece for each in pieces for piece in each], PIECE)
        self.starts: Ints = np.cumsum([0, *map(len, pieces)])
        self.colours = [each[0].colour if each else (1.0, 1.0, 1.0) for each in layers]

    def _pieces_of(self, layer: looks.Placed) -> list[Array]:
        piece = np.zeros((), PIECE)
        piece["frames"], piece["extent"], piece["tint"] = 1, 1, from_display(layer.colour)
        piece["offset"] = (*layer.offset, 0, 0)[:3]
        for name in ("rate", "joins", "pops", *_QUIRKS):
            piece[name] = getattr(layer, name, 0)
        piece["turn"] = ("never", "face", "flip").index(getattr(layer, "turn", "never"))
        piece["only_moving"] = getattr(layer, "plays", "") == "moving"
        piece["stands"] = isinstance(layer, looks.Solid)
        match layer:
            case looks.Model() if found(layer.file):
                self._as_model(piece, layer)
                return [piece] if self._upright else [piece, _shadow_of(piece)]
            case looks.Sprite():
                self._as_sprite(piece, layer)
            case looks.Solid():  # a recording may name a model that is gone
                self._as_shape(piece, layer)
            case _:
                self._as_effect(piece, layer)
        return [piece]

    def _as_shape(self, piece: Array, layer: looks.Solid) -> None:
        name, picture = getattr(layer, "form", "box"), found(getattr(layer, "picture", None))
        material = Material(name, colour_map=picture, gloss=getattr(layer, "gloss", 0.6), glow=layer.glow)
        is_small = layer.size is not None and max(layer.size) < _SMALL
        sides = (10 if is_small else 20) if self._detailed else (6 if is_small else 10)
        mesh = form(name, sides, backless=bool(piece["joins"]))
        stays_up = name in ("cone", "gem")
        key = (mesh, picture, material.gloss, layer.glow)
        piece["rack"] = self._rack(
            key, Rack(Model((Part(mesh if stays_up else self._facing(mesh), material),)))
        )
        self._measure(piece, layer, (1, 1, THICKNESS.get(name, 1)))

    def _as_sprite(self, piece: Array, layer: looks.Sprite) -> None:
        file = found(layer.file)
        material = Material("sprite", colour_map=file, gloss=0, glow=layer.glow + 0.15, two_sided=True)
        material = replace(
            material, opacity_map=file, opacity_in_alpha=True, cutoff=0.5, wrap=("clamp", "clamp")
        )
        numbers = [
            self._rack(
                (file, layer.frames, layer.glow, frame),
                Rack(Model((Part(self._facing(sprite_frame(frame, layer.frames)), material),))),
            )
            for frame in range(layer.frames)
        ]
        piece["rack"], piece["frames"] = numbers[0], layer.frames
        self._measure(piece, layer, (1, 1, 0.5))

    def _as_model(self, piece: Array, layer: looks.Model) -> None:
        key = (layer.file.path, layer.glow, layer.clip)
        piece["rack"] = self._numbers.get(key) or self._rack(key, _rack_of(layer))
        rack = self.racks[piece["rack"]]
        assert rack.model
        points = np.concatenate(
            [_at_rest(part.mesh, rack) for part in (*rack.model.parts, *rack.model.lines)]
        )
        extent = np.maximum(np.ptp(points, axis=0), 1e-6)
        piece["extent"], piece["centre"] = extent, points.min(0) + extent / 2
        self._measure(piece, layer, (extent if self._upright else extent[[0, 2, 1]]) / extent.max())
        piece["fit"] = FIXED if layer.size else EVEN

    def _as_effect(self, piece: Array, layer: looks.Placed) -> None:
        shared = {looks.Halo: HALOS, looks.Light: LIGHTS}.get(type(layer))
        piece["rack"] = self._rack(layer, Rack(layer=layer)) if shared is None else shared
        size = layer.size[0] if layer.size else _PLAIN_SIZES.get(type(layer))
        piece["size"], piece["fit"] = size or 2, FIXED if size else EVEN
        if isinstance(layer, looks.Light) or not self._upright:
            piece["offset"][2] += 1.2 if isinstance(layer, looks.Light) else 0.35

    def _measure(self, piece: Array, layer: looks.Solid, proportions: Sequence[float] | Floats) -> None:
        """`proportions` are its own width, height and depth."""
        size = np.array(proportions, float)
        match layer.size:
            case (longest,):
                size *= longest
            case (width, height):
                size = np.array((width, height, min(width / size[0], height / size[1]) * size[2]))
            case (_, _, _):
                size = np.array(layer.size)
        piece["size"], piece["fit"] = (
            size if self._upright else size[[0, 2, 1]],
            FIXED if layer.size else STRETCHED,
        )

    def _facing(self, mesh: Mesh) -> Mesh:
        return transformed(mesh, np.eye(4) if self._upright else LIE_DOWN)

    def _rack(self, key: Hashable, rack: Rack) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.racks)
            self.racks.append(rack)
        return self._numbers[key]


def _rack_of(layer: looks.Model) -> Rack:
    model = load_model(layer.file.path)
    materials = (replace(part.material, glow=part.material.glow + layer.glow) for part in model.parts)
    model = replace(model, parts=tuple(map(Part, (part.mesh for part in model.parts), materials)))
    names = [clip.name for clip in model.clips]
    animator = Animator(model.skeleton, model.clips) if model.skeleton else None
    return Rack(model, animator, names.index(layer.clip) if layer.clip in names else 0)


def _at_rest(mesh: Mesh, rack: Rack) -> Floats:
    """A skin's points may be in any space until their joints have placed them."""
    if not rack.animator or not rack.model or mesh.joints is None:
        return mesh.positions
    carriers = rack.animator.play(len(rack.model.clips), [0.0])[0][mesh.joints[:, 0]]
    return np.einsum("vij,vj->vi", carriers[:, :, :3], mesh.positions) + carriers[:, :, 3]


def _shadow_of(piece: Array) -> Array:
    """The dark patch that ties a model to the table."""
    shadow = np.zeros((), PIECE)
    shadow["rack"], shadow["frames"], shadow["extent"], shadow["fit"] = SHADOWS, 1, 1, piece["fit"]
    shadow["pops"] = piece["pops"]
    shadow["size"], shadow["offset"] = 0.85 * (piece["size"][0] + piece["size"][2]), piece["offset"]
    return shadow
