"""Follows the ticks, and puts each frame's HUD together from its parts."""

from engine.core.arrays import Bools, Floats
from engine.scene.overlay import Overlay
from engine.scene.scene import Camera, Viewport
from engine.sim.events import JUMPED, Events
from engine.ui.canvas import Box, Canvas
from engine.ui.sketch import Sketcher
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.hud import panels
from game.house.view.hud.health_bars import HealthBars
from game.house.view.hud.hints import Hints
from game.house.view.hud.layout import COLUMN, GAP, MARGIN, results_width, vitals_box
from game.house.view.hud.maps import Maps
from game.house.view.hud.master_bar import MasterBar
from game.house.view.hud.notices import Notices, Prompt
from game.house.view.hud.selves import gather_selves
from game.house.view.hud.sound_captions import house_captions
from game.house.view.hud.stage import Stage, set_stage
from game.house.view.hud.surroundings import Surroundings
from game.house.view.hud.tags import NO_GOAL, TAG_NUMERALS, draw_tags
from game.house.view.hud.timeline import Timeline
from game.house.view.hud.tutor import Tutor
from game.house.view.sounds import HouseSounds

LOSS_DRAINS = 0.03  # of what is left of it, each tick
SCENT_EXPLAINED = Prompt("hint.scent")


class Hud:
    """It reads the simulation and never changes it. Only what has been taught outlasts a life or a jump."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self._tutor, self._hints, self.notices = Tutor(simulation), Hints(simulation), Notices(simulation)
        self._timeline, self._sketcher, self._maps = Timeline(), Sketcher(), Maps(simulation)
        # A twin of what the speakers play. It runs even with captions off, or it would fall out of step.
        self._sounds, self.captions = HouseSounds(simulation), house_captions()
        self._is_rehearsed = False
        self._begin(None)

    def observe(self, events: Events) -> None:
        """Follow one tick, or a jump."""
        simulation = self._simulation
        has_jumped = len(events) == 1 and events[0]["kind"] == JUMPED
        if has_jumped or simulation.actors is not self._actors:
            self._begin(None if has_jumped or simulation.life == 1 or simulation.won else self._surroundings)
        self._recent_health += (float(self._actors.health[PLAYER_ROW]) - self._recent_health) * LOSS_DRAINS
        self._surroundings.observe(events)
        self._health_bars.observe(events)
        self._master_bar.observe(events, self._surroundings.master)
        self.captions.hear(self._sounds.hear(events))
        if simulation.level == 1:
            self._tutor.observe()
        self.notices.observe(self._prompt())

    def overlay(self, viewport: Viewport, camera: Camera, positions: Floats, shown: Bools) -> Overlay:
        """The HUD for actors drawn at `positions`, of whom the camera sees those that are `shown`."""
        simulation, size = self._simulation, (viewport.width, viewport.height)
        if not self._is_rehearsed:
            self._draw_play(Canvas(size), camera, positions, shown)
            self._is_rehearsed = True
        canvas = Canvas(size)
        canvas.height -= viewport.covered[2] / canvas.scale  # the lower panels stand on a replay's bar
        if simulation.playing_back:
            self._draw_playback(canvas, camera, positions)
        elif simulation.map_open and not simulation.ending:
            timeline = self._draw_corners(canvas, camera)[-1]
            bottom = timeline[1] - GAP if timeline[3] else canvas.height - MARGIN
            self._maps.draw_large(canvas, self._selves, positions, bottom)
        else:
            self._draw_play(canvas, camera, positions, shown)
        if simulation.giving_up and not (simulation.ending or simulation.won):
            panels.draw_giving_up(canvas, simulation.giving_up, simulation.life)
        return canvas.overlay()

    def _begin(self, before: Surroundings | None) -> None:
        """Take in a new life, which may follow a death in the surroundings `before`."""
        simulation = self._simulation
        self._actors, self._selves = simulation.actors, gather_selves(simulation)
        self._recent_health = float(self._actors.health[PLAYER_ROW])
        self._surroundings: Surroundings = Surroundings(simulation)
        self._health_bars, self._master_bar = HealthBars(self._actors), MasterBar(simulation)
        if self._maps.plan is not simulation.plan:
            self._maps = Maps(simulation)
        self._tutor.begin(self._selves)
        self._hints.begin(before)
        self.notices.begin()

    def _prompt(self) -> Prompt | None:
        simulation = self._simulation
        if self.notices.is_announcing or simulation.map_open or simulation.giving_up or simulation.won:
            return None
        if simulation.scenting:
            return SCENT_EXPLAINED
        hint = self._hints.prompt(self._surroundings)
        return self._tutor.prompt(self._surroundings.is_beset) if simulation.level == 1 and not hint else hint

    def _draw_play(self, canvas: Canvas, camera: Camera, positions: Floats, shown: Bools) -> None:
        """It calls every kernel, if only on nothing, so that the first frame leaves none to compile in play."""
        master = self._surroundings.master
        filled = [
            self.notices.draw(canvas),
            self._maps.draw_small(canvas, self._selves, positions),
            panels.draw_relic(canvas, self._simulation),
            self._master_bar.draw(canvas, master),
            *self._draw_corners(canvas, camera),
        ]
        stage = set_stage(canvas, camera, (0.0, 0.0, canvas.width, canvas.height), filled)
        with canvas.unmirrored():
            self._health_bars.draw(canvas, stage, positions, shown, but_for=master)
            self._draw_tags(canvas, stage, camera, positions)

    def _draw_playback(self, canvas: Canvas, camera: Camera, positions: Floats) -> None:
        covered = results_width(canvas)
        timeline = self._timeline.draw(canvas, self._selves, self._simulation.life_ticks, covered)
        stage = set_stage(canvas, camera, (covered, 0.0, canvas.width - covered, canvas.height), [timeline])
        with canvas.unmirrored():
            self._draw_tags(canvas, stage, camera, positions)

    def _draw_tags(self, canvas: Canvas, stage: Stage, camera: Camera, positions: Floats) -> None:
        goal = self.notices.prompt.goal if self.notices.prompt else NO_GOAL
        sight = (camera.eye.astype(float), self._surroundings.see_through)
        tagged = (self._selves, self._simulation.life_ticks, positions, *sight, goal)
        self._sketcher.draw(canvas, draw_tags, stage, *tagged, numerals=TAG_NUMERALS)

    def _draw_corners(self, canvas: Canvas, camera: Camera) -> list[Box]:
        """What stays when the large map is open. The timeline's box comes last."""
        simulation, above_vitals = self._simulation, vitals_box(canvas)[1] - GAP
        return [
            panels.draw_status(canvas, simulation),
            panels.draw_vitals(canvas, simulation, self._recent_health),
            self.captions.draw(canvas, camera.forward, MARGIN, above_vitals, COLUMN),
            self._timeline.draw(canvas, self._selves, simulation.life_ticks),
        ]
