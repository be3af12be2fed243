"""One block of one voice: resample it once, then add it to each ear's buses and to the room's."""

import math

import numpy as np
from numba import carray

from engine.audio.memory import as_pointer, copy_items
from engine.audio.state import BLOCK, MAX_EAR_DELAY, Record
from engine.core.arrays import Floats
from engine.core.kernels import kernel

GUARD_SAMPLES = 2  # a clip is stored with its first samples repeated after its last
GLIDE = np.linspace(0, 1, BLOCK + 1, dtype=np.float32)[1:].copy()
FADE = 128  # frames over which a voice rises from zero, and one that does not loop falls back


@kernel(_nrt=False, fastmath=True)
def _interpolate(state: Record, samples: Floats, offset: float, step: float, out: Floats) -> None:
    """Fill `out` with `samples` at `offset`, `offset + step` and so on, interpolating linearly.

    As one loop this cannot be vectorised, and takes three times as long. Here only the fetch is scalar.
    """
    first, stride = np.float32(offset), np.float32(step)
    indices, pairs = state.indices, state.pairs
    for frame in range(len(out)):
        indices[frame] = np.int32(first + np.float32(np.int32(frame)) * stride)
    for frame in range(len(out)):
        copy_items(pairs, 2 * frame, samples, indices[frame], 2)
    for frame in range(len(out)):
        between = first + np.float32(np.int32(frame)) * stride - np.float32(indices[frame])
        out[frame] = pairs[2 * frame] + (pairs[2 * frame + 1] - pairs[2 * frame]) * between


@kernel(_nrt=True)  # which `carray` asks for
def _resample(state: Record, voice: Record, step: float) -> None:
    """Put the voice's last few frames, and then its next block, in `state.signal`."""
    order, cursor = voice.order, voice.cursor
    samples = carray(as_pointer(order.samples), order.length + GUARD_SAMPLES, np.float32)
    copy_items(state.signal, 0, voice.history, 0, MAX_EAR_DELAY)
    block = state.signal[MAX_EAR_DELAY:]
    done = 0
    while done < BLOCK and cursor < order.length:
        count = min(BLOCK - done, math.ceil((order.length - cursor) / step))
        whole = int(cursor)
        _interpolate(state, samples[whole:], cursor - whole, step, block[done : done + count])
        done += count
        cursor += count * step
        if order.loop and cursor >= order.length:
            cursor %= order.length
    if not voice.begun:
        for frame in range(FADE):
            block[frame] *= (frame + 1) / FADE
    frames_to_end = (order.length - voice.cursor) / step
    if not order.loop and frames_to_end < BLOCK + FADE:
        for frame in range(BLOCK):
            block[frame] *= min(max((frames_to_end - frame) / FADE, 0.0), 1.0)
    copy_items(voice.history, 0, state.signal, BLOCK, MAX_EAR_DELAY)


@kernel(_nrt=False, fastmath=True)
def _add_to_ear(state: Record, ear: int, delay: int, before: Record, after: Record) -> None:
    """Add the delayed signal to an ear's two buses, gliding from the gains `before` to those `after`."""
    delayed = state.signal[MAX_EAR_DELAY - delay :]
    direct, direct_change = before.direct, after.direct - before.direct
    shadowed, shadowed_change = before.shadowed, after.shadowed - before.shadowed
    is_dulled = shadowed != 0 or shadowed_change != 0  # not in the nearer ear of a voice ahead
    for frame in range(BLOCK):
        sample = delayed[frame]
        state.direct[ear, frame] += sample * (direct + direct_change * GLIDE[frame])
        if is_dulled:
            state.shadowed[ear, frame] += sample * (shadowed + shadowed_change * GLIDE[frame])


@kernel(_nrt=False, fastmath=True)
def _add_to_room(state: Record, before: float, after: float) -> None:
    for frame in range(BLOCK):
        gain = before + (after - before) * GLIDE[frame]
        state.room.sent[frame] += state.signal[MAX_EAR_DELAY + frame] * gain


@kernel(_nrt=False)
def mix_voice(state: Record, voice: Record) -> None:
    """Advance a voice by one block, from how it was heard to its aim. An unheard one only keeps time."""
    order, heard, aim = voice.order, voice.heard, voice.aim
    voice.active = not order.stopped and voice.cursor < order.length
    if state.paused and heard.loudness == 0:
        return
    step = np.float64(order.stride * order.pitch)
    if heard.loudness > 0 or aim.loudness > 0:
        if heard.loudness == 0:
            for frame in range(MAX_EAR_DELAY):
                voice.history[frame] = 0
        if not voice.begun:  # it has a quicker fade of its own, which keeps a sharp attack
            voice.heard = aim
        _resample(state, voice, step)
        for ear in range(2):
            before, after, silence = heard.ears[ear], aim.ears[ear], state.unheard.ears[ear]
            if before.delay == after.delay:
                _add_to_ear(state, ear, after.delay, before, after)
            else:  # a jump of even one frame would click, so cross-fade
                _add_to_ear(state, ear, before.delay, before, silence)
                _add_to_ear(state, ear, after.delay, silence, after)
        if heard.echo > 0 or aim.echo > 0:
            _add_to_room(state, heard.echo, aim.echo)
    voice.heard, voice.begun = aim, True
    voice.cursor += BLOCK * step
    if order.loop and voice.cursor >= order.length:
        voice.cursor %= order.length
