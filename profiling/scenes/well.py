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

WANDER = 'x="random(-1, 1)" y="random(-1, 1)"'
SEEK = '<has to_x="0" to_y="0"/><{0}><set to_x="random(0, 100)" to_y="random(0, 100)"/></{0}>'
SEEK += '<always><seek x="to_x" y="to_y"/></always>'
DRIFT = f'<start><launch {WANDER} speed="0.01"/></start>'
CROWDS = {  # how many, the type's blockers, and what it holds
    "5,000 that each move": (5_000, "wall one", f"<always><move {WANDER}/></always>"),
    "5,000 that move in fours": (
        5_000,
        "wall one",
        '<start><set group="1 + floor(x / 8) + 20 * floor(y)"/></start><always><move x="sin(900 * time())"/></always>',
    ),
    "5,000 that ask touching()": (5_000, "", f'{DRIFT}<always><set angle="touching(one)"/></always>'),
    "5,000 heaped in four tiles": (
        5_000,
        "wall",
        f'<start><teleport x="random(1, 3)" y="random(1, 3)"/></start>{DRIFT}',
    ),
    "5,000 stacked along z": (
        5_000,
        "one",
        '<start><teleport x="5" y="5" z="x + 102 * y"/><set vz="random(-1, 1)"/></start><hit><bounce/></hit>',
    ),
    "5,000 that seek one goal": (
        5_000,
        "wall",
        '<always><seek x="50 + 9 * sin(99 * time())" y="50"/></always>',
    ),
    "500 that seek a goal each": (500, "wall", SEEK.format("start")),
    "500 that seek a new goal each tick": (500, "wall", SEEK.format("always")),
}
CROWD = """<game version="1">
  <type name="wall" symbol="#"/>
  <type name="one" symbol="o" blocked-by="{}"><has width="0.6" height="0.6" depth="0.6"/>{}</type>
  <level>\n{}\n</level>
</game>"""
CROWD_SIDE, PILLARS = 100, 200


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


def _court(side: int, things: str, seed: int) -> str:
    """A walled square, with those symbols scattered in it."""
    tiles = random.Random(seed).sample(things.ljust(side * side, "."), side * side)
    rows = ["#" * side, *("".join(tiles[row::side]) for row in range(side)), "#" * side]
    return "\n".join(f"#{row}#" for row in rows)


def crowd(name: str, seed: int) -> Play:
    """One of `CROWDS`, in a court with pillars."""
    count, blockers, body = CROWDS[name]
    source = CROWD.format(blockers, body, _court(CROWD_SIDE, "o" * count + "#" * PILLARS, seed))
    return Play(parse_definition(source.encode(), Path("crowd.xml")), seed)


def _crowds(bench: Bench) -> None:
    for name in CROWDS:
        bench.time(name, crowd(name, bench.seed).hold)


def _balls(bench: Bench) -> None:
    for count in (500, 5_000, 15_000):
        source = BALLS.format(_court(math.ceil(math.sqrt(count * TILES_A_BALL)), "o" * count, bench.seed))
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
    Scene(
        "well-crowds",
        "XML crowds that move, touch, heap up, stack and seek",
        _crowds,
        tuple(Budget(f"The Well: {name}", name, 4, "ms") for name in CROWDS if "new goal" not in name),
    ),
]
