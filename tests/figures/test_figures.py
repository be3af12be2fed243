import numpy as np
import pytest

from engine.sim.events import EVENT, NOBODY
from engine.sim.tick import TICK
from game.house.rules.actors import LINE, MASTER, PAST, PLAYER, RANDOM
from game.house.rules.events import HURT, LIFE_BEGAN
from game.house.view.gait import BLOW_LANDS, SWING_SECONDS, Gaits


def heading(batch):
    ahead = batch.transforms[0, :, 2]
    return np.degrees(np.arctan2(-ahead[2], ahead[0]))


def triangles(batches):
    return sum(len(batch.transforms) * len(batch.model.parts[0].mesh.triangles) for batch in batches)


def test_drawing_interpolates_between_ticks_and_snaps_at_a_new_life(stage):
    scene = stage(PLAYER)
    scene.tick(1, (6, -12))
    assert scene.figures.positions(0.25)[0] == pytest.approx((20.025, 19.95))
    assert scene.batch(blend=0.25).transforms[0, :, 3] == pytest.approx((20.025, 0, 19.95))
    scene.actors.position[0] = 40
    scene.tick(events=[(LIFE_BEGAN, NOBODY, NOBODY, 0)])
    assert scene.figures.positions(0).tolist() == [[40, 40]]


def test_the_player_turns_at_once_and_a_zombie_smoothly_by_the_short_way(stage):
    scene = stage(PLAYER, RANDOM)
    scene.actors.heading[:] = 270
    scene.tick()
    assert [heading(scene.batch(0, blend)) for blend in (0.5, 1)] == pytest.approx([-45, -90])
    turns = [0]
    for _ in range(90):
        turns.append(heading(scene.batch(1)))
        scene.tick()
    assert -8 < np.diff(turns).min() <= np.diff(turns).max() < 0.01
    assert turns[-1] == pytest.approx(-90, abs=0.5)


def test_nothing_jumps_between_frames_whatever_the_player_does(stage):
    scene, chance = stage(PLAYER), np.random.default_rng(3)
    for _ in range(40):
        velocity = chance.choice((0, 2, 4)) * np.array(
            [(1, 0), (0, 1), (-1, 0), (0.7, -0.7)][chance.integers(4)]
        )
        scene.actors.attacking[0] = chance.random() < 0.4
        for _ in range(chance.integers(2, 16)):
            last = scene.batch().palettes.copy()
            scene.tick(1, velocity)
            assert scene.batch(blend=0).palettes == pytest.approx(last, abs=1e-3)


def test_a_victim_flinches_and_flashes_when_the_blow_lands(stage):
    scene, calm = stage(PLAYER, LINE), stage(PLAYER, LINE)
    scene.actors.attacking[0] = True
    struck = []
    for _ in range(22):
        scene.tick(events=[(HURT, 1, 0, 1)])
        calm.tick()
        struck.append(scene.figures.struck.tolist())
    ((tick, row),) = np.argwhere(struck)
    assert (tick * TICK, row) == pytest.approx((BLOW_LANDS * SWING_SECONDS[PLAYER], 1), abs=TICK)
    assert scene.batch().tints[0, 3] > 0
    assert scene.vertices("head")[:, 0].mean() < calm.vertices("head")[:, 0].mean() - 0.05
    scene.actors.attacking[0] = False
    scene.tick(120)
    calm.tick(120)
    assert scene.batch().tints[0, 3] == 0
    assert scene.vertices("head") == pytest.approx(calm.vertices("head"))


def test_a_tap_is_one_whole_swing_and_holding_repeats_it(stage):
    actors, gaits, swings = stage(PLAYER).actors, Gaits(), []
    for tick in range(200):
        actors.attacking[0] = tick == 5 or tick >= 100
        gaits.advance(actors, np.zeros(0, EVENT))
        swings += [tick] * int(gaits.swung[0])
    assert swings == pytest.approx([5, 100, 136, 172], abs=2)


