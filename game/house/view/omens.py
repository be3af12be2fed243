"""The signs of a master's skills: what it wears, the lane of its charge, the stars that it sees, and its cloud.

They are formulas of the state and the time, so they are right at once after a jump.
"""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array, Floats
from engine.core.chance import uniform
from engine.core.kernels import kernel
from engine.scene.batch import Batch
from engine.scene.marks import LANE, MARGIN, Edge, MarkSheet, Point, add_line, add_strip
from engine.scene.scene import Atmosphere
from engine.scene.scenery import Vector
from engine.scene.sprites import SPRITE_WIDTH, set_halo
from game.common.characters import character_model
from game.house.rules import HouseSimulation
from game.house.rules.actors import Actors
from game.house.rules.masters import RUSHING, STAGGERED, WINDING_UP
from game.house.rules.skills import LANE_HALF_WIDTH
from game.house.view.figures import Figures

GEAR_SKILLS = ("master_armour", "master_spores")  # settings, and the names of their models
LANE_LIGHT, SPORE_LIGHT, STAR_LIGHT = (2.6, 0.16, 0.05), (0.75, 1.2, 0.08), (6.0, 3.4, 0.4)
RING_SIDES, STARS, MOTES, PUFFS = 32, 5, 260, 34  # motes and puffs at a detail of 1
STAR_ORBIT, DAZED_HEAD = 0.36, (0.62, 2.0)  # metres; the head is that far ahead and up
PUFF_LIGHT, PUFF_COVER, MOTE_RADIUS = (0.16, 0.24, 0.02), 0.35, 0.03
PUFF_RADIUS, FOG_EDGE = 1.2, 6.0  # metres
CLEAR_FOG, SPORE_FOG = np.array((Atmosphere.fog, (0.085, 0.125, 0.02)))
CLOUD_HEIGHT, RISE_SECONDS, SWIRL = 2.2, 7.0, 0.22  # metres, seconds, and radians a second


class Omens:
    """Its `models` are the gear for each of `GEAR_SKILLS`."""

    def __init__(self, simulation: HouseSimulation, detailed: bool) -> None:
        self._simulation = simulation
        self.models = [character_model(skill, level=int(not detailed)) for skill in GEAR_SKILLS]

    @property
    def are_possible(self) -> bool:
        """Whether this level's master has a skill for `show` to show."""
        return bool(self._simulation.settings.master_charge or self._simulation.settings.master_spores)

    def gear(self, figures: Figures) -> list[Batch]:
        """What the masters wear in the last batches of `figures`."""
        batches = []
        for skill, model in zip(GEAR_SKILLS, self.models, strict=True):
            if getattr(self._simulation.settings, skill):
                batches += figures.worn_by_masters(model)
        return batches

    def show(
        self, sheet: MarkSheet, positions: Floats, eye: Floats, time: float, detail: float
    ) -> tuple[Floats, Atmosphere]:
        """Add the masters' marks to the sheet, and return their sprites and the air round the `eye`.

        The fog turns green as the eye goes into a cloud. That costs no pixels, where more puffs would.
        """
        simulation, (x, _, z) = self._simulation, eye.tolist()
        sprites, fog = _show(
            sheet, simulation.masters, simulation.actors, positions, (float(x), float(z)), time, float(detail)
        )
        return sprites, Atmosphere(fog=fog)


@kernel
def _show(
    sheet: MarkSheet,
    masters: Array,
    actors: Actors,
    positions: Floats,
    eye: Point,
    time: float,
    detail: float,
) -> tuple[Floats, Vector]:
    sprites, count = np.empty((len(masters) * (STARS + MOTES + PUFFS), SPRITE_WIDTH), np.float32), 0
    murk = 0.0
    for master in masters:
        row, phase, radius = master["row"], master["phase"], master["cloud_radius"]
        if radius > 0:
            count += _cloud(sheet, sprites[count:], master, time, min(detail, 1.0))
            depth = radius - math.hypot(master["cloud_x"] - eye[0], master["cloud_y"] - eye[1])
            murk = max(murk, min(0.5 + depth / FOG_EDGE, radius / FOG_EDGE, 1.0))
        if actors.health[row] > 0 and phase in (WINDING_UP, RUSHING):
            _lane(sheet, master)
        elif actors.health[row] > 0 and phase == STAGGERED:
            _stars(sprites[count:], master, positions[row], time)
            count += STARS
    fog = CLEAR_FOG + (SPORE_FOG - CLEAR_FOG) * murk
    return sprites[:count], (fog[0], fog[1], fog[2])


