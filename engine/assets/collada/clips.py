"""A file's channels as clips: whole poses on one shared list of key times."""

from dataclasses import dataclass

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.channels import Channel, read_channel
from engine.assets.collada.document import Document
from engine.assets.collada.nodes import Node, transform_elements, transform_matrices
from engine.assets.model import Clip
from engine.assets.transforms import compose, decompose
from engine.core.arrays import Floats

MAX_JOINT_POSES = 2_000_000  # keys times joints, over all clips
WHOLE_TIMELINE = "all"  # the name of the one clip of a file that lists none
_SHEAR_NOTICED = 0.01


@dataclass(frozen=True)
class Take:
    """The channels that one clip plays, and the times on the file's timeline at which it needs keys."""

    name: str
    start: float
    times: Floats
    channels: list[Channel]


def read_takes(document: Document) -> list[Take]:
    """One take for each <animation_clip>, or else one for everything that moves."""
    elements = document.root.iterfind("library_animations//channel")
    channels = {element: channel for element in elements if (channel := read_channel(document, element))}
    takes = []
    for clip in document.root.iterfind("library_animation_clips/animation_clip"):
        animations = [
            document.follow(entry, "url", "animation") for entry in clip.findall("instance_animation")
        ]
        listed = [entry for found in animations if found is not None for entry in found.iter("channel")]
        if played := [channels[entry] for entry in listed if entry in channels]:
            with document.reading(clip):
                start, end = (float(clip.get(name, "0").replace(",", ".")) for name in ("start", "end"))
                if not np.isfinite((start, end)).all():
                    raise ValueError("its start or end is not finite")
            takes.append(_take(clip.get("name") or clip.get("id", ""), played, start, end))
    if channels and not takes:
        takes.append(_take(WHOLE_TIMELINE, list(channels.values()), 0.0, 0.0))
    return takes


def _take(name: str, channels: list[Channel], start: float, end: float) -> Take:
    """With no `end` after its `start`, a take runs to its last key."""
    times = np.zeros(0)
    for channel in channels:
        if len(times) <= MAX_JOINT_POSES:  # past that it will be refused
            times = np.union1d(times, channel.key_times().round(5))
    end = end if end > start else max(times.max(), start)
    times = np.append(times, (start, end)).clip(start, end)
    return Take(name, start, np.unique(times.round(5)), channels)


def bake_clips(document: Document, takes: list[Take], joints: list[Node], rest: Floats) -> tuple[Clip, ...]:
    """Each take as poses of `joints`. Those that it does not move stay at `rest`."""
    if sum(len(take.times) for take in takes) * len(joints) > MAX_JOINT_POSES:
        cause = f"has more than {MAX_JOINT_POSES:,} keys, counted once for each joint"
        raise document.refusal(document.root, cause, "Export fewer or shorter clips")
    clips = []
    for take in takes:
        by_node: dict[Element, list[Channel]] = {}
        for channel in take.channels:
            by_node.setdefault(channel.transform.getparent(), []).append(channel)
        poses = np.tile(rest, (len(take.times), 1, 1))
        for row, joint in enumerate(joints):
            if channels := by_node.get(joint.element):
                poses[:, row] = poses_of(document, joint, _matrices(document, joint, channels, take.times))
        times = np.maximum(take.times - take.start, 0).astype(np.float32)
        clips.append(Clip(take.name, times, poses, take.start))
    return tuple(clips)


def poses_of(document: Document, joint: Node, matrices: Floats) -> Floats:
    """A joint's local matrices as poses, with a warning if they are sheared, which a pose cannot be."""
    poses = decompose(matrices)
    linear = matrices[..., :3, :3]
    if np.abs(compose(poses)[..., :3, :3] - linear).max() > _SHEAR_NOTICED * np.abs(linear).max():
        document.warn(f"the shear of node {joint.name} is left out")
    return poses


def _matrices(document: Document, joint: Node, channels: list[Channel], times: Floats) -> Floats:
    matrices = np.eye(4)
    for element, written in transform_elements(document, joint.element):
        values = np.tile(written, (len(times), 1))
        for channel in channels:
            if channel.transform is element:
                values[:, channel.columns] = channel.values_at(times)
        matrices = matrices @ transform_matrices(element.tag, values)
    return matrices
