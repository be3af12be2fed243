"""Draws a replay's controls, and knows which of them is under the pointer.

Time runs from the left in every language, as on any player, so the bar is never mirrored.
"""

from fractions import Fraction
from typing import NamedTuple

from engine.scene.overlay import Overlay, Shape
from engine.sim.tick import TICKS_PER_SECOND
from engine.ui import keycaps
from engine.ui.canvas import CENTRE, RIGHT, Box, Canvas, TextStyle
from engine.ui.phrasebook import Phrasebook
from engine.ui.prompts import Prompts
from engine.ui.theme import AMBER, BLOOD, BONE, HINT, INK
from game.shell.replaying.buttons import draw_key, draw_sign
from game.shell.replaying.deck import Deck

say = Phrasebook(__file__)

TRACK, PANEL = "track", "panel"  # the parts that are not buttons
WIDEST, HEIGHT, MARGIN, PADDING = 576, 106, 14, 12
TRACK_Y, BUTTON_Y, KEY_Y = 23, 58, 89  # from the top of the panel to their middles
CLOCK_WIDTH, HINT_HEIGHT = 64, 30
FLYING_ACTIONS = ("move", "look", "rise", "sink", "hurry")
# The buttons from left to right, with their shares of the width. Blank names leave a space.
ROW = {
    "earlier": 1, "step_back": 1, "toggle": 1.1, "step": 1, "later": 1, " ": 0.5,
    "slower": 0.9, "speed": 0.9, "faster": 0.9, "  ": 0.5,
    "camera": 1, "hud": 1, "leave": 1,
}  # fmt: skip
BUTTONS = tuple(name for name in ROW if name.strip() not in ("", "speed"))
TIME = TextStyle(14, 500, BONE, tabular=True, shadow=0)
SPEED = TextStyle(17, 600, BONE, shadow=0)
NAME = TextStyle(14, 500, BONE, shadow=0)


def bar_height(size: tuple[int, int]) -> float:
    """The pixels that it takes from the bottom of a picture."""
    return (HEIGHT + MARGIN) * Canvas(size).scale


class Display(NamedTuple):
    """What the bar shows."""

    deck: Deck
    flying: bool
    hud: bool
    pointer: tuple[float, float] | None  # pixels
    prompts: Prompts


