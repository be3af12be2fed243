"""A living face, in `head_space`: its shape, its complexion and its eyes."""

from game.forge.characters.heads import CRANIUM, ears, neck
from game.forge.sculpt.folds import Fold, folded
from game.forge.sculpt.forms import Piece
from game.forge.sculpt.paint import Layer, inside, line, spot
from game.forge.sculpt.patterns import Pattern, X, Y, Z, blotches, noise
from game.forge.sculpt.shapes import Shape, frame, union
from game.forge.sculpt.solids import curve, ellipsoid, loft, tube

EYE = (0.0315, 0.045, 0.0715)
EYEBALL, LID = 0.0132, 0.0022
MOUTH = ((0, -0.0275, 0.1035), (0.007, -0.0268, 0.1025), (0.016, -0.0278, 0.098), (0.026, -0.0285, 0.0905))
FACE_SECTIONS = (
    (-0.073, 0.014, 0.062, 0.088),  # under the chin
    (-0.064, 0.029, 0.036, 0.097),
    (-0.046, 0.049, 0.004, 0.095),
    (-0.026, 0.060, -0.016, 0.096),  # the mouth
    (0.0, 0.066, -0.03, 0.096),
    (0.025, 0.068, -0.04, 0.091),
    (0.05, 0.068, -0.04, 0.089),  # the eyes
    (0.075, 0.067, -0.04, 0.094),
    (0.11, 0.052, -0.03, 0.083),  # the hairline
)


def living_face() -> Shape:
    """A lean man's head and neck, with a set mouth and open lids."""
    lids = ellipsoid(EYE, EYEBALL + LID).mirrored()
    face = union(_skull(), nose(), lips(), lids, ears(splay=22), blend=0.005)
    face = union(face, neck(radius=0.05), blend=0.012)
    face = face.cut(eye_openings(), blend=0.0012).cut(curve(MOUTH, radii=0.0009).mirrored(), blend=0.002)
    cheek = Fold((0.016, 0.014, 0.093), (0.038, -0.036, 0.082), (0.3, 0, 1), 0.005, height=-0.0014, sag=0.003)
    bag = Fold((0.014, 0.034, 0.086), (0.05, 0.033, 0.076), (0.2, 0, 1), 0.003, height=-0.0007, sag=0.004)
    frown = Fold((0.005, 0.052, 0.096), (0.007, 0.08, 0.096), (0, 0, 1), 0.0025, height=-0.0007)
    return face.displaced(folded((cheek, bag, frown)).mirrored(), limit=0.002)


def _skull() -> Shape:
    cheekbone = ellipsoid((0.044, 0.016, 0.056), (0.019, 0.018, 0.022))
    brow = curve([(0.006, 0.06, 0.086), (0.03, 0.065, 0.083), (0.054, 0.061, 0.063)], (0.009, 0.009, 0.006))
    jaw = tube([(0.052, -0.028, 0.008), (0.014, -0.06, 0.082)], radii=(0.01, 0.012))
    sockets = ellipsoid((0.03, 0.046, 0.094), (0.02, 0.011, 0.015)).mirrored()
    mass = union(CRANIUM, loft(FACE_SECTIONS, squareness=0.2), blend=0.006)
    return union(mass, union(cheekbone, brow, jaw).mirrored(), blend=0.01).cut(sockets, blend=0.012)


def eye_openings() -> Shape:
    """The almonds between the lids, as a cutter."""
    upper_arc = ellipsoid((-0.001, -0.012, 0), (0.0175, 0.0165, 0.05))
    lower_arc = ellipsoid((0.001, 0.0157, 0), (0.022, 0.021, 0.05))
    depth = ellipsoid((0, 0, 0.012), (0.03, 0.03, 0.013))
    return (upper_arc & lower_arc & depth).at(EYE, turn=(0, 8, 3)).mirrored()


