"""The colours and kinds of text that every screen shares."""

from engine.ui.canvas import TextStyle
from engine.ui.shaping import SERIF

INK = (0.03, 0.025, 0.028)
BONE = (0.94, 0.9, 0.82)
ASH = (0.68, 0.66, 0.62)
AMBER = (1.0, 0.72, 0.32)
FLAME = (1.0, 0.86, 0.6)
BRASS = (0.72, 0.55, 0.3)
WOOD = (0.075, 0.055, 0.05)
BLOOD = (0.82, 0.16, 0.13)
SPECTRE = (0.45, 0.86, 1.0)

TITLE = TextStyle(50, 600, BONE, tracking=0.1, family=SERIF)
LOGO = TITLE._replace(size=54, tracking=0.07, capitals=True)
FIGURE = TextStyle(26, 600, BONE)
BODY = TextStyle(18, 400, BONE)
LABEL = TextStyle(12, 600, ASH, tracking=0.16)
HINT = TextStyle(15, 400, BONE)
CAP = TextStyle(13, 500, BONE, shadow=0)
