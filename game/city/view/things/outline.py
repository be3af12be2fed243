"""Shows a thing through the player's own body, when that hides what a prompt is about."""

from typing import Any

import numpy as np

from engine.anim.vectors import Vector, along, minus
from engine.core.arrays import Array, Floats, as_int64
from engine.core.kernels import kernel
from engine.scene.batch import Batch
from game.city.rules.things.kinds import KINDS, LOOKS
from game.city.view.shot import Shot
from game.city.view.things.placing import at_large
from game.city.view.townscape.objects import object_model

GLOW = np.array([(1.0, 0.62, 0.2, 1.0)], np.float32)
HALF_WIDTH, HEIGHT, BEFORE = 0.27, 1.75, 0.5  # metres: of the player, and from them toward the eye


class Outline:
    """It is a ghost of the thing, shrunk toward the eye, which brings it forward and leaves its picture the same."""

    def __init__(self) -> None:
        self._transform, self._swing = np.zeros((1, 3, 4), np.float32), np.zeros(2)

    def show(self, shot: Shot, things: Array, meant: int) -> None:
        """`meant` is the thing's id, or 0."""
        x, y, z = shot.camera.eye.tolist()
        kind = _outline(things, KINDS, meant, shot.people, (x, y, z), self._swing, self._transform[0])
        if look := LOOKS[kind]:
            shot.batches.append(Batch(object_model(look, True), self._transform, GLOW, ghost=True))


@kernel(_nrt=False)
def _outline(
    things: Array, kinds: Array, meant: int, people: Array, eye: Vector, swing: Floats, transform: Floats
) -> int:
    """Fill in the transform and return the thing's kind; or 0, if the first of the people does not hide it."""
    for thing in things:
        share = _share_before(people[0], eye, thing) if meant and thing.id == meant else 0.0
        if share > 0:
            at_large(thing, kinds[thing.kind], swing, 0.0, transform)
            for axis in range(3):
                for column in range(4):
                    transform[axis, column] *= share
                transform[axis, 3] += eye[axis] * (1 - share)
            return as_int64(thing.kind)
    return 0


@kernel(_nrt=False)
def _share_before(person: Any, eye: Vector, thing: Any) -> float:
    """The share of the way to a thing that ends just short of somebody who hides it; or 0."""
    way = minus((np.float64(thing.x), np.float64(thing.y), np.float64(thing.z)), eye)
    level = way[0] * way[0] + way[2] * way[2] + 1e-9
    share = ((person.x - eye[0]) * way[0] + (person.z - eye[2]) * way[2]) / level
    x, y, z = along(eye, way, share)
    hides = share < 1 and (x - person.x) ** 2 + (z - person.z) ** 2 < HALF_WIDTH**2 and y < person.y + HEIGHT
    return max(share - BEFORE / level**0.5, 0.0) if hides else 0.0
