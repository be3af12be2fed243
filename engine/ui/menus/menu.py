"""A stack of pages that a mouse, a keyboard or a gamepad can work alone."""

from collections.abc import Callable
from typing import NamedTuple

from engine.input.events import DeviceEvent, FocusLost, Pointer, Press, Scroll, Typed
from engine.ui.audience import audience
from engine.ui.canvas import Box, Canvas
from engine.ui.direction import plain
from engine.ui.menus.footer import back_box, back_label
from engine.ui.menus.intents import INTENTS, Intent, Repeater
from engine.ui.menus.layouts import contains
from engine.ui.menus.page import Page, PageMaker
from engine.ui.menus.painting import Backdrop, draw_sheet
from engine.ui.menus.pointing import Pointing
from engine.ui.menus.sheet import SCROLL_STEP, Sheet
from engine.ui.menus.steering import steer, use
from engine.ui.menus.toasts import Toasts
from engine.ui.menus.typing_in import TextField
from engine.ui.menus.widget import Cue, Layout, Outcome, Widget
from engine.ui.prompts import Prompts

_CLICK = "mouse_left"
_LONGEST_FRAME = 0.25  # seconds. A game that loads for longer does not use up a toast
_NO_POINTER = (-1.0, -1.0)


class Seen(NamedTuple):
    """Something on the top page: a widget, or with none a tab or the way back."""

    label: str
    box: Box  # in the window's pixels. A row that is scrolled out of sight lies outside its list
    widget: Widget | None = None


