from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from engine.core.maths import direction
from engine.scene.outdoors.relief import relief_around
from engine.scene.scene import Camera, Viewport
from engine.sim.events import JUMP
from engine.ui.audience import audience
from game.city.launch import CitySetup, city_game
from game.city.plan.city import CityPlan
from game.city.plan.kinds import Feature, Use
from game.city.plan.sector import SIDE
from game.city.rules.events import EVENT
from game.city.rules.land import ground_height
from game.city.rules.masonry.events import EXPLODED
from game.city.view import environs as environs_module
from game.city.view.camera import BEHIND, BESIDE, NEAR, PIVOT_HEIGHT, Aim, FollowCamera
from game.city.view.environs import Environs
from game.city.view.flight import LAP_SECONDS, Flight
from tests.render.yards import yard

LENS = 16 / 9, 50.0, 500.0
VIEWPORT = Viewport(854, 480, 0.3, shadows=False)


@pytest.fixture(scope="module")
def city():
    game = city_game(CitySetup(hour=10))
    simulation = game.start()
    view = game.make_view(simulation, VIEWPORT.detail)
    view.observe(JUMP)
    return simulation, view


def test_a_newcomer_sees_the_top_of_the_tower(city):
    simulation, view = city
    buildings = np.concatenate([sector.buildings for sector in simulation.client.sectors.values()])
    (tower,) = buildings[buildings["use"] == Use.LANDMARK]
    top = (tower["west"] + tower["east"]) / 2, tower["top"], tower["south"], 1
    x, y, _, depth = view.scene(1, VIEWPORT).camera.world_to_clip @ top
    assert max(abs(x), abs(y)) < depth


def test_the_camera_is_never_in_a_wall_an_arch_or_the_ground(city):
    simulation, view = city
    client, chance, follower = simulation.client, np.random.default_rng(1), FollowCamera()
    relief = relief_around(view.scene(1, VIEWPORT).outdoors.chunks, client.plan.start)
    sector = client.sectors[client.plan.start_key]
    rows, columns = np.nonzero(sector.walkable)
    anywhere = np.column_stack((columns, rows))[chance.integers(len(rows), size=600)] + sector.origin + 0.5
    arches = sector.features["position"][sector.features["kind"] == Feature.ARCH][:, ::2]
    assert len(arches) and np.isfinite(relief.ceilings).any()
    lengths = []
    for x, z in (*anywhere, *np.repeat(arches, 30, axis=0)):
        aim = Aim(*map(float, (x, z, chance.uniform(0, 360), chance.uniform(-60, 60))))
        follower.follow(client.land, relief, aim, snap=True)
        eye = follower.camera(client.land, relief, aim._replace(heading=aim.heading + 30), 1, LENS).eye
        for aside in ((NEAR, NEAR), (NEAR, -NEAR), (-NEAR, NEAR), (-NEAR, -NEAR)):
            at_x, at_z = eye[::2] + aside
            tile = int(at_z - relief.z), int(at_x - relief.x)
            assert relief.tops[tile] + NEAR < eye[1] < relief.ceilings[tile] - NEAR
        assert eye[1] > ground_height(client.land, eye[0], eye[2]) + NEAR
        lengths.append(np.hypot(eye[0] - x, eye[2] - z))
    assert np.median(lengths) > BEHIND / 2


def test_the_camera_looks_past_the_player_and_glides_up_the_stairs(city):
    simulation, view = city
    client, scene, follower, heights = simulation.client, view.scene(1, VIEWPORT), FollowCamera(), []
    player, camera = client.player, scene.camera
    aside, _, depth = camera.world_to_view[:3] @ (player["x"], player["y"] + PIVOT_HEIGHT, player["z"], 1)
    assert (aside, depth) == pytest.approx((-BESIDE, -BEHIND), abs=0.05)
    (x, _, z), relief = client.plan.start, relief_around(scene.outdoors.chunks, client.plan.start)
    for tick in range(700):
        aim = Aim(x - 1.5, z - 0.08 * tick, 90.0, 0.0)
        follower.follow(client.land, relief, aim, snap=tick == 0)
        heights.append(follower.camera(client.land, relief, aim, 1, LENS).eye[1])
    assert heights[-1] > heights[0] + 3
    assert abs(np.diff(heights, 2)).max() < 0.02  # a step is several times that


