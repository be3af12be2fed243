import math

import pytest

from engine.core.errors import UserError
from engine.input.bindings import FIRST, PAD, USUAL_INPUTS, Bindings, Slots, rebind
from engine.input.controls import Controls
from engine.input.events import Lean, Motion, Press
from engine.input.feel import Feel
from engine.input.script import ScriptedControls, read_script

BINDINGS = Bindings(
    {
        **USUAL_INPUTS,
        "run": Slots("left_shift"),
        "attack": Slots("mouse_left", "wheel_down", "pad_right_trigger"),
    },
    {"run": 1, "attack": 2, "skip": 4},
    0.5,
)
SCRIPT = "0 down w\n0 down left_shift\n30 mouse 120 -4\n60 up w\n61 down mouse_left\n90 down kp_8\n"


def commands_of(path, text, ticks=100):
    path.write_bytes(text.encode())
    source = ScriptedControls(read_script(path), BINDINGS)
    return [source.command() for _ in range(ticks)]


def test_a_script_holds_a_key_from_its_down_to_its_up(tmp_path):
    commands = commands_of(tmp_path / "in.txt", SCRIPT)
    assert [command.forward for command in commands] == [1] * 60 + [0] * 40
    assert [command.buttons for command in commands] == [1] * 61 + [3] * 39
    assert [(tick, each.turn, each.tilt) for tick, each in enumerate(commands) if each.turn] == [(30, -60, 2)]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SCRIPT.replace("\n", "\r\n"),
        SCRIPT.upper().replace(" ", "\t"),
        "# a comment\n\n" + SCRIPT.replace("\n", "  # why\n\n"),
        "\n".join(reversed(SCRIPT.splitlines())),
    ],
)
def test_a_script_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert commands_of(tmp_path / "saved.txt", saved) == commands_of(tmp_path / "clean.txt", SCRIPT)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("5 down lefft_shift", "'left_shift'"),
        ("5 press w", "not an event"),
        ("-1 down w", "not an event"),
        ("5 mouse nan 0", "not an event"),
        ("5 mouse 1", "not an event"),
        ("5 lean pad_left_stik_up 1", "'pad_left_stick_up'"),
        ("5 lean w 1", "no stick direction or trigger"),
        ("5 lean pad_left_stick_up -0.5", "0 to 1"),
        ("5 wheel", "not an event"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, said):
    with pytest.raises(UserError, match=rf"in\.txt, line 2: .*{said}"):
        commands_of(tmp_path / "in.txt", f"0 down w\n{line}\n")


def test_a_tap_between_two_ticks_counts_for_one():
    controls = Controls(BINDINGS)
    for event in (Press("mouse_left", True), Press("mouse_left", False)):
        controls.feed(event)
    assert [controls.command().buttons for _ in range(2)] == [2, 0]


def test_a_quick_second_press_is_seen_as_a_new_one():
    controls = Controls(BINDINGS)
    controls.feed(Press("left_shift", True))
    first = controls.command()
    for event in (Press("left_shift", False), Press("left_shift", True)):
        controls.feed(event)
    assert [command.buttons for command in (first, controls.command(), controls.command())] == [1, 0, 1]


def test_opposite_keys_cancel_and_a_drag_needs_its_button():
    controls = Controls(Bindings(USUAL_INPUTS, drag="mouse_left", degrees_per_count=1))
    for event in (Press("w", True), Press("s", True), Motion(9, 0), Press("mouse_left", True), Motion(2, 0)):
        controls.feed(event)
    assert controls.command()[:3] == (0, 0, -2)


def command_after(*events, bindings=BINDINGS, **feel):
    controls = Controls(bindings, Feel(**feel))
    for event in events:
        controls.feed(event)
    return controls.command()


def test_a_script_leans_sticks_pulls_triggers_and_turns_the_wheel(tmp_path):
    pulls = "".join(
        f"{tick} lean pad_right_trigger {pull}\n" for tick, pull in enumerate((0.4, 0.6, 0.4, 0.3))
    )
    text = f"{pulls}1 lean pad_left_stick_up 0.575\n2 down pad_left_stick_up\n3 up pad_left_stick_up\n"
    commands = commands_of(tmp_path / "in.txt", text + "4 wheel -0.5\n5 wheel -0.5\n7 wheel 1", ticks=8)
    assert [command.forward for command in commands[:4]] == pytest.approx([0, 0.5, 1, 0])
    assert [command.buttons for command in commands] == [0, 2, 2, 0, 0, 2, 0, 0]


@pytest.mark.parametrize(("length", "speed"), [(0.19, 0), (0.21, 1 / 75), (0.5, 0.4), (0.95, 1), (1.2, 1)])
@pytest.mark.parametrize("degrees", [35, 45, 55])
def test_the_dead_zone_is_round_and_keeps_the_direction(length, speed, degrees):
    x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    command = command_after(Lean("pad_left_stick_right", length * x), Lean("pad_left_stick_down", length * y))
    assert (command.right, -command.forward) == pytest.approx((speed * x, speed * y))


def test_half_a_lean_turns_at_a_quarter_of_the_speed():
    half, full = (command_after(Lean("pad_right_stick_left", lean)).turn for lean in (0.575, 1.0))
    assert (half * 60, full * 60) == pytest.approx((50, 200))


def test_sensitivity_and_inversion_each_change_their_own_part():
    events = (Motion(10, 0), Lean("pad_right_stick_up", 1.0))
    assert command_after(*events)[2:4] == pytest.approx((-5, 2))
    assert command_after(*events, mouse_sensitivity=2, invert_y=True)[2:4] == pytest.approx((-10, -2))
    assert command_after(*events, stick_sensitivity=2, invert_x=True)[2:4] == pytest.approx((5, 4))


def test_a_key_can_look_and_a_trigger_can_walk():
    bindings = rebind(rebind(BINDINGS, "look_left", FIRST, "q"), "back", PAD, "pad_left_trigger")
    command = command_after(Press("q", True), Lean("pad_left_trigger", 0.5), bindings=bindings)
    assert (command.forward, command.turn) == pytest.approx((-0.4, 200 / 60))


def test_new_bindings_apply_at_once():
    controls = Controls(BINDINGS)
    controls.feed(Press("w", True))
    controls.bindings = rebind(BINDINGS, "run", FIRST, "w")
    assert controls.command() == (0, 0, 0, 0, 1)


def test_each_tap_is_a_new_press_of_one_tick():
    controls, seen = Controls(BINDINGS), []
    for taps in (True, True, False, False):
        if taps:
            controls.tap("skip")
        seen.append(controls.command().buttons)
    assert seen == [4, 0, 4, 0]
