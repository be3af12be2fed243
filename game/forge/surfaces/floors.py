"""The floor of each style, and what is overhead."""

import numpy as np

from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp
from game.forge.surfaces.materials import Blocks


def boards(canvas: Canvas) -> None:
    """Long nailed boards, with the varnish walked off."""
    length, width = canvas.size[0] / 2, canvas.size[1] / 18
    blocks = materials.courses(canvas, (length, width), stagger=None, wobble=0.0005)
    grain = blocks.shuffle(canvas, materials.grain(canvas))
    wood = mix("#3e2e22", "#a28260", grain + 0.5 * (blocks.vary(canvas) - 0.5))
    canvas.fill(wood, height=0.0007 * grain + 0.002 * blocks.vary(canvas), gloss=0.3 + 0.4 * grain)
    worn = ramp(canvas.noise(1.2, 0.15, smoothness=0.8), 0.5, 2.2)
    canvas.paint(worn * 0.4, "#a58c6c", gloss=0.15)
    from_nail = np.hypot(from_middle(canvas.x, length / 2), abs(from_middle(canvas.y, width)) - 0.045)
    canvas.stain(ramp(from_nail, 0.02, 0) * 0.6, "#6a5a50")
    canvas.paint(ramp(from_nail, 0.006, 0.003), "#1d1815")
    materials.scuff(canvas, 120, "#c9ab82")
    materials.point_joints(canvas, blocks, gap=0.004, filler="#120b07")
    materials.soil(canvas, 0.5)


def parquet(canvas: Canvas) -> None:
    """Waxed oak, laid in herringbone."""
    blocks, lying = materials.herringbone(canvas, across=32, ratio=4)
    along_x, along_y = (blocks.shuffle(canvas, materials.grain(canvas, upright)) for upright in (False, True))
    grain, sheen = np.where(lying, along_x, along_y), np.where(lying, 0.09, -0.05)
    wood = mix("#443020", "#a88a60", grain + sheen + 0.4 * (blocks.vary(canvas) - 0.5))
    canvas.fill(wood, height=0.0004 * grain + 0.001 * blocks.vary(canvas), gloss=0.45 + 0.4 * grain)
    materials.scuff(canvas, 90, "#d9bd90")
    materials.point_joints(canvas, blocks, gap=0.0028, filler="#1e1209")
    materials.soil(canvas, 0.6)


