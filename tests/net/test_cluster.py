"""Leases and hand-offs, with blocks that hold only marbles, and servers that die or pause at every step."""

import itertools
import json

import pytest

from engine.net.cluster.commons import Register
from engine.net.cluster.member import Member
from engine.net.cluster.tenure import LEASE, key_of, record_in
from tests.net.buses import Exchange

STEP = 0.05  # seconds
MARBLES = ["agate", "clay", "glass"]
LONGEST_HAND_OFF = 14  # steps


class Bag:
    def __init__(self, state, post):
        self.post = post
        self.marbles = json.loads(state) if state else list(MARBLES) * (post.block == 0)

    def save(self):
        return json.dumps(self.marbles).encode()

    def accept(self, parcel):
        self.marbles.append(parcel.decode())
        return True

    def give(self, to):
        self.post.send(to, self.marbles.pop().encode())


class Servers:
    """Their clocks are far apart. At every step, the store must hold each marble once."""

    def __init__(self, count, blocks, seed=0, loss=0.0):
        self.exchange, self.blocks, self.now, self.up, self._started = (
            Exchange(seed, loss),
            blocks,
            0.0,
            [],
            0,
        )
        for _ in range(count):
            self.start()
        self.run_until(lambda: len(self.bags) == blocks and all(each.running for each in self.up))

    def start(self):
        number = self._started = self._started + 1
        bus, address = self.exchange.connect(), ("127.0.0.1", number)
        self.up.append(Member(bus, f"s{number}", address, self.blocks, Bag, lambda: self.now + 1000 * number))

    @property
    def bags(self):
        return {block: bag for member in self.up for block, bag in member.running.items()}

    def owner(self, block):
        return next(member for member in self.up if block in member.running)

    def step(self):
        self.now += STEP
        self.exchange.step()
        for member in self.up:
            member.receive()
            member.flush()
        assert sum(len(member.running) for member in self.up) == len(self.bags), "two run one block"
        assert self.stored() == MARBLES

    def run_until(self, is_so):
        for steps in range(2000):
            if is_so():
                return steps * STEP
            self.step()
        raise AssertionError("it never came about")

    def record(self, block):
        entry = self.exchange.store.get(key_of(block))
        return entry and record_in(entry)

    def stored(self):
        records = {block: record for block in range(self.blocks) if (record := self.record(block))}
        found = [] if 0 in records and records[0].state else list(MARBLES)
        for block, record in records.items():
            found += json.loads(record.state or b"[]")
            for to, parcels in record.ledger.outbox.items():
                accepted = records[to].ledger.accepted.get(block, 0) if to in records else 0
                unaccepted = record.ledger.sent[to] - accepted
                found += [each.decode() for each in parcels[len(parcels) - unaccepted :]]
        return sorted(found)

    def is_at_rest(self):
        bags = self.bags.values()
        return len(bags) == self.blocks and not any(any(bag.post.ledger.outbox.values()) for bag in bags)

    def marbles(self):
        return sorted(marble for bag in self.bags.values() for marble in bag.marbles)


@pytest.mark.parametrize("victims", [(0,), (1,), (0, 1)], ids=["sender", "receiver", "both"])
@pytest.mark.parametrize("wakes", [False, True], ids=["killed", "paused"])
def test_a_marble_is_in_one_place_whichever_server_fails_at_whichever_step_of_a_hand_off(victims, wakes):
    endings = set()
    for steps, (seed, loss) in itertools.product(range(LONGEST_HAND_OFF), [(0, 0), (1, 0.15)]):
        servers = Servers(2, 2, seed * 100 + steps, loss)
        servers.bags[0].give(1)
        stricken = [servers.owner(block) for block in victims]
        for _ in range(steps):
            servers.step()
        servers.up = [member for member in servers.up if member not in stricken]
        servers.start()
        servers.run_until(servers.is_at_rest)
        servers.up += stricken * wakes
        for _ in range(20):
            servers.step()
        servers.run_until(servers.is_at_rest)
        assert servers.marbles() == MARBLES
        endings.add(len(servers.bags[1].marbles))
    assert endings == ({0, 1} if 0 in victims else {1})  # only a going that was not saved is undone


@pytest.mark.parametrize("seed", range(4))
def test_marbles_go_round_while_servers_die_pause_and_start(seed):
    servers, paused, given = Servers(4, 4, seed, 0.1), [], 0
    chance = servers.exchange.chance
    for _ in range(1500):
        for block, bag in servers.bags.items():
            if bag.marbles and chance.random() < 0.5:
                bag.give((block + chance.randrange(1, 4)) % 4)
                given += 1
        if chance.random() < 0.005:
            paused.append(servers.up.pop(chance.randrange(len(servers.up))))
            servers.start() if chance.random() < 0.5 else servers.up.append(paused.pop(0))
        servers.step()
    servers.run_until(servers.is_at_rest)
    assert servers.marbles() == MARBLES and given > 100


def test_a_paused_server_writes_nothing_once_its_block_is_taken():
    servers = Servers(2, 2)
    servers.up.remove(sleeper := servers.owner(0))
    sleeper.running[0].marbles.clear()
    assert LEASE <= servers.run_until(lambda: 0 in servers.bags) + 0.5 < 5
    sleeper.receive()
    assert not sleeper.running
    sleeper.tenures[0].save(servers.now + 1e4, 0.0)
    servers.up.append(sleeper)
    servers.run_until(lambda: 0 not in sleeper.tenures)
    assert servers.marbles() == MARBLES


def test_blocks_are_shared_out_evenly_and_one_that_leaves_needs_no_lease_to_run_out():
    servers = Servers(1, 4)
    for shares in ([2, 2], [1, 1, 2], [1, 1, 1, 1], [0, 1, 1, 1, 1]):
        servers.start()
        servers.run_until(lambda shares=shares: sorted(len(each.running) for each in servers.up) == shares)
    (leaver := servers.owner(0)).leave()
    assert servers.run_until(lambda: not leaver.tenures and 0 in servers.bags) < 1
    for _ in range(20):
        servers.step()
    times = [member.time for member in servers.up]
    assert max(times) - min(times) <= 2.1 * STEP and max(times) == pytest.approx(servers.now, abs=0.01)


def test_all_servers_come_to_agree_on_who_has_a_name():
    exchange = Exchange(3, 0.1)
    registers = [Register(exchange.connect(), "names") for _ in range(3)]
    for number, register in enumerate(registers):
        register.put("ann", b"%d" % number)
        register.put(f"own {number}", b"mine")
    for step in range(200):
        exchange.step()
        for register in registers:
            register.update(step * STEP)
    assert {register.read("ann") for register in registers} in ({b"0"}, {b"1"}, {b"2"})
    assert all(each.read(f"own {number}") == b"mine" for each in registers for number in range(3))
