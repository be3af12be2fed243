"""Dresses the houses at street level: doors, glazed windows, shops, lamps and signs, and arches between them."""

import math

import numpy as np

from game.city.plan.kinds import GAMES, Feature, Place, Solid, Trade, Use
from game.city.plan.props import WARES
from game.city.plan.quarters import CHARACTERS
from game.city.plan.rect import WAYS, Rect, opposite
from game.city.plan.runs import Run, wall_runs
from game.city.plan.sector import DOOR_SIZE, PANE_SIZE, SILL, Point, Sign
from game.city.plan.signs import sign, street_sign
from game.city.plan.site import Site

LAMP_SPACING, LAMP_HEIGHT = 9.0, 2.7
MOST_PANES = 28  # in a sector, since each is an object
SHOP_SIZE, DOORWAY_SIZE = (2.4, 2.6, 0.5), (1.8, 2.8, 0.5)
WIDTHS = {Feature.SHOP: 3, Feature.DOORWAY: 3, Feature.FOUNTAIN: 2, Feature.DOOR: 1, Feature.WINDOW: 1}
IN_A_LANE = (Feature.DOOR, Feature.DOOR, Feature.WINDOW, Feature.WINDOW, None, None, None)
IN_A_BAZAAR = (Feature.SHOP, Feature.SHOP, Feature.SHOP, Feature.DOOR, Feature.WINDOW)


