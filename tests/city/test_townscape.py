"""The city's meshes, checked by casting rays at them and comparing what is hit with the plan."""

from functools import cache

import numpy as np
import pytest

from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR
from game.city.plan.city import CityPlan
from game.city.plan.ground import ground_height
from game.city.plan.kinds import Feature, Roof, Solid
from game.city.view.townscape.building import draft_of, materials, silhouette_of
from game.city.view.townscape.layers import Layer

LOW, HIGH = 0.3, 1.0
MARKET, WALL, QUARRY, COUNTRY = (3, 4), (0, 3), (4, 4), (-2, 3)
DOWN = np.array((0.0, -1.0, 0.0))
SOFT = (Layer.FOLIAGE, Layer.SPRIGS, Layer.STRIPES)


@cache
def sector(key):
    return CityPlan(1).sector(key)


@cache
def chunk(key, detail):
    return draft_of(sector(key), detail).chunk()


def triangles_at(mesh, level):
    return np.vstack([mesh.triangles[first : first + count] for first, count in mesh.runs[:, level]])


class Target:
    def __init__(self, mesh, level):
        self.corners = mesh.vertices["position"][triangles_at(mesh, level)].astype(float)
        self.least, self.most = self.corners.min(1).T.copy(), self.corners.max(1).T.copy()

    def distance(self, start, way, reach):
        """To the nearest front face, by Möller and Trumbore's test."""
        ends = np.sort((start, start + way * reach), 0)
        near = (self.most[0] >= ends[0, 0]) & (self.least[0] <= ends[1, 0])
        first, second, third = np.moveaxis(
            self.corners[near & (self.most[2] >= ends[0, 2]) & (self.least[2] <= ends[1, 2])], 1, 0
        )
        across, turned = np.cross(way, third - first), np.cross(start - first, second - first)
        facing = np.sum((second - first) * across, 1)
        scale = np.where(facing > 1e-12, facing, np.nan)
        u, v = np.sum((start - first) * across, 1) / scale, turned @ way / scale
        along = np.sum((third - first) * turned, 1) / scale
        return along[(u >= -1e-6) & (v >= -1e-6) & (u + v <= 1 + 1e-6) & (along >= 0)].min(initial=np.inf)


def some(rows, count):
    return np.random.default_rng(0).permutation(rows)[:count]


def underfoot(plan, x, z):
    return np.array((plan.origin[0] + x, ground_height(plan.heights, plan.stairs, x, z), plan.origin[1] + z))


@pytest.mark.parametrize(
    ("key", "detail", "level"), [(MARKET, HIGH, NEAR), (WALL, LOW, NEAR), (WALL, LOW, MIDDLE)]
)
def test_the_ground_is_drawn_where_feet_are_put(key, detail, level):
    plan, target = sector(key), Target(chunk(key, detail), level)
    tiles = np.vstack([some(np.argwhere(plan.walkable & (plan.stairs == cut)), 60) for cut in (True, False)])
    assert plan.stairs[tuple(tiles.T)].sum() == 60
    for row, column in tiles:
        foot = underfoot(plan, column + 0.41, row + 0.57)
        assert target.distance(foot - DOWN * 0.3, DOWN, 1) == pytest.approx(0.3, abs=0.03), foot


@pytest.mark.parametrize(("detail", "level"), [(HIGH, NEAR), (HIGH, MIDDLE), (LOW, NEAR), (LOW, FAR)])
def test_no_wall_has_a_gap(detail, level):
    plan, target, random = sector(MARKET), Target(chunk(MARKET, detail), level), np.random.default_rng(1)
    for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        is_before = plan.walkable & np.roll(plan.solid == Solid.BUILDING, (-south, -east), (0, 1))
        for row, column in some(np.argwhere(is_before[1:-1, 1:-1]) + 1, 50):
            aside = random.uniform(-0.48, 0.48)
            start = underfoot(plan, column + 0.5 + aside * south, row + 0.5 + aside * east)
            start[1] = random.uniform(start[1] + 0.2, plan.tops[row + south, column + east] - 0.2)
            assert target.distance(start, np.array((east, 0.0, south)), 1.5) < 1.5, start


