"""The city over QUIC: newcomers, returns, restarts, bots, and a bad line."""

import math
import random
import shutil

import msgspec
import numpy as np
import pytest

from engine.core.errors import UserError
from engine.net.endings import Ending, PartedError
from engine.net.messages import PROTOCOL, Hello
from engine.net.server import Server
from engine.sim.tick import Command
from game.city.client import CityClient
from game.city.controls import RUN
from game.city.plan.areas.files import LEGEND, areas_folder
from game.city.plan.areas.finding import SHIPPED
from game.city.rules.things.kinds import NAMES
from game.city.together.charter import plan_from, write_charter
from game.city.together.goals import Rover
from game.city.together.throng import Throng
from tests.city.together.gathering import CREDENTIALS, Gathering, place
from tests.net.links import QuicPair, Weather

RUNNING = Command(forward=1, buttons=RUN)


def test_a_newcomer_is_beside_the_first_player_and_each_is_where_they_were_after_a_restart(tmp_path):
    with Gathering(save=tmp_path / "city.sqlite", systems=()) as party:
        ann = party.join("ann")
        party.run(180, ann=RUNNING)
        party.run(40)
        bob = party.join("bob")
        assert math.dist(place(ann.player), ann.plan.start[::2]) > 8
        assert 0.9 < math.dist(place(ann.player), place(bob.player)) < 3
        assert ann.connection.hearsay.present == {"ann": ann.player["id"], "bob": bob.player["id"]}

        left_at = place(bob.player)
        party.city.close()
        with pytest.raises(PartedError, match="was stopped"):
            party.run(3)
        party.joined.clear()
        party.start(party.code.address)
        assert place(party.join("bob").player) == pytest.approx(left_at)


def test_a_dropped_client_is_back_by_itself_with_what_it_held():
    with Gathering() as party:
        ann = party.join("ann")
        stock = next(system for system in party.world.systems if system.name == "things").stock
        row = np.flatnonzero(stock.rows["kind"] == NAMES.index("jar"))[0]
        stock.hold(row, party.truth("ann"))
        stood_at, city = place(party.truth("ann")), party.joined.pop("ann")
        party.run(6 * 60)
        assert party.city.server.guests["guest ann"].link.closed == Ending.SILENT
        party.joined["ann"] = city
        party.run(40)
        assert ann.connection.unheard < 4 and ann.player["holding"] == stock.rows["id"][row]
        assert math.dist(place(ann.player), stood_at) < 0.5


def test_a_client_builds_the_servers_areas_and_not_its_own_and_checks_them():
    shutil.copytree(SHIPPED / "olive_terraces", folder := areas_folder() / "mine")
    (folder / LEGEND).write_text((folder / LEGEND).read_text().replace('"south"', '"east"'))
    charter = write_charter(5, 4)
    shutil.rmtree(folder)
    plan = plan_from(charter)
    assert (plan.seed, plan.size, [gate.name for gate in plan.gates if gate.title]) == (
        5,
        4,
        ["east", "south"],
    )
    forged = msgspec.msgpack.decode(charter)
    forged["areas"][0]["files"][1] = b"\x1b[2J"
    for bad in (msgspec.msgpack.encode(forged), charter[:-9], msgspec.msgpack.encode(forged | {"size": 999})):
        with pytest.raises(UserError, match="cannot be built"):
            plan_from(bad)


def test_light_bots_stroll_apart_and_none_takes_20_kb_a_second():
    with Gathering() as party:
        throng = Throng(party.code, party.city.atlas.plan, 6, party.clock)
        party.callback(throng.close)
        party.also.append(throng.tick)
        party.run(60)
        rows = list(party.world.players.values())
        began = party.world.people.rows[rows]
        party.run(360)
        ended = party.world.people.rows[rows]
        assert len(rows) == 6 and np.median(np.hypot(ended["x"] - began["x"], ended["z"] - began["z"])) > 3
        for link in party.city.listener.links.values():
            headers = 28 * (link.packets_sent + link.packets_received)
            assert (link.bytes_sent + link.bytes_received + headers) / 7 < 20_000


def test_a_rover_runs_to_a_player_and_carries_a_thing_off():
    with Gathering() as party:
        ann, bot = party.join("ann"), party.join("bot")
        party.run(200, ann=RUNNING)
        party.run(30)
        rover, was_far = Rover(bot, random.Random(1)), math.dist(place(ann.player), place(bot.player))
        for command in rover.visit():
            party.run(1, bot=command)
        assert was_far > 7 and math.dist(place(party.truth("ann")), place(party.truth("bot"))) < 3
        del party.joined["ann"]
        for command in (command for _ in range(4) for command in rover.carry()):
            party.run(1, bot=command)
            if party.truth("bot")["holding"]:
                return
        raise AssertionError("it picked nothing up")


def test_through_quic_with_150_ms_and_5_percent_loss_own_motion_is_at_once_and_anothers_smooth():
    with Gathering(systems=()) as party:
        weather, server = Weather(delay=4, jitter=1), Server(party.city.realm)
        pairs = [QuicPair(weather, CREDENTIALS) for _ in range(2)]
        ann, bob = clients = [CityClient(party.city.atlas, Hello(PROTOCOL, name)) for name in ("ann", "bob")]
        for client, pair in zip(clients, pairs, strict=True):
            client.connect(pair.client, 2)
            server.accept(pair.server)

        def run(ticks, anns=Command(), bobs=Command()):  # noqa: B008
            for _ in range(ticks):
                weather.now += 1
                for client, pair, command in zip(clients, pairs, (anns, bobs), strict=True):
                    client.send(command)
                    client.update()
                    pair.carry()
                server.tick()

        run(180)
        run(90, bobs=Command(forward=-1))
        start = place(ann.player)
        run(1, Command(forward=1))
        assert ann.player["z"] < start[1]
        run(60, circling := Command(forward=1, turn=1.5))
        own, seen = [], []
        for _ in range(600):
            run(1, circling)
            own.append(place(ann.player))
            seen.append(place(bob.people[bob.people["id"] == ann.player["id"]][0]))
        own_error, seen_error = (
            abs(np.linalg.norm(np.diff(path, axis=0), axis=1) * 60 - 1.6) for path in (own, seen)
        )
        assert own_error.max() < 0.05 and np.percentile(seen_error, 90) < 0.25 and seen_error.max() < 1.6
