"""What is written over the picture: the treasure count and the time, hints, the map and the celebration."""

from functools import partial

from engine.scene.overlay import Overlay, Shape
from engine.scene.scene import Camera, Viewport
from engine.sim.events import Events
from engine.sim.tick import TICK
from engine.ui.audience import audience
from engine.ui.canvas import CENTRE, Canvas
from engine.ui.captions import Caption, Captions
from engine.ui.keycaps import draw_hints, draw_prompt
from engine.ui.theme import AMBER, BODY, BONE, FIGURE, FLAME, INK, LABEL, TITLE
from game.common.clock import clock
from game.crawl.rules import TAKEN, CrawlSimulation
from game.crawl.view.chart import Chart
from game.crawl.view.sounds import BANK, CrawlSounds
from game.crawl.wording import dungeon_title, say

MARGIN = 28.0
CAPTIONED = ("fanfare", "coins", "twinkle", "firework", "hum")  # the most important first
HINTED = ("move", "headlight", "map")
TITLE_SECONDS, HINT_SECONDS, WON_SECONDS, PULSE_SECONDS, FADE = 5.0, 15.0, 6.0, 0.6, 0.5


class Hud:
    """Its clock is the game's, so it pauses with it."""

    def __init__(self, simulation: CrawlSimulation, dungeon_name: str, chart: Chart) -> None:
        self._simulation, self._name, self._chart = simulation, dungeon_name, chart
        self._sounds = CrawlSounds(simulation)
        self._captions = Captions(
            [Caption(f"sound.{name}", BANK.sounds_of[name]) for name in CAPTIONED], len(BANK.sounds), say
        )
        self._captions.hear(self._sounds.silence())  # so that nothing compiles when captions are turned on
        self._pulse = 0.0

    def observe(self, events: Events) -> None:
        """Catch up with a tick."""
        self._chart.look(at_once=len(events) > 0)
        self._pulse = 1.0 if TAKEN in events["kind"] else max(self._pulse - TICK / PULSE_SECONDS, 0.0)
        if audience.captions:
            self._captions.hear(self._sounds.hear(events))

    def overlay(self, viewport: Viewport, camera: Camera) -> Overlay:
        """This frame's."""
        canvas, state = Canvas((viewport.width, viewport.height)), self._simulation.state
        seconds, bottom = state.ticks * TICK, canvas.height - MARGIN - viewport.covered[2] / canvas.scale
        if state.map_open:
            self._chart.draw(canvas)
        elif state.won_at is not None:
            won = state.won_at * TICK
            _announce(canvas, say("hud.won"), clock(won), _presence(seconds - won, WON_SECONDS))
        elif self._simulation.dungeon.treasures.size:
            _announce(canvas, dungeon_title(self._name), say("hud.goal"), _presence(seconds, TITLE_SECONDS))
        self._write_count(canvas)
        if not state.map_open:
            if presence := _presence(seconds, HINT_SECONDS):
                hints = [(audience.prompt(action), say(f"action.{action}")) for action in HINTED]
                draw_hints(canvas, hints, canvas.width - MARGIN, bottom, presence)
            if (light := self._simulation.light_here) is not None:
                offer = say("hud.light" if light in state.dark else "hud.put_out")
                draw_prompt(canvas, audience.prompt("lamp"), offer, canvas.width / 2, bottom - 60)
        self._captions.draw(canvas, camera.forward, MARGIN, bottom, 260)
        return canvas.overlay()

    def _write_count(self, canvas: Canvas) -> None:
        state = self._simulation.state
        found, total = len(state.taken), len(self._simulation.dungeon.treasures)
        if total:
            sign = Shape.TICK if found == total else Shape.STAR
            canvas.box((MARGIN - 10, MARGIN - 6, 270, 56), INK, 0.45, rounding=28, blur=22)
            canvas.mark(sign, MARGIN + 18, MARGIN + 22, 18 + 9 * self._pulse**2, AMBER)
            time = clock((state.ticks if state.won_at is None else state.won_at) * TICK)
            canvas.remember((self, found, time), partial(_write_figures, canvas, found, total, time))


def _announce(canvas: Canvas, headline: str, detail: str, presence: float) -> None:
    if presence:
        middle, room = canvas.width / 2, canvas.width - 2 * MARGIN
        canvas.box((middle - 300, 120, 600, 112), INK, 0.7 * presence, rounding=56, blur=40)
        canvas.text(headline, middle, 170, TITLE._replace(colour=FLAME), CENTRE, presence, room)
        canvas.text(detail, middle, 210, BODY._replace(size=20), CENTRE, presence, room)


def _write_figures(canvas: Canvas, found: int, total: int, time: str) -> None:
    x, style = MARGIN + 48, LABEL._replace(capitals=True, colour=BONE)
    for label, figure in (
        (say("hud.treasures"), say("hud.found", found=found, total=total)),
        (say("menu.time"), time),
    ):
        x += max(canvas.text(label, x, MARGIN + 11, style), canvas.text(figure, x, MARGIN + 40, FIGURE)) + 24


def _presence(age: float, life: float) -> float:
    """How far a notice shows: it comes quickly, and fades."""
    return max(min(4 * age / FADE, (life - age) / FADE, 1.0), 0.0)
