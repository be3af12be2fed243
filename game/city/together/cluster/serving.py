"""`ClusterServer`: one of the servers that share a city, on a socket and a bus."""

import functools
import secrets
import time
from collections.abc import Sequence

from engine.net.cluster.bus import Bus
from engine.net.cluster.commons import Common, Register
from engine.net.cluster.member import Member
from engine.net.codes import Address
from engine.net.credentials import Credentials, pin_of
from engine.net.door import MOST_PLAYERS, Door
from engine.net.quic import Clock
from engine.net.sockets import Listener
from engine.sim.tick import TICK, TICKS_PER_SECOND
from game.city.breeding.keeping import hand_out, own_pool
from game.city.breeding.pool import merged
from game.city.rules.atlas import Atlas
from game.city.rules.system import System
from game.city.rules.systems import SYSTEMS
from game.city.together.charter import checksum_of
from game.city.together.cluster.blocks import BLOCKS
from game.city.together.cluster.district import District
from game.city.together.cluster.founding import Founding
from game.city.together.cluster.realm import ClusterRealm

LEEWAY, LEAP = 1, 30  # ticks from the world's time: that are let be, and beyond which it does not catch up
TIME_TO_SAVE = 10.0  # seconds that it waits for the store when it is stopped


class ClusterServer:
    """Its tick follows the world's time, so that all servers' agree."""

    def __init__(
        self,
        bus: Bus,
        founding: Founding,
        atlas: Atlas,
        listener: Listener,
        address: Address,
        most_players: int = MOST_PLAYERS,
        systems: Sequence[type[System]] = SYSTEMS,
        clock: Clock = time.monotonic,
    ) -> None:
        """Clients reach the `listener` at `address`. Rehearse first: compiling would outlast a lease."""
        self.listener, self._clock = listener, clock
        occupy = functools.partial(District, atlas, systems, founding.first_hour)
        self.member = Member(bus, secrets.token_hex(8), address, BLOCKS, occupy, clock)
        self._names, pin = Register(bus, "names"), pin_of(Credentials(founding.key).certificate)
        door = Door(self._names, most_players, checksum_of(atlas.plan), founding.charter, pin)
        self.realm = ClusterRealm(self.member, atlas, founding.first_hour, door)
        self.server, self.pool = self.realm.server, Common(bus, "pool", own_pool(), merged)

    def tick(self) -> None:
        """Read the socket and the bus, run a tick, and send. When it is early or late, it runs none or two."""
        self._names.update(self._clock())
        self.pool.update(self._clock())
        for link in self.listener.receive() if self._names.is_known else ():
            self.server.accept(link)
        self.realm.receive()
        hand_out(self.pool.value, self.server, [each.world for each in self.realm.districts.values()])
        late = round(self.member.time * TICKS_PER_SECOND) - self.realm.tick - 1
        if late > LEAP:
            self.realm.tick, late = self.realm.tick + late, 0
        for _ in range(1 + (late > LEEWAY) - (late < -LEEWAY)):
            self.server.tick()
        self.member.flush()
        self.listener.flush()

    def close(self) -> bool:
        """Send the clients to the other servers, and give up its blocks. Returns whether they were all saved."""
        self.listener.close()
        self.member.leave()
        for _ in range(round(TIME_TO_SAVE / TICK)):
            self.member.receive()
            if not self.member.tenures:
                return True
            self.member.flush()
            time.sleep(TICK)
        return False
