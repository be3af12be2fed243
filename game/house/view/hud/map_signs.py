"""The signs on the map. Each has its own shape, so that none is told by colour alone."""

import math

import numpy as np

from engine.core.arrays import Floats
from engine.core.kernels import kernel
from engine.scene.overlay import Shape
from engine.ui.canvas import Colour
from engine.ui.sketch import Pen, arc, box, mark, numeral, numeral_width
from engine.ui.theme import BONE, INK
from game.house.rules.actors import PLAYER_ROW
from game.house.view.hud.floor_plan import Sheet
from game.house.view.hud.layout import GOLD, GREEN
from game.house.view.hud.selves import ROUTE_POINTS, Selves, colour_of, draw_badge
from game.house.view.hud.stage import in_the_way

YOU, PAST_SELF, ROUTE, FALL, EXIT, PLATE, RELIC, PRESSED_PLATE = range(8)
LEGEND = ("you", "past_self", "route", "fall", "exit", "plate", "relic")  # in that order

WHITE = (1.0, 1.0, 1.0)
NUMBERED = 6  # past selves at most
BADGE, DOT_GAP = 8.0, 6.0  # canvas units
RIM = 7.0  # how far inside the window the exit waits, when it lies beyond


@kernel
def draw_signs(pen: Pen, sheet: Sheet, signs: Floats) -> None:
    """Draw rows of a kind of sign, a place in tiles, and an angle. The exit shows even from beyond the window."""
    left, top, width, height = sheet.window
    for sign in signs:
        kind, x, y = int(sign[0]), sheet.x + sign[1] * sheet.tile, sheet.y + sign[2] * sheet.tile
        if _is_inside(sheet, x, y):
            _draw_sign(pen, kind, x, y, sign[3], 0)
        elif kind == EXIT:
            across, down = x - left - width / 2, y - top - height / 2
            share = 1 / max(abs(across) / (width / 2 - RIM), abs(down) / (height / 2 - RIM))
            x, y = x - across * (1 - share), y - down * (1 - share)
            _draw_sign(pen, kind, x, y, math.atan2(across, -down), 0)


