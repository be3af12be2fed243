"""Outdoor scenes whose pictures can be worked out by hand: blocks on level ground."""

import numpy as np

from engine.assets.model import Material
from engine.scene.outdoors.astronomy import Almanac
from engine.scene.outdoors.chunk import VERTEX, Chunk
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.outdoors.sky import sky_at
from engine.scene.scene import Camera, Scene

SIDE, USUAL = 64, Almanac()
STONE = (Material("stone", colour=(0.5, 0.45, 0.36), gloss=0),)


def block(low, high):
    """The 24 vertices of a box, four to a face, anticlockwise."""
    vertices = np.zeros((6, 4), VERTEX)
    vertices["tint"], vertices["openness"] = 128, 255
    for face, (axis, side) in enumerate(np.ndindex(3, 2)):
        corners = np.roll([(side, 0, 0), (side, 1, 0), (side, 1, 1), (side, 0, 1)], axis, axis=1)
        vertices["position"][face] = np.where(corners[:: 1 if side else -1], high, low)
        vertices["normal"][face, :, axis] = 127 if side else -127
    return vertices.ravel()


def yard(houses=(), lamps=(), corner=(0, 0), tints=None):
    """`houses` are x, z, width, depth and height, each a cell. With `tints`, each level of detail has its own."""
    x0, z0 = corner
    boxes = [((x0, -1, z0), (x0 + SIDE, 0, z0 + SIDE))]
    tops = np.zeros((SIDE, SIDE), np.float32)
    for x, z, width, depth, height in houses:
        boxes.append(((x0 + x, 0, z0 + z), (x0 + x + width, height, z0 + z + depth)))
        tops[z : z + depth, x : x + width] = height
    vertices = np.tile(np.concatenate([block(*box) for box in boxes]), (3, 1))
    vertices["tint"] = 128 if tints is None else np.array(tints)[:, None]
    triangles = np.arange(0, vertices.size, 4)[:, None] + (0, 1, 2, 0, 2, 3)
    firsts = 12 * np.arange(3 * len(boxes)).reshape(3, -1).T
    return Chunk(
        corner,
        vertices.ravel(),
        triangles.reshape(-1, 3).astype(np.uint32),
        np.float32(boxes),
        np.int32(np.stack((firsts, np.full_like(firsts, 12)), axis=-1)),
        tops,
        lamps=np.float32(lamps).reshape(-1, 5),
    )


def camera_at(eye, toward, fov=50.0):
    forward = np.array(toward, float)
    return Camera(np.array(eye, float), forward / np.linalg.norm(forward), 1.0, fov, near=0.15, far=600.0)


def outdoor_scene(camera, hours, chunks, patient=True, almanac=USUAL, **more):
    sky = sky_at(hours, almanac)
    outdoors = Outdoors(sky, tuple(chunks), STONE, patient, cloudiness=-1)
    return Scene(camera, outdoors=outdoors, atmosphere=sky.atmosphere, grade=sky.grade, **more)


def colour_at(pixels, camera, point):
    x, y, _, w = camera.world_to_clip @ (*point, 1)
    return pixels[int((1 - y / w) / 2 * len(pixels)), int((1 + x / w) / 2 * len(pixels))].astype(float)
