"""Puts a frame of Zombie House together: the house, the figures in sight, the lantern, effects and HUD."""

import math
from dataclasses import replace

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.errand import Errand
from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.scene.scene import Light, Scene, Viewport
from engine.scene.scenery import Scenery
from engine.scene.sight import sight_of
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from game.common.camera import ShoulderCamera
from game.common.motion import shortest_turn
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW, Actors
from game.house.view.effects import Effects
from game.house.view.figures import Figures
from game.house.view.hud import Hud
from game.house.view.scenery import dress

RESTING_PITCH = -9.0  # degrees, added to the player's own
LANTERN_COLOUR = (7.0, 4.4, 2.2)
LANTERN_SPILL = 0.5  # its reflector throws the rest ahead
LANTERN_REACH = 12.0
STANDING_RADIUS, FALLEN_RADIUS, FIGURE_HALF_HEIGHT = 1.2, 2.3, 1.3  # metres that hold any pose
HIDDEN_WITHIN = (0.42, 0.0, 0.6, 0.6, 0.95)  # metres from the camera, by kind; ghosts fade instead
FULL_DETAIL_FROM = 0.5
PREPARES_WITHIN = 10.0  # metres from the exit


class HouseView:
    """An `engine.app.game.View` of a `HouseSimulation`."""

    def __init__(self, simulation: HouseSimulation, detail: float) -> None:
        self._simulation, self._detailed = simulation, detail >= FULL_DETAIL_FROM
        self._figures, self._effects, self._hud = (
            Figures(simulation),
            Effects(simulation),
            Hud(simulation),
        )
        self.models = self._figures.models
        self._plan, self._scenery = simulation.plan, dress(simulation.plan, self._detailed)
        self._next_scenery: Errand[Scenery] | None = None
        self._time = 0.0

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run."""
        simulation = self._simulation
        self._time += TICK
        self._follow_level()
        position, heading = (
            simulation.actors.position[PLAYER_ROW],
            float(simulation.actors.heading[PLAYER_ROW]),
        )
        if afresh := self._figures.observe(events) or self._time == TICK:
            self._camera = ShoulderCamera(self._scenery, position, heading)
            self._aim = (heading, simulation.pitch)
        self._earlier_aim, self._aim = self._aim, (heading, simulation.pitch)
        self._camera.follow(position, heading)
        self._effects.observe(events, self._figures.struck, afresh, self._time)
        self._hud.observe(events)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The frame `blend` (0 to 1) of the way from the tick before to the last."""
        time, positions = self._time - (1 - blend) * TICK, self._figures.positions(blend)
        (old_heading, old_pitch), (heading, pitch) = self._earlier_aim, self._aim
        heading -= shortest_turn(heading - old_heading) * (1 - blend)
        pitch += RESTING_PITCH - (pitch - old_pitch) * (1 - blend)
        camera = self._camera.camera(
            positions[PLAYER_ROW], heading, pitch, blend, viewport.width / viewport.height
        )
        camera = viewport.camera or replace(camera, vertical_fov=audience.field_of_view)

        sight = sight_of(camera, self._scenery)
        actors, bounds = self._simulation.actors, np.empty((len(positions), 5), np.float32)
        _bound(positions, actors.health, bounds)
        shown = sight.sees(bounds, or_their_shadows=viewport.shadows)
        _hide_those_in_the_way(positions, actors, camera.eye, shown)
        batches = self._figures.batches(blend, shown, camera.eye, viewport.detail)
        flame, aim = self._figures.lantern, direction(heading, pitch)
        lantern = Light(flame, LANTERN_COLOUR, LANTERN_REACH, aim, cone=(15, 55), spill=LANTERN_SPILL)
        return Scene(
            camera,
            self._scenery,
            batches,
            [lantern],
            self._effects.sprites(positions, shown, flame, time),
            self._hud.overlay(viewport, camera, positions, shown) if viewport.hud else None,
            grade=self._effects.grade(time),
            upcoming=self._next_scenery.result()
            if self._next_scenery and self._next_scenery.is_done()
            else None,
            time=time,
        )

    def _follow_level(self) -> None:
        """The next house is dressed on another thread, from the time that the player nears the exit."""
        simulation = self._simulation
        if simulation.plan is not self._plan:
            is_next = self._next_scenery and self._next_plan() is simulation.plan
            ready = self._next_scenery.result() if self._next_scenery and is_next else None
            self._plan, self._next_scenery = simulation.plan, None
            self._scenery = ready or dress(self._plan, self._detailed)
        to_exit = math.dist(simulation.actors.position[PLAYER_ROW].tolist(), self._plan.exit)
        if self._next_scenery is None and to_exit < PREPARES_WITHIN:
            next_plan = self._next_plan = simulation.next_planner()
            self._next_scenery = Errand(lambda: dress(next_plan(), self._detailed))


@kernel
def _bound(positions: Floats, health: Floats, cylinders: Floats) -> None:
    for row, cylinder in enumerate(cylinders):
        cylinder[0], cylinder[1], cylinder[2] = positions[row, 0], FIGURE_HALF_HEIGHT, positions[row, 1]
        cylinder[3], cylinder[4] = STANDING_RADIUS if health[row] > 0 else FALLEN_RADIUS, FIGURE_HALF_HEIGHT


@kernel
def _hide_those_in_the_way(positions: Floats, actors: Actors, eye: Floats, shown: Bools) -> None:
    """The camera flies through bodies, and would show their insides. The player is otherwise always shown."""
    shown[PLAYER_ROW] = True
    for row in range(len(shown)):
        if shown[row] and actors.health[row] > 0:
            distance = math.hypot(positions[row, 0] - eye[0], positions[row, 1] - eye[2])
            shown[row] = distance >= HIDDEN_WITHIN[actors.kind[row]]
