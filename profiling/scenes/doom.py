"""Dungeon of Doom: the careful player's game on a shipped map and a vast one, and the protocol's first reply."""

import itertools
import os
import subprocess
import sys
import time

from engine.core.files import SOURCE_ROOT
from game.doom.choices import MAPS
from game.doom.launch import game_on
from game.doom.players import careful, played
from game.doom.rules import GameLogic, Map
from game.doom.simulation import Fingers
from harness.play import Staging, play
from harness.scene import UNDRAWN, Bench, Budget, Scene
from scenes.bot_play import LOW, NO_GPU

FIRST_REPLY = "to the first reply"
VAST_SIDE = 1000


def _vast_lines() -> list[str]:
    """The warren's inside, over and over."""
    rows = [row[1:-1] for row in MAPS["warren"].read_text(encoding="utf-8").splitlines()[3:-1]]
    return ["win 100", *((rows[y % len(rows)] * VAST_SIDE)[:VAST_SIDE] for y in range(VAST_SIDE))]


def _play(bench: Bench, dungeon: Map, ticks: int, staging: Staging) -> None:
    """The player has made up its mind beforehand, so that its thinking is not timed."""
    orders = list(itertools.islice(played(careful(), GameLogic(dungeon, bench.seed)), ticks // 6))
    play(bench, game_on(dungeon, bench.seed), lambda _: Fingers(orders), bench.shortened(ticks), 60, staging)


def _first_reply(bench: Bench) -> None:
    (path := bench.folder / "vast.txt").write_text("\n".join(_vast_lines()), encoding="utf-8")
    words, began = [sys.executable, "-m", "game", "doom", str(path), "--text"], time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(bench.folder / "empty")}
    subprocess.run(words, input=b"HELLO\n", cwd=SOURCE_ROOT, env=environment, capture_output=True, check=True)
    bench.record(FIRST_REPLY, time.perf_counter() - began, "s", "lower")


SCENES = [
    Scene(
        "doom",
        "Twenty seconds of Dungeon of Doom, played by the careful script, with nothing drawn",
        lambda bench: _play(bench, Map.read(MAPS["warren"]), 1200, Staging()),
        environment=UNDRAWN,
    ),
    Scene(
        "doom-vast",
        "The same on a map of 1,000 by 1,000 tiles",
        lambda bench: _play(bench, Map(_vast_lines()), 1200, Staging()),
        environment=UNDRAWN,
    ),
    Scene(
        "doom-low",
        "Dungeon of Doom on the low preset at 854x480, drawn by llvmpipe on two threads",
        lambda bench: _play(bench, Map.read(MAPS["warren"]), 900, LOW),
        (Budget("No GPU: Dungeon of Doom, low preset at 854x480", "frame rate", 60, "fps", at_least=True),),
        environment=NO_GPU,
    ),
    Scene(
        "doom-text",
        "doom --text on the vast map with an empty cache folder, until it has answered HELLO and left",
        _first_reply,
        (Budget("Dungeon of Doom answers its first command", FIRST_REPLY, 1, "s"),),
    ),
]
