"""The panel down the leading side: the gold, a button for each command with its key, and the log."""

from functools import partial

from engine.scene.overlay import Shape
from engine.ui.audience import audience
from engine.ui.canvas import CENTRE, LEFT, RIGHT, Box, Canvas
from engine.ui.keycaps import draw_key, draw_prompt
from engine.ui.menus.style import PANEL_TITLE, SMALL, section_style
from engine.ui.ornaments import draw_flourish, draw_frame
from engine.ui.theme import AMBER, ASH, BODY, BONE, BRASS, FLAME, HINT, INK, TITLE
from game.doom.choices import WAYS, Order
from game.doom.rules import Ending, GameLogic
from game.doom.rules.map import EXIT, GOLD
from game.doom.simulation import DoomSimulation, Exchange
from game.doom.wording import map_title, say

WIDTH = 300
_MARGIN, _GAP, _LINE, _CELL = 14, 4, 18, 14
_ROOM = WIDTH - 2 * _MARGIN
_CROSS = {**WAYS, Order.PICKUP: (0, 0)}
_ROW = [order for order in Order if order not in _CROSS]
_LOG, _BUTTON = SMALL._replace(colour=BONE), SMALL._replace(colour=BONE, weight=500)
DANGER, WAY_OUT = (1.0, 0.42, 0.35), (0.5, 1.0, 0.6)
_SIGN_COLOURS = {"P": FLAME, "B": DANGER, "G": AMBER, "E": WAY_OUT}


def button_boxes(canvas: Canvas) -> dict[Order, Box]:
    """As on an unmirrored canvas, since west is to the left for everybody."""
    left, top, height = canvas.flipped((_MARGIN, 0, _ROOM, 0))[0], _header(canvas), _button_height(canvas)

    def box(column: int, columns: int, row: float) -> Box:
        pitch = (_ROOM + _GAP) / columns
        return left + column * pitch, top + row * (height + _GAP), pitch - _GAP, height

    row = enumerate(reversed(_ROW) if canvas.mirrored else _ROW)
    cross = {order: box(x + 1, 3, y + 1) for order, (x, y) in _CROSS.items()}
    return cross | {order: box(column, len(_ROW), 3.15) for column, order in row}


def draw_panel(canvas: Canvas, simulation: DoomSimulation) -> None:
    """Each part is drawn anew only when it has changed."""
    logic, keys = simulation.logic, tuple(audience.prompt(order.action) for order in Order)
    canvas.remember(("doom", keys), partial(_draw_buttons, canvas, keys))
    status = (logic.map.name, logic.gold, logic.map.gold_needed, logic.sees_bot, logic.ending)
    canvas.remember(("doom status", status), partial(_draw_status, canvas, logic))
    log = tuple(simulation.log)
    canvas.remember(("doom log", log), partial(_draw_log, canvas, log))
    if log:
        light_button(canvas, log[-1].order, 0.1)


def light_button(canvas: Canvas, order: Order, strength: float) -> None:
    """Pick one out, with a glow and a brighter edge."""
    box = button_boxes(canvas)[order]
    with canvas.unmirrored():
        canvas.box(box, AMBER, strength, rounding=5)
        canvas.box(box, AMBER, 0.8, rounding=5, outline=1.4)


def draw_offer(canvas: Canvas, logic: GameLogic) -> None:
    """Under the board: what to do about the gold or the locked exit that the player stands on."""
    underfoot, lacking = logic.tiles[logic.player], logic.map.gold_needed - logic.gold
    if logic.ending or underfoot not in (GOLD, EXIT):
        return
    key = audience.prompt(Order.PICKUP.action) if underfoot == GOLD else ""
    text = (
        say("offer.gold")
        if key
        else say("offer.locked", count=lacking)
        if lacking > 0
        else say("offer.reenter")
    )
    draw_prompt(canvas, key, text, (canvas.width + WIDTH) / 2, canvas.height - 90)


def draw_ending(canvas: Canvas, ending: Ending | None, seconds: float) -> None:
    """How the game ended, across the board, fading in over the `seconds` since."""
    if ending:
        middle, y, room = (canvas.width + WIDTH) / 2, canvas.height / 5, canvas.width - WIDTH - 40
        with canvas.faded(min(2 * seconds, 1.0)):
            canvas.box((middle - 150, y - 45, 300, 70), INK, 0.6, blur=50)
            canvas.text(say(f"ending.{ending}"), middle, y, TITLE, CENTRE, width=room)
            draw_flourish(canvas, middle, y + 24, 130)


def _header(canvas: Canvas) -> float:
    return 94 + 22 * _ease(canvas)


