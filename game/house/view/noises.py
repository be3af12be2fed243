"""Which sounds the actors make on a tick. Those out of earshot cost only a distance."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bytes, Floats, Ints, as_int64
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.sound import UNPLACED, CueSheet
from engine.sim.events import NOBODY, Events
from engine.sim.tick import TICK, TICKS_PER_SECOND
from game.house.rules import events as happened
from game.house.rules.actors import PAST, PLAYER, PLAYER_ROW, RANDOM, Actors
from game.house.view import sound_bank as bank
from game.house.view.gait import BLOW_LANDS, SWING_SECONDS, Strides

MOST_HEARD = 64  # actors at once, the nearest: each needs two or three of the mixer's voices
PITCH_SPREAD = 0.04  # from one playing of a sound to the next
VOICE_SPREAD = 0.1  # in pitch, from one zombie to the next
GHOST_GAIN, GHOST_PITCH = 0.6, 0.86  # a past self also loses by distance, as the player does not
FALL_PITCH = (1.2, 1.2, 1.0, 0.92, 0.52)  # by kind, so that the thud comes as the drawn body lands
GOOD_FOOT = 0  # a zombie's left: once that is down, it hauls the other after
HURRY = 1.2  # gain and pitch of a running zombie's dragging

# In seconds.
FIRST_GROAN = 1.5  # at most, from setting off
GROAN_GAP, HUNTING_GROAN_GAP = 4.5, 3.0  # at least, and up to half as long again
SNARL_DELAY = 0.5  # at most: zombies all decide on the same tick, and must not snarl in chorus
CRY_TIME = 0.45  # for which a cry is safe from the next

GROANING_CROWD = 20  # this many in earshot double the gaps between groans
NOT_YET = 0
_DETUNING, _TIMING, _ROLLS = range(
    len(bank.FAMILIES), len(bank.FAMILIES) + 3
)  # rolls beside the families' own

THROAT = np.dtype([("next_groan", np.int64), ("next_cry", np.int64), ("snarling", np.bool_)], align=True)


class Stage(NamedTuple):
    """What `make_noises` fills, or keeps from tick to tick of one life."""

    sheet: CueSheet
    places: Floats  # float32 [at least n, 3], in world space
    throats: Array  # [n] of THROAT; times are in ticks
    nearest: Ints  # [MOST_HEARD]: the rows of those in earshot, nearest first
    distances: Floats  # [MOST_HEARD]: how far each is, squared
    floors: Bytes  # [y, x]: index into STYLES


class _Performer(NamedTuple):
    """One actor on one tick."""

    sheet: CueSheet
    seed: int
    tick: int
    row: int
    kind: int


@kernel
def _roll(who: _Performer, purpose: int) -> float:
    """A number in [0, 1). Each actor, tick and purpose has its own, so that none disturbs another."""
    return uniform(who.seed + who.row, who.tick * _ROLLS + purpose)


@kernel
def _voice_pitch(who: _Performer) -> float:
    if who.kind < RANDOM:
        return GHOST_PITCH if who.kind == PAST else 1.0
    return 1 + VOICE_SPREAD * (2 * uniform(who.seed - who.row, who.kind) - 1)


@kernel
def _play(who: _Performer, family: int, variant: int, pitch: float) -> None:
    """Cue a sound from the actor. A past self's is quieter, and trails a shimmer."""
    source = UNPLACED if who.kind == PLAYER else who.row
    pitch *= 1 + PITCH_SPREAD * (2 * _roll(who, _DETUNING) - 1)
    bank.cue(who.sheet, family, variant, source, GHOST_GAIN if who.kind == PAST else 1.0, pitch)
    if who.kind == PAST:
        bank.cue(who.sheet, bank.GHOST, variant, source, 1.0, pitch)


@kernel
def _any_variant(who: _Performer, family: int) -> int:
    return int(_roll(who, family) * bank.VARIANTS[family])


@kernel
def _play_any(who: _Performer, family: int) -> None:
    """Cue any variant, at the actor's own pitch."""
    _play(who, family, _any_variant(who, family), _voice_pitch(who))


@kernel
def _ticks(seconds: float) -> int:
    return 1 + int(seconds * TICKS_PER_SECOND)


@kernel
def _cry(who: _Performer, throats: Array, family: int) -> None:
    """A short sound from the throat, unless the last has only just begun."""
    throat = throats[who.row]
    if who.tick >= throat.next_cry:
        _play_any(who, family)
        throat.next_cry = who.tick + _ticks(CRY_TIME)
        throat.next_groan = max(throat.next_groan, throat.next_cry)


@kernel
def _groan(who: _Performer, throats: Array, hunting: bool, crowd: int) -> None:
    """Groan now and then, or snarl if a scent has just been caught."""
    throat, chance = throats[who.row], _roll(who, _TIMING)
    if throat.next_groan == NOT_YET:
        throat.next_groan = who.tick + _ticks(FIRST_GROAN * chance)
    elif who.tick >= throat.next_groan:
        _cry(who, throats, (bank.SNARL if throat.snarling else bank.GROAN) + who.kind - RANDOM)
        gap = (HUNTING_GROAN_GAP if hunting else GROAN_GAP) * (1 + chance / 2) * (1 + crowd / GROANING_CROWD)
        throat.next_groan, throat.snarling = who.tick + _ticks(gap), False


