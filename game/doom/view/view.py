"""Puts a frame of Dungeon of Doom together."""

import math
from dataclasses import replace

import numpy as np

from engine.core.arrays import Floats
from engine.core.maths import direction
from engine.scene.overlay import Overlay
from engine.scene.scene import Atmosphere, Camera, Grade, Scene, Viewport
from engine.sim.events import JUMPED, Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from engine.ui.canvas import Canvas
from game.common.framing import MENU_SHARE, standing_back
from game.doom.rules import Ending
from game.doom.simulation import BEGAN, ENDED, PICKED, DoomSimulation
from game.doom.view import panel
from game.doom.view.board import Board
from game.doom.view.chart import draw_chart
from game.doom.view.figures import BLOW_LANDS, PLAYER, Figures
from game.doom.view.glow import DEPARTURE, GLITTER, Glow
from game.doom.view.sounds import DoomSounds, doom_captions

FIELD_OF_VIEW = 30.0
PITCH, FILM_PITCH = -59.0, -42.0
SPAN, FILM_SPAN, LAST_SPAN = 8.0, 6.2, 5.6  # tiles across the narrower way of the free part of the picture
FULL_DETAIL_FROM = 0.5
_AIR = Atmosphere((0.1, 0.11, 0.15), (0.3, 0.35, 0.46), fog=(0.012, 0.016, 0.028), fog_density=0, dust=False)
_LOW_AIR = replace(_AIR, fog=(0.035, 0.045, 0.07))  # that preset shows the background with no tone mapping
_GRADE = Grade(exposure=0.8, saturation=0.9, bloom=0.08, vignette=0.45)
_FOLLOWING = 0.09  # the share of the way to the player that the camera goes in one tick


class DoomView:
    """An `engine.app.game.View` of a `DoomSimulation`."""

    def __init__(self, simulation: DoomSimulation, detail: float) -> None:
        self._simulation = simulation
        self._board, self._figures = Board(simulation, detail >= FULL_DETAIL_FROM), Figures(simulation)
        self._glow, self._sounds, self._captions = Glow(), DoomSounds(simulation), doom_captions()
        self.models = [*self._board.models, *self._figures.models]
        self._time = 0.0
        self._focus = self._last_focus = self._player_tile()

    def observe(self, events: Events) -> None:
        """Catch up with the tick that has just run, or with a jump."""
        kinds, here = events["kind"].tolist(), self._player_tile()
        self._time += TICK
        self._captions.hear(self._sounds.hear(events))
        if JUMPED in kinds or BEGAN in kinds:
            self._board.snap()
            self._figures.snap()
            self._glow.particles.clear()
            self._focus = here
        else:
            self._figures.observe(kinds)
        if place := self._figures.running_at:
            self._board.uncover(*place)
        has_escaped = ENDED in kinds and self._simulation.logic.ending == Ending.ESCAPED
        if has_escaped or PICKED in kinds:
            self._glow.particles.burst(DEPARTURE if has_escaped else GLITTER, here[None], self._time)
        self._last_focus, self._focus = self._focus, self._focus + _FOLLOWING * (here - self._focus)

    def scene(self, blend: float, viewport: Viewport) -> Scene:
        """The frame `blend` (0 to 1) of the way from the tick before to the last."""
        logic, figures, time = self._simulation.logic, self._figures, self._time - (1 - blend) * TICK
        figures.mix(blend)
        canvas = Canvas((viewport.width, viewport.height))
        camera = viewport.camera or self._camera(blend, time, viewport, canvas)
        x, z = figures.positions[PLAYER].tolist()
        layout, needed = self._board.layout(x, z, camera), logic.map.gold_needed
        return Scene(
            camera,
            batches=[*figures.batches(viewport.detail), *layout.batches],
            lights=self._glow.lights(layout, figures, time),
            sprites=self._glow.sprites(layout, figures, time),
            overlay=self._overlay(canvas, camera) if viewport.hud else None,
            atmosphere=_AIR if viewport.shadows else _LOW_AIR,
            grade=self._grade(viewport),
            time=time,
            marks=self._glow.marks(figures, min(logic.gold / needed, 1.0) if needed else 1.0),
        )

    def _player_tile(self) -> Floats:
        x, y = self._simulation.map.tile(self._simulation.logic.player)
        return np.array((x + 0.5, 0.4, y + 0.5))

    def _camera(self, blend: float, time: float, viewport: Viewport, canvas: Canvas) -> Camera:
        """North is up. Behind a menu it is lower, and sways; at the game's end it closes in."""
        if viewport.cinematic:
            heading, pitch, span = 90 + 16 * math.sin(time / 7), FILM_PITCH, FILM_SPAN
            covered = MENU_SHARE * viewport.width
        else:
            closing = 1 - math.exp(-1.5 * self._figures.ended_for)
            heading, pitch, span = 90.0, PITCH + 8 * closing, SPAN + (LAST_SPAN - SPAN) * closing
            covered = panel.WIDTH * canvas.scale
        free = replace(viewport, covered=(0, covered, 0) if canvas.mirrored else (covered, 0, 0))
        narrowing = viewport.height / max(min(viewport.width - covered, viewport.height), 1)
        distance = span * narrowing / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))
        focus = self._last_focus + (self._focus - self._last_focus) * blend
        eye = focus + standing_back(heading, pitch, free, FIELD_OF_VIEW) * distance
        aspect = viewport.width / viewport.height
        return Camera(eye, direction(heading, pitch), aspect, FIELD_OF_VIEW, distance / 8, distance + 40)

    def _grade(self, viewport: Viewport) -> Grade:
        since_blow = self._figures.ended_for - BLOW_LANDS
        is_struck = self._simulation.logic.ending == Ending.CAUGHT and 0 < since_blow < 0.5
        if is_struck and audience.flashes and not viewport.cinematic:
            return replace(_GRADE, wash=(0.5, 0.02, 0.02, 0.5 - since_blow))
        return _GRADE

    def _overlay(self, canvas: Canvas, camera: Camera) -> Overlay:
        panel.draw_panel(canvas, self._simulation)
        draw_chart(canvas, self._simulation)
        panel.draw_offer(canvas, self._simulation.logic)
        panel.draw_ending(canvas, self._simulation.logic.ending, self._figures.ended_for)
        self._captions.draw(canvas, camera.forward, panel.WIDTH + 20, canvas.height - 20, 250)
        return canvas.overlay()