class Bar:
    """Its parts are where they were last drawn."""

    def __init__(self) -> None:
        self.parts: dict[str, Box] = {}  # in canvas units; the first that holds a point is on top
        self._scale = 1.0

    def part_at(self, pointer: tuple[float, float] | None) -> str | None:
        """An action, `TRACK` or `PANEL`, if any is at these pixels."""
        if pointer is None:
            return None
        x, y = pointer[0] / self._scale, pointer[1] / self._scale
        for name, (left, top, width, height) in self.parts.items():
            if left <= x < left + width and top <= y < top + height:
                return name
        return None

    def share_at(self, pointer: tuple[float, float]) -> float:
        """How far along the track these pixels are, from 0 to 1."""
        left, _, width, _ = self.parts[TRACK]
        return min(max((pointer[0] / self._scale - left) / width, 0.0), 1.0)

    def overlay(self, size: tuple[int, int], display: Display, opacity: float) -> Overlay:
        """The bar, along the bottom of a picture of `size` pixels."""
        canvas, deck = Canvas(size), display.deck
        self._lay_out(canvas, deck.playback.differs_at)
        pointed = TRACK if deck.held else self.part_at(display.pointer)
        looks = (
            deck.playing,
            deck.at_end,
            deck.speed,
            display.flying,
            display.hud,
            display.prompts.on_gamepad,
        )
        with canvas.faded(opacity):
            if display.flying:
                _draw_flying_hints(canvas, display.prompts)
            with canvas.unmirrored():
                canvas.remember((Bar, pointed, looks), lambda: self._draw_buttons(canvas, display, pointed))
                self._draw_track(canvas, deck, pointed == TRACK)
                self._draw_difference(canvas, display, pointed == "difference")
                self._draw_tip(canvas, display, pointed)
        return canvas.overlay()

    def _lay_out(self, canvas: Canvas, differs_at: int | None) -> None:
        width = min(canvas.width - 2 * MARGIN, WIDEST)
        left, top = (canvas.width - width) / 2, canvas.height - MARGIN - HEIGHT
        parts: dict[str, Box] = {}
        x, unit = left + PADDING, (width - 2 * PADDING) / sum(ROW.values())
        for name, share in ROW.items():
            parts[name] = (x, top + BUTTON_Y - 19, share * unit, HEIGHT - BUTTON_Y + 13)
            x += share * unit
        inset = PADDING + CLOCK_WIDTH
        parts[TRACK] = (left + inset, top + TRACK_Y - 16, width - 2 * inset, 32)
        parts[PANEL] = (left, top, width, HEIGHT)
        if differs_at is not None:
            notice = canvas.measure(say("differs", tick=differs_at), NAME) + 91
            parts["difference"] = (left + (width - notice) / 2, top - 70, notice, 30)
        self.parts, self._scale = parts, canvas.scale

    def _draw_buttons(self, canvas: Canvas, display: Display, pointed: str | None) -> None:
        panel, deck = self.parts[PANEL], display.deck
        _draw_plate(canvas, panel, 12)
        y, switched_on = panel[1] + BUTTON_Y, {"camera": display.flying, "hud": display.hud}
        for name in BUTTONS:
            x, width = _middle(box := self.parts[name]), box[2]
            if name == pointed:
                canvas.box(box, BONE, 0.1, rounding=8)
            if name == "toggle":
                canvas.mark(Shape.DISC, x, y, 17, AMBER)
                draw_sign(canvas, "pause" if deck.playing else "again" if deck.at_end else "play", x, y, INK)
            elif switched_on.get(name):
                canvas.box((x - 18, y - 14, 36, 28), BONE, rounding=7)
                draw_sign(canvas, name, x, y, INK)
            else:
                draw_sign(canvas, name, x, y, BONE)
            draw_key(canvas, name, display.prompts, x, panel[1] + KEY_Y, width)
        speed = f"{Fraction(deck.speed)}\N{MULTIPLICATION SIGN}"
        style = SPEED if deck.speed == 1 else SPEED._replace(colour=AMBER)
        canvas.text(speed, _middle(self.parts["speed"]), SPEED.baseline(y), style, CENTRE)

    def _draw_track(self, canvas: Canvas, deck: Deck, pointed: bool) -> None:
        left, top, width, height = self.parts[TRACK]
        y, x, thickness = top + height / 2, self._x_of(deck.tick, deck), 6 if pointed else 4
        canvas.box((left, y - thickness / 2, width, thickness), BONE, 0.22, rounding=thickness / 2)
        canvas.box((left, y - thickness / 2, x - left, thickness), AMBER, rounding=thickness / 2)
        if (differs_at := deck.playback.differs_at) is not None:
            _draw_difference_mark(canvas, self._x_of(differs_at, deck), y - 12)
            canvas.box((self._x_of(differs_at, deck) - 1, y - 6, 2, 12), BONE)
        canvas.mark(Shape.DISC, x, y, 8 if pointed else 6.5, BONE)
        canvas.text(_clock(deck.tick), left - 14, TIME.baseline(y), TIME, RIGHT)
        canvas.text(_clock(deck.playback.length), left + width + 14, TIME.baseline(y), TIME, opacity=0.65)

    def _draw_difference(self, canvas: Canvas, display: Display, pointed: bool) -> None:
        if not (box := self.parts.get("difference")):
            return
        left, top, width, height = box
        y, words = top + height / 2, say("differs", tick=display.deck.playback.differs_at)
        _draw_plate(canvas, box, height / 2)
        if pointed:
            canvas.box(box, BONE, 0.1, rounding=height / 2)
        _draw_difference_mark(canvas, left + 18, y)
        draw_key(canvas, "difference", display.prompts, left + width - 30, y, 44)
        canvas.text(words, left + 34, NAME.baseline(y), NAME, width=width - 90)

    def _draw_tip(self, canvas: Canvas, display: Display, pointed: str | None) -> None:
        """Above the panel: the name of a button, the time under the pointer, or the tick of a paused picture."""
        deck = display.deck
        if pointed == TRACK and display.pointer:
            tick = round(self.share_at(display.pointer) * deck.playback.length)
            words, x = _clock(tick), self._x_of(tick, deck)
        elif pointed in BUTTONS:
            words, x = say(f"control.{pointed}"), _middle(self.parts[pointed])
        elif not deck.playing and not deck.at_end:
            words, x = say("tick", tick=deck.tick), self._x_of(deck.tick, deck)
        else:
            return
        width, y = canvas.measure(words, TIME) + 22, self.parts[PANEL][1] - 21
        x = min(max(x, MARGIN + width / 2), canvas.width - MARGIN - width / 2)
        _draw_plate(canvas, (x - width / 2, y - 14, width, 28), 7)
        canvas.text(words, x, TIME.baseline(y), TIME, CENTRE)

    def _x_of(self, tick: int, deck: Deck) -> float:
        left, _, width, _ = self.parts[TRACK]
        return left + width * tick / max(deck.playback.length, 1)


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _draw_plate(canvas: Canvas, box: Box, rounding: float) -> None:
    canvas.box(box, INK, 0.94, rounding)
    canvas.box(box, BONE, 0.14, rounding, outline=1)


def _middle(box: Box) -> float:
    return box[0] + box[2] / 2


def _draw_flying_hints(canvas: Canvas, prompts: Prompts) -> None:
    """A list at the leading side, where HUDs leave room."""
    hints = [(prompts.prompt(action), say(f"flying.{action}")) for action in FLYING_ACTIONS]
    keys = max(keycaps.key_width(canvas, key) for key, _ in hints)
    width = keys + max(canvas.measure(words, HINT) for _, words in hints) + 3 * PADDING
    height = HINT_HEIGHT * len(hints) + PADDING
    top = (canvas.height - HEIGHT - height) / 2
    _draw_plate(canvas, (MARGIN, top, width, height), 10)
    for row, (key, words) in enumerate(hints):
        y = top + PADDING / 2 + (row + 0.5) * HINT_HEIGHT
        keycaps.draw_key(canvas, key, MARGIN + PADDING + keys, y, RIGHT)
        canvas.text(words, MARGIN + 2 * PADDING + keys, HINT.baseline(y), HINT)


def _draw_difference_mark(canvas: Canvas, x: float, y: float) -> None:
    canvas.mark(Shape.DIAMOND, x, y, 7.5, BONE)
    canvas.mark(Shape.DIAMOND, x, y, 5.5, BLOOD)
