"""Captions for made-up soundscapes. The listener stands at the origin; north is -z."""

import math

import numpy as np
import pytest

from engine.scene.overlay import ANGLE, OPACITY, SHAPE, WIDTH, Shape
from engine.scene.sound import CUE, UNPLACED, Soundscape
from engine.ui.audience import audience
from engine.ui.canvas import Canvas
from engine.ui.captions import ROWS, Caption, Captions

NAMES = ("shot", "roar", "groan", "drag", "bump", "wind", "drip")
NORTH, EAST = (0, 0, -1), (1, 0, 0)


@pytest.fixture
def captions(monkeypatch):
    monkeypatch.setattr(audience, "captions", True)
    table = [Caption(name, [sound], name == "bump", name == "shot") for sound, name in enumerate(NAMES)]
    return Captions(table, len(NAMES) + 1, str)


def hear(captions, *sounds, ticks=1, gain=1.0, renumbered=False):
    """Each sound is a name and a place (x, z), or None for no place."""
    places = np.array(
        [(place[0], 0, place[1]) if place else (0, 0, 0) for _, place in sounds] + [(0, 0, 0)] * 4
    )
    cues = [
        (NAMES.index(name), row if place else UNPLACED, 0, gain, 1)
        for row, (name, place) in enumerate(sounds)
    ]
    for _ in range(ticks):
        captions.hear(
            Soundscape((), np.array(cues, CUE), places.astype(np.float32), hearing=20, renumbered=renumbered)
        )


def quads(captions, forward=NORTH):
    canvas = Canvas((960, 720))
    captions.draw(canvas, np.array(forward), 20, 600, 230)
    return canvas.overlay().quads


def arrow(captions, forward=NORTH):
    drawn = quads(captions, forward)
    (angle,) = drawn[drawn[:, SHAPE] == Shape.ARROW, ANGLE]
    return round(math.degrees(angle)) % 360


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_arrow_is_relative_to_the_camera_and_never_mirrored(captions, monkeypatch, language):
    monkeypatch.setattr(audience, "language", language)
    hear(captions, ("groan", (5, 0)))
    assert [arrow(captions, forward) for forward in (NORTH, EAST, (0, 0, 1), (-1, 0, 0))] == [90, 0, 270, 180]


@pytest.mark.parametrize(("distance", "bars"), [(2, 3), (7, 2), (19, 1)])
def test_bars_tell_how_near(captions, distance, bars):
    hear(captions, ("groan", (0, distance)))
    drawn = quads(captions)
    assert ((drawn[:, SHAPE] == Shape.BOX) & (drawn[:, WIDTH] < 5) & (drawn[:, OPACITY] == 1)).sum() == bars


def test_only_what_is_heard_is_captioned(captions):
    hear(captions, ("groan", (20.1, 0)), ("bump", None))
    hear(captions, ("roar", (1, 0)), gain=0.0)
    assert captions.phrases == []
    hear(captions, ("groan", (19.9, 0)), ("wind", None))
    assert captions.phrases == ["groan", "wind"]


def test_a_caption_lingers_and_then_goes(captions):
    hear(captions, ("groan", (5, 0)))
    hear(captions, ticks=120)
    assert captions.phrases == ["groan"]
    hear(captions, ticks=60)
    assert captions.phrases == []


def test_a_new_life_clears_them(captions):
    hear(captions, ("groan", (5, 0)))
    hear(captions, renumbered=True)
    assert captions.phrases == []


def test_a_horde_is_one_row_whose_arrow_keeps_to_one_source_until_another_is_clearly_nearer(captions):
    hear(captions, ("drag", (5, 0)), ("drag", (0, 9)))
    hear(captions, ("drag", (5, 0)), ("drag", (0, 4.8)), ticks=200)
    assert (captions.phrases, arrow(captions)) == (["drag"], 90)
    hear(captions, ("drag", (5, 0)), ("drag", (0, 3)))
    assert arrow(captions) == 180


def test_what_matters_more_takes_the_row_of_what_matters_least_once_that_has_been_read(captions):
    lesser = [(name, (5, 0)) for name in NAMES[-ROWS:]]
    hear(captions, *lesser)
    hear(captions, *lesser, ("roar", (9, 0)), ticks=30)
    assert captions.phrases == ["drag", "bump", "wind", "drip"]
    hear(captions, *lesser, ("roar", (9, 0)), ticks=90)
    assert captions.phrases == ["drag", "bump", "wind", "roar"]


def test_what_is_urgent_does_not_wait(captions):
    hear(captions, *((name, (5, 0)) for name in NAMES[-ROWS:]))
    hear(captions, ("shot", (9, 0)))
    assert captions.phrases == ["drag", "bump", "wind", "shot"]


def test_nothing_is_drawn_unless_the_audience_wants_it(captions, monkeypatch):
    hear(captions, ("groan", (5, 0)))
    monkeypatch.setattr(audience, "captions", False)
    assert not len(quads(captions))
