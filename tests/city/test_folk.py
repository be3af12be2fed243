"""The folk, judged by where they get to and what they do. `Hands` stands in for the things that they carry."""

import collections
import functools
import math

import numpy as np
import pytest

from engine.sim.tick import Command
from game.city.body.roster import roster
from game.city.body.row import ROLES
from game.city.motion import acts
from game.city.motion.commands import hand_over
from game.city.plan.city import CityPlan
from game.city.plan.kinds import Place
from game.city.plan.sector import SIDE
from game.city.rules.atlas import Atlas
from game.city.rules.events import BLAST, DANGER, GIVEN, HURT, NOISE, TALK, emit
from game.city.rules.folk import events as folk
from game.city.rules.folk.events import Phrase
from game.city.rules.folk.minds import set_out
from game.city.rules.folk.population import bodies_like
from game.city.rules.folk.system import Folk
from game.city.rules.system import System
from game.city.simulation import PLAYER, CitySimulation

SECOND = 60
SPEECH = folk.SPOKE_HEBREW, folk.SPOKE_ARABIC


class Hands(System):
    name = "hands"

    def __init__(self, world):
        super().__init__(world)
        self.heard, self.to_emit = [], []

    def before_moving(self):
        while self.to_emit:
            emit(self.world.log, *self.to_emit.pop())

    def hear(self, events, left):
        holding, row_of = self.world.people.rows["holding"], self.world.people.row_of
        for event in events.copy():
            self.heard.append(event)
            row = row_of(event["subject"])
            if event["kind"] == folk.FETCHED:
                holding[row] = 1
            elif event["kind"] == folk.HANDED:
                holding[row_of(event["other"])], holding[row] = holding[row], 0
            elif event["kind"] in (folk.STOWED, folk.DROPPED) and row is not None:
                holding[row] = 0


@functools.cache
def atlas():
    return Atlas(CityPlan(1, 8), 1)