def nose() -> Shape:
    """A straight nose, with its nostrils."""
    bridge = tube([(0, 0.051, 0.087), (0, 0.031, 0.099), (0, 0.009, 0.11)], radii=(0.006, 0.0065, 0.0082))
    flanks = ellipsoid((0, 0.016, 0.091), (0.013, 0.021, 0.013))
    wings = ellipsoid((0.0115, 0.003, 0.099), (0.0065, 0.0065, 0.0085)).mirrored()
    nostrils = ellipsoid((0.0075, -0.003, 0.104), (0.0034, 0.003, 0.005)).mirrored()
    return union(bridge, flanks, wings, blend=0.005).cut(nostrils, blend=0.002)


def lips() -> Shape:
    """Both lips, closed."""
    upper = [(0, -0.0232, 0.0975), (0.007, -0.0222, 0.097), (0.023, -0.027, 0.088)]
    lower = [(0, -0.0325, 0.096), (0.009, -0.0322, 0.0945), (0.022, -0.029, 0.0875)]
    return union(*(curve(lip, radii=(0.0044, 0.0044, 0.002)) for lip in (upper, lower))).mirrored()


def complexion(skin: str, flush: str, brows: str) -> list[Layer]:
    """The paint of `living_face`: flushed cheeks, nose and ears, tired eyes, lips, lashes and brows."""
    cheek, tip = spot((0.045, 0.012, 0.08), radius=0.034), spot((0, 0.01, 0.116), radius=0.022)
    ear = spot((0.085, 0.03, -0.01), radius=0.04)
    lashes = line(eye_openings(), width=0.0024) * (Y.ramp(0.042, 0.046) * 0.6 + 0.4)
    arch = curve(
        [(0.013, 0.058, 0.092), (0.036, 0.063, 0.088), (0.055, 0.061, 0.07)], (0.0052, 0.0052, 0.003)
    )
    brow_hairs = inside(arch.mirrored(), softness=0.0016) * noise((0.004, 0.001, 0.004)).ramp(-1.5, -0.1)
    return [
        Layer(skin, gloss=0.33),
        Layer(flush, (cheek | tip | ear).mirrored() * 0.6),
        Layer(flush, blotches(0.012, cover=0.3, softness=0.6) * 0.25),
        Layer("#6b4a44", spot((0.0275, 0.042, 0.08), radius=0.026).mirrored() * 0.6),
        Layer("#96594c", inside(lips().grown(0.0012), softness=0.0012) * 0.75, gloss=0.45),
        Layer("#381816", inside(curve(MOUTH, radii=0.0018).mirrored())),
        Layer("#1d120e", lashes),
        Layer(brows, brow_hairs, relief=0.0006),
    ]


def beard(colour: str) -> Layer:
    """A short beard and moustache."""
    under_cheeks = (Y - abs(X) * 0.62 + noise(0.004) * 0.004).ramp(-0.012, -0.036)
    over_throat, before_ears = (Y + Z * 0.5).ramp(-0.05, -0.03), Z.ramp(0.002, 0.014)
    moustache = curve([(0.003, -0.013, 0.1), (0.018, -0.017, 0.094), (0.03, -0.032, 0.084)], radii=0.0058)
    grown = (under_cheeks * over_throat * before_ears) | inside(moustache.mirrored(), softness=0.003)
    mouth = inside(ellipsoid((0, -0.03, 0.1), (0.025, 0.0095, 0.03)), softness=0.002)
    bristles = noise((0.0012, 0.005, 0.0012), seed=1, octaves=1) * 0.15 + 0.9
    return Layer(colour, grown * ~mouth * bristles, gloss=0.15, relief=0.002)


def living_eyes(iris: str) -> Piece:
    """Wet eyes that look straight ahead, shaded by the upper lid."""

    def disc(radius: float) -> Pattern:
        gaze = tube([(0, 0.001, 0), (0.001, 0.001, 0.02)], radius)
        return inside(gaze, softness=0.0005).placed(frame(EYE)).mirrored()

    paint = [
        Layer("#cfc4b6", gloss=0.85),
        Layer("#1c1a16", disc(0.0064)),
        Layer(iris, disc(0.0053)),
        Layer("#060505", disc(0.0026)),
        Layer("#2a1c18", Y.ramp(0.0465, 0.052) * 0.6),
    ]
    return Piece(ellipsoid(EYE, EYEBALL).mirrored(), paint)
