"""What the mouse does to a page: hovering, clicking, and dragging a slider or the scroll bar."""

from collections.abc import Callable

from engine.ui.canvas import Canvas
from engine.ui.menus.layouts import contains
from engine.ui.menus.sheet import Sheet
from engine.ui.menus.values import Slider
from engine.ui.menus.widget import Outcome

_KNOB_REACH = 10  # units past the ends of a slider's track


class Pointing:
    """Follows the pointer, in the window's pixels."""

    def __init__(self) -> None:
        self.pixel = (-1.0, -1.0)
        self.drag: Callable[[], Outcome | None] | None = None  # called at each move while the button is down

    def place(self, canvas: Canvas) -> tuple[float, float]:
        """Where it is in a layout's units."""
        return canvas.flipped((self.pixel[0] / canvas.scale, self.pixel[1] / canvas.scale, 0, 0))[:2]

    def target(self, canvas: Canvas, sheet: Sheet) -> tuple[int, int] | None:
        """The row and part under it, if that can have the focus."""
        x, y = self.place(canvas)
        if contains(sheet.at.window, x, y) and not (sheet.at.reach and contains(sheet.at.bar, x, y)):
            for row, widget in enumerate(sheet.widgets):
                if widget.focusable and contains(sheet.row(row), x, y):
                    return row, widget.part_at(x, sheet.row(row))
        return None

    def tab(self, canvas: Canvas, sheet: Sheet) -> int | None:
        """The tab under it."""
        place = self.place(canvas)
        return next((tab for tab, box in enumerate(sheet.at.tabs) if contains(box, *place)), None)

    def grab(self, canvas: Canvas, sheet: Sheet) -> None:
        """Start to drag what is under it, if that can be dragged."""
        x, y = self.place(canvas)
        if sheet.at.reach and contains(sheet.at.bar, x, y):
            self.drag = self._bar_drag(canvas, sheet)
        elif (target := self.target(canvas, sheet)) and isinstance(
            slider := sheet.widgets[target[0]], Slider
        ):
            left, _, width, _ = slider.track(sheet.row(target[0]))
            if slider.enabled and left - _KNOB_REACH <= x <= left + width + _KNOB_REACH:
                sheet.point_at(*target)
                self.drag = self._slider_drag(canvas, sheet, left, width)

    def _bar_drag(self, canvas: Canvas, sheet: Sheet) -> Callable[[], None]:
        (_, top, _, height), (_, thumb_top, _, length) = sheet.at.bar, sheet.thumb()
        held_at = self.place(canvas)[1] - thumb_top
        if not 0 <= held_at <= length:
            held_at = length / 2

        def drag() -> None:
            sheet.scroll_to(
                sheet.at.reach * (self.place(canvas)[1] - held_at - top) / max(height - length, 1)
            )
            sheet.shown_scroll = sheet.scroll

        return drag

    def _slider_drag(
        self, canvas: Canvas, sheet: Sheet, left: float, width: float
    ) -> Callable[[], Outcome | None]:
        """The track is taken to stay where it was, since the slider of text size moves its own."""

        def drag() -> Outcome | None:
            slider, sheet.since_change = sheet.widget, 0.0
            return (
                slider.slide((self.place(canvas)[0] - left) / width) if isinstance(slider, Slider) else None
            )

        return drag
