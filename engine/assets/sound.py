"""Sound files into samples."""

from pathlib import Path

import numpy as np

from engine.core.arrays import Floats
from engine.core.errors import UserError


def load_sound(path: Path) -> tuple[Floats, int]:
    """The float32 samples of an Ogg Vorbis or WAV file, mixed down to mono, and their rate in hertz."""
    import soundfile

    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        cause = f"cannot be decoded ({error.error_string.rstrip('.')})" if path.exists() else "is missing"
        raise UserError(
            cause, "Put an Ogg Vorbis or WAV file there, or install the game again", path
        ) from None
    return samples[:, 0] if samples.shape[1] == 1 else np.mean(samples, axis=1), rate
