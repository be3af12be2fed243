"""The city on several servers in one process: real clients on loopback, and a bus and a clock that the test moves."""

import contextlib
import functools
import json
import math

import numpy as np
import pytest

from engine.net.credentials import Credentials
from engine.net.sockets import Listener
from engine.sim.tick import TICK, Command
from game.city.breeding.keeping import OWN_POOL, PARCEL, kept
from game.city.breeding.pool import SHIPPED, read_pool, unpacked
from game.city.controls import RUN
from game.city.launch import CitySetup
from game.city.rules.events import BLAST, DANGER, EVENT, NOISE, TALK, emit
from game.city.rules.systems import SYSTEMS
from game.city.rules.terrain import key_at
from game.city.rules.things.kinds import RESTING
from game.city.rules.things.system import Things
from game.city.together.charter import plan_from
from game.city.together.cluster.founding import found
from game.city.together.cluster.neighbours import by_urgency
from game.city.together.cluster.serving import ClusterServer
from game.city.together.hosting import rehearsed_atlas
from game.city.together.identity import visitor
from game.city.together.joined import JoinedCity
from harness.shuttles import census, crossings, identity_of, people_the_city
from tests.net.buses import Exchange, PromptBus
from tests.net.links import Clock

CREDENTIALS = Credentials(bytes(32))
FORWARD = Command(forward=1, buttons=RUN)


@functools.cache
def city_plan():
    founding = found(PromptBus(Exchange()), CitySetup(size=4, hour=11.0), CREDENTIALS)
    atlas = rehearsed_atlas(plan_from(founding.charter), 4)
    return founding, atlas, crossings(atlas.plan)[0]


