"""The wall of each style, from floor to ceiling.

The trim is painted where the detailed house models it, so one picture serves modelled and flat walls.
"""

from collections.abc import Sequence

import numpy as np

from engine.core.arrays import Floats
from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, Colour, from_middle, mix, ramp
from game.house.view.scenery import measures
from game.house.view.scenery.measures import CEILING, CORNICE, SILL, SKIRTING

Patch = tuple[float, float, float, float]  # the middle, then the radii across and up
MAHOGANY = ("#30201a", "#72503a")


def parlour(canvas: Canvas) -> None:
    """Green and gold damask over blue-green panelling."""
    _damask(canvas, ground="#3f6054", sheen="#4d6e5c", ink="#93976a", pitch=(0.6, 0.84))
    _tear(canvas, [(1.1, 1.2, 0.5, 0.42), (3.3, 2.5, 0.24, 0.55), (4.9, 1.15, 0.26, 0.2)])
    _panelling(canvas, 0, SILL, measures.LOW_PANELS, MAHOGANY, paint="#527270")
    _mouldings(canvas, MAHOGANY, (0, SKIRTING), (SILL - 0.09, SILL), (CORNICE, CEILING))
    _damp(canvas, 0.8)


def library(canvas: Canvas) -> None:
    """Two tiers of walnut panels, under a frieze of gilded leather."""
    walnut = ("#382a1e", "#927456")
    _damask(canvas, ground="#27403a", sheen="#2c4840", ink="#a8873f", pitch=(0.375, 0.53))
    _tear(canvas, [(2.0, 2.8, 0.45, 0.25), (4.7, 2.5, 0.2, 0.2)])
    _panelling(canvas, 0, SILL, measures.LOW_PANELS, walnut)
    _panelling(canvas, SILL, measures.PICTURE_RAIL, measures.HIGH_PANELS, walnut)
    rails = ((SILL - 0.09, SILL), (measures.PICTURE_RAIL - 0.07, measures.PICTURE_RAIL))
    _mouldings(canvas, walnut, (0, SKIRTING), *rails, (CORNICE, CEILING))
    _damp(canvas, 0.5)


def kitchen(canvas: Canvas) -> None:
    """Glazed tiles, under ochre plaster that is falling from the brick."""
    materials.plaster(canvas, 1, "#8a7a52", "#bcab7c")
    materials.crack(canvas, count=14, length=0.9)
    fallen = _patches(canvas, [(1.4, 2.3, 0.6, 0.36), (4.3, 1.75, 0.4, 0.45), (5.3, 2.9, 0.3, 0.2)])
    canvas.paint(ramp(fallen, -0.1, -0.06), "#c5bca4", height=-0.002)
    materials.bricks(canvas, ramp(fallen, 0, 0.02))
    canvas.height -= 0.012 * ramp(fallen, 0, 0.03)
    _tiling(canvas, measures.TILING_TOP)
    _mouldings(canvas, ("#2b2118", "#5e4a35"), (CORNICE, CEILING))
    _damp(canvas, 0.9)


def bedroom(canvas: Canvas) -> None:
    """Flowered paper over ivory panelling."""
    _roses_and_stripes(canvas, pitch=0.4)
    _tear(canvas, [(0.9, 2.6, 0.3, 0.5), (2.9, 1.25, 0.42, 0.4), (5.0, 1.9, 0.15, 0.3)])
    _panelling(canvas, 0, SILL, measures.LOW_PANELS, MAHOGANY, paint="#948e7e")
    _mouldings(canvas, ("#6f695c", "#a19a88"), (0, SKIRTING), (SILL - 0.09, SILL), (CORNICE, CEILING))
    _damp(canvas, 0.85)


def gallery(canvas: Canvas) -> None:
    """Crimson silk over ebony panels lined with gold."""
    ebony, gilt = ("#252326", "#565154"), ("#5c4318", "#b8944a")
    _damask(canvas, ground="#66262c", sheen="#752e32", ink="#a05c48", pitch=(0.75, 1.05))
    _tear(canvas, [(1.7, 2.7, 0.3, 0.42), (4.4, 1.2, 0.36, 0.34)])
    _panelling(canvas, 0, SILL, measures.LOW_PANELS, ebony)
    lining = ramp(abs(_panel_inset(canvas, measures.LOW_PANELS) - 0.05), 0.007, 0.004)
    canvas.paint(lining, gilt[1], gloss=0.8)
    _mouldings(canvas, ebony, (0, SKIRTING), (SILL - 0.09, SILL), (CORNICE, CEILING))
    _mouldings(canvas, gilt, (SILL - 0.06, SILL - 0.03), (CORNICE, CORNICE + 0.05))
    _damp(canvas, 0.6)


