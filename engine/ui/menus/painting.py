"""Draws an open page: what dims the picture behind it, its frame, header and list."""

from engine.scene.overlay import Shape
from engine.ui.canvas import CENTRE, Canvas
from engine.ui.menus.footer import cap, draw_cap, draw_footer
from engine.ui.menus.intents import Intent
from engine.ui.menus.layouts import BUMPER_ROOM, TITLE_LEADING, contains
from engine.ui.menus.sheet import Sheet
from engine.ui.menus.style import DISABLED, ROW_HEIGHT, SMALL, SUBTITLE, TAB, approach, eased, lit
from engine.ui.menus.widget import Layout, Look
from engine.ui.ornaments import draw_flourish, draw_frame, draw_logo
from engine.ui.prompts import Prompts
from engine.ui.theme import AMBER, ASH, BONE, BRASS, INK

_VEILS = {Layout.PANEL: 0.6, Layout.PROSE: 0.86}  # the opacity over the whole picture
_DIALOG_VEIL = 0.65
_SHADE, _SHADE_FADE = 0.88, 320  # behind a column, and how far it takes to clear
_SLIDE, _BAND_LEAD = 14, 44


class Backdrop:
    """Dims the picture behind the pages, and eases from one layout's way of doing that to the next."""

    def __init__(self) -> None:
        self._veil = self._shade = self._column_end = 0.0

    @property
    def shows(self) -> bool:
        """Whether any of it is left."""
        return bool(self._veil or self._shade)

    def draw(self, canvas: Canvas, sheet: Sheet | None, seconds: float) -> None:
        """Draw it for the lowest page in view."""
        is_column = sheet is not None and sheet.page.layout.is_column
        self._veil = approach(self._veil, _VEILS.get(sheet.page.layout, 0) if sheet else 0, seconds)
        self._shade = approach(self._shade, is_column, seconds)
        if sheet and is_column:
            self._column_end = sheet.at.frame[0] + sheet.at.frame[2]
        if self._veil:
            canvas.fill(INK, self._veil * (sheet.presence if sheet else 1))
        if shade := self._shade:
            solid = self._column_end - 0.22 * _SHADE_FADE
            canvas.wash((0, 0, solid, canvas.height), INK, shade * 0.96, shade * _SHADE)
            canvas.wash((solid, 0, _SHADE_FADE, canvas.height), INK, shade * _SHADE, 0)


def draw_sheet(canvas: Canvas, sheet: Sheet, prompts: Prompts, pointer: tuple[float, float]) -> None:
    """The page, sliding in if it is new."""
    layout, arrived = sheet.page.layout, eased(sheet.shown_for)
    away = _SLIDE * (1 - arrived)
    if layout == Layout.DIALOG:
        canvas.fill(INK, _DIALOG_VEIL * arrived)
    shift = (-away, 0) if layout.is_column else (0, -away / 2 if layout == Layout.POPUP else away)
    with canvas.faded(arrived * sheet.presence, *shift):
        if layout.floats or layout in (Layout.PANEL, Layout.DOCK):
            draw_frame(canvas, sheet.at.frame)
        if layout != Layout.POPUP:
            _draw_header(canvas, sheet)
            _draw_tabs(canvas, sheet, prompts, pointer)
            draw_footer(canvas, sheet, prompts, pointer)
        with canvas.faded(eased(sheet.list_age)):
            _draw_list(canvas, sheet)
    if sheet.presence < 1 and sheet.focus is not None and sheet.widget and sheet.widget.reveals:
        with canvas.faded(1 - sheet.presence):
            draw_frame(canvas, sheet.row(sheet.focus))
            sheet.widget.draw(canvas, sheet.row(sheet.focus), Look(layout, sheet.age, sheet.part))


def _draw_header(canvas: Canvas, sheet: Sheet) -> None:
    page, at, style, align = sheet.page, sheet.at, sheet.at.title_style, sheet.page.layout.align
    x, y, width, _ = at.title
    for row, line in enumerate(canvas.wrap(page.title, style, width)):
        baseline = style.baseline(y + (row + 0.5) * TITLE_LEADING * style.size)
        if page.layout == Layout.LAUNCHER:
            draw_logo(canvas, line, x, baseline, style, align, width)
        else:
            canvas.text(line, x + align * width, baseline, style, align)
    if page.subtitle:
        canvas.paragraph(page.subtitle, *at.subtitle[:3], SUBTITLE, align)
    if page.tabs:
        canvas.box((at.frame[0], at.rule, at.frame[2], 1), BRASS, 0.25)
    elif align == CENTRE:
        draw_flourish(canvas, x + width / 2, at.rule, 120)
    else:
        canvas.gradient((x, at.rule, width, 1), BRASS, 0.8, 0)
    if page.layout in (Layout.PANEL, Layout.DIALOG):
        canvas.box((at.frame[0], at.footer[1], at.frame[2], 1), BRASS, 0.16)
    if sheet.widget and sheet.widget.help:
        canvas.paragraph(sheet.widget.help, *at.help[:3], SMALL, align)


