"""The columns of stone that are not buildings: parapets, garden walls, raised beds, rock and the city wall."""

import numpy as np

from game.city.plan.kinds import Solid
from game.city.plan.sector import Sector
from game.city.view.townscape import walls
from game.city.view.townscape.layers import Layer
from game.city.view.townscape.looks import RAMPART, ROCK, Look, look_of
from game.city.view.townscape.site import Box, Face, Site, labels_of, middle_of, size_of
from game.city.view.townscape.stamps import ALWAYS, CLOSE, WITHIN_SIGHT, Spot
from game.city.view.townscape.trimmings import in_bloom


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
    derricks: list[tuple[float, float]] = []
    for row, column, box in site.rectangles(labels_of(is_column, sector.solid, sector.tops)):
        solid, top = int(sector.solid[row, column]), float(sector.tops[row, column])
        look, chance = column_look(site, solid), site.chance_at(box[0], box[1], 2)
        cap = {Solid.BED: "bed", Solid.ROCK: "lid"}.get(Solid(solid), "coping")
        site.put(cap, middle_of(box, top), look, size_of(box), ALWAYS)
        if solid == Solid.BED:
            _plant_bed(site, box, top)
        elif solid == Solid.ROCK and chance.random() < 0.4:
            highest = float(site.tops[site.tiles(middle_of(box, top), 3, 3)].max())
            if top > highest - 0.1 and all(abs(box[0] - x) + abs(box[1] - z) > 14 for x, z in derricks):
                derricks.append(box[:2])
                pit = np.argwhere(sector.solid == Solid.ROCK).mean(0) - (row, column)
                site.put(
                    "derrick", Spot(*middle_of(box, top)[:3], *(pit[::-1] / np.hypot(*pit)).tolist()), look
                )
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
                min(chance.uniform(1.2, 2.2), 2 * min(tile, face.length - 1 - tile) + 1),
                min(height, 2.2) * chance.uniform(0.8, 1.5),
                chance.uniform(0.7, 1.0),
            )
            spot = face.at(
                tile + 0.5, top - height * chance.uniform(0.3, 0.9), -0.36 if face.street[tile] else -0.2
            )
            site.put(
                "boulder", spot.turned(2 * chance.randrange(2)), ROCK, size, slope=chance.uniform(-0.15, 0.15)
            )
        if height > 1.2 and not face.street[tile] and chance.random() < 0.04:
            site.put("ladder", face.at(tile + 0.5, face.before[tile]), ROCK, (1, height / 2.4, 1))
        if chance.random() < 0.1:
            site.put("bush", face.at(tile + 0.5, top, -0.5), ROCK, (0.8, 0.7, 0.8))
