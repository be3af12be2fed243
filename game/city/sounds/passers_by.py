"""What people and goats sound like as they go about: their feet, their bells, and the talk of a crowd.

A person's source is their row of the table. A crowd's is a cell of a grid, and sounds from the middle of those in it.
"""

import math

import numpy as np

from engine.core.arrays import Array, as_int64
from engine.core.chance import uniform
from engine.core.kernels import kernel
from game.city.body.row import GOAT
from game.city.motion.acts import TALK
from game.city.motion.cadence import STILL
from game.city.plan.kinds import Ground
from game.city.rules.land import NO_SLOT, Land, tile_at
from game.city.sounds.bank import BANK
from game.city.sounds.stage import EASING, Stage, muffle, play, put

WALKER = np.dtype([("id", np.int64), ("foot", np.int64)])  # the one that landed last
CELL = np.dtype([(name, np.float64) for name in ("talkers", "x", "y", "z", "level")])
CELL_SIDE, CELLS_ACROSS = 10.0, 8  # the grid wraps round, so cells keep their numbers as the listener walks
STEPS_CARRY, TALK_CARRIES = 16.0, 34.0  # metres; the second is under half of the grid, less half a cell
SOURCE_HEIGHT = 0.75  # of a body's: between the feet and the mouth, which share it
TALKING, STANDING, WALKING = 1.2, 0.7, 0.35  # what each person adds to a crowd's talkers
ALONE, THRONG = 1.2, 3.0  # talkers, up to which there is no chatter, and no murmur
OTHERS_STEPS = 0.6  # against the player's own
BELL_A_STEP, BELL_A_TICK = 0.3, 0.002  # chances

_STEP_ON = np.array(
    [BANK.number_of[f"step_{'flags' if kind == Ground.BEDROCK else kind.name.lower()}"] for kind in Ground]
)
_HOOF, _BELL, _CHATTER, _MURMUR = (BANK.number_of[name] for name in ("hoof", "bell", "chatter", "murmur"))


@kernel(_nrt=False)
def hear_people(
    stage: Stage, land: Land, people: Array, bodies: Array, walkers: Array, cells: Array, tick: int
) -> None:
    """Move their sources, cue their steps, and count them into the cells. A foot lands twice in a stride."""
    for row in range(len(people)):
        person, walker = people[row], walkers[row]
        if person.id == 0:
            continue
        body, key, foot = bodies[person.body], as_int64(person.id), int(2 * person.stride)
        x, y, z = np.float64(person.x), person.y + SOURCE_HEIGHT * body.height, np.float64(person.z)
        has_landed = walker.id == key and walker.foot != foot
        walker.id, walker.foot = key, foot
        distance = put(stage, row, x, y, z)
        if distance > TALK_CARRIES:
            continue
        speed = math.sqrt(np.float64(person.vx * person.vx + person.vz * person.vz))
        has_landed, pick = has_landed and speed >= STILL, uniform(key, tick)
        tile = tile_at(land, x, z)
        if has_landed and distance < STEPS_CARRY and tile[0] != NO_SLOT:
            muffle(stage, land, row, 1.0)
            family = _HOOF if body.role == GOAT else _STEP_ON[land.paving[tile]]
            force = min(0.5 + 0.3 * speed, 1.8) * math.sqrt(body.mass / 70) * (OTHERS_STEPS if row else 1.0)
            pitch = (1.7 / max(body.height, 1.0)) ** 0.4 * (0.94 + 0.12 * uniform(key, -tick))
            play(stage, family, pick, row, force, pitch)
        if body.role == GOAT:
            if pick < (BELL_A_STEP if has_landed else BELL_A_TICK):
                muffle(stage, land, row, 1.0)
                play(stage, _BELL, uniform(key, 0), row, 0.6 + pick, 0.8 + 0.5 * uniform(key, 1))
        elif not person.player:
            share = TALKING if person.act == TALK else WALKING if speed >= STILL else STANDING
            share *= (1 - person.fear) * min((TALK_CARRIES - distance) / CELL_SIDE, 1.0)
            column, line = math.floor(x / CELL_SIDE) % CELLS_ACROSS, math.floor(z / CELL_SIDE) % CELLS_ACROSS
            cell = cells[line * CELLS_ACROSS + column]
            cell.talkers += share
            cell.x, cell.y, cell.z = cell.x + share * x, cell.y + share * y, cell.z + share * z


@kernel(_nrt=False)
def hear_crowds(stage: Stage, land: Land, cells: Array, first_source: int) -> None:
    """Cue the talk of each cell, and empty it for the next count."""
    for number in range(len(cells)):
        cell, source = cells[number], first_source + number
        if cell.talkers == 0 and cell.level <= ALONE:
            cell.level = 0
            continue
        easing, places = EASING if cell.level > ALONE else 1.0, stage.places
        if cell.talkers > 0:
            for axis, total in enumerate((cell.x, cell.y, cell.z)):
                places[source, axis] += easing * (total / cell.talkers - places[source, axis])
        cell.level += 0.4 * EASING * (cell.talkers - cell.level)
        cell.talkers = cell.x = cell.y = cell.z = 0
        if cell.level > ALONE:
            muffle(stage, land, source, easing)
            # A crowd is no point: it is not loud at its middle, and fades slowly.
            distance = math.hypot(places[source, 0] - stage.ears[0], places[source, 2] - stage.ears[2])
            spread, pitch = 0.45 + distance / 6, 0.93 + 0.14 * uniform(number, 0)
            play(stage, _CHATTER, 0.0, source, spread * min(cell.level - ALONE, 1.0), pitch)
            if cell.level > THRONG:
                play(
                    stage, _MURMUR, 0.0, source, spread * min(math.sqrt(cell.level - THRONG), 3.0) / 2, pitch
                )
