"""The chunks round the camera: whole sectors near it and silhouettes beyond, built in the background."""

import math
from collections import deque
from functools import partial

import numpy as np

from engine.core.arrays import Floats
from engine.core.errand import Errand
from engine.scene.outdoors.chunk import Chunk
from engine.scene.outdoors.outdoors import Outdoors
from engine.scene.outdoors.sky import sky_at
from engine.scene.scenery import Vector
from game.city.plan.city import CityPlan
from game.city.plan.sector import SIDE, Key
from game.city.view.townscape.building import chunk_of, materials, silhouette_of

# Metres, at the least detail and at the most.
WHOLE_WITHIN, HORIZON = (56.0, 150.0), (430.0, 860.0)
KEPT_FARTHER = 32.0  # so that pacing to and fro builds nothing
SURVEY_STEP, JUMP = 12.0, 30.0  # how far the camera goes before the wants are listed again; and in one frame
AWAITED_WITHIN = 130.0  # after a jump. The rest fades in


class Environs:
    """It holds what is within `horizon` metres, so its memory does not grow with the world."""

    def __init__(self, plan: CityPlan, detail: float) -> None:
        self._plan, self._detail, self._materials = plan, detail, materials()
        self._whole_within, self.horizon = (
            low + (high - low) * detail for low, high in (WHOLE_WITHIN, HORIZON)
        )
        self._built: dict[Key, Chunk] = {}
        self._whole: set[Key] = set()
        self._wants: deque[tuple[float, Key, bool]] = (
            deque()
        )  # distance, sector and whether whole; nearest first
        self._errand: tuple[Key, bool, Errand[Chunk]] | None = None
        self._last_place = self._surveyed_from = (math.inf, math.inf)
        self.chunks: tuple[Chunk, ...] = ()

    def outdoors(self, eye: Floats | Vector, hours: float, patient: bool = False) -> Outdoors:
        """For a frame. It waits for what is near if the eye has jumped, and for everything if `patient`."""
        has_jumped = self.follow(eye, patient)
        return Outdoors(sky_at(hours), self.chunks, self._materials, patient or has_jumped)

    def follow(self, eye: Floats | Vector, patient: bool = False) -> bool:
        """Bring `chunks` a step nearer to what the eye needs, and say whether it has jumped."""
        place = float(eye[0]), float(eye[2])
        has_jumped, self._last_place = math.dist(place, self._last_place) > JUMP, place
        awaited = math.inf if patient else AWAITED_WITHIN if has_jumped else -math.inf
        if self._errand and (patient or has_jumped or self._errand[2].is_done()):
            (key, whole, errand), self._errand = self._errand, None
            self._keep(key, whole, errand.result())
        if has_jumped or (not self._errand and math.dist(place, self._surveyed_from) > SURVEY_STEP):
            self._survey(place)
        while self._wants and self._wants[0][0] < awaited:
            _, key, whole = self._wants.popleft()
            self._keep(key, whole, self._build(key, whole))
        if self._wants and not self._errand:
            _, key, whole = self._wants.popleft()
            self._errand = key, whole, Errand(partial(self._build, key, whole))
        return has_jumped

    def _build(self, key: Key, whole: bool) -> Chunk:
        return (
            chunk_of(self._plan.sector(key), self._detail)
            if whole
            else silhouette_of(self._plan.outline(key))
        )

    def _keep(self, key: Key, whole: bool, chunk: Chunk) -> None:
        self._built[key] = chunk
        (self._whole.add if whole else self._whole.discard)(key)
        self.chunks = tuple(self._built.values())

    def _survey(self, place: tuple[float, float]) -> None:
        self._surveyed_from, distances = place, _sectors_within(place, self.horizon + KEPT_FARTHER)
        if gone := self._built.keys() - distances.keys():
            for key in gone:
                del self._built[key]
            self._whole -= gone
            self.chunks = tuple(self._built.values())
        self._wants.clear()
        for key, distance in distances.items():
            is_whole = key in self._whole
            whole = distance < self._whole_within + KEPT_FARTHER * is_whole
            if distance < self.horizon and (whole != is_whole or key not in self._built):
                self._wants.append((distance, key, whole))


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
