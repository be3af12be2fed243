"""The quarry: a pit of benched rock, with masonry to bring down and the charges to do it."""

import numpy as np

from engine.core.arrays import Bools
from game.city.plan import props
from game.city.plan.ground import STEP
from game.city.plan.kinds import Feature, Ground, Place, Solid
from game.city.plan.nodes import Node
from game.city.plan.rect import EAST, NORTH, SOUTH, WEST, Rect
from game.city.plan.sector import Structure
from game.city.plan.signs import sign
from game.city.plan.site import UNBUILT, WHOLE, Site

DRESSED_STONE = 2  # a variant of `Feature.STACK`
BENCHES = (1.5, 3.0, 4.5)  # the height of each ring of rock


def dig_quarry(site: Site, node: Node) -> None:
    """It is entered from the west. A wall shuts the lane to the east, which would save the walk round."""
    rect, floor = node.rect, node.level * STEP
    site.kept_low[WHOLE.tiles] = True
    first, last = node.exits[EAST]
    for column, row, blocks in (
        (rect.east - 1, first - 1, _wall(2 * (last - first + 2), 7).transpose(0, 2, 1)),
        (27, 24, _arch()),
        (35, 39, _lintel()),
        (24, 39, _wall(12, 6)),
        (39, 24, np.ones((11, 2, 2), bool)),
    ):
        site.masonry.append(Structure(site.in_world((column, row), floor), blocks))
        under = Rect.sized(column, row, blocks.shape[2] // 2, blocks.shape[1] // 2)
        site.kept_clear[under.grown(3).tiles] = site.private[under.tiles] = True
    _cut_benches(site, rect, floor)
    entrance = node.exits[WEST]
    props.signpost(site, Rect.sized(rect.west + 3, entrance[0] - 1), WEST, sign("quarry"))
    props.signpost(site, Rect.sized(rect.west + 6, entrance[1]), WEST, sign("danger"))
    for index in range(6):
        site.put("charge", (rect.west + 4.4 + index % 3 * 0.6, entrance[0] - 0.2 - index // 3 * 0.6))
    site.put("keg_crate", (rect.west + 6.9, entrance[0] - 0.6))
    for south in (0.4, 1.0):
        site.put("charge", (rect.east - 5.5, last + south))
    site.stand(Feature.CART, Rect.sized(rect.west + 1, rect.north + 5, 2, 3), 1.2)
    for column, row in ((20, 21), (21, 20), (43, 20), (20, 43), (43, 43), (20, 36)):
        props.try_prop(site, Feature.STACK, column, row, variant=DRESSED_STONE)
    for column, row in ((20, 27), (33, 19), (43, 37), (32, 44)):
        props.try_prop(site, Feature.LAMP_POST, column, row)
    for point, facing in (((21.5, 21.5), WEST), ((43.5, 21.5), NORTH), ((20.5, 42.5), SOUTH)):
        site.place(Place.WORK, point, facing)
    props.strew(site, rect, *["stone"] * 14, "stick", "stick", "crate", "bucket")


def _cut_benches(site: Site, pit: Rect, floor: float) -> None:
    """Rings of rock, each higher than the last, in slabs of a few metres."""
    slabs = np.array([[site.chance.choice((0, 0, 0.5, 1.0)) for _ in range(16)] for _ in range(16)])
    roughness = np.kron(slabs, np.ones((4, 4)))
    for ring, height in enumerate(BENCHES, 1):
        tiles = pit.grown(ring).tiles
        uncut = site.solid[tiles] == UNBUILT
        site.tops[tiles][uncut] = floor + height + roughness[tiles][uncut]
        site.solid[tiles][uncut], site.ground[tiles][uncut] = Solid.ROCK, Ground.BEDROCK
    rock = site.solid == Solid.ROCK
    site.tops[rock] = np.maximum(site.tops, site.walked_heights() + 1.2)[rock]


def _wall(length: int, height: int) -> Bools:
    return np.ones((height, 2, length), bool)


def _arch() -> Bools:
    """A round arch on two piers, with a span of four metres."""
    up, along = np.ogrid[:11, :14]
    opening = np.hypot(along - 6.5, np.maximum(up - 3.5, 0)) < 4
    shoulders = np.hypot(along - 6.5, np.maximum(up - 3.5, 0)) > 7.6
    return np.repeat((~opening & ~shoulders)[:, np.newaxis], 2, axis=1)


def _lintel() -> Bools:
    """Two piers that carry a beam."""
    blocks = _wall(10, 8)
    blocks[:6, :, 2:8] = False
    return blocks
