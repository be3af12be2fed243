"""How the game's thread tells the mixing thread what to play: a ring buffer with one writer and one reader.

Neither side ever waits for the other. The writer chooses the slots, so it can hand out a handle at once.
"""

import math

from engine.audio.memory import observe, publish
from engine.audio.state import RING_SIZE, Record
from engine.core.arrays import Array, Floats, Ints
from engine.core.kernels import kernel

NO_VOICE = -1
MAX_GAIN = 100.0
MIN_PITCH, MAX_PITCH = 1 / 16, 16.0
MAX_COORDINATE = 1e9


@kernel(_nrt=False)
def receive(state: Record) -> None:
    """Bring the voices up to date with the orders sent so far. For the mixing side."""
    sent = observe(state.sent)
    for count in range(state.received[0], sent):
        order = state.ring[count % RING_SIZE]
        slot = order.handle % state.voice_count
        voice = state.voices[slot]
        if order.handle != voice.order.handle:
            if voice.heard.loudness > 0:
                state.voices[state.voice_count + slot] = voice
                state.voices[state.voice_count + slot].order.stopped = True
            voice.active, voice.begun, voice.cursor, voice.heard = True, False, 0.0, state.unheard
        voice.order = order
    publish(state.received, sent)


@kernel(_nrt=False)
def _has_room(state: Record) -> bool:
    """Whether another order fits. Room is kept for every voice to stop, even if the device has stalled."""
    if state.sent[0] - observe(state.received) < RING_SIZE - state.voice_count:
        return True
    if not state.streaming:
        receive(state)
    return not state.streaming


@kernel(_nrt=False)
def _send(state: Record, order: Record) -> None:
    state.ring[state.sent[0] % RING_SIZE] = order
    publish(state.sent, state.sent[0] + 1)


@kernel(_nrt=False)
def is_playing(state: Record, handle: int) -> bool:
    """Whether a voice has neither ended, nor been stopped or stolen."""
    slot = handle % state.voice_count
    order, voice = state.latest[slot], state.voices[slot]
    ended = voice.order.handle == handle and not voice.active
    return order.handle == handle and not order.stopped and not ended


@kernel(_nrt=False)
def _choose_slot(state: Record) -> int:
    """A free slot, or else that of the quietest voice. Voices that are yet to start go last."""
    chosen, least = 0, math.inf
    for slot in range(state.voice_count):
        handle, voice = state.latest[slot].handle, state.voices[slot]
        if not is_playing(state, handle):
            return slot
        loudness = voice.heard.loudness if voice.order.handle == handle else MAX_GAIN + handle
        if loudness < least:
            chosen, least = slot, loudness
    return chosen


@kernel(_nrt=False)
def start(state: Record, wanted: Record) -> int:
    """Give an order a voice, and return its handle: `NO_VOICE` only if a device has stalled."""
    if not _has_room(state):
        return NO_VOICE
    slot = _choose_slot(state)
    wanted.handle = state.latest[slot].handle + state.voice_count
    state.latest[slot] = wanted
    _send(state, wanted)
    return wanted.handle


@kernel(_nrt=False)
def change(state: Record, handle: int, gain: float, pitch: float) -> None:
    """Set the gain and pitch of a voice, if it is still playing."""
    order = state.latest[handle % state.voice_count]
    if (order.gain != gain or order.pitch != pitch) and is_playing(state, handle) and _has_room(state):
        order.gain, order.pitch = gain, pitch
        _send(state, order)


@kernel(_nrt=False)
def move(state: Record, handle: int, places: Floats, row: int) -> None:
    """Put a voice at a row of `places` `[n, 3]`, if it is still playing."""
    if is_playing(state, handle) and _has_room(state):
        order = state.latest[handle % state.voice_count]
        order.placed = True
        for axis in range(3):
            order.position[axis] = places[row, axis]
        _send(state, order)


@kernel(_nrt=False)
def stop(state: Record, handle: int) -> None:
    """Fade a voice out, if it is still playing."""
    if is_playing(state, handle):
        order = state.latest[handle % state.voice_count]
        order.stopped = True
        _send(state, order)


@kernel(_nrt=False)
def is_place(places: Floats, row: int) -> bool:
    """Whether distances to a row of `places` `[n, 3]` can be worked out in float32. NaN fails."""
    return abs(places[row, 0]) + abs(places[row, 1]) + abs(places[row, 2]) <= MAX_COORDINATE


@kernel(_nrt=False)
def move_all(states: Array, handles: Ints, positions: Floats) -> bool:
    """Move each voice to its row of `positions`. Returns False, having moved none, if one is no place."""
    for row in range(len(handles)):
        if not is_place(positions, row):
            return False
    for row in range(len(handles)):
        move(states[0], handles[row], positions, row)
    return True
