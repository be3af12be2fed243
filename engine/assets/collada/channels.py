"""An animation's <channel>: its keys, and its values at any time."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from lxml.etree import _Element as Element

from engine.assets import limits
from engine.assets.collada.curves import CURVED, STRAIGHT, bezier_at, control_points
from engine.assets.collada.document import Document
from engine.assets.collada.sources import Sources
from engine.assets.collada.targets import Target, Targets
from engine.assets.model import ROTATION
from engine.assets.transforms import compose, decompose, mix_poses
from engine.core.arrays import Array, Floats, Ints

# A clip is played as straight lines between its keys, so it gets extra keys where a channel bends.
CURVE_KEYS_PER_SECOND = 60
MOST_DEGREES_PER_KEY = 30
MOST_KEYS_PER_SEGMENT = 256
STEP_SECONDS = 1e-4


@dataclass(frozen=True, eq=False)
class Channel:
    """Keys for some of one transform element's values. Each segment runs from one key to the next."""

    target: Target
    times: Floats  # [k]
    values: Floats  # [k, columns]
    kinds: Array  # [k]: the interpolation of the segment that each key starts
    curves: Floats | None  # `control_points`, if any segment is curved

    @cached_property
    def _poses(self) -> Floats | None:
        """The keys of a whole matrix, which must turn between keys, and not be mixed cell by cell."""
        return decompose(self.values.reshape(-1, 4, 4)) if self.values.shape[1] == 16 else None

    @cached_property
    def pieces(self) -> Ints:
        """How many straight lines each segment needs."""
        pieces = self._degrees_turned() / MOST_DEGREES_PER_KEY
        if self.curves is not None:
            pieces = np.maximum(pieces, np.diff(self.times) * CURVE_KEYS_PER_SECOND)
        return np.ceil(np.nan_to_num(pieces)).clip(1, MOST_KEYS_PER_SEGMENT).astype(int)

    @cached_property
    def key_times(self) -> Floats:
        """Enough times that straight lines between them follow the curve."""
        knots = np.concatenate(([0], np.cumsum(self.pieces)))
        before_steps = self.times[1:][self.kinds[:-1] == "STEP"] - STEP_SECONDS
        return np.union1d(np.interp(np.arange(knots[-1] + 1), knots, self.times), before_steps)

    @cached_property
    def _shears(self) -> Floats | None:
        """What each key of a whole matrix holds beyond its pose."""
        return None if self._poses is None else self.values - compose(self._poses).reshape(-1, 16)

    def _degrees_turned(self) -> Floats:
        if self._poses is not None:
            cosines = np.sum(self._poses[1:, ROTATION] * self._poses[:-1, ROTATION], axis=1)
            return 2 * np.degrees(np.arccos(np.abs(cosines).clip(0, 1)))
        changes = np.abs(np.diff(self.values, axis=0))
        if self.target.transform.tag == "rotate":
            return (changes * np.where(self.target.columns == 3, 1, 360)).max(axis=1)
        return np.sign(changes).max(axis=1) * 360 * (self.target.transform.tag in ("lookat", "skew"))

    def values_at(self, times: Floats) -> Floats:
        """The values `[n, columns]` at `times`. Before the first key and after the last, they hold."""
        times = times.clip(self.times[0], self.times[-1])
        before = np.searchsorted(self.times, times + STEP_SECONDS / 10, side="right") - 1
        after = np.minimum(before + 1, len(self.times) - 1)
        spans = self.times[after] - self.times[before]
        moving = (spans > 0) & (self.kinds[before] != "STEP")
        shares = np.divide(times - self.times[before], spans, out=np.zeros_like(spans), where=moving)
        if self._poses is not None and self._shears is not None:
            turned = compose(mix_poses(self._poses[before], self._poses[after], shares)).reshape(-1, 16)
            return turned + _between(self._shears, before, after, shares)
        values = _between(self.values, before, after, shares)
        if self.curves is not None:
            curved = moving & (self.kinds[before] != "LINEAR")
            values[curved] = bezier_at(self.curves[:, before[curved]], times[curved, None])
        return values


def _between(values: Floats, before: Ints, after: Ints, shares: Floats) -> Floats:
    return values[before] + (values[after] - values[before]) * shares[:, None]


