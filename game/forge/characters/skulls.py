"""The heads of the dead, in `head_space`: skin drawn tight over a skull, with a hanging jaw."""

from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from game.forge.characters.flesh import blood
from game.forge.characters.heads import CRANIUM, ears, neck
from game.forge.sculpt.folds import Fold, folded
from game.forge.sculpt.forms import Piece
from game.forge.sculpt.paint import Layer, Paint, inside, spot
from game.forge.sculpt.patterns import Pattern, Z, blotches
from game.forge.sculpt.shapes import Shape, frame, transform, union, vector
from game.forge.sculpt.solids import beyond, curve, ellipsoid, loft, tube

HINGE = vector((0, 0.008, 0.019))
EYE_SPACE = frame((0.031, 0.044, 0.067))  # from the middle of the sunken left eye
EYEBALL = 0.0115
BITE = -0.029  # the height at which the teeth meet when the jaw is shut
TEETH_IN_A_ROW, EYE_TEETH, SHARE_LOST = 10, (2, 7), 0.12
MUZZLE_SECTIONS = (
    (-0.024, 0.034, 0.02, 0.095),
    (-0.006, 0.04, 0, 0.098),
    (0.02, 0.056, -0.02, 0.09),
    (0.05, 0.064, -0.03, 0.088),
    (0.08, 0.06, -0.03, 0.092),
)

TEETH = [Layer("#cbb987", gloss=0.6), Layer("#6e5126", blotches((0.004, 0.012, 0.004), cover=0.3) * 0.7)]
GUMS = [Layer("#451517", gloss=0.55)]


@dataclass(frozen=True)
class Skull:
    """The build of a dead face."""

    gape: float  # degrees that the jaw hangs open
    twist: float = 0.0  # degrees that it is knocked sideways
    jowl: float = 1.0  # scales the jaw's width and weight
    brow: float = 1.0  # scales the ridge over the eyes
    neck: float = 0.04  # its radius
    nose: float = 0.0  # how far it juts; 0 has rotted away
    tusks: float = 1.0  # scales the lower eye teeth
    seed: int = 0

    def pieces(self, skin: Paint, glow: str) -> list[Piece]:
        """The head, teeth, tongue and eyes, which burn in the colour `glow`."""
        upper_teeth, upper_gum = self._teeth(1)
        lower_teeth, lower_gum = (shape.placed(self._dropped) for shape in self._teeth(-1))
        tongue = ellipsoid((0, -0.042, 0.056), (0.016, 0.008, 0.026)).placed(self._dropped)
        return [
            Piece(self._flesh(), [*skin, *self._markings(glow)]),
            Piece(upper_teeth | lower_teeth, TEETH),
            Piece(union(upper_gum, lower_gum, tongue), GUMS),
            _burning_eyes(glow),
        ]

    def jaw_mask(self) -> Pattern:
        """The part that swings with the jaw."""
        under_bite = beyond((0, BITE, 0.085), (0, -1, -0.3)).placed(self._swung(self.gape / 2))
        over_throat = beyond((0, -0.06, 0.025), (0, 0.75, 0.66)).placed(self._dropped)
        return inside(under_bite, 0.004) * Z.ramp(0, 0.03) * inside(over_throat.grown(0.012), 0.014)

    def _flesh(self) -> Shape:
        jaw_corner = transform(self._dropped, (0.038 * self.jowl, -0.04, 0.036))
        cheeks = tube([(0.044, 0.012, 0.042), jaw_corner], radii=0.012 * self.jowl).mirrored()
        head = union(self._upper_face(), self._lower_jaw().placed(self._dropped), cheeks, blend=0.012)
        head = union(head, ears(splay=26), _lids(), blend=0.004)
        head = union(head, neck(self.neck), blend=0.012).cut(self._maw, blend=0.005)
        return head.displaced(_wrinkles(), limit=0.003).roughened(depth=0.001, size=0.014, seed=self.seed)

    def _swung(self, degrees: float) -> Floats:
        return frame(HINGE, (degrees, self.twist, 0)) @ frame(-HINGE)

    @property
    def _dropped(self) -> Floats:
        return self._swung(self.gape)

    @property
    def _maw(self) -> Shape:
        """The hollow of the mouth, wide enough to draw the lips back from the teeth."""
        shut = ellipsoid((0, BITE, 0.082), (0.032 * self.jowl**0.7, 0.017, 0.05))
        hollows = [shut.placed(self._swung(self.gape * share)) for share in (0, 0.5, 1)]
        return union(*hollows).roughened(depth=0.002, size=0.009, seed=self.seed)

    def _upper_face(self) -> Shape:
        arch = [(0.032, 0.019, 0.074), (0.053, 0.02, 0.06), (0.064, 0.026, 0.015)]
        cheekbones = curve(arch, radii=(0.009, 0.013, 0.006)).mirrored()
        face = union(CRANIUM, loft(MUZZLE_SECTIONS, squareness=0.15), cheekbones, blend=0.009)
        socket = ellipsoid((0.032, 0.043, 0.087), (0.018, 0.0135, 0.022), turn=(0, 0, 14))
        temple = ellipsoid((0.084, 0.066, 0.042), (0.018, 0.022, 0.024))
        face = face.cut((socket | temple).mirrored(), blend=0.008)
        scowl = [(0.005, 0.054, 0.088), (0.03, 0.063, 0.085), (0.056, 0.062, 0.062)]
        brows = curve(scowl, radii=vector((0.009, 0.01, 0.007)) * self.brow).mirrored()
        return union(face, brows, self._nose(), blend=0.006).cut(self._nostrils, blend=0.003)

    def _nose(self) -> Shape:
        bridge = tube([(0, 0.05, 0.085), (0, 0.03, 0.094)], radii=(0.006, 0.007))
        if not self.nose:
            return bridge
        hook = [(0, 0.046, 0.088), (0, 0.028, 0.094 + 0.7 * self.nose), (0, 0.006, 0.094 + self.nose)]
        wings = ellipsoid((0.01, 0.006, 0.098), (0.007 * self.jowl, 0.008, 0.011)).mirrored()
        return union(bridge, curve(hook, radii=(0.005, 0.0065, 0.006)), wings, blend=0.008)

    @property
    def _nostrils(self) -> Shape:
        if self.nose:
            return ellipsoid((0.009, -0.001, 0.105), (0.004, 0.004, 0.006)).mirrored()
        return ellipsoid((0.005, 0.013, 0.097), (0.006, 0.013, 0.015), (0, 0, 16)).mirrored()

    def _lower_jaw(self) -> Shape:
        to_chin = vector([(0.05, -0.036, 0.016), (0.032, -0.055, 0.06), (0.008, -0.063, 0.086)])
        to_chin[:, 0] *= self.jowl
        bone = curve([(0.056, 0.01, 0.012), *to_chin], radii=vector((0.008, 0.01, 0.01, 0.012)) * self.jowl)
        floor = ellipsoid((0, -0.049, 0.055), (0.036 * self.jowl, 0.016, 0.043))
        return union(bone.mirrored(), floor, blend=0.01)

    def _teeth(self, up: int) -> tuple[Shape, Shape]:
        """The upper (1) or lower (-1) teeth, uneven and with gaps, and their gum."""
        chance = np.random.default_rng((self.seed, up + 1))
        width, height = 0.025 * self.jowl**0.7, BITE + up * 0.0145
        bearings = np.radians(np.linspace(-82, 82, TEETH_IN_A_ROW))
        roots = vector([(width * np.sin(turn), height, 0.064 + 0.026 * np.cos(turn)) for turn in bearings])
        teeth = []
        for index, root in enumerate(roots):
            fang = index in EYE_TEETH
            size = self.tusks if fang and up < 0 else 1.0
            length = (0.018 if fang else chance.uniform(0.009, 0.014)) * size
            lean = root[0] * 0.25 * (size - 1) + chance.uniform(-0.0015, 0.0015)
            tip = root + vector((lean, -up * length, 0.002 + 0.007 * (size - 1)))
            if fang or chance.random() > SHARE_LOST:
                teeth.append(tube([root, tip], radii=(0.004 * size**0.6, 0.0016 if fang else 0.003)))
        return union(*teeth), tube(roots, radii=0.0056).at((0, up * 0.003, -0.001))

    def _markings(self, glow: str) -> list[Layer]:
        hollow_cheeks = spot((0.056, -0.012, 0.056), radius=0.03).mirrored()
        chin = tube([(0.004, -0.062, 0.09), (0.004, -0.042, 0.096)], radii=0.013).placed(self._dropped)
        throat = inside(self._maw.grown(0.004), softness=0.002) * Z.ramp(0.082, 0.062)
        return [
            Layer("#2b2026", hollow_cheeks * 0.55),
            Layer("#24141b", _round_eyes(ahead=0.008, radius=0.037).ramp(0, 0.7) * 0.95),
            Layer(glow, _round_eyes(ahead=0.004, radius=0.022) * 0.4, glow=0.5),
            *blood(self._maw.grown(0.003) | chin, spread=0.006, size=(0.005, 0.035, 0.005)),
            Layer("#150405", throat, gloss=0.0),
            Layer("#1a0909", inside(self._nostrils.grown(0.002), softness=0.002)),
        ]


