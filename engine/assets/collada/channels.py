"""An animation's <channel>: which values of which transform it drives, and its curve through time."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from lxml.etree import _Element as Element

from engine.assets.collada.document import Document
from engine.assets.collada.nodes import TRANSFORM_SIZES
from engine.assets.model import ROTATION
from engine.assets.transforms import compose, decompose, mix_poses
from engine.core.arrays import Array, Floats, Ints

MAX_KEYS = 100_000

# A clip is played as straight lines between its keys, so it gets extra keys where a channel bends.
CURVE_KEYS_PER_SECOND = 60
MOST_DEGREES_PER_KEY = 30
MOST_KEYS_PER_SEGMENT = 256
STEP_SECONDS = 1e-4

_MEMBERS = {"X": 0, "Y": 1, "Z": 2, "ANGLE": 3}
_SELECTOR = re.compile(r"(.*?)(?:\.(X|Y|Z|ANGLE)|\((\d{1,2})\)(?:\((\d)\))?)?", re.DOTALL)
_CURVES = ("LINEAR", "STEP", "BEZIER", "HERMITE")


@dataclass(frozen=True)
class Channel:
    """Keys for some of one transform element's values. Each segment runs from one key to the next."""

    transform: Element
    columns: Ints  # which of the element's values are driven
    times: Floats  # [k]
    values: Floats  # [k, columns]
    curves: Array  # [k] of `_CURVES`, for the segment that each key starts
    handles: Floats | None  # [in or out, k, columns, time or value]: Bézier control points

    @cached_property
    def _poses(self) -> Floats | None:
        """The keys of a whole matrix, which must turn between keys, and not be mixed cell by cell."""
        return decompose(self.values.reshape(-1, 4, 4)) if len(self.columns) == 16 else None

    def key_times(self) -> Floats:
        """Enough times that straight lines between them follow the curve."""
        spans = np.diff(self.times)
        pieces = self._degrees_turned() / MOST_DEGREES_PER_KEY
        if self.handles is not None:
            pieces = np.maximum(pieces, spans * CURVE_KEYS_PER_SECOND)
        pieces = np.ceil(pieces).clip(1, MOST_KEYS_PER_SEGMENT).astype(int)
        between = [
            np.linspace(self.times[at], self.times[at + 1], pieces[at] + 1)
            for at in np.flatnonzero(pieces > 1)
        ]
        before_steps = self.times[1:][self.curves[:-1] == "STEP"] - STEP_SECONDS
        return np.concatenate((self.times, before_steps, *between))

    def _degrees_turned(self) -> Floats:
        if self._poses is not None:
            cosines = np.sum(self._poses[1:, ROTATION] * self._poses[:-1, ROTATION], axis=1)
            return 2 * np.degrees(np.arccos(np.abs(cosines).clip(0, 1)))
        return np.abs(np.diff(self.values[:, -1])) * (self.transform.tag == "rotate")

    def values_at(self, times: Floats) -> Floats:
        """The values `[n, columns]` at `times`. Before the first key and after the last, they hold."""
        times = times.clip(self.times[0], self.times[-1])
        before = np.searchsorted(self.times, times + STEP_SECONDS / 10, side="right") - 1
        after = np.minimum(before + 1, len(self.times) - 1)
        spans = self.times[after] - self.times[before]
        moving = (spans > 0) & (self.curves[before] != "STEP")
        shares = np.divide(times - self.times[before], spans, out=np.zeros_like(spans), where=moving)
        if self._poses is not None:
            return compose(mix_poses(self._poses[before], self._poses[after], shares)).reshape(-1, 16)
        values = self.values[before] + (self.values[after] - self.values[before]) * shares[:, None]
        if self.handles is not None:
            curved = moving & (self.curves[before] != "LINEAR")
            keys = np.stack(np.broadcast_arrays(self.times[:, None], self.values), axis=-1)
            points = np.stack((keys[before], self.handles[1, before], self.handles[0, after], keys[after]))
            values[curved] = _bezier_at(points[:, curved], times[curved, None])
        return values


