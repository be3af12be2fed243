"""A file's channels as takes, and a node's matrices through a take."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.channels import Channel
from engine.assets.collada.document import Document, decimal, name_of
from engine.assets.collada.nodes import Node
from engine.assets.collada.placing import transform_elements, transform_matrices
from engine.core.arrays import Floats

WHOLE_TIMELINE = "all"  # the name of the one clip of a file that lists none
_LEAST_CHANNEL_COST = 100  # keys; a channel with fewer takes as long to bake


@dataclass(frozen=True)
class Take:
    """The channels that one clip plays, and the times on the file's timeline at which it needs keys."""

    name: str
    start: float
    times: Floats
    channels: list[Channel]

    @cached_property
    def by_node(self) -> dict[Element, list[Channel]]:
        """The channels of each node that moves."""
        channels: dict[Element, list[Channel]] = {}
        for channel in self.channels:
            channels.setdefault(channel.target.transform.getparent(), []).append(channel)
        return channels

    def matrices(self, document: Document, node: Node) -> Floats:
        """The local matrices `[times, 4, 4]` of a node that moves."""
        matrices = np.eye(4) if node.adapter is None else node.adapter
        for element, written in transform_elements(document, node.element):
            values = written
            if channels := [
                channel for channel in self.by_node[node.element] if channel.target.transform is element
            ]:
                values, driven = np.tile(written, (len(self.times), 1)), np.zeros(len(written), bool)
                for channel in channels:
                    if driven[channel.target.columns].any():
                        document.warn(
                            f"clip {self.name} has several animations of one value, and plays the last"
                        )
                    values[:, channel.target.columns] = channel.values_at(self.times)
                    driven[channel.target.columns] = True
            matrices = matrices @ transform_matrices(element.tag, values)
        return matrices


def read_takes(document: Document, channels: dict[Element, Channel]) -> list[Take]:
    """One take for each <animation_clip>, or else one for everything that moves."""
    clips = document.root.findall("library_animation_clips/animation_clip")
    if len(clips) > limits.CLIPS:
        raise document.surroundings.too_large(f"{limits.CLIPS:,} clips")
    takes, samples = [], 0
    for clip in clips:
        animations = {
            document.follow(entry, "url", "animation"): None for entry in clip.findall("instance_animation")
        }
        listed = {entry: None for found in animations if found is not None for entry in found.iter("channel")}
        if not (played := [channels[entry] for entry in listed if entry in channels]):
            document.warn(f"clip {name_of(clip)} moves nothing, and is left out")
            continue
        with document.reading(clip):
            start, end = (decimal(clip.get(name, "0")) for name in ("start", "end"))
            if not max(abs(start), abs(end)) <= limits.LARGEST_NUMBER or np.isnan(end):
                raise ValueError("its start or end is not finite")
        takes.append(_take(name_of(clip), played, start, end))
        samples = _counted(document, samples, takes[-1])
    if channels and not takes:
        first = min(channel.times[0] for channel in channels.values())
        takes.append(_take(WHOLE_TIMELINE, list(channels.values()), min(float(first), 0.0), -np.inf))
        _counted(document, samples, takes[-1])
    return takes


def _take(name: str, channels: list[Channel], start: float, end: float) -> Take:
    """With no `end` after its `start`, a take runs to its last key."""
    keys = [channel.key_times for channel in channels]
    end = end if end > start else max(start, *(times[-1] for times in keys))
    times = np.concatenate(
        [(start, end), *(times[slice(*times.searchsorted((start, end)))] for times in keys)]
    )
    return Take(name, start, np.unique(times.round(5)), channels)


def _counted(document: Document, samples: int, take: Take) -> int:
    samples += max(len(take.times), _LEAST_CHANNEL_COST) * len(take.channels)
    if samples > limits.CHANNEL_SAMPLES:
        cause = f"has more than {limits.CHANNEL_SAMPLES:,} keys, counted once for each channel"
        raise document.refusal(document.root, cause, "Export fewer or shorter clips")
    return samples
