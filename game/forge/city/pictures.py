"""Paints the atlas of things that do not repeat: joinery for the middle distance, rugs, wares and visions."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from game.forge.city.stonework import pebbled
from game.forge.furniture.paint import rugs, scenes
from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, Pair, from_middle, mix, ramp, rgb

SIDE, ACROSS, GUTTER = 1020, 5, 5
CELL = SIDE // ACROSS


def _edge(canvas: Canvas, columns: int = 1, rows: int = 1) -> Floats:
    """How far each pixel is from the border of its panel."""
    width, height = canvas.size[0] / columns, canvas.size[1] / rows
    return np.minimum(
        width / 2 - abs(from_middle(canvas.x, width)), height / 2 - abs(from_middle(canvas.y, height))
    )


def curtains(canvas: Canvas) -> None:
    """A room as it is when lit. By day its tint makes it dark."""
    aside = abs(canvas.x - 0.5) - 0.1 - 0.28 * (1 - canvas.y) ** 0.7
    canvas.fill(mix("#ffffff", "#a88868", np.hypot(canvas.x - 0.5, canvas.y - 0.3)))
    canvas.paint(ramp(aside, 0, 0.02), mix("#96603c", "#d8a878", 0.5 + 0.5 * np.sin(aside * 75)))


def glazing(canvas: Canvas) -> None:
    """The same behind glazing bars."""
    curtains(canvas)
    canvas.paint(ramp(_edge(canvas, 2, 3), 0.022, 0.012), "#201810")


def louvres(canvas: Canvas) -> None:
    """One leaf of a shutter."""
    slat = canvas.y % 0.07 / 0.07
    canvas.fill(mix("#e0dcd4", "#484440", ramp(slat, 0.35, 1.0)), height=-0.006 * slat)
    canvas.paint(
        ramp(_edge(canvas, 1, 2), 0.06, 0.05), mix("#b0aaa0", "#e0dcd4", materials.grain(canvas, True)), 0.003
    )
    materials.soil(canvas, 0.5)


def lattice(canvas: Canvas) -> None:
    """Turned woodwork, with darkness behind."""
    slant = np.minimum(
        abs(from_middle(canvas.x + canvas.y, 0.125)), abs(from_middle(canvas.x - canvas.y, 0.125))
    )
    canvas.fill("#282420")
    canvas.paint(np.maximum(ramp(slant, 0.026, 0.018), ramp(_edge(canvas), 0.07, 0.06)), "#d4ccc0", 0.004)


def fretwork(canvas: Canvas) -> None:
    """The same as it is lit from within."""
    lattice(canvas)
    canvas.colour[:] = mix("#fff0d8", "#40342a", canvas.height / 0.004)


def panels(canvas: Canvas) -> None:
    """A panelled leaf, with a carved star in each panel."""
    inset = _edge(canvas, 1, 3)
    canvas.fill(
        mix("#a09a90", "#e4ded4", materials.grain(canvas, True)),
        height=0.004 * ramp(abs(inset - 0.1), 0, 0.03),
    )
    canvas.stain(ramp(abs(inset - 0.09), 0.022, 0.004), "#707070")
    middles = [(canvas.size[0] / 2, canvas.size[1] * (row + 0.5) / 3) for row in range(3)]
    canvas.height += 0.005 * canvas.shapes(motifs.repeated(motifs.rosette(8), middles, 0.13))
    canvas.stain(ramp(canvas.y + 0.08 * canvas.noise(0.03, 0.4), 0.45, 0) * 0.7, "#9c8c78")


def faience(canvas: Canvas) -> None:
    """Four glazed tiles, in cobalt and turquoise."""
    middles = [(x, y) for x in (0.25, 0.75) for y in (0.25, 0.75)]
    corners = [(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1)]
    canvas.fill("#e4e0d0")
    for places, petals, radius, colour in (
        (corners, 8, 0.17, "#2c9498"),
        (middles, 8, 0.21, "#24448c"),
        (middles, 4, 0.08, "#dcac3c"),
    ):
        canvas.paint(canvas.shapes(motifs.repeated(motifs.rosette(petals, 0.36), places, radius)), colour)
    canvas.paint(ramp(_edge(canvas, 2, 2), 0.008, 0.003), "#8c8878", height=-0.002)


def heap(canvas: Canvas, dark: str, light: str, across: int, up: int) -> None:
    """Round things packed together."""
    things = pebbled(canvas, across, up, 0.0)
    bulge = np.sqrt(np.clip(things.inset * max(across, up) * 2.4, 0, 1))
    canvas.fill(mix(dark, light, things.vary(canvas) * 0.6 + 0.4 * bulge), height=0.018 * bulge)
    canvas.shade(0.25 + 0.8 * bulge)


def shelves(canvas: Canvas) -> None:
    """The back of a shop, with rows of jars."""
    canvas.fill(mix("#30241c", "#68503c", canvas.y % 0.2 * -5 + 1))
    places = materials.courses(canvas, (1 / 11, 0.2), stagger=0.4)
    up = canvas.y % 0.2 - 0.02
    girth = 0.036 * np.sin(np.clip(up / (0.09 + 0.06 * places.vary(canvas)), 0, 1) * 2.4 + 0.6) * (up < 0.14)
    aside = abs(from_middle(canvas.x + canvas.y // 0.2 * 0.4 / 11, 1 / 11))
    colours = np.array(
        [rgb(each) for each in ("#c08050", "#d8c8a0", "#4878a0", "#c8a040", "#a04030", "#588868")]
    )
    jars = colours[(places.vary(canvas) * len(colours)).astype(int)] * (1 - aside * 14)[..., None]
    canvas.paint(ramp(girth - aside, 0.004, 0.009), jars)
    canvas.paint(up < 0, "#a88458")


def wicker(canvas: Canvas) -> None:
    """Withies woven over ribs."""
    row, share = np.divmod(canvas.y * 36, 1)
    swell = np.sin(share * np.pi) ** 0.5 * (0.72 + 0.28 * np.cos(np.pi * (canvas.x * 36 + row)))
    canvas.fill(mix("#785430", "#e8c88c", swell + 0.08 * canvas.noise(0.2, 0.02)), height=0.003 * swell)


def block_face(canvas: Canvas) -> None:
    """The left half of a stone in the quarry's walls: a rough boss within a chiselled margin, and half a joint."""
    inset = np.minimum(canvas.x, 0.25 - abs(canvas.y - 0.25)) + 0.002 * canvas.noise(0.1)
    boss, rough = ramp(inset, 0.04, 0.065), canvas.noise(0.16, smoothness=1.05)
    canvas.fill(
        mix("#d0c0a0", "#f4ead4", 0.55 + 0.2 * canvas.noise(0.12)), height=boss * (0.007 + 0.003 * rough)
    )
    canvas.shade(1 + 0.3 * canvas.normals()[..., 1] - 0.05 * (1 - boss) * np.sin((canvas.x + canvas.y) * 420))
    canvas.paint(ramp(inset, 0.02, 0.004) * 0.85, "#6c5c48", height=-0.002)