class Federation(contextlib.ExitStack):
    """Ann stands with a stone 1.5 m west of the border between blocks 0 and 1. Each tick loads what it wants."""

    def __init__(self, count, systems=(Things,)):
        super().__init__()
        self.founding, self.atlas, self.crossing = city_plan()
        self.clock, self.exchange, self.systems = Clock(), Exchange(), systems
        self.servers, self.joined = [], []
        self.person, self.stone = people_the_city(PromptBus(self.exchange), self.atlas, [self.crossing])
        for _ in range(count):
            self.start()
        self.run_until(lambda: all(len(each.member.running) == 4 // count for each in self.servers))
        self.ann = self.join(identity_of(0), self.servers[-1])

    def start(self):
        listener = Listener(CREDENTIALS, ("127.0.0.1", 0), self.clock)
        self.callback(listener._socket.close)
        parts = self.founding, self.atlas, listener, listener.address, 4, self.systems, self.clock
        self.servers.append(ClusterServer(self.exchange.connect(), *parts))

    def kill(self, block):
        self.servers.remove(server := next(each for each in self.servers if block in each.member.tenures))
        server.listener._socket.close()

    def join(self, identity, server):
        city = JoinedCity(
            CREDENTIALS.code(server.listener.address), self.founding.charter, identity, clock=self.clock
        )
        city.client._library = self.atlas.library  # to build each sector once
        self.joined.append(city)
        self.callback(city.close)
        self.run_until(lambda: city.client.build_now() or city.has_arrived)
        return city.client

    @property
    def districts(self):
        return {block: each for server in self.servers for block, each in server.realm.districts.items()}

    def run(self, ticks, command=Command()):  # noqa: B008
        """Only Ann is given the command. Returns the events that reach her."""
        events = [np.zeros(0, EVENT)]
        for _ in range(ticks):
            self.clock.now += TICK
            self.exchange.step()
            events += [city.step(command) for city in self.joined[:1]]
            for city in self.joined[1:]:
                city.step(Command())
            for district in self.districts.values():
                district.world.inbox.patient = True
            for server in self.servers:
                server.tick()
        return np.concatenate(events)

    def run_until(self, is_so, command=Command()):  # noqa: B008
        for _ in range(1200):
            if is_so():
                return
            self.run(1, command)
        raise AssertionError("it never came about")

    def block_with(self, entity):
        return next((block for block, each in self.districts.items() if census([each])[entity]), None)


def near_ids(client):
    rows = [client.people, client.things]
    away = [np.hypot(each["x"] - client.player["x"], each["z"] - client.player["z"]) for each in rows]
    return {int(each) for table, far in zip(rows, away, strict=True) for each in table["id"][far < 25]} - {0}


@pytest.mark.parametrize("count", [1, 4])
def test_a_player_runs_over_a_border_and_back_and_sees_no_seam(count):
    with Federation(count) as city:
        city.run(150)
        ann, border, shown = city.ann, city.crossing.place[0], near_ids(city.ann)
        assert {city.block_with(each) for each in shown} >= {0, 1}
        for block, forward in ((1, 1), (0, -1)):
            path = []
            for tick in range(90):
                city.run(1, Command(forward=forward * (tick < 42), buttons=RUN))
                path.append(float(ann.player["x"]) * forward)
                assert ann.player["holding"] == city.stone and ann.player["id"] == city.person
                assert shown <= {*ann.people["id"].tolist(), *ann.things["id"].tolist()}
            assert np.diff(path).min() > -0.005 and np.diff(path).max() < 4.5 * TICK  # never pulled back
            assert city.block_with(city.person) == city.block_with(city.stone) == block
            assert (ann.player["x"] - border) * forward > 1
        ticks = [server.realm.tick for server in city.servers]
        assert max(ticks) - min(ticks) <= 3 and ann.hour == pytest.approx(11 + ticks[0] / 3600, abs=0.01)
        assert not ann.connection.hearsay.lines


def test_a_thrown_stone_flies_on_over_a_border_as_it_would_have():
    with Federation(4) as city:
        city.run(60)
        world = city.districts[0].world
        row = world.things.row_of(city.stone)
        x, y, z = world.things.rows[["x", "y", "z"]][row].item()
        world.systems[0].stock.release(row, (x, y + 1, z), (4.0, 2.0, 0.0))
        for _ in range(40):
            city.run(1)
            assert np.count_nonzero(city.ann.things["id"] == city.stone) == 1
        things = city.districts[1].world.things
        stone = things.rows[things.row_of(city.stone)]
        assert stone["x"] - x == pytest.approx(4.0 * 40 * TICK, abs=0.15)
        city.run_until(lambda: stone["state"] == RESTING)
        assert census(city.districts.values())[city.stone] == 1


@pytest.mark.parametrize(("block", "ticks"), [(0, 0), (0, 2), (1, 1), (1, 3)])
def test_a_player_carries_on_with_her_stone_when_a_server_dies_as_she_crosses(block, ticks):
    with Federation(4) as city:
        city.run_until(lambda: city.block_with(city.person) != 0, FORWARD)
        city.run(ticks)
        city.kill(block)
        city.run_until(lambda: len(city.districts) == 4 and city.block_with(city.person) is not None)
        city.run_until(lambda: city.block_with(city.person) == 1 and not city.ann.connection.unheard, FORWARD)
        city.run(30)
        counts = census(city.districts.values())
        assert counts[city.person] == counts[city.stone] == max(counts.values()) == 1
        assert city.ann.player["holding"] == city.stone and city.ann.connection.unheard < 4


def test_events_cross_by_their_reach_and_the_urgent_go_first():
    with Federation(4) as city:
        city.run(120)
        (x, z), log = city.crossing.place, city.districts[1].world.log
        for kind, east, reach in ((200, 1, TALK), (201, 1, NOISE), (202, 65, NOISE), (203, 65, BLAST)):
            emit(log, kind, 0, 0, 0.0, (x + east, 0.0, z), reach)
        heard = city.run(12)
        assert heard[["kind", "reach"]].tolist() == [(203, BLAST - 2), (201, 0)]
    heard["kind"][1] = DANGER
    assert by_urgency(heard)["kind"].tolist() == [DANGER, 203]


def test_a_visitor_on_another_server_is_seen_and_heard_and_then_forgotten_and_the_folk_cross_too():
    with Federation(4, SYSTEMS) as city:
        bob = city.join(visitor("bob"), city.servers[0])
        home = city.block_with(bob.player["id"])
        assert key_at(bob.player["x"], bob.player["z"]) == city.atlas.plan.start_key
        world, (x, z) = city.districts[home].world, city.crossing.before(-1.5)
        city.run_until(lambda: key_at(x, z) in world.terrain.slots)
        row = world.people.row_of(bob.player["id"])
        world.people.rows["x"][row], world.people.rows["z"][row] = x, z
        stroller = np.flatnonzero((world.people.used["id"] != 0) & (world.people.used["player"] == 0))[0]
        world.people.rows["x"][stroller], world.people.rows["z"][stroller] = x + 1, z
        stroller = int(world.people.rows["id"][stroller])
        city.run(20)
        assert city.block_with(stroller) == 1
        city.run(70)
        bob.connection.say("hello")
        city.run(10)
        assert city.block_with(bob.player["id"]) == 1 != home
        assert city.ann.connection.hearsay.present == {"shuttle0": city.person, "bob": bob.player["id"]}
        assert city.ann.connection.hearsay.lines[-1].text == "hello"
        (seen,) = city.ann.people[city.ann.people["id"] == bob.player["id"]]
        assert math.dist(seen[["x", "z"]].item(), bob.player[["x", "z"]].item()) < 0.2
        city.joined.pop().close()
        city.run(220)
        assert list(city.ann.connection.hearsay.present) == ["shuttle0"]
        assert all(list(each.whereabouts) == ["guest shuttle0"] for each in city.districts.values())
        assert max(census(city.districts.values()).values()) == 1


def test_a_pool_that_one_server_brings_reaches_those_who_join_another():
    genome = {"nodes": [[key, 0.5] for key in range(4)], "links": [[-8, 1, 1.0]], "dormant": []}
    champion = {"score": 99.0, "generation": 1, "genome": genome}
    with Federation(1) as city:
        kept(OWN_POOL).parent.mkdir(parents=True)
        kept(OWN_POOL).write_text(json.dumps({"kind": "courier pool", "version": 1, "champions": [champion]}))
        city.start()
        city.run_until(lambda: len({server.pool.value for server in city.servers}) == 1)
        parcels = city.join(visitor("Bo"), city.servers[0]).connection.parcels
        city.run_until(lambda: PARCEL in parcels)
        best, *others = unpacked(parcels[PARCEL])
    assert best.score == 99 and tuple(others) == read_pool(SHIPPED)[:5]
