"""Building materials, and what time does to them. Shared by floors, walls and furniture."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from game.forge.surfaces.canvas import Canvas, Colour, Pair, from_middle, mix, ramp
from game.forge.surfaces.motifs import stroke

MOST_BLOCKS, BLOCKS_PER_ROW = 4096, 61


class Blocks(NamedTuple):
    """A surface divided into boards, bricks or tiles."""

    number: Ints  # which block each pixel is in
    inset: Floats  # how far it is from that block's edge

    def vary(self, canvas: Canvas) -> Floats:
        """A random number from 0 to 1 for each block."""
        return canvas.random.random(MOST_BLOCKS, np.float32)[self.number % MOST_BLOCKS]

    def average(self, field: Floats) -> Floats:
        """`field` made level over each block."""
        numbers = self.number.ravel()
        return np.bincount(numbers, field.ravel())[self.number] / np.bincount(numbers)[self.number]

    def shuffle(self, canvas: Canvas, field: Floats) -> Floats:
        """`field` with each block cut from a different place, so that grain stops at the joints."""
        rows, columns = np.indices(field.shape)
        rows += (self.vary(canvas) * field.shape[0]).astype(int)
        columns += (self.vary(canvas) * field.shape[1]).astype(int)
        return field[rows % field.shape[0], columns % field.shape[1]]


def courses(canvas: Canvas, block: Pair, stagger: float | None, wobble: float = 0.0) -> Blocks:
    """Rows of blocks, each moved along by `stagger` of a block, or by chance. Edges stray by `wobble`."""
    length, width = block
    x = canvas.x + wobble * canvas.noise(0.15, smoothness=1.3)
    y = (canvas.y + wobble * canvas.noise(0.15, smoothness=1.3)) % canvas.size[1]
    row = (y // width).astype(int)
    shifts = canvas.random.random(row.max() + 1)[row] if stagger is None else row * stagger
    x = (x + shifts * length) % canvas.size[0]
    inset = np.minimum(length / 2 - abs(from_middle(x, length)), width / 2 - abs(from_middle(y, width)))
    return Blocks(row * BLOCKS_PER_ROW + (x // length).astype(int), inset.astype(np.float32))


def herringbone(canvas: Canvas, across: int, ratio: int) -> tuple[Blocks, Bools]:
    """Blocks `ratio` times as long as wide, with `across` widths to the canvas; and where they lie along x."""
    width = canvas.size[0] / across
    x, y = canvas.x / width, canvas.y / width
    column, row = x.astype(int), y.astype(int)
    phase = (column - row) % (2 * ratio)
    lying = phase < ratio
    first_column = np.where(lying, column - phase, column)
    first_row = np.where(lying, row, row - (2 * ratio - 1 - phase))
    along = np.where(lying, x - first_column, y - first_row)
    aside = np.where(lying, y - row, x - column)
    inset = np.minimum.reduce((along, ratio - along, aside, 1 - aside)) * width
    return Blocks(first_row % across * BLOCKS_PER_ROW + first_column % across, inset), lying


def rough_boards(canvas: Canvas, blocks: Blocks, dark: Colour, light: Colour, upright: bool = False) -> None:
    """Unplaned boards, each of its own tone, with dark gaps between."""
    figure = blocks.shuffle(canvas, grain(canvas, upright))
    tone = figure + 0.35 * (blocks.vary(canvas) - 0.5)
    canvas.fill(mix(dark, light, tone), height=0.001 * figure, gloss=0.2)
    point_joints(canvas, blocks, gap=0.005, filler="#1c1713")


def grain(canvas: Canvas, upright: bool = False) -> Floats:
    """Growth rings and fibres of sawn wood, from about 0 (dark) to 1."""

    def streaks(length: float, breadth: float, smoothness: float = 1.0) -> Floats:
        across, up = (breadth, length) if upright else (length, breadth)
        return canvas.noise(across, up, smoothness)

    rings = streaks(1.6, 0.13, 1.9) * 3.2 % 1
    return 0.66 - 0.3 * rings**2.5 + 0.09 * streaks(0.3, 0.006) + 0.1 * streaks(0.9, 0.07)


def veins(canvas: Canvas) -> Floats:
    """The mask of the veins and clouds in marble."""
    bold = np.exp(-abs(canvas.noise(1.1, 0.6, smoothness=1.35)) * 16)
    fine = np.exp(-abs(canvas.noise(0.3, 0.5, smoothness=1.25)) * 14)
    return np.clip(0.7 * bold + 0.3 * fine + 0.1 * canvas.noise(0.3) + 0.1, 0, 1)


def point_joints(
    canvas: Canvas, blocks: Blocks, gap: float, filler: Colour, where: Floats | float = 1.0
) -> None:
    """Round the blocks' edges, and fill the gaps between them."""
    edge = ramp(blocks.inset, gap * 2.6, gap * 0.4) * where
    canvas.height -= edge * gap * 0.7
    canvas.paint(ramp(blocks.inset, gap * 1.3, gap * 0.5) * where, filler, gloss=0.08)


