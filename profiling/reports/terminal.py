"""The progress bar and the tables of a session, in the terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from harness.results import FRAME_MEDIAN, Figure, Report, printable
from harness.scene import Scene
from reports.wording import (
    ABSENT,
    FRAME_COLUMNS,
    amount,
    frame_scenes,
    number,
    other_scenes,
    plus_minus,
    race_rows,
)

STYLES = {"met": "green", "missed": "bold red", "improvement": "green", "regression": "bold red"}
PIPED_WIDTH = 160


def open_console() -> Console:
    """Standard output, on which brackets and colons in users' names stay as they are."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    return console


def new_table(title: str, *headings: str) -> Table:
    """A heading that begins with > is of a column of numbers."""
    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, pad_edge=False)
    table.collapse_padding, table.show_edge = True, False
    for heading in headings:
        is_number = heading.startswith(">")
        table.add_column(
            heading.removeprefix(">"),
            justify="right" if is_number else "left",
            no_wrap=is_number,
            overflow="fold",
        )
    return table


def coloured(outcome: str) -> Text:
    """Green for good news and red for bad."""
    return Text(outcome, STYLES.get(outcome, "dim"))


def show_scenes(scenes: list[Scene]) -> None:
    """What `--list` prints."""
    table = new_table("", "name", "what it measures")
    for scene in scenes:
        table.add_row(scene.name, Text.assemble(scene.about, (" (only when named)" * scene.opt_in, "yellow")))
    open_console().print(table)


@contextmanager
def progress(turns: int) -> Iterator[Callable[[Scene], None]]:
    """Gives the function to call before each turn. The bar is seldom redrawn, so as to leave the cores alone."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(
        *columns, console=console, refresh_per_second=1, transient=True, disable=not console.is_terminal
    ) as bar:
        task, done = bar.add_task("", total=turns), iter(range(turns))

        def before_turn(scene: Scene) -> None:
            bar.update(task, description=scene.name, completed=(turn := next(done)), refresh=True)
            if not console.is_terminal:
                console.print(f"{turn + 1}/{turns} {scene.name}", soft_wrap=True)

        yield before_turn


def show_report(report: Report, page: Path) -> None:
    """The machine, the tables that have rows, and whatever did not run."""
    console, machine = open_console(), report.machine
    console.print(f"{machine['processor']}, {machine['cores']} cores, {machine['graphics']}\n", style="dim")
    for table in (_frames(report), _others(report), _races(report), _budgets(report)):
        if table.row_count:
            console.print(table, "")
    for name, scene in report.scenes.items():
        if scene.skipped:
            console.print(f"Skipped {name}: {scene.skipped}.", style="dim")
        if scene.failed:
            console.print(f"{name} failed:\n{scene.failed}", style="red")
    for caution in report.cautions:
        console.print(caution, style="yellow")
    console.print(f"The full report is {printable(page)}", soft_wrap=True)


def _with_spread(text: str, figure: Figure) -> Text:
    return Text.assemble(text, (f" {plus_minus(figure)}".rstrip(), "dim"))


def _frames(report: Report) -> Table:
    table = new_table("Frames", "scene", *(f">{heading}\n{unit}" for heading, unit in FRAME_COLUMNS.values()))
    table.add_column("spread of\nmedian", justify="right", no_wrap=True, style="dim")
    for name, scene in frame_scenes(report).items():
        figures = map(scene.figures.get, FRAME_COLUMNS)
        cells = [number(figure.median) if figure else ABSENT for figure in figures]
        table.add_row(name, *cells, plus_minus(scene.figures[FRAME_MEDIAN]) or ABSENT)
    return table


def _others(report: Report) -> Table:
    table = new_table("Other figures", "scene", "figure", ">median", ">spread")
    for scene_name, scene in other_scenes(report).items():
        for row, (name, figure) in enumerate(scene.figures.items()):
            table.add_row("" if row else scene_name, name, amount(figure), Text(plus_minus(figure), "dim"))
    return table


def _races(report: Report) -> Table:
    table = new_table("Peers", "work", ">ours", "fastest peer", ">theirs", ">ratio", ">target", "")
    rows = list(race_rows(report))
    for row in rows:
        times = (
            amount(row.ours),
            row.race.peer,
            amount(row.theirs),
            _with_spread(amount(row.ratio), row.ratio),
        )
        table.add_row(row.name, *times, row.target, coloured(row.outcome))
    table.caption = "\n".join(dict.fromkeys(row.race.note for row in rows if row.race.note))
    table.caption_justify = "left"
    return table


def _budgets(report: Report) -> Table:
    table = new_table("Budgets", "budget", ">measured", "limit", "")
    for verdict in report.budgets:
        measured = _with_spread(amount(verdict.figure), verdict.figure) if verdict.figure else ABSENT
        outcome = Text.assemble(
            coloured(verdict.outcome), (f": {verdict.reason}" * bool(verdict.reason), "dim")
        )
        table.add_row(verdict.budget, measured, verdict.limit, outcome)
    return table