def _button_height(canvas: Canvas) -> float:
    return 46 + 8 * _ease(canvas)


def _ease(canvas: Canvas) -> float:
    """How much air can be spared, from 0 to 1."""
    return min(max((canvas.height - 480) / 240, 0), 1)


def _draw_buttons(canvas: Canvas, keys: tuple[str, ...]) -> None:
    draw_frame(canvas, (-1, -1, WIDTH + 1, canvas.height + 2))
    boxes = button_boxes(canvas)
    with canvas.unmirrored():
        for order, key in zip(Order, keys, strict=True):
            x, y, width, height = box = boxes[order]
            canvas.box(box, BRASS, 0.1, rounding=5)
            canvas.box(box, BRASS, 0.45, rounding=5, outline=1)
            label, centre, middle = say(f"action.{order.action}"), x + width / 2, y + height / 2
            canvas.text(label, centre, _BUTTON.baseline(middle - 13), _BUTTON, CENTRE, width=width - 6)
            draw_key(canvas, key, centre, middle + 8, CENTRE, 0.9, width - 6)


def _draw_status(canvas: Canvas, logic: GameLogic) -> None:
    needed, bottom = logic.map.gold_needed, _header(canvas)
    canvas.text(
        map_title(logic.map.name),
        WIDTH / 2,
        bottom - 62 - 8 * _ease(canvas),
        PANEL_TITLE,
        CENTRE,
        width=_ROOM,
    )
    canvas.mark(Shape.DIAMOND, _MARGIN + 7, bottom - 38, 7, AMBER)
    count = say("gold", owned=logic.gold, needed=needed)
    taken = canvas.text(count, _MARGIN + 20, BODY.baseline(bottom - 38), BODY, width=_ROOM / 2) + 28
    if not logic.ending:
        goal = "danger" if logic.sees_bot else "leave" if logic.gold >= needed else "gather"
        style = HINT._replace(colour={"danger": DANGER, "leave": WAY_OUT}.get(goal, ASH))
        baseline = BODY.baseline(bottom - 38)
        canvas.text(say(f"goal.{goal}"), WIDTH - _MARGIN, baseline, style, RIGHT, width=_ROOM - taken)
    canvas.box((_MARGIN, bottom - 20, _ROOM, 4), BRASS, 0.22, rounding=2)
    if logic.gold:
        canvas.box((_MARGIN, bottom - 20, _ROOM * logic.gold / max(needed, logic.gold), 4), AMBER, rounding=2)


def _draw_log(canvas: Canvas, log: tuple[Exchange, ...]) -> None:
    """The latest that fit, with the last at the bottom. It is in English, and so runs from the left."""
    _, top, _, height = button_boxes(canvas)[Order.QUIT]
    top += height + 14 + 8 * _ease(canvas)
    style = section_style()
    width = canvas.text(say("log"), _MARGIN, style.baseline(top), style)
    canvas.gradient((_MARGIN + width + 10, top, _ROOM - width - 10, 1), BRASS, 0.6, 0.1)
    if not log:
        canvas.paragraph(say("welcome"), _MARGIN, top + 14, _ROOM, SMALL._replace(balanced=False))
    shown: list[Exchange] = []
    for exchange in reversed(log):
        if shown and top + 18 + sum(map(_height_of, (*shown, exchange))) > canvas.height:
            break
        shown.insert(0, exchange)
    left, y = canvas.flipped((_MARGIN, 0, _ROOM, 0))[0], top + 12
    with canvas.unmirrored():
        for age, exchange in zip(range(len(shown) - 1, -1, -1), shown, strict=True):
            with canvas.faded(1.0 if age == 0 else 0.75):
                _draw_exchange(canvas, exchange, left, y + _LINE / 2)
            y += _height_of(exchange)


def _height_of(exchange: Exchange) -> float:
    return len(exchange.reply) * (_CELL if exchange.order == Order.LOOK else _LINE) + 4


def _draw_exchange(canvas: Canvas, exchange: Exchange, left: float, middle: float) -> None:
    canvas.text(exchange.order.value, left, _LOG.baseline(middle), _LOG._replace(colour=BRASS, weight=500))
    left += 68
    for row, line in enumerate(exchange.reply):
        if exchange.order != Order.LOOK:
            canvas.text(line, left, _LOG.baseline(middle + row * _LINE), _LOG, LEFT, width=_ROOM - 68)
            continue
        for column, sign in enumerate(line):
            style = _LOG._replace(colour=_SIGN_COLOURS.get(sign, ASH), weight=600)
            canvas.text(
                sign, left + (column + 0.4) * _CELL, _LOG.baseline(middle + row * _CELL), style, CENTRE
            )
