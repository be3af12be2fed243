"""The generated city, stitched together and checked as one map with scipy."""

import dataclasses
import functools
import itertools
import tracemalloc

import numpy as np
import pytest
from scipy import ndimage

from engine.nav import NavGrid
from game.city.plan.city import CityPlan
from game.city.plan.ground import STEP, ground_height
from game.city.plan.kinds import GAMES, Feature, Place, Quarter, Roof, Solid, Use
from game.city.plan.sector import SIDE


class Stitched:
    def __init__(self, seed, size, first=0, last=None):
        self.plan, self.corner = CityPlan(seed, size), first * SIDE
        self.indices = range(first, last or size)
        self.sectors = {key: self.plan.sector(key) for key in itertools.product(self.indices, repeat=2)}
        self.walkable, self.solid = self.grid("walkable"), self.grid("solid")

    def grid(self, name):
        return np.block([[getattr(self.sectors[x, z], name) for x in self.indices] for z in self.indices])

    def table(self, name):
        return np.concatenate([getattr(sector, name) for sector in self.sectors.values()])

    def features(self, kind):
        features = self.table("features")
        return features[features["kind"] == kind]

    def tiles(self, positions):
        return tuple((np.floor(np.asarray(positions)[..., [-1, 0]]).astype(int) - self.corner).T)

    def with_masonry(self):
        walkable = self.walkable.copy()
        for structure in itertools.chain(*(sector.masonry for sector in self.sectors.values())):
            rows, columns = np.nonzero(structure.blocks[:4].any(axis=0))
            walkable[rows // 2 + int(structure.corner[2]), columns // 2 + int(structure.corner[0])] = False
        return walkable

    def distances_from_start(self, walkable):
        return NavGrid(walkable).distances(self.tiles(self.plan.start)[::-1])


stitched = functools.cache(Stitched)


@pytest.fixture(params=[(1, 8), (2, 8), (-77, 8), (5, 4), (6, 5)], ids=str)
def city(request):
    return stitched(*request.param)


@pytest.fixture(
    params=[(1, 8), (2, 8), (-77, 8), (5, 4), (3, 32, 0, 3), (3, 32, 14, 18), (3, 32, 29, 32)], ids=str
)
def part(request):
    return stitched(*request.param)


def test_every_open_tile_is_reached_whether_the_masonry_stands_or_not(city):
    for walkable in (city.walkable, city.with_masonry()):
        assert walkable[city.tiles(city.plan.start)]
        assert ndimage.label(walkable)[1] == 1


def test_each_sector_of_a_large_city_joins_up_and_opens_on_every_inner_side(part):
    size = part.plan.size
    for (x, z), sector in part.sectors.items():
        beside = {(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)}
        assert {portal.to for portal in sector.portals} == {
            key for key in beside if 0 <= min(key) <= max(key) < size
        }
        on_the_wall = {x, z} & {0, size - 1}  # a gate parts its walk, and each half goes on next door
        assert ndimage.label(sector.walkable)[1] <= (3 if on_the_wall else 1)


def test_the_wall_is_unbroken(city):
    wall = city.solid == Solid.RAMPART
    for each in (buildings := city.table("buildings"))[buildings["use"] == Use.BASTION]:
        wall[each["north"] : each["south"], each["west"] : each["east"]] = True
    wall |= (city.solid == Solid.PROP) & near_gates(city)
    regions = ndimage.label(~np.pad(wall, 1), np.ones((3, 3)))[0]
    assert not (city.walkable & (regions[1:-1, 1:-1] == regions[0, 0])).any()


def near_gates(city):
    near = np.zeros_like(city.walkable)
    near[city.tiles(city.features(Feature.GATE)["position"])] = True
    assert near.sum() == 4
    return ndimage.maximum_filter(near, 7)


def test_neighbours_agree_at_their_borders(part):
    for (x, z), one in part.sectors.items():
        for key, turn in (((x, z + 1), np.asarray), ((x + 1, z), np.transpose)):
            if other := part.sectors.get(key):
                is_open = turn(one.walkable)[-1]
                assert np.array_equal(is_open, turn(other.walkable)[0])
                corners = np.append(is_open, False) | np.append(False, is_open)
                assert np.array_equal(turn(one.heights)[-1, corners], turn(other.heights)[0, corners])
                assert {each[1:] for each in one.portals if each.to == key} == {
                    each[1:] for each in other.portals if each.to == one.key
                }


def test_open_ground_is_level_or_straight_stairs_of_whole_steps(part):
    for sector in part.sectors.values():
        steps = sector.heights / STEP
        corners = np.stack([steps[:-1, :-1], steps[:-1, 1:], steps[1:, :-1], steps[1:, 1:]])[
            :, sector.walkable
        ]
        assert np.allclose(corners, corners.round(), atol=1e-3), sector.key
        first, east, south, last = corners.round()
        assert np.array_equal(last, east + south - first), sector.key
        assert not ((east != first) & (south != first)).any(), sector.key
        assert np.array_equal(last != first, sector.stairs[sector.walkable]), sector.key
        assert abs(last - first).max() <= 4, sector.key


def test_nothing_beside_a_street_is_lower_than_a_railing(part):
    for sector in part.sectors.values():
        ground = np.where(sector.walkable, sector.tops, -np.inf)
        beside = ndimage.maximum_filter(ground, 3, mode="nearest")
        assert (sector.tops >= beside + 0.8)[sector.solid >= Solid.PARAPET].all(), sector.key


def test_treads_are_level_and_a_step_apart():
    heights = np.array([[0, 3 * STEP]] * 2, np.float32)
    walked = [
        ground_height(heights, np.ones((1, 1), bool), x, 0.5) for x in (0, 0.16, 0.17, 0.49, 0.51, 0.84, 1.0)
    ]
    assert np.allclose(np.array(walked) / STEP, [0, 0, 1, 1, 2, 3, 3])
    assert ground_height(heights, np.zeros((1, 1), bool), 0.1, 0.5) == pytest.approx(0.05)


@pytest.mark.parametrize("seed", [1, 2, -77])
def test_the_shortest_walk_across_takes_five_minutes(seed):
    city = stitched(seed, 8)
    grid, field = NavGrid(city.walkable), np.empty(city.walkable.shape, np.float32)
    for axis, along in enumerate(np.nonzero(city.walkable)):
        tiles = np.argwhere(city.walkable)
        grid.flood(tiles[along < 8][:, ::-1], np.inf, field)
        assert np.take(field, range(-8, 0), axis).min() / 1.6 >= 300


def test_the_start_has_everything_at_hand(city):
    objects, start = city.table("objects"), np.array(city.plan.start)
    near = objects[np.linalg.norm(objects["position"] - start, axis=1) < 10]
    assert {"jar", "stone", "pane"} <= set(near["kind"])
    market = city.sectors[city.plan.start_key]
    assert sum(np.hypot(*(start[::2] - each.position)) < 10 for each in market.inhabitants) >= 4
    assert any("Quarry" in sign.lines and sign.arrow == 1 for sign in market.signs)
    distances = city.distances_from_start(city.with_masonry())
    assert distances[city.tiles(objects[objects["kind"] == "charge"]["position"])].min() / 1.6 < 60
    doorways = city.features(Feature.DOORWAY)
    assert sorted(doorways["variant"]) == list(range(len(GAMES)))
    assert distances[city.tiles(doorways["position"][:, ::2] + doorways["facing"] / 2)].max() < 60


def test_a_quarry_wall_shuts_a_short_cut(city):
    saved = city.distances_from_start(city.with_masonry())[city.with_masonry()]
    saved -= city.distances_from_start(city.walkable)[city.with_masonry()]
    assert saved.max() > 25


def test_people_and_their_places_are_on_open_ground(city):
    places = city.table("places")
    assert set(places["kind"]) == set(Place)
    assert city.with_masonry()[city.tiles(places["position"])].all()
    people = [each.position for sector in city.sectors.values() for each in sector.inhabitants]
    assert city.with_masonry()[city.tiles(people)].all()


def test_what_hangs_on_a_wall_has_a_house_behind_it_and_a_street_before_it(city):
    for kind in (Feature.DOOR, Feature.WINDOW, Feature.SHOP, Feature.LAMP, Feature.DOORWAY):
        hung = city.features(kind)
        behind = city.tiles(hung["position"][:, ::2] - hung["facing"] / 2)
        assert (city.solid[behind] == Solid.BUILDING).all()
        assert (city.grid("tops")[behind] >= hung["top"]).all()
        assert city.walkable[city.tiles(hung["position"][:, ::2] + hung["facing"] / 2)].all()


def test_buildings_cover_their_tiles_once(city):
    covered = np.zeros(city.solid.shape, int)
    for each in city.table("buildings"):
        covered[each["north"] : each["south"], each["west"] : each["east"]] += 1
    assert np.array_equal(covered, city.solid == Solid.BUILDING)


def test_the_quarters_differ_and_every_feature_is_somewhere():
    city = stitched(1, 8)
    assert set(city.table("features")["kind"]) == set(Feature)
    roofs = {quarter: [] for quarter in Quarter}
    for sector in city.sectors.values():
        roofs[sector.quarter] += sector.buildings["roof"].tolist()
    assert max(roofs, key=lambda quarter: roofs[quarter].count(Roof.DOME)) == Quarter.SCHOLARS
    assert max(roofs, key=lambda quarter: roofs[quarter].count(Roof.TILED)) == Quarter.GARDENS


def test_a_sector_depends_only_on_seed_size_and_key():
    city = stitched(1, 8)
    for key in ((7, 7), (4, 4), (0, 3)):
        again = CityPlan(1, 8).sector(key)
        for field in dataclasses.fields(again):
            np.testing.assert_equal(getattr(again, field.name), getattr(city.sectors[key], field.name))
        assert np.array_equal(city.plan.outline(key).buildings, again.buildings)
    assert not np.array_equal(city.walkable, stitched(2, 8).walkable)


def test_the_land_has_no_seams():
    plan = CityPlan()
    for x, z in itertools.product((-2, -1, 0, 7), repeat=2):
        land = plan.outline((x, z)).land
        assert np.allclose(land[:, -1], plan.outline((x + 1, z)).land[:, 0], atol=1e-3)
        assert np.allclose(land[-1], plan.outline((x, z + 1)).land[0], atol=1e-3)


def test_a_plan_takes_no_more_memory_for_a_larger_world():
    def peak(size):
        tracemalloc.start()
        CityPlan(1, size).sector((2, 2))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(8)
    assert peak(1024) < 1.5 * peak(8)
