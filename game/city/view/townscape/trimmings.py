"""What makes a wall lived in: its plinth, its stains and pots, its climbers, and the lines strung from it."""

import itertools
import math
import random
from collections.abc import Sequence

from game.city.plan.kinds import Ground, Use
from game.city.view.townscape import walls
from game.city.view.townscape.houses import House, bay_places
from game.city.view.townscape.kit import LINE
from game.city.view.townscape.layers import Layer
from game.city.view.townscape.looks import GROUNDS, Look
from game.city.view.townscape.site import Face, Site
from game.city.view.townscape.stamps import CLOSE, Spot
from game.city.view.townscape.walls import Hole

WIDEST_LANE = 5  # that anything is strung across, which leaves the main streets their view of the tower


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
        if face.street[tile]
        and not any(
            Hole(tile + 0.5, ground[tile], 0.9, 2.6).meets(hole, 0.2 * hole.is_planned) for hole in holes
        )
    ]
    is_house, inner = house.use == Use.HOUSE, [along for along in bare if 1 < along < face.length - 1]
    overgrown = _climber(site, house, face, inner, chance) if is_house and face.length >= 3 else math.inf
    for along in bare:
        foot = face.at(along, (ground[int(along)] + ground[int(along) + 1]) / 2)
        if abs(ground[int(along) + 1] - ground[int(along)]) < 0.1 and chance.random() < 0.4:
            size = chance.uniform(0.8, 1.5), 1, chance.uniform(0.5, 1.1)
            site.put("drift", foot._replace(y=chance.uniform(0, 0.006)), GROUNDS[Ground.EARTH], size, CLOSE)
        _trifle(site, foot, look, chance, is_inner=is_house and along in inner and abs(along - overgrown) > 1)
    if house.use in (Use.BASTION, Use.LANDMARK):
        _lamps(site, house, face)
    if is_house and face.length >= 3:
        if face.left.east + face.left.south > 0:
            _string_across(site, house, face, chance)
    elif house.use in (Use.HALL, Use.LANDMARK, Use.BASTION) and face.length >= 5:
        places = bay_places(face)
        for along in ((first + second) / 2 for first, second in itertools.pairwise(places)):
            y = min(max(face.highest(along, 1), house.floor) + 8.5, house.top - 1.6)
            if face.highest(along, 1) < y - 5:
                site.put("banner", face.at(along, y), look)


def _lamps(site: Site, house: House, face: Face) -> None:
    """The plan lights only houses. These go between a tower's bays, or in the middle of a narrow face."""
    between = [sum(pair) / 2 for pair in itertools.pairwise(bay_places(face))]
    for along in between or [face.length / 2]:
        spot = face.at(along, face.before[int(along)] + 2.35)
        if face.street[int(along)] and spot.y < house.top - 0.5:
            site.put("wall_lamp", spot, house.look(site))
            site.light(spot.moved(out=0.55), 1.0, 11)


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
        grown = chance.uniform(0.8, 1.7)
        site.put("weeds", foot.moved(chance.uniform(-0.3, 0.3), 0, 0.08), look, (grown, grown, grown), CLOSE)
    luck = chance.random() if is_inner else 1
    if luck < 0.3 and look.layer == Layer.PLASTER:
        size = (chance.uniform(0.8, 1.5), chance.uniform(0.6, 1.2), 1)
        site.put(
            "patch",
            foot.moved(up=chance.uniform(1.1, 2.4)),
            look,
            size,
            CLOSE,
            slope=chance.uniform(-0.5, 0.5),
        )
    elif 0.3 < luck < 0.3 + site.style.greenery * 0.6:
        site.put("wall_pot", foot.moved(up=chance.uniform(2.0, 2.4)), in_bloom(site, chance), levels=CLOSE)
    elif 0.5 < luck < 0.54:
        site.put("plaque", foot.moved(up=1.6), look, levels=CLOSE)
    elif 0.6 < luck < 0.78:
        site.put(chance.choice(site.style.hung), foot.moved(up=2.75), look)
    elif luck > 0.96 and is_inner:
        site.put("drain", foot, look)


def _climber(site: Site, house: House, face: Face, bare: Sequence[float], chance: random.Random) -> float:
    """Returns how far along the face it is rooted, or infinity."""
    if chance.random() > site.style.greenery:
        return math.inf
    look = in_bloom(site, chance)
    if bare and house.top - face.before[int(along := chance.choice(bare))] > 3.6:
        foot = face.at(along, face.before[int(along)])
        site.put("climber", foot, look, (1, 0.92, 1))
        site.put("cascade", foot.moved(up=3.8), look, (1.15, 0.9, 1.1))
        return along
    if house.top - max(face.before) > 2:
        site.put("cascade", face.at(chance.uniform(1.2, face.length - 1.2), house.top), look, (1.2, 1.2, 1.2))
    return math.inf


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
