"""Which inputs do what, and the changes that a player can make to that. Every function leaves its arguments alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from engine.input.names import DESK_INPUTS, PAD_INPUTS

MOVES = ("forward", "left", "back", "right")
LOOKS = ("look_up", "look_left", "look_down", "look_right")
RESERVED = frozenset(("escape", "pad_start", "f3", "f11"))  # the menu, the frame graph and full screen
FIRST, SECOND, PAD = range(3)  # the slots


class Slots(NamedTuple):
    """An action's inputs: two of the keyboard or mouse, and one of a gamepad. An empty slot is ""."""

    first: str = ""
    second: str = ""
    pad: str = ""


USUAL_INPUTS = {
    "forward": Slots("w", "up", "pad_left_stick_up"),
    "back": Slots("s", "down", "pad_left_stick_down"),
    "left": Slots("a", "left", "pad_left_stick_left"),
    "right": Slots("d", "right", "pad_left_stick_right"),
    "look_left": Slots(pad="pad_right_stick_left"),
    "look_right": Slots(pad="pad_right_stick_right"),
    "look_up": Slots(pad="pad_right_stick_up"),
    "look_down": Slots(pad="pad_right_stick_down"),
}


@dataclass(frozen=True)
class Bindings:
    """A game's actions. A button with no entry in `inputs` cannot be bound: only `Controls.tap` presses it."""

    inputs: Mapping[str, Slots]  # in the order in which options list them
    buttons: Mapping[str, int] = field(default_factory=dict)  # their bits in `Command.buttons`
    degrees_per_count: float = 0.15  # of mouse motion
    drag: str | None = None  # if set, the mouse stays free, and turns the view only while this is held
    spares: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # more keys, until another takes them

    @cached_property
    def serving(self) -> Mapping[str, tuple[str, ...]]:
        """Every input of each action: its slots, and those of its spares that are in no slot."""
        return {
            action: (*slots, *(name for name in self.spares.get(action, ()) if not holder(self, name)))
            for action, slots in self.inputs.items()
        }


def fits(bindings: Bindings, slot: int, name: str) -> bool:
    """Whether the input is of the slot's device, and is neither `RESERVED` nor kept for dragging."""
    is_kept = name in RESERVED or name == bindings.drag
    return name in (PAD_INPUTS if slot == PAD else DESK_INPUTS) and not is_kept


def holder(bindings: Bindings, name: str) -> tuple[str, int] | None:
    """The action and slot that have the input. Ask before `rebind`, to tell the player what else changes."""
    for action, slots in bindings.inputs.items():
        if name in slots:
            return action, slots.index(name)
    return None


def rebind(bindings: Bindings, action: str, slot: int, name: str) -> Bindings:
    """Put the input in the slot. Its old holder gets what the slot had, which may be nothing.

    Raises `ValueError` unless it `fits`.
    """
    if not fits(bindings, slot, name):
        raise ValueError(f"{name!r} cannot be bound in slot {slot}")
    if held := holder(bindings, name):
        bindings = _with_slot(bindings, *held, bindings.inputs[action][slot])
    return _with_slot(bindings, action, slot, name)


def clear(bindings: Bindings, action: str, slot: int) -> Bindings:
    """Empty the slot."""
    return _with_slot(bindings, action, slot, "")


def changes(defaults: Bindings, bindings: Bindings) -> dict[str, list[str]]:
    """What to store: the three slots of each action that differs, so that the others follow later defaults."""
    return {action: [*slots] for action, slots in bindings.inputs.items() if slots != defaults.inputs[action]}


def with_changes(defaults: Bindings, stored: Mapping[str, object]) -> Bindings:
    """Lay stored `changes` over the defaults. Whatever is unknown or does not fit keeps its default.

    The player's choice wins an input from a default, so none is ever doubled.
    """
    bindings = defaults
    for action in defaults.inputs:
        names = stored.get(action)
        for slot, name in zip((FIRST, SECOND, PAD), names if isinstance(names, list) else (), strict=False):
            if name == "":
                bindings = clear(bindings, action, slot)
            elif isinstance(name, str) and fits(bindings, slot, name):
                bindings = rebind(clear(bindings, action, slot), action, slot, name)
    return bindings


def _with_slot(bindings: Bindings, action: str, slot: int, name: str) -> Bindings:
    slots = bindings.inputs[action]._replace(**{Slots._fields[slot]: name})
    return replace(bindings, inputs={**bindings.inputs, action: slots})
