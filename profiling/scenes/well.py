"""The Well: each shipped game with no window, and definitions with thousands of moving, colliding entities."""

import math
import random
import time
from pathlib import Path

from engine.app.game import RunOptions
from engine.app.headless import run_headless
from engine.app.loop import Run
from engine.rules.definition import parse_definition, read_definition
from engine.rules.keys import AGAIN, BUTTONS
from engine.rules.play import Play
from engine.sim.tick import TICKS_PER_SECOND, Command, Simulation
from game.arcade.launch import game_of
from game.arcade.shelf import SHIPPED
from harness.results import Point
from harness.scene import Bench, Budget, Scene

GAMES = ("bricks", "chomp", "invaders", "blocks", "crates")
TICKS, TICKS_A_PRESS, TILES_A_BALL, TICKS_TO_MIX = 20_000, 12, 2, 60
BALLS = """<game version="1">
  <has hits="0"/>
  <type name="wall" symbol="#"/>
  <type name="ball" symbol="o" blocked-by="wall">
    <has width="0.5" height="0.5"/>
    <start><launch x="random(-1, 1)" y="random(-1, 1)" speed="random(2, 8)"/></start>
    <hit><bounce/><add game.hits="1"/></hit>
  </type>
  <level>\n{}\n</level>
</game>"""


class _Masher:
    """Presses keys at random, and starts again when the game is over. It counts the ticks of real play."""

    def __init__(self, play: Play, seed: int) -> None:
        self._play, self._chance = play, random.Random(seed)
        self._held, self.live_ticks = Command(), 0

    def command(self) -> Command:
        play = self._play
        if play.finished:
            return Command(buttons=AGAIN)
        if play.since % TICKS_A_PRESS == 0:
            self._held = Command(buttons=self._chance.choice([0, *BUTTONS.values()]))
        self.live_ticks += play.status == "playing" and not play.world.frozen
        return self._held


def _headless(bench: Bench, name: str) -> None:
    """Through the main loop and its recorder, as `play --headless` runs. Pauses cost time but count for none."""
    game, ticks = game_of(read_definition(SHIPPED / name / f"{name}.xml"), bench.seed), bench.shortened(TICKS)
    started: list[tuple[_Masher, float]] = []

    def make_run(play: Simulation, keys: object) -> Run:
        assert isinstance(play, Play)
        started.append((_Masher(play, bench.seed), time.thread_time()))
        return Run(play, started[0][0], lambda run: run.ticks >= ticks)

    run_headless(game, RunOptions(headless=True), make_run)
    ((masher, began),) = started
    bench.record(
        name, masher.live_ticks / TICKS_PER_SECOND / (time.thread_time() - began), "x real time", "higher"
    )


def _games(bench: Bench) -> None:
    for name in GAMES:
        _headless(bench, name)


def _balls(bench: Bench) -> None:
    for count in (500, 5_000, 15_000):
        side = math.ceil(math.sqrt(count * TILES_A_BALL))
        tiles = random.Random(bench.seed).sample("o" * count + "." * (side * side - count), side * side)
        rows = ["#" * side, *("".join(tiles[row::side]) for row in range(side)), "#" * side]
        source = BALLS.format("\n".join(f"#{row}#" for row in rows))
        play = Play(parse_definition(source.encode(), Path("balls.xml")), bench.seed)
        play.hold(ticks=TICKS_TO_MIX)
        bench.record(f"hits a tick among {count:,}", play.get("game.hits") / TICKS_TO_MIX, "hits")
        bench.time(f"a tick of {count:,} balls", play.hold, Point("A tick of XML balls", count, "entities"))


SCENES = [
    Scene(
        "well-games",
        "Each of the Well's five games with no window, played by random keys",
        _games,
        tuple(
            Budget(f"The Well: {name}, headless", name, 100, "x real time", at_least=True) for name in GAMES
        ),
    ),
    Scene(
        "well-balls",
        "Thousands of XML entities that fly about a walled court and bounce off one another",
        _balls,
        (Budget("The Well: 5,000 moving, colliding entities", "a tick of 5,000 balls", 4, "ms"),),
    ),
]
