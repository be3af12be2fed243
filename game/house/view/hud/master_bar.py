"""The master's health while he is near, with his skills, or with what to do about the one that he is using."""

from functools import partial

from engine.sim.events import NOBODY, Events
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui.canvas import CENTRE, Box, Canvas
from engine.ui.theme import BLOOD, BONE
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.rules.events import DEFLECTED
from game.house.rules.masters import RUSHING, STAGGERED, WINDING_UP
from game.house.settings import Settings
from game.house.view.hud.layout import ALARM, GOLD, NOWHERE, PADDING, draw_panel, master_box
from game.house.view.hud.panels import HEADING, NOTE, fill_bar
from game.house.wording import say

SKILLS = ("charge", "armour", "spores")
DEFLECTION_SHOWN = 3 * TICKS_PER_SECOND // 2  # ticks
NAME = HEADING._replace(size=14, colour=BONE)
ADVICE = NOTE._replace(size=15, weight=600)


def skills_of(settings: Settings) -> tuple[str, ...]:
    """Those of `SKILLS` that the master has."""
    return tuple(skill for skill in SKILLS if getattr(settings, f"master_{skill}"))


class MasterBar:
    """That of one life."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation, self._skills, self._deflected_until = simulation, skills_of(simulation.settings), 0

    def observe(self, events: Events, master: int) -> None:
        """Follow one tick, on which the row of the master who is near is `master`."""
        if master != NOBODY and len(events) and PLAYER_ROW in events["other"][events["kind"] == DEFLECTED]:
            self._deflected_until = self._simulation.life_ticks + DEFLECTION_SHOWN

    def draw(self, canvas: Canvas, master: int) -> Box:
        """Returns the box that it fills."""
        actors = self._simulation.actors
        if master == NOBODY or actors.health[master] <= 0:
            return NOWHERE
        words = (self._skills, self._advice(master))
        place, bar = canvas.remember((_write, words), partial(_write, canvas, *words))
        fill_bar(canvas, bar, actors.health[master] / actors.full_health[master], BLOOD)
        return place

    def _advice(self, master: int) -> str:
        masters = self._simulation.masters
        state = masters[masters["row"].tolist().index(master)]
        if state["phase"] in (WINDING_UP, RUSHING):
            return "charging"
        if state["phase"] == STAGGERED:
            return "staggered"
        return "deflecting" if self._simulation.life_ticks < self._deflected_until else ""


def _write(canvas: Canvas, skills: tuple[str, ...], advice: str) -> tuple[Box, Box]:
    x, y, width, height = master_box(canvas)
    place = (x, y, width, height if skills else height - 22)
    middle, bar = x + width / 2, (x + PADDING, y + 31, width - 2 * PADDING, 9)
    draw_panel(canvas, place)
    canvas.text(say("master.name"), middle, y + 22, NAME, CENTRE, width=bar[2])
    fill_bar(canvas, bar, 1, BONE, 0.14)
    if advice:
        style = ADVICE._replace(colour=ALARM if advice == "charging" else GOLD)
        canvas.text(say(f"master.{advice}"), middle, y + 61, style, CENTRE, width=width - 12)
    elif skills:
        text = "  ·  ".join(say(f"master.{skill}") for skill in skills)
        canvas.text(text, middle, y + 61, NOTE, CENTRE, width=width - 12)
    return place, bar
