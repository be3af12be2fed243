"""Reverberation: a feedback delay network (Jot and Chaigne, 1991), shared by all voices.

The first echo comes well after the direct sound, so the ears still take direction from that.
"""

import math

from engine.audio.state import BLOCK, ECHO_FRAMES, ECHO_LINES, Record
from engine.core.arrays import Floats
from engine.core.kernels import kernel

ECHO_TIMES = (0.0173, 0.0211, 0.0257, 0.0293, 0.0359, 0.0419, 0.0487, 0.0563)  # seconds, in no simple ratio
EAR_OF_LINE = (0, 1, 1, 0, 1, 0, 0, 1)  # so that neither ear has all the earlier or the louder echoes
DECAY_TIME = 0.8  # seconds to fall by 60 dB
DAMPING_CUTOFF = 4500.0  # hertz; each echo is duller than the last
OWN_EAR, OTHER_EAR = 0.18, 0.07  # a line's gains: wide, yet a voice straight ahead stays in the middle
INAUDIBLE = 1e-8  # a tail below this is cut off, to leave true silence


@kernel(_nrt=False)
def _stir(echoes: Floats) -> None:
    """Mix every line into every other, in place: a Hadamard transform, which gains sqrt(lines)."""
    span = 1
    while span < ECHO_LINES:
        for line in range(ECHO_LINES):
            if not line & span:
                first, second = echoes[line], echoes[line + span]
                echoes[line], echoes[line + span] = first + second, first - second
        span *= 2


@kernel(_nrt=False)
def reverberate(room: Record, ears: Floats, rate: int) -> None:
    """Add a block of the room's echoes to `ears` `[2, BLOCK]`, and take in what the voices sent it."""
    for frame in range(BLOCK):
        if room.sent[frame] != 0:
            room.ringing = ECHO_FRAMES
    if room.ringing <= 0:
        return
    pull = 1 - math.exp(-2 * math.pi * DAMPING_CUTOFF / rate)
    for line in range(ECHO_LINES):
        room.delays[line] = int(ECHO_TIMES[line] * rate)
        room.feedback[line] = 0.001 ** (ECHO_TIMES[line] / DECAY_TIME) / math.sqrt(ECHO_LINES)
    echoes = room.echoes[:]
    for frame in range(BLOCK):
        room.clock += 1
        room.ringing -= 1
        for line in range(ECHO_LINES):
            echo = room.lines[line, (room.clock - room.delays[line]) % ECHO_FRAMES]
            damped = room.damped[line] + pull * (echo - room.damped[line])
            if abs(damped) > INAUDIBLE:
                room.ringing = ECHO_FRAMES
            else:
                damped = 0.0
            room.damped[line] = damped
            echoes[line] = damped * room.feedback[line]
            ears[EAR_OF_LINE[line], frame] += damped * OWN_EAR
            ears[1 - EAR_OF_LINE[line], frame] += damped * OTHER_EAR
        _stir(echoes)
        for line in range(ECHO_LINES):
            room.lines[line, room.clock % ECHO_FRAMES] = echoes[line] + room.sent[frame]
        room.sent[frame] = 0
