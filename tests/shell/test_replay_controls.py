"""Watching a recording: off the screen with each device, and in the real window with real keys and mouse."""

import json
import queue
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

from engine.audio import Speaker
from engine.input.events import FocusLost, Lean, Motion, Pointer, Press
from engine.ui.canvas import Canvas
from game.house.rules import player
from game.shell.opening import programme_for
from game.shell.replaying.bar import TRACK
from tests.running import ROOT, command, environment
from tests.shell.visiting import visit

SIZE = (160, 90)
KEYS = {
    "keyboard": "space left right comma period down up c h n escape",
    "gamepad": "pad_a pad_dpad_left pad_dpad_right pad_left_bumper pad_right_bumper pad_dpad_down pad_dpad_up "
    "pad_y pad_x pad_back pad_b",
}
ACTIONS = "toggle earlier later step_back step slower faster camera hud difference leave"


@pytest.fixture
def recorded(game):
    """1,200 ticks along the corridor at a tile a second, running from tick 1,000."""
    Path("in.txt").write_text("0 down w\n1000 down left_shift\n")
    game(
        "house --headless --map corridor.txt --input in.txt --set player_speed=1 --ticks 1200 --record a.rec"
    )
    return Path("a.rec").resolve()


def watch(scenario, path, device="keyboard"):
    return visit(scenario, device, lambda session: programme_for(path, session), SIZE, quality="low")


def walked(visitor):
    """In ticks, by where the player is."""
    return round((visitor.simulation.actors.position[0, 0] - 2.5) * 60)


def point_at(visitor, part, share=0.5):
    left, top, width, height = (side * Canvas(SIZE).scale for side in visitor.attendant.bar.parts[part])
    return Pointer(left + share * width, top + height / 2)


def do(visitor, *actions):
    for action in actions:
        if visitor.device == "mouse":
            yield [point_at(visitor, action)]
            yield from visitor.tap("mouse_left")
        else:
            yield from visitor.tap(KEYS[visitor.device].split()[ACTIONS.split().index(action)])


def wait(frames):
    yield from [[]] * frames


@pytest.mark.parametrize("device", ["keyboard", "gamepad", "mouse"])
def test_each_device_alone_works_every_control(recorded, device, monkeypatch):
    def ticks_in(visitor, frames):
        before = walked(visitor)
        yield from wait(frames)
        return walked(visitor) - before

    def scenario(visitor):
        transport = visitor.attendant
        assert (yield from ticks_in(visitor, 5)) == 5
        yield from do(visitor, "toggle", "earlier", "later", "later", "earlier", "step", "step", "step_back")
        yield from wait(3)
        assert walked(visitor) == 301
        yield from do(visitor, *["slower"] * 4, "toggle")
        assert (yield from ticks_in(visitor, 16)) == 2
        yield from do(visitor, *["faster"] * 6)
        assert (yield from ticks_in(visitor, 4)) == 32

        yield from do(visitor, "toggle", "hud", "camera")
        viewport = transport.viewport(transport.showing.renderer.viewport(SIZE))
        assert (viewport.hud, viewport.camera is None) == (False, False)
        while transport.deck.playback.differs_at is None:  # found ahead, by another thread
            yield []
        yield []
        yield from do(visitor, "difference")
        assert walked(visitor) == 1000 + 3
        yield from do(visitor, "later", "toggle")
        assert walked(visitor) == 8
        yield from do(visitor, "leave")

    monkeypatch.setattr(player, "RUN_FACTOR", 3)
    assert watch(scenario, recorded, device).attendant.done


def test_dragging_and_hurrying_are_silent_and_the_end_is_held(recorded, monkeypatch):
    def play(speaker, soundscape, real=Speaker.play):
        heard.append(bool(soundscape.renumbered))  # as it is after a jump
        real(speaker, soundscape)

    def scenario(visitor):
        mixer = visitor.session.theatre.sound.mixer
        yield []
        heard.clear()
        yield [point_at(visitor, TRACK, 0.5), Press("mouse_left", True)]
        for share, tick in ((0.75, 900), (0.1, 120), (-2, 0), (0.25, 300)):
            yield [point_at(visitor, TRACK, share)]
            assert (walked(visitor), mixer.paused, heard) == (tick, True, [])
        yield [FocusLost()]
        yield []
        assert (walked(visitor), mixer.paused, heard) == (302, False, [True, False])

        yield from visitor.tap(*["up"] * 4)
        heard.clear()
        yield from wait(60)
        assert (walked(visitor), mixer.paused, heard) == (1400, True, [])

    heard = []
    monkeypatch.setattr(Speaker, "play", play)
    watch(scenario, recorded)


def test_the_free_camera_starts_at_the_views_and_flies_while_paused(recorded):
    def scenario(visitor):
        def camera():
            showing = visitor.attendant.showing
            return showing.view.scene(1, visitor.attendant.viewport(showing.renderer.viewport(SIZE))).camera

        yield from visitor.tap("space", "home")
        start = camera()
        yield from visitor.tap("c")
        assert camera().world_to_clip == pytest.approx(start.world_to_clip, abs=1e-3)
        for held, way in ((Press("w", True), start.forward), (Lean("pad_left_stick_right", 1.0), (0, 0, 1))):
            before = camera().eye
            yield [held]
            yield from wait(3)
            yield [Press("w", False), Lean("pad_left_stick_right", 0.0)]
            moved = camera().eye - before
            assert moved / np.linalg.norm(moved) == pytest.approx(way, abs=0.15)
        yield [Motion(999, 0), Press("mouse_right", True), Motion(450, -9999), Press("mouse_right", False)]
        x, y, z = camera().forward
        assert (0.99 < y < 1, z > 5 * abs(x), walked(visitor)) == (True, True, 0)

    watch(scenario, recorded)


def test_in_the_real_window_keys_step_and_the_mouse_seeks(recorded, display):
    def do(words):
        subprocess.run(["xdotool", *words.split()], env=env, check=True)

    def after_stepping(words):
        """The tick that a step leads to, after those of the pause have been read."""
        do(words)
        with pytest.raises(queue.Empty):
            while True:
                lines.get(timeout=1.5)
        do("key period")
        return round((json.loads(lines.get(timeout=60))["actors"][0]["x"] - 2.5) * 60)

    env, lines = environment(DISPLAY=display, PYTHONUNBUFFERED="1"), queue.Queue()
    words = command("replay", recorded, "--trace", "-", "--size", "320x240", "--quality", "low")
    with subprocess.Popen(words, cwd=ROOT, env=env, stdout=subprocess.PIPE) as process:
        try:
            threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()
            for _ in range(4):
                lines.get(timeout=400)
            assert after_stepping("key space Home Right") == 301
            assert after_stepping("mousemove 110 208 mousedown 1 mousemove 160 100 mouseup 1") == 601
            do("key Escape")
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()