def rug(canvas: Canvas, field: str, border: str, petals: int) -> None:
    """A quarter of a rug, as bright as when it was woven."""
    rugs.rug(canvas, field, border, petals)
    canvas.colour[:] = (canvas.colour * 1.4) ** 0.85


def dial(canvas: Canvas) -> None:
    """The face of the Tower of Hours: a sun among twelve stars."""
    radius = np.hypot(canvas.x - 0.5, canvas.y - 0.5)
    canvas.fill(mix("#203c78", "#e4d8b4", ramp(abs(radius - 0.39), 0.075, 0.07)))
    hours = [(0.5 + 0.39 * np.sin(turn), 0.5 + 0.39 * np.cos(turn)) for turn in np.arange(12) * np.pi / 6]
    canvas.paint(canvas.shapes(motifs.repeated(motifs.rosette(4, 0.5), hours, 0.055)), "#28242c")
    canvas.paint(
        canvas.shapes(motifs.repeated(motifs.rosette(16, 0.2), [(0.5, 0.5)], 0.27)), "#e8b440", 0.004
    )


def manor(canvas: Canvas) -> None:
    """Zombie House, under its moon."""
    scenes.manor(canvas)
    canvas.colour[:] = canvas.colour**0.7 * (0.8, 1.1, 1.0)


