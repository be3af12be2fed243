"""Runs a command line, and turns a user's mistake into one message."""

import tempfile
from argparse import Namespace
from datetime import datetime
from pathlib import Path

from engine.core.errors import UserError
from engine.core.process import FAILED, accept_interruption, status_of
from harness.arguments import parse_arguments
from harness.comparison import changes, newly_failing
from harness.results import read_report
from reports import terminal
from reports.changes import show_comparison

RESULTS = Path("profiling-results")


def main(words: list[str]) -> int:
    """Returns the exit status: 1 for a regression or a scene that failed, but 0 for a missed budget."""
    return status_of(lambda: _run(parse_arguments(words), words))


def _run(arguments: Namespace, words: list[str]) -> int:
    return _compare(arguments) if arguments.command == "compare" else _measure(arguments, words)


def _compare(arguments: Namespace) -> int:
    before, after = read_report(arguments.before), read_report(arguments.after)
    found, failing = changes(before, after, arguments.threshold), newly_failing(before, after)
    if not found and not failing:
        raise UserError("The two reports have no figure in common", "Give two runs of the same scenes")
    show_comparison(before, after, found, failing, arguments.all)
    return FAILED if failing or any(change.verdict == "regression" for change in found) else 0


def _measure(arguments: Namespace, words: list[str]) -> int:
    # These bring in numba, which `compare` and `--help` do without.
    from harness.budgets import judge
    from harness.catalogue import chosen_scenes, offered_scenes
    from harness.session import Session
    from reports.files import write_files

    offered = offered_scenes(arguments)
    if arguments.list:
        terminal.show_scenes(offered)
        return 0
    scenes = chosen_scenes(offered, arguments.names, arguments.quick)
    for scene in scenes:
        scene.check()
    folder = arguments.out or RESULTS / datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as trial:  # better to fail now than after minutes of measuring
        trial.write(bytes(2**20))

    session, status = Session(scenes, arguments, words), 0
    report = session.report
    try:
        with terminal.progress(len(session.turns)) as before_turn:
            session.run(before_turn)
    except KeyboardInterrupt:
        report.cautions.append("The run was interrupted, so some repeats are missing.")
        status = accept_interruption()
    report.budgets = judge(scenes if arguments.names else offered, report)
    page = write_files(report, session.frames, folder)
    terminal.show_report(report, page)
    return status or (FAILED if any(scene.failed for scene in report.scenes.values()) else 0)
