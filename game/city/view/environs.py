"""The chunks round the camera: each with no more detail than it may soon show, built in the background."""

import math
from bisect import bisect
from collections import deque
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Floats
from engine.core.errand import Errand
from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR, Chunk
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.outdoors.sky import sky_at
from engine.scene.scenery import Vector
from game.city.plan.city import CityPlan
from game.city.plan.sector import SIDE, Key, Point, Sector
from game.city.view.townscape.building import Draft, draft_of, materials, silhouette_of

# Metres within which a sector is built with each level of detail: on the least preset, and on the greatest.
REACHES = {NEAR: (22.0, 72.0), MIDDLE: (56.0, 150.0), FAR: (430.0, 860.0)}
KEPT_FARTHER = 20.0  # so that pacing to and fro builds nothing
SURVEY_STEP, JUMP = 8.0, 30.0  # how far the camera goes before the wants are listed again; and in one frame
# What the frame after a jump waits for, in metres: all round the eye, and before it. The rest fades in.
AWAITED_WHOLE, AWAITED_OUTLINE = (12.0, 40.0), (50.0, 130.0)
SKIES_AN_HOUR = 900  # the heavens turn by a sixtieth of a degree from one to the next

_sky_at = lru_cache(maxsize=1)(sky_at)


class _Built(NamedTuple):
    chunk: Chunk
    level: int  # the finest that it has
    draft: Draft | None  # a silhouette has none


class Environs:
    """It holds what is within `horizon` metres, so its memory does not grow with the world.

    Its chunks are `disposable`: only one renderer can draw them.
    """

    def __init__(self, plan: CityPlan, detail: float, at_hand: Mapping[Key, Sector] | None = None) -> None:
        """Sectors that are `at_hand` when they are wanted are not worked out again."""
        self._plan, self._detail, self._materials = plan, detail, materials()
        self._at_hand = {} if at_hand is None else at_hand
        self._reaches = [low + (high - low) * detail for low, high in REACHES.values()]
        self.horizon = self._reaches[FAR]
        self._built: dict[Key, _Built] = {}
        self._wants: deque[tuple[float, Key, int]] = deque()  # distance, sector and level; the nearest first
        self._errand: tuple[Key, Errand[_Built]] | None = None
        self._last_place = self._surveyed_from = (math.inf, math.inf)
        self.chunks: tuple[Chunk, ...] = ()

    def outdoors(
        self, eye: Floats | Vector, hours: float, patient: bool = False, forward: Floats | Vector = (0, 0, 0)
    ) -> Outdoors:
        """For a frame. It waits for everything if `patient`, and after a jump for what is near or `forward`."""
        place = float(eye[0]), float(eye[2])
        has_jumped, self._last_place = math.dist(place, self._last_place) > JUMP, place
        if self._errand and (patient or has_jumped or self._errand[1].is_done()):
            (key, errand), self._errand = self._errand, None
            self._keep(key, errand.result())
        if has_jumped and not patient:
            self._await_first_sight(place, (float(forward[0]), float(forward[2])))
        if has_jumped or (not self._errand and math.dist(place, self._surveyed_from) > SURVEY_STEP):
            self._survey(place)
        while self._wants and not self._errand:
            _, key, level = self._wants.popleft()
            if patient:
                self._keep(key, self._build(key, level))
            else:
                self._errand = key, Errand(partial(self._build, key, level))
        sky = _sky_at(round(hours * SKIES_AN_HOUR) / SKIES_AN_HOUR)
        return Outdoors(sky, self.chunks, self._materials, patient or has_jumped)

    def _await_first_sight(self, place: Point, forward: Point) -> None:
        self._survey(place)
        for distance, key, level in self._wants:
            side = _is_before(key, place, forward)
            if distance < AWAITED_WHOLE[side]:
                self._keep(key, self._build(key, level))
            elif distance < AWAITED_OUTLINE[side] and key not in self._built:
                self._keep(key, self._build(key, FAR))

    def _build(self, key: Key, level: int) -> _Built:
        if level == FAR:
            return _Built(silhouette_of(self._plan.outline(key)), FAR, None)
        draft = self._built[key].draft if key in self._built else None
        draft = draft or draft_of(self._at_hand.get(key) or self._plan.sector(key), self._detail)
        return _Built(draft.chunk(near=level == NEAR), level, draft)

    def _keep(self, key: Key, built: _Built) -> None:
        built.chunk.disposable, self._built[key] = True, built
        self._list_chunks()

    def _list_chunks(self) -> None:
        self.chunks = tuple([built.chunk for built in self._built.values()])

    def _survey(self, place: Point) -> None:
        self._surveyed_from, distances = place, _sectors_within(place, self.horizon + KEPT_FARTHER)
        if gone := self._built.keys() - distances.keys():
            for key in gone:
                del self._built[key]
            self._list_chunks()
        self._wants.clear()
        for key, distance in distances.items():
            held = self._built[key].level if key in self._built else FAR + 1
            needed = bisect(self._reaches, distance)
            if needed < held or (needed > held and distance > self._reaches[held] + KEPT_FARTHER):
                self._wants.append((distance, key, needed))


def _is_before(key: Key, place: Point, forward: Point) -> bool:
    """Whether any of a sector is in the half of the world that the eye faces. With no `forward`, all are."""
    return (
        sum(
            ((index + (way > 0)) * SIDE - at) * way
            for index, at, way in zip(key, place, forward, strict=True)
        )
        >= 0
    )


def _sectors_within(place: Point, reach: float) -> dict[Key, float]:
    """The distance to the nearest point of each, nearest first."""
    x, z = place
    columns, rows = (np.arange((at - reach) // SIDE, (at + reach) // SIDE + 1, dtype=int) for at in place)
    east, south = (
        np.maximum(abs((each + 0.5) * SIDE - at) - SIDE / 2, 0) for each, at in ((columns, x), (rows, z))
    )
    distances = np.hypot(east, south[:, None]).ravel()
    order = np.argsort(distances)[: np.count_nonzero(distances < reach)]
    keys = zip(columns[order % len(columns)].tolist(), rows[order // len(columns)].tolist(), strict=True)
    return dict(zip(keys, distances[order].tolist(), strict=True))
