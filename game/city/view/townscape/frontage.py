"""A wall at street level: the plan's doors, windows and shops, and the plants and cloth that make it lived in."""

import itertools
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from game.city.plan.kinds import GAMES, Feature, Trade, Use
from game.city.plan.sector import PANE_SIZE
from game.city.view.townscape import walls
from game.city.view.townscape.houses import House, bay_places
from game.city.view.townscape.kit import DOOR, DOORWAY, LINE, SHOP
from game.city.view.townscape.layers import Layer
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
WIDEST_LANE = 7  # that anything is strung across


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
    """Put in those of `fittings` that are openings of this face. Returns their holes, from the left."""
    left, holes = face.left, []
    for fitting in fittings:
        along = (fitting.spot.x - left.x) * left.south - (fitting.spot.z - left.z) * left.east
        width, height = HOLES[fitting.kind]
        if not 0 < along < face.length:
            continue
        if fitting.kind != Feature.WINDOW:  # whose pane must fit it
            margin = min(width / 2 + 0.35, face.length / 2)
            along = min(max(along, margin), face.length - margin)
        holes.append(
            Hole(
                along, fitting.spot.y, width, height, CLOSE if fitting.kind == Feature.DOOR else WITHIN_SIGHT
            )
        )
        _opening(site, fitting, face.at(along, fitting.spot.y), look, min(along, face.length - along))
    return sorted(holes)


def line_of(spot: Spot) -> tuple[int, int, int]:
    """What all spots on one straight wall have in common."""
    return round(spot.east), round(spot.south), round(spot.x * spot.east + spot.z * spot.south)


def _opening(site: Site, fitting: Fitting, spot: Spot, look: Look, room: float) -> None:
    chance = site.chance_at(spot.x, spot.z)
    if fitting.kind == Feature.DOOR:
        site.put(chance.choice(site.style.doors), spot, look, lit=chance.random() < 0.5)
    elif fitting.kind == Feature.WINDOW:
        site.put("window_hole", spot, look, lit=chance.random() < 0.6)
        if room > 1 and chance.random() < 0.7:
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
        site.light(spot.moved(up=1.9, out=0.35), 0.45, 5)
        if not fitting.top:  # which stands for a sign over it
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


def dress(site: Site, house: House, face: Face, ground: Sequence[float], holes: Sequence[Hole]) -> None:
    """All that is only for the eye. `ground` is the height at each whole metre along the face."""
    look, chance = (
        house.look(site),
        site.chance_at(face.left.x + face.left.east, face.left.z + face.left.south, 1),
    )
    is_washed = look.layer == Layer.PLASTER and site.style.dado and house.variant % 4
    plinth = look._replace(wall=site.style.dado or look.wall) if is_washed else _rough(look)
    walls.footing(site, face, plinth, ground, holes)
    bare = [
        tile + 0.5
        for tile in range(face.length)
        if face.street[tile] and all(abs(tile + 0.5 - hole.along) > hole.width / 2 + 0.65 for hole in holes)
    ]
    for along in bare:
        foot = face.at(along, (ground[int(along)] + ground[int(along) + 1]) / 2)
        _trifle(site, foot, look, chance, is_inner=1 < along < face.length - 1 and house.use == Use.HOUSE)
    if house.use == Use.HOUSE and face.length >= 3:
        _climber(site, house, face, [along for along in bare if 1 < along < face.length - 1], chance)
        if face.left.east + face.left.south > 0:
            _string_across(site, house, face, chance)
    elif house.use in (Use.HALL, Use.LANDMARK, Use.BASTION) and face.length >= 5:
        places = bay_places(face)
        for along in ((first + second) / 2 for first, second in itertools.pairwise(places)):
            y = min(face.highest(along, 1) + 8.5, house.top - 1.6)
            if face.highest(along, 1) < y - 5:
                site.put("banner", face.at(along, y), look)


def _rough(look: Look) -> Look:
    red, green, blue = look.wall if look.layer != Layer.PLASTER else (1.0, 0.95, 0.88)
    return look._replace(
        layer=Layer.RAMPART if look.layer == Layer.ASHLAR else Layer.RUBBLE,
        wall=(red * 0.85, green * 0.85, blue * 0.85),
    )


def in_bloom(site: Site, chance: random.Random) -> Look:
    """The look of a flowering plant."""
    return Look(paint=chance.choice(site.style.blooms))


def _trifle(site: Site, foot: Spot, look: Look, chance: random.Random, is_inner: bool) -> None:
    if chance.random() < 0.22:
        size = chance.uniform(0.8, 1.7)
        site.put("weeds", foot.moved(chance.uniform(-0.3, 0.3), 0, 0.08), look, (size, size, size), CLOSE)
    luck = chance.random() if is_inner else 1
    if luck < 0.2 and look.layer == Layer.PLASTER:
        size = (chance.uniform(0.8, 1.5), chance.uniform(0.6, 1.2), 1)
        site.put(
            "patch",
            foot.moved(up=chance.uniform(1.1, 2.4)),
            look,
            size,
            CLOSE,
            slope=chance.uniform(-0.5, 0.5),
        )
    elif 0.2 < luck < 0.2 + site.style.greenery / 2:
        site.put("wall_pot", foot.moved(up=chance.uniform(2.0, 2.4)), in_bloom(site, chance), levels=CLOSE)
    elif 0.5 < luck < 0.54:
        site.put("plaque", foot.moved(up=1.6), look, levels=CLOSE)
    elif 0.6 < luck < 0.68 and "oriel" in site.style.bays:
        site.put(f"rug_{chance.randrange(3)}", foot.moved(up=2.75), look)


def _climber(site: Site, house: House, face: Face, bare: Sequence[float], chance: random.Random) -> None:
    if chance.random() > site.style.greenery:
        return
    look = in_bloom(site, chance)
    if bare and house.top - face.before[int(along := chance.choice(bare))] > 3.6:
        foot = face.at(along, face.before[int(along)])
        site.put("climber", foot, look, (1, 0.92, 1))
        site.put("cascade", foot.moved(up=3.8), look, (1.15, 0.9, 1.1))
    elif house.top - max(face.before) > 2:
        site.put("cascade", face.at(chance.uniform(1.2, face.length - 1.2), house.top), look, (1.2, 1.2, 1.2))


def _string_across(site: Site, house: House, face: Face, chance: random.Random) -> None:
    """Between bays, so as to miss the balconies."""
    count = len(bay_places(face))
    for along in [face.length * bay / count for bay in range(1, count)] or [0.4]:
        if not face.street[int(along)] or chance.random() > 0.55:
            continue
        start = face.at(along, min(face.before[int(along)] + chance.uniform(4.6, 6.2), house.top - 0.2))
        tiles = [site.tile(*start.moved(out=out + 0.5)[:3:2]) for out in range(WIDEST_LANE + 1)]
        width = next((out for out, tile in enumerate(tiles) if site.tops[tile] > start.y), 0)
        headroom = min((start.y - site.tops[tile] for tile in tiles[:width]), default=0)
        if width < 2 or headroom < 3.5 or any(math.isfinite(site.vaults[tile]) for tile in tiles[:width]):
            continue
        piece, middle = chance.choice(site.style.overhead), start.moved(out=width / 2).turned(1)
        look = house.look(site)._replace(colourway=chance.choice(site.style.colourways))
        site.put(piece, middle, look, (width / LINE, 1, 1))
        if piece == "festoon":
            site.light(middle.moved(up=-0.8), 0.55, 8)
