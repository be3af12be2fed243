"""Works out where a page's title, tabs, rows, help and footer stand."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.ui.canvas import CENTRE, Box, Canvas, TextStyle
from engine.ui.menus.page import Page
from engine.ui.menus.style import END_INSET, INSET, PAGE_TITLE, PANEL_TITLE, ROW_HEIGHT, SMALL, SUBTITLE, TAB
from engine.ui.menus.widget import Layout, Widget
from engine.ui.theme import LOGO

TITLE_LEADING = 1.12  # ems
BUMPER_ROOM = 52  # at each end of the tabs
_WIDTHS = {Layout.LAUNCHER: 440, Layout.COLUMN: 440, Layout.PANEL: 860, Layout.DIALOG: 480, Layout.PROSE: 680}
DOCK_WIDTH, _DOCK_TOP = 420, 20
_TITLES = {Layout.LAUNCHER: LOGO, Layout.COLUMN: PAGE_TITLE, Layout.PROSE: PAGE_TITLE}
_TABBED_HEIGHT, _TALLEST_POPUP, _MARGIN, _PADDING, _POPUP_PADDING = 500, 500, 14, 14, 6
_TAB_HEIGHT, _TAB_PADDING, _FOOTER_HEIGHT = 40, 18, 48
_PROSE_BUTTON = 380  # wide
_MOST_SQUEEZE = 7
_SHORTEST, _TALL = 480, 720  # canvases
_NOWHERE: Box = (0, 0, 0, 0)


class Arrangement(NamedTuple):
    """A page's places on one canvas."""

    frame: Box
    window: Box  # through which the rows show
    rows: list[Box]  # before scrolling
    title: Box = _NOWHERE
    title_style: TextStyle = PAGE_TITLE
    subtitle: Box = _NOWHERE
    rule: float = 0.0  # the y of the line under the header
    tabs: Sequence[Box] = ()
    help: Box = _NOWHERE
    footer: Box = _NOWHERE

    @property
    def reach(self) -> float:
        """How far the rows can scroll."""
        hidden = sum(row[3] for row in self.rows) - self.window[3]
        return hidden if hidden > 0.5 else 0.0

    @property
    def bar(self) -> Box:
        """The strip in which the scroll bar lies."""
        x, y, width, height = self.window
        return x + width - 6, y, _PADDING + 4, height


def contains(box: Box, x: float, y: float) -> bool:
    """Whether the point is in the box."""
    return 0 <= x - box[0] < box[2] and 0 <= y - box[1] < box[3]


def arrange(canvas: Canvas, page: Page, widgets: Sequence[Widget]) -> Arrangement:
    """Stack header, list, help and footer. Where they do not fit, air gives way before the list scrolls."""
    roomy = _arrange(canvas, page, widgets, _ease(canvas))
    return _arrange(canvas, page, widgets, 0.0) if roomy.reach and not page.tabs else roomy


def _ease(canvas: Canvas) -> float:
    """How much air can be spared, from 0 to 1."""
    return min(max((canvas.height - _SHORTEST) / (_TALL - _SHORTEST), 0), 1)


def _arrange(canvas: Canvas, page: Page, widgets: Sequence[Widget], ease: float) -> Arrangement:
    layout = page.layout
    framed = layout in (Layout.PANEL, Layout.DIALOG)
    outer = min(_WIDTHS[layout], canvas.width - 2 * _MARGIN)
    side = _column_margin(canvas) if layout.is_column else (canvas.width - outer) / 2
    x, width = side + _PADDING, outer - 2 * _PADDING
    inset = END_INSET if layout.align == CENTRE else INSET
    text_x, text_width = x + inset, width - inset - END_INSET

    style, title, subtitle = _headings(canvas, page, text_width, ease)
    above = 12 + 12 * ease if framed else 0
    rule = above + title + subtitle + (_TAB_HEIGHT + 6 * ease if page.tabs else 10 + 8 * ease)
    header = rule + (8 if page.tabs else 12 + 12 * ease)
    helps = [len(canvas.wrap(each.help, SMALL, text_width)) for each in widgets if each.help]
    helping = max(helps) * SMALL.leading + 14 if helps else 8

    # A frame holds its footer. Elsewhere the footer lies along the bottom of the screen.
    top = _MARGIN if framed else _MARGIN + 30 * ease
    room = canvas.height - top - _FOOTER_HEIGHT - (_MARGIN if framed else 4 + 20 * ease)
    widths = [_PROSE_BUTTON if layout == Layout.PROSE and each.focusable else width for each in widgets]
    heights = [widget.height(canvas, each, layout) for widget, each in zip(widgets, widths, strict=True)]
    if layout.is_column and not ease:
        heights = _squeezed(heights, room - header - helping)
    whole = min(_TABBED_HEIGHT if page.tabs else header + sum(heights) + helping, room)
    y = top + (room - whole) / 2
    window = (x, y + header, width, max(whole - header - helping, 1))
    return Arrangement(
        frame=(side, y, outer, whole + _FOOTER_HEIGHT * framed),
        window=window,
        rows=_stacked(window, list(zip(widths, heights, strict=True))),
        title=(text_x, y + above, text_width, title),
        title_style=style,
        subtitle=(text_x, y + above + title, text_width, subtitle),
        rule=y + rule,
        tabs=_tabs(canvas, page, (x, y + rule - _TAB_HEIGHT, width, _TAB_HEIGHT)),
        help=(text_x, y + whole - helping + 8, text_width, helping - 8),
        footer=(text_x, y + whole if framed else top + room, text_width, _FOOTER_HEIGHT),
    )


