"""What a game lists to make a screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.ui.menus.widget import Layout, Outcome, Widget


class Tab(NamedTuple):
    """One of several lists that share a panel."""

    label: str
    widgets: Sequence[Widget]


class Listener(NamedTuple):
    """Makes a page wait for any one input."""

    hear: Callable[[str], Outcome | None]  # None leaves the input to the menu
    seconds: float  # after which the page closes


@dataclass(frozen=True)
class Page:
    """A title over a list of widgets, or over `tabs` of them."""

    title: str
    widgets: Sequence[Widget] = ()
    layout: Layout = Layout.COLUMN
    subtitle: str = ""
    tabs: Sequence[Tab] = ()
    on_back: Callable[[], object] | None = None  # in place of closing the page
    can_go_back: bool = True
    back_label: str = ""  # in place of "Back"
    listener: Listener | None = None


PageMaker = Callable[[], Page]
"""Called again after every change, so that labels, values and language are always fresh."""
