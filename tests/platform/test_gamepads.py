"""No real gamepad takes part: these run against a stand-in for GLFW's joystick functions."""

from contextlib import nullcontext

import pytest

from engine.input.events import GamepadChange, Lean, Press
from engine.platform import desktop
from engine.platform.desktop import glfw
from engine.platform.gamepads import Gamepads
from game.shell.commands import doctor


class Ports:
    """What GLFW knows of joysticks. It counts the calls that it gets."""

    def __init__(self, monkeypatch):
        self.calls, self._names, self._states, self._callback = 0, {}, {}, None
        for name, function in {
            "set_joystick_callback": lambda callback: setattr(self, "_callback", callback),
            "joystick_present": self._names.__contains__,
            "get_joystick_name": lambda pad: self._names[pad].encode(),
            "get_gamepad_name": lambda pad: self._names[pad] if pad in self._states else None,
            "get_gamepad_state": self._states.get,
        }.items():
            monkeypatch.setattr(glfw, name, self._counted(function))

    def _counted(self, function):
        def counted(argument):
            self.calls += 1
            return function(argument)

        return counted

    def plug(self, pad, name="Xbox Controller", mapped=True):
        self._names[pad] = name
        if mapped:
            self.hold(pad)
        if self._callback:
            self._callback(pad, glfw.CONNECTED)

    def unplug(self, pad):
        del self._names[pad], self._states[pad]
        self._callback(pad, glfw.DISCONNECTED)

    def hold(self, pad, *pressed, **leaning):
        buttons, axes = [0] * 15, [0.0, 0.0, 0.0, 0.0, -1.0, -1.0]
        for name in pressed:
            buttons[getattr(glfw, f"GAMEPAD_BUTTON_{name.upper()}")] = glfw.PRESS
        for name, value in leaning.items():
            axes[getattr(glfw, f"GAMEPAD_AXIS_{name.upper()}")] = value
        self._states[pad] = buttons, axes


@pytest.fixture
def ports(monkeypatch):
    return Ports(monkeypatch)


@pytest.fixture
def pads(ports):
    ports.plug(0)
    pads = Gamepads()
    assert pads.poll(True) == [GamepadChange("Xbox Controller", True)]
    return pads


def test_with_no_pad_only_the_first_poll_asks_glfw_anything(ports):
    pads = Gamepads()
    assert ports.calls == 0
    assert pads.poll(True) == []
    ports.calls = 0
    assert (pads.poll(True), ports.calls) == ([], 0)


def test_each_of_glfws_buttons_and_axes_has_its_name(ports, pads):
    buttons = "a b x y left_bumper right_bumper back start guide left_thumb right_thumb"
    for button in (*buttons.split(), "dpad_up", "dpad_right", "dpad_down", "dpad_left"):
        ports.hold(0, button)
        assert Press(f"pad_{button}", True) in pads.poll(True)
    ports.hold(0, left_x=-0.1, left_y=-0.2, right_x=0.3, right_y=0.4, left_trigger=-0.5, right_trigger=1.0)
    assert set(pads.poll(True)) == {
        Press("pad_dpad_left", False),
        Lean("pad_left_stick_left", 0.1),
        Lean("pad_left_stick_up", 0.2),
        Lean("pad_right_stick_right", 0.3),
        Lean("pad_right_stick_down", 0.4),
        Lean("pad_left_trigger", 0.25),
        Lean("pad_right_trigger", 1.0),
        Press("pad_right_trigger", True),
    }
    assert pads.poll(True) == []


@pytest.mark.parametrize("unplugged", [True, False])
def test_unplugging_or_turning_away_lets_go_of_what_was_held(ports, pads, unplugged):
    ports.hold(0, "a", left_y=-1.0)
    pads.poll(True)
    if unplugged:
        ports.unplug(0)
    assert pads.poll(listening=unplugged) == [GamepadChange("Xbox Controller", False)] * unplugged + [
        Press("pad_a", False),
        Lean("pad_left_stick_up", 0.0),
        Press("pad_left_stick_up", False),
    ]


def test_two_pads_act_as_one_and_an_idle_ones_drift_adds_nothing(ports, pads):
    ports.plug(5, "PS4 Controller")
    ports.hold(5, "a", left_y=0.4)
    ports.hold(0, left_x=0.1)
    assert pads.poll(True) == [
        GamepadChange("PS4 Controller", True),
        Press("pad_a", True),
        Lean("pad_left_stick_down", 0.4),
    ]
    assert pads.marking("pad_a") == "cross"
    ports.hold(0, "a", "b")
    ports.hold(5)
    assert [event for event in pads.poll(True) if isinstance(event, Press)] == [Press("pad_b", True)]
    assert pads.marking("pad_a") is None


def test_a_pad_with_no_triggers_pulls_none(ports, pads):
    ports.hold(0, left_trigger=0.0, right_trigger=0.0)
    assert pads.poll(True) == []


def test_a_joystick_with_no_mapping_is_ignored_and_the_doctor_says_so(ports, pads, monkeypatch, capsys):
    monkeypatch.setattr(desktop, "desktop", nullcontext)
    assert doctor._report("Gamepads", doctor._gamepads)
    ports.plug(1, "Flight Yoke", mapped=False)
    assert pads.poll(True) == []
    assert not doctor._report("Gamepads", doctor._gamepads)
    good, fault, cure = capsys.readouterr().out.splitlines()
    assert "Xbox Controller" in good and "Flight Yoke" in fault and "XInput" in cure
