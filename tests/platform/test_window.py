"""The real window under Xvfb, worked by xdotool, and measured by X's own tools."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from engine.input.events import Drop, FocusLost, Motion, Pointer, Press, Scroll
from tests.platform.dragging import drop_files
from tests.platform.puppet import eventually
from tests.running import ROOT, environment


def motion_in(events):
    moves = [event for event in events if isinstance(event, Motion)]
    return sum(move.right for move in moves), sum(move.down for move in moves)


def another_program(desktop):
    desktop.start("xmessage", "-geometry", "100x60+0+0", "Another program")
    return desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "xmessage").strip()


def test_keys_buttons_wheel_and_pointer(desktop):
    window = desktop.open()
    window.hears("mousemove --window WINDOW 10 10")
    assert window.hears("keydown w keydown Shift_R keyup Shift_R keyup w")[0] == Press("w", True)
    assert window.hears("mousemove --window WINDOW 30 70") == [Motion(20, 60), Pointer(30, 70)]
    assert window.hears("mousedown 3") == [Pointer(30, 70), Press("mouse_right", True)]
    for button, scroll, name in ((4, Scroll(0, 1), "wheel_up"), (7, Scroll(1, 0), "wheel_right")):
        assert window.hears(f"click {button}") == [scroll, Press(name, True), Press(name, False)]

    window.ask("capture_mouse", True)
    window.hears()
    far = window.hears("mousemove_relative 300 0 mousemove_relative 300 0 mousemove_relative -- 300 -5")
    assert motion_in(far) == (900, -5)
    assert not any(isinstance(event, Pointer) for event in far)


@pytest.mark.parametrize("names", [("/my models/דג.dae", "/b.kmz"), ("/latin-1/caf\udce9.dae",)])
def test_dropped_files_arrive_whatever_their_names(desktop, names):
    window = desktop.open()
    window.hears()
    drop_files(window.display, window.id, names)
    assert window.hears() == [Drop(tuple(map(Path, names)))]


def test_keys_are_named_by_place_and_labelled_by_layout(desktop):
    desktop.run("setxkbmap", "de")
    window = desktop.open()
    assert [window.ask("key_label", name) for name in ("y", "semicolon", "tab")] == ["z", "ö", None]
    assert Press("y", True) in window.hears("key 29")  # the sixth letter of the top row


def test_losing_focus_lets_go_of_keys_and_mouse_and_coming_back_does_not_turn(desktop):
    desktop.manage_windows()
    other = another_program(desktop)
    window = desktop.open()
    window.ask("capture_mouse", True)
    window.hears("keydown w")
    window.do(f"windowactivate --sync {other}")
    window.awaits("focused", False)
    assert window.ask("heard") == [FocusLost(), Press("w", False)]

    window.do("keyup w mousemove --window WINDOW 50 50 mousemove 1270 710")
    assert window.run("xdotool", "getmouselocation").startswith("x:1270 y:710")  # outside the window
    window.do("windowactivate --sync WINDOW")
    window.awaits("focused", True)
    assert motion_in(window.hears()) == (0, 0)
    assert motion_in(window.hears("mousemove_relative 7 0")) == (7, 0)


def test_it_fills_the_screen_and_comes_back_to_its_place_without_turning(desktop):
    desktop.manage_windows()
    window = desktop.open()
    window.do("windowsize --sync WINDOW 700 420 windowmove --sync WINDOW 101 53")
    window.awaits("size", (700, 420))
    window.ask("capture_mouse", True)
    window.hears()
    before = window.place()
    for modes in (["borderless"], ["fullscreen", "borderless", "fullscreen"]):
        for mode in modes:
            window.ask("set_mode", mode)
            window.awaits("size", (1280, 720))
            assert (window.ask("mode"), window.ask("resolutions")) == (mode, [(1280, 720)])
            eventually(window.place, (0, 0, 1280, 720))
        window.ask("set_mode", "windowed")
        window.awaits("size", (700, 420))
        eventually(window.place, before)
    heard = window.hears()
    assert motion_in(heard) == (0, 0)
    assert FocusLost() not in heard

    assert window.ask("resolutions") == [(960, 540), (1280, 720)]
    window.ask("set_mode", "windowed", (960, 540))
    eventually(window.place, (160, 90, 960, 540))


@pytest.mark.parametrize(("mode", "gives_way"), [("borderless", False), ("fullscreen", True)])
def test_only_full_screen_minimises_when_the_player_turns_away(desktop, mode, gives_way):
    desktop.manage_windows()
    other, window = another_program(desktop), desktop.open()
    window.ask("set_mode", mode)
    window.awaits("size", (1280, 720))
    window.do(f"windowactivate --sync {other}")
    window.awaits("focused", False)
    window.awaits("minimised", gives_way)
    window.do("windowactivate --sync WINDOW")
    window.awaits("focused", True)
    window.awaits("minimised", False)
    eventually(window.place, (0, 0, 1280, 720))
    assert window.ask("mode") == mode


@pytest.mark.parametrize(("asked", "smallest"), [((800, 600), (640, 360)), ((320, 180), (320, 180))])
def test_it_shrinks_only_so_far_unless_it_was_asked_to_be_small(desktop, asked, smallest):
    desktop.manage_windows()
    window = desktop.open(asked)
    assert window.ask("size") == asked
    for size, result in (("900 500", (900, 500)), ("100 100", smallest)):
        window.do(f"windowsize WINDOW {size}")
        window.awaits("size", result)


def test_minimised_it_keeps_its_size_and_it_has_a_title_and_icon(desktop):
    desktop.manage_windows()
    window = desktop.open()
    window.do("windowminimize WINDOW")
    window.awaits("minimised", True)
    assert window.ask("size") == (640, 400)
    window.do("windowactivate WINDOW")
    window.awaits("minimised", False)
    window.ask("set_title", "בית \udce9.dae")
    eventually(lambda: window.run("xdotool", "getwindowname", window.id), "בית ?.dae\n")
    assert "= 64, 64, " in window.run("xprop", "-id", window.id, "32c", "_NET_WM_ICON")[:80]


@pytest.mark.parametrize(
    ("dots_per_inch", "asked", "size"),
    [(72, None, (960, 540)), (192, None, (1152, 648)), (192, (500, 300), (500, 300))],
)
def test_the_players_window_follows_the_desktops_scale_and_fits_it(desktop, dots_per_inch, asked, size):
    resources = ("-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi: {dots_per_inch}")
    desktop.run("xprop", "-root", *resources)
    window = desktop.open(asked)
    assert window.ask("size") == window.place()[2:] == size


ORPHANED = """
import os, signal, sys
from engine.core.process import run_as_process
from engine.platform.window import Window

def main():
    with Window("Orphan", (64, 64)) as window:
        os.kill(int(sys.argv[1]) or os.getpid(), signal.SIGINT)
        while not window.closing:
            window.poll()
            window.show_frame()
        print("saved")
    return 0

run_as_process(main)
"""


@pytest.mark.parametrize(("stopped", "status", "lines"), [("the game", 130, 0), ("the server", 2, 1)])
def test_there_is_time_to_save_after_ctrl_c_and_when_the_x_server_goes(display, stopped, status, lines):
    server = max(psutil.Process().children(), key=psutil.Process.create_time)  # that of `display`
    words = [sys.executable, "-c", ORPHANED, str(server.pid if stopped == "the server" else 0)]
    variables = environment(DISPLAY=display)
    result = subprocess.run(words, cwd=ROOT, env=variables, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "saved\n", lines)
