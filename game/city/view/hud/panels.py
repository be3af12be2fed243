"""How each part of the HUD looks. All is pale on a dark wash or rim, so that it reads on sunlit stone and at night."""

import math
from collections.abc import Sequence

from engine.anim.vectors import Vector
from engine.scene.overlay import Shape
from engine.scene.scene import Camera
from engine.ui.canvas import CENTRE, Box, Canvas
from engine.ui.keycaps import KEY_HEIGHT, WORD_GAP, draw_key, key_width
from engine.ui.theme import AMBER, BODY, BONE, BRASS, FLAME, HINT, INK, SPECTRE, TITLE
from game.city.view.hud.guide import Advice
from game.city.view.hud.prompts import Prompt
from game.common.clock import clock

MARGIN, PADDING, ROW = 16, 12, 30
MARK_ABOVE = 18  # so that it hides nothing as small as a shard
CAPTIONS_HEIGHT = 134  # at the foot of the trailing side, which is theirs
WIDEST_KEY, WIDEST_PROMPT, WIDEST_ADVICE = 130, 300, 360
QUARTER = TITLE._replace(size=30, tracking=0.06)
HOUR, LINE, ADVICE = (
    HINT._replace(tabular=True),
    BODY._replace(size=16),
    BODY._replace(size=17, balanced=True),
)
REFUSAL = LINE._replace(colour=FLAME)
DAY = 6, 18


def draw_hour(canvas: Canvas, hour: float) -> None:
    """With a sun or a star."""
    is_day, text = DAY[0] <= hour < DAY[1], clock(hour * 60)

    def draw() -> None:
        width = canvas.measure(text, HOUR) + 2 * PADDING + 20
        left = canvas.width - MARGIN - width
        _plate(canvas, (left, MARGIN, width, 28), 14)
        canvas.mark(
            Shape.DISC if is_day else Shape.STAR,
            left + PADDING + 5,
            MARGIN + 14,
            6,
            AMBER if is_day else SPECTRE,
        )
        canvas.text(text, left + PADDING + 20, HOUR.baseline(MARGIN + 14), HOUR)

    canvas.remember(("city hour", text), draw)


def draw_title(canvas: Canvas, name: str, opacity: float) -> None:
    """The name of a place that has just been entered: at the foot of the leading side, clear of the view."""
    left, y, room = 2 * MARGIN + PADDING, canvas.height - 56, canvas.width * 0.42

    def draw() -> None:
        width = canvas.measure(name, QUARTER, room)
        canvas.box((left - 34, y - 40, width + 68, 70), INK, 0.6, 35, blur=30)
        canvas.text(name, left, y, QUARTER, width=room)
        canvas.gradient((left + 14, y + 15, width - 14, 1.5), FLAME, 0.9, 0)
        canvas.mark(Shape.DIAMOND, left + 4.5, y + 15.75, 4.5, FLAME)

    canvas.remember(("city title", name), draw, opacity)


def draw_advice(canvas: Canvas, advice: Advice, bearing: float | None) -> None:
    """At the top: aside, unless it warns. `bearing` is radians clockwise from straight ahead."""

    def draw() -> tuple[float, float]:
        signs = sum(key_width(canvas, key, WIDEST_KEY) + 4 for key in advice.keys) or 24 * (
            bearing is not None
        )
        before, room = signs + WORD_GAP * bool(signs), min(WIDEST_ADVICE + signs, canvas.width - 260)
        style = ADVICE._replace(colour=AMBER, weight=600) if advice.is_warning else ADVICE
        lines = canvas.wrap(advice.text, style, room - before)
        width, height = (
            before + max(canvas.measure(line, style) for line in lines),
            len(lines) * style.leading,
        )
        left = (canvas.width - width) / 2 if advice.is_warning else MARGIN + PADDING + 2
        middle = MARGIN + 8 + height / 2
        _plate(canvas, (left - PADDING - 2, MARGIN, width + 2 * PADDING + 4, height + 16))
        x = left
        for key in advice.keys[:: -1 if canvas.mirrored else 1]:  # as they are printed
            x += draw_key(canvas, key, x, middle, widest=WIDEST_KEY) + 4
        for index, line in enumerate(lines):
            canvas.text(
                line, left + before, style.baseline(MARGIN + 8 + (index + 0.5) * style.leading), style
            )
        return left + 10, middle

    x, y = canvas.remember(("city advice", advice), draw)
    if bearing is not None:
        canvas.mark(Shape.ARROW, x, y, 10, AMBER, angle=-bearing if canvas.mirrored else bearing)


