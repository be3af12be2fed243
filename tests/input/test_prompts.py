import pytest

from engine.input.bindings import FIRST, PAD, USUAL_INPUTS, Bindings, Slots, clear, rebind
from engine.input.events import GamepadChange, Lean, Motion, Press
from engine.input.names import DESK_INPUTS, PAD_INPUTS
from engine.ui.audience import LANGUAGES, audience
from engine.ui.direction import plain
from engine.ui.prompts import Prompts

BINDINGS = Bindings(
    {
        **USUAL_INPUTS,
        "run": Slots("left_shift", "right_shift", "pad_left_trigger"),
        "attack": Slots("mouse_left"),
    }
)
ASKED = ("move", "look", "run", "attack", "menu")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("names", [DESK_INPUTS, PAD_INPUTS], ids=["desk", "pad"])
def test_every_input_has_a_short_label_of_its_own(monkeypatch, language, names):
    monkeypatch.setattr(audience, "language", language)
    labels = {plain(Prompts(BINDINGS).label(name)) for name in names}
    assert len(labels) == len(names)
    assert all(0 < len(label) <= 18 and "_" not in label for label in labels)


@pytest.mark.parametrize(
    ("markings", "labels"),
    [
        ({}, "Y - 1 W A"),
        ({"a": "a", "y": "z", "minus": "ß", "w": "w"}, "Z ß 1 W A"),
        ({"a": "q", "y": "y", "minus": ")", "1": "&", "w": "z"}, "Y ) 1 Z A"),
        ({"a": "ש", "y": "ט", "w": "'"}, "Y - 1 W A"),  # noqa: RUF001
        ({"pad_a": "cross"}, "Y - 1 W Cross"),
    ],
    ids=["unknown", "German", "French", "Hebrew", "PlayStation"],
)
def test_labels_are_what_the_players_device_bears(markings, labels):
    prompts = Prompts(BINDINGS, markings.get)
    assert " ".join(map(prompts.label, ("y", "minus", "1", "w", "pad_a"))) == labels


def test_prompts_follow_the_device_that_is_used_on_purpose():
    prompts = Prompts(BINDINGS)
    desk = ["W A S D", "Mouse", "Shift", "Left button", "Esc"]
    pad = ["Left stick", "Right stick", "LT", "Left button", "Start"]
    for event, shown in (
        (Lean("pad_left_stick_up", 0.1), desk),
        (Press("pad_a", True), pad),
        (Press("w", False), pad),
        *[(Motion(2, 0), pad), (Motion(-2, 0), pad)] * 10,
        (Motion(0, 40), desk),
        (Press("pad_left_stick_up", True), pad),
        (Press("wheel_up", True), desk),
        (Press("pad_a", True), pad),
        (GamepadChange("Pad", False), desk),
    ):
        prompts.watch(event)
        assert [*map(prompts.prompt, ASKED)] == shown, event


def test_prompts_follow_the_bindings():
    prompts = Prompts(rebind(BINDINGS, "forward", FIRST, "space"))
    assert prompts.prompt("move") == "Space, A, S, D"
    for action in ("forward", "back", "left", "right", "run", "attack"):
        prompts.bindings = clear(prompts.bindings, action, FIRST)
    assert [*map(prompts.prompt, ASKED)] == ["Arrow keys", "Mouse", "Right Shift", "No key", "Esc"]
    prompts.bindings = rebind(BINDINGS, "run", PAD, "pad_dpad_up")
    prompts.watch(Press("pad_a", True))
    assert prompts.prompt("run") == "D-pad up"
