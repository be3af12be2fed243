"""One tick's sound as plain data: who listens, where the sources are, and what they play."""

import math
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.kernels import kernel
from engine.core.row_buffer import RowBuffer


class Group(IntEnum):
    """Sounds that share one volume control."""

    EFFECTS = 0
    AMBIENCE = 1
    MUSIC = 2


class Sound(NamedTuple):
    """A file that cues can play. Ambience and music are loaded in the background."""

    path: Path
    group: Group = Group.EFFECTS
    loop: bool = False


UNPLACED = -1
"""The source of a sound that is equally loud in both ears, wherever the listener goes."""

ANY_CHANNEL = 0
"""The channel of a sound that plays to its end, whatever its source does next."""

CUE = np.dtype(
    [
        ("sound", np.int32),  # index into the bank
        ("source", np.int64),  # row of the places, or UNPLACED; the sound follows it as it moves
        ("channel", np.int32),  # a source plays one sound at a time on each channel but ANY_CHANNEL
        ("gain", np.float32),
        ("pitch", np.float32),
    ],
    align=True,
)


class Soundscape(NamedTuple):
    """What there is to hear after one tick.

    A cue starts its sound. A looping sound needs a channel of its own, and lasts for as long as it is cued
    on every tick; those cues may change its gain and pitch.
    """

    bank: tuple[Sound, ...]  # the same object on every tick, so that it is loaded once
    cues: Array  # rows of CUE
    places: Floats  # float32 [n, 3], in world space
    listener: tuple[float, float, float] = (0.0, 0.0, 0.0)
    heading: float = 90.0  # of the listener, in degrees anticlockwise from east
    hearing: float = math.inf  # metres, past which a source is silent
    reverberation: float = 0.0  # 0 in the open, to 1 in a stone hall
    renumbered: bool = False  # the rows of `places` have new meanings: stop all that followed the old ones
    muffling: Floats = np.zeros(0, np.float32)  # [n], or empty: 0 for a place in the open, to 1 behind walls


CueSheet = RowBuffer
"""Of `CUE` rows."""


@kernel
def add_cue(sheet: CueSheet, sound: int, source: int, channel: int, gain: float, pitch: float) -> None:
    """Add a cue. A full sheet drops it, so add the sounds that matter most first."""
    if sheet.used[0] < len(sheet.rows):
        cue = sheet.rows[sheet.used[0]]
        cue["sound"], cue["source"], cue["channel"] = sound, source, channel
        cue["gain"], cue["pitch"] = gain, pitch
        sheet.used[0] += 1
