"""Paints the materials of which furniture is made. The plain ones are pale, for vertex colours to tint."""

import numpy as np

from game.forge.surfaces import materials, motifs
from game.forge.surfaces.canvas import Canvas, from_middle, mix, ramp

SPINES = 16  # across the books swatch
BINS = 6  # across and up the bottle ends swatch
RAW_WOOD = ("#62574d", "#efe4d2")
LEATHERS = ("#7a2a22", "#2f5040", "#6b4a2a", "#2c3c5c", "#94794c", "#4a2530", "#38302a")


def wood(canvas: Canvas) -> None:
    """Polished and a little scratched."""
    grain = materials.grain(canvas)
    canvas.fill(mix("#7d6f66", "#f5ebdd", grain), height=0.0002 * grain, gloss=0.4 + 0.35 * grain)
    materials.scuff(canvas, 25, "#ffffff")
    materials.soil(canvas, 0.3)


def planks(canvas: Canvas) -> None:
    """Six rough-sawn boards, for crates and racks."""
    boards = materials.courses(canvas, (canvas.size[0], canvas.size[1] / 6), stagger=0)
    materials.rough_boards(canvas, boards, *RAW_WOOD)
    materials.soil(canvas, 0.45)


def staves(canvas: Canvas) -> None:
    """Narrow upright boards, all the way around a cask."""
    pitch = canvas.size[0] / 20
    boards = materials.Blocks((canvas.x // pitch).astype(int), pitch / 2 - abs(from_middle(canvas.x, pitch)))
    materials.rough_boards(canvas, boards, *RAW_WOOD, upright=True)


def cloth(canvas: Canvas) -> None:
    """Stained, creased linen."""
    weave, creases = canvas.noise(0.005), canvas.noise(0.3, 0.1, smoothness=1.6)
    canvas.fill(mix("#cfc9be", "#f2eee6", 0.6 + 0.2 * weave), height=0.002 * creases, gloss=0.06)
    materials.soil(canvas, 0.5, "#9a8562")


def brocade(canvas: Canvas) -> None:
    """Figured silk, for upholstery and curtains."""
    sprays = motifs.repeated(motifs.palmette(), motifs.half_drop(canvas.size, (0.25, 0.4)), 0.25)
    canvas.fill(mix("#98928c", "#b9b3ab", 0.5 + 0.2 * canvas.noise(0.2, smoothness=0.7)), gloss=0.12)
    canvas.paint(canvas.shapes(sprays), "#e8dcc0", height=0.0006, gloss=0.4)
    materials.soil(canvas, 0.4)


def iron(canvas: Canvas) -> None:
    """Hammered metal with blooms of rust."""
    dents = canvas.noise(0.04, smoothness=1.4)
    canvas.fill(mix("#b0b2b6", "#dcdde0", 0.5 + 0.2 * dents), height=0.0003 * dents, gloss=0.65)
    canvas.paint(ramp(canvas.noise(0.25, smoothness=0.75), 0.6, 1.8) * 0.8, "#c98552", gloss=0.1)


def gilt(canvas: Canvas) -> None:
    """Gold or brass with a rope twist, tarnished in the hollows."""
    twist = abs(np.sin((canvas.x + canvas.y * 0.6) * np.pi / 0.022))
    wear = 0.5 + 0.18 * twist + 0.1 * canvas.noise(0.1, smoothness=0.8)
    canvas.fill(mix("#80662e", "#e8c878", wear), height=0.001 * twist, gloss=0.8)
    materials.soil(canvas, 0.5, "#7d8062")


def stone(canvas: Canvas) -> None:
    """Chiselled, pitted limestone."""
    pits = canvas.noise(0.08, smoothness=0.8)
    chiselling = canvas.noise(0.012, 0.08, smoothness=1.3)
    canvas.fill(
        mix("#a5a39b", "#e2ded2", 0.6 + 0.1 * pits), height=0.0009 * pits + 0.0003 * chiselling, gloss=0.25
    )
    canvas.paint(ramp(canvas.noise(0.02, smoothness=1.3), 2.1, 2.6) * 0.6, "#56544c", height=-0.002)
    materials.soil(canvas, 0.4, "#7c8066")


def marble(canvas: Canvas) -> None:
    """Statuary marble."""
    canvas.fill(mix("#efebe2", "#8d9096", 0.6 * materials.veins(canvas)), gloss=0.7)
    materials.soil(canvas, 0.35)


def brick(canvas: Canvas) -> None:
    """The cellar's brick."""
    materials.bricks(canvas, 1)
    materials.soil(canvas, 0.6)


def glaze(canvas: Canvas) -> None:
    """Glass, china and blood: anything smooth."""
    canvas.fill(mix("#d8d8d8", "#ffffff", 0.6 + 0.2 * canvas.noise(0.1)), gloss=0.92)


def mirror(canvas: Canvas) -> None:
    """Blind, broken looking-glass."""
    sheen = 0.4 + 0.3 * np.sin(canvas.x * 7 - canvas.y * 5)
    cracks = [motifs.leaf((0.45, 0.6), angle, 0.7, 0.006, 15) for angle in canvas.random.uniform(0, 360, 11)]
    canvas.fill(mix("#1c2428", "#66787e", sheen), gloss=1)
    canvas.paint(canvas.shapes(cracks) * 0.8, "#b4c0c0", height=-0.001)
    materials.soil(canvas, 0.7)


def panel(canvas: Canvas) -> None:
    """One fielded door or drawer front, with its frame."""
    width, height = canvas.size
    inset = np.minimum(width / 2 - abs(canvas.x - width / 2), height / 2 - abs(canvas.y - height / 2))
    relief = np.interp(inset, (0, 0.012, 0.05, 0.065, 0.072, 0.11), (-0.006, 0, 0, -0.007, -0.007, 0))
    grain = materials.grain(canvas, upright=True)
    canvas.fill(mix("#7d6f66", "#f5ebdd", grain), relief, gloss=0.6)
    canvas.shade(1 - 0.5 * ramp(abs(inset - 0.067), 0.012, 0) - 0.7 * ramp(inset, 0.012, 0))


def books(canvas: Canvas) -> None:
    """A row of leather spines, with gilt bands and labels."""
    pitch, height = canvas.size[0] / SPINES, canvas.size[1]
    across = abs(from_middle(canvas.x, pitch)) / pitch * 2
    for spine in range(SPINES):
        where = canvas.x // pitch == spine
        canvas.paint(where, str(canvas.random.choice(LEATHERS)), height=0.004 * (1 - across**2), gloss=0.4)
        label = canvas.random.uniform(0.55, 0.72) * height
        canvas.paint(
            where * canvas.band(label, label + 0.03) * (across < 0.7), ("#201a16", "#b9a878")[spine % 3 == 0]
        )
        for band in (0.1 * height, label - 0.015, label + 0.04, 0.92 * height):
            canvas.paint(where * canvas.band(band, band + 0.005), "#c2a050", gloss=0.8)
    canvas.shade(1 - 0.7 * across**5)
    materials.soil(canvas, 0.4)


def page(canvas: Canvas) -> None:
    """A foxed sheet of handwriting."""
    canvas.fill("#d6caa8", height=0.0004 * canvas.noise(0.06, smoothness=1.5), gloss=0.1)
    margins = (abs(canvas.x / canvas.size[0] - 0.5) < 0.38) & (abs(canvas.y / canvas.size[1] - 0.5) < 0.4)
    script = ramp(abs(from_middle(canvas.y + 0.002 * canvas.noise(0.006), 0.022)), 0.003, 0.001)
    canvas.paint(script * margins * (canvas.noise(0.03, 0.015) > -0.8) * 0.8, "#3a2c20")
    materials.soil(canvas, 0.6, "#a5824e")


def keyboard(canvas: Canvas) -> None:
    """Five octaves."""
    pitch = canvas.size[0] / (5 * 7)
    off_middle = abs(from_middle(canvas.x, pitch)) / pitch
    has_sharp = np.isin((canvas.x / pitch + 0.5).astype(int) % 7, (1, 2, 4, 5, 6))
    canvas.fill(mix("#2a241c", "#ddd2b2", ramp(off_middle, 0.5, 0.4)), gloss=0.7)
    canvas.paint(has_sharp & (off_middle > 0.2) & (canvas.y > canvas.size[1] * 0.4), "#15120f", height=0.003)


def dial(canvas: Canvas) -> None:
    """A clock face, stopped just before midnight."""
    middle = (0.5, 0.5)
    radius = np.hypot(canvas.x - 0.5, canvas.y - 0.5)
    hours = np.arctan2(canvas.y - 0.5, canvas.x - 0.5) * 6 / np.pi
    canvas.fill(mix("#6b5222", "#ddd3b4", ramp(radius, 0.46, 0.45)), gloss=0.8)
    numerals = (abs(from_middle(hours + 0.5, 1)) < 0.13) & (abs(radius - 0.35) < 0.055)
    hands = canvas.shapes([motifs.leaf(middle, -40, 0.38, 0.04), motifs.leaf(middle, -4, 0.26, 0.06)])
    canvas.paint(numerals + hands + ramp(abs(radius - 0.27), 0.01, 0.004), "#1e1812")


def bottle_ends(canvas: Canvas) -> None:
    """A rack of wine, seen end on."""
    pitch = canvas.size[0] / BINS
    bins = materials.courses(canvas, (pitch, pitch), stagger=0)
    up = from_middle(canvas.y, pitch)
    radius, stocked = np.hypot(from_middle(canvas.x, pitch), up + 0.012), bins.vary(canvas) < 0.72
    glass, foil = mix("#16261a", "#41643c", up * 12 + 0.5), mix("#8a1f1a", "#b59a5c", bins.vary(canvas) > 0.6)
    canvas.fill("#0e0b09", height=-0.004)
    canvas.paint(ramp(radius, 0.048, 0.044) * stocked, glass, height=-radius * 0.2, gloss=0.95)
    canvas.paint(ramp(radius, 0.017, 0.014) * stocked, foil)
    canvas.paint(bins.inset < 0.013, mix("#40301f", "#86694a", materials.grain(canvas)), height=0, gloss=0.2)