class Menu:
    """Give it every device event while it is open, and draw it while it `is_showing`."""

    def __init__(self, prompts: Prompts, on_cue: Callable[[Cue], object], zoom: float = 1.0) -> None:
        """It is to be drawn on a canvas whose text scale is `zoom` times the audience's."""
        self._prompts, self._on_cue = prompts, on_cue
        self._sheets: list[Sheet] = []
        self._repeater, self._pointing = Repeater(), Pointing()
        self._backdrop, self._toasts = Backdrop(), Toasts()
        self._size, self._language = (1280, 720), audience.language
        self._zoom = zoom

    @property
    def is_open(self) -> bool:
        """Whether it has a page."""
        return bool(self._sheets)

    @property
    def is_showing(self) -> bool:
        """Whether it has anything to draw: a page, the last of its shade, or a toast."""
        return bool(self._sheets or self._backdrop.shows or self._toasts.showing)

    @property
    def is_listening(self) -> bool:
        """Whether a binding is waiting for any input at all."""
        return self.is_open and self.page.listener is not None

    @property
    def field(self) -> TextField | None:
        """The one that has the focus, and so wants `Typed` events."""
        widget = self._sheets[-1].widget if self._sheets else None
        return widget if isinstance(widget, TextField) else None

    @property
    def page(self) -> Page:
        """The top page."""
        return self._sheets[-1].page

    @property
    def focused(self) -> Seen | None:
        """The widget with the focus."""
        return next(
            (seen for seen in self.reading() if seen.widget and seen.widget is self._sheets[-1].widget), None
        )

    def reading(self) -> list[Seen]:
        """The top page's tabs, widgets and way back, for tests and tools."""
        if not self._sheets:
            return []
        canvas, sheet = self._top()
        found = [Seen(tab.label, box) for tab, box in zip(sheet.page.tabs, sheet.at.tabs, strict=True)]
        found += [Seen(widget.label, sheet.row(row), widget) for row, widget in enumerate(sheet.widgets)]
        if back := back_box(canvas, sheet, self._prompts):
            found.append(Seen(back_label(sheet), back))
        return [Seen(plain(label), canvas.in_pixels(box), widget) for label, box, widget in found]

    def push(self, make: PageMaker) -> None:
        """Open a page over those that are open."""
        self.let_go()
        self._sheets.append(Sheet(make, self._sheets[-1] if self._sheets else None))

    def pop(self) -> None:
        """Close the top page, if there is one."""
        self.let_go()
        if self._sheets and not self._sheets.pop().page.layout.floats and self._sheets:
            self._sheets[-1].shown_for = 0.0
        self.refresh()

    def replace(self, make: PageMaker) -> None:
        """Close every page, and open this one."""
        self.close()
        self.push(make)

    def close(self) -> None:
        """Close every page."""
        self.let_go()
        self._sheets.clear()

    def let_go(self) -> None:
        """Stop repeating and dragging, for when a release may have gone unheard."""
        self._repeater.held = self._pointing.drag = None

    def refresh(self) -> None:
        """Make the pages in view again. Only a change from outside the menu needs this."""
        self._language = audience.language
        for sheet in self._in_view():
            sheet.remake()

    def toast(self, text: str) -> None:
        """Show a passing message, whether or not a page is open."""
        self._toasts.add(text)

    def handle(self, event: DeviceEvent) -> bool:
        """Act on an event. Returns whether the menu was open, and so has taken it."""
        if isinstance(event, Pointer):
            self._pointing.pixel = (event.x, event.y)
        if not self._sheets:
            return False
        match event:
            case Typed(text) if self.field:
                self._carry_out(self.field.take(text))
            case Press(name, True) if not (self.field and self.field.keeps(name)):
                self._press(name)
            case Press(name, False):
                self._repeater.release(name)
                self._pointing.drag = None if name == _CLICK else self._pointing.drag
            case Pointer():
                self._follow_pointer()
            case Scroll(_, up):
                sheet = self._top()[1]
                sheet.scroll_to(sheet.scroll - up * SCROLL_STEP)
                self._follow_pointer()
            case FocusLost():
                self.let_go()
        return True

    def draw(self, canvas: Canvas, seconds: float) -> None:
        """Let `seconds` pass since the last frame, and draw."""
        self._size, seconds = canvas.size, min(seconds, _LONGEST_FRAME)
        self._pass_time(seconds)
        sheets = self._in_view()
        for sheet in sheets:
            sheet.fit(canvas)
            sheet.advance(seconds)
        self._backdrop.draw(canvas, sheets[0] if sheets else None, seconds)
        for sheet in sheets:
            pointer = self._pointing.place(canvas) if sheet is sheets[-1] else _NO_POINTER
            draw_sheet(canvas, sheet, self._prompts, pointer)
        self._toasts.draw(canvas, seconds)

    def _pass_time(self, seconds: float) -> None:
        if self._language != audience.language:
            self.refresh()
        if self._sheets and (intent := self._repeater.due(seconds)):
            self._carry_out(steer(self._top()[1], intent, repeated=True))
        if self._sheets and self.page.listener and self._sheets[-1].age >= self.page.listener.seconds:
            self._go_back()

    def _press(self, name: str) -> None:
        canvas, sheet = self._top()
        back = back_box(canvas, sheet, self._prompts)
        on_back = name == _CLICK and back is not None and contains(back, *self._pointing.place(canvas))
        on_widget = name == _CLICK and self._pointing.target(canvas, sheet)
        if sheet.page.listener and not (on_back or on_widget) and (outcome := sheet.page.listener.hear(name)):
            self._carry_out(outcome)
        elif on_back or INTENTS.get(name) == Intent.BACK:
            self._go_back()
        elif name == _CLICK:
            self._click(canvas, sheet)
        elif name in INTENTS:
            self._pointing.drag = None
            self._repeater.press(name)
            self._carry_out(steer(sheet, INTENTS[name], repeated=False))

    def _click(self, canvas: Canvas, sheet: Sheet) -> None:
        self._pointing.grab(canvas, sheet)
        if self._pointing.drag:
            self._follow_pointer()
        elif target := self._pointing.target(canvas, sheet):
            sheet.point_at(*target)
            self._carry_out(use(sheet, lambda widget: widget.choose(target[1])))
        elif (tab := self._pointing.tab(canvas, sheet)) is not None and sheet.open_tab(tab):
            self._on_cue(Cue.MOVED)
        elif sheet.page.layout == Layout.POPUP and not contains(
            sheet.at.frame, *self._pointing.place(canvas)
        ):
            self._go_back()

    def _follow_pointer(self) -> None:
        canvas, sheet = self._top()
        if self._pointing.drag:
            self._carry_out(self._pointing.drag())
        elif (target := self._pointing.target(canvas, sheet)) and sheet.point_at(*target):
            self._on_cue(Cue.MOVED)

    def _go_back(self) -> None:
        if self.page.can_go_back:
            self._carry_out(Outcome(self.page.on_back is None, self.page.on_back, cue=Cue.BACK))

    def _carry_out(self, outcome: Outcome | None) -> None:
        if outcome is None:
            return
        self._on_cue(outcome.cue)
        if outcome.closes:
            self.pop()
        if outcome.action:
            outcome.action()
            self.refresh()
        if outcome.opens:
            self.push(outcome.opens)

    def _top(self) -> tuple[Canvas, Sheet]:
        """The top page, as it lies in the window that was last drawn. Several events may come between two frames."""
        canvas = Canvas(self._size, self._zoom * audience.text_scale)
        self._sheets[-1].fit(canvas)
        return canvas, self._sheets[-1]

    def _in_view(self) -> list[Sheet]:
        solid = [depth for depth, sheet in enumerate(self._sheets) if not sheet.page.layout.floats]
        return self._sheets[max(solid, default=0) :]