@kernel
def _step(who: _Performer, floor: int, foot: int, running: bool) -> None:
    """A footfall. The feet take the even and the odd variants, so that none comes twice running."""
    breed = who.kind - RANDOM
    family = bank.TREAD + breed if breed >= 0 else (bank.RUN if running else bank.STEP) + floor
    _play(who, family, 2 * _any_variant(who, family) + foot, _voice_pitch(who))
    if breed >= 0 and foot == GOOD_FOOT and not running:
        _play_any(who, bank.SHUFFLE + breed)


@kernel
def _move(who: _Performer, stage: Stage, actors: Actors, strides: Strides, crowd: int) -> None:
    """The sounds of walking and swinging."""
    row, breed = who.row, who.kind - RANDOM
    if strides.stepped[row]:
        floor = stage.floors[int(actors.position[row, 1]), int(actors.position[row, 0])]
        _step(who, floor, int(2 * strides.phase[row]), strides.running[row])
    if strides.swung[row]:  # slowed, so that the air is loudest as the blow lands
        _play(who, bank.SWING, _any_variant(who, bank.SWING), SWING_SECONDS[PLAYER] / SWING_SECONDS[who.kind])
        if breed >= 0:
            _cry(who, stage.throats, bank.GRUNT + breed)
    if breed >= 0 and actors.moving[row]:
        hurry = HURRY if strides.running[row] else 1.0
        bank.cue(who.sheet, bank.DRAG + breed, row, row, hurry, hurry * _voice_pitch(who))
        _groan(who, stage.throats, actors.hunting[row], crowd)


@kernel
def _blow_lands(strides: Strides, row: int, kind: int) -> bool:
    return strides.swinging[row] and 0 <= strides.swing[row] - BLOW_LANDS < TICK / SWING_SECONDS[kind]


@kernel
def _react(who: _Performer, throats: Array, event: Array, actors: Actors, strides: Strides) -> None:
    """The sounds of an event of which the actor is the subject."""
    kind, other, breed = event["kind"], as_int64(event["other"]), who.kind - RANDOM
    struck = kind == happened.HURT and _blow_lands(strides, other, as_int64(actors.kind[other]))
    if struck or (kind == happened.FELL and other >= 0):
        _play_any(who, bank.HIT if breed >= 0 else bank.MAUL)
    if struck and actors.health[who.row] > 0:
        _cry(who, throats, bank.GRUNT + breed if breed >= 0 else bank.HURT)
    elif kind == happened.FELL:
        _play_any(who, bank.PERISH + breed if breed >= 0 else bank.DEATH)
        _play(who, bank.FALL, _any_variant(who, bank.FALL), FALL_PITCH[who.kind])
        if who.kind == PLAYER:
            bank.cue(who.sheet, bank.REWIND, who.tick, UNPLACED, 1.0, 1.0)
    elif kind == happened.BUMPED:
        _play_any(who, bank.BUMP)
    elif kind == happened.SCENTED:
        throats[who.row].next_groan = who.tick + _ticks(SNARL_DELAY * _roll(who, _TIMING))
        throats[who.row].snarling = True
    elif kind == happened.EXHAUSTED:
        _play_any(who, bank.PANT)
    elif kind == happened.WON:
        bank.cue(who.sheet, bank.ESCAPE, who.tick, UNPLACED, 1.0, 1.0)


@kernel
def _distance_squared(positions: Floats, row: int) -> float:
    east = np.float64(positions[row, 0]) - positions[PLAYER_ROW, 0]
    south = np.float64(positions[row, 1]) - positions[PLAYER_ROW, 1]
    return east * east + south * south


@kernel
def _find_nearest(stage: Stage, actors: Actors, strides: Strides, hearing: float) -> tuple[int, float]:
    """Place everybody, and list the nearest that are up and doing.

    Returns how many are listed, and the square of the distance beyond which the rest go unheard.
    """
    nearest, distances, positions = stage.nearest, stage.distances, actors.position
    count, earshot = 0, hearing * hearing
    for row in range(len(positions)):
        stage.places[row, 0], stage.places[row, 2] = positions[row, 0], positions[row, 1]
        distance = _distance_squared(positions, row)
        if distance <= earshot and (actors.moving[row] or strides.swung[row]) and actors.health[row] > 0:
            count = min(count + 1, MOST_HEARD)
            rank = count - 1
            while rank > 0 and distances[rank - 1] > distance:
                nearest[rank], distances[rank] = nearest[rank - 1], distances[rank - 1]
                rank -= 1
            nearest[rank], distances[rank] = row, distance
            if count == MOST_HEARD:
                earshot = distances[count - 1]
    return count, earshot


@kernel
def make_noises(
    stage: Stage, actors: Actors, strides: Strides, events: Events, hearing: float, seed: int, tick: int
) -> int:
    """Cue this tick's sounds, and return how many actors `stage.nearest` lists."""
    count, earshot = _find_nearest(stage, actors, strides, hearing)
    for row in stage.nearest[:count]:
        who = _Performer(stage.sheet, seed, tick, row, as_int64(actors.kind[row]))
        _move(who, stage, actors, strides, count)
    for event in events:
        row = as_int64(event["subject"])
        if row != NOBODY and _distance_squared(actors.position, row) <= earshot:
            who = _Performer(stage.sheet, seed, tick, row, as_int64(actors.kind[row]))
            _react(who, stage.throats, event, actors, strides)
    return count
