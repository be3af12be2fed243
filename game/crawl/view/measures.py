"""Sizes that the view and the forge's recipes share, in cells."""

RISE = 0.2  # of one unit of the file's heights
EYE = 0.6  # above the floor
HEADROOM = 1.3  # from the highest floor to the top of every wall
LAMP_HEIGHT = 0.92
WALL_SHEET = (3.0, 3.2)  # what a wall's texture covers. It hangs from the top, and reaches the lowest floor
COPING = 0.13  # the plain band at the top of that texture, which plinths use too
FLOOR_SHEET = 2.0
