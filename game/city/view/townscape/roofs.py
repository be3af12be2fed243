"""What crowns a building, and the mouldings that run round it."""

import math

from game.city.plan.kinds import Quarter, Roof, Use
from game.city.view.townscape.houses import House
from game.city.view.townscape.layers import STOREY, Layer
from game.city.view.townscape.site import Face, Site, middle_of, size_of
from game.city.view.townscape.stamps import ALWAYS, CLOSE, Spot

DECK = 0.55  # metres below the top of a flat roof's walls
MERLON, CRENEL = 0.95, 0.6
DIAL_OUT = 0.15  # metres from its wall


def crown(site: Site, house: House) -> None:
    """Its roof, at every level of detail."""
    # Neighbours' copings overlap, so no two are quite level.
    look, top = (
        house.look(site),
        middle_of(house.box, house.top + (house.west * 3 + house.north * 7) % 11 * 0.002),
    )
    width, _, depth = size = size_of(house.box)
    narrow = min(width, depth)
    site.work_at(top.x, top.z)
    glazed = look._replace(paint=site.style.domes[house.variant % len(site.style.domes)])
    if house.use in (Use.TOWER, Use.LANDMARK):
        site.put("gallery", top._replace(y=house.floor + (house.storeys - 1) * STOREY), look, size, ALWAYS)
    if house.roof == Roof.TILED:
        site.put("eaves", top, look, size)
        pitch = narrow * (0.26 if house.use == Use.HOUSE else 0.6)
        ridged = top if width >= depth else top.turned(1)
        site.put("hipped_roof", ridged, look, (max(width, depth) + 0.95, pitch, narrow + 0.95), ALWAYS)
        if house.use == Use.HOUSE and house.variant % 3 == 0:
            site.put("chimney", top.moved(width / 4, 0.3, depth / 5), look)
        return
    site.put("flat_roof", top, look, size, ALWAYS)
    if house.roof == Roof.BATTLEMENTS:
        return
    if house.use in (Use.TOWER, Use.LANDMARK):
        radius = narrow * 0.36
        site.put("lantern_top", top, glazed, (radius, radius, radius), ALWAYS)
        for turn in range(4 * (house.use == Use.LANDMARK)):
            corner = top.turned(turn).moved(narrow / 2 - 0.55, 0.2, narrow / 2 - 0.55)
            site.put("lantern_top", corner, glazed, (0.62, 0.95, 0.62), ALWAYS)
    elif house.use == Use.HALL:
        radius = narrow * 0.43
        site.put("great_dome", top, glazed, (radius, radius, radius), ALWAYS, lit=0.8)
    elif house.roof == Roof.DOME:
        radius = min(narrow / 2 - 0.6, 3.4)
        washed = look._replace(trim=look.wall if look.layer == Layer.PLASTER else look.trim)
        site.put("dome", top, washed, (radius, radius, radius), ALWAYS)
    elif house.use == Use.HOUSE and narrow >= 5:
        _roof_terrace(site, house, top.moved(up=-DECK))


def _roof_terrace(site: Site, house: House, deck: Spot) -> None:
    chance, (width, _, depth) = site.chance_at(deck.x, deck.z), size_of(house.box)
    for side in (1, -1) if max(width, depth) >= 8 else (1,):
        if chance.random() < 0.75:
            aside = chance.choice((1, -1))
            east, south = (side, aside) if width > depth else (aside, side)
            spot = deck.moved(east * (width / 2 - 1.9), 0, south * (depth / 2 - 1.9)).turned(
                chance.randrange(4)
            )
            piece = chance.choice(site.style.on_roofs)
            site.put(piece, spot, house.look(site), levels=ALWAYS)
            if piece in ("sunshade", "pergola") and chance.random() < 0.6:  # these twinkle across the city
                site.put("lantern", spot.moved(0, 1.6, 1.25), house.look(site))
                site.light(spot.moved(0, 1.6, 1.25), 0.45, 4)


def mouldings(site: Site, house: House) -> None:
    """The courses and cornices that run right round it."""
    look, size, floor = house.look(site), size_of(house.box), middle_of(house.box, house.floor)
    site.work_at(floor.x, floor.z)
    is_grand, is_stone = house.use not in (Use.HOUSE, Use.BASTION), look.layer != Layer.PLASTER
    if house.use == Use.BASTION:
        site.put("cornice", floor._replace(y=house.top - 0.7), look, size)
        return
    if is_grand:
        site.put("cornice", floor._replace(y=house.top - 0.2), look, size)
    if min(size[0], size[2]) < 3:
        return
    for storey in range(1, house.storeys + (house.roof != Roof.TILED and not is_grand)):
        line = floor.moved(up=storey * STOREY + house.variant % 7 * 0.003)
        if is_grand or (house.variant % 3 and (is_stone or storey == house.storeys)):
            site.put("string_course", line, look, size)
        if is_grand or (
            site.quarter == Quarter.MERCHANTS and look.layer == Layer.ASHLAR and house.variant % 4 == 1
        ):
            site.put("stripe", line.moved(up=0.3), look, size)


def edge(site: Site, house: House, face: Face) -> None:
    """What lines the top and the corner of one face."""
    look = house.look(site)
    if house.roof == Roof.BATTLEMENTS:
        count = max(round((face.length + CRENEL) / (MERLON + CRENEL)), 2)
        for index in range(count):
            along = MERLON / 2 + index * (face.length - MERLON) / (count - 1)
            site.put(
                "merlon",
                face.at(along, house.top, -0.002 * abs(face.left.east)),
                look,
                (MERLON - 0.004, 1.1, 0.45),
            )
    if house.use != Use.HOUSE:
        for index in range(math.floor(face.length / 0.75)):
            along = (index + 0.5) * face.length / math.floor(face.length / 0.75)
            site.put(
                "bracket",
                face.at(along, house.top - (0.85 if house.use == Use.BASTION else 0.36)),
                look,
                levels=CLOSE,
            )
    elif house.roof != Roof.TILED and face.length >= 3 and max(face.before) < house.top - 2:
        if site.quarter == Quarter.POTTERS:
            for tile in range(face.length):
                site.put("joist", face.at(tile + 0.5, house.top - 0.85), look, levels=CLOSE)
        else:
            site.put("spout", face.at(face.length * 0.5, house.top - DECK), look, levels=CLOSE)
    corner = face.at(face.length, 0)
    round_it = site.tops[site.tile(*corner.moved(0.5, 0, -0.5)[:3:2])]
    if face.length >= 3 and (house.use != Use.HOUSE or house.variant % 5 < 3):
        low = max(face.before[-1], float(round_it), house.base) - 0.3
        storeys = round((house.top - 0.15 - low) / STOREY)
        for storey in range(storeys):
            height = (house.top - 0.15 - low) / storeys
            site.put("quoins", corner.moved(up=low + storey * height), look, (1, height / STOREY, 1), CLOSE)


def dial_of(tower: House, side: float) -> tuple[float, float]:
    """The height and the radius of the clock on a side that is so long."""
    return tower.floor + (tower.storeys - 2) * STOREY, min(side * 0.3, 2.2)


def dials(site: Site, house: House, face: Face) -> None:
    """The face of the Tower of Hours."""
    y, radius = dial_of(house, face.length)
    spot = face.at(face.length / 2, y, DIAL_OUT)
    site.put("clock", spot, house.look(site), (radius, radius, radius), ALWAYS)
