"""One server and several clients, over a link with 150 ms of round trip, jitter and 5% loss."""

import math

import numpy as np
import pytest

from engine.net.server import Server
from engine.sectors.shelf import Shelf
from engine.sim.inbox import Inbox
from engine.sim.tick import Command
from game.city.client import CityClient
from game.city.controls import RUN
from game.city.rules.atlas import SLOTS_A_PLAYER, Atlas
from game.city.rules.realm import CityRealm
from game.city.rules.systems import SYSTEMS
from tests.city.world.wandering import IDLE, WALK, atlas
from tests.net.links import Weather


class Party:
    def __init__(self, systems=()):
        self.atlas = Atlas(atlas().plan, atlas().seed, 2 * SLOTS_A_PLAYER)
        self.realm = CityRealm(self.atlas, Shelf(), Inbox(), systems)
        self.server, self.weather, self.clients = Server(self.realm), Weather(), {}

    def join(self, name):
        link, servers = self.weather.pair()
        self.server.accept(servers)
        self.clients[name] = client = CityClient(self.atlas, name)
        client.connect(link, ticks_a_datagram=2)
        return client

    def run(self, ticks, **commands):
        for _ in range(ticks):
            self.weather.now += 1
            for name, client in self.clients.items():
                client.send(commands.get(name, IDLE))
                client.update()
            self.server.tick()

    def truth(self, name):
        return self.realm.world.people.rows[self.realm.world.players[name]]


def place(person):
    return np.array(person[["x", "z"]].tolist())


def seen_by(client, person):
    (seen,) = client.people[client.people["id"] == person["id"]]
    return seen


def test_ones_own_motion_answers_at_once_and_anothers_is_smooth():
    party = Party()
    ann, bob = party.join("ann"), party.join("bob")
    party.run(120)
    party.run(60, bob=Command(forward=-1))
    party.run(60)
    start = place(ann.player)
    party.run(1, ann=Command(forward=1, turn=5))
    assert ann.player["heading"] == 95 and ann.player["z"] < start[1] == party.truth("ann")["z"]

    party.run(60, ann=(circling := Command(forward=1, turn=1.5)))
    own, seen = [], []
    for _ in range(480):
        party.run(1, ann=circling)
        own.append(place(ann.player))
        seen.append(place(seen_by(bob, party.truth("ann"))))
        assert math.dist(seen[-1], place(party.truth("ann"))) < 0.4
    own_speeds, seen_speeds = (np.linalg.norm(np.diff(path, axis=0), axis=1) * 60 for path in (own, seen))
    assert own_speeds == pytest.approx(1.6, abs=0.02)
    assert np.percentile(abs(seen_speeds - 1.6), 90) < 0.5 and seen_speeds.max() < 4
    party.run(240)
    assert place(ann.player) == pytest.approx(place(party.truth("ann")), abs=1e-4)


def test_a_wrong_prediction_is_put_right_without_a_jump():
    party = Party()
    ann = party.join("ann")
    party.run(120)
    party.truth("ann")["x"] += 0.5
    path = [party.run(1) or ann.player["x"] for _ in range(90)]
    assert path[-1] == pytest.approx(party.truth("ann")["x"], abs=1e-3) and np.diff(path).max() < 0.1


def test_players_far_apart_each_have_their_own_sectors_and_one_who_left_returns_where_they_were():
    party = Party()
    ann, bob = party.join("ann"), party.join("bob")
    party.run(120)
    world = party.realm.world
    for column in (4, 5, 6, 7):
        portal = next(
            each for each in world.sectors[party.truth("bob")["slot"]].portals if each.to[0] == column
        )
        party.truth("bob")["x"], party.truth("bob")["z"] = np.mean(portal[1:], axis=0) + np.array((1, 0))
        party.run(90)
    assert (3, 4) in ann.notes and (3, 4) not in bob.notes and (7, 4) not in ann.notes
    assert world.terrain.slots.keys() >= ann.notes.keys() | bob.notes.keys()
    assert np.count_nonzero(ann.people["id"]) == np.count_nonzero(bob.people["id"]) == 1

    left_at = place(party.truth("bob"))
    bob.connection.link.close("gone")
    party.run(120, ann=WALK)
    assert list(world.players) == ["ann"] and (7, 4) not in world.terrain.slots
    bob = party.join("bob")
    party.run(40)
    assert place(bob.player) == pytest.approx(left_at)


def test_a_full_city_takes_under_20_kb_a_second_and_those_near_are_shown_closely():
    party = Party(SYSTEMS)
    ann, errors = party.join("ann"), []
    party.run(400)
    link, people = ann.connection.link.other, party.realm.world.people.rows
    before, history = link.bytes_sent, {}
    for _ in range(300):
        party.run(1, ann=Command(forward=0.5, buttons=RUN))
        history[party.realm.tick] = {each: (x, z) for each, x, z in people[["id", "x", "z"]].tolist()}
        if truth := history.get(round(ann.tick)):
            others = ann.people[1:][["id", "x", "z"]].tolist()
            near = [(each, at) for each, *at in others if each and math.dist(at, place(ann.player)) < 15]
            errors += [math.dist(at, truth[each]) for each, at in near]
    assert (link.bytes_sent - before) / 5 < 20_000 and np.count_nonzero(ann.people["id"]) > 200
    assert len(errors) > 300 and np.percentile(errors, 95) < 0.15
