"""`evolve`: breed the city's couriers, going on from the last run."""

import math
import sys
import time
from argparse import Namespace
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import Progress

from engine.core.atomic import write_atomically
from engine.core.errors import UserError
from engine.core.signals import StopSignals
from game.city.breeding import report
from game.city.breeding.genome import Genome
from game.city.breeding.keeping import CHECKPOINT, OWN_POOL, PLOT, kept, own_pool, received_pools
from game.city.breeding.pool import MOST_GENERATIONS, SHIPPED, packed, read_pool, unpacked
from game.city.breeding.run import LARGEST_BROOD, USUAL_BROOD, Run, advanced, new_run, read_run

USUAL_MINUTES, USUAL_SEED = 10, 1


def run(arguments: Namespace) -> int:
    """Each generation is saved as it ends. Ctrl-C or SIGTERM stops the breeding, and the report still follows."""
    minutes = arguments.minutes
    if minutes is None:
        minutes = math.inf if arguments.generations else USUAL_MINUTES
    began, breeding = time.monotonic(), _run_for(arguments)
    breeding = _breed(breeding, arguments.generations or MOST_GENERATIONS, began, 60 * minutes)
    _save(breeding, arguments.alone)
    _tell(f"Bred to generation {len(breeding.history):,}, in {time.process_time():.0f} s of CPU this time.")
    _tell(f"Your best are in {kept(OWN_POOL)}")
    _tell(_standing(breeding))
    try:
        report.plot(breeding, kept(PLOT))
        _tell(f"The plot is {kept(PLOT)}")
    except ImportError:
        _tell("There is no plot, for matplotlib is not installed. Add it with: pip install -e '.[plots]'")
    print(report.comparison(breeding))
    return 0


def _run_for(arguments: Namespace) -> Run:
    """The last one, unless there is none or it is to be put aside."""
    founders = None if arguments.founders is None else _founders(arguments.founders)
    if kept(CHECKPOINT).exists() and not arguments.afresh:
        last = read_run(kept(CHECKPOINT))
        given = {
            "--seed": (arguments.seed, last.seed),
            "--population": (arguments.population, len(last.genomes)),
            "--from": (founders, last.founders),
        }
        for option, (asked, had) in given.items():
            if asked not in (None, had):
                cure = f"Leave out {option} to go on with it, or add --afresh"
                raise UserError(f"is a run that began with another {option}", cure, kept(CHECKPOINT))
        _tell(f"Going on from generation {len(last.history):,}.")
        return last
    for name in (CHECKPOINT, OWN_POOL):
        if kept(name).exists():
            kept(name).replace(kept(f"old-{name}"))
            _tell(f"The last {name} is kept as old-{name}.")
    seed = USUAL_SEED if arguments.seed is None else arguments.seed
    return new_run(seed, arguments.population or USUAL_BROOD, founders or ())


def _founders(paths: list[Path]) -> tuple[Genome, ...]:
    """Each pool's best comes before any pool's second. What a pool says of its scores is not believed."""
    pools = [read_pool(path) for path in paths or [*received_pools(), SHIPPED]]
    ranked = sorted((rank, each.genome) for pool in pools for rank, each in enumerate(pool))
    return tuple(dict.fromkeys(genome for _, genome in ranked))[:LARGEST_BROOD]


def _breed(breeding: Run, generations: int, began: float, seconds: float) -> Run:
    """At least one generation in all. A signal lets the one under way finish."""
    with StopSignals() as signals, Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Starting", total=1)
        while len(breeding.history) < generations:
            _save(breeding := advanced(breeding))
            count, best = len(breeding.history), breeding.champions[0].score
            spent = (time.monotonic() - began) / seconds
            text = f"Generation {count:,}, best {best:.1f} points"
            progress.update(task, description=text, completed=max(count / generations, spent))
            if not progress.console.is_terminal:
                _tell(text)
            if signals.received or spent >= 1:
                break
    return breeding


def _standing(breeding: Run) -> str:
    """Which couriers the city will have."""
    chosen, shipped = unpacked(own_pool()), read_pool(SHIPPED)
    if count := len({each.genome for each in chosen} - {each.genome for each in shipped}):
        return f"Your city and your server now use {count} of yours, in a pool of {len(chosen)}."
    if breeding.champions[0].genome in {each.genome for each in shipped}:
        return "Your best so far is one of the shipped couriers. Breed on to better it."
    return (
        f"Your city keeps the shipped couriers: they score {shipped[-1].score:.1f} to {shipped[0].score:.1f}, "
        f"and your best {breeding.champions[0].score:.1f}. Breed on, or add --alone to see yours there."
    )


def _save(breeding: Run, alone: bool = False) -> None:
    write_atomically(kept(CHECKPOINT), msgspec.json.encode(breeding))
    write_atomically(kept(OWN_POOL), packed(breeding.champions, alone))


def _tell(text: str) -> None:
    print(text, file=sys.stderr)
