"""Plays a mixer on the sound card for as long as there is one, and again when one comes back."""

import contextlib
import sys
import threading
import time
from typing import Any, Self

from engine.audio import portaudio
from engine.audio.mixer import Mixer
from engine.core.errors import UserError

STALL_TIME = 3.0  # seconds without a request for sound, after which a device counts as lost
SEARCH_TIME = 2.0  # seconds between looks for another
CLOSE_TIME = 1.0  # seconds to wait for a device to close
_LONGEST_STEP = 0.25  # seconds: in a longer gap between checks, the whole process may have been asleep


class SoundDevice:
    """Within a `with` block, plays a mixer on the default output.

    Where it cannot, or the device goes away, it says why once on standard error and the game goes on.
    PortAudio can hang on a dead device, so closing one and looking for another are left to other threads.
    """

    prepare = staticmethod(portaudio.prepare)

    def __init__(self, mixer: Mixer) -> None:
        self.playing = False
        """Whether sound is going out, as of the last `check`."""
        self._mixer = mixer
        self._state = mixer.states[0]
        self._stream: Any = None
        self._search: threading.Thread | None = None  # it owns the stream while it runs
        self._leaving = threading.Event()
        self._checked_at, self._frames_seen, self._stalled = 0.0, 0, 0.0

    @property
    def frames_played(self) -> int:
        """How many frames the device has taken from the mixer."""
        return int(self._state["frames_played"])

    @property
    def missed_blocks(self) -> int:
        """How often the device has run out of sound."""
        return int(self._state["missed_blocks"])

    def __enter__(self) -> Self:
        if self._state["streaming"]:
            raise RuntimeError("a sound device is already playing this mixer")
        self._leaving.clear()
        try:
            self._stream = portaudio.open_stream(self._mixer)
            self._start()
        except UserError as error:
            print(f"{error} Playing without sound.", file=sys.stderr)
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._stream is None and self._search is None:
            return
        self._leaving.set()
        closer = threading.Thread(target=self._leave, name="close sound device", daemon=True)
        closer.start()
        closer.join(CLOSE_TIME)
        if closer.is_alive():
            portaudio.abandon()
        self.playing = False

    def check(self) -> None:
        """Notice a device that has gone away, or one that has come in its place. Call it about once a frame."""
        before, self._checked_at = self._checked_at, time.monotonic()
        seconds = min(self._checked_at - before, _LONGEST_STEP)
        if self.playing:
            self._stalled = self._stalled + seconds if self.frames_played == self._frames_seen else 0.0
            self._frames_seen = self.frames_played
            if self._stalled > STALL_TIME:
                print(
                    "The sound device has stopped. Playing without sound until there is one.", file=sys.stderr
                )
                self._begin_search()
        elif self._search and not self._search.is_alive():
            self._search = None
            try:
                self._start()
            except UserError:
                self._begin_search()
        elif self._search and not self._state["streaming"]:
            self._mixer.render(int(seconds * self._mixer.rate))  # or all that was missed would sound at once

    def _start(self) -> None:
        self._state["streaming"] = True
        portaudio.start(self._stream)
        self.playing, self._stalled = True, 0.0

    def _begin_search(self) -> None:
        self.playing = False
        self._search = threading.Thread(target=self._find_another, name="find sound device", daemon=True)
        self._search.start()

    def _find_another(self) -> None:
        self._close()
        while self._stream is None and not self._leaving.wait(SEARCH_TIME):
            with contextlib.suppress(UserError):
                portaudio.look_again()
                self._stream = portaudio.open_stream(self._mixer)

    def _leave(self) -> None:
        if self._search:
            self._search.join()
            self._search = None
        if self._stream is not None:
            was_paused, self._mixer.paused = self._mixer.paused, True
            time.sleep(portaudio.LATENCY)  # to fade out: a sound cut short would click
            self._stream.stop()
            self._close()
            self._mixer.paused = was_paused

    def _close(self) -> None:
        self._stream.close()
        self._stream, self._state["streaming"] = None, False