def read_channel(document: Document, element: Element) -> Channel | None:
    """The channel, or None and a warning if it drives anything but a node's transform."""
    transform, columns = _target(document, element.get("target", ""))
    if transform is None:
        document.warn(f"the animation of {element.get('target')} is not played")
        return None
    if (sampler := document.follow(element, "source", "sampler")) is None:
        return None
    sources = {entry.get("semantic"): document.find(entry.get("source"), "source") for entry in sampler}
    with document.reading(sampler):

        def numbers(semantic: str) -> Floats:
            if (source := sources.get(semantic)) is None:
                raise ValueError(f"it has no {semantic}")
            return document.numbers(source.find("float_array"))

        if not len(times := numbers("INPUT")):
            return None
        if len(times) > MAX_KEYS:
            raise document.refusal(sampler, f"has a channel of more than {MAX_KEYS:,} keys", "Shorten it")
        if (np.diff(times) < 0).any():
            raise ValueError("its times run backwards")
        if columns.max() >= TRANSFORM_SIZES[transform.tag]:
            raise ValueError(f"<{transform.tag}> has no such value as {element.get('target')}")
        values = numbers("OUTPUT").reshape(len(times), len(columns))
        curves = _curves(document, sources.get("INTERPOLATION"), len(times))
        handles = None
        if {"BEZIER", "HERMITE"} & set(curves) and "IN_TANGENT" in sources:
            handles = _handles(times, values, curves, (numbers("IN_TANGENT"), numbers("OUT_TANGENT")))
    return Channel(transform, columns, times, values, curves, handles)


def _target(document: Document, address: str) -> tuple[Element | None, Ints]:
    """The transform element and its columns, from an address such as `arm/rotateX.ANGLE`."""
    path, member, first, second = _SELECTOR.fullmatch(address).groups()  # type: ignore[union-attr]
    node, *steps = path.split("/")
    element = document.find(node, "node")
    for step in steps:
        if element is not None:
            nearest_first = chain(element, element.iterdescendants())
            element = next((child for child in nearest_first if child.get("sid") == step), None)
    if element is None or element.tag not in TRANSFORM_SIZES:
        return None, np.arange(0)
    if member or first:
        # Exporters write a matrix's cell as (column)(row).
        return element, np.array([_MEMBERS[member] if member else int(first) + 4 * int(second or 0)])
    return element, np.arange(TRANSFORM_SIZES[element.tag])


def _curves(document: Document, source: Element | None, count: int) -> Array:
    names = [] if source is None else source.findtext("Name_array", "").split()
    if unknown := set(names) - set(_CURVES):
        cause = f"has {min(unknown)} keys, which are not supported"
        raise document.refusal(source, cause, "Export with the animation baked")
    return np.resize(np.array(names or ["LINEAR"]), count)


def _handles(times: Floats, values: Floats, curves: Array, tangents: tuple[Floats, Floats]) -> Floats:
    """Control points, from tangents that give a time and a value or, in older files, a value alone."""
    keys = np.stack(np.broadcast_arrays(times[:, None], values), axis=-1)
    spans = np.diff(times, prepend=times[0], append=times[-1])[:, None]
    handles = []
    for tangent, reach, sign in zip(tangents, (spans[:-1], spans[1:]), (-1, 1), strict=True):
        given = tangent.reshape(*values.shape, -1)
        handle = keys.copy()
        handle[..., 0] += sign * reach / 3
        width = given.shape[-1]
        hermite = (np.roll(curves, 1) if sign < 0 else curves)[:, None, None] == "HERMITE"
        handle[..., -width:] = np.where(hermite, keys[..., -width:] + sign * given / 3, given)
        handles.append(handle)
    return np.stack(handles)


def _bezier_at(points: Floats, times: Floats) -> Floats:
    """The values of cubics `[4, ..., time or value]` at `times`, found by halving their parameter's range."""

    def along(axis: int, share: Floats) -> Floats:
        first, second, third, last = points[..., axis]
        rest = 1 - share
        return rest**3 * first + 3 * rest * share * (rest * second + share * third) + share**3 * last

    share = np.full(points.shape[1:-1], 0.5)
    for halving in range(2, 26):
        share += np.where(along(0, share) < times, 1, -1) * 0.5**halving
    return along(1, share)
