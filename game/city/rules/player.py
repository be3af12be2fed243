"""How a command moves a player. The server runs this, and so does a client, to predict its own."""

import math
import struct

from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.sim.tick import TICK, Command
from game.city.controls import RUN

WALK_SPEED, RUN_SPEED = 1.6, 4.4  # metres a second
ACCELERATION = 14.0  # metres a second squared
TOO_HEAVY_TO_RUN = 30.0  # kilograms
MOST_PITCH = 80.0

OWN_FIELDS = "x", "z", "heading", "pitch", "wish_x", "wish_z", "vx", "vz", "load", "radius"
"""All that a player's next move depends on, which its client is sent exactly."""
OWN_STATE = struct.Struct(f"<{len(OWN_FIELDS)}f")


def obey(people: Array, row: int, command: Command) -> None:
    """Turn a player, and set the velocity that they wish for and their buttons."""
    forward, right, turn, tilt = map(float, command[:4])
    obey_axes(people, row, forward, right, turn, tilt, command.buttons)


@kernel(_nrt=False)
def obey_axes(
    people: Array, row: int, forward: float, right: float, turn: float, tilt: float, buttons: int
) -> None:
    """The same for a command's fields, as a kernel gives them."""
    player = people[row]
    player.pressed, player.buttons, player.stalled = buttons & ~player.buttons, buttons, 0
    player.heading = (player.heading + turn) % 360.0
    player.pitch = min(max(player.pitch + tilt, -MOST_PITCH), MOST_PITCH)

    haste = max(1 - player.load / TOO_HEAVY_TO_RUN, 0.0) if buttons & RUN else 0.0
    speed = (WALK_SPEED + haste * (RUN_SPEED - WALK_SPEED)) / max(math.hypot(forward, right), 1.0)
    cosine, sine = math.cos(math.radians(player.heading)), math.sin(math.radians(player.heading))
    east = speed * (forward * cosine + right * sine) - player.wish_x
    south = speed * (right * cosine - forward * sine) - player.wish_z
    share = min(ACCELERATION * TICK / max(math.hypot(east, south), 1e-9), 1.0)
    player.wish_x += east * share
    player.wish_z += south * share
