"""What is written round and over the board: cards of figures, hints of the keys, and banners."""

from functools import partial
from typing import NamedTuple

import numpy as np

from engine.rules.play import Play
from engine.rules.vocabulary.stage import Figure, Hint, Stage
from engine.scene.overlay import Shape
from engine.sim.tick import TICK
from engine.ui.audience import audience
from engine.ui.canvas import CENTRE, Box, Canvas, TextStyle
from engine.ui.keycaps import draw_key, key_width
from engine.ui.phrasebook import number
from engine.ui.prompts.labels import label
from engine.ui.theme import BONE, HINT, INK, LABEL
from game.arcade.controls import ACTION_OF_KEY
from game.arcade.scores import score_of
from game.arcade.wording import Translations, level_text, say

CARD_WIDTH, CARD_HEIGHT, GAP, HINT_ROOM = 150.0, 62.0, 10.0, 36.0
MOST_PIPS = 6
TITLE_SECONDS, FADE_SECONDS = 1.6, 0.25
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_LABEL = LABEL._replace(capitals=True, shadow=0)
_VALUE = TextStyle(27, 700, BONE, tabular=True)
_BANNER, _UNDER_BANNER = TextStyle(50, 800, BONE, tracking=0.02), TextStyle(21, 500, BONE)


class Card(NamedTuple):
    """One figure."""

    label: str
    text: str
    pips: int = 0  # shown in place of the text


class Hud:
    """Whoever keeps the scores sets `best`."""

    def __init__(self, play: Play, stage: Stage, translate: Translations) -> None:
        self._play, self._stage, self._translate = play, stage, translate
        self._figures, self._hints = stage.each(Figure), stage.each(Hint)
        self.best: int | None = None

    def cards(self) -> list[Card]:
        """Those on show, in order."""
        play, cards = self._play, []
        if (score := score_of(play)) is not None:
            cards.append(Card(say("score"), number(score, ",d")))
            cards += [] if self.best is None else [Card(say("best"), number(max(score, self.best), ",d"))]
        cards.append(Card(say("level"), level_text(play)))
        for figure in self._figures:
            value = float(play.world.evaluate(figure.value, np.zeros(1, np.int64))[0])
            pips = int(value) if figure.style == "pips" and 1 <= value <= MOST_PIPS else 0
            cards.append(Card(self._translate(figure.label), number(value, ",.0f"), pips))
        return cards

    def free_box(self, canvas: Canvas, shape: float) -> tuple[Box, bool]:
        """The room for a board of a width over height, and whether the cards go beside it or else above."""
        side, top, height = CARD_WIDTH + 2 * GAP, CARD_HEIGHT + 1.5 * GAP, canvas.height - HINT_ROOM
        beside, beneath = (
            (side, GAP, canvas.width - side - GAP, height - GAP),
            (GAP, top, canvas.width - 2 * GAP, height - top),
        )
        if min(beside[2], beside[3] * shape) < min(beneath[2], beneath[3] * shape):
            return beneath, False
        return (side, GAP, max(min(beside[2], beside[3] * shape), canvas.width - 2 * side), beside[3]), True

    def draw(self, canvas: Canvas, board: Box, beside: bool) -> None:
        """`board` is where the board is on the canvas."""
        cards, accent = self.cards(), self._stage.accent
        width = CARD_WIDTH if beside else min(CARD_WIDTH, (canvas.width - GAP) / len(cards) - GAP)
        for place, card in enumerate(cards):
            if beside:
                x, y = (
                    max(board[0] - width - 2 * GAP, GAP),
                    max(board[1], 2 * GAP) + place * (CARD_HEIGHT + GAP),
                )
            else:
                x, y = canvas.width / 2 + (place - len(cards) / 2) * (width + GAP) + GAP / 2, GAP
            box = (float(round(x)), float(round(y)), width, CARD_HEIGHT)
            canvas.remember((card, box, accent), partial(_draw_card, canvas, card, box, accent))
        hints = tuple(
            (tuple(_cap_of(key) for key in hint.keys), self._translate(hint.says)) for hint in self._hints
        )
        canvas.remember(hints, partial(_draw_hints, canvas, hints))
        self._draw_banner(canvas, board)

    def _draw_banner(self, canvas: Canvas, board: Box) -> None:
        play, seconds = self._play, self._play.since * TICK
        opacity, score = min(seconds / FADE_SECONDS, 1.0), score_of(play)
        if play.finished:
            title = say(f"ending.{play.status}")
            note = say("record") if score and self.best is not None and score > self.best else ""
        elif play.status != "playing":
            title, note = say(f"banner.{play.status}"), ""
        else:
            title, note = say("banner.level", level=play.level), self._translate(play.title or "")
            opacity = min(opacity, (TITLE_SECONDS - seconds) / FADE_SECONDS)
        if opacity <= 0:
            return
        centre, width = (
            board[0] + board[2] / 2,
            min(max(canvas.measure(title, _BANNER) + 90, 340), canvas.width - 2 * GAP),
        )
        box = (centre - width / 2, board[1] + 0.3 * board[3] - 50, width, 124 if note else 92)
        with canvas.faded(opacity, 0, 24 * (1 - opacity) ** 2):
            _draw_plate(canvas, box, self._stage.accent, 22)
            canvas.text(title, centre, box[1] + 63, _BANNER, CENTRE, width=width - 50)
            canvas.text(
                note,
                centre,
                box[1] + 101,
                _UNDER_BANNER._replace(colour=self._stage.accent),
                CENTRE,
                width=width - 50,
            )


