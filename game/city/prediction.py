"""`Prediction`: a client moves its own player at once, with the server's code, and puts right what it got wrong."""

import math

import numpy as np

from engine.core.arrays import Array
from engine.core.kernels import kernel
from engine.net.client import Correction
from engine.net.link import ProtocolError
from engine.sim.tick import Command
from game.city.rules.player import OWN_FIELDS, OWN_STATE, obey
from game.city.rules.tables import FARTHEST, PERSON
from game.city.rules.terrain import Terrain

MOST_IN_THE_WAY, IN_THE_WAY = 16, 2.0  # people, within so many metres
FADING = 0.85  # of an error, that is left after a tick
LEAP = 2.0  # metres: a larger error is not hidden


class Prediction:
    """Others are in the way where they are shown, which is a little behind where they are."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._crowd = np.zeros(1 + MOST_IN_THE_WAY, PERSON)  # the player, and then those
        self._error = 0.0, 0.0  # of what is shown

    def step(self, command: Command, people: Array) -> None:
        """Move on by a command that has just been sent. Until the first correction there is nobody to move."""
        obey(self._crowd, 0, command)
        self._terrain.move(self._crowd[: _gather_those_in_the_way(people, self._crowd)])

    def correct(self, correction: Correction, people: Array) -> None:
        """Go back to where the server had the player, and do again what it had not yet done."""
        state, player = own_state_of(correction), self._crowd[0]
        shown_x, shown_z, was_there = player["x"] + self._error[0], player["z"] + self._error[1], player["id"]
        for field, value in (state | {"id": 1}).items():
            player[field] = value
        for command in correction.commands:
            self.step(command, people)
        error = float(shown_x - player["x"]), float(shown_z - player["z"])
        self._error = error if was_there and math.hypot(*error) < LEAP else (0.0, 0.0)

    def show(self, people: Array) -> None:
        """Write the player into the first row."""
        self._error = self._error[0] * FADING, self._error[1] * FADING
        _show(self._crowd, people, *self._error)


def own_state_of(correction: Correction) -> dict[str, float]:
    """By the names of `OWN_FIELDS`. Raises `ProtocolError` unless a player could be in that state."""
    if len(correction.own_state) != OWN_STATE.size:
        raise ProtocolError("the player's state has the wrong length")
    state = dict(zip(OWN_FIELDS, OWN_STATE.unpack(correction.own_state), strict=True))
    if not (all(abs(value) <= FARTHEST for value in state.values()) and 0 <= state["radius"] <= 1):
        raise ProtocolError("the player's state is out of range")
    return state


@kernel(_nrt=False)
def _gather_those_in_the_way(people: Array, crowd: Array) -> int:
    player, count = crowd[0], 1
    for row in range(1, len(people)):
        person = people[row]
        is_close = abs(person.x - player.x) + abs(person.z - player.z) < IN_THE_WAY
        if person.id and is_close and count < len(crowd):
            other = crowd[count]
            other.id, other.x, other.z, other.radius = person.id, person.x, person.z, person.radius
            other.wish_x, other.wish_z = person.vx, person.vz
            count += 1
    return count


@kernel(_nrt=False)
def _show(crowd: Array, people: Array, error_x: float, error_z: float) -> None:
    player, shown = crowd[0], people[0]
    shown.x, shown.z, shown.vx, shown.vz = player.x + error_x, player.z + error_z, player.vx, player.vz
    shown.heading, shown.pitch, shown.buttons = player.heading, player.pitch, player.buttons
