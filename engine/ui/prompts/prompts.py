"""Which input to show for an action: its present binding, on the device that the player last used."""

from engine.input.bindings import LOOKS, MOVES, Bindings, Slots
from engine.input.events import DeviceEvent, GamepadChange, Motion, Press
from engine.input.names import LEFT_STICK, PAD_INPUTS, RIGHT_STICK
from engine.ui.prompts.labels import Markings, label, say

_DELIBERATE_MOTION = 12.0  # counts; less is a knock on the desk
_MENU = Slots("escape", pad="pad_start")
_SUMMARIES = {"move": MOVES, "look": LOOKS}
_CLUSTERS: dict[tuple[str, ...], str] = {
    LEFT_STICK: "left_stick",
    RIGHT_STICK: "right_stick",
    ("pad_dpad_up", "pad_dpad_left", "pad_dpad_down", "pad_dpad_right"): "dpad",
    ("up", "left", "down", "right"): "arrows",
    **{(f"left_{key}", f"right_{key}"): key for key in ("shift", "control", "alt")},
}
_CLUSTER_OF = {frozenset(names): cluster for names, cluster in _CLUSTERS.items()}


class Prompts:
    """Show it every event. Set `bindings` when they change."""

    def __init__(self, bindings: Bindings, markings: Markings = lambda name: None) -> None:
        """With no `markings`, it is an American keyboard and an Xbox pad."""
        self.bindings, self._markings = bindings, markings
        self.on_gamepad = False
        self._drift = 0j  # of the mouse since the last press

    def watch(self, event: DeviceEvent) -> None:
        """Follow the player from one device to another. A drifting stick or a trembling mouse does not count."""
        match event:
            case Press(name, True):
                self.on_gamepad, self._drift = name in PAD_INPUTS, 0j
            case Motion(right, down) if self.on_gamepad:
                self._drift += complex(right, down)
                self.on_gamepad = abs(self._drift) < _DELIBERATE_MOTION
            case GamepadChange(connected=False):
                self.on_gamepad = False

    def label(self, name: str) -> str:
        """The short name of an input, or "" for an empty slot."""
        return label(name, self._markings)

    def prompt(self, action: str) -> str:
        """The label for an action, or for "move", "look" or "menu". With none on this device, the other's."""
        if action in _SUMMARIES:
            return self._summary(action)
        slots = _MENU if action == "menu" else self.bindings.inputs.get(action, Slots())
        name = self._shown(slots)
        if name == slots.first and (cluster := _CLUSTER_OF.get(frozenset(slots[:2]))):
            return say(f"cluster.{cluster}")
        return self.label(name) or say("unbound")

    def _summary(self, action: str) -> str:
        four = [self.bindings.inputs.get(each, Slots()) for each in _SUMMARIES[action]]
        if action == "look" and not (self.on_gamepad and any(slots.pad for slots in four)):
            return say("drag") if self.bindings.drag else say("mouse")
        names = [name for slots in four if (name := self._shown(slots))]
        if cluster := _CLUSTER_OF.get(frozenset(names)):
            return say(f"cluster.{cluster}")
        labels = [*map(self.label, names)]
        return (" " if all(len(each) == 1 for each in labels) else ", ").join(labels) or say("unbound")

    def _shown(self, slots: Slots) -> str:
        at_desk = slots.first or slots.second
        return (slots.pad or at_desk) if self.on_gamepad else (at_desk or slots.pad)
