"""What keys and a gamepad do to a page."""

from collections.abc import Callable

from engine.ui.audience import audience
from engine.ui.menus.intents import Intent
from engine.ui.menus.sheet import Sheet
from engine.ui.menus.values import Slider
from engine.ui.menus.widget import Cue, Outcome, Widget

_BACKWARD = (Intent.UP, Intent.TOP, Intent.LEFT, Intent.TAB_LEFT)
_SIDEWAYS = (Intent.LEFT, Intent.RIGHT, Intent.TAB_LEFT, Intent.TAB_RIGHT)


def steer(sheet: Sheet, intent: Intent, repeated: bool) -> Outcome | None:
    """Move within the page, or use the focused widget. A held direction does not wrap round, and turns only sliders."""
    step = -1 if (intent in _BACKWARD) != (audience.right_to_left and intent in _SIDEWAYS) else 1
    widget, moved = sheet.widget, False
    if intent in (Intent.UP, Intent.DOWN):
        moved = sheet.move(step, wrap=not repeated)
    elif intent in (Intent.TOP, Intent.BOTTOM):
        moved = sheet.go_to_end(step)
    elif intent in (Intent.TAB_LEFT, Intent.TAB_RIGHT, Intent.NEXT_TAB):
        moved = sheet.open_tab(sheet.tab + step) if sheet.page.tabs else sheet.move(step, wrap=True)
    elif widget is None or sheet.focus is None:
        return None
    elif not sheet.shows(sheet.focus):  # nothing is used unseen
        sheet.go_to(sheet.focus)
        moved = True
    elif intent == Intent.CHOOSE:
        return use(sheet, lambda widget: widget.choose(sheet.part))
    elif intent == Intent.CLEAR:
        return use(sheet, lambda widget: widget.clear(sheet.part))
    elif widget.parts > 1:
        moved = sheet.point_at(sheet.focus, min(max(sheet.part + step, 0), widget.parts - 1))
    elif not repeated or isinstance(widget, Slider):
        return use(sheet, lambda widget: widget.nudge(step))
    return Outcome(cue=Cue.MOVED) if moved else None


def use(sheet: Sheet, how: Callable[[Widget], Outcome | None]) -> Outcome | None:
    """What comes of using the focused widget in that way. A disabled one refuses."""
    if sheet.widget is None or (outcome := how(sheet.widget)) is None:
        return None
    if not sheet.widget.enabled:
        return Outcome(cue=Cue.REFUSED)
    sheet.since_change = 0.0
    return outcome