def passage(canvas: Canvas, far: str, near: str) -> None:
    """Arch behind arch, down to a light."""
    across, up = abs(canvas.x - 0.5), canvas.y - 0.4
    reach = np.maximum(np.hypot(across, np.maximum(up, 0) * 0.8), -up * 1.2) + 0.01
    canvas.fill(mix(far, near, reach**0.6 * 1.5))
    canvas.shade(1 - 0.55 * (np.log(reach) * 3.2 % 1) * ramp(reach, 0.04, 0.12))


def chart(canvas: Canvas) -> None:
    """A dungeon's map, with gold in it."""
    squares = materials.courses(canvas, (1 / 7, 1 / 11), stagger=0)
    luck = squares.vary(canvas)
    canvas.fill(mix("#200c10", "#b83420", (luck > 0.6) * ramp(squares.inset, 0.002, 0.008)))
    canvas.paint((luck < 0.14) * ramp(squares.inset, 0.016, 0.022), "#ffd860")
    canvas.paint(ramp(squares.inset, 0.004, 0.001) * 0.6, "#e06030")


def whirl(canvas: Canvas) -> None:
    """The Well, from above."""
    across, up = canvas.x - 0.5, (canvas.y - 0.5) * 1.6
    radius = np.hypot(across, up) + 0.004
    arms = np.sin(np.arctan2(up, across) * 3 + np.log(radius) * 8 + 0.5 * canvas.noise(0.2))
    canvas.fill(mix("#e8ffff", mix("#141c60", "#38b4e8", 0.5 + 0.45 * arms), radius**0.7 * 3))


# The recipe, and the size in metres at which it paints.
PICTURES: dict[str, tuple[Callable[[Canvas], None], Pair]] = {
    "curtains": (curtains, (1, 1)),
    "glazing": (glazing, (1, 1)),
    "louvres": (louvres, (0.5, 1.4)),
    "lattice": (lattice, (1, 1)),
    "fretwork": (fretwork, (1, 1)),
    "panels": (panels, (0.55, 2.0)),
    "faience": (faience, (1, 1)),
    "oranges": (partial(heap, dark="#d06010", light="#f8a028", across=9, up=10), (1, 1)),
    "lemons": (partial(heap, dark="#b8a820", light="#f4dc48", across=9, up=12), (1, 1)),
    "pomegranates": (partial(heap, dark="#80141c", light="#d04434", across=8, up=8), (1, 1)),
    "figs": (partial(heap, dark="#38203c", light="#7c4c74", across=12, up=14), (1, 1)),
    "melons": (partial(heap, dark="#386828", light="#94b450", across=5, up=6), (1, 1)),
    "loaves": (partial(heap, dark="#8c5020", light="#e0b068", across=4, up=8), (1, 1)),
    "shelves": (shelves, (1, 1)),
    "wicker": (wicker, (1, 1)),
    "rug_0": (partial(rug, field="#98242a", border="#222c54", petals=12), (0.8, 1.2)),
    "rug_1": (partial(rug, field="#2c4c84", border="#94302a", petals=8), (0.8, 1.2)),
    "rug_2": (partial(rug, field="#b87428", border="#5c1f24", petals=16), (0.8, 1.2)),
    "dial": (dial, (1, 1)),
    "house": (manor, (1.4, 1.0)),
    "crawl": (partial(passage, far="#fff4b0", near="#884410"), (1, 1)),
    "doom": (chart, (1, 1)),
    "well": (whirl, (1, 1)),
    "block_face": (block_face, (0.5, 0.5)),
}


def locate(name: str, uvs: Floats) -> Floats:
    """The atlas coordinates of points given from 0 to 1 across one picture."""
    row, column = divmod(list(PICTURES).index(name), ACROSS)
    return (np.array((column, row)) * CELL + GUTTER + uvs * (CELL - 2 * GUTTER)) / SIDE


def atlas(canvas: Canvas) -> None:
    """Every picture, each in its cell."""
    for index, (name, (recipe, metres)) in enumerate(PICTURES.items()):
        picture = Canvas(name, metres, (CELL - 2 * GUTTER,) * 2)
        recipe(picture)
        row, column = divmod(index, ACROSS)
        cell = np.s_[row * CELL : (row + 1) * CELL, column * CELL : (column + 1) * CELL]
        canvas.colour[cell] = np.pad(picture.colour, ((GUTTER,) * 2, (GUTTER,) * 2, (0, 0)), "edge")
        canvas.height[cell] = np.pad(picture.height, GUTTER, "edge")
