"""How one actor makes a sound: its own pitch, its choice of variant, and the pace of its throat and feet."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.sound import UNPLACED, CueSheet
from engine.sim.tick import TICKS_PER_SECOND
from game.house.rules.actors import PAST, PLAYER, RANDOM
from game.house.view import sound_bank as bank

PITCH_SPREAD = 0.04  # from one playing of a sound to the next
VOICE_SPREAD = 0.1  # in pitch, from one zombie to the next
GHOST_GAIN, GHOST_PITCH = 0.6, 0.86  # a past self also loses by distance, as the player does not
GOOD_FOOT = 0  # a zombie's left: once that is down, it hauls the other after

# In seconds.
FIRST_GROAN = 1.5  # at most, from setting off
GROAN_GAP, HUNTING_GROAN_GAP = 4.5, 3.0  # at least, and up to half as long again
CRY_TIME = 0.45  # for which a cry is safe from the next

GROANING_CROWD = 20  # this many in earshot double the gaps between groans
NOT_YET = 0
_DETUNING, TIMING, _ROLLS = range(
    len(bank.FAMILIES), len(bank.FAMILIES) + 3
)  # rolls beside the families' own

THROAT = np.dtype([("next_groan", np.int64), ("next_cry", np.int64), ("snarling", np.bool_)], align=True)


class Performer(NamedTuple):
    """One actor on one tick."""

    sheet: CueSheet
    seed: int
    tick: int
    row: int
    kind: int


@kernel
def roll(who: Performer, purpose: int) -> float:
    """A number in [0, 1). Each actor, tick and purpose has its own, so that none disturbs another."""
    return uniform(who.seed + who.row, who.tick * _ROLLS + purpose)


@kernel
def voice_pitch(who: Performer) -> float:
    """The pitch that an actor keeps for all its sounds."""
    if who.kind < RANDOM:
        return GHOST_PITCH if who.kind == PAST else 1.0
    return 1 + VOICE_SPREAD * (2 * uniform(who.seed - who.row, who.kind) - 1)


@kernel
def play(who: Performer, family: int, variant: int, pitch: float) -> None:
    """Cue a sound from the actor. A past self's is quieter, and trails a shimmer."""
    source = UNPLACED if who.kind == PLAYER else who.row
    pitch *= 1 + PITCH_SPREAD * (2 * roll(who, _DETUNING) - 1)
    bank.cue(who.sheet, family, variant, source, GHOST_GAIN if who.kind == PAST else 1.0, pitch)
    if who.kind == PAST:
        bank.cue(who.sheet, bank.GHOST, variant, source, 1.0, pitch)


@kernel
def any_variant(who: Performer, family: int) -> int:
    """One of a family's variants, by chance."""
    return int(roll(who, family) * bank.TABLE[family].variants)


@kernel
def play_any(who: Performer, family: int) -> None:
    """Cue any variant, at the actor's own pitch."""
    play(who, family, any_variant(who, family), voice_pitch(who))


@kernel
def ticks_in(seconds: float) -> int:
    """A time in whole ticks, and at least one."""
    return 1 + int(seconds * TICKS_PER_SECOND)


@kernel
def cry(who: Performer, throats: Array, family: int) -> None:
    """A short sound from the throat, unless the last has only just begun."""
    throat = throats[who.row]
    if who.tick >= throat.next_cry:
        play_any(who, family)
        throat.next_cry = who.tick + ticks_in(CRY_TIME)
        throat.next_groan = max(throat.next_groan, throat.next_cry)


@kernel
def groan(who: Performer, throats: Array, hunting: bool, crowd: int) -> None:
    """Groan now and then, or snarl if a scent has just been caught."""
    throat, chance = throats[who.row], roll(who, TIMING)
    if throat.next_groan == NOT_YET:
        throat.next_groan = who.tick + ticks_in(FIRST_GROAN * chance)
    elif who.tick >= throat.next_groan:
        cry(who, throats, (bank.SNARL if throat.snarling else bank.GROAN) + who.kind - RANDOM)
        gap = (HUNTING_GROAN_GAP if hunting else GROAN_GAP) * (1 + chance / 2) * (1 + crowd / GROANING_CROWD)
        throat.next_groan, throat.snarling = who.tick + ticks_in(gap), False


@kernel
def step(who: Performer, floor: int, foot: int, running: bool) -> None:
    """A footfall. The feet take the even and the odd variants, so that none comes twice running."""
    breed = who.kind - RANDOM
    family = bank.TREAD + breed if breed >= 0 else (bank.RUN if running else bank.STEP) + floor
    play(who, family, 2 * any_variant(who, family) + foot, voice_pitch(who))
    if breed >= 0 and foot == GOOD_FOOT and not running:
        play_any(who, bank.SHUFFLE + breed)
