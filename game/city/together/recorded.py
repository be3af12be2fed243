"""A run in another's city as a recording has it: what the server sent, and where the player was shown."""

import contextlib
import zlib
from typing import Annotated, Any

import msgspec
import numpy as np

from engine.net import journal
from engine.net.journal import Entries, Heard, Standing
from engine.net.link import DirectLink
from engine.net.messages import Hello
from engine.sim.events import Events
from engine.sim.inbox import Inbox
from engine.sim.snapshot import Snapshot, pack, unpack
from engine.sim.tick import Command
from game.city.client import CityClient
from game.city.plan.city import CityPlan
from game.city.rules.atlas import Atlas
from game.city.rules.discs import stand
from game.city.rules.events import EVENT
from game.city.rules.tables import FARTHEST
from game.city.simulation import PLAYER, traced

PAGE, STANDING = "page", "client"  # the names of a tick's arrival, and of a snapshot's part
PREDICTED = ["x", "z", "vx", "vz", "heading", "pitch", "stride"]  # of the own player

_Predicted = Annotated[
    list[Annotated[float, msgspec.Meta(ge=-FARTHEST, le=FARTHEST)]],
    msgspec.Meta(min_length=len(PREDICTED), max_length=len(PREDICTED)),
]


class Page(msgspec.Struct, array_like=True):
    """One tick's. Prediction is not done again, since it depends on how soon each sector was built."""

    entries: Entries
    predicted: _Predicted


class RecordedCity:
    """A `Simulation` whose state is its client's. Each tick's `Page` comes through its inbox."""

    finished = False

    def __init__(self, plan: CityPlan, who: str | Hello = PLAYER) -> None:
        self.inbox, self.client = Inbox(), CityClient(Atlas(plan, plan.seed), who)
        self.client.connect(DirectLink())

    def step(self, command: Command) -> Events:
        """A page that is damaged counts as a tick in which nothing came."""
        self.inbox.begin_tick()
        client, events = self.client, [np.zeros(0, EVENT)]
        with contextlib.suppress(ValueError):
            page = unpack({PAGE: self.inbox.take(PAGE, bytes) or b""}, PAGE, Page)
            for heard in page.entries:
                if heard is None:
                    client.connection.greet(DirectLink())
                else:
                    events.append(self._hear(heard))
            client.people[PREDICTED][0] = tuple(page.predicted)
            stand(client.land, client.people)
        return np.concatenate(events)

    def state_hash(self) -> int:
        """Of the client's clock, and of where its player is."""
        return zlib.crc32(pack((self.client.connection.pace, self.client.player[PREDICTED].item())))

    def snapshot(self) -> Snapshot:
        """It has one part."""
        return {STANDING: pack(journal.standing_of(self.client.connection))}

    def restore(self, snapshot: Snapshot) -> None:
        """Raises `ValueError` if it is damaged."""
        standing, client = unpack(snapshot, STANDING, Standing), self.client
        client.connect(DirectLink())
        self._hear(Heard(standing.told, []))
        if fault := client.connection.link.closed:
            raise ValueError(fault)
        self._hear(Heard([], []))  # which takes in the sectors that have just been built
        journal.resume(client.connection, standing)
        stand(client.land, client.people)

    def trace_header(self) -> dict[str, Any]:
        """The server's seed and size, and this player's name."""
        client = self.client
        names = [
            name for name, own in client.connection.hearsay.present.items() if own == client.player["id"]
        ]
        return {"seed": client.plan.seed, "size": client.plan.size, "name": next(iter(names), "")}

    def trace_state(self) -> dict[str, Any]:
        """What this client is shown, and the id of each player by name."""
        client = self.client
        state = traced(client.hour, client.notes, client.people, client.things, int(client.player["id"]))
        return state | {"players": client.connection.hearsay.present}

    def close(self) -> None:
        """There is nothing to save."""

    def _hear(self, heard: Heard) -> Events:
        journal.feed(self.client.connection, heard)
        events = self.client.update()
        if self.client.news.changed and not self.client.connection.link.closed:
            self.client.build_now()
        return events
