"""`Talk`: the chat on the screen, and the line that the player types."""

from collections import deque

from engine.net.client import LOST_AFTER, Client
from engine.net.company import SAID, Line
from engine.net.texts import LONGEST_LINE
from engine.ui.canvas import Canvas, TextStyle
from engine.ui.menus.typing_in import draw_typing, edited
from engine.ui.theme import BONE, FLAME, INK
from game.city.together.wording import say

MOST_ROWS, SHOWN_FOR, FADES_OVER = 9, 14.0, 2.0  # and seconds
MARGIN, WIDTH, ABOVE_FOOT, FIELD_HEIGHT, PADDING = 24, 400, 120, 32, 9
_SPOKEN = TextStyle(16, 400, BONE, shadow=0)
_NOTICE = _SPOKEN._replace(colour=FLAME, size=14)


def worded(line: Line) -> str:
    """As the player reads it."""
    return say(f"chat.{line.kind}", name=line.name, text=line.text)


class Talk:
    """Lines fade, and show again while one is being typed."""

    def __init__(self, connection: Client) -> None:
        self._connection, self._count = connection, connection.hearsay.count
        self._lines: deque[tuple[float, Line]] = deque(maxlen=MOST_ROWS)
        self._now = 0.0
        self.draft: str | None = None  # while the player types

    @property
    def is_showing(self) -> bool:
        """Whether it has anything to draw."""
        return self.draft is not None or bool(self._lines and self._now - self._lines[-1][0] < SHOWN_FOR)

    def take(self, typed: str) -> None:
        """A `Typed` event."""
        self.draft = edited(self.draft or "", typed, LONGEST_LINE)

    def send(self) -> None:
        """Say the draft, if there is anything in it, and stop typing. While the server is lost it is kept."""
        if self.draft and self.draft.strip():
            if self._connection.unheard >= LOST_AFTER or self._connection.link.closed:
                return
            self._connection.say(self.draft)
        self.draft = None

    def update(self, seconds: float) -> list[Line]:
        """Let those seconds pass in which lines could be read. Take in the new ones, and return them."""
        hearsay = self._connection.hearsay
        new, self._count, self._now = hearsay.since(self._count), hearsay.count, self._now + seconds
        self._lines.extend((self._now, line) for line in new)
        return new

    def draw(self, canvas: Canvas) -> None:
        """Upward from the foot, at the leading side. Later rows are indented, so none passes for a new line."""
        y, rows_left = canvas.height - ABOVE_FOOT, MOST_ROWS
        if self.draft is not None:
            draw_typing(canvas, self.draft, say("chat.hint"), (MARGIN, y + 6, WIDTH, FIELD_HEIGHT), self._now)
        for came, line in reversed(self._lines):
            opacity = 1.0 if self.draft is not None else min((came + SHOWN_FOR - self._now) / FADES_OVER, 1)
            style = _SPOKEN if line.kind == SAID else _NOTICE
            rows = canvas.wrap(worded(line), style, WIDTH - 4 * PADDING)
            if opacity <= 0 or (rows_left := rows_left - len(rows)) < 0:
                return
            height = len(rows) * style.leading + 4
            y -= height + 2
            width = max(canvas.measure(row, style) for row in rows) + (2 + 2 * (len(rows) > 1)) * PADDING
            canvas.box((MARGIN, y, min(width, WIDTH), height), INK, 0.75 * opacity, 4)
            for index, row in enumerate(rows):
                indent, middle = PADDING * (3 if index else 1), y + 2 + (index + 0.5) * style.leading
                canvas.text(
                    row, MARGIN + indent, style.baseline(middle), style, 0, opacity, WIDTH - 4 * PADDING
                )
