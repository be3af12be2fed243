"""`python -m harness.launch_probe UNTIL WORDS...`: `python -m game WORDS...`, with a window that tells the time.

It prints the `time.time()` of the first frame shown, or of the first playable one, and ends on the spot.
UNTIL is "window", "playable", or "compiled", which also prints the seconds that numba spent compiling.
It imports nothing before the game would, except for "compiled".
"""

import os
import sys
import time

from engine.platform import window

until, *words = sys.argv[1:]
if until == "compiled":
    from harness.compiling import time_compiling

    compile_seconds = time_compiling()


class _WatchedWindow(window.Window):
    _in_play = False

    def capture_mouse(self, captured: bool) -> None:
        super().capture_mouse(captured)
        self._in_play = True

    def show_frame(self) -> None:
        super().show_frame()
        if self._in_play or until == "window":
            print(time.time(), compile_seconds() if until == "compiled" else 0, flush=True)
            os._exit(0)


window.Window = _WatchedWindow  # type: ignore[misc]

from game.shell.cli import main  # noqa: E402

sys.exit(main(words))
