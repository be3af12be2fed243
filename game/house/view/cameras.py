"""Which camera shows the house: the one over the player's shoulder, a film's, or one that the viewport brings."""

import math

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.scene.scene import Camera, Viewport
from engine.scene.scenery import Scenery
from engine.sim.tick import TICK
from engine.ui.audience import audience
from game.common.camera import ShoulderCamera
from game.common.drone import Drone, Subjects
from game.common.motion import shortest_turn
from game.house.rules import HouseSimulation
from game.house.rules.actors import MASTER, PAST, PLAYER_ROW, Actors

RESTING_PITCH = -9.0  # degrees, added to the player's own
BESIDE_THE_MENU = 0.4  # the middle of the picture that a menu over its leading 40% leaves
SHAKE_DEGREES, SHAKE_SECONDS = 1.3, 0.45  # of the hardest jolt
CROWDED_WITHIN = 3.5  # metres
SELF_INTEREST, MASTER_INTEREST, FIGHTER_INTEREST = 1.0, 0.8, 0.3


class Cameras:
    """The film's camera flies only while it is wanted: in a playback, or behind a menu."""

    def __init__(self, simulation: HouseSimulation, scenery: Scenery) -> None:
        self._simulation = simulation
        self._is_backdrop = self._is_filming = False
        self._enter(scenery)
        self._film(cut=True)  # compiles it

    def observe(self, scenery: Scenery, afresh: bool, jolt: float) -> None:
        """Follow one tick, in which something shook the camera by `jolt`, from 0 to 1."""
        simulation, actors = self._simulation, self._simulation.actors
        position, heading = actors.position[PLAYER_ROW], float(actors.heading[PLAYER_ROW])
        if scenery is not self._scenery:
            self._enter(scenery)
        crowded = _is_crowded(actors, scenery.walls)
        if afresh:
            self._shoulder = ShoulderCamera(scenery, position, heading, crowded)
            self._aim, self._shake = (heading, simulation.pitch), 0.0
        self._earlier_aim, self._aim = self._aim, (heading, simulation.pitch)
        self._shoulder.follow(position, heading, crowded)
        self._shake = max(self._shake - TICK / SHAKE_SECONDS, jolt)
        was_filming, self._is_filming = self._is_filming, False
        if self._is_backdrop or simulation.playing_back:
            self._film(cut=afresh or not was_filming)

    def aim(self, blend: float) -> tuple[float, float]:
        """The heading and pitch at which the player looks, `blend` of the way through the last tick."""
        (old_heading, old_pitch), (heading, pitch) = self._earlier_aim, self._aim
        heading -= shortest_turn(heading - old_heading) * (1 - blend)
        return heading, pitch + RESTING_PITCH - (pitch - old_pitch) * (1 - blend)

    def camera(self, player: Floats, blend: float, time: float, viewport: Viewport) -> Camera:
        """The camera for a frame in which the `player` is drawn at that place."""
        self._is_backdrop, aspect = viewport.cinematic, viewport.width / viewport.height
        if viewport.camera:
            return viewport.camera
        if viewport.cinematic or self._simulation.playing_back:
            if not self._is_filming:
                self._film(cut=True)
            return self._drone.camera(
                blend, aspect, -BESIDE_THE_MENU if audience.right_to_left else BESIDE_THE_MENU
            )
        heading, pitch = self.aim(blend)
        degrees = SHAKE_DEGREES * self._shake**2 * audience.shake
        shake = degrees * math.sin(47 * time), degrees * math.sin(61 * time)
        return self._shoulder.camera(player, heading, pitch, blend, aspect, audience.field_of_view, shake)

    def _enter(self, scenery: Scenery) -> None:
        self._scenery, self._drone, self._is_filming = scenery, Drone(scenery), False

    def _film(self, cut: bool) -> None:
        actors = self._simulation.actors
        self._drone.follow(Subjects(actors.position, actors.heading, _interest(actors)), cut)
        self._is_filming = True


@kernel
def _is_crowded(actors: Actors, walls: Bools) -> bool:
    """Whether anybody stands near the player, with no wall half way between them."""
    x, y = actors.position[PLAYER_ROW, 0], actors.position[PLAYER_ROW, 1]
    for row in range(len(actors.kind)):
        east, south = actors.position[row, 0] - x, actors.position[row, 1] - y
        is_near = east * east + south * south < CROWDED_WITHIN**2
        if (
            is_near
            and row != PLAYER_ROW
            and actors.health[row] > 0
            and not walls[int(y + south / 2), int(x + east / 2)]
        ):
            return True
    return False


@kernel
def _interest(actors: Actors) -> Floats:
    interest = np.zeros(len(actors.kind), np.float32)
    for row, kind in enumerate(actors.kind):
        if actors.health[row] > 0:
            other = MASTER_INTEREST if kind == MASTER else FIGHTER_INTEREST * actors.attacking[row]
            interest[row] = SELF_INTEREST if kind <= PAST else other
    return interest
