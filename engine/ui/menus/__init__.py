"""Menus that are declared, not drawn: a page lists its widgets, and a `Menu` does the rest.

`page` and the widgets are what a game writes. `layouts` places them, `sheet` holds an open page's focus and
scrolling, `intents` and `pointing` read the devices, and `painting` draws.
"""

from engine.ui.menus.binding import Binding, BindingHeading
from engine.ui.menus.button import Badge, Button
from engine.ui.menus.menu import Menu, Seen
from engine.ui.menus.page import Page, PageMaker, Tab
from engine.ui.menus.texts import Figure, Figures, Heading, Paragraph
from engine.ui.menus.typing_in import TextField
from engine.ui.menus.values import Choice, DropDown, Slider, Toggle
from engine.ui.menus.widget import Cue, Layout, Widget

__all__ = [
    "Badge",
    "Binding",
    "BindingHeading",
    "Button",
    "Choice",
    "Cue",
    "DropDown",
    "Figure",
    "Figures",
    "Heading",
    "Layout",
    "Menu",
    "Page",
    "PageMaker",
    "Paragraph",
    "Seen",
    "Slider",
    "Tab",
    "TextField",
    "Toggle",
    "Widget",
]
