"""The panels of figures: level, life and time against par; health and stamina; the relic; and giving up."""

import math
from functools import partial

from engine.scene.overlay import Shape
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.canvas import CENTRE, RIGHT, Box, Canvas, Colour
from engine.ui.theme import AMBER, ASH, BLOOD, BONE, FIGURE, HINT, INK, LABEL
from game.common.clock import clock
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.hud.layout import (
    AFTER_COLUMN,
    ALARM,
    GOLD,
    NOWHERE,
    PADDING,
    ROUNDING,
    STATUS,
    draw_panel,
    relic_box,
    vitals_box,
)
from game.house.view.life_colours import life_colour
from game.house.wording import level_count, say

HEADING = LABEL._replace(capitals=True, tracking=0.1)
COUNT = FIGURE._replace(size=24, tabular=True)
NOTE = HINT._replace(size=13, colour=ASH)
STATUS_COLUMNS = (68.0, 66.0, 86.0)  # canvas units
FRAIL = 0.3  # the share of health from which its figure is a warning
RING_RADIUS, RING_WIDTH = 30.0, 6.0


def draw_status(canvas: Canvas, simulation: HouseSimulation) -> Box:
    """The level and its difficulty, and lives and time against par. Returns the box that they fill."""
    settings, seconds = simulation.settings, simulation.level_ticks // TICKS_PER_SECOND
    is_late = simulation.level_ticks > settings.par_time * TICKS_PER_SECOND
    lives = (simulation.level, simulation.difficulty, simulation.life, settings.par_lives)
    canvas.remember((_write_lives, lives), partial(_write_lives, canvas, *lives))
    time = (seconds, settings.par_time, is_late)
    canvas.remember((_write_time, time), partial(_write_time, canvas, *time))
    return STATUS


def _write_lives(canvas: Canvas, level: int, difficulty: str, life: int, par: int) -> None:
    draw_panel(canvas, STATUS)
    series, number = level_count(level)
    _write_column(canvas, 0, series, str(number), BONE, say(f"difficulty.{difficulty}"), False)
    note = say("status.par", par=par)
    _write_column(canvas, 1, say("status.life"), str(life), life_colour(life), note, life > par)


def _write_time(canvas: Canvas, seconds: int, par: float, is_late: bool) -> None:
    _write_column(
        canvas, 2, say("status.time"), clock(seconds), BONE, say("status.par", par=clock(par)), is_late
    )


def _write_column(
    canvas: Canvas, column: int, heading: str, figure: str, colour: Colour, note: str, missed: bool
) -> None:
    """A par that is `missed` is struck through."""
    width, top = STATUS_COLUMNS[column], STATUS[1]
    x = STATUS[0] + 6 + sum(STATUS_COLUMNS[:column]) + width / 2
    canvas.text(heading, x, top + 19, HEADING, CENTRE, width=width - 4)
    canvas.text(figure, x, top + 45, COUNT._replace(colour=colour), CENTRE, width=width - 4)
    length = canvas.text(note, x, top + 63, NOTE, CENTRE, width=width - 4)
    if missed:
        canvas.line(x - length / 2 - 1, top + 59, x + length / 2 + 1, top + 59, 1, ALARM, 0.8)


def draw_vitals(canvas: Canvas, simulation: HouseSimulation, recent_health: float) -> Box:
    """Health, with what was lost lately in white, and stamina. Returns the box that they fill."""
    x, top, width, _ = place = vitals_box(canvas)
    health, full = (
        float(simulation.actors.health[PLAYER_ROW]),
        float(simulation.actors.full_health[PLAYER_ROW]),
    )
    figure = (place, math.ceil(health), health < FRAIL * full)
    canvas.remember((_write_vitals, place), partial(_write_vitals, canvas, place))
    canvas.remember((_write_health, figure), partial(_write_health, canvas, *figure))
    x, width = x + PADDING, width - 2 * PADDING
    fill_bar(canvas, (x, top + 26, width, 9), recent_health / full, BONE)
    fill_bar(canvas, (x, top + 26, width, 9), health / full, BLOOD)
    fill_bar(
        canvas, (x, top + 57, width, 4), simulation.stamina / (simulation.settings.player_stamina or 1), AMBER
    )
    return place