def test_a_zombie_pushing_at_a_wall_takes_no_steps(stage):
    actors, gaits = stage(PLAYER, LINE).actors, Gaits()
    actors.moving[:] = True
    for _ in range(200):
        gaits.advance(actors, np.zeros(0, EVENT))
        assert not gaits.stepped.any()


def test_past_selves_are_ghosts_that_fade_once_fallen(stage):
    scene = stage(PLAYER, MASTER, PAST)
    assert [scene.batch(row).ghost for row in range(3)] == [False, False, True]
    assert scene.batch().tints[0, 3] == 1
    scene.actors.health[2] = 0
    scene.tick(200)
    assert 0 < scene.batch().tints[0, 3] < 0.3


def test_a_crowd_is_not_clones(stage):
    scene = stage(PLAYER, *[RANDOM] * 20)
    scene.tick(40, (0.5, 0))
    (batch,) = scene.figures.batches(1, np.arange(21) > 0, (0, 0, 0), 100)
    for varied in (batch.transforms[:, 1, 1], batch.tints[:, 0], batch.palettes[:, 0, 0, 3]):
        assert len(np.unique(varied)) == 20


def test_just_the_shown_are_drawn_and_the_nearer_in_more_detail(stage):
    scene = stage(PLAYER, *[LINE] * 30)
    shown = np.arange(31) % 4 > 0
    batches = scene.figures.batches(1, shown, (20, 1.6, 22.5), 1)
    assert len(batches) == 3
    by_detail = sorted(batches, key=lambda batch: -len(batch.model.parts[0].mesh.triangles))
    assert np.concatenate([batch.transforms[:, 2, 3] for batch in by_detail]).tolist() == [
        20 + 3 * row for row in np.flatnonzero(shown)
    ]


def test_a_close_crowd_stays_within_the_low_budget_without_coarsening_the_player(stage):
    scene = stage(PLAYER, *[RANDOM] * 12)
    scene.actors.position[1:] = np.random.default_rng(1).uniform(18.5, 21.5, (12, 2))
    scene.tick()
    batches = scene.figures.batches(1, np.ones(13, bool), (17.4, 1.6, 20.7), 0.3)
    assert triangles(batches) < 12_500
    assert triangles(batches[:1]) > 1000


def test_the_flame_stays_in_the_lantern_which_lags_a_sudden_start(stage):
    scene, lags = stage(PLAYER), []
    for _ in range(40):
        scene.tick(1, (4, 0))
        lantern, hand = scene.vertices("lantern"), scene.vertices("hand_right")
        flame = scene.figures.lantern.copy()
        assert np.linalg.norm(flame - lantern.mean(axis=0)) < 0.07
        lags.append(flame[0] - hand[:, 0].mean())
    assert min(lags) < -0.05 < max(lags)
    scene.figures.batches(1, [False], (0, 0, 0), 1)
    assert scene.figures.lantern == pytest.approx(flame)


@pytest.mark.parametrize("facing", [0, 20, 45, 70, 90])
def test_the_lantern_is_drawn_in_from_a_wall_and_its_flame_never_enters_one(stage, facing):
    scene = stage(PLAYER)
    scene.plan.walkable[:, 21] = False
    scene.actors.heading[0], scene.actors.position[0, 0] = facing, 20.7
    scene.tick(60)
    assert scene.vertices("lantern")[:, 0].mean() < 21
    scene.actors.health[0] = 0
    for _ in range(60):
        scene.tick()
        scene.batch()
        assert scene.figures.lantern[0] < 21
        assert scene.figures.lantern[1] > 0


def test_shown_must_have_a_row_for_each_actor(stage):
    with pytest.raises(ValueError, match="one row for each"):
        stage(PLAYER, LINE).figures.batches(1, np.ones(5, bool), (0, 0, 0), 1)