class Town:
    def __init__(self, hour=10.0, empty=False):
        self.simulation = CitySimulation(atlas(), hour=hour, systems=(Folk, Hands))
        self.world = self.simulation.world
        self.people, (self.folk, self.hands) = self.world.people.rows, self.world.systems
        self.player = self.people[self.world.players[PLAYER]]
        if empty:
            self.world.people.remove(self.rows())
            self.folk._town.parishes["wanted"] = 0

    def rows(self, role=None):
        is_folk = (self.people["id"] != 0) & (self.people["player"] == 0)
        roles = roster().bodies["role"][self.people["body"]]
        return np.flatnonzero(is_folk & (roles == ROLES.index(role)) if role else is_folk)

    def points(self, rows):
        return np.column_stack([self.people["x"][rows], self.people["z"][rows]])

    def away(self, rows, point):
        return np.hypot(*(self.points(rows) - point).T)

    def run(self, seconds):
        for _ in range(round(seconds * SECOND)):
            self.simulation.realm.step({PLAYER: Command()})

    def add(self, description, x, z, heading=0.0):
        slot = self.world.terrain.slots[x // SIDE, z // SIDE]
        return self.world.add_people(slot, bodies_like(description)[:1], [(x, z)], [heading])[0]

    def emit(self, kind, point, amount=0.0, reach=TALK, subject=0, other=0):
        self.hands.to_emit.append((kind, int(subject), int(other), amount, (point[0], 15.0, point[1]), reach))

    def heard(self, *kinds):
        return [event for event in self.hands.heard if event["kind"] in kinds]

    def places(self, kind):
        places = np.concatenate([sector.places for sector in self.world.sectors.values()])
        return places["position"][places["kind"] == kind][:, ::2]


class Morning(Town):
    """Three minutes, noted every second."""

    def __init__(self):
        super().__init__()
        self.notes = []
        for _ in range(180):
            self.run(1)
            self.notes.append(self.people.copy())
        self.notes = np.array(self.notes)
        self.present = self.rows()[(self.notes["id"] == self.people["id"]).all(axis=0)[self.rows()]]

    def tracks(self, role=None):
        notes = self.notes[:, np.intersect1d(self.rows(role), self.present)]
        return np.stack([notes["x"], notes["z"]], axis=-1)


@pytest.fixture(scope="module")
def morning():
    return Morning()


def nearest(points, others):
    return np.linalg.norm(np.asarray(points)[..., np.newaxis, :] - others, axis=-1).min(axis=-1)


def test_hundreds_of_every_kind_are_about(morning):
    bodies = roster().bodies[morning.people["body"][morning.rows()]]
    assert 300 < len(bodies) < 700
    assert {ROLES[role] for role in bodies["role"]} == set(ROLES) - {"traveller", "courier"}
    assert {(age, sex) for age in (10, 15, 20, 40, 80) for sex in (0, 1)} <= set(
        bodies[["age", "female"]].tolist()
    )


def test_they_walk_far_and_cross_borders_and_the_market_stays_the_busiest(morning):
    tracks = morning.tracks("townsfolk")
    assert np.median(np.linalg.norm(np.diff(tracks, axis=0), axis=-1).sum(axis=0)) > 80
    assert (np.ptp(tracks // SIDE, axis=0).any(axis=1)).mean() > 0.25
    counts = collections.Counter(map(tuple, (morning.points(morning.rows()) // SIDE).tolist()))
    assert counts[3, 4] > 1.5 * np.median(list(counts.values()))
    assert (morning.away(morning.rows(), (224, 288)) < 14).sum() >= 30


def test_nobody_is_stuck_or_in_a_wall_and_no_crowd_forms(morning):
    tracks = morning.tracks("townsfolk")
    for start in range(0, 120, 20):
        assert (np.ptp(tracks[start : start + 60], axis=0).max(axis=1) > 1.5).all()
    notes = morning.notes[:, morning.present]
    tiles = notes["slot"], (notes["z"] % SIDE).astype(int), (notes["x"] % SIDE).astype(int)
    assert morning.world.land.walkable[tiles].all()
    wishes, speeds = np.hypot(notes["wish_x"], notes["wish_z"]), np.hypot(notes["vx"], notes["vz"])
    assert (speeds[wishes > 0.5] < 0.2).mean() < 0.01
    for points in tracks[::10]:
        assert (np.linalg.norm(points[:, np.newaxis] - points, axis=-1) < 1.5).sum(axis=1).max() <= 9


def test_two_streams_get_through_a_gap_for_one():
    town = Town(empty=True)
    shut = np.zeros((SIDE, SIDE), bool)
    shut[30:34] = True
    shut[30:34, 32] = False
    town.world.close_tiles(town.world.terrain.slots[3, 4], "test", shut)
    rows = [town.add("man, 40y", 223 + index, z) for index in range(3) for z in (283, 293)]
    for row in rows:
        set_out(town.folk.minds[row], Place.VIEW.value, 224.0, 576.0 - float(town.people["z"][row]))
    town.run(45)
    assert (town.away(rows, (224.5, 288)) > 2.5).sum() >= 5


def test_stalls_are_kept(morning):
    kept = [nearest(morning.places(Place.KEEP), points) < 0.5 for points in morning.tracks("trader")[20:]]
    assert np.mean(kept) > 0.9


def test_they_draw_water_buy_from_keepers_and_take_it_home(morning):
    def where(kind):
        return [(event["x"], event["z"]) for event in morning.heard(kind)]

    assert (nearest(where(folk.FETCHED), morning.places(Place.WATER)) < 1.3).sum() > 10
    from_keepers = nearest(where(folk.HANDED), morning.places(Place.KEEP)) < 0.6
    assert from_keepers.sum() > 30
    assert (~from_keepers).sum() > 3  # presents between friends
    assert (nearest(where(folk.STOWED), morning.places(Place.HOME)) < 1.3).sum() > 30


def test_they_greet_in_both_languages_are_answered_and_talk_face_to_face(morning):
    speech = morning.heard(*SPEECH)
    said = {(event["subject"], event["other"], Phrase(int(event["amount"]))) for event in speech}
    assert {phrase for *_, phrase in said} >= set(Phrase) - {Phrase.GOOD_EVENING, Phrase.LOOK_OUT}
    assert (
        sum(
            (hearer, speaker, Phrase.REPLY) in said
            for speaker, hearer, phrase in said
            if phrase == Phrase.HELLO
        )
        > 3
    )
    hebrew, arabic = ({event["subject"] for event in morning.heard(kind)} for kind in SPEECH)
    assert hebrew and arabic and not hebrew & arabic
    assert any(hearer == morning.player["id"] for _, hearer, _ in said)
    people = morning.people[morning.rows()]
    talkers = people[(people["act"] == acts.TALK) & (morning.world.tick - people["act_tick"] < 200)]
    ahead = np.radians(talkers["heading"])
    listeners = np.column_stack([talkers["x"] + np.cos(ahead), talkers["z"] - np.sin(ahead)])
    assert (nearest(listeners, morning.points(morning.rows())) < 0.5).sum() >= 3


def test_guards_go_from_post_to_post(morning):
    tracks = morning.tracks("guard")
    assert np.median(np.ptp(tracks, axis=0).max(axis=1)) > 10
    assert (nearest(tracks, morning.places(Place.POST)) < 0.6).any()


def test_goats_follow_their_herder_and_graze(morning):
    goats, herders = morning.tracks("goat"), morning.tracks("herder")
    gaps = np.array([nearest(*points) for points in zip(goats, herders, strict=True)])
    assert np.ptp(herders, axis=0).max() > 15
    assert np.median(gaps) < 4
    assert (gaps < 10).mean() > 0.95
    assert (morning.notes["act"][:, morning.rows("goat")] == acts.GRAZE).any(axis=0).all()


def test_the_streets_empty_at_night_and_fill_in_the_morning():
    noon, town = len(Town(12).rows()), Town(2)
    night = len(town.rows())
    assert night < 0.4 * noon
    town.world.first_hour = 9
    came_out = set()
    for _ in range(100):
        before = set(town.people["id"])
        town.run(1)
        came_out |= set(
            town.away(
                [row for row in town.rows() if town.people["id"][row] not in before], atlas().plan.start[::2]
            )
        )
    day = len(town.rows())
    assert day > 0.8 * noon
    assert min(came_out) > 12
    assert (nearest(town.places(Place.KEEP), town.points(town.rows("trader"))) < 0.5).mean() > 0.6
    town.world.first_hour = 0
    town.run(100)
    assert len(town.rows()) < 0.55 * day


def test_they_flee_from_danger_look_from_afar_and_calm_down():
    town, point = Town(), (224.0, 288.0)
    town.run(3)
    rows = town.rows()
    away = town.away(rows, point)
    near, beyond = rows[away < 11], rows[(away > 24) & (away < 36)]
    town.people["holding"][near] = 1
    town.emit(DANGER, point, amount=12.0, reach=2)
    town.run(1)
    assert 0 < len(town.heard(folk.DROPPED)) < len(near)
    assert len(near) > 15 and (town.people["fear"][near] == 1).all()
    assert not town.people["fear"][beyond].any()
    assert (
        np.mean(np.hypot(town.people["look_x"][beyond] - 224, town.people["look_z"][beyond] - 288) < 1) > 0.6
    )
    town.run(7)
    assert (town.away(near, point) > 11).mean() > 0.85
    town.run(35)
    assert not town.people["fear"].any()
    assert (town.away(town.rows("trader"), point) < 12).sum() >= 5


@pytest.mark.parametrize(("reach", "flees"), [(TALK, False), (NOISE, True)])
def test_danger_passes_only_as_many_portals_as_its_reach(reach, flees):
    town = Town(empty=True)
    row = town.add("man, 40y", 224, 254)
    town.emit(DANGER, (224.0, 258.0), amount=8.0, reach=reach)
    town.run(1)
    assert bool(town.people["fear"][row]) == flees


def test_a_guard_comes_to_look_once_the_danger_has_passed():
    town, point = Town(empty=True), (224.0, 288.0)
    row = town.add("guard", 224, 282)
    town.emit(DANGER, point, amount=10.0)
    town.run(6)
    assert town.away([row], point) > 10
    assert min(town.run(1) or town.away([row], point)[0] for _ in range(35)) < 3


def test_a_blast_makes_them_flinch_and_a_blow_makes_one_run():
    town = Town(empty=True)
    row = town.add("woman, 20y", 224, 282)
    town.emit(130, (224.0, 270.0), reach=BLAST)
    town.run(0.1)
    assert town.people["act"][row] == acts.FLINCH and not town.people["fear"][row]
    point = town.points([row])[0].tolist()
    town.emit(HURT, point, 0.5, subject=town.people["id"][row], other=town.player["id"])
    town.run(5)
    assert town.away([row], point) > 6


@pytest.mark.parametrize(("worth", "phrase"), [(1.0, Phrase.THANKS), (-1.0, Phrase.LOOK_OUT)])
def test_somebody_who_is_faced_stops_greets_and_takes_a_gift(worth, phrase):
    town = Town(empty=True)
    x, z = float(town.player["x"]), float(town.player["z"])
    person = town.people[town.add("man, 40y", x, z - 1.1, heading=90.0)]
    town.run(5)
    assert math.dist((x, z - 1.1), (person["x"], person["z"])) < 0.4
    assert person["heading"] == pytest.approx(270, abs=15)
    assert [event["other"] for event in town.heard(*SPEECH)] == [town.player["id"]]
    assert hand_over(town.player, person, roster().bodies, town.world.tick)
    town.run(0.7)
    town.emit(GIVEN, (x, z), worth, subject=town.player["id"], other=person["id"])
    town.run(1 / SECOND)
    answer = town.simulation.realm.events_for(PLAYER)[-1]
    assert answer["kind"] in SPEECH and answer["amount"] == phrase
    town.run(20)
    assert math.dist((x, z), (person["x"], person["z"])) > 3


def test_a_restored_town_goes_on_as_the_first_did():
    one, other = Town().simulation, Town(3).simulation
    for _ in range(400):
        one.step(Command())
    other.restore(one.snapshot())
    for _ in range(400):
        one.step(Command())
        other.step(Command())
    assert one.state_hash() == other.state_hash()


def test_minds_full_of_noise_do_no_harm():
    town, chance = Town(), np.random.default_rng(1)
    for name in town.folk.minds.dtype.names:
        column = town.folk.minds[name]
        limits = np.iinfo(column.dtype) if column.dtype.kind in "iu" else None
        least, most = (limits.min, limits.max) if limits else (-1e9, 1e9)
        most = 8 if name == "stage" else most
        column[town.rows()] = chance.uniform(least, most, column[town.rows()].shape)
    town.run(5)
    people = town.people[town.rows()]
    assert all(np.isfinite(people[name]).all() for name in ("x", "z", "heading", "fear", "act_x", "look_x"))


def test_a_description_finds_its_likeness_in_the_roster():
    for body in roster().bodies[bodies_like("woman, 80y, 1.60m, herder, limping")]:
        assert body["female"] and body["age"] == 80 and body["limp"] > 0.5 and ROLES[body["role"]] == "herder"
