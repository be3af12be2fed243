"""A page while it is open: its tab, focus and scrolling, and how far each has glided."""

import math
from collections.abc import Sequence

from engine.ui.canvas import Box, Canvas
from engine.ui.menus.layouts import Arrangement, arrange, arrange_dock, arrange_popup
from engine.ui.menus.page import PageMaker
from engine.ui.menus.style import ROW_HEIGHT, approach
from engine.ui.menus.values import control_box
from engine.ui.menus.widget import Layout, Widget

SCROLL_STEP = 2 * ROW_HEIGHT
_SHORTEST_THUMB = 28
_REVEALING_SECONDS = 1.5


class Sheet:
    """All that outlasts the page's being made again. `fit` it to a canvas before asking where anything is."""

    at: Arrangement
    focus: int | None  # a row
    scroll: float
    shown_scroll: float  # on its way to `scroll`
    band: tuple[float, float] | None  # the top and height of the focus's mark, on its way to the focus
    since_change: float  # seconds, of the focused widget's value
    _follows_focus: bool  # or else the player has scrolled away from it

    def __init__(self, make: PageMaker, opener: "Sheet | None") -> None:
        self._make, self._opener = make, opener
        self.page = make()
        self.tab = self.part = 0
        self.age = self.shown_for = 0.0  # seconds since it opened, and since it last came into view
        self.presence = 1.0  # 0 while all but a widget that `reveals` is out of the way
        self._fitted: object = None
        self._start_list()
        self.list_age = math.inf  # seconds since the tab changed

    @property
    def widgets(self) -> Sequence[Widget]:
        """Those of the open tab."""
        return self.page.tabs[self.tab].widgets if self.page.tabs else self.page.widgets

    @property
    def widget(self) -> Widget | None:
        """The one with the focus."""
        return None if self.focus is None else self.widgets[self.focus]

    def remake(self) -> None:
        """Make the page again. The focus stays with its label, or failing that near its place."""
        label, place = self.widget.label if self.widget else None, self.focus or 0
        self.page, self._fitted = self._make(), None
        self.tab = min(self.tab, max(len(self.page.tabs) - 1, 0))
        if self.page.listener and label is None:
            return
        self.focus = min(
            self._focusable(),
            key=lambda row: (self.widgets[row].label != label, abs(row - place)),
            default=None,
        )

    def fit(self, canvas: Canvas) -> None:
        """Arrange it, unless that is already done for such a canvas."""
        if self._fitted == (canvas.size, canvas.scale):
            return
        followed = self._follows_focus
        if self.page.layout == Layout.POPUP and self._opener and self._opener.focus is not None:
            self._opener.fit(canvas)
            self.at = arrange_popup(canvas, self.widgets, control_box(self._opener.row(self._opener.focus)))
        elif self.page.layout == Layout.DOCK:
            self.at = arrange_dock(canvas, self.page, self.widgets)
        else:
            self.at = arrange(canvas, self.page, self.widgets)
        self._fitted = (canvas.size, canvas.scale)
        self.scroll_to(self.scroll)
        if followed:
            self._reveal()
        self.shown_scroll, self.band = self.scroll, None

    def row(self, index: int) -> Box:
        """A widget's box, where scrolling leaves it."""
        x, y, width, height = self.at.rows[index]
        return x, y - self.scroll, width, height

    def thumb(self) -> Box:
        """The part of the scroll bar that moves."""
        x, y, width, height = self.at.bar
        length = max(height * height / (height + self.at.reach), _SHORTEST_THUMB)
        return x, y + (height - length) * self.shown_scroll / self.at.reach, width, length

    def advance(self, seconds: float) -> None:
        """Let time pass for all that glides."""
        self.age, self.shown_for = self.age + seconds, self.shown_for + seconds
        self.list_age, self.since_change = self.list_age + seconds, self.since_change + seconds
        self.shown_scroll = approach(self.shown_scroll, self.scroll, seconds, 0.3)
        revealing = self.widget is not None and self.widget.reveals and self.since_change < _REVEALING_SECONDS
        self.presence = approach(self.presence, not revealing, seconds / 2)
        if self.focus is not None:
            _, top, _, height = self.at.rows[self.focus]
            was_top, was_height = self.band or (top, height)
            self.band = (
                approach(was_top, top, 1.5 * seconds, 0.3),
                approach(was_height, height, 1.5 * seconds, 0.3),
            )

    def open_tab(self, tab: int) -> bool:
        """Returns whether that is another."""
        if not self.page.tabs or (tab := tab % len(self.page.tabs)) == self.tab:
            return False
        self.tab, self._fitted, self.list_age = tab, None, 0.0
        self._start_list()
        return True

    def point_at(self, row: int, part: int) -> bool:
        """Give a part of a widget the focus, and scroll nothing. Returns whether the focus moved."""
        part = part if self.widgets[row].parts > 1 else self.part
        moved = (row, part) != (self.focus, self.part)
        if row != self.focus:
            self.focus, self.since_change = row, math.inf
        self.part = part
        return moved

    def move(self, step: int, wrap: bool) -> bool:
        """Focus the next widget down, or with -1 up. Text that lies between is scrolled through first."""
        rows = self._focusable()[::step]
        ahead = [row for row in rows if self.focus is not None and (row - self.focus) * step > 0]
        if self.focus is not None and self._hidden_by(self.focus) * step > 0:
            ahead.insert(0, self.focus)
        far = not ahead or self._hidden_by(ahead[0]) * step > SCROLL_STEP + ROW_HEIGHT
        if far and self.scroll_to(self.scroll + step * SCROLL_STEP):
            return False
        may_wrap = wrap and self.page.layout != Layout.PROSE
        return self.go_to(ahead[0]) if ahead else bool(may_wrap and rows) and self.go_to(rows[0])

    def go_to_end(self, step: int) -> bool:
        """Scroll to the bottom, or with -1 the top, and focus the widget nearest to it."""
        moved = bool(rows := self._focusable()[::step]) and self.go_to(rows[-1])
        self.scroll_to(step * math.inf)
        return moved

    def go_to(self, row: int) -> bool:
        """Focus a widget and bring it into view. Returns whether the focus moved."""
        moved = self.point_at(row, self.part)
        self._reveal()
        return moved

    def shows(self, row: int) -> bool:
        """Whether at least half of a widget is in view."""
        return abs(self._hidden_by(row)) <= self.at.rows[row][3] / 2

    def _hidden_by(self, row: int) -> float:
        """How far a widget overhangs the bottom of the window, or if negative its top."""
        (_, top, _, height), (_, window_top, _, room) = self.row(row), self.at.window
        overhang = min(top - window_top, 0) or max(top + height - window_top - room, 0)
        return overhang if abs(overhang) > 0.5 else 0.0

    def scroll_to(self, scroll: float) -> bool:
        """Returns whether the list moved."""
        was, self.scroll = self.scroll, min(max(scroll, 0.0), self.at.reach)
        self._follows_focus = False
        return self.scroll != was

    def _reveal(self) -> None:
        """Scroll until the focus shows, with some of its neighbours, so that the player sees that there is more."""
        if self.focus is not None:
            (_, top, _, height), (_, window_top, _, room) = self.at.rows[self.focus], self.at.window
            spare = min(max(room - height, 0) / 2, ROW_HEIGHT)
            top -= window_top
            self.scroll_to(min(max(self.scroll, top + height + spare - room), top - spare))
        self._follows_focus = True

    def _start_list(self) -> None:
        widgets = self.widgets
        self.focus = min(
            self._focusable(),
            key=lambda row: (not widgets[row].first, not widgets[row].enabled),
            default=None,
        )
        self.scroll = self.shown_scroll = 0.0
        self.band, self.since_change = None, math.inf
        if self.page.listener:  # a second press of the button that opened it must choose nothing
            self.focus = None
        self._follows_focus = self.page.layout != Layout.PROSE  # which is read from its start

    def _focusable(self) -> list[int]:
        return [row for row, widget in enumerate(self.widgets) if widget.focusable]
