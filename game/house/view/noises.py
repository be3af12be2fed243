"""Which sounds the actors make on a tick. Those out of earshot cost only a distance."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bytes, Floats, Ints, as_int64
from engine.core.kernels import kernel
from engine.scene.sound import UNPLACED, CueSheet
from engine.sim.events import NOBODY, Events
from game.house.rules import events as happened
from game.house.rules.actors import PLAYER, PLAYER_ROW, RANDOM, Actors
from game.house.view import sound_bank as bank
from game.house.view.gait import SWING_SECONDS, Strides, blow_lands
from game.house.view.performers import (
    TIMING,
    Performer,
    any_variant,
    cry,
    groan,
    play,
    play_any,
    roll,
    step,
    ticks_in,
    voice_pitch,
)

MOST_HEARD = 64  # actors at once, the nearest: each needs two or three of the mixer's voices
FALL_PITCH = (1.2, 1.2, 1.0, 0.92, 0.52)  # by kind, so that the thud comes as the drawn body lands
HURRY = 1.2  # gain and pitch of a running zombie's dragging

# In seconds.
SNARL_DELAY = 0.5  # at most: zombies all decide on the same tick, and must not snarl in chorus
ROAR_TIME = 1.2

NO_CHIME = -1
CHIMES = (
    (happened.PLATE_PRESSED, bank.PLATE_DOWN),
    (happened.PLATE_RELEASED, bank.PLATE_UP),
    (happened.CASE_OPENED, bank.UNLOCK),
    (happened.RELIC_TAKEN, bank.RELIC),
)


class Stage(NamedTuple):
    """What `make_noises` fills, or keeps from tick to tick of one life."""

    sheet: CueSheet
    places: Floats  # float32 [at least n, 3], in world space
    throats: Array  # [n] of THROAT; times are in ticks
    nearest: Ints  # [MOST_HEARD]: the rows of those in earshot, nearest first
    distances: Floats  # [MOST_HEARD]: how far each is, squared
    floors: Bytes  # [y, x]: index into STYLES


@kernel
def _move(who: Performer, stage: Stage, actors: Actors, strides: Strides, crowd: int) -> None:
    """The sounds of walking and swinging."""
    row, breed = who.row, who.kind - RANDOM
    if strides.stepped[row]:
        floor = stage.floors[int(actors.position[row, 1]), int(actors.position[row, 0])]
        step(who, floor, int(2 * strides.phase[row]), strides.running[row])
    if strides.swung[row]:  # slowed, so that the air is loudest as the blow lands
        play(who, bank.SWING, any_variant(who, bank.SWING), SWING_SECONDS[PLAYER] / SWING_SECONDS[who.kind])
        if breed >= 0:
            cry(who, stage.throats, bank.GRUNT + breed)
    if breed >= 0 and actors.moving[row]:
        hurry = HURRY if strides.running[row] else 1.0
        bank.cue(who.sheet, bank.DRAG + breed, row, row, hurry, hurry * voice_pitch(who))
        groan(who, stage.throats, actors.hunting[row], crowd)


@kernel
def _use_skill(who: Performer, throats: Array, event: Array, actors: Actors, strides: Strides) -> None:
    """The sounds of a master's charge, armour and spores."""
    kind, other = event["kind"], as_int64(event["other"])
    if kind == happened.WOUND_UP:  # a warning, which no other cry may keep out or cut short
        play_any(who, bank.ROAR)
        throats[who.row].next_cry = throats[who.row].next_groan = who.tick + ticks_in(ROAR_TIME)
    elif kind == happened.CHARGED:
        play_any(who, bank.RUSH)
    elif kind == happened.STAGGERED:
        play_any(who, bank.CRASH)
    elif kind == happened.SPORED:
        play_any(who, bank.SPORES)
    elif kind == happened.DEFLECTED and blow_lands(strides, other, as_int64(actors.kind[other])):
        play_any(who, bank.CLANG)


@kernel
def _react(who: Performer, throats: Array, event: Array, actors: Actors, strides: Strides) -> None:
    """The sounds of an event of which the actor is the subject."""
    kind, other, breed = event["kind"], as_int64(event["other"]), who.kind - RANDOM
    struck = kind == happened.HURT and blow_lands(strides, other, as_int64(actors.kind[other]))
    if struck or (kind == happened.FELL and other >= 0):
        play_any(who, bank.HIT if breed >= 0 else bank.MAUL)
    if struck and actors.health[who.row] > 0:
        cry(who, throats, bank.GRUNT + breed if breed >= 0 else bank.HURT)
    elif kind == happened.FELL:
        gave_up = who.kind == PLAYER and other == NOBODY
        play_any(who, bank.SURRENDER if gave_up else bank.PERISH + breed if breed >= 0 else bank.DEATH)
        play(who, bank.FALL, any_variant(who, bank.FALL), FALL_PITCH[who.kind])
        if who.kind == PLAYER:
            bank.cue(who.sheet, bank.REWIND, who.tick, UNPLACED, 1.0, 1.0)
    elif kind == happened.BUMPED:
        play_any(who, bank.BUMP)
    elif kind == happened.SCENTED:
        throats[who.row].next_groan = who.tick + ticks_in(SNARL_DELAY * roll(who, TIMING))
        throats[who.row].snarling = True
    elif kind == happened.EXHAUSTED:
        play_any(who, bank.PANT)
    elif kind == happened.WON:
        bank.cue(who.sheet, bank.ESCAPE, who.tick, UNPLACED, 1.0, 1.0)
    elif kind == happened.RAMMED:
        play_any(who, bank.MAUL)
        cry(who, throats, bank.HURT)
    else:
        _use_skill(who, throats, event, actors, strides)


@kernel
def _chime_of(kind: int) -> int:
    """Plates and the relic are heard everywhere, since the selves that work them are far apart."""
    for cause, family in CHIMES:
        if cause == kind:
            return family
    return NO_CHIME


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


@kernel(_nrt=False)
def make_noises(
    stage: Stage, actors: Actors, strides: Strides, events: Events, hearing: float, seed: int, tick: int
) -> int:
    """Cue this tick's sounds, and return how many actors `stage.nearest` lists."""
    count, earshot = _find_nearest(stage, actors, strides, hearing)
    for row in stage.nearest[:count]:
        who = Performer(stage.sheet, seed, tick, row, as_int64(actors.kind[row]))
        _move(who, stage, actors, strides, count)
    for event in events:
        row, chime = as_int64(event["subject"]), _chime_of(event["kind"])
        if chime != NO_CHIME:
            bank.cue(stage.sheet, chime, tick, UNPLACED, 1.0, 1.0)
        elif row != NOBODY and _distance_squared(actors.position, row) <= earshot:
            who = Performer(stage.sheet, seed, tick, row, as_int64(actors.kind[row]))
            _react(who, stage.throats, event, actors, strides)
    return count
