"""Fills every obstacle's footprint with furniture."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from game.common.props import prop_model
from game.house.plan.plan import Obstacle, Rect
from game.house.view.scenery.measures import CEILING
from game.house.view.scenery.props import Pose, PropList
from game.house.view.scenery.site import Site
from game.house.view.scenery.styles import Piece, Style

STACKS_BY_WALLS = 0.5  # the share of three-tile footprints along walls that become bookcases or racks
REPEAT_PENALTY = 1.2  # in tiles of area, for each copy of a piece that the room already has


class Furniture(NamedTuple):
    """What was placed."""

    heights: Floats  # [y, x] in metres, walls included
    pieces: dict[int, list[tuple[Piece, Pose]]]  # by the number of their space

    def tallest_near(self, pose: Pose, reach: float) -> float:
        """The greatest height within a square about a place."""
        rows, columns = (slice(int(middle - reach), int(middle + reach) + 1) for middle in (pose.z, pose.x))
        return float(self.heights[rows, columns].max())


class Footprint(NamedTuple):
    """A block of tiles, as the furniture on it sees it."""

    pose: Pose  # its middle
    width: int
    depth: int
    backed: bool  # there is wall all along behind it


def furnish(site: Site, props: PropList, chance: Random) -> Furniture:
    """Stand columns, rows of shelves and furniture on the obstacles that are not built as walls."""
    furniture = Furniture(site.walls * np.float32(CEILING), defaultdict(list))
    used: dict[int, Counter[str]] = defaultdict(Counter)
    for obstacle in site.plan.obstacles:
        x, y = obstacle.rect.x, obstacle.rect.y
        if site.walls[y, x]:
            continue
        space = site.space_at(x, y).number
        for piece, pose in _arrange(site, obstacle, used[space], chance):
            props.add(piece.name, pose)
            furniture.pieces[space].append((piece, pose))
            furniture.heights[_tiles_under(pose, piece.width, piece.depth).slices] = _height_of(piece.name)
    return furniture


@cache
def _height_of(name: str) -> float:
    """Always of the plain model, so that the camera moves alike at every quality."""
    return float(prop_model(name, False).parts[0].mesh.positions[:, 1].max())


def _arrange(
    site: Site, obstacle: Obstacle, used: Counter[str], chance: Random
) -> Iterator[tuple[Piece, Pose]]:
    style = site.style_at(obstacle.rect.x, obstacle.rect.y)
    footprint = _best_way_round(site, obstacle.rect, style)
    long_wall = footprint.backed and (footprint.width, footprint.depth) == (3, 1)
    if obstacle.kind == "column":
        choices = [Piece(style.column, 1, 1)]
    elif style.stack and (obstacle.kind == "partition" or (long_wall and chance.random() < STACKS_BY_WALLS)):
        choices = [style.stack]
    else:
        choices = [piece for piece in style.furniture if footprint.backed or not piece.by_wall]
    return _fill(footprint.pose, footprint.width, footprint.depth, choices, used, chance)


def _best_way_round(site: Site, rect: Rect, style: Style) -> Footprint:
    """Back to a wall if it can be; then so that one piece fills it; then broadside to the room's middle."""
    middle = site.space_at(rect.x, rect.y).rect.centre
    sizes = {(piece.width, piece.depth) for piece in style.furniture}

    def merit(way: Footprint) -> tuple[float, ...]:
        exact = way.backed and (way.width, way.depth) in sizes
        along_wall = way.backed and way.width >= way.depth
        return exact or along_wall, exact, way.width, -way.pose.moved(0, 1).distance_to(middle)

    return max((_footprint(site, rect, facing) for facing in range(4)), key=merit)


def _footprint(site: Site, rect: Rect, facing: int) -> Footprint:
    pose = Pose(*rect.centre, facing)
    width, depth = (rect.height, rect.width) if facing % 2 else (rect.width, rect.height)
    return Footprint(
        pose, width, depth, site.is_walled(_tiles_under(pose.moved(0, -(depth + 1) / 2), width, 1))
    )


def _tiles_under(pose: Pose, width: int, depth: int) -> Rect:
    across, down = (depth, width) if pose.facing % 2 else (width, depth)
    return Rect(round(pose.x - across / 2), round(pose.z - down / 2), across, down)


def _fill(
    pose: Pose, width: int, depth: int, choices: list[Piece], used: Counter[str], chance: Random
) -> Iterator[tuple[Piece, Pose]]:
    """Put a big piece, new to the room if possible, in a back corner; then fill beside it and in front."""

    def merit(piece: Piece) -> tuple[bool, float]:
        copies, gives_light = used[piece.name], piece.fire is not None
        appeal = piece.width * piece.depth + gives_light - REPEAT_PENALTY * copies + chance.random()
        return not (piece.single and copies), appeal

    if width and depth:
        piece = max((piece for piece in choices if piece.width <= width and piece.depth <= depth), key=merit)
        used[piece.name] += 1
        side, spare_width, spare_depth = chance.choice((-1, 1)), width - piece.width, depth - piece.depth
        beside = pose.moved(-side * piece.width / 2, 0)
        in_front = pose.moved(side * spare_width / 2, piece.depth / 2)
        yield piece, in_front.moved(0, -depth / 2)
        yield from _fill(beside, spare_width, depth, choices, used, chance)
        yield from _fill(in_front, piece.width, spare_depth, choices, used, chance)
