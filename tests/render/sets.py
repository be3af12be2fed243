"""Small scenes whose pictures can be worked out by hand: a floor, seen from straight above."""

from dataclasses import replace

import numpy as np

from engine.assets.model import Material, Mesh, Model, Part
from engine.scene.batch import Batch
from engine.scene.scene import Atmosphere, Camera, Grade, Scene
from engine.scene.scenery import Scenery

SIZE, SIDE = 128, 12  # pixels, and tiles
DARK = Atmosphere((0, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0), fog_density=0, dust=False)
OVERHEAD = Camera(np.array((6.0, 10.0, 6.0)), np.array((0, -1, -1e-3)), 1.0, vertical_fov=60)
CHALK = Material("chalk", colour=(0.5, 0.5, 0.5), gloss=0)


def sheet(x, z, width, depth, height=0.0, step=0.5):
    """A level rectangle that faces up. u runs east and v north."""
    xs, zs = np.meshgrid(np.arange(0, width + 1e-6, step), np.arange(0, depth + 1e-6, step))
    positions = (
        np.stack((xs + x, np.full_like(xs, height), zs + z), axis=-1).reshape(-1, 3).astype(np.float32)
    )
    index = np.arange(xs.size).reshape(xs.shape)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    triangles = np.stack((a, b, c, a, c, d), axis=-1).reshape(-1, 3).astype(np.uint32)
    normals = np.tile(np.float32((0, 1, 0)), (len(positions), 1))
    return Mesh(positions, normals, positions[:, ::2] * np.float32((1, -1)), triangles)


def floor(material=CHALK, walls=None, **more):
    walls = np.zeros((SIDE, SIDE), bool) if walls is None else walls
    return Scenery(walls, walls * 3.0, 3.0, (Part(sheet(0, 0, SIDE, SIDE), material),), **more)


def copies(mesh, places, material=CHALK, **more):
    transforms = np.array([np.column_stack((np.eye(3), place)) for place in places], np.float32)
    tints = np.tile(np.float32((1, 1, 1, more.get("ghost", 0))), (len(places), 1))
    return Batch(Model((Part(mesh, material),)), transforms, tints, **more)


def scene_of(scenery, **changes):
    return replace(
        Scene(OVERHEAD, scenery, atmosphere=DARK, grade=Grade(1, saturation=1, bloom=0, vignette=0)),
        **changes,
    )


def pixel_of(point):
    """The row and column that a world point falls in."""
    x, y, _, w = OVERHEAD.world_to_clip @ (*point, 1)
    return int((1 - y / w) / 2 * SIZE), int((1 + x / w) / 2 * SIZE)


def floor_under(row, column):
    """Where the middle of a pixel looks at the floor."""
    clip = ((column + 0.5) / SIZE * 2 - 1, 1 - (row + 0.5) / SIZE * 2, 0.5, 1)
    point = np.linalg.inv(OVERHEAD.world_to_clip.astype(float)) @ clip
    ray = point[:3] / point[3] - OVERHEAD.eye
    return OVERHEAD.eye - ray * OVERHEAD.eye[1] / ray[1]


def picture(studio, scene):
    return np.asarray(studio.photograph(scene), float)


def brightness(image, x, z, height=0.0):
    return image[pixel_of((x, height, z))].mean()


def displayed(light):
    """Narkowicz's tone curve, then the sRGB standard's."""
    mapped = np.clip(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0, 1)
    return 255 * np.where(mapped < 0.0031308, 12.92 * mapped, 1.055 * mapped ** (1 / 2.4) - 0.055)