@pytest.mark.parametrize(("detail", "level"), [(HIGH, NEAR), (LOW, NEAR), (LOW, MIDDLE)])
def test_the_place_of_each_pane_is_left_empty(detail, level):
    features, target = sector(MARKET).features, Target(chunk(MARKET, detail), level)
    windows = features[features["kind"] == Feature.WINDOW]
    for tree in features[features["kind"] == Feature.TREE]:  # whose boughs may reach in
        windows = windows[
            np.linalg.norm((windows["position"] - tree["position"])[:, ::2], axis=1) > tree["width"] / 2
        ]
    assert len(windows) > 10
    for window in windows:
        out = np.insert(window["facing"].astype(float), 1, 0)
        for right, up in ((-0.4, 0.05), (0.4, 1.15)):
            start = window["position"] + out * 0.1 + np.cross(out, DOWN) * right - DOWN * up
            assert 0.5 < target.distance(start, -out, 1) < 1, start


@pytest.mark.parametrize("key", [MARKET, WALL, QUARRY])
def test_nothing_hard_stands_where_people_walk(key):
    plan, vertices = sector(key), chunk(key, HIGH).vertices
    vertices = vertices[~np.isin(vertices["layer"], SOFT) & (vertices["sway"] == 0)]
    x, y, z = (vertices["position"] - (plan.origin[0], 0, plan.origin[1])).T
    in_the_open = np.ones(len(x), bool)
    for east, south in np.ndindex(2, 2):  # a person's width from any solid tile
        rows, columns = (
            np.floor(at + 0.8 * side - 0.4).astype(int).clip(0, 63) for at, side in ((z, south), (x, east))
        )
        above = y - plan.heights[rows, columns]
        in_the_open &= plan.walkable[rows, columns] & (above > 0.7) & (above < 1.5)
    assert vertices["position"][in_the_open].tolist() == []


@pytest.mark.parametrize("key", [MARKET, WALL])
def test_a_silhouette_has_the_skyline_of_its_sector(key):
    near, far = Target(chunk(key, HIGH), NEAR), Target(silhouette_of(CityPlan(1).outline(key)), FAR)
    for house in sector(key).buildings:
        start = np.array(
            ((house["west"] + house["east"]) / 2 + 0.3, 200, (house["north"] + house["south"]) / 2 + 0.2)
        )
        drop = far.distance(start, DOWN, 300)
        assert 200 - drop > house["top"] - 0.01
        if (
            house["roof"] in (Roof.DOME, Roof.TILED)
            and min(house["east"] - house["west"], house["south"] - house["north"]) > 3
        ):
            assert 200 - drop > house["top"] + 0.5
            assert drop == pytest.approx(near.distance(start, DOWN, 300), abs=0.5)


def test_cells_hold_their_triangles_and_every_layer_has_its_maps():
    mesh = chunk(WALL, HIGH)
    assert mesh.runs[..., 1].sum() == len(mesh.triangles)
    for (least, most), runs in zip(mesh.boxes, mesh.runs, strict=True):
        points = mesh.vertices["position"][mesh.triangles[runs[0, 0] : runs[-1].sum()]]
        assert ((least <= points) & (points <= most)).all()
    assert np.isfinite(mesh.vertices["uv"]).all()
    assert all(materials()[layer].colour_map.is_file() for layer in np.unique(mesh.vertices["layer"]))


def test_a_chunk_without_its_near_level_is_the_same_further_off():
    whole, slim = chunk(MARKET, HIGH), draft_of(sector(MARKET), HIGH).chunk(near=False)
    assert np.array_equal(
        slim.vertices[triangles_at(slim, NEAR)], whole.vertices[triangles_at(whole, MIDDLE)]
    )
    assert np.array_equal(slim.lamps, whole.lamps)
    assert len(slim.vertices) < len(whole.vertices) / 5


def test_every_planned_lamp_gives_light():
    features, lamps = sector(MARKET).features, chunk(MARKET, LOW).lamps
    planned = features["position"][np.isin(features["kind"], (Feature.LAMP, Feature.LAMP_POST))]
    assert np.linalg.norm(planned[:, None, ::2] - lamps[:, :3:2], axis=2).min(1).max() < 0.6


def test_triangles_keep_to_their_budgets():
    assert (chunk(MARKET, LOW).runs[..., 1].sum(0) < (85_000, 35_000, 3_000)).all()
    assert len(silhouette_of(CityPlan(1).outline(MARKET)).triangles) < 2_500
    assert len(silhouette_of(CityPlan(1).outline(COUNTRY)).triangles) < 600
