"""The townspeople's faces, in `head_space`: one plan, bent by age and sex, with hair and beards upon it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from game.city.body.skeleton import SCULPTED
from game.forge.characters.faces import (
    EYE,
    EYEBALL,
    FACE_SECTIONS,
    LID,
    MOUTH,
    eye_openings,
    lips,
    living_eyes,
    nose,
)
from game.forge.characters.heads import CRANIUM, ears, head_form
from game.forge.people import hair
from game.forge.people.article import Article, details
from game.forge.people.dyes import BARE_SKIN, FLUSH, HAIR
from game.forge.people.hair import Growth
from game.forge.sculpt.folds import Fold, folded
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, line, spot
from game.forge.sculpt.patterns import Pattern, Y, Z, blotches, noise
from game.forge.sculpt.shapes import Shape, union, vector
from game.forge.sculpt.solids import curve, ellipsoid, loft, tube

NOSE_ROOT, NOSE_TIP = (0, 0.022, 0.088), (0, 0.008, 0.11)
SHOULDERS = ellipsoid((0, 1.33, -0.005), (0.2, 0.1, 0.11))  # in the model's space


@dataclass(frozen=True)
class Face:
    """How a face differs from a lean man's. Factors are 1 for his."""

    hair: Callable[[], Growth]
    beard: Callable[[], Growth] | None = None
    bone: float = 1.0  # the weight of the brow, the jaw, the neck and the eyebrows, 0 to 1
    plump: float = 0.0  # the fullness of the cheeks, 0 to 1
    years: float = 0.0  # the depth of the wrinkles, 0 to 1
    length: float = 1.0  # from the eyes to the chin
    jaw: float = 1.0  # its width
    nose: float = 1.0
    eyes: float = 1.06
    lips: float = 1.0
    iris: str = "#5a3a1e"

    def sculpt(self) -> list[Form]:
        """The head, on its neck."""
        growths = [self.hair(), *([self.beard()] if self.beard else [])]
        head, paint = self._flesh(), self._complexion()
        for growth in growths:
            head, paint = growth.on(head), [*paint, *growth.paint]
        pieces = [_bent(piece, self._to_plan) for piece in (Piece(head, paint), living_eyes(self.iris))]
        loose = [piece for growth in growths for piece in growth.loose]
        form = head_form(SCULPTED, [*pieces, *loose], triangles=(1350, 300))
        return [replace(form, cell=0.0024, anchors=[(0, -0.15, -0.008)])]

    def _flesh(self) -> Shape:
        bone, ridge = self.bone, 0.005 * (1 - self.bone)
        brow = curve(
            [(0.006, 0.061, 0.085 - ridge), (0.03, 0.065, 0.082 - ridge), (0.053, 0.061, 0.06)],
            (0.009, 0.009, 0.006),
        )
        jaw = tube(
            [(0.045 + 0.006 * bone, -0.026, 0.01), (0.007 + 0.007 * bone, -0.059, 0.083)], radii=(0.01, 0.012)
        )
        cheekbone = ellipsoid((0.043, 0.018, 0.058), (0.019, 0.017, 0.022))
        cheek = ellipsoid((0.034, 0.002, 0.062), vector((0.022, 0.024, 0.021)) + 0.006 * self.plump)
        sockets = ellipsoid((0.03, 0.046, 0.095), (0.02, 0.0105, 0.015)).mirrored()
        mass = union(CRANIUM, loft(FACE_SECTIONS, squareness=0.15 * bone), blend=0.006)
        mass = union(mass, union(cheekbone, cheek, brow, jaw, blend=0.008).mirrored(), blend=0.01).cut(
            sockets, blend=0.012
        )
        lids = ellipsoid(EYE, EYEBALL + LID).mirrored()
        face = union(mass, nose(), lips(), lids, ears(splay=14 + 6 * bone), blend=0.005)
        neck = tube(
            [(0, 0.0, -0.012), (0, -0.055, -0.008), (0, -0.125, -0.008)],
            (0.044 + 0.007 * bone, 0.042 + 0.008 * bone, 0.056),
        )
        face = union(face, neck, blend=0.014).cut(eye_openings(), blend=0.0012)
        face = face.cut(curve(MOUTH, radii=0.0009).mirrored(), blend=0.002)
        return face.displaced(self._wrinkles(), limit=0.003)

    def _wrinkles(self) -> Pattern:
        deep, fine = -0.0006 - 0.0018 * self.years, -0.0011 * self.years**2
        folds = [
            Fold((0.016, 0.014, 0.093), (0.038, -0.036, 0.082), (0.3, 0, 1), 0.0045, deep, sag=0.003),
            Fold((0.014, 0.034, 0.086), (0.05, 0.033, 0.076), (0.2, 0, 1), 0.003, deep / 2, sag=0.004),
            Fold((0.022, 0.027, 0.086), (0.058, 0.027, 0.07), (0.2, 0, 1), 0.0025, fine, sag=0.005),
            Fold((0.005, 0.052, 0.096), (0.007, 0.08, 0.096), (0, 0, 1), 0.0022, fine),
            Fold((0.026, -0.024, 0.09), (0.031, -0.066, 0.08), (0.3, 0, 1), 0.003, fine * 1.4),
            Fold((0.054, 0.012, 0.07), (0.044, -0.056, 0.06), (1, 0, 0.7), 0.005, fine * 1.6),
            *(
                Fold((-0.06, y, 0.09), (0.06, y, 0.09), (0, 0, 1), 0.0024, fine)
                for y in (0.081, 0.091, 0.101)
            ),
            *(
                Fold((0.044, 0.045, 0.078), (0.069, y, 0.052), (1, 0, 1), 0.0018, fine)
                for y in (0.03, 0.043, 0.056)
            ),
            *(Fold((-0.06, y, 0), (0.06, y, 0), (0, 0, 1), 0.003, fine) for y in (-0.082, -0.097)),
        ]
        return folded(folds).mirrored()

    def _complexion(self) -> list[Layer]:
        warm = spot((0.043, 0.008, 0.082), 0.036) | spot(NOSE_TIP, 0.02) | spot((0.085, 0.03, -0.01), 0.04)
        lashes = line(eye_openings(), width=0.0032 - 0.0008 * self.bone) * (
            Y.ramp(0.042, 0.046) * 0.65 + 0.35
        )
        rise, weight = 0.003 * (1 - self.bone), 0.0027 + 0.0017 * self.bone
        arch = [(0.013, 0.0605 + rise), (0.026, 0.0645 + rise), (0.041, 0.065 + rise), (0.055, 0.059 + rise)]
        stroke = inside(curve([(x, y, 0) for x, y in arch], vector((0.9, 1, 0.9, 0.35)) * weight), 0.0014)
        seen_from_front = Z.ramp(0.04, 0.05) * Pattern(lambda points: stroke(points * (1, 1, 0)))
        brows = seen_from_front.mirrored() * noise((0.004, 0.001, 0.004)).ramp(-1.6, -0.1)
        return [
            *BARE_SKIN,
            Layer(FLUSH, warm.mirrored() * 0.6),
            Layer("#ab8f8a", spot((0.029, 0.046, 0.082), radius=0.024).mirrored() * (0.4 + 0.3 * self.years)),
            Layer("#8f7468", self._wrinkles().ramp(-0.0002, -0.0022) * 0.5),
            Layer("#b09078", blotches(0.007, cover=0.08, seed=3) * (0.4 * self.years**2)),
            Layer(
                "#c4949a",
                inside(lips().grown(0.001), 0.0012) * (0.9 - 0.3 * max(self.bone, self.years)),
                gloss=0.42,
            ),
            Layer("#5a3030", inside(curve(MOUTH, radii=0.0016).mirrored())),
            Layer("#2a2020", lashes),
            Layer("#a8a8a8", brows, dye=HAIR, relief=0.0005),
        ]

    def _to_plan(self, points: Floats) -> Floats:
        """The points of the common plan that lie at some points of this face."""
        side, places = np.sign(points[:, 0]), np.column_stack((np.abs(points[:, 0]), points[:, 1:]))
        below_eyes = (EYE[1] - places[:, 1]).clip(0, 0.12) * Z.ramp(-0.03, 0.04)(places)
        places[:, 1] -= below_eyes * (1 / self.length - 1)
        places[:, 0] *= 1 + (1 / self.jaw - 1) * below_eyes / 0.1 * Y.ramp(-0.12, -0.07)(places)

        def near(centre: tuple[float, ...], radius: float) -> Floats:
            return np.exp(-((((places - centre) ** 2).sum(axis=1, keepdims=True) / radius**2) ** 2))

        places += near(NOSE_TIP, 0.028) * (places - NOSE_ROOT) * (1 / self.nose - 1)
        places += near(EYE, 0.024) * (places - EYE) * (1 / self.eyes - 1)
        places += near(MOUTH[0], 0.019) * (places - MOUTH[0]) * (0, 1 / self.lips - 1, 0)
        places -= near(MOUTH[-1], 0.013) * (0, 0.003, 0)  # the start of a smile
        places[:, 0] *= side
        return places


