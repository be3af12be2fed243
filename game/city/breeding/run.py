"""`Run`: all that a breeding run has reached, and the step from one generation to the next."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from engine.core.chance import stream
from game.city.breeding.courses import CHOOSING_SEEDS, TRAINING_SEEDS, course_in
from game.city.breeding.genome import Genome
from game.city.breeding.offspring import LEAST_THRESHOLD, Brood, first_brood, next_brood
from game.city.breeding.pool import (
    MOST_GENERATIONS,
    POOL_SIZE,
    VERSION,
    Champion,
    Head,
    Score,
    best_of,
    read_stored,
)
from game.city.breeding.track import race

RUN_KIND, LARGEST_RUN = "breeding run", 2**24  # bytes
SMALLEST_BROOD, USUAL_BROOD, LARGEST_BROOD = 8, 96, 512


class Marks(msgspec.Struct, frozen=True, array_like=True):
    """A generation's mean points for an errand."""

    mean: Score  # of all, on its own training courses
    fittest: Score  # of the fittest, on the choosing courses


class Run(Head, frozen=True):
    """It is its own checkpoint: the next generation follows from this alone."""

    seed: int
    founders: Annotated[tuple[Genome, ...], Meta(max_length=LARGEST_BROOD)]
    genomes: Annotated[tuple[Genome, ...], Meta(min_length=SMALLEST_BROOD, max_length=LARGEST_BROOD)]
    threshold: Annotated[float, Meta(ge=LEAST_THRESHOLD, le=1e6)]
    history: Annotated[tuple[Marks, ...], Meta(max_length=MOST_GENERATIONS)] = ()
    champions: Annotated[tuple[Champion, ...], Meta(max_length=POOL_SIZE)] = ()
    first: Genome | None = None  # the fittest of the first generation

    def __post_init__(self) -> None:
        if not bool(self.history) == bool(self.champions) == bool(self.first):
            raise ValueError("Its history and its champions disagree")


def new_run(seed: int, size: int = USUAL_BROOD, founders: Sequence[Genome] = ()) -> Run:
    """With a first generation of `size`, which has yet to race."""
    genomes, threshold = first_brood(seed, size, founders)
    return Run(RUN_KIND, VERSION, seed, tuple(founders), tuple(genomes), threshold)


def read_run(path: Path) -> Run:
    """Raises `UserError`."""
    return read_stored(path, LARGEST_RUN, RUN_KIND, Run, "Start afresh (--afresh)")


def advanced(run: Run) -> Run:
    """Race a generation in a city that is new to it, let its fittest try for the pool, and breed the next."""
    generation = len(run.history) + 1
    course = course_in(stream(run.seed, "course", generation).choice(TRAINING_SEEDS))
    fitnesses = race(run.genomes, [course] * len(run.genomes)).points.mean(axis=1)
    fittest = run.genomes[fitnesses.argmax()]
    trial = race([fittest] * len(CHOOSING_SEEDS), [course_in(seed) for seed in CHOOSING_SEEDS])
    marks = Marks(round(float(fitnesses.mean()), 2), round(float(trial.points.mean()), 2))
    brood = next_brood(Brood(list(run.genomes), run.threshold), fitnesses.tolist(), run.seed, generation)
    return msgspec.structs.replace(
        run,
        genomes=tuple(brood.genomes),
        threshold=brood.threshold,
        history=(*run.history, marks),
        champions=best_of([*run.champions, Champion(marks.fittest, generation, fittest)]),
        first=run.first or fittest,
    )
