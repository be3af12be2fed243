"""A look-ahead limiter: it turns both ears down together just before a peak, so that nothing clips."""

import numpy as np

from engine.audio.state import BLOCK, LOOKAHEAD, Record
from engine.core.arrays import Floats
from engine.core.kernels import kernel

CEILING = 0.95
RELEASE_TIME = 0.3  # seconds for the gain to come most of the way back


@kernel(_nrt=False, fastmath=True)
def limit(limiter: Record, ears: Floats, out: Floats, rate: int) -> None:
    """Move a block from `ears` `[2, BLOCK]`, which is cleared, to `out` `[BLOCK, 2]`, `LOOKAHEAD` frames late.

    The gain glides across each stretch of `LOOKAHEAD` frames, to a value that suits it and the next as well.
    """
    waiting = limiter.waiting
    for ear in range(2):
        for frame in range(LOOKAHEAD):
            waiting[ear, frame] = waiting[ear, BLOCK + frame]
        for frame in range(BLOCK):
            waiting[ear, LOOKAHEAD + frame] = ears[ear, frame]
            ears[ear, frame] = 0
    for start in range(0, BLOCK, LOOKAHEAD):
        peak = np.float32(CEILING)
        for frame in range(start, start + 2 * LOOKAHEAD):
            peak = max(peak, max(abs(waiting[0, frame]), abs(waiting[1, frame])))
        released = limiter.gain + (1 - limiter.gain) * LOOKAHEAD / (RELEASE_TIME * rate)
        slope = (min(released, CEILING / peak) - limiter.gain) / LOOKAHEAD
        for frame in range(start, start + LOOKAHEAD):
            limiter.gain += slope
            out[frame, 0], out[frame, 1] = waiting[0, frame] * limiter.gain, waiting[1, frame] * limiter.gain