def _draw_tabs(canvas: Canvas, sheet: Sheet, prompts: Prompts, pointer: tuple[float, float]) -> None:
    if not (boxes := sheet.at.tabs):
        return
    middle = boxes[0][1] + boxes[0][3] / 2
    for index, (tab, box) in enumerate(zip(sheet.page.tabs, boxes, strict=True)):
        (x, y, width, height), is_open = box, index == sheet.tab
        style = lit(TAB._replace(colour=BONE) if contains(box, *pointer) else TAB, is_open)
        if is_open:
            spread = (0.4 + 0.6 * eased(sheet.list_age)) * (width - 8)
            canvas.gradient((x + 4, y + 6, width - 8, height - 6), AMBER, 0, 0.1, downward=True)
            canvas.box((x + (width - spread) / 2, y + height - 1, spread, 2), AMBER)
        canvas.text(tab.label, x + width / 2, TAB.baseline(middle), style, CENTRE, 1, width - 10)
    ends = (boxes[0][0] - BUMPER_ROOM / 2, boxes[-1][0] + boxes[-1][2] + BUMPER_ROOM / 2)
    for x, intent in zip(
        ends[:: -1 if canvas.mirrored else 1], (Intent.TAB_LEFT, Intent.TAB_RIGHT), strict=True
    ):
        draw_cap(canvas, prompts, cap(prompts, intent), x, middle, CENTRE)


def _draw_list(canvas: Canvas, sheet: Sheet) -> None:
    """Rows are drawn unscrolled and then moved together, so that their text is not laid out again."""
    x, top, width, room = sheet.at.window
    scroll, layout = sheet.shown_scroll, sheet.page.layout
    with canvas.clipped((x - _BAND_LEAD, top, width + 2 * _BAND_LEAD, room)), canvas.faded(1, 0, -scroll):
        _draw_band(canvas, sheet)
        for row, (widget, box) in enumerate(zip(sheet.widgets, sheet.at.rows, strict=True)):
            showing = min(box[1] + box[3], top + scroll + room) - max(box[1], top + scroll)
            if showing <= 0:
                continue
            look = Look(layout, sheet.age)
            if row == sheet.focus:
                look = Look(layout, sheet.age, sheet.part, eased(sheet.since_change))
            opacity = (
                min(round(showing / min(box[3], ROW_HEIGHT), 2), 1) ** 2
            )  # rows fade at the window's edge
            with canvas.faded(opacity if widget.enabled else opacity * DISABLED):
                widget.draw(canvas, box, look)
    if sheet.at.reach:
        left, thumb_top, _, length = sheet.thumb()
        canvas.box((left + 9, top, 2, room), ASH, 0.15, rounding=1)
        canvas.box((left + 8, thumb_top, 4, length), BRASS, rounding=2)


def _draw_band(canvas: Canvas, sheet: Sheet) -> None:
    """The focus: a band of light, and a diamond, which is hollow where the widget is disabled."""
    if sheet.focus is None or not (sheet.band and sheet.widget):
        return
    (x, _, width, _), (y, height), layout = sheet.at.rows[sheet.focus], sheet.band, sheet.page.layout
    if layout.is_column:
        for top, depth, opacity in ((y, height, 0.17), (y, 1, 0.4), (y + height - 1, 1, 0.4)):
            canvas.gradient((x - _BAND_LEAD, top, _BAND_LEAD, depth), AMBER, 0, opacity)
            canvas.gradient((x, top, width, depth), AMBER, opacity, 0)
    else:
        canvas.box((x, y + 2, width, height - 4), AMBER, 0.1, rounding=3)
        canvas.box((x, y + 2, width, height - 4), AMBER, 0.3, rounding=3, outline=1)
    for centre in (x + 16, x + width - 16)[: 1 + (layout.align == CENTRE)]:
        middle = y + min(height, ROW_HEIGHT) / 2
        canvas.box((centre - 5, middle - 5, 10, 10), AMBER, 0.35 * sheet.widget.enabled, rounding=5, blur=8)
        canvas.mark(Shape.DIAMOND, centre, middle, 5.5, AMBER, outline=0 if sheet.widget.enabled else 1.2)
