import numpy as np
import pytest

from engine.sim.tick import TICK
from game.city.motion.cadence import stride_on
from game.common.rig import SIDES
from tests.city.motion.stage import Stage, place


@pytest.mark.parametrize("ticks_a_frame", [6, 11, 17])
def test_a_runners_feet_keep_up_however_slowly_frames_come(ticks_a_frame):
    stage, speed, lags = Stage(), 4.0, []
    for _ in range(300 // ticks_a_frame):
        for _ in range(ticks_a_frame - 1):  # that nobody draws
            stage.person["x"] += speed * TICK
            stage.tick += 1
            stride_on(stage.people, stage.bodies)
        frames = stage.step(vx=speed)
        lags.append(place(frames, "hips")[0] - max(place(frames, f"foot_{side}")[0] for side in SIDES))
    assert np.mean(lags) < 0 and max(lags) < 0.3  # the foremost foot is ahead of the hips, or not far behind
