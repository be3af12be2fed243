"""The numbers that make one body, and the lists that its small integers index."""

import numpy as np

ROLES = ("townsfolk", "traveller", "guard", "official", "trader", "herder", "goat", "courier")
GOAT = ROLES.index("goat")
GREETINGS = ("wave", "nod", "bow", "heart", "salute")
STANCES = ("loose", "clasped", "behind", "akimbo", "folded")  # what idle arms do

NOTHING = "none"
OUTFITS = ("tunic", "robe", "gown", "waistcoat", "coat", "armour", "fleece", "cloak", "goat", "shawl")
FACES = (NOTHING, "boy", "girl", "youth", "maiden", "man", "bearded", "woman", "elder", "matron")
HEADGEAR = (NOTHING, "cap", "wrap", "headcloth", "scarf", "hat", "helmet")

NAMED = {
    "role": ROLES,
    "greeting": GREETINGS,
    "stance": STANCES,
    "outfit": OUTFITS,
    "face": FACES,
    "headgear": HEADGEAR,
}
SLOTS = ("outfit", "face", "headgear")
DYES = (("skin", "cloth", "trim"), ("skin", "hair", "trim"), ("headcloth", "cloth", "trim"))
"""For each slot, the colours that the red, green and blue of its model's mask stand for."""

LENGTHS = (
    *("ankle_height", "shin", "thigh", "torso", "neck", "head"),
    *("hip_width", "shoulder_width", "upper_arm", "forearm", "hand"),
)
"""In metres, as `game.common.rig.Proportions` has them."""

TRAITS = (
    "female",  # 0 or 1
    "age",  # years
    "height",  # metres, to a person's crown or a goat's withers
    "strength",  # kilograms that can be carried
    "girth",  # 1 is an ordinary build
    "belly",  # 0 to 1
    "pace",  # metres a second, walking
    "sprint",
    *("stride", "bounce", "sway", "arm_swing"),  # factors: 1 is ordinary
    *("stoop", "limp", "shuffle", "stiffness"),  # 0 to 1; the left leg is the lame one
    *("liveliness", "sociability", "courage"),  # 0 to 1
)
"""The numbers that words set outright."""

BODY = np.dtype(
    [
        *((name, np.float32) for name in (*TRAITS, *LENGTHS, "foot", "mass", "radius")),
        ("dyes", np.float32, (len(SLOTS), 3, 3)),  # linear
        *((name, np.uint8) for name in NAMED),
    ],
    align=True,
)
