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
WHOLE_AROUND, WHOLE_AHEAD, OUTLINES_AROUND, OUTLINES_AHEAD = 12.0, 40.0, 50.0, 130.0
HALF_VIEW = math.radians(45)
SILHOUETTES_AT_ONCE = 6
SKIES_AN_HOUR = 900  # the heavens turn by a sixtieth of a degree from one to the next

_sky_at = lru_cache(maxsize=1)(sky_at)


class _Want(NamedTuple):
    distance: float
    key: Key
    level: int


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
        self._wants: deque[_Want] = deque()  # the nearest first
        self._errand: Errand[dict[Key, _Built]] | None = None
        self._last_place = self._surveyed_from = (math.inf, math.inf)
        self.chunks: tuple[Chunk, ...] = ()

    def outdoors(
        self, eye: Floats | Vector, hours: float, patient: bool = False, forward: Floats | Vector = (0, 0, 0)
    ) -> Outdoors:
        """For a frame. It waits for everything if `patient`, and after a jump for what is near or `forward`."""
        place = float(eye[0]), float(eye[2])
        has_jumped, self._last_place = math.dist(place, self._last_place) > JUMP, place
        if self._errand and (patient or has_jumped or self._errand.is_done()):
            errand, self._errand = self._errand, None
            self._keep(errand.result())
        if has_jumped and not patient:
            self._await_first_sight(place, (float(forward[0]), float(forward[2])))
        if has_jumped or (not self._errand and math.dist(place, self._surveyed_from) > SURVEY_STEP):
            self._survey(place)
        if self._wants and patient:
            self._keep(self._build_each([self._wants.popleft() for _ in range(len(self._wants))]))
        elif self._wants and not self._errand:
            self._errand = Errand(partial(self._build_each, self._next_wants()))
        sky = _sky_at(round(hours * SKIES_AN_HOUR) / SKIES_AN_HOUR)
        return Outdoors(sky, self.chunks, self._materials, patient or has_jumped)

    def _await_first_sight(self, place: Point, forward: Point) -> None:
        self._survey(place)
        faced_near, faced = (_sectors_faced(place, forward, reach) for reach in (WHOLE_AHEAD, OUTLINES_AHEAD))
        awaited = []
        for want in self._wants:
            if want.distance < WHOLE_AROUND or want.key in faced_near:
                awaited.append(want)
            elif (want.distance < OUTLINES_AROUND or want.key in faced) and want.key not in self._built:
                awaited.append(want._replace(level=FAR))
        self._keep(self._build_each(awaited))

    def _next_wants(self) -> list[_Want]:
        """One whole chunk, or a few silhouettes: each change of `chunks` costs a frame a look at them all."""
        wants, taken = self._wants, [self._wants.popleft()]
        while wants and wants[0].level == taken[0].level == FAR and len(taken) < SILHOUETTES_AT_ONCE:
            taken.append(wants.popleft())
        return taken

    def _build_each(self, wants: list[_Want]) -> dict[Key, _Built]:
        return {want.key: self._build(want.key, want.level) for want in wants}

    def _build(self, key: Key, level: int) -> _Built:
        if level == FAR:
            return _Built(silhouette_of(self._plan.outline(key)), FAR, None)
        draft = self._built[key].draft if key in self._built else None
        draft = draft or draft_of(self._at_hand.get(key) or self._plan.sector(key), self._detail)
        return _Built(draft.chunk(near=level == NEAR), level, draft)

    def _keep(self, new: dict[Key, _Built]) -> None:
        for built in new.values():
            built.chunk.disposable = True
        self._built |= new
        self.chunks = tuple([built.chunk for built in self._built.values()])

    def _survey(self, place: Point) -> None:
        self._surveyed_from, distances = place, _sectors_within(place, self.horizon + KEPT_FARTHER)
        if gone := self._built.keys() - distances.keys():
            for key in gone:
                del self._built[key]
            self._keep({})
        self._wants.clear()
        for key, distance in distances.items():
            held = self._built[key].level if key in self._built else FAR + 1
            needed = bisect(self._reaches, distance)
            if needed < held or (needed > held and distance > self._reaches[held] + KEPT_FARTHER):
                self._wants.append(_Want(distance, key, needed))


def _sectors_faced(place: Point, forward: Point, reach: float) -> set[Key]:
    """Those that a fan of rays meets. With no `forward`, it goes all round."""
    half = HALF_VIEW if any(forward) else math.pi
    angles = math.atan2(forward[1], forward[0]) + np.linspace(-half, half, 17)
    points = np.linspace(0, reach, 17)[:, None, None] * np.column_stack((np.cos(angles), np.sin(angles)))
    return {(column, row) for column, row in ((place + points) // SIDE).astype(int).reshape(-1, 2).tolist()}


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
