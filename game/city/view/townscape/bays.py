"""A building's walls from near: the band along the street, and above it each storey with its windows."""

import math

from game.city.plan.kinds import Roof, Use
from game.city.view.townscape import walls
from game.city.view.townscape.houses import LIT_SHARE, House, bay_places, windows_of
from game.city.view.townscape.kit import BAY
from game.city.view.townscape.layers import STOREY
from game.city.view.townscape.site import Face, Site
from game.city.view.townscape.stamps import CLOSE, MIDWAY, WITHIN_SIGHT, Spot
from game.city.view.townscape.walls import Hole

PROJECTING = ("oriel", "balcony")
UNGLAZED = ("window_shut", "window_shut", "window_pointed", "niche")  # glass within reach would have to break
HEADROOM = 2.5  # metres of street under the lowest storey, and under a half storey's bay
SMALLEST = 0.56  # the scale of a bay in a half storey


def near_wall(site: Site, house: House, face: Face, planned: list[Hole]) -> list[Hole]:
    """Build a face round the plan's holes. Returns them, with those of its own along the street."""
    look, low = house.look(site), max(house.base, min(face.before) - 0.3)
    streets = [height + HEADROOM for height, street in zip(face.before, face.street, strict=True) if street]
    least = max([low, *streets, *(hole.y + hole.height for hole in planned if hole.levels)])
    first = math.ceil((least - house.floor) / STOREY)
    line = house.floor + first * STOREY if first < house.storeys else house.top
    holes = planned + _low_windows(site, house, face, planned, min(line, house.top - 0.5))
    for level in (CLOSE, MIDWAY):
        walls.pierced(site, face, look, low, line, holes, level)
    walls.panel(
        site, face, look, (0, face.length), line, house.top, WITHIN_SIGHT if site.is_plain else MIDWAY
    )
    for storey in range(first, house.storeys):
        y = house.floor + storey * STOREY
        bays = [
            _bay(site, house, face, storey, planned, *window) for window in windows_of(house, face, storey)
        ]
        if not site.is_plain:
            walls.pierced(site, face, look, y, y + STOREY, [bay for bay in bays if bay], CLOSE)
        line = y + STOREY
    if not site.is_plain:
        walls.panel(site, face, look, (0, face.length), line, house.top, CLOSE, "wall_head")
    return holes


def _usual(site: Site, house: House) -> str:
    return site.style.windows[house.variant // 4 % len(site.style.windows)]


def _is_vaulted(site: Site, spot: Spot) -> bool:
    return bool(site.vaults[site.tiles(spot.moved(out=0.5), BAY, 1)].max() > spot.y + 0.5)


def _low_windows(site: Site, house: House, face: Face, planned: list[Hole], line: float) -> list[Hole]:
    """Fill a tall blank under the storeys, where the street has dropped, and bare wall at eye level."""
    holes: list[Hole] = []
    crowded = [
        hole._replace(height=hole.height + 0.8 * (hole.width > 1.5)) for hole in planned
    ]  # by signs and awnings
    for along in bay_places(face) if house.use != Use.BASTION else ():
        street, top, chance = face.highest(along, BAY), line, site.chance_at(*face.at(along, 0)[:3:2], 5)
        floor = max(
            [
                street + HEADROOM - 0.2,
                *(hole.y + hole.height for hole in crowded if abs(hole.along - along) < hole.width / 2 + 0.9),
            ]
        )
        wanted = []
        while (scale := min((top - floor) / STOREY, 1)) >= SMALLEST:
            top -= scale * STOREY
            wanted.append((_usual(site, house) if chance.random() < 0.75 else "window_shut", top, scale))
        if face.street[int(along)] and top > street + 2.9:
            if house.use != Use.HOUSE:
                wanted.append(("niche", street + 0.05, 0.88))
            elif chance.random() < 0.7:
                wanted.append((chance.choice(UNGLAZED), street + 0.8, 0.62))
        for piece, y, scale in wanted:
            hole, spot = (
                Hole(along, y, BAY * scale, STOREY * scale, CLOSE * (not site.is_plain), False),
                face.at(along, y),
            )
            if not any(hole.meets(other, 0.15) for other in planned) and not _is_vaulted(site, spot):
                site.put(piece, spot, house.look(site), (scale, scale, 1), lit=chance.random() < LIT_SHARE)
                holes.append(hole)
    return holes


def _bay(
    site: Site, house: House, face: Face, storey: int, planned: list[Hole], along: float, lit: float
) -> Hole | None:
    look, y = house.look(site), house.floor + storey * STOREY
    spot, piece = face.at(along, y), _usual(site, house)
    bay, opening = Hole(along, y, BAY, STOREY), Hole(along, y + 0.9, 1.2, 1.8)
    if _is_vaulted(site, spot) or any(opening.meets(hole, 0) for hole in planned):
        return None
    chance = site.chance_at(spot.x + y, spot.z)
    if house.use == Use.BASTION:
        piece = "slit"
    elif house.use == Use.HALL:
        piece = "window_twin"
    elif house.use != Use.HOUSE:
        piece = "belfry" if storey == house.storeys - 1 else "window_pointed"
    elif chance.random() < 0.45:
        other = chance.choice(site.style.bays)
        has_room = site.tops[site.tiles(spot.moved(out=1), BAY, 2)].max() < y - 2.9
        has_room &= not any(bay.meets(hole, 0.3) for hole in planned if not hole.levels)
        is_under_eaves = house.roof == Roof.TILED and storey == house.storeys - 1 and other == "oriel"
        piece = piece if other in PROJECTING and (is_under_eaves or not has_room) else other
    site.put(piece, spot, look, lit=lit)
    if piece in PROJECTING:
        site.cover(spot.moved(up=-0.4, out=0.5), BAY, 1)
    elif house.use == Use.HOUSE and chance.random() < 0.07 and face.highest(along, BAY) < y - 3.5:
        site.put(f"rug_{chance.randrange(3)}", spot.moved(up=0.86, out=0.08), look, (0.75, 0.75, 1))
    return bay