def _wrinkles() -> Pattern:
    forehead = [
        Fold((-0.055, y, 0.09), (0.055, y, 0.09), (0, 0.3, 1), width=0.004, height=-0.0014, sag=0.005)
        for y in (0.083, 0.094, 0.105)
    ]
    frown = Fold((0.004, 0.048, 0.096), (0.011, 0.09, 0.096), (0, 0, 1), 0.003, height=-0.002)
    snarl = Fold((0.012, 0.026, 0.092), (0.046, -0.035, 0.07), (0.4, 0, 1), 0.005, height=0.003, sag=0.005)
    bag = Fold((0.01, 0.03, 0.086), (0.058, 0.031, 0.07), (0.2, 0, 1), 0.003, height=-0.0014, sag=0.007)
    return folded((*forehead, frown, snarl, bag)).mirrored()


def _lids() -> Shape:
    """Swollen lids that slant the eyes into a glare."""
    upper, lower = beyond((0, 0.004, 0), (-0.36, 1, 0)), beyond((0, -0.0066, 0), (0.12, -1, 0))
    return ellipsoid((0, 0, 0), 0.0145).clipped(upper | lower, blend=0.002).placed(EYE_SPACE).mirrored()


def _round_eyes(ahead: float, radius: float) -> Pattern:
    return spot((0, -0.001, ahead), radius).placed(EYE_SPACE).mirrored()


def _burning_eyes(glow: str) -> Piece:
    paint = [
        Layer(glow, gloss=0.8, glow=0.7),
        Layer(glow, _round_eyes(ahead=EYEBALL, radius=0.015), glow=1.0),
        Layer("#fff8e0", _round_eyes(ahead=EYEBALL, radius=0.006)),
    ]
    return Piece(ellipsoid((0, 0, 0), EYEBALL).placed(EYE_SPACE).mirrored(), paint)