def _bent(piece: Piece, to_plan: Callable[[Floats], Floats]) -> Piece:
    """A piece with its shape and its paint bent alike."""
    shape = piece.shape
    bent = Shape(
        lambda points, reach: shape.distance(to_plan(points), reach), shape.low - 0.005, shape.high + 0.005
    )
    masks = (
        Pattern(partial(lambda mask, points: mask(to_plan(points)), layer.mask)) for layer in piece.paint
    )
    return Piece(bent, [replace(layer, mask=mask) for layer, mask in zip(piece.paint, masks, strict=True)])


_CHILD = Face(hair.curls, bone=0, plump=1, length=0.84, jaw=0.92, nose=0.74, eyes=1.17, lips=1.0)
_WOMAN = Face(
    hair.bun, bone=0.1, plump=0.45, years=0.3, length=0.92, jaw=0.89, nose=0.87, eyes=1.13, lips=1.12
)
FACES = {
    "boy": replace(_CHILD, bone=0.2),
    "girl": replace(_CHILD, hair=hair.plaits, jaw=0.88),
    "youth": Face(hair.tousled, bone=0.6, plump=0.3, length=0.95, jaw=0.95, nose=0.93, eyes=1.1, lips=1.05),
    "maiden": replace(
        _WOMAN, hair=hair.plait, bone=0, plump=0.55, years=0, length=0.9, jaw=0.86, nose=0.8, eyes=1.16
    ),
    "man": Face(hair.tousled, hair.short_beard, years=0.35, iris="#56603c"),
    "bearded": Face(hair.curls, hair.full_beard, plump=0.5, years=0.6, nose=1.05),
    "woman": _WOMAN,
    "elder": Face(hair.balding, hair.long_beard, bone=0.9, years=1, nose=1.08, eyes=1.0, lips=0.8),
    "matron": replace(_WOMAN, bone=0.25, plump=0.25, years=1, jaw=0.96, nose=0.97, eyes=1.03, lips=0.8),
}
ARTICLES = {name: Article(face.sculpt, details(480, 144), [SHOULDERS]) for name, face in FACES.items()}
