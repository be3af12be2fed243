"""The chunks round the camera: each with no more detail than it may soon show, built in the background."""

import math
from bisect import bisect
from collections import deque
from functools import lru_cache, partial

import numpy as np

from engine.core.arrays import Floats
from engine.core.errand import Errand
from engine.scene.outdoors.chunk import FAR, MIDDLE, NEAR, Chunk
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.outdoors.sky import sky_at
from engine.scene.scenery import Vector
from game.city.plan.city import CityPlan
from game.city.plan.sector import SIDE, Key
from game.city.view.townscape.building import chunk_of, materials, silhouette_of

# Metres within which a sector is built with each level of detail: on the least preset, and on the greatest.
REACHES = {NEAR: (22.0, 72.0), MIDDLE: (56.0, 150.0), FAR: (430.0, 860.0)}
KEPT_FARTHER = 20.0  # so that pacing to and fro builds nothing
SURVEY_STEP, JUMP = 8.0, 30.0  # how far the camera goes before the wants are listed again; and in one frame
AWAITED_WITHIN = 130.0  # after a jump. The rest fades in
SKIES_AN_HOUR = 900  # the heavens turn by a sixtieth of a degree from one to the next

_sky_at = lru_cache(maxsize=1)(sky_at)


class Environs:
    """It holds what is within `horizon` metres, so its memory does not grow with the world."""

    def __init__(self, plan: CityPlan, detail: float) -> None:
        self._plan, self._detail, self._materials = plan, detail, materials()
        self._reaches = [low + (high - low) * detail for low, high in REACHES.values()]
        self.horizon = self._reaches[FAR]
        self._built: dict[Key, Chunk] = {}
        self._finest: dict[Key, int] = {}  # the level that each was built to
        self._wants: deque[tuple[float, Key, int]] = deque()  # distance, sector and level; the nearest first
        self._errand: tuple[Key, int, Errand[Chunk]] | None = None
        self._last_place = self._surveyed_from = (math.inf, math.inf)
        self.chunks: tuple[Chunk, ...] = ()

    def outdoors(self, eye: Floats | Vector, hours: float, patient: bool = False) -> Outdoors:
        """For a frame. It waits for what is near if the eye has jumped, and for everything if `patient`."""
        has_jumped = self.follow(eye, patient)
        sky = _sky_at(round(hours * SKIES_AN_HOUR) / SKIES_AN_HOUR)
        return Outdoors(sky, self.chunks, self._materials, patient or has_jumped)

    def follow(self, eye: Floats | Vector, patient: bool = False) -> bool:
        """Bring `chunks` a step nearer to what the eye needs, and say whether it has jumped."""
        place = float(eye[0]), float(eye[2])
        has_jumped, self._last_place = math.dist(place, self._last_place) > JUMP, place
        awaited = math.inf if patient else AWAITED_WITHIN if has_jumped else -math.inf
        if self._errand and (patient or has_jumped or self._errand[2].is_done()):
            (key, level, errand), self._errand = self._errand, None
            self._keep(key, level, errand.result())
        if has_jumped or (not self._errand and math.dist(place, self._surveyed_from) > SURVEY_STEP):
            self._survey(place)
        while self._wants and self._wants[0][0] < awaited:
            _, key, level = self._wants.popleft()
            self._keep(key, level, self._build(key, level))
        if self._wants and not self._errand:
            _, key, level = self._wants.popleft()
            self._errand = key, level, Errand(partial(self._build, key, level))
        return has_jumped

    def _build(self, key: Key, level: int) -> Chunk:
        if level == FAR:
            return silhouette_of(self._plan.outline(key))
        return chunk_of(self._plan.sector(key), self._detail, near=level == NEAR)

    def _keep(self, key: Key, level: int, chunk: Chunk) -> None:
        self._built[key], self._finest[key] = chunk, level
        self.chunks = tuple(self._built.values())

    def _survey(self, place: tuple[float, float]) -> None:
        self._surveyed_from, distances = place, _sectors_within(place, self.horizon + KEPT_FARTHER)
        if gone := self._built.keys() - distances.keys():
            for key in gone:
                del self._built[key], self._finest[key]
            self.chunks = tuple(self._built.values())
        self._wants.clear()
        for key, distance in distances.items():
            held, needed = self._finest.get(key, FAR + 1), bisect(self._reaches, distance)
            if needed < held or (needed > held and distance > self._reaches[held] + KEPT_FARTHER):
                self._wants.append((distance, key, needed))


def _sectors_within(place: tuple[float, float], reach: float) -> dict[Key, float]:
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
