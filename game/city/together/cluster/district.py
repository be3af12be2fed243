"""`District`: the city's own rules, run for one block. It is the `Occupant` of a tenure."""

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from engine.net.cluster.bus import DAMAGE
from engine.net.cluster.post import Post
from engine.net.cluster.tenure import stored_as
from engine.net.commands import Queue
from engine.net.door import VISITOR
from engine.net.server import TICKS_FOR_RETURN
from engine.sim.inbox import Inbox
from engine.sim.tick import Command
from game.city.rules.atlas import Atlas
from game.city.rules.events import EVENT
from game.city.rules.player import obey
from game.city.rules.players import item_of
from game.city.rules.realm import CityRealm
from game.city.rules.system import System
from game.city.rules.world import MOST_EVENTS
from game.city.together.cluster.blocks import BLOCKS, Blocks
from game.city.together.cluster.border import Border, Party
from game.city.together.cluster.fringe import Fringe

LANES = BLOCKS + 1  # of ids. A prime, so that work that is spread over ticks by id stays spread
IDS_UNSAVED = 10_000  # that the last server may have used since it saved
MOST_MADE_UP = 2  # commands in a tick, besides its own


class _Saved(msgspec.Struct):
    """A later release may add fields, with defaults."""

    last_id: int = 0
    items: dict[str, bytes] = {}  # as on a shelf: changed sectors, and players
    present: list[str] = []  # the players who were in the world
    whereabouts: dict[str, tuple[int, int]] = {}
    lent: list[Party] = []  # to it, with what they held


class _Farewell(msgspec.Struct, tag=True):
    """A visitor has left for good."""

    name: str


class _Drawer:
    """A shelf in memory, which the tenure writes as a whole."""

    def __init__(self, items: dict[str, bytes]) -> None:
        self.items = items

    def read(self, name: str) -> bytes:
        return self.items.get(name, b"")

    def put(self, name: str, item: bytes) -> None:
        if item:
            self.items[name] = item
        else:
            self.items.pop(name, None)

    def commit(self) -> None:
        pass


class District:
    """Of other blocks' sectors it loads only the ground, so that its people and things can step onto it."""

    def __init__(
        self, atlas: Atlas, systems: Sequence[type[System]], first_hour: float, state: bytes, post: Post
    ) -> None:
        """No time passes in it until the players of the saved `state` are back, with what they held."""
        saved = stored_as(_Saved, state) if state else _Saved()
        self.block, self._post, self._drawer = post.block, post, _Drawer(saved.items)
        self.realm = CityRealm(atlas, self._drawer, Inbox(patient=False), systems)
        self.world = world = self.realm.world
        blocks = Blocks(atlas.plan.size)
        world.owns, world.first_hour = lambda key: bool(blocks.at(*key) == self.block), first_hour
        world.ids.lane, world.ids.lanes, world.ids.last = self.block, LANES, saved.last_id + IDS_UNSAVED
        self.border = Border(self.realm, blocks, post)
        self.whereabouts = saved.whereabouts  # each player's count of moves, and the block after the last
        self.arrivals: dict[str, tuple[int, int]] = {}  # the last command obeyed elsewhere, and on which tick
        self.heard = np.zeros(0, EVENT)  # from other blocks, for the next tick
        self.events = self.heard  # its own, of the last
        self._returning, self._lent = saved.present, saved.lent
        self._unattended: dict[str, int] = {}  # ticks for which players have had no client

    @property
    def is_awake(self) -> bool:
        """Whether those who were in it are back."""
        return not (self._returning or self._lent)

    def step(
        self, tick: int, commands: Mapping[str, Command | None], queues: Mapping[str, Queue], fringe: Fringe
    ) -> None:
        """Run the tick of that number, for the players here. `queues` are those of this server's clients."""
        world = self.world
        world.inbox.begin_tick()
        world.tick = tick - 1
        if not self.is_awake:
            self._lent = [party for party in self._lent if not self._is_done_with(party)]
            self._returning = [name for name in self._returning if self._lent or not self.realm.admit(name)]
            return
        self._unattended = {name: self._unattended.get(name, 0) + 1 for name in world.players.keys() - queues}
        for name in [name for name, ticks in self._unattended.items() if ticks > TICKS_FOR_RETURN]:
            self.dismiss(name)
        self.border.hasten()
        touch, due = self.border.touch, {}
        for name, row in world.players.items():
            due[name] = touch.command_for(row, self._caught_up(name, commands.get(name), queues), fringe)
        self._run(due)
        touch.bump(fringe)
        papers = {
            name: (self.whereabouts.get(name, (0,))[0] + 1, queues[name].obeyed if name in queues else 0)
            for name in world.players
        }
        for name, to in self.border.see_out(papers).items():
            self.whereabouts[name] = papers[name][0], to
            self._drawer.put(item_of(name), b"")
            self.arrivals.pop(name, None)

    def dismiss(self, name: str) -> None:
        """Take a player out. A visitor is forgotten, by every block."""
        was_here = name in self.world.players
        self.realm.dismiss(name)
        self.arrivals.pop(name, None)
        if was_here and name.startswith(VISITOR):
            self._drawer.put(item_of(name), b"")
            if self.whereabouts.pop(name, None):
                for other in sorted(set(range(BLOCKS)) - {self.block}):
                    self._post.send(other, msgspec.msgpack.encode(_Farewell(name)))

    def save(self) -> bytes:
        """With visitors too, who must outlive a crash."""
        world = self.world
        world.streamer.shelve()
        for name, row in world.players.items():
            self._drawer.put(item_of(name), world.people.put_away([row]))
        present, lent = [*world.players, *self._returning], self._lent + self.border.abroad()
        saved = _Saved(world.ids.last, self._drawer.items, present, self.whereabouts, lent)
        return msgspec.msgpack.encode(saved)

    def accept(self, parcel: bytes) -> bool:
        """A party waits until its sector has loaded. What is damaged is dropped, or it would bar the border."""
        try:
            content = msgspec.msgpack.decode(parcel, type=Party | _Farewell)
        except DAMAGE:
            return True
        if isinstance(content, _Farewell):
            self.whereabouts.pop(content.name, None)
            return True
        if not (self.is_awake and self._is_done_with(content)):
            return False
        for name, papers in content.players.items():
            self.whereabouts[name] = papers.moves, self.block
            self.arrivals[name] = papers.obeyed, content.tick
        return True

    def _is_done_with(self, party: Party) -> bool:
        try:
            return self.border.let_in(party)
        except ValueError:
            return True

    def _run(self, commands: Mapping[str, Command | None]) -> None:
        """Other blocks' events take half of the log at most. The least urgent wait."""
        log = self.world.log
        start = int(log.used[0])
        end = start + min(len(self.heard), max(MOST_EVENTS // 2 - start, 0))
        log.rows[start:end], self.heard, log.used[0] = (
            self.heard[: end - start],
            self.heard[end - start :],
            end,
        )
        self.realm.step(commands)
        events = self.realm.events
        self.events = np.delete(events, slice(start, end)) if end > start else events

    def _caught_up(self, name: str, command: Command | None, queues: Mapping[str, Queue]) -> Command | None:
        """Take the steps that a hand-off has cost a player, as their client already has. Returns the tick's own."""
        people, row = self.world.people.rows, self.world.players[name]
        for _ in range(MOST_MADE_UP):
            if (
                command is None
                or command.buttons != people["buttons"][row]
                or not (then := queues[name].owed())
            ):
                break
            obey(people, row, command)
            self.world.terrain.move(people[row : row + 1])
            command = then
        return command
