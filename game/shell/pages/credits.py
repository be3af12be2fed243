"""What the games are made of, and whose work they stand on."""

from engine.ui.menus import Heading, Layout, Page, Paragraph, Widget
from game.shell.wording import say

_PARTS = ("engine", "art", "libraries", "type")


def credits_page() -> Page:
    """A heading and a paragraph for each part."""
    widgets: list[Widget] = []
    for part in _PARTS:
        widgets += [Heading(say(f"credits.{part}.title")), Paragraph(say(f"credits.{part}.text"))]
    return Page(say("credits.title"), widgets, Layout.PROSE)