def read_channels(document: Document, sources: Sources) -> tuple[dict[Element, Channel], float | None]:
    """The channels that move nodes, and the time of the last key of any channel, or None if there is no key."""
    targets, channels, ends, keys = Targets(document), {}, [], 0
    roots = [file.root for file in document.files.values()]
    for root in roots:
        _warn_if_looping(document, root)
    for element in (element for root in roots for element in root.iterfind("library_animations//channel")):
        if (sampler := document.follow(element, "source", "sampler")) is None:
            continue
        inputs = sources.by_semantic(sampler, sampler.getparent())
        if not {"INPUT", "OUTPUT"} <= inputs.keys():
            document.warn(f"the animation of {element.get('target')} lacks its times or values")
        elif len(times := sources.numbers(inputs["INPUT"])[:, 0]):
            if len(times) > limits.CHANNEL_KEYS:
                cause = f"has a channel of more than {limits.CHANNEL_KEYS:,} keys"
                raise document.refusal(sampler, cause, "Shorten it")
            ends.append(float(times.max()))
            keys += len(times)
            if (target := targets.find(element)) is None:
                if not _is_always_visible(element, sources, inputs["OUTPUT"]):
                    document.warn(
                        f"the animation of {element.get('target')} moves no node, and is not played"
                    )
            else:
                with document.reading(sampler):
                    channels[element] = _channel(document, sources, inputs, target, times)
                    keys += channels[element].pieces.sum()
            if keys > limits.CHANNEL_SAMPLES:
                raise document.surroundings.too_large(f"{limits.CHANNEL_SAMPLES:,} keys")
    return _with_cells_settled(channels), max(ends, default=None)


def _is_always_visible(channel: Element, sources: Sources, output: Element) -> bool:
    """Baking an animation in Maya gives every node such a channel."""
    return channel.get("target", "").endswith("/visibility") and bool((sources.rows(output) == 1).all())


def _channel(
    document: Document, sources: Sources, inputs: dict[str, Element], target: Target, times: Floats
) -> Channel:
    if (np.diff(times) < 0).any():
        raise ValueError("its times run backwards")
    values: Floats = sources.numbers(inputs["OUTPUT"], len(target.columns)).ravel()
    if target.transform.tag == "rotate" and len(target.columns) == 4 and len(values) == len(times):
        target = replace(target, columns=np.array([3]))  # the exporter left out ".ANGLE"
    if len(values) != len(times) * len(target.columns):
        raise ValueError(f"it has {len(values)} values for {len(times)} keys of {len(target.columns)}")
    values = values.reshape(len(times), -1)
    names = sources.names(inputs["INTERPOLATION"]) if "INTERPOLATION" in inputs else []
    if unknown := {name.upper() for name in names} - {*STRAIGHT, *CURVED}:
        document.warn(f"{min(unknown)} keys are not known, and are played as LINEAR")
    known = [name.upper() if name.upper() not in unknown else "LINEAR" for name in names] or ["LINEAR"]
    kinds = np.array(known)[np.minimum(np.arange(len(times)), len(known) - 1)]
    if len(target.columns) == 16 or not np.isin(kinds[:-1], CURVED).any():
        return Channel(target, times, values, kinds, None)
    tangents = None
    if {"IN_TANGENT", "OUT_TANGENT"} <= inputs.keys():
        entering, leaving = (
            sources.numbers(inputs[f"{side}_TANGENT"], values.shape[1]) for side in ("IN", "OUT")
        )
        if entering.size == leaving.size and leaving.size in (values.size, 2 * values.size):
            tangents = entering.reshape(*values.shape, -1), leaving.reshape(*values.shape, -1)
        else:
            document.warn("some tangents do not match their keys, and are left out")
    curves = control_points(times, values, kinds[:-1], tangents)
    return Channel(target, times, values, kinds, curves)


def _warn_if_looping(document: Document, root: Element) -> None:
    """Version 1.5 says so in a sampler's attributes, and Maya's exporters in extras."""
    written = [sampler.get(f"{end}_behavior") for sampler in root.iter("sampler") for end in ("pre", "post")]
    written += [extra.text for extra in root.iter("pre_infinity", "post_infinity")]
    for behaviour in sorted(
        {(text or "").strip().upper() for text in written} - {"", "CONSTANT", "UNDEFINED"}
    ):
        document.warn(f"channels hold still outside their keys, and do not go on as {behaviour}")


def _with_cells_settled(channels: dict[Element, Channel]) -> dict[Element, Channel]:
    """Exporters name a cell (column)(row). A file that would then move the bottom row means (row)(column)."""
    cells = {element: channel for element, channel in channels.items() if channel.target.is_cell}
    if not any(12 <= cell.target.columns[0] < 15 and cell.values.any() for cell in cells.values()):
        return channels
    return channels | {
        element: replace(cell, target=cell.target.transposed()) for element, cell in cells.items()
    }
