"""The one place where the HUD speaks: an announcement if there is one, or else a lesson's or a hint's prompt."""

from functools import partial
from typing import NamedTuple

from engine.sim.tick import TICK
from engine.ui.audience import audience
from engine.ui.canvas import CENTRE, Box, Canvas
from engine.ui.keycaps import KEY_HEIGHT, draw_key, key_width
from engine.ui.theme import AMBER, BODY, INK, LABEL, TITLE
from game.house.plan.plan import Point
from game.house.rules import HouseSimulation
from game.house.rules.actors import PLAYER_ROW
from game.house.view.hud.layout import BELOW_STATUS, NOWHERE, PADDING, ROUNDING, draw_panel, notice_width
from game.house.view.hud.tags import NO_GOAL
from game.house.wording import level_count, level_name, level_teaser, say

# In seconds.
LEVEL_SHOWN, LIFE_SHOWN, RELIC_SHOWN = 3.5, 2.8, 3.0
ANNOUNCEMENT_FADE, PROMPT_FADE = 0.5, 0.2

HEADLINE = TITLE._replace(size=32, tracking=0.08, capitals=True)
KICKER = LABEL._replace(size=14, colour=AMBER, capitals=True)
PROMPT = BODY._replace(size=17)
KEY_GAP = 12.0
HEADLINE_EMS = 11  # that a narrow canvas must hold


class Prompt(NamedTuple):
    """One line of advice."""

    phrase: str
    action: str = ""  # whose binding is shown beside it
    goal: Point = NO_GOAL  # a place in the house to mark
    amount: int = 0  # the phrase's {count}


class Notices:
    """One prompt fades out before the next fades in."""

    def __init__(self, simulation: HouseSimulation) -> None:
        self._simulation = simulation
        self.prompt: Prompt | None = None
        self.begin()

    def begin(self) -> None:
        """Start afresh, for a new life or after a jump."""
        self.prompt, self._opacity, self._relic_seconds = None, 0.0, 0.0
        self._had_relic = self._simulation.relic.is_taken

    @property
    def is_announcing(self) -> bool:
        """Whether an announcement has the place, so that prompts must wait."""
        return self._announcement()[1] > 0

    def observe(self, wanted: Prompt | None) -> None:
        """Follow one tick, moving toward the `wanted` prompt."""
        self._relic_seconds -= TICK
        if self._simulation.relic.is_taken and not self._had_relic:
            self._had_relic, self._relic_seconds = True, RELIC_SHOWN
        if self._opacity == 0:
            self.prompt = wanted
        step = TICK / PROMPT_FADE
        self._opacity = (
            min(self._opacity + step, 1) if wanted and wanted == self.prompt else max(self._opacity - step, 0)
        )

    def draw(self, canvas: Canvas) -> Box:
        """Returns the box that it fills."""
        kind, opacity = self._announcement()
        if opacity > 0:
            words = _words(self._simulation, kind)
            return canvas.remember((_announce, words), partial(_announce, canvas, *words), min(opacity, 1.0))
        if self.prompt:
            line = say(self.prompt.phrase, count=self.prompt.amount)
            key = self.prompt.action and audience.prompt(self.prompt.action)
            return canvas.remember((_advise, line, key), partial(_advise, canvas, line, key), self._opacity)
        return NOWHERE

    def _announcement(self) -> tuple[str, float]:
        """The latest, and its opacity, which may be beyond 0 to 1."""
        simulation = self._simulation
        if simulation.won:
            return "escaped", 8 * simulation.ending
        if simulation.actors.health[PLAYER_ROW] <= 0:
            return "gave_up" if simulation.giving_up == 1 else "fell", 5 * simulation.ending
        if self._relic_seconds > 0:
            return "relic", self._relic_seconds / ANNOUNCEMENT_FADE
        kind, seconds = ("level", LEVEL_SHOWN) if simulation.life == 1 else ("life", LIFE_SHOWN)
        return kind, (seconds - simulation.life_ticks * TICK) / ANNOUNCEMENT_FADE


def _words(simulation: HouseSimulation, kind: str) -> tuple[str, str, str]:
    """What goes above the headline, the headline, and what goes below."""
    level, life = simulation.level, simulation.life
    if kind == "level":
        series, number = level_count(level)
        return say("announce.level", series=series, number=number), level_name(level), level_teaser(level)
    detail = {"life": "company", "relic": "kept", "escaped": "lives"}.get(kind, "unwinds")
    return "", say(f"announce.{kind}", life=life), say(f"announce.{detail}", count=life - (kind == "life"))


def _announce(canvas: Canvas, kicker: str, headline: str, detail: str) -> Box:
    room, middle, top = notice_width(canvas), canvas.width / 2, BELOW_STATUS
    style = HEADLINE._replace(size=min(HEADLINE.size, room / HEADLINE_EMS))
    lines, baseline = canvas.wrap(detail, BODY, room), top + (58 if kicker else 36)
    width = max(canvas.measure(headline, style, room), *(canvas.measure(line, BODY) for line in lines))
    place = (middle - width / 2, top, width, baseline + 10 + len(lines) * BODY.leading - top)
    canvas.box((place[0] - 16, top, width + 32, place[3] + 6), INK, 0.6, rounding=30, blur=26)
    if kicker:
        canvas.text(kicker, middle, top + 21, KICKER, CENTRE, width=room)
    canvas.text(headline, middle, baseline, style, CENTRE, width=room)
    canvas.paragraph(detail, middle - room / 2, baseline + 8, room, BODY, CENTRE)
    return place


def _advise(canvas: Canvas, text: str, key: str) -> Box:
    indent = key_width(canvas, key) + KEY_GAP if key else 0.0
    room = notice_width(canvas) - 2 * PADDING - indent
    lines = canvas.wrap(text, PROMPT, room)
    while len(lines) > 1 and len(narrower := canvas.wrap(text, PROMPT, room - 12)) == len(lines):
        room, lines = room - 12, narrower  # so that the lines are of like length
    width = max(canvas.measure(line, PROMPT) for line in lines) + indent + 2 * PADDING
    height = max(len(lines) * PROMPT.leading, KEY_HEIGHT) + 18
    x, y, _, _ = place = ((canvas.width - width) / 2, BELOW_STATUS, width, height)
    draw_panel(canvas, place, 0.8)
    canvas.box(place, AMBER, 0.55, rounding=ROUNDING, outline=1.2)
    if key:
        draw_key(canvas, key, x + PADDING, y + height / 2)
    canvas.paragraph(text, x + PADDING + indent, y + (height - len(lines) * PROMPT.leading) / 2, room, PROMPT)
    return place
