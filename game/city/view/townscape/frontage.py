"""A wall at street level: the plan's doors, windows and shops."""

from collections.abc import Sequence
from typing import NamedTuple

from game.city.plan.kinds import GAMES, Feature, Trade
from game.city.plan.sector import PANE_SIZE
from game.city.view.townscape.kit import DOOR, DOORWAY, SHOP
from game.city.view.townscape.looks import Look, colour
from game.city.view.townscape.site import Face, Site
from game.city.view.townscape.stamps import CLOSE, WITHIN_SIGHT, Spot
from game.city.view.townscape.walls import Hole

HOLES: dict[int, tuple[float, float]] = {
    Feature.DOOR: DOOR,
    Feature.WINDOW: PANE_SIZE,
    Feature.SHOP: SHOP,
    Feature.DOORWAY: DOORWAY,
    Feature.FOUNTAIN: DOOR,
}
GAME_COLOURS = tuple(map(colour, ("#70f090", "#ffc050", "#ff5838", "#58c8ff")))
HUNG_WARES: dict[int, str] = {
    Trade.FRUIT: "strings",
    Trade.SPICES: "strings",
    Trade.POTTERY: "plates",
    Trade.COPPER: "plates",
}


class Fitting(NamedTuple):
    """A row of the plan's features."""

    kind: int
    spot: Spot
    width: float
    height: float
    depth: float
    top: float
    variant: int


def open_up(site: Site, face: Face, look: Look, fittings: Sequence[Fitting]) -> list[Hole]:
    """Put in the openings among those `fittings` that are on this face, and return their holes.

    Signs and lamps get holes that are never cut, so that nothing else is put behind them.
    """
    left = face.left
    placed = [
        ((each.spot.x - left.x) * left.south - (each.spot.z - left.z) * left.east, each) for each in fittings
    ]
    placed = [(along, each) for along, each in placed if 0 < along < face.length]
    taken = [
        Hole(along, each.spot.y, each.width, each.height, 0)
        for along, each in placed
        if each.kind not in HOLES
    ]
    holes = []
    for along, fitting in (each for each in placed if each[1].kind in HOLES):
        width, height = HOLES[fitting.kind]
        if fitting.kind != Feature.WINDOW:  # whose pane must fit it
            margin = min(width / 2 + 0.35, face.length / 2)
            along = min(max(along, margin), face.length - margin)
        hole = Hole(
            along, fitting.spot.y, width, height, CLOSE if fitting.kind == Feature.DOOR else WITHIN_SIGHT
        )
        holes.append(hole)
        is_signed = any(abs(other.along - along) < 0.5 for other in taken)
        _opening(site, fitting, face.at(along, hole.y), look, 1 < along < face.length - 1 and not is_signed)
    return holes + taken


def line_of(spot: Spot) -> tuple[int, int, int]:
    """What all spots on one straight wall have in common."""
    return round(spot.east), round(spot.south), round(spot.x * spot.east + spot.z * spot.south)


def _opening(site: Site, fitting: Fitting, spot: Spot, look: Look, has_room: bool) -> None:
    """With room about it, a window may have shutters, and a shop has an awning."""
    chance = site.chance_at(spot.x, spot.z)
    if fitting.kind == Feature.DOOR:
        site.put(chance.choice(site.style.doors), spot, look, lit=chance.random() < 0.5)
    elif fitting.kind == Feature.WINDOW:
        site.put("window_hole", spot, look, lit=chance.random() < 0.6)
        if has_room and chance.random() < 0.7:
            site.put("window_shutters", spot, look)
    elif fitting.kind == Feature.FOUNTAIN:
        site.put("fountain", spot, look)
    elif fitting.kind == Feature.DOORWAY:
        site.put(
            f"doorway_{GAMES[fitting.variant]}", spot, look._replace(paint=GAME_COLOURS[fitting.variant])
        )
        site.light(spot.moved(up=1.8, out=0.9), 0.5, 5)
    else:
        look = look._replace(colourway=chance.choice(site.style.colourways))
        site.put("shopfront", spot, look)
        wares(site, fitting.variant, spot.moved(up=0.76, out=-0.35), spot.moved(up=2.05, out=-0.8), look)
        site.put("lantern", spot.moved(up=2.0, out=-0.1), look)
        booth = spot.moved(up=2.1, out=-0.5)
        site.tops[site.tile(booth.x, booth.z)] = spot.y + 1.0  # which lets lamplight in
        site.cover(booth, 0.5, 0.5)
        site.light(spot.moved(up=1.9, out=0.1), 0.4, 5)
        if has_room:
            site.put("awning", spot.moved(up=3.15), look)
            site.cover(spot.moved(up=2.5, out=0.5), 3, 1)


def wares(site: Site, trade: int, counter: Spot, rail: Spot, look: Look, stretch: float = 1.0) -> None:
    """A trade's goods on a counter, and more of them hung from a rail behind it."""
    site.put(Trade(trade).name.lower(), counter, look, (stretch, 1, 1))
    if trade in HUNG_WARES:
        site.put(HUNG_WARES[trade], rail, look, levels=CLOSE)
    elif trade == Trade.CLOTH:
        for index, right in enumerate((-0.55, 0.55)):
            site.put(
                f"rug_{(round(counter.x) + index) % 3}", rail.moved(right, 0, -0.07), look, (0.8, 0.7, 1)
            )
