"""Photographs a character's clips as strips of frames, for judging them by eye."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from engine.anim import Animator
from engine.app.stills import open_studio
from engine.assets.model import Material, Mesh, Model, Part
from engine.core.arrays import Floats
from engine.core.maths import direction, upright_transforms
from engine.scene.batch import Batch
from engine.scene.scene import Atmosphere, Camera, Grade, Light, Scene

VIEWS = {"side": (0, -3), "behind": (74, -9), "front": (300, -6)}
"""The figures' heading and the camera's pitch, in degrees. `behind` is the game's view of the player."""

STRIP_SIZE = (2000, 330)
FRAMES, FALL_FRAMES = 9, 7  # a lying body needs more room
DISTANCE = 30.0  # metres: far enough that every frame is seen from much the same angle
DAYLIGHT = Atmosphere(
    (0.3, 0.28, 0.26), (0.6, 0.62, 0.7), fog=(0.2, 0.22, 0.26), fog_density=0.004, dust=False
)


def photograph_strips(model: Model, names: Sequence[str], view: str) -> Image.Image:
    """One row for each named clip, from its first frame on the left to its last on the right."""
    if model.skeleton is None:
        raise ValueError("the model has no skeleton")
    heading, pitch = VIEWS[view]
    height = 1.4 * float(model.parts[0].mesh.positions[:, 1].max())
    aspect = STRIP_SIZE[0] / STRIP_SIZE[1]
    forward = direction(90, pitch)
    eye = np.array((0, 0.44 * height, 0)) - forward * DISTANCE
    camera = Camera(eye, forward, aspect, np.degrees(2 * np.arctan(height / 2 / DISTANCE)), near=10)
    sun = Light((4, 14, 12), (500, 470, 420), reach=60)
    floor = Batch(_floor(height * aspect), upright_transforms([(0, 0, 0)], [270]), _untinted(1))

    animator, indices = Animator(model.skeleton, model.clips), [clip.name for clip in model.clips]
    sheet = Image.new("RGB", (STRIP_SIZE[0], STRIP_SIZE[1] * len(names)))
    with open_studio(STRIP_SIZE, "medium") as studio:
        for row, name in enumerate(names):
            clip, frames = indices.index(name), FALL_FRAMES if name == "fall" else FRAMES
            places = np.outer(((np.arange(frames) + 0.5) / frames - 0.5) * height * aspect, (1, 0, 0))
            palettes = animator.play(clip, np.linspace(0, model.clips[clip].duration, frames))
            figures = Batch(
                model, upright_transforms(places, [heading] * frames), _untinted(frames), palettes
            )
            grade = Grade(vignette=0, bloom=0)
            strip = studio.photograph(
                Scene(camera, batches=[floor, figures], lights=[sun], atmosphere=DAYLIGHT, grade=grade)
            )
            ImageDraw.Draw(strip).text((8, 6), name, font_size=18)
            sheet.paste(strip, (0, row * STRIP_SIZE[1]))
    return sheet


def _untinted(count: int) -> Floats:
    return np.tile(np.array((1, 1, 1, 0), np.float32), (count, 1))


def _floor(width: float) -> Model:
    corners = np.array(((-1, 0, 1), (1, 0, 1), (1, 0, -1), (-1, 0, -1)), np.float32)
    mesh = Mesh(
        positions=corners * np.array((width, 0, 1.5), np.float32),
        normals=np.tile(np.array((0, 1, 0), np.float32), (4, 1)),
        uvs=np.zeros((4, 2), np.float32),
        triangles=np.array(((0, 1, 2), (0, 2, 3)), np.uint32),
    )
    return Model((Part(mesh, Material("floor", colour=(0.16, 0.15, 0.14), gloss=0)),))
