"""Kernels must draw what the canvas's own methods do."""

import numpy as np
import pytest

from engine.scene.overlay import Shape
from engine.ui import sketch
from engine.ui.audience import audience
from engine.ui.canvas import CENTRE, Canvas

RED = (1.0, 0.2, 0.1)


@pytest.fixture(params=["en", "he"])
def canvases(request, monkeypatch):
    monkeypatch.setattr(audience, "language", request.param)
    return Canvas((1920, 1080)), Canvas((1920, 1080))


def test_shapes_are_the_canvases_own(canvases):
    def shapes(pen):
        sketch.box(pen, (10.0, 20.0, 30.0, 40.0), (RED, 0.5), 3.0, 1.0)
        sketch.mark(pen, Shape.ARROW, 100.0, 50.0, 8.0, (RED, 1.0), 0.7, 0.0)
        sketch.arc(pen, 60.0, 70.0, 12.0, 2.0, 0.5, 2.0, (RED, 0.25))

    sketched, direct = canvases
    sketch.Sketcher().draw(sketched, shapes)
    direct.box((10, 20, 30, 40), RED, 0.5, rounding=3, outline=1)
    direct.mark(Shape.ARROW, 100, 50, 8, RED, angle=0.7)
    direct.arc(60, 70, 12, 2, 0.5, 2, RED, 0.25)
    np.testing.assert_allclose(sketched.overlay().quads, direct.overlay().quads, atol=1e-3)


@pytest.mark.parametrize("value", [0, 7, 10, 1478])
def test_a_numeral_is_the_text_of_its_number(canvases, value):
    sketched, direct = canvases
    style = sketch.NUMERALS._replace(colour=RED, tabular=True, shadow=0)
    sketch.Sketcher().draw(sketched, sketch.numeral, value, 200.0, 100.0, (RED, 1.0))
    direct.text(str(value), 200, style.baseline(100), style, CENTRE)
    drawn, written = sketched.overlay().quads[::-1], direct.overlay().quads
    np.testing.assert_allclose(drawn[:, :2], written[:, :2], atol=1)
    pixels = direct.overlay().atlas.pixels
    ink = [
        [pixels[y : y + h, x : x + w].sum() for x, y, w, h in each[:, 4:8].astype(int)]
        for each in (drawn, written)
    ]
    np.testing.assert_allclose(*ink, rtol=0.03)
    np.testing.assert_array_equal(drawn[:, 8:], written[:, 8:])


def test_shapes_past_the_limit_are_dropped():
    def many(pen):
        for x in range(10):
            sketch.box(pen, (float(x), 0.0, 1.0, 1.0), (RED, 1.0), 0.0, 0.0)

    canvas = Canvas((960, 720))
    sketch.Sketcher(most_shapes=3).draw(canvas, many)
    assert canvas.overlay().quads[:, 0].tolist() == [0, 1, 2]
