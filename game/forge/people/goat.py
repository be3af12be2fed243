"""A hill goat: shaggy and patched, with long drooping ears, swept horns and a bell."""

from game.city.body.skeleton import GOAT_JOINTS
from game.common.rig import JOINTS, SIDES, skeleton_at
from game.forge.characters.clothing import strap
from game.forge.people.article import Article, details
from game.forge.people.dyes import BRONZE, CLOTH, PALE, TRIM, UNDYED, dyed, woven
from game.forge.sculpt.forms import Form, Piece
from game.forge.sculpt.paint import Layer, inside, spot
from game.forge.sculpt.patterns import Pattern, X, Y, Z, along, noise
from game.forge.sculpt.shapes import frame, union, vector
from game.forge.sculpt.skin import Bone
from game.forge.sculpt.solids import above, box, curve, ellipsoid, lathe, slab, tube

LOCKS = noise((0.018, 0.08, 0.018), seed=1)
HEAD = frame(GOAT_JOINTS["head"], turn=(32, 0, 0))  # +z runs down the muzzle


def _coat(patches: Pattern) -> list[Layer]:
    return [
        Layer(PALE, gloss=0.22, dye=CLOTH),
        dyed(TRIM, patches),
        Layer("#909090", noise((0.005, 0.035, 0.005), 2, 1).ramp(0, 0.8) * 0.45, relief=-0.002),
    ]


def _body() -> Form:
    barrel = union(
        ellipsoid((0, 0.5, -0.04), (0.135, 0.155, 0.25)),
        ellipsoid((0, 0.53, 0.18), (0.098, 0.155, 0.13)),
        ellipsoid((0, 0.57, -0.25), (0.1, 0.105, 0.12)),
        tube([(0, 0.67, 0.18), (0, 0.645, -0.02), (0, 0.665, -0.22)], 0.028),
        tube([(0, 0.57, 0.24), (0, 0.72, 0.35), (0, 0.83, 0.415)], (0.08, 0.055, 0.044)),
        blend=0.05,
    )
    fore = tube(
        [
            (0.07, 0.55, 0.21),
            (0.075, 0.41, 0.205),
            (0.075, 0.29, 0.22),
            (0.075, 0.25, 0.223),
            (0.075, 0.2, 0.22),
            (0.075, 0.1, 0.22),
            (0.075, 0.07, 0.22),
            (0.075, 0.035, 0.23),
        ],
        (0.05, 0.038, 0.021, 0.025, 0.016, 0.015, 0.021, 0.018),
    )
    hind = tube(
        [
            (0.07, 0.55, -0.26),
            (0.082, 0.43, -0.235),
            (0.08, 0.32, -0.295),
            (0.08, 0.28, -0.312),
            (0.08, 0.22, -0.3),
            (0.08, 0.1, -0.292),
            (0.08, 0.07, -0.29),
            (0.08, 0.035, -0.278),
        ],
        (0.066, 0.052, 0.025, 0.026, 0.017, 0.015, 0.021, 0.018),
    )
    tail = curve([(0, 0.64, -0.33), (0, 0.665, -0.39), (0, 0.71, -0.425)], (0.024, 0.02, 0.008))
    shag = Y.ramp(0.3, 0.4) * Y.ramp(0.72, 0.5) * (LOCKS * 0.011 + 0.006)
    body = union(barrel, (fore | hind).mirrored(), tail, blend=0.025).displaced(shag, 0.018)
    hoof = lathe([(0, 0.026), (0.04, 0.02)]) - box((0, 0, 0.025), (0.002, 0.03, 0.015))
    hooves = (hoof.at((0.075, 0, 0.236)) | hoof.at((0.08, 0, -0.272))).mirrored()
    patches = (noise(0.2, seed=5, octaves=1) + LOCKS * 0.12 + Y.ramp(0.3, 0.15)).ramp(0.22, 0.3)
    collar = strap(
        barrel, slab((0, 0.72, 0.35), (0, 0.85, 0.5), 0.026) & above(0.62), 0.008, woven(UNDYED, "#8c3a2c")
    )
    bell = lathe([(0, 0.024), (0.03, 0.019), (0.05, 0.008)]).at((0, 0.635, 0.418))
    pieces = [
        Piece(body, _coat(patches)),
        Piece(hooves, [Layer("#3a322c", gloss=0.4)]),
        collar,
        Piece(bell, BRONZE).on("neck"),
    ]
    bones = ("hips", "spine", "chest", "neck", "upper_arm", "forearm", "hand", "thigh", "shin", "foot")
    feet = [(x * 0.08, 0, z) for x in (-1, 1) for z in (0.236, -0.272)]
    return Form(pieces, bones, cell=0.0055, triangles=(1900, 520, 150), cracks=(2, 2, 2), anchors=feet)


