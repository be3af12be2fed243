"""Arches and vaults over lanes, and the city's gates."""

from game.city.view.townscape.frontage import Fitting
from game.city.view.townscape.kit import BAY, GATE, SPAN, SPAN_RISE
from game.city.view.townscape.layers import STOREY
from game.city.view.townscape.looks import RAMPART, Look, look_of
from game.city.view.townscape.site import Site
from game.city.view.townscape.stamps import ALWAYS, DISTANT, WITHIN_SIGHT

LOWEST_SPRING = 2.6  # metres: its corbels clear the doors and windows beneath


def _vault(site: Site, arch: Fitting, look: Look, levels: int) -> None:
    """A block of masonry, with a pointed way through it."""
    spot, width, depth = arch.spot, arch.width, arch.depth
    rise = min(width * SPAN_RISE / SPAN, max(arch.height - LOWEST_SPRING, 0.3))
    crown, spring = spot.moved(up=arch.height), spot.moved(up=arch.height - rise)
    scale, above = (width / SPAN, rise / SPAN_RISE), arch.top - crown.y
    site.put("soffit", spring, look, (*scale, depth))
    for turn in (0, 2):
        site.put("span", spring.turned(turn).moved(out=depth / 2), look, (*scale, min(depth, 1)))
        site.put("wall", crown.turned(turn).moved(out=depth / 2), look, (width, above, 1), levels)
        site.put(
            "wall", crown.turned(turn + 1).moved(0, -rise, width / 2 - 0.01), look, (depth, above + rise, 1)
        )
    site.put("coping", spot._replace(y=arch.top), look, (width, 1, depth), levels)
    site.cover(crown.moved(up=-rise / 2), width, depth)
    site.vaults[site.tiles(spot, width, depth)] = arch.top


def _lantern_under(site: Site, arch: Fitting, look: Look) -> None:
    flame = arch.spot.moved(up=arch.height - 0.9)
    site.put("lantern", flame, look, (1.3, 1.3, 1.3))
    site.light(flame.moved(up=-0.3))


def span_lane(site: Site, arch: Fitting) -> None:
    """A bare arch, or a vault with a room on it."""
    look = look_of(site.quarter, arch.variant % 256, in_stone=True)
    _vault(site, arch, look, WITHIN_SIGHT)
    if arch.depth >= 2:
        _lantern_under(site, arch, look)
    room = arch.top - arch.spot.y - arch.height
    if room > 2.2 and arch.width >= BAY:
        for turn in (0, 2):
            sill = arch.spot.turned(turn).moved(0, arch.height + 0.35, arch.depth / 2)
            site.put("oriel", sill, look, (0.9, (room - 0.4) / STOREY, 0.55), lit=arch.variant % 2)


def gatehouse(site: Site, gate: Fitting) -> None:
    """The passage between a gate's towers, with its battlements and its leaves."""
    _vault(site, gate, RAMPART, ALWAYS)
    _lantern_under(site, gate, RAMPART)
    for turn in (0, 2):
        top = gate.spot.turned(turn).moved(0, gate.top - gate.spot.y, gate.depth / 2)
        for index in range(4):
            site.put(
                "merlon", top.moved((index - 1.5) * gate.width / 4), RAMPART, (gate.width / 6.5, 1.1, 0.5)
            )
        for side in (-1, 1):
            lamp = gate.spot.turned(turn).moved(side * gate.width / 2, 3.2, gate.depth / 2 - 1).turned(-side)
            site.put("wall_lamp", lamp, RAMPART, (1.3, 1.3, 1.3))
            site.light(lamp.moved(out=0.65), 0.7)
    site.put("machicolation", gate.spot.moved(0, gate.height + 1.8, gate.depth / 2), RAMPART)
    scale = gate.width / GATE[0], gate.height / GATE[1], 1
    if gate.variant:
        for side in (-1, 1):
            site.put("gate_leaf", gate.spot.moved(side * gate.width / 2).turned(-side), RAMPART, scale)
    else:
        site.put("gate_leaves", gate.spot.moved(out=-0.3), RAMPART, scale)
        for turn in (0, 2):  # from afar, shut leaves are only a darker wall
            site.put(
                "wall", gate.spot.turned(turn), RAMPART, (gate.width, gate.height, 1), DISTANT, shade=0.25
            )
