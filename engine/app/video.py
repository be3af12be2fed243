"""Writes a film with PyAV, a frame and its sound at a time."""

import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.app.outputs import SOUND_RATE
from engine.core.arrays import Bytes, Floats
from engine.core.atomic import replacing
from engine.core.errors import UserError
from engine.sim.tick import TICKS_PER_SECOND

SMALLEST_SIDE = 16  # pixels
_BT_709, _TV_RANGE = 1, 1  # FFmpeg's numbers for the colours that players expect


class Kind(NamedTuple):
    """A container and its encoders, by FFmpeg's names."""

    container: str
    container_options: dict[str, str]
    picture: str
    picture_options: dict[str, str]
    sound: str
    sound_bits: int = 192_000  # a second
    frame_rate: int = TICKS_PER_SECOND


# Dark rooms band unless the encoder is told to spend bits on them.
_H264 = "libx264", {"crf": "18", "preset": "veryfast", "aq-mode": "3"}
_VP9 = "libvpx-vp9", {"crf": "28", "b": "0", "deadline": "realtime", "cpu-used": "6", "row-mt": "1"}
_INDEX_FIRST = {"movflags": "+faststart"}  # so that it plays while it downloads
KINDS = {
    ".mp4": Kind("mp4", _INDEX_FIRST, *_H264, "aac"),
    ".mov": Kind("mov", _INDEX_FIRST, *_H264, "aac"),
    ".mkv": Kind("matroska", {}, *_H264, "libopus"),
    ".webm": Kind("webm", {}, *_VP9, "libopus"),
}


def has_video() -> bool:
    """Whether the extra that reads and writes films is installed."""
    return importlib.util.find_spec("av") is not None


def check_film(path: Path, size: tuple[int, int]) -> None:
    """Raise `UserError` now for a film that could not be made."""
    if path.suffix.lower() not in KINDS:
        raise UserError(
            "is not a kind of film that can be written", f"End its name with {', '.join(KINDS)}", path
        )
    if any(side % 2 or side < SMALLEST_SIDE for side in size):
        nearest = "x".join(str(max(side + side % 2, SMALLEST_SIDE)) for side in size)
        raise UserError(f"A film's sides must be even, and at least {SMALLEST_SIDE}", f"Use --size {nearest}")
    if not has_video():
        raise UserError(
            "--video needs PyAV, which is not installed", "Install the extra `video`: pip install av"
        )


class Film:
    """The streams of a container that is open for writing."""

    def __init__(self, container: Any, kind: Kind, size: tuple[int, int]) -> None:
        self._container, self._rate, self._frames = container, kind.frame_rate, 0
        self._picture = container.add_stream(kind.picture, kind.frame_rate, kind.picture_options)
        self._picture.width, self._picture.height = size
        codec = self._picture.codec_context
        codec.pix_fmt, codec.color_range, codec.thread_type = "yuv420p", _TV_RANGE, "AUTO"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT_709
        self._sound = container.add_stream(kind.sound, SOUND_RATE, layout="stereo", bit_rate=kind.sound_bits)

    def add(self, pixels: Bytes, samples: Floats) -> None:
        """One frame: RGB `[y, x, 3]` from the top, and its sound as float32 `[n, 2]`."""
        import av

        frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")
        frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
        frame.pts, frame.time_base = self._frames, Fraction(1, self._rate)
        block = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples.T), "fltp", "stereo")
        block.sample_rate, block.time_base = SOUND_RATE, Fraction(1, SOUND_RATE)
        block.pts = self._frames * len(samples)
        self._frames += 1
        self._container.mux([*self._picture.encode(frame), *self._sound.encode(block)])

    def finish(self) -> None:
        """Write what the encoders still hold."""
        self._container.mux([*self._picture.encode(None), *self._sound.encode(None)])


@contextmanager
def open_film(path: Path, size: tuple[int, int], kind: Kind | None = None) -> Iterator[Film]:
    """A film that takes the place of `path` only if the block ends well. With no `kind`, that of its name."""
    import av

    kind = kind or KINDS[path.suffix.lower()]
    # By name, since moving the index to the front opens the file a second time.
    with (
        replacing(path) as draft,
        av.open(draft.name, "w", kind.container, kind.container_options) as file,
    ):
        yield (film := Film(file, kind, size))
        film.finish()
