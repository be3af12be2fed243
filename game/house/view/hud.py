"""What is written over the picture: health, stamina, level and life, zombies' health, and announcements."""

import math

import numpy as np

from engine.core.arrays import Bools, Floats
from engine.scene.overlay import Overlay
from engine.scene.scene import Camera, Viewport
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import CENTRE, RIGHT, Canvas, Colour
from engine.ui.screens import Hints, draw_hints
from engine.ui.theme import AMBER, BLOOD, BODY, BONE, FIGURE, INK, LABEL, SPECTRE, TITLE
from game.house.rules import HouseSimulation
from game.house.rules.actors import PAST, PLAYER_ROW
from game.house.rules.events import HURT

MARGIN, BAR_WIDTH = 36, 230  # canvas units
BAR_HEIGHTS = np.array((0, 0, 1.95, 2.25, 2.55))  # metres above the floor, by kind
ZOMBIE_BAR_WIDTHS = np.array((0, 0, 56, 56, 110))
FIGHT_SECONDS, ANNOUNCEMENT_SECONDS, HINT_SECONDS, FADE_SECONDS = 3.0, 3.5, 10.0, 0.6
LOSS_DRAINS = 0.03  # of what is left of it, each tick
HEADLINE = TITLE._replace(size=34)


class Hud:
    """Remembers who has been in a fight lately, and how much health the player has just lost."""

    def __init__(self, simulation: HouseSimulation, hints: Hints) -> None:
        self._simulation, self._hints = simulation, hints
        self._first_level = simulation.level

    def observe(self, events: Events) -> None:
        """Follow one tick."""
        actors, now = self._simulation.actors, self._simulation.life_ticks * TICK
        if now == 0:
            self._fought_at, self._recent_health = (
                np.full(len(actors.kind), -np.inf),
                actors.health[PLAYER_ROW],
            )
        self._fought_at[events["subject"][events["kind"] == HURT]] = self._fought_at[actors.attacking] = now
        self._recent_health += (actors.health[PLAYER_ROW] - self._recent_health) * LOSS_DRAINS

    def overlay(self, viewport: Viewport, camera: Camera, positions: Floats, shown: Bools) -> Overlay:
        """The HUD for actors drawn at `positions`."""
        canvas = Canvas((viewport.width, viewport.height))
        self._draw_zombie_health(canvas, camera, positions, shown)
        self._draw_player(canvas)
        self._draw_progress(canvas)
        self._draw_announcement(canvas)
        return canvas.overlay()

    def _draw_zombie_health(self, canvas: Canvas, camera: Camera, positions: Floats, shown: Bools) -> None:
        actors = self._simulation.actors
        left_to_show = self._fought_at + FIGHT_SECONDS - self._simulation.life_ticks * TICK
        rows = np.flatnonzero(shown & (left_to_show > 0) & (actors.kind > PAST) & (actors.health > 0))
        if not len(rows):
            return
        tops = np.column_stack(
            (positions[rows, 0], BAR_HEIGHTS[actors.kind[rows]], positions[rows, 1], np.ones(len(rows)))
        )
        right, up, _, depth = camera.world_to_clip @ tops.T
        ahead = np.maximum(depth, camera.near)
        widths, opacity = (
            ZOMBIE_BAR_WIDTHS[actors.kind[rows]],
            np.minimum(left_to_show[rows] / FADE_SECONDS, 1) * (depth > camera.near),
        )
        x, y = (
            (1 + right / ahead) * canvas.width / 2,
            np.maximum((1 - up / ahead) * canvas.height / 2, MARGIN),
        )
        bars = np.column_stack((x - widths / 2, y, widths, np.full(len(rows), 5)))
        canvas.boxes(np.add(bars, (-1.5, -1.5, 3, 3)), INK, 0.75 * opacity, rounding=4)
        bars[:, 2] *= actors.health[rows] / actors.full_health[rows]
        canvas.boxes(bars, BLOOD, opacity, rounding=2.5)

    def _draw_player(self, canvas: Canvas) -> None:
        simulation, bottom = self._simulation, canvas.height - MARGIN
        health, full = simulation.actors.health[PLAYER_ROW], simulation.actors.full_health[PLAYER_ROW]
        canvas.text("HEALTH", MARGIN, bottom - 50, LABEL)
        canvas.text(f"{math.ceil(health)}", MARGIN + BAR_WIDTH, bottom - 50, FIGURE._replace(size=20), RIGHT)
        _draw_bar(canvas, bottom - 43, 10, [(self._recent_health / full, BONE), (health / full, BLOOD)])
        canvas.text("STAMINA", MARGIN, bottom - 12, LABEL)
        _draw_bar(
            canvas, bottom - 5, 5, [(simulation.stamina / (simulation.settings.player_stamina or 1), AMBER)]
        )

    def _draw_progress(self, canvas: Canvas) -> None:
        simulation, x = self._simulation, float(MARGIN)
        life_style = FIGURE._replace(colour=SPECTRE) if simulation.life > 1 else FIGURE
        for label, number, style in (
            ("LEVEL", simulation.level, FIGURE),
            ("LIFE", simulation.life, life_style),
        ):
            x += 28 + max(
                canvas.text(label, x, MARGIN + 8, LABEL), canvas.text(str(number), x, MARGIN + 36, style)
            )

    def _draw_announcement(self, canvas: Canvas) -> None:
        simulation, age = self._simulation, self._simulation.life_ticks * TICK
        opacity = min(4 * simulation.ending, 1.0) or _fade(ANNOUNCEMENT_SECONDS - age)
        if opacity:
            headline, explanation = _announcement(simulation)
            canvas.text(headline, canvas.width / 2, 96, HEADLINE, CENTRE, opacity)
            canvas.text(explanation, canvas.width / 2, 126, BODY, CENTRE, opacity)
        if (simulation.level, simulation.life) == (self._first_level, 1) and age < HINT_SECONDS:
            draw_hints(
                canvas,
                self._hints,
                canvas.width - MARGIN,
                canvas.height - MARGIN,
                _fade(HINT_SECONDS - age),
            )


def _announcement(simulation: HouseSimulation) -> tuple[str, str]:
    life = simulation.life
    if simulation.won:
        return "YOU ESCAPED", "in one life" if life == 1 else f"in {life} lives"
    if simulation.ending:
        return "YOU FELL", "Time unwinds"
    if life == 1:
        return f"LEVEL {simulation.level}", "Find the door that shines green"
    return (
        f"LIFE {life}",
        "Your past life walks again" if life == 2 else f"Your {life - 1} past lives walk again",
    )


def _draw_bar(canvas: Canvas, top: float, height: float, fills: list[tuple[float, Colour]]) -> None:
    canvas.box((MARGIN - 2, top - 2, BAR_WIDTH + 4, height + 4), INK, 0.7, rounding=4)
    for share, colour in fills:
        canvas.box((MARGIN, top, BAR_WIDTH * share, height), colour, min(BAR_WIDTH * share, 1), rounding=2)


def _fade(seconds_left: float) -> float:
    return min(max(seconds_left / FADE_SECONDS, 0.0), 1.0)
