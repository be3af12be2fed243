import pytest

from engine.core.errors import UserError
from engine.input.bindings import USUAL_INPUTS, Bindings, Slots
from engine.input.controls import Controls
from engine.input.events import Motion, Press
from engine.input.script import ScriptedControls, read_script

BINDINGS = Bindings(
    {**USUAL_INPUTS, "run": Slots("left_shift"), "attack": Slots("mouse_left")}, {"run": 1, "attack": 2}, 0.5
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