def _cap_of(key: str) -> str:
    """What the player has bound to one of a definition's keys. An arrow key is drawn as its arrow."""
    bound = audience.prompt(ACTION_OF_KEY[key])
    return next((arrow for name, arrow in _ARROWS.items() if bound == label(name, lambda name: None)), bound)


def _draw_plate(canvas: Canvas, box: Box, accent: tuple[float, float, float], rounding: float) -> None:
    red, green, blue = (0.03 + 0.06 * channel for channel in accent)
    canvas.box(box, (red, green, blue + 0.04), 0.8, rounding)
    canvas.box(box, accent, 0.6, rounding, outline=1.5)


def _draw_card(canvas: Canvas, card: Card, box: Box, accent: tuple[float, float, float]) -> None:
    x, y, width, _ = box
    _draw_plate(canvas, box, accent, 12)
    canvas.text(card.label, x + width / 2, y + 21, _LABEL._replace(colour=accent), CENTRE, width=width - 14)
    if not card.pips:
        canvas.text(card.text, x + width / 2, y + 51, _VALUE, CENTRE, width=width - 14)
    pitch = min(23, (width - 14) / max(card.pips, 1))
    for pip in range(card.pips):
        canvas.mark(
            Shape.DISC, x + width / 2 + (pip - (card.pips - 1) / 2) * pitch, y + 42, 0.38 * pitch, BONE
        )


def _draw_hints(canvas: Canvas, hints: tuple[tuple[tuple[str, ...], str], ...]) -> None:
    """In one row along the foot of the picture."""
    widths = [
        sum(key_width(canvas, key) + 4 for key in keys) + canvas.measure(says, HINT) + 28
        for keys, says in hints
    ]
    x, middle = max((canvas.width - sum(widths) + 24) / 2, GAP), canvas.height - HINT_ROOM / 2 - 2
    if hints:
        canvas.box((x - 12, middle - 16, sum(widths), 32), INK, 0.7, rounding=10)
    for keys, says in hints:
        for key in keys[:: -1 if canvas.mirrored else 1]:
            x += draw_key(canvas, key, x, middle) + 4
        x += canvas.text(says, x + 4, HINT.baseline(middle), HINT) + 28
