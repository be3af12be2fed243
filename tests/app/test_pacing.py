import itertools
import random

import pytest

from engine.app.pacing import Pacer
from engine.app.render_scale import RenderScale


class Clock:
    def __init__(self):
        self.now = 0.0

    def sleep(self, seconds):
        assert seconds >= 0
        self.now += seconds


def run_frames(work_seconds, capped=True):
    """Each frame's start time, and the game time that it shows, in ticks."""
    clock = Clock()
    pacer, ticks, frames = Pacer(capped, lambda: clock.now, clock.sleep), 0, []
    for seconds in work_seconds:
        pacer.wait_for_frame()
        ticks += pacer.take_ticks()
        frames.append((clock.now, ticks + pacer.blend))
        clock.now += seconds
    return frames


@pytest.mark.parametrize("slowest", [0.001, 0.03, 0.9])
def test_game_time_follows_the_clock_and_frames_never_come_faster_than_60(slowest):
    chance = random.Random(1)
    frames = run_frames(chance.uniform(0, slowest) for _ in range(500))
    assert all(shown == pytest.approx(60 * began) for began, shown in frames)
    assert min(later[0] - earlier[0] for earlier, later in itertools.pairwise(frames)) > 1 / 60 - 1e-9


def test_a_fast_machine_draws_exactly_60_frames_a_second():
    assert run_frames([0.002] * 600)[-1][0] == pytest.approx(10)


def test_an_hour_asleep_is_not_caught_up_on():
    assert run_frames([3600, 0])[-1][1] < 200


def test_uncapped_every_frame_is_one_tick_with_no_wait():
    assert run_frames([0.001, 0.5, 0.001], capped=False) == [(0, 2), (0.001, 3), (0.501, 4)]


def scales_over(seconds, full_size_cost, scale):
    """The scale of each frame, on a machine whose frames cost by the pixel."""
    scales = []
    while seconds > 0:
        frame = max(full_size_cost * scale.scale**2, 1 / 60)
        scale.note_frame(frame)
        scales.append(scale.scale)
        seconds -= frame
    return scales


def test_the_render_scale_settles_at_the_largest_size_that_keeps_up_and_recovers():
    scale = RenderScale(1 / 55)
    scales_over(120, 0.030, scale)
    settled = scales_over(120, 0.030, scale)
    assert settled.count(0.75) > 0.98 * len(settled)  # 0.75² of 30 ms is 16.9; one step more is 19.8
    assert scales_over(300, 0.010, scale)[-1] == 1


def test_the_render_scale_stops_at_half_and_ignores_lone_hitches():
    assert scales_over(20, 0.5, RenderScale(1 / 55))[-1] == 0.5
    steady = RenderScale(1 / 55)
    for frame in range(600):
        steady.note_frame(0.4 if frame % 50 == 0 else 1 / 60)
        assert steady.scale == 1
