"""What `compare` prints."""

from collections import Counter

from harness.comparison import ASSUMED_NOISE, Change, biggest_mover, cautions
from harness.results import Report
from reports.terminal import coloured, new_table, open_console
from reports.wording import amount, number


def show_comparison(
    before: Report, after: Report, changes: list[Change], failing: list[str], show_all: bool
) -> None:
    """The figures that changed, where their time went, reasons for doubt, and a count."""
    console = open_console()
    for side, report in (("A", before), ("B", after)):
        console.print(f"{side}: {report.revision}, at {report.started}", style="dim")
    table = new_table("", "scene", "figure", ">A", ">B", ">change", ">noise", "")
    for change in changes:
        if show_all or change.verdict != "steady":
            rise = change.as_share(change.after.median - change.before.median)
            figures = (
                amount(change.before),
                amount(change.after),
                f"{rise:+.1%}",
                f"±{change.as_share(change.noise):.1%}",
            )
            table.add_row(change.scene, change.name, *figures, coloured(change.verdict))
    if table.row_count:
        console.print("", table, "")

    for scene in dict.fromkeys(change.scene for change in changes if change.verdict != "steady"):
        if mover := biggest_mover(before.scenes[scene], after.scenes[scene]):
            part, milliseconds = mover
            signed = f"+{number(milliseconds)}" if milliseconds > 0 else number(milliseconds)
            console.print(f"{scene} moved most in {part.replace(':', '')}: {signed} ms.")
    for scene in failing:
        console.print(f"{scene} ran in A, and fails in B.", style="bold red")
    for caution in cautions(before, after):
        console.print(caution, style="yellow", soft_wrap=True)
    if any(1 in (len(change.before.values), len(change.after.values)) for change in changes):
        console.print(
            f"A figure with one repeat is taken to have a noise of ±{ASSUMED_NOISE:.0%}.", style="dim"
        )
    counts = Counter(change.verdict for change in changes)
    worse = counts["regression"] + len(failing)
    console.print(
        f"{worse} worse, {counts['improvement']} better, {counts['steady']} within the noise.", style="bold"
    )
