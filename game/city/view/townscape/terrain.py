"""The ground with its stairs, and the columns of stone that are not buildings: parapets, beds, rock and rampart."""

import itertools

import numpy as np

from engine.core.arrays import Floats, Ints
from game.city.plan.ground import STEP
from game.city.plan.kinds import Ground, Solid
from game.city.plan.sector import SIDE, Sector
from game.city.view.townscape import walls
from game.city.view.townscape.frontage import in_bloom
from game.city.view.townscape.layers import Layer
from game.city.view.townscape.looks import GROUNDS, HILLS, RAMPART, ROCK, Look, look_of
from game.city.view.townscape.site import Box, Face, Site, middle_of, size_of
from game.city.view.townscape.stamps import ALWAYS, CLOSE, DISTANT, MIDWAY, WITHIN_SIGHT, Spot

KERB = 0.34  # metres: how far back from its riser a step's own stone runs
SKIRT = 3.0  # how far down the edge of a field is drawn, to meet the coarser hills beyond it


def _labels(shown: np.ndarray, *grids: Floats | Ints) -> Ints:
    """The same number wherever all the grids agree to the millimetre, and 0 where nothing is shown."""
    labels = np.zeros((SIDE, SIDE), np.int64)
    for grid in grids:
        labels = labels * 1_000_003 + np.rint(grid * 1000.0).astype(np.int64)
    return (labels * 2 + 1) * shown


def lay_ground(site: Site, sector: Sector) -> None:
    """Tile by tile when near, and in the largest flat pieces further off."""
    heights, is_field = sector.heights, sector.solid == Solid.FIELD
    east, south = np.diff(heights, axis=1), np.diff(heights, axis=0)
    is_twisted = (abs(east[1:] - east[:-1]) > 0.002) & ~is_field
    alone = np.arange(SIDE * SIDE).reshape(SIDE, SIDE) * is_twisted
    planes = sector.ground, east[1:] * ~is_field, south[:, 1:] * ~is_field, alone, is_field
    smooth = site.street & ~sector.stairs
    for levels, shown, longest in ((CLOSE, smooth, 1), (MIDWAY, smooth, 4), (DISTANT, site.street, 8)):
        for row, column, box in site.rectangles(_labels(shown, *planes), longest):
            is_hill = is_field[row, column] and sector.ground[row, column] == Ground.GRASS
            site.put(
                "ground",
                middle_of(box, 0),
                HILLS if is_hill else GROUNDS[sector.ground[row, column]],
                size_of(box),
                levels,
            )
    flights = _labels(sector.stairs & site.street, heights[:-1, :-1], *planes[:3])
    for row, column, box in site.rectangles(flights):
        rises = float(east[row, column]), float(south[row, column])
        _flight(site, box, float(heights[row, column]), rises, GROUNDS[sector.ground[row, column]])
    for _, _, box in site.rectangles(_labels(is_field, is_field) * _border()):
        for face in site.faces(box, float(heights.min()) - 1):
            ground = ground_along(site, sector, face)
            spot, slope = (
                face.at(face.length / 2, (ground[0] + ground[-1]) / 2 - SKIRT),
                (ground[-1] - ground[0]) / face.length,
            )
            site.put("wall", spot, GROUNDS[Ground.EARTH], (face.length, SKIRT, 1), ALWAYS, slope=slope)


def _border() -> np.ndarray:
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
    chance, stone = site.chance_at(foot.x, foot.z), Look(trim=(1.0, 0.96, 0.9))
    edges = [0, *((step + 0.5) / count for step in range(count)), 1]
    for step in range(count + 1):
        nose, depth = foot.moved(0, step * STEP, -edges[step]), edges[step + 1] - edges[step]
        if step == 0 or depth > KERB:
            site.put("lid", nose.moved(out=-depth / 2), look, (width, 1, depth))
        if step == 0:
            continue
        nose, back = nose.moved(up=0.006), min(KERB, 1 / count)
        site.put("step", nose, stone, (width, STEP + 0.01, back), MIDWAY)
        joints = [0, *(joint + chance.uniform(-0.35, 0.35) for joint in range(1, round(width))), width]
        for left, right in itertools.pairwise(joints):
            spot, size = nose.moved((left + right - width) / 2), (right - left, STEP + 0.01, back)
            site.put("step", spot, stone, size, CLOSE, shade=chance.uniform(0.78, 1.08))


