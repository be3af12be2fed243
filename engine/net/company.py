"""Who is in the world, and what they say: the server's `Company`, and each client's `Hearsay` of it."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.net import messages
from engine.net.link import Link, ProtocolError
from engine.net.texts import LONGEST_LINE, LONGEST_NAME, plain_text

MOST_LINES, MOST_KNOWN = 100, 4096  # that a client keeps
CAME, WENT, SAID = "came", "went", "said"


class Line(NamedTuple):
    """Both texts are plain."""

    kind: str  # `CAME`, `WENT` or `SAID`
    name: str
    text: str = ""


class Company:
    """Everybody hears all that is said, however far away."""

    def __init__(self) -> None:
        self._links: dict[str, Link] = {}  # by name
        self._ids: dict[str, int] = {}
        self.on_line: list[Callable[[Line], object]] = []  # for a log, or for other servers

    def add(self, name: str, entity: int, link: Link) -> None:
        """A player has come in, or is back on a new link."""
        self._links.pop(name, None)
        if name not in self._ids:
            self._note(Line(CAME, name))
        self._tell_all(messages.Present({name: entity}))
        self._links[name], self._ids[name] = link, entity
        link.send_message(messages.encoded(messages.Present(self._ids, is_all=True)))

    def remove(self, name: str) -> None:
        """A player has gone, if they ever came."""
        if self._links.pop(name, None):
            del self._ids[name]
            self._tell_all(messages.Present({name: 0}))
            self._note(Line(WENT, name))

    @property
    def here(self) -> dict[str, int]:
        """The names and ids of those who play on this server."""
        return {name: self._ids[name] for name in self._links}

    def see_off(self, name: str) -> None:
        """A player is going to another server, and has not left."""
        self._links.pop(name, None)

    def know(self, elsewhere: Mapping[str, int]) -> None:
        """These, and no others, play on other servers."""
        ids = {**elsewhere, **self.here}
        if ids != self._ids:
            changes = dict.fromkeys(self._ids.keys() - ids.keys(), 0) | dict(ids.items() - self._ids.items())
            self._ids = ids
            self._tell_all(messages.Present(changes))

    def say(self, name: str, text: str) -> None:
        """A player here has spoken."""
        if text := plain_text(text, LONGEST_LINE):
            self.announce(name, text)
            self._note(Line(SAID, name, text))

    def announce(self, name: str, text: str) -> None:
        """Pass on what was said, here or elsewhere."""
        self._tell_all(messages.Said(name, text))

    def _tell_all(self, message: messages.Message) -> None:
        data = messages.encoded(message)
        for link in self._links.values():
            link.send_message(data)

    def _note(self, line: Line) -> None:
        for listener in self.on_line:
            listener(line)


class Hearsay:
    """A server is trusted with text no more than a client is."""

    def __init__(self) -> None:
        self.present: dict[str, int] = {}  # each name, and the id of its player
        self.lines: deque[Line] = deque(maxlen=MOST_LINES)
        self.count = 0  # of the lines that there have ever been

    def take(self, message: messages.Present | messages.Said) -> None:
        """Note a change, and make a line of it."""
        if isinstance(message, messages.Said):
            name, text = plain_text(message.name, LONGEST_NAME), plain_text(message.text, LONGEST_LINE)
            self._add(Line(SAID, name, text))
            return
        changes = {plain_text(name, LONGEST_NAME): entity for name, entity in message.ids.items()}
        for name, entity in () if message.is_all else changes.items():
            if bool(entity) != (name in self.present):
                self._add(Line(CAME if entity else WENT, name))
        merged = changes if message.is_all else self.present | changes
        self.present = {name: entity for name, entity in merged.items() if entity}
        if len(self.present) > MOST_KNOWN:
            raise ProtocolError("there are too many players")

    def since(self, count: int) -> list[Line]:
        """The lines that have come since there were that many, as far as they are kept."""
        return list(self.lines)[count - self.count :] if count < self.count else []

    def _add(self, line: Line) -> None:
        self.lines.append(line)
        self.count += 1
