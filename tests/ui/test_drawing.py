"""Shapes as the shader draws them, held against geometry."""

import math

import numpy as np
import pytest

from engine.platform.offscreen import offscreen_context
from engine.scene.overlay import Shape, joined
from engine.ui.audience import audience
from engine.ui.canvas import Canvas, TextStyle
from engine.ui.loading import loading_screen

SIZE = (480, 360)  # two units to a pixel
WHITE, BLACK = (1, 1, 1), (0, 0, 0)
STYLE = TextStyle(80, 500, WHITE, shadow=0)


@pytest.fixture(scope="module")
def develop():
    """From overlays to how white each pixel is, from 0 to 1."""
    with offscreen_context():
        from engine.render.device import Owner
        from engine.render.passes.overlay import OverlayPass
        from engine.render.targets import Picture

        overlay_pass, target = OverlayPass(Owner()), Picture(Owner(), SIZE)

        def develop(*overlays):
            black = Canvas(SIZE)
            black.fill(BLACK)
            overlay_pass.draw(target, joined(black.overlay(), *overlays))
            return target.read()[..., 0] / 255

        yield develop


def drawn(draw):
    canvas = Canvas(SIZE)
    draw(canvas)
    return canvas.overlay()


def centre(picture):
    """Of the ink, in units."""
    rows, columns = np.indices(picture.shape) + 0.5
    return tuple(2 * (each * picture).sum() / picture.sum() for each in (columns, rows))


STAR = 5 * 100 * 45 * math.sin(math.pi / 5)


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda canvas: canvas.box((101, 101, 200, 100), WHITE), 200 * 100),
        (lambda canvas: canvas.box((101, 101, 200, 100), WHITE, rounding=40), 20000 - (4 - math.pi) * 1600),
        (lambda canvas: canvas.box((100, 100, 200, 100), WHITE, outline=10), 20000 - 180 * 80),
        (lambda canvas: canvas.box((100, 100, 400, 1), WHITE), 400),
        (lambda canvas: canvas.gradient((100, 100, 200, 100), WHITE, 1, 0), 10000),
        (lambda canvas: canvas.wash((100, 100, 200, 100), WHITE, 1, 0.5), 15000),
        (lambda canvas: canvas.line(100, 100, 400, 500, 10, WHITE), 5000 + 25 * math.pi),
        (lambda canvas: canvas.mark(Shape.DISC, 300, 300, 100, WHITE), math.pi * 1e4),
        (lambda canvas: canvas.mark(Shape.DIAMOND, 300, 300, 100, WHITE, angle=0.3), 2e4),
        (lambda canvas: canvas.mark(Shape.TRIANGLE, 300, 300, 100, WHITE, angle=2), 0.75 * 3**0.5 * 1e4),
        (lambda canvas: canvas.mark(Shape.STAR, 300, 300, 100, WHITE), STAR),
        (lambda canvas: canvas.arc(300, 300, 100, 20, 1, 4, WHITE), 2 * (100**2 - 80**2)),
        (lambda canvas: canvas.arc(300, 300, 100, 20, 1, math.tau, WHITE), math.pi * (100**2 - 80**2)),
    ],
)
def test_a_shape_covers_its_area(develop, draw, area):
    assert 4 * develop(drawn(draw)).sum() == pytest.approx(area, rel=0.015)


def test_a_slanted_edge_is_smooth(develop):
    row = develop(drawn(lambda canvas: canvas.line(100, 100, 800, 130, 10, WHITE)))[55]
    assert len(np.unique(row)) > 20


def test_angles_run_clockwise_from_up(develop):
    x, y = centre(develop(drawn(lambda canvas: canvas.arc(300, 300, 100, 10, 0, math.pi / 2, WHITE))))
    assert x - 300 == pytest.approx(300 - y, abs=1) == pytest.approx(95 * 2 / math.pi, abs=1.5)
    arrow = develop(
        drawn(lambda canvas: canvas.mark(Shape.TRIANGLE, 300, 300, 100, WHITE, angle=math.pi / 2))
    )
    assert (arrow[150, 190], arrow[150, 110]) == (1, 0)


def everything(canvas):
    canvas.wash((0, 0, 300, 50), WHITE, 1, 0)
    canvas.gradient((0, 60, 300, 50), WHITE, 1, 0)
    canvas.line(10, 150, 200, 250, 8, WHITE)
    canvas.arc(300, 300, 80, 20, 0.5, 2, WHITE)
    canvas.marks(Shape.ARROW, np.array([(100, 400), (200, 400)]), [30, 40], WHITE, angle=[1, 2])
    with canvas.faded(0.5, 20, 10), canvas.clipped((20, 500, 100, 100)):
        canvas.boxes(np.array([(60, 520, 200, 30)]), WHITE)


def test_a_right_to_left_audience_sees_the_mirror_image(develop):
    usual = develop(drawn(everything))
    audience.language = "he"
    assert np.abs(develop(drawn(everything))[:, ::-1] - usual).max() < 0.02

    def unmirrored(canvas):
        with canvas.unmirrored():
            everything(canvas)

    assert np.array_equal(develop(drawn(unmirrored)), usual)


def test_a_clip_moves_and_fades_with_its_group(develop):
    picture = develop(drawn(everything))[245:]
    assert 4 * picture.sum() == pytest.approx(0.5 * 60 * 30, rel=0.01)
    assert centre(picture) == pytest.approx((110, 545 - 490), abs=0.1)


def test_mirrored_text_moves_but_reads_the_same(develop):
    def ink():
        picture = develop(drawn(lambda canvas: canvas.text("Rq7", 100, 200, STYLE)))
        columns = np.flatnonzero(picture.any(axis=0))
        return columns[0], columns[-1], picture[:, columns[0] : columns[-1]]

    start, _, usual = ink()
    audience.language = "he"
    _, end, mirrored = ink()
    assert (start, end) == pytest.approx((50, 430), abs=4)
    assert np.array_equal(usual, mirrored)


def test_an_overlay_outlasts_the_atlas_growing_and_being_replaced(develop):
    first = drawn(lambda canvas: canvas.text("Kept", 100, 200, STYLE))
    before = develop(first)
    for size in range(700, 800, 10):
        letters = drawn(
            lambda canvas, size=size: canvas.text("WMQGODHNBRSU", 0, 600, STYLE._replace(size=size))
        )
        assert develop(letters).sum() > 5000
    assert letters.atlas is not first.atlas
    later = drawn(lambda canvas: canvas.text("Kept", 100, 400, STYLE))
    assert np.array_equal(develop(first, later), before + np.roll(before, 100, axis=0))


def test_digits_for_kernels_look_like_written_ones(develop):
    def by_rows(canvas):
        quads, width = canvas.digits(STYLE)
        rows = quads[[4, 2]]
        rows[:, :2] += (50, 100), (50 + round(width), 100)
        canvas.add(rows)

    written = drawn(lambda canvas: canvas.text("42", 100, 200, STYLE._replace(tabular=True)))
    assert np.array_equal(develop(drawn(by_rows)), develop(written))


def test_the_loading_screen_shows_how_far_it_is(develop):
    tips = [develop(loading_screen(SIZE, "House", share, False))[185].argmax() for share in (0.25, 0.75)]
    assert tips == pytest.approx([240 - 47.5, 240 + 47.5], abs=3)
