"""The recipes for `sounds/`: every one is synthesised from noise, pulses and filters.

A recipe takes a random generator and returns a signal, so each seed gives another variant. The game's
`sound_bank` says which families there are and how many variants each has.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from engine.core.chance import stream
from engine.core.errors import UserError
from engine.core.files import asset_path
from game.common.sound_families import Family
from game.crawl.view.sounds import OWN_FAMILIES
from game.forge.sounds import ambience, bodies, clockwork, cries, dungeon, music, skills, uncanny
from game.forge.sounds.footsteps import FLOORS, RUNNING, WALKING, footstep
from game.forge.sounds.mastering import write_sound
from game.forge.sounds.signals import Random
from game.house.view.sound_bank import BREEDS, FAMILIES

SEED = 1
MENU_FAMILIES = [Family(f"menu_{cue}", 1) for cue in ("move", "choose", "back", "refuse")]
ALL_FAMILIES = [*FAMILIES, *MENU_FAMILIES, *OWN_FAMILIES]

_FOR_EACH_BREED = (
    bodies.tread,
    bodies.shuffle,
    bodies.drag,
    cries.groan,
    cries.snarl,
    cries.grunt,
    cries.perish,
)
_SINGLE = (
    *(bodies.bump, bodies.swing, bodies.hit, bodies.maul, bodies.fall),
    *(cries.hurt, cries.pant, cries.death),
    *(uncanny.ghost, uncanny.rewind, uncanny.escape, uncanny.surrender),
    *(skills.roar, skills.rush, skills.crash, skills.clang, skills.spores),
    *(clockwork.plate_down, clockwork.plate_up, clockwork.unlock, clockwork.relic),
    *(clockwork.menu_move, clockwork.menu_choose, clockwork.menu_back, clockwork.menu_refuse),
    *(ambience.house, ambience.outdoors, ambience.creak, ambience.thunder, ambience.heart),
    *(music.drone, music.strings, music.pulse),
    *dungeon.RECIPES,
)
RECIPES: dict[str, Callable[[Random], Floats]] = {
    **{f"step_{style}": partial(footstep, floor, WALKING) for style, floor in FLOORS.items()},
    **{f"run_{style}": partial(footstep, floor, RUNNING) for style, floor in FLOORS.items()},
    **{
        f"{recipe.__name__}_{breed}": partial(recipe, breed) for recipe in _FOR_EACH_BREED for breed in BREEDS
    },
    **{recipe.__name__: recipe for recipe in _SINGLE},
}


def synthesise(family: str, variant: int) -> Floats:
    """One variant of a family, counted from 0, before mastering. It is the same every time."""
    return RECIPES[family](np.random.default_rng(stream(SEED, family, variant).getrandbits(64)))


def build(names: Sequence[str]) -> None:
    """Write the families that are named, or all. `groan` stands for `groan_random` and the other groans."""
    known = {name for family in ALL_FAMILIES for name in (family.name, family.name.partition("_")[0])}
    if unknown := sorted(set(names) - known):
        raise UserError(f"There is no sound called {unknown[0]!r}", f"Use one of {', '.join(sorted(known))}")
    for family in ALL_FAMILIES:
        if not names or family.name in names or family.name.partition("_")[0] in names:
            for variant, file in enumerate(family.files):
                write_sound(synthesise(family.name, variant), family.loop, asset_path("sounds", file))
            print(f"sounds/{family.name}: {family.variants} written", file=sys.stderr)
