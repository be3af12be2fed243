"""Hilly Dungeon's floor and its two kinds of wall. Here lengths are in cells, which are about two metres."""

import numpy as np

from engine.core.arrays import Floats
from game.crawl.view.measures import COPING
from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp
from game.forge.surfaces.materials import Blocks

FRIEZE = 0.2  # the height of the carved band under the coping


def floor(canvas: Canvas) -> None:
    """Waxed marble: in each cell a dark border, a pale diamond and a brass star."""
    x, y = abs(from_middle(canvas.x, 1)), abs(from_middle(canvas.y, 1))
    square, diamond = np.maximum(x, y), (x + y) * 0.7071
    quarters = materials.courses(canvas, (0.5, 0.5), stagger=0)
    veins = quarters.shuffle(canvas, materials.veins(canvas))
    canvas.fill(mix(mix("#64625f", "#78736c", quarters.vary(canvas)), "#2f2e30", veins), gloss=0.95)
    canvas.paint(ramp(diamond, 0.312, 0.31), mix("#989488", "#55565c", materials.veins(canvas)))
    canvas.paint(ramp(square, 0.439, 0.441), mix("#3a4442", "#74807a", veins))
    canvas.paint(ramp(np.hypot(x, y), 0.151, 0.149), mix("#2c2c34", "#6c6a74", veins))
    middles = [(column + 0.5, row + 0.5) for column in range(2) for row in range(2)]
    star = canvas.shapes(motifs.repeated(motifs.rosette(8, 0.22), middles, 0.135))
    brass = np.maximum(star, ramp(np.minimum(abs(square - 0.44), abs(np.hypot(x, y) - 0.15)), 0.006, 0.004))
    canvas.paint(brass, "#b89a58", gloss=1.0)
    joints = np.minimum(0.5 - square, np.maximum(abs(diamond - 0.311), square - 0.435))
    materials.point_joints(canvas, Blocks(quarters.number, joints), gap=0.002, filler="#1d1b19")
    canvas.height += 0.0005 * canvas.noise(0.3, smoothness=2.0)  # ripples in the wax, which highlights follow
    materials.crack(canvas, count=5, length=0.4)
    materials.soil(canvas, 0.22, "#8f8470")


def ashlar(canvas: Canvas) -> None:
    """Great blocks of pale sandstone, under a frieze of rosettes."""
    blocks = materials.courses(canvas, (0.5, 3.2 / 14), stagger=0.37, wobble=0.002)
    cleft, grit = blocks.shuffle(canvas, canvas.noise(0.3, 0.12, 1.15)), canvas.noise(0.015, smoothness=0.7)
    stone = mix("#7c7264", "#bcae94", 0.15 + 0.6 * blocks.vary(canvas) + 0.1 * cleft + 0.05 * grit)
    boss = ramp(blocks.inset + 0.003 * cleft, 0.012, 0.034)
    canvas.fill(stone, height=0.005 * boss + 0.0016 * cleft * boss + 0.0002 * grit, gloss=0.3)
    canvas.paint(ramp(canvas.noise(0.1) - blocks.inset * 45, 1.2, 1.4), "#70665a", height=-0.004)
    materials.point_joints(canvas, blocks, gap=0.005, filler="#38332c")
    materials.crack(canvas, count=22, length=0.35)

    middle = canvas.size[1] - COPING - FRIEZE / 2
    band = canvas.band(middle - FRIEZE / 2, canvas.size[1])
    canvas.paint(band, mix("#3c4c54", "#5c6868", 0.5 + 0.25 * cleft), height=0.0003 * grit)
    places = [((count + 0.5) * 0.25, middle) for count in range(round(canvas.size[0] / 0.25))]
    carving = canvas.shapes(motifs.repeated(motifs.rosette(8, 0.38), places, 0.062))
    from_flower = np.hypot(from_middle(canvas.x, 0.25), canvas.y - middle)
    between = abs(from_middle(canvas.x + 0.125, 0.25)) * 2 + abs(canvas.y - middle)
    rims = np.minimum.reduce(
        (abs(from_flower - 0.07), abs(abs(canvas.y - middle) - 0.09) - 0.006, between - 0.05)
    )
    carving = np.maximum(carving, ramp(rims, 0.006, 0.003))
    canvas.paint(
        carving, mix("#988a6c", "#c4b490", 0.5 + 0.2 * grit), height=0.005 * canvas.blur(carving, 0.003)
    )
    _weather(canvas, grit)


