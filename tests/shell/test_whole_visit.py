"""From the launcher through options, a death, a win, quitting and resuming: the real window, with real input."""

import json
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

from game.shell.entries.house.saves import Saves, Slot
from tests.running import ROOT, environment

PATIENCE = 400  # seconds, for a first start that compiles every kernel
DEGREES_PER_COUNT = 0.15


class Player:
    def __init__(self, display, process):
        self.display, self.process, self.frame, self.frames = display, process, None, 0
        threading.Thread(target=self._watch, daemon=True).start()

    def do(self, words):
        subprocess.run(["xdotool", *words.split()], env=environment(DISPLAY=self.display), check=True)

    def sees(self, **wanted):
        return self.waits_until(lambda frame: wanted.items() <= frame.items())

    def waits_until(self, holds):
        """The first frame that was begun after this call and of which it holds."""
        fresh, deadline = self.frames + 2, time.monotonic() + PATIENCE
        while self.frames < fresh or not holds(frame := self.frame):
            assert self.process.poll() is None and time.monotonic() < deadline, self.frame
            time.sleep(0.01)
        return frame

    def clicks(self, *labels):
        for label in labels:
            x, y, width, height = self.waits_until(lambda frame, label=label: label in frame["boxes"])[
                "boxes"
            ][label]
            self.do(f"mousemove {x + width / 2:.0f} {y + height / 2:.0f} click 1")

    def walks_out(self):
        """Turn toward the exit with the mouse, running while there is breath, and swinging all the way."""
        self.do("keydown w keydown Shift_L mousedown 1")
        while not (frame := self.waits_until(lambda frame: True))["won"]:
            assert frame["life"] < 5 and frame["ticks"] < 10_000, frame
            self.do(f"mousemove_relative -- {-0.7 * frame['off_course'] / DEGREES_PER_COUNT:.0f} 0")
        self.do("keyup w keyup Shift_L mouseup 1")

    def _watch(self):
        for line in self.process.stdout:
            self.frame = json.loads(line)
            self.frames += 1


@contextmanager
def visit(display):
    """It must end with the player quitting."""
    words = [sys.executable, "-m", "tests.shell.watched_game", "--size", "400x300", "--quality", "low"]
    with subprocess.Popen(
        words, cwd=ROOT, env=environment(DISPLAY=display), stdout=subprocess.PIPE
    ) as process:
        try:
            yield Player(display, process)
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()


def test_a_player_rebinds_dies_quits_resumes_wins_and_comes_back_to_level_two(display, home):
    with visit(display) as player:
        player.sees(title="Zombie House", focused="Play")
        player.clicks("Options", "Bindings")
        while player.waits_until(lambda frame: True)["focused"] != "Give up this life":
            player.do("key Down")
        player.do("key Return")
        player.sees(listening=True)
        player.do("key k")
        player.sees(listening=False)
        player.do("key Escape")
        player.clicks("Play")
        player.sees(title=None, level=1, life=1)
        player.do("keydown k")
        player.sees(life=2)
        player.do("keyup k key Escape")
        left = player.sees(title="Paused")["hash"]
        player.clicks("Quit")

    with visit(display) as player:
        player.sees(focused="Continue")
        player.do("key Return")
        player.sees(title="Paused", life=2, hash=left)
        player.do("key Escape")
        player.sees(title=None)
        player.walks_out()
        player.sees(title="You escaped", focused="Next level")
        player.do("key Return")
        player.sees(title=None, level=2, life=1)
        player.do("key Escape")
        player.clicks("Main menu", "Campaign")
        assert "2 · Locked" not in player.sees(title="Campaign")["boxes"]
        player.do("key Escape")
        player.clicks("Quit")

    assert json.loads((home / "settings.json").read_text())["bindings"]["house"]["give_up"][0] == "k"


def test_a_desktop_that_shuts_down_lets_the_game_save(display):
    with visit(display) as player:
        player.clicks("Play")
        ticks = player.waits_until(lambda frame: frame["title"] is None and frame["ticks"] > 20)["ticks"]
        player.process.terminate()
    assert Saves().resumed(Slot.CAMPAIGN).start().life_ticks >= ticks
