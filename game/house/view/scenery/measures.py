"""The sizes, in metres, on which the modelled house, its textures and its furniture must agree."""

CEILING = 3.2
SKIRTING = 0.18
SILL = 1.0  # the top of the dado rail, and the bottom of windows and niches
LINTEL = 2.7  # the top of every opening in a wall
CORNICE = 2.96
JOIST_BOTTOM = 2.98

PANEL_PITCH = 0.5
PANEL_MARGIN = 0.075  # from the edge of a panel's share of the wall to the panel
LOW_PANELS = (0.27, 0.84)  # bottom and top
HIGH_PANELS = (1.12, 2.2)
PICTURE_RAIL = 2.34
TILING_TOP = 1.5

# How far a texture goes before it repeats.
WALL_REPEAT = 6.0
FLOOR_REPEAT = 3.0
CEILING_REPEAT = 3.0
TIMBER_REPEAT = (3.0, 0.75)

WINDOW_GLASS = (1.3, 1.56)  # across and up
WINDOW_RECESS = 0.3
SKYLIGHT = 1.4
RUG = (2.4, 3.4)  # across and along
RUNNER = (1.4, 4.4)
