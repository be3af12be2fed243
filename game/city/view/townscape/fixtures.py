"""The plan's features that stand on the ground or hang on a wall."""

import math

from game.city.plan.kinds import Feature, Tree
from game.city.view.townscape.frontage import Fitting, wares
from game.city.view.townscape.kit import STALL, TREE
from game.city.view.townscape.looks import Look, look_of
from game.city.view.townscape.site import Site
from game.city.view.townscape.stamps import ALWAYS, CLOSE
from game.city.view.townscape.trimmings import in_bloom

# The piece for each kind, and the width and depth at which it is modelled.
STRETCHED: dict[int, tuple[str, float, float]] = {
    Feature.WELL: ("well", 2, 2),
    Feature.BENCH: ("bench", 2, 1),
    Feature.TROUGH: ("trough", 2, 1),
}
STACKS = ("sacks", "barrel", "ashlars")
COLUMN_HEIGHT, POST_FLAME = 4.0, 3.1


def grow(site: Site, tree: Fitting) -> None:
    """A tree, turned and tinted by its place."""
    chance = site.chance_at(tree.spot.x, tree.spot.z)
    turn, spread = chance.uniform(0, math.tau), tree.width / TREE[0]
    spot = tree.spot._replace(east=math.sin(turn), south=math.cos(turn))
    size = spread, tree.height / TREE[1], spread
    site.put(Tree(tree.variant).name.lower(), spot, Look(), size, ALWAYS, shade=chance.uniform(0.85, 1.15))


def fit(site: Site, fitting: Fitting) -> None:
    """Anything but an opening, an arch or a sign."""
    kind, spot, width, height, depth, _, variant = fitting
    chance = site.chance_at(spot.x, spot.z)
    look = look_of(site.quarter, chance.randrange(256), in_stone=True)
    if kind == Feature.TREE:
        grow(site, fitting)
    elif kind == Feature.LAMP:
        site.put("wall_lamp", spot, look)
        site.light(spot.moved(out=0.55))
    elif kind == Feature.LAMP_POST:
        site.put("lamp_post", spot, look)
        site.light(spot.moved(up=POST_FLAME), 1.3, 11)
    elif kind == Feature.STALL:
        _stall(site, fitting, look._replace(paint=chance.choice(site.style.paints + site.style.domes)))
    elif kind in STRETCHED:
        piece, modelled_width, modelled_depth = STRETCHED[kind]
        site.put(piece, spot, look, (width / modelled_width, 1, depth / modelled_depth))
    elif kind == Feature.CART:
        short, long = sorted((width, depth))
        site.put("cart", spot.turned(width > depth), look, (short * 0.95, math.sqrt(short), long / 2))
    elif kind == Feature.COLUMN:
        site.put("column", spot, look, (1, height / COLUMN_HEIGHT, 1))
    elif kind == Feature.STACK:
        site.put(STACKS[variant % len(STACKS)], spot, look, (width, height, depth))
    elif kind == Feature.PLANTER:
        site.put("planter", spot, in_bloom(site, chance))
    elif kind == Feature.FENCE:
        run = spot.turned(depth > width)
        length = round(max(width, depth))
        for metre in range(length):
            site.put("fence", run.moved(metre + 0.5 - length / 2), look)


def _stall(site: Site, stall: Fitting, look: Look) -> None:
    spot, across = stall.spot, stall.width / STALL[0]
    site.put("stall", spot, look, (across, 1, stall.depth / STALL[1]))
    wares(
        site,
        stall.variant,
        spot.moved(up=0.77),
        spot.moved(up=2.5, out=-stall.depth / 2),
        look,
        min(across, 1.25),
    )
    site.put("lantern", spot.moved(up=1.95, out=0.3), look, (0.8, 0.8, 0.8), CLOSE)
    site.light(spot.moved(up=1.9, out=0.6), 0.4, 5)
    site.cover(spot.moved(up=2.2), stall.width, stall.depth + 1)
