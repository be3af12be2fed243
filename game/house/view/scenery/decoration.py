"""Places what gives no light and blocks nobody: door frames, pictures, alcoves, rugs, cobwebs and litter."""

from random import Random

import numpy as np

from game.common.tile_mesh import INNER_CORNER, RIGHTWARD
from game.house.view.scenery.measures import RUG, RUNNER
from game.house.view.scenery.props import Pose, PropList, poses_of
from game.house.view.scenery.site import Site, Space
from game.house.view.scenery.styles import BOOKS
from game.house.view.scenery.wall_space import WallSpace

WALL_PER_FITTING = 2.6  # metres
LARGEST_RUG = 1.45  # times its painted size
LITTERED_TILES, WEBBED_CORNERS = 0.05, 0.4  # shares


def frame_doorways(site: Site, props: PropList) -> None:
    """Frame each side of every opening in the style of the room on that side."""
    for opening in site.plan.openings:
        for facing in (0, 2) if opening.height == 1 else (1, 3):
            pose = Pose(*opening.centre, facing).moved(0, 0.5)
            style = site.style_at(*pose.moved(0, 0.5)[:2])
            props.add(f"{style.doorway}_{opening.area}", pose)


def cover_joins(site: Site, props: PropList) -> None:
    """Stand a post wherever the walls of two wings meet with no doorway between."""
    faces = site.faces
    ends = np.concatenate([faces.middles + RIGHTWARD[faces.facings] * side for side in (-0.5, 0.5)]).astype(
        int
    )
    wings_at = np.zeros(np.add(site.walls.shape, 1), int)  # one bit for each wing
    np.bitwise_or.at(wings_at, (ends[:, 1], ends[:, 0]), np.tile(1 << site.wings_of(faces), 2))
    for z, x in np.argwhere(np.bitwise_count(wings_at) > 1).tolist():
        props.add("post", Pose(x, z))


def hang(space: Space, wall_space: WallSpace, props: PropList, chance: Random) -> None:
    """Deal a shuffled pack of the style's fittings to the bare walls, so that no picture hangs twice."""
    count = round(2 * (space.length + space.breadth * (not space.is_hallway)) / WALL_PER_FITTING)
    for fitting in chance.sample(space.style.fittings, min(count, len(space.style.fittings))):
        if spots := wall_space.spots(space, fitting.width, fitting.gap):
            spot = chance.choice(spots)
            wall_space.take(spot, margin=fitting.width == 1 and fitting != BOOKS)
            props.add(fitting.name, spot.pose)


def bracket_joists(space: Space, wall_space: WallSpace, props: PropList) -> None:
    """Prop up both ends of each joist, where no door, window or alcove is in the way."""
    for joist in space.bays(shift=0.5):
        for turn in (1, 3):
            end = Pose(joist.x, joist.z, (joist.facing + turn) % 4).moved(0, -space.breadth / 2)
            if wall_space.is_whole(end):
                props.add(space.style.bracket, end)


def lay_rug(space: Space, props: PropList, chance: Random) -> None:
    """A rug in the middle of a room, or a runner down a length of hallway, as big as suits it."""
    if space.is_hallway and space.style.runner and space.breadth >= 2 and space.length >= 4:
        stretch = min((space.length - 0.8) / RUNNER[1], LARGEST_RUG)
        props.add(space.style.runner, space.pose, stretch=(1, stretch))
    elif not space.is_hallway and space.style.rugs and space.breadth >= 4:
        across, along = (
            min((side - 2) / size, LARGEST_RUG)
            for side, size in zip((space.breadth, space.length), RUG, strict=True)
        )
        props.add(chance.choice(space.style.rugs), space.pose, stretch=(min(across, 1.15 * along), along))


def litter(site: Site, props: PropList, chance: Random) -> None:
    """Strew the floor, one thing to a tile at most, and string webs across corners."""
    bare = site.plan.walkable & ~site.doorways
    for place in filter(None, (site.plan.relic, *site.plan.plates)):
        bare[int(place[1]), int(place[0])] = False
    tiles = np.argwhere(bare).tolist()
    for y, x in chance.sample(tiles, round(len(tiles) * LITTERED_TILES)):
        props.add(chance.choice(site.style_at(x, y).litter), Pose(x + 0.5, y + 0.5, chance.randrange(4)))
    for pose in poses_of(site.faces.chosen(site.faces.corners[:, 0] == INNER_CORNER)):
        if chance.random() < WEBBED_CORNERS:
            props.add("cobweb", pose.moved(-0.5, 0))
