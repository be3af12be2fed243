"""The checks on what a snapshot holds. Kernels test no index, so nothing reaches them that has not passed."""

import numpy as np
from numpy.typing import ArrayLike

from engine.core.arrays import Array, Bools
from engine.sim.events import NOBODY
from engine.sim.snapshot import require
from game.house.plan import EXIT, HALLWAY, NO_REGION, OBSTACLE, ROOM, STYLES, WALL, Plan
from game.house.rules import skills
from game.house.rules.actors import PAST, Actors
from game.house.rules.attempt import Attempt
from game.house.rules.masters import STAGGERED, STALKING
from game.house.rules.player import GIVE_UP_TICKS, HIGHEST_PITCH, LOWEST_PITCH

LONGEST_SIDE = 2048  # tiles: far more than a map or the generator gives
MOST_PLATES = 16
MOST_BODIES_ON_A_TILE = 9  # more cannot fit, and a heap of them would take the physics an age
FASTEST = 1000.0  # tiles a second


def check_plan(plan: Plan) -> None:
    """Raise `ValueError` unless the rules can play this house and the view can dress it."""
    tiles, regions = plan.tiles, plan.regions
    require(tiles.dtype == np.uint8 and tiles.ndim == 2 and max(tiles.shape) <= LONGEST_SIDE, "the house")
    require(np.isin(tiles, (WALL, OBSTACLE, ROOM, HALLWAY, EXIT)), "a tile")
    require(np.argwhere(tiles == EXIT)[:, ::-1].tolist() == [list(plan.exit)], "the exit")
    floor = plan.walkable & (tiles != EXIT)
    require(floor.sum() == floor[1:-1, 1:-1].sum(), "the outer wall")

    require(regions.dtype.kind == "i" and regions.shape == tiles.shape, "the wings")
    require(_within(regions, np.where(plan.walkable, 0, NO_REGION), len(plan.floors) - 1), "a wing")
    require(set(plan.floors) <= set(STYLES), "a wing's style")
    height, width = tiles.shape
    for x, y, across, down in (
        *plan.rooms,
        *plan.hallways,
        *plan.openings,
        *(o.rect for o in plan.obstacles),
    ):
        if not (0 <= x < x + across <= width and 0 <= y < y + down <= height):
            raise ValueError("a room or an obstacle is outside the house")

    require(_within(plan.spawn_heading, 0, 360), "the player's first heading")
    bodies = np.array([plan.spawn, *((zombie.x, zombie.y) for zombie in plan.zombies)])
    _check_spread(bodies, floor, 1)
    require(len(plan.plates) <= MOST_PLATES, "the number of plates")
    _check_inside(np.array([*plan.plates, plan.relic or plan.spawn]), floor)


def check_attempt(attempt: Attempt) -> None:
    """Raise `ValueError` unless play could go on from this state."""
    level, life, actors = attempt.level, attempt.life, attempt.life.actors
    moments = attempt.past_selves.moments.rows
    _check_inside(np.column_stack((moments["x"], moments["y"])), level.walkable)
    require(_within(moments["heading"], 0, 360), "a past self's heading")

    lived = len(moments) - attempt.past_selves.starts[-1]
    require(len(attempt.commands) == lived, "the commands")
    if attempt.result:
        require(lived > 0 and life.ticks <= attempt.playback_ticks, "the playback")
        felled = attempt.result.felled
        require(0 <= felled < level.first_past, "the number felled")
        require(attempt.result == attempt.result_with(attempt.result.relic, felled), "the result")
    else:
        require(not (life.escaped or attempt.playing_back), "a level that is not won")
        require(
            life.ticks == lived + max(life.paused_ticks - 1, 0) and (lived or not life.paused_ticks),
            "the time",
        )

    _check_inside(actors.position, level.walkable)
    _check_spread(
        actors.position[(actors.health > 0) & (actors.kind != PAST)], level.walkable, MOST_BODIES_ON_A_TILE
    )
    require(_within(actors.heading, 0, 360), "a heading")
    require(_within(actors.health, 0, actors.full_health), "somebody's health")
    require(_within(life.bodies.velocity, -FASTEST, FASTEST), "a speed")
    require(_within(life.player.stamina, 0, level.settings.player_stamina), "the stamina")
    require(_within(life.player.pitch, LOWEST_PITCH, HIGHEST_PITCH), "the camera")
    require(life.player.giving_up_ticks <= GIVE_UP_TICKS, "giving up")
    _check_selves(life.relic.pressed_by, actors)
    _check_masters(life.masters, actors, max(level.walkable.shape))


def _check_masters(masters: Array, actors: Actors, side: int) -> None:
    _check_selves(masters["quarry"], actors)
    ranges = {
        "phase": (STALKING, STAGGERED),
        "phase_ticks": (-(2**31), 2**31),
        "progress": (0, 1),
        "facing": (0, 360),
        "cloud_ticks": (0, 2**31),
        "cloud_radius": (0, side + skills.CLOUD_RADIUS),
        **dict.fromkeys(("lane_x", "lane_y", "cloud_x", "cloud_y"), (0, side)),
        "lane_length": (0, 2 * side),
    }
    for name, (least, most) in ranges.items():
        require(_within(masters[name], least, most), f"a master's {name}")


def _check_selves(rows: Array, actors: Actors) -> None:
    require(np.isin(rows, (NOBODY, *np.flatnonzero(actors.kind <= PAST))), "the row of a self")


def _check_inside(places: Array, tiles: Bools) -> None:
    require((places >= 0) & (places < tiles.shape[::-1]), "a place")


def _check_spread(bodies: Array, floor: Bools, most_on_a_tile: int) -> None:
    _check_inside(bodies, floor)
    columns, rows = bodies.astype(np.int64).T
    require(floor[rows, columns], "the floor under a body")
    require(np.bincount(rows * floor.shape[1] + columns) <= most_on_a_tile, "a crowd")


def _within(values: ArrayLike, least: ArrayLike, most: ArrayLike) -> Bools:
    return np.greater_equal(values, least) & np.less_equal(values, most)