def cellar(canvas: Canvas) -> None:
    """Brick on a footing of stone, with rags of limewash, green from the wet."""
    materials.bricks(canvas, 1)
    limewash = ramp(canvas.noise(1.3, smoothness=0.85) + canvas.height * 90, 0.7, 1.2)
    canvas.paint(limewash * 0.7, "#a39e8c", gloss=0.1)
    stones, footing = (
        materials.courses(canvas, (0.6, SILL / 3), stagger=None, wobble=0.005),
        canvas.band(0, SILL),
    )
    rough = canvas.noise(0.12, smoothness=0.95)
    rock = mix("#4f504d", "#8a8576", 0.7 * stones.vary(canvas) + 0.15 + 0.12 * rough)
    canvas.paint(footing, rock, height=0.002 * rough + 0.008 * ramp(stones.inset, 0, 0.07), gloss=0.4)
    materials.point_joints(canvas, stones, gap=0.011, filler="#35332b", where=footing)
    slime = ramp(canvas.noise(0.2, 0.9, smoothness=0.85) - canvas.y * 1.5, -1.0, 1.0)
    canvas.paint(slime * 0.55, "#303d24", gloss=0.8)
    _damp(canvas, 0.9)


def _tiling(canvas: Canvas, top: float) -> None:
    """White tiles with blue borders. Where the wall is loose, some have dropped off."""
    course = 0.1
    tiles, tiled = materials.courses(canvas, (2 * course, course), stagger=0.5), canvas.band(0, top)
    border = np.isin(canvas.y // course, (0, 1, round(top / course) - 3, round(top / course) - 1))
    tone = tiles.vary(canvas)
    glaze = mix(mix("#99a397", "#bfc4b2", tone), mix("#24445a", "#3a6576", tone), border)
    canvas.paint(tiled, glaze, height=0.004 + 0.0003 * canvas.noise(0.1, smoothness=1.6), gloss=0.85)
    materials.point_joints(canvas, tiles, gap=0.0035, filler="#4a4538", where=tiled)
    looseness = tiles.average(canvas.noise(1.2, smoothness=2)) + 1.5 * tiles.vary(canvas)
    combed_mortar = mix("#4d463b", "#756c5b", 0.5 + 0.2 * canvas.noise(0.05, 0.01))
    canvas.paint(tiled * (looseness > 2.3), combed_mortar, height=-0.004, gloss=0.1)


def _roses_and_stripes(canvas: Canvas, pitch: float) -> None:
    """Beaded stripes, with a column of roses between each pair."""
    from_stripe = abs(from_middle(canvas.x, pitch))
    stripes, pinstripes = ramp(from_stripe, 0.072, 0.068), ramp(abs(from_stripe - 0.088), 0.006, 0.003)
    beads = ramp(np.hypot(from_stripe, from_middle(canvas.y, 0.08) * 0.6), 0.014, 0.01)
    canvas.fill("#a59683", gloss=0.15)
    canvas.paint(stripes, "#75606c", gloss=0.35)
    canvas.paint(pinstripes, "#5b4455")
    canvas.paint(beads, "#b3a08a")
    columns = range(round(canvas.size[0] / pitch) + 1)
    places = [(column * pitch, (row + column % 3 / 3) * 0.42) for column in columns for row in range(8)]
    canvas.paint(canvas.shapes(motifs.repeated(motifs.sprig(), places, 0.3)), "#5b6a55")
    for petals, radius, colour in ((7, 0.055, "#86404c"), (5, 0.036, "#b0707a"), (3, 0.017, "#64303d")):
        canvas.paint(canvas.shapes(motifs.repeated(motifs.rosette(petals, 0.8), places, radius)), colour)
    _age_paper(canvas)


def _damask(canvas: Canvas, ground: Colour, sheen: Colour, ink: Colour, pitch: tuple[float, float]) -> None:
    """Palmettes in an ogee lattice."""
    canvas.fill(ground, gloss=0.18)
    sway = pitch[0] / 4 * np.cos(2 * np.pi * canvas.y / pitch[1])
    from_lattice = pitch[0] / 4 + sway - abs(from_middle(canvas.x + pitch[0] / 2, pitch[0]))
    canvas.paint(ramp(from_lattice, -0.005, 0.005), sheen)
    lattice = ramp(abs(abs(from_lattice) - 0.012), 0.006, 0.002)
    sprays = motifs.repeated(motifs.palmette(), motifs.half_drop(canvas.size, pitch), pitch[1] * 0.58)
    pattern = np.maximum(canvas.shapes(sprays), lattice * 0.5)
    rubbed = 0.6 + 0.4 * ramp(canvas.noise(0.5, smoothness=0.7), -1.5, 0.5)
    canvas.paint(pattern * rubbed, ink, height=0.0005, gloss=0.5)
    _age_paper(canvas)


def _age_paper(canvas: Canvas) -> None:
    """Open seams, uneven fading, fibres and blisters."""
    seams = ramp(abs(from_middle(canvas.x, 0.75)), 0.004, 0.001)
    fading, fibres = canvas.noise(0.4, smoothness=0.7), canvas.noise(0.004, 0.012)
    canvas.shade(1 - 0.3 * seams + 0.05 * fading + 0.035 * fibres)
    canvas.height += 0.0006 * canvas.noise(0.12, 0.35, smoothness=1.6)


def _patches(canvas: Canvas, patches: Sequence[Patch]) -> Floats:
    """A field that is 1 in the middle of each patch, and falls through 0 at its ragged edge."""
    distances = [np.hypot((canvas.x - x) / across, (canvas.y - y) / up) for x, y, across, up in patches]
    return 1 - np.min(distances, 0) + 0.2 * canvas.noise(0.25, 0.5, smoothness=1.25)


def _tear(canvas: Canvas, patches: Sequence[Patch]) -> None:
    """Paper torn back to a pale edge, then plaster, then the laths behind it."""
    torn = _patches(canvas, patches)
    canvas.stain(ramp(torn, -0.7, 0) * 0.6, "#8a7758")
    canvas.paint(ramp(torn + 0.03 * canvas.noise(0.1), -0.06, -0.045), "#bfb69c", height=0.002, gloss=0.1)
    materials.plaster(canvas, ramp(torn, 0, 0.015), "#655c4e", "#968b76")
    canvas.shade(1 - 0.45 * ramp(torn, 0, 0.015) * ramp(torn, 0.12, 0))
    broken = torn + 0.08 * canvas.noise(0.15, 0.06, smoothness=1.3)
    lath = ramp(abs(from_middle(canvas.y, 0.05)), 0.02, 0.016)
    wood = mix("#0d0907", mix("#3c2818", "#7d5a38", materials.grain(canvas)), lath)
    canvas.paint(ramp(broken, 0.42, 0.44), wood, height=0.005 * lath - 0.012, gloss=0.1)


def _panel_inset(canvas: Canvas, panels: tuple[float, float]) -> Floats:
    """How far inside a panel each pixel is; negative on the frame around it."""
    half_width = measures.PANEL_PITCH / 2 - measures.PANEL_MARGIN
    across = half_width - abs(from_middle(canvas.x, measures.PANEL_PITCH))
    return np.minimum(across, np.minimum(canvas.y - panels[0], panels[1] - canvas.y))


def _panelling(
    canvas: Canvas,
    bottom: float,
    top: float,
    panels: tuple[float, float],
    wood: tuple[str, str],
    paint: Colour | None = None,
) -> None:
    """Raised and fielded panels. Paint on them flakes along the grain and at the edges."""
    where, inset = canvas.band(bottom, top), _panel_inset(canvas, panels)
    boards = materials.Blocks((canvas.x // measures.PANEL_PITCH + 1).astype(int) * (inset > 0), inset)
    grain = boards.shuffle(canvas, materials.grain(canvas, upright=True))
    relief = np.interp(inset, (-0.025, -0.015, -0.002, 0.004, 0.04), (0, 0.003, -0.006, -0.006, 0.0))
    canvas.paint(where, mix(*wood, grain + 0.12 * (inset > 0)), height=relief + 0.0003 * grain, gloss=0.55)
    if paint is not None:
        flaking = canvas.noise(0.08, 0.4, smoothness=0.8) + 0.9 * ramp(abs(inset + 0.015), 0.012, 0)
        coat = mix("#000000", paint, 0.8 + 0.3 * grain)
        canvas.paint(where * ramp(flaking, 2.1, 1.9), coat, gloss=0.4)
    groove, arris = ramp(abs(inset), 0.014, 0.002), ramp(abs(inset - 0.04), 0.006, 0)
    canvas.shade(1 - where * (0.5 * groove + 0.2 * arris))


def _mouldings(canvas: Canvas, wood: tuple[str, str], *bands: tuple[float, float]) -> None:
    """Horizontal trim between each pair of heights, with its shadow. A cornice has dentils too."""
    colour = mix(*wood, materials.grain(canvas))
    for bottom, top in bands:
        beyond = np.maximum(bottom - canvas.y, canvas.y - top)
        canvas.shade(1 - 0.4 * ramp(beyond, 0.05, 0))
        beads = 0.003 * abs(np.sin(np.pi * (top - canvas.y) / 0.045)) * (top - canvas.y < 0.09)
        canvas.paint(canvas.band(bottom, top), colour, height=0.006 + beads, gloss=0.55)
        if top == CEILING:
            gaps = canvas.band(bottom + 0.06, bottom + 0.11) * (canvas.x % 0.1 < 0.04)
            canvas.paint(gaps, colour * 0.5, height=-0.002)


def _damp(canvas: Canvas, amount: float) -> None:
    """Leaks that streak down from the ceiling, with tide marks, and dirt that rises from the floor."""
    leaks = canvas.noise(0.9, 6, smoothness=1.3) + 0.55 * canvas.noise(0.06, 2.5) + (canvas.y - 2.3) * 0.75
    streaks, tide_marks = ramp(leaks, 0.1, 1.8), ramp(abs(leaks - 0.45), 0.1, 0)
    rising_dirt = ramp(canvas.y + 0.15 * canvas.noise(0.3), 0.6, -0.1)
    canvas.stain(streaks * amount, "#6d5e45")
    canvas.stain(tide_marks * amount * 0.3, "#8a7048")
    canvas.stain(rising_dirt * amount * 0.6, "#6f6655")
    materials.soil(canvas, amount * 0.45)
