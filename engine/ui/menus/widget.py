"""What every widget has in common, and what it is told in order to draw itself."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from engine.ui.canvas import CENTRE, LEFT, Box, Canvas
from engine.ui.menus.style import ROW_HEIGHT

if TYPE_CHECKING:
    from engine.ui.menus.page import PageMaker


class Layout(Enum):
    """How a page lies on the screen."""

    LAUNCHER = auto()  # a column under a logo
    COLUMN = auto()  # at the leading side, with the picture beside it
    PANEL = auto()  # wide and centred, with tabs if the page has any
    DIALOG = auto()  # small, over the page beneath
    PROSE = auto()  # centred text on a darkened picture
    DOCK = auto()  # a tool's controls, down the leading edge of a picture that stays in use
    POPUP = auto()  # a drop-down's list

    @property
    def is_column(self) -> bool:
        """Whether the picture shows beside it."""
        return self in (Layout.LAUNCHER, Layout.COLUMN)

    @property
    def floats(self) -> bool:
        """Whether the page beneath still shows."""
        return self in (Layout.DIALOG, Layout.POPUP)

    @property
    def align(self) -> float:
        """Where its text stands."""
        return CENTRE if self in (Layout.DIALOG, Layout.PROSE) else LEFT


class Cue(StrEnum):
    """What has just happened, for a sound."""

    MOVED = "move"
    CHOSE = "choose"
    BACK = "back"
    REFUSED = "refuse"


class Look(NamedTuple):
    """A widget's state on this frame."""

    layout: Layout
    age: float  # seconds since its page opened
    part: int | None = None  # which of its parts has the focus, if it has it
    settled: float = 1.0  # rises from 0 after its value has changed

    @property
    def focused(self) -> bool:
        """Whether the widget has the focus."""
        return self.part is not None


class Outcome(NamedTuple):
    """What the menu is to do about a widget's being used, in this order."""

    closes: bool = False
    action: Callable[[], object] | None = None
    opens: "PageMaker | None" = None
    cue: Cue = Cue.CHOSE


@dataclass
class Widget:
    """One row of a page. It holds no state: its page makes it anew after every change."""

    label: str
    _: KW_ONLY
    help: str = ""  # shown while it has the focus
    enabled: bool = True
    first: bool = False  # it has the focus when its page opens
    reveals: bool = False  # the rest of the page fades while it is being changed, to show the picture

    focusable: ClassVar[bool] = True
    parts: ClassVar[int] = 1  # how many, side by side, left and right move the focus between
    verbs: ClassVar[tuple[str, ...]] = ("select",)  # what the footer offers

    def height(self, canvas: Canvas, width: float, layout: Layout) -> float:
        """How much of the list it takes."""
        return ROW_HEIGHT

    def draw(self, canvas: Canvas, box: Box, look: Look) -> None:
        """Draw it. The band that marks the focus is already there."""

    def part_at(self, x: float, box: Box) -> int:
        """The part under a pointer."""
        return 0

    def choose(self, part: int) -> Outcome | None:
        """A click, Enter or A. None if that means nothing to it."""
        return None

    def nudge(self, step: int) -> Outcome | None:
        """One step toward the trailing side, or with -1 toward the leading one."""
        return None

    def clear(self, part: int) -> Outcome | None:
        """Delete, or X."""
        return None
