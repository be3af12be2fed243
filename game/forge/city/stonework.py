"""Paints the city's limestone: its walls, its streets and the rock that both were cut from."""

import numpy as np
from scipy.spatial import KDTree

from engine.core.arrays import Floats
from game.forge.surfaces import materials
from game.forge.surfaces.canvas import Canvas, Pair, mix, ramp
from game.forge.surfaces.materials import BLOCKS_PER_ROW, Blocks


def _divided(canvas: Canvas, length: float, sizes: Pair) -> Floats:
    """The edges of uneven parts that fill a length exactly."""
    parts = canvas.random.uniform(*sizes, round(length / np.mean(sizes)))
    return np.append(0, np.cumsum(parts)) * length / parts.sum()


def coursed(canvas: Canvas, heights: Pair, lengths: Pair, wobble: float, rounding: float) -> Blocks:
    """Courses of uneven height, of stones of uneven length, whose corners are worn to a radius."""
    width, height = canvas.size
    x = canvas.x + wobble * canvas.noise(0.45, smoothness=1.35)
    y = (canvas.y + wobble * canvas.noise(0.45, smoothness=1.35)) % height
    beds = _divided(canvas, height, heights)
    row = np.clip(np.searchsorted(beds, y) - 1, 0, len(beds) - 2)
    up = np.minimum(y - beds[row], beds[row + 1] - y)
    number, along = row * BLOCKS_PER_ROW, np.zeros_like(up)
    for course in range(len(beds) - 1):
        here, joints = row == course, _divided(canvas, width, lengths)
        places = (x[here] + canvas.random.uniform(0, width)) % width
        stone = np.clip(np.searchsorted(joints, places) - 1, 0, len(joints) - 2)
        number[here] += stone
        along[here] = np.minimum(places - joints[stone], joints[stone + 1] - places)
    corner = rounding - np.hypot(np.maximum(rounding - along, 0), np.maximum(rounding - up, 0))
    nearest = np.minimum(along, up)
    return Blocks(number, np.where(nearest < rounding, corner, nearest).astype(np.float32))


def pebbled(canvas: Canvas, across: int, up: int, wobble: float) -> Blocks:
    """Irregular stones that fit one another: the cells round a shaken grid of points."""
    columns, rows = np.meshgrid(np.arange(across), np.arange(up))
    grid = np.stack((columns + rows % 2 / 2, rows), -1).reshape(-1, 2)
    seeds = np.mod(grid + canvas.random.uniform(-0.42, 0.42, grid.shape), (across, up))
    scale = across / canvas.size[0], up / canvas.size[1]
    pixels = [
        (axis + wobble * canvas.noise(0.3, smoothness=1.5)) * factor % count
        for axis, factor, count in zip((canvas.x, canvas.y), scale, (across, up), strict=True)
    ]
    distances, cells = KDTree(seeds, boxsize=(across, up)).query(np.stack(pixels, -1), k=3)
    gaps = (distances[..., 1:] - distances[..., :1]) / (2 * max(scale)) + 1e-5
    return Blocks(cells[..., 0], ((gaps**-2.5).sum(-1) ** -0.4).astype(np.float32))


def _limestone(canvas: Canvas, blocks: Blocks, variety: float = 1.0) -> Floats:
    """Fill with stones of cream, honey, rose and grey. Returns the grain of their faces."""
    cleft = blocks.shuffle(canvas, canvas.noise(0.35, 0.16, 1.05))
    grit = canvas.noise(0.02, smoothness=0.6)
    stone = mix("#b9ac96", "#e0d6c2", 0.55 + variety * 0.75 * (blocks.vary(canvas) - 0.5) + 0.1 * cleft)
    for colour, share in (("#d2b386", 0.3), ("#cdb29c", 0.14), ("#a39e94", 0.16)):
        stone = mix(stone, colour, ramp(blocks.vary(canvas), 1 - share, 1) * variety * (0.65 + 0.2 * cleft))
    canvas.fill(stone, height=0.0003 * grit)
    canvas.shade(1 + 0.022 * grit)
    pits = ramp(canvas.noise(0.035, 0.02, 1.1) + 1.5 * blocks.vary(canvas) + 0.3 * cleft, 3.1, 3.7)
    canvas.paint(pits * 0.55, "#85765e", height=-0.003)
    return cleft


def _point(canvas: Canvas, blocks: Blocks, gap: float, mortar: str) -> None:
    """Joints with chipped edges, from which some of the mortar has gone."""
    inset = blocks.inset - gap * 0.9 * ramp(canvas.noise(0.09, smoothness=1.1), 0.3, 2.2)
    canvas.stain(ramp(inset, gap * 6, 0) * 0.22, "#b09c80")
    canvas.height -= ramp(inset, gap * 3, 0) * gap * 0.6
    lost = ramp(canvas.noise(0.5), -0.6, 1.0)
    canvas.paint(ramp(inset, gap * 1.3, gap * 0.6), mix(mortar, "#6e6250", lost))


def _streak(canvas: Canvas, amount: float) -> None:
    canvas.stain(ramp(canvas.noise(0.2, 1.3, 1.1), 0.3, 3.0) * amount * 0.65, "#989080")
    canvas.stain(ramp(canvas.noise(0.6, smoothness=0.8), 0.0, 2.4) * amount * 0.6, "#c0a278")


