"""`CityServer`: the city on a socket, and the loop that runs it sixty times a second."""

import gc
import itertools
import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from engine.net.codes import Address
from engine.net.credentials import Credentials, pin_of
from engine.net.door import MOST_PLAYERS, Door
from engine.net.quic import Clock
from engine.net.server import Server
from engine.net.sockets import Listener
from engine.sectors.shelf import Shelf
from engine.sim.inbox import Inbox
from engine.sim.tick import TICK, Command
from game.city.breeding.keeping import hand_out, own_pool
from game.city.plan.city import CityPlan
from game.city.rules import saving
from game.city.rules.atlas import SLOTS_A_PLAYER, TICKS_AN_HOUR, Atlas
from game.city.rules.realm import CityRealm
from game.city.rules.system import System
from game.city.rules.systems import SYSTEMS
from game.city.simulation import CitySimulation
from game.city.together.charter import checksum_of, plan_from, write_charter

if TYPE_CHECKING:
    from game.city.launch import CitySetup

MOST_SLOTS, SLOTS_FOR_AREAS = 160, 24  # sectors that are loaded at once
BUILT_AHEAD = 64
MOST_BEHIND = 0.25  # seconds that a late server makes up. Any more is lost


class CityServer:
    """Once it is made nothing compiles, so its first clients are answered at once."""

    def __init__(
        self,
        setup: "CitySetup",
        shelf: Shelf,
        credentials: Credentials,
        address: Address,
        most_players: int = MOST_PLAYERS,
        systems: Sequence[type[System]] = SYSTEMS,
        clock: Clock = time.monotonic,
    ) -> None:
        """It goes on from what is on the `shelf`. Raises `UserError` if it cannot listen there."""
        self.listener = Listener(credentials, address, clock)
        self.shelf, self.inbox = shelf, Inbox(patient=False)
        plan = plan_from(charter := write_charter(setup.seed, setup.size))
        self.atlas = rehearsed_atlas(plan, most_players, systems)
        self.realm = CityRealm(self.atlas, shelf, self.inbox, systems)
        saving.resume(self.realm.world, shelf)
        if setup.hour is not None:
            self.realm.world.first_hour = (setup.hour - self.realm.tick / TICKS_AN_HOUR) % 24
        self.door = Door(shelf, most_players, checksum_of(plan), charter, pin_of(credentials.certificate))
        self.server = Server(self.realm, self.door)
        hand_out(own_pool(), self.server, [self.realm.world])

    def tick(self) -> None:
        """Read the socket, run a tick, and send."""
        for link in self.listener.receive():
            self.server.accept(link)
        self.inbox.begin_tick()
        self.server.tick()
        self.listener.flush()

    def close(self) -> None:
        """Tell the clients, save, and wait for the disk."""
        self.listener.close()
        self.realm.save()
        self.shelf.close()


def run(tick: Callable[[], object], stop: threading.Event) -> None:
    """Call `tick` sixty times a second, until told to `stop`."""
    gc.freeze()  # or each full collection would go through all of numba, and cost several ticks
    due = time.monotonic()
    while not stop.is_set():
        tick()
        now = time.monotonic()
        due = max(due + TICK, now - MOST_BEHIND)
        time.sleep(max(due - now, 0))


def _build_ahead(atlas: Atlas) -> None:
    """All of the usual city, or as much of a larger one: built in the background, a sector costs several times more."""
    keys = itertools.product(range(atlas.plan.size), range(atlas.plan.size))
    for key in sorted(keys, key=lambda key: math.dist(key, atlas.plan.start_key))[:BUILT_AHEAD][::-1]:
        atlas.library.get(key)


def rehearsed_atlas(plan: CityPlan, most_players: int, systems: Sequence[type[System]] = SYSTEMS) -> Atlas:
    """A server's, after a few ticks of a city that is thrown away."""
    slots = min(plan.size**2 + SLOTS_FOR_AREAS, SLOTS_A_PLAYER * most_players, MOST_SLOTS)
    atlas, alone = Atlas(plan, plan.seed, slots), Atlas(plan, plan.seed)
    _build_ahead(atlas)
    alone.library = atlas.library
    simulation = CitySimulation(alone, systems=systems)
    for _ in range(6):
        simulation.step(Command())
    simulation.world.nav(0).distances((0, 0))  # as for a newcomer
    simulation.close()
    return atlas