def _head() -> Form:
    skull = union(
        ellipsoid((0, 0.005, 0.015), (0.05, 0.053, 0.065)),
        curve([(0, 0.015, 0.04), (0, 0.014, 0.11), (0, -0.002, 0.168)], (0.038, 0.03, 0.024)),
        tube([(0, -0.035, 0.03), (0, -0.026, 0.162)], (0.035, 0.016)),
        ellipsoid((0.036, 0.024, 0.055), 0.017).mirrored(),
        blend=0.016,
    )
    ear = (
        ellipsoid((0, -0.07, 0), (0.008, 0.082, 0.029))
        .at((0.044, 0.034, -0.008), turn=(-28, 0, 24))
        .mirrored()
    )
    beard = curve([(0, -0.035, 0.125), (0, -0.07, 0.14), (0, -0.1, 0.165)], (0.014, 0.013, 0.004))
    horn = curve(
        [(0.02, 0.04, 0.025), (0.028, 0.085, -0.015), (0.05, 0.085, -0.085), (0.085, 0.035, -0.125)],
        (0.016, 0.014, 0.01, 0.005),
    )
    rings = Layer("#5a4c3a", along((0, 0.6, -0.8)).waves(0.012) * 0.6, relief=-0.0012)
    mouth = abs(Y + 0.02).ramp(0.002, 0.0008) * Z.ramp(0.125, 0.14)
    nostrils = inside(tube([(0.005, 0, 0.192), (0.016, 0.008, 0.18)], 0.0035).mirrored())
    face = [
        *_coat(abs(X).ramp(0.016, 0.022) * Z.ramp(0.15, 0.12)),
        Layer("#5a4844", spot((0, -0.002, 0.195), 0.035) * 0.8, dye=UNDYED),
        Layer(
            "#181210",
            mouth
            | nostrils
            | inside(ellipsoid((0.045, 0.022, 0.06), (0.014, 0.011, 0.015)).mirrored(), 0.002),
            dye=UNDYED,
        ),
    ]
    eye = [
        Layer("#c89a3c", gloss=0.85),
        Layer("#0c0a08", abs(Y - 0.022).ramp(0.003, 0.002) * abs(Z - 0.061).ramp(0.007, 0.005)),
    ]
    pieces = [
        Piece(union(skull, ear, beard, blend=0.006), face),
        Piece(horn.mirrored(), [Layer("#8c7c62", gloss=0.35), rings]),
        Piece(ellipsoid((0.0445, 0.022, 0.06), 0.0105).mirrored(), eye),
    ]
    return Form(pieces, ("head",), 0.003, (800, 220, 60), HEAD, sharpness=1.6, cracks=(2, 2, 4))


def _bones() -> list[Bone]:
    at = GOAT_JOINTS
    middle = {
        "hips": ((0, 0.6, -0.34), 0.1),
        "spine": ((0, 0.52, 0), 0.13),
        "chest": ((0, 0.52, 0.17), 0.1),
        "neck": (at["head"], 0.05),
        "head": ((0, 0.76, 0.57), 0.04),
    }
    bones = [
        Bone(name, JOINTS.index(name), at[name], vector(end), size) for name, (end, size) in middle.items()
    ]
    for side, sign in SIDES.items():
        for leg in (("upper_arm", "forearm", "hand"), ("thigh", "shin", "foot")):
            joints = [f"{name}_{side}" for name in leg]
            ends = [at[joints[1]], at[joints[2]], at[joints[2]] * (1, 0, 1)]
            bones += [
                Bone(name, JOINTS.index(joint), at[joint], end, 0.03, int(sign))
                for name, joint, end in zip(leg, joints, ends, strict=True)
            ]
    return bones


ARTICLE = Article(
    lambda: [_body(), _head()], details(512, 224, 96), skeleton=skeleton_at(GOAT_JOINTS), bones=_bones()
)
