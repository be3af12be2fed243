"""The training track: the city's own `Terrain`, with a copy of a sector for each genome, all run at once."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Bools, Floats
from game.city.body.roster import roster
from game.city.breeding.brain import CELLS, brains_of
from game.city.breeding.courses import COURIERS, MOST_BYSTANDERS, Course
from game.city.breeding.errand import (
    ARRIVED,
    ERRAND,
    RUNNING,
    THINKS_EVERY,
    TIME_ALLOWED,
    run_errands,
    tiles_of,
)
from game.city.breeding.genome import Genome
from game.city.plan.sector import SIDE
from game.city.rules.tables import PERSON
from game.city.rules.terrain import Terrain

A_HEAT = COURIERS + MOST_BYSTANDERS  # rows of people
HEATS_ACROSS = 16
CLEARS_EVERY = 30  # ticks, after which those who have arrived are out of the way
# Points for an errand: for the share of the way that was made good, for arriving, for the share of the time that was
# left, and for each swerve or jostle in a thought.
PROGRESS, ARRIVAL, SPEED, CLUMSINESS = 30.0, 30.0, 40.0, -25.0


class Results(NamedTuple):
    """Each is `[heat, errand]`."""

    arrived: Bools
    points: Floats  # at most 100


def race(genomes: Sequence[Genome], courses: Sequence[Course]) -> Results:
    """Have each genome run all the errands of its course together, among the bystanders. No heat meets another."""
    terrain, people, errands = _line_up(courses)
    brains, cells, everybody = brains_of(genomes), np.zeros(CELLS), people.reshape(-1)
    for tick in range(TIME_ALLOWED + 1):
        if not run_errands(terrain.land, everybody, errands.reshape(-1), brains, A_HEAT, tick, cells):
            break
        terrain.move(everybody)
        if tick % CLEARS_EVERY == 0:
            people["id"][errands["stage"] == ARRIVED] = 0

    people, errands = people[:, :COURIERS], errands[:, :COURIERS]
    arrived, places = errands["stage"] == ARRIVED, np.stack([people["x"], people["z"]], axis=-1)
    progress = [_progress(course, ends) for course, ends in zip(courses, places, strict=True)]
    points = np.where(arrived, PROGRESS + ARRIVAL, PROGRESS * np.array(progress))
    points += SPEED * (1 - errands["age"] / TIME_ALLOWED)
    points += CLUMSINESS * errands["clumsiness"] / (1 + errands["age"] // THINKS_EVERY)
    return Results(arrived, points)


def _line_up(courses: Sequence[Course]) -> tuple[Terrain, Array, Array]:
    """The terrain, and its people and their errands as `[heat, row]`."""
    terrain = Terrain(len(courses), len(courses) * A_HEAT)
    people, errands = (np.zeros((len(courses), A_HEAT), row_type) for row_type in (PERSON, ERRAND))
    people["radius"] = roster().bodies["radius"][roster().with_role("courier")[0]]
    for heat, course in enumerate(courses):
        key = 2 * (heat % HEATS_ACROSS), 2 * (heat // HEATS_ACROSS)  # with nothing loaded between them
        terrain.load(heat, copy := dataclasses.replace(course.sector, key=key))
        shift = np.subtract(copy.origin, course.sector.origin)
        places = np.concatenate([course.starts, course.bystanders]) + shift
        present, couriers = people[heat, : len(places)], errands[heat, :COURIERS]
        present["id"], (present["x"], present["z"]) = 1, places.T
        present["heading"][:COURIERS] = course.headings
        couriers["stage"], couriers["brain"], couriers["luck"] = RUNNING, heat, 1000 * course.headings
        couriers["goal_x"], couriers["goal_z"] = (course.goals + shift).T
    return terrain, people, errands


def _progress(course: Course, ends: Floats) -> Floats:
    """The share of each errand's way that was made good, from 0 to 1. `ends` are in a copy of its sector."""
    ends = ends % SIDE + course.sector.origin
    before, after = (
        course.ways[np.arange(COURIERS), *tiles_of(course.sector, places).T[::-1]]
        for places in (course.starts, ends)
    )
    return np.maximum(1 - after / before, 0)
