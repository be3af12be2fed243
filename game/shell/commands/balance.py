"""`balance`: let bots play many houses of each level of Zombie House, and print how they fare."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from statistics import fmean, median
from typing import TYPE_CHECKING

from game.house.campaign import DIFFICULTIES, LAST_LEVEL
from game.house.settings import Settings, level_settings, parse_overrides
from game.shell.arguments import whole_number

if TYPE_CHECKING:
    from game.house.bots.trials import Outcome

BOTS = ("sprinter", "flailer", "runner", "dodger", "loner", "planner", "explorer", "collector")
MOST_SEEDS = 100_000
TABLE_WIDTH = 200  # characters; more than it needs, so that no cell is ever cut short


def add_arguments(parser: ArgumentParser) -> None:
    """Every command line builds this parser, so the rules are imported only by `run`."""
    add = parser.add_argument
    add(
        "--levels",
        type=int,
        nargs="+",
        default=range(1, LAST_LEVEL + 1),
        metavar="N",
        help="default: 1 to 10",
    )
    add(
        "--seeds",
        type=whole_number(1, MOST_SEEDS),
        default=50,
        metavar="N",
        help="houses a level; default 50",
    )
    add("--first-seed", type=whole_number(0), default=1000, metavar="N", help="default 1000")
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    add(
        "--bots",
        type=str.lower,
        nargs="+",
        choices=BOTS,
        default=BOTS[:-2],
        help="default: all but the last two",
    )
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting")


def run(arguments: Namespace) -> int:
    """The table is Markdown. Faults in the levels or settings are reported before any bot plays."""
    from rich import box
    from rich.console import Console
    from rich.progress import Progress
    from rich.table import Table

    overrides, names = parse_overrides(arguments.set), [name for name in BOTS if name in arguments.bots]
    levels = {level: level_settings(level, overrides, arguments.difficulty) for level in arguments.levels}
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    rows = []
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=len(levels) * len(names) * len(seeds))
        for level, settings in levels.items():
            row = [("Level", str(level)), ("Par", f"{settings.par_lives} in {settings.par_time:.0f} s")]
            for name in names:
                progress.update(task, description=f"Level {level}, {name}")
                outcomes = []
                for seed in seeds:
                    outcomes.append(_play(name, seed, level, overrides, arguments.difficulty))
                    progress.advance(task)
                row += _cells(name, outcomes, settings).items()
            rows.append(row)

    table = Table(*(heading for heading, _ in rows[0]), box=box.MARKDOWN)
    for row in rows:
        table.add_row(*(cell for _, cell in row))
    console = Console(width=TABLE_WIDTH)
    with console.capture() as printed:
        console.print(table)
    print(printed.get().strip())
    return 0


def _play(name: str, seed: int, level: int, overrides: dict[str, float], difficulty: str) -> "Outcome":
    from game.house import bots
    from game.house.bots.trials import SPARE_LIVES, play_level
    from game.house.rules import HouseSimulation

    simulation = HouseSimulation(seed, level, overrides, None, difficulty)
    most = simulation.settings.par_lives + SPARE_LIVES
    lives = {"planner": most, "explorer": most, "collector": most + simulation.settings.plates}
    return play_level(getattr(bots, name.capitalize()), simulation, lives.get(name, 1))


def _cells(name: str, outcomes: list["Outcome"], settings: Settings) -> dict[str, str]:
    """One bot's columns, by their headings."""
    if name == "collector":
        return {"Relic won": _share(outcome.won and outcome.relic for outcome in outcomes)}
    cells = {name.capitalize(): _share(outcome.won for outcome in outcomes)}
    if name == "runner":
        cells["Past horde"] = _share(outcome.got_through for outcome in outcomes)
    if name in ("planner", "explorer"):
        cells["Par lives"] = _share(each.won and len(each.lives) <= settings.par_lives for each in outcomes)
        cells["Par time"] = _share(each.won and sum(each.lives) <= settings.par_time for each in outcomes)
        cells["Lives"] = f"{fmean(len(outcome.lives) for outcome in outcomes):.1f}"
        cells["A life"] = f"{median(life for outcome in outcomes for life in outcome.lives):.0f} s"
    return cells


def _share(answers: Iterable[bool]) -> str:
    return f"{fmean(answers):.0%}"
