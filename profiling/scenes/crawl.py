"""Hilly Dungeon, small and huge, walked by its guide."""

import time
from functools import partial

import numpy as np

from engine.app.stills import open_studio
from engine.sim.events import JUMP
from game.crawl.guide import Guide
from game.crawl.launch import CrawlSetup, crawl_game
from harness.play import Staging, play
from harness.results import Point
from harness.scene import UNDRAWN, Bench, Budget, Scene
from scenes.bot_play import LOW, NO_GPU

ROOM, PITCH = 5, 8  # cells: a room's side, and from one room to the next
SMALL, HUGE = (24, 7), (200, 500)  # cells along a side, and lights
CURVE, LOAD = "CPU time in a dungeon", "time to load"


def lattice_dungeon(side: int, lights: int, seed: int) -> list[str]:
    """The rows of a dungeon of rooms at random heights, each joined to its neighbours by ramps."""
    random, places = np.random.default_rng(seed), np.arange(side - 2)[::-1]
    inside = places < (side - 2 - ROOM) // PITCH * PITCH + ROOM
    in_room, on_axis = (places % PITCH < ROOM) & inside, (places % PITCH == ROOM // 2) & inside
    rooms, ramps = np.outer(in_room, in_room), np.outer(on_axis, inside) | np.outer(inside, on_axis)
    levels = random.integers(0, 10, (side, side))[np.ix_(places // PITCH, places // PITCH)].astype(str)
    heights = np.where(rooms, levels, np.where(ramps, " ", "*"))
    things = np.where(heights == "*", "*", " ")
    marks = [*random.choice(list("123456"), lights), *"c$" * lights]
    things.flat[random.choice(np.flatnonzero(rooms & ~ramps), len(marks), replace=False)] = marks
    return ["".join(row) for grid in (heights, things) for row in np.pad(grid, 1, constant_values="*")]


def _walk(size: tuple[int, int], staging: Staging, point: Point | None, bench: Bench) -> None:
    game = crawl_game(CrawlSetup(lattice_dungeon(*size, bench.seed)))
    play(bench, game, Guide, bench.shortened(900), staging=staging, point=point)


def _load(bench: Bench) -> None:
    """The small dungeon goes first, and pays for the kernels, shaders and textures that any dungeon needs."""
    with open_studio((1280, 720), "high") as studio:
        for size in (SMALL, HUGE):
            game, began = crawl_game(CrawlSetup(lattice_dungeon(*size, bench.seed))), time.perf_counter()
            view = game.make_view(game.start(), studio.viewport.detail)
            view.observe(JUMP)
            studio.renderer.draw(view.scene(1.0, studio.viewport), studio.target)
        bench.record(LOAD, time.perf_counter() - began, "s", "lower")


SCENES = [
    *(
        Scene(
            f"crawl-{side}",
            f"A dungeon of {side}x{side} cells and {lights} lights, with nothing drawn",
            partial(_walk, (side, lights), Staging(), Point(CURVE, side**2, "cells")),
            environment=UNDRAWN,
        )
        for side, lights in (SMALL, HUGE)
    ),
    Scene(
        "crawl-load",
        "From the text of that 200x200 dungeon to its first frame",
        _load,
        (Budget("A 200x200 dungeon with 500 lights loads", LOAD, 1, "s"),),
        environment=UNDRAWN,
    ),
    Scene(
        "crawl-low",
        "That dungeon on the low preset at 854x480, drawn by llvmpipe",
        partial(_walk, HUGE, LOW, None),
        (Budget("No GPU: Hilly Dungeon, low preset at 854x480", "frame rate", 60, "fps", at_least=True),),
        environment=NO_GPU,
    ),
]
