"""The walls of buildings, storey by storey, and how they look from afar."""

import math
from typing import NamedTuple

from game.city.plan.kinds import Use
from game.city.view.townscape import walls
from game.city.view.townscape.kit import BAY
from game.city.view.townscape.layers import STOREY, Layer, has_window
from game.city.view.townscape.looks import LANDMARK, RAMPART, Look, look_of
from game.city.view.townscape.site import Box, Face, Site
from game.city.view.townscape.stamps import DISTANT

BAY_PITCH = 3.0  # metres, roughly
LIT_SHARE = 0.42
_PLASTER_OVER_STONE = (1.27, 1.38, 1.6)  # of their maps' mean colours


class House(NamedTuple):
    """A row of the plan's buildings."""

    west: int
    north: int
    east: int
    south: int
    base: float
    floor: float
    top: float
    use: int
    roof: int
    variant: int

    @property
    def box(self) -> Box:
        """Its footprint."""
        return self[:4]

    @property
    def storeys(self) -> int:
        """How many whole ones there are above its floor."""
        return int((self.top - self.floor) / STOREY + 0.01)

    def look(self, site: Site) -> Look:
        """Grand buildings are all of dressed stone."""
        if self.use == Use.BASTION:
            return RAMPART
        if self.use == Use.LANDMARK:
            return LANDMARK
        look = look_of(site.quarter, self.variant, in_stone=self.use != Use.HOUSE)
        return look if self.use == Use.HOUSE else look._replace(layer=Layer.ASHLAR)


def bay_places(face: Face) -> list[float]:
    """How far along it the middle of each bay is."""
    count = round(face.length / BAY_PITCH) if face.length >= BAY_PITCH else 0
    return [(bay + 0.5) * face.length / count for bay in range(count)]


def windows_of(house: House, face: Face, storey: int) -> list[tuple[float, float]]:
    """The place of each window of a storey that nothing hides, and how brightly it is lit."""
    found, y = [], house.floor + storey * STOREY
    for bay, along in enumerate(bay_places(face)):
        if has_window(house.variant + bay, storey) and face.highest(along, BAY) < y + 0.6:
            luck = (
                math.sin(face.left.x * 12.99 + face.left.z * 78.23 + along * 37.7 + storey * 4.1)
                * 4375.85
                % 1
            )
            found.append((along, (luck < LIT_SHARE) * (0.6 + 1.8 * luck)))
    return found


def distant_wall(site: Site, house: House, face: Face) -> None:
    """One rectangle with its windows painted on, and those of the top storeys that are lit at night."""
    look, low, bays = house.look(site), max(house.base, min(face.before)) - 0.5, len(bay_places(face))
    if house.use == Use.BASTION or not bays or house.top - low < 2:
        walls.panel(site, face, look, (0, face.length), low, house.top, DISTANT)
        return
    if look.layer == Layer.PLASTER:
        red, green, blue = (each * more for each, more in zip(look.wall, _PLASTER_OVER_STONE, strict=True))
        look = look._replace(wall=(red, green, blue))
    first, last = (low - house.floor) / STOREY, min((house.top - house.floor) / STOREY, house.storeys + 0.27)
    spot, size = face.at(face.length / 2, low), (face.length, house.top - low, 1)
    site.put("facade", spot, look, size, DISTANT, bays=(house.variant % 4, bays, first, last - first))
    for storey in range(max(house.storeys - 2, 0), house.storeys):
        for along, lit in windows_of(house, face, storey):
            if lit:
                site.put(
                    "lit_window", face.at(along, house.floor + storey * STOREY), look, levels=DISTANT, lit=lit
                )
