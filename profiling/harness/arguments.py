"""The command line."""

import argparse
import math
from pathlib import Path
from typing import NoReturn

from engine.core.errors import UserError
from engine.render.quality import PRESETS
from game.shell.arguments import picture_size, whole_number

MOST_REPEATS = 100
COMMANDS = ("run", "demo", "peers", "compare")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message, f"See {self.prog} --help")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    """With no command, `run` is meant."""
    parser = _Parser(
        prog="python profiling",
        description="Measures Afterimage. With no command, it runs the scenes: see `run --help`.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="measure seeded scenes, and judge the budgets")
    _add_choice(run, "SCENE")
    _add_session_options(run, repeats=3)
    run.add_argument("--seed", type=whole_number(0), default=1, metavar="N", help="of houses and crowds")

    demo = commands.add_parser("demo", help="time recordings, played as fast as they will go")
    demo.add_argument("files", type=Path, nargs="+", metavar="FILE", help="written by a game's --record")
    demo.add_argument(
        "--size", type=picture_size, default=(1280, 720), metavar="WxH", help="default 1280x720"
    )
    demo.add_argument("--quality", type=str.lower, choices=PRESETS, help="default: chosen for this computer")
    demo.add_argument("--undrawn", action="store_true", help="have Mesa draw nothing, to leave CPU time")
    _add_session_options(demo, repeats=3)

    peers = commands.add_parser("peers", help="race other libraries on the same work")
    _add_choice(peers, "RACE")
    peers.add_argument(
        "--maps", type=Path, nargs="+", default=[], metavar="PATH", help="MovingAI maps, or folders of them"
    )
    peers.add_argument("--model", type=Path, metavar="FILE", help="an animated COLLADA model, for the crowd")
    _add_session_options(peers, repeats=1)

    compare = commands.add_parser("compare", help="say what changed beyond the noise; exit 1 on a regression")
    compare.add_argument("before", type=Path, metavar="A", help="the earlier report.json, or its folder")
    compare.add_argument("after", type=Path, metavar="B", help="the later one")
    compare.add_argument(
        "--threshold", type=_share, default=0.03, metavar="PERCENT", help="ignore smaller changes; default 3"
    )
    compare.add_argument("--all", action="store_true", help="list the figures that held steady too")

    has_command = bool(words) and words[0] in (*COMMANDS, "-h", "--help")
    return parser.parse_args(
        words if has_command else ["run", *words], argparse.Namespace(list=False, names=[], seed=1)
    )


def _add_choice(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("names", nargs="*", metavar=what, help="a name, or how some begin; default: all")
    parser.add_argument("--list", action="store_true", help="name and describe them, and exit")


def _add_session_options(parser: argparse.ArgumentParser, repeats: int) -> None:
    add = parser.add_argument
    parser.set_defaults(usual_repeats=repeats)
    add(
        "--repeats",
        type=whole_number(1, MOST_REPEATS),
        metavar="N",
        help=f"processes for each; default {repeats}",
    )
    add("--quick", action="store_true", help="one short repeat, for a rough answer")
    add("--out", type=Path, metavar="FOLDER", help="default: a new folder in ./profiling-results")


def _share(text: str) -> float:
    try:
        percent = float(text.removesuffix("%"))
    except ValueError:
        percent = math.nan
    if not 0 <= percent < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a percentage of 0 or more")
    return percent / 100
