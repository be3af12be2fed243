"""Signs. Their letters are flat shapes cut from the font, so that any text in any script is sharp from any distance."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import uharfbuzz

from engine.assets.polygons import triangulate
from engine.core.arrays import Floats
from engine.core.errand import rest_if_due
from engine.ui.shaping import SANS, Cut, font_file, shaped
from game.city.plan.kinds import Feature
from game.city.plan.sector import Sign
from game.city.view.townscape.frontage import Fitting
from game.city.view.townscape.kit import KIT_VERTEX, NOTHING, Dye, Shape, kit_of
from game.city.view.townscape.layers import Layer
from game.city.view.townscape.looks import Look, colour, look_of
from game.city.view.townscape.site import Site
from game.city.view.townscape.stamps import CLOSE, WITHIN_SIGHT, Spot, Stamps

CUT = Cut(600)
INK = Look(paint=colour("#20305c"))
POST_BOARD = 0.8  # metres: the height of a signpost's board
LARGE = 0.65  # signs this high are lettered in the middle distance too
LINE_PITCH, FIRST_LINE = 1.2, 1.35  # in ems; and how much larger the first line is
_ARROW = np.array(((-0.5, -0.12), (0, -0.12), (0, -0.4), (0.5, 0), (0, 0.4), (0, 0.12), (-0.5, 0.12)))


class _Pen:
    """Gathers a glyph's contours as polygons."""

    def __init__(self) -> None:
        self.contours: list[list[tuple[float, float]]] = []

    def moveTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self.contours.append([point])

    def lineTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self.contours[-1].append(point)

    def curveTo(self, *points: tuple[float, float]) -> None:  # noqa: N802
        start, end = self.contours[-1][-1], points[-1]
        weights = [math.comb(len(points), index) for index in range(len(points) + 1)]
        middle = tuple(np.dot(weights, (start, *points)) / sum(weights))
        is_long = abs(end[0] - start[0]) + abs(end[1] - start[1]) > 110  # of 1,000 units to the em
        self.contours[-1] += [middle, end] if is_long else [end]

    qCurveTo = curveTo  # noqa: N815

    def closePath(self) -> None:  # noqa: N802
        if self.contours[-1][0] == self.contours[-1][-1]:
            self.contours[-1].pop()


@cache
def _font() -> uharfbuzz.Font:
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font_file(SANS))))
    font.set_variations({"wght": CUT.weight})
    return font


def _area(ring: Floats) -> float:
    return float(np.sum(ring[:, 0] * np.roll(ring[:, 1], -1) - ring[:, 1] * np.roll(ring[:, 0], -1)) / 2)


def _cut_out(rings: Sequence[Floats]) -> Shape:
    """Anticlockwise rings are outlines, and the others are holes in the outline that bounds them."""
    rest_if_due()
    ordered = [
        ring
        for outer in rings
        if _area(outer) > 0
        for ring in (outer, *(hole for hole in rings if _area(hole) < 0 and _bounds(outer, hole)))
    ]
    if not ordered:
        return NOTHING
    vertices = np.zeros(sum(map(len, ordered)), KIT_VERTEX)
    vertices["position"][:, :2], vertices["normal"] = np.vstack(ordered), (0, 0, 127)
    vertices["layer"], vertices["dye"], vertices["tint"], vertices["openness"] = (
        Layer.PLAIN,
        Dye.PAINT,
        128,
        255,
    )
    counts, holes = np.array([len(ring) for ring in ordered]), np.array([_area(ring) < 0 for ring in ordered])
    return Shape(vertices, triangulate(vertices["position"].astype(float), counts, holes))


def _bounds(outer: Floats, inner: Floats) -> bool:
    return bool((outer.min(0) <= inner.min(0)).all() and (inner.max(0) <= outer.max(0)).all())


@lru_cache(maxsize=1024)
def glyph_shape(number: int) -> Shape:
    """In ems, from where the pen is on the baseline."""
    pen = _Pen()
    _font().draw_glyph_with_pen(number, pen)
    return _cut_out(
        [np.array(contour[::-1]) / _font().face.upem for contour in pen.contours if len(contour) > 2]
    )


@cache
def _arrows() -> dict[str, Shape]:
    return {"right": _cut_out([_ARROW]), "left": _cut_out([-_ARROW])}


def put_up_signs(site: Site, boards: Sequence[Fitting], signs: Sequence[Sign]) -> Stamps:
    """Put up the boards, and return their letters."""
    numbers = {
        glyph[0]
        for board in boards
        for line in signs[board.variant].lines
        for glyph in shaped(line, CUT).glyphs
    }
    shapes = {str(number): glyph_shape(number) for number in sorted(numbers)}
    shapes |= _arrows()
    letters = Stamps(kit_of({name: (shape, shape, NOTHING, shape) for name, shape in shapes.items()}))
    for letters.cell, (kind, spot, width, height, _, _, variant) in enumerate(boards):
        site.work_at(spot.x, spot.z)
        look, faces = look_of(site.quarter, variant), [spot]
        if kind == Feature.SIGNPOST:
            site.put("post", spot, look, (1, height / 2.8, 1))
            faces = [spot.turned(turn).moved(0, height - POST_BOARD, 0.03) for turn in (0, 2)]
            height = POST_BOARD
        for face, way in zip(faces, (1, -1), strict=False):
            site.put("board", face, look, (width, height, 1))
            sign = signs[variant]
            _letter(letters, face.moved(0, height / 2, 0.072), sign.lines, sign.arrow * way, (width, height))
    return letters


def _letter(
    letters: Stamps, middle: Spot, lines: Sequence[str], arrow: int, board: tuple[float, float]
) -> None:
    """Lines as large as will fit, each centred."""
    width, height = board[0] * 0.86, board[1] * 0.8
    levels = WITHIN_SIGHT if board[1] >= LARGE else CLOSE
    if arrow:
        size = min(width / 5, height)
        letters.put(
            "right" if arrow > 0 else "left",
            middle.moved(arrow * (width - size) / 2),
            INK,
            (size, size, 1),
            levels,
        )
        middle, width = middle.moved(-arrow * size * 0.6), width - size * 1.2
    shares = [FIRST_LINE, *[1.0] * (len(lines) - 1)]
    y = height / 2
    for text, share in zip(lines, shares, strict=False):
        line, pitch = shaped(text, CUT), height * share / sum(shares)
        em = min(pitch / LINE_PITCH * 1.12, width / max(line.width, 0.1))
        start, y = middle.moved(-line.width * em / 2, y - pitch / 2 - em * 0.29), y - pitch
        for number, right, up in line.glyphs:
            letters.put(str(number), start.moved(right * em, up * em), INK, (em, em, 1), levels)