def arrange_dock(canvas: Canvas, page: Page, widgets: Sequence[Widget]) -> Arrangement:
    """A frame as high as the canvas, with a header, the list and no footer."""
    width, text_width = DOCK_WIDTH - _PADDING, DOCK_WIDTH - _PADDING - INSET - END_INSET
    style, title, subtitle = _headings(canvas, page, text_width, 1)
    rule = _DOCK_TOP + title + subtitle + 12
    window = (2, rule + 6, width, max(canvas.height - rule - 6 - _MARGIN, 1))
    return Arrangement(
        frame=(-1, -1, DOCK_WIDTH + 1, canvas.height + 2),
        window=window,
        rows=_stacked(window, [(width, widget.height(canvas, width, page.layout)) for widget in widgets]),
        title=(2 + INSET, _DOCK_TOP, text_width, title),
        title_style=style,
        subtitle=(2 + INSET, _DOCK_TOP + title, text_width, subtitle),
        rule=rule,
    )


def arrange_popup(canvas: Canvas, widgets: Sequence[Widget], field: Box) -> Arrangement:
    """A list that hangs from `field`, or covers it where there is no room below."""
    x, y, width, height = field
    heights = [widget.height(canvas, width, Layout.POPUP) for widget in widgets]
    wanted = sum(heights) + 2 * _POPUP_PADDING
    whole = min(wanted, _TALLEST_POPUP, canvas.height - 2 * _MARGIN)
    top = min(y + height + 4, canvas.height - _MARGIN - whole)
    bar = 10 * (whole < wanted)
    window = (x + 2, top + _POPUP_PADDING, width - 4 - bar, whole - 2 * _POPUP_PADDING)
    return Arrangement(
        (x, top, width, whole), window, _stacked(window, [(window[2], each) for each in heights])
    )


def _stacked(window: Box, sizes: Sequence[tuple[float, float]]) -> list[Box]:
    x, y, room, _ = window
    tops = accumulate((height for _, height in sizes), initial=y)
    return [
        (x + (room - width) / 2, top, width, height)
        for top, (width, height) in zip(tops, sizes, strict=False)
    ]


def _column_margin(canvas: Canvas) -> float:
    return min(0.035 * canvas.width * (0.3 + 0.7 * _ease(canvas)), 96)


def _squeezed(heights: list[float], room: float) -> list[float]:
    """With lower rows, if a little from each makes them all fit."""
    loss = (sum(heights) - room) / max(heights.count(ROW_HEIGHT), 1)
    return [each - loss * (each == ROW_HEIGHT) for each in heights] if 0 < loss <= _MOST_SQUEEZE else heights


def _headings(canvas: Canvas, page: Page, width: float, ease: float) -> tuple[TextStyle, float, float]:
    """The title's style, and the heights of title and subtitle."""
    style = _title_style(canvas, page, width, ease)
    title = len(canvas.wrap(page.title, style, width)) * TITLE_LEADING * style.size
    if not page.subtitle:
        return style, title, 0
    return style, title + 8, len(canvas.wrap(page.subtitle, SUBTITLE, width)) * SUBTITLE.leading


def _title_style(canvas: Canvas, page: Page, width: float, ease: float) -> TextStyle:
    """Smaller on a short canvas, and small enough that no word is broken."""
    style = _TITLES.get(page.layout, PANEL_TITLE)
    style = style._replace(size=style.size * (0.8 + 0.2 * ease))
    widest = max((canvas.measure(word, style) for word in page.title.split()), default=0)
    return style._replace(size=max(0.96 * style.size * width / widest, 18)) if widest > width else style


def _tabs(canvas: Canvas, page: Page, strip: Box) -> list[Box]:
    """Each has the width of its label, and an equal share of what is over."""
    x, y, width, height = strip
    labels, room = (
        [canvas.measure(tab.label, TAB) + _TAB_PADDING for tab in page.tabs],
        width - 2 * BUMPER_ROOM,
    )
    spare = room - sum(labels)
    widths = [label + spare / len(labels) if spare > 0 else label * room / sum(labels) for label in labels]
    lefts = accumulate(widths, initial=x + BUMPER_ROOM)
    return [(left, y, each, height) for left, each in zip(lefts, widths, strict=False)]