def brick(canvas: Canvas) -> None:
    """Small grey-red bricks, overgrown with ivy."""
    blocks = materials.courses(canvas, (3 / 16, 3.2 / 44), stagger=0.5, wobble=0.002)
    pits = canvas.noise(0.02, smoothness=0.8)
    clay = mix("#7c6660", "#b49c88", blocks.vary(canvas) + 0.12 * pits)
    clay = mix(clay, "#66686c", ramp(blocks.vary(canvas), 0.6, 1.0))
    canvas.fill(clay, height=0.005 * blocks.vary(canvas) + 0.0006 * pits, gloss=0.3)
    materials.point_joints(canvas, blocks, gap=0.005, filler="#4a463e")
    canvas.paint(ramp(canvas.noise(0.7, smoothness=0.8) - blocks.inset * 40, 0.5, 1.6) * 0.7, "#46522f")
    _weather(canvas, pits)
    _ivy(canvas)


def _weather(canvas: Canvas, grit: Floats) -> None:
    """The coping, and the streaks that rain leaves under it."""
    edge, top = canvas.size[1] - COPING, canvas.size[1]
    canvas.stain(ramp(canvas.noise(0.1, 1.4, 1.1), 0.2, 2.2) * 0.55, "#6c6c60")
    materials.soil(canvas, 0.4)
    band, joint = (
        canvas.band(edge, top) + canvas.band(0, 0.04),
        ramp(abs(from_middle(canvas.x, 0.5)), 0.005, 0.002),
    )
    canvas.paint(
        band, mix("#74726c", "#a09c90", 0.5 + 0.14 * canvas.noise(0.2) + 0.07 * grit), 0.0003 * grit, 0.35
    )
    canvas.paint(band * joint, "#34302a", height=-0.003)


def _ivy(canvas: Canvas) -> None:
    """Strands that hang from the top, in layers from the darkest."""
    random, (width, top) = canvas.random, canvas.size
    leaf = [
        motifs.leaf((0, 0), 180 + turn, size, 0.6 * size) for turn, size in ((0, 1), (55, 0.75), (-55, 0.75))
    ]
    for layer, colour in enumerate(("#40583a", "#5c7c48", "#7c9860")):
        stems, leaves = [], []
        for x in random.choice((0.5, 0.75, 2.0), 5) + random.normal(0, 0.11, 5):
            count = random.integers(14, 95)
            drift = np.cumsum(np.cumsum(random.normal(0, 0.0012, count)).clip(-0.005, 0.005))
            path = np.column_stack(
                ((x + drift).clip(0.1, width - 0.1), top - COPING - 0.03 - np.arange(count) * 0.024)
            )
            stems.append(motifs.stroke(path, 0.005))
            for place in path + random.normal(0, 0.018, path.shape):
                angle = random.normal(0, 0.6)
                turn = np.array(((np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))))
                leaves += [lobe @ turn * random.uniform(0.03, 0.046) + place for lobe in leaf]
        mask = canvas.shapes(leaves) * canvas.band(0, top - COPING)
        canvas.paint(canvas.shapes(stems), "#30261c", height=0.006)
        canvas.stain(canvas.blur(np.roll(mask, -4, 0), 0.008), "#505050")
        tone = mix(colour, "#8c9458", 0.12 + 0.12 * canvas.noise(0.05))
        canvas.paint(mask, tone, height=0.006 + 0.002 * layer + 0.003 * canvas.blur(mask, 0.005), gloss=0.55)