def draw_prompts(canvas: Canvas, prompts: Sequence[Prompt]) -> None:
    """Right of the middle in any language, since the player stands on the left."""
    lines = tuple(prompt[:2] for prompt in prompts)

    def draw() -> None:
        keys = max(key_width(canvas, key, WIDEST_KEY) for key, _ in lines)
        words = max(canvas.measure(text, LINE, WIDEST_PROMPT) for _, text in lines)
        width, height = keys + words + WORD_GAP + 2 * PADDING, ROW * len(lines) + 12
        left = min(canvas.width / 2 + 110, canvas.width - MARGIN - width)
        top = min(canvas.height / 2 + 50, canvas.height - CAPTIONS_HEIGHT - height)
        box = canvas.flipped((left, top, width, height))
        _plate(canvas, box)
        for index, (key, text) in enumerate(lines):
            x, y = box[0] + PADDING + keys / 2, top + 6 + (index + 0.5) * ROW
            if key:
                draw_key(canvas, key, x, y, CENTRE, widest=WIDEST_KEY)
            else:
                canvas.mark(Shape.CROSS, x, y, 6, FLAME)
            style = LINE if key else REFUSAL
            canvas.text(text, x + keys / 2 + WORD_GAP, style.baseline(y), style, width=WIDEST_PROMPT)

    canvas.remember(("city prompts", lines), draw)


def draw_mark(canvas: Canvas, camera: Camera, place: Vector, key: str) -> None:
    """Points to what a prompt is about, with its key if that is short."""
    if point := _on_screen(canvas, camera, place):
        with canvas.unmirrored():
            x, y = point[0], point[1] - MARK_ABOVE
            canvas.mark(Shape.TRIANGLE, x, y, 8, INK, 0.7, math.pi)
            canvas.mark(Shape.TRIANGLE, x, y, 5.5, AMBER if key else BONE, 1, math.pi, 0 if key else 1.3)
            if 0 < len(key) < 3:
                draw_key(canvas, key, x, y - KEY_HEIGHT / 2 - 8, CENTRE)


def draw_dot(canvas: Canvas) -> None:
    """In the middle, for empty hands."""
    _dot(canvas, canvas.width / 2, canvas.height / 2, 0.6)


def draw_sights(canvas: Canvas, camera: Camera, target: Vector, is_in_range: bool) -> None:
    """Where a throw would go. The ring is broken if it would fall short."""
    if point := _on_screen(canvas, camera, target):
        with canvas.unmirrored():
            _dot(canvas, *point, 1.0)
            arcs = (
                [(0.0, math.tau)] if is_in_range else [(0.5 + side * math.pi / 2, 0.57) for side in range(4)]
            )
            for colour, width, opacity in ((INK, 4.0, 0.45), (BONE, 1.6, 1.0)):
                for start, sweep in arcs:
                    canvas.arc(*point, 11, width, start, sweep, colour, opacity)


def _dot(canvas: Canvas, x: float, y: float, opacity: float) -> None:
    canvas.mark(Shape.DISC, x, y, 3.6, INK, 0.55 * opacity)
    canvas.mark(Shape.DISC, x, y, 2.1, BONE, opacity)


def _plate(canvas: Canvas, box: Box, rounding: float = 8) -> None:
    canvas.box(box, INK, 0.72, rounding)
    canvas.box(box, BRASS, 0.45, rounding, outline=1)


def _on_screen(canvas: Canvas, camera: Camera, place: Vector) -> tuple[float, float] | None:
    """From the left, in any language."""
    x, y, _, depth = (camera.world_to_clip @ (*place, 1)).tolist()
    if depth <= max(abs(x), abs(y), 1e-3):
        return None
    return (1 + x / depth) * canvas.width / 2, (1 - y / depth) * canvas.height / 2
