"""The mixer's memory: one record of fixed size, so that a single pointer hands it all to the sound card."""

from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.scene.sound import Group

Record = Any
"""One row of a structured array, which kernels read and write by attribute."""

BLOCK = 512  # frames mixed at a time; every change is spread over one block
MAX_VOICES = 1024
RING_SIZE = 8192
MAX_EAR_DELAY = 64  # frames, enough for the highest rate
LOOKAHEAD = 64  # frames by which the limiter sees a peak coming
ECHO_LINES = 8
ECHO_FRAMES = 8192  # a power of two

LEFT, RIGHT = 0, 1

_CACHE_LINE = 64  # bytes


def _record(*fields: tuple[Any, ...]) -> np.dtype[np.void]:
    return np.dtype(list(fields), align=True)


# All that the game wants of one voice. Each change sends the whole of it again.
ORDER = _record(
    ("handle", np.int64),  # the slot, plus a multiple of the number of slots that grows with each use
    ("samples", np.uint64),  # address of the clip
    ("length", np.int64),
    ("stride", np.float32),  # clip samples to one output frame, at a pitch of 1
    ("pitch", np.float32),
    ("gain", np.float32),
    ("position", np.float32, 3),
    ("muffling", np.float32),
    ("group", np.uint8),
    ("placed", np.bool_),
    ("loop", np.bool_),
    ("stopped", np.bool_),
)

EAR = _record(("direct", np.float32), ("shadowed", np.float32), ("delay", np.int64))

# How one voice is heard.
PANNING = _record(
    ("loudness", np.float32),  # its gain at the head: exactly 0 when it is not heard
    ("echo", np.float32),  # its gain into the room
    ("ears", EAR, 2),
)

VOICE = _record(
    ("order", ORDER),
    ("active", np.bool_),
    ("begun", np.bool_),  # its first block is behind it
    ("cursor", np.float64),  # in samples of the clip
    ("heard", PANNING),  # at the end of the last block
    ("aim", PANNING),  # for the end of the next
    ("history", np.float32, MAX_EAR_DELAY),  # the last frames, which the far ear has yet to hear
)

LISTENER = _record(
    ("position", np.float32, 3),
    ("ahead", np.float32, 2),  # unit vector in x and z
    ("hearing", np.float32),
    ("reverberation", np.float32),
)

ROOM = _record(
    ("sent", np.float32, BLOCK),
    ("lines", np.float32, (ECHO_LINES, ECHO_FRAMES)),
    ("delays", np.int64, ECHO_LINES),
    ("feedback", np.float32, ECHO_LINES),
    ("damped", np.float32, ECHO_LINES),
    ("echoes", np.float32, ECHO_LINES),
    ("clock", np.int64),
    ("ringing", np.int64),  # frames until the lines are sure to be empty
)

LIMITER = _record(("waiting", np.float32, (2, LOOKAHEAD + BLOCK)), ("gain", np.float64))

STATE = _record(
    # Buses and scratch space come first, where they are aligned for vector instructions.
    ("indices", np.int32, BLOCK),
    ("pairs", np.float32, 2 * BLOCK),
    ("signal", np.float32, MAX_EAR_DELAY + BLOCK),
    ("direct", np.float32, (2, BLOCK)),
    ("shadowed", np.float32, (2, BLOCK)),
    ("room", ROOM),
    # Fixed.
    ("unheard", PANNING),
    ("rate", np.int64),
    ("voice_count", np.int64),
    # Written by the game's thread.
    ("streaming", np.bool_),  # a device's thread is doing the mixing
    ("paused", np.bool_),
    ("volumes", np.float32, len(Group)),
    ("listener", LISTENER),
    ("latest", ORDER, MAX_VOICES),
    ("ring", ORDER, RING_SIZE),
    ("sent", np.int64, 1),
    # Written by whichever thread mixes.
    ("received", np.int64, 1),
    ("voices", VOICE, 2 * MAX_VOICES),  # after the slots, a twin of each, where a stolen voice fades out
    ("shadow_filters", np.float64, 2),
    ("limiter", LIMITER),
    ("block", np.float32, (BLOCK, 2)),
    ("frames_left", np.int64),  # of the block, not yet handed out
    ("frames_played", np.int64),  # by a device
    ("missed_blocks", np.int64),
)


def new_state() -> Array:
    """One zeroed row of `STATE`, starting on a cache line."""
    memory = np.zeros(STATE.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + STATE.itemsize].view(STATE)
