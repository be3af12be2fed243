"""Input scripts: device events written one a line, as `TICK down KEY`, `TICK up KEY` or `TICK mouse X Y`."""

import difflib
import re
from collections import defaultdict
from pathlib import Path

from engine.core.errors import UserError
from engine.core.files import read_lines
from engine.input.bindings import Bindings
from engine.input.controls import Controls
from engine.input.events import DeviceEvent, Motion, Press
from engine.input.names import KEYS, MOUSE_BUTTONS
from engine.sim.tick import Command

LARGEST_SCRIPT = 32 * 2**20  # bytes
_NUMBER = r"[-+]?(?:\d{1,7}(?:\.\d*)?|\.\d+)(?:e-\d{1,3})?"
_LINE = re.compile(rf"(\d{{1,12}}) (?:(down|up) (\S+)|mouse ({_NUMBER}) ({_NUMBER}))", re.ASCII)
_NAMES = frozenset((*KEYS, *MOUSE_BUTTONS))

Script = dict[int, list[DeviceEvent]]


def read_script(path: Path) -> Script:
    """The events of each tick. Lines may come in any order, and `#` starts a comment."""
    script: Script = defaultdict(list)
    for number, line in enumerate(read_lines(path, LARGEST_SCRIPT), start=1):
        if not (words := line.partition("#")[0].lower().split()):
            continue
        if not (match := _LINE.fullmatch(" ".join(words))):
            cure = "Write one event a line, such as '0 down w', '60 up w' or '30 mouse 120 -4.5'"
            raise UserError(f"{line.strip()[:60]!r} is not an event", cure, path, number)
        tick, action, name, right, down = match.groups()
        if name and name not in _NAMES:
            nearest = max(
                sorted(_NAMES), key=lambda known: difflib.SequenceMatcher(a=name[:40], b=known).ratio()
            )
            raise UserError(
                f"no key is called {name[:40]!r}", f"The nearest name is {nearest!r}", path, number
            )
        script[int(tick)].append(Press(name, action == "down") if name else Motion(float(right), float(down)))
    return dict(script)


class ScriptedControls:
    """A source of commands that plays a script through the same bindings as the real devices."""

    def __init__(self, script: Script, bindings: Bindings) -> None:
        self._script, self._controls, self._tick = script, Controls(bindings), 0

    def command(self) -> Command:
        """The next tick's command."""
        for event in self._script.get(self._tick, ()):
            self._controls.feed(event)
        self._tick += 1
        return self._controls.command()
