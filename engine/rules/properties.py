"""The properties that every entity has, and where kernels find them in a table."""

from engine.rules.limits import LARGEST

BUILT_IN = {
    "x": "The centre, in tiles along a row. The middle of the first tile is 0.5",
    "y": "The centre, in tiles down the rows",
    "z": "The centre, in tiles up from the board",
    "width": "The size along x. It starts at 1",
    "height": "The size along y. It starts at 1",
    "depth": "The size along z. It starts at 1",
    "vx": "The velocity along x, in tiles a second",
    "vy": "The velocity along y",
    "vz": "The velocity along z",
    "dx": "The last `<move>` or `<seek>` along x, which is the way that it faces",
    "dy": "The same along y",
    "dz": "The same along z",
    "gliding": "The speed of a `<move>` or `<seek>` that is under way, or else 0",
    "group": "Entities that share a number other than 0 move and turn as one, or not at all",
    "angle": "Degrees clockwise that it has turned",
}
# No formula can name these. Saves do, so the names must not change.
_HIDDEN = (
    *(
        "was x",
        "was y",
        "was z",
        "was width",
        "was height",
        "was depth",
    ),  # when contacts were last looked for
    *("goal x", "goal y", "goal z"),  # of a glide
    *("arm x", "arm y"),  # from the point that its group turns about
    "spare time",  # the share of a tick that its last glide left unused
    "jumped",  # it was put where it is, and did not travel there
    "look",
)
BODY = (*BUILT_IN, *_HIDDEN)
PLACE, SIZE, VELOCITY, FACING, WAS, GOAL, GLIDING, GROUP, SPARE_TIME, JUMPED = map(
    BODY.index, ("x", "width", "vx", "dx", "was x", "goal x", "gliding", "group", "spare time", "jumped")
)
AXES, SIZES, VELOCITIES = BODY[PLACE : PLACE + 3], BODY[SIZE : SIZE + 3], BODY[VELOCITY : VELOCITY + 3]

LISTENS, BLOCKED = 1, 2  # how one type relates to another
NOWHERE = -LARGEST  # as a former width, it makes every contact a new one
NEVER = LARGEST  # as a tick
STARTING = dict.fromkeys(SIZES, 1.0) | {"was width": NOWHERE, "jumped": 1.0, "look": -1.0}

# Beside properties and types, a sleeping behaviour can be woken by these.
TIME, KEYS = "the time", "the keys"
GAME = "game"