def chequered_tiles(canvas: Canvas) -> None:
    """Cream and black tiles, chipped and greasy."""
    side = 0.375
    blocks = materials.courses(canvas, (side, side), stagger=0, wobble=0.0006)
    black = (canvas.x // side + canvas.y // side) % 2
    tone = 0.6 * blocks.vary(canvas) + 0.2 + 0.12 * canvas.noise(0.1, smoothness=0.8)
    glaze = mix(mix("#9f977e", "#cbc4ab", tone), mix("#23282a", "#3d4545", tone), black)
    canvas.fill(glaze, height=0.0004 * canvas.noise(0.25, smoothness=1.6), gloss=0.75)
    canvas.stain(ramp(blocks.inset, 0.05, 0) * 0.45, "#8a7a5e")
    chips = ramp(canvas.noise(0.15) - blocks.inset * 28, 1.45, 1.55)
    canvas.paint(chips, "#5c5244", height=-0.003, gloss=0.1)
    materials.crack(canvas, count=16, length=0.45)
    materials.point_joints(canvas, blocks, gap=0.004, filler="#2c261d")
    materials.soil(canvas, 0.7, "#857050")


def carpet(canvas: Canvas) -> None:
    """A blue trellis carpet, with a flower in each diamond, worn to the backing in places."""
    pitch = 0.6
    canvas.fill(mix("#343e58", "#485474", 0.5 + 0.2 * canvas.noise(0.5)), gloss=0.04)
    from_trellis = abs(abs(from_middle(canvas.x, pitch)) + abs(from_middle(canvas.y, pitch)) - pitch / 2)
    canvas.paint(ramp(from_trellis, 0.036, 0.03), "#252a42")
    canvas.paint(ramp(abs(from_trellis - 0.03), 0.007, 0.003) * 0.8, "#9a8c72")
    diamonds = motifs.half_drop(canvas.size, (pitch, pitch))
    crossings = motifs.half_drop(canvas.size, (pitch, pitch), shift=0.5)
    for flower, places, radius, colour in (
        (motifs.rosette(8, 0.3), diamonds, 0.15, "#70788c"),
        (motifs.rosette(6, 0.6), diamonds, 0.075, "#84505a"),
        (motifs.rosette(4, 0.6), crossings, 0.06, "#ab9a74"),
    ):
        canvas.paint(canvas.shapes(motifs.repeated(flower, places, radius)), colour)
    pile = canvas.noise(0.006)
    threadbare = ramp(canvas.noise(0.7, smoothness=0.75) + 0.3 * pile, 0.7, 2.4)
    canvas.paint(threadbare * 0.7, "#77705f")
    canvas.shade(1 + 0.07 * pile)
    canvas.height += 0.0004 * pile
    materials.soil(canvas, 0.6)


def marble(canvas: Canvas) -> None:
    """Polished white octagons, with green-black keys at their corners."""
    side = 0.75
    slabs = materials.courses(canvas, (side, side), stagger=0)
    veins = slabs.shuffle(canvas, materials.veins(canvas))
    canvas.fill(mix(mix("#a3a09a", "#c2beb4", slabs.vary(canvas)), "#55585f", veins), gloss=0.9)
    from_corner = side - abs(from_middle(canvas.x, side)) - abs(from_middle(canvas.y, side))
    key = ramp(from_corner, 0.172, 0.168)
    canvas.paint(key, mix("#1c2524", "#66756c", veins))
    inset = np.minimum(np.maximum(slabs.inset, key), abs(from_corner - 0.17) * 0.7)
    materials.crack(canvas, count=7, length=0.8)
    materials.point_joints(canvas, Blocks(slabs.number, inset), gap=0.0028, filler="#3a352e")
    materials.soil(canvas, 0.5, "#8f8470")


def flagstones(canvas: Canvas) -> None:
    """Uneven slabs, with moss in the joints and water in the hollows."""
    blocks = materials.courses(canvas, (0.75, 0.5), stagger=None, wobble=0.006)
    cleft = blocks.shuffle(canvas, canvas.noise(0.35, smoothness=1.1))
    ledges = np.floor(cleft * 1.5) + ramp(cleft * 1.5 % 1, 0.75, 1)
    grit = canvas.noise(0.02, smoothness=0.7)
    stone = mix("#5c5f62", "#969286", 0.6 * blocks.vary(canvas) + 0.2 + 0.07 * ledges + 0.08 * grit)
    canvas.fill(stone, height=0.0016 * ledges + 0.0003 * grit, gloss=0.4)
    materials.crack(canvas, count=10, length=0.6)
    materials.point_joints(canvas, blocks, gap=0.012, filler="#24231d")
    moss = ramp(canvas.noise(0.5, smoothness=0.8) - blocks.inset * 30, 0, 1.2)
    canvas.paint(moss * 0.7, "#3c4528")
    wet = canvas.noise(1.1, smoothness=1.4) - canvas.height * 60
    canvas.stain(ramp(wet, 0.3, 0.9), "#b4b8ba")
    canvas.paint(ramp(wet, 0.8, 1.0), canvas.colour * 0.9, height=-0.002, gloss=1.0)


def plaster_ceiling(canvas: Canvas) -> None:
    """Cracked plaster, ringed by leaks."""
    materials.plaster(canvas, 1, "#8a8272", "#b3ab98")
    leaks = canvas.noise(1.0, smoothness=1.25)
    canvas.stain(ramp(leaks, 0.6, 0.7) * (0.2 + 0.25 * ramp(leaks, 1.1, 0.7)), "#a98a5c")
    materials.crack(canvas, count=12, length=1.0)


def plank_ceiling(canvas: Canvas) -> None:
    """The underside of rough planks."""
    planks = materials.courses(canvas, (canvas.size[0], 0.25), stagger=None)
    materials.rough_boards(canvas, planks, "#44352a", "#8d755a")


def timber(canvas: Canvas) -> None:
    """Old oak, split along the grain, for beams."""
    grain = materials.grain(canvas)
    canvas.fill(mix("#30241e", "#705844", grain), height=0.0012 * grain, gloss=0.3)
    splits = ramp(canvas.noise(1.2, 0.012, smoothness=1.3), 2.0, 2.5)
    canvas.paint(splits, "#170e09", height=-0.003)
