"""Builds a house from a seed: layout, wings, openings, the two ends, furniture, and then zombies."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bytes, Ints
from engine.core.chance import stream
from game.house.plan.ends import Entrance, WayOut, choose_entrance, choose_way_out, walks_from, with_porch
from game.house.plan.furnishing import TASTES, Furnisher
from game.house.plan.layout import Border, Layout, lay_out
from game.house.plan.openings import choose_openings
from game.house.plan.plan import (
    EXIT,
    HALLWAY,
    NO_REGION,
    OBSTACLE,
    ROOM,
    STYLES,
    WALL,
    Obstacle,
    Plan,
    Rect,
    Tile,
    Zombie,
)
from game.house.plan.relic_site import RelicSite, in_a_room, in_the_entrance
from game.house.plan.wings import UNCLAIMED, grow_wings, wing_depths
from game.house.settings import Settings

TILES_PER_ROOM = 88  # with its share of walls
TILES_PER_HALLWAY = 70
FEWEST_ROOMS = 5  # fewer seldom make three wings with loops among them
MOST_PIECES_PER_ROOM = 5
ROOMS_PER_HALLWAY = 5  # in a house so big that it gets more hallways than were asked for
SHAPES = 1.1, 1.6  # the house's length over its breadth
GROWTH = 1.04  # in area, after a house that could not hold all that was asked for
FEWEST_LOOPS = 2
TOP_UP_ROUNDS = 6


class Shell(NamedTuple):
    """A house that is sound, but empty."""

    layout: Layout
    wings: list[int]
    openings: list[Border]
    entrance: Entrance
    way_out: WayOut
    walks: dict[int, float]  # from the spawn to each space


def generate_plan(seed: int, level: int, settings: Settings) -> Plan:
    """The house of this seed and level. Its walls depend on the three counts, `chokepoints` and `porch` alone.

    A draft that misses a count or cannot be joined up is dropped, and the next is made a little larger.
    """
    chance = stream(seed, "house", level)
    area = _likely_area(settings)
    while True:
        layout = lay_out(_inside(area, chance), max(settings.hallways, 1), chance)
        is_enough = len(layout.rooms) >= settings.rooms and layout.hallway_count >= settings.hallways
        if is_enough:
            if (shell := _join_up(layout, settings, chance)) is None:
                area += 1
                continue
            floors = tuple(chance.sample(STYLES, max(shell.wings) + 1))
            obstacles = _furnish(shell, floors, settings.obstacles, chance)
            if len(obstacles) >= settings.obstacles:
                break
        area *= GROWTH
    tiles, regions = _paint(shell, obstacles)
    site = _relic_site(shell, tiles, settings, stream(seed, "relic", level))
    return Plan(
        seed=seed,
        tiles=tiles,
        regions=regions,
        floors=floors,
        rooms=tuple(layout.spaces[layout.hallway_count :]),
        hallways=tuple(layout.spaces[: layout.hallway_count]),
        openings=tuple(opening.wall for opening in shell.openings),
        obstacles=tuple(obstacles),
        exit=shell.way_out.exit,
        spawn=shell.entrance.spawn,
        spawn_heading=shell.entrance.heading,
        zombies=_zombies(tiles, shell.way_out.post, settings.zombie_spawn, stream(seed, "zombies", level)),
        plates=site.plates,
        relic=site.relic,
    )


def _likely_area(settings: Settings) -> float:
    rooms = max(
        settings.rooms, settings.hallways + 1, settings.obstacles / MOST_PIECES_PER_ROOM, FEWEST_ROOMS
    )
    return rooms * TILES_PER_ROOM + max(settings.hallways, rooms / ROOMS_PER_HALLWAY) * TILES_PER_HALLWAY


def _inside(area: float, chance: Random) -> Rect:
    length = round(math.sqrt(area * chance.uniform(*SHAPES)))
    return Rect(1, 1, length, round(area / length))


def _join_up(layout: Layout, settings: Settings, chance: Random) -> Shell | None:
    """The layout with its wings, openings and ends, or None if it does not lend itself to them."""
    if (entrance := choose_entrance(layout, chance)) is None:
        return None
    layout = with_porch(layout, entrance, settings.porch)
    wings = grow_wings(layout, entrance.hallway, chance)
    depths = wing_depths(layout, wings, chance)
    if UNCLAIMED in wings or len(depths) <= max(wings):
        return None
    openings = choose_openings(layout, wings, depths, bool(settings.chokepoints), chance)
    walks = walks_from(entrance, openings)
    loops = len(openings) - (len(layout.spaces) - 1)
    if len(walks) < len(layout.spaces) or loops < FEWEST_LOOPS:
        return None
    way_out = choose_way_out(layout, wings, openings, walks, chance)
    return None if way_out is None else Shell(layout, wings, openings, entrance, way_out, walks)


def _shape(layout: Layout) -> tuple[int, int]:
    return layout.inside.height + 2, layout.inside.width + 2


def _furnish(shell: Shell, floors: tuple[str, ...], least: int, chance: Random) -> list[Obstacle]:
    """Furnish every room, more thinly if `least` is under the default, then add pieces to reach `least`."""
    furnisher = Furnisher(_shape(shell.layout), chance)
    for opening in shell.openings:
        furnisher.keep_opening_clear(opening.wall)
    furnisher.keep_line_clear(shell.way_out.exit, shell.way_out.post)
    rooms = [(shell.layout.spaces[room], TASTES[floors[shell.wings[room]]]) for room in shell.layout.rooms]
    for room, taste in rooms:
        furnisher.furnish(room, taste, fullness=min(1, least / Settings.obstacles))
    chance.shuffle(rooms)
    for room, taste in rooms * TOP_UP_ROUNDS:
        if len(furnisher.obstacles) >= least:
            break
        furnisher.add_against_wall(room, taste.walls)
    return furnisher.obstacles


def _paint(shell: Shell, obstacles: list[Obstacle]) -> tuple[Bytes, Ints]:
    """The grids of tiles and of regions."""
    tiles = np.full(_shape(shell.layout), WALL, np.uint8)
    regions = np.full(tiles.shape, NO_REGION, np.int32)

    def paint(rect: Rect, tile: int, region: int) -> None:
        tiles[rect.slices], regions[rect.slices] = tile, region

    for space, rect in enumerate(shell.layout.spaces):
        paint(rect, ROOM if space in shell.layout.rooms else HALLWAY, shell.wings[space])
    for first, second, opening in shell.openings:
        paint(opening, HALLWAY, shell.wings[min(first, second)])
    for obstacle in obstacles:
        paint(obstacle.rect, OBSTACLE, NO_REGION)
    paint(Rect(*shell.way_out.exit, 1, 1), EXIT, shell.wings[shell.way_out.room])
    return tiles, regions


def _relic_site(shell: Shell, tiles: Bytes, settings: Settings, chance: Random) -> RelicSite:
    """In the room nearest to `relic_depth` that has space for the plates, or else in the entrance."""
    if not settings.plates:
        return RelicSite()
    wanted = settings.relic_depth * shell.walks[shell.way_out.room]
    rooms = [room for room in shell.layout.rooms if wanted and room != shell.way_out.room]
    for room in sorted(rooms, key=lambda room: abs(shell.walks[room] - wanted)):
        if site := in_a_room(tiles, shell.layout.spaces[room], settings.plates, chance):
            return site
    return in_the_entrance(tiles, shell.entrance, settings.plates)


def _zombies(tiles: Bytes, post: Tile, spawn_chance: float, chance: Random) -> tuple[Zombie, ...]:
    """The walkers in reading order, and last the master."""
    walkers = (
        Zombie("random" if chance.random() < 0.5 else "line", x + 0.5, y + 0.5)
        for y, x in np.argwhere(tiles == ROOM).tolist()
        if chance.random() < spawn_chance and (x, y) != post
    )
    return (*walkers, Zombie("master", post[0] + 0.5, post[1] + 0.5))