@kernel
def _lane(sheet: MarkSheet, master: Any) -> None:
    """It fills as he winds up, so it is full when he comes."""
    angle, length, progress = (
        math.radians(master["facing"]),
        master["lane_length"],
        master["progress"],
    )
    east, south, half = math.cos(angle), -math.sin(angle), LANE_HALF_WIDTH + MARGIN
    filled, strength = (
        (progress, min(8 * progress, 1.0)) if master["phase"] == WINDING_UP else (1.0, 1 - progress**3)
    )
    x, z, far = master["lane_x"], master["lane_y"], length + MARGIN
    start = Edge(x - east * MARGIN, z - south * MARGIN, -south * half, east * half, -MARGIN, strength)
    end = Edge(x + east * far, z + south * far, -south * half, east * half, far, strength)
    add_strip(sheet, LANE, start, end, LANE_LIGHT, (length, filled, 0.0, 0.0))


@kernel
def _stars(sprites: Floats, master: Any, position: Floats, time: float) -> None:
    facing, (ahead, height) = math.radians(master["facing"]), DAZED_HEAD
    x, z = _round(np.float64(position[0]), np.float64(position[1]), ahead, facing)
    presence = min(5 * master["progress"], 5 * (1 - master["progress"]), 1.0)
    for star in range(STARS):
        angle = 6 * time + math.tau * star / STARS
        star_x, star_z = _round(x, z, STAR_ORBIT, angle)
        place = star_x, height + 0.07 * math.sin(angle + time), star_z
        set_halo(sprites[star], place, 0.06, STAR_LIGHT, 0.0, presence)


@kernel
def _cloud(sheet: MarkSheet, sprites: Floats, master: Any, time: float, detail: float) -> int:
    """Puffs and motes that swirl up from the floor, inside a ring that shows how far they count."""
    x, z, radius = master["cloud_x"], master["cloud_y"], master["cloud_radius"]
    presence, puffs = min(radius, 1.0), int(PUFFS * detail**1.4)
    for side in range(RING_SIDES):  # as one stamp it would shade every pixel of the floor inside it
        start, end = math.tau * side / RING_SIDES, math.tau * (side + 1) / RING_SIDES
        first, last = _round(x, z, radius, start), _round(x, z, radius, end)
        add_line(sheet, first, last, SPORE_LIGHT, 0.8 * presence, 0.0)
    count = puffs + int(MOTES * math.sqrt(detail))
    for index in range(count):
        risen = (uniform(index, 0) + time / RISE_SECONDS) % 1
        out = radius * math.sqrt(uniform(index, 1)) * (0.8 if index < puffs else 1.0)
        angle = math.tau * uniform(index, 2) + SWIRL * time * (0.5 + uniform(index, 3))
        mote_x, mote_z = _round(x, z, out, angle)
        place = mote_x, 0.3 + risen * CLOUD_HEIGHT * (0.6 if index < puffs else 1.0), mote_z
        fade = presence * math.sin(math.pi * risen)
        if index < puffs:
            set_halo(sprites[index], place, PUFF_RADIUS, PUFF_LIGHT, PUFF_COVER, fade)
        else:
            set_halo(
                sprites[index], place, MOTE_RADIUS * (0.6 + uniform(index, 4)), SPORE_LIGHT, 0.0, 3 * fade
            )
    return count


@kernel
def _round(x: float, z: float, radius: float, angle: float) -> tuple[float, float]:
    return x + radius * math.cos(angle), z - radius * math.sin(angle)