def plaster(canvas: Canvas, where: Floats | float, dark: Colour, light: Colour) -> None:
    """Trowelled, blotchy plaster."""
    blotches = 0.6 + 0.2 * canvas.noise(0.6, smoothness=0.85)
    canvas.paint(where, mix(dark, light, blotches), height=0.0007 * canvas.noise(0.12), gloss=0.14)


def bricks(canvas: Canvas, where: Floats | float) -> None:
    """Handmade bricks in lime mortar."""
    blocks = courses(canvas, (0.3, 0.1), stagger=0.5, wobble=0.0022)
    pits = canvas.noise(0.03, smoothness=0.8)
    clay = mix("#654a40", "#a07c62", blocks.vary(canvas) + 0.12 * pits)
    clay = mix(clay, "#55504c", ramp(blocks.vary(canvas), 0.75, 1.0))
    canvas.paint(where, clay, height=0.005 * blocks.vary(canvas) + 0.0007 * pits, gloss=0.25)
    point_joints(canvas, blocks, gap=0.008, filler="#7c766a", where=where)


def crack(canvas: Canvas, count: int, length: float, where: Floats | float = 1.0) -> None:
    """Jagged, tapering cracks."""
    lines = []
    for _ in range(count):
        headings = canvas.random.uniform(0, 2 * np.pi) + canvas.random.normal(0, 0.55, 24)
        path = np.cumsum(np.stack((np.cos(headings), np.sin(headings)), 1), 0) * length / 24
        start = canvas.random.uniform(-path.min(0), np.subtract(canvas.size, path.max(0)))
        lines.append(stroke(start + path, 0.005 * np.sin(np.linspace(0.1, 3, 24))))
    cracks = canvas.shapes(lines) * where
    canvas.paint(cracks * 0.75, "#17120e", gloss=0.05)
    canvas.height -= cracks * 0.0015


def soil(canvas: Canvas, amount: float, colour: Colour = "#6f6250") -> None:
    """Broad, dull patches of dirt."""
    dirt = ramp(canvas.noise(0.9, smoothness=0.9), -0.4, 1.9) * amount
    canvas.stain(dirt, colour)
    canvas.gloss *= 1 - 0.7 * dirt


def scuff(canvas: Canvas, count: int, colour: Colour) -> None:
    """Faint curved scratches, where things were dragged."""
    along = np.linspace(-1, 1, 8)[:, None]
    scratches = []
    for _ in range(count):
        reach, bow = canvas.random.normal(0, 0.09, 2), canvas.random.normal(0, 0.015, 2)
        middle = canvas.random.uniform(0.1, 0.9, 2) * canvas.size
        scratches.append(stroke(middle + along * reach + along**2 * bow, 0.002))
    canvas.paint(canvas.shapes(scratches) * 0.22, colour, gloss=0.1)
