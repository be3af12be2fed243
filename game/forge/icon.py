"""The window's icon: a runner in the lantern's amber, and the two afterimages that follow."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFilter

from engine.core.files import asset_path
from engine.ui.theme import AMBER, INK, SPECTRE

_SIDE, _FINE = 64, 12  # pixels, and how many times larger it is drawn
_HEAD = (45.5, 13.5)
_LIMBS = (  # each is its width, and then its joints
    (8.0, (42, 23.5), (37, 35)),
    (4.6, (43, 23), (49, 31), (56, 27)),
    (4.6, (41, 22), (32, 23), (28, 30)),
    (5.6, (37, 35), (47, 42), (45, 54)),
    (5.6, (37, 35), (33, 45), (23, 49)),
)
_FIGURES = ((-20, SPECTRE, 0.3), (-10, SPECTRE, 0.62), (0, AMBER, 1.0))  # how far behind, colour, strength


def build(names: Sequence[str]) -> None:
    """Write `textures/icon.png`, which is this group's only recipe."""
    size = (_SIDE * _FINE,) * 2
    icon = Image.new("RGB", size, _bytes(INK))
    for behind, colour, strength in _FIGURES:
        glow = _runner(behind, 0).filter(ImageFilter.GaussianBlur(5 * _FINE))
        icon.paste(_bytes(colour), mask=glow.point(lambda level: level * 0.3))
        icon.paste(_bytes(INK), mask=_runner(behind, 2))
        icon.paste(_bytes(colour, strength), mask=_runner(behind, 0))
    tile = Image.new("L", size)
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, *size), 12 * _FINE, fill=255)
    icon.putalpha(tile)
    icon.reduce(_FINE).save(asset_path("textures", "icon.png"), optimize=True)


def _runner(behind: float, outline: float) -> Image.Image:
    mask = Image.new("L", (_SIDE * _FINE,) * 2)
    draw = ImageDraw.Draw(mask)
    for width, *joints in ((10.5, _HEAD), *_LIMBS):
        points = [((x + behind) * _FINE, y * _FINE) for x, y in joints]
        thickness = round((width + outline) * _FINE)
        draw.line(points, 255, thickness)
        for point in points:
            draw.circle(point, thickness / 2, 255)
    return mask


def _bytes(colour: Sequence[float], strength: float = 1.0) -> tuple[int, ...]:
    return tuple(round(255 * strength * part) for part in colour)
