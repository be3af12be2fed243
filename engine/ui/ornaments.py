"""The touches that make every screen one family: the frame, the flourish and the logo."""

from engine.scene.overlay import Shape
from engine.ui.canvas import Box, Canvas, TextStyle
from engine.ui.theme import AMBER, BRASS, SPECTRE, WOOD

_ECHOES = ((0.24, 0.07), (0.16, 0.13), (0.08, 0.3))  # how many ems behind the logo, and how strong


def draw_frame(canvas: Canvas, box: Box) -> None:
    """A dark panel edged in brass, as if lit from above."""
    x, y, width, height = box
    # Edge by edge, since a hollow box costs as much to draw as a full one.
    edges = (
        (x, y, width, 1),
        (x, y + height - 1, width, 1),
        (x, y, 1, height),
        (x + width - 1, y, 1, height),
    )
    for left, top, across, down in edges:
        canvas.box((left, top + 3, across, down), (0, 0, 0), 0.4, blur=16)
    canvas.wash(box, WOOD, 1, 1)
    canvas.gradient((x, y, width, min(height, 130)), AMBER, 0.045, 0, downward=True)
    for edge in edges:
        canvas.box(edge, BRASS, 0.42)


def draw_flourish(canvas: Canvas, centre: float, y: float, reach: float) -> None:
    """A small diamond between two fading rules."""
    canvas.gradient((centre - reach, y - 0.5, reach - 10, 1), BRASS, 0, 0.9)
    canvas.gradient((centre + 10, y - 0.5, reach - 10, 1), BRASS, 0.9, 0)
    canvas.mark(Shape.DIAMOND, centre, y, 4, AMBER)


def draw_logo(
    canvas: Canvas, text: str, x: float, baseline: float, style: TextStyle, align: float, width: float
) -> None:
    """A title that trails afterimages of itself."""
    style = style._replace(shadow=0)
    for behind, opacity in _ECHOES:
        canvas.text(
            text, x - behind * style.size, baseline, style._replace(colour=SPECTRE), align, opacity, width
        )
    canvas.text(text, x, baseline, style, align, 1, width)
