"""Hilly Dungeon, through the viewer's eyes."""

from dataclasses import replace

import numpy as np

from engine.core.formulas import short_turn
from engine.core.maths import direction
from engine.scene.scene import Atmosphere, Camera, Grade, Light, Scene, Viewport
from engine.scene.sight import sight_of
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from game.crawl.launch import CrawlSetup
from game.crawl.rules import TAKEN, WAS_RESET, CrawlSimulation
from game.crawl.view.chart import Chart
from game.crawl.view.eye import eye_height
from game.crawl.view.hud import Hud
from game.crawl.view.lamps import Lamps
from game.crawl.view.scenery import dress
from game.crawl.view.things import CRATE_ROOM, TREASURE_ROOM, fitted_model
from game.crawl.view.treasures import Treasures

LEAST_DETAIL = 0.5  # for the detailed models
WIDER = 16.0  # degrees added to the player's field of view, which suits a camera that stands further back
DOWNCAST = 5.0  # degrees below level at which the viewer looks, to see the floor ahead
NEAR, FAR = 0.04, 56.0  # cells; by the latter the fog has hidden all
HEADLIGHT = Light((0, 0, 0), (0.27, 0.27, 0.27), reach=14, cone=(12, 30), spill=0, throw=3.5)
NIGHT = Atmosphere(
    ambient_below=(0.018, 0.022, 0.034),
    ambient_above=(0.046, 0.066, 0.11),
    fog=(0.005, 0.009, 0.016),
    fog_density=0.09,
    dust=False,
)
GRADE = Grade(exposure=1.5, saturation=0.72, vignette=0.4)


class CrawlView:
    """Follows a simulation, and describes each frame."""

    def __init__(self, simulation: CrawlSimulation, detail: float, setup: CrawlSetup) -> None:
        self._simulation, dungeon, detailed = simulation, simulation.dungeon, detail >= LEAST_DETAIL
        self.chart = Chart(simulation)
        self._lamps, self._hud = Lamps(dungeon, detailed), Hud(simulation, setup.name, self.chart)
        self._treasures = Treasures(
            dungeon, fitted_model(setup.treasure, "treasure_chest", detailed, TREASURE_ROOM)
        )
        crate = fitted_model(setup.crate, "cargo", detailed, CRATE_ROOM)
        self._scenery = dress(dungeon, self._lamps.fixed, crate, detailed)
        self.models = [*self._lamps.models, self._treasures.model]
        self._before = self._now = self._pose()
        self._time = 0.0

    def observe(self, events: Events) -> None:
        """Catch up with a tick."""
        state = self._simulation.state
        self._before, self._now, self._time = self._now, self._pose(), state.ticks * TICK
        for kind, subject, _, _ in events.tolist():
            if kind in (JUMPED, WAS_RESET):
                self._before = self._now
                self._treasures.particles.clear()
            elif kind == TAKEN:
                self._treasures.scatter(subject, self._time)
        if state.won_at is not None:
            camera = self._camera(1.0, 1.0)
            self._treasures.celebrate(state, camera.eye, camera.forward, self._time)
        self._lamps.darken(state.dark)
        self._hud.observe(events)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The headlight stays with the viewer when the camera is a free one."""
        state, time = self._simulation.state, self._time - (1 - blend) * TICK
        own = self._camera(blend, viewport.width / viewport.height)
        camera = viewport.camera or own
        sight = sight_of(camera, self._scenery)
        crystals, halos = self._lamps.in_sight(sight, time)
        chests, glints = self._treasures.in_sight(sight, own.eye, state.taken, time)
        headlight = replace(HEADLIGHT, position=own.eye, aim=own.forward)
        return Scene(
            camera,
            self._scenery,
            batches=[*crystals, chests],
            lights=[headlight] if state.headlight else [],
            sprites=np.concatenate((halos, glints, self._treasures.particles.sprites_at(time))),
            overlay=self._hud.overlay(viewport, camera) if viewport.hud else None,
            atmosphere=NIGHT,
            grade=GRADE,
            time=time,
            lamp_levels=self._lamps.levels,
        )

    def _pose(self) -> tuple[float, float, float, float]:
        state = self._simulation.state
        return state.x, state.y, state.heading, state.pitch

    def _camera(self, blend: float, aspect: float) -> Camera:
        x, y, _, pitch = (a + (b - a) * blend for a, b in zip(self._before, self._now, strict=True))
        heading = self._before[2] + short_turn(self._now[2] - self._before[2]) * blend
        eye = np.array((x, eye_height(self._simulation.dungeon, x, y), y))
        return Camera(
            eye, direction(heading, pitch - DOWNCAST), aspect, audience.field_of_view + WIDER, NEAR, FAR
        )
