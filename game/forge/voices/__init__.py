"""The recipes for `sounds/city/`: speech, animals, streets, things and music. Speech needs espeak-ng.

They use the workbench of `game.forge.sounds`. `game.city.sounds.bank` says which families there are.
"""

import sys
from collections.abc import Callable, Sequence

import numpy as np

from engine.core.arrays import Floats
from engine.core.chance import stream
from engine.core.errors import UserError
from engine.core.files import asset_path
from game.city.sounds.bank import FAMILIES, SPEECH, VOICES
from game.forge.sounds.mastering import write_sound
from game.forge.sounds.signals import RATE, Random
from game.forge.voices import animals, maqam, speech, streets, things

COMPRESSION, SPEECH_COMPRESSION = 1.0, 0.92
USUAL_RATE = 16_000
RATES = {  # each is stored with only the treble that it has
    **dict.fromkeys(("knock_glass", "smash_glass", "cut"), RATE),
    **dict.fromkeys((*SPEECH, "dawn", "dusk", "cart", "bleat", "bulbul", "well", "axle"), 12_000),
    **dict.fromkeys(("chatter", "murmur", "traffic", "wind", "far_blast", "dove", "owl"), 8_000),
}

RECIPES: dict[str, Callable[[Random], Floats]] = {
    **streets.STEPS,
    **{
        recipe.__name__: recipe
        for module in (animals, maqam, speech, streets, things)
        for recipe in module.RECIPES
    },
}


def synthesise(family: str, variant: int) -> Floats:
    """One variant of a family, counted from 0, before mastering. It is the same every time."""
    random = np.random.default_rng(stream(1, "city", family, variant).getrandbits(64))
    return speech.greeting(random, family, VOICES[variant]) if family in SPEECH else RECIPES[family](random)


def build(names: Sequence[str]) -> None:
    """Write the families that are named, or all. `hebrew` stands for `hebrew_hello` and the rest."""
    known = {name for family in FAMILIES for name in (family.name, family.name.partition("_")[0])}
    if unknown := sorted(set(names) - known):
        raise UserError(f"There is no sound called {unknown[0]!r}", f"Use one of {', '.join(sorted(known))}")
    for family in FAMILIES:
        if not names or family.name in names or family.name.partition("_")[0] in names:
            rate = RATES.get(family.name, USUAL_RATE)
            compression = SPEECH_COMPRESSION if family.name in SPEECH else COMPRESSION
            for variant, file in enumerate(family.files):
                path = asset_path("sounds", f"city/{file}")
                write_sound(synthesise(family.name, variant), family.loop, path, compression, rate)
            print(f"sounds/city/{family.name}: {family.variants} written", file=sys.stderr)
