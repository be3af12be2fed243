"""Input scripts: device events written one a line, each after its tick. `docs/input.md` describes them."""

import difflib
import re
from collections import defaultdict
from collections.abc import Set
from pathlib import Path

from engine.core.errors import UserError
from engine.core.files import read_lines
from engine.input.bindings import Bindings
from engine.input.controls import Controls
from engine.input.events import DeviceEvent, Lean, Motion, Press, Scroll
from engine.input.leans import LeanSwitches
from engine.input.limits import LARGEST_SCRIPT
from engine.input.names import DESK_INPUTS, LEANS, PAD_INPUTS
from engine.input.wheel import Wheel
from engine.sim.tick import Command

_NUMBER = r"[-+]?(?:\d{1,7}(?:\.\d*)?|\.\d+)(?:e-\d{1,3})?"
_LINE = re.compile(
    rf"\d{{1,12}} (?:(?:down|up) \S+|mouse {_NUMBER} {_NUMBER}|lean \S+ {_NUMBER}|wheel {_NUMBER})", re.ASCII
)
_EXAMPLES = "'0 down w', '60 up w', '30 mouse 120 -4.5', '0 lean pad_left_stick_up 0.7' or '9 wheel -1'"
_NAMES = DESK_INPUTS | PAD_INPUTS

Script = dict[int, list[DeviceEvent]]


def read_script(path: Path) -> Script:
    """The events of each tick. Lines may come in any order, and `#` starts a comment."""
    script: Script = defaultdict(list)
    for number, line in enumerate(read_lines(path, LARGEST_SCRIPT), start=1):
        if not (words := line.partition("#")[0].lower().split()):
            continue
        if not _LINE.fullmatch(" ".join(words)):
            cure = f"Write one event a line, such as {_EXAMPLES}"
            raise UserError(f"{line.strip()[:60]!r} is not an event", cure, path, number)
        try:
            script[int(words[0])].append(_event(*words[1:]))
        except UserError as fault:
            raise UserError(fault.cause, fault.cure, path, number) from None
    return dict(script)


def _event(verb: str, first: str, second: str = "") -> DeviceEvent:
    if verb == "mouse":
        return Motion(float(first), float(second))
    if verb == "wheel":
        return Scroll(0.0, float(first))
    if verb == "lean":
        _check_name(first, LEANS, "stick direction or trigger")
        if not 0 <= float(second) <= 1:
            cure = "Give 0 to 1; the opposite direction has a name of its own"
            raise UserError(f"a lean of {second} is out of range", cure)
        return Lean(first, float(second))
    _check_name(first, _NAMES, "key")
    return Lean(first, float(verb == "down")) if first in LEANS else Press(first, verb == "down")


def _check_name(name: str, names: Set[str], kind: str) -> None:
    if name not in names:
        nearest = max(sorted(names), key=lambda known: difflib.SequenceMatcher(a=name[:40], b=known).ratio())
        raise UserError(f"no {kind} is called {name[:40]!r}", f"The nearest name is {nearest!r}")


class ScriptedControls:
    """A source of commands that plays a script through the same bindings as the real devices."""

    def __init__(self, script: Script, bindings: Bindings) -> None:
        self._script, self._controls, self._tick = script, Controls(bindings), 0
        self._switches, self._wheel = LeanSwitches(), Wheel()

    def command(self) -> Command:
        """The next tick's command."""
        for written in self._script.get(self._tick, ()):
            for event in self._as_a_device_tells(written):
                self._controls.feed(event)
        self._tick += 1
        return self._controls.command()

    def _as_a_device_tells(self, event: DeviceEvent) -> list[DeviceEvent]:
        if isinstance(event, Scroll):
            return self._wheel.events(event.right, event.up)
        return self._switches.events(event) if isinstance(event, Lean) else [event]