def column_look(site: Site, solid: int) -> Look:
    """Of each kind of column."""
    if solid in (Solid.RAMPART, Solid.ROCK):
        return RAMPART if solid == Solid.RAMPART else ROCK
    return look_of(site.quarter, 3, in_stone=True)._replace(
        layer=Layer.ASHLAR if solid == Solid.PARAPET else Layer.RUBBLE
    )


def raise_columns(site: Site, sector: Sector) -> None:
    """Each with its sides, its top and what grows on it."""
    is_column = (sector.solid >= Solid.PARAPET) & (sector.solid != Solid.BUILDING)
    for row, column, box in site.rectangles(_labels(is_column, sector.solid, sector.tops)):
        solid, top = int(sector.solid[row, column]), float(sector.tops[row, column])
        look, chance = column_look(site, solid), site.chance_at(box[0], box[1], 2)
        cap = {Solid.BED: "bed", Solid.ROCK: "lid"}.get(Solid(solid), "coping")
        site.put(cap, middle_of(box, top), look, size_of(box), ALWAYS)
        if solid == Solid.BED:
            _plant_bed(site, box, top)
        for face in site.faces(box, top):
            low = min(face.before) - 0.3
            walls.panel(site, face, look, (0, face.length), low, top, ALWAYS)
            along = chance.uniform(0.2, 0.8) * face.length
            if solid == Solid.RAMPART:
                _fortify(site, sector, face, top)
            elif solid == Solid.ROCK:
                _crag(site, face, top)
            elif (
                solid != Solid.PARAPET
                and face.length > 2
                and top - low > 2.2
                and chance.random() < site.style.greenery
            ):
                site.put("cascade", face.at(along, top + 0.2), in_bloom(site, chance))
            if top - low > 4 and chance.random() < 0.12 * face.length:
                site.put(
                    "bush", face.at(along, chance.uniform(low + 3, top - 1)), look, (0.9, 0.8, 0.6), CLOSE
                )


def _plant_bed(site: Site, box: Box, top: float) -> None:
    chance, (width, _, depth) = site.chance_at(box[0], box[1], 3), size_of(box)
    for _ in range(int(min(width * depth / 5, 4) + chance.random())):
        spot = Spot(
            chance.uniform(box[0] + 0.5, box[2] - 0.5), top, chance.uniform(box[1] + 0.5, box[3] - 0.5)
        )
        size = chance.uniform(0.8, 1.4)
        piece = chance.choice(("shrub", "bush"))
        site.put(piece, spot.turned(chance.randrange(4)), in_bloom(site, chance), (size, size, size))


def _fortify(site: Site, sector: Sector, face: Face, top: float) -> None:
    """Merlons, where a face of the rampart looks out over the fields."""
    for tile in range(face.length):
        spot = face.at(tile + 0.5, top)
        row, column = site.tile(*spot.moved(out=0.5)[:3:2])
        if sector.solid[row, column] == Solid.FIELD and (row if spot.east else column) % 2:
            site.put("merlon", spot, RAMPART, (1.1, 0.95, 0.55), WITHIN_SIGHT)


def _crag(site: Site, face: Face, top: float) -> None:
    """Lumps half sunk in a face of rock, so that it is no box."""
    chance = site.chance_at(face.left.x + face.left.east, face.left.z, 4)
    for tile in range(face.length):
        height = top - face.before[tile]
        if height > 0.4 and chance.random() < 0.75:
            size = (
                chance.uniform(1.2, 2.2),
                min(height, 2.2) * chance.uniform(0.8, 1.5),
                chance.uniform(0.7, 1.0),
            )
            spot = face.at(tile + 0.5, top - height * chance.uniform(0.3, 0.9), -0.24)
            site.put(
                "boulder", spot.turned(2 * chance.randrange(2)), ROCK, size, slope=chance.uniform(-0.15, 0.15)
            )
        if chance.random() < 0.1:
            site.put("bush", face.at(tile + 0.5, top, -0.5), ROCK, (0.8, 0.7, 0.8))
