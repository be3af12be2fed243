"""How a place becomes a loudness, a delay and a dullness in each ear."""

import math

from engine.audio.state import BLOCK, LEFT, RIGHT, Record
from engine.core.kernels import kernel

NEAR_FIELD = 2.0  # metres; well beyond it, a sound loses 9 dB as its distance doubles
EDGE_OF_HEARING = 0.04  # the last part of the hearing range, over which a sound fades to nothing
HEAD_RADIUS = 0.15  # metres; a source inside it slides from ear to ear and does not jump
EAR_TO_EAR = 0.00066  # seconds
SIDE_BALANCE = 0.8  # from straight to one side, the ears' powers are 1 ± this: 9.5 dB apart
SIDE_SHADOW = 0.9  # share of the far ear's sound that is dulled by the head
REAR_SHADOW = 0.8  # share of a sound from straight behind that is dulled
REAR_GAIN = 0.8
MUFFLED_GAIN = 0.25  # of a voice that is wholly muffled, and so wholly dulled too
SHADOW_CUTOFF = 900.0  # hertz
NEAR_ECHO, FAR_ECHO = 2.5, 8.0  # metres; the room gets (distance + near) / (distance + far) of a voice
SILENT = 1e-12  # filters are cleared below this, and so reach true silence


@kernel(fastmath=True)
def _carry(distance: float, hearing: float) -> float:
    """The share of a sound that reaches a distance."""
    if distance >= hearing:
        return 0.0
    nearness = NEAR_FIELD / (NEAR_FIELD + distance)
    return nearness * math.sqrt(nearness) * min((hearing - distance) / (EDGE_OF_HEARING * hearing), 1.0)


@kernel(_nrt=False, fastmath=True)
def _aim_ear(ear: Record, loudness: float, toward: float, behind: float, muffling: float, rate: int) -> None:
    """Set one ear's gains and delay. `toward` is 1 for a voice straight out from it, and -1 for the other's."""
    away = max(-toward, 0.0)
    gain = loudness * math.sqrt((1 + SIDE_BALANCE * toward) / 2) * (1 - (1 - REAR_GAIN) * behind)
    bright = (1 - SIDE_SHADOW * away) * (1 - REAR_SHADOW * behind) * (1 - muffling) ** 2
    ear.direct, ear.shadowed = gain * bright, gain * (1 - bright)
    ear.delay = int(away * EAR_TO_EAR * rate + 0.5)


@kernel(_nrt=False, fastmath=True)
def aim_voice(state: Record, voice: Record) -> None:
    """Work out how a voice is to be heard by the end of the next block."""
    order, listener, aim = voice.order, state.listener, voice.aim
    muted = state.paused or order.stopped or voice.cursor >= order.length
    loudness = 0.0 if muted else order.gain * state.volumes[order.group]
    distance = right = behind = 0.0
    if order.placed:
        east = order.position[0] - listener.position[0]
        up = order.position[1] - listener.position[1]
        south = order.position[2] - listener.position[2]
        distance = math.sqrt(east * east + up * up + south * south)
        loudness *= _carry(distance, listener.hearing) * (1 - (1 - MUFFLED_GAIN) * order.muffling)
        reach = max(distance, HEAD_RADIUS)
        right = (south * listener.ahead[0] - east * listener.ahead[1]) / reach
        behind = max(-(east * listener.ahead[0] + south * listener.ahead[1]) / reach, 0.0)
    aim.loudness = loudness
    aim.echo = loudness * listener.reverberation * (distance + NEAR_ECHO) / (distance + FAR_ECHO)
    aim.echo *= 1 - order.muffling  # the room is fed before the filters, and would undo them
    _aim_ear(aim.ears[LEFT], loudness, -right, behind, order.muffling, state.rate)
    _aim_ear(aim.ears[RIGHT], loudness, right, behind, order.muffling, state.rate)


@kernel(_nrt=False, fastmath=True)
def cast_head_shadow(state: Record) -> None:
    """Low-pass each ear's shadowed bus into its direct one: two filters in all, however many voices."""
    pull = 1 - math.exp(-2 * math.pi * SHADOW_CUTOFF / state.rate)
    for ear in range(2):
        level = state.shadow_filters[ear]
        for frame in range(BLOCK):
            level = (1 - pull) * level + pull * state.shadowed[ear, frame]
            state.direct[ear, frame] += level
            state.shadowed[ear, frame] = 0
        state.shadow_filters[ear] = level if abs(level) > SILENT else 0.0