class Fronts:
    """Hangs things on the walls of a site's houses."""

    def __init__(self, site: Site) -> None:
        self._site, self._chance = site, site.chance
        self._lamps: list[Point] = []
        self._panes = 0
        self._owners = owners = np.zeros(site.solid.shape, np.int16)
        x, z = site.origin
        for number, (west, north, east, south, *_, use, _, _) in enumerate(site.buildings, 1):
            if use not in (Use.BASTION, Use.LANDMARK):
                owners[north - z : south - z, west - x : east - x] = number
        self._runs = wall_runs(site, owners)
        self._chance.shuffle(self._runs)

    def welcome(self, start: Point) -> None:
        """Glaze the walls nearest the start, and put the doorways to the other games on the next."""
        self._runs.sort(key=lambda run: math.dist(run.rect.middle, start) + 100 * (run.length < 3))
        for run in self._runs[:3]:
            for offset in range(1, run.length - 1, 2):
                self.hang(Feature.WINDOW, run, run.part(offset, 1))
        del self._runs[:3]
        for game, run in zip(GAMES, [run for run in self._runs if run.length >= 5], strict=False):
            self._runs.remove(run)
            self._doorway(run, run.part((run.length - 3) // 2, 3), game)

    def dress(self, trades: tuple[Trade, ...]) -> None:
        """Work along each wall that is still bare."""
        site, chance = self._site, self._chance
        for point, text in site.notices:
            run = min(self._runs, key=lambda run: math.dist(run.rect.middle, point) + 100 * (run.length < 2))
            self._runs.remove(run)
            self.board(run, run.rect, text, 1.9, (1.4, 0.8))
        for index, run in enumerate(self._runs):
            is_busy = site.busy[run.rect.north, run.rect.west]
            offset = chance.randint(0, 1) if run.length > 3 else 0
            while offset < run.length:
                kind = chance.choice(IN_A_BAZAAR if is_busy else IN_A_LANE)
                kind = Feature.FOUNTAIN if chance.random() < 0.015 else kind
                if kind is not None and self._has_room(kind, run, offset):
                    self.hang(kind, run, run.part(offset, WIDTHS[kind]), chance.choice(trades))
                    offset += WIDTHS[kind]
                    if offset < run.length:
                        self._lamp(run, run.part(offset, 1))
                elif index % 12 == 0 and offset == 0 and run.length > 2 and site.quarter in CHARACTERS:
                    self.board(run, run.part(0, 2), street_sign(chance), 2.0, (0.9, 0.55))
                    offset += 1
                else:
                    self._lamp(run, run.part(offset, 1))
                offset += 1

    def hang(self, kind: Feature, run: Run, part: Rect, trade: Trade = Trade.FRUIT) -> None:
        """One of `WIDTHS` on part of a run, with what goes with it."""
        site, face, floor = self._site, run.face(part), self._site.height_at(*part.middle)
        toward_wall = opposite(run.facing)
        if kind == Feature.WINDOW and self._panes < MOST_PANES:
            self._panes += 1
            site.feature(kind, face, floor + SILL, run.facing, (*PANE_SIZE, 0.2))
            site.put("pane", run.face(part, 0.02), run.facing, floor + SILL)
        elif kind == Feature.DOOR:
            site.feature(kind, face, floor, run.facing, (*DOOR_SIZE, 0.2))
            site.place(Place.HOME, part.middle, toward_wall)
        elif kind == Feature.SHOP:
            site.feature(kind, face, floor, run.facing, SHOP_SIZE, trade)
            site.place(Place.COUNTER, run.face(part, 0.6), toward_wall, WARES.get(trade, "basket"))
            if self._chance.random() < 0.35:
                self.board(run, part, sign(trade.name.lower()), SHOP_SIZE[1] + 0.25, (1.5, 0.55))
        elif kind == Feature.FOUNTAIN:
            site.feature(kind, face, floor, run.facing, (1.6, 2.2, 0.4))
            site.place(Place.WATER, run.face(part, 0.8), toward_wall)

    def board(self, run: Run, part: Rect, text: Sign, above: float, size: tuple[float, float]) -> None:
        """A sign on the wall."""
        y = self._site.height_at(*part.middle) + above
        self._site.feature(Feature.SIGN, run.face(part), y, run.facing, (*size, 0.05), self._site.sign(text))

    def _has_room(self, kind: Feature, run: Run, offset: int) -> bool:
        """The frame of a door or window is wider than its tile, so it keeps off the corners of its house."""
        if WIDTHS[kind] > 1:
            return offset + WIDTHS[kind] <= run.length
        wall = self._owners[run.part(offset - 1, 3).beside(opposite(run.facing)).tiles]
        return wall.ravel().tolist() == [run.owner] * 3

    def _doorway(self, run: Run, part: Rect, game: str) -> None:
        floor = self._site.height_at(*part.middle)
        self._site.feature(
            Feature.DOORWAY, run.face(part), floor, run.facing, DOORWAY_SIZE, GAMES.index(game)
        )
        self.board(run, part, sign(game), DOORWAY_SIZE[1] + 0.3, (1.8, 0.7))
        self._lamp(run, run.part(run.length - 1, 1), spacing=0)

    def _lamp(self, run: Run, part: Rect, spacing: float = LAMP_SPACING) -> None:
        face = run.face(part)
        if all(math.dist(face, other) >= spacing for other in self._lamps):
            self._lamps.append(face)
            y = self._site.height_at(*part.middle) + LAMP_HEIGHT
            self._site.feature(Feature.LAMP, face, y, run.facing, (0.3, 0.5, 0.5))


def span_lanes(site: Site) -> None:
    """Arches, and vaults that carry rooms, wherever a lane has houses high enough on both sides."""
    chance = site.chance
    for rect, axis in site.spanned:
        length, width = rect.length(axis), rect.length(1 - axis)
        if length < 3 or width > 5 or chance.random() > CHARACTERS[site.quarter].arches:
            continue
        for depth in (min(chance.choice((1, 1, 3, 4, 5)), length - 2), 1):
            start = rect[axis] + chance.randint(1, length - depth - 1)
            under = Rect.of(axis, (start, start + depth), rect.span(1 - axis))
            sides = [under.beside(WAYS[side]).tiles for side in (1 - axis, 3 - axis)]
            if not all((site.solid[side] == Solid.BUILDING).all() for side in sides):
                continue
            floor = site.height_at(*under.middle)
            crown = float(site.heights[under.corners].max()) + 2.8 + width * 0.4
            top = crown + (0.6 if depth == 1 else 2.6)
            if top <= min(site.tops[side].min() for side in sides) + 0.3:
                site.feature(
                    Feature.ARCH, under.middle, floor, WAYS[axis], (width, crown - floor, depth), top=top
                )
                break
