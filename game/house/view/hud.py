"""What is written over the picture: health, stamina, level and life, zombies' health, and announcements."""

import math

from engine.core.arrays import Bools, Floats
from engine.scene.overlay import Overlay
from engine.scene.scene import Camera, Viewport
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.canvas import CENTRE, RIGHT, Canvas, Colour
from engine.ui.screens import Hints, draw_hints
from engine.ui.theme import AMBER, BLOOD, BODY, BONE, FIGURE, INK, LABEL, SPECTRE, TITLE
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.health_bars import HealthBars

MARGIN, BAR_WIDTH, COLUMN_WIDTH, DIGIT_WIDTH = 36, 230, 62, 17  # canvas units
ANNOUNCEMENT_SECONDS, HINT_SECONDS, FADE_SECONDS = 3.5, 10.0, 0.6
LOSS_DRAINS = 0.03  # of what is left of it, each tick
PLATE_OPACITY = 0.45
LATER_LIFE = FIGURE._replace(colour=SPECTRE)
HEADLINE, HEALTH_FIGURE = TITLE._replace(size=34), FIGURE._replace(size=20)


class Hud:
    """Remembers how much health the player has just lost."""

    def __init__(self, simulation: HouseSimulation, hints: Hints) -> None:
        self._simulation, self._hints = simulation, hints
        self._first_level = simulation.level
        self._health_bars = HealthBars(simulation)

    def observe(self, events: Events) -> None:
        """Follow one tick."""
        self._health_bars.observe(events)
        health = float(self._simulation.actors.health[PLAYER_ROW])
        if self._simulation.life_ticks == 0:
            self._recent_health = health
        self._recent_health += (health - self._recent_health) * LOSS_DRAINS

    def overlay(self, viewport: Viewport, camera: Camera, positions: Floats, shown: Bools) -> Overlay:
        """The HUD for actors drawn at `positions`."""
        canvas = Canvas((viewport.width, viewport.height))
        self._health_bars.draw(canvas, camera, positions, shown)
        self._draw_player(canvas)
        self._draw_progress(canvas)
        self._draw_announcement(canvas)
        return canvas.overlay()

    def _draw_player(self, canvas: Canvas) -> None:
        simulation, bottom = self._simulation, canvas.height - MARGIN
        health, full = simulation.actors.health[PLAYER_ROW], simulation.actors.full_health[PLAYER_ROW]
        canvas.box((MARGIN - 14, bottom - 76, BAR_WIDTH + 28, 90), INK, PLATE_OPACITY, rounding=10)
        canvas.text("HEALTH", MARGIN, bottom - 50, LABEL)
        canvas.text(f"{math.ceil(health)}", MARGIN + BAR_WIDTH, bottom - 50, HEALTH_FIGURE, RIGHT)
        _draw_bar(canvas, bottom - 43, 10, [(self._recent_health / full, BONE), (health / full, BLOOD)])
        canvas.text("STAMINA", MARGIN, bottom - 12, LABEL)
        _draw_bar(
            canvas, bottom - 5, 5, [(simulation.stamina / (simulation.settings.player_stamina or 1), AMBER)]
        )

    def _draw_progress(self, canvas: Canvas) -> None:
        level, life = self._simulation.level, self._simulation.life
        columns = (("LEVEL", str(level), FIGURE), ("LIFE", str(life), LATER_LIFE if life > 1 else FIGURE))
        widths = [max(COLUMN_WIDTH, DIGIT_WIDTH * (len(number) + 1)) for _, number, _ in columns]
        canvas.box((MARGIN - 14, MARGIN - 14, sum(widths) + 16, 64), INK, PLATE_OPACITY, rounding=10)
        for (label, number, style), x in zip(
            columns, (widths[0] / 2, widths[0] + widths[1] / 2), strict=True
        ):
            canvas.text(label, MARGIN - 6 + x, MARGIN + 8, LABEL, CENTRE)
            canvas.text(number, MARGIN - 6 + x, MARGIN + 36, style, CENTRE)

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
