"""Reads a short film with PyAV: all of its sound at once, and its frames on another thread, a few ahead."""

import queue
import threading
from pathlib import Path

import numpy as np

from engine.core.arrays import Bytes
from engine.core.errors import UserError

FRAMES_AHEAD = 6
_PATIENCE = 0.05  # seconds, after which the decoder looks whether it is still wanted


class Reel:
    """Raises `UserError` if the file is no film with sound. One that is damaged further on just ends there."""

    def __init__(self, path: Path) -> None:
        import av

        try:
            with av.open(path) as file:
                picture, sound = file.streams.video[0], file.streams.audio[0]
                self.size, self.sound_rate = (picture.width, picture.height), sound.rate
                self._frame_rate = float(picture.average_rate or 24)
                to_mono = av.AudioResampler("flt", "mono", sound.rate)
                blocks = [mono for block in file.decode(sound) for mono in to_mono.resample(block)]
            self.sound = np.concatenate([block.to_ndarray()[0] for block in blocks])
        except (av.FFmpegError, IndexError, ValueError):
            raise UserError("is not a film that can be played", "Install the game again", path) from None
        self.has_ended = False
        self._frames: queue.Queue[Bytes | None] = queue.Queue(FRAMES_AHEAD)
        self._taken, self._closed = 0, threading.Event()
        self._decoder = threading.Thread(target=self._decode, args=(path,), name="film", daemon=True)
        self._decoder.start()

    def frame_at(self, seconds: float) -> Bytes | None:
        """The latest frame that is due, as RGBA `[y, x, 4]` from the top. None if there is no new one."""
        latest = None
        while self._taken <= seconds * self._frame_rate and not self._frames.empty():
            if (frame := self._frames.get()) is None:
                self.has_ended = True
                break
            latest, self._taken = frame, self._taken + 1
        return latest

    def close(self) -> None:
        """Stop decoding."""
        self._closed.set()
        self._decoder.join()

    def _decode(self, path: Path) -> None:
        import av
        from av.video.reformatter import Colorspace, VideoReformatter

        converter, (width, height) = VideoReformatter(), self.size
        try:
            with av.open(path) as file:
                for frame in file.decode(video=0):
                    pixels = converter.reformat(
                        frame, width, height, "rgba", src_colorspace=Colorspace.ITU709
                    )
                    if not self._hand_over(np.ascontiguousarray(pixels.to_ndarray(), np.uint8)):
                        return
        except av.FFmpegError:
            pass  # the film ends at the damage
        finally:
            self._hand_over(None)

    def _hand_over(self, frame: Bytes | None) -> bool:
        while not self._closed.is_set():
            try:
                self._frames.put(frame, timeout=_PATIENCE)
            except queue.Full:
                continue
            return True
        return False
