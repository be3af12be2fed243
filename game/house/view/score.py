"""Music and ambience: layers that loop throughout, and swell with the danger."""

import math

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.sound import UNPLACED, CueSheet
from engine.sim.tick import TICK
from game.house.rules.actors import PLAYER_ROW, RANDOM, Actors
from game.house.view import sound_bank as bank

DANGER_RANGE = 11.0  # metres within which a zombie counts
IDLE_DANGER = 0.3  # of a zombie that has no scent, against one that has
ONE_HUNTER = 0.75  # the danger of a hunter at arm's length; more of them bring it toward 1
DRONE_RISE, STRINGS_RISE, PULSE_RISE = 0.06, 0.06, 0.3  # in pitch at full danger; 0.06 is a semitone
PULSE_FROM = 0.35  # danger
HEART_FROM = 0.45  # share of health

# In seconds.
FADE_IN, FADE_OUT = 2.5, 0.4
DANGER_ONSET, DANGER_RELEASE = 0.8, 3.5
CREAK_GAP, THUNDER_GAP = 14.0, 50.0  # on average

PRESENCE, DANGER, FRAILTY = range(3)
"""Indices into the mood, each from 0 to 1."""


def calm_mood() -> Floats:
    """The mood in which a game starts, from silence."""
    return np.zeros(3)


@kernel
def _danger(actors: Actors, nearest: Ints, distances: Floats) -> float:
    safety = 1.0
    for rank, row in enumerate(nearest):
        if actors.kind[row] >= RANDOM:
            closeness = max(1 - math.sqrt(distances[rank]) / DANGER_RANGE, 0.0)
            safety *= 1 - ONE_HUNTER * closeness * closeness * (1.0 if actors.hunting[row] else IDLE_DANGER)
    return 1 - safety


@kernel
def _ease(value: float, goal: float, rise_time: float, fall_time: float) -> float:
    return value + (goal - value) * TICK / (rise_time if goal > value else fall_time)


@kernel
def follow_mood(mood: Floats, actors: Actors, nearest: Ints, distances: Floats, ending: bool) -> None:
    """Move the mood by one tick toward what the `nearest` actors, at `distances` squared, call for."""
    health = actors.health[PLAYER_ROW] / actors.full_health[PLAYER_ROW]
    frailty = 0.0 if ending else max(1 - health / HEART_FROM, 0.0)
    danger = 0.0 if ending else _danger(actors, nearest, distances)
    mood[PRESENCE] = _ease(mood[PRESENCE], 0.0 if ending else 1.0, FADE_IN, FADE_OUT)
    mood[DANGER] = _ease(mood[DANGER], danger, DANGER_ONSET, FADE_OUT if ending else DANGER_RELEASE)
    mood[FRAILTY] = _ease(mood[FRAILTY], frailty, FADE_OUT, FADE_OUT)


@kernel
def cue_score(sheet: CueSheet, mood: Floats, exit_source: int, seed: int, tick: int) -> None:
    """Cue every layer, and now and then a creak or far thunder. The night wind comes from the exit."""
    presence, danger, frailty = mood[PRESENCE], mood[DANGER], mood[FRAILTY]
    pulse = max(danger - PULSE_FROM, 0.0) / (1 - PULSE_FROM)
    bank.cue(sheet, bank.HOUSE, 0, UNPLACED, presence, 1.0)
    bank.cue(sheet, bank.OUTDOORS, 0, exit_source, presence, 1.0)
    bank.cue(sheet, bank.DRONE, 0, UNPLACED, presence * (1 + danger) / 2, 1 + DRONE_RISE * danger)
    bank.cue(sheet, bank.STRINGS, 0, UNPLACED, presence * danger * danger, 1 + STRINGS_RISE * danger)
    bank.cue(sheet, bank.PULSE, 0, UNPLACED, presence * pulse, 1 + PULSE_RISE * pulse)
    bank.cue(sheet, bank.HEART, 0, UNPLACED, math.sqrt(frailty), 1 + PULSE_RISE * frailty)
    for family, gap in ((bank.CREAK, CREAK_GAP), (bank.THUNDER, THUNDER_GAP)):
        if uniform(seed - family, tick) < TICK / gap:
            bank.cue(sheet, family, tick, UNPLACED, presence * (1 - danger), 1.0)
