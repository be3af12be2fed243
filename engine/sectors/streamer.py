"""`Streamer`: keeps the sectors near the players in a simulation, and no others."""

import functools
from collections.abc import Collection
from typing import Generic, Protocol, TypeVar

from engine.sectors.graph import Key, distances, hops_between, near
from engine.sectors.library import Content, Library
from engine.sectors.shelf import Items
from engine.sim.inbox import Inbox

_Content = TypeVar("_Content", contravariant=True)


class Tenant(Protocol[_Content]):
    """The simulation. A sector's share of it is plain data, and is empty for a sector that is as it was built."""

    def portals_of(self, content: _Content) -> Collection[Key]:
        """The sectors that one opens onto. Each must open onto it too."""

    def enter(self, slot: int, content: _Content, share: bytes, exact: bool) -> None:
        """Take a sector in. A share that is damaged raises `ValueError`, and `leave` is then called."""

    def put_away(self, slot: int, exact: bool) -> bytes:
        """What should last of a sector, or if `exact`, all that can affect later ticks. It changes nothing."""

    def leave(self, slot: int) -> None:
        """Forget a sector."""


class Streamer(Generic[Content]):
    """Each loaded sector has one of a fixed number of slots. What it does next follows from which have which."""

    def __init__(
        self,
        tenant: Tenant[Content],
        library: Library[Content],
        shelf: Items,
        inbox: Inbox,
        depth: int,
        slot_count: int,
    ) -> None:
        """Sectors come in at `depth` portals from a player, and go beyond one more."""
        self._tenant, self._library, self._shelf, self._inbox = tenant, library, shelf, inbox
        self.depth, self._slot_count = depth, slot_count
        self.slots: dict[Key, int] = {}
        self.portals: dict[Key, Collection[Key]] = {}
        self.hops = hops_between(self.portals, self.slots, slot_count)  # one array, changed in place
        self._shelved: dict[Key, bytes] = {}  # what the shelf is known to have of the loaded sectors
        self._surveyed: frozenset[Key] | None = None  # the centres from which these three were found
        self._distances: dict[Key, dict[Key, int]] = {}
        self._missing: list[Key] = []
        self._ahead: list[Key] = []
        self._behind: list[Key] = []

    def follow(self, centres: Collection[Key]) -> None:
        """Let one sector go, or else take one in if it is ready. Called within a tick, which it does not delay."""
        self._survey(centres)
        self._library.prepare(self._ahead)
        if self._behind:
            self._let_go(self._behind[0])
        elif self._missing:
            self.fetch(self._missing[0])

    def fetch(self, key: Key) -> bool:
        """Work toward having a sector, within a tick, and return whether it is in. It enters through the inbox."""
        if key in self.slots or len(self.slots) == self._slot_count:
            return key in self.slots
        if key not in self._library and not self._inbox.may_wait:
            self._library.prepare([key])
            return False
        share = self._inbox.take(_name(key), functools.partial(self._shelf.read, _name(key)))
        if share is not None:
            self._take_in(key, share)
        return share is not None

    def settle(self, centres: Collection[Key]) -> None:
        """Take in all that is wanted, now, before a run begins."""
        self._survey(centres)
        while self._missing and len(self.slots) < self._slot_count:
            self._take_in(self._missing[0], self._shelf.read(_name(self._missing[0])))
            self._survey(centres)

    def distances_from(self, key: Key) -> dict[Key, int]:
        """The sectors within one portal more than `depth`, nearest first. It is kept until one comes or goes."""
        if key not in self._distances:
            self._distances[key] = distances(self.portals, [key], self.depth + 1)
        return self._distances[key]

    def shelve(self) -> None:
        """Put on the shelf each loaded sector that is not as the shelf has it."""
        for key in self.slots:
            self._shelve(key)

    def place(self, key: Key, slot: int, share: bytes, exact: bool) -> None:
        """Put a sector in an empty slot. Raises `ValueError`, with it still empty, if its share is damaged."""
        content = self._library.get(key)
        try:
            self._tenant.enter(slot, content, share, exact)
        except ValueError:
            self._tenant.leave(slot)
            raise
        self.slots[key], self.portals[key] = slot, self._tenant.portals_of(content)
        self._note_change()

    def _take_in(self, key: Key, share: bytes) -> None:
        slot = min(set(range(self._slot_count)) - set(self.slots.values()))
        try:
            self.place(key, slot, share, exact=False)
        except ValueError:  # one sector as it was built is better than a world that cannot be opened
            self.place(key, slot, b"", exact=False)
        self._shelved[key] = share

    def _let_go(self, key: Key) -> None:
        self._shelve(key)
        self._tenant.leave(self.slots.pop(key))
        del self.portals[key], self._shelved[key]
        self._note_change()

    def _shelve(self, key: Key) -> None:
        share = self._tenant.put_away(self.slots[key], exact=False)
        if share != self._shelved.get(key):
            self._shelf.put(_name(key), share)
            self._shelved[key] = share

    def _note_change(self) -> None:
        self.hops[:] = hops_between(self.portals, self.slots, self._slot_count)
        self._surveyed, self._distances = None, {}

    def _survey(self, centres: Collection[Key]) -> None:
        if self._surveyed == (centres := frozenset(centres)):
            return
        self._surveyed = centres
        distance_of = distances(self.portals, centres, self.depth + 1)
        wanted = near(distance_of, self.slots, self.depth)
        self._missing = [key for key in wanted if key not in self.slots]
        self._ahead = [key for key in distance_of if key not in self.slots]
        self._behind = sorted(self.slots.keys() - wanted)


def _name(key: Key) -> str:
    return f"sector {key[0]} {key[1]}"