def ashlar(canvas: Canvas) -> None:
    """Squared stones with pitched faces."""
    blocks = coursed(canvas, (0.25, 0.38), (0.36, 0.85), 0.003, 0.025)
    cleft = _limestone(canvas, blocks)
    boss = ramp(blocks.inset + 0.005 * cleft, 0.012, 0.055)
    canvas.height += boss * (0.006 * blocks.vary(canvas) + 0.0022 * cleft)
    _point(canvas, blocks, 0.007, "#b4a890")
    _streak(canvas, 0.4)


def rubble(canvas: Canvas) -> None:
    """Field stones, roughly coursed in plenty of mortar."""
    blocks = coursed(canvas, (0.14, 0.3), (0.18, 0.5), 0.014, 0.07)
    cleft = _limestone(canvas, blocks, 1.15)
    canvas.height += ramp(blocks.inset, 0.005, 0.07) * (0.005 + 0.006 * blocks.vary(canvas) + 0.002 * cleft)
    _point(canvas, blocks, 0.01, "#c2b49a")
    _streak(canvas, 0.35)


def rampart(canvas: Canvas) -> None:
    """Great blocks, with drafted margins round a rough boss."""
    blocks = coursed(canvas, (0.48, 0.72), (0.7, 1.6), 0.005, 0.05)
    cleft = _limestone(canvas, blocks)
    boss = ramp(blocks.inset + 0.008 * cleft, 0.07, 0.11)
    canvas.height += boss * (0.016 * blocks.vary(canvas) + 0.004 * cleft)
    _point(canvas, blocks, 0.011, "#9c907a")
    _streak(canvas, 0.6)


def plaster(canvas: Canvas) -> None:
    """Coats of limewash over uneven stones, which show through it."""
    beneath = coursed(canvas, (0.2, 0.34), (0.3, 0.6), 0.012, 0.07)
    thin = ramp(canvas.noise(1.0, smoothness=1.3), -0.2, 1.8)
    canvas.fill(mix("#cdc5b6", "#e2dccf", 0.55 + 0.3 * canvas.noise(0.7, smoothness=0.8)))
    canvas.height += 0.004 * canvas.noise(0.4, smoothness=1.35) + 0.0004 * canvas.noise(0.02)
    canvas.height += 0.007 * thin * ramp(beneath.inset, 0, 0.04)
    flaked = ramp(canvas.noise(0.45, smoothness=0.95), 1.45, 1.55)
    canvas.paint(flaked * 0.4, "#bcae96")
    canvas.height -= 0.0012 * flaked
    materials.crack(canvas, count=9, length=0.7, where=0.4)
    _streak(canvas, 0.3)


def _trodden(canvas: Canvas, blocks: Blocks, gap: float, crown: float, variety: float) -> None:
    cleft = _limestone(canvas, blocks, variety)
    canvas.height += ramp(blocks.inset, 0, 0.07) * (crown + 0.0011 * cleft)
    canvas.height += 0.002 * blocks.shuffle(canvas, canvas.noise(0.6, smoothness=2.0))
    _point(canvas, blocks, gap, "#a49478")
    canvas.paint(ramp(canvas.noise(0.5, smoothness=0.7) - blocks.inset * 90, 0.3, 1.0) * 0.7, "#66683c")
    materials.soil(canvas, 0.25, "#a8987c")
    canvas.shade(np.full_like(cleft, 0.9))


def paving(canvas: Canvas) -> None:
    """Slabs in rows, polished by feet."""
    _trodden(canvas, coursed(canvas, (0.3, 0.5), (0.36, 0.8), 0.007, 0.06), 0.009, 0.005, 0.9)
    materials.crack(canvas, count=14, length=0.4, where=0.6)


def cobbles(canvas: Canvas) -> None:
    """Rounded setts, bedded in dirt."""
    _trodden(canvas, pebbled(canvas, 13, 16, 0.006), 0.008, 0.011, 1.1)


def flags(canvas: Canvas) -> None:
    """The great slabs of squares."""
    _trodden(canvas, coursed(canvas, (0.5, 0.9), (0.6, 1.4), 0.006, 0.06), 0.009, 0.005, 1.0)
    materials.crack(canvas, count=22, length=0.8, where=0.6)


def dressed(canvas: Canvas) -> None:
    """The chiselled face of one stone, for sills, steps and arches."""
    whole = Blocks(np.zeros(canvas.x.shape, int), np.ones_like(canvas.x))
    canvas.height += 0.0016 * _limestone(canvas, whole, 0.0)
    materials.crack(canvas, count=4, length=0.4, where=0.4)
    _streak(canvas, 0.3)


def rock(canvas: Canvas) -> None:
    """Beds of living limestone, fissured and scarred by picks."""
    blocks = coursed(canvas, (0.5, 1.5), (1.0, 2.8), 0.035, 0.1)
    cleft = _limestone(canvas, blocks, 0.9)
    strata = canvas.noise(2.2, 0.7, 1.25)
    canvas.stain(ramp(strata, 0, 2.2) * 0.5, "#c8a478")
    canvas.height += 0.002 * cleft + 0.016 * strata + 0.05 * canvas.blur(blocks.vary(canvas), 0.015)
    fissures = ramp(blocks.inset, 0.022, 0.004) * ramp(canvas.noise(1.2), -0.8, 0.6)
    canvas.paint(fissures * 0.8, "#6a5c48", height=-0.01)
    materials.crack(canvas, count=30, length=1.1, where=0.6)
    _streak(canvas, 0.3)
