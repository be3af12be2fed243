"""The real window, under Xvfb, with real key and mouse events."""

import json
import queue
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.running import CORRIDOR, ROOT, command, environment, run_game

TINY = ("--size", "320x180", "--quality", "low")
PATIENCE = 400  # seconds, for a first start that compiles every kernel


class Player:
    """Works the keys and mouse, and reads the trace as it comes."""

    def __init__(self, display, process):
        self.display, self.ticks = display, queue.Queue()
        threading.Thread(
            target=lambda: [self.ticks.put(json.loads(line)) for line in process.stdout], daemon=True
        ).start()
        self.ticks.get(timeout=PATIENCE)  # the header

    def do(self, words):
        subprocess.run(["xdotool", *words.split()], env=environment(DISPLAY=self.display), check=True)

    def wait_until(self, holds):
        deadline = time.monotonic() + 60
        while not holds(player := self.ticks.get(timeout=60)["actors"][0]):
            assert time.monotonic() < deadline, player
        return player

    def wait_for_stillness(self):
        for _ in range(3000):
            try:
                self.ticks.get(timeout=1.5)
            except queue.Empty:
                return
        pytest.fail("the game did not pause")


def test_keys_and_mouse_play_pause_and_quit(display, tmp_path):
    (tmp_path / "corridor.txt").write_text(CORRIDOR)
    words = command(
        "house", "--map", tmp_path / "corridor.txt", "--trace", "-", "--record", tmp_path / "a.rec", *TINY
    )
    env = environment(DISPLAY=display, PYTHONUNBUFFERED="1")
    with subprocess.Popen(words, cwd=ROOT, env=env, stdout=subprocess.PIPE) as process:
        try:
            player = Player(display, process)
            player.wait_until(lambda _: True)
            player.wait_until(lambda _: True)
            player.do("keydown w")
            assert player.wait_until(lambda now: now["x"] > 3.5)["y"] == 2.5
            player.do("keydown Shift_L")
            player.wait_until(lambda now: now["stamina"] < 4.8)
            player.do("keyup w keyup Shift_L mousemove_relative -- -100 0")
            player.wait_until(lambda now: now["heading"] == pytest.approx(15))
            player.do("mousedown 1")
            player.wait_until(lambda now: now["attacking"])
            player.do("mouseup 1")
            player.wait_until(lambda now: not now["attacking"])
            playing = np.asarray(ImageGrab.grab((0, 0, 320, 180), xdisplay=display))

            player.do("key Escape")
            player.wait_for_stillness()
            assert np.median(np.asarray(ImageGrab.grab((0, 0, 320, 180), xdisplay=display))) < np.median(
                playing
            )
            player.do("mousemove_relative 40 0 key Escape")
            assert player.wait_until(lambda _: True)["heading"] == pytest.approx(15)
            player.do("key Escape key Up key Return")  # Quit is the last button
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()
    assert run_game("replay", tmp_path / "a.rec", "--verify").returncode == 0


def test_a_window_gives_the_same_run_and_picture_as_no_window(display, tmp_path):
    common = ("house", "--seed", 3, "--bot", "--ticks", 40, "--trace", "-", *TINY, "--screenshot")
    windowed = run_game(*common, tmp_path / "windowed.png", "--uncapped", DISPLAY=display)
    headless = run_game(*common, tmp_path / "headless.png", "--headless")
    assert (windowed.returncode, windowed.stdout) == (0, headless.stdout)
    first, second = (
        np.asarray(Image.open(tmp_path / f"{name}.png"), float) for name in ("windowed", "headless")
    )
    assert np.abs(first - second).mean() < 0.5 < first.std()


COUNT_KERNELS = """
import sys
from engine.app import loop
from engine.core import kernels
from game.shell import cli

def main_loop(run, frontend, real=loop.main_loop):
    def ready():
        return {(each.__name__, str(types)) for each in kernels._kernels for types in each.overloads}
    before, seen = ready(), set()
    def is_over(run):
        seen.add((run.simulation.level, run.simulation.life))
        return run.simulation.level == 2 and run.simulation.life_ticks > 130
    run.is_over = is_over
    frontend.begin_frame = lambda: 12
    real(run, frontend)
    print(max(life for level, life in seen) > 1, sorted(ready() - before))

loop.main_loop = main_loop
sys.exit(cli.main(sys.argv[1:]))
"""


def test_nothing_compiles_through_fights_deaths_and_a_new_level(display, tmp_path):
    (tmp_path / "fight.txt").write_text("##########\n#,P,.LRM.E\n##########\n")
    words = ["house", "--map", tmp_path / "fight.txt", "--bot", "--seed", "1", *TINY]
    result = subprocess.run(
        [sys.executable, "-c", COUNT_KERNELS, *words],
        cwd=ROOT,
        env=environment(DISPLAY=display),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert result.stdout.strip() == "True []", result.stderr