@pytest.mark.parametrize(
    ("away", "allowed", "shakes"), [(10, True, True), (10, False, False), (90, True, False)]
)
def test_a_near_blast_shakes_the_camera_for_a_second(city, monkeypatch, away, allowed, shakes):
    monkeypatch.setattr(audience, "shake", allowed)
    client, follower, looks = city[0].client, FollowCamera(), []
    (x, _, z), blast = client.plan.start, np.zeros(1, EVENT)
    aim, relief = Aim(x, z, 90.0, 0.0), relief_around(city[1].scene(1, VIEWPORT).outdoors.chunks, (x, 0, z))
    blast["kind"], blast["x"], blast["z"] = EXPLODED, x + away, z
    follower.follow(client.land, relief, aim, snap=True)
    for tick in range(70):
        follower.feel(blast[: int(tick == 1)], aim)
        looks.append(follower.camera(client.land, relief, aim, 1, LENS).forward)
    assert (np.ptp(looks, axis=0).max() > 0.01) == shakes
    assert np.array_equal(looks[-1], looks[0])


def test_a_viewport_may_bring_its_own_camera_or_ask_for_the_flight(city):
    simulation, view = city
    own = Camera(np.add(simulation.client.plan.start, (0, 30, 0)), direction(10, -20), 1.0)
    assert view.scene(1, replace(VIEWPORT, camera=own)).camera.eye is own.eye
    backdrop = view.scene(1, replace(VIEWPORT, cinematic=True, hud=False))
    assert backdrop.camera.eye[1] > simulation.client.player["y"] + 5
    assert backdrop.overlay is None


@pytest.mark.parametrize("seed", [1, 2])
def test_the_flight_is_slow_and_clears_every_roof(seed):
    plan = CityPlan(seed)
    flight = Flight(plan)
    eyes = np.array([flight.camera(second, 1, 500).eye for second in np.arange(0, LAP_SECONDS + 2, 0.5)])
    assert np.linalg.norm(np.diff(eyes, axis=0), axis=1).max() < 4
    keys = eyes[:, ::2].astype(int) // SIDE
    tops = {key: plan.sector(key).tops for key in set(map(tuple, keys.tolist()))}
    assert all(y > tops[x // SIDE, z // SIDE][int(z % SIDE), int(x % SIDE)] + 3 for x, y, z in eyes)


class _EndlessPlan:
    sector = outline = staticmethod(lambda key: key)


class _Held:
    """An errand that is done only once somebody waits for it, or `is_free` is set."""

    is_free = False

    def __init__(self, work):
        self.result = work

    def is_done(self):
        return self.is_free


def test_a_jump_waits_for_what_it_faces_play_does_not_and_chunks_stay_as_many(monkeypatch):
    whole, drafted = yard(), []

    def draft_of(key, detail):
        drafted.append(key)
        return SimpleNamespace(chunk=lambda near: replace(whole, corner=key))

    monkeypatch.setattr(environs_module, "draft_of", draft_of)
    monkeypatch.setattr(environs_module, "silhouette_of", lambda key: replace(whole, corner=key, tops=None))
    monkeypatch.setattr(environs_module, "Errand", _Held)
    environs = Environs(_EndlessPlan(), 0.3)

    def held():
        return {chunk.corner: chunk.tops is not None for chunk in environs.chunks}

    assert environs.outdoors((32, 0, 32), 12, forward=np.array((1.0, 0, 0))).patient
    first = held()
    assert {key for key, is_whole in first.items() if is_whole} == {(0, 0), (1, 0)}
    assert {column for column, _ in first} == {-1, 0, 1, 2}
    assert not any(environs.outdoors((x, 0, 32), 12).patient for x in range(33, 60))
    assert held() == first

    monkeypatch.setattr(_Held, "is_free", True)
    counts = []
    for x in range(60, 4000):
        environs.outdoors((x, 0, 32), 12)
        counts.append(len(environs.chunks))
    assert held()[3999 // SIDE, 0] and (0, 0) not in held()
    assert max(counts[2000:]) <= max(counts[:2000]) < 350
    assert sum(held().values()) < 25
    assert len(drafted) == len(
        set(drafted)
    )  # though most were built at the middle level, and then at the near
