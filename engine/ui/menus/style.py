"""How menus look and move. Lengths are in canvas units."""

from engine.ui.audience import audience
from engine.ui.canvas import TextStyle
from engine.ui.phrasebook import Phrasebook
from engine.ui.shaping import SERIF
from engine.ui.theme import ASH, BONE, BRASS, FLAME

say = Phrasebook(__file__)

PAGE_TITLE = TextStyle(40, 500, BONE, family=SERIF, balanced=True)
PANEL_TITLE = PAGE_TITLE._replace(size=28)
ENTRY = TextStyle(24, 500, BONE, family=SERIF)
ROW = TextStyle(17, 400, BONE, shadow=0, balanced=True)
PROSE = TextStyle(21, 400, BONE, family=SERIF, balanced=True)
SUBTITLE = TextStyle(16, 400, ASH, balanced=True)
SMALL = TextStyle(14, 400, ASH, shadow=0, balanced=True)
_SECTION = TextStyle(13, 500, BRASS, tracking=0.16, capitals=True, shadow=0)
TAB = TextStyle(16, 500, ASH, shadow=0)
NUMBER = TextStyle(30, 500, BONE, family=SERIF)

ROW_HEIGHT = 40
INSET, END_INSET = 32, 16  # from a row's ends to its text. The mark of focus lies in the first
DISABLED = 0.38  # opacity
EASE_SECONDS = 0.18


def eased(seconds: float) -> float:
    """From 0 to 1 in `EASE_SECONDS`, quickly at first."""
    return 1 - (1 - min(seconds / EASE_SECONDS, 1.0)) ** 3


def approach(value: float, goal: float, seconds: float, near: float = 0.01) -> float:
    """`value`, that much later on its way to `goal`. From `near` it, it arrives."""
    value += (goal - value) * (1 - 0.01 ** (seconds / EASE_SECONDS))
    return goal if abs(goal - value) < near else value


def section_style() -> TextStyle:
    """Small capitals. Hebrew has no capitals, and so needs a larger size."""
    return _SECTION._replace(size=15) if audience.right_to_left else _SECTION


def lit(style: TextStyle, focused: bool) -> TextStyle:
    """The style, in candlelight if it has the focus."""
    return style._replace(colour=FLAME) if focused else style