def _write_vitals(canvas: Canvas, place: Box) -> None:
    draw_panel(canvas, place)
    x, top, width = place[0] + PADDING, place[1], place[2] - 2 * PADDING
    canvas.text(say("status.health"), x, top + 20, HEADING)
    canvas.text(say("status.stamina"), x, top + 52, HEADING)
    fill_bar(canvas, (x, top + 26, width, 9), 1, BONE, 0.14)
    fill_bar(canvas, (x, top + 57, width, 4), 1, BONE, 0.14)


def _write_health(canvas: Canvas, place: Box, health: int, is_frail: bool) -> None:
    """Apart from its panel, since in a fight it changes on every frame."""
    x, top, width = place[0] + PADDING, place[1], place[2] - 2 * PADDING
    style = COUNT._replace(size=18, colour=ALARM if is_frail else BONE)
    canvas.text(str(health), x + width, top + 20, style, RIGHT, width=width / 2)


def fill_bar(canvas: Canvas, bar: Box, share: float, colour: Colour, opacity: float = 1.0) -> None:
    """Fill a share of a bar, from its leading end."""
    canvas.box((bar[0], bar[1], bar[2] * share, bar[3]), colour, opacity, rounding=2)


def draw_relic(canvas: Canvas, simulation: HouseSimulation) -> Box:
    """A diamond for each plate, filled while it is pressed, and a star that is once the relic is taken."""
    relic = simulation.relic
    if relic.place is None:
        return NOWHERE
    state = "taken" if relic.is_taken else "open" if relic.is_open else "locked"
    pressers = relic.pressed_by.tolist()
    plates = (state, len(pressers), sum(presser >= 0 for presser in pressers))
    return canvas.remember((_write_relic, plates), partial(_write_relic, canvas, *plates))


def _write_relic(canvas: Canvas, state: str, plates: int, pressed: int) -> Box:
    x, y, width, height = place = relic_box(canvas)
    draw_panel(canvas, place)
    right, middle = x + width - 8, y + height / 2
    canvas.mark(Shape.STAR, right - 8, middle, 8, GOLD, outline=0 if state == "taken" else 1.3)
    right -= 20
    for plate in reversed(range(plates if state == "locked" else 0)):
        canvas.mark(Shape.DIAMOND, right - 7, middle, 7, GOLD, outline=0 if plate < pressed else 1.3)
        right -= 16
    style = NOTE if state == "locked" else NOTE._replace(colour=GOLD)
    canvas.text(say(f"relic.{state}"), x + 10, style.baseline(middle), style, width=right - x - 12)
    return place


def draw_giving_up(canvas: Canvas, share: float, life: int) -> None:
    """The ring that fills, clockwise for everybody, with the number that this life will wear."""
    x, y, colour = canvas.width / 2, canvas.height / 2, life_colour(life)
    width = min(canvas.width - 2 * AFTER_COLUMN, 260)
    with canvas.faded(min(5 * share, 1.0)), canvas.unmirrored():
        canvas.mark(Shape.DISC, x, y, RING_RADIUS + 5, INK, 0.7)
        canvas.arc(x, y, RING_RADIUS, RING_WIDTH, 0, math.tau, BONE, 0.2)
        canvas.arc(x, y, RING_RADIUS, RING_WIDTH, 0, math.tau * share, colour)
        canvas.text(str(life), x, COUNT.baseline(y), COUNT._replace(colour=colour), CENTRE, width=40)
        lines = canvas.wrap(text := say("status.giving_up"), HINT, width - 16)
        wide, top = max(canvas.measure(line, HINT) for line in lines) + 16, y + RING_RADIUS + 10
        canvas.box((x - wide / 2, top, wide, len(lines) * HINT.leading + 6), INK, 0.7, rounding=ROUNDING)
        canvas.paragraph(text, x - width / 2 + 8, top + 3, width - 16, HINT, CENTRE)
