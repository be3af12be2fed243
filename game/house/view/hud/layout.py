"""Where each part of the HUD goes, and the look that they share. It all fits a canvas of 640 by 480 units."""

from engine.ui.canvas import Box, Canvas
from engine.ui.theme import BRASS, INK

MARGIN, GAP, PADDING, ROUNDING = 20.0, 8.0, 14.0, 4.0
COLUMN = 232.0  # the width of the leading column: status, legend, captions and vitals
STATUS_HEIGHT, VITALS_HEIGHT, MINIMAP_SIDE, RELIC_HEIGHT = 74.0, 70.0, 144.0, 28.0
STATUS: Box = (MARGIN, MARGIN, COLUMN, STATUS_HEIGHT)
BELOW_STATUS = MARGIN + STATUS_HEIGHT + GAP
AFTER_COLUMN = MARGIN + COLUMN + GAP
WIDEST_TIMELINE, WIDEST_MASTER, WIDEST_NOTICE = 320.0, 340.0, 560.0
RESULTS_SHARE, NARROWEST_RESULTS = 0.4, 456.0  # the menu over a playback
NOWHERE: Box = (0.0, 0.0, 0.0, 0.0)

GOLD = (1.0, 0.78, 0.3)  # plates and relic
GREEN = (0.4, 0.95, 0.55)  # the exit
ALARM = (1.0, 0.42, 0.32)


def draw_panel(canvas: Canvas, box: Box, opacity: float = 0.76) -> None:
    """The dark plate behind a part, edged in brass along its top."""
    canvas.box(box, INK, opacity, rounding=ROUNDING)
    canvas.box((box[0] + ROUNDING / 2, box[1], box[2] - ROUNDING, 1), BRASS, 0.5)


def vitals_box(canvas: Canvas) -> Box:
    """At the foot of the leading column."""
    return MARGIN, canvas.height - MARGIN - VITALS_HEIGHT, COLUMN, VITALS_HEIGHT


def minimap_box(canvas: Canvas) -> Box:
    """In the top trailing corner."""
    return canvas.width - MARGIN - MINIMAP_SIDE, MARGIN, MINIMAP_SIDE, MINIMAP_SIDE


def relic_box(canvas: Canvas) -> Box:
    """Under the small map."""
    return minimap_box(canvas)[0], MARGIN + MINIMAP_SIDE + GAP, MINIMAP_SIDE, RELIC_HEIGHT


def results_width(canvas: Canvas) -> float:
    """How much of the leading side is covered during a playback."""
    return max(RESULTS_SHARE * canvas.width, NARROWEST_RESULTS)


def timeline_box(canvas: Canvas, height: float, covered: float) -> Box:
    """In the bottom trailing corner, clear of the middle of the screen, and of a `covered` leading width."""
    width = min(WIDEST_TIMELINE, 0.4 * canvas.width, canvas.width - MARGIN - covered)
    return canvas.width - MARGIN - width, canvas.height - MARGIN - height, width, height


def master_box(canvas: Canvas) -> Box:
    """Between the status and the small map, and centred if there is room."""
    width = min(WIDEST_MASTER, minimap_box(canvas)[0] - GAP - AFTER_COLUMN)
    return max((canvas.width - width) / 2, AFTER_COLUMN), MARGIN, width, STATUS_HEIGHT


def notice_width(canvas: Canvas) -> float:
    """The most that a notice may take, centred below the status."""
    return min(WIDEST_NOTICE, canvas.width - 2 * (MARGIN + MINIMAP_SIDE + GAP))
