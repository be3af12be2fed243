"""The scene that `pipeline.md` works through. Its pictures and its test both start from here."""

from pathlib import Path

import numpy as np

from engine.anim.animator import Animator
from engine.assets import load_model
from engine.core.maths import direction, upright_transforms
from engine.scene.batch import Batch
from engine.scene.scene import Atmosphere, Camera, Grade, Light, Scene

FOLDER = Path(__file__).parent
SIZE = (480, 360)
PIXEL = (268, 138)  # from the top left


def banner_scene(time: float = 0.5) -> Scene:
    """The banner, that many seconds into its bow, under one light."""
    model = load_model(FOLDER / "banner.dae")
    assert model.skeleton
    palettes = Animator(model.skeleton, model.clips).play(0, [time])
    tints = np.array([(1, 1, 1, 0)], np.float32)
    return Scene(
        Camera(np.array((0.0, 1.0, 2.0)), direction(90), 4 / 3, vertical_fov=50, near=0.1, far=20),
        batches=[Batch(model, upright_transforms([(0, 0, -1)], [240]), tints, palettes)],
        lights=[Light((-1.6, 0.1, 0.2), (12, 11, 9), reach=10)],
        atmosphere=Atmosphere((0.04,) * 3, (0.12,) * 3, (0, 0, 0), (0.02, 0.025, 0.035), 0.05, dust=False),
        grade=Grade(exposure=0.8, saturation=1, bloom=0, vignette=0),
    )
