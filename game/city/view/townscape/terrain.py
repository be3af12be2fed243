"""The ground with its stairs, and what lies on it."""

import itertools
import math

import numpy as np

from engine.core.arrays import Bools
from game.city.plan.ground import STEP
from game.city.plan.kinds import Ground, Solid
from game.city.plan.sector import SIDE, Sector
from game.city.view.townscape.looks import GROUNDS, HILLS, ROCK, Look
from game.city.view.townscape.site import Box, Face, Site, labels_of, middle_of, size_of
from game.city.view.townscape.stamps import ALWAYS, CLOSE, DISTANT, MIDWAY, WITHIN_SIGHT, Spot

KERB = 0.34  # metres: how far back from its riser a step's own stone runs
# For each ground: pieces, and the share of its tiles that have one.
STREWN = {
    Ground.PAVING: (("litter", 0.04),),
    Ground.COBBLES: (("litter", 0.04),),
    Ground.FLAGS: (("litter", 0.03),),
    Ground.EARTH: (("weeds", 0.25), ("chips", 0.1)),
    Ground.GRASS: (("weeds", 0.6),),
    Ground.BEDROCK: (("chips", 0.2), ("slab", 0.05), ("weeds", 0.04)),
}
MOST_STREWN = 250
SKIRT = 3.0  # how far down the edge of a field is drawn, to meet the coarser hills beyond it


def lay_ground(site: Site, sector: Sector) -> None:
    """Tile by tile when near, and in the largest flat pieces further off."""
    heights, is_field = sector.heights, sector.solid == Solid.FIELD
    east, south = np.diff(heights, axis=1), np.diff(heights, axis=0)
    is_twisted = (abs(east[1:] - east[:-1]) > 0.002) & ~is_field
    alone = np.arange(SIDE * SIDE).reshape(SIDE, SIDE) * is_twisted
    planes = sector.ground, east[1:] * ~is_field, south[:, 1:] * ~is_field, alone, is_field
    smooth = site.street & ~sector.stairs
    for levels, shown, longest in (
        (CLOSE, smooth, 1 + site.is_plain),
        (MIDWAY, smooth, 4),
        (DISTANT, site.street, 8),
    ):
        for row, column, box in site.rectangles(labels_of(shown, *planes), longest):
            is_hill = is_field[row, column] and sector.ground[row, column] == Ground.GRASS and levels != CLOSE
            site.put(
                "ground",
                middle_of(box, 0),
                HILLS if is_hill else GROUNDS[sector.ground[row, column]],
                size_of(box),
                levels,
            )
    _strew(site, sector)
    flights = labels_of(sector.stairs & site.street, heights[:-1, :-1], *planes[:3])
    for row, column, box in site.rectangles(flights):
        rises = float(east[row, column]), float(south[row, column])
        _flight(site, box, float(heights[row, column]), rises, GROUNDS[sector.ground[row, column]])
    for _, _, box in site.rectangles(labels_of(is_field, is_field) * _border()):
        for face in site.faces(box, float(heights.min()) - 1):
            ground = ground_along(site, sector, face)
            spot, slope = (
                face.at(face.length / 2, (ground[0] + ground[-1]) / 2 - SKIRT),
                (ground[-1] - ground[0]) / face.length,
            )
            site.put("wall", spot, GROUNDS[Ground.EARTH], (face.length, SKIRT, 1), ALWAYS, slope=slope)


def _strew(site: Site, sector: Sector) -> None:
    """Tufts, chips and fallen leaves: all too slight to be picked up or walked round."""
    chance = site.chance_at(site.x, site.z, 6)
    is_level = ~sector.stairs & site.street
    for ground, pieces in STREWN.items():
        tiles = np.argwhere((is_level & (sector.ground == ground))[1:-1, 1:-1]).tolist()
        for piece, share in pieces:
            for row, column in chance.sample(tiles, min(round(len(tiles) * share), MOST_STREWN)):
                if sector.stairs[row : row + 3, column : column + 3].any():
                    continue
                x, z, turn = (
                    column + 1 + chance.random(),
                    row + 1 + chance.random(),
                    chance.uniform(0, math.tau),
                )
                y = (
                    float(sector.heights[int(z) : int(z) + 2, int(x) : int(x) + 2].mean())
                    if piece == "weeds"
                    else chance.uniform(0, 0.006)
                )
                site.work_at(site.x + x, site.z + z)
                spot, size = (
                    Spot(site.x + x, y, site.z + z, math.sin(turn), math.cos(turn)),
                    chance.uniform(0.8, 1.6),
                )
                site.put(piece, spot, ROCK, (size, size, size), WITHIN_SIGHT if piece == "slab" else CLOSE)


def _border() -> Bools:
    return np.pad(np.zeros((SIDE - 2, SIDE - 2), bool), 1, constant_values=True)


def ground_along(site: Site, sector: Sector, face: Face) -> list[float]:
    """The height of the ground at each whole metre along a face."""
    left, along = face.left, np.arange(face.length + 1)
    rows, columns = (
        round(left.z) - site.z - along * round(left.east),
        round(left.x) - site.x + along * round(left.south),
    )
    return sector.heights[rows, columns].tolist()


def _flight(site: Site, box: Box, corner: float, rises: tuple[float, float], look: Look) -> None:
    """One tile's run of steps, across a lane. `corner` is the height in the north-west."""
    rise = max(rises, key=abs)
    count, (across, _, down) = round(abs(rise) / STEP), size_of(box)
    if not count:
        site.put("ground", middle_of(box, 0), look, size_of(box))
        return
    downhill = -rise / abs(rise)
    facing, width = ((downhill, 0.0), down) if abs(rises[0]) > abs(rises[1]) else ((0.0, downhill), across)
    foot = Spot(*middle_of(box, corner + min(rise, 0))[:3], *facing).moved(out=0.5)
    chance, stone = site.chance_at(foot.x, foot.z), Look(trim=(1.04, 0.95, 0.82))
    edges = [0, *((step + 0.5) / count for step in range(count)), 1]
    for step in range(count + 1):
        nose, depth = foot.moved(0, step * STEP, -edges[step]), edges[step + 1] - edges[step]
        if step == 0 or depth > KERB:
            site.put("lid", nose.moved(out=-depth / 2), look, (width, 1, depth))
        if step == 0:
            continue
        nose, back = nose.moved(up=0.006), min(KERB, 1 / count)
        site.put("step", nose, stone, (width, STEP + 0.01, back), WITHIN_SIGHT if site.is_plain else MIDWAY)
        joints = [0, *(joint + chance.uniform(-0.35, 0.35) for joint in range(1, round(width))), width]
        for left, right in () if site.is_plain else itertools.pairwise(joints):
            spot, size = nose.moved((left + right - width) / 2), (right - left, STEP + 0.01, back)
            site.put("step", spot, stone, size, CLOSE, shade=chance.uniform(0.78, 1.08))
