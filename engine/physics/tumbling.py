"""Cubes that fall as rigid bodies, simulated ahead by Rapier and kept as a film."""

from typing import NamedTuple

import numpy as np
import rapier3d as rapier

from engine.core.arrays import Floats, Ints

GRAVITY = 9.81
STEPS_PER_SECOND = 60
_FRICTION = 0.8
_CLEARANCE = 0.98  # cubes that start side by side must not start wedged
_AT_REST = 0.05  # metres a second


class Cubes(NamedTuple):
    """Cubes as they start."""

    poses: Floats  # [n, 7]: the centre, then a quaternion x, y, z, w
    velocities: Floats  # [n, 6]: metres, then radians, a second
    sides: Floats  # [n] metres


class Brittleness(NamedTuple):
    """A cube whose speed drops by `jolt` metres a second between two frames breaks, leaving one of `side` metres."""

    jolt: float
    side: float


class Film(NamedTuple):
    """A fall, from its start until all is still or the time is up."""

    poses: Floats  # [frames, n, 7]
    broken_at: Ints  # [n]: the frame in which each broke, or -1


def tumble(
    cubes: Cubes, obstacles: Floats, brittleness: Brittleness, steps_a_frame: int, most_frames: int
) -> Film:
    """Let cubes fall among fixed boxes `[m, 2, 3]`, given by their least and greatest corners. Y is up.

    Rapier lets go of the GIL as it steps, so this can run beside a game.
    """
    world = rapier.PhysicsWorld(gravity=(0, -GRAVITY, 0))
    world.set_num_threads(1)
    world.integration_parameters.dt = 1 / STEPS_PER_SECOND
    for least, greatest in obstacles:
        box = rapier.Collider.cuboid(*(greatest - least) / 2, friction=_FRICTION)
        world.add_collider(box.translation(tuple((least + greatest) / 2)))
    bodies = [_add_cube(world, *cube) for cube in zip(*(each.tolist() for each in cubes), strict=True)]

    frames, broken_at = [cubes.poses], np.full(len(bodies), -1)
    speeds = np.linalg.norm(cubes.velocities[:, :3], axis=1)
    for frame in range(1, most_frames):
        for _ in range(steps_a_frame):
            world.step()
        frames.append(np.array([_pose_of(body) for body in bodies]))
        earlier, speeds = speeds, np.array([body.linvel.norm() for body in bodies])
        breaking = (earlier - speeds > brittleness.jolt) & (cubes.sides > brittleness.side) & (broken_at < 0)
        broken_at[breaking] = frame
        for index in np.flatnonzero(breaking):
            remnant = rapier.SharedShape.cuboid(*[brittleness.side / 2] * 3)
            world.colliders[bodies[index].colliders[0]].shape = remnant
        if max(speeds.max(), earlier.max()) < _AT_REST:
            break
    return Film(np.array(frames), broken_at)


def _add_cube(
    world: rapier.PhysicsWorld, pose: list[float], velocity: list[float], side: float
) -> rapier.RigidBody:
    turn = rapier.Rotation3.from_quaternion(pose[6], *pose[3:6])
    body = rapier.RigidBody.dynamic(
        linvel=tuple(velocity[:3]), angvel=tuple(velocity[3:]), angular_damping=0.5
    )
    shape = rapier.Collider.cuboid(*[side / 2 * _CLEARANCE] * 3, friction=_FRICTION)
    return world.rigid_bodies[world.add_body(body.translation(pose[:3]).rotation(turn.scaled_axis), [shape])]


def _pose_of(body: rapier.RigidBody) -> tuple[float, ...]:
    return (*body.translation.to_tuple(), *body.rotation.to_tuple())
