"""Writing that is tied to places on the board: `<text>` layers, and the numbers that `<popup>` floats up."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.rules.vocabulary.looks import Text
from engine.rules.world import World
from engine.scene.scene import Camera
from engine.ui.canvas import CENTRE, Canvas, Colour, TextStyle
from engine.ui.phrasebook import number
from game.arcade.wording import Translations

POPUP_SECONDS, POPUP_RISE = 0.9, 44.0
_POPUP = TextStyle(21, 800, (1, 1, 1), shadow=0.9)


class Popup(NamedTuple):
    """A number that is floating up."""

    value: float
    colour: Colour
    place: Floats  # in the world
    born: float  # seconds


def on_screen(points: Floats, camera: Camera, size: tuple[float, float]) -> Floats:
    """Rows of x and y from the top left of a picture of that size, and of the distance ahead."""
    clip = points @ camera.world_to_clip[:, :3].T + camera.world_to_clip[:, 3]
    ahead = np.maximum(clip[:, 3:], 1e-6)
    return np.hstack(((clip[:, :2] / ahead * (0.5, -0.5) + 0.5) * size, ahead))


def draw_texts(
    canvas: Canvas,
    camera: Camera,
    world: World,
    layer: Text,
    translate: Translations,
    transforms: Floats,
    rows: Ints,
) -> None:
    """One layer's instances. `rows` are their entities' in the table, or -1 for one that has gone."""
    spots = on_screen(transforms[:, :, 3], camera, (canvas.width, canvas.height))
    a_metre = canvas.height / 2 / math.tan(math.radians(camera.vertical_fov / 2))
    heights = np.linalg.norm(transforms[:, :, 1], axis=1) * a_metre / spots[:, 2]
    for (x, y, _), height, row in zip(spots.tolist(), heights.tolist(), rows.tolist(), strict=True):
        if row >= 0 and height >= 4 and abs(x) + abs(y) < 1e5:
            # Each size draws its own glyphs, so there are few sizes.
            style = TextStyle(round(1.15 ** round(math.log(min(height, 120), 1.15))), 700, layer.colour)
            canvas.text(translate(world.say(layer.says, row)), x, style.baseline(y), style, CENTRE)


def draw_popups(canvas: Canvas, camera: Camera, popups: Iterable[Popup], time: float) -> None:
    """Those that have not yet faded."""
    for popup in popups:
        if (left := 1 - max(time - popup.born, 0) / POPUP_SECONDS) > 0:
            x, y, _ = on_screen(popup.place[None], camera, (canvas.width, canvas.height))[0].tolist()
            style, rise = _POPUP._replace(colour=popup.colour), POPUP_RISE * (1 - left * left)
            canvas.text(number(popup.value, "+,.0f"), x, y - rise, style, CENTRE, min(3 * left, 1))