@kernel
def draw_selves(pen: Pen, sheet: Sheet, selves: Selves, now: int, positions: Floats, in_full: bool) -> None:
    """Draw the past selves that still stand, and `in_full` the way that the latest will go and where they fall.

    The latest that have room wear their numbers, and the others are dots.
    """
    taken, signs = np.zeros((2 * NUMBERED + 1, 4)), np.zeros((2 * NUMBERED + 1, 4))
    you_x, you_y = _on_sheet(sheet, positions, PLAYER_ROW)
    used, routes = _reserve(taken, signs, 0, YOU, you_x, you_y, 0), 0
    for index in range(len(selves.routes) - 1, -1, -1):
        if selves.ends[index] <= now:
            continue
        x, y = _on_sheet(sheet, positions, selves.rows[index])
        if _is_inside(sheet, x, y):
            mark(pen, Shape.DISC, x, y, 2.5, (colour_of(index), 0.9), 0.0, 0.0)
            across, down = x - you_x, y - you_y + 1e-6  # a badge keeps clear of the player's own sign
            push = max((2 * BADGE + 0.1) / max(abs(across), abs(down)), 1.0)
            if used <= NUMBERED and _is_inside(sheet, you_x + across * push, you_y + down * push):
                used = _reserve(
                    taken, signs, used, PAST_SELF, you_x + across * push, you_y + down * push, index
                )
    for index in range(len(selves.routes) - 1, -1, -1):
        if in_full and selves.ends[index] > now and routes < NUMBERED:
            routes += 1
            _draw_route(pen, sheet, selves.routes[index], now // selves.stride + 1, index)
            x, y = _on_sheet(sheet, selves.routes[index], ROUTE_POINTS - 1)
            if _is_inside(sheet, x, y):
                used = _reserve(taken, signs, used, FALL, x, y, index)
    for sign in signs[1:used]:
        _draw_sign(pen, int(sign[0]), sign[1], sign[2], 0.0, int(sign[3]))


@kernel
def _on_sheet(sheet: Sheet, positions: Floats, row: int) -> tuple[float, float]:
    return sheet.x + positions[row, 0] * sheet.tile, sheet.y + positions[row, 1] * sheet.tile


@kernel
def _reserve(taken: Floats, signs: Floats, used: int, kind: int, x: float, y: float, index: int) -> int:
    """List a sign after the `used` ones, if it overlaps none of them. Returns how many there then are."""
    place = (x - BADGE, y - BADGE, (4 if kind == FALL else 2) * BADGE, 2 * BADGE)
    if in_the_way(taken, used, place) >= 0:
        return used
    sign = (float(kind), x, y, float(index))
    for column in range(4):
        taken[used, column], signs[used, column] = place[column], sign[column]
    return used + 1


@kernel
def _draw_route(pen: Pen, sheet: Sheet, route: Floats, first: int, index: int) -> None:
    """Dots from the route's point `first` on, spaced from its end so that they hold still."""
    last_x = last_y = math.inf
    for point in range(len(route) - 1, first - 1, -1):
        x, y = _on_sheet(sheet, route, point)
        if max(abs(x - last_x), abs(y - last_y)) >= DOT_GAP and _is_inside(sheet, x, y):
            mark(pen, Shape.DISC, x, y, 1.7, (colour_of(index), 0.9), 0.0, 0.0)
            last_x, last_y = x, y


@kernel
def _is_inside(sheet: Sheet, x: float, y: float) -> bool:
    left, top, width, height = sheet.window
    return left + 2 <= x <= left + width - 2 and top + 2 <= y <= top + height - 2


@kernel
def _draw_sign(pen: Pen, kind: int, x: float, y: float, angle: float, index: int) -> None:
    """`index` says whose it is, if it is a past self's."""
    if kind == YOU:
        arc(pen, x, y, 21.0, 0.0, angle - 0.5, 1.0, (WHITE, 0.2))
        ahead_x, ahead_y = x + 6 * math.sin(angle), y - 6 * math.cos(angle)
        mark(pen, Shape.TRIANGLE, ahead_x, ahead_y, 8.0, (INK, 0.9), angle, 0.0)
        mark(pen, Shape.DISC, x, y, 6.0, (INK, 0.9), 0.0, 0.0)
        mark(pen, Shape.TRIANGLE, ahead_x, ahead_y, 5.0, (WHITE, 1.0), angle, 0.0)
        mark(pen, Shape.DISC, x, y, 4.5, (WHITE, 1.0), 0.0, 0.0)
    elif kind == PAST_SELF:
        draw_badge(pen, index, x, y, BADGE, True, 1.0)
    elif kind == ROUTE:
        for dot in range(-1, 2):
            mark(pen, Shape.DISC, x + DOT_GAP * dot, y, 1.7, (colour_of(index), 0.9), 0.0, 0.0)
    elif kind == FALL:
        width = numeral_width(pen, index + 1)
        box(pen, (x - 7, y - 7, width + 16, 14.0), (INK, 0.8), 4.0, 0.0)
        mark(pen, Shape.CROSS, x, y, 6.0, (colour_of(index), 1.0), 0.0, 0.0)
        numeral(pen, index + 1, x + 7 + width / 2, y, (BONE, 1.0))
    elif kind == EXIT:
        _draw_edged(pen, Shape.ARROW, x, y, 8.0, GREEN, angle)
    elif kind == RELIC:
        _draw_edged(pen, Shape.STAR, x, y, 7.0, GOLD, 0.0)
    else:
        mark(pen, Shape.DIAMOND, x, y, 8.0, (INK, 0.8), 0.0, 0.0)
        mark(pen, Shape.DIAMOND, x, y, 6.5, (GOLD, 1.0), 0.0, 0.0 if kind == PRESSED_PLATE else 1.5)


@kernel
def _draw_edged(
    pen: Pen, shape: Shape, x: float, y: float, radius: float, colour: Colour, angle: float
) -> None:
    mark(pen, Shape.DISC, x, y, radius + 1.5, (INK, 0.75), 0.0, 0.0)
    mark(pen, shape, x, y, radius, (colour, 1.0), angle, 0.0)
