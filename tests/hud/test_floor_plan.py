"""The floor plan's boxes, painted into a picture and held against the tiles."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from engine.scene.overlay import BOX, COLOUR, OUTLINE
from engine.ui.canvas import Canvas
from engine.ui.sketch import Sketcher
from game.house.view.hud.floor_plan import INKS, MASONRY, WALL_LINE, Sheet, draw_floor_plan

TILE, SIDE = 10, 200


def drawn(inks, seen, window, corner):
    canvas = Canvas((960, 720))
    sheet = Sheet(tuple(map(float, window)), *map(float, corner), float(TILE))
    Sketcher(30_000).draw(canvas, draw_floor_plan, sheet, inks, seen)
    return canvas.overlay().quads


def painted(quads):
    picture = np.zeros((SIDE, SIDE, 3))
    for quad in quads[quads[:, OUTLINE] == 0]:
        x, y, width, height = quad[BOX].round().astype(int)
        picture[y : y + height, x : x + width] = quad[COLOUR]
    return picture


@given(arrays(np.uint8, (7, 9), elements=st.integers(1, 6)), arrays(np.bool_, (7, 9), fill=st.just(True)))
def test_seen_tiles_have_their_ink_and_walls_a_line_where_they_meet_other_seen_tiles(inks, seen):
    picture, shown = painted(drawn(inks, seen, (0, 0, SIDE, SIDE), (20, 30)))[30:100, 20:110], inks * seen
    np.testing.assert_allclose(picture[5::TILE, 5::TILE], INKS[shown], atol=1e-6)
    for tiles, pixels in ((shown, picture), (shown.T, picture.swapaxes(0, 1))):
        above, below = tiles[:-1], tiles[1:]
        has_line = ((above == MASONRY) != (below == MASONRY)) & (above > 0) & (below > 0)
        np.testing.assert_array_equal(
            np.isclose(pixels[TILE::TILE, 5::TILE], WALL_LINE).all(axis=2), has_line
        )


def test_a_huge_house_is_cut_to_the_window():
    inks = np.random.default_rng(1).integers(1, 7, (512, 512), np.uint8)
    quads = drawn(inks, np.ones((512, 512), bool), (40, 50, 100, 80), (-2003, -3007))
    assert len(quads) < 400
    rows, columns = np.nonzero(painted(quads).any(axis=2))
    assert (columns.min(), columns.max(), rows.min(), rows.max(), len(rows)) == (40, 139, 50, 129, 8000)
