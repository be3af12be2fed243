"""`CityClient`: the city as one player's machine knows it. Views, sounds and bots see nothing else."""

from typing import Annotated, Any

import msgspec
import numpy as np

from engine.core.arrays import Array
from engine.net.client import Client, News
from engine.net.entries import OWN_SEAT
from engine.net.link import Link, ProtocolError
from engine.net.messages import PROTOCOL, Hello
from engine.sectors.graph import Key
from engine.sim.tick import Command
from game.city.body.roster import roster
from game.city.motion.cadence import stride_on
from game.city.plan.kinds import GAMES
from game.city.plan.sector import SIDE, Sector
from game.city.prediction import MOST_IN_THE_WAY, Prediction
from game.city.rules.atlas import SLOTS_A_PLAYER, Atlas, hours_at
from game.city.rules.discs import stand
from game.city.rules.doorways import doorway_before
from game.city.rules.events import EVENT, WENT_THROUGH_DOORWAY
from game.city.rules.tables import FARTHEST, SHOWN
from game.city.rules.terrain import Terrain, key_at
from game.city.rules.world import SHUT

_NO_EVENTS = np.zeros(0, EVENT)


class _Setup(msgspec.Struct):
    first_hour: Annotated[float, msgspec.Meta(ge=0, le=24)] = 0.0


class CityClient:
    """Each tick, `send` a command and then `update`. In its tables, a row whose id is 0 is empty."""

    def __init__(self, atlas: Atlas, who: str | Hello) -> None:
        """It has nothing to show until it is told to `connect`, and has been welcomed."""
        self.plan, self._library = atlas.plan, atlas.library
        self._hello = Hello(PROTOCOL, who) if isinstance(who, str) else who
        self._terrain = Terrain(SLOTS_A_PLAYER, 1 + MOST_IN_THE_WAY)
        self.land = self._terrain.land
        self.sectors: dict[Key, Sector] = {}  # those that are near, and have been built
        self.sectors_changed = 0  # counts
        self.left_by: int | None = None  # the doorway that the player last went through, until it is cleared

    def connect(self, link: Link, ticks_a_datagram: int = 1) -> None:
        """Begin again with a server, knowing nothing."""
        self.connection = Client(link, self._hello, SHOWN, ticks_a_datagram)
        self._prediction, self._setup = Prediction(self._terrain), _Setup()
        self._unsettled = set(self.sectors)  # sectors that may not be as the server has said

    @property
    def tick(self) -> float:
        """The server's, of which all but the own player is shown."""
        return self.connection.now

    @property
    def hours(self) -> float:
        """Since the city's first midnight."""
        return hours_at(self.tick, self._setup.first_hour)

    @property
    def hour(self) -> float:
        """Of the day, from 0 to 24."""
        return self.hours % 24

    @property
    def notes(self) -> dict[Key, dict[str, bytes]]:
        """What the server's systems have published of each near sector."""
        return self.connection.notes

    @property
    def people(self) -> Array:
        """Of `PERSON`. The first is the own player."""
        return self.connection.replicas[0].rows

    @property
    def things(self) -> Array:
        """Of `THING`."""
        return self.connection.replicas[1].rows

    @property
    def player(self) -> Any:
        """The own player's record, as predicted."""
        return self.people[OWN_SEAT]

    @property
    def sector(self) -> Sector | None:
        """The one that the player is in, if it has been built."""
        return self.sectors.get(key_at(self.player["x"], self.player["z"]))

    @property
    def doorway(self) -> int | None:
        """The index in `kinds.GAMES` of the doorway that the player could use now."""
        return doorway_before(sector, self.player) if (sector := self.sector) else None

    def people_at(self, blend: float) -> Array:
        """For a frame, `blend` of the way from the tick before. The next call reuses the array."""
        people = self.connection.replicas[0].at(blend)
        stand(self.land, people)
        return people

    def things_at(self, blend: float) -> Array:
        """The same for things."""
        return self.connection.replicas[1].at(blend)

    def build_now(self) -> None:
        """Before play: build the near sectors at once, and not in the background."""
        for key in list(self.notes)[:SLOTS_A_PLAYER]:
            self._library.get(key)

    def send(self, command: Command) -> None:
        """The player obeys at once."""
        self._prediction.step(self.connection.send(command), self.people)

    def update(self) -> Array:
        """Move on by a tick, and return the `EVENT`s that have come."""
        self.news, events = self.connection.update(), _NO_EVENTS
        try:
            events = self._take(self.news)
        except ProtocolError as fault:
            self.connection.link.close(str(fault))
        people = self.people
        self._prediction.show(people)
        self.connection.replicas[0].enliven(OWN_SEAT)
        stand(self.land, people)
        stride_on(people, roster().bodies)
        return events

    def _take(self, news: News) -> Array:
        if news.setup is not None:
            try:
                self._setup = msgspec.convert(news.setup, _Setup)
            except msgspec.ValidationError:
                raise ProtocolError("the welcome is malformed") from None
        self._unsettled |= news.changed
        if self._unsettled:
            self._settle_sectors()
        if news.correction:
            self._prediction.correct(news.correction, self.people)
        return self._checked_events(news.events) if news.events else _NO_EVENTS

    def _settle_sectors(self) -> None:
        terrain, notes = self._terrain, self.notes
        if len(notes) > SLOTS_A_PLAYER or any(max(map(abs, key)) * SIDE >= FARTHEST / 2 for key in notes):
            raise ProtocolError("the near sectors are too many, or too far")
        for key in self.sectors.keys() - notes.keys():
            terrain.unload(terrain.slots[key])
            del self.sectors[key]
            self.sectors_changed += 1
        self._library.prepare(key for key in notes if key not in self.sectors)
        for key in notes:
            if key not in self.sectors and key in self._library:
                self.sectors[key] = self._library.get(key)
                terrain.load(min(set(range(SLOTS_A_PLAYER)) - terrain.sectors.keys()), self.sectors[key])
                self.sectors_changed += 1
            if key in self._unsettled and key in self.sectors:
                bits = np.unpackbits(np.frombuffer(notes[key].get(SHUT, b"\0"), np.uint8), count=SIDE * SIDE)
                terrain.shut(terrain.slots[key], bits.reshape(SIDE, SIDE).view(bool))
        self._unsettled = notes.keys() - self.sectors.keys()

    def _checked_events(self, data: bytes) -> Array:
        if len(data) % EVENT.itemsize:
            raise ProtocolError("the events have the wrong length")
        events = np.frombuffer(data, EVENT).copy()
        if not all(abs(events[field]).max() <= FARTHEST for field in ("x", "y", "z", "amount")):
            raise ProtocolError("an event is out of range")
        is_own = (events["kind"] == WENT_THROUGH_DOORWAY) & (events["subject"] == self.player["id"])
        for doorway in events["other"][is_own].tolist():
            self.left_by = doorway % len(GAMES)
        return events
