"""What a run has come to: a plot of its generations, and a test in cities that it has never seen."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.core.atomic import replacing
from game.city.breeding.courses import COURIERS, TEST_SEEDS, course_in
from game.city.breeding.genome import GOAL_LEFT, WHIM, Genome, steered_by
from game.city.breeding.pool import SHIPPED, read_pool
from game.city.breeding.run import Run
from game.city.breeding.track import race

RANDOM_BOT, STRAIGHT_BOT = steered_by(WHIM, 0.3), steered_by(GOAL_LEFT, 1.0)
STANDARD_ERRORS = 2.0  # on either side of a mean of 60, which covers 95%


class Figure(NamedTuple):
    """A mean over the test's cities, and the half width of its 95% interval."""

    mean: float
    margin: float

    @staticmethod
    def of(results: Array) -> "Figure":
        """From `[city, errand]`. One city's errands are alike, so it is cities that count as samples."""
        means = results.mean(axis=1)
        return Figure(means.mean(), STANDARD_ERRORS * means.std(ddof=1) / np.sqrt(len(means)))


def tested(genome: Genome) -> tuple[Figure, Figure]:
    """The share of the test's errands on which it arrives in time, and its points."""
    results = race([genome] * len(TEST_SEEDS), [course_in(seed) for seed in TEST_SEEDS])
    return Figure.of(results.arrived), Figure.of(results.points)


def comparison(run: Run) -> str:
    """A Markdown table, for a run of one generation or more."""
    assert run.first
    bots = {
        f"Best, of generation {run.champions[0].generation}": run.champions[0].genome,
        "Best of the first generation": run.first,
        "Best of the shipped pool": read_pool(SHIPPED)[0].genome,
        "Straight at the goal": STRAIGHT_BOT,
        "Random": RANDOM_BOT,
    }
    rows = [("Bot", "Arrives in time", "Points"), ("-" * 28, "-" * 15, "-" * 14)]
    for name, genome in bots.items():
        arrives, points = tested(genome)
        share = f"{arrives.mean:5.1%} +- {100 * arrives.margin:.1f}"
        rows.append((name, share, f"{points.mean:5.1f} +- {points.margin:.1f}"))
    errands, cities = COURIERS * len(TEST_SEEDS), len(TEST_SEEDS)
    heading = f"{errands} errands in {cities} cities that were never bred or chosen in, with 95% intervals:"
    return "\n".join(
        [heading, "", *(f"| {name:28} | {share:15} | {points:14} |" for name, share, points in rows)]
    )


def plot(run: Run, path: Path) -> None:
    """Write a PNG. Raises `ImportError` without matplotlib."""
    import matplotlib.figure
    import matplotlib.ticker

    figure = matplotlib.figure.Figure((8, 4.5), layout="constrained")
    axes, generations = figure.subplots(), range(1, len(run.history) + 1)
    fittest = [marks.fittest for marks in run.history]
    axes.plot(generations, np.maximum.accumulate(fittest), drawstyle="steps-post", label="Best so far")
    axes.plot(generations, fittest, ".", label="Each generation's fittest, in the choosing cities")
    means = [marks.mean for marks in run.history]
    axes.plot(generations, means, "--", color="grey", linewidth=0.7, label="Its mean, in its own city")
    axes.set(xlabel="Generation", ylabel="Points an errand", title=f"Couriers, from seed {run.seed}")
    axes.xaxis.set_major_locator(matplotlib.ticker.MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    with replacing(path) as file:
        figure.savefig(file, format="png")
