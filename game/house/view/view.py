"""Puts a frame of Zombie House together: the house, the figures in sight, their signs, effects and the HUD."""

import math

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.core.kernels import kernel
from engine.core.maths import direction
from engine.scene.marks import MARK, MarkSheet, bounds_of
from engine.scene.scene import Atmosphere, Camera, Light, Scene, Viewport
from engine.scene.sight import Sight, sight_of
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW, Actors
from game.house.view.cameras import Cameras
from game.house.view.effects import Effects
from game.house.view.figures import Figures
from game.house.view.grading import Grading
from game.house.view.hud import Hud
from game.house.view.omens import Omens
from game.house.view.reliquary import Reliquary
from game.house.view.scent import Scent
from game.house.view.stagehand import Stagehand
from game.house.view.trails import mark_trails

LANTERN_COLOUR = (7.0, 4.4, 2.2)
LANTERN_SPILL = 0.5  # its reflector throws the rest ahead
LANTERN_REACH = 12.0
STANDING_RADIUS, FALLEN_RADIUS, FIGURE_HALF_HEIGHT = 1.2, 2.3, 1.3  # metres that hold any pose
HIDDEN_WITHIN = (0.42, 0.0, 0.6, 0.6, 0.95)  # metres from the camera, by kind; ghosts fade instead
FULL_DETAIL_FROM = 0.5
MOST_MARKS = 16384
INDOORS = Atmosphere()
OVERHEAD = Atmosphere(ambient_above=(0.45, 0.52, 0.7), fog_density=0.01, dust=False)  # so that the plan reads


class HouseView:
    """An `engine.app.game.View` of a `HouseSimulation`."""

    def __init__(self, simulation: HouseSimulation, detail: float) -> None:
        self._simulation, detailed = simulation, detail >= FULL_DETAIL_FROM
        self._stagehand, self._figures = Stagehand(simulation, detailed), Figures(simulation)
        self._cameras = Cameras(simulation, self._stagehand.scenery)
        self._effects, self._grading = Effects(simulation, self._figures), Grading(simulation)
        self._scent = Scent(simulation)
        self._omens, self._reliquary = Omens(simulation, detailed), Reliquary(simulation, detailed)
        self._hud = Hud(simulation)
        self.models = [*self._figures.models, *self._omens.models, *self._reliquary.models]
        self._sheet = MarkSheet.with_room_for(MOST_MARKS, MARK)
        self._time, self._is_rehearsed = 0.0, False

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run, or with a jump."""
        self._time += TICK
        self._stagehand.observe()
        afresh = self._figures.observe(events)
        jumped = afresh and JUMPED in events["kind"]
        self._effects.observe(events, afresh, self._time)
        self._grading.observe(afresh, jumped, self._figures.struck[PLAYER_ROW], self._time)
        self._cameras.observe(self._stagehand.scenery, afresh, self._effects.jolt)
        self._scent.observe(afresh)
        self._reliquary.observe(afresh)
        self._hud.observe(events)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The frame `blend` (0 to 1) of the way from the tick before to the last."""
        time, positions = self._time - (1 - blend) * TICK, self._figures.positions(blend)
        scenery, camera = (
            self._stagehand.scenery,
            self._cameras.camera(positions[PLAYER_ROW], blend, time, viewport),
        )
        sight = sight_of(camera, scenery)
        shown = self._shown(positions, camera, sight, viewport.shadows)
        batches = self._figures.batches(blend, shown, camera.eye, viewport.detail)
        batches += self._omens.gear(self._figures)
        flame, aim = self._figures.lantern, direction(*self._cameras.aim(blend))
        sprites, air = self._effects.sprites(positions, shown, flame, time), INDOORS

        # Each is skipped where it has nothing to show, except on the first frame, which compiles them all.
        simulation, sheet, rehearsing = self._simulation, self._sheet, not self._is_rehearsed
        if rehearsing or self._scent.is_shown:
            sprites.append(self._scent.show(sheet, positions, time))
        if rehearsing or simulation.plan.relic:
            batches += self._reliquary.show(sheet, sight, time)
        if rehearsing or simulation.first_past < len(positions):
            mark_trails(sheet, simulation, positions, blend)
        if rehearsing or self._omens.are_possible:
            omens, air = self._omens.show(sheet, positions, camera.eye, time, viewport.detail)
            sprites.append(omens)
        marks = sheet.drain()
        if rehearsing or len(marks):
            marks = marks.compress(sight.sees(bounds_of(marks)))
        self._is_rehearsed = True

        return Scene(
            camera,
            scenery,
            batches,
            [Light(flame, LANTERN_COLOUR, LANTERN_REACH, aim, cone=(15, 55), spill=LANTERN_SPILL)],
            np.concatenate(sprites),
            self._hud.overlay(viewport, camera, positions, shown) if viewport.hud else None,
            OVERHEAD if camera.eye[1] > scenery.ceiling else air,
            self._grading.grade(time, viewport.cinematic),
            None
            if rehearsing or viewport.cinematic
            else self._stagehand.upcoming(),  # a backdrop never moves on
            time,
            marks,
        )

    def _shown(self, positions: Floats, camera: Camera, sight: Sight, shadows: bool) -> Bools:
        actors, bounds = self._simulation.actors, np.empty((len(positions), 5), np.float32)
        _bound(positions, actors.health, bounds)
        shown = sight.sees(bounds, or_their_shadows=shadows)
        _hide_those_in_the_way(positions, actors, camera.eye, shown)
        return shown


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
            distance = max(distance, eye[1] - 2 * FIGURE_HALF_HEIGHT)
            shown[row] = distance >= HIDDEN_WITHIN[actors.kind[row]]
