"""The city's two tables, which server and client both have, and what of them travels from one to the other."""

import numpy as np

from engine.net.layout import Field, Layout
from game.city.body.roster import roster
from game.city.motion.acts import ACTS
from game.city.motion.person import ON_HEAD, POSE_FIELDS
from game.city.plan.sector import SIDE
from game.city.rules.land import DIRECTORY_SIDE
from game.city.rules.things.kinds import INDOORS, NAMES
from game.common.rig import JOINTS

FARTHEST = float(DIRECTORY_SIDE * SIDE)  # metres from the origin
FASTEST = 100.0  # metres a second

PERSON = np.dtype(
    [
        *POSE_FIELDS,
        ("slot", np.int16),  # on a client, it is that of the client's own `Land`
        ("player", np.uint8),
        ("pitch", np.float32),  # degrees up that a player looks
        ("holding", np.uint32),  # the id of a thing, or 0
        ("radius", np.float32),
        # These stay on the server.
        ("wish_x", np.float32),  # the velocity that it tries for
        ("wish_z", np.float32),
        ("buttons", np.uint16),  # that a player holds
        ("pressed", np.uint16),  # those that went down in this tick. A system that acts on one clears it
        ("stalled", np.uint8),  # a player whose command is late waits for it, and does not move
        ("kept", np.uint8),  # is saved with its sector. The others are made afresh whenever it is loaded
    ],
    align=True,
)

THING = np.dtype(
    [
        ("id", np.uint32),
        ("slot", np.int16),
        ("kind", np.uint16),
        ("state", np.uint8),
        *((name, np.float32) for name in ("x", "y", "z", "vx", "vy", "vz")),  # of its middle
        ("heading", np.float32),  # degrees, as a person's
        ("tumble", np.float32),  # degrees that it has then tipped forward
        ("holder", np.uint32),  # the id of a person, or 0
    ],
    align=True,
)


def _place(axis: str, step: float) -> list[Field]:
    """A coordinate, and its steady rate."""
    return [
        Field(axis, step, FARTHEST, slack=0.02, rate=f"v{axis}"),
        Field(f"v{axis}", 1 / 64, FASTEST, slack=0.1),
    ]


PEOPLE = Layout(
    PERSON,
    [
        *_place("x", 1 / 128),  # a client finds the height for itself
        *_place("z", 1 / 128),
        Field("heading", 0.5, 720, slack=2.0, period=360),
        *(Field(f"look_{axis}", 1 / 16, FARTHEST, slack=0.4) for axis in "xyz"),
        Field("looking", limit=1),
        Field("act", limit=ACTS - 1),
        Field("act_tick"),
        *(Field(f"act_{axis}", 1 / 64, FARTHEST) for axis in "xyz"),
        Field("act_joint", limit=len(JOINTS) - 1),
        *(Field(name, 1 / 60, 1, slack=0.1) for name in ("fear", "hurt", "crouch")),
        Field("pitch", 1, 90, slack=3),
        Field("carry", limit=ON_HEAD),
        Field("load", 1 / 8, 1000),
        Field("bulk", 1 / 128, 4),
        Field("holding"),
        Field("stride", 1 / 64, 1, once=True),
        Field("body", limit=len(roster().bodies) - 1),
        Field("radius", 1 / 256, 1),
        Field("player", limit=1),
    ],
    seats=1536,
)

THINGS = Layout(
    THING,
    [
        *(field for axis in "xyz" for field in _place(axis, 1 / 512)),
        *(Field(name, 0.25, 720, slack=0.25, period=360) for name in ("tumble", "heading")),
        Field("kind", limit=len(NAMES) - 1),
        Field("state", limit=INDOORS),
        Field("holder"),
    ],
    seats=4096,
)

SHOWN = PEOPLE, THINGS
ROWS_A_SLOT = 64, 160  # of each, on the server. A sector may have more, if others have fewer
